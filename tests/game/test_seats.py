"""Who plays whom, and who is here."""

import pytest

from highfive import IllegalError
from highfive.game.errors import StaleError


@pytest.fixture
def game(table):
    table.join("Ann", "Kestrel\nAttack ★★★\nWeapon 2")
    table.join("Bo", "Magpie\nAttack ★")
    table.gm("add_foes", text="Baron: Attack ★★, Health 30, Weapon 1")
    return table


def asked(table):
    table.gm("call_roll", trait="Notice")
    return [ask["name"] for ask in table.view()["call"]["asks"]]


def test_a_hero_who_was_swapped_out_holds_nothing_up(game):
    game.act("Ann", "paste_hero", text="Wren\nAttack 1")
    assert asked(game) == ["Magpie", "Wren"] and game.figure("Kestrel")["away"]
    game.gm("start_fight")
    assert game.id("Kestrel") not in game.view()["fight"]["fighters"]
    game.act("Bo", "take_hero", hero="Kestrel", also=True)
    assert asked(game) == ["Kestrel", "Magpie", "Wren"]
    assert [each["name"] for each in game.view("Bo")["me"]["characters"]] == ["Magpie", "Kestrel"]
    game.act("Bo", "let_go", who="Kestrel")
    assert asked(game) == ["Magpie", "Wren"]


def test_the_gm_says_who_is_here_with_or_without_a_phone(game):
    game.gm("paste_hero", text="Wren\nAttack 1")
    assert game.figure("Wren", "Ann")["away"]
    game.gm("set_away", who=["Wren"], away=False)
    game.gm("start_fight")
    game.gm("set_away", who=["Magpie"])
    assert game.id("Magpie") not in game.view()["fight"]["waiting"]
    assert asked(game) == ["Kestrel", "Wren"] and "away" not in game.figure("Wren")
    game.gm("undo", steps=2)
    assert "away" not in game.figure("Magpie")


def test_a_wiped_phone_asks_for_its_seat_and_the_gm_grants_it(game):
    old = game.view("Ann")["me"]["id"]
    game.tokens["new phone"] = game.campaign.join(game.view()["screen"]["code"], "Ann")
    game.press("new phone", "I am Ann")
    game.press("GM", "No, Ann 2 is not Ann")
    with pytest.raises(StaleError):
        game.gm("grant_seat", seat="Ann 2")
    game.press("new phone", "I am Ann")
    assert game.view("new phone")["me"]["asked_for"] == "Ann"
    game.press("GM", "Give Ann 2 the seat of Ann")
    me = game.view("new phone")["me"]
    assert (me["id"], me["name"], me["hero"]["name"]) == (old, "Ann", "Kestrel")
    assert [seat["name"] for seat in game.view()["screen"]["seats"]] == ["Ann", "Bo"]
    with pytest.raises(IllegalError):
        game.act("Bo", "ask_for_seat", seat="Ann")


def test_an_undo_can_be_redone_until_play_goes_on(game):
    game.gm("award_xp", xp=2)
    rolled = game.act("Ann", "roll", trait="Attack")["entries"][0]
    after = game.campaign.game.records
    game.gm("undo", steps=2)
    game.join("Cy")
    game.press("GM", "Redo")
    game.press("GM", "Redo")
    assert game.campaign.game.records == after
    assert game.log("Ann")[rolled["seq"] - 1] == rolled in game.view("Ann")["log"]
    assert game.log("Ann")[-1]["redoes"] == (rolled["seq"], rolled["seq"])
    game.gm("undo")
    game.gm("heal_all")
    with pytest.raises(StaleError, match="nothing to redo"):
        game.gm("redo")


def test_entries_know_the_first_of_their_action(game):
    game.gm("roll", secret=True)
    game.gm("call_roll", trait="Notice")
    game.gm("end_call", call=game.view()["call"]["id"], roll_rest=True)
    *_, one, two = game.log("Ann")
    assert one["first"] == two["first"] == one["seq"]
    assert game.campaign.journal.entries(False, one["seq"], 1)[0].first == one["seq"]


def test_a_wrong_request_is_withdrawn_and_a_seat_with_no_hero_can_be_asked_for(game):
    game.join("Cy")
    game.join("new phone")
    game.press("new phone", "I am Bo")
    game.press("new phone", "I am not Bo after all")
    assert game.labels("GM", due=True) == []
    game.press("new phone", "I am Cy")
    game.press("GM", "Give new phone the seat of Cy")
    assert game.view("new phone")["me"]["name"] == "Cy"


def test_a_request_for_a_seat_that_has_ended_blocks_no_other(game):
    game.join("Cy")
    game.press("Cy", "I am Bo")
    game.gm("remove_seat", seat="Bo")
    assert "I am Ann" in game.labels("Cy")
