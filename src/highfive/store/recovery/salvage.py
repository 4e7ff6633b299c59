"""Reading a campaign's events back out of its file, however much of it is damaged.

What comes out can always be replayed. An entry or an event that cannot be read leaves a blank in
its place, so that the rest keep their numbers, and a last event leads to the game as it stood.
"""

from collections.abc import Iterator
from itertools import groupby, zip_longest
from operator import itemgetter
from typing import Any

from msgspec import DecodeError, Raw, json
from msgspec.structs import asdict, replace

from highfive.errors import DamagedError
from highfive.game.log import Entry, EntryVersions
from highfive.game.records import Setup, Stored
from highfive.game.state import Game
from highfive.rules import settings
from highfive.rules.character import checked
from highfive.rules.edition import edition
from highfive.store.database import Database
from highfive.store.decoding import decode_changes, decode_entry, decode_record
from highfive.store.event import Event
from highfive.store.recovery.rows import Row, Rows, readable
from highfive.text import tidy

Records = dict[str, Stored]

LAST_SECOND = 253_402_000_000
"""The latest time that every time zone can show."""
LOST_ENTRY = Entry("lost", "This entry was lost to damage in the campaign's file.")

_LOST_LINE = EntryVersions(replace(LOST_ENTRY, secret=True))
_REPAIRED = Entry("lost", "The game was recovered from a damaged file.", secret=True)
_LOSSES_LISTED = 100
# These records refer to characters, any of whom may have been lost.
_UNDER_WAY = ("battle", "call")
# A damaged column can hold a value of any type.
_UNREADABLE = (DecodeError, UnicodeDecodeError, TypeError, AttributeError, RecursionError)


def read_entry(stored: Any) -> Entry:
    """Decode a stored entry, or give LOST_ENTRY if it is damaged."""
    try:
        return decode_entry(stored)
    except _UNREADABLE:
        return LOST_ENTRY


def read_time(stored: Any, otherwise: int = 0) -> int:
    """Give a stored time in seconds since 1970, or `otherwise` if it is damaged."""
    return stored if isinstance(stored, int) and 0 <= stored < LAST_SECOND else otherwise


def read_snapshot(database: Database) -> Records:
    """The game as it stands, or no records if any of them cannot be read."""
    rows = readable(database, "SELECT key, value FROM records")
    try:
        return {key: record for key, value in rows if (record := decode_record(key, value))}
    except _UNREADABLE:
        return {}


def campaign_name(database: Database) -> str:
    """The campaign's name, or the file's name if that cannot be read."""
    snapshot = read_snapshot(database)
    return Game(snapshot, {}).setup.name if "setup" in snapshot else database.path.stem


def forget_undo(database: Database) -> None:
    """Make every event so far final, inside a transaction."""
    database.execute("UPDATE events SET before = NULL WHERE NOT undone")


def check_playable(game: Game) -> None:
    """Raise ValueError or LookupError if a server could not run this game."""
    settings.apply({}, settings.as_keys(asdict(game.rules)))
    for member in game.members():
        # Numbering a very long name can leave two spaces in it, which do no harm.
        sheet = member.sheet.replace(name=member.name.replace("  ", " "))
        if checked(sheet, game.rules) != sheet:
            raise ValueError(f"{member.sheet.name} has untidy text")
        if game.member(member.id) != member:
            raise ValueError(f"{member.sheet.name} is under another's id")
        game.status(member.id)
    if game.fight:
        game.fight.due()


def _is_playable(records: Records) -> bool:
    try:
        check_playable(Game(records, {}))
    except (ValueError, LookupError):
        return False
    return True


def _playable_part(records: Records) -> Records:
    """The rules and everyone who is whole, with no fight or call under way."""
    setup: Records = {key: record for key, record in records.items() if key == "setup"}
    if not _is_playable(setup):
        setup = {"setup": Setup("Our campaign", edition())}
    by_owner: dict[str, Records] = {}
    for key, record in records.items():
        if key not in ("setup", *_UNDER_WAY):
            owner = key.partition(":")[2]
            by_owner.setdefault(owner, {})[key] = record
    kept = dict(setup)
    for owned in by_owner.values():
        if _is_playable(setup | owned):
            kept |= owned
    return kept


