"""The next state of a game, while one action is making it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from highfive.errors import IllegalError
from highfive.facts.base import Fact
from highfive.game.errors import ForbiddenError, UnknownError
from highfive.game.records import Battle, Member, Stored
from highfive.game.state import Game, Seat
from highfive.rules import names
from highfive.rules.dice import Dice
from highfive.rules.fight import Fight

_PARTS_OF_A_FIGHT = ("setup", "member:", "status:", "thing:", "battle")


class SeatGrant(NamedTuple):
    """A seat has ended, and its devices now lead to the one that it asked for."""

    asker: str
    wanted: str
    keep_old: bool
    """Whether the devices that already led to the wanted seat still do."""


class GameDraft(Game):
    """A copy of a game, and the facts so far. A refusal throws it away, and leaves no trace."""

    def __init__(self, game: Game, seat_id: str, dice: Dice, now: int = 0) -> None:
        super().__init__(game.records, game.seats)
        self._seat_id, self.dice, self.now = seat_id, dice, now
        self.facts: list[Fact] = []
        self.notices: list[str] = []
        """Remarks for the acting seat alone."""
        self.created: list[str] = []
        self.granted: SeatGrant | None = None
        self.touched: dict[str, None] = {}
        """The key of each record that was put, in order."""

    @property
    def seat(self) -> Seat:
        """Who is acting."""
        return self.seats[self._seat_id]

    def check_may_keep_secret(self, secret: bool) -> None:
        if secret and not self.seat.gm:
            raise ForbiddenError("Only the GM does things in secret. Ask the GM.")

    def put(self, key: str, record: Stored | None) -> None:
        """Set a record or, with None, remove it."""
        self.touched[key] = None
        self._by_kind = self._present = self._controllers = None
        if record is None:
            self.records.pop(key, None)
        else:
            self.records[key] = record
        if key.startswith("member:"):
            self._members = self._heroes = None
        if key.startswith("thing:"):
            self._holdings = None
        if key.startswith(_PARTS_OF_A_FIGHT):
            self._fight = None

    def put_battle(self, battle: Battle, fight: Fight) -> None:
        """Set the battle, along with the fight that it was made from."""
        self.put("battle", battle)
        self._fight = fight

    def put_seat(self, seat: Seat) -> None:
        self.seats[seat.id] = seat
        self._present = self._controllers = None

    def end_seat(self, seat: Seat) -> None:
        del self.seats[seat.id]
        self._present = self._controllers = None

    def give(self, seat_id: str, member: Member | None, *, also: bool = False) -> None:
        """Let a player control a character instead of their heroes, or `also` beside them."""
        for other in self.players():
            if member and member.id in other.characters:
                rest = tuple(who for who in other.characters if who != member.id)
                self.put_seat(replace(other, characters=rest))
        seat = self.seats[seat_id]
        new = (member.id,) if member else ()
        if also:
            self.put_seat(replace(seat, characters=seat.characters + new))
            return
        heroes = tuple(each.id for each in self.run_by(seat) if each.hero)
        allies = tuple(each.id for each in self.run_by(seat) if not each.hero)
        left = tuple(
            who for who in seat.swapped_out + heroes if who not in new and self.member(who)
        )
        self.put_seat(replace(seat, characters=new + allies, swapped_out=left))

    def update(self, who: str, **fields: Any) -> None:
        """Change someone's status."""
        self.put(f"status:{who}", replace(self.status(who), **fields))

    def tell(self, fact: Fact) -> None:
        """Add to the log. `secrecy` decides who reads it."""
        self.facts.append(fact)

    def new_id(self) -> str:
        """A random id. A counter would tell players how much they have not been shown."""
        return f"{self.dice.below(16**12):012x}"

    def find(self, who: str) -> Member:
        """Anyone whom the acting seat knows of, by id or by name."""
        return self.find_for(self.seat, who)

    def find_all(self, several: Sequence[str]) -> list[Member]:
        """Each of them once, in the order given."""
        return list({member.id: member for member in map(self.find, several)}.values())

    def find_some(self, several: Sequence[str]) -> list[Member]:
        """As `find_all`, but nobody at all is refused."""
        if not several:
            raise IllegalError("Nobody was picked. Pick someone.")
        return self.find_all(several)

    def find_player(self, id_or_name: str) -> Seat:
        seat = self.seats.get(id_or_name) or names.find(id_or_name, self.players())
        if seat is None or not seat.player:
            raise UnknownError("That player is no longer at the table.")
        return seat

    def actor(self, who: str | None) -> Member:
        """Whom the seat acts for: a character that a player controls, or anyone for the GM."""
        own = self.run_by(self.seat)
        if who is None:
            if not own:
                raise IllegalError("Say who does this." if self.seat.gm else "Pick a hero first.")
            return own[0]
        member = self.find(who)
        if not (self.seat.gm or member in own or self.is_anyones_to_play(member)):
            raise ForbiddenError("You can act only for your own hero. Ask the GM.")
        return member
