"""Loading an adventure's file over the prep loses nothing that the GM made."""

import random

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from highfive.game.errors import StaleError
from highfive.game.state import Game
from highfive.game.view.prep import loading_preview, prep_view
from tests.game.test_prep import as_released, encounters, saved

HEIST = """# Heist

Rain all night.

## Hook

A letter comes.

It is unsigned.

> Knock, knock. Someone is at the door.

## Investigation

Ask around the docks.

- Thug x2: Attack 1, Health 3

## Finale

The vault is cold.

The alarm is loud.

> Gold, from floor to ceiling.

> A shadow moves.

- Banker: Attack 2, Health 8
- Osk (ally): Attack 1

### Loot table

1. Coins.
2. Deeds.
"""
WOLVES = "# Wolves\n## Hook\nHowls.\n## The Lake\nIce.\n## Finale\nTeeth.\n"
DOCKS = HEIST[HEIST.index("## Investigation") : HEIST.index("## Finale")]


@pytest.fixture
def heist(table):
    table.gm("load_adventure", text=HEIST)
    return table


def preview(table, text, into=None):
    return to_builtins(loading_preview(table.campaign.game, text, into, False))


def parts(differences):
    return [each["part"] for each in differences]


def take_the_files(table, text, **fields):
    questions = preview(table, text, fields.get("adventure"))["questions"]
    answers = {each["id"]: "file" for each in questions}
    return table.gm("load_adventure", text=text, answers=answers, **fields)


def adventures(table):
    return to_builtins(prep_view(table.campaign.game))["adventures"]


def titles(table):
    return [each["title"] for each in adventures(table)]


def cards(table, name):
    return [card["text"] for card in encounters(table)[name]["cards"]]


def give_picture(table, name, place):
    key = f"encounter:{encounters(table)[name]['id']}"
    records = table.campaign.game.records
    pictured = list(records[key].cards)
    pictured[place] = replace(pictured[place], picture="map")
    pictured = {key: replace(records[key], cards=tuple(pictured))}
    table.campaign.game = Game(records | pictured, table.campaign.game.seats)


def add_to_the_finale(table):
    finale = encounters(table)["Finale"]
    table.gm("save_card", encounter="Finale", text="Sirens!")
    table.gm(
        "save_encounter",
        encounter="Finale",
        notes=finale["notes"] + "\n\nBring snacks.",
        foes="Banker: Attack 2, Health 20\nGuard x2: Attack 1",
        bystanders="Clerk: Health 2",
        tables=[*finale["tables"], {"name": "Noises", "rows": ["A drip."]}],
    )


def test_an_edit_to_one_encounter_leaves_what_was_added_to_another(heist):
    add_to_the_finale(heist)
    finale, edited = encounters(heist)["Finale"], HEIST.replace("A letter", "A parcel")
    shown = preview(heist, edited)
    assert shown["questions"] == [] and [(c["mine"], c["file"]) for c in shown["changes"]] == [
        ("A letter comes.", "A parcel comes.")
    ]
    for said in ("1 encounter changed", "no encounter changed"):
        reply = heist.gm("load_adventure", text=edited)
        assert said in reply["entries"][0]["text"] and not reply.get("notices")
        assert encounters(heist)["Finale"] == finale
    heist.gm("undo", steps=2)
    assert preview(heist, edited) == shown


def test_edits_to_different_parts_of_one_encounter_both_stay(heist):
    add_to_the_finale(heist)
    edited = HEIST.replace("cold", "warm").replace("Deeds", "Keys").replace("A shadow", "A cat")
    edited = edited.replace("(ally): Attack 1", "(ally): Attack 3").replace("Finale", "Vault")
    assert preview(heist, edited)["questions"] == []
    heist.gm("load_adventure", text=edited)
    vault = encounters(heist)["Vault"]
    assert vault["notes"] == "The vault is warm.\n\nThe alarm is loud.\n\nBring snacks."
    assert cards(heist, "Vault")[1:] == ["A cat moves.", "Sirens!"]
    assert [list(table["rows"]) for table in vault["tables"]] == [["Coins.", "Keys."], ["A drip."]]
    assert vault["foes"]["summary"] == "Banker and Guard ×2" and "20" in vault["foes"]["text"]
    assert (vault["allies"]["text"], vault["bystanders"]["names"]) == ("Osk: Attack ★★★", ["Clerk"])


