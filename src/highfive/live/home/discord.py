"""A folder's one Discord bot, which plays in one of its campaigns at a time."""

import asyncio
from contextlib import AsyncExitStack
from typing import Protocol

from highfive.errors import IllegalError
from highfive.live.campaign import LiveCampaign
from highfive.live.home.tables import OpenTables
from highfive.live.worker import in_background


class BotProgram(Protocol):
    """The bot and its token, from whoever starts the server."""

    def has_token(self) -> bool: ...

    def keep_token(self, typed: str) -> None:
        """Save a token for now and for later starts, or refuse what cannot be one."""

    async def run(self, live: LiveCampaign) -> None:
        """Play until cancelled."""


class HomeBot:
    def __init__(self, program: BotProgram | None, tables: OpenTables) -> None:
        self.program, self._tables = program, tables
        self.campaign: str | None = None
        self._playing, self._moving = AsyncExitStack(), asyncio.Lock()

    async def play_in(self, campaign: str, token: str = "") -> None:
        """Leave any other campaign for this one. Without `token`, the saved one is used."""
        if self.program is None:
            raise IllegalError(
                "This High Five was installed without its Discord bot. Install it with the extra "
                "`discord`, or use the double-click program."
            )
        if token:
            self.program.keep_token(token)
        if not self.program.has_token():
            raise IllegalError("The bot needs its token. Paste it in.")
        async with self._moving:
            await self.stop()
            live = await self._playing.enter_async_context(self._tables.visit(campaign))
            self._playing.callback(live.bot.switch_off)
            await self._playing.enter_async_context(in_background(self.program.run(live)))
            self.campaign = campaign

    async def stop(self) -> None:
        self.campaign = None
        await self._playing.aclose()
