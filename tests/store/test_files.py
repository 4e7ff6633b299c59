import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from highfive import HighFiveError
from highfive.errors import StoreError
from highfive.store.export.importing import import_campaign
from highfive.store.export.writing import export_chunks
from highfive.store.log import transcript
from highfive.store.opening import open_campaign
from highfive.store.schema import VERSION
from tests.game.playing import Table
from tests.support import RELEASED


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        for statement in statements:
            connection.execute(statement)


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0], list(connection.iterdump())


def foreign(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = WAL", "CREATE TABLE recipes (name)")


def overwritten(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 8192 + data[16384:])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Kestrel\nAttack 3"), "not a High Five campaign"),
        (foreign, "not a High Five campaign"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
        (overwritten, "damaged"),
        (lambda path: sql(path, "UPDATE records SET value = '{'"), "damaged"),
        (lambda path: sql(path, "DELETE FROM records"), "damaged"),
    ],
)
def test_a_bad_file_is_refused_and_left_as_it_was(tmp_path, spoil, cause):
    path = tmp_path / "game.highfive"
    shutil.copyfile(RELEASED / "campaign-1.sqlite", path)
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause), open_campaign(path):
        pass
    assert path.read_bytes() == before


def test_a_full_disk_loses_nothing(table):
    table.gm("set_up", party="fantasy")
    table.campaign.database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="disk is full"):
        for number in range(500):
            before = table.view()
            table.gm("award_xp", xp=1, id=f"x{number}")
    assert table.view() == before
    table.campaign.database.execute("PRAGMA max_page_count = 100000")
    assert table.gm("award_xp", xp=1, id=f"x{number}")["seq"] == before["seq"] + 1


def test_no_token_or_code_is_stored_plainly_or_exported(table):
    table.join("Ann", "Kestrel\nAttack 3")
    exported = b"".join(export_chunks(table.campaign.journal))
    stored = table.campaign.database.path.read_bytes()
    assert not any(token.encode() in stored + exported for token in table.tokens.values())
    assert table.view()["screen"]["code"].encode() not in exported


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


def test_a_copy_is_kept_before_a_file_is_migrated(tmp_path, caplog):
    path = tmp_path / "game.highfive"
    for copy in ("game.format-1.highfive", "game.format-1-2.highfive"):
        shutil.copyfile(RELEASED / "1.0.0" / "campaign.sqlite", path)
        before = dump(path)
        for _ in range(2):
            with open_campaign(path):
                pass
        assert caplog.text.count(copy) == 1
        assert dump(tmp_path / copy) == before and dump(path)[0] == VERSION


def test_a_fight_from_format_1_knows_who_has_had_their_turn(tmp_path):
    shutil.copyfile(RELEASED / "1.0.0" / "campaign.sqlite", tmp_path / "game")
    with open_campaign(tmp_path / "game") as campaign:
        battle = campaign.game.battle
        acted = {campaign.game.member(battle.ids[index]).name for index in battle.acted}
        assert "Magpie" in acted and "Kestrel" not in acted


def without_status(events):
    for event in events:
        event["changes"] = {k: v for k, v in event.get("changes", {}).items() if "status" not in k}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data.update(version=99), "upgrade"),
        (lambda data: data.pop("format"), "lacks"),
        (lambda data: data.update(events=[]), "not a whole"),
        (lambda data: data["events"][3].update(at="noon"), "event 4"),
        (lambda data: data["events"][3].update(undoes=1), "event 4"),
        (lambda data: data["events"][3].update(changes={"spell": {}}), "event 4"),
        (lambda data: without_status(data["events"]), "not a whole"),
    ],
)
def test_a_wrong_export_makes_no_campaign(tmp_path, spoil, cause):
    data = json.loads((RELEASED / "export-1.json").read_bytes())
    spoil(data)
    (tmp_path / "export.json").write_text(json.dumps(data))
    with pytest.raises(HighFiveError, match=cause):
        import_campaign(tmp_path / "export.json", tmp_path / "game")
    assert not (tmp_path / "game").exists() and not list(tmp_path.glob(".*"))


def test_an_import_never_replaces_a_campaign(table):
    with pytest.raises(StoreError, match="already exists"):
        import_campaign(RELEASED / "export-1.json", table.campaign.database.path)


def test_names_stay_text_in_markdown_and_spreadsheets(table):
    table.join("=1+1 <b>[x](y)")
    table.act("=1+1 <b>[x](y)", "roll", label="@SUM(A1)")
    entries = list(table.campaign.journal.all_entries(True))
    assert "&lt;b&gt;\\[x\\](y)" in "".join(transcript.markdown("Game", entries))
    row = list(csv.DictReader(io.StringIO("".join(transcript.csv(entries)))))[-1]
    assert (row["name"], row["label"]) == ("'=1+1 <b>[x](y)", "'@SUM(A1)")
