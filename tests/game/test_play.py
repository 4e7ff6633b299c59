import json

import pytest

from highfive import AmbiguousError, HighFiveError, IllegalError, LimitError, limits
from highfive.errors import TokenError
from highfive.game.errors import ForbiddenError
from highfive.game.rolls.luck import luck
from tests.game.playing import BAD, GOOD

ANN = "Kestrel\nAttack ★★★\nNotice ★★\nWeapon 2"
BO = "Magpie\nSword ★★\nAttack: Sword\nDefense ★"
OGRE = "Ogre: Attack ★★, Moonlit Cunning ★★★, Health 77, Weapon 1, Armor 1"


@pytest.fixture
def game(table):
    table.join("Ann", ANN)
    table.join("Bo", BO)
    table.gm("add_foes", text=f"Rat x2: Health 1\n{OGRE}")
    return table


@pytest.fixture
def karma(game):
    game.gm("set_up", edition="five-by-five-2014")
    game.gm("adjust", who=game.id("Kestrel"), karma=1)
    return game


def open_fight(game, ann=GOOD, bo=BAD):
    game.gm("start_fight")
    game.act("Ann", "fight_roll", step="initiative", dice=ann)
    game.act("Bo", "fight_roll", step="initiative", dice=bo)


def test_a_trait_rolls_with_modifiers_and_real_dice_are_marked(game):
    reply = game.act("Ann", "roll", trait="att", steps=-1, dice=[0, 4])
    assert (reply["roll"]["target"], reply["roll"]["dice"]) == (4, (6, 4))
    assert reply["entries"][0]["typed"] and reply["entries"][0]["label"] == "Attack"
    assert "unlisted" in game.act("Ann", "roll", trait="Juggling")["notices"][0]


def test_players_act_only_for_their_own_hero(game):
    for type, fields in [
        ("roll", {"who": game.id("Magpie")}),
        ("roll", {"secret": True}),
        ("flee", {"who": game.id("Ogre")}),
        ("edit", {"who": game.id("Magpie"), "sheet": {"name": "X"}}),
        ("adjust", {}),
        ("undo", {}),
    ]:
        with pytest.raises(ForbiddenError):
            game.act("Ann", type, **fields)
    with pytest.raises(IllegalError, match="Bo is playing"):
        game.act("Ann", "take_hero", hero=game.id("Magpie"))


def test_an_id_gives_the_first_reply_even_after_an_undo(game):
    first = game.act("Ann", "roll", id="x", rating="3")
    game.gm("undo")
    before = game.log()
    assert game.act("Ann", "roll", id="x", rating="3") == first
    assert game.log() == before
    assert game.act("Bo", "roll", id="x")["seq"] > first["seq"]


def test_a_called_roll(game):
    game.gm("call_roll", trait="notice", steps=-1)
    call = game.view("Ann")["call"]["id"]
    assert game.act("Ann", "answer", call=call)["roll"]["target"] == 2
    assert [ask["answered"] for ask in game.view()["call"]["asks"]] == [True, False]
    with pytest.raises(IllegalError, match="already answered"):
        game.act("Ann", "answer", call=call)
    assert game.gm("end_call", call=call, roll_rest=True)["roll"]["target"] == -2
    game.gm("end_call", call=call)
    with pytest.raises(IllegalError, match="closed"):
        game.act("Bo", "answer", call=call)


def test_an_opposed_roll_hides_the_foes_side(game):
    game.throws((2, 3))
    sides = (
        {"who": game.id("Kestrel"), "trait": "Attack"},
        {"who": game.id("Ogre"), "trait": "Moon"},
    )
    game.gm("oppose", first=sides[0], second=sides[1])
    reply = game.act("Ann", "answer", call=game.view()["call"]["id"], dice=[1, 2])
    assert reply["entries"][-1]["text"] == "Ogre beats Kestrel."
    assert game.view("Ann")["call"]["asks"][1].keys() == {
        "who",
        "name",
        "answered",
        "verdict",
        "success",
    }


def test_a_scene_counts_heroes_open_rolls(game):
    game.gm("start_scene", stakes=2)
    game.act("Ann", "roll", dice=GOOD)
    game.gm("roll", who=game.id("Ogre"), dice=GOOD)
    game.gm("roll", who=game.id("Magpie"), dice=GOOD, secret=True)
    game.act("Bo", "roll", dice=BAD)
    assert (
        game.act("Bo", "roll", dice=GOOD)["entries"][-1]["text"]
        == "The heroes win the scene, 2 to 1."
    )


