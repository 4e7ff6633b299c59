"""The table's characters, written out as sheets."""

from typing import Literal

from highfive import limits
from highfive.errors import IllegalError
from highfive.game.errors import ForbiddenError
from highfive.game.records import Member
from highfive.game.state import Game, Seat
from highfive.rules.character import Character
from highfive.rules.edition import is_shipped
from highfive.rules.things import equipped
from highfive.sheets.sheet import Sheet
from highfive.sheets.things import ONE
from highfive.sheets.write import Format, write_sheet
from highfive.text import shortened
from highfive.wording.things import thing_line

Group = Literal["heroes", "foes"]


def usual_format(game: Game) -> Format:
    """Only JSON can carry house rules within it."""
    return "text" if is_shipped(game.rules) else "json"


def characters_for(game: Game, seat: Seat, group: Group, who: str | None = None) -> list[Character]:
    """The heroes, or everyone else, whose sheets a seat may have. `who` picks one of them."""
    if group == "foes" and not seat.gm:
        raise ForbiddenError("Only the GM can see that. Ask the GM.")
    members = game.members() if seat.gm else game.run_by(seat)
    if who is not None:
        wanted = game.find_for(seat, who)
        members = [member for member in members if member.id == wanted.id]
    found = [_with_things(game, member) for member in members if member.hero == (group == "heroes")]
    if not found:
        raise IllegalError(f"There are no {group} here. Add some first.")
    return found


def _with_things(game: Game, member: Member) -> Character:
    """A sheet that fights as its member does, and has a note for each thing that fits."""
    things = game.things_of(member.id)
    lines = (shortened(f"{ONE}: {thing_line(thing)}", limits.TEXT) for thing in things)
    notes = (*member.sheet.notes, *lines)[: limits.NOTES]
    return equipped(game.character(member), things).replace(notes=notes)


def written(game: Game, seat: Seat, group: Group, format: Format) -> str:
    """Their sheets as a file, with their Karma and XP as they are now."""
    characters = tuple(characters_for(game, seat, group))
    if format != "json" and not is_shipped(game.rules):
        raise IllegalError("Under house rules only JSON can say how to read a sheet. Ask for that.")
    return write_sheet(Sheet(game.rules, characters), format)
