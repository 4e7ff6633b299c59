import re

import pytest

from highfive import HighFiveError
from highfive.adventures.read import parse_adventure
from highfive.adventures.write import write_adventure


def load(table, text):
    table.gm("load_adventure", text=f"# Trial\n## Road\n{text}")
    table.gm("start_encounter", encounter="Road")


def roll(table, name="Events", **fields):
    return table.gm("roll_table", table=name, **fields)["entries"][0]["fact"]["row"]


def both(row):
    return f"### Events (d2)\n1. {row}\n2. {row}\n"


LOOT = "## Cave\n### Treasure (d2)\n1. d4+10 coins.\n2. d4+10 pearls.\n"


@pytest.mark.parametrize(
    ("row", "result"),
    [
        ("2d6 rats", r"([2-9]|1[0-2]) rats"),
        ("[[d4+4]] bats and 1d2 owls", r"[5-8] bats and [12] owls"),
        ("A chest with [[Treasure]] inside", r"A chest with 1[1-4] (coins|pearls) inside"),
        ("Treasure! [[treasure]]", r"Treasure! 1[1-4] (coins|pearls)"),
        ("Roll on the Treasure table (d2).", r"1[1-4] (coins|pearls)\."),
        ("Roll on [[Treasure]]", r"1[1-4] (coins|pearls)"),
        ("d2+1 x 100 gp, d2x10 sp and goblins (2d2)", r"[23]00 gp, [12]0 sp and goblins \([234]\)"),
        ("D4 rats in Room D4", r"[1-4] rats in Room D4"),
        ("Roll a d20 save for a knife (1d4 damage)", r"Roll a d20 save for a knife \(1d4 damage\)"),
        ("[[Mother Brine]] waves", "Mother Brine waves"),
        ("[[Treasure|A glint]]", "A glint"),
        ("Treasure (GM: [[Treasure]])", "Treasure"),
        ("Roll on Events again", "Roll on Events again"),
        ("A 3D print of R2d2, and 999d6", "A 3D print of R2d2, and 999d6"),
    ],
)
def test_a_row_means_the_same_in_a_file_and_on_the_screen(table, row, result):
    load(table, both(row) + LOOT)
    assert re.fullmatch(result, roll(table))
    table.gm("save_encounter", encounter="Road", tables=[{"name": "Events", "rows": [row]}])
    assert re.fullmatch(result, roll(table))


def test_the_log_gives_every_throw(table):
    load(table, both("[[Treasure]]") + LOOT)
    (entry,) = table.gm("roll_table", table="Events")["entries"]
    assert re.fullmatch(
        r"Events \([12] on d2, [12] on d2 for Treasure, (\d+) on d4\+10\): \1 \w+", entry["text"]
    )
    assert "Treasure" not in str(table.log("Ann"))


def test_links_survive_being_saved():
    adventure = parse_adventure(f"# A\n## B\n{both('Some [[Treasure]]')}{LOOT}")
    assert parse_adventure(write_adventure(adventure)).encounters == adventure.encounters


def test_a_circle_is_refused_with_its_tables(table):
    text = both("[[Omens]]") + "### Omens (d2)\n1. Crows\n2. [[Events]]"
    with pytest.raises(HighFiveError, match="circle: Events → Omens → Events"):
        load(table, text)
    with pytest.raises(HighFiveError, match="circle: A → A"):
        table.gm("save_encounter", name="B", tables=[{"name": "A", "rows": ["[[A]]"]}])


@pytest.mark.parametrize("order", [1, -1])
def test_calls_go_five_deep_and_no_further(table, order):
    def chain(length):
        return [{"name": f"T{n}", "rows": [f"[[T{n + 1}]]"]} for n in range(length)][::order]

    table.gm("save_encounter", name="B", tables=chain(5))
    assert roll(table, "T0", encounter="B") == "T5"
    with pytest.raises(HighFiveError, match="at most 5 deep"):
        table.gm("save_encounter", encounter="B", tables=chain(6))


def test_a_row_that_multiplies_is_refused(table):
    tables = [{"name": f"T{n}", "rows": [f"[[T{n + 1}]] " * 300]} for n in range(5)]
    table.gm("save_encounter", name="B", tables=tables)
    with pytest.raises(HighFiveError, match="over 100 throws"):
        roll(table, "T0", encounter="B")


@pytest.mark.parametrize(
    ("heading", "fields"), [("(d6)", {"no_repeats": True}), ("(d6, no repeats)", {})]
)
def test_with_no_repeats_each_result_comes_once(table, heading, fields):
    load(table, f"### Events {heading}\n1-4. Rain\n5. Fog\n6. Sun")
    *others, last = [roll(table, **fields) for _ in range(3)]
    assert {*others, last} == {"Rain", "Fog", "Sun"}
    table.gm("undo")
    assert roll(table, **fields) == last
    assert "starts again" in table.gm("roll_table", table="Events", **fields)["notices"][0]
