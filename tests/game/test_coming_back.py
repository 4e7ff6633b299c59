"""Someone who was out comes back without what belonged to their fall."""

import pytest

from tests.game.test_prep import BARON

CLEARED = 'Baron was out, and comes back at full health, without the note "dead" or the tag "ash".'


@pytest.fixture
def game(table):
    table.join("Ann", "Kestrel\nAttack 3")
    table.gm("load_adventure", text=BARON)
    table.gm("start_encounter", encounter="Ball")
    table.gm("adjust", who="Baron", health=0, note="dead")
    table.gm("tag", who="Baron", name="ash", skips=True)
    table.gm("set_gm_note", who="Baron", text="He has a twin.")
    return table


def status(table, name="Baron"):
    found = table.campaign.game.status(table.id(name))
    return found.health, found.note, [tag.name for tag in found.tags]


@pytest.mark.parametrize("by_way_of", [[], ["Garden"]])
def test_an_encounter_restores_him_and_says_what_it_cleared(game, by_way_of):
    for name in by_way_of:
        game.gm("start_encounter", encounter=name)
    assert game.gm("start_encounter", encounter="Tower")["notices"] == [CLEARED]
    assert status(game) == (12, "", []) and "dead" not in str(game.view("Ann")["foes"])
    assert game.campaign.game.gm_note(game.id("Baron")) == "He has a twin."
    game.gm("undo")
    assert status(game) == (0, "dead", ["ash"])


def test_healing_the_foes_clears_only_the_fallen(game):
    game.gm("adjust", who="Guard 1", health=1, note="limping")
    game.gm("adjust", who="Guard 2", health=0)
    assert game.gm("heal_all", who=["Baron", "Guard 1", "Guard 2"])["notices"] == [CLEARED]
    assert (status(game), status(game, "Guard 1")) == ((12, "", []), (10, "limping", []))


@pytest.mark.parametrize(
    ("type", "fields"), [("show_foes", {"who": ["Baron"]}), ("add_foes", {"text": "Baron"})]
)
def test_he_is_brought_in_as_he_fell_and_the_gm_is_told(game, type, fields):
    game.gm("start_encounter", encounter="Garden")
    assert (
        "Still out: Baron. Heal them, if they are to fight." in game.gm(type, **fields)["notices"]
    )
    assert status(game) == (0, "dead", ["ash"])


def test_a_hero_keeps_their_note_and_so_does_whoever_is_given_a_little_health(game):
    game.gm("adjust", who="Kestrel", health=0, note="cursed")
    game.gm("heal_all")
    game.gm("restore", who=["Baron"], amount=1)
    assert (status(game, "Kestrel"), status(game)) == ((10, "cursed", []), (1, "dead", ["ash"]))
