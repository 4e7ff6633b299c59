"""Starting the built program as a double-click does, and talking to it on loopback."""

import json
import os
import shlex
import subprocess
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import parse_qsl, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

PATIENCE = 60  # seconds
_opener = build_opener(ProxyHandler({}))


@dataclass
class Client:
    """Whoever holds a token at an address: the owner, a GM or a player."""

    url: str
    token: str = ""

    def send(self, path: str, body: bytes | None = None) -> bytes:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        try:
            with _opener.open(Request(self.url + path, body, headers), timeout=PATIENCE) as reply:
                return bytes(reply.read())
        except HTTPError as error:
            raise RefusedError(f"{path}: {error.code} {error.read().decode()}") from None

    def get(self, path: str) -> Any:
        return json.loads(self.send(path))

    def post(self, path: str, **fields: object) -> Any:
        return json.loads(self.send(path, json.dumps(fields).encode()) or "null")

    def act(self, type: str, **fields: object) -> Any:
        return self.post("/api/actions", id=str(uuid.uuid4()), type=type, **fields)


class RefusedError(Exception):
    """The program answered with an error."""


@dataclass
class Started:
    """One start of the program."""

    process: subprocess.Popen[bytes]
    owner: Client
    opened: str | None
    """The id of the campaign that its link opens, if a file was dropped on it."""

    def quit(self) -> int:
        self.owner.post("/api/quit")
        return self.process.wait(PATIENCE)


@contextmanager
def started(executable: Path, scratch: Path, *dropped: Path) -> Iterator[Started]:
    """Start the program, and wait for the link that it opens. It writes only in `scratch`."""
    link_file = scratch / f"link-{uuid.uuid4()}"
    # Python runs a BROWSER that holds %s as a command. This one writes down its link.
    record = "import sys, pathlib\npathlib.Path(sys.argv[1]).write_text(sys.argv[2])"
    browser = [Path(sys.executable).as_posix(), "-I", "-S", "-c", record, link_file.as_posix()]
    variables = environment(scratch) | {"BROWSER": f"{shlex.join(browser)} %s"}
    with subprocess.Popen([executable, *dropped], env=variables, cwd=scratch) as process:
        try:
            link = urlsplit(_wait_for(link_file))
            if link.scheme != "http":
                raise SystemExit(f"The program did not start.\n{log_in(scratch)}")
            fields = dict(parse_qsl(link.fragment))
            owner = Client(f"http://{link.netloc}", fields["token"])
            yield Started(process, owner, fields.get("open"))
        finally:
            process.kill()


def environment(scratch: Path) -> dict[str, str]:
    """The variables of a computer with no Python, on which the program stays on loopback."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PYTHON", "LD_", "DYLD_", "SSL_", "WINEPATH"))
    }
    return kept | {
        "PATH": str(scratch / "nothing"),
        "XDG_CACHE_HOME": str(scratch / "cache"),
        "HIGHFIVE_HOME": str(scratch / "home"),
        "HIGHFIVE_HOST": "127.0.0.1",
        "HIGHFIVE_PORT": "0",
    }


def log_in(scratch: Path) -> str:
    log = scratch / "home" / "highfive.log"
    return log.read_text("utf-8", "replace") if log.exists() else "There is no log."


def _wait_for(link_file: Path) -> str:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        if link_file.exists() and (link := link_file.read_text()):
            return link
        time.sleep(0.005)
    raise SystemExit(f"The program opened no page.\n{log_in(link_file.parent)}")
