"""The records of what the GM has prepared. Players are told nothing of them."""

from highfive.adventures.records import Encounter
from highfive.facts.story import Card
from highfive.game.records import Stored


class Prep(Stored, frozen=True):
    revision: str = ""
    """Changes whenever any of the prep does."""
    current: str | None = None
    """The id of the encounter that was started last."""


class PreparedAdventure(Stored, frozen=True):
    id: str
    order: int
    title: str
    notes: str = ""


class PreparedEncounter(Stored, frozen=True):
    id: str
    adventure: str
    order: int
    """Within its adventure."""
    plan: Encounter
    """All but its cards, which here have ids and may have pictures."""
    cards: tuple[Card, ...] = ()
    played: bool = False
    from_file: bool = False
    """Whether it came from Markdown, so that loading that again may remove it."""

    @property
    def name(self) -> str:
        return self.plan.name

    def as_written(self) -> Encounter:
        """What Markdown can hold of it, which is no picture."""
        return self.plan.replace(cards=tuple(card.text for card in self.cards if card.text))
