"""`highfive fight`. Each command imports what only it needs, so that the others start quickly."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from typing import TYPE_CHECKING

import click

from highfive.cli import options, output
from highfive.cli.advice import advice
from highfive.cli.invent import invent
from highfive.cli.sides import takes_sides
from highfive.errors import LimitError
from highfive.odds import report
from highfive.odds.fights import RUNS, TACTICS, FightOdds, Tactics, fight_odds
from highfive.odds.sides import Sides
from highfive.rules.dice import Dice
from highfive.wording import percent

if TYPE_CHECKING:
    from rich.progress import Progress

    from highfive.narration import Narration
    from highfive.odds.balance import Vary

MOST_DIGITS = 4_000

_tactics = click.option(
    "--tactics",
    type=click.Choice(list(TACTICS)),
    default="focus",
    help="focus: attack the first enemy standing. spread: a random one (simulated).",
)


@click.group()
def fight() -> None:
    """Play a fight through, work out its odds and what matters, or balance it.

    \b
    Examples:
      highfive fight odds --heroes superhero-heroes --foes superhero-foes
    """


fight.add_command(invent)
fight.add_command(advice)


@fight.command()
@takes_sides
@options.seed
@options.rules
@options.json
def run(sides: Sides, seed: int | None, as_json: bool) -> None:
    """Play one fight and tell it blow by blow.

    \b
    Examples:
      highfive fight run --heroes fantasy-heroes --foes fantasy-foes --seed 1
    """
    from highfive.narration import narrate

    output.notices(sides.remarks())
    narration = narrate(sides.fight(), Dice(seed))
    if as_json:
        output.show_json(_narration_as_json(narration))
    else:
        output.say(*_narration_lines(narration))


@fight.command()
@takes_sides
@_tactics
@click.option("--fractions", is_flag=True, help="Give exact fractions, for a small fight.")
@click.option("--karma", is_flag=True, help="Heroes earn and spend Karma (simulated).")
@click.option(
    "--runs", type=click.IntRange(100, 10**7), default=RUNS, metavar="N", help="Runs, if simulated."
)
@options.seed
@options.tabular
def odds(
    sides: Sides,
    tactics: Tactics,
    fractions: bool,
    karma: bool,
    runs: int,
    seed: int | None,
    formats: options.Formats,
) -> None:
    """Work out who wins, who goes out, and how long it takes.

    \b
    Examples:
      highfive fight odds --heroes superhero-heroes --foes superhero-foes
      highfive fight odds --heroes fantasy-heroes --foes fantasy-foes --tactics spread --seed 1
      highfive fight odds --heroes fantasy-heroes --foes fantasy-foes --plot rounds.svg
    """
    if karma and not sides.rules.karma:
        output.notices([f"{sides.rules.name} has no Karma, so --karma changes nothing."])
    if sides.rules.karma and not karma:
        output.notices(["These odds leave Karma out, which sells the heroes short. Add --karma."])
    with _progress_bar() as progress:
        found = fight_odds(
            sides.fight(),
            tactics,
            fractions=fractions,
            runs=runs,
            seed=seed,
            progress=progress,
            karma=karma,
        )
    names = sides.names("hero", "ally")
    exactly = _fractions(found) if fractions else {}
    if formats.plot:
        from highfive.odds.charts import lengths_chart

        output.save_chart(formats.plot, lengths_chart(found), formats.force)
    if formats.as_json or formats.as_csv:
        output.notices(sides.remarks())
    if formats.as_json:
        data = report.as_json(found, names) | {"tactics": tactics}
        data["taken_as_zero"] = sides.taken_as_zero()
        data |= {"allies": sides.names("ally"), "bystanders": sides.names("bystander")}
        output.show_json(data | ({"fractions": exactly} if exactly else {}))
    elif formats.as_csv:
        output.show_csv(report.HEADINGS, report.as_rows(found, names))
    else:
        output.say(*_described(found, sides))
        output.say(
            *(f"{key} = {value}" for key, value in exactly.items()),
            report.assumptions(tactics, found.karma),
            *sides.remarks(),
        )


@fight.command()
@takes_sides
@click.option(
    "--win",
    default="80%",
    show_default=True,
    metavar="CHANCE",
    help="The heroes' chance to aim for.",
)
@click.option("--foe", metavar="NAME", help="Which foe to change.")
@click.option(
    "--vary",
    type=click.Choice(["count", "health"]),
    help="What to change. Without it, both are tried.",
)
@_tactics
@options.seed
@options.tabular
def balance(
    sides: Sides,
    win: str,
    foe: str | None,
    vary: Vary | None,
    tactics: Tactics,
    seed: int | None,
    formats: options.Formats,
) -> None:
    """Find how many foes, or how much health on a boss, gives the heroes a chosen chance.

    \b
    Examples:
      highfive fight balance --heroes superhero-heroes --foes superhero-foes --win 80%
      highfive fight balance --heroes fantasy-heroes --foes fantasy-foes --foe silt --vary health
    """
    from highfive.odds import balance as balancing

    aim = balancing.parse_chance(win)
    found = balancing.balance(
        sides.rules,
        sides.party(),
        sides.foes(),
        aim,
        foe=foe,
        vary=vary,
        tactics=tactics,
        seed=seed or 0,
    )
    rows = [
        (each.which, each.vary, value, float(tried.heroes_win), tried.mean_rounds, tried.method)
        for each in found
        for value, tried in each.nearby.items()
    ]
    if formats.plot:
        from highfive.odds.charts import balance_chart

        output.save_chart(formats.plot, balance_chart(found, aim), formats.force)
    output.notices(sides.remarks())
    if formats.as_json:
        output.show_json({"win": aim, "options": [each.as_json() for each in found]})
    elif formats.as_csv:
        output.show_csv(["foe", "vary", "value", "heroes_win", "mean_rounds", "method"], rows)
    else:
        for each in found:
            output.say(output.styled(each.advice(aim), bold=True))
            for value, tried in each.nearby.items():
                bar = output.bar(tried.heroes_win)
                output.say(f"  {each.vary} {value:<4} {bar} {report.summary(tried)}")
            output.say("")
        output.say(report.assumptions(tactics))


def _narration_as_json(narration: Narration) -> dict[str, object]:
    last = narration.fight
    return {
        "winner": last.winner,
        "rounds": last.round,
        "fighters": [{"name": each.name, "health": each.health} for each in last.fighters],
        "steps": [
            {"round": step.round, "kind": step.kind, "dice": step.faces, "text": step.text}
            for step in narration.steps
        ],
    }


def _narration_lines(narration: Narration) -> list[str]:
    lines = [
        "Initiative" if narration.fight.rules.initiative == "task" else "Nobody rolls initiative."
    ]
    shown_round = None
    for step in narration.steps:
        if step.kind != "initiative" and step.round != shown_round:
            shown_round = step.round
            lines += ["", output.styled(f"Round {step.round}", bold=True)]
        indent = "    " if step.kind in ("dodge", "damage") else "  "
        lines.append(indent + step.text)
    standing = [f"{each.name} ({each.health})" for each in narration.fight.fighters if each.health]
    return [*lines, "", narration.ending, f"Still standing: {', '.join(standing)}"]


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    """A bar that appears only if there is a simulation, and only on a terminal."""
    bar: Progress | None = None

    def advance(done: int, total: int) -> None:
        nonlocal bar
        if bar is None and sys.stderr.isatty():
            from rich import console, progress

            bar = progress.Progress(console=console.Console(stderr=True), transient=True)
            stack.enter_context(bar).add_task("Simulating", total=total)
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done)

    with ExitStack() as stack:
        yield advance


def _fractions(found: FightOdds) -> dict[str, Fraction]:
    names = ("heroes_win", "foes_win", "stalemate", "mean_rounds")
    exactly = {name: value for name in names if (value := getattr(found, name)) is not None}
    if any(max(value.as_integer_ratio()) >= 10**MOST_DIGITS for value in exactly.values()):
        raise LimitError(f"The fractions run past {MOST_DIGITS:,} digits. Drop --fractions.")
    return exactly


def _described(found: FightOdds, sides: Sides) -> list[str]:
    def row(chance: Fraction | float, label: str) -> str:
        return f"  {output.bar(chance)} {percent(chance):>6}  {label}"

    party, foes = sides.party(), sides.foes()
    lines = [
        f"{len(party)} against {len(foes)} in {sides.rules.name}. {report.how(found)}",
        "",
    ]
    lines += [row(found.heroes_win, "heroes win"), row(found.foes_win, "foes win")]
    if found.stalemate:
        lines.append(row(found.stalemate, "stalemate: nobody can be hurt"))
    lines += ["", "Chance of going out"]
    lines += [row(found.out[who], hero.name) for who, hero in enumerate(party)]
    lines += ["", report.length(found)]
    groups = report.grouped_lengths(found, 12)
    peak = max(groups.values(), default=1)
    lines += [
        f"  {output.bar(p / peak)} {percent(p):>6}  round {label}" for label, p in groups.items()
    ]
    return [*lines, ""]
