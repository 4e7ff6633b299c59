"""Lines in the log, cards, plain dice and counters."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from highfive import limits
from highfive.adventures.secrets import for_players
from highfive.errors import HighFiveError, IllegalError, LimitError
from highfive.facts.story import Card, CardCleared, CounterChanged, DiceThrown, Said
from highfive.fields import about
from highfive.game import cards
from highfive.game.actions.base import (
    Action,
    ASeat,
    CardText,
    GmAction,
    Id,
    Label,
    PictureId,
    Points,
    Rating,
    SharedAction,
)
from highfive.game.draft import GameDraft
from highfive.game.errors import ForbiddenError, StaleError, UnknownError
from highfive.game.prep import prepared
from highfive.game.records import Counter
from highfive.rules import names
from highfive.rules.character import check_name
from highfive.rules.plain_dice import PlainDice
from highfive.text import quote, tidy


class Say(Action, kw_only=True):
    """Write a line in the log."""

    text: Annotated[str, Meta(max_length=limits.SAID)]
    secret: Annotated[bool, about("Only the sender and the GM get it.")] = False

    def run(self, game: GameDraft) -> None:
        whispers = self.secret and game.seat.player
        if whispers and game.running.players_rule:
            raise ForbiddenError("This table has no GM to whisper to. Say it openly.")
        text = tidy(self.text)
        if not text:
            raise HighFiveError("The line is empty. Type something.")
        game.tell(Said(game.seat.name, text, self.secret, (game.seat.id,) if whispers else ()))


class ShowCard(GmAction, kw_only=True):
    """Put a card in some seats' logs: one from the prep, or one made of `text` and a `picture`."""

    card: Id | None = None
    text: CardText = ""
    picture: PictureId | None = None
    to: Annotated[
        Annotated[list[Id], Meta(max_length=limits.SEATS)] | None,
        about("Seats' ids or names. Everyone, if left out."),
    ] = None

    def pictures(self) -> list[str]:
        return [self.picture] if self.picture else []

    def run(self, game: GameDraft) -> None:
        if self.card and (self.text or self.picture):
            raise HighFiveError("Give a `card`, or else its text and picture, but not both.")
        hidden: list[str] = []
        text = for_players(self.text, hidden)
        card = _card(game, self.card) if self.card else cards.new_card(game, text, self.picture)
        game.notices += (f"Players were not shown {quote(each)}." for each in hidden)
        if self.to is None:
            cards.show_to_all(game, card)
            return
        seats = {seat.id: seat for seat in map(game.find_player, self.to)}
        if not seats:
            raise IllegalError("Nobody was picked. Pick a player, or show it to everyone.")
        cards.show_to(game, card, list(seats.values()))


def _card(game: GameDraft, card_id: str) -> Card:
    in_prep = (card for encounter in prepared.encounters(game) for card in encounter.cards)
    for card in (*in_prep, *game.cards_for(game.seat)):
        if card.id == card_id:
            return card
    raise UnknownError("That card is no longer in the prep. Look again.")


class PassCards(GmAction, kw_only=True):
    """Show a seat the private cards that its heroes' earlier players were shown."""

    seat: ASeat

    def run(self, game: GameDraft) -> None:
        seat = game.find_player(self.seat)
        left = cards.left_with_heroes(game, seat)
        if not left:
            raise StaleError(f"There is no private card to pass on to {seat.name}.")
        for card in left:
            cards.show_to(game, card, [seat])


class ClearCard(SharedAction, kw_only=True):
    """Take the card off the screens. Players can still find it."""

    def run(self, game: GameDraft) -> None:
        if game.on_display is None:
            raise StaleError("No card is on display.")
        game.put("display", None)
        game.tell(CardCleared())


class ThrowDice(Action, kw_only=True, tag="throw"):
    """Throw plain dice."""

    what: Annotated[Rating, about("Such as d6, 3d8+2, d20+d4, 4d6kh3 or d66.")]
    label: Annotated[Label, about("What they are for.")] = ""
    secret: bool = False

    def run(self, game: GameDraft) -> None:
        game.check_may_keep_secret(self.secret)
        dice, label = PlainDice.parse(self.what), tidy(self.label)
        thrown = dice.throw(game.dice)
        fact = DiceThrown(game.seat.name, str(dice), thrown.faces, thrown.total, label)
        game.tell(replace(fact, secret=self.secret))


class AddCounter(SharedAction, kw_only=True):
    """Start a named counter, as a clock or for ammunition."""

    name: Label
    value: Points = 0
    size: Annotated[
        Annotated[int, Meta(ge=1, le=limits.POINTS)] | None, about("The most that it holds.")
    ] = None
    secret: bool = False

    def run(self, game: GameDraft) -> None:
        game.check_may_keep_secret(self.secret)
        if self.size is not None and self.value > self.size:
            raise HighFiveError(f"A counter of size {self.size} cannot start at {self.value}.")
        order = max((each.order for each in game.all_of(Counter)), default=0) + 1
        name = check_name(self.name, "The counter's name")
        counter = Counter(game.new_id(), order, name, self.value, self.size, self.secret)
        _check_room(game, counter)
        _save(game, counter, before=None)


class MoveCounter(Action, kw_only=True):
    """Move a counter by so many. It stops at 0 and at its size."""

    counter: Annotated[Id, about("Its id, or its name.")]
    by: Annotated[int, Meta(ge=-limits.POINTS, le=limits.POINTS)] = 1

    def run(self, game: GameDraft) -> None:
        counter = _find(game, self.counter)
        value = min(max(counter.value + self.by, 0), counter.size or limits.POINTS)
        if value == counter.value:
            raise IllegalError(f"{counter.name} is at {value}, and goes no further that way.")
        _save(game, replace(counter, value=value), before=counter.value)


class ShowCounter(GmAction, kw_only=True):
    """Let players see a secret counter."""

    counter: Annotated[Id, about("Its id, or its name.")]

    def run(self, game: GameDraft) -> None:
        counter = _find(game, self.counter)
        if not counter.secret:
            raise IllegalError(f"{counter.name} is no secret.")
        last = max(each.order for each in game.all_of(Counter))
        shown = replace(counter, secret=False, order=last + 1)
        _check_room(game, shown)
        _save(game, shown, before=None)


class RemoveCounter(SharedAction, kw_only=True):
    """Stop counting something."""

    counter: Annotated[Id, about("Its id, or its name.")]

    def run(self, game: GameDraft) -> None:
        counter = _find(game, self.counter)
        game.put(f"counter:{counter.id}", None)
        game.tell(CounterChanged(counter.name, None, secret=counter.secret))


def _find(game: GameDraft, id_or_name: str) -> Counter:
    counters = game.counters_for(game.seat)
    found = next((each for each in counters if each.id == id_or_name), None)
    found = found or names.find(id_or_name, counters)
    if found is None:
        raise UnknownError(f"There is no counter {quote(id_or_name)}. It may have been removed.")
    return found


def _check_room(game: GameDraft, counter: Counter) -> None:
    """Refuse one counter too many. Secret ones are counted apart, so the limit betrays none."""
    if sum(each.secret == counter.secret for each in game.all_of(Counter)) >= limits.COUNTERS:
        raise LimitError(f"A table holds at most {limits.COUNTERS} such counters. Remove one.")


def _save(game: GameDraft, counter: Counter, before: int | None) -> None:
    game.put(f"counter:{counter.id}", counter)
    game.tell(CounterChanged(counter.name, counter.value, counter.size, before, counter.secret))
