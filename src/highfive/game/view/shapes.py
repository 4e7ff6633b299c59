"""The shape of what a seat sees. `viewing` fills it in."""

from typing import Annotated, Any, Literal

from msgspec import Struct

from highfive.facts.base import Topic
from highfive.facts.cast import Lasts
from highfive.facts.story import Card
from highfive.fields import about
from highfive.game.log import Entry, RollData, ThrowData
from highfive.game.records import TableSide
from highfive.game.view.bot import BotView
from highfive.game.view.throws import ThrowKind
from highfive.rules.character import Character, Role
from highfive.rules.fight import Kind


class SheetView(Struct, frozen=True):
    """A character's sheet, for their player and the GM."""

    revision: Annotated[str, about("Changes whenever the sheet does.")]
    character: Character
    fights_with: Annotated[
        dict[Role, str | None], about("The name of the trait that each part of a fight uses.")
    ]
    prices: Annotated[
        list[int | None],
        about("The XP that raising each trait costs, or null if it cannot be raised."),
    ]
    hit_points_price: Annotated[
        int | None, about("The same for Hit Points, which is null too where the rules have none.")
    ] = None
    gear: Annotated[tuple[str, ...], about("Those of its notes that `make_things` takes.")] = ()


class ThingView(Struct, omit_defaults=True):
    """Something that a character holds."""

    id: str
    name: str
    count: int
    text: str = ""
    picture: Annotated[str | None, about("The id under which /api/pictures gives it.")] = None
    weapon: int | None = None
    armor: int | None = None


class TagView(Struct, omit_defaults=True):
    """A word on someone, and what it does."""

    name: str
    effect: Annotated[str, about("The rest, in words.")] = ""
    steps: int = 0
    skips: bool = False
    lasts: Annotated[
        Lasts | None,
        about("For the next task roll, for so many more turns, or else until it is removed."),
    ] = None


class Figure(Struct, omit_defaults=True):
    """A character. Of a foe, players get no numbers and no sheet."""

    id: str
    name: str
    condition: Literal["unhurt", "hurt", "out"]
    note: str
    health: int | None = None
    full_health: int | None = None
    concept: Annotated[str, about("Given for a hero whom nobody plays yet.")] = ""
    player: Annotated[str | None, about("The name of the seat that controls them.")] = None
    choosing: Annotated[bool, about("Whether they are deciding about Karma.")] = False
    hidden: Annotated[bool, about("Whether they are kept for later.")] = False
    karma: int | None = None
    xp: int | None = None
    choice: Annotated[str | None, about("The id of the Karma choice that waits.")] = None
    sheet: SheetView | None = None
    away: Annotated[
        bool, about("For a hero: marked away by the GM, or played by nobody while others play.")
    ] = False
    stem: Annotated[str, about("The name that several like foes share, such as Goon.")] = ""
    tags: tuple[TagView, ...] = ()
    portrait: Annotated[str | None, about("The id under which /api/pictures gives it.")] = None
    side: Annotated[TableSide | None, about("For a hero who is not on the heroes' side.")] = None
    wanted: Annotated[
        str, about("For one of a seat's several characters: what play is waiting for from them.")
    ] = ""
    things: Annotated[tuple[ThingView, ...], about("For whoever may act for them.")] = ()
    weapon: Annotated[int | None, about("What they fight with, if a thing beats the sheet.")] = None
    armor: Annotated[int | None, about("The same for armor.")] = None
    numberless: Annotated[
        bool,
        about("Whether they have no numbers. To players, no unhurt bystander has any."),
    ] = False
    gm_note: Annotated[str, about("For the GM alone.")] = ""
    elsewhere: Annotated[
        bool, about("For one who is `hidden`: whether they have no part in what is being played.")
    ] = False


class AskView(Struct, omit_defaults=True):
    """One roll of a call. Players get no trait or numbers for a foe."""

    who: Annotated[str | None, about("Null for an unnamed opposition.")]
    name: str
    answered: bool
    verdict: Annotated[str | None, about("Absent until the roll stands.")] = None
    success: bool | None = None
    trait: Annotated[
        str | None, about("The one called for or, once answered, the one that was rolled.")
    ] = None
    rating: int | None = None
    steps: Annotated[int | None, about("Its modifiers, summed, in rungs.")] = None
    partial: Annotated[bool, about("Whether a failure is a “yes, but”.")] = False


class CallView(Struct):
    """Rolls that the GM has asked for."""

    id: str
    label: str
    opposed: bool
    asks: list[AskView]
    winner: Annotated[
        str | None,
        about("The name of whoever won an opposed roll. Null before it is decided, and for a tie."),
    ] = None
    outcome: Annotated[str | None, about("How an opposed roll ended, in a sentence.")] = None


class SceneView(Struct):
    """A scene with stakes."""

    id: str
    label: str
    stakes: int
    white: Annotated[int, about("The heroes' successes.")]
    black: Annotated[int, about("The heroes' failures.")]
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

    round: Annotated[int, about("0 during initiative and the opening turn.")]
    phase: Literal["initiative", "heroes", "foes"]
    fighters: list[str]
    waiting: Annotated[list[str], about("Who has yet to act in this phase.")]
    due: Due | None
    paused_for: Annotated[list[str], about("Who must make a Karma choice.")]
    heading: Annotated[str, about("The round and whose turn it is, in words.")] = ""
    id: str = ""
    awaited: Annotated[str, about("Whom it is waiting for, in a sentence.")] = ""
    waits_for_gm: Annotated[bool, about("Whether the GM decides for any of those.")] = False