def test_where_both_changed_mine_stays_unless_the_gm_says_otherwise(heist):
    heist.gm("save_encounter", encounter="Hook", notes="A raven comes.\n\nIt is unsigned.")
    heist.gm("save_encounter", encounter="Finale", name="End", foes="Banker: Attack 2, Health 20")
    edited = HEIST.replace("A letter", "A parcel").replace("Health 8", "Health 9")
    edited = edited.replace("Finale", "Vault")
    before, shown = encounters(heist), preview(heist, edited)
    assert [(each["mine"], each["file"]) for each in shown["questions"]] == [
        ("A raven comes.", "A parcel comes."),
        ("End", "Vault"),
        ("Foes: Banker: Attack ★★, Health 20", "Foes: Banker: Attack ★★, Health 9"),
    ]
    (notice,) = heist.gm("load_adventure", text=edited)["notices"]
    assert "Hook: the notes, End: its name and End: Banker" in notice
    assert encounters(heist) == before and preview(heist, edited)["questions"] == []
    heist.gm("undo")
    assert not take_the_files(heist, edited).get("notices")
    assert preview(heist, edited)["changes"] == [] and "Health 9" in saved(heist)
    assert list(encounters(heist)) == ["Hook", "Investigation", "Vault"]


def test_cards_keep_their_pictures_and_stay_shown(heist):
    heist.gm("show_card", card=encounters(heist)["Finale"]["cards"][1]["id"])
    give_picture(heist, "Finale", 0)
    heist.gm("load_adventure", text=HEIST.replace("> Gold,", "> Dust.\n\n> Silver,"))
    found = encounters(heist)["Finale"]["cards"]
    assert [(card["text"][:4], card["picture"], card["shown"]) for card in found] == [
        ("Dust", None, False),
        ("Silv", "map", False),
        ("A sh", None, True),
    ]
    without = HEIST.replace("> Gold, from floor to ceiling.", "> Dust.")
    assert parts(preview(heist, without)["questions"]) == ["Finale: a card with a picture"]


def test_an_encounter_removed_on_the_screen_does_not_come_back(heist):
    heist.gm("remove_encounter", encounter="Investigation")
    edited = HEIST.replace("docks", "taverns")
    assert parts(preview(heist, edited)["questions"]) == ["The encounter Investigation"]
    for text in (HEIST, edited, edited):
        heist.gm("load_adventure", text=text)
        assert list(encounters(heist)) == ["Hook", "Finale"]
    take_the_files(heist, HEIST)
    assert list(encounters(heist)) == ["Hook", "Investigation", "Finale"]


@pytest.mark.parametrize(
    ("type", "fields"),
    [("save_card", {"text": "Gulls."}), ("start_encounter", {}), ("save_encounter", {"name": "I"})],
)
def test_an_encounter_removed_from_the_file_stays_if_the_gm_has_used_it(heist, type, fields):
    heist.gm(type, encounter="Investigation", **fields)
    before = encounters(heist)
    for _ in range(2):
        heist.gm("load_adventure", text=HEIST.replace(DOCKS, ""))
        assert encounters(heist) == before


def test_the_order_follows_whoever_changed_it(heist):
    last = HEIST.replace(DOCKS, "") + "\n" + DOCKS
    heist.gm("load_adventure", text=last)
    assert list(encounters(heist)) == ["Hook", "Finale", "Investigation"]
    heist.gm("move_encounter", encounter="Hook", by=1)
    heist.gm("load_adventure", text=last + "## Coda\nRest.")
    assert list(encounters(heist)) == ["Finale", "Hook", "Investigation", "Coda"]
    assert parts(preview(heist, HEIST)["questions"]) == ["The encounters, in order"]


def test_a_played_encounter_changes_only_if_the_gm_says_so(heist):
    heist.gm("start_encounter", encounter="Hook")
    edited = HEIST.replace("A letter", "A parcel")
    assert parts(preview(heist, edited)["questions"]) == ["Hook (played): the notes"]
    take_the_files(heist, edited)
    assert encounters(heist)["Hook"]["played"] and "parcel" in encounters(heist)["Hook"]["notes"]


def test_the_prep_saved_as_markdown_loads_back_with_only_its_edits(heist):
    add_to_the_finale(heist)
    heist.gm("save_adventure", adventure=adventures(heist)[0]["id"], title="The Job")
    heist.gm("save_encounter", name="Getaway", notes="Run.")
    heist.gm("move_encounter", encounter="Hook", by=1)
    before, text = encounters(heist), saved(heist)
    shown = preview(heist, text.replace("loud", "silent"))
    assert (parts(shown["changes"]), shown["questions"]) == (["Finale: the notes"], [])
    heist.gm("load_adventure", text=text)
    assert encounters(heist) == before and titles(heist) == ["The Job"]


def test_a_file_means_the_same_after_a_change_of_rules(table):
    text = "# Tomb\n## Crypt\nDark.\n- Ghoul: Attack 5\n- Lich: Attack 8\n- Rat: Attack 2, Health 1"
    table.gm("set_up", edition="five-by-five-2014")
    table.gm("load_adventure", text=text)
    table.gm("set_up", edition="high-five", refit=True)
    for each in (text, text.replace("Attack 8", "Attack tn8")):
        shown = preview(table, each)
        assert shown["changes"] == shown["questions"] == []
        assert "read under five-by-five-2014" in shown["notices"][0]
    table.gm("load_adventure", text=text.replace("Health 1", "Health 2"))
    assert encounters(table)["Crypt"]["foes"]["text"] == (
        "Ghoul: Attack ★★\nLich: Attack ★★★★\nRat: Attack ★, Health 2"
    )


