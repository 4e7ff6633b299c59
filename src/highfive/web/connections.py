"""Accepting connections, but never so many that the campaign cannot be saved.

Each connection counts against the system's limit on a process's open files, which on macOS starts
at 256. A browser keeps up to six, so a full table would pass that, and SQLite could then not open
its journal. We raise the limit where we may, and stay under it by closing connections. A browser
opens another when it needs one, and a page whose stream was closed reconnects.
"""

import asyncio
import socket
import time
from collections.abc import Callable, Collection
from contextlib import suppress

from uvicorn.protocols.http.h11_impl import H11Protocol

_WANTED_FILES = 4_096
# At least these are for SQLite, the locks, the pages' files, imports and the Discord bot. Each open
# campaign takes four.
_SPARE_FILES = 64
# Windows has no `resource` module and no such limit, but its `select` fails above this many.
_WINDOWS_SOCKETS = 512
# A connection that has only just opened, or been answered, may have a request on its way.
_IDLE_AFTER_SECONDS = 0.25
_WAIT_FOR_IDLE_SECONDS = 1.0
_RETRY_SECONDS = 0.05


class Connection(H11Protocol):
    """An HTTP connection that knows when it was opened or last answered."""

    last_used = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self.last_used = time.monotonic()
        super().connection_made(transport)

    def on_response_complete(self) -> None:
        self.last_used = time.monotonic()
        super().on_response_complete()

    def is_idle(self) -> bool:
        answering = self.cycle is not None and not self.cycle.response_complete
        if answering or self.transport.get_write_buffer_size():
            return False
        return time.monotonic() - self.last_used > _IDLE_AFTER_SECONDS


def raise_open_file_limit() -> int:
    """Ask for as many open files as a table could use, and give the number that is allowed."""
    try:
        import resource
    except ImportError:
        return _WINDOWS_SOCKETS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= _WANTED_FILES:
        return _WANTED_FILES
    wanted = _WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, _WANTED_FILES)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


async def accept_for_ever(
    listener: socket.socket,
    new_connection: Callable[[], Connection],
    connections: Collection[Connection],
) -> None:
    """Accept connections one at a time. `connections` is the server's own set of the open ones.

    asyncio's own server cannot be used, as it accepts all that are waiting before any is counted.
    """
    files = raise_open_file_limit()
    most = max(files - max(_SPARE_FILES, files // 8), files // 2)
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    while True:
        try:
            accepted, _ = await loop.sock_accept(listener)
            if len(connections) >= most:
                await _close_one(connections)
            await loop.connect_accepted_socket(new_connection, accepted)
        except OSError:
            # The phone has already gone, or something else has used up the open files.
            await asyncio.sleep(_RETRY_SECONDS)


async def _close_one(connections: Collection[Connection]) -> None:
    """Close the connection that has been idle longest or, if none falls idle, the oldest."""
    deadline = time.monotonic() + _WAIT_FOR_IDLE_SECONDS
    at_first = len(connections)
    while len(connections) == at_first:
        idle = [connection for connection in connections if connection.is_idle()]
        if idle or time.monotonic() > deadline:
            min(idle or connections, key=lambda each: each.last_used).transport.abort()
            return
        await asyncio.sleep(_RETRY_SECONDS)
