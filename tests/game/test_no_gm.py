"""Playing solo, or as a group with no GM."""

import random

import pytest

from highfive import Dice, IllegalError
from highfive.adventures.read import ready_adventure
from highfive.game.errors import ForbiddenError, StaleError


def labels(table, seat="Ann"):
    return [option["label"] for option in table.view(seat)["options"]]


def fight_it_out(table, pick):
    """Only players act, each taking one of the options that are due."""
    for _ in range(2_000):
        if not table.view("Ann")["fight"]:
            return
        seats = [seat for seat in table.tokens if seat != "GM"]
        due = [(s, o) for s in seats for o in table.view(s)["options"] if o.get("due")]
        seat, option = pick.choice([each for each in due if each[1]["action"]["type"] != "skip"])
        fields = dict(option["action"])
        table.act(seat, fields.pop("type"), **fields)
    pytest.fail("the fight did not end")


@pytest.mark.parametrize(("genre", "whole_party"), [("fantasy", False), ("superhero", True)])
def test_a_ready_adventure_is_played_solo_without_showing_what_lies_ahead(
    table, genre, whole_party
):
    table.campaign.dice, pick = Dice(3), random.Random(3)
    table.gm("set_up", party=genre, adventure=True, no_gm=True, real_dice=whole_party)
    table.join("Ann")
    table.press("Ann", "Play the whole party" if whole_party else labels(table)[0])
    planned, fights = ready_adventure(genre).encounters, 0
    for number, encounter in enumerate(planned):
        seen = str([table.view("Ann"), table.log("Ann")])
        assert not any(card[:40] in seen for later in planned[number:] for card in later.cards)
        assert not any(f"Encounter: {later.name}" in seen for later in planned[number:])
        table.press("Ann", "On to the next encounter" if number else "Begin the adventure")
        assert table.view("Ann")["card"]["text"] == encounter.cards[0]
        table.press("Ann", "Read the GM’s notes")
        while "Show the next card" in labels(table):
            table.press("Ann", "Show the next card")
        if encounter.foes:
            table.press("Ann", "Start a fight")
            fight_it_out(table, pick)
            table.act("Ann", "heal_all")
            fights += 1
    assert fights == 2 and "On to the next encounter" not in labels(table)


def test_a_group_with_no_gm_asks_for_a_fight_and_the_rest_play_themselves(table):
    table.campaign.dice = Dice(5)
    table.gm("set_up", edition="five-by-five-2014", party="fantasy", no_gm=True)
    for name in ("Ann", "Bo"):
        table.join(name)
        table.act(name, "random_hero")
    table.act("Bo", "add_foes", text="Hound: Attack 4", part="ally")
    reply = table.press("Ann", "Give me a hard fight")
    assert "The heroes win" in reply["notices"][0]
    assert len(table.view("Ann")["fight"]["waiting"]) == 2
    fight_it_out(table, random.Random(5))
    assert any(entry.get("name") == "Hound" for entry in table.log("Bo"))


def test_players_run_the_table_only_with_no_gm_and_never_in_secret(table):
    table.join("Ann", "Kestrel\nAttack 3")
    with pytest.raises(ForbiddenError):
        table.act("Ann", "start_scene", stakes=2)
    table.gm("set_up", no_gm=True, party="fantasy", adventure=True)
    table.gm("say", text="A secret", secret=True)
    table.act("Ann", "start_scene", stakes=2)
    for type, fields in [
        ("set_up", {}),
        ("start_encounter", {"encounter": "a"}),
        ("add_foes", {"text": "Rat: Attack 1", "hidden": True}),
        ("call_roll", {"trait": "Notice", "secret": True}),
        ("add_counter", {"name": "Doom", "secret": True}),
        ("roll_table", {"table": "a", "encounter": "a"}),
        ("undo", {"back_to": 1}),
    ]:
        with pytest.raises(ForbiddenError):
            table.act("Ann", type, **fields)
    undo = next(each for each in table.view("Ann")["options"] if each["label"] == "Undo")
    table.act("Ann", "roll")
    with pytest.raises(StaleError):
        table.act("Ann", "undo", latest=undo["action"]["latest"])
    table.act("Ann", "undo", steps=2)
    assert table.view("Ann")["scene"] is None and "Undo" not in labels(table)
    table.press("Ann", "Redo")
    assert table.view("Ann")["scene"]["stakes"] == 2


def test_the_oracle_and_a_prompt_are_at_every_table(table):
    table.join("Ann")
    table.throws((4, 5), 6)
    reply = table.act("Ann", "ask_oracle", question="Is it locked?", likelihood="very-unlikely")
    assert reply["entries"][0]["text"] == "Ann asks (very unlikely): Is it locked? → Yes, but…"
    words = table.act("Ann", "draw_prompt", genre="fantasy")["entries"][0]["fact"]["words"]
    assert 2 <= len(words.split()) <= 3


