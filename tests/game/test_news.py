"""What each player is told has happened to them, and what is wanted of them."""

import pytest

from tests.game.playing import BAD, GOOD


@pytest.fixture
def game(table):
    table.join("Ann", "Kestrel\nAttack ★★★\nWeapon 2")
    table.join("Bo", "Magpie\nAttack ★")
    table.gm("add_foes", text="Baron: Attack ★★, Health 30, Weapon 1")
    return table


def news(table, seat):
    return table.view(seat)["me"]["news"]


def to_the_foes_turn(table):
    table.gm("start_fight")
    for seat in ("Ann", "Bo"):
        table.act(seat, "skip", step="initiative")


def told(table, seat):
    me = table.view(seat)["me"]
    return me["news"], me["wanted"]


def test_a_player_is_told_what_happened_to_them_and_what_is_wanted(game):
    game.gm("start_fight")
    assert told(game, "Ann") == ("", "A fight! Roll initiative.")
    game.act("Ann", "fight_roll", step="initiative", dice=GOOD)
    assert told(game, "Ann") == ("You get an opening turn.", "Waiting for Magpie.")
    game.act("Bo", "fight_roll", step="initiative", dice=BAD)
    game.throws(BAD, 3, GOOD, BAD, 4)
    game.act("Ann", "attack", against="Baron", dice=GOOD)
    blow = "You hit Baron. Baron's dodge fails. Baron takes 5."
    assert told(game, "Ann") == (blow, "Waiting for the GM.")
    game.gm("foes_act")
    answer = "Baron hits you. Your dodge fails. You take 5."
    assert told(game, "Ann") == (f"{blow} {answer}", "Your turn: pick a target.")

    game.gm("end_fight")
    assert game.view("Bo")["ending"]["text"] == "The fight is called off."
    game.gm("start_fight")
    assert told(game, "Ann")[0] == "" and game.view("Bo")["ending"] is None


def test_a_hail_of_attacks_is_summed_up(game):
    game.gm("add_foes", text="Rat x4: Attack 1")
    game.gm("start_fight")
    for seat in ("Ann", "Bo"):
        game.act(seat, "skip", step="initiative")
    game.throws(GOOD, BAD, 2, GOOD, 4, BAD, BAD, BAD)
    game.gm("foes_act")
    news = "Baron and Rat ×4 attack you. You fail to dodge Baron. You take 7 damage."
    assert told(game, "Ann")[0] == news


@pytest.mark.parametrize("by", ["Ann", "GM"])
@pytest.mark.parametrize(
    ("turn", "fields", "said"),
    [("help", {"whom": "Magpie"}, "You help Magpie. "), ("skip", {}, "")],
)
def test_a_turn_with_no_roll_still_ends_the_last_rounds_news(game, by, turn, fields, said):
    to_the_foes_turn(game)
    game.throws(GOOD, BAD, 2, GOOD, BAD, 1)
    game.gm("foes_act")
    game.act(by, turn, who="Kestrel", **fields)
    game.act("Bo", "skip")
    game.gm("foes_act")
    assert news(game, "Ann") == f"{said}Baron hits you. Your dodge fails. You take 2."


def test_a_hail_that_is_dodged_says_whom_and_that_it_did_no_harm(game):
    game.gm("add_foes", text="Rat x2: Attack 1")
    to_the_foes_turn(game)
    game.throws(BAD, GOOD, GOOD, BAD)
    game.gm("foes_act")
    assert news(game, "Ann") == "Baron and Rat ×2 attack you in vain. You dodge Rat 1."


def test_a_seat_with_several_characters_gets_one_sentence_for_each(game):
    game.gm("hand_hero", seat="Ann", hero="Magpie", also=True)
    game.gm("add_foes", text="Rat x2: Attack 1")
    game.gm("adjust", who="Kestrel", health=2)
    game.gm("start_fight")
    for who in ("Kestrel", "Magpie"):
        game.act("Ann", "skip", who=who, step="initiative")
    game.throws(GOOD, BAD, 5, BAD, BAD)
    game.gm("foes_act")
    assert news(game, "Ann") == (
        "Baron attacks Kestrel. Kestrel takes 6 damage. Kestrel is out! "
        "Rat ×2 attack Magpie in vain."
    )


def test_a_teammates_fall_is_told_however_it_comes_and_a_foes_is_not(game):
    game.gm("adjust", who="Kestrel", health=1)
    to_the_foes_turn(game)
    game.throws(GOOD, BAD, 5)
    game.gm("foes_act")
    assert news(game, "Bo") == "Kestrel is out!"
    game.gm("end_fight")
    for fall, fields in (
        ("harm", {"who": ["Kestrel"], "amount": "99"}),
        (
            "adjust",
            {"who": "Kestrel", "health": 0},
        ),
    ):
        game.gm("heal_all")
        game.act("Bo", "say", text="Phew.")
        game.gm(fall, **fields)
        game.gm("adjust", who="Baron", health=0)
        assert news(game, "Bo") == "Kestrel is out!"
        game.gm("adjust", who="Baron", health=5)


def test_gains_and_losses_outlast_a_card_until_the_player_acts(game):
    game.gm("set_up", edition="five-by-five-2014")
    game.act("Ann", "roll", trait="Attack", dice=[4, 4])
    assert news(game, "Ann") == "You fail: Attack. A fumble! You earn 1 Karma for the doubles."
    game.gm("adjust", who="Kestrel", health=4)
    game.gm("award_xp", xp=2)
    game.gm("show_card", text="Morning.")
    assert news(game, "Ann") == (
        "You earn 1 Karma for the doubles. Your health goes from 10 to 4. You earn 2 XP."
    )
    game.act("Ann", "say", text="Ouch.")
    assert news(game, "Ann") == ""


@pytest.mark.parametrize("by", ["Cy", "GM"])
def test_a_newcomer_is_not_told_what_happened_before_they_came(game, by):
    to_the_foes_turn(game)
    game.gm("foes_act")
    game.gm("end_fight")
    game.gm("remove_seat", seat="Ann")
    game.join("Cy")
    if by == "GM":
        game.gm("hand_hero", seat="Cy", hero="Kestrel")
    else:
        game.act("Cy", "take_hero", hero="Kestrel")
    assert news(game, "Cy") == ""


def test_lines_of_news_have_the_numbers_of_the_seats_own_log(game):
    for _ in range(3):
        game.gm("show_card", text="Psst.", to=["Ann"])
    game.gm("award_xp", xp=1)
    rolled = game.act("Ann", "roll", trait="Attack", dice=GOOD)
    game.gm("award_xp", xp=2)
    me = game.view("Ann")["me"]
    assert me["acted"] == rolled["seq"]
    assert me["news_lines"] == [
        {"seq": rolled["seq"], "text": "You succeed: Attack."},
        {"seq": rolled["seq"] + 1, "text": "You earn 2 XP."},
    ]


def test_a_karma_choice_does_not_hide_the_gms_call(game):
    game.gm("set_up", edition="five-by-five-2014")
    game.gm("adjust", who="Kestrel", karma=1)
    game.act("Ann", "roll", trait="Attack", dice=BAD)
    game.gm("call_roll", trait="Notice")
    assert (
        told(game, "Ann")[1] == "Spend Karma to reroll, or let it stand? The GM calls for Notice."
    )
