"""What a crash leaves beside a campaign, and keeping it out of any other file.

SQLite undoes an unfinished write by copying old pages back from `NAME-journal`. It does not check
that NAME is still the file that they came from, so we do.
"""

import logging
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from highfive.store.lock import is_new
from highfive.store.recovery.stamp import HEADER_SIZE, Header, stamps_in
from highfive.text import listed, tidy

# If another program switched the file to a write-ahead log, that is played back unchecked too.
_JOURNALS = ("-journal", "-wal")
_JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")
# A journal is made of segments. Each begins with the magic, the number of its pages, two numbers
# that we skip, the sector size and the page size.
_SEGMENT_HEAD = struct.Struct(">8sI8xII")
_LARGEST_PAGE = 65_536


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """Give an empty file to fill, and then move it to `path`. What was there is set aside."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.new")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        yield draft
        _set_aside(path, _JOURNALS if is_new(path) else ("", *_JOURNALS))
        draft.replace(path)
    finally:
        for file in (draft, _beside(draft, "-journal")):
            if os.path.exists(file):  # noqa: PTH110 (never raises)
                file.unlink()


def describe_empty(path: Path) -> str:
    """Say that a file has 0 bytes, and name the files beside it that may hold the lost game."""
    path = path.resolve()
    try:
        alike = [
            file.name
            for file in sorted(path.parent.iterdir())
            if file.name.startswith(path.stem) and file.is_file() and file.stat().st_size
        ]
    except OSError:
        alike = []
    beside = [tidy(name) for name in alike if not name.endswith("-lock")]
    found = f" Beside it: {listed(beside, most=10)}." if beside else ""
    return f"{tidy(path.name)} was empty (0 bytes), as a failed copy or sync can leave it.{found}"


def set_aside_journals(path: Path) -> None:
    """Keep an empty file's journals from SQLite, which would delete them."""
    _set_aside(path, _JOURNALS)


def set_aside_foreign_journal(path: Path) -> None:
    """Call this only under the campaign's lock, so that the journal is no running server's."""
    if has_foreign_journal(path):
        _set_aside(path, ("-journal",))


def has_foreign_journal(path: Path) -> bool:
    """Whether SQLite would play back into this file a journal that came from another.

    A journal holds the stamp from before the write that was cut off. The file that it belongs to
    has that stamp as its current one or, if the write got that far, as its previous one.
    """
    path = path.resolve()
    try:
        journal = _beside(path, "-journal").open("rb")
    except FileNotFoundError:
        return False
    with journal, path.open("rb") as file:
        now, before = Header.of(file.read(HEADER_SIZE)), None
        for number, old_page in _old_pages(journal):
            if old := stamps_in(old_page):
                file.seek((number - 1) * len(old_page))
                found = stamps_in(file.read(len(old_page)))
                return found is None or old.current not in (found.current, found.previous)
            if number == 1:
                before = Header.of(old_page)
    # Release 1.0.0 and other programs write no stamps, so we compare the count of commits in the
    # two headers. The journal's own file has the same count, or one more if the write got that far.
    return before is not None and now.commits not in (before.commits, before.commits + 1)


def _old_pages(journal: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """The pages that SQLite would put back, each with its number."""
    start = 0
    while len(head := journal.read(_SEGMENT_HEAD.size)) == _SEGMENT_HEAD.size:
        magic, pages, sector_size, page_size = _SEGMENT_HEAD.unpack(head)
        if magic != _JOURNAL_MAGIC or sector_size < len(head) or page_size > _LARGEST_PAGE:
            return
        journal.seek(start + sector_size)
        for _ in range(pages):
            number, page, checksum = journal.read(4), journal.read(page_size), journal.read(4)
            if not checksum or not any(number):
                return
            yield int.from_bytes(number), page
        # The next segment begins on a whole sector.
        start = journal.seek(-journal.tell() % sector_size, os.SEEK_CUR)


def _set_aside(path: Path, suffixes: tuple[str, ...]) -> None:
    """Rename those of these files that exist, so that a campaign and its journal stay a pair."""
    path = path.resolve()
    for number in count(1):
        spare = _beside(path, f".old-{number}")
        if not any(_beside(spare, suffix).exists() for suffix in ("", *_JOURNALS)):
            break
    for suffix in suffixes:
        old, kept = _beside(path, suffix), _beside(spare, suffix)
        if old.exists():
            old.rename(kept)
            logging.getLogger("highfive").warning(
                "The earlier %s is kept as %s.", tidy(old.name), tidy(str(kept))
            )


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)
