"""`highfive adventure`."""

import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

import click
import msgspec

from highfive import limits
from highfive.adventures.loot import loot_in
from highfive.adventures.numbering import headings
from highfive.adventures.read import parse_adventure, read_adventure
from highfive.adventures.records import Adventure, Encounter
from highfive.adventures.recurring import recurring_names
from highfive.adventures.shown import preview
from highfive.adventures.tables import die_for, numbered_rows
from highfive.adventures.wrapping import unwrapped
from highfive.adventures.write import write_adventure
from highfive.cli import options, output
from highfive.cli.sides import own_rules, party_on
from highfive.errors import HighFiveError, LimitError
from highfive.odds import sizing
from highfive.odds.fights import fight_odds
from highfive.rules.edition import Edition
from highfive.rules.fight import Fight, Fighter
from highfive.sheets.preview import as_shown
from highfive.sheets.write.one_line import cast_lines
from highfive.text import counted, listed
from highfive.wording import percent
from highfive.wording.things import thing_line

_WIDTH = 66  # Beside the labels, this fills a terminal of 80 columns.


@click.group()
def adventure() -> None:
    """Check or print an adventure: Markdown with a heading for each encounter.

    FILE may also be superhero-adventure or fantasy-adventure, or - for standard input.

    \b
    Examples:
      highfive adventure show fantasy-adventure --heroes fantasy-heroes
    """


class _EncounterOdds(NamedTuple):
    """How the heroes fare in an encounter. Both fields are None if it has no foes."""

    heroes_win: float | None = None
    sized: sizing.Sized | None = None


@adventure.command()
@click.argument("file", type=options.FILE)
@click.option(
    "--heroes", type=options.FILE, metavar="FILE", help="Give each fight's odds for them."
)
@click.option("--difficulty", metavar="NAME", help="Say how to make each fight easy, fair or hard.")
@click.option(
    "-o", "--output", "out", type=options.FILE, metavar="FILE",
    help="Also write it as Markdown, with the changes for --difficulty.",
)  # fmt: skip
@options.force
@options.rules
@options.json
def show(
    file: Path,
    heroes: Path | None,
    difficulty: str | None,
    out: Path | None,
    force: bool,
    rules: Edition | None,
    as_json: bool,
) -> None:
    """Show an adventure as it was understood.

    \b
    Examples:
      highfive adventure show superhero-adventure
      highfive adventure show fantasy-adventure --heroes fantasy-heroes --difficulty hard
      highfive adventure show fantasy-adventure -o my-copy.md
    """
    if difficulty is not None and heroes is None:
        raise HighFiveError("--difficulty needs to know for whom. Add --heroes FILE.")
    chosen = None if difficulty is None else sizing.parse_difficulty(difficulty)
    loaded, party = _load_both(file, heroes, rules)
    output.notices(loaded.notices)
    recurring = recurring_names(loaded.encounters)
    odds = [_odds(each, loaded.rules, party, chosen, recurring) for each in loaded.encounters]
    if out:
        resized = (
            each.with_foes_in_view(its.sized.foes) if its.sized else each
            for each, its in zip(loaded.encounters, odds, strict=True)
        )
        output.save(out, write_adventure(loaded.replace(encounters=tuple(resized))), force)
    if as_json:
        data = msgspec.to_builtins(preview(loaded))
        for shown, its in zip(data["encounters"], odds, strict=True):
            if party:
                shown["heroes_win"] = its.heroes_win
            if chosen:
                shown["resized"] = its.sized and _sized_as_json(its.sized, loaded.rules)
        output.show_json(data)
        return
    title = output.styled(loaded.title or "An adventure", bold=True)
    output.say(f"{title} ({loaded.rules.name}, {counted(len(odds), 'encounter')})")
    output.say(*_notes(loaded.notes))
    titles = headings([each.name for each in loaded.encounters])
    for heading, encounter, its in zip(titles, loaded.encounters, odds, strict=True):
        output.say("", output.styled(heading, bold=True))
        output.say(*_described(encounter, loaded.rules), *_odds_described(its, chosen))


@adventure.command("print")
@click.argument("file", type=options.FILE)
@options.out
@options.force
@options.rules
@options.json
def print_(file: Path, out: Path | None, force: bool, rules: Edition | None, as_json: bool) -> None:
    """Make one self-contained HTML page to print: the GM's pages, then cards to cut out.

    \b
    Examples:
      highfive adventure print fantasy-adventure -o adventure.html
    """
    from highfive.printing.adventures import print_adventure

    loaded, _ = _load_both(file, None, rules)
    output.notices(loaded.notices)
    page = print_adventure(loaded)
    output.deliver_page(page, out, force, as_json)


