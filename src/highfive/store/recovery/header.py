"""The first 100 bytes of a campaign's file, as SQLite's file format lays them out."""

from typing import NamedTuple

from highfive.store.schema import APPLICATION_ID

SIZE = 100
SQLITE_MAGIC = b"SQLite format 3\0"


class Header(NamedTuple):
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
