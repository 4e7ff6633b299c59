"""The double-click program: `highfive serve` for someone who has no terminal.

Its arguments are the files that were dropped on it. It takes no options, but reads the variables
HIGHFIVE_HOME, HIGHFIVE_HOST and HIGHFIVE_PORT. The server is imported only once a failure to import
it can be shown.
"""

import hashlib
import logging
import os
import re
import socket
import sys
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from highfive import __version__
from highfive.cli import tune_process
from highfive.errors import HighFiveError, RunningError

if TYPE_CHECKING:
    from highfive.live.home.home import Home

LOG_NAME = "highfive.log"
USUAL_PORT = 8555
_PORTS = 2**16
_PORTS_TO_TRY = 20
_LOG_BYTES = 1_000_000
_WAIT_FOR_OTHER_SECONDS = 20
# Our own tokens and keys, and the three parts of a Discord bot's token.
_SECRET = re.compile(r"[0-9a-fA-F]{32,}|[\w-]{20,}\.[\w-]{4,}\.[\w-]{20,}")
# These are not on the PATH of a program that was started from the desktop, or before the install.
_WHERE_CLOUDFLARED_GOES = {
    "darwin": ["/opt/homebrew/bin", "/usr/local/bin"],
    "win32": [r"C:\Program Files (x86)\cloudflared", r"C:\Program Files\cloudflared"],
}

Onward = dict[str, str | None]
"""What `home_url` is to add to the owner's link."""

_log = logging.getLogger("highfive")


def main() -> None:
    tune_process()
    _mend_environment()
    log_file = None
    try:
        from highfive.cli.table import data_folder

        folder = Path(os.environ.get("HIGHFIVE_HOME") or data_folder()).resolve()
        log_file = _start_log(folder)
        _start(folder, [Path(each) for each in sys.argv[1:]])
    except Exception as error:
        _log.exception("High Five could not start.")
        _show_failure("High Five could not start", error, log_file)
        sys.exit(1)


def _start(folder: Path, dropped: list[Path]) -> None:
    """Serve the folder or, if another start of the program already does, show that one."""
    from highfive.cli import hosting
    from highfive.store.home.settings import SettingsFile

    settings = SettingsFile(folder)
    deadline = time.monotonic() + _WAIT_FOR_OTHER_SECONDS
    with ExitStack() as stack:
        # The other one may be only just starting, or just quitting.
        while True:
            try:
                home = stack.enter_context(hosting.claimed(folder))
                break
            except RunningError:
                if _answers(address := settings.read().address):
                    onward = _take_in(folder, dropped)
                    _open(hosting.home_url(address, settings.mint_owner_token(), **onward))
                    return
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.1)
        _serve(home, folder, dropped)


def _serve(home: "Home", folder: Path, dropped: list[Path]) -> None:
    from highfive.cli import browser, hosting
    from highfive.web import server

    with home.settings.editing() as settings:
        settings.address = ""
    onward = _take_in(folder, dropped)
    host = os.environ.get("HIGHFIVE_HOST") or "0.0.0.0"
    with _listen(host) as listener:
        listening = hosting.Listening(listener, host, [])

        @asynccontextmanager
        async def evening() -> AsyncIterator[None]:
            async with hosting.running(home, listening) as token:
                if not home.ids():
                    await home.open_usual(None)
                await home.resume_bot()
                first = onward or {"open": await home.only_new_campaign()}
                _log.info("High Five %s is at %s.", __version__, listening.local)
                browser.show(hosting.home_url(listening.local, token, **first))
                yield
            _log.info("High Five has quit.")

        server.run(listening.site(home=home), listener, evening())


def _listen(host: str) -> socket.socket:
    """Take the first free port. Each start tries them in one order, so phones keep their seats."""
    from highfive.web import network

    typed = os.environ.get("HIGHFIVE_PORT") or str(USUAL_PORT)
    if not (typed.isascii() and typed.isdecimal() and int(typed) < _PORTS):
        raise HighFiveError("HIGHFIVE_PORT must be the number of a port, such as 8555.")
    for port in range(int(typed), min(int(typed) + _PORTS_TO_TRY, _PORTS)):
        with suppress(HighFiveError):
            if host in network.EVERYWHERE:
                # Windows and macOS would let us share a port that another program has on
                # loopback, and the browser would then take the owner's link to that program.
                network.listen("127.0.0.1", port).close()
            return network.listen(host, port)
    return network.listen(host, 0)


def _answers(address: str) -> bool:
    if not address:
        return False
    parts = urlsplit(address)
    try:
        socket.create_connection((parts.hostname, parts.port or 0), timeout=1).close()
    except OSError:
        return False
    return True


def _take_in(folder: Path, dropped: list[Path]) -> Onward:
    """Make campaigns of dropped files, and lead on to the last. One that fails stops nothing."""
    onward: Onward = {}
    for file in dropped:
        try:
            onward = _campaign_from(folder, file.resolve())
        except (HighFiveError, OSError) as error:
            _log.warning("%s", error)
            _show_failure(f"{file.name} could not be opened", error, None)
    return onward


def _campaign_from(folder: Path, file: Path) -> Onward:
    """A file from elsewhere is copied in, once. The original is never changed."""
    from highfive.store.home.settings import SettingsFile
    from highfive.store.home.shelf import Shelf

    shelf, settings = Shelf(folder), SettingsFile(folder)
    files = shelf.files()
    for campaign, path in files.items():
        if path == file:
            return {"open": campaign}
    with file.open("rb") as data:
        digest = hashlib.file_digest(data, "sha256").hexdigest()
    campaign = settings.read().opened.get(digest, "")
    if campaign in files:
        return {"again": campaign}
    campaign = shelf.add_copy(file)
    with settings.editing() as edited:
        edited.opened[digest] = campaign
    return {"open": campaign}


def _mend_environment() -> None:
    # A program with no console has no standard streams.
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115 (open for good)
    sys.stderr = sys.stderr or sys.stdout
    if getattr(sys, "frozen", False) and sys.platform == "linux":
        # PyInstaller points this at our own libraries, which would break the browser's.
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    folders = [os.environ.get("PATH", os.defpath), *_WHERE_CLOUDFLARED_GOES.get(sys.platform, [])]
    os.environ["PATH"] = os.pathsep.join(folders)


class _WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("(secret)", super().format(record))


def _start_log(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / LOG_NAME
    handler = RotatingFileHandler(path, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
    handler.setFormatter(_WithoutSecrets("%(asctime)s %(levelname)s %(message)s"))
    logging.getLogger().addHandler(handler)
    _log.setLevel(logging.INFO)
    return path


def _show_failure(heading: str, error: Exception, log_file: Path | None) -> None:
    """The browser is the one window that we can count on, and it needs no server to show a file."""
    from highfive.templating import render

    if isinstance(error, OSError):
        cause = f"{error.filename or 'A file'}: {error.strerror}. Check the name and the disk."
    elif isinstance(error, HighFiveError):
        cause = str(error)
    else:
        cause = f"It met a fault of its own: {error!r}"
    cause = _SECRET.sub("(secret)", cause)
    print(f"{heading}. {cause}".encode("ascii", "replace").decode(), file=sys.stderr)
    page = Path(mkdtemp(prefix="highfive-")) / "problem.html"
    page.write_text(render("problem.html", heading=heading, cause=cause, log=log_file), "utf-8")
    _open(page.as_uri())


def _open(url: str) -> None:
    """Unlike `browser.show`, this waits, as the process may be about to end."""
    webbrowser.open(url)