class History:
    """A campaign's events up to the moment when this was made. Read them once."""

    def __init__(self, database: Database) -> None:
        with database.at_one_moment():
            self._events = Rows(database, "events", "at, changes, before NOT NULL, undoes, reveals")
            self._log = Rows(database, "log", "event, entry, masked, public_seq IS NULL")
            self._snapshot = read_snapshot(database)
        if not (self._events.last or self._log.last or self._snapshot):
            raise DamagedError(
                f"{tidy(database.path.name)} is damaged, and none of its game can be read. "
                "Restore a backup with `highfive table import`."
            )
        self.undo_lost = False
        """Whether undoing these events might now lead to a game that never was."""
        self._losses: list[str] = []
        self._unlisted_losses = 0
        self._rebuilt = False
        self._replayed: Records = {}
        self._can_undo: list[int] = []
        self._can_redo: list[tuple[int, int]] = []
        """Each undo's number, with that of the event that it took back."""
        self._time = 0

    def events(self) -> Iterator[Event]:
        by_event = groupby(self._lines(), key=itemgetter(0))
        all_lines = ([line for _, line in group] for _, group in by_event)
        for number, (row, lines) in enumerate(zip_longest(self._events, all_lines), 1):
            yield self._event(number, row, lines or [_LOST_LINE])
        if repair := self._repair():
            yield repair

    def losses(self) -> list[str]:
        """What could not be read, in sentences. It is complete once the events have been read."""
        found = list(self._losses)
        if self._unlisted_losses:
            found.append(f"{self._unlisted_losses:,} more like these are not listed.")
        if self._events.end_is_damaged or self._log.end_is_damaged:
            found.append("The end of the log is damaged, so its last entries may be missing.")
        if self._rebuilt:
            found.append("The game was rebuilt from what is left. Check that it is as you left it.")
        if self.undo_lost:
            found.append("Nothing from before this export can be undone.")
        return found

    def lose(self, what: str) -> None:
        """Add something that could not be read to the list of losses."""
        if len(self._losses) < _LOSSES_LISTED:
            self._losses.append(f"{what} was unreadable, and is left blank.")
        else:
            self._unlisted_losses += 1

    def _lines(self) -> Iterator[tuple[int, EntryVersions]]:
        """Each entry of the log, after the number of its event.

        Every event has at least one entry, so that number rises by at most one for each entry. A
        row whose number does otherwise is damaged.
        """
        last_seq = last_event = 0
        for seq, row in enumerate(self._log, 1):
            possible = range(max(last_event, 1), last_event + seq - last_seq + 1)
            if row is None or not isinstance(row[0], int) or row[0] not in possible:
                self.lose(f"Entry {seq}")
                continue
            event, *versions = row
            for skipped in range(1, seq - last_seq):
                yield min(last_event + skipped, event), _LOST_LINE
            yield event, self._line(seq, *versions)
            last_seq, last_event = seq, event

    def _line(self, seq: int, stored: Any, stored_masked: Any, secret: bool) -> EntryVersions:
        entry = read_entry(stored)
        masked = None if stored_masked is None else read_entry(stored_masked)
        if entry is LOST_ENTRY:
            self.lose(f"Entry {seq}")
        elif masked is LOST_ENTRY:
            self.lose(f"What players saw of entry {seq}")
        if secret and not entry.secret:
            entry = replace(entry, secret=True)
        return EntryVersions(entry, masked)

    def _event(self, number: int, row: Row | None, lines: list[EntryVersions]) -> Event:
        if row is None:
            self.lose(f"Event {number}")
            self.undo_lost = True
            return Event(self._time, lines)
        at, changes, undoable, undoes, reveals = row
        self._time = read_time(at, otherwise=self._time)
        if self._time != at:
            self.lose(f"The time of event {number}")
        if undoes is not None and not self._take_back(undoes, by=number):
            self.lose(f"The step that event {number} undid")
            self.undo_lost, undoes = True, None
        if undoable:
            self._can_undo.append(number)
            self._can_redo.clear()
        if not isinstance(reveals, int):
            reveals = None
        changes = self._replay(number, changes)
        return Event(self._time, lines, changes, bool(undoable), undoes, reveals)

    def _take_back(self, number: object, by: int) -> bool:
        """Follow an undo or a redo, and say whether it took back the event that it should."""
        if self._can_undo and self._can_undo[-1] == number:
            self._can_redo.append((by, self._can_undo.pop()))
            return True
        if self._can_redo and self._can_redo[-1][0] == number:
            self._can_undo.append(self._can_redo.pop()[1])
            return True
        return False

    def _replay(self, number: int, stored: Any) -> dict[str, Raw]:
        """An event's changes, or none if any of them cannot be read."""
        try:
            changes = decode_changes(stored)
            records = {key: decode_record(key, value) for key, value in changes.items()}
        except _UNREADABLE:
            self.lose(f"What event {number} changed")
            self.undo_lost = True
            return {}
        for key, record in records.items():
            if record is None:
                self._replayed.pop(key, None)
            else:
                self._replayed[key] = record
        # The stored bytes are not copied, as they may be damaged in a field that decoding skipped.
        return {key: Raw(json.encode(record)) for key, record in records.items()}

    def _repair(self) -> Event | None:
        """If replaying did not give the best game that we know, an event that leads there."""
        snapshot_is_playable = _is_playable(self._snapshot)  # An import will check the same.
        if snapshot_is_playable and self._replayed == self._snapshot:
            return None
        self._rebuilt = True
        if snapshot_is_playable:
            best = self._snapshot
        elif not self.undo_lost and _is_playable(self._replayed):
            return None
        else:
            best = _playable_part(self._replayed | self._snapshot)
        changes = {
            key: Raw(json.encode(best.get(key)))
            for key in self._replayed | best
            if best.get(key) != self._replayed.get(key)
        }
        self.undo_lost = True
        return Event(self._time, [EntryVersions(_REPAIRED)], changes)
