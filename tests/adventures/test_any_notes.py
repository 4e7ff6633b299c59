"""Notes that any GM wrote, for any game: nothing leaks, and a doubt is one tap from right."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from highfive import edition, editions
from highfive.adventures.read import parse_adventure, parts_of
from highfive.adventures.tables import lists_in
from tests.support import SAMPLES, load

CASES = load("cases/adventures.json")["adventures"]


def one(body):
    found = parse_adventure(f"# T\n## Here\n{body}")
    (encounter,) = found.encounters
    return encounter, found.notice_records


def for_players(encounters):
    """All that they get if every encounter is started, every card shown and every table rolled."""
    return str(
        [
            (each.cards, each.tables, each.foes_in_view, each.allies, each.bystanders)
            for each in encounters
        ]
    )


def chances(table):
    return {row: str(Fraction(n, len(table.rows))) for row, n in Counter(table.rows).items()}


def chosen(text, line, choices, label):
    lines = text.split("\n")
    (lines[line - 1],) = (each.fix for each in choices if each.label == label)
    return "\n".join(lines)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_the_cases(case):
    encounters = parse_adventure(case["text"]).encounters
    tables = [table for each in encounters for table in each.tables]
    found = {
        "encounters": [each.name for each in encounters],
        "cards": [card for each in encounters for card in each.cards],
        "foes": [foe.name for each in encounters for foe in each.foes],
        "tables": len(tables),
        "chances": tables and chances(tables[0]),
    }
    assert {key: case[key] for key in found if key in case} == {
        key: found[key] for key in found if key in case
    }
    assert all(words in encounters[0].notes for words in case.get("in_notes", ()))
    assert not any(words in for_players(encounters) for words in case.get("never_shown", ()))


SECRETS = [
    "||Wren did it||",
    "|| Wren did it ||",
    "(GM: it was (of course) Wren)",
    "[DM note: see [1], Wren]",
    "*(Keeper: Wren did it)*",
    "{Secret: Wren}",
    "{{secret Wren}}",
    "(gm: 1) Wren 2) Wren again)",
    "*[GM note — Wren]*",
    "（GM：Wren）",
    "(secretly Wren)",
    "^[Wren]",
    '<img src="Wren.png">',
    "<span class='gm-only'><span>It was</span> Wren</span>",
    '<span style="display:none">Wren</span>',
    "<details><summary>Who?</summary>Wren</details>",
    "<spoiler>Wren</spoiler>",
    "%%Wren%%",
    "<!-- Wren -->",
    ">!Wren!<",
    "~~Wren~~",
    "![Wren with a knife](wren.png)",
    "![[Wren.png]]",
]
PLACES = {
    "card": "> The door {} creaks.",
    "row": "### Heard (d2)\n1. The door {} creaks.\n2. Rain.",
    "cell": "| d2 | Heard |\n|-|-|\n| 1 | The door {} creaks. |\n| 2 | Rain. |",
    "name": "- Door {} Mimic: Attack 2",
    "ally": "### Osk {} (ally)\nAttack 2\nHealth 4",
    "box": "{{{{descriptive\nThe door {} creaks.\n}}}}",
}


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("place", PLACES)
def test_a_secret_leaves_no_trace_wherever_it_is_and_stays_in_the_notes(place, secret):
    encounter, _ = one(PLACES[place].format(secret))
    clean, _ = one(PLACES[place].replace(" {}", "").format())
    assert encounter.replace(notes="") == clean and for_players([clean]) != for_players([])
    assert "Wren" in encounter.notes


@pytest.mark.parametrize(
    "body",
    [
        "> A door. ||It was\n> the girl\n> Wren.|| It creaks.",
        "> A door. (GM: it was (sadly)\n> Wren.) It creaks.",
        "> A door. <span class=secret>It was\n>\n> Wren.</span> It creaks.",
    ],
)
def test_a_secret_over_several_lines(body):
    (card,) = one(body)[0].cards
    assert card.split() == ["A", "door.", "It", "creaks."]


@pytest.mark.parametrize(
    "body",
    [
        "> A door. ||It was Wren.",
        "> A door. (GM: it was (sadly) Wren.",
        "> A door. <span class=secret>It was Wren.",
        "> A door. ||It was\n\n> Wren, and\n\n> Wren alone.||",
        "### Heard (d2)\n1. A door. ||Wren\n2. Rain.",
        "| d2 | Heard |\n|-|-|\n| 1 | A door ||Wren |\n| 2 | Rain |",
        "- A door ||Wren: Attack 2",
        "> A door, by Wren (secret).",
        "### Heard (d2)\n1. A door.\n2. Wren did it (GM only)",
        "### Secrets and clues (d2)\n1. A door.\n2. Wren.",
        '<div class="secret">\n\n> A door, by Wren.\n\n</div>',
        "> **Psst, Jo:** a door, by Wren.",
        "> Spielleiter: A door, by Wren.",
        "> #### Behind the scenes\n> A door, by Wren.",
        "### Hidden\n- Wren (ally): Attack 2\n\nA door.",
    ],
)
def test_what_is_unclear_stays_whole_in_the_notes(body):
    encounter, _ = one(body)
    assert for_players([encounter]) == for_players(
        [encounter.replace(cards=(), foes=(), allies=(), tables=())]
    )
    assert encounter.notes == body


def test_an_unclosed_secret_goes_no_further_than_the_next_heading():
    found = parse_adventure("## A\n> One ||two\n## B\n> Three.")
    assert [each.cards for each in found.encounters] == [(), ("Three.",)]


@pytest.mark.parametrize(
    "text",
    ['Osk: "Pay up."', "A note in the bell rope: come home.", "At 10:30 it stops.", "**Run!**"],
)
def test_speech_and_sentences_are_no_labels(text):
    encounter, notices = one(f"> {text}")
    assert (encounter.cards, notices) == ((text,), ())


def test_an_unknown_label_is_asked_about_once_and_either_answer_ends_the_doubt():
    text = "## A\n> Gulls.\n>\n> **Sign:** No boats.\n\n> **Lore:** Old."
    (notice,) = parse_adventure(text).notice_records
    assert (notice.line, notice.text[-7:]) == (4, "line 6.")
    for label, card in (("Card", "Gulls.\n\n**Sign:** No boats."), ("Note", "Gulls.")):
        found = parse_adventure(chosen(text, 4, notice.choices, label))
        assert found.encounters[0].cards == (card,)
        assert [each.line for each in found.notice_records] == [6]


@pytest.mark.parametrize(
    "body",
    [
        "- Lurker (kept): Attack 2",
        "- Lurker [hidden]: Attack 2",
        "### Reinforcements\n- Lurker: Attack 2",
        "Hidden:\n- Lurker: Attack 2",
        "### GM only\n#### Lurker\nAttack 2",
        "<details>\n\n- Lurker: Attack 2\n\n</details>",
        "> [!secret]\n> - Lurker: Attack 2",
    ],
)
def test_foes_under_anything_secret_are_kept(body):
    encounter, _ = one(f"- Monk: Attack 1\n\n{body}")
    assert ([foe.name for foe in encounter.foes], encounter.kept) == (
        ["Monk", "Lurker"],
        ("Lurker",),
    )


@pytest.mark.parametrize(
    "block",
    [
        "### Shrike\n7 HP, 13 STR, 11 DEX, 4 WIL, beak (d8)",
        "- **Shrike** (AC 13, HP 9, bite 1d6)",
        "Shrike: HD 2, AC 7, MV 120",
        "> ## Shrike\n> - **Armor Class** 12\n> - **Hit Points** 7 (2d6)\n>\n> It sings.",
        "```statblock\nname: Shrike\nac: 12\nhp: 7\n```",
        "| Name | AC | HP |\n|-|-|-|\n| Shrike | 12 | 7 |",
        "Shrike\nHP 25\nAC 18",
    ],
)
@pytest.mark.parametrize("rules", editions(), ids=lambda rules: rules.name)
def test_another_games_block_stays_and_its_name_is_a_foe_in_one_tap(block, rules):
    text = f"## Here\n\n{block}"
    found = parse_adventure(text, rules)
    (notice,) = found.notice_records
    assert (found.encounters[0].notes, found.encounters[0].cast) == (block, ())
    healths = []
    for label in ("Ordinary foe", "Tough foe", "Boss foe"):
        after = parse_adventure(chosen(text, notice.line, notice.choices, label), rules)
        (encounter,) = after.encounters
        (foe,) = encounter.foes
        assert (foe.name, after.notices, encounter.cards) == ("Shrike", (), ())
        assert encounter.notes.split() == block.split()
        healths.append(foe.health)
    assert healths == sorted(set(healths))


@pytest.mark.parametrize(
    ("table", "expected", "is_flagged"),
    [
        ("### M (2d6)\n- **6-** a\n- **7-9** b\n- **10+** c", "5/12 5/12 1/6", False),
        ("| 2d6 | M |\n|-|-|\n| ≤4 | a |\n| 5-9 | b |\n| 10 or more | c |", "1/6 2/3 1/6", False),
        ("| 3d6 | M |\n|-|-|\n| 3 | a |\n| 4-17 | b |\n| 18 | c |", "1/216 107/108 1/216", False),
        ("| d4+1 | M |\n|-|-|\n| 2 | a |\n| 3 | b |\n| 4-5 | c |", "1/4 1/4 1/2", False),
        ("### M (2d2)\n1. a\n2. b\n3. c", "1/4 1/2 1/4", False),
        ("### M\n- a (50%)\n- b (30%)\n- c (20%)", "1/2 3/10 1/5", False),
        ("| M | Odds |\n|-|-|\n| a | 12.5% |\n| b | 12.5% |\n| c | 75% |", "1/8 1/8 3/4", False),
        ("| d3 | M | d3 | M |\n|-|-|-|-|\n| 1 | a | 3 | c |\n| 2 | b | | |", "1/3 1/3 1/3", False),
        ("| d6 | M |\n|-|-|\n| 1 | a |\n| 2 | b |\n| 3 | c |", "1/6 1/6 1/6", True),
        ("### M (d6)\n- a\n- b\n- c", "1/3 1/3 1/3", True),
        ("| Roll | M |\n|-|-|\n| 6- | a |\n| 7-9 | b |\n| 10+ | c |", "1/3 1/3 1/3", True),
        ("| d100 | M |\n|-|-|\n| 10% | a |\n| 10% | b |\n| 30% | c |", "1/10 1/10 3/10", True),
    ],
)
def test_chances_follow_the_table_or_a_notice_says_not(table, expected, is_flagged):
    encounter, notices = one(table)
    found = chances(encounter.tables[0])
    assert (" ".join(found[row] for row in "abc"), bool(notices)) == (expected, is_flagged)


def test_a_row_that_its_dice_cannot_give_is_not_lost():
    encounter, notices = one("| d2 | M |\n|-|-|\n| 1 | a |\n| 2 | b |\n| 3+ | Dragon |")
    assert (encounter.tables[0].rows, len(notices)) == (("a", "b"), 1)
    assert "Dragon" in encounter.notes


def test_a_list_stays_in_the_notes_and_is_found_there_without_its_secrets():
    body = "### Plot\n1. They come ||by boat||.\n2. They go.\n\n### To do\n- [ ] Map\n- [ ] Dice"
    encounter, notices = one(body)
    assert (encounter.notes, encounter.tables, notices) == (body, (), ())
    (found,) = lists_in(encounter.notes)
    assert (found.table.rows, found.last_line) == (("They come.", "They go."), 3)


MIXED = (
    (SAMPLES / "adventure.md").read_text(encoding="utf-8")
    + "\n### Cellar\n\nTwo rats, asleep.\n\n- A rope\n- A lamp\n"
    + "\n| Who | Wants |\n|-|-|\n| Osk | Pay |\n"
    + "\n> [!info]\n> It floods.\n\n```\nA riddle\n```\n"
)


def test_every_choice_makes_its_part_what_it_says():
    parts = parts_of(MIXED, edition())
    assert {part.kind for part in parts} == {"encounter", "card", "table", "foe", "ally", "note"}
    for part in parts:
        for choice in part.choices:
            text = chosen(MIXED, part.line, part.choices, choice.label)
            says = "Item: " if choice.kind == "thing" else "<!-- as"
            line = next(n for n, raw in enumerate(text.split("\n"), 1) if says in raw)
            kinds = {each.line: each.kind for each in parts_of(text, edition())}
            assert kinds.get(line, "note") == choice.kind, choice.fix


@given(
    st.lists(
        st.sampled_from([*SECRETS, "||", "(GM:", "</span>", "Rain.", "\n> ", "\n\n> "]), max_size=8
    )
)
def test_any_mixture_of_marks_keeps_every_word(pieces):
    body = "> Fog. " + " ".join(pieces)
    encounter, _ = one(body)
    assert (encounter.notes + str(encounter.cards)).count("Wren") == body.count("Wren")


@pytest.mark.parametrize(
    "body",
    [
        "### Talk (d2)\n1. Rain\n   - GM: Wren\n2. Snow\n   - Secret: Wren",
        "### Talk (d2)\n1. Rain — GM: Wren\n2. Snow; secret: Wren",
        "|d2|Talk|More|\n|-|-|-|\n|1|Rain|Secret: Wren|\n|2|Snow||",
    ],
)
def test_a_label_in_a_row_keeps_what_follows_for_the_gm(body):
    encounter, _ = one(body)
    assert encounter.tables[0].rows == ("Rain", "Snow") and "Wren" in encounter.notes


@pytest.mark.parametrize(
    "body",
    [
        '> See <a href="Wren.html">him</a>.',
        "> See him.\n> [//]: # (Wren)",
        "> See him.\n\n:::secret\nIt is so.\n\n> Wren\n:::",
        "> See him.\n\n!!! secret\n    > Wren",
    ],
)
def test_what_other_editors_hide_is_hidden(body):
    encounter, _ = one(body)
    assert encounter.cards == ("See him.",) and "Wren" in encounter.notes


def with_every_offer_taken(body):
    text = f"# T\n## Here\n{body}"
    for notice in reversed(parse_adventure(text).notice_records):
        text = chosen(text, notice.line, notice.choices, notice.choices[0].label)
    found = parse_adventure(text)
    assert not found.notices
    return found.encounters[0]


def names(characters):
    return [each.name for each in characters]


def test_another_games_foe_keeps_their_marks_and_their_place():
    headings = ["### Eel", "### Hob (kept)", "### Osk (ally)", "### Reinforcements\n#### Shrike"]
    headings.append("### GM only\n#### Mayor")
    block = "7 HP, 13 STR, bite (d8)\n\n- It hisses.\n- It hides."
    encounter = with_every_offer_taken("\n\n".join(f"{each}\n{block}" for each in headings))
    assert names(encounter.foes_in_view) == ["Eel"] and names(encounter.allies) == ["Osk"]
    assert encounter.kept == ("Hob", "Shrike", "Mayor") and not encounter.tables


def test_another_games_foes_keep_their_count():
    listed = ["Goblins (2): AC 15, HP 7", "Wolf x2: AC 13, HP 11", "2d4 Stirges (AC 14, HP 2)"]
    encounter = with_every_offer_taken("\n".join(f"- {each}" for each in listed))
    assert names(encounter.foes) == ["Goblins 1", "Goblins 2", "Wolf 1", "Wolf 2", "Stirges"]


@pytest.mark.parametrize(
    "body",
    [
        "### Reinforcements (round 3)\n- Guard: Attack 1, Health 3",
        "**Reinforcements:** in round 3\n\n- Guard: Attack 1, Health 3",
        "Reinforcements, if the alarm sounds in round 3:\n- Guard: Attack 1, Health 3",
        "- Guard (hidden until round 3): Attack 1, Health 3",
        "- Guard (Kept, till round 3): Attack 1, Health 3",
        "In round 3.\n- Reinforcements: Guard: Attack 1, Health 3",
    ],
)
def test_a_mark_with_more_words_keeps_a_foe_too(body):
    encounter, notices = one(body)
    assert encounter.kept == ("Guard",) and not notices
    assert "round 3" in str([encounter.notes, encounter.foes[0].notes])


def test_a_hidden_knife_does_not_hide_its_owner():
    assert one("- Guard: Attack 1 (hidden in a boot), Health 3")[0].kept == ()
    assert one("### Unseen College\n- Guard: Attack 1, Health 3")[0].kept == ()


def test_a_secret_item_of_a_list_is_never_rolled():
    (found,) = lists_in("### Pockets\n- A key\n- Gold (partly true, Wren)\n- **Secret:** Wren")
    assert "Wren" not in str(found.table) and "Gold" in found.table.rows


def test_someone_who_is_only_named_comes_in_once_when_given_numbers():
    assert names(with_every_offer_taken("Foes:\n- Ichta").foes) == ["Ichta"]


def test_unknown_scores_are_another_games_unless_an_attack_is_among_them():
    encounter, (notice,) = one("- Ogre: Might 14, Agility 17, HP 40")
    assert not encounter.foes and notice.choices[0].label == "Ordinary foe"
    assert names(one("- Orc: Attack 2, Arrows 20, Health 5")[0].foes) == ["Orc"]


def offered_foes(text):
    notices = parse_adventure(text).notice_records
    return [(each.line, each.choices[0].fix.split(":")[0]) for each in notices if each.choices]


BESTIARY = """
## Bestiary
### Goblin
4 HP, 8 STR, 12 DEX, spear (d6)

