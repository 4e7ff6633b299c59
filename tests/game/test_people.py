import pytest
from msgspec import to_builtins

from highfive import HighFiveError
from highfive.game.cast import pasting
from highfive.game.prep import difficulty, prepared, staging
from highfive.game.prep.people import acquaintances, everyone
from highfive.game.state import GM
from highfive.game.view.people import people_for
from highfive.game.view.prep import loading_preview

FIRST = """# Salt
## The ford
- Mother Brine: Attack 3, Health 14
- Eel x2: Attack 1, Health 2
- Old Tam (bystander)
## The inn
- Mother Brine
"""
LATER = """# Tide
## The pier
- Mother Brine
## The deep
- Mother Brine: Attack 5, Health 30
## The shore
- mother brine
"""


@pytest.fixture
def game(table):
    table.campaign.clock = lambda: 1_800_000_000
    table.join("Ann", "Kestrel\nAttack 3\nWeapon 4")
    table.gm("load_adventure", text=FIRST)
    return table


def people(game, seat="GM"):
    reader = game.campaign.holder(game.tokens[seat])
    return {p["name"]: p for p in to_builtins(people_for(game.campaign.game, reader))["people"]}


def start(game, name):
    game.gm("start_encounter", encounter=name)
    return game.figure("Mother Brine")


def preview(game, text):
    return loading_preview(game.campaign.game, text, None, False)


def test_a_bare_name_is_that_person_as_they_are_and_new_numbers_change_them(game):
    first = start(game, "ford")
    game.gm("edit", who="Mother Brine", sheet=first["sheet"]["character"] | {"health": 20})
    game.gm("harm", who=["Mother Brine"], amount=3)
    game.gm("load_adventure", text=LATER)
    seen = [start(game, name) for name in ("pier", "deep", "shore")]
    assert [(each["health"], each["full_health"]) for each in seen] == [
        (17, 20),
        (17, 30),
        (17, 30),
    ]
    assert {each["id"] for each in seen} == {first["id"]}


def test_someone_who_is_only_in_the_prep_comes_with_those_numbers(game):
    game.gm("load_adventure", text=LATER)
    state = game.campaign.game
    pier = prepared.find_encounter(state, "pier")
    assert staging.sides(state, pier)[1][0].health == 14
    assert not difficulty.resized(state, pier, "hard").sized.foes[0].has_numbers
    assert start(game, "pier")["health"] == 14


@pytest.mark.parametrize("text", [LATER, "# Own\n## A\n- Wren\n## B\n- Wren: Attack 2"])
def test_loading_a_file_again_changes_nothing(game, text):
    game.gm("load_adventure", text=text)
    game.gm("start_encounter", encounter=prepared.encounters(game.campaign.game)[2].id)
    again = preview(game, text)
    assert again.updates and not again.changes and not again.questions


@pytest.mark.parametrize(
    ("line", "label", "foes"),
    [
        ("- Mother Brine: Attack 1", "Someone else: Mother Brine II", ("Mother Brine II",)),
        ("- Mother Brine: Attack 1", "The same person", ("Mother Brine",)),
        ("- Brine (foe)", "It is Mother Brine", ("Mother Brine",)),
        ("- Brine", "It is Mother Brine", ("Mother Brine",)),
        ("- Mother Brine (wounded, angry)", "It is Mother Brine", ("Mother Brine",)),
        ("- Mother Brien, back for revenge", "It is Mother Brine", ("Mother Brine",)),
        ("- Mother Brien (foe)", "It is Mother Brine", ("Mother Brine",)),
    ],
)
def test_the_gm_is_asked_when_two_may_be_different_people(game, line, label, foes):
    (notice,) = preview(game, f"# Tide\n## The pier\n{line}").notice_records
    (fix,) = [choice.fix for choice in notice.choices if choice.label == label]
    settled = preview(game, f"# Tide\n## The pier\n{fix}")
    assert (settled.encounters[0].foes, settled.notices) == (foes, ())


def test_a_name_alone_means_the_same_on_the_screen(game):
    first = start(game, "ford")
    game.gm("remove", who=["Mother Brine", "Eel 1"], keep_people=True)
    typed, state = "mother brine (ally)\nRat x2: Attack 1", game.campaign.game
    shown = pasting.preview(typed, None, state.rules, True, acquaintances(everyone(state)))
    assert (shown.characters[0].health, shown.notices) == (14, ())
    game.gm("add_foes", text=typed)
    assert [each["id"] for each in game.view()["allies"]] == [first["id"]]
    game.gm("save_encounter", name="The cave", foes="Mother Brine\nBat: Attack 1")
    assert start(game, "cave")["id"] == first["id"]
    game.gm("add_foes", text="Mother Brine\nAttack 1")
    assert game.figure("Mother Brine 2")["id"] != first["id"]


@pytest.mark.parametrize(
    "fields", [{"text": "Mother Brine", "hidden": True}, {"text": "Mother Brine (kept)"}]
)
def test_keeping_a_known_person_for_later_makes_no_second(game, fields):
    first = start(game, "ford")
    game.gm("remove", who=["Mother Brine"], keep_people=True)
    game.gm("add_foes", **fields)
    brines = [each for each in game.campaign.game.members() if "Brine" in each.name]
    assert [(each.id, each.hidden) for each in brines] == [(first["id"], True)]


def test_the_name_of_someone_in_play_adds_a_second_like_them(game):
    first = start(game, "ford")
    game.gm("add_foes", text="Mother Brine")
    second = game.figure("Mother Brine 2")
    assert (second["id"] != first["id"], second["health"]) == (True, 14)