def test_players_are_told_the_join_code_only_with_no_gm(table):
    table.join("Zed")
    assert table.view("Zed")["me"]["code"] is None
    table.gm("set_up", no_gm=True)
    assert table.view("Zed")["me"]["code"] == table.view()["screen"]["code"]


def test_one_player_with_the_whole_party_is_asked_by_name_and_can_roll_for_all(table):
    table.gm("set_up", party="fantasy", no_gm=True)
    table.join("Ann")
    table.act("Ann", "take_party")
    party = table.view("Ann")["me"]["characters"]
    assert [each.get("wanted") for each in party] == [None] * len(party)

    table.act("Ann", "invent_fight", difficulty="easy")
    for each in table.view("Ann")["me"]["characters"]:
        assert each["name"] in each["wanted"] and "initiative" in each["wanted"]
    assert "Roll for all of them" in labels(table)
    table.act("Ann", "let_go", who=party[-1]["id"])
    table.join("Zed")
    table.act("Zed", "take_hero", hero=party[-1]["id"])
    assert "Roll for all of them" not in labels(table)


def test_the_gm_cannot_step_down_in_a_fight_that_would_then_play_itself(table):
    table.gm("set_up", party="fantasy")
    table.gm(
        "start_fight",
        who=[each["id"] for side in ("heroes", "foes") for each in table.view()[side]],
    )
    with pytest.raises(IllegalError, match="End it first"):
        table.gm("set_up", no_gm=True)


def test_the_options_say_which_step_of_the_story_is_next(table):
    table.gm("set_up", no_gm=True)
    table.gm("load_adventure", text="# A\n## B\n> One.\n\nA note.\n\n> Two.\n\n- Rat: Attack 1")
    table.join("Ann", "Kestrel\nAttack 3")

    def onward():
        options = table.view("Ann")["options"]
        return [(each["onward"], each["action"]["type"]) for each in options if "onward" in each]

    assert onward() == [("next", "next_encounter")]
    table.press("Ann", "Begin the adventure")
    later = [("later", type) for type in ("read_notes", "start_fight", "finish_adventure")]
    assert onward() == [("next", "next_card"), *later]
    table.act("Ann", "next_card")
    table.act("Ann", "read_notes")
    table.act("Ann", "remove", who=["Rat"])
    assert onward() == [("next", "finish_adventure")]
    table.act("Ann", "finish_adventure")
    assert onward() == [("next", "invent_fight"), *[("later", "invent_fight")] * 2]


def test_with_no_gm_a_player_sets_a_heros_numbers_and_nobody_elses(table):
    table.gm("set_up", no_gm=True)
    table.gm("add_foes", text="Ogre: Attack 2, Health 9")
    table.join("Ann", "Kestrel\nAttack 3")
    table.act("Ann", "adjust", who="Kestrel", health=4, karma=2, xp=7)
    hero = table.figure("Kestrel")
    assert (hero["health"], hero["karma"], hero["xp"]) == (4, 2, 7)
    with pytest.raises(ForbiddenError, match="only a hero's"):
        table.act("Ann", "adjust", who="Ogre", health=1, was={"health": 3})


def test_going_on_into_another_adventure_says_so(table):
    table.gm("set_up", no_gm=True)
    table.gm("load_adventure", text="# Heist\n## The vault\n> Cold.")
    table.gm("load_adventure", text="# Wolves\n## The lake\n> Colder.")
    table.join("Ann", "Kestrel\nAttack 3")
    table.press("Ann", "Begin the adventure")
    assert "On to the next encounter" not in labels(table)
    table.press("Ann", "Finish the adventure")
    assert table.view("Ann")["card"]["text"].endswith("The next adventure is ready when you are.")
    table.press("Ann", "Begin the next adventure")
    assert table.view("Ann")["card"]["text"] == "Colder."


def test_a_list_in_the_notes_can_be_rolled_on_once_they_have_been_read(table):
    table.gm("set_up", no_gm=True)
    notes = "Sounds:\n- An owl\n- A twig\n\n### Secrets\n- A spy\n- A trap"
    table.gm("load_adventure", text=f"# Wolves\n## The lake\n> Cold.\n\n{notes}")
    table.join("Ann", "Kestrel\nAttack 3")
    table.press("Ann", "Begin the adventure")
    with pytest.raises(IllegalError, match="no such table"):
        table.act("Ann", "roll_table", table="Sounds")
    table.act("Ann", "read_notes")
    assert [each for each in labels(table) if each.startswith("Roll on")] == ["Roll on Sounds"]
    table.press("Ann", "Roll on Sounds")
    assert table.view("Ann")["log"][-1]["fact"]["row"] in ("An owl", "A twig")
