"""A campaign's file after a crash, a careless copy or another program."""

import os
import shutil
import sqlite3
import sys
import threading
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from highfive.errors import BusyError, StoreError
from highfive.store.database import Database, sqlite_uri
from highfive.store.export.importing import import_campaign
from highfive.store.export.writing import export_chunks
from highfive.store.opening import open_campaign
from tests.game.playing import Table
from tests.support import RELEASED

PADDING = "INSERT INTO settings VALUES ('padding', hex(zeroblob(200000)))"
moves_an_open_file = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows lets nobody rename, replace or delete an open file"
)


def play(path, label, rolls=3):
    """Add some rolls to a campaign, and return its whole log."""
    with open_campaign(path) as campaign:
        table = Table(campaign)
        for number in range(rolls):
            table.gm("roll", id=f"{label} {number}", label=label)
        return table.log()


def log_of(path):
    return play(path, "", rolls=0)


def journal_of(path):
    return path.with_name(f"{path.name}-journal")


def crash(path, stamped=True, all_written=False):
    """Leave the file and its journal as a kill in the middle of a write would."""
    with closing(Database.open(path)) as database:
        database.execute("PRAGMA cache_size = 1")  # so that pages reach the file before the commit

        def write():
            database.execute("UPDATE log SET entry = 'half written'")
            database.execute(PADDING)
            os.link(journal_of(path), path.with_name("kept"))
            return path.read_bytes()

        if stamped:
            with database.transaction():
                torn = write()
        else:
            database.execute("BEGIN")
            torn = write()
            database.execute("COMMIT")
    path.with_name("kept").rename(journal_of(path))
    if not all_written:
        path.write_bytes(torn)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game"


@pytest.mark.parametrize("stamped", [True, False])
@pytest.mark.parametrize("all_written", [True, False])
def test_a_crash_is_rolled_back(path, stamped, all_written):
    log = play(path, "Leap")
    crash(path, stamped, all_written)
    assert log_of(path) == log
    assert not list(path.parent.glob("*journal"))


@pytest.mark.parametrize("stamped", [True, False])
@pytest.mark.parametrize("later_rolls", [0, 1, 40])
def test_a_backup_copied_over_a_crash_is_whole(path, stamped, later_rolls, caplog):
    log, backup = play(path, "Leap"), path.read_bytes()
    if later_rolls:
        play(path, "Swim", later_rolls)
    crash(path, stamped)
    journal = journal_of(path).read_bytes()
    path.write_bytes(backup)
    assert log_of(path) == log
    if later_rolls:
        assert (path.parent / "game.old-1-journal").read_bytes() == journal
        assert "game.old-1-journal" in caplog.text


@pytest.mark.parametrize("rolls", [3, 4])
def test_a_copy_with_the_same_count_of_commits_is_told_apart(path, tmp_path, rolls):
    play(path, "Leap")
    other = shutil.copyfile(path, tmp_path / "other")
    play(path, "Swim", 3)
    log = play(other, "Climb", rolls)
    crash(path)
    shutil.copyfile(other, path)
    assert log_of(path) == log


def test_reading_a_backup_copied_over_a_crash_does_not_spoil_it(path):
    play(path, "Leap")
    backup = path.read_bytes()
    play(path, "Swim", 40)
    crash(path)
    path.write_bytes(backup)
    with closing(Database.open_to_read(path)) as database:
        database.check_whole()
    assert path.read_bytes() == backup


def test_a_leftover_journal_spoils_no_import_and_no_new_campaign(path, tmp_path):
    import_campaign(RELEASED / "export-1.json", tmp_path / "clean")
    play(path, "Leap")
    crash(path)
    path.unlink()
    import_campaign(RELEASED / "export-1.json", path)
    assert log_of(path) == log_of(tmp_path / "clean")
    crash(path)
    path.unlink()
    assert len(log_of(path)) == 1
    assert len(list(tmp_path.glob("game.old-[12]-journal"))) == 2


def copied_over(path, backup):
    shutil.copyfile(backup, path)


def renamed_over(path, backup):
    backup.replace(path)


def emptied(path, backup):
    path.write_bytes(b"")


def edited(path, backup):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("UPDATE settings SET value = 'BCDFGH' WHERE key = 'code'")


@pytest.mark.parametrize(
    "accident", [copied_over, pytest.param(renamed_over, marks=moves_an_open_file), emptied, edited]
)
def test_a_file_that_changed_under_us_is_neither_read_nor_written(table, tmp_path, accident):
    path = table.campaign.database.path
    backup = shutil.copyfile(path, tmp_path / "backup")
    table.gm("set_up", party="fantasy")
    accident(path, backup)
    left = path.read_bytes()
    for attempt in (lambda: table.gm("roll"), table.view, table.log, lambda: table.join("Ann")):
        with pytest.raises(StoreError, match="start it again"):
            attempt()
    assert path.read_bytes() == left


