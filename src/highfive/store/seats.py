"""Who may act: seats, their tokens and the join code."""

import hashlib
import hmac
import secrets
import unicodedata
from collections.abc import Mapping
from datetime import UTC, datetime

from msgspec import json

from highfive.errors import TokenError
from highfive.game.draft import SeatGrant
from highfive.game.state import GM, Seat
from highfive.game.view.shapes import Device
from highfive.store.database import Database
from highfive.wording.devices import PERSONAL_LINK, UNKNOWN_DEVICE

WRONG_CODE = "That is not the join code. Read it off the GM's screen again."
# No vowels, so no code spells a word, and nothing that is mistaken for another character.
_CODE_LETTERS = "BCDFGHJKMNPQRTVWXY34679"
# The tables whose rows lead to a seat, and how each makes a row's id.
_DEVICE_ID = {"tokens": "substr(hash, 1, 12)", "discord_users": "'discord-' || id"}


class Seats:
    """The tables that say who may act. Whatever changes them runs inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._database, self._execute = database, database.execute
        self._holders: dict[str, str] = {}
        """The seat of each token that has been used. Every stream asks at every change."""

    def initialise(self) -> None:
        """Give a new file its GM's seat, its identity and a join code."""
        self.save({}, {GM: Seat(GM, "GM")})
        self.become_another()

    def become_another(self) -> None:
        """Take a new identity and join code, and let nothing that led to a seat lead there now."""
        for table in (*_DEVICE_ID, "settings", "replies", "discord_copies"):
            self._change_devices(f"DELETE FROM {table}", ())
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
            return self._execute(query, (token_hash(token),)).fetchone() is not None

    def holder(self, token: str) -> str:
        """The id of the seat that a token is for."""
        if token not in self._holders:
            query = "SELECT seat FROM tokens WHERE hash = ?"
            with self._database.reading():
                row = self._execute(query, (token_hash(token),)).fetchone()
            if row is None:
                raise TokenError(
                    "That token has no seat here. Join, then send Authorization: Bearer TOKEN."
                )
            self._holders[token] = row[0]
        return self._holders[token]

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
                self._change_devices(f"DELETE FROM {table} WHERE {column} = ?", (gone,))
        for seat in after.values():
            if seat != before.get(seat.id):
                self._execute(
                    "INSERT INTO seats VALUES (?, ?) "
                    "ON CONFLICT (id) DO UPDATE SET seat = excluded.seat",
                    (seat.id, json.encode(seat)),
                )

    def move_devices(self, grant: SeatGrant) -> None:
        if not grant.keep_old:
            self.revoke_all(grant.wanted)
        for table in _DEVICE_ID:
            self._change_devices(
                f"UPDATE {table} SET seat = ? WHERE seat = ?", (grant.wanted, grant.asker)
            )

    def add_token(self, seat: str, token: str, device: str = "", now: int = 0) -> None:
        self._execute(
            "INSERT INTO tokens VALUES (?, ?, ?, ?)", (token_hash(token), seat, device, now)
        )

    def devices(self) -> dict[str, list[Device]]:
        """By the id of their seat, oldest first."""
        query = " UNION ALL ".join(
            f"SELECT seat, {_DEVICE_ID[table]}, {columns} FROM {table}"
            for table, columns in (("tokens", "device, since"), ("discord_users", "'Discord', 0"))
        )
        found: dict[str, list[Device]] = {}
        with self._database.reading():
            for seat, device_id, name, since in self._execute(f"{query} ORDER BY since"):
                at = datetime.fromtimestamp(since, UTC).isoformat() if since else None
                found.setdefault(seat, []).append(Device(device_id, name or UNKNOWN_DEVICE, at))
        return found

    def shut_out(self, device_id: str) -> None:
        for table in _DEVICE_ID:
            self._change_devices(f"DELETE FROM {table} WHERE {_DEVICE_ID[table]} = ?", (device_id,))

    def revoke_all(self, seat: str) -> None:
        for table in _DEVICE_ID:
            self._change_devices(f"DELETE FROM {table} WHERE seat = ?", (seat,))

    def revoke_others(self, seat: str, token: str) -> None:
        self._change_devices(
            "DELETE FROM tokens WHERE seat = ? AND hash != ?", (seat, token_hash(token))
        )
        self._execute("DELETE FROM discord_users WHERE seat = ?", (seat,))

    def join_token(self, join_id: str | None, name: str) -> str:
        """A token for a join. It is derived, so that a retry gets it though we keep only a hash."""
        if join_id is None:
            return new_token()
        return self._derived(self.setting("code"), join_id, name)

    def personal_token(self, seat: str) -> str | None:
        """The token in a seat's personal link, if it has one that has not been revoked."""
        key = _personal_key(seat)
        with self._database.reading():
            row = self._execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()
        if row and self.knows(token := self._derived(key, row[0])):
            return token
        return None

    def new_personal_token(self, seat: str, now: int) -> str:
        key = _personal_key(seat)
        self._set(key, secrets.token_hex(16))
        token = self._derived(key, self.setting(key))
        self.add_token(seat, token, PERSONAL_LINK, now)
        return token

    def invitation_key(self) -> str:
        """A long form of the join code, for links. It changes when the code does."""
        return self._derived("invitation", self.setting("code"))[:32].upper()

    def _derived(self, *parts: str) -> str:
        return hmac.new(self.setting("salt").encode(), repr(parts).encode(), "sha256").hexdigest()

    def is_code(self, typed: str) -> bool:
        codes = self.setting("code"), self.invitation_key()
        return any(matches_code(typed, code) for code in codes)

    def new_code(self) -> None:
        self._set("code", new_code())

    def setting(self, key: str) -> str:
        with self._database.reading():
            return str(
                self._execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()[0]
            )

    def _change_devices(self, statement: str, values: tuple[str, ...]) -> None:
        """Run a statement that may end a token, or lead it to another seat."""
        self._holders.clear()
        self._execute(statement, values)

    def _set(self, key: str, value: str) -> None:
        self._execute("REPLACE INTO settings VALUES (?, ?)", (key, value))


def _personal_key(seat: str) -> str:
    return f"personal link {seat}"


def new_code() -> str:
    """Six characters that are easy to read out."""
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))


def matches_code(typed: str, code: str) -> bool:
    plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    return hmac.compare_digest(plain.encode(), code.encode())


def new_token() -> str:
    return secrets.token_hex(32)


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
