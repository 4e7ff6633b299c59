"""Whatever a table can store, its export imports."""

import itertools
import random
import string
from contextlib import suppress

import pytest

from highfive import Dice, HighFiveError, LimitError, limits
from highfive.game.state import GM
from highfive.store.export import reading
from highfive.store.export.importing import import_campaign
from highfive.store.export.writing import export_chunks
from highfive.store.opening import open_campaign
from tests.game.playing import Table
from tests.game.test_any_run import PLAYERS, any_action

ODD_TEXT = [
    *(
        "Rat",
        "é",
        "e\u0301",
        "★",
        "🎲",
        "竜",
        "Ã©",
        "\ufffd",
        "\uffff",
        "\U0010ffff",
        "1e999",
        " 2",
    ),
    *(" ", "\n", "\r\n", "\t", "\0", "\x1a", "\x85", "\u2028", "\u200b", "\u202e", "\ufeff"),
    *('"', "\\", "\\ud800", "{", "]", "\n```\n", "\n```json\n", "\x1b[31m", "x" * 60, "y " * 30),
]


def check_round_trip(table, tmp_path):
    exported = b"".join(export_chunks(table.campaign.journal))
    assert b'"lost": ' not in exported
    (tmp_path / "export.json").write_bytes(exported)
    import_campaign(tmp_path / "export.json", tmp_path / "restored")
    with open_campaign(tmp_path / "restored") as campaign:
        assert campaign.game.records == table.campaign.game.records
        assert Table(campaign).log() == table.log()
        assert b"".join(export_chunks(campaign.journal)) == exported


def action_with_odd_text(pick):
    def text():
        return "".join(pick.choices(ODD_TEXT, k=pick.randint(1, 8)))

    trait = {"name": text(), "target": pick.choice([-1, 0, 6, 25]), "description": text()}
    sheet = {"name": text(), "traits": [trait], "concept": text(), "notes": [text()]}
    return pick.choice(
        [
            ("say", {"text": text()}),
            ("show_card", {"text": text(), "to": pick.choice([[], ["Ann"]])}),
            ("roll", {"label": text(), "secret": pick.random() < 0.5}),
            ("set_up", {"name": text()}),
            ("new_hero", {"sheet": sheet}),
            ("add_foes", {"text": f"{text()} x2: Attack 3, {text()} 2"}),
            ("add_counter", {"name": text()}),
            ("save_encounter", {"name": text(), "notes": text()}),
            ("load_adventure", {"text": f"# {text()}\n{text()}\n## A{text()}\n> {text()}"}),
            ("undo", {"steps": pick.randint(1, 3)}),
            ("redo", {}),
        ]
    )


@pytest.mark.parametrize("seed", range(6))
def test_any_evening_with_odd_text_comes_back_the_same(table, tmp_path, seed):
    pick, done = random.Random(seed), 0
    table.campaign.dice = Dice(seed)
    for player in PLAYERS:
        table.join(player)
    for _ in range(250):
        if pick.random() < 0.6:
            seat, (type, fields) = "GM", action_with_odd_text(pick)
        else:
            seat, type, fields = any_action(pick, table.view())
        with suppress(HighFiveError):
            table.act(seat, type, **fields)
            done += 1
    assert done > 100
    check_round_trip(table, tmp_path)


def test_25_encounters_of_200_foes_with_71_traits(table, tmp_path):
    names = map("".join, itertools.product("QJZ", string.ascii_lowercase))
    traits = ", ".join(f"{name} 3" for name in itertools.islice(names, 70))
    encounters = (f"## Room {n}\n- Rat x200: Attack 3, {traits}\n" for n in range(25))
    table.gm("load_adventure", text="# Rats\n" + "".join(encounters))
    assert b"".join(export_chunks(table.campaign.journal)).count(b'"target"') >= 25 * 200 * 71
    check_round_trip(table, tmp_path)


def test_a_long_name_that_was_cut_at_a_space_to_be_numbered(table, tmp_path):
    for place in range(limits.NAME - 12, limits.NAME - 1):
        sheet = {"name": f"{'x' * place} y", "traits": [{"name": "Attack", "target": 6}]}
        table.gm("new_hero", sheet=sheet)
        table.gm("new_hero", sheet=sheet)
    check_round_trip(table, tmp_path)


def test_the_largest_picture(table, tmp_path):
    noise = random.Random(1).randbytes(limits.PICTURE_SIDE**2 * 4 + 100_000)
    table.gm("show_card", picture=table.campaign.add_picture(GM, "image/png", noise))
    check_round_trip(table, tmp_path)


def test_a_step_too_large_to_import_is_refused_at_the_table(table, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EVENT_BYTES", 100_000)
    monkeypatch.setattr(reading, "ITEM_BYTES", 150_000)
    for number in range(10):
        table.gm("save_encounter", name=f"Room {number}", notes="Dust. " * 3_000)
    before = table.log()
    with pytest.raises(LimitError, match="in parts"):
        table.gm("move_encounter", encounter="Room 0", by=9)
    assert table.log() == before
    table.gm("remove_encounter", encounter="Room 0")
    table.gm("undo")
    check_round_trip(table, tmp_path)
