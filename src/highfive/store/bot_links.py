"""What ties a campaign to Discord: its channel, and its users' seats. Never the bot's token."""

from typing import NamedTuple

from msgspec import Struct, json
from msgspec.structs import replace

from highfive.game.state import GM
from highfive.store.database import Database

_SETTING = "discord channel"
# An undo is marked as undone by its redo, and is left out so that the two do not cancel out.
_UNDONE = """SELECT count(*) FROM log JOIN events ON number = event
    WHERE events.undone AND undoes IS NULL"""
_UNDONE_IN_COPY = f"""CASE WHEN copy.user IS NULL
    THEN ({_UNDONE} AND public_seq BETWEEN copy.first AND copy.last)
    ELSE ({_UNDONE} AND seq = copy.first)
END"""


class PostedBoard(Struct, frozen=True):
    """A message that is kept up to date while a call or a fight lasts."""

    message: int
    position: int
    """What the channel's `messages` was when this was posted."""


class Channel(Struct, frozen=True):
    """The linked channel, and how far it has been told."""

    id: int
    name: str
    told: int
    """The `seq` of the last public entry that it has had."""
    messages: int = 0
    """How many messages it has had besides the boards: the bot's, and the chat that it has seen."""
    boards: dict[str, PostedBoard] = {}
    """By the id of their call or fight."""
    last_board: int = 0
    """The id of the board that was posted last or, before any, of the command that linked it."""
    pinged: dict[str, list[int]] = {}
    """The users who have been pinged for each turn or call that is still going on."""


class LinkedUser(NamedTuple):
    """A Discord user who has a seat."""

    id: int
    seat: str
    told: int
    """The number, in the GM's log, of the last private entry that they have had."""
    name: str
    """Their name on Discord. It is kept only for the holder of the GM's seat."""
    pings: bool
    """Whether they have asked to be pinged on their turn."""


class Copy(NamedTuple):
    """Some entries of the log, as messages in a channel or in a user's direct messages."""

    channel: int
    first: int
    """The first entry's number in the public log or, for a user, in the GM's."""
    last: int
    user: int | None = None
    """Whom it was sent to, if its one entry is private."""
    messages: tuple[int, ...] = ()


class BotLinks:
    """None of this is undone or exported. `Seats` drops or moves a user's row with their seat."""

    def __init__(self, database: Database) -> None:
        self._database, self._execute = database, database.execute
        with database.reading():
            row = self._execute("SELECT value FROM settings WHERE key = ?", (_SETTING,)).fetchone()
        self.channel = json.decode(row[0], type=Channel | None) if row else None

    def link(self, channel: Channel | None) -> None:
        """Play in this channel from now on, or in none."""
        self._save(channel)
        self.channel = channel

    def note_progress(self, channel: Channel) -> None:
        """What has been posted stays posted, so it is remembered even if it cannot be saved."""
        self.channel = channel
        self._save(channel)

    def count_chat(self) -> None:
        """Count someone else's message. That is not worth a write, so it goes with the next."""
        if self.channel:
            self.channel = replace(self.channel, messages=self.channel.messages + 1)

    def _save(self, channel: Channel | None) -> None:
        values = _SETTING, json.encode(channel).decode()
        with self._database.transaction():
            self._execute("REPLACE INTO settings VALUES (?, ?)", values)

    def users(self) -> list[LinkedUser]:
        return self._users("TRUE")

    def user(self, user_id: int) -> LinkedUser | None:
        return next(iter(self._users("id = ?", user_id)), None)

    def _users(self, where: str, *values: int | str) -> list[LinkedUser]:
        query = f"SELECT id, seat, told, name, pings FROM discord_users WHERE {where} ORDER BY id"
        with self._database.reading():
            return [LinkedUser(*row) for row in self._execute(query, values)]

    def add_user(self, user_id: int, seat: str) -> None:
        """Call it inside the transaction that makes the seat."""
        self._execute("INSERT INTO discord_users (id, seat) VALUES (?, ?)", (user_id, seat))

    def gm(self) -> LinkedUser | None:
        return next(iter(self._users("seat = ?", GM)), None)

    def seat_as_gm(self, user_id: int, name: str) -> None:
        """They leave any seat that they had, and whoever held the GM's loses it."""
        values = user_id, GM, name
        with self._database.transaction():
            self._execute("DELETE FROM discord_users WHERE seat = ?", (GM,))
            self._execute("REPLACE INTO discord_users (id, seat, name) VALUES (?, ?, ?)", values)

    def unseat_gm(self) -> None:
        with self._database.transaction():
            self._execute("DELETE FROM discord_users WHERE seat = ?", (GM,))

    def note_told(self, user_id: int, seq: int) -> None:
        with self._database.transaction():
            self._execute("UPDATE discord_users SET told = ? WHERE id = ?", (seq, user_id))

    def set_pings(self, user_id: int, on: bool) -> None:
        with self._database.transaction():
            self._execute("UPDATE discord_users SET pings = ? WHERE id = ?", (on, user_id))

    def keep_draft(self, user_id: int, draft: bytes) -> None:
        """Keep the sheet that a user is previewing, until they preview another."""
        with self._database.transaction():
            self._execute("UPDATE discord_users SET draft = ? WHERE id = ?", (draft, user_id))

    def draft(self, user_id: int) -> bytes:
        query = "SELECT draft FROM discord_users WHERE id = ?"
        with self._database.reading():
            row = self._execute(query, (user_id,)).fetchone()
        return bytes(row[0]) if row else b""

    def copy(self, channel: int, first: int) -> Copy | None:
        return next(iter(self._copies("channel = ? AND first = ?", channel, first)), None)

    def outdated_copies(self) -> list[Copy]:
        """Those that an undo or a redo has reached since they were written."""
        return self._copies(f"copy.undone IS NOT {_UNDONE_IN_COPY}")

    def _copies(self, where: str, *values: int) -> list[Copy]:
        query = "SELECT channel, first, last, user, messages FROM discord_copies AS copy"
        with self._database.reading():
            rows = self._execute(f"{query} WHERE {where}", values).fetchall()
        return [
            Copy(channel, first, last, user, tuple(json.decode(messages)))
            for channel, first, last, user, messages in rows
        ]

    def keep_copy(self, copy: Copy, up_to_date: bool) -> None:
        """Remember its messages, and whether they show the log as it stands at this moment."""
        key = copy.channel, copy.first
        values = *key, copy.last, copy.user, json.encode(copy.messages).decode()
        with self._database.transaction():
            self._execute("REPLACE INTO discord_copies VALUES (?, ?, ?, ?, ?, NULL)", values)
            if up_to_date:
                update = f"UPDATE discord_copies AS copy SET undone = {_UNDONE_IN_COPY}"
                self._execute(f"{update} WHERE channel = ? AND first = ?", key)