def test_dodge_and_damage_follow_by_themselves(game):
    open_fight(game)
    game.throws(BAD, 4)
    reply = game.act("Ann", "attack", against=game.id("Ogre"), dice=GOOD)
    assert [entry["kind"] for entry in reply["entries"]] == ["roll", "roll", "damage", "round"]
    assert game.figure("Ogre")["health"] == 77 - (4 + 2 - 1)
    assert game.figure("Ogre", "Ann") == {
        "id": game.id("Ogre"),
        "name": "Ogre",
        "condition": "hurt",
        "note": "",
    }


def test_the_gms_side_in_one_tap(game):
    open_fight(game, ann=BAD)
    game.throws(BAD, GOOD, GOOD, GOOD, 3)
    game.gm("foes_act")
    fight = game.view("Bo")["fight"]
    assert (fight["phase"], len(fight["waiting"]), game.figure("Kestrel")["health"]) == (
        "heroes",
        2,
        6,
    )
    seen = json.dumps([game.view("Ann"), game.log("Ann")])
    assert "Moonlit" not in seen and "weapon +1" not in seen
    assert not any(
        "roll" in entry or "told" in entry
        for entry in game.log("Ann")
        if entry.get("name") == "Ogre"
    )


def test_with_real_dice_each_step_waits(game):
    game.gm("set_up", real_dice=True)
    open_fight(game)
    rat = game.id("Rat 1")
    game.act("Ann", "attack", against=rat, dice=GOOD)
    assert game.view("Ann")["fight"]["due"] == {
        "step": "dodge",
        "who": rat,
        "against": game.id("Kestrel"),
    }
    game.gm("fight_roll", who=rat, step="dodge", dice=BAD)
    with pytest.raises(IllegalError, match="one die"):
        game.act("Ann", "fight_roll", step="damage", dice=GOOD)
    game.act("Ann", "fight_roll", step="damage", dice=[6])
    assert game.figure("Rat 1")["condition"] == "out"


def test_stale_attacks_are_refused_with_the_reason(game):
    open_fight(game, bo=GOOD)
    game.throws(BAD, 1)
    game.act("Ann", "attack", against=game.id("Rat 1"), dice=GOOD)
    for seat, fields, reason in [
        ("Bo", {"against": game.id("Rat 1")}, "out or gone"),
        ("Ann", {"against": game.id("Ogre")}, "not Kestrel's turn"),
        ("Bo", {"against": game.id("Ogre"), "round": 3}, "moved on"),
    ]:
        with pytest.raises(IllegalError, match=reason):
            game.act(seat, "attack", **fields)


def test_latecomers_fleeing_and_the_end(game):
    open_fight(game)
    game.act("Ann", "skip", label="Bars the door")
    game.gm("add_foes", text="Rat: Health 1")
    assert game.id("Rat") in game.view()["fight"]["waiting"]
    game.act("Ann", "flee")
    game.act("Ann", "join_fight")
    game.gm("remove", who=[game.id(name) for name in ("Rat", "Rat 1", "Rat 2")])
    game.gm("adjust", who=game.id("Ogre"), health=0)
    assert (
        game.view()["fight"] is None and game.log("Bo")[-1]["text"] == "The heroes win the fight!"
    )


def test_karma_is_earned_only_by_doubles_that_stand(karma):
    karma.act("Ann", "roll", dice=[2, 2])
    karma.act("Ann", "spend_karma", dice=[3, 3])
    assert karma.figure("Kestrel")["karma"] == 1 and "choice" not in karma.figure("Kestrel")
    karma.act("Ann", "roll", dice=[2, 2])
    karma.act("Ann", "spend_karma", reroll=False)
    assert karma.figure("Kestrel")["karma"] == 2
    with pytest.raises(IllegalError, match="settled"):
        karma.act("Ann", "spend_karma")


def test_a_karma_choice_pauses_the_gms_side(karma):
    open_fight(karma, ann=GOOD)
    karma.act("Ann", "skip")
    karma.throws(GOOD, BAD, BAD, BAD)
    karma.gm("foes_act")
    assert karma.view()["fight"]["paused_for"] == [karma.id("Kestrel")]
    with pytest.raises(IllegalError, match="Karma"):
        karma.act("Ann", "roll")
    karma.act("Ann", "spend_karma", dice=GOOD)
    assert (karma.view()["fight"]["phase"], karma.figure("Kestrel")["health"]) == ("heroes", 10)


