"""`highfive rules`."""

from pathlib import Path

import click
from msgspec import structs

from highfive import wording
from highfive.cli import options, output
from highfive.cli.publish import publish
from highfive.cli.sides import load_sides, side_option
from highfive.errors import HighFiveError
from highfive.odds import compare as comparing
from highfive.odds import report, worth
from highfive.odds.exact import nearest_d20
from highfive.odds.fights import fight_odds
from highfive.odds.sides import Sides
from highfive.rules import settings
from highfive.rules.edition import Edition, changes_of, edition, editions
from highfive.rules.scene import MOST_STAKES
from highfive.wording import reference


class RulesGroup(click.Group):
    """`rules NAME` is short for `rules show NAME`, and `rules` for `rules list`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or args[0] not in (*self.commands, *ctx.help_option_names):
            args = ["show" if set(args) - {"--json"} else "list", *args]
        return super().parse_args(ctx, args)


@click.group(cls=RulesGroup)
def rules() -> None:
    """List the editions, show one, compare two sets of rules, or publish yours.

    \b
    Examples:
      highfive rules
      highfive rules five-by-five
    """


rules.add_command(publish)


@rules.command("list")
@options.rules
@options.json
def list_(rules: Edition | None, as_json: bool) -> None:
    """List the editions.

    \b
    Examples:
      highfive rules list
    """
    known = editions()
    if rules and rules not in known:
        known.append(rules)
    if as_json:
        output.show_json({"editions": [_keys(each) for each in known]})
    else:
        output.show_table(["Edition", "About"], [(each.name, each.about) for each in known])
        output.say("", f"The default is {known[0].name}. Choose another with --rules.")


@rules.command()
@click.argument("named", type=options.RulesType(), required=False, metavar="[NAME|FILE]")
@click.option("--toml", is_flag=True, help="Print every key, as a house-rules file to edit.")
@options.rules
@options.json
def show(named: Edition | None, toml: bool, rules: Edition | None, as_json: bool) -> None:
    """Show one edition, or a house-rules file, as a short reference.

    \b
    Examples:
      highfive rules show five-by-five-2014
      highfive rules show high-five --toml
    """
    chosen = named or rules or edition()
    if as_json:
        output.show_json(_keys(chosen))
    elif toml:
        head = changes_of(chosen)
        mine = {"name": "My house rules"} if head["name"] == head["extends"] else {}
        rest = {key: value for key, value in _keys(chosen).items() if key not in (*head, "about")}
        output.show_data(settings.dump(head | mine | rest))
    else:
        name = output.styled(chosen.name, bold=True)
        output.say(f"{name}: {chosen.about}" if chosen.about else name)
        output.say("Ladder: " + "  ".join(wording.rung(chosen, target) for target in chosen.ladder))
        for section in reference.reference(chosen):
            output.say(
                "",
                output.styled(section.heading, bold=True),
                *(f"  {line}" for line in section.lines),
            )
        output.say("", reference.credit(chosen))


@rules.command()
@click.argument("before", type=options.RulesType(), metavar="A")
@click.argument("after", type=options.RulesType(), metavar="B")
@side_option("heroes", required=False)
@side_option("foes", required=False)
@click.option(
    "--stakes",
    type=click.IntRange(1, MOST_STAKES),
    default=3,
    show_default=True,
    help="For the scenes shown.",
)
@options.tabular
def compare(
    before: Edition,
    after: Edition,
    heroes: Path | None,
    foes: Path | None,
    stakes: int,
    rules: Edition | None,
    formats: options.Formats,
) -> None:
    """Show what changes when rules B replace rules A.

    Each is an edition or a house-rules file. A fight's sheets are read under --rules, or their
    own Rules line, or A, and their traits move to the nearest rungs of each, as at a table.

    \b
    Examples:
      highfive rules compare high-five five-by-five
      highfive rules compare dxd five-by-five-2014 --heroes fantasy-heroes --foes fantasy-foes
    """
    comparison = comparing.compare(before, after)
    warnings = comparison.warnings
    fights, initiative = {}, None
    if heroes and foes:
        from highfive.live.lab.sides import refit_cast  # It is slow to import.

        sides = load_sides(heroes, foes, rules, before)
        output.notices(sides.remarks())
        for when, each in (("before", before), ("after", after)):
            cast, moves = refit_cast(sides.cast, each, sides.rules)
            output.notices(moves)
            fights[when] = fight_odds(Sides(each, cast).fight(), lengths=False, seed=0)
        if not formats.as_json and not formats.as_csv:
            initiative = worth.of_initiative(Sides(after, cast))
    elif heroes or foes:
        raise HighFiveError("A fight has two sides. Give both --heroes and --foes.")
    if formats.plot:
        from highfive.odds.charts import comparison_chart

        output.save_chart(formats.plot, comparison_chart(before, after), formats.force)
    if formats.as_json:
        fight = {when: report.as_json(odds) for when, odds in fights.items()}
        ladder = [rung.as_json() for rung in comparison.rungs]
        found = [worth.worth(before, after, target)._asdict() for target in after.ladder]
        output.show_json(
            {"ladder": ladder, "warnings": warnings, "fight": fight or None, "worth": found}
        )
    elif formats.as_csv:
        output.notices(warnings)
        output.show_csv(*comparing.as_table(comparison, stakes))
    else:
        output.say(f"{before.name} → {after.name}", "")
        _show_rungs(comparison, stakes)
        if sentences := worth.sentences(before, after):
            output.say("", *sentences)
        if fights:
            output.say("")
        for when, odds in fights.items():
            output.say(f"The fight {when:6}: {report.summary(odds)}")
        if initiative:
            output.say(f"After: {initiative}")
        output.say("", *([f"Warning: {warning}" for warning in warnings] or ["No warnings."]))


def _keys(chosen: Edition) -> dict[str, object]:
    return settings.as_keys(structs.asdict(chosen))


def _show_rungs(comparison: comparing.Comparison, stakes: int) -> None:
    before, after, rungs = comparison.before, comparison.after, comparing.shown(comparison)
    column = [rung.target for rung in rungs]
    rows = [
        (
            wording.rung(after, rung.target, column),
            *map(wording.percent, (rung.before, rung.after)),
            wording.points(rung.after - rung.before),
            f"{nearest_d20(rung.before)} → {nearest_d20(rung.after)}",
            " → ".join(map(wording.percent, rung.scenes[stakes])),
            comparing.membership(rung.target, before, after),
        )
        for rung in rungs
    ]
    headings = ["Rating", "Before", "After", "Points", "d20", f"Scene at stakes {stakes}", ""]
    output.show_table(headings, rows, right=[1, 2, 3, 4, 5])
    if not comparing.have_like_pairs(before, after):
        output.say("", "The dice differ in size, so no throws are compared.")
        return
    changed = [
        (wording.rung(after, r.target, column), line)
        for r in rungs
        for line in comparing.changed_throws(r)
    ]
    noun = "throw" if before.dice == after.dice == 2 else "pair"
    output.say(
        "",
        f"{noun.title()}s whose verdict changed" if changed else f"No {noun} changes its verdict.",
    )
    if changed:
        output.show_table(["", ""], changed)