def _load_both(
    file: Path, heroes: Path | None, rules: Edition | None
) -> tuple[Adventure, list[Fighter]]:
    """The adventure and the party, under one set of rules. If only one names any, those hold."""
    if str(file) == str(heroes) == "-":
        raise HighFiveError("Only one of the two can come from standard input. Name a file.")
    default = own_rules(heroes) if heroes and rules is None else None
    if str(file) == "-":
        data = sys.stdin.buffer.read(limits.ADVENTURE_BYTES + 1)
        loaded = parse_adventure(data, rules, default=default)
    else:
        loaded = read_adventure(file, rules, default=default)
    if heroes is None:
        return loaded, []
    party = options.load_sheet(heroes, rules, loaded.rules)
    if party.rules != loaded.rules:
        raise HighFiveError(
            f"The heroes are for {party.rules.name} and the adventure for {loaded.rules.name}. "
            "Pick one with --rules."
        )
    return loaded, party_on(party)


def _odds(
    encounter: Encounter,
    rules: Edition,
    heroes: list[Fighter],
    difficulty: sizing.Difficulty | None,
    recurring: set[str],
) -> _EncounterOdds:
    foes = encounter.foes_in_view
    if not heroes or not foes:
        return _EncounterOdds()
    allies = (Fighter.of(ally, rules).replace(ally=True) for ally in encounter.allies)
    party = [*heroes, *allies]
    try:
        if difficulty:
            sized = sizing.resize(rules, party, foes, difficulty, fixed=recurring)
            fixed = [foe.name for foe in foes if foe.name in recurring]
            if fixed and not sized.reached:
                output.notices(
                    [f"{encounter.name}: those who come back stay as they are: {listed(fixed)}."]
                )
            return _EncounterOdds(sized.before, sized)
        fight = Fight.start(rules, party, foes)
        return _EncounterOdds(float(fight_odds(fight, lengths=False, seed=0).heroes_win))
    except LimitError as error:
        output.notices([f"{encounter.name} has no odds. {error}"])
        return _EncounterOdds()


def _sized_as_json(sized: sizing.Sized, rules: Edition) -> dict[str, object]:
    return {
        "heroes_win": sized.heroes_win,
        "reached": sized.reached,
        "changes": sized.changes,
        "characters": msgspec.to_builtins([as_shown(foe, rules) for foe in sized.foes]),
    }


def _described(encounter: Encounter, rules: Edition) -> list[str]:
    lines = []
    for card in encounter.cards:
        lines += _labelled("Card", card)
    lines += _notes(encounter.notes)
    lines += _labelled("Foes", "\n".join(cast_lines(encounter.foes_in_view, rules)))
    lines += _labelled("Kept foes", "\n".join(cast_lines(encounter.kept_foes, rules)))
    lines += _labelled("Allies", "\n".join(cast_lines(encounter.allies, rules)))
    lines += _labelled("Bystanders", "\n".join(cast_lines(encounter.bystanders, rules)))
    lines += _labelled("Things", "\n".join(map(thing_line, loot_in(encounter.notes))))
    for table in encounter.tables:
        rows = (f"{numbers}. {text}" for numbers, text in numbered_rows(table))
        lines += _labelled("Table", "\n".join([f"{table.name} ({die_for(table)})", *rows]))
    return lines


def _odds_described(odds: _EncounterOdds, difficulty: sizing.Difficulty | None) -> list[str]:
    if odds.heroes_win is None:
        return []
    lines = _labelled("Odds", f"The heroes win {percent(odds.heroes_win)} of the time.")
    if odds.sized and difficulty:
        changes = odds.sized.changes or ("No change.",)
        said = "\n".join([*changes, sizing.verdict(odds.sized, difficulty)])
        lines += _labelled(f"For {difficulty}", said)
    return lines


def _notes(text: str) -> list[str]:
    return _labelled("Notes", unwrapped(text.splitlines()))


def _labelled(label: str, text: str) -> list[str]:
    """Text in a column of its own, with the label beside its first line."""
    lines = [
        wrapped for line in text.splitlines() for wrapped in textwrap.wrap(line, _WIDTH) or [""]
    ]
    return [f"  {'' if at else label:11}{line}".rstrip() for at, line in enumerate(lines)]
