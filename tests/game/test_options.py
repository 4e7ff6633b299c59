"""What a view offers."""

import contextlib
import random
from collections import Counter

import pytest
from msgspec import json

from highfive import Dice, HighFiveError, limits
from highfive.game.play import play
from highfive.live.requests import parse_action
from highfive.store.actions import StoreAction
from tests.game.playing import BAD, GOOD
from tests.game.test_any_run import PLAYERS, any_action
from tests.game.test_prep import BELL


def offered(table, seat, due=None):
    options = table.view(seat)["options"]
    return [each["label"] for each in options if due in (None, each.get("due", False))]


@pytest.mark.parametrize("seed", range(6))
def test_every_option_offered_is_accepted(table, seed):
    """Each is tried on the game as it stands. Then one of them, or any action, moves play on."""
    pick, tried, campaign = random.Random(seed), Counter(), table.campaign
    campaign.dice = Dice(seed)
    for player in PLAYERS:
        table.join(player, "Kestrel\nAttack 2\nKarma 4")
    table.gm("set_up", edition="five-by-five-2014", real_dice=seed % 2 == 1, no_gm=seed > 3)
    table.gm("load_adventure", text=BELL)
    table.gm("add_foes", text="Rat x2: Attack 4, Health 6")
    for number in range(250):
        if number % 40 == 0:
            table.gm("call_roll", trait="Notice", who=[table.view()["heroes"][0]["id"]])
        options = [(seat, each) for seat in table.tokens for each in table.view(seat)["options"]]
        for name, option in options:
            seat = campaign.holder(table.tokens[name])
            extras = {"dice": [3, 4][: option["dice"]]} if "dice" in option else {}
            extras |= {"steps": 1} if "rating" in option else {}
            action = parse_action(
                json.encode(option["action"] | extras | {"id": "x"}), campaign.game, seat
            )
            if not isinstance(action, StoreAction) and (not action.slow or number % 100 == 0):
                assert play(
                    campaign.game, seat.id, action.prepare(campaign.game, Dice(1)), Dice(1)
                ).facts
            tried[option["action"]["type"]] += 1
        if campaign.game.battle:
            assert any(option.get("due") for _, option in options), "the fight waits for nobody"
        due = [each for each in options if each[1].get("due")]
        if pick.random() < 0.7:
            quick = [each for each in options if each[1]["action"]["type"] != "invent_fight"]
            name, option = pick.choice(due if due and pick.random() < 0.8 else quick)
            fields = dict(option["action"])
            table.act(name, fields.pop("type"), **fields)
        else:
            name, type, fields = any_action(pick, table.view())
            with contextlib.suppress(HighFiveError):
                table.act(name, type, **fields)
    assert {"attack", "fight_roll", "answer", "help", "invent_fight", "undo"} <= tried.keys()


def test_a_fight_offers_each_seat_its_own_part(table):
    table.join("Ann", "Kestrel\nSword ★★★\nAttack: Sword")
    table.join("Bo", "Magpie\nAttack ★")
    table.gm("add_foes", text="Rat x2: Attack 1")
    table.gm("add_foes", text="Ninja: Attack 1", hidden=True)
    assert offered(table, "Ann", due=True) == [] and "Start a fight" in offered(table, "GM")

    table.gm("start_fight")
    assert offered(table, "Ann", due=True) == ["Roll initiative", "Hang back"]
    table.act("Ann", "fight_roll", step="initiative", dice=GOOD)
    table.act("Bo", "fight_roll", step="initiative", dice=BAD)
    table.gm("adjust", who="Rat 1", health=0)
    assert offered(table, "Ann", due=True) == ["Attack Rat 2", "Something else"]
    assert table.view("Ann")["options"][0] == {
        "label": "Attack Rat 2",
        "action": {
            "type": "attack",
            "who": table.id("Kestrel"),
            "against": table.id("Rat 2"),
            "round": 0,
        },
        "due": True,
        "dice": 2,
        "throws": ("task",),
        "rating": 6,
        "trait": "Sword",
    }
    assert offered(table, "Bo", due=True) == offered(table, "GM", due=True) == []
    assert "Attack Rat 2" in offered(table, "GM") and "Attack Rat 2" not in offered(table, "Bo")


def test_a_crowd_against_a_crowd_is_offered_in_parts(table):
    table.gm("paste_hero", text="Hero x40: Attack 1")
    table.gm("add_foes", text="Rat x200: Attack 1")
    table.gm("start_fight")
    for number in range(1, 41):
        table.gm("skip", who=f"Hero {number}", step="initiative")
    attacks = [label for label in offered(table, "GM") if label.startswith("Attack")]
    assert limits.OPTIONS <= len(attacks) < limits.OPTIONS + 40
