"""Finding things in the GM's prep, and changing it."""

from collections.abc import Sequence
from hashlib import sha256

from msgspec import json
from msgspec.structs import replace

from highfive import limits
from highfive.adventures.records import Adventure
from highfive.errors import LimitError
from highfive.facts.story import Card
from highfive.game.draft import GameDraft
from highfive.game.errors import UnknownError
from highfive.game.prep.records import Prep, PreparedAdventure, PreparedEncounter
from highfive.game.state import Game
from highfive.rules import names
from highfive.text import quote


def state(game: Game) -> Prep:
    record = game.records.get("prep")
    return record if isinstance(record, Prep) else Prep()


def adventures(game: Game) -> list[PreparedAdventure]:
    return sorted(game.all_of(PreparedAdventure), key=lambda each: each.order)


def encounters(game: Game, adventure: str | None = None) -> list[PreparedEncounter]:
    """All of them, or one adventure's, in order."""
    places = {each.id: each.order for each in adventures(game)}
    found = [each for each in game.all_of(PreparedEncounter) if adventure in (None, each.adventure)]
    return sorted(found, key=lambda each: (places.get(each.adventure, 0), each.order))


def current(game: Game) -> PreparedEncounter | None:
    record = game.records.get(f"encounter:{state(game).current}")
    return record if isinstance(record, PreparedEncounter) else None


def upcoming(game: Game) -> PreparedEncounter | None:
    """The first that has not been played, after the current one if there is one there."""
    if "prep" not in game.records:
        return None
    everything, now = encounters(game), current(game)
    start = [each.id for each in everything].index(now.id) if now else 0
    in_turn = everything[start:] + everything[:start]
    return next((each for each in in_turn if not each.played), None)


def next_card(game: Game) -> Card | None:
    """The current encounter's first card that has not been shown to everyone."""
    now = current(game)
    unshown = (card for card in now.cards if not is_shown(game, card)) if now else iter(())
    return next(unshown, None)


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


def find_adventure(game: Game, adventure_id: str | None) -> PreparedAdventure:
    """Without an id, the latest."""
    found = [each for each in adventures(game) if adventure_id in (None, each.id)]
    if not found:
        raise UnknownError("There is no such adventure in the prep. Load or write one first.")
    return found[-1]


def as_adventure(game: Game, adventure: PreparedAdventure) -> Adventure:
    written = tuple(each.as_written() for each in encounters(game, adventure.id))
    return Adventure(game.rules, adventure.title, adventure.notes, written)


def new_adventure(game: GameDraft, title: str, notes: str = "") -> PreparedAdventure:
    order = max((each.order for each in adventures(game)), default=0) + 1
    adventure = PreparedAdventure(game.new_id(), order, title, notes)
    game.put(f"adventure:{adventure.id}", adventure)
    return adventure


def cards_from(game: GameDraft, texts: Sequence[str], old: Sequence[Card]) -> tuple[Card, ...]:
    """Cards with these texts. An unchanged one keeps its id, and no picture is lost."""
    spare = list(old)
    cards = []
    for text in texts:
        same = next((card for card in spare if card.text == text), None)
        if same:
            spare.remove(same)
        cards.append(same or Card(game.new_id(), text))
    pictures = (Card(card.id, picture=card.picture) for card in spare if card.picture)
    return (*cards, *pictures)


def save(game: GameDraft, changed: Sequence[PreparedEncounter]) -> None:
    """Write some encounters, and mark the prep as changed."""
    for encounter in changed:
        game.put(f"encounter:{encounter.id}", encounter)
    if len(game.all_of(PreparedEncounter)) > limits.PREPARED_ENCOUNTERS:
        raise LimitError(
            f"A campaign's prep holds at most {limits.PREPARED_ENCOUNTERS:,} encounters. "
            "Remove an old adventure first."
        )
    # Not from the dice, whose next throw must not depend on the prep.
    digest = sha256(json.encode([state(game), changed, list(game.touched)])).hexdigest()
    game.put("prep", replace(state(game), revision=digest[:12]))
