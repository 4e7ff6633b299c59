"""The pictures in a campaign's file."""

import secrets
from collections.abc import Callable, Iterator

from msgspec import ValidationError, convert

from highfive import limits
from highfive.errors import LimitError
from highfive.game.state import GM
from highfive.photos import MediaType, Picture
from highfive.store.database import Database
from highfive.store.recovery.rows import readable


class Pictures:
    def __init__(self, database: Database) -> None:
        self._database, self._execute = database, database.execute

    def add(self, sender: str, media_type: MediaType, data: bytes) -> str:
        """Keep a picture from a seat, inside a transaction, and give its id."""
        self._check_room(sender, len(data))
        picture = Picture(secrets.token_hex(12), media_type, data)
        self.put(picture, sender)
        return picture.id

    def put(self, picture: Picture, sender: str = GM) -> None:
        values = picture.id, sender, picture.type, picture.data
        self._execute("INSERT INTO pictures VALUES (?, ?, ?, ?)", values)

    def get(self, picture_id: str) -> Picture | None:
        query = "SELECT id, type, data FROM pictures WHERE id = ?"
        with self._database.reading():
            row = self._execute(query, (picture_id,)).fetchone()
        return Picture(*row) if row else None

    def sender(self, picture_id: str) -> str | None:
        """The id of the seat that sent a picture, if there is such a picture."""
        query = "SELECT sender FROM pictures WHERE id = ?"
        with self._database.reading():
            row = self._execute(query, (picture_id,)).fetchone()
        return str(row[0]) if row else None

    def _check_room(self, sender: str, size: int) -> None:
        count, total, own = self._execute(
            "SELECT count(*), total(length(data)), total(sender = ?) FROM pictures", (sender,)
        ).fetchone()
        if sender != GM and own >= limits.PICTURES_OF_A_SEAT:
            raise LimitError(
                f"A player can send {limits.PICTURES_OF_A_SEAT} pictures. Ask the GM to add it."
            )
        if count >= limits.PICTURES or total + size > limits.ALL_PICTURE_BYTES:
            raise LimitError(
                f"A campaign holds {limits.PICTURES:,} pictures, of {limits.ALL_PICTURE_BYTES:,} "
                "bytes in all, and this one is full. Carry on in a new campaign."
            )


def salvaged(database: Database, on_loss: Callable[[str], None]) -> Iterator[Picture]:
    """Every picture that can be read, one at a time. A file of format 1 has none."""
    if not readable(database, "SELECT 1 FROM sqlite_master WHERE name = 'pictures'"):
        return
    last = readable(database, "SELECT max(rowid) FROM pictures")
    if not last:
        on_loss("The list of pictures")
        return
    for number in range(1, (last[0][0] or 0) + 1):
        rows = readable(database, f"SELECT id, type, data FROM pictures WHERE rowid = {number}")
        try:
            yield convert(dict(zip(("id", "type", "data"), rows[0], strict=True)), Picture)
        except (IndexError, ValidationError):
            on_loss(f"Picture {number}")
