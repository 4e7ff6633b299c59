"""Turning the failures of SQLite and of the disk into refusals that give a cause and a fix."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from highfive import limits
from highfive.errors import BusyError, DamagedError, HighFiveError, LimitError, StoreError
from highfive.text import tidy


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Raise one of our errors in place of any failure to read or write this file."""
    try:
        yield
    except (sqlite3.Error, OSError, msgspec.DecodeError, UnicodeDecodeError) as error:
        raise _refusal(path, error) from error


def damaged(path: Path, cause: str) -> DamagedError:
    return DamagedError(
        f"{tidy(path.name)} is damaged ({tidy(cause)[:100]}). `highfive table export` saves what "
        "can still be read, and `highfive table import` restores that or a backup."
    )


def _refusal(path: Path, error: Exception) -> HighFiveError:
    name, code = tidy(path.name), getattr(error, "sqlite_errorname", "")
    cannot_open = code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM"))
    if _is_too_many_files(error) or (cannot_open and not _can_open_another_file()):
        return StoreError(
            f"{name} cannot be used just now, as High Five has as many files open as the system "
            "allows. Try again. If this goes on, raise the limit (`ulimit -n`) and restart it."
        )
    if isinstance(error, OSError):
        return StoreError(
            f"Cannot use {tidy(str(path))}: {error.strerror}. Check the name and the disk."
        )
    if code == "SQLITE_TOOBIG":
        return LimitError(
            f"One step can change at most {limits.EVENT_BYTES:,} bytes of a campaign, counting "
            "what an undo would restore. Do it in parts, such as an encounter at a time."
        )
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return BusyError(f"Another program is holding {name}. Close it and try again.")
    if code.startswith(("SQLITE_IOERR_READ", "SQLITE_IOERR_CORRUPTFS")):
        return damaged(path, "the disk cannot read part of it")
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return StoreError(
            f"The disk is full or failing, so {name} cannot be written. "
            "Free some space and try again."
        )
    if cannot_open:
        return StoreError(
            f"{name} cannot be written. Check that it and its folder are still there, and writable."
        )
    return damaged(path, "part of it cannot be read")


def _is_too_many_files(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.EMFILE, errno.ENFILE)


def _can_open_another_file() -> bool:
    """SQLite does not say why it could not open a file, so we try one that always exists."""
    try:
        os.close(os.open(os.devnull, os.O_RDONLY))
    except OSError as error:
        return not _is_too_many_files(error)
    return True
