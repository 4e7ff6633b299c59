"""Restoring a campaign from an export, or from a copy of its file."""

import logging
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import DecodeError, Raw, convert, json, structs

from highfive.errors import DamagedError, HighFiveError, StoreError
from highfive.game.state import GM
from highfive.photos import Picture
from highfive.store import pictures
from highfive.store.campaign import Campaign
from highfive.store.database import Database
from highfive.store.decoding import decode_record
from highfive.store.event import Event
from highfive.store.explain import explained
from highfive.store.export.reading import ExportFile, not_whole, open_export
from highfive.store.export.unnumbered import Unnumbered
from highfive.store.export.writing import KIND, VERSION
from highfive.store.journal import Journal
from highfive.store.lock import is_new, locked
from highfive.store.recovery.header import SQLITE_MAGIC
from highfive.store.recovery.playable import check_playable
from highfive.store.recovery.salvage import LAST_SECOND, forget_undo, read_snapshot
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

    check_free()  # before a lock file is left beside someone else's file
    with locked(path):
        check_free()
        if _is_database(source):
            _import_copy(source, path.resolve())
        else:
            _import_export(source, path.resolve())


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


def _import_export(source: Path, path: Path) -> None:
    with open_export(source) as file:
        if file.fields.get("format") != KIND:
            raise not_whole(source, f'it lacks "format": "{KIND}"')
        version = file.fields.get("version")
        if version not in range(1, VERSION + 1):
            raise HighFiveError(
                f"This export has version {quote(str(version))}, and this release reads "
                f"{VERSION}. If the file is newer, upgrade High Five."
            )
        Database.create(path, partial(_replay, source, file))
    if "undo_lost" in file.fields:  # true or false, it comes only with a list of losses
        logging.getLogger("highfive").warning(
            'This export came from a damaged file. "lost", at its end, lists what it lacks.'
        )


def _replay(source: Path, file: ExportFile, database: Database) -> None:
    journal = Journal(database)
    Seats(database).initialise()
    count, unnumbered = file.fields.get("count"), Unnumbered()
    place, number = "its events", 0
    try:
        for number, plain in enumerate(file.items("events"), 1):
            place = f"event {number}"
            event = _checked(journal, _decoded(plain))
            if count is None and "number" not in plain:
                unnumbered.check(number, plain)
            else:
                _check_number(number, plain.get("number"), count)
            journal.append(event)
        place = "its pictures"
        _restore_pictures(file, database)
        place = "its end"
        if count not in (None, number):
            raise ValueError(f"it has {number} events, and was written with {count}")
        if file.fields.get("undo_lost"):
            forget_undo(database)
        place = "the game that it ends on"
        _try_out(Campaign(database))
    except (ValueError, DecodeError, LookupError, OverflowError) as error:
        # A failure of the disk is no fault of the export's.
        if isinstance(error, StoreError) and error.__cause__:
            raise
        raise not_whole(source, f"{place}: {error}") from None


def _restore_pictures(file: ExportFile, database: Database) -> None:
    kept = pictures.Pictures(database)
    for plain in file.items("pictures"):
        picture = convert(plain, Picture)
        if kept.sender(picture.id):
            raise ValueError("one is there twice")
        kept.put(picture)


def _check_number(place: int, number: object, count: object) -> None:
    if count is None:
        raise ValueError('it is numbered, so the export should end with a "count"')
    if number != place:
        raise ValueError(f"its number is {number}, so an event is repeated, missing or moved")


def _decoded(plain: Any) -> Event:
    return json.decode(json.encode(plain), type=Event)


def _checked(journal: Journal, event: Event) -> Event:
    if not 0 <= event.at < LAST_SECOND or not event.lines:
        raise ValueError("it needs a time and a log entry")
    if event.undoes:
        latest = (journal.to_undo(), journal.to_redo())
        if event.undoes not in [each.undoes for each in latest if each]:
            raise ValueError("it undoes an event that is not the latest")
    if any(line.to for line in event.lines):
        raise ValueError("it is addressed to a seat, and an export has none")
    changes = {key: Raw(json.encode(decode_record(key, raw))) for key, raw in event.changes.items()}
    return structs.replace(event, changes=changes)


def _try_out(campaign: Campaign) -> None:
    """Do what a server would, so that an edited file fails now and not at the table."""
    check_playable(campaign.game)
    campaign.view(GM)
