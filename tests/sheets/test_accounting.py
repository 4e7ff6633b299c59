"""Every line is read for certain or has a notice, no stats reach a name, and advice works."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from highfive import HighFiveError, SheetError, edition, parse_sheet, read_sheet
from highfive.material.ready import PARTIES
from highfive.text import fold
from tests.sheets.brief import brief, noticed, with_fix
from tests.support import SAMPLES

NAMES = ["Odda", "Tam Reed", "The Baron", "Señora Trueno", "Old Iron", "Dr. Null"]
TRAITS = ["Attack", "Defense", "Lore", "Small Talk", "Sneak Attack", "Wealth", "Hide and Seek"]
STATS = {"Health": "health", "HP": "health", "Weapon": "weapon", "Armor": "armor"}
NAME_STYLES = ["{}", "# {}", "**{}**", "Name: {}", "== {} ==", "{} 🦊"]
TRAIT_STYLES = [
    *("{name} {stars}", "{name}: {n}", "{name} ({n})", "{name} {n}", "{stars} {name}"),
    *("**{name}:** {n}", "{name}:: {n}", "{name} ..... {n}", "🎲 {name} {stars}", "{name}：{n}"),
]
BULLETS = ["", "- ", "• ", "\t⁃\t", "☐ "]
# Each has a word found nowhere else, and could have been meant as data.
TROUBLE = [
    *("Zither", "Zither Playing", "Zither d6", "Zither: good", "Zither ★★ or so", "Helth 4"),
    *("Weekness: Zithers", "Attack: Zither", "Karma: zillions", "Wepon: Zither +2", "Life 3"),
    *("Damage 2", "Zither ❤️❤️", "Initiative: about 4", "Zither ++", "Defnse ★★"),
]


@st.composite
def clean_sheets(draw):
    """The lines of a sheet in one style, what they hold, and its bullet."""
    names = draw(st.lists(st.sampled_from(NAMES), min_size=1, max_size=3, unique=True))
    name_style, style = draw(st.sampled_from(NAME_STYLES)), draw(st.sampled_from(TRAIT_STYLES))
    bullet, on_one_line = draw(st.sampled_from(BULLETS)), draw(st.booleans())
    lines, wanted = [], {}
    for name in names:
        others = draw(st.lists(st.sampled_from(TRAITS[1:]), max_size=3, unique=True))
        traits = {trait: draw(st.integers(1, 5)) for trait in ["Attack", *others]}
        labels = draw(st.lists(st.sampled_from(list(STATS)), max_size=2, unique_by=STATS.get))
        stats = {label: draw(st.integers(1, 12)) for label in labels}
        said = [style.format(name=trait, n=n, stars="★" * n) for trait, n in traits.items()]
        said += [f"{label} {n}" for label, n in stats.items()]
        if on_one_line:
            lines.append(f"{bullet}{name}: {', '.join(said)}")
        else:
            lines += [name_style.format(name), *(bullet + each for each in said), ""]
        wanted[name] = {trait: n * 2 for trait, n in traits.items()} | {
            STATS[label]: n for label, n in stats.items()
        }
    return lines, wanted, bullet


def held(sheet):
    return {
        character.name.removesuffix(" 🦊"): {t.name: t.target for t in character.traits}
        | {field: n for field in STATS.values() if (n := getattr(character, field))}
        for character in sheet.characters
    }


@given(clean_sheets())
def test_any_clean_sheet_is_read_whole_with_no_notice(clean):
    lines, wanted, _ = clean
    sheet = parse_sheet("\n".join(lines))
    assert (held(sheet), sheet.notices) == (wanted, ())


@given(clean_sheets(), st.sampled_from(TROUBLE), st.data())
def test_any_doubtful_line_has_a_notice_whose_fix_works(clean, trouble, data):
    lines, wanted, bullet = clean
    at = data.draw(st.sampled_from([at for at, line in enumerate(lines, 1) if line]))
    text = "\n".join([*lines[:at], bullet + trouble, *lines[at:]])
    sheet = parse_sheet(text)
    if trouble in ("Helth 4", "Wepon: Zither +2", "Life 3", "Damage 2", "Defnse ★★"):
        # Beside the real thing, these are taken to be meant as they stand.
        real = {"Helth": "health", "Life": "health", "Defnse": "Defense"}.get(trouble.split()[0])
        if any((real or "weapon") in each for each in wanted.values()):
            return
    assert at + 1 in noticed(sheet), brief(sheet)
    for notice in sheet.notice_records:
        if notice.fix:
            assert notice not in parse_sheet(with_fix(text, notice.line, notice.fix)).notice_records


SOUP = [
    *("{w}", "{w} 2", "{w} ★★", "# {w}", "### {w}", "- {w}", "{w}:", "> {w}", "  {w} of old"),
    *("{w} x2: Attack 1", "{w}: {w}b 2, {w}c 1", "★★: {w}, {w}b", "Name: {w}", "Note: {w}"),
    *("Gear:", "Weaknesses", "Skills", "", "", "---", "| {w} | 2 |", "{w} (2) - {w}b", "{w}, {w}b"),
    *("It was {w} all along.", "Concept: {w}", "Age: {w}", "```", "> [!note] {w}", "{w}: {w}b"),
]


@given(st.lists(st.sampled_from(SOUP), min_size=1, max_size=9))
def test_any_words_reach_the_sheet_or_a_notice(styles):
    lines = [style.format(w=f"Zy{'abcdefghi'[at]}x") for at, style in enumerate(styles)]
    try:
        sheet = parse_sheet("\n".join(lines))
    except HighFiveError:
        return
    kept = [sheet.title, *sheet.notes]
    for character in sheet.characters:
        kept += [character.name, character.concept, *character.notes]
        kept += [f"{trait.name} {trait.description}" for trait in character.traits]
    everything = set(re.findall(r"\w+", fold(" ".join(kept))))
    for number, (style, line) in enumerate(zip(styles, lines, strict=True), 1):
        words = set(re.findall(r"zy\w+", fold(line)))
        if style.startswith("{w}: {w}b 2"):
            words.remove(min(words))  # the label of a list is no data
        if style == "# {w}" and "---" in styles[:number]:
            continue  # in YAML this is a comment
        assert words <= everything or number in noticed(sheet), line


@given(
    st.sampled_from(["Villain", "Orc", "2 Orcs", "Orc x2", "Name: Orc", "## Orc", "Trouble", "D"]),
    st.sampled_from([": ", " ", ", ", " - ", " (", " [", " with ", "; ", " | ", "\t", " = ", "："]),
    st.lists(
        st.sampled_from(["Attack ***", "Health 17", "17 hp", "Armour: 17", "Bite ★★★", "Helth 17"]),
        min_size=1,
        unique_by=lambda stat: ("17" in stat and "Armour" not in stat) or stat,
    ),
    st.sampled_from([", ", " ", " and ", "/"]),
    st.sampled_from(["", "\nDefense 1", " or so\nDefense 1", ")"]),
)
def test_any_foes_stats_stay_out_of_its_name(name, gap, stats, comma, rest):
    try:
        foes = parse_sheet(name + gap + comma.join(stats) + rest, foes=True).characters
    except HighFiveError:
        return
    assert [foe.name for foe in foes if re.search(r"17|\*\*|★★", foe.name)] == []


@pytest.mark.parametrize("name", [*PARTIES, "stars.txt", "notes.md", "blocks.txt", "roster.csv"])
def test_our_own_sheets_get_no_notice(name):
    sheet = read_sheet(name if name in PARTIES else SAMPLES / name, foes=name.endswith("foes"))
    assert sheet.notices == ()


@pytest.mark.parametrize(
    "text",
    [
        *("Ann\nSwordplay 7", "Ann\n- **Swordplay:** 6", "Ann\nSwordplay ★★★★★★", "Ann\nLore tn11"),
        *("Orc: Attack 9, Health 9", "Name,Lore\nAnn,13", "Ann\nCats -3"),
        *(
            "Rules: dxd\nAnn\nLore (7)",
            "Rules: five-by-five\nAnn\nAttack 17",
            "- name: Ann\n  attack: 7",
        ),
    ],
)
def test_a_refusals_fix_makes_the_sheet_read(text):
    with pytest.raises(SheetError) as refusal:
        parse_sheet(text)
    assert "--" not in str(refusal.value)
    assert parse_sheet(with_fix(text, refusal.value.line, refusal.value.fix)).notices == ()


def test_advice_on_editions_works_when_followed():
    with pytest.raises(SheetError, match='add the line "Rules: five-by-five"'):
        parse_sheet("Ann\nLore 7")
    with pytest.raises(SheetError, match='change line 1 to "Rules: five-by-five"'):
        parse_sheet("Rules: dxd\nAnn\nLore 7")
    with pytest.raises(SheetError, match="read it under those rules"):
        parse_sheet("Ann\nLore 7", edition())
    assert brief(parse_sheet("Rules: five-by-five\nAnn\nLore 7")) == "Ann: Lore 7"


@pytest.mark.parametrize(
    ("word", "meant"), [("Wepon", "Weapon"), ("Helth", "Health"), ("Defnse", "Defense")]
)
def test_a_slip_gets_did_you_mean_and_can_be_kept(word, meant):
    (notice,) = parse_sheet(f"Ann\n{word} 2").notice_records
    assert (notice.line, notice.fix) == (2, f"{meant} 2") and f"mean {meant}?" in notice.text
    assert f'"{word} trait"' in notice.text
    assert parse_sheet(f"Ann\n{word} trait 2").notices == ()


def test_a_foe_with_no_attack_is_offered_its_best_trait():
    (notice,) = parse_sheet("Wolf: Howl 1, Bite 3, Health 4").notice_records
    assert parse_sheet(notice.fix).character().fight_targets()["attack"] == 6
    block = "Wolf\nHowl 1\nBite 3"
    assert parse_sheet(block).notices == ()
    assert '"Attack: Bite"' in parse_sheet(block, foes=True).notices[0]
    assert parse_sheet(f"{block}\nAttack: Bite", foes=True).notices == ()


@pytest.mark.parametrize(
    ("traits", "health", "taken", "other"),
    [
        ("Lore 6, Mime 4, Oars 2, Tea 2, Cats -5", 14, "starting trait", 4),
        ("Lore 6", 4, "the total", 14),
    ],
)
def test_hit_points_say_which_way_they_were_taken(traits, health, taken, other):
    text = f"Rules: five-by-five\nAnn\n{traits}\nHit Points 4"
    sheet = parse_sheet(text)
    (notice,) = sheet.notice_records
    assert (sheet.character().health, notice.line) == (health, 4) and taken in notice.text
    mended = parse_sheet(with_fix(text, 4, notice.choices[1].fix))
    assert (mended.character().health, mended.notices) == (other, ())
