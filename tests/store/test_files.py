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
from tests.support import RELEASED


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        for statement in statements:
            connection.execute(statement)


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
