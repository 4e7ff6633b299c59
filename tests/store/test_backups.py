"""Backups: which are kept, and that each is whole."""

import asyncio
import errno
import shutil
import threading
from collections import namedtuple
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from highfive.errors import StoreError
from highfive.live import backups as automatic
from highfive.live.campaign import LiveCampaign
from highfive.live.worker import in_thread
from highfive.store import backups
from highfive.store.backups import Backup, backups_of, last_event, make_backup, to_thin
from highfive.store.opening import open_campaign
from tests.game.playing import Table
from tests.support import RELEASED

FRIDAY = datetime(2026, 1, 2, 19, tzinfo=UTC)


def back_up(table, now=FRIDAY):
    database = table.campaign.database
    return make_backup(database, "asked", now.timestamp(), last_event(database)[0])


def lines_in(backup, tmp_path):
    with open_campaign(shutil.copyfile(backup.path, tmp_path / "look")) as campaign:
        return [entry["text"] for entry in Table(campaign).log()]


def occasions(table):
    return [backup.occasion for backup in backups_of(table.campaign.database.path)]


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)


def test_two_years_of_fridays_thin_to_a_week_then_weeks_then_months():
    kept = []
    for week in range(104):
        for hours, occasion in ((0, "start"), (3, "end")):
            at = FRIDAY + timedelta(weeks=week, hours=hours)
            kept.insert(0, Backup(str(at), at, occasion, Path()))
            kept = [each for each in kept if each not in to_thin(kept)]
    weeks_old = [(kept[0].at - each.at).days // 7 for each in kept]
    assert weeks_old[:16] == [0, 0, 1, 1, *range(2, 14)]
    assert len({(each.at.year, each.at.month) for each in kept}) == 24
    assert len(kept) <= 16 + 22 and {each.occasion for each in kept[4:]} == {"end"}


def test_thinning_removes_files_but_only_its_own(table):
    first = back_up(table)
    theirs = first.path.with_name("my favourite.highfive")
    shutil.copyfile(first.path, theirs)
    second = back_up(table, FRIDAY + timedelta(hours=1))
    third = back_up(table, FRIDAY + timedelta(days=30))
    assert backups_of(table.campaign.database.path) == [third, second] and theirs.exists()


def test_backups_that_go_while_they_are_being_listed_are_left_out(table, monkeypatch):
    campaign = table.campaign.database.path
    first, second = back_up(table), back_up(table, FRIDAY + timedelta(hours=1))
    going = [first.path, shutil.copyfile(first.path, campaign.with_stem("game.format-2"))]
    glob = Path.glob

    def glob_then_remove(folder, pattern):
        paths = list(glob(folder, pattern))
        for path in set(paths) & set(going):
            path.unlink()
        return paths

    assert len(backups_of(campaign)) == 3
    monkeypatch.setattr(Path, "glob", glob_then_remove)
    assert backups_of(campaign) == [second]


def test_a_backup_that_is_made_during_play_is_whole(table, tmp_path, monkeypatch):
    monkeypatch.setattr("highfive.store.database._PAGES_A_STEP", 1)
    for number in range(60):
        table.gm("say", text=f"{number} " + "word " * 300)
    made = []
    ends_on, _ = last_event(table.campaign.database)
    copying = threading.Thread(
        target=lambda: made.append(make_backup(table.campaign.database, "asked", 0, ends_on))
    )
    copying.start()
    for _ in range(30):
        table.gm("roll")
        copying.join(0.002)
    copying.join()
    copied = lines_in(made[0], tmp_path)
    assert len(copied) > 60 and copied == [entry["text"] for entry in table.log()][: len(copied)]


def test_a_copy_that_does_not_open_is_no_backup(table):
    with table.campaign.database.transaction():
        table.campaign.database.execute("UPDATE records SET value = x'7b' WHERE key = 'setup'")
    with pytest.raises(StoreError, match="damaged"):
        back_up(table)
    assert list(backups.folder_of(table.campaign.database.path).iterdir()) == []


def test_the_copy_from_before_an_upgrade_is_among_the_backups(tmp_path):
    path = shutil.copyfile(RELEASED / "1.1.0" / "campaign.sqlite", tmp_path / "a [b].highfive")
    with open_campaign(path):
        pass
    assert [(each.id, each.occasion) for each in backups_of(path)] == [("format-2", "upgrade")]


def test_an_evening_is_backed_up_as_it_starts_and_ends(table, tmp_path):
    async def evening(line):
        async with LiveCampaign(table.campaign, in_thread).running():
            await until(lambda: occasions(table))
            if line:
                table.gm("say", text=line)

    table.gm("set_up")
    table.gm("say", text="Before")
    asyncio.run(evening("During"))
    end, start = backups_of(table.campaign.database.path)
    assert (lines_in(start, tmp_path)[-1], lines_in(end, tmp_path)[-1]) == (
        "GM: Before",
        "GM: During",
    )
    asyncio.run(evening(None))
    assert occasions(table) == ["end", "start"]


def test_a_first_evening_is_backed_up_as_it_goes_and_when_it_goes_quiet(
    table, monkeypatch, tmp_path
):
    monkeypatch.setattr(automatic, "CHECK_SECONDS", 0.01)

    def after(minutes):
        table.campaign.clock = (FRIDAY + timedelta(minutes=minutes)).timestamp

    def latest():
        return [(each.at - FRIDAY).seconds // 60 for each in backups_of(tmp_path / "game.highfive")]

    async def club():
        async with LiveCampaign(table.campaign, in_thread).running():
            await asyncio.sleep(0.1)
            assert latest() == []
            table.gm("set_up", party="fantasy")
            await until(lambda: latest() == [0])
            after(14)
            table.gm("say", text="Good night")
            await asyncio.sleep(0.1)
            assert latest() == [0]
            after(15)
            await until(lambda: latest() == [15])
            after(74)
            await until(lambda: occasions(table) == ["end"])

    after(0)
    asyncio.run(club())


def test_a_full_disk_stops_the_backup_and_not_the_game(table, monkeypatch):
    monkeypatch.setattr(automatic, "CHECK_SECONDS", 0.01)
    disk = {"free": 1_000_000}
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(**disk))
    table.join("Ann", "Kestrel\nAttack 3")

    async def evening():
        live = LiveCampaign(table.campaign, in_thread)
        async with live.running():
            await until(lambda: live.view("gm").screen.warning)
            assert "The disk is nearly full. Free at least 50 MB." in live.view("gm").screen.warning
            table.act("Ann", "say", text="Still here")
            assert occasions(table) == []
            disk["free"] = 10**9
            await until(lambda: not live.view("gm").screen.warning)
            assert occasions(table) == ["during"]

    asyncio.run(evening())


def test_a_disk_that_fills_during_a_backup_is_left_as_it_was(table, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    earlier = back_up(table)
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(StoreError, match="No space left"):
        back_up(table, FRIDAY + timedelta(days=400))
    assert list(earlier.path.parent.iterdir()) == [earlier.path]
    table.gm("say", text="Still here")


def test_a_backup_from_a_wrong_clock_ages_no_others(table):
    made = [back_up(table, FRIDAY + timedelta(hours=hours)) for hours in (90_000, 0, 1)]
    assert set(backups_of(table.campaign.database.path)) == set(made)
