"""Running the application on uvicorn."""

import asyncio
import gc
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import cast

import uvicorn
from litestar.types import ASGIApp

from highfive.errors import HighFiveError
from highfive.live.campaign import LiveCampaign
from highfive.live.worker import in_background
from highfive.web import network
from highfive.web.app import create_app, create_lab_app
from highfive.web.connections import Connection, accept_for_ever
from highfive.web.context import Site
from highfive.web.routing import among_campaigns, for_one_site

_DOOR_PORTS = range(20_000, 30_000)

Hosting = AbstractAsyncContextManager[object]
"""What runs beside the server. It is entered before the first request, and left after the last."""


class Server(uvicorn.Server):
    """uvicorn, with our own event loop and accepting of connections."""

    def __init__(self, site: Site, hosting: Hosting) -> None:
        site = site._replace(host=self)
        self._app = create_app(site) if site.live or site.home else create_lab_app(site)
        routed = among_campaigns(self._app, site, site.home) if site.home else self._app
        super().__init__(_config(routed))
        self._site, self._hosting = site, hosting
        self._until_shutdown = AsyncExitStack()
        self._tasks: list[asyncio.Task[None]] = []

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows would get the Proactor loop, which stops listening for good when one phone drops
        # its connection as it is being accepted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))

    def quit(self) -> None:
        self.should_exit = True

    @asynccontextmanager
    async def door_to(self, live: LiveCampaign) -> AsyncIterator[str]:
        with _listen_for(live) as listener:
            local = network.local_address(*listener.getsockname())
            alone = Site(
                live, lambda: [live.far_away.view.address or local], self._site.lab, host=self
            )
            config = _config(for_one_site(self._app, alone))
            config.load()
            try:
                async with in_background(self._accept(listener, config)):
                    yield local
            finally:
                for connection in self._connections():
                    if connection.config is config:
                        connection.transport.abort()

    def _connections(self) -> set[Connection]:
        return cast(set[Connection], self.server_state.connections)

    async def _accept(self, listener: socket.socket, config: uvicorn.Config) -> None:
        new_connection = partial(Connection, config, self.server_state, self.lifespan.state)
        await accept_for_ever(listener, new_connection, self._connections())

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])  # We accept its connections ourselves.
        await self._until_shutdown.enter_async_context(self._hosting)
        for listener in sockets or ():
            self._tasks.append(asyncio.create_task(self._accept(listener, self.config)))
        # Otherwise each full collection, which a large fight's odds can set off, would hold up
        # every roll while it went through all that has been imported.
        gc.freeze()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks, timeout=1)
        if self._site.live:
            self._site.live.close()
        if self._site.home:
            self._site.home.tables.end_streams()
        await super().shutdown(sockets)
        await self._until_shutdown.aclose()


def _config(app: ASGIApp) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        log_config=None,  # Its messages go wherever ours do.
        log_level="warning",
        access_log=False,
        lifespan="off",
        http=Connection,
        ws="none",
        # Anyone can write X-Forwarded-For, and would then never meet the limit on join codes.
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=1,
        timeout_keep_alive=75,
        h11_max_incomplete_event_size=128_000,  # An older lab link holds two whole sheets.
    )


def _listen_for(live: LiveCampaign) -> socket.socket:
    """A campaign's door has the same port each week, so that a GM's own tunnel is set up once."""
    try:
        return network.listen("127.0.0.1", _DOOR_PORTS[int(live.id, 16) % len(_DOOR_PORTS)])
    except HighFiveError:
        return network.listen("127.0.0.1", 0)


def run(
    site: Site,
    listener: socket.socket,
    hosting: Hosting,
) -> None:
    """Serve until Ctrl-C, or until the owner quits."""
    # A roll lets go of the interpreter at every SQLite call. While the solver's thread runs, it
    # would wait the default 5 ms to get it back each time.
    sys.setswitchinterval(0.00002)
    with suppress(KeyboardInterrupt):
        Server(site, hosting).run([listener])
