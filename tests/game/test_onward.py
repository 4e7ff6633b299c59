"""With no GM, the step that is marked as next always leads on."""

import random

import pytest

from highfive import Dice
from highfive.adventures.read import parse_adventure
from highfive.adventures.write import write_adventure
from highfive.game.prep import prepared
from highfive.material.genres import GENRES
from tests.game.test_no_gm import fight_it_out

WOOD = """# The Wood
## Ford
> Water.

A note.

> A bank.

- Troll: Attack 1, Health 9
- Rat x2: Attack 1
- Wolf (kept): Attack 1
## Cave
> Dark.

- Troll
"""
AGAIN = "Fight them again"


@pytest.fixture
def solo(table):
    table.campaign.dice = Dice(1)
    table.gm("set_up", no_gm=True)
    table.join("Ann", "Kestrel\nAttack 3\nWeapon 3")
    return table


@pytest.fixture
def ford(solo):
    solo.gm("load_adventure", text=WOOD)
    solo.act("Ann", "next_encounter")
    solo.press("Ann", "Start a fight")
    return solo


def marked(table, onward):
    return [each["label"] for each in table.view("Ann")["options"] if each.get("onward") == onward]


def follow(table, count):
    """Take the next step so many times, and give the labels."""
    taken = []
    for _ in range(count):
        (label,) = marked(table, "next")
        table.press("Ann", label)
        taken.append(label)
    return taken


def lose(table):
    table.act("Ann", "harm", who=["Kestrel"], amount=99)
    assert table.view("Ann")["fight"] is None


def foes(table):
    return [each["name"] for each in table.view("Ann")["foes"]]


def test_a_lost_fight_leads_to_healing_the_rest_of_the_encounter_and_the_next(ford):
    lose(ford)
    assert follow(ford, 3) == ["Heal everyone", "Show the next card", "Read the GM’s notes"]
    assert marked(ford, "later") == [AGAIN, "Bring in the reinforcements"]
    assert follow(ford, 1) == ["On to the next encounter"]
    assert (foes(ford), marked(ford, "next")) == (["Troll"], ["Start a fight"])


@pytest.mark.parametrize("way_out", ["retreat", "flee", "end_fight"])
def test_so_does_a_fight_that_the_heroes_leave(ford, way_out):
    ford.act("Ann", way_out)
    assert follow(ford, 2) == ["Show the next card", "Read the GM’s notes"]
    assert marked(ford, "next") == ["On to the next encounter"]
    ford.press("Ann", AGAIN)
    assert len(ford.view("Ann")["fight"]["fighters"]) == 4


def test_a_won_fight_still_leads_to_the_reinforcements(ford):
    ford.act("Ann", "harm", who=foes(ford), amount=99)
    assert follow(ford, 4)[2:] == ["Bring in the reinforcements", "Start a fight"]


def test_undo_brings_back_the_fight_that_had_yet_to_be_fought(ford):
    ford.act("Ann", "retreat")
    ford.act("Ann", "undo", steps=2)
    assert "Start a fight" in marked(ford, "later") and AGAIN not in ford.labels("Ann")


def test_new_foes_are_fought_without_those_who_won(ford):
    ford.act("Ann", "retreat")
    ford.act("Ann", "add_foes", text="Bat: Attack 1")
    ford.press("Ann", "Start a fight")
    assert ford.view("Ann")["fight"]["fighters"] == [ford.id("Kestrel"), ford.id("Bat")]


def test_with_no_adventure_it_leads_to_another_fight_which_the_winners_leave(solo):
    solo.act("Ann", "add_foes", text="Ogre: Attack 1\nImp x2: Attack 1")
    solo.press("Ann", "Start a fight")
    lose(solo)
    assert follow(solo, 1) == ["Heal everyone"] and marked(solo, "later")[-1] == AGAIN
    assert follow(solo, 1) == ["Give me a fair fight"]
    view = solo.view("Ann")
    assert not {"Ogre", "Imp 1", "Imp 2"} & set(foes(solo))
    assert view["fight"]["fighters"][1:] == [each["id"] for each in view["foes"]]

    solo.act("Ann", "retreat")
    solo.act("Ann", "add_foes", text="Ogre")
    assert solo.figure("Ogre")["health"] == 10 and marked(solo, "next") == ["Start a fight"]


def test_a_gm_still_decides_what_becomes_of_those_who_won(table):
    table.join("Ann", "Kestrel\nAttack 3")
    table.gm("add_foes", text="Ogre: Attack 1")
    table.gm("start_fight")
    table.gm("retreat")
    assert "Start a fight" in table.labels("GM") and AGAIN not in table.labels("GM")
    table.gm("invent_fight")
    assert "Ogre" in foes(table)


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize("hero", range(4))
def test_one_hero_follows_it_through_a_ready_adventure_to_the_end(table, genre, hero):
    table.campaign.dice, line_ups = Dice(hero), []
    table.gm("set_up", party=genre, adventure=True, no_gm=True)
    table.join("Ann")
    table.act("Ann", "take_hero", hero=table.view()["heroes"][hero]["id"])
    for _ in range(30):
        if follow(table, 1) == ["Finish the adventure"]:
            break
        if table.view("Ann")["fight"]:
            line_ups.append(foes(table))
            fight_it_out(table, random.Random(hero))
    assert table.view("Ann")["card"]["text"].startswith("# The end")
    gang, guards = line_ups
    assert len(gang) in (3, 4) and len(guards) == 3 and gang[-1] == guards[-1]

    game = table.campaign.game
    as_played = prepared.as_adventure(game, prepared.adventures(game)[0])
    assert parse_adventure(write_adventure(as_played)).encounters == as_played.encounters
