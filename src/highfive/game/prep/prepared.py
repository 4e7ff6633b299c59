"""Finding things in the GM's prep, and changing it."""

from collections.abc import Sequence
from hashlib import sha256

from msgspec import json
from msgspec.structs import replace

from highfive import limits
from highfive.adventures.parts import InPart, Part
from highfive.adventures.records import Adventure, Encounter
from highfive.errors import LimitError
from highfive.facts.story import Card
from highfive.game.draft import GameDraft
from highfive.game.errors import StaleError, UnknownError
from highfive.game.prep import ladder
from highfive.game.prep.records import Prep, PreparedAdventure, PreparedEncounter
from highfive.game.state import Game
from highfive.rules import names
from highfive.text import quote

SIDES: dict[Part, str] = {"foe": "foes", "ally": "allies", "bystander": "bystanders"}
"""The field of an `Encounter` that holds those who play each part."""


def state(game: Game) -> Prep:
    record = game.records.get("prep")
    return record if isinstance(record, Prep) else Prep()


def adventures(game: Game) -> list[PreparedAdventure]:
    return sorted(game.all_of(PreparedAdventure), key=lambda each: each.order)


def encounters(game: Game, adventure: str | None = None) -> list[PreparedEncounter]:
    """All the encounters in order, or only those of one adventure."""
    places = {each.id: each.order for each in adventures(game)}
    found = [each for each in game.all_of(PreparedEncounter) if adventure in (None, each.adventure)]
    return sorted(found, key=lambda each: (places.get(each.adventure, 0), each.order))


def current(game: Game) -> PreparedEncounter | None:
    record = game.records.get(f"encounter:{state(game).current}")
    return record if isinstance(record, PreparedEncounter) else None


def next_card(game: Game) -> Card | None:
    """The current encounter's first card that has not been shown to everyone."""
    now = current(game)
    cards = now.cards if now else ()
    return next((card for card in cards if not is_shown(game, card)), None)


def is_shown(game: Game, card: Card) -> bool:
    return f"showing:{card.id}" in game.records


def find_encounter(game: Game, id_or_name: str) -> PreparedEncounter:
    record = game.records.get(f"encounter:{id_or_name}")
    if isinstance(record, PreparedEncounter):
        return record
    found = names.find(id_or_name, encounters(game))
    if found is None:
        raise UnknownError(f"There is no encounter {quote(id_or_name)} in the prep. Look again.")
    return found


def named_or_current(game: Game, id_or_name: str | None) -> PreparedEncounter | None:
    return find_encounter(game, id_or_name) if id_or_name else current(game)


def find_adventure(game: Game, adventure_id: str | None) -> PreparedAdventure:
    """The adventure with this id or, without one, the latest."""
    found = [each for each in adventures(game) if adventure_id in (None, each.id)]
    if not found:
        raise UnknownError("There is no such adventure in the prep. Load or write one first.")
    return found[-1]


def as_adventure(game: Game, adventure: PreparedAdventure) -> Adventure:
    """An adventure as it is played, to be saved or printed."""
    written = (each.as_written() for each in encounters(game, adventure.id))
    played = tuple(ladder.as_played(each, game.rules) for each in written)
    return Adventure(game.rules, adventure.title, adventure.notes, played)


def new_adventure(game: GameDraft, title: str, notes: str = "") -> PreparedAdventure:
    order = max((each.order for each in adventures(game)), default=0) + 1
    adventure = PreparedAdventure(game.new_id(), order, title, notes)
    game.put(f"adventure:{adventure.id}", adventure)
    return adventure


def unsaved_cards(plan: Encounter) -> tuple[Card, ...]:
    """A file's cards, which have no ids until they are loaded."""
    return tuple(Card("", text) for text in plan.cards)


def everyone_in(plan: Encounter) -> list[InPart]:
    return [InPart(part, sheet) for part, side in SIDES.items() for sheet in getattr(plan, side)]


def check_revision(game: Game, seen: str | None) -> None:
    """Refuse what was worked out from the prep as it no longer is."""
    if seen not in (None, state(game).revision):
        raise StaleError("The prep has changed since that was worked out. Look again.")


def save(game: GameDraft, changed: Sequence[PreparedEncounter]) -> None:
    """Write some encounters, and mark the prep as changed."""
    for encounter in changed:
        game.put(f"encounter:{encounter.id}", encounter)
    if len(game.all_of(PreparedEncounter)) > limits.PREPARED_ENCOUNTERS:
        raise LimitError(
            f"A campaign's prep holds at most {limits.PREPARED_ENCOUNTERS:,} encounters. "
            "Remove an old adventure first."
        )
    # The revision does not come from the dice, whose next throw must not depend on the prep.
    touched = {key: game.records.get(key) for key in game.touched}
    digest = sha256(json.encode([state(game), touched])).hexdigest()
    game.put("prep", replace(state(game), revision=digest[:12]))
