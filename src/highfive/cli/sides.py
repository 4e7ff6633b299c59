"""The two sides of a fight, from the command line."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from highfive.adventures.parts import cast_of
from highfive.cli import options, output
from highfive.errors import HighFiveError
from highfive.odds.sides import Sides
from highfive.rules.edition import Edition, edition
from highfive.rules.fight import Fighter, Side
from highfive.sheets.sheet import Sheet
from highfive.text import listed

Callback = Callable[..., None]


def side_option(side: Side, required: bool = True) -> Callable[[Callback], Callback]:
    about = f"A sheet of {side}, or superhero-{side} or fantasy-{side}."
    return click.option(
        f"--{side}", type=options.FILE, required=required, metavar="FILE", help=about
    )


def takes_sides(command: Callback) -> Callback:
    """Give a command --heroes and --foes. It gets them and its --rules together, as `sides`."""

    @side_option("heroes")
    @side_option("foes")
    @wraps(command)
    def loaded(heroes: Path, foes: Path, rules: Edition | None, **given: Any) -> None:
        command(sides=load_sides(heroes, foes, rules), **given)

    return loaded


def load_sides(
    heroes: Path, foes: Path, rules: Edition | None, default: Edition | None = None
) -> Sides:
    """Both sheets under one set of rules. If only one of them names its rules, those hold."""
    if rules is None:
        stated = [own for own in map(own_rules, (heroes, foes)) if own]
        if len(stated) == 1 and stated[0] != (default or edition()):
            output.notices([f"One sheet names {stated[0].name}, so both are read under it."])
        default = stated[0] if stated else default
    ours = options.load_sheet(heroes, rules, default)
    theirs = options.load_sheet(foes, rules, default, foes=True)
    if ours.rules != theirs.rules:
        raise HighFiveError(
            f"The heroes are for {ours.rules.name} and the foes for {theirs.rules.name}. "
            "Pick one with --rules."
        )
    return Sides(ours.rules, cast_of(ours, "hero") + cast_of(theirs, "foe"))


def own_rules(path: Path) -> Edition | None:
    """The rules that a sheet names, if it names any."""
    if not path.is_file():
        return None  # A pipe can be read only once.
    try:
        sheet = options.read_quietly(path, None)
    except HighFiveError:
        return None  # It may fit the other sheet's rules, and is read again either way.
    return sheet.rules if sheet.states_rules else None


def party_on(sheet: Sheet) -> list[Fighter]:
    """The heroes and allies on a sheet, for a command that has its foes from elsewhere."""
    sides = Sides(sheet.rules, cast_of(sheet, "hero"))
    output.notices(sides.part_remarks())
    if foes := sides.names("foe"):
        output.notices([f"Those marked as foes are left out of the party: {listed(foes, most=6)}."])
    return sides.party()
