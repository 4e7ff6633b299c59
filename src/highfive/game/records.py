"""The immutable records that a game is made of, each under its own key.

These records are stored in campaigns and exports. A new field needs a default, or else a step in
`store.decoding` that supplies it to older records.
"""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from highfive.facts.base import Visibility, Who
from highfive.facts.cast import Lasts
from highfive.facts.story import Card
from highfive.rules.character import Character
from highfive.rules.edition import Edition
from highfive.rules.fight import Side, Step
from highfive.rules.scene import Scene
from highfive.rules.task import Outcome, Roll, oppose
from highfive.rules.things import Thing

Faces = tuple[int, ...]
"""All that a task roll threw."""
TableSide = Literal["heroes", "foes", "bystanders"]


class Stored(Struct, frozen=True, omit_defaults=True):
    """A record, or a part of one."""


class Setup(Stored, frozen=True):
    name: str
    rules: Edition
    real_dice: bool = False
    ready: bool = False
    """Whether the GM has answered the questions that a new campaign asks."""
    no_gm: bool = False
    """Whether the players run the table between them, and everyone else plays themselves."""
    genre: str = "superhero"
    """For whatever is invented."""


class Naming(Stored, frozen=True):
    """What a character's name is made from, when it has to differ from the others."""

    stem: str
    """The name as it was given, less a copy's number."""
    copy: bool = False
    """Whether they are one of several alike, and so always have a number."""
    known: bool = False
    """Whether players have seen the name, which then stays if it can."""


class Meeting(Stored, frozen=True):
    """When someone last came into view."""

    at: int
    """In seconds since 1970."""
    encounter: str | None = None
    """The id of the encounter that was being played."""
    place: str = ""
    """Its name, which outlasts it."""


class Glimpse(Stored, frozen=True):
    """Someone as players last saw them. What the GM changes after that is a secret."""

    name: str
    note: str = ""
    portrait: str | None = None


class Member(Stored, frozen=True, kw_only=True):
    """A character at the table. What changes in play is in their `Status`.

    Their side, who controls them (see `Seat`) and what players know of them are independent.
    """

    id: str
    order: int
    revision: str
    sheet: Character
    side: TableSide
    """Whom they fight for. Bystanders are in no fight."""
    hero: bool
    """Whether they are a player's character, who earns XP and Karma and counts in a scene."""
    open: bool
    """Whether players know their numbers: health, targets and dice."""
    hidden: bool = False
    """Whether they are kept for later, so that players know nothing of them."""
    portrait: str | None = None
    """The id of a picture."""
    planned_as: str = ""
    """A digest of the sheet in the encounter that last brought them, if one did."""
    brought_by: str = ""
    """The id of the player's seat that brought them in, if one did."""
    naming: Naming | None = None
    """None in a record from format 1, until `naming` works it out."""
    met: Meeting | None = None
    last_seen: Glimpse | None = None
    """As they were when they were last put away."""

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def is_a_copy(self) -> bool:
        return self.naming is not None and self.naming.copy

    @property
    def as_players_know_them(self) -> Glimpse | None:
        """For someone who is hidden: what players remember of them, if they have met."""
        # A campaign of an earlier format says only that the name is known.
        name_alone = Glimpse(self.name) if self.naming and self.naming.known else None
        return None if self.is_a_copy else self.last_seen or name_alone

    @property
    def visibility(self) -> Visibility:
        if self.hidden:
            return "hidden"
        return "open" if self.open else "veiled"

    @property
    def who(self) -> Who:
        """This character, as a fact names them."""
        return Who(self.id, self.name, self.visibility)


def as_named(members: Iterable[Member]) -> tuple[Who, ...]:
    """Some characters, as a fact names them."""
    return tuple(member.who for member in members)


class Purpose(Stored, frozen=True):
    """What a roll decides, once it stands."""

    scene: str = ""
    call: str = ""
    ask: int = 0
    fight: str = ""
    step: Step | None = None
    """The step of the fight that it is or, for healing, whose turn it takes."""
    heals: str = ""
    """The id of the one to be healed."""
    healing_face: int | None = None
    """What a real die showed for the healing."""


class Choice(Stored, frozen=True):
    """A failed roll that waits while its hero decides whether to spend Karma."""

    id: str
    label: str
    rating: int
    steps: int
    dice: Faces
    purpose: Purpose
    trait: str = ""


class Tag(Stored, frozen=True):
    """A word on someone, such as "on fire", and what it does."""

    name: str
    rungs: int = 0
    """Added to their task rolls."""
    skips: bool = False
    """Whether it costs them their turns."""
    lasts: Lasts | None = None
    by_player: bool = False
    """Whether a player put it there, and so may take it off."""


