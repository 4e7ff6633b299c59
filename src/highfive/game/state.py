"""A game as it stands: its records, and who sits at the table."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from highfive.facts.story import Card
from highfive.game.errors import UnknownError
from highfive.game.records import (
    FIGHT_FIELDS,
    Battle,
    Call,
    Counter,
    GmNote,
    Holding,
    Member,
    OnDisplay,
    Presence,
    Setup,
    Showing,
    Stakes,
    Status,
    Stored,
    TableSide,
)
from highfive.game.running import BY_A_GM, BY_THE_PLAYERS, Running
from highfive.rules import names
from highfive.rules.character import Character
from highfive.rules.edition import Edition
from highfive.rules.fight import Fight, Fighter
from highfive.rules.things import Thing, equipped
from highfive.text import did_you_mean, quote

T = TypeVar("T")
GM = "gm"
SCREEN = "screen"


class Seat(Struct, frozen=True, omit_defaults=True):
    """The GM, a player or the shared screen. Seats are neither undone nor exported."""

    id: str
    name: str
    characters: tuple[str, ...] = ()
    """The ids of those whom it controls. Some may be gone, until an undo brings them back."""
    swapped_out: tuple[str, ...] = ()
    """The ids of heroes that it has left for another, or that were taken over."""
    asks_for: str | None = None
    """The id of an earlier seat that this player says is theirs."""
    real_dice: bool | None = None
    """Whether it throws real dice, if that differs from the table."""
    acted: int = 0
    """The `seq` of this seat's last action."""
    absorbed: tuple[str, ...] = ()
    """The ids of the seats that the same player had while they waited to get this one back."""
    withheld: tuple[str, ...] = ()
    """The ids of private cards that the GM has chosen not to pass on to it."""

    @property
    def gm(self) -> bool:
        return self.id == GM

    @property
    def player(self) -> bool:
        return self.id not in (GM, SCREEN)


EVERY_PLAYER = Seat(SCREEN, "")
"""A reader who knows what every player does, and nothing more."""


