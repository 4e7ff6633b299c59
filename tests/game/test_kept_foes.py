"""Foes who are prepared as kept, and secrets that are typed on the GM's screen."""

import pytest

from highfive import HighFiveError
from highfive.game.prep import difficulty, prepared
from highfive.game.view.prep import prep_view

CRYPT = """# Salt
## The crypt
- Monk x2: Attack 1, Health 3

### Plot
1. They come ||by boat||.
2. They go.

### Reinforcements
- Monk x2: Attack 1, Health 3
- Lurker: Attack 2, Health 5

## The well
- Eel (kept): Attack 1, Health 2
"""


@pytest.fixture
def crypt(table):
    table.gm("load_adventure", text=CRYPT)
    table.join("Ann", "Kestrel\nAttack 3")
    return table


def foes(table, seat="Ann"):
    return [foe["name"] for foe in table.view(seat)["foes"]]


def first(table):
    return prep_view(table.campaign.game).encounters[0]


def test_kept_foes_start_unseen_and_come_in_with_one_tap(crypt):
    crypt.gm("start_encounter", encounter="The crypt")
    assert foes(crypt) == ["Monk 1", "Monk 2"]
    assert "Lurker" not in str([crypt.view("Ann"), crypt.log("Ann")])
    crypt.gm("start_fight")
    (label,) = (each for each in crypt.labels("GM") if each.startswith("Bring in"))
    crypt.press("GM", label)
    assert foes(crypt) == ["Monk 1", "Monk 2", "Monk 3", "Monk 4", "Lurker"]
    assert len(crypt.view()["fight"]["fighters"]) == 6
    assert not any(each.startswith("Bring in") for each in crypt.labels("GM"))


def test_an_encounters_reinforcements_bring_no_leftovers(crypt):
    for name in ("The crypt", "The crypt", "The well"):
        crypt.gm("start_encounter", encounter=name)
    crypt.gm("reinforce")
    assert foes(crypt) == ["Eel"] and sorted(foes(crypt, "GM")) == ["Eel", "Lurker"]


def test_with_no_gm_the_option_does_not_name_them(crypt):
    crypt.gm("set_up", no_gm=True)
    crypt.press("Ann", "Begin the adventure")
    assert "Lurker" not in str(crypt.view("Ann"))
    crypt.press("Ann", "Bring in the reinforcements")
    assert "Lurker" in foes(crypt)
    with pytest.raises(HighFiveError, match="no such table"):
        crypt.act("Ann", "roll_table", table="Plot")


@pytest.mark.parametrize("level", ["easy", "fair"])
def test_resizing_leaves_the_kept_as_they_are(crypt, level):
    game = crypt.campaign.game
    resizing = difficulty.resized(game, prepared.encounters(game)[0], level)
    kept = [foe for foe in resizing.sized.foes if foe.name in resizing.kept]
    assert resizing.sized.changes and [foe.health for foe in kept] == [3, 3, 5]


def test_kept_foes_are_edited_on_the_screen_and_survive_loading_again(crypt):
    crypt.gm(
        "save_encounter", encounter="The crypt", foes="Monk x3: Attack 1\nImp (kept): Attack 1"
    )
    assert first(crypt).kept.names == ["Monk 4", "Monk 5", "Lurker", "Imp"]
    crypt.gm("save_encounter", encounter="The crypt", kept="Ghoul: Attack 2")
    crypt.gm("load_adventure", text=CRYPT.replace("They go.", "They flee."))
    assert (first(crypt).foes.summary, first(crypt).kept.names) == ("Monk ×3", ["Ghoul"])


def test_a_list_in_the_notes_is_rolled_without_its_secrets(crypt):
    for _ in range(20):
        crypt.gm("roll_table", encounter="The crypt", table="Plot")
    assert "They come." in str(crypt.log("Ann")) and "boat" not in str(crypt.log("Ann"))


def test_a_secret_that_is_typed_on_the_screen_is_one_too(crypt):
    here = {"encounter": "The crypt"}
    crypt.gm("save_card", text="A door. (GM: it (also) bites)", **here)
    tables = [{"name": "Heard", "rows": ["A bell ||of gold||"]}]
    crypt.gm("save_encounter", foes="Miller ||a werewolf||: Attack 2", tables=tables, **here)
    crypt.gm("start_encounter", **here)
    crypt.gm("next_card")
    crypt.gm("roll_table", table="Heard")
    assert "poisoned" in crypt.gm("show_card", text="Soup. ||poisoned||")["notices"][0]
    crypt.gm("add_foes", text="Cook ||a spy||: Attack 1")
    seen = str([crypt.view("Ann"), crypt.log("Ann")])
    assert all(words in seen for words in ("A door.", "A bell", "Miller", "Soup.", "Cook"))
    assert not any(word in seen for word in ("bites", "gold", "werewolf", "poisoned", "spy"))
    assert all(word in first(crypt).notes for word in ("bites", "gold", "werewolf"))
    with pytest.raises(HighFiveError, match="no clear end"):
        crypt.gm("show_card", text="Soup. ||poisoned")


def test_a_foe_who_is_typed_as_kept_is_kept(crypt):
    crypt.gm("add_foes", text="Sniper (hidden) x2: Attack 1\nDecoy: Attack 1")
    seen = str([crypt.view("Ann"), crypt.log("Ann")])
    assert "Decoy" in seen and "Sniper" not in seen
    crypt.gm("show_foes", who=["Sniper 1", "Sniper 2"])
    assert "Sniper 2" in str(crypt.view("Ann"))


@pytest.mark.parametrize(
    "text",
    [
        "|Name|Armor|Attack|\n|-|-|-|\n|Cook||3|",
        "||Cook: Attack 3||",
        "~~~\nCook\nAttack 3\n~~~",
    ],
)
def test_bars_and_fences_around_a_typed_foe_are_no_secret(crypt, text):
    assert not crypt.gm("add_foes", text=text)["notices"]
    assert "Cook" in str(crypt.view("Ann"))
