"""Prepared adventures at the table."""

import random
from contextlib import suppress

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from highfive import IllegalError, editions, fight_odds
from highfive.adventures.read import parse_adventure
from highfive.adventures.write import write_adventure
from highfive.game.errors import MisfitError
from highfive.game.prep import difficulty, prepared
from highfive.game.view.prep import prep_view
from highfive.live.odds import fight_among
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


def test_loading_again_updates_what_has_not_been_played(game):
    game.gm("load_adventure", text=BARON + "## Cellar\nDamp.\n")
    game.gm("start_encounter", encounter="Ball")
    game.gm("save_encounter", name="Made on the screen")
    tower = encounters(game)["Tower"]["id"]
    edited = BARON.replace("x2", "x5").replace("roses", "thorns")
    reply = game.gm("load_adventure", text=edited + "## Roof\nWindy.\n")
    assert reply["entries"][0]["text"] == (
        "The Baron: 1 encounter added, 1 encounter changed, 1 encounter removed and "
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


def resize(table, encounter, level="fair"):
    """Do what the GM's screen does, and give the chance that it promised."""
    game = table.campaign.game
    sized, in_play, *_ = difficulty.resized(game, prepared.find_encounter(game, encounter), level)
    assert sized.changes
    fields = to_builtins({"foes": sized.foes, "in_play": in_play})
    table.gm("set_foes", encounter=encounter, **fields)
    return sized.heroes_win


def chance_at_the_table(table):
    game = table.campaign.game
    fight = fight_among(game, [member for member in game.members() if not member.hidden])
    return pytest.approx(float(fight_odds(fight).heroes_win))


@pytest.mark.parametrize("started", [False, True])
def test_resizing_leaves_a_returning_villain_as_he_is(game, started):
    game.gm("load_adventure", text=BARON.replace("Guard x2", "Guard x4"))
    game.gm("start_encounter", encounter="Tower")
    game.gm("adjust", who="Baron", health=2)
    if started:
        game.gm("start_encounter", encounter="Ball")
    before = game.figure("Baron")
    resize(game, "Ball")
    assert game.figure("Baron") == before
    assert encounters(game)["Ball"]["foes"]["text"].startswith("Baron: Attack ★★★, Health 12\n")


@pytest.mark.parametrize("started", [False, True])
def test_a_namesake_in_another_adventure_is_resized(game, started):
    game.gm("load_adventure", text="# Heist\n## Vault\n- Banker: Attack 2, Health 12")
    game.gm("start_encounter", encounter="Vault")
    game.gm("load_adventure", text="# Wolves\n## Den\n- Banker: Attack 1, Health 1")
    if started:
        game.gm("start_encounter", encounter="Den")
    before = encounters(game)["Den"]["foes"]["text"]
    resize(game, "Den")
    assert encounters(game)["Den"]["foes"]["text"] != before


KENNEL = "# Dogs\n## Kennel\n- Hound x2: Attack 1, Health 3\n- Keeper: Attack 3, Health 30\n## Out"
CHAMPION = {
    "name": "Kestrel",
    "health": 40,
    "weapon": 4,
    "traits": [{"name": "Attack", "target": 8}],
}


@pytest.fixture
def kennel(game):
    game.gm("load_adventure", text=KENNEL)
    game.gm("start_encounter", encounter="Kennel")
    return game


def test_a_started_encounters_own_foe_is_resized_where_he_stands(kennel):
    kennel.gm("adjust", who="Keeper", health=27)
    kennel.gm("tag", who="Keeper", name="muddy")
    kennel.gm("show_foes", who=["Hound 1", "Hound 2"], shown=False)
    keeper, kept, log = kennel.id("Keeper"), kennel.figure("Hound 2"), kennel.log("Ann")
    assert resize(kennel, "Kennel") == chance_at_the_table(kennel)
    now = kennel.figure("Keeper")
    assert (now["id"], now["tags"][0]["name"]) == (keeper, "muddy")
    assert now["health"] == now["full_health"] - 3 < 27
    assert kennel.figure("Hound 2") == kept and kennel.log("Ann") == log
    kennel.gm("start_encounter", encounter="Kennel")
    assert sorted(in_play(kennel, "foes")) == ["Hound 1", "Hound 2", "Keeper"]


@pytest.mark.parametrize("seed", range(25))
def test_resizing_in_play_gives_the_promised_odds_whatever_has_happened(game, seed):
    pick = random.Random(seed)
    if seed % 2:
        game.gm("edit", who="Kestrel", sheet=CHAMPION)
    game.gm("load_adventure", text=KENNEL.replace("30", "4").replace("x2", f"x{2 + seed % 5}"))
    game.gm("start_encounter", encounter="Kennel")
    for _ in range(4):
        who = pick.choice(in_play(game, "foes"))
        type, fields = pick.choice(
            [
                ("adjust", {"who": who, "health": 1}),
                ("show_foes", {"who": [who], "shown": False}),
                ("remove", {"who": [who]}),
                ("add_foes", {"text": "Rat: Attack 1, Health 1"}),
                ("save_encounter", {"encounter": "Kennel", "foes": "Hound x3: Attack 1, Health 2"}),
            ]
        )
        if len([name for name in in_play(game, "foes") if "Hound" in name]) > 1:
            with suppress(IllegalError):  # It may change nothing.
                game.gm(type, **fields)
        kept = [foe["id"] for foe in game.view()["foes"] if foe.get("hidden")]
        level, state = pick.choice(["easy", "hard"]), game.campaign.game
        offered = difficulty.resized(state, prepared.find_encounter(state, "Kennel"), level)
        if offered.sized.changes and offered.in_play:
            assert resize(game, "Kennel", level) == chance_at_the_table(game)
        assert set(kept) <= {foe["id"] for foe in game.view()["foes"] if foe.get("hidden")}
    game.gm("start_encounter", encounter="Kennel")
    hounds = [foe["name"] for foe in game.view()["foes"] if "Hound" in foe["name"]]
    assert hounds == [n for n in encounters(game)["Kennel"]["foes"]["names"] if "Hound" in n]


def test_players_see_only_the_foes_that_resizing_adds_to_a_fight(game):
    game.gm("edit", who="Kestrel", sheet=CHAMPION)
    game.gm("load_adventure", text="# Dogs\n## Kennel\n- Hound x2: Attack 1, Health 1")
    game.gm("start_encounter", encounter="Kennel")
    game.gm("start_fight")
    hounds, seen = game.view("Ann")["fight"]["fighters"], len(game.log("Ann"))
    resize(game, "Kennel", "hard")
    now = game.view("Ann")["fight"]["fighters"]
    assert now[: len(hounds)] == hounds and len(now) > len(hounds)
    assert {entry["fact"]["type"] for entry in game.log("Ann")[seen:]} <= {
        "entered",
        "fight_joined",
    }


@pytest.mark.parametrize("released", [False, True])
def test_starting_again_replaces_the_copies_that_were_put_away(kennel, released):
    kennel.gm("add_foes", text="Rat x2: Attack 1", hidden=True)
    kennel.gm("show_foes", who=in_play(kennel, "foes"), shown=False)
    if released:
        as_released(kennel)
    kennel.gm("start_encounter", encounter="Kennel")
    assert in_play(kennel, "foes") == ["Hound 1", "Hound 2", "Keeper"]
    assert len(kennel.view()["foes"]) == 5


def as_released(table):
    """Take from the prep what release 1.1.0 did not store."""
    records = table.campaign.game.records
    for key, record in records.items():
        if key.startswith("adventure:"):
            records[key] = replace(record, file=None)
        elif key.startswith("encounter:"):
            records[key] = replace(record, brought=None)


def sides(table, name):
    return [encounters(table)[name][side]["names"] for side in ("foes", "allies", "bystanders")]


def test_a_mark_in_any_box_puts_someone_on_that_side(game):
    game.gm("save_encounter", name="Gate", allies="Pia: Attack 1")
    for _ in range(2):
        game.gm("save_encounter", encounter="Gate", foes="Orc: Attack 2\nOsk (ally): Attack 1")
        assert sides(game, "Gate") == [["Orc"], ["Pia", "Osk"], []]
    game.gm("save_encounter", encounter="Gate", allies="Pia: Attack 1\nTom (bystander): Health 2")
    game.gm("set_foes", encounter="Gate", foes=[{"name": "Pia (ally)"}, {"name": "Imp"}])
    assert sides(game, "Gate") == [["Imp"], ["Pia", "Pia 2"], ["Tom"]]


def test_notes_that_are_edited_on_the_screen_keep_their_nested_lists(game):
    game.gm("save_encounter", name="Gate", notes="- Doors\n  - Left  one\n\n\n\n- Keys ")
    assert encounters(game)["Gate"]["notes"] == "- Doors\n  - Left one\n\n- Keys"


@pytest.fixture
def crypt(table):
    table.gm("set_up", edition="five-by-five-2014")
    table.join("Ann", "Kestrel\nAttack 6")
    table.gm("save_encounter", name="Crypt", foes="Ghoul: Attack 5, Health 6")
    return table


def ghoul(table):
    return encounters(table)["Crypt"]["foes"]["text"]


def test_the_prep_follows_a_change_of_rules_as_heroes_do(crypt):
    with pytest.raises(MisfitError, match="Ghoul in Crypt, Attack"):
        crypt.gm("set_up", edition="high-five", check_prep=True)
    revision = crypt.view()["screen"]["prep_revision"]
    reply = crypt.gm("set_up", edition="high-five", refit=True)
    assert "Ghoul in Crypt" in reply["notices"][0] and "Ghoul" not in str(crypt.log("Ann"))
    assert crypt.view()["screen"]["prep_revision"] != revision
    crypt.gm("save_encounter", encounter="Crypt", foes=ghoul(crypt).replace("6", "9"))
    assert ghoul(crypt) == "Ghoul: Attack ★★, Health 9"
    crypt.gm("undo", steps=2)
    assert ghoul(crypt) == "Ghoul: Attack 5, Health 6"


def test_a_change_of_rules_that_only_the_prep_misfits_loses_no_number(crypt):
    assert "Ghoul in Crypt" in crypt.gm("set_up", edition="high-five")["notices"][0]
    assert ghoul(crypt) == "Ghoul: Attack ★★, Health 6"
    assert "Ghoul: Attack ★★, Health 6" in saved(crypt)
    crypt.gm("save_encounter", encounter="Crypt", foes=ghoul(crypt) + "\nRat: Attack 1")
    crypt.gm("set_up", edition="five-by-five-2014")
    assert ghoul(crypt) == "Ghoul: Attack 5, Health 6\nRat: Attack 2"


def test_refitting_the_prep_keeps_what_was_edited_at_the_table(crypt):
    crypt.gm("start_encounter", encounter="Crypt")
    crypt.gm("edit", who="Ghoul", sheet={"name": "Ghoul", "health": 20})
    crypt.gm("set_up", edition="high-five", refit=True)
    crypt.gm("start_encounter", encounter="Crypt")
    assert crypt.figure("Ghoul")["full_health"] == 20


@pytest.mark.parametrize("rules", [each.name for each in editions()])
def test_the_text_to_edit_reads_back_as_the_same_characters(table, rules):
    table.gm("set_up", edition="five-by-five")
    table.gm("save_encounter", name="Crypt")
    traits = [{"name": f"Skill {chr(97 + n)}", "target": n} for n in range(2, 17)]
    odd = {"name": "Imp x3", "traits": [{"name": "Attack", "target": -5}], "notes": ["Health 2"]}
    table.gm("set_foes", encounter="Crypt", foes=[{"name": "Ghoul", "traits": traits}, odd])
    table.gm("set_up", edition=rules)
    before, stored = ghoul(table), prepared.encounters(table.campaign.game)
    table.gm("save_encounter", encounter="Crypt", foes=before)
    assert (ghoul(table), prepared.encounters(table.campaign.game)) == (before, stored)


def saved(table):
    game = table.campaign.game
    return write_adventure(prepared.as_adventure(game, prepared.find_adventure(game, None)))
