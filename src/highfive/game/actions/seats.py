"""Who sits at the table, and who plays whom. None of this is undone."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from highfive import limits
from highfive.errors import IllegalError, LimitError
from highfive.facts.table import (
    CardsWithheld,
    CharacterLetGo,
    CharactersTakenOver,
    DiceChosen,
    HeroTaken,
    SeatAnswered,
    SeatAskedFor,
    SeatRemoved,
    SeatTaken,
)
from highfive.fields import about
from highfive.game import cards
from highfive.game.actions.base import Action, ASeat, Id, Someone
from highfive.game.draft import GameDraft, SeatGrant
from highfive.game.errors import ForbiddenError, StaleError
from highfive.game.records import Member, as_named
from highfive.game.state import Seat
from highfive.rules import names
from highfive.rules.character import check_name, check_text


class SeatAction(Action, kw_only=True):
    undoable: ClassVar[bool] = False


class GmSeatAction(SeatAction, kw_only=True):
    gm_only: ClassVar[bool] = True


class TakeHero(SeatAction, kw_only=True):
    """Play a hero whom nobody else is playing."""

    hero: Someone
    also: Annotated[bool, about("Keep the heroes that this seat already plays.")] = False

    def run(self, game: GameDraft) -> None:
        hero = game.find(self.hero)
        if not hero.hero:
            raise IllegalError(f"{hero.name} is the GM's. Pick a hero.")
        if game.seat.gm:
            raise IllegalError("The GM can already act for anyone. Hand the hero to a player.")
        if other := game.controllers().get(hero.id):
            raise IllegalError(
                f"{other.name} is playing {hero.name}. Ask the GM to hand them over."
            )
        _give(game, game.seat, hero, self.also)


class TakeParty(SeatAction, kw_only=True):
    """With no GM, play every hero whom nobody else is playing."""

    def run(self, game: GameDraft) -> None:
        if game.seat.gm or not game.runs_the_table(game.seat):
            raise IllegalError("That is for a player at a table with no GM. Take one hero instead.")
        free = game.free_heroes()
        if not free:
            raise StaleError("Every hero has a player already.")
        for hero in free:
            _give(game, game.seat, hero, also=True)


class HandHero(GmSeatAction, kw_only=True):
    """Give a hero or an ally to a seat, from any other. Without `hero`, the seat picks again."""

    seat: ASeat
    hero: Someone | None = None
    also: Annotated[bool, about("Let the seat keep its heroes, as it always does for an ally.")] = (
        False
    )

    def run(self, game: GameDraft) -> None:
        seat = game.find_player(self.seat)
        member = game.find(self.hero) if self.hero else None
        if member and member.visibility != "open":
            raise IllegalError(
                f"Players do not know {member.name}'s numbers. Make them an ally first."
            )
        _give(game, seat, member, self.also or bool(member and not member.hero))


class LetGo(SeatAction, kw_only=True):
    """Stop controlling a character, who is then the GM's to run or anyone's to take."""

    who: Someone

    def run(self, game: GameDraft) -> None:
        member = game.actor(self.who)
        seat = game.controllers().get(member.id)
        if seat is None:
            raise StaleError(f"No player is running {member.name}.")
        rest = tuple(who for who in seat.characters if who != member.id)
        game.put_seat(replace(seat, characters=rest, swapped_out=(*seat.swapped_out, member.id)))
        game.tell(CharacterLetGo(seat.name, member.who))


class SetDice(SeatAction, kw_only=True):
    """Choose real dice or the server's for this seat. The GM may name another."""

    real_dice: Annotated[bool | None, about("Left out, the seat follows the table.")] = None
    seat: Annotated[Id | None, about("A seat's id, or its name.")] = None

    def run(self, game: GameDraft) -> None:
        seat = game.seat if self.seat in (None, game.seat.id) else game.find_player(self.seat or "")
        if seat.id != game.seat.id and not game.seat.gm:
            raise ForbiddenError("You can choose only your own dice. Ask the GM.")
        # Agreeing with the table is not remembered, so that the GM's next change still applies.
        own_choice = None if self.real_dice == game.setup.real_dice else self.real_dice
        seat = replace(seat, real_dice=own_choice)
        game.put_seat(seat)
        game.tell(DiceChosen(seat.name, game.throws_real_dice(seat)))