### Goblin King
(1d2) 9 HP, 14 STR, 9 DEX, axe (d8)
"""


def test_a_bestiary_of_another_game_is_offered_where_an_encounter_names_someone_in_it():
    text = f"# Caves\n## Mouth\nTwo goblins doze.\n## Throne\nThe Goblin King waits.\n{BESTIARY}"
    assert offered_foes(text) == [(3, "- Goblin"), (5, "- Goblin King")]


def test_rooms_before_an_appendix_are_encounters_though_their_foes_have_subheadings():
    text = "# Keep\n### 1) Gate\n#### Wight\n6 HP, 12 STR, rend (d6)\n### 2) Hall\nDust.\n"
    adventure = parse_adventure(f"{text}## Poisons\nThey are slow.")
    assert [each.name for each in adventure.encounters] == ["1) Gate", "2) Hall", "Poisons"]


def test_a_tables_heading_takes_any_plain_dice():
    encounter, notices = one("### Luck (2d4kh1)\n1. Awful\n2. Poor\n3. Fair\n4. Good")
    (table,) = encounter.tables
    assert (table.name, notices) == ("Luck", ())
    assert chances(table) == {"Awful": "1/16", "Poor": "3/16", "Fair": "5/16", "Good": "7/16"}


def test_a_list_after_a_paragraph_is_named_by_its_last_sentence():
    (found,) = lists_in("They fall to\none hit, and flee. Things to try:\n\n- Fire\n- An axe")
    assert found.table.name == "Things to try"
