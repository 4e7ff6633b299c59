"""A campaign in its file: each action is played and written in one transaction."""

import time
from collections.abc import Callable
from functools import partial

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from highfive.errors import TokenError
from highfive.game.actions.base import Action, check_allowed
from highfive.game.actions.seats import add_player, player_name
from highfive.game.actions.setup import rename_campaign
from highfive.game.errors import ForbiddenError, UnknownError
from highfive.game.log import versions_of
from highfive.game.play import Command, Played, play
from highfive.game.state import GM, SCREEN, Game, Seat
from highfive.game.view.options.option import offer
from highfive.game.view.shapes import Reply, View
from highfive.game.view.viewer import LOG_IN_VIEW, Surroundings, Viewer
from highfive.photos import MediaType, Picture
from highfive.rules.dice import Dice
from highfive.store.actions import Redo, StoreAccess, StoreAction, Undo
from highfive.store.bot_links import BotLinks
from highfive.store.database import Database
from highfive.store.decoding import decode_record
from highfive.store.event import Event
from highfive.store.journal import Journal
from highfive.store.log.recent import RecentEntries
from highfive.store.log.seat_log import SeatLog
from highfive.store.pictures import Pictures
from highfive.store.seats import WRONG_CODE, Seats, new_token
from highfive.wording.options import REDO, UNDO


class _Receipt(Struct, array_like=True):
    """Enough to give the same reply again."""

    after: int
    count: int
    notices: list[str]
    created: list[str]


