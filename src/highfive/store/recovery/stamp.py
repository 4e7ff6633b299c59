"""Telling one state of a campaign's file from every other.

Each transaction begins by writing a random stamp, beside the one that it replaces, in a table of
one row. That row never leaves its page, so it can be read from the file or from a rollback journal
without SQLite, which would answer from its cache or play the journal back.

The stamp has two uses. `Watch` notices by it that a file was replaced during play, and `leftovers`
tells by it a file's own journal from one that SQLite would wrongly play into a restored backup.
"""

import os
import secrets
import sqlite3
from pathlib import Path
from typing import NamedTuple

from highfive.store.schema import APPLICATION_ID

HEADER_SIZE = 100
SQLITE_MAGIC = b"SQLite format 3\0"
# This is not valid UTF-8, so nothing that a user types can be taken for it.
_MARK = b"\xffstamp\xff"
_LENGTH = 16


class Header(NamedTuple):
    """The start of a database, as SQLite's file format lays it out."""

    is_campaign: bool
    version: int
    page_size: int
    pages: int
    commits: int
    """SQLite's change counter, which every program's commit raises by one."""

    @classmethod
    def of(cls, data: bytes) -> "Header":
        def number(start: int, length: int = 4) -> int:
            return int.from_bytes(data[start : start + length])

        page_size = number(16, 2)
        return cls(
            is_campaign=data.startswith(SQLITE_MAGIC) and number(68) == APPLICATION_ID,
            version=number(60),
            page_size=65_536 if page_size == 1 else page_size,
            pages=number(28),
            commits=number(24),
        )


class Stamps(NamedTuple):
    current: bytes
    previous: bytes


def stamps_in(page: bytes) -> Stamps | None:
    _, found, rest = page.partition(_MARK)
    return Stamps(rest[:_LENGTH], rest[_LENGTH : 2 * _LENGTH]) if found else None


def renew(connection: sqlite3.Connection) -> None:
    """Stamp the transaction that has just begun, adding the table if the file lacks it."""
    connection.execute("CREATE TABLE IF NOT EXISTS stamp (value BLOB NOT NULL)")
    row = connection.execute("SELECT CAST(value AS BLOB) FROM stamp").fetchone()
    old = stamps_in(row[0]) if row else None
    value = _MARK + secrets.token_bytes(_LENGTH) + (old.current if old else bytes(_LENGTH))
    connection.execute("REPLACE INTO stamp (rowid, value) VALUES (1, ?)", (value,))


def page_number(connection: sqlite3.Connection) -> int:
    """The page that holds the stamp, or the first page if there is no stamp yet."""
    row = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'stamp'").fetchone()
    return int(row[0]) if row else 1


class Watch:
    """Notices when a file is no longer as we left it.

    The file stays open, because on POSIX closing it would drop SQLite's locks on it too.
    """

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._file = self._path.open("rb", buffering=0)
        self._identity = os.fstat(self._file.fileno())
        self._page_size = Header.of(self._read(0, HEADER_SIZE)).page_size
        self.remember(stamp_page=1)

    def close(self) -> None:
        self._file.close()

    def remember(self, stamp_page: int) -> None:
        """Note the file's present state, for `has_changed` to compare with."""
        self._stamp_page = stamp_page
        self._left = self._fingerprint()

    def is_gone(self) -> bool:
        """Whether the file has been moved or deleted."""
        return not self._path.exists()

    def has_changed(self) -> bool:
        """Whether another file has taken its name, or something else has written to it."""
        try:
            if not os.path.samestat(self._path.stat(), self._identity):
                return True
        except FileNotFoundError:
            pass
        return self._fingerprint() != self._left

    def _fingerprint(self) -> tuple[int, bytes, bytes]:
        size = self._file.seek(0, os.SEEK_END)
        page = self._read((self._stamp_page - 1) * self._page_size, self._page_size)
        return size, self._read(0, HEADER_SIZE), page

    def _read(self, start: int, length: int) -> bytes:
        self._file.seek(start)
        return self._file.read(length)