def test_an_adventure_for_other_rules_plays_on_the_nearest_rungs(table):
    text = "# Tomb\nRules: five-by-five-2014\n## Crypt\n- Ghoul: Attack 5"
    assert "Ghoul in Crypt" in table.gm("load_adventure", text=text)["notices"][0]
    assert encounters(table)["Crypt"]["foes"]["text"] == "Ghoul: Attack ★★"


def test_prep_with_no_record_of_its_file_is_asked_about_wherever_it_differs(heist):
    heist.gm("save_card", encounter="Finale", text="Sirens!")
    as_released(heist)
    before, edited = encounters(heist), HEIST.replace("A letter", "A parcel").replace(DOCKS, "")
    shown = preview(heist, edited)
    assert shown["changes"] == [] and parts(shown["questions"]) == [
        "Hook: the notes",
        "The encounter Investigation",
        "Finale: a card",
    ]
    assert heist.gm("load_adventure", text=edited)["notices"] and encounters(heist) == before


def test_a_load_is_refused_if_the_prep_has_changed_since_its_preview(heist):
    shown = preview(heist, HEIST)
    heist.gm("save_card", encounter="Hook", text="Thunder.")
    for fields in ({"revision": shown["revision"]}, {"answers": {"gone-1": "file"}}):
        with pytest.raises(StaleError):
            heist.gm("load_adventure", text=HEIST, **fields)


def test_a_different_title_is_a_different_adventure_unless_the_gm_says_not(heist):
    heist.gm("load_adventure", text=WOLVES)
    assert titles(heist) == ["Heist", "Wolves"]
    retitled = HEIST.replace("Heist", "Caper")
    heist.gm("load_adventure", text=retitled, adventure=adventures(heist)[0]["id"])
    heist.gm("load_adventure", text=WOLVES, as_new=True)
    assert titles(heist) == ["Caper", "Wolves", "Wolves"]


def test_a_title_changed_on_the_screen_still_matches_its_file(heist):
    heist.gm("save_adventure", adventure=adventures(heist)[0]["id"], title="Tuesday")
    heist.gm("load_adventure", text=HEIST.replace("Rain", "Snow"))
    assert [(a["title"], a["notes"]) for a in adventures(heist)] == [("Tuesday", "Snow all night.")]


@pytest.mark.parametrize("title", ["", "# {{ title }}", "# <% tp.file.title %>", "# Untitled"])
def test_a_file_with_no_title_of_its_own_replaces_nothing(table, title):
    first, second = HEIST.replace("# Heist", title), WOLVES.replace("# Wolves", title)
    assert not preview(table, first)["unclear"]
    for _ in range(2):
        table.gm("load_adventure", text=first)
    assert len(titles(table)) == 1 and preview(table, second)["unclear"]
    assert "added as a new adventure" in table.gm("load_adventure", text=second)["notices"][-1]
    assert len(titles(table)) == 2


@pytest.mark.parametrize("seed", range(25))
def test_any_edits_on_both_sides_lose_no_line_of_the_gms(table, seed):
    pick, numbers = random.Random(seed), iter(range(1000))

    def edited(lines, word):
        lines = list(lines)
        for _ in range(pick.randint(0, 3)):
            at = pick.randint(0, len(lines))
            lines[at : at + pick.randint(0, 2)] = [f"{word}{next(numbers)}"] * pick.randint(0, 1)
        return lines

    def file(lines):
        return "# A\n## B\n" + "\n\n".join(lines) + "\n## C\nThe end."

    def notes():
        return encounters(table)["B"]["notes"].split()

    base = [f"line{number}" for number in range(6)]
    table.gm("load_adventure", text=file(base))
    mine, theirs = edited(base, "mine"), edited(base, "file")
    table.gm("save_encounter", encounter="B", notes="\n\n".join(mine))
    questions = preview(table, file(theirs))["questions"]
    table.gm("load_adventure", text=file(theirs))
    declined = {each["file"] for each in questions}
    assert [line for line in notes() if "mine" in line] == [line for line in mine if "mine" in line]
    assert {line for line in theirs if "file" in line} - declined <= set(notes())
    assert set(notes()) & set(base) == set(mine) & set(theirs)
    assert len(notes()) == len(set(notes()))
    if mine == base:
        assert notes() == theirs


def test_loading_the_saved_prep_does_not_let_the_original_file_remove_additions(heist):
    add_to_the_finale(heist)
    finale = encounters(heist)["Finale"]
    heist.gm("load_adventure", text=saved(heist))
    heist.gm("load_adventure", text=HEIST.replace("A letter", "A parcel"))
    assert encounters(heist)["Finale"] == finale
