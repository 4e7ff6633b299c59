"""Showing a card, to everyone or to some."""

from collections.abc import Sequence

from highfive.errors import HighFiveError
from highfive.facts.story import Card, CardShown
from highfive.game.draft import GameDraft
from highfive.game.prep import prepared
from highfive.game.records import OnDisplay, Showing
from highfive.game.state import Seat
from highfive.text import tidy_lines


def new_card(game: GameDraft, text: str, picture: str | None) -> Card:
    text = tidy_lines(text)
    if not (text or picture):
        raise HighFiveError("The card is empty. Give it some text or a picture.")
    return Card(game.new_id(), text, picture)


def show_to_all(game: GameDraft, card: Card) -> None:
    game.put(f"showing:{card.id}", Showing(card, _next_order(game)))
    game.put("display", OnDisplay(card))
    if "prep" in game.records:
        prepared.save(game, [])  # the prep says which of its cards have been shown
    game.tell(CardShown(card))


def show_to(game: GameDraft, card: Card, seats: Sequence[Seat]) -> None:
    order = _next_order(game)
    for seat in seats:
        heroes = tuple(member.id for member in game.run_by(seat) if member.hero)
        game.put(f"showing:{card.id}:{seat.id}", Showing(card, order, seat.id, heroes))
    ids, names = tuple(seat.id for seat in seats), tuple(seat.name for seat in seats)
    game.tell(CardShown(card, private=True, to=ids, to_names=names))


def _next_order(game: GameDraft) -> int:
    return max((showing.order for showing in game.all_of(Showing)), default=0) + 1
