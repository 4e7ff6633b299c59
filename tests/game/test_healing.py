"""Healing takes a turn while a fight runs, and reports what it gave."""

import pytest

from highfive import IllegalError
from tests.game.playing import GOOD


@pytest.fixture
def game(table):
    table.join("Ann", "Kestrel\nAttack ★★★")
    table.join("Bo", "Magpie\nAttack ★")
    table.gm("add_foes", text="Baron: Attack ★★")
    table.gm("harm", who=["Kestrel", "Magpie"], amount=1)
    return table


@pytest.mark.parametrize("has_fled", [True, False])
@pytest.mark.parametrize("type", ["heal", "help"])
def test_nobody_helps_or_heals_a_fighter_from_outside_the_fight(game, type, has_fled):
    game.gm("start_fight", who=["Magpie", "Baron", *["Kestrel"] * has_fled])
    if has_fled:
        game.act("Ann", "flee")
    assert f"{type.title()} Magpie" not in game.labels("Ann")
    with pytest.raises(IllegalError, match="not in the fight"):
        game.act("Ann", type, whom="Magpie")


def test_someone_who_has_fled_heals_themselves_only_once_the_fight_is_over(game):
    game.gm("start_fight")
    game.act("Ann", "flee")
    assert "Heal Kestrel" not in game.labels("Ann")
    with pytest.raises(IllegalError, match="not in the fight"):
        game.act("Ann", "heal", whom="Kestrel")
    game.gm("end_fight")
    assert "Heal Kestrel" in game.labels("Ann")


def test_healing_reports_the_gain_and_not_the_die(game):
    healed = game.act("Ann", "heal", whom="Magpie", dice=GOOD, healing_die=5)
    assert healed["entries"][-1]["text"] == "Kestrel heals Magpie by 1."
    game.gm("harm", who=["Baron"], amount=7)
    restored = game.gm("restore", who=["Kestrel", "Magpie", "Baron"], amount=5)
    assert [entry["text"] for entry in restored["entries"]] == [
        "5 healing for Baron.",
        "1 healing for Kestrel.",
        "No health gained: Magpie.",
    ]
    assert [game.figure(name)["health"] for name in ("Kestrel", "Magpie", "Baron")] == [10, 10, 8]