def test_a_twin_with_the_same_header_is_noticed(table, tmp_path):
    path = table.campaign.database.path
    twin = shutil.copyfile(path, tmp_path / "twin")
    log_of(twin)
    table.campaign.mint_gm_token()
    assert twin.read_bytes()[:100] == path.read_bytes()[:100]
    shutil.copyfile(twin, path)
    with pytest.raises(StoreError, match="start it again"):
        table.gm("roll")


@moves_an_open_file
def test_a_file_that_was_moved_can_be_exported_or_put_back(table, tmp_path):
    path = table.campaign.database.path
    table.gm("roll", label="Leap")
    moved = path.rename(tmp_path / "moved")
    with pytest.raises(StoreError, match="moved or deleted"):
        table.gm("roll")
    assert b"Leap" in b"".join(export_chunks(table.campaign.journal))
    moved.rename(path)
    assert table.gm("roll")["seq"] == 3


def test_a_touch_or_a_reader_changes_nothing(table):
    path = table.campaign.database.path
    os.utime(path, (0, 0))
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("SELECT * FROM log").fetchall()
    assert table.gm("roll")["seq"] == 2


def test_a_file_that_another_program_switched_to_wal_plays_on(path):
    log = play(path, "Leap")
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
    assert play(path, "Swim")[: len(log)] == log
    assert path.read_bytes()[18:20] == b"\1\1"


@moves_an_open_file
def test_deleting_the_lock_file_lets_no_second_server_in(path):
    with open_campaign(path):
        path.with_name("game-lock").unlink()
        with pytest.raises(StoreError, match="already running"), open_campaign(path):
            pass
    assert len(log_of(path)) == 1


def test_a_second_server_is_kept_out(path):
    with open_campaign(path), pytest.raises(StoreError, match="already running"):
        log_of(path)


def test_a_second_server_that_does_get_in_stops_the_first(table, tmp_path):
    os.link(table.campaign.database.path, tmp_path / "another name")
    log = play(tmp_path / "another name", "Leap")
    with pytest.raises(StoreError, match="start it again"):
        table.gm("roll")
    assert log_of(tmp_path / "another name") == log


@pytest.mark.parametrize("missing", [1, 100, 4096, 5000])
def test_a_file_cut_short_is_refused_at_the_start(path, missing):
    play(path, "Leap", 40)
    cut = path.read_bytes()[:-missing]
    path.write_bytes(cut)
    with pytest.raises(StoreError, match=f"cut short by {missing:,} byte"):
        log_of(path)
    assert path.read_bytes() == cut


@pytest.mark.parametrize("begin", ["BEGIN", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"])
def test_a_held_file_is_busy_and_nothing_is_written(table, begin):
    database = table.campaign.database
    assert database.execute("PRAGMA busy_timeout").fetchone()[0] <= 20
    with closing(sqlite3.connect(database.path, isolation_level=None)) as other:
        other.execute(begin)
        other.execute("SELECT * FROM log").fetchall()
        with pytest.raises(BusyError, match="Another program"):
            table.gm("roll", id="once")
        assert not database.connection.in_transaction
    assert table.gm("roll", id="once")["seq"] == 2


def test_a_command_waits_its_turn(path):
    play(path, "Leap")
    with closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as other:
        other.execute("BEGIN EXCLUSIVE")
        threading.Timer(0.2, other.rollback).start()
        with closing(Database.open_to_read(path)) as database:
            assert database.execute("SELECT count(*) FROM log").fetchone() == (4,)


def test_commits_ask_macos_for_a_full_sync(table):
    assert table.campaign.database.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.parametrize(
    ("file", "uri"),
    [
        (PureWindowsPath(r"\\nas\share\x"), "file:////nas/share/x"),
        (PureWindowsPath(r"C:\Our games\x"), "file:///C:/Our%20games/x"),
        (PurePosixPath("/games/100%?#★"), "file:///games/100%25%3F%23%E2%98%85"),
    ],
)
def test_no_path_becomes_a_host(file, uri):
    assert sqlite_uri(file) == uri


def test_a_name_may_hold_what_means_something_in_a_uri(tmp_path):
    path = tmp_path / ("100%41#★" if sys.platform == "win32" else "100%41?#★")
    assert play(path, "Leap") == log_of(path)
    assert path.stat().st_size


@pytest.mark.skipif(sys.platform == "win32", reason="there, such a path needs a real network share")
def test_sqlite_opens_a_path_that_begins_as_a_share_does(tmp_path):
    path = tmp_path / "100%?#★"
    play(path, "Leap")
    uri = sqlite_uri(PurePosixPath(f"/{path}"))
    with closing(sqlite3.connect(f"{uri}?mode=rw", uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM log").fetchone() == (4,)
