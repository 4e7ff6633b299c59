"""Showing a card to everyone or to some, and knowing who has seen it."""

from collections.abc import Sequence

from highfive.errors import HighFiveError
from highfive.facts.story import Card, CardShown
from highfive.game.draft import GameDraft
from highfive.game.prep import prepared
from highfive.game.records import OnDisplay, Showing
from highfive.game.state import Game, Seat
from highfive.text import tidy_lines
from highfive.wording.story_facts import AN_EARLIER_PLAYER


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
        game.put(f"showing:{card.id}:{seat.id}", Showing(card, order, seat.id, heroes, seat.name))
    if "prep" in game.records:
        prepared.save(game, [])  # the prep says who has seen its cards
    ids, names = tuple(seat.id for seat in seats), tuple(seat.name for seat in seats)
    game.tell(CardShown(card, private=True, to=ids, to_names=names))


def left_with_heroes(game: Game, seat: Seat) -> list[Card]:
    """The private cards that earlier players of a seat's heroes were shown, and it was not."""
    own = {card.id for card in game.cards_for(seat)}
    left = {
        showing.card.id: showing.card
        for showing in sorted(game.all_of(Showing), key=lambda each: each.order)
        if showing.card.id not in own and not set(showing.heroes).isdisjoint(seat.characters)
    }
    return list(left.values())


def private_readers(game: Game, seat: Seat) -> dict[str, list[str]]:
    """By card, the names of those who alone have seen it. A player learns only their own."""
    showings = game.all_of(Showing)
    public = {showing.card.id for showing in showings if showing.seat is None}
    readers: dict[str, list[str]] = {}
    for showing in showings:
        may_know = seat.gm or showing.seat in (seat.id, *seat.absorbed)
        if may_know and showing.card.id not in public:
            reader = game.seats.get(showing.seat or "") if seat.gm else seat
            name = reader.name if reader else showing.name or AN_EARLIER_PLAYER
            readers.setdefault(showing.card.id, []).append(name)
    return {card: sorted(set(names)) for card, names in readers.items()}


def _next_order(game: GameDraft) -> int:
    return max((showing.order for showing in game.all_of(Showing)), default=0) + 1
