"""`highfive fight invent`."""

from pathlib import Path

import click
import msgspec

from highfive.cli import options, output
from highfive.cli.sides import party_on
from highfive.errors import HighFiveError
from highfive.material.genres import GENRES
from highfive.rules.dice import Dice
from highfive.rules.edition import Edition
from highfive.sheets.sheet import Sheet
from highfive.text import listed


@click.command()
@click.option(
    "--heroes",
    type=options.FILE,
    required=True,
    metavar="FILE",
    help="A sheet of heroes, or superhero-heroes or fantasy-heroes.",
)
@click.option("--genre", type=click.Choice(GENRES), help="Needed unless the party is a ready one.")
@click.option(
    "--difficulty", default="fair", metavar="NAME", help="easy, fair (the default) or hard."
)
@options.out
@options.force
@options.seed
@options.rules
@options.json
def invent(
    heroes: Path,
    genre: str | None,
    difficulty: str,
    out: Path | None,
    force: bool,
    seed: int | None,
    rules: Edition | None,
    as_json: bool,
) -> None:
    """Invent foes that the heroes beat about 95, 80 or 60% of the time.

    \b
    Examples:
      highfive fight invent --heroes fantasy-heroes
      highfive fight invent --heroes fantasy-heroes --genre superhero --difficulty hard -o foes.txt
    """
    from highfive.cli.sheet import write_out
    from highfive.odds import sizing
    from highfive.sheets.preview import as_shown
    from highfive.sheets.write.one_line import cast_lines

    chosen = sizing.parse_difficulty(difficulty)
    party = options.load_sheet(heroes, rules)
    genre = genre or str(heroes).removesuffix("-heroes")
    if genre not in GENRES:
        raise HighFiveError(f"Say what kind of foes: add --genre {listed(GENRES, 'or')}.")
    sized = sizing.invent_fight(party.rules, party_on(party), genre, chosen, Dice(seed))
    if out:
        sheet = Sheet(party.rules, sized.foes, rules_file=party.rules_file)
        write_out(sheet, out, to=None, force=force, as_json=False)
    if as_json:
        foes = [as_shown(foe, party.rules) for foe in sized.foes]
        output.show_json(
            {
                "heroes_win": sized.heroes_win,
                "aim": sizing.AIMS[chosen],
                "reached": sized.reached,
                "characters": msgspec.to_builtins(foes),
            }
        )
    else:
        output.say(*cast_lines(sized.foes, party.rules), "", sizing.verdict(sized, chosen))