def test_a_secret_is_revealed_as_a_new_entry(game):
    before = game.view("Ann")
    secret = game.gm("roll", rating="2", label="Ambush", secret=True)
    assert game.view("Ann") == before
    game.gm("reveal", seq=secret["seq"])
    shown = game.log("Ann")[-1]
    assert (shown["seq"], shown["roll"], shown["kind"]) == (
        before["seq"] + 1,
        secret["roll"],
        "reveal",
    )
    assert "reveals" not in shown
    with pytest.raises(IllegalError, match="already"):
        game.gm("reveal", seq=secret["seq"])


def test_undo_goes_back_to_an_entry_but_spares_seats(game):
    before, first = game.campaign.game.records, game.gm("award_xp", xp=8)["seq"]
    game.act("Ann", "raise_trait", trait="Attack")
    game.join("Cy")
    with pytest.raises(IllegalError, match="Something else has happened"):
        game.gm("undo", latest=first)
    game.gm("undo", back_to=first)
    assert game.campaign.game.records == before and game.view("Cy")["me"]["name"] == "Cy"
    assert [entry.get("undone", False) for entry in game.log("Ann")[-5:]] == [
        True,
        True,
        False,
        False,
        False,
    ]


def test_edits_are_told_and_cannot_overwrite_each_other(game):
    sheet = game.figure("Kestrel")["sheet"]
    changed = sheet["character"] | {"traits": [{"name": "Attack", "target": 10}], "xp": 99}
    told = game.act("Ann", "edit", sheet=changed, revision=sheet["revision"])["entries"][0]["text"]
    assert "Attack ★★★ → ★★★★★" in told and game.figure("Kestrel")["xp"] == 0
    with pytest.raises(IllegalError, match="while you were editing"):
        game.gm("edit", who=game.id("Kestrel"), sheet=changed, revision=sheet["revision"])


def test_hit_points_and_weaknesses_follow_the_tables_edition(table):
    table.gm("set_up", edition="five-by-five", party="fantasy")
    assert table.figure("Dame Oriel")["sheet"]["character"]["traits"][-1]["target"] == -5
    table.gm("new_hero", sheet={"name": "Ox", "traits": [{"name": "Hit Points", "target": 4}]})
    assert table.figure("Ox")["health"] == 14


def test_a_player_picks_one_of_several_pasted_heroes(table):
    table.join("Ann")
    with pytest.raises(AmbiguousError, match="Kestrel and Magpie"):
        table.act("Ann", "paste_hero", text=f"{ANN}\n\n{BO}")
    table.act("Ann", "paste_hero", file=f"{ANN}\n\n{BO}".encode("utf-16"), pick="mag")
    assert table.view("Ann")["me"]["hero"]["name"] == "Magpie"


def test_handing_a_hero_over_and_removing_a_seat(game):
    game.join("Ann again")
    old, _, new = (seat["id"] for seat in game.view()["screen"]["seats"])
    game.gm("hand_hero", seat=new, hero=game.id("Kestrel"))
    assert (game.view("Ann")["me"]["hero"], game.view("Ann again")["me"]["hero"]["name"]) == (
        None,
        "Kestrel",
    )
    game.gm("remove_seat", seat=old)
    with pytest.raises(TokenError):
        game.view("Ann")


def test_a_new_code_and_revoked_links(game):
    code, other = game.view()["screen"]["code"], game.campaign.mint_gm_token()
    game.gm("new_code")
    game.gm("revoke_tokens")
    with pytest.raises(ForbiddenError):
        game.campaign.join(code, "Late")
    with pytest.raises(TokenError):
        game.campaign.seats.holder(other)


def test_luck(game):
    game.throws(*[GOOD] * 20)
    for _ in range(18):
        game.act("Ann", "roll", rating="1")
    game.act("Bo", "roll", dice=BAD)
    game.gm("roll", who=game.id("Ogre"))
    whole, ann, bo = luck(game.campaign.game)
    assert (whole.rolls, ann.expected, ann.successes, bo.real_dice) == (18, 9, 18, True)
    assert ann.verdict.startswith("Lucky")


def test_a_long_silence_starts_a_new_evening(game):
    now = game.campaign.clock()
    for hours in (1, 5, 24 * 7):
        game.campaign.clock = lambda hours=hours: now + hours * 3600
        game.act("Ann", "roll")
    evenings = [entry["evening"] for entry in game.log("Ann")]
    assert len(set(evenings[:-1])) == 1 and evenings[-1] > evenings[0]


def test_limits_on_seats_and_foes(table):
    for number in range(limits.SEATS):
        table.join(f"P{number}")
    with pytest.raises(LimitError):
        table.join("One more")
    with pytest.raises(LimitError):
        table.gm("add_foes", text=f"Rat x{limits.FOES + 1}")
    assert table.view()["foes"] == []


