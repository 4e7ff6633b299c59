"""Characters coming, going and changing."""

from typing import Annotated, Literal

from msgspec import Struct

from highfive.facts.base import Fact, Who
from highfive.fields import about
from highfive.rules.character import Role

Number = Literal["health", "weapon", "armor", "karma", "xp"]
Lasts = Literal["roll"] | int
"""For their next task roll, or for so many of their own turns."""


class CastFact(Fact, frozen=True):
    pass


class NumberChange(Struct, frozen=True):
    """One of a character's numbers, before and after."""

    number: Number
    before: int
    after: int


class TraitChange(Struct, frozen=True):
    """A trait's target, before and after. An unlisted trait is 0."""

    trait: str
    before: int
    after: int


class HeroesAdded(CastFact, frozen=True):
    """A seat brought in new heroes."""

    topic = "sheet"

    by: Annotated[str, about("The seat's name.")]
    heroes: tuple[Who, ...]


class PointsBrought(CastFact, frozen=True):
    """A new hero's sheet came with Karma or XP to spend."""

    topic = "sheet"

    who: Who
    karma: int
    xp: int


class PartyAdded(CastFact, frozen=True):
    """A ready party was added."""

    topic = "cast"

    title: str


class SheetEdited(CastFact, frozen=True):
    """A seat replaced a character's sheet."""

    topic = "sheet"

    by: Annotated[str, about("The seat's name.")]
    who: Who
    old_name: Annotated[str, about("Their name before, if it changed.")] = ""
    traits: tuple[TraitChange, ...] = ()
    numbers: tuple[NumberChange, ...] = ()
    uses: Annotated[
        tuple[tuple[Role, str], ...], about("The fight traits that were newly chosen.")
    ] = ()


class TraitRaised(CastFact, frozen=True):
    """Someone spent XP."""

    topic = "sheet"

    who: Who
    trait: str
    target: Annotated[int, about("The trait's new target, which was also the price.")]


class TraitsRefitted(CastFact, frozen=True):
    """New rules moved some of a character's traits to the nearest rungs."""

    topic = "sheet"

    who: Who
    traits: tuple[TraitChange, ...]


class FoesKept(CastFact, frozen=True):
    """The GM added foes for later."""

    topic = "cast"

    cast: tuple[Who, ...]


class Entered(CastFact, frozen=True):
    """Characters came into play."""

    topic = "cast"

    cast: tuple[Who, ...]
    reinforcing: Annotated[bool, about("Whether they were in reserve, or join a fight.")] = False


class Exited(CastFact, frozen=True):
    """Characters were removed, or put away for later."""

    topic = "cast"

    cast: tuple[Who, ...]


class Healed(CastFact, frozen=True):
    """Characters were brought back to full health."""

    topic = "cast"

    cast: tuple[Who, ...]


class EveryoneHealed(CastFact, frozen=True):
    """Every hero was brought back to full health."""

    topic = "status"


class PresenceChanged(CastFact, frozen=True):
    """The GM marked heroes as away tonight, or as here."""

    topic = "cast"

    cast: tuple[Who, ...]
    away: bool


class XpAwarded(CastFact, frozen=True):
    """Each of some heroes was given XP."""

    topic = "cast"

    cast: tuple[Who, ...]
    xp: int


class NumbersChanged(CastFact, frozen=True):
    """The GM set someone's health, Karma or XP."""

    topic = "status"

    who: Who
    numbers: tuple[NumberChange, ...]


class NoteChanged(CastFact, frozen=True):
    """The GM wrote or cleared the note on someone."""

    topic = "status"

    who: Who
    before: str
    after: str


class GmNoteChanged(CastFact, frozen=True):
    """The GM wrote or cleared their own note on someone."""

    topic = "prep"

    who: Who


class HealthChanged(CastFact, frozen=True):
    """The GM harmed or healed some characters, each by the same amount."""

    topic = "status"

    cast: tuple[Who, ...]
    amount: int
    healed: bool = False
    out: Annotated[tuple[Who, ...], about("Those whom it put out.")] = ()
    dice: Annotated[str, about("The dice that gave the amount, if any did.")] = ""


class HealthRestored(CastFact, frozen=True):
    """Someone's healing worked."""

    topic = "status"

    who: Who
    whom: Who
    amount: Annotated[int, about("The health gained, which may be less than the die.")]


class Tagged(CastFact, frozen=True):
    """A tag was put on someone."""

    topic = "tag"

    who: Who
    name: str
    rungs: int = 0
    skips: bool = False
    lasts: Lasts | None = None
    by: Annotated[str, about("The name of the player's seat, unless it was the GM.")] = ""


class TagEnded(CastFact, frozen=True):
    """A tag was removed, or ran out."""

    topic = "tag"

    who: Who
    name: str


class Helped(CastFact, frozen=True):
    """Someone gave another one rung on their next roll."""

    topic = "tag"

    who: Who
    whom: Who


class SideChanged(CastFact, frozen=True):
    """The GM moved characters to a side."""

    topic = "cast"

    cast: tuple[Who, ...]
    side: Literal["heroes", "foes", "bystanders"]


class PortraitChanged(CastFact, frozen=True):
    """Someone's portrait was set or removed."""

    topic = "sheet"

    who: Who
    removed: bool = False


class ThingPassed(CastFact, frozen=True):
    """Someone gained a thing, lost one, or handed one to another."""

    topic = "thing"

    name: str
    count: int
    giver: Who | None = None
    holder: Who | None = None
    left: Annotated[
        int, about("How many the giver keeps, if players know the giver's numbers.")
    ] = 0


class ThingUsed(CastFact, frozen=True):
    """Someone used up a thing, or some of a count of them."""

    topic = "thing"

    who: Who
    name: str
    count: int
    left: int = 0


class GearListed(CastFact, frozen=True):
    """A line of someone's sheet became things that they hold."""

    topic = "sheet"

    who: Who
    names: tuple[str, ...]
