"""A campaign's backups: whole copies of its file, in a folder beside it.

A backup's name says when and why it was made, and which event it ends on, as in
`game.highfive.backups/2026-03-06T19-30-00Z-start-5f2c81d0.highfive`. So there is no index to lose.
"""

import hashlib
import re
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from glob import escape
from pathlib import Path
from typing import Literal, NamedTuple, cast

from highfive.errors import StoreError
from highfive.game.errors import UnknownError
from highfive.store.database import Database
from highfive.store.explain import damaged, explained
from highfive.store.journal import Journal
from highfive.text import quote

Occasion = Literal["start", "during", "end", "asked", "upgrade"]

FOLDER_SUFFIX = ".backups"
ALL_KEPT_FOR = timedelta(days=7)
WEEKLY_KEPT_FOR = timedelta(weeks=13)
ROOM_FOR_PLAY = 50_000_000
"""The bytes of the disk that a backup must leave free."""

_TIME = "%Y-%m-%dT%H-%M-%SZ"
_NAME = re.compile(r"(?P<at>[\dT-]{19}Z)-(?P<occasion>start|during|end|asked)-(?P<ends_on>\w{8})")
_UPGRADE_COPY = re.compile(r"format-\d+(?:-\d+)?")


class Backup(NamedTuple):
    id: str
    at: datetime
    occasion: Occasion
    path: Path
    ends_on: str = ""


def folder_of(campaign: Path) -> Path:
    return campaign.with_name(campaign.name + FOLDER_SUFFIX)


def is_upgrade_copy(path: Path) -> bool:
    """Whether a file is named as a campaign's copy from before an upgrade is."""
    return _UPGRADE_COPY.fullmatch(Path(path.stem).suffix.removeprefix(".")) is not None


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first. Other files in the folder are never listed, and so never removed."""
    found = []
    with explained(campaign):
        in_folder = _times_written(folder_of(campaign).glob("*.highfive"))
        beside = _times_written(campaign.parent.glob(f"{escape(campaign.stem)}.format-*"))
    for path in in_folder:
        if parts := _NAME.fullmatch(path.stem):
            with suppress(ValueError):  # There is no such date.
                at = datetime.strptime(parts["at"], _TIME).replace(tzinfo=UTC)
                occasion = cast(Occasion, parts["occasion"])
                found.append(Backup(path.stem, at, occasion, path, parts["ends_on"]))
    for path in beside:
        if is_upgrade_copy(path) and path.suffix == campaign.suffix:
            at = datetime.fromtimestamp(int(beside[path]), UTC)
            found.append(Backup(Path(path.stem).suffix[1:], at, "upgrade", path))
    written = in_folder | beside
    return sorted(found, key=lambda each: (each.at, written[each.path]), reverse=True)


def _times_written(paths: Iterable[Path]) -> dict[Path, float]:
    """Leaves out a file that has just gone: backups are thinned while others list them."""
    times = {}
    for path in paths:
        with suppress(FileNotFoundError):
            times[path] = path.stat().st_mtime
    return times


def made_by(campaign: Path, now: float) -> list[Backup]:
    """Leaves out any that a wrong clock dated in the future, beside which all others look old."""
    return [backup for backup in backups_of(campaign) if backup.at.timestamp() <= now]


def find_backup(campaign: Path, backup_id: str) -> Backup:
    for backup in backups_of(campaign):
        if backup.id == backup_id:
            return backup
    raise UnknownError(f"There is no backup {quote(backup_id)}. Look at the list again.")


def last_event(database: Database) -> tuple[str, int]:
    """A short mark for the campaign's latest event, and that event's time."""
    query = "SELECT number, at FROM events ORDER BY number DESC LIMIT 1"
    with database.reading():
        number, at = database.execute(query).fetchone()
    return hashlib.sha256(f"{number} {at}".encode()).hexdigest()[:8], at


def make_backup(database: Database, occasion: Occasion, now: float, ends_on: str) -> Backup:
    """Back a campaign up, and then thin its backups. The caller holds its lock."""
    campaign, at = database.path.resolve(), datetime.fromtimestamp(int(now), UTC)
    folder = folder_of(campaign)
    path = folder / f"{at:{_TIME}}-{occasion}-{ends_on}.highfive"
    with explained(folder):
        folder.mkdir(exist_ok=True, mode=0o700)
        for cut_off in folder.glob(".*.new"):
            cut_off.unlink()
        if not path.exists():
            _check_room(campaign, folder)
            copy_checked(database, path)
        for old in to_thin(made_by(campaign, now)):
            with suppress(OSError):  # On Windows, it may be open for a restore.
                old.path.unlink()
    return Backup(path.stem, at, occasion, path, ends_on)


def copy_checked(database: Database, path: Path) -> None:
    """Copy a campaign. The copy gets its name only once it has been opened and its game read."""

    def check(copy: Database) -> None:
        if "setup" not in Journal(copy).records():
            raise damaged(database.path, "its copy has no game")

    database.copy_to(path, check)


def to_thin(backups: Sequence[Backup]) -> list[Backup]:
    """Of some backups, newest first, those that are no longer kept.

    Ages count back from the newest backup, so a campaign that rests loses none.
    """
    dated = [backup for backup in backups if backup.occasion not in ("upgrade", "during")]
    periods: set[str] = set()
    # One from the middle of an evening is wanted only until there is a later one.
    spare = [backup for backup in backups[1:] if backup.occasion == "during"]
    for backup in dated:
        age = dated[0].at - backup.at
        if age <= ALL_KEPT_FOR:
            continue
        period = f"{backup.at:%G week %V}" if age <= WEEKLY_KEPT_FOR else f"{backup.at:%Y-%m}"
        if period in periods:
            spare.append(backup)
        periods.add(period)
    return spare


def _check_room(campaign: Path, folder: Path) -> None:
    needed = campaign.stat().st_size + ROOM_FOR_PLAY
    free = shutil.disk_usage(folder).free
    if free < needed:
        raise StoreError(
            f"The disk is nearly full. Free at least {(needed - free) // 10**6 + 1:,} MB."
        )
