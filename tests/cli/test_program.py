"""The double-click program, run from its source. A stand-in for the browser prints each link."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit
from urllib.request import url2pathname

import pytest

from tests.server import Seat
from tests.support import RELEASED

PROGRAM = """
import webbrowser
webbrowser.open = lambda url: print(url, flush=True)
{prelude}
from highfive.cli.program import main
main()
"""


class Started:
    def __init__(self, process):
        self.process = process

    def page(self):
        """The text of the page that is opened next, which must be a file."""
        link = urlsplit(self.process.stdout.readline().strip())
        assert link.scheme == "file"
        return Path(url2pathname(link.path)).read_text(encoding="utf-8")

    def home(self):
        """Follow the next link. Gives the owner, and the id of any campaign to go straight to."""
        link = urlsplit(self.process.stdout.readline().strip())
        given = parse_qs(link.fragment)
        assert link.path == "/home"
        self.port, self.again = link.port, given.get("again")
        return Seat(f"http://{link.netloc}", given["token"][0]), given.get("open", [None])[0]


@pytest.fixture
def start(tmp_path):
    @contextmanager
    def started(files, port, prelude):
        places = dict.fromkeys(("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "TMPDIR"), str(tmp_path))
        settings = {"HIGHFIVE_HOME": str(tmp_path / "home"), "HIGHFIVE_HOST": "127.0.0.1"}
        environment = os.environ | places | settings | {"HIGHFIVE_PORT": str(port), "BROWSER": "-"}
        command = [sys.executable, "-c", PROGRAM.format(prelude=prelude), *files]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as run:
            try:
                yield Started(run)
            finally:
                run.kill()

    with ExitStack() as stack:
        yield lambda *files, port=0, prelude="": stack.enter_context(started(files, port, prelude))


def test_a_first_run_sets_up_and_later_ones_open_the_home_page(start, tmp_path):
    first = start()
    owner, campaign = first.home()
    opened = owner.http.post(f"/api/campaigns/{campaign}/open").json()
    gm = Seat(str(owner.http.base_url), opened["gm_token"])
    gm.act("set_up", name="Pirates")

    second = start()
    again, campaign = second.home()
    assert (second.process.wait(30), second.port, campaign) == (0, first.port, None)
    assert again.get("/api/campaigns")["campaigns"][0]["name"] == "Pirates"
    again.http.post("/api/quit").raise_for_status()

    later, campaign = start().home()  # at once, while the first is still quitting
    assert (first.process.wait(30), campaign) == (0, None)
    assert later.get("/api/campaigns")["campaigns"][0]["name"] == "Pirates"
    assert "has quit" in (tmp_path / "home" / "highfive.log").read_text()


def test_a_dropped_file_opens_once_and_is_left_as_it_was(start, tmp_path):
    file = shutil.copyfile(RELEASED / "1.1.0" / "campaign.sqlite", tmp_path / "Fry day.highfive")
    owner, campaign = start(file).home()
    second = start(file)
    assert (second.home()[1], second.again) == (None, [campaign])
    (found,) = owner.get("/api/campaigns")["campaigns"]
    assert found["id"] == campaign and "Kestrel" in found["heroes"]
    assert file.read_bytes() == (RELEASED / "1.1.0" / "campaign.sqlite").read_bytes()


def test_a_dropped_file_that_is_no_campaign_is_explained(start, tmp_path):
    (tmp_path / "a & b.txt").write_text("Eggs, milk")
    program = start(tmp_path / "a & b.txt")
    assert "a &amp; b.txt could not be opened" in program.page()
    assert program.home()[0].get("/api/campaigns")["campaigns"]


def test_a_taken_port_is_passed_over(start):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        program = start(port=port)
        assert program.home()[0].get("/api/campaigns") and program.port != port


def test_a_failure_to_start_is_shown_and_logged_without_tokens(start, tmp_path):
    token = "ab" * 32
    prelude = f"import highfive.web.server as s; s.run = lambda *_: int('{token}')"
    program = start(prelude=prelude)
    page, log = program.page(), (tmp_path / "home" / "highfive.log").read_text()
    assert program.process.wait(30) == 1
    assert "could not start" in page and "highfive.log" in page and "ValueError" in log
    assert token not in page + log


def test_a_folder_that_cannot_be_made_is_shown(start, tmp_path):
    (tmp_path / "home").write_text("a file")
    assert "Check the name and the disk" in start().page()
