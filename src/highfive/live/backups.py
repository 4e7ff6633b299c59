"""Backing a campaign up as each evening starts, goes on and ends, without being asked."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from highfive.errors import StoreError
from highfive.live.worker import Runner, in_place
from highfive.store.backups import Backup, Occasion, last_event, made_by, make_backup
from highfive.store.campaign import Campaign
from highfive.store.database import CAN_COPY_BESIDE_PLAY

QUIET_SECONDS = 3600.0
"""An evening counts as over when the table is closed, or has been quiet for this long."""
DURING_SECONDS = 900.0
"""While play goes on, the latest backup is at most about this old."""
CHECK_SECONDS = 60.0


class AutomaticBackups:
    def __init__(self, campaign: Campaign, runner: Runner, on_change: Callable[[], None]) -> None:
        self._campaign, self._on_change = campaign, on_change
        self._runner: Runner = runner if CAN_COPY_BESIDE_PLAY else in_place
        self._one_at_a_time = asyncio.Lock()
        self._making: set[asyncio.Task[Backup]] = set()
        self.warning = ""
        """For the GM, from when a backup fails until one is made."""

    async def watch(self) -> None:
        """Back up now, from time to time, and when play stops. One that fails is tried again."""
        await self.keep_if_changed("start")
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            await self.keep_if_changed("end" if self._has_gone_quiet() else "during")

    async def keep_if_changed(self, occasion: Occasion) -> None:
        """Back up, if there is anything new to keep. A failure is only a warning."""
        if self._making:
            await asyncio.wait(self._making)
        try:
            if self._is_wanted(occasion):
                await self.make(occasion)
        except StoreError as error:
            self._warn(f"No backup could be made. {error} The game itself goes on.")

    async def make(self, occasion: Occasion) -> Backup:
        """Back up now. A copy cannot be stopped half way, so it goes on if this is cancelled."""
        task = asyncio.create_task(self._make(occasion))
        self._making.add(task)
        task.add_done_callback(self._making.discard)
        return await asyncio.shield(task)

    async def _make(self, occasion: Occasion) -> Backup:
        database = self._campaign.database
        async with self._one_at_a_time:
            ends_on, _ = last_event(database)
            job = partial(make_backup, database, occasion, self._campaign.clock(), ends_on)
            backup = await self._runner(job)
        self._warn("")
        return backup

    def _is_wanted(self, occasion: Occasion) -> bool:
        campaign = self._campaign
        if not campaign.game.setup.ready and campaign.game.records.keys() == {"setup"}:
            return False
        backups = made_by(campaign.database.path.resolve(), campaign.clock())
        if occasion != "during":
            backups = [backup for backup in backups if backup.occasion != "during"]
        elif backups and campaign.clock() - backups[0].at.timestamp() < DURING_SECONDS:
            return False
        return not backups or backups[0].ends_on != last_event(campaign.database)[0]

    def _has_gone_quiet(self) -> bool:
        try:
            _, at = last_event(self._campaign.database)
        except StoreError:
            return False  # Every action says why the file cannot be read.
        return self._campaign.clock() - at >= QUIET_SECONDS

    def _warn(self, warning: str) -> None:
        if warning and not self.warning:
            logging.getLogger("highfive").warning("%s", warning)
        if warning != self.warning:
            self.warning = warning
            self._on_change()
