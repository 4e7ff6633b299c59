"""A campaign's file of 0 bytes, as a failed copy leaves one."""

import shutil
import subprocess

import pytest

from highfive.store.opening import open_campaign
from tests.game.playing import Table
from tests.server import Server
from tests.store.test_export import run
from tests.support import RELEASED

EMPTY = "game.highfive was empty (0 bytes)"


@pytest.fixture
def path(tmp_path):
    """An empty file, with a journal and two copies beside it."""
    (tmp_path / "game.highfive-journal").write_bytes(b"old pages")
    for name in ("game.highfive.old-1", "game copy.highfive", "other.highfive"):
        shutil.copyfile(RELEASED / "campaign-1.sqlite", tmp_path / name)
    (tmp_path / "game.highfive").touch()
    return tmp_path / "game.highfive"


def journals(path):
    return {file.name: file.read_bytes() for file in path.parent.glob("*-journal")}


def test_serving_it_tells_the_terminal_and_the_gm_alone(path):
    with Server(path, stderr=subprocess.PIPE) as server:
        told = server.gm.view()["log"][-1]["text"]
        assert "empty" not in str(server.join("Ann").view())
    with server.process.stderr as errors:
        assert told in errors.read()
    assert told.startswith(EMPTY)
    assert "game copy.highfive, game.highfive.old-1 and game.highfive.old-2-journal." in told
    assert journals(path) == {"game.highfive.old-2-journal": b"old pages"}


def test_a_campaign_that_is_simply_new_has_no_warning(tmp_path, caplog):
    with open_campaign(tmp_path / "game") as campaign:
        assert (len(Table(campaign).log()), caplog.text) == (1, "")


@pytest.mark.parametrize("command", ["export", "log", "import"])
def test_reading_it_is_refused_and_changes_nothing(path, command):
    onto = [path.with_name("restored")] if command == "import" else []
    before = sorted(path.parent.iterdir())
    refusal = run(command, path, *onto, status=2).stderr
    assert EMPTY in refusal and "game.highfive.old-1" in refusal
    assert sorted(path.parent.iterdir()) == before and path.read_bytes() == b""


@pytest.mark.parametrize("backup", ["export-1.json", "campaign-1.sqlite"])
def test_a_backup_takes_its_place_and_says_so(path, backup, caplog):
    run("import", RELEASED / backup, path)
    assert EMPTY in caplog.text
    assert journals(path) == {"game.highfive.old-2-journal": b"old pages"}
    with open_campaign(path) as campaign:
        assert campaign.game.setup.name == "Format one"
