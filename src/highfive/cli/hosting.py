"""Putting a server together, for `highfive serve` and for the double-click program."""

import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlencode

from highfive.cli import bot_token
from highfive.live.campaign import LiveCampaign
from highfive.live.home.home import Home
from highfive.live.lab import Lab
from highfive.live.worker import in_thread
from highfive.store.home.settings import SettingsFile
from highfive.store.lock import locked
from highfive.web import network
from highfive.web.context import Site


class Bot:
    """The Discord bot, with the token that it was started with or else the saved one."""

    def __init__(self, token: bot_token.BotToken | None = None) -> None:
        self._given = token

    @staticmethod
    def is_installed() -> bool:
        return find_spec("discord") is not None

    def has_token(self) -> bool:
        return self._token() is not None

    def keep_token(self, typed: str) -> None:
        bot_token.keep_token(typed)
        self._given = None

    async def run(self, live: LiveCampaign) -> None:
        from highfive.bot.connection import run_bot

        if token := self._token():
            await run_bot(live, token.secret, token.kept_in, token.set_aside)

    def _token(self) -> bot_token.BotToken | None:
        return self._given or bot_token.saved_token()


class Listening:
    """A server's socket, and the addresses at which it is found."""

    def __init__(self, listener: socket.socket, host: str, public: list[str]) -> None:
        self.listener, self._host, self._public = listener, host, public
        self._port: int = listener.getsockname()[1]
        self.local = network.local_address(host, self._port)

    def addresses(self) -> list[str]:
        """These are read each time, as the computer may have changed network."""
        return self._public + network.lan_addresses(self._host, self._port)

    def site(self, live: LiveCampaign | None = None, home: Home | None = None) -> Site:
        return Site(live, self.addresses, Lab(in_thread), home)


@contextmanager
def claimed(folder: Path, bot: Bot | None = None) -> Iterator[Home]:
    """A folder's campaigns, kept from any other server."""
    with locked(SettingsFile(folder).path, shown_as=folder):
        yield Home(folder, in_thread, bot or (Bot() if Bot.is_installed() else None))


@asynccontextmanager
async def running(home: Home, listening: Listening) -> AsyncIterator[str]:
    """Run a home. Gives a new token for its owner."""
    async with home.running():
        with home.settings.editing() as settings:
            settings.address = listening.local
        yield home.settings.mint_owner_token()


def home_url(address: str, token: str, **campaigns: str | None) -> str:
    """The owner's link.

    With `open`, it leads straight on to that campaign. With `again`, the page says that a dropped
    file has already become that one.
    """
    given = {key: campaign for key, campaign in campaigns.items() if campaign}
    return f"{address}/home#{urlencode({'token': token} | given)}"