class Status(Stored, frozen=True):
    health: int
    karma: int = 0
    xp: int = 0
    note: str = ""
    choice: Choice | None = None
    tags: tuple[Tag, ...] = ()
    fought: bool = False
    """Whether they were a foe in a fight that is over, and have stayed in view ever since."""

    @property
    def tag_rungs(self) -> int:
        return sum(tag.rungs for tag in self.tags)

    @property
    def loses_turns_to(self) -> Tag | None:
        return next((tag for tag in self.tags if tag.skips), None)


class Holding(Stored, frozen=True):
    """A thing, and who has it."""

    id: str
    order: int
    holder: str
    thing: Thing
    picture: str | None = None

    @property
    def name(self) -> str:
        return self.thing.name


class GmNote(Stored, frozen=True):
    """What the GM alone knows of someone."""

    text: str


class Presence(Stored, frozen=True):
    """The GM's word on whether a hero is at the table tonight."""

    away: bool


class Ask(Stored, frozen=True):
    """One roll that the GM has called for. `who` is None for an unnamed opposition."""

    who: str | None
    name: str
    trait: str
    rating: int
    steps: int = 0
    target: int | None = None
    dice: Faces | None = None

    def roll(self, rules: Edition) -> Roll | None:
        """The answer, once it has been given."""
        if self.target is None or self.dice is None:
            return None
        return rules.task_at(self.target).resolve(*self.dice)


class Call(Stored, frozen=True):
    id: str
    label: str
    asks: tuple[Ask, ...]
    opposed: bool = False

    def with_ask(self, index: int, **fields: Any) -> "Call":
        """The call with one of its asks changed."""
        asks = list(self.asks)
        asks[index] = replace(asks[index], **fields)
        return replace(self, asks=tuple(asks))

    def outcome(self, rules: Edition) -> Outcome | None:
        """How an opposed roll ended for its first side, once both have rolled."""
        if not self.opposed:
            return None
        first, second = (ask.roll(rules) for ask in self.asks)
        return oppose(first, second) if first and second else None


class Stakes(Stored, frozen=True):
    id: str
    label: str
    scene: Scene


class Counter(Stored, frozen=True):
    """A clock, some ammunition, or anything else that is counted."""

    id: str
    order: int
    name: str
    value: int = 0
    size: int | None = None
    secret: bool = False


class Showing(Stored, frozen=True):
    """A card that players have been shown, and can find again."""

    card: Card
    order: int
    seat: str | None = None
    """The one seat that was shown it. None stands for everyone."""
    heroes: tuple[str, ...] = ()
    """That seat's heroes then. The GM is asked whether their next players get the card."""
    name: str = ""
    """That seat's name, which outlasts the seat."""


class OnDisplay(Stored, frozen=True):
    """The card that everyone is looking at."""

    card: Card


class Battle(Stored, frozen=True):
    """A `Fight` less its rules and its fighters' numbers, which the game holds already."""

    id: str
    ids: tuple[str, ...]
    sides: tuple[Side, ...]
    round: int
    phase: Literal["initiative", "heroes", "foes"]
    waiting: tuple[int, ...]
    quick: tuple[int, ...]
    dodged: tuple[int, ...]
    blow: Step | None
    gone: tuple[int, ...]
    acted: tuple[int, ...]
    hits: tuple[Step, ...] = ()
    auto: Literal["focus", "spread"] | None = None
    """Set while the GM's side is playing itself."""
    server_dice: bool = False
    """Whether it then uses the server's dice even at a table that throws real ones."""
    aimed: Step | None = None
    """The attack that it has chosen, while that waits for real dice."""

    @property
    def due(self) -> Step | None:
        """The one roll that the fight is waiting for, if it is just one."""
        return self.blow or self.aimed

    def index(self, who: str) -> int | None:
        """Someone's place in the fight, unless they have left it."""
        places = (at for at, each in enumerate(self.ids) if each == who and at not in self.gone)
        return next(places, None)


class LuckTally(Stored, frozen=True):
    """One roller's task rolls. `wins` sums their chances in 36ths, and `spread` the variances.

    The unit is the stored format's, whatever the dice, so a tally outlasts a change of rules.
    """

    name: str
    typed: bool
    rolls: int = 0
    successes: int = 0
    wins: int | float = 0
    spread: int | float = 0


# The fields that a `Battle` and a `Fight` share.
FIGHT_FIELDS = (
    "sides",
    "round",
    "phase",
    "waiting",
    "quick",
    "dodged",
    "blow",
    "gone",
    "acted",
    "hits",
)
