"""The running of the table: its rules, its seats and its history."""

from typing import Annotated

from msgspec import Struct

from highfive.facts.base import Fact, Who
from highfive.fields import about

SeatName = Annotated[str, about("The seat's name.")]


class TableFact(Fact, frozen=True):
    pass


class CampaignBegan(TableFact, frozen=True):
    """The first entry of every log."""

    topic = "setup"


class TableSet(TableFact, frozen=True):
    """The GM chose the campaign's name, rules and dice."""

    topic = "setup"

    name: str
    rules: str
    real_dice: bool = False
    no_gm: bool = False


class SeatTaken(TableFact, frozen=True):
    """A player joined."""

    topic = "seat"

    seat: SeatName


class SeatRemoved(TableFact, frozen=True):
    """The GM ended a player's seat."""

    topic = "seat"

    seat: SeatName


class HeroTaken(TableFact, frozen=True):
    """A seat now plays this hero, or none."""

    topic = "seat"

    seat: SeatName
    hero: Who | None


class CharacterLetGo(TableFact, frozen=True):
    """A seat stopped controlling a character."""

    topic = "seat"

    seat: SeatName
    who: Who


class CharactersTakenOver(TableFact, frozen=True):
    """With no GM, a seat took all of another's characters."""

    topic = "seat"

    seat: SeatName
    other: SeatName
    cast: tuple[Who, ...]


class SeatAskedFor(TableFact, frozen=True):
    """A new seat says that it is the same player as an earlier one. Both are names."""

    topic = "seat"

    seat: str
    wanted: str
    withdrawn: bool = False


class SeatAnswered(TableFact, frozen=True):
    """The GM answered a request for an earlier seat. Both are names."""

    topic = "seat"

    seat: str
    wanted: str
    granted: bool


class CardsWithheld(TableFact, frozen=True):
    """The GM chose not to pass an earlier player's private cards on."""

    topic = "seat"
    seat: SeatName


class DeviceShutOut(TableFact, frozen=True):
    """The GM ended one device's use of a seat."""

    topic = "seat"
    seat: SeatName
    device: str


class DiceChosen(TableFact, frozen=True):
    """A seat now throws real dice, or the server's."""

    topic = "seat"

    seat: SeatName
    real_dice: bool


class CodeChanged(TableFact, frozen=True):
    """The GM changed the join code."""

    topic = "seat"


class LinksRevoked(TableFact, frozen=True):
    """The GM revoked every other GM token."""

    topic = "seat"


class ScreenRevoked(TableFact, frozen=True):
    """The GM revoked every link to the shared screen."""

    topic = "seat"


class Passage(Struct, frozen=True):
    """Some entries in a row in one seat's log."""

    first: Annotated[int, about("The first one's `seq`.")]
    last: int
    summary: str


class Undone(TableFact, frozen=True):
    """The GM took an action back."""

    topic = "undo"

    passage: Passage
    players_passage: Annotated[
        Passage | None, about("For the GM: the same in the players' log, unless they never saw it.")
    ] = None
    to: Annotated[
        tuple[str, ...], about("For the GM: the ids of the seats that saw it, if only some did.")
    ] = ()


class Redone(TableFact, frozen=True):
    """The GM brought back an action that was undone."""

    topic = "undo"

    passage: Passage
    players_passage: Annotated[
        Passage | None, about("For the GM: the same in the players' log, unless they never saw it.")
    ] = None
    to: Annotated[
        tuple[str, ...], about("For the GM: the ids of the seats that saw it, if only some did.")
    ] = ()
