"""The shape of what a seat sees. `viewing` fills it in."""

from typing import Any, Literal

from msgspec import Struct

from highfive.facts.cast import Lasts
from highfive.facts.story import Card
from highfive.game.log import Entry
from highfive.game.records import TableSide
from highfive.rules.character import Character, Role
from highfive.rules.fight import Kind


class SheetView(Struct, frozen=True):
    """A character's sheet, for their player and the GM."""

    revision: str
    """Changes whenever the sheet does."""
    character: Character
    fights_with: dict[Role, str | None]
    """The name of the trait that each part of a fight uses."""
    prices: list[int | None]
    """The XP that raising each trait costs, or null if it cannot be raised."""
    hit_points_price: int | None = None
    """The same for Hit Points, which is null too where the rules have none."""


class TagView(Struct, omit_defaults=True):
    """A word on someone, and what it does."""

    name: str
    effect: str = ""
    """The rest, in words."""
    steps: int = 0
    skips: bool = False
    lasts: Lasts | None = None
    """For the next task roll, for so many more turns, or else until it is removed."""


class Figure(Struct, omit_defaults=True):
    """A character. Of a foe, players get no numbers and no sheet."""

    id: str
    name: str
    condition: Literal["unhurt", "hurt", "out"]
    note: str
    health: int | None = None
    full_health: int | None = None
    concept: str = ""
    """Given for a hero whom nobody plays yet."""
    player: str | None = None
    """The name of the seat that controls them."""
    choosing: bool = False
    """Whether they are deciding about Karma."""
    hidden: bool = False
    """Whether they are kept for later."""
    karma: int | None = None
    xp: int | None = None
    choice: str | None = None
    """The id of the Karma choice that waits."""
    sheet: SheetView | None = None
    away: bool = False
    """For a hero: marked away by the GM, or played by nobody while others play."""
    stem: str = ""
    """The name that several like foes share, such as Goon."""
    tags: tuple[TagView, ...] = ()
    portrait: str | None = None
    """The id under which /api/pictures gives it."""
    side: TableSide | None = None
    """For a hero who is not on the heroes' side."""
    wanted: str = ""
    """For one of a seat's several characters: what play is waiting for from them."""


class AskView(Struct, omit_defaults=True):
    """One roll of a call. Players get no trait or numbers for a foe."""

    who: str | None
    """Null for an unnamed opposition."""
    name: str
    answered: bool
    verdict: str | None = None
    """Absent until the roll stands."""
    success: bool | None = None
    trait: str | None = None
    """The one called for or, once answered, the one that was rolled."""
    rating: int | None = None
    steps: int | None = None
    """Its modifiers, summed, in rungs."""


class CallView(Struct):
    """Rolls that the GM has asked for."""

    id: str
    label: str
    opposed: bool
    asks: list[AskView]
    winner: str | None = None
    """The name of whoever won an opposed roll. Null before it is decided, and for a tie."""
    outcome: str | None = None
    """How an opposed roll ended, in a sentence."""


class SceneView(Struct):
    """A scene with stakes."""

    id: str
    label: str
    stakes: int
    white: int
    """The heroes' successes."""
    black: int
    """The heroes' failures."""
    over: bool
    won: bool


class CounterView(Struct, omit_defaults=True):
    """A clock, some ammunition, or anything else that is counted."""

    id: str
    name: str
    value: int
    size: int | None = None
    secret: bool = False


class Due(Struct):
    """A roll that the fight is waiting for. `who` and `against` are ids."""

    step: Kind
    who: str
    against: str


class FightView(Struct):
    """A fight. People are given by their ids."""

    round: int
    """0 during initiative and the opening turn."""
    phase: Literal["initiative", "heroes", "foes"]
    fighters: list[str]
    waiting: list[str]
    """Who has yet to act in this phase."""
    due: Due | None
    paused_for: list[str]
    """Who must make a Karma choice."""
    heading: str = ""
    """The round and whose turn it is, in words."""
    id: str = ""
    awaited: str = ""
    """Whom it is waiting for, in a sentence."""


