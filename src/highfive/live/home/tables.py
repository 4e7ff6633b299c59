"""Keeping open only the campaigns that are in use, so that a full folder costs nothing."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from functools import partial
from pathlib import Path

from highfive import limits
from highfive.errors import StoreError
from highfive.live.campaign import LiveCampaign
from highfive.live.machine import Machine
from highfive.live.worker import Runner
from highfive.rules.edition import Edition
from highfive.store.opening import open_campaign

IDLE_SECONDS = 600.0
_LEAVING_SECONDS = 2.0
_PAUSE_SECONDS = 0.02


class _OpenTable:
    def __init__(self, live: LiveCampaign, held: AsyncExitStack) -> None:
        self.live, self.held = live, held
        self.visitors, self.last_visit = 0, time.monotonic()

    def is_in_use(self) -> bool:
        return self.visitors > 0 or self.live.far_away.view.state != "off"


class OpenTables:
    def __init__(self, runner: Runner, machine: Machine, find: Callable[[str], Path]) -> None:
        """`find` gives the file for a campaign's id, or refuses to."""
        self._runner, self._machine, self._find = runner, machine, find
        self._open: dict[str, _OpenTable] = {}
        self._doors: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """A campaign's is held while it is being opened or closed."""

    @asynccontextmanager
    async def visit(self, campaign: str) -> AsyncIterator[LiveCampaign]:
        """A campaign, which stays open at least until this is left."""
        while campaign not in self._open:
            await self.open(campaign, self._find(campaign))
        table = self._open[campaign]
        table.visitors += 1
        try:
            yield table.live
        finally:
            table.visitors -= 1
            table.last_visit = time.monotonic()

    @asynccontextmanager
    async def as_it_is(self, campaign: str) -> AsyncIterator[LiveCampaign | None]:
        """The campaign if it is open. If not, it stays closed until this is left."""
        async with self._doors[campaign]:
            yield self._open[campaign].live if campaign in self._open else None

    async def open(self, campaign: str, path: Path, rules: Edition | None = None) -> None:
        """Open a campaign, making it under these rules if it is new."""
        await self._make_room()
        async with self._doors[campaign], AsyncExitStack() as held:
            if campaign not in self._open:
                file = held.enter_context(ExitStack())
                opened = await self._runner(partial(file.enter_context, open_campaign(path, rules)))
                live = LiveCampaign(opened, self._runner, self._machine)
                await held.enter_async_context(live.running())
                self._open[campaign] = _OpenTable(live, held.pop_all())

    async def close(self, campaign: str) -> None:
        """End its streams, let its requests finish, back it up and let go of its file."""
        async with self._doors[campaign]:
            if table := self._open.pop(campaign, None):
                table.live.close()
                deadline = time.monotonic() + _LEAVING_SECONDS
                while table.visitors and time.monotonic() < deadline:
                    await asyncio.sleep(_PAUSE_SECONDS)
                await table.held.aclose()

    async def close_idle_ones(self) -> None:
        """Runs until it is cancelled."""
        while True:
            await asyncio.sleep(IDLE_SECONDS / 10)
            while (campaign := self._longest_unused(IDLE_SECONDS)) is not None:
                await asyncio.shield(self.close(campaign))

    def end_streams(self) -> None:
        for table in self._open.values():
            table.live.close()

    async def close_all(self) -> None:
        for campaign in list(self._doors):
            await self.close(campaign)

    async def _make_room(self) -> None:
        while len(self._open) >= limits.OPEN_TABLES:
            campaign = self._longest_unused(0)
            if campaign is None:
                raise StoreError(
                    f"This server already has its limit of {limits.OPEN_TABLES} tables in play. "
                    "Try again when one has finished."
                )
            await self.close(campaign)

    def _longest_unused(self, seconds: float) -> str | None:
        """The table that has gone longest without a visit, if that is at least so long."""
        visits = {key: each.last_visit for key, each in self._open.items() if not each.is_in_use()}
        oldest = min(visits, key=visits.__getitem__, default=None)
        return oldest if oldest and time.monotonic() - visits[oldest] >= seconds else None
