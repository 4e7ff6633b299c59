"""`home.json`: what a folder remembers besides its campaigns.

It holds only the hashes of the owner's tokens. Whoever can write the file owns the folder anyway,
so a second start of the program adds a token to it, which the running server then accepts.
"""

import hmac
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from msgspec import DecodeError, Struct, json

from highfive.errors import StoreError
from highfive.store.explain import explained
from highfive.store.seats import new_token, token_hash
from highfive.text import tidy

VERSION = 1
NAME = "home.json"
_OWNER_TOKENS = 100
_WAIT_SECONDS = 10


class _Stamp(Struct):
    version: int


class HomeSettings(Struct):
    version: int = VERSION
    owner: list[str] = []
    """The hashes of the owner's tokens, oldest first."""
    address: str = ""
    """Where the server last answered on this computer."""
    put_away: list[str] = []
    discord: str | None = None
    """The campaign that the owner has given the Discord bot."""
    opened: dict[str, str] = {}
    """By the hash of a file that was dropped on the program, the campaign that it became."""


class SettingsFile:
    def __init__(self, folder: Path) -> None:
        self.path = folder / NAME
        self._lock = FileLock(folder / f".{NAME}.editing", timeout=_WAIT_SECONDS)

    def read(self) -> HomeSettings:
        with explained(self.path), self._lock:
            if not self.path.exists():
                return HomeSettings()
            data = self.path.read_bytes()
            try:
                version = json.decode(data, type=_Stamp).version
                if version <= VERSION:
                    return json.decode(data, type=HomeSettings)
            except (DecodeError, UnicodeError):
                return self._start_afresh()
        raise StoreError(
            f"{tidy(str(self.path))} was saved by a newer High Five (format {version}, and this "
            f"one reads {VERSION}). It was not changed. Upgrade to open it."
        )

    @contextmanager
    def editing(self) -> Iterator[HomeSettings]:
        """What is changed inside this is saved, whole or not at all."""
        with explained(self.path), self._lock:
            settings = self.read()
            yield settings
            draft = self.path.with_name(f".{NAME}.new")
            with draft.open("wb") as file:
                file.write(json.format(json.encode(settings)))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path)

    def mint_owner_token(self) -> str:
        token = new_token()
        with self.editing() as settings:
            settings.owner = [*settings.owner, token_hash(token)][-_OWNER_TOKENS:]
        return token

    def is_owner(self, token: str) -> bool:
        given = token_hash(token).encode()
        return any(hmac.compare_digest(given, each.encode()) for each in self.read().owner)

    def revoke_other_tokens(self, token: str) -> None:
        with self.editing() as settings:
            settings.owner = [token_hash(token)]

    def _start_afresh(self) -> HomeSettings:
        """Nothing in the file is worth keeping the campaigns shut for."""
        kept = self.path.replace(self.path.with_name(f"{NAME}.damaged"))
        logging.getLogger("highfive").warning(
            "%s could not be read, and is kept as %s. Every campaign is back on the home page.",
            NAME,
            tidy(str(kept)),
        )
        return HomeSettings()