def test_a_new_call_says_what_it_replaces(game):
    game.gm("start_scene", stakes=1)
    game.act("Ann", "roll")
    game.gm("call_roll", trait="Notice")
    assert game.view()["scene"] is None
    assert (
        game.gm("call_roll", trait="Sneak")["entries"][1]["text"]
        == "The call for Notice is dropped."
    )


def test_a_foe_without_a_name_is_refused(game):
    with pytest.raises(HighFiveError, match="with a colon"):
        game.gm("add_foes", text="Attack *** Health 20")


def test_one_turn_and_one_dodge_a_round_however_one_comes_and_goes(game):
    game.gm("set_up", real_dice=True)
    open_fight(game, ann=BAD)
    ogre, kestrel = game.id("Ogre"), game.id("Kestrel")
    game.gm("attack", who=ogre, against=kestrel, dice=GOOD)
    game.act("Ann", "fight_roll", step="dodge", dice=GOOD)
    for shown in (False, True):
        game.gm("show_foes", who=[ogre], shown=shown)
    assert ogre not in game.view()["fight"]["waiting"]

    game.act("Ann", "flee")
    game.act("Ann", "join_fight")
    game.gm("attack", who=game.id("Rat 1"), against=kestrel, dice=GOOD)
    assert game.view()["fight"]["due"]["step"] == "damage"
    game.gm("fight_roll", who=game.id("Rat 1"), step="damage", dice=[1])
    game.gm("skip", who=game.id("Rat 2"))

    game.act("Ann", "attack", against=ogre, dice=BAD)
    game.act("Ann", "flee")
    game.act("Ann", "join_fight")
    with pytest.raises(IllegalError, match="not Kestrel's turn"):
        game.act("Ann", "attack", against=ogre, dice=BAD)


def test_the_view_shows_an_answer_as_it_was_rolled(game):
    game.gm("call_roll", trait="Notice", steps=-1)
    game.act("Ann", "answer", call=game.view()["call"]["id"], trait="Attack", steps=2)
    for seat in ("GM", "Bo"):
        ann, bo = game.view(seat)["call"]["asks"]
        assert (ann["trait"], ann["rating"], ann["steps"]) == ("Attack", 6, 1)
        assert (bo["trait"], bo["steps"]) == ("Notice (unlisted)", -1)


@pytest.mark.parametrize(
    ("dice", "winner", "outcome"),
    [
        ([1, 2], "Ogre", "Ogre beats Kestrel."),
        ([2, 3], "Kestrel", "Kestrel beats Ogre."),
        ([3, 1], None, "Kestrel and Ogre tie."),
    ],
)
def test_an_opposed_rolls_view_names_its_winner(game, dice, winner, outcome):
    game.throws((1, 3))
    game.gm("oppose", first={"who": "Kes", "trait": "att"}, second={"who": "Ogre", "trait": "att"})
    assert game.view("Bo")["call"]["outcome"] is None
    game.act("Ann", "answer", call=game.view()["call"]["id"], dice=dice)
    call = game.view("Bo")["call"]
    assert (call["winner"], call["outcome"]) == (winner, outcome)


@pytest.mark.parametrize("tactics", ["focus", "spread"])
def test_the_gms_side_waits_for_real_dice(game, tactics):
    game.gm("set_up", real_dice=True)
    open_fight(game, ann=BAD)
    game.throws()
    game.gm("foes_act", tactics=tactics)
    for foe in ("Rat 1", "Rat 2", "Ogre"):
        due = game.view()["fight"]["due"]
        assert (due["step"], due["who"]) == ("attack", game.id(foe))
        game.gm("adjust", who="Ogre", note=f"after {foe}")
        assert game.view()["fight"]["due"] == due
        game.gm("attack", who=due["who"], against=due["against"], dice=BAD)
    assert game.view()["fight"]["phase"] == "heroes"


def test_the_gm_may_choose_the_servers_dice_for_the_foes_alone(game):
    game.gm("set_up", real_dice=True)
    open_fight(game, ann=BAD)
    game.gm("foes_act")
    game.throws(BAD, GOOD, 3, BAD)
    game.gm("foes_act", server_dice=True)
    assert game.view()["fight"]["due"]["step"] == "dodge"
    game.act("Ann", "fight_roll", step="dodge", dice=BAD)
    assert (game.view()["fight"]["phase"], game.figure("Kestrel")["health"]) == ("heroes", 7)
