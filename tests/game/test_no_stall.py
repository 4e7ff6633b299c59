"""In a running fight, some seat that takes part always has a due option."""

import random
from contextlib import suppress

import pytest

from highfive import Dice, HighFiveError, IllegalError
from tests.game.playing import BAD, GOOD

PLAYERS = ("Ann", "Bo", "Cy")


@pytest.fixture
def alone(table):
    """Two players and no GM, in Kestrel's opening turn."""
    table.gm("set_up", edition="five-by-five-2014", no_gm=True)
    table.join("Ann", "Kestrel\nAttack 6\nKarma 2")
    table.join("Bo", "Magpie\nAttack 2")
    table.act("Ann", "add_foes", text="Baron: Attack 2, Health 90")
    table.act("Ann", "start_fight")
    table.act("Bo", "skip", step="initiative")
    table.act("Ann", "fight_roll", step="initiative", dice=GOOD)
    return table


@pytest.mark.parametrize("choosing", [False, True])
def test_the_table_plays_for_a_hero_who_lost_her_player_on_her_turn(alone, choosing):
    if choosing:
        alone.act("Ann", "attack", against="Baron", dice=BAD)
    alone.act("Ann", "let_go", who="Kestrel")
    assert alone.labels("Bo", due=True) == ["Let the table play for Kestrel"]
    alone.campaign.dice = Dice(1)
    alone.press("Bo", "Let the table play for Kestrel")
    assert "Kestrel" not in alone.view("Bo")["fight"]["awaited"]


def test_a_hero_who_changes_hands_keeps_her_turn(alone):
    alone.act("Ann", "let_go", who="Kestrel")
    alone.act("Bo", "take_hero", hero="Kestrel", also=True)
    assert alone.labels("Bo", due=True) == ["Attack Baron", "Something else"]


def test_players_cannot_undo_the_set_up(table):
    table.gm("set_up", party="fantasy", adventure=True, no_gm=True)
    table.join("Ann")
    table.act("Ann", "take_party")
    assert "Undo" not in table.labels("Ann")
    table.act("Ann", "roll")
    with pytest.raises(IllegalError, match="Only 1"):
        table.act("Ann", "undo", steps=2)
    table.press("Ann", "Undo")
    assert len(table.view("Ann")["heroes"]) == 4 and "Redo" in table.labels("Ann")


def upset(table, pick):
    """Something that changes who decides for whom, or takes play back."""
    view, player = table.view(), pick.choice(PLAYERS)
    cast = view["heroes"] + view["allies"] + view["foes"] + view["bystanders"]
    who = pick.choice(cast)["id"]
    seat, type, fields = pick.choice(
        [
            (player, "let_go", {"who": who}),
            (player, "take_hero", {"hero": who, "also": pick.random() < 0.5}),
            (player, "random_hero", {}),
            (player, "set_dice", {"real_dice": pick.random() < 0.5}),
            ("GM", "hand_hero", {"seat": player, "hero": pick.choice([who, None])}),
            ("GM", "remove_seat", {"seat": player}),
            ("GM", "change_side", {"who": [who], "side": pick.choice(["heroes", "foes"])}),
            ("GM", "tag", {"who": who, "name": "stunned", "skips": True, "lasts": 1}),
            ("GM", "adjust", {"who": who, "karma": 3}),
            ("GM", "harm", {"who": [who], "amount": 9}),
            ("GM", "set_away", {"who": [who]}),
            ("GM", "flee", {"who": who}),
            ("GM", "join_fight", {"who": who}),
            ("GM", "undo", {}),
        ]
    )
    with suppress(HighFiveError):
        table.act(seat, type, **fields)
        if type == "remove_seat":
            table.join(player)


def start_afresh(table):
    view = table.view()
    if cast := [each["id"] for each in view["heroes"] + view["allies"] + view["foes"]]:
        table.gm("remove", who=cast)
    for player in PLAYERS:
        table.act(player, "paste_hero", text=f"{player}\nAttack 4\nKarma 5\nHealth 20")
    table.gm("add_foes", text="Rat x2: Attack 4, Health 9\nOsk (ally): Attack 2")
    table.gm("start_fight")


@pytest.mark.parametrize("no_gm", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_a_running_fight_always_waits_for_some_seat(table, seed, no_gm):
    pick, table.campaign.dice, moments = random.Random(seed), Dice(seed), 0
    table.gm("set_up", edition="five-by-five-2014", no_gm=no_gm)
    for player in PLAYERS:
        table.join(player)
    seats = PLAYERS if no_gm else (*PLAYERS, "GM")

    for _ in range(300):
        if table.view()["fight"] is None:
            start_afresh(table)
            continue
        due = [
            (seat, option["action"])
            for seat in seats
            for option in table.view(seat)["options"]
            if option.get("due")
        ]
        assert due, table.view()["fight"]
        moments += 1
        if pick.random() < 0.4:
            upset(table, pick)
        else:
            seat, action = pick.choice(due)
            table.act(seat, **action)
    assert moments > 200
