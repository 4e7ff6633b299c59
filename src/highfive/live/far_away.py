"""Letting far-away players reach one campaign.

The server opens a door: a second port, on loopback, behind which there is only this campaign. A
tunnel then leads to that port. It is `cloudflared` if that is installed, or else the GM's own.
"""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from highfive.errors import HighFiveError
from highfive.fields import about
from highfive.live import tunnel
from highfive.live.worker import in_background

Door = Callable[[], AbstractAsyncContextManager[str]]
"""Opens the port, and gives its address."""


class FarAwayView(Struct, frozen=True):
    """Whether the campaign can be reached from far away."""

    state: Annotated[
        Literal["off", "starting", "needs_address", "on"],
        about("With `needs_address`, the GM is to run a tunnel and give its address."),
    ] = "off"
    local: Annotated[str, about("What a tunnel is to lead to.")] = ""
    address: Annotated[str, about("The public address.")] = ""
    problem: Annotated[str, about("Why cloudflared gave no address, or lost it.")] = ""


class FarAway:
    def __init__(self) -> None:
        self.view = FarAwayView()
        self._door, self._tunnel = AsyncExitStack(), AsyncExitStack()
        self._changing = asyncio.Lock()

    async def start(self, door: Door, address: str | None) -> None:
        """Use this public address or, without one, start a tunnel if none is running."""
        async with self._changing:
            if address is None and self.view.state in ("starting", "on"):
                return
            local = self.view.local or await self._door.enter_async_context(door())
            await self._tunnel.aclose()
            if address:
                self.view = FarAwayView("on", local, address)
            elif tunnel.is_installed():
                self.view = FarAwayView("starting", local)
                await self._tunnel.enter_async_context(in_background(self._run_tunnel(local)))
            else:
                self.view = FarAwayView("needs_address", local)

    async def stop(self) -> None:
        async with self._changing:
            await self._tunnel.aclose()
            await self._door.aclose()
            self.view = FarAwayView()

    async def _run_tunnel(self, local: str) -> None:
        try:
            async with tunnel.tunnel_to(local) as running:
                self.view = replace(self.view, address=await running.address(), state="on")
                problem = await running.failure()
        except HighFiveError as error:
            problem = str(error)
        self.view = FarAwayView("needs_address", local, problem=problem)