class AskForSeat(SeatAction, kw_only=True):
    """On a new or wiped phone, ask for the seat that was yours. With no GM, take its characters."""

    seat: ASeat
    withdraw: Annotated[bool, about("Take the request back.")] = False

    def run(self, game: GameDraft) -> None:
        wanted = game.find_player(self.seat)
        if self.withdraw:
            if game.seat.asks_for != wanted.id:
                raise StaleError(f"You are not asking for {wanted.name}'s seat.")
            game.put_seat(replace(game.seat, asks_for=None))
            game.tell(SeatAskedFor(game.seat.name, wanted.name, withdrawn=True))
            return
        if game.seat.gm or wanted.id == game.seat.id or game.run_by(game.seat):
            raise IllegalError("Only a new seat, with no hero yet, can ask for another.")
        if game.running.grants_seats:
            game.put_seat(replace(game.seat, asks_for=wanted.id))
            game.tell(SeatAskedFor(game.seat.name, wanted.name))
        else:
            _take_over(game, wanted)


class GrantSeat(GmSeatAction, kw_only=True):
    """Answer a seat's `ask_for_seat`. If granted, its token is the other seat's from now on."""

    seat: Annotated[Id, about("The id or name of the seat that asked.")]
    grant: bool = True
    keep_old: Annotated[bool, about("Do not shut out the devices that had the seat before.")] = (
        False
    )

    def run(self, game: GameDraft) -> None:
        asker = game.find_player(self.seat)
        wanted = game.asked_for(asker)
        if wanted is None:
            raise StaleError(f"{asker.name} is not asking for a seat that is still here.")
        if self.grant:
            game.end_seat(asker)
            game.put_seat(replace(wanted, absorbed=(*wanted.absorbed, *asker.absorbed, asker.id)))
            game.granted = SeatGrant(asker.id, wanted.id, self.keep_old)
        else:
            game.put_seat(replace(asker, asks_for=None))
        game.tell(SeatAnswered(asker.name, wanted.name, self.grant))


class WithholdCards(GmSeatAction, kw_only=True):
    """Decline to `pass_cards` to a seat. Its option stays, but is no longer due."""

    seat: ASeat

    def run(self, game: GameDraft) -> None:
        seat = game.find_player(self.seat)
        left = tuple(card.id for card in cards.left_with_heroes(game, seat))
        if set(left) <= set(seat.withheld):
            raise StaleError(f"No private card is waiting to be passed on to {seat.name}.")
        game.put_seat(replace(seat, withheld=left))
        game.tell(CardsWithheld(seat.name))


class RemoveSeat(GmSeatAction, kw_only=True):
    """End a seat and its token. Its hero stays."""

    seat: ASeat

    def run(self, game: GameDraft) -> None:
        seat = game.find_player(self.seat)
        game.end_seat(seat)
        game.tell(SeatRemoved(seat.name))


def player_name(typed: str) -> str:
    return check_name(check_text(typed, "The name", limits.LABEL), "The name")


def add_player(game: GameDraft, name: str) -> None:
    """Seat a player. The seat's id goes into `game.created`."""
    if len(game.players()) >= limits.SEATS:
        raise LimitError(f"All {limits.SEATS} seats are taken. Ask the GM to remove one.")
    namer = names.Namer(tuple(seat.name for seat in game.seats.values()))
    seat = Seat(game.new_id(), namer.unique(player_name(name)))
    game.put_seat(seat)
    game.created.append(seat.id)
    game.tell(SeatTaken(seat.name))


def _give(game: GameDraft, seat: Seat, member: Member | None, also: bool) -> None:
    game.give(seat.id, member, also=also)
    game.put_seat(replace(game.seats[seat.id], asks_for=None))
    game.tell(HeroTaken(seat.name, member.who if member else None))


def _take_over(game: GameDraft, other: Seat) -> None:
    """The other seat keeps its devices and its secrets, and can take its characters back."""
    members = game.run_by(other)
    if not members:
        raise StaleError(f"{other.name} is not playing anyone. Pick a hero.")
    for member in members:
        game.give(game.seat.id, member, also=True)
    game.put_seat(replace(game.seat, asks_for=None))
    other = game.seats[other.id]
    lost = dict.fromkeys((*other.swapped_out, *(member.id for member in members)))
    game.put_seat(replace(other, swapped_out=tuple(lost)))
    game.tell(CharactersTakenOver(game.seat.name, other.name, as_named(members)))
