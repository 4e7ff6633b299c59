"""The words of the log, by which entries are found without decoding them all.

A row has the words of both the GM's and the players' version of an entry. So it says only where to
look, and whoever searches must still read the entry through their own log.
"""

from collections.abc import Iterator, Sequence

from highfive.game.log import Entry
from highfive.store.database import Database
from highfive.store.recovery.salvage import read_entry
from highfive.text import fold

_ROWS_AT_ONCE = 4_000
_FOUND_AT_ONCE = 50


def told(entry: Entry) -> str:
    """The part of an entry that is searched, which leaves its arithmetic out."""
    return entry.story or entry.text


def add(database: Database, seq: int, entry: Entry, masked: Entry | None) -> None:
    versions = dict.fromkeys(told(each) for each in (entry, masked) if each)
    row = seq, entry.kind, fold(" ".join(versions))
    database.execute("INSERT INTO words VALUES (?, ?, ?)", row)


def fill(database: Database) -> None:
    """Write the rows that a campaign of an earlier format lacks."""
    query = (
        "SELECT seq, entry, masked FROM log WHERE seq > (SELECT coalesce(max(seq), 0) FROM words)"
    )
    for seq, entry, masked in database.execute(query):
        add(database, seq, read_entry(entry), read_entry(masked) if masked else None)


def positions(
    database: Database, last: int, words: Sequence[str] = (), kind: str | None = None
) -> Iterator[list[int]]:
    """From `last` back, the GM's numbers of the entries that have all these words, or this kind.

    They come in batches, which may be empty. Each is little work, so play can go on between them.
    """
    tests = ["instr(words, ?)" for _ in words] + (["kind = ?"] if kind else [])
    values = [*words, kind] if kind else words
    query = (
        f"SELECT seq FROM words WHERE seq <= ? AND seq > ? AND {' AND '.join(tests)} "
        f"ORDER BY seq DESC LIMIT {_FOUND_AT_ONCE}"
    )
    while last > 0:
        with database.reading():
            rows = database.execute(query, (last, last - _ROWS_AT_ONCE, *values))
            found = [seq for (seq,) in rows]
        yield found
        last = found[-1] - 1 if len(found) == _FOUND_AT_ONCE else last - _ROWS_AT_ONCE
