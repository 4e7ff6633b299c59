"""The events of a campaign, with the log and the snapshot that follow from them."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple

from msgspec import Raw, json
from msgspec.structs import replace

from highfive.facts.table import Redone, Undone
from highfive.game.log import Entry, EntryVersions, withdrawn, without_quotation
from highfive.game.records import Stored
from highfive.game.secrecy import is_withdrawn_when_undone
from highfive.store import words
from highfive.store.database import Database
from highfive.store.decoding import decode_changes, decode_entry, decode_record
from highfive.store.event import Event
from highfive.store.recovery.salvage import read_entry, read_time

EVENING_GAP = 6 * 60 * 60
NOTHING = Raw(b"null")
_PAGE = 200

_FROM = "FROM log JOIN events ON events.number = log.event"
_SEQ = {True: "seq", False: "public_seq"}
_COLUMNS = {
    True: "seq, entry, at, evening, undone, revealed, before NOT NULL, event",
    False: "public_seq, coalesce(masked, entry), at, public_evening, undone, 0, 0, event",
}


class Reversible(NamedTuple):
    """An action that can be undone or redone."""

    undoes: int
    """The number of the event to take back: the action's own, or that of its undo."""
    changes: dict[str, Raw]
    """What the records then become."""
    entries: list[Entry]
    """The action's entries, as the GM sees them."""
    public: list[Entry]


class Delivery(NamedTuple):
    """Where a private entry stands among those that every player has."""

    seq: int
    """Its number in the GM's log."""
    after: int
    """The number of the last public entry before it."""
    evening: int


