"""Characters coming to the table, and changing there."""

import pytest

from highfive import AmbiguousError, LimitError, limits
from highfive.errors import IllegalError, RatingError
from highfive.game.errors import MisfitError, UnknownError


def foes(table, seat="GM"):
    return [foe["name"] for foe in table.view(seat)["foes"]]


@pytest.fixture
def game(table):
    table.join("Ann", "Kestrel\nAttack ★★★\nMartial Arts ★★\nWeapon 2")
    return table


def test_kept_foes_leave_no_gap_in_the_numbering(game):
    game.gm("add_foes", text="Bat x3: Health 1", hidden=True)
    game.gm("add_foes", text="Bat x2: Health 1")
    assert foes(game, "Ann") == ["Bat 1", "Bat 2"]
    assert sorted(foes(game)) == [f"Bat {number}" for number in range(1, 6)]


@pytest.mark.parametrize("how", ["show_foes", "start_fight"])
def test_foes_are_numbered_as_they_appear(game, how):
    *_, last = game.gm("add_foes", text="Ninja x4: Attack 2", hidden=True)["created"]
    game.gm(how, who=[last, game.id("Kestrel")])
    assert foes(game, "Ann") == ["Ninja 1"] and game.id("Ninja 1") == last
    assert "Ninja 4" not in str(game.log("Ann"))
    game.gm("show_foes", who=[game.id("Ninja 3")])
    assert foes(game, "Ann") == ["Ninja 1", "Ninja 2"]


def test_a_foe_whom_players_have_met_keeps_its_number(game):
    first, second = game.gm("add_foes", text="Goon x2: Attack 1")["created"]
    game.gm("remove", who=[first])
    for shown in (False, True):
        game.gm("show_foes", who=[second], shown=shown)
    assert foes(game, "Ann") == ["Goon 2"]


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Robber x3", [f"Robber {number}" for number in range(1, 7)]),
        ("Unit 731", ["Unit 731", "Unit 731 (2)"]),
        ("Unit 731 x2", [f"Unit 731 {number}" for number in range(1, 5)]),
        ("Ogre", ["Ogre", "Ogre 2"]),
    ],
)
def test_the_same_foes_added_twice(game, text, names, hidden):
    for _ in range(2):
        game.gm("add_foes", text=f"{text}: Attack 1", hidden=hidden)
    assert foes(game) == names


def test_a_kept_twin_does_not_number_the_one_who_appears(game):
    for _ in range(2):
        (twin,) = game.gm("add_foes", text="Baron: Attack 1", hidden=True)["created"]
    game.gm("show_foes", who=[twin])
    assert foes(game, "Ann") == ["Baron"]


def test_actions_take_names_among_those_whom_the_seat_can_see(game):
    game.gm("add_foes", text="Baron Grim: Attack 1\nBandit x2: Attack 1")
    game.gm("add_foes", text="Baroness: Attack 1", hidden=True)
    game.gm("start_fight", who=["kes", "grim", "bandit 1", "Baron Grim"])
    game.act("Ann", "fight_roll", who="KESTREL", step="initiative", dice=[6, 1])
    for name, error, words in [
        ("bandit", AmbiguousError, "Bandit 1 and Bandit 2"),
        ("Barron Grim", UnknownError, "Did you mean Baron Grim"),
        ("Baroness", UnknownError, "Nobody at the table"),
        (game.id("Baroness"), UnknownError, "Nobody at the table"),
    ]:
        with pytest.raises(error, match=words):
            game.act("Ann", "attack", against=name)
    reply = game.act("Ann", "attack", against="baron", dice=[4, 5])
    assert reply["entries"][0]["label"] == "attack on Baron Grim"
    game.gm("hand_hero", seat="ann")
    assert game.view("Ann")["me"]["hero"] is None


NO_WEAKNESS = 'extends = "high-five"\nladder = [0, 2, 4, 6, 8, 10, 12]'


def targets(table, name):
    return [trait["target"] for trait in table.figure(name)["sheet"]["character"]["traits"]]


def test_new_rules_list_every_misfit_and_offer_the_nearest_rungs(table):
    table.gm("set_up", edition="dxd")
    table.join("Ann", "Kestrel\nAttack 5\nNotice 3\nSwimming D")
    table.gm("add_foes", text="Ogre: Attack 15", hidden=True)
    with pytest.raises(MisfitError) as refusal:
        table.gm("set_up", house_rules=NO_WEAKNESS)
    assert str(refusal.value).endswith(
        "Kestrel, Attack tn5 → ★★; Kestrel, Notice tn3 → ★; Kestrel, Swimming weakness → 0; "
        "Ogre, Attack tn15 → ★★★★★."
    )
    assert table.view()["rules"] == "high-five-classic"

    table.gm("set_up", house_rules=NO_WEAKNESS, refit=True)
    assert (targets(table, "Kestrel"), targets(table, "Ogre")) == ([4, 2, 0], [10])
    assert "Swimming weakness → 0" in table.log("Ann")[-1]["text"]
    assert "Ogre" not in str(table.log("Ann"))