class Option(Struct, omit_defaults=True):
    """Something that this seat may do now."""

    label: str
    action: dict[str, Any]
    """Send this to /api/actions, with an `id` of your own."""
    due: bool = False
    """Whether play is waiting for this seat to choose one of its due options."""
    dice: int = 0
    """How many dice it throws. The action may give their faces as `dice`."""
    rating: int | None = None
    """For a task roll that takes modifiers as `steps`: its target before any."""
    steps: int = 0
    """The modifiers that it has already, in rungs."""
    trait: str = ""
    """The trait that it rolls. If the option is due, the action may name another as `trait`."""


class Me(Struct):
    """The seat that this view is for."""

    name: str
    gm: bool
    acted: int
    """The `seq` of the last entry that its last action wrote."""
    hero: Figure | None
    """The first of `characters`."""
    id: str = ""
    characters: list[Figure] = []
    """Everyone whom this seat controls, with their sheets."""
    asked_for: str | None = None
    """The name of the seat that it has asked the GM for."""
    real_dice: bool = False
    """Whether this seat throws real dice."""
    code: str | None = None
    """The join code: for the shared screen, and for everyone at a table with no GM."""
    news: str = ""
    """What has just happened to its characters."""
    wanted: str = ""
    """What play is waiting for."""


class SeatView(Struct):
    """A player's seat."""

    id: str
    name: str
    hero: str | None
    """The first of `characters`."""
    characters: list[str] = []
    """The ids of those whom it controls."""
    real_dice: bool = False
    discord: bool = False
    """Whether someone plays it from Discord."""


class Odds(Struct):
    """The odds of a fight, in words and as a number."""

    text: str
    heroes_win: float | None = None
    length: str = ""
    method: str = ""
    with_karma: float | None = None
    """The heroes' simulated chance if they spend Karma, where the rules have it."""


BotState = Literal["off", "connecting", "connected", "stopped"]


class BotView(Struct):
    """The Discord bot. It is off without `serve --discord`, and stopped if its token is wrong."""

    state: BotState
    name: str
    """Its name on Discord. Empty until it has signed in, as is `invite_url`."""
    invite_url: str
    """Adds it to a server, with the least permissions."""
    invited: bool
    """Whether it is in any server."""
    channel: str | None
    """The name of the linked channel."""
    code: str | None
    """What to give `/link` in a channel, while none is linked. It works once."""
    problems: list[str]
    """What is wrong, and what to do about it."""


class Screen(Struct):
    """The part that only the GM gets."""

    code: str
    """The join code."""
    seats: list[SeatView]
    undo: Entry | None
    """The first entry of what an undo would take back."""
    odds: Odds | None = None
    """Of the fight, once they have been worked out."""
    prep_revision: str = ""
    """Changes when `/api/prep` does."""
    discord: BotView | None = None


class View(Struct):
    """The table as one seat may see it."""

    seq: int
    """The number of the latest entry in this seat's log."""
    name: str
    rules: str
    rules_version: str
    """Changes when `/api/rules` does."""
    ready: bool
    """Whether the GM has set the campaign up."""
    real_dice: bool
    heroes: list[Figure]
    foes: list[Figure]
    call: CallView | None
    scene: SceneView | None
    fight: FightView | None
    log: list[Entry]
    """The latest entries, oldest first."""
    me: Me
    options: list[Option]
    """What this seat may do now, besides the actions that need something typed or picked."""
    screen: Screen | None = None
    allies: list[Figure] = []
    bystanders: list[Figure] = []
    counters: list[CounterView] = []
    no_gm: bool = False
    """Whether the players run the table between them."""
    card: Card | None = None
    """The one that everyone was last shown, until it is put away."""
    ending: Entry | None = None
    """How the last fight ended, while that is recent. A new fight or encounter clears it."""