class Game:
    """Typed access to the records and seats. Only a `GameDraft` is ever changed."""

    def __init__(self, records: Mapping[str, Stored], seats: Mapping[str, Seat]) -> None:
        self.records, self.seats = dict(records), dict(seats)
        # These are slow to work out for a large cast, so they are kept once known.
        self._by_kind: Mapping[type, list[Any]] | None = None
        self._members: list[Member] | None = None
        self._heroes: list[Member] | None = None
        self._present: list[Member] | None = None
        self._controllers: dict[str, Seat] | None = None
        self._holdings: dict[str, list[Holding]] | None = None
        self._fight: Fight | None = None

    def _get(self, key: str, kind: type[T]) -> T | None:
        record = self.records.get(key)
        return record if isinstance(record, kind) else None

    def _need(self, key: str, kind: type[T]) -> T:
        record = self._get(key, kind)
        if record is None:
            raise KeyError(key)
        return record

    @property
    def setup(self) -> Setup:
        return self._need("setup", Setup)

    @property
    def rules(self) -> Edition:
        return self.setup.rules

    @property
    def running(self) -> Running:
        return BY_THE_PLAYERS if self.setup.no_gm else BY_A_GM

    @property
    def call(self) -> Call | None:
        return self._get("call", Call)

    @property
    def stakes(self) -> Stakes | None:
        return self._get("stakes", Stakes)

    @property
    def battle(self) -> Battle | None:
        return self._get("battle", Battle)

    def member(self, who: str | None) -> Member | None:
        """The character with this id."""
        return self._get(f"member:{who}", Member)

    def members(self, side: TableSide | None = None) -> list[Member]:
        """The cast, or one side of it, in the order that they came."""
        if self._members is None:
            self._members = sorted(self.all_of(Member), key=lambda member: member.order)
        return [member for member in self._members if side is None or member.side == side]

    def heroes(self) -> list[Member]:
        if self._heroes is None:
            self._heroes = [member for member in self.members() if member.hero]
        return list(self._heroes)

    def known_to(self, seat: Seat) -> list[Member]:
        """Those of the cast whom a seat knows of."""
        return [member for member in self.members() if seat.gm or not member.hidden]

    def find_for(self, seat: Seat, who: str) -> Member:
        """Anyone whom a seat knows of, by id or by name. The hidden might as well not exist."""
        member = self.member(who)
        if member and (seat.gm or not member.hidden):
            return member
        known = self.known_to(seat)
        if found := names.find(who, known):
            return found
        fix = did_you_mean(who, (each.name for each in known)) or " They may have been removed."
        raise UnknownError(f"Nobody at the table is called {quote(who)}.{fix}")

    def players(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.player]

    def asked_for(self, seat: Seat) -> Seat | None:
        """The seat that a player says is theirs, if it is still here and a GM can grant it."""
        return self.seats.get(seat.asks_for or "") if self.running.grants_seats else None

    def run_by(self, seat: Seat) -> list[Member]:
        """The characters that a player controls, which they do only while those are open to all."""
        members = map(self.member, seat.characters)
        return [member for member in members if member and member.visibility == "open"]

    def controllers(self) -> dict[str, Seat]:
        """The player who controls each character, by its id. The GM controls the rest."""
        if self._controllers is None:
            self._controllers = {
                each.id: seat for seat in self.players() for each in self.run_by(seat)
            }
        return self._controllers

    def free_heroes(self) -> list[Member]:
        """Those whom no player controls."""
        controlled = self.controllers()
        return [hero for hero in self.heroes() if hero.id not in controlled and not hero.hidden]

    def is_marked_away(self, hero: Member) -> bool | None:
        """What the GM has said of a hero, if anything."""
        presence = self._get(f"presence:{hero.id}", Presence)
        return presence.away if presence else None

    def heroes_on_call(self) -> list[Member]:
        """Whom an action means by "everyone": all but those marked away or swapped out."""
        left = {who for seat in self.players() for who in seat.swapped_out}
        return self._heroes_except(left)

    def heroes_here(self) -> list[Member]:
        """Who is playing tonight. Once anyone has a hero, those with no player sit out."""
        anyone_plays = any(self.run_by(seat) for seat in self.players())
        return self._heroes_except({hero.id for hero in self.heroes()} if anyone_plays else set())

    def party(self) -> list[Member]:
        """The heroes who are here, and their allies."""
        return self.here_on("heroes")

    def here_on(self, side: TableSide) -> list[Member]:
        """Those on a side who are in play tonight."""
        if self._present is None:
            here = {hero.id for hero in self.heroes_here()}
            in_play = (each for each in self.members() if not each.hidden)
            self._present = [each for each in in_play if each.id in here or not each.hero]
        return [each for each in self._present if each.side == side]

    def _heroes_except(self, unless_played: set[str]) -> list[Member]:
        """The heroes less those of some ids who have no player. The GM's mark overrules that."""
        absent = unless_played - self.controllers().keys()
        here = []
        for hero in self.heroes():
            marked = self.is_marked_away(hero)
            if not (hero.id in absent if marked is None else marked):
                here.append(hero)
        return here

    def status(self, who: str) -> Status:
        return self._need(f"status:{who}", Status)

    def gm_note(self, who: str) -> str:
        note = self._get(f"gm-note:{who}", GmNote)
        return note.text if note else ""

    def all_of(self, kind: type[T]) -> list[T]:
        if self._by_kind is None:
            by_kind: defaultdict[type, list[Any]] = defaultdict(list)
            for record in self.records.values():
                by_kind[type(record)].append(record)
            self._by_kind = by_kind
        return list(self._by_kind.get(kind, ()))

    def held_by(self, who: str) -> list[Holding]:
        """Someone's things, in the order that they got them."""
        if self._holdings is None:
            holdings: dict[str, list[Holding]] = {}
            for holding in sorted(self.all_of(Holding), key=lambda each: each.order):
                holdings.setdefault(holding.holder, []).append(holding)
            self._holdings = holdings
        return self._holdings.get(who, [])

    def things_of(self, who: str) -> list[Thing]:
        return [holding.thing for holding in self.held_by(who)]

    def is_anyones_to_play(self, member: Member) -> bool:
        """With no GM, any player may act for an open character whom nobody plays."""
        return member.visibility == "open" and self.decider(member.id) is None

    def holdings_for(self, seat: Seat) -> list[Holding]:
        """The things that a seat may look at and part with: those of whoever it may act for."""
        holders = self.members()
        if not seat.gm:
            holders = self.run_by(seat) + list(filter(self.is_anyones_to_play, holders))
        return [holding for member in holders for holding in self.held_by(member.id)]

    def counters_for(self, seat: Seat) -> list[Counter]:
        """The counters that a seat may see, oldest first."""
        counters = sorted(self.all_of(Counter), key=lambda counter: counter.order)
        return [counter for counter in counters if seat.gm or not counter.secret]

    @property
    def on_display(self) -> Card | None:
        record = self._get("display", OnDisplay)
        return record.card if record else None

    def cards_for(self, seat: Seat) -> list[Card]:
        """The cards that a seat has been shown, oldest first. The GM has seen them all."""
        cards: dict[str, Card] = {}
        for showing in sorted(self.all_of(Showing), key=lambda each: each.order):
            if seat.gm or showing.seat in (None, seat.id, *seat.absorbed):
                cards[showing.card.id] = showing.card
        return list(cards.values())

    def pictures_for(self, seat: Seat) -> set[str]:
        """The ids of the pictures that a player has been shown."""
        on_cards = (card.picture for card in self.cards_for(seat))
        portraits = (member.portrait for member in self.known_to(seat))
        remembered = (each.last_seen.portrait for each in self.members() if each.last_seen)
        of_things = (holding.picture for holding in self.holdings_for(seat))
        return {picture for picture in (*on_cards, *portraits, *remembered, *of_things) if picture}

    def throws_real_dice(self, seat: Seat) -> bool:
        return self.setup.real_dice if seat.real_dice is None else seat.real_dice

    def waits_for_real_dice(self, who: str | None) -> bool:
        """Whether a character's rolls wait for the faces that their controller throws."""
        seat = self.decider(who)
        return seat is not None and self.throws_real_dice(seat)

    def decider(self, who: str | None) -> Seat | None:
        """The seat that decides for a character, or None if they play themselves."""
        if controller := self.controllers().get(who or ""):
            return controller
        return self.seats[GM] if self.running.gm_plays_the_rest else None

    def runs_the_table(self, seat: Seat) -> bool:
        """Whether a seat makes the rulings. With no GM, every player does."""
        return seat.gm or (seat.player and self.running.players_rule)

    def has_answered(self, call: Call, index: int) -> bool:
        """Whether a called roll has been thrown, even if a Karma choice still hangs on it."""
        ask = call.asks[index]
        if ask.dice is not None:
            return True
        member = self.member(ask.who)
        choice = self.status(member.id).choice if member else None
        return choice is not None and choice.purpose.call == call.id

    def unanswered(self, call: Call) -> list[int]:
        """The indexes of a call's rolls that have yet to be thrown."""
        return [index for index in range(len(call.asks)) if not self.has_answered(call, index)]

    def holds_up_fight(self, member: Member) -> bool:
        """Whether a step of a fight waits for this character's Karma choice."""
        choice = self.status(member.id).choice
        return choice is not None and choice.purpose.step is not None

    def choosers(self) -> list[Member]:
        """The heroes whose Karma choice holds up a step of a fight."""
        return [hero for hero in self.heroes() if self.holds_up_fight(hero)]

    def healing_gain(self, member: Member, amount: int) -> int:
        """How much of some healing counts, since it stops at full health."""
        missing = member.sheet.full_health(self.rules) - self.status(member.id).health
        return max(min(amount, missing), 0)

    def character(self, member: Member) -> Character:
        """A member's sheet, with their Karma and XP as they are now."""
        status = self.status(member.id)
        return member.sheet.replace(karma=status.karma, xp=status.xp)

    def fighter(self, who: str) -> Fighter:
        member = self.member(who)
        if member is None:
            return Fighter(health=0)
        sheet, status = equipped(member.sheet, self.things_of(who)), self.status(who)
        fighter = Fighter.of(sheet, self.rules)
        ally = member.side == "heroes" and not member.hero
        return replace(fighter, health=status.health, ally=ally, karma=status.karma)

    @property
    def fight(self) -> Fight | None:
        """The battle as the rules see it."""
        battle = self.battle
        if battle and self._fight is None:
            fields = {name: getattr(battle, name) for name in FIGHT_FIELDS}
            self._fight = Fight(self.rules, tuple(map(self.fighter, battle.ids)), **fields)
        return self._fight