class Campaign:
    """One thread at a time may use it. Whatever a method confirms is on disk."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.journal, self.seats = Journal(database), Seats(database)
        self.pictures, self.bot_links = Pictures(database), BotLinks(database)
        self.game = Game(self.journal.records(), self.seats.all())
        self.dice = Dice()
        self.clock: Callable[[], float] = time.time
        self._viewer = Viewer(self.game)
        self._surroundings: dict[bool, Surroundings] = {}
        self._with_private_entries: set[str] | None = None
        self._recent = {gm: RecentEntries(self.journal, gm) for gm in (True, False)}

    def seat(self, seat_id: str) -> Seat:
        if seat_id not in self.game.seats:
            raise TokenError("That seat has ended. Join again.")
        return self.game.seats[seat_id]

    def holder(self, token: str) -> Seat:
        return self.seat(self.seats.holder(token))

    def mint_gm_token(self) -> str:
        token = new_token()
        with self.database.transaction():
            self.seats.add_token(GM, token)
        return token

    def mint_screen_token(self) -> str:
        """A token that can only watch."""
        token, seats = new_token(), {SCREEN: Seat(SCREEN, "Shared screen")} | self.game.seats
        with self.database.transaction():
            self.seats.save(self.game.seats, seats)
            self.seats.add_token(SCREEN, token)
        self._adopt(Game(self.game.records, seats))
        return token

    def personal_token(self, seat_id: str) -> str:
        """It is the same each time, until it is revoked. So it can be had with a full disk."""
        if known := self.seats.personal_token(seat_id):
            return known
        with self.database.transaction():
            token = self.seats.new_personal_token(seat_id, int(self.clock()))
        self._adopt(self.game)
        return token

    def become_another(self) -> None:
        """For a copy, which no token, code or Discord channel of the original may reach."""
        with self.database.transaction():
            self.seats.become_another()
        self._adopt(self.game)

    def rename(self, name: str, undoable: bool = True) -> None:
        if name != self.game.setup.name:
            with self.database.transaction():
                played = play(self.game, GM, partial(rename_campaign, name=name), self.dice)
                self._write(played, undoable)
            self._adopt(played.game)

    def add_picture(self, seat_id: str, media_type: MediaType, data: bytes) -> str:
        with self.database.transaction():
            return self.pictures.add(seat_id, media_type, data)

    def picture_for(self, seat: Seat, picture_id: str) -> Picture | None:
        """A picture, if this seat sent it or was shown it."""
        if self._may_use(seat, picture_id) or picture_id in self.game.pictures_for(seat):
            return self.pictures.get(picture_id)
        return None

    def _may_use(self, seat: Seat, picture_id: str) -> bool:
        sender = self.pictures.sender(picture_id)
        return sender is not None and (seat.gm or sender == seat.id)

    def log_of(self, seat: Seat) -> SeatLog:
        return SeatLog(self.journal, seat)

    def join(self, code: str, name: str, join_id: str | None = None, device: str = "") -> str:
        """Seat a player and return their token. The same `join_id` and name get the same seat."""
        if not self.seats.is_code(code):
            raise ForbiddenError(WRONG_CODE)
        token = self.seats.join_token(join_id, player_name(name))
        if self.seats.knows(token):
            return token
        admit = partial(self.seats.add_token, token=token, device=device, now=int(self.clock()))
        self._add_player(name, admit)
        return token

    def join_from_discord(self, user_id: int, name: str) -> None:
        """Seat a Discord user, unless they have a seat."""
        if self.bot_links.user(user_id) is None:
            self._add_player(name, admit=partial(self.bot_links.add_user, user_id))

    def _add_player(self, name: str, admit: Callable[[str], None]) -> None:
        """`admit` is given the new seat's id, to record who may use it."""
        with self.database.transaction():
            played = play(self.game, GM, partial(add_player, name=name), self.dice)
            self._write(played, undoable=False)
            self.seats.save(self.game.seats, played.game.seats)
            admit(played.created[0])
        self._adopt(played.game)

    def earlier_reply(self, seat_id: str, action: Action) -> Reply | None:
        """The reply that an action got, if this seat has sent its id before."""
        seat = self.seat(seat_id)
        check_allowed(type(action), self.game, seat)
        query = "SELECT receipt FROM replies WHERE seat = ? AND action = ?"
        with self.database.reading():
            row = self.database.execute(query, (seat.id, action.id)).fetchone()
            return self._reply(seat, json.decode(row[0], type=_Receipt)) if row else None

    def act(
        self, seat_id: str, action: Action, token: str = "", prepared: Command | None = None
    ) -> Reply:
        """Carry out an action, unless this seat has sent its id before.

        `prepared` is what `action.prepare` gave, if the caller has already called it.
        """
        if earlier := self.earlier_reply(seat_id, action):
            return earlier
        seat = self.seat(seat_id)
        if not all(self._may_use(seat, picture) for picture in action.pictures()):
            raise UnknownError("There is no such picture. Send it again.")
        with self.database.transaction():
            after = self.log_of(seat).last_seq()
            if isinstance(action, StoreAction):
                played = self._apply(action, self._access(seat.gm, token))
            else:
                command = prepared or action.prepare(self.game, self.dice)
                played = play(self.game, seat.id, command, self.dice, int(self.clock()))
                self._write(played, action.undoable)
            last, game = self.log_of(seat).last_seq(), played.game
            game.seats[seat.id] = replace(game.seats[seat.id], acted=last)
            if played.granted:
                self.seats.move_devices(played.granted)
            self.seats.save(self.game.seats, game.seats)
            receipt = _Receipt(after, last - after, played.notices, played.created)
            values = seat.id, action.id, json.encode(receipt)
            self.database.execute("INSERT INTO replies VALUES (?, ?, ?)", values)
            reply = self._reply(seat, receipt)
        self._adopt(game)
        return reply

    def view(self, seat_id: str) -> View:
        return self.view_of(self.seat(seat_id))

    def view_of(self, seat: Seat) -> View:
        if seat.gm not in self._surroundings:
            self._surroundings[seat.gm] = self._read_surroundings(seat.gm)
        if self._with_private_entries is None:
            self._with_private_entries = self.journal.seats_with_deliveries()
        around = self._surroundings[seat.gm]
        if seat.id not in self._with_private_entries:
            return self._viewer.view(seat, around)
        # The view is built on the public log, and then given this seat's own numbers.
        log = self.log_of(seat)
        view = self._viewer.view(replace(seat, acted=log.public_count(seat.acted)), around)
        lines = [replace(line, seq=log.public_number(line.seq)) for line in view.me.news_lines]
        me = replace(view.me, acted=seat.acted, news_lines=lines)
        latest = log.latest(around.recent, LOG_IN_VIEW)
        ending = log.renumbered(view.ending) if view.ending else None
        return replace(view, seq=latest[-1].seq, log=latest, ending=ending, me=me)

    def _read_surroundings(self, gm: bool) -> Surroundings:
        around = Surroundings(self.game, self._recent[gm].now(), self.seats.setting("code"))
        if gm:
            around.devices = self.seats.devices()
        if gm or self.game.running.players_rule:
            store = self._access(gm, token="")
            if action := store.to_undo():
                around.undo = (action.entries if gm else action.public)[0]
                around.undo_and_redo.append(offer(UNDO, Undo, latest=around.undo.seq))
            if store.to_redo():
                around.undo_and_redo.append(offer(REDO, Redo))
        return around

    def _access(self, gm: bool, token: str) -> StoreAccess:
        return StoreAccess(self.journal, self.seats, self.game.rules, int(self.clock()), gm, token)

    def _write(self, played: Played, undoable: bool) -> None:
        lines = [versions_of(fact, played.game.rules) for fact in played.facts]
        changes = {key: Raw(json.encode(record)) for key, record in played.changes.items()}
        self.journal.append(Event(int(self.clock()), lines, changes, undoable))

    def _apply(self, action: StoreAction, store: StoreAccess) -> Played:
        changes = {key: decode_record(key, raw) for key, raw in action.apply(store).items()}
        records = {key: each for key, each in (self.game.records | changes).items() if each}
        return Played(Game(records, self.game.seats), changes, [], [], [], None)

    def _adopt(self, game: Game) -> None:
        """Take up a game that is now on disk."""
        self.game, self._surroundings, self._with_private_entries = game, {}, None
        self._viewer.follow(game)

    def _reply(self, seat: Seat, receipt: _Receipt) -> Reply:
        logged = self.log_of(seat).entries(receipt.after, receipt.count)
        entries = [replace(entry, undone=False, revealed=False) for entry in logged]
        main = next((entry for entry in entries if entry.roll), entries[0])
        return Reply(main.seq, main.roll, entries, receipt.notices, receipt.created, main.throw)
