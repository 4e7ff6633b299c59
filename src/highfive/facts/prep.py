"""Changes to the GM's prep, and playing it."""

from typing import Annotated

from highfive.facts.base import Fact
from highfive.fields import about


class PrepFact(Fact, frozen=True):
    pass


class AdventureLoaded(PrepFact, frozen=True):
    """An adventure was read into the prep. Each number counts encounters."""

    topic = "prep"

    title: str
    added: int
    changed: int
    removed: int
    played: Annotated[int, about("Those that differ in the file, and stay as they were played.")]


class PrepChanged(PrepFact, frozen=True):
    """The GM changed an encounter or an adventure."""

    topic = "prep"

    name: str
    removed: bool = False


class EncounterStarted(PrepFact, frozen=True):
    """An encounter began. Its name may give something away, so it is open only with no GM."""

    topic = "prep"

    name: str
    secret: bool = False


class AdventureFinished(PrepFact, frozen=True):
    """An adventure came to its end."""

    topic = "prep"

    title: Annotated[str, about("Empty if it has none, or players are not told it.")]
    secret_title: bool = False
