"""The commands under house rules that read the dice in other ways."""

from pathlib import Path

import pytest

MIXED = 'dice = 3\nkeep = "highest"\npartial = 2\ninitiative = "foes"\ndamage = "value"'
UNLIKE = 'second_faces = [1, 2, 3, 0]\ncombine = "difference"\ninitiative = "heroes"'


def write(keys):
    Path("mine.toml").write_text(f'extends = "high-five"\n{keys}')


def test_a_roll_names_the_pair_that_counted_and_the_rest(run, data):
    write(MIXED)
    rolled = data("roll 2 --rules mine.toml --dice 4,6,2")
    assert (rolled["dice"], rolled["dropped"], rolled["partial"]) == ([2, 4], [6], True)
    assert (rolled["success"], rolled["fumble"]) == (False, False)
    assert "[2] [4] (6)" in run("roll 2 --rules mine.toml --dice 4,6,2").stdout
    assert "Give three faces" in run("roll 2 --rules mine.toml --dice 4,6", status=2).stderr
    usual = data("roll 2 --dice 4,2")
    assert (usual["dropped"], usual["partial"]) == ([], False)


def test_the_ladder_has_partial_chances_and_shows_them_only_if_there_are_any(run, data):
    write("partial = 1")
    assert data("odds --rules mine.toml")["ladder"][1]["partial"] == "1/18"
    assert {rung["partial"] for rung in data("odds")["ladder"]} == {"0"}
    assert "Partial" in run("odds --rules mine.toml").stdout
    assert "Partial" not in run("odds").stdout


def test_the_grid_of_unlike_dice_is_not_square(run):
    write(UNLIKE)
    lines = run("odds 1 --rules mine.toml").stdout.splitlines()
    assert [line.split() for line in lines if line.startswith("6 ")] == [
        ["6", "[", "1]", "[", "2]", "3", "[", "0]"]
    ]


@pytest.mark.parametrize("keys", [MIXED, UNLIKE])
def test_a_played_fight_rolls_no_initiative(data, keys):
    write(keys)
    steps = data(
        "fight run --heroes fantasy-heroes --foes fantasy-foes --rules mine.toml --seed 1"
    )["steps"]
    counts = {step["kind"]: len(step["dice"]) for step in steps}
    task, damage = (3, 0) if keys == MIXED else (2, 1)
    assert counts == {"attack": task, "dodge": task, "damage": damage}
