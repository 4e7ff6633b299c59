"""The campaign's SQLite file: making it, opening it safely, and its transactions.

We use SQLite's rollback journal and not its write-ahead log, with `synchronous = EXTRA`. So once a
transaction ends, all of it is on disk in the one file, and a copy of that file is a whole backup.
"""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from highfive import limits
from highfive.errors import DamagedError, RunningError, StoreError
from highfive.store.explain import damaged, explained
from highfive.store.lock import is_empty, locked
from highfive.store.recovery import leftovers, stamp
from highfive.store.recovery.stamp import Header
from highfive.store.schema import SCHEMA, VERSION
from highfive.text import counted, tidy

# How long to wait for another program to let go of the file. While a server waits, so does the
# whole table, so it soon raises BusyError and leaves its caller to try again.
_COMMAND_WAIT_MS = 10_000
_SERVER_WAIT_MS = 10
_PAGES_A_STEP = 256

CAN_COPY_BESIDE_PLAY = sqlite3.threadsafety == 3
"""Whether this build of SQLite lets two threads use one connection."""


class Database:
    """An open campaign file. Its methods turn SQLite's errors into ours."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path, self.connection = path, connection
        self.execute = connection.execute
        self._watch: stamp.Watch | None = None
        """Only a file that is open for play has one."""
        self._copying, self._closing = threading.Lock(), False

    @classmethod
    def create(cls, path: Path, fill: Callable[["Database"], None]) -> None:
        """Make a campaign, whole or not at all. The caller holds its lock."""
        with (
            explained(path),
            leftovers.drafted(path) as draft,
            closing(cls(path, _connect(draft))) as database,
        ):
            _make_durable(database.connection)
            database.connection.executescript(f"BEGIN; {SCHEMA} COMMIT;")
            with database.transaction():
                fill(database)

    @classmethod
    def open(cls, path: Path) -> "Database":
        """Open a campaign for play, if it is whole. The caller holds its lock."""
        check_header(path)
        with explained(path), ExitStack() as on_failure:
            leftovers.set_aside_foreign_journal(path)
            database = on_failure.enter_context(closing(cls(path, _connect(path))))
            database.check_whole()
            _make_durable(database.connection)
            database._watch = stamp.Watch(path)
            database._watch.remember(stamp.page_number(database.connection))
            database.execute(f"PRAGMA busy_timeout = {_SERVER_WAIT_MS}")
            on_failure.pop_all()
        return database

    @classmethod
    def open_to_read(cls, path: Path) -> "Database":
        """Open a campaign that may be damaged, or that a server may be running."""
        check_header(path)
        with explained(path):
            if leftovers.has_foreign_journal(path):
                with suppress(RunningError), locked(path):
                    leftovers.set_aside_foreign_journal(path)
            connection = _connect(path)
            connection.execute("PRAGMA query_only = ON")
            # This also makes SQLite read what is left of a file that was cut short.
            connection.execute("PRAGMA writable_schema = ON")
        return cls(path, connection)

    def copy_to(self, path: Path, check: Callable[["Database"], object] | None = None) -> None:
        """Make `path` a copy of this campaign, if the copy is whole and `check` raises nothing.

        It may run in another thread during play, if `CAN_COPY_BESIDE_PLAY`. SQLite carries each
        write that is made meanwhile over to the copy, so that is of the campaign as it ends up.
        """
        with explained(path), leftovers.drafted(path) as draft:
            with closing(_connect(draft)) as target, draft.open("r+b") as file:
                # A draft that is cut off is thrown away, so it needs no journal.
                target.execute("PRAGMA journal_mode = OFF")
                target.execute("PRAGMA synchronous = OFF")

                def between_steps(*_: int) -> None:
                    if self._closing:
                        raise StoreError("The campaign was closed before it was copied.")
                    # One large flush at the end would hold up the game's own.
                    os.fsync(file.fileno())

                with self._copying:
                    self.connection.backup(
                        target, pages=_PAGES_A_STEP, progress=between_steps, sleep=0.005
                    )
            with closing(Database(draft, _connect(draft))) as copy:
                copy.check_whole()
                if check:
                    check(copy)

    def close(self) -> None:
        self._closing = True
        with self._copying:
            self.connection.close()
        if self._watch:
            self._watch.close()

    def check_whole(self) -> None:
        """Refuse a file that is cut short or has a corrupt page."""
        with explained(self.path):
            # SQLite overlooks a last page that is only partly there, so we measure the file.
            self._wait_or_recover()
            found = _read_header(self.path)
            # A running server may have written that header, and not yet the pages.
            self._wait_or_recover()
            missing = found.pages * found.page_size - self.path.stat().st_size
            if missing > 0:
                raise damaged(self.path, f"it is cut short by {counted(missing, 'byte')}")
            if self.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise damaged(self.path, "some of its pages are corrupt")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Put this around any read. It refuses a file that was replaced during play."""
        with explained(self.path):
            if not self.connection.in_transaction:
                self._check_unchanged()
            yield

    @contextmanager
    def at_one_moment(self) -> Iterator[None]:
        """Let nobody write between several reads. Keep it brief, as a server has to wait."""
        with self.reading():
            self.execute("BEGIN")
            try:
                yield
            finally:
                self.connection.rollback()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it is on disk when this ends, or none of it is."""
        with explained(self.path):
            self._check_still_there()
            self._check_unchanged()
            # The lock is taken at once, so that a busy file is met before any work is done.
            self.execute("BEGIN EXCLUSIVE")
            try:
                # Another program may have written just before we took the lock.
                self._check_unchanged()
                stamp.renew(self.connection)
                with self._rows_within_limit():
                    yield
                stamp_page = stamp.page_number(self.connection)
                self.execute("COMMIT")
            except BaseException:
                self._roll_back()
                raise
            if self._watch:
                self._watch.remember(stamp_page)

    @contextmanager
    def _rows_within_limit(self) -> Iterator[None]:
        """In play, refuse an event that is too large for its export to be imported.

        The limit is lifted afterwards, as it would also stop a larger, older row from being read.
        """
        usual = self.connection.getlimit(sqlite3.SQLITE_LIMIT_LENGTH)
        if self._watch:
            self.connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.EVENT_BYTES)
        try:
            yield
        finally:
            self.connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, usual)

    def _wait_or_recover(self) -> None:
        """Read from the file, so that SQLite waits for a write or rolls back a broken one."""
        with suppress(DamagedError), explained(self.path):
            self.execute("PRAGMA schema_version")

    def _roll_back(self) -> None:
        self.connection.rollback()
        # After a failure of the disk, SQLite puts the old pages back only at the next read.
        with suppress(StoreError):
            self._wait_or_recover()

    def _check_still_there(self) -> None:
        """Refuse to write to a deleted file. It can still be read, so an export can rescue it."""
        if self._watch and self._watch.is_gone():
            raise StoreError(
                f"{tidy(self.path.name)} was moved or deleted during play, so nothing more can be "
                "saved. Put it back, or download an export before you stop the server."
            )

    def _check_unchanged(self) -> None:
        if self._watch and self._watch.has_changed():
            raise StoreError(
                f"{tidy(self.path.name)} was replaced or changed during play, so this server has "
                "stopped using it. Stop the server and start it again."
            )


def check_header(path: Path) -> None:
    """Refuse an empty, foreign or newer file without letting SQLite touch it."""
    if is_empty(path):
        raise StoreError(
            f"{leftovers.describe_empty(path)} Name another file, or restore a backup with "
            "`highfive table import`."
        )
    found, shown = _read_header(path), tidy(str(path))
    if not found.is_campaign:
        raise StoreError(
            f"{shown} is not a High Five campaign, or its start is damaged. It was not changed. "
            "Name another file. An export is restored with `highfive table import`."
        )
    if found.version > VERSION:
        raise StoreError(
            f"{shown} was saved by a newer High Five (format {found.version}, and this one reads "
            f"{VERSION}). It was not changed. Upgrade to open it."
        )


def sqlite_uri(path: PurePath) -> str:
    """Write an absolute path as a URI. SQLite refuses a host, so a server stays in the path."""
    text = path.as_posix()
    if not text.startswith("/"):
        text = f"/{text}"  # It begins with a drive's letter.
    return f"file://{quote(os.fsencode(text), safe='/:')}"


def _read_header(path: Path) -> Header:
    with explained(path), path.open("rb") as file:
        return Header.of(file.read(stamp.HEADER_SIZE))


def _connect(path: Path) -> sqlite3.Connection:
    # One thread at a time uses it, but not always the one that opened it.
    return sqlite3.connect(
        f"{sqlite_uri(path.resolve())}?mode=rw",
        uri=True,
        timeout=_COMMAND_WAIT_MS / 1000,
        isolation_level=None,
        check_same_thread=False,
    )


def _make_durable(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA journal_mode = DELETE")
    connection.execute("PRAGMA synchronous = EXTRA")
    # On macOS, a plain fsync leaves the data in the drive's cache, where a power cut loses it.
    connection.execute("PRAGMA fullfsync = ON")