class Journal:
    def __init__(self, database: Database) -> None:
        self.database, self._execute = database, database.execute

    def records(self, prefixes: tuple[str, ...] = ("",)) -> dict[str, Stored]:
        """The game as it stands, from the snapshot, or only the records whose keys start so."""
        with self.database.reading():
            wanted = " OR ".join("key LIKE ? || '%'" for _ in prefixes)
            query = f"SELECT key, value FROM records WHERE {wanted}"
            rows = self._execute(query, prefixes).fetchall()
            return {key: record for key, value in rows if (record := decode_record(key, value))}

    def append(self, event: Event) -> None:
        """Write an event, inside a transaction."""
        execute = self._execute
        before = None
        if event.undoable:
            query = "SELECT value FROM records WHERE key = ?"
            old = ((key, execute(query, (key,)).fetchone()) for key in event.changes)
            before = json.encode({key: Raw(row[0]) if row else NOTHING for key, row in old})
        number = execute(
            "INSERT INTO events (at, changes, before, undoes, reveals) VALUES (?, ?, ?, ?, ?)",
            (event.at, json.encode(event.changes), before, event.undoes, event.reveals),
        ).lastrowid
        for key, value in event.changes.items():
            if value == NOTHING:
                execute("DELETE FROM records WHERE key = ?", (key,))
            else:
                execute("REPLACE INTO records VALUES (?, ?)", (key, bytes(value)))
        if event.undoes:
            execute("UPDATE events SET undone = 1 WHERE number = ?", (event.undoes,))
            # A redo is the undoing of an undo, so what that took back stands again.
            restored = "SELECT undoes FROM events WHERE number = ?"
            execute(f"UPDATE events SET undone = 0 WHERE number = ({restored})", (event.undoes,))
        if event.reveals:
            execute("UPDATE log SET revealed = 1 WHERE seq = ?", (event.reveals,))
        self._log(number, event)

    def _log(self, number: int | None, event: Event) -> None:
        seq, evening = self._next(True, event.at)
        public_seq, public_evening = self._next(False, event.at)
        for line in event.lines:
            public = (None, None) if line.entry.secret else (public_seq, public_evening)
            masked = json.encode(line.masked) if line.masked else None
            self._execute(
                "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, 0)",
                (seq, number, json.encode(line.entry), evening, masked, *public),
            )
            words.add(self.database, seq, line.entry, line.masked)
            for seat in line.to:
                delivery = seat, seq, public_seq - 1, public_evening
                self._execute("INSERT INTO deliveries VALUES (?, ?, ?, ?)", delivery)
            seq += 1
            if not line.entry.secret:
                public_seq += 1

    def _next(self, gm: bool, now: int) -> tuple[int, int]:
        """The next entry's number and evening."""
        rows = self._rows(gm, f"{_SEQ[gm]} > 0 ORDER BY {_SEQ[gm]} DESC LIMIT 1")
        if not rows:
            return 1, now
        seq, _, at, evening, *_ = rows[0]
        return seq + 1, now if now - at > EVENING_GAP else evening

    def last_seq(self, gm: bool) -> int:
        with self.database.reading():
            return self._next(gm, 0)[0] - 1

    def entries(self, gm: bool, after: int, most: int) -> list[Entry]:
        """The log as the GM or as a player sees it, oldest first."""
        return self._entries(gm, f"{_SEQ[gm]} > ? ORDER BY {_SEQ[gm]} LIMIT ?", after, most)

    def all_entries(self, gm: bool) -> Iterator[Entry]:
        """The whole log, read a page at a time so that a running game is never held up."""
        for after in range(0, self.last_seq(gm), _PAGE):
            yield from self.entries(gm, after, _PAGE)

    def entry_at(self, gm: bool, position: int) -> Entry | None:
        """The entry with this number in the GM's log, as the GM or as every player has it."""
        found = self._entries(gm, f"seq = ? AND +{_SEQ[gm]} > 0", position)
        return found[0] if found else None

    def deliveries(self, seat: str) -> list[Delivery]:
        """The entries that a player got and others did not, oldest first."""
        query = "SELECT seq, after, evening FROM deliveries WHERE seat = ? ORDER BY seq"
        with self.database.reading():
            return [Delivery(*row) for row in self._execute(query, (seat,))]

    def seats_with_deliveries(self) -> set[str]:
        with self.database.reading():
            return {seat for (seat,) in self._execute("SELECT DISTINCT seat FROM deliveries")}

    def recipients(self, seq: int) -> tuple[str, ...]:
        """The seats that one of the GM's entries was delivered to."""
        query = "SELECT seat FROM deliveries WHERE seq = ? ORDER BY seat"
        with self.database.reading():
            return tuple(row[0] for row in self._execute(query, (seq,)))

    def delivered(self, delivery: Delivery) -> Entry:
        """An entry as its seat reads it, but still under the GM's numbers."""
        query = f"SELECT masked, at, undone {_FROM} WHERE seq = ?"
        with self.database.reading():
            masked, at, undone = self._execute(query, (delivery.seq,)).fetchone()
            entry = replace(
                read_entry(masked),
                seq=delivery.seq,
                first=delivery.seq,
                at=_iso(at),
                evening=_iso(delivery.evening),
                undone=bool(undone),
            )
            return self._for_players(entry, numbered_as_gm=True)

    def line(self, seq: int) -> EntryVersions:
        """One of the GM's entries as it was written."""
        with self.database.reading():
            query = "SELECT entry, masked FROM log WHERE seq = ?"
            return _line(*self._execute(query, (seq,)).fetchone())

    def to_undo(self) -> Reversible | None:
        """The latest action that stands and can be undone."""
        with self.database.reading():
            row = self._execute(
                "SELECT number, before FROM events WHERE before IS NOT NULL AND NOT undone "
                "ORDER BY number DESC LIMIT 1"
            ).fetchone()
            if row is None:
                return None
            return Reversible(row[0], decode_changes(row[1]), *self._entries_of(row[0]))

    def to_redo(self) -> Reversible | None:
        """The action that was last undone, unless another has been played since."""
        with self.database.reading():
            row = self._execute(
                "SELECT undo.number, action.number, action.changes FROM events AS undo "
                "JOIN events AS action ON action.number = undo.undoes "
                "WHERE NOT undo.undone AND action.before IS NOT NULL AND undo.number > ("
                "  SELECT number FROM events WHERE +before IS NOT NULL ORDER BY number DESC LIMIT 1"
                ") ORDER BY undo.number DESC LIMIT 1"
            ).fetchone()
            if row is None:
                return None
            return Reversible(row[0], decode_changes(row[2]), *self._entries_of(row[1]))

    def _entries_of(self, event: int) -> tuple[list[Entry], list[Entry]]:
        """An event's entries, for the GM and for players."""
        return (
            self._entries(True, "event = ? ORDER BY seq", event),
            self._entries(False, "event = ? AND +public_seq > 0 ORDER BY seq", event),
        )

    def _rows(self, gm: bool, where: str, *values: int) -> list[Any]:
        return self._execute(f"SELECT {_COLUMNS[gm]} {_FROM} WHERE {where}", values).fetchall()

    def _entries(self, gm: bool, where: str, *values: int) -> list[Entry]:
        entries: list[Entry] = []
        firsts: dict[int, int] = {}
        with self.database.reading():
            for seq, stored, at, evening, undone, revealed, undoable, event in self._rows(
                gm, where, *values
            ):
                if not firsts:  # only the first row can be from the middle of its event
                    query = f"SELECT min(+{_SEQ[gm]}) FROM log WHERE event = ?"
                    firsts[event] = self._execute(query, (event,)).fetchone()[0]
                entry = replace(
                    read_entry(stored),
                    seq=seq,
                    first=firsts.setdefault(event, seq),
                    at=_iso(at),
                    evening=_iso(evening),
                    undoable=bool(undoable),
                    undone=bool(undone),
                    revealed=bool(revealed),
                )
                entries.append(entry if gm else self._for_players(entry))
        return entries

    def _for_players(self, entry: Entry, numbered_as_gm: bool = False) -> Entry:
        """An entry less any words that an undo takes back, which an undo or a redo would quote.

        This is done as the log is read, because a redo brings the words back.
        """
        if entry.undone and is_withdrawn_when_undone(entry.fact):
            return withdrawn(entry)
        if isinstance(entry.fact, Undone | Redone):
            query = f"SELECT entry FROM log WHERE {_SEQ[numbered_as_gm]} = ?"
            row = self._execute(query, (entry.fact.passage.first,)).fetchone()
            if row and is_withdrawn_when_undone((quoted := read_entry(row[0])).fact):
                return without_quotation(entry, entry.fact, quoted)
        return entry


def _line(entry: bytes, masked: bytes | None) -> EntryVersions:
    return EntryVersions(decode_entry(entry), decode_entry(masked) if masked else None)


def _iso(seconds: int) -> str:
    return datetime.fromtimestamp(read_time(seconds), UTC).isoformat()