def test_the_list_says_where_and_when_each_was_last_met(game):
    assert people(game, "Ann") == {}
    start(game, "ford")
    game.campaign.clock = lambda: 1_800_600_000
    start(game, "inn")
    listed = people(game)
    assert list(listed) == ["Kestrel", "Mother Brine", "Old Tam"]
    met = [(listed[name]["place"], listed[name]["met"]) for name in ("Old Tam", "Mother Brine")]
    assert met == [("The ford", 1_800_000_000), ("The inn", 1_800_600_000)]
    assert game.figure("Old Tam")["elsewhere"]


def test_players_remember_people_as_they_last_saw_them(game):
    start(game, "ford")
    game.gm("adjust", who="Old Tam", note="owes us")
    start(game, "inn")
    before = people(game, "Ann")
    assert before["Old Tam"].keys() == {"id", "name", "note", "met"}
    game.gm("adjust", who="Old Tam", note="dead")
    game.gm("edit", who="Old Tam", sheet={"name": "The Drowned King"})
    assert people(game, "Ann") == before


def test_the_gms_note_is_on_anyone_and_reaches_no_player(game):
    start(game, "ford")
    game.gm("load_adventure", text="# Tide\n## The pier\n- Wren: Attack 2, Health 5")
    before = game.view("Ann"), people(game, "Ann")
    for who in ("Kestrel", "Old Tam", "Wren"):
        game.gm("set_gm_note", who=who, text="A spy", was="")
        assert people(game)[who]["gm_note"] == game.figure(who)["gm_note"] == "A spy"
    assert (game.view("Ann"), people(game, "Ann")) == before
    with pytest.raises(HighFiveError, match="changed elsewhere"):
        game.gm("set_gm_note", who="Wren", text="A saint", was="")
    game.gm("start_encounter", encounter="pier")
    assert (game.figure("Wren")["gm_note"], game.figure("Wren")["health"]) == ("A spy", 5)


def test_someone_is_numberless_until_they_have_some(game):
    start(game, "ford")
    assert game.figure("Old Tam")["numberless"]
    game.gm("change_side", who=["Old Tam"], side="foes")
    (fight,) = [each for each in game.view()["options"] if each["action"]["type"] == "start_fight"]
    assert game.id("Old Tam") not in fight["action"]["who"]
    game.gm("change_side", who=["Old Tam"], side="bystanders")
    as_players_saw = game.figure("Old Tam", "Ann")
    game.gm("edit", who="Old Tam", sheet={"name": "Old Tam", "health": 40})
    assert "numberless" not in game.figure("Old Tam")
    assert game.figure("Old Tam", "Ann") == as_players_saw


def test_people_who_are_put_away_leave_room_at_the_table(game):
    for batch in "ABC":
        lines = "\n".join(f"{batch}{n}x: Attack 1" for n in range(150))
        game.gm("add_foes", text=lines, hidden=True)
    hidden = [each.id for each in game.campaign.game.known_to(game.campaign.seat(GM))][1:]
    with pytest.raises(HighFiveError, match="at most 200"):
        game.gm("show_foes", who=hidden[:201])


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("start_encounter", {"encounter": "inn"}),
        ("start_encounter", {"encounter": "ford"}),
        ("remove", {"who": ["Eel 1", "Eel 2"], "keep_people": True}),
    ],
)
def test_a_copy_who_holds_a_thing_is_not_tidied_away(game, type, fields):
    start(game, "ford")
    game.gm("give", who="Eel 2", name="Axe")
    game.gm(type, **fields)
    game.gm("hand_over", thing="Axe", to="Kestrel")


def test_a_secret_in_the_open_note_moves_to_the_gms(game):
    start(game, "ford")
    game.gm("adjust", who="Old Tam", note="innkeeper (GM: a spy)")
    assert (game.figure("Old Tam")["note"], game.figure("Old Tam")["gm_note"]) == (
        "innkeeper",
        "(GM: a spy)",
    )
    assert "spy" not in str(game.log("Ann"))


def test_someone_who_is_renamed_is_still_one_person(game):
    start(game, "ford")
    game.gm("edit", who="Old Tam", sheet={"name": "Red Rolf"})
    assert "Old Tam" not in people(game)
    assert people(game)["Red Rolf"]["encounters"][0]["name"] == "The ford"


def test_a_slip_in_a_typed_name_is_pointed_out(game):
    start(game, "ford")
    assert "meant Mother Brine" in game.gm("add_foes", text="Mother Brien")["notices"][-1]


@pytest.mark.parametrize(
    "body",
    [
        "### Bystanders\n- Pim - a spy",
        "### Bystanders\n- Pim: the stable boy, a spy",
        "### Bystanders\n- Pim, the innkeeper, a spy",
        "### Bystanders\n- Pim (a spy)",
        "- Pim (bystander) - a spy",
        "- Pim (bystander): a spy",
    ],
)
def test_what_is_said_of_a_bystander_stays_in_the_notes(game, body):
    (encounter,) = preview(game, f"# Tide\n## The pier\n{body}").encounters
    assert encounter.bystanders == ("Pim",) and "a spy" in encounter.notes


def test_what_is_no_bystander_and_what_format_1_meant(game):
    (encounter,) = preview(game, "# A\n## B\n### Bystanders\n- If asked, they lie").encounters
    assert not encounter.bystanders
    written = "---\nadventure_format: 1\n---\n## B\n- Pim (the younger) (bystander)"
    assert preview(game, written).encounters[0].bystanders == ("Pim (the younger)",)
