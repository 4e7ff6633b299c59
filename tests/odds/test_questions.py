"""Scenes, groups, comparisons, balancing and charts."""

from fractions import Fraction as F
from xml.etree import ElementTree

import pytest

from highfive import (
    Fight,
    Fighter,
    IllegalError,
    Scene,
    edition,
    fight_odds,
    group_chance,
    house_rules,
    parse_sheet,
    scene_chance,
)
from highfive.odds import charts
from highfive.odds.balance import balance, parse_chance
from highfive.odds.compare import compare
from highfive.sheets.read import ready_party
from tests.support import ODDS


def warnings(before, after):
    return list(compare(before, after).warnings)


def changed(text):
    return house_rules(f'extends = "high-five"\n{text}')


@pytest.mark.parametrize("case", ODDS["scenes"])
def test_scenes(case):
    task = edition(case["rules"]).task_at(case["target"])
    assert scene_chance(task, case["stakes"]) == F(case["chance"])


def test_a_scene_from_the_middle():
    assert scene_chance(edition().task("1"), Scene(3, white=2, black=1)) == F(3, 4)


def test_groups():
    tasks = [edition().task(rating) for rating in ("1", "1", "D")]
    assert [group_chance(tasks, k) for k in range(4)] == [1, F(19, 24), F(1, 3), F(1, 24)]


def test_the_throws_whose_verdict_changed():
    rung = next(r for r in compare(edition(), changed('doubles = "plain"')).rungs if r.target == 10)
    assert (rung.before, rung.after) == (F(5, 6), F(7, 9))
    assert [old.dice for old, _ in rung.throws] == [(4, 4), (5, 5)]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (
            "ladder = [-2, 0, 2, 12]",
            "A cliff: from ★★★★★★ (target 12) to ★ (target 2) costs 38.9 points.",
        ),
        ("ladder = [-2, 0, 2, 4, 6, 7]", "tn7 adds nothing to ★★★ (target 6)."),
        ("ladder = [-2, 0, 2, 4, 6, 10, 15, 20]", "Certain success"),
        ("ladder = [0, 2, 4, 6]", "A weakness does as well as being untrained."),
    ],
)
def test_a_new_flaw_is_the_first_warning(text, warning):
    assert warnings(edition(), changed(text))[0].startswith(warning)


def test_sound_rules_have_no_warnings():
    assert warnings(edition(), changed('doubles = "plain"')) == []


@pytest.mark.parametrize("aim", [0.3, 0.8])
def test_balance_finds_the_nearest_of_all(aim):
    rules, heroes = edition(), ready_party("superhero-heroes").characters

    def miss(text):
        fight = Fight.start(rules, heroes, parse_sheet(text).characters)
        return abs(fight_odds(fight, lengths=False).heroes_win - aim)

    foes = "Rat x{}: Health 2\nBoss: Attack 4, Weapon 6, Health {}"
    count, health = balance(rules, heroes, parse_sheet(foes.format(3, 20)).characters, aim)
    assert (count.foe, health.foe, count.reached) == ("Rat", "Boss", True)
    assert count.best == min(range(2, 14), key=lambda n: miss(foes.format(n, 20)))
    assert health.best == min(
        range(health.best - 4, health.best + 5), key=lambda n: miss(foes.format(3, n))
    )


def test_balance_says_when_the_chance_is_out_of_reach():
    heroes, foes = (
        parse_sheet(text).characters for text in ("Ann: Health 1", "Dragon: Health 50, Attack 5")
    )
    (found,) = balance(edition(), heroes, foes, 0.9, vary="count")
    assert (found.best, found.reached) == (1, False)


def test_balance_keeps_at_least_one_of_a_foe():
    foes = parse_sheet("Goon x3: Health 2\nDragon: Health 50, Attack 5").characters
    (found,) = balance(edition(), [Fighter("Ann")], foes, 0.9, vary="count")
    assert (found.change(), found.reached, min(found.nearby)) == ("1 × Goon", False, 1)


@pytest.mark.parametrize(
    ("aim", "lineup"),
    [(0.999, "Goon, Ogre"), (0.88, "Goon x2, Ogre"), (0.15, "Goon x2, Ogre, Goon x3")],
)
def test_balance_promises_the_odds_of_what_it_says_to_type(aim, lineup):
    heroes = [Fighter("Ann", 14, 8, 4, weapon=3)] * 2
    stats = {"Goon": "Attack 2, Health 3", "Ogre": "Attack 3, Weapon 3"}

    def typed(listing):
        lines = (f"{each}: {stats[each.split()[0]]}" for each in listing.split(", "))
        return parse_sheet("\n".join(lines)).characters

    (found,) = balance(edition(), heroes, typed("Goon x2, Ogre, Goon x2"), aim, vary="count")
    assert found.change().endswith(f" × Goon, listed as {lineup}")
    assert found.odds == fight_odds(Fight.start(edition(), heroes, typed(lineup)), lengths=False)


def test_balance_takes_fighters_and_a_typed_chance():
    heroes, foes = [Fighter("Ann", attack=8, weapon=3)], [Fighter("Rat", health=2)]
    (typed,) = balance(edition(), iter(heroes), iter(foes), "50%", vary="count")
    assert [typed] == balance(edition(), heroes, foes, 0.5, vary="count")
    assert typed.odds == fight_odds(
        Fight.start(edition(), heroes, foes * typed.best), lengths=False
    )


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"win": 80}, "no chance"),
        ({"vary": "armor"}, "count or health"),
        ({"foe": "Ogre"}, "Pick Rat"),
        ({"foes": []}, "each side"),
    ],
)
def test_balance_refuses(wrong, cause):
    with pytest.raises(IllegalError, match=cause):
        balance(edition(), **{"heroes": [Fighter("Ann")], "foes": [Fighter("Rat")]} | wrong)


def test_chances_as_typed():
    assert {parse_chance(text) for text in ("80%", "80", "0.8", "0,8", "80 %")} == {0.8}
    for wrong in ("1", "0", "100%", "150", "most", "", "nan"):
        with pytest.raises(IllegalError):
            parse_chance(wrong)


def test_a_chart_is_svg_in_which_names_stay_text():
    root = ElementTree.fromstring(charts.comparison_chart(edition(), changed('name = "<b>&"')))
    assert "After: <b>&" in [element.text for element in root.iter()]
