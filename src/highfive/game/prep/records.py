"""The records of what the GM has prepared. Players are told nothing of them."""

from highfive.adventures.parts import Part
from highfive.adventures.records import Encounter
from highfive.facts.story import Card
from highfive.game.records import Stored
from highfive.rules.edition import Edition


def role_key(part: Part, name: str) -> str:
    return f"{part} {name}"


class Prep(Stored, frozen=True):
    revision: str = ""
    """This changes whenever any of the prep does, or the rules that it is played under."""
    current: str | None = None
    """The id of the encounter that was started last, until its adventure is finished."""
    finished: str | None = None
    """The id of the adventure that was finished last."""


class LoadedFile(Stored, frozen=True):
    """An adventure's file as it was last loaded. It tells the file's edits from the GM's."""

    rules: Edition
    """The rules that it is read under, unless it names its own."""
    title: str
    notes: str
    encounters: tuple[tuple[str, Encounter], ...]
    """Each with its id in the prep, from which the GM may since have removed it."""


class PreparedAdventure(Stored, frozen=True):
    id: str
    order: int
    title: str
    notes: str = ""
    file: LoadedFile | None = None
    """This is None if it was written on the screen, or last loaded in a campaign of format 2."""


class PreparedEncounter(Stored, frozen=True):
    id: str
    adventure: str
    order: int
    """Its place within its adventure."""
    plan: Encounter
    """All of it but its cards, which here have ids and may have pictures."""
    cards: tuple[Card, ...] = ()
    played: bool = False
    from_file: bool = False
    """Whether it was in its adventure's file when that was last loaded."""
    brought: dict[str, str] | None = None
    """The ids of the members whom it brought when it was last started, by `role_key`.

    This is None if it has not been started, or was started in a campaign of format 2.
    """
    drawn: dict[str, tuple[str, ...]] = {}  # noqa: RUF012
    """By a table's name, the rows that have come up when it was rolled with no repeats."""
    given: tuple[str, ...] = ()
    """The names of its loot that someone has been given."""
    passed_over: bool = False
    """Whether the table has moved on without playing it, so that it is not offered as the next."""

    @property
    def name(self) -> str:
        return self.plan.name

    def as_written(self) -> Encounter:
        """The encounter as Markdown holds it, which is without pictures."""
        return self.plan.replace(cards=tuple(card.text for card in self.cards if card.text))
