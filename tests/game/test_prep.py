"""Prepared adventures at the table."""

import pytest
from msgspec import to_builtins

from highfive import IllegalError
from highfive.adventures import parse_adventure, write_adventure
from highfive.game.prep import difficulty, prepared
from highfive.game.view.prep import prep_view
from tests.support import SAMPLES

BELL = (SAMPLES / "adventure.md").read_text(encoding="utf-8")
BARON = """# The Baron
## Ball
- Baron: Attack 3, Health 12
- Guard x2: Attack 1
## Garden
Nothing but roses.
## Tower
- Baron: Attack 3, Health 12
"""


@pytest.fixture
def game(table):
    table.join("Ann", "Kestrel\nAttack ★★★\nWeapon 3")
    return table


def encounters(table):
    return {
        each["name"]: each for each in to_builtins(prep_view(table.campaign.game))["encounters"]
    }


def in_play(table, group):
    return [each["name"] for each in table.view("Ann")[group]]


def test_an_adventure_is_loaded_unseen_and_started_an_encounter_at_a_time(game):
    before = game.view("Ann"), game.log("Ann")
    game.gm("load_adventure", text=BELL)
    assert (game.view("Ann"), game.log("Ann")) == before and game.view()["foes"] == []
    assert [len(each["cards"]) for each in encounters(game).values()] == [1, 0, 2]

    game.gm("start_encounter", encounter=encounters(game)["The ferry"]["id"])
    assert in_play(game, "foes") == ["Marsh Eel 1", "Marsh Eel 2", "Marsh Eel 3"]
    assert in_play(game, "allies") == ["Ferryman Osk"]
    game.gm("start_encounter", encounter="belfry")
    assert in_play(game, "foes") == ["Marsh Eel 1", "Marsh Eel 2", "The Sexton"]
    assert in_play(game, "allies") == [] and len(game.view()["foes"]) == 3

    game.gm("show_card", card=encounters(game)["The belfry"]["cards"][1]["id"])
    assert [card["shown"] for card in encounters(game)["The belfry"]["cards"]] == [False, True]
    seen = str([game.view("Ann"), game.log("Ann")])
    assert "bell rope" in seen and not any(
        word in seen for word in ("Wren", "belfry", "Green light")
    )
    game.gm("undo", steps=4)
    assert encounters(game) == {} and game.view()["foes"] == []


def test_an_ally_who_was_handed_to_a_player_goes_along(game):
    game.gm("load_adventure", text=BELL)
    game.gm("start_encounter", encounter="ferry")
    game.gm("hand_hero", seat="Ann", hero="Osk")
    for encounter in ("inn", "ferry"):
        game.gm("start_encounter", encounter=encounter)
        assert in_play(game, "allies") == ["Ferryman Osk"]


def test_a_recurring_villain_is_one_character(game):
    game.gm("load_adventure", text=BARON)
    game.gm("start_encounter", encounter="Ball")
    baron = game.id("Baron")
    game.gm("adjust", who=baron, health=5, note="limping")
    game.gm("start_encounter", encounter="Garden")
    assert in_play(game, "foes") == []
    game.gm("start_encounter", encounter="Tower")
    assert [(foe["id"], foe["health"], foe["note"]) for foe in game.view()["foes"]] == [
        (baron, 5, "limping")
    ]
    game.gm("adjust", who=baron, health=0)
    assert "comes back at full health" in game.gm("start_encounter", encounter="Ball")["notices"][0]


def test_an_encounter_waits_for_the_end_of_a_fight(game):
    game.gm("load_adventure", text=BARON)
    game.gm("start_encounter", encounter="Ball")
    game.gm("start_fight")
    with pytest.raises(IllegalError, match="End it"):
        game.gm("start_encounter", encounter="Tower")


@pytest.mark.parametrize("title", ["The Baron", "The Baron, revised"])
def test_loading_again_updates_what_has_not_been_played(game, title):
    game.gm("load_adventure", text=BARON + "## Cellar\nDamp.\n")
    game.gm("start_encounter", encounter="Ball")
    game.gm("save_encounter", name="Made on the screen")
    tower = encounters(game)["Tower"]["id"]
    edited = BARON.replace("The Baron", title).replace("x2", "x5").replace("roses", "thorns")
    reply = game.gm("load_adventure", text=edited + "## Roof\nWindy.\n")
    assert reply["entries"][0]["text"] == (
        f"{title}: 1 encounter added, 1 encounter changed, 1 encounter removed and "
        "1 encounter left as played."
    )
    now = encounters(game)
    assert list(now) == ["Ball", "Garden", "Tower", "Roof", "Made on the screen"]
    assert (now["Ball"]["foes"]["summary"], now["Tower"]["id"]) == ("Baron and Guard ×2", tower)
    assert now["Garden"]["notes"] == "Nothing but thorns."


def test_another_adventure_is_added_beside_the_first(game):
    for text in (BELL, BARON):
        game.gm("load_adventure", text=text)
    assert len(encounters(game)) == 6
    game.gm("remove_adventure", adventure=encounters(game)["Ball"]["adventure"])
    assert list(encounters(game)) == ["The ferry", "The inn", "The belfry"]


def test_an_adventure_made_on_the_screen_is_saved_as_markdown(game):
    game.gm(
        "save_encounter",
        name="Gate",
        notes="# Not a heading\n> nor a card",
        foes="Orc x2: Attack 2",
    )
    game.gm("save_encounter", name="Road", allies="Guide: Attack 1")
    game.gm("save_encounter", encounter="Gate", tables=[{"name": "Loot", "rows": ["A key", " "]}])
    (card,) = game.gm("save_card", encounter="Gate", text="Bars.")["created"]
    game.gm("save_card", encounter="Gate", card=card, text="Iron bars.")
    game.gm("move_encounter", encounter="Road", by=-5)
    state = game.campaign.game
    adventure = prepared.as_adventure(state, prepared.find_adventure(state, None))
    assert parse_adventure(write_adventure(adventure)).encounters == adventure.encounters
    road, gate = adventure.encounters
    assert (road.name, gate.cards, gate.tables[0].rows) == ("Road", ("Iron bars.",), ("A key",))
    game.gm("save_encounter", encounter="Gate", foes=encounters(game)["Gate"]["foes"]["text"])
    assert prepared.find_encounter(game.campaign.game, "Gate").plan.foes == gate.foes


def test_a_random_table_rolls_openly_or_in_secret(game):
    game.gm("load_adventure", text=BELL)
    before = game.view("Ann")
    reply = game.gm("roll_table", encounter="inn", table="rumours", secret=True)
    assert game.view("Ann") == before and reply["throw"]["total"] in (1, 2, 3)
    game.gm("start_encounter", encounter="inn")
    row = game.gm("roll_table", table="Rumours")["entries"][0]["fact"]["row"]
    assert row in BELL and game.log("Ann")[-1]["text"].endswith(row)


def test_resizing_leaves_a_returning_villain_as_he_is(game):
    game.gm("load_adventure", text=BARON)
    game.gm("start_encounter", encounter="Tower")
    game.gm("adjust", who="Baron", health=2)
    plan = prepared.find_encounter(game.campaign.game, "Ball").plan
    sized = difficulty.resized(game.campaign.game, plan, "fair")
    assert sized.changes and sized.foes[0] == plan.foes[0]
