"""Exports from damaged campaigns, and imports of exports that were disturbed or saved again."""

import json
import os
import random
import shutil
import sqlite3
import threading
import tracemalloc
from contextlib import closing

import pytest
from click.testing import CliRunner

from highfive import Dice, HighFiveError, LimitError
from highfive.cli import cli
from highfive.errors import StoreError
from highfive.game.state import Game
from highfive.store.export import reading
from highfive.store.export.importing import import_campaign
from highfive.store.export.writing import export_chunks
from highfive.store.opening import open_campaign
from highfive.store.recovery.salvage import LOST_ENTRY
from tests.game.playing import Table
from tests.support import RELEASED

UNNUMBERED = RELEASED / "1.0.0" / "export.json"


def run(*words, status=0):
    result = CliRunner().invoke(cli, ["table", *map(str, words)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def state(path):
    """A campaign's records, the text of the GM's log, and that of the players'."""
    with open_campaign(path) as campaign:
        table = Table(campaign)
        table.view()
        logs = ([entry["text"] for entry in table.log(seat)] for seat in ("GM", "Ann"))
        return campaign.game.records, *logs


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("played") / "game"
    with open_campaign(path) as campaign:
        campaign.dice = Dice(1)
        table = Table(campaign)
        table.gm("set_up", party="fantasy", name="Café")
        hero = table.view()["heroes"][0]["id"]
        table.gm("roll", label="Hush", secret=True)
        table.gm("add_foes", text="Rat: Attack 3")
        table.gm("roll", who=table.id("Rat"), trait="Attack")
        for number in range(60):
            table.gm("roll", who=hero, label=f"Leap {number}.")
            if number % 10 == 0:
                table.gm("award_xp", xp=1)
                table.gm("undo")
    return path


@pytest.fixture
def path(played, tmp_path):
    return shutil.copyfile(played, tmp_path / "game")


def spoil(path, table, column, where):
    """Put a bad byte in one value."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        bad = f"CAST(substr({column}, 1, 9) || x'ff' || substr({column}, 11) AS BLOB)"
        assert connection.execute(f"UPDATE {table} SET {column} = {bad} WHERE {where}").rowcount


def salvage(path):
    """Export and import it. Returns the new campaign and what was reported lost."""
    result = run("export", path)
    lost = json.loads(result.stdout).get("lost", [])
    assert result.stderr.splitlines()[1:] == lost
    path.with_name("saved.json").write_bytes(result.stdout_bytes)
    path.with_name("restored").unlink(missing_ok=True)
    import_campaign(path.with_name("saved.json"), path.with_name("restored"))
    return path.with_name("restored"), lost


def test_a_whole_campaign_loses_nothing(path):
    restored, lost = salvage(path)
    assert (state(restored), lost) == (state(path), [])


def test_a_bad_entry_is_blanked_and_the_rest_is_saved(path):
    records, log, _ = state(path)
    spoil(path, "log", "entry", "seq = 20")
    log[19] = LOST_ENTRY.text
    restored, lost = salvage(path)
    assert lost == ["Entry 20 was unreadable, and is left blank."]
    assert state(restored)[:2] == state(path)[:2] == (records, log)
    assert run("log", path).stdout.count(LOST_ENTRY.text) == 1
    with open_campaign(restored) as campaign:
        Table(campaign).gm("undo", steps=55)


@pytest.mark.parametrize("time", ["1e18", "'noon'"])
def test_a_bad_time_stops_neither_the_log_nor_the_export(path, time):
    before = state(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(f"UPDATE events SET at = {time} WHERE number = 3")
    assert "Hush" in run("log", path).stdout
    restored, lost = salvage(path)
    assert state(restored) == before and lost[0].startswith("The time of event 3 ")


def test_damage_shows_players_no_secret(path):
    seen = state(path)[2]
    spoil(path, "log", "masked", "masked IS NOT NULL")
    path.write_bytes(path.read_bytes().replace(b'"secret":true', b'"secrex":true'))
    after = state(salvage(path)[0])[2]
    assert len(after) == len(seen) and set(after) - set(seen) == {LOST_ENTRY.text}


@pytest.mark.parametrize("where", ["number = 1", "number = 2", "undoes IS NOT NULL", "1"])
def test_the_game_survives_bad_events(path, where):
    records, log, _ = state(path)
    spoil(path, "events", "changes", where)
    restored, lost = salvage(path)
    assert "changed was unreadable" in lost[0] and "can be undone" in lost[-1]
    now = state(restored)
    assert (now[0], now[1][: len(log)]) == (records, log)
    with open_campaign(restored) as campaign, pytest.raises(HighFiveError, match="nothing"):
        Table(campaign).gm("undo")


def test_a_bad_snapshot_is_rebuilt_from_the_events(path):
    before = state(path)
    spoil(path, "records", "value", "key = 'setup'")
    with pytest.raises(StoreError, match=r"damaged \(part of it cannot be read\)"):
        state(path)
    restored, lost = salvage(path)
    assert state(restored) == before and "rebuilt" in lost[0]


def test_with_both_bad_those_who_are_whole_are_kept(path):
    spoil(path, "records", "value", "key = 'setup'")
    spoil(path, "events", "changes", "number <= 2")
    with open_campaign(salvage(path)[0]) as campaign:
        assert [member.sheet.name for member in campaign.game.members()] == ["Rat"]


def test_someone_whom_an_import_would_refuse_does_not_cost_the_whole_campaign(path):
    whole = {member.name for member in Game(state(path)[0], {}).members()} - {"Rat"}
    path.write_bytes(path.read_bytes().replace(b'"Rat"', b'"R\\t"'))
    restored, lost = salvage(path)
    assert {member.name for member in Game(state(restored)[0], {}).members()} == whole
    assert "rebuilt" in lost[0]


@pytest.mark.parametrize("missing", [100, 3000, 4096, 10_000, 20_000])
def test_a_file_cut_short_gives_up_most_of_its_game(path, missing):
    records, log, _ = state(path)
    path.write_bytes(path.read_bytes()[:-missing])
    restored, lost = salvage(path)
    saved_records, saved_log, _ = state(restored)
    assert saved_log[:30] == log[:30] and saved_records["setup"] == records["setup"]
    assert lost or (saved_records, saved_log) == (records, log)


def test_any_damage_leaves_an_export_that_imports(played, path):
    whole, pick = played.read_bytes(), random.Random(1)
    reported = 0
    for _ in range(int(os.environ.get("DAMAGE_TRIES", 40))):
        data, length = bytearray(whole), pick.choice([1, 1, 50, 4096])
        start = pick.randrange(4096, len(data) - length)
        data[start : start + length] = pick.choice([bytes(length), pick.randbytes(length)])
        path.write_bytes(data)
        restored, lost = salvage(path)
        assert len(state(restored)[1]) > 30 or lost
        reported += bool(lost)
    assert reported > 5


def test_a_file_with_nothing_readable_is_refused(path):
    path.write_bytes(path.read_bytes()[:200])
    assert "none of its game" in run("export", path, status=2).stderr


def imported(tmp_path, data):
    (tmp_path / "export.json").write_bytes(data if isinstance(data, bytes) else data.encode())
    import_campaign(tmp_path / "export.json", tmp_path / "restored")
    return state(tmp_path / "restored")


@pytest.mark.parametrize(
    "disturb",
    [
        lambda data: data["events"].insert(3, data["events"][2]),
        lambda data: data["events"].append(data["events"][-1]),
        lambda data: data["events"].pop(2),
        lambda data: data["events"].pop(),
        lambda data: data["events"].insert(2, data["events"].pop(3)),
        lambda data: data["events"][2].pop("number"),
        lambda data: data.pop("count"),
    ],
)
def test_a_disturbed_export_is_refused(path, tmp_path, disturb):
    data = json.loads(run("export", path).stdout)
    disturb(data)
    with pytest.raises(HighFiveError, match="not a whole"):
        imported(tmp_path, json.dumps(data))
    assert not (tmp_path / "restored").exists()


def test_an_unnumbered_export_is_refused_where_a_repeat_can_be_told(tmp_path):
    data = json.loads(UNNUMBERED.read_bytes())
    events = data["events"]
    telling = [at for at, event in enumerate(events) if {"changes", "undoes"} & event.keys()]
    assert len(telling) > 10
    for at in telling:
        repeated = data | {"events": events[: at + 1] + events[at:]}
        with pytest.raises(HighFiveError, match=f"event {at + 2}:"):
            imported(tmp_path, json.dumps(repeated))


def unnumbered(*more):
    """A new campaign as release 1.0.0 exported it, with more events."""
    data = json.loads(UNNUMBERED.read_bytes())
    return json.dumps(data | {"events": [data["events"][0], *more]})


def old_roll(rolls=None):
    """A roll that brings the GM's tally to `rolls`, or a secret one, which changes nothing."""
    lines = (
        line for each in json.loads(UNNUMBERED.read_bytes())["events"] for line in each["lines"]
    )
    entry = next(line["entry"] for line in lines if "roll" in line["entry"])
    event = {"at": 1, "lines": [{"entry": entry | {"secret": rolls is None}}], "undoable": True}
    if rolls:
        event["changes"] = {"luck:thrown:GM": {"name": "GM", "typed": False, "rolls": rolls}}
    return event


@pytest.mark.parametrize("tallies", [(1, 2, 1), (1, 3), (2, 1)])
def test_unnumbered_rolls_out_of_step_are_refused(tmp_path, tallies):
    with pytest.raises(HighFiveError, match="out of order"):
        imported(tmp_path, unnumbered(*map(old_roll, tallies)))


def test_two_equal_secret_rolls_in_one_second_are_no_repeat(tmp_path):
    assert len(imported(tmp_path, unnumbered(old_roll(), old_roll(), old_roll(1)))[1]) == 4


def test_a_secret_revealed_twice_is_a_repeat(tmp_path):
    reveal = {"at": 1, "lines": [{"entry": {"kind": "reveal", "text": "Revealed"}}], "reveals": 2}
    with pytest.raises(HighFiveError, match="event 4: it reveals"):
        imported(tmp_path, unnumbered(old_roll(), reveal, reveal))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("indent", [None, 2])
def test_an_export_that_an_editor_saved_imports(path, tmp_path, encoding, indent):
    data = json.loads(run("export", path).stdout)
    text = json.dumps(data, indent=indent, sort_keys=True, ensure_ascii=False)
    assert imported(tmp_path, text.replace("\n", "\r\n").encode(encoding)) == state(path)


def test_an_export_saved_as_ansi_or_in_a_code_fence_imports(path, tmp_path, caplog):
    text = f"```json\n{run('export', path).stdout}```\n\x1a"
    assert imported(tmp_path, text.encode("cp1252", "replace"))[0]["setup"].name == "Café"
    assert "Windows-1252" in caplog.text


@pytest.mark.parametrize(
    "data", [b" ", b"[]", b"7", b'{"events": [', b'{"a": "\xc3\xa9\xff"}', b'{"a": 1e999999}']
)
def test_what_is_no_export_is_refused(tmp_path, data):
    with pytest.raises(HighFiveError, match="not a whole"):
        imported(tmp_path, data)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_an_export_imports_from_a_pipe(path, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    exported = run("export", path).stdout_bytes
    threading.Thread(target=(tmp_path / "pipe").write_bytes, args=[exported], daemon=True).start()
    import_campaign(tmp_path / "pipe", tmp_path / "restored")
    assert state(tmp_path / "restored") == state(path)


def peak_memory(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("start", [b"", b"\xff\xd8\xff\xe0", b'{"rows": [', b'{"events": [7,'])
def test_a_huge_wrong_file_is_refused_at_its_start(tmp_path, start):
    with (tmp_path / "huge").open("wb") as file:
        file.write(start + b'"a row of something else",' * 100_000)
        file.truncate(200_000_000)

    def refuse():
        with pytest.raises(HighFiveError, match=r"not a whole|right file"):
            import_campaign(tmp_path / "huge", tmp_path / "restored")

    assert peak_memory(refuse) < 5_000_000


@pytest.mark.parametrize(
    "event",
    ["[" * 99 + "]" * 99, str([0] * 200_000), '"' + "x" * 900_000],
    ids=["deep", "wide", "long"],
)
def test_a_part_that_is_too_large_is_refused(tmp_path, monkeypatch, event):
    monkeypatch.setattr(reading, "ITEM_BYTES", 300_000)
    with pytest.raises(LimitError, match="nested"):
        imported(tmp_path, f'{{"events": [{event}]}}')


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-16-be", "utf-32-be"])
@pytest.mark.parametrize("indent", [None, 1])
def test_a_first_accent_that_comes_late_is_read_rightly(table, tmp_path, encoding, indent):
    for _ in range(100):
        table.gm("say", text="Plain words. " * 100)
    table.gm("say", text="Zoë’s café")
    data = json.loads(b"".join(export_chunks(table.campaign.journal)))
    text = json.dumps(data, indent=indent, ensure_ascii=False)
    assert text[:200_000].isascii()
    assert "Zoë’s café" in imported(tmp_path, text.encode(encoding))[1][-1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@pytest.mark.parametrize("shift", range(3))
def test_a_long_run_of_other_letters_is_read_rightly(table, tmp_path, encoding, shift):
    notes = "x" * shift + "★🎲" * 90_000
    table.gm("load_adventure", text=f"# Stars\n## Sky\n> {notes[:900]}")
    text = b"".join(export_chunks(table.campaign.journal)).decode().replace(notes[:900], notes)
    records = imported(tmp_path, text.encode(encoding))[0]
    assert any(notes in str(record) for record in records.values())


def test_damaged_utf_8_is_not_taken_for_another_encoding(path, tmp_path):
    with pytest.raises(HighFiveError, match="not a whole"):
        imported(tmp_path, run("export", path).stdout_bytes.replace(b"Hush", b"Hu\xe9h"))


def test_an_export_that_a_terminal_coloured_imports(path, tmp_path):
    text = run("export", path).stdout.replace('"events"', '\x1b[34;1m"events"\x1b[0m')
    assert imported(tmp_path, text) == state(path)


def test_an_export_stops_at_the_moment_when_it_began(table):
    table.gm("set_up", party="fantasy")
    chunks = export_chunks(table.campaign.journal)
    table.gm("award_xp", xp=1)
    data = json.loads(b"".join(chunks))
    assert data["count"] == 2 and "lost" not in data


@pytest.mark.parametrize("kind", ["export", "copy"])
def test_a_backup_replaces_a_campaign_which_is_kept(path, tmp_path, kind):
    backed_up, backup = state(path), tmp_path / "backup"
    if kind == "copy":
        shutil.copyfile(path, backup)
    else:
        run("export", path, "-o", backup)
    with open_campaign(path) as campaign:
        Table(campaign).gm("award_xp", xp=3, id="later")
        assert "already running" in run("import", backup, path, "--replace", status=2).stderr
    later = state(path)
    assert "--replace" in run("import", backup, path, status=2).stderr
    run("import", backup, path, "--replace")
    assert (state(path), state(tmp_path / "game.old-1")) == (backed_up, later)


def test_a_bad_backup_replaces_nothing(path, tmp_path):
    before = path.read_bytes()
    for data in (before[:-100], run("export", path).stdout_bytes[:-100]):
        (tmp_path / "backup").write_bytes(data)
        run("import", tmp_path / "backup", path, "--replace", status=2)
    run("import", path, path, "--replace", status=2)
    assert path.read_bytes() == before and not list(tmp_path.glob("*old*"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"at": "noon"}, "event 2: `at` must be a whole number"),
        ({"changes": {"spell:1": {}}}, 'event 2: it has an unknown record, "spell:1"'),
        ({"changes": {"member:1": {}}}, "event 2: it lacks `id`"),
    ],
)
def test_a_wrong_event_is_refused_in_plain_words(path, tmp_path, change, cause):
    data = json.loads(run("export", path).stdout)
    data["events"][1] |= change
    with pytest.raises(HighFiveError) as refusal:
        imported(tmp_path, json.dumps(data))
    assert f"export ({cause})." in str(refusal.value)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"events": [', "it is cut short, or is not valid JSON"),
        (f'{{"é": "{"a" * 200_000}'.encode() + b'\xff"}', "it holds a broken character"),
        (b'{"count": ' + b"9" * 5_000 + b"}", "it holds a number that is too large"),
    ],
    ids=["cut", "encoding", "digits"],
)
def test_an_unreadable_export_is_refused_in_plain_words(tmp_path, data, cause):
    with pytest.raises(HighFiveError) as refusal:
        imported(tmp_path, data)
    assert f"export ({cause})." in str(refusal.value)
