"""Reading a table whose keys count up from 1, a page at a time, and stepping round damage."""

from collections.abc import Iterator
from typing import Any

from highfive.errors import DamagedError
from highfive.store.database import Database

Row = tuple[Any, ...]
_PAGE = 200
_SMALLEST_ROW_BYTES = 10


class Rows:
    """The rows that a table held when this was made. One that cannot be read is None."""

    def __init__(self, database: Database, table: str, columns: str) -> None:
        self._database, self._table, self._columns = database, table, columns
        stated = self._stated_last()
        self.end_is_damaged = stated is None
        self.last = self._last_readable() if stated is None else stated

    def __iter__(self) -> Iterator[Row | None]:
        query = f"SELECT rowid, {self._columns} FROM {self._table} WHERE rowid BETWEEN ? AND ?"
        for first in range(1, self.last + 1, _PAGE):
            keys = range(first, min(first + _PAGE, self.last + 1))
            page = readable(self._database, query, keys[0], keys[-1])
            if [row[0] for row in page] == list(keys):
                yield from (row[1:] for row in page)
            else:
                yield from map(self._one, keys)

    def _one(self, key: int) -> Row | None:
        query = f"SELECT {self._columns} FROM {self._table} WHERE rowid = ?"
        found = readable(self._database, query, key)
        return found[0] if found else None

    def _stated_last(self) -> int | None:
        """The table's last key, which is trusted only if the key before it is one less."""
        query = f"SELECT rowid FROM {self._table} ORDER BY rowid DESC LIMIT 2"
        keys = [key for (key,) in readable(self._database, query)]
        if keys == [1] or (len(keys) == 2 and keys[0] == keys[1] + 1):
            return int(keys[0])
        return None

    def _last_readable(self) -> int:
        """Find the last key of a damaged table, first in long strides and then one by one."""
        room = self._database.path.stat().st_size // _SMALLEST_ROW_BYTES
        start = max(filter(self._one, range(1, room, _PAGE)), default=1)
        return max(filter(self._one, range(start, start + 2 * _PAGE)), default=0)


def readable(database: Database, query: str, *values: int) -> list[Row]:
    """A query's rows, or none if it meets damage. A busy or replaced file is still refused."""
    try:
        with database.reading():
            return database.execute(query, values).fetchall()
    except DamagedError:
        return []
