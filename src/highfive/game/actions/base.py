"""What every action has in common."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from highfive import limits
from highfive.game.draft import GameDraft
from highfive.game.errors import ForbiddenError
from highfive.game.play import Command
from highfive.game.state import SCREEN, Game, Seat
from highfive.rules.dice import Dice
from highfive.text import snake_case

Id = Annotated[str, Meta(min_length=1, max_length=128)]
Someone = Annotated[Id, Meta(description="A character's id, or their name.")]
Several = Annotated[list[Someone], Meta(max_length=limits.HEROES + limits.FOES)]
ASeat = Annotated[Id, Meta(description="A seat's id, or its name.")]
Label = Annotated[str, Meta(max_length=limits.LABEL)]
Name = Annotated[str, Meta(max_length=limits.NAME)]
Rating = Annotated[str, Meta(max_length=limits.RATING)]
Pasted = Annotated[str, Meta(max_length=limits.PASTED_BYTES)]
Upload = Annotated[bytes, Meta(max_length=limits.PASTED_BYTES, description="A file, in base64.")]
Rungs = Annotated[int, Meta(ge=-40, le=40, description="Modifiers, summed, in rungs.")]
PictureId = Annotated[Id, Meta(description="An id from POST /api/pictures.")]
CardText = Annotated[str, Meta(max_length=limits.TEXT, description="In Markdown.")]
Points = Annotated[int, Meta(ge=0, le=limits.POINTS)]
Seq = Annotated[int, Meta(ge=0, le=2**53)]
Face = Annotated[int, Meta(ge=0, le=limits.FACES)]
TypedFaces = Annotated[
    list[Face],
    Meta(
        min_length=1,
        max_length=limits.TASK_DICE,
        description="Real dice: faces from 1 up. 0 stands for a lone face that counts as zero.",
    ),
]


class Action(
    Struct,
    tag_field="type",
    tag=snake_case,
    kw_only=True,
    forbid_unknown_fields=True,
):
    """A request to change the table. Its `type` is its class's name in snake_case."""

    id: Annotated[Id, Meta(description="Chosen by the client. Sending it again does nothing.")]
    gm_only: ClassVar[bool] = False
    shared: ClassVar[bool] = False
    """Whether this one of the GM's actions is every player's at a table with no GM."""
    undoable: ClassVar[bool] = True
    slow: ClassVar[bool] = False
    """Whether `prepare` may take long enough that a server should call it in a thread."""

    def prepare(self, game: Game, dice: Dice) -> Command:
        """Do the slow part, such as reading a sheet, and give the rest. Play may go on between."""
        return self.run

    def pictures(self) -> list[str]:
        """The ids of the pictures that it uses, which the store checks are the sender's."""
        return []

    def run(self, game: GameDraft) -> None:
        raise NotImplementedError


class GmAction(Action, kw_only=True):
    gm_only: ClassVar[bool] = True


class SharedAction(GmAction, kw_only=True):
    shared: ClassVar[bool] = True


def check_takes_part(seat: Seat) -> None:
    if seat.id == SCREEN:
        raise ForbiddenError("The shared screen only shows the game. Join it from a phone.")


def check_allowed(kind: type[Action], game: Game, seat: Seat) -> None:
    check_takes_part(seat)
    if kind.gm_only and not (seat.gm or (kind.shared and game.runs_the_table(seat))):
        raise ForbiddenError("Only the GM can do that. Ask the GM.")