class Option(Struct, omit_defaults=True):
    """Something that this seat may do now."""

    label: str
    action: Annotated[dict[str, Any], about("Send this to /api/actions, with an `id` of your own.")]
    due: Annotated[
        bool, about("Whether play is waiting for this seat to choose one of its due options.")
    ] = False
    dice: Annotated[
        int, about("How many dice it throws. The action may give their faces as `dice`.")
    ] = 0
    rating: Annotated[
        int | None, about("For a task roll that takes modifiers as `steps`: its target before any.")
    ] = None
    steps: Annotated[int, about("The modifiers that it has already, in rungs.")] = 0
    trait: Annotated[
        str,
        about(
            "The trait that it rolls. If the option is due, the action may name another as `trait`."
        ),
    ] = ""
    throws: Annotated[
        tuple[ThrowKind, ...],
        about("What it throws, in order, as keys of the rulebook's `throws`."),
    ] = ()
    onward: Annotated[
        Literal["next", "later"] | None,
        about("With no GM: whether it is the next thing to do in the story, or one to do later."),
    ] = None
    details: Annotated[tuple[str, ...], about("What to know before choosing it.")] = ()


class NewsLine(Struct):
    """A sentence or two of a seat's news."""

    seq: Annotated[int, about("That of the entry which it tells, or of one among several.")]
    text: str


class Me(Struct):
    """The seat that this view is for."""

    name: str
    gm: bool
    acted: Annotated[int, about("The `seq` of the last entry that its last action wrote.")]
    hero: Annotated[Figure | None, about("The first of `characters`.")]
    id: str = ""
    characters: Annotated[
        list[Figure], about("Everyone whom this seat controls, with their sheets.")
    ] = []
    asked_for: Annotated[
        str | None, about("The name of the seat that it has asked the GM for.")
    ] = None
    real_dice: Annotated[bool, about("Whether this seat throws real dice.")] = False
    code: Annotated[
        str | None,
        about("The join code: for the shared screen, and for everyone at a table with no GM."),
    ] = None
    news: Annotated[str, about("What has happened to its characters since it last acted.")] = ""
    wanted: Annotated[str, about("What play is waiting for.")] = ""
    news_lines: Annotated[list[NewsLine], about("The same as `news`, in pieces.")] = []


class Device(Struct):
    """A browser, a program or a Discord user that can act as a seat."""

    id: str
    name: Annotated[str, about("Such as Safari on an iPhone, by its own account.")]
    since: Annotated[str | None, about("When it joined, in ISO 8601, if that is known.")]


class SeatView(Struct):
    """A player's seat."""

    id: str
    name: str
    hero: Annotated[str | None, about("The first of `characters`.")]
    characters: Annotated[list[str], about("The ids of those whom it controls.")] = []
    real_dice: bool = False
    discord: Annotated[bool, about("Whether someone plays it from Discord.")] = False
    devices: list[Device] = []


class Odds(Struct):
    """The odds of a fight, in words and as a number."""

    text: str
    heroes_win: float | None = None
    length: str = ""
    method: str = ""
    with_karma: Annotated[
        float | None,
        about("The heroes' simulated chance if they spend Karma, where the rules have it."),
    ] = None


class Screen(Struct):
    """The part that only the GM gets."""

    code: Annotated[str, about("The join code.")]
    seats: list[SeatView]
    undo: Annotated[Entry | None, about("The first entry of what an undo would take back.")]
    odds: Annotated[Odds | None, about("Of the fight, once they have been worked out.")] = None
    prep_revision: Annotated[str, about("Changes when `/api/prep` does.")] = ""
    discord: BotView | None = None
    warning: Annotated[str, about("Why no backup could be made, if none could.")] = ""


class View(Struct):
    """The table as one seat may see it."""

    seq: Annotated[int, about("The number of the latest entry in this seat's log.")]
    name: str
    rules: str
    rules_version: Annotated[str, about("Changes when `/api/rules` does.")]
    ready: Annotated[bool, about("Whether the GM has set the campaign up.")]
    real_dice: bool
    heroes: list[Figure]
    foes: list[Figure]
    call: CallView | None
    scene: SceneView | None
    fight: FightView | None
    log: Annotated[list[Entry], about("The latest entries, oldest first.")]
    me: Me
    options: Annotated[
        list[Option],
        about(
            "What this seat may do now, besides the actions that need something typed or picked."
        ),
    ]
    screen: Screen | None = None
    allies: list[Figure] = []
    bystanders: list[Figure] = []
    counters: list[CounterView] = []
    no_gm: Annotated[bool, about("Whether the players run the table between them.")] = False
    card: Annotated[
        Card | None, about("The one that everyone was last shown, until it is put away.")
    ] = None
    ending: Annotated[
        Entry | None,
        about(
            "How the last fight ended, while that is recent. A new fight or encounter clears it."
        ),
    ] = None


class Reply(Struct):
    """What an action did. `seq` and `roll` are those of its first roll, or else its first entry."""

    seq: int
    roll: RollData | None
    entries: list[Entry]
    notices: Annotated[list[str], about("Remarks for the sender alone.")]
    created: Annotated[
        list[str], about("The ids of new characters or things, or of what joined the prep.")
    ]
    throw: Annotated[ThrowData | None, about("What plain dice showed.")] = None


class RecapLine(Struct, omit_defaults=True):
    """One thing that happened."""

    seq: int
    kind: Topic
    text: str
    card: Card | None = None


class Recap(Struct):
    """The story of one evening."""

    evening: Annotated[str, about("When it began, in ISO 8601.")]
    over: Annotated[bool, about("Whether it has been followed by a long silence.")]
    lines: list[RecapLine]
    earlier: Annotated[int | None, about("The `seq` to ask with for the evening before.")]
    later: int | None
