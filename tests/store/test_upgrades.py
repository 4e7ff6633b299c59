"""Campaigns and exports that earlier releases wrote."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from highfive.errors import StoreError
from highfive.store.export.importing import import_campaign
from highfive.store.opening import open_campaign
from highfive.store.schema import MIGRATIONS, VERSION
from tests.game.playing import Table
from tests.store.test_export import run, state
from tests.support import DATA, RELEASED

CAMPAIGNS = {"campaign-1.sqlite": 1, "1.0.0/campaign.sqlite": 1, "1.1.0/campaign.sqlite": 2}
EXPORTS = {"export-1.json": 1, "1.0.0/export.json": 1, "1.1.0/export.json": 2}


@pytest.fixture(params=CAMPAIGNS)
def old(request, tmp_path):
    path = shutil.copyfile(RELEASED / request.param, tmp_path / "game.highfive")
    assert dump(path)[0] == CAMPAIGNS[request.param]
    return path


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0], list(connection.iterdump())


def schema(path):
    """Its tables and indexes as SQLite understands them, however their SQL was laid out."""
    tables = "sqlite_master AS t"
    return [
        sorted(query(path, sql), key=str)
        for sql in (
            "SELECT * FROM pragma_application_id, pragma_user_version",
            "SELECT type, name, tbl_name, sql LIKE '%WITHOUT ROWID%' FROM sqlite_master",
            "SELECT sql FROM sqlite_master WHERE type = 'index'",
            f"SELECT t.name, c.* FROM {tables}, pragma_table_info(t.name) AS c",
            f"SELECT t.name, c.* FROM {tables}, pragma_index_info(t.name) AS c",
        )
    ]


def test_an_upgraded_file_has_the_schema_of_a_new_one(old, tmp_path):
    for path in (old, tmp_path / "new"):
        with open_campaign(path):
            pass
    assert schema(old) == schema(tmp_path / "new")


def test_an_upgrade_keeps_the_game_and_who_may_play_it(old):
    kept = [f"SELECT * FROM {table}" for table in ("events", "log", "records", "settings")]
    kept += ["SELECT hash, seat FROM tokens", "SELECT id FROM seats ORDER BY rowid"]
    before = [query(old, sql) for sql in kept]
    with open_campaign(old):
        pass
    assert [query(old, sql) for sql in kept] == before


def test_an_upgraded_campaigns_story_can_be_searched(old):
    with open_campaign(old) as campaign:
        found = Table(campaign).search("GM", "campaign begins")["results"]
    assert [each["seq"] for each in found] == [1]


def test_a_copy_is_kept_once_before_each_upgrade(old, caplog):
    original, before = old.read_bytes(), dump(old)
    for copy in (f"game.format-{before[0]}.highfive", f"game.format-{before[0]}-2.highfive"):
        old.write_bytes(original)
        for _ in range(2):
            with open_campaign(old):
                pass
        assert caplog.text.count(copy) == 1
        assert dump(old.with_name(copy)) == before and dump(old)[0] == VERSION


def test_an_upgrade_that_fails_halfway_changes_nothing(old, monkeypatch):
    before = dump(old)
    monkeypatch.setitem(MIGRATIONS, VERSION - 1, [*MIGRATIONS[VERSION - 1], "FAIL"])
    with pytest.raises(StoreError), open_campaign(old):
        pass
    assert dump(old) == before


def test_an_old_campaign_is_exported_as_it_stands(old, tmp_path):
    before = old.read_bytes()
    run("export", old, "-o", tmp_path / "export.json")
    assert old.read_bytes() == before
    run("import", tmp_path / "export.json", tmp_path / "restored")
    assert state(tmp_path / "restored") == state(old)


@pytest.mark.parametrize(("file", "version"), EXPORTS.items())
def test_an_old_export_imports_and_so_does_the_export_of_that(tmp_path, file, version):
    written = json.loads((RELEASED / file).read_bytes())
    texts = [line["entry"]["text"] for event in written["events"] for line in event["lines"]]
    run("import", RELEASED / file, tmp_path / "first")
    run("export", tmp_path / "first", "-o", tmp_path / "again.json")
    run("import", tmp_path / "again.json", tmp_path / "second")
    again = json.loads((tmp_path / "again.json").read_bytes())
    assert (written["version"], again["version"]) == (version, 3)
    assert state(tmp_path / "first") == state(tmp_path / "second")
    assert state(tmp_path / "second")[1] == texts


@pytest.mark.parametrize("file", ["campaign-1.sqlite", "export-1.json"])
def test_format_1_still_opens_and_plays_on(tmp_path, file):
    path = tmp_path / "game.highfive"
    (import_campaign if file.endswith("json") else shutil.copyfile)(RELEASED / file, path)
    with open_campaign(path) as campaign:
        table = Table(campaign)
        view = table.view()
        assert (view["name"], view["rules"], view["fight"]["phase"]) == (
            "Format one",
            "Grim",
            "initiative",
        )
        assert (view["scene"]["white"], view["call"]["label"], len(table.log("Ann"))) == (
            1,
            "Notice",
            15,
        )
        assert table.figure("Kestrel")["note"] == "stunned"
        table.gm("spend_karma", who=table.id("Kestrel"), dice=[6, 1])
        assert table.view()["fight"]["round"] == 0
        table.gm("undo", back_to=2)
        assert table.view()["heroes"] == []


def test_a_fight_from_format_1_knows_who_has_had_their_turn(tmp_path):
    shutil.copyfile(RELEASED / "1.0.0" / "campaign.sqlite", tmp_path / "game")
    with open_campaign(tmp_path / "game") as campaign:
        battle = campaign.game.battle
        acted = {campaign.game.member(battle.ids[index]).name for index in battle.acted}
        assert "Magpie" in acted and "Kestrel" not in acted


@pytest.mark.parametrize("file", ["campaign-3.sqlite", "export-3.json", "campaign-4.sqlite"])
def test_later_formats_open_and_play_on(tmp_path, file):
    path = tmp_path / "game.highfive"
    (import_campaign if file.endswith("json") else shutil.copyfile)(DATA / "formats" / file, path)
    with open_campaign(path) as campaign:
        table = Table(campaign)
        assert {"Kestrel", "Magpie"} <= {hero["name"] for hero in table.view()["heroes"]}
        assert any(each["kind"] == "story" for each in table.search("GM", "kestrel")["results"])
        table.gm("say", id="onward", text="Onward")
        assert any(entry["text"].endswith("Onward") for entry in table.log())
