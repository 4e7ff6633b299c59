"""Restoring a campaign from an export, or from a copy of its file.

An export is replayed into a new file, an event at a time, which rebuilds the log, the snapshot and
what each undo would restore. That file takes the campaign's name only once all of it is checked.
"""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import DecodeError, Raw, json, structs

from highfive.errors import DamagedError, HighFiveError, StoreError
from highfive.game.state import GM
from highfive.jargon import problem_of
from highfive.photos import Picture
from highfive.store.campaign import Campaign
from highfive.store.database import Database
from highfive.store.decoding import decode_record
from highfive.store.event import Event
from highfive.store.explain import explained
from highfive.store.export.reading import read_parts
from highfive.store.export.unnumbered import UnnumberedEvents
from highfive.store.export.writing import KIND, VERSION
from highfive.store.journal import Journal
from highfive.store.lock import is_empty, is_new, locked
from highfive.store.pictures import Pictures
from highfive.store.recovery import leftovers
from highfive.store.recovery.salvage import LAST_SECOND, check_playable, forget_undo, read_snapshot
from highfive.store.recovery.stamp import SQLITE_MAGIC
from highfive.store.seats import Seats
from highfive.text import quote, tidy


def import_campaign(source: Path, path: Path, replace: bool = False) -> None:
    """Restore an export, or a copy of a campaign's file. If it is not whole, nothing changes.

    With `replace`, a file that is already at `path` is kept beside it under another name.
    """

    def check_free() -> None:
        if not is_new(path) and not (replace and path.is_file()):
            raise StoreError(
                f"{tidy(str(path))} already exists, and was not changed. "
                "Name a new file, or replace a campaign with `highfive table import --replace`."
            )

    if is_empty(source):
        raise HighFiveError(f"{leftovers.describe_empty(source)} Name another backup.")
    check_free()  # This comes first, so that no lock is left beside a foreign file.
    with locked(path):
        check_free()
        was_empty = is_empty(path)
        if _is_database(source):
            _import_copy(source, path.resolve())
        else:
            Database.create(path.resolve(), partial(_import_export, source))
    if was_empty:
        logging.getLogger("highfive").warning(
            "%s was empty (0 bytes), so the backup has taken its place.", tidy(path.name)
        )


def _is_database(source: Path) -> bool:
    with explained(source):
        if not source.is_file():
            return False
        with source.open("rb") as file:
            return file.read(len(SQLITE_MAGIC)) == SQLITE_MAGIC


def _import_copy(source: Path, path: Path) -> None:
    if path.exists() and source.samefile(path):
        raise HighFiveError("That is the campaign itself. Name a backup of it first.")
    with closing(Database.open_to_read(source)) as backup:
        backup.check_whole()
        if "setup" not in read_snapshot(backup):
            raise DamagedError(
                f"{tidy(source.name)} is damaged. Export it with `highfive table export`, "
                "which saves what can still be read, and import that."
            )
        backup.copy_to(path)


def _import_export(source: Path, database: Database) -> None:
    replay = _Replay(database)
    try:
        with source.open("rb") as file:
            for key, part in read_parts(file):
                replay.add(key, part)
        replay.finish()
    except OSError as error:
        raise HighFiveError(
            f"Cannot read {tidy(str(source))}: {error.strerror}. Check the file's name."
        ) from None
    except HighFiveError:
        raise
    except (ValueError, DecodeError) as error:
        cause = tidy(problem_of(error, "it").cause)[:300]
        raise HighFiveError(
            f"{tidy(str(source))} is not a whole campaign export ({cause}). "
            "Export the campaign again or, if a newer High Five wrote it, upgrade."
        ) from None
    if "lost" in replay.fields:
        logging.getLogger("highfive").warning(
            'This export came from a damaged file. "lost", at its end, lists what it lacks.'
        )


@contextmanager
def _checking(place: str) -> Iterator[None]:
    """Turn whatever shows a part of the export to be wrong into a ValueError that says where."""
    try:
        yield
    except StoreError:
        raise  # A failure of the disk is no fault of the export's.
    except LookupError:
        raise ValueError(f"{place}: it refers to something that is missing") from None
    except OverflowError:
        raise ValueError(f"{place}: it holds a number that is too large") from None
    except (ValueError, DecodeError) as error:
        raise ValueError(f"{place}: {problem_of(error, 'it').cause}") from None


class _ExportedEvent(Event, frozen=True):
    number: int | None = None
    """Release 1.0.0 wrote none."""


class _Replay:
    """Fills a new campaign from the parts of an export, in whatever order its keys come."""

    def __init__(self, database: Database) -> None:
        self.fields: dict[str, Any] = {}
        self._database = database
        self._journal, self._pictures = Journal(database), Pictures(database)
        self._events = 0
        self._unnumbered: UnnumberedEvents | None = None
        Seats(database).initialise()

    def add(self, key: str, part: bytearray) -> None:
        if key == "events":
            self._events += 1
            with _checking(f"event {self._events}"):
                self._add_event(json.decode(part, type=_ExportedEvent))
        elif key == "pictures":
            with _checking("its pictures"):
                self._add_picture(json.decode(part, type=Picture))
        else:
            self.fields[key] = json.decode(part)
            if "format" in self.fields and "version" in self.fields:
                self._check_format()

    def finish(self) -> None:
        self._check_format()
        count = self.fields.get("count")
        if count is None and not self._unnumbered:
            raise ValueError('it lacks its "count" of events')
        if count not in (None, self._events):
            raise ValueError(f"it has {self._events} events, and was written with {count}")
        if self.fields.get("undo_lost"):
            forget_undo(self._database)
        with _checking("the game that it ends on"):
            # Do what a server would, so that an edited file fails now and not at the table.
            campaign = Campaign(self._database)
            check_playable(campaign.game)
            campaign.view(GM)

    def _check_format(self) -> None:
        if self.fields.get("format") != KIND:
            raise ValueError(f'it lacks "format": "{KIND}"')
        if (version := self.fields.get("version")) not in range(1, VERSION + 1):
            raise HighFiveError(
                f"This export has version {quote(str(version))}, and this release reads 1 to "
                f"{VERSION}. If the file is newer, upgrade High Five."
            )

    def _add_event(self, event: _ExportedEvent) -> None:
        if not 0 <= event.at < LAST_SECOND or not event.lines:
            raise ValueError("it needs a time and a log entry")
        if event.undoes:
            latest = (self._journal.to_undo(), self._journal.to_redo())
            if event.undoes not in [each.undoes for each in latest if each]:
                raise ValueError("it undoes an event that is not the latest")
        if any(line.to for line in event.lines):
            raise ValueError("it is addressed to a seat, and an export has none")
        # Decoding each record checks it, and brings it up to the present format.
        records = {key: decode_record(key, raw) for key, raw in event.changes.items()}
        if self._events == 1 and event.number is None:
            self._unnumbered = UnnumberedEvents()
        if self._unnumbered and event.number is None:
            self._unnumbered.check(self._events, event, records)
        elif self._unnumbered or event.number != self._events:
            raise ValueError("its number is wrong, so an event is repeated, missing or moved")
        changes = {key: Raw(json.encode(record)) for key, record in records.items()}
        self._journal.append(structs.replace(event, changes=changes))

    def _add_picture(self, picture: Picture) -> None:
        if self._pictures.sender(picture.id):
            raise ValueError("one is there twice")
        self._pictures.put(picture)
