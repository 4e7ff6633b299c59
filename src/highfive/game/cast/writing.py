"""The table's characters, written out as sheets."""

from typing import Literal

from highfive.errors import IllegalError
from highfive.game.state import Game, Seat
from highfive.rules.edition import is_shipped
from highfive.sheets.sheet import Sheet
from highfive.sheets.write import Format, write_sheet

Group = Literal["heroes", "foes"]


def usual_format(game: Game) -> Format:
    """Only JSON can carry house rules within it."""
    return "text" if is_shipped(game.rules) else "json"


def written(game: Game, seat: Seat, group: Group, format: Format) -> str:
    """The heroes, or everyone else, with their Karma and XP as they are now."""
    members = game.members() if seat.gm else game.run_by(seat)
    wanted = [member for member in members if member.hero == (group == "heroes")]
    if not wanted:
        raise IllegalError(f"There are no {group} to write. Add some first.")
    if format != "json" and not is_shipped(game.rules):
        raise IllegalError("Under house rules only JSON can say how to read a sheet. Ask for that.")
    return write_sheet(Sheet(game.rules, tuple(map(game.character, wanted))), format)