def test_a_weakness_is_never_lost_without_a_word(table):
    reply = table.gm("set_up", house_rules=NO_WEAKNESS, party="fantasy")
    assert "weakness → 0" in reply["notices"][0]
    sheet = {"name": "Ox", "traits": [{"name": "Tact", "target": -2}]}
    assert "Ox, Tact weakness → 0" in table.gm("new_hero", sheet=sheet)["notices"][0]


def test_a_sheet_for_other_rules_is_refused_with_all_its_misfits(table):
    with pytest.raises(MisfitError, match="Ox, Axe tn5 → ★★; Ox, Lore tn3 → ★"):
        table.gm("paste_hero", text="Rules: dxd\n\nOx\nAxe 5\nLore 3")


def test_copies_count_towards_the_size_of_a_paste(table):
    traits = ", ".join(f"Skill{chr(65 + n % 26)}{chr(65 + n // 26)} 2" for n in range(150))
    with pytest.raises(LimitError, match="every copy"):
        table.gm("add_foes", text=f"Goon x200: {traits}")


def test_xp_on_hit_points_buys_health_and_no_trait(table):
    table.gm("set_up", edition="five-by-five")
    table.gm("new_hero", sheet={"name": "Ox", "traits": [{"name": "Hit Points", "target": 4}]})
    table.gm("adjust", who="Ox", health=5, xp=7)
    assert table.figure("Ox")["sheet"]["hit_points_price"] == 6
    table.gm("raise_trait", who="Ox", trait="hit points", price=6)
    ox = table.figure("Ox")
    assert (ox["health"], ox["full_health"], ox["xp"]) == (7, 16, 1)
    assert "traits" not in ox["sheet"]["character"]


def test_xp_goes_to_the_trait_that_a_name_finds_unless_it_is_to_be_new(game):
    game.gm("award_xp", xp=8)
    assert (
        "Martial Arts is now" in game.act("Ann", "raise_trait", trait="art")["entries"][0]["text"]
    )
    game.act("Ann", "raise_trait", trait="Art", new=True)
    assert targets(game, "Kestrel") == [6, 6, 2]


def test_one_seat_cannot_fill_the_table_with_heroes(game):
    for _ in range(limits.HEROES_OF_A_SEAT - 1):
        game.act("Ann", "random_hero")
    for type, fields in [("random_hero", {}), ("new_hero", {"sheet": {"name": "Ox"}})]:
        with pytest.raises(LimitError, match="ask the GM"):
            game.act("Ann", type, **fields)
    game.join("Bo", "Magpie\nAttack 2")
    game.gm("remove", who=["Kestrel"])
    assert game.act("Ann", "random_hero")["created"]


def test_points_that_come_with_a_sheet_are_in_the_log(game):
    game.join("Bo", "Magpie\nAttack 2\nXP 50\nKarma 3")
    assert game.log("Ann")[-1]["text"] == "Magpie comes with 50 XP and 3 Karma."
    game.act("Bo", "new_hero", sheet={"name": "Ox", "karma": 9})
    assert game.log("Ann")[-1]["text"] == "Ox comes with 9 Karma."


def test_a_mark_beside_a_name_makes_an_ally_or_a_bystander(game):
    game.gm(
        "add_foes",
        text="Villain: Attack 2\nOfficer x2 (ally): Attack 2\nBaker (bystander): Health 2",
    )
    view = game.view("Ann")
    assert [
        [each["name"] for each in view[group]] for group in ("foes", "allies", "bystanders")
    ] == [
        ["Villain"],
        ["Officer 1", "Officer 2"],
        ["Baker"],
    ]


@pytest.mark.parametrize("typed", ["1d20", "d20+5", "4dF", "２d６"])
@pytest.mark.parametrize("action", ["roll", "call_roll"])
def test_dice_are_not_rolled_as_an_unlisted_trait(table, action, typed):
    table.gm("paste_hero", text="Ox\nAxe 2")
    who = {"who": table.id("Ox")} if action == "roll" else {}
    with pytest.raises(RatingError, match="Throw it as plain dice"):
        table.gm(action, trait=typed, **who)


def test_an_ally_on_a_sheet_of_heroes_is_an_ally(table):
    party = "Ox: Attack 2, Weapon 1\nOsk (ally): Attack 1"
    table.gm("paste_hero", text=party)
    view = table.view()
    assert [[each["name"] for each in view[part]] for part in ("heroes", "allies")] == [
        ["Ox"],
        ["Osk"],
    ]
    table.join("Ann")
    with pytest.raises(IllegalError, match=r"Osk is marked \(ally\)"):
        table.act("Ann", "paste_hero", text=party, pick="Osk")
