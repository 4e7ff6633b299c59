"""`highfive odds`."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import click

from highfive import wording
from highfive.cli import options, output, traits
from highfive.errors import HighFiveError, RulesError
from highfive.odds import exact
from highfive.odds.values import adopting_natural_ladder, values
from highfive.rules import settings
from highfive.rules.edition import Edition, Task, edition
from highfive.rules.scene import MOST_STAKES
from highfive.rules.task import Roll

_LONGEST_DENOMINATOR = 10**12


class Chances(NamedTuple):
    """Some chances, ready to be shown as text, JSON, CSV or a chart."""

    title: str
    axis: str
    chances: dict[str, Fraction]
    data: dict[str, object]
    show: Callable[[], None] | None = None
    """How to print them, if not as a plain table of chances."""
    ladder_of: Edition | None = None
    """The rules whose whole ladder this is. That has a chart of its own."""
    values_of: Edition | None = None
    """The rules whose dice come to these values. Those have a chart of their own."""


@click.command(cls=options.VersusCommand, context_settings=options.TAKES_MODIFIERS)
@click.argument("words", nargs=-1, metavar="[RATING|TRAIT] [MODIFIER]...")
@click.option("--vs", metavar="RATING", help="The chances of an opposed roll against this rating.")
@click.option("--stakes", type=int, metavar="N", help="The chance of winning a scene.")
@click.option(
    "--at-least", type=int, metavar="K", help="The chance that K or more of a group succeed."
)
@click.option(
    "--values", "by_value", is_flag=True, help="What the dice come to, and the natural ladder."
)
@click.option("--group", metavar="A,B,C", help="The group's ratings, if not everyone on --sheet.")
@options.sheet
@options.who
@options.tabular
def odds(
    words: tuple[str, ...],
    vs: str | None,
    stakes: int | None,
    at_least: int | None,
    by_value: bool,
    group: str | None,
    sheet_file: Path | None,
    who: str | None,
    rules: Edition | None,
    formats: options.Formats,
) -> None:
    """Show exact chances: the whole ladder, one rating, a contest, a scene or a group.

    \b
    Examples:
      highfive odds
      highfive odds 3 -1
      highfive odds 3 --vs 2
      highfive odds 3 --stakes 4
      highfive odds --group 3,2,0,D --at-least 2
      highfive odds --sheet superhero-heroes notice --at-least 2
      highfive odds --values
      highfive odds --rules five-by-five --plot ladder.svg
    """
    in_group = at_least is not None or group is not None
    if [vs is not None, stakes is not None, in_group, by_value].count(True) > 1:
        raise HighFiveError(
            "--vs, --stakes, --values and a group are different questions. Ask one."
        )
    if by_value:
        if words or sheet_file or who:
            raise HighFiveError("--values is about the dice alone. Drop the rating or the sheet.")
        answer = _values(rules or edition())
    elif in_group:
        answer = _group(_members(rules, words, group, sheet_file, who), at_least)
    elif not (words or sheet_file or who) and vs is None and stakes is None:
        answer = _ladder(rules or edition())
    else:
        asked = traits.task_from_words(rules, words, sheet_file, who)
        output.notices(asked.heading())
        if vs is not None:
            answer = _opposed(asked.task, asked.task.edition.task(vs))
        elif stakes is not None:
            answer = _scene(asked.task, stakes)
        else:
            answer = _single(asked.task)
    if formats.plot:
        output.save_chart(formats.plot, _chart(answer), formats.force)
    if formats.as_json:
        output.show_json(answer.data)
    elif formats.as_csv:
        rows = [
            (label, f"{float(chance):.6f}", *chance.as_integer_ratio())
            for label, chance in answer.chances.items()
        ]
        output.show_csv([answer.axis.lower(), "chance", "numerator", "denominator"], rows)
    else:
        output.say(answer.title, "")
        if answer.show:
            answer.show()
        else:
            show_chances(answer.axis, answer.chances)


def show_chances(axis: str, chances: dict[str, Fraction], full_bar: Fraction = Fraction(1)) -> None:
    rows = [
        (
            label,
            output.bar(chance / full_bar),
            wording.percent(chance),
            str(chance) if chance.denominator < _LONGEST_DENOMINATOR else "",
        )
        for label, chance in chances.items()
    ]
    output.show_table([axis, "", "Chance", "Exactly"], rows, right=[2])


def _chart(answer: Chances) -> str:
    from highfive.odds import charts

    if answer.ladder_of:
        return charts.ladder_chart(answer.ladder_of)
    if answer.values_of:
        return charts.values_chart(answer.values_of)
    series = {"Chance": list(answer.chances.values())}
    return charts.bars("Exact chances", answer.title, answer.axis, list(answer.chances), series)


def _ladder(rules: Edition) -> Chances:
    chances = {target: rules.chance(target) for target in rules.ladder}
    partials = {target: rules.against(target).shares["partial"] for target in rules.ladder}

    def show() -> None:
        rows = [
            [
                wording.rung(rules, target),
                str(target),
                output.bar(chance),
                wording.percent(chance),
                str(chance),
                str(exact.nearest_d20(chance)),
            ]
            for target, chance in chances.items()
        ]
        headings = ["Rating", "Target", "", "Chance", "Exactly", "d20"]
        if rules.partial:
            headings.append("Partial")
            for row, partial in zip(rows, partials.values(), strict=True):
                row.append(wording.percent(partial))
        output.show_table(headings, rows, right=[1, *range(3, len(headings))])
        output.say("", "d20: roll at or under this number for the nearest chance.")

    data = [
        {"target": t, "chance": c, "d20": exact.nearest_d20(c), "partial": partials[t]}
        for t, c in chances.items()
    ]
    title = f"{rules.name}: {wording.doubles_rule(rules).lower()}"
    labelled = {str(target): chance for target, chance in chances.items()}
    return Chances(title, "Target", labelled, {"rules": rules.name, "ladder": data}, show, rules)


def _values(rules: Edition) -> Chances:
    found = values(rules)
    chances = {str(value): chance for value, chance in found.values.items()}
    if found.doubles:
        chances["doubles"] = found.doubles

    def show() -> None:
        show_chances("Value", chances, full_bar=max(chances.values()))
        output.say("", f"Natural ladder: {' '.join(map(str, found.natural_ladder))}", "")
        try:
            keys = adopting_natural_ladder(rules)
        except RulesError as error:
            output.notices([str(error)])
            return
        thinned = "" if set(found.natural_ladder) <= set(keys["ladder"]) else ", thinned to fit"
        output.say(f"As house rules{thinned}:", *settings.dump(keys).splitlines())

    title = f"{rules.name}: {wording.dice_rule(rules)} {wording.doubles_rule(rules)}."
    return Chances(title, "Value", chances, found.as_json(), show, values_of=rules)


def _single(task: Task) -> Chances:
    chance = task.chance
    title = (
        f"{wording.working(task)}: {wording.percent(chance)} ({chance}), "
        f"like {exact.nearest_d20(chance)} or under on a d20"
    )
    data = {"target": task.target, "chance": chance, "stopped": task.stopped}
    chances = {"success": chance, "failure": 1 - chance}
    if task.edition.partial:
        partial = task.shares["partial"]
        title += f", and partial {wording.percent(partial)}"
        data["partial"] = partial
        chances = {"success": chance, "partial": partial, "failure": 1 - chance - partial}
    return Chances(title, "Outcome", chances, data, lambda: _show_grid(task))


def _show_grid(task: Task) -> None:
    rules, rolls = task.edition, task.every_pair()
    down, across = rules.task_dice[:2]
    margin = len(str(down.size))
    width = max(2, *(len(str(roll.value)) for roll in rolls))

    def cell(roll: Roll) -> str:
        value = f"{roll.value:{width}}"
        if roll.partial:
            return output.styled(f"({value})", fg="yellow")
        return output.styled(f"[{value}]", fg="green") if roll.success else f" {value} "

    output.say(f"{'':{margin}}  " + " ".join(f" {face:{width}} " for face in across.faces).rstrip())
    for face in down.faces:
        row = " ".join(cell(roll) for roll in rolls if roll.dice[0] == face)
        output.say(f"{face:{margin}}  {row}".rstrip())
    whose = "a throw's" if rules.dice == 2 else "the kept pair's"
    partials = " (Round ones) are partial." if rules.partial else ""
    output.say(
        "", f"Each cell is {whose} {wording.value_name(rules)}. [Brackets] succeed.{partials}"
    )


def _opposed(mine: Task, theirs: Task) -> Chances:
    chances = exact.opposed_odds(mine, theirs)._asdict()
    title = f"{wording.working(mine)}, against {wording.working(theirs)}"
    return Chances(
        title, "Outcome", chances, {**chances, "target": mine.target, "vs": theirs.target}
    )


def _scene(task: Task, stakes: int) -> Chances:
    chance = exact.scene_chance(task, stakes)
    title = f"{wording.working(task)} wins a scene at stakes {stakes}: {wording.percent(chance)}"
    every = {str(n): exact.scene_chance(task, n) for n in range(1, MOST_STAKES + 1)}
    return Chances(
        title, "Stakes", every, {"chance": chance, "target": task.target, "stakes": stakes}
    )


def _members(
    rules: Edition | None,
    words: Sequence[str],
    group: str | None,
    sheet_file: Path | None,
    who: str | None,
) -> list[Task]:
    if who is not None or (group is None) == (sheet_file is None):
        raise HighFiveError(
            "A group is either --group 3,2,0 or everyone on a --sheet. Give one, without --who."
        )
    if sheet_file is None:
        options.check_words(words)
        typed = (group or "").split(",")
        if not all(map(str.strip, typed)):
            raise HighFiveError("--group has an empty rating. Write 0 for someone untrained.")
        return [(rules or edition()).task(rating, " ".join(words)) for rating in typed]
    sheet = options.load_sheet(sheet_file, rules)
    asked = [traits.from_character(sheet.rules, each, words) for each in sheet.characters]
    output.notices([remark for each in asked for remark in each.remarks])
    return [each.task for each in asked]


def _group(tasks: list[Task], at_least: int | None) -> Chances:
    needed = 1 if at_least is None else at_least
    chance = exact.group_chance(tasks, needed)
    exactly = exact.successes(tasks)
    every = {str(k): sum(exactly[k:], Fraction(0)) for k in range(1, len(exactly))}
    title = f"At least {needed} of {len(tasks)} succeed: {wording.percent(chance)}"
    data = {"chance": chance, "at_least": needed, "targets": [task.target for task in tasks]}
    return Chances(title, "At least", every, data)
