"""The telling of the story: lines, cards, dice, counters and the oracle."""

from typing import Annotated

from msgspec import Struct

from highfive.facts.base import Fact
from highfive.fields import about
from highfive.rules.oracle import Likelihood, Twist


class StoryFact(Fact, frozen=True):
    pass


class Said(StoryFact, frozen=True):
    """Someone wrote a line in the log."""

    topic = "say"

    by: Annotated[str, about("The name of the seat.")]
    text: str
    secret: bool = False
    to: Annotated[tuple[str, ...], about("For a player's whisper: the id of their seat.")] = ()


class Card(Struct, frozen=True, omit_defaults=True):
    """Something to show the players: some text, a picture or both."""

    id: str
    text: Annotated[str, about("In Markdown.")] = ""
    picture: Annotated[str | None, about("The id under which /api/pictures gives it.")] = None


class CardShown(StoryFact, frozen=True):
    """A card was shown to everyone, or to some seats alone."""

    topic = "card"

    card: Card
    private: bool = False
    to: Annotated[
        tuple[str, ...], about("For the GM: the ids of the seats, if it is private.")
    ] = ()
    to_names: tuple[str, ...] = ()


class CardCleared(StoryFact, frozen=True):
    """The card was taken off display."""

    topic = "scene"


class InnerThrow(Struct, frozen=True, omit_defaults=True):
    """Dice that a table's row called for."""

    dice: str
    total: int
    table: Annotated[str, about("For the GM: the name of the table that they were thrown on.")] = ""


class DiceThrown(StoryFact, frozen=True):
    """Plain dice were thrown, perhaps on a random table."""

    topic = "throw"

    by: Annotated[str, about("The name of the seat.")]
    dice: Annotated[str, about("Such as 3d8+2.")]
    faces: tuple[int, ...]
    total: int
    label: Annotated[str, about("What they were for, or the table's name.")] = ""
    row: Annotated[str, about("What the table says.")] = ""
    secret: bool = False
    within: tuple[InnerThrow, ...] = ()


class CounterChanged(StoryFact, frozen=True):
    """A counter was added, moved, shown or removed."""

    topic = "counter"

    name: str
    value: Annotated[int | None, about("Null if it was removed.")]
    size: int | None = None
    before: Annotated[int | None, about("Null if it is new, or new to the players.")] = None
    secret: bool = False


class OracleAsked(StoryFact, frozen=True):
    """The oracle answered a question."""

    topic = "oracle"

    by: Annotated[str, about("The name of the seat.")]
    question: str
    likelihood: Likelihood
    yes: bool
    twist: Twist | None
    faces: tuple[int, int, int]
    secret: bool = False


class PromptDrawn(StoryFact, frozen=True):
    """A few words to spark an idea."""

    topic = "oracle"

    words: str
    secret: bool = False
