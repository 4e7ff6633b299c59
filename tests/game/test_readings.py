"""A table under house rules that read the dice in other ways."""

import random

import pytest
from msgspec import to_builtins

from highfive import Dice, IllegalError
from highfive.game.view.rulebook import rulebook
from highfive.rules.settings import dump
from tests.support import any_reading


def set_up(table, extends="high-five", real_dice=False, **keys):
    table.gm("set_up", house_rules=dump({"extends": extends} | keys), real_dice=real_dice)
    table.join("Ann", "Kestrel\nAttack ★★★\nAim ★★\nWeapon 1")


def test_three_real_dice_are_asked_for_and_told(table):
    set_up(table, dice=3, keep="highest", partial=2)
    assert {each["dice"] for each in table.view("Ann")["options"] if "throws" in each} == {3}
    with pytest.raises(IllegalError, match="needs three dice"):
        table.act("Ann", "roll", trait="Aim", dice=[4, 2])
    (entry,) = table.act("Ann", "roll", trait="Aim", dice=[4, 0, 2])["entries"]
    roll = entry["roll"]
    assert (roll["dice"], roll["dropped"], roll["partial"]) == ((2, 4), (6,), True)
    assert (entry["verdict"], entry["success"]) == ("Partial", False)
    assert entry["story"] == "Kestrel gets a “yes, but”: Aim."


def test_a_partial_result_is_a_failure_for_karma_a_call_and_a_scene(table):
    set_up(table, "five-by-five-2014", dice=3, keep="highest", partial=2)
    table.gm("adjust", who="Kestrel", karma=1)
    table.gm("start_scene", stakes=2, label="The climb")
    table.gm("call_roll", trait="Aim")
    table.act("Ann", "roll", trait="Aim", dice=[6, 2, 3], answers=True)
    table.press("Ann", "Let it stand")
    view = table.view()
    (ask,) = view["call"]["asks"]
    assert (ask["verdict"], ask["success"], ask["partial"]) == ("Partial", False, True)
    assert (view["scene"]["white"], view["scene"]["black"]) == (0, 1)


def test_each_unlike_die_is_asked_for_and_drawn_as_itself(table):
    set_up(table, second_faces=[1, 2, 3, 0])
    book = to_builtins(rulebook(table.campaign.game.rules))
    assert book["throws"]["task"]["dice"] == [(1, 2, 3, 4, 5, 0), (1, 2, 3, 0)]
    told = table.act("Ann", "roll", trait="Aim", dice=[4, 0])["entries"][0]["told"]
    assert (told["second_counts"], told["arithmetic"][:9]) == ((1, 2, 3, 0), "4 × 0 = 0")


def test_damage_from_the_hit_asks_for_no_real_die(table):
    set_up(table, real_dice=True, damage="value", initiative="heroes", dodges=0)
    table.gm("add_foes", text="Ogre: Health 20, Armor 2")
    assert table.gm("start_fight")["entries"][0]["text"] == "A fight with Ogre!"
    table.act("Ann", "attack", against="Ogre", dice=[2, 3])
    assert table.figure("Ogre")["health"] == 15
    (for_gm,), (for_ann,) = (
        [each for each in table.log(seat) if each["kind"] == "damage"] for seat in ("GM", "Ann")
    )
    assert "The hit's 6, weapon +1, armor 2" in for_gm["text"]
    assert "armor" not in for_ann["text"]


def test_a_fight_with_no_opening_turn_begins_at_round_one(table):
    set_up(table, initiative="foes")
    table.gm("add_foes", text="Ogre: Health 20")
    assert [each["kind"] for each in table.gm("start_fight")["entries"]] == ["fight", "round"]
    assert "Play the GM’s side" in table.labels("GM")


@pytest.mark.parametrize("seed", range(12))
def test_any_mix_plays_a_fight_to_its_end_from_the_options_alone(table, seed):
    pick = random.Random(seed)
    table.campaign.dice = Dice(seed)
    set_up(table, "five-by-five-2014", seed % 2 == 0, least_damage=2, **any_reading(pick))
    table.gm("add_foes", text="Goon x2: Attack ★★★, Health 3")
    table.gm("start_fight")
    wanted = rulebook(table.campaign.game.rules).throws
    for _ in range(400):
        if not table.view()["fight"]:
            break
        seat, option = next(
            (seat, each)
            for seat in ("Ann", "GM")
            for each in table.view(seat)["options"]
            if each["action"]["type"] in ("spend_karma", "fight_roll", "attack")
        )
        action = option["action"]
        if "throws" in option and seed % 2 == 0:
            action["dice"] = [pick.randint(1, len(die)) for die in wanted[option["throws"][0]].dice]
        table.act(seat, **action)
    assert table.view()["ending"]
