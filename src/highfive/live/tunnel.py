"""Running `cloudflared`, which gives a port on this computer a public address."""

import asyncio
import re
import shutil
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from threading import Thread

from highfive.errors import HighFiveError
from highfive.text import shortened

PROGRAM = "cloudflared"
START_SECONDS = 45.0
_STOP_SECONDS = 2.0
_PAUSE_SECONDS = 0.05
# When it fails, it names the address of Cloudflare's own API.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")


def is_installed() -> bool:
    return shutil.which(PROGRAM) is not None


class Tunnel:
    """A thread reads its output, since our event loop on Windows cannot watch a process."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process, self._address, self._last_line = process, "", ""
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    async def address(self) -> str:
        with suppress(TimeoutError):
            async with asyncio.timeout(START_SECONDS):
                while not self._address and self._reader.is_alive():
                    await asyncio.sleep(_PAUSE_SECONDS)
        if not self._address:
            raise HighFiveError(self._explained("gave no address"))
        return self._address

    async def failure(self) -> str:
        """Wait until it stops of its own accord, and say so."""
        while self._reader.is_alive():
            await asyncio.sleep(_PAUSE_SECONDS)
        return self._explained("has stopped, and its link with it")

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in filter(str.strip, lines):
                self._last_line = line
                if not self._address and (found := _ADDRESS.search(line)):
                    self._address = found[0]

    def _explained(self, what: str) -> str:
        said = shortened(self._last_line, 200)
        quoted = f" It said: {said}" if said else ""
        return f"{PROGRAM} {what}. Check this computer's internet, and try again.{quoted}"


@asynccontextmanager
async def tunnel_to(local: str) -> AsyncIterator[Tunnel]:
    try:
        process = subprocess.Popen(
            [shutil.which(PROGRAM) or PROGRAM, "tunnel", "--no-autoupdate", "--url", local],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise HighFiveError(
            f"{PROGRAM} would not start: {error.strerror}. Install it again."
        ) from None
    try:
        yield Tunnel(process)
    finally:
        # Asked politely, it would go on serving open connections for half a minute.
        process.kill()
        with suppress(subprocess.TimeoutExpired):
            process.wait(_STOP_SECONDS)
