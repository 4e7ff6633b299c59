"""Who may act: seats, their tokens and the join code."""

import hashlib
import hmac
import secrets
import unicodedata
from collections.abc import Mapping

from msgspec import json

from highfive.errors import TokenError
from highfive.game.state import GM, Seat
from highfive.store.database import Database

# No vowels, so no code spells a word, and nothing that is mistaken for another character.
_CODE_LETTERS = "BCDFGHJKMNPQRTVWXY34679"


class Seats:
    """The tables that say who may act. Whatever changes them runs inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._database, self._execute = database, database.execute

    def initialise(self) -> None:
        """Give a new file its GM's seat, its identity and a join code."""
        self.save({}, {GM: Seat(GM, "GM")})
        self._set("id", secrets.token_hex(8))
        self._set("salt", secrets.token_hex(32))
        self.new_code()

    def all(self) -> dict[str, Seat]:
        with self._database.reading():
            rows = self._execute("SELECT id, seat FROM seats ORDER BY rowid").fetchall()
            return {seat_id: json.decode(stored, type=Seat) for seat_id, stored in rows}

    def knows(self, token: str) -> bool:
        query = "SELECT 1 FROM tokens WHERE hash = ?"
        with self._database.reading():
            return self._execute(query, (_digest(token),)).fetchone() is not None

    def holder(self, token: str) -> str:
        """The id of the seat that a token is for."""
        query = "SELECT seat FROM tokens WHERE hash = ?"
        with self._database.reading():
            row = self._execute(query, (_digest(token),)).fetchone()
        if row is None:
            raise TokenError(
                "That token has no seat here. Join, then send Authorization: Bearer TOKEN."
            )
        return str(row[0])

    def save(self, before: Mapping[str, Seat], after: Mapping[str, Seat]) -> None:
        """Write the seats that changed, and remove those that are gone."""
        for gone in before.keys() - after.keys():
            for table, column in (
                ("seats", "id"),
                ("tokens", "seat"),
                ("replies", "seat"),
                ("deliveries", "seat"),
                ("discord_users", "seat"),
            ):
                self._execute(f"DELETE FROM {table} WHERE {column} = ?", (gone,))
        for seat in after.values():
            if seat != before.get(seat.id):
                self._execute(
                    "INSERT INTO seats VALUES (?, ?) "
                    "ON CONFLICT (id) DO UPDATE SET seat = excluded.seat",
                    (seat.id, json.encode(seat)),
                )

    def move_tokens(self, new_homes: Mapping[str, str]) -> None:
        """Make each of some seats' tokens, and Discord users, lead to another seat."""
        for old, new in new_homes.items():
            self._execute("UPDATE tokens SET seat = ? WHERE seat = ?", (new, old))
            self._execute("UPDATE discord_users SET seat = ? WHERE seat = ?", (new, old))

    def grant(self, seat: str, token: str) -> None:
        self._execute("INSERT INTO tokens (hash, seat) VALUES (?, ?)", (_digest(token), seat))

    def revoke_all(self, seat: str) -> None:
        self._execute("DELETE FROM tokens WHERE seat = ?", (seat,))

    def revoke_others(self, seat: str, token: str) -> None:
        self._execute("DELETE FROM tokens WHERE seat = ? AND hash != ?", (seat, _digest(token)))

    def join_token(self, join_id: str | None, name: str) -> str:
        """A repeated join must get the same token, though only its hash is kept: so derive it."""
        if join_id is None:
            return new_token()
        message = repr((self.setting("code"), join_id, name)).encode()
        return hmac.new(self.setting("salt").encode(), message, "sha256").hexdigest()

    def is_code(self, typed: str) -> bool:
        return matches_code(typed, self.setting("code"))

    def new_code(self) -> None:
        self._set("code", new_code())

    def setting(self, key: str) -> str:
        with self._database.reading():
            return str(
                self._execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()[0]
            )

    def _set(self, key: str, value: str) -> None:
        self._execute("REPLACE INTO settings VALUES (?, ?)", (key, value))


def new_code() -> str:
    """Six characters that are easy to read out."""
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))


def matches_code(typed: str, code: str) -> bool:
    plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    return hmac.compare_digest(plain.encode(), code.encode())


def new_token() -> str:
    return secrets.token_hex(32)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
