import pytest

from highfive import HighFiveError
from highfive.game.cast.writing import characters_for, written
from highfive.game.prep import difficulty, prepared, staging
from highfive.game.state import GM
from highfive.sheets.read import parse_sheet

WRECK = """# A
## The wreck
- Crab: Attack 2, Health 6, Weapon 1
### Loot
- Coral knife (Weapon +4): it hums (GM: near Mother Brine)
"""


@pytest.fixture
def game(table):
    table.join("Ann", "Kestrel\nAttack 3\nWeapon 2\nArmor 1")
    table.join("Bo", "Magpie\nAttack 2\n\nGear:\n- Axe (Weapon +3)\n- 3 torches")
    return table


def held(game, seat):
    return {t["name"]: t["count"] for t in game.view(seat)["me"]["hero"].get("things", [])}


def fighter(game, name):
    found = game.campaign.game.fighter(game.id(name))
    return found.weapon, found.armor


def test_things_are_given_handed_over_and_used_up(game):
    (potions,) = game.gm("give", who="Kestrel", name="Potion", count=3, text="Minty")["created"]
    assert "Minty" not in str((game.view("Bo"), game.log("Bo")))
    game.act("Ann", "hand_over", thing=potions, to="Magpie", count=2)
    game.act("Bo", "use_up", thing="potion")
    game.act("Ann", "hand_over", thing=potions, to="Magpie")
    assert (held(game, "Ann"), held(game, "Bo")) == ({}, {"Potion": 2})
    game.act("Bo", "use_up", thing="potion", count=2)
    assert [entry["text"] for entry in game.log("Ann")[-5:]] == [
        "Kestrel gains Potion x3.",
        "Kestrel hands Potion x2 to Magpie.",
        "Magpie uses Potion, and has 1 left.",
        "Kestrel hands Potion to Magpie.",
        "Magpie uses up Potion x2.",
    ]
    game.gm("undo", steps=4)
    assert (held(game, "Ann"), held(game, "Bo")) == ({"Potion": 3}, {})


@pytest.mark.parametrize(
    ("seat", "type", "fields", "cause"),
    [
        ("Bo", "use_up", {"thing": "Key"}, "no such thing"),
        ("Ann", "use_up", {"thing": "Key", "count": 2}, "more Key than the 1 left"),
        ("Ann", "hand_over", {"thing": "Key", "to": "Kestrel"}, "already"),
        ("Ann", "give", {"who": "Kestrel", "name": "Crown"}, "Only the GM"),
        ("GM", "give", {"who": "Kestrel", "name": " "}, "name is empty"),
        ("GM", "give", {"who": "Kestrel", "name": "A", "picture": "x"}, "no such picture"),
        ("Ann", "make_things", {"who": "Magpie", "note": "3 torches"}, "your own hero"),
    ],
)
def test_refusals(game, seat, type, fields, cause):
    game.gm("give", who="Kestrel", name="Key")
    with pytest.raises(HighFiveError, match=cause):
        game.act(seat, type, **fields)


def test_the_best_weapon_and_armor_count_and_never_add_up(game):
    for line in ("Stick (Weapon +1)", "Sword (Weapon +5)", "Mail (Armor 3)", "Cap (Armor 2)"):
        game.gm("give", who="Kestrel", line=line)
    assert fighter(game, "Kestrel") == (5, 3)
    game.gm("add_foes", text="Ogre: Attack 1, Health 30")
    game.gm("start_fight")
    game.act("Ann", "hand_over", thing="Sword", to="Ogre")
    assert [each.weapon for each in game.campaign.game.fight.fighters] == [2, 3, 5]
    assert "things" not in game.figure("Ogre", "Ann")


def test_a_printed_or_saved_sheet_fights_as_its_hero_does(game):
    game.gm("give", who="Kestrel", line="Sword (Weapon +5): old")
    state = game.campaign.game
    printed = characters_for(state, state.seats[GM], "heroes")[0]
    assert (printed.weapon, printed.notes) == (5, ("Item: Sword (Weapon +5): old",))
    assert parse_sheet(written(state, state.seats[GM], "heroes", "text")).characters[0] == printed


def test_a_line_of_gear_takes_its_number_with_it(game):
    assert game.figure("Magpie")["sheet"]["gear"] == ("Axe (Weapon +3)", "3 torches")
    game.act("Bo", "make_things", note="Axe (Weapon +3)")
    assert fighter(game, "Magpie") == (3, 0)
    game.act("Bo", "hand_over", thing="Axe", to="Kestrel")
    assert (fighter(game, "Magpie"), fighter(game, "Kestrel")) == ((0, 0), (3, 1))
    with pytest.raises(HighFiveError, match="no line of gear"):
        game.act("Bo", "make_things", note="Axe (Weapon +3)")


def test_a_thief_who_is_unseen_is_not_named(game):
    game.gm("add_foes", text="Shade: Attack 1", hidden=True)
    game.gm("give", who="Kestrel", name="Key")
    game.gm("hand_over", thing="Key", to="Shade")
    assert game.log("Ann")[-1]["text"] == "Kestrel loses Key."
    assert "Shade" not in str(game.log("Ann"))


def test_an_armed_foe_counts_in_an_encounters_odds_and_keeps_his_sheet(game):
    game.gm("load_adventure", text=WRECK)
    game.gm("start_encounter", encounter="wreck")
    game.gm("give", who="Crab", name="Claw", weapon=9)
    state = game.campaign.game
    assert staging.sides(state, prepared.current(state))[1][0].weapon == 9
    assert difficulty.resized(state, prepared.current(state), "easy").sized.foes[0].weapon == 1


def test_with_no_gm_loot_is_taken_once_after_the_notes_are_read(game):
    game.gm("load_adventure", text=WRECK)
    game.gm("set_up", no_gm=True)
    game.act("Ann", "next_encounter")
    assert "Take Coral knife" not in game.labels("Ann")
    game.act("Ann", "read_notes")
    (late,) = [each for each in game.view("Bo")["options"] if each["label"] == "Take Coral knife"]
    game.press("Ann", "Take Coral knife")
    assert game.view("Ann")["me"]["hero"]["things"][0]["text"] == "it hums"
    with pytest.raises(HighFiveError, match="taken already"):
        game.act("Bo", **late["action"])


def test_only_its_holder_gets_a_things_picture(game):
    campaign = game.campaign
    picture = campaign.add_picture(GM, "image/png", b"a map")
    game.gm("give", who="Kestrel", name="Map", picture=picture)
    ann, bo = (campaign.holder(game.tokens[name]) for name in ("Ann", "Bo"))
    assert campaign.picture_for(ann, picture) and not campaign.picture_for(bo, picture)


def test_counts_are_thrown_stacked_and_told(game):
    game.gm("give", who="Kestrel", line="d2+10 gp")
    game.gm("give", who="Kestrel", line="20 GP")
    game.act("Ann", "hand_over", thing="gp", to="Magpie", count=1)
    assert held(game, "Ann") in ({"gp": 30}, {"gp": 31})
    assert game.view("Bo")["me"]["news"] == "Kestrel hands you gp x1."
