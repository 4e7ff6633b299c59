"""Only what is certain prints as 100%, and only what is impossible as 0%."""

import re

import pytest

from highfive import Fight, Fighter, advise, edition, fight_odds, house_rules
from highfive.odds import advice_report, charts, report
from highfive.odds.exact import group_chance
from highfive.wording import percent

RULES = edition()
GIANT = Fighter("Giant", health=60, attack=10, defense=10, initiative=10, weapon=9, armor=9)
RAT = Fighter("Rat", health=1)
ABSOLUTE = re.compile(r"(?<![\d.<>])(?:100|0)(?:\.0)?%")


@pytest.mark.parametrize("health", [20, 60, 2000], ids=["rounds", "in numpy", "underflows"])
@pytest.mark.parametrize("tactics", ["focus", "spread"])
@pytest.mark.parametrize("giant_is_hero", [True, False])
def test_a_rout_is_not_certain(health, tactics, giant_is_hero):
    sides = [GIANT.replace(health=health)], [RAT]
    fight = Fight.start(RULES, *(sides if giant_is_hero else sides[::-1]))
    odds = fight_odds(fight, tactics, runs=1000, seed=0)
    shown = [percent(odds.heroes_win), percent(odds.foes_win)]
    assert shown == [">99.9%", "<0.1%"][:: 1 if giant_is_hero else -1]
    assert percent(odds.out[0]) == shown[1]
    assert not ABSOLUTE.search(report.how(odds))


def test_advice_and_lengths_are_not_certain_either():
    fight = Fight.start(RULES, [GIANT.replace(health=2)] * 40, [RAT])
    (chance,) = report.grouped_lengths(fight_odds(fight), 12).values()
    assert percent(chance) == ">99.9%"
    assert ">99.9%" in advice_report.headline(advise(Fight.start(RULES, [GIANT], [RAT])))


@pytest.mark.parametrize("tactics", ["focus", "spread"])
def test_what_is_certain_says_so(tactics):
    armor_holds = house_rules('extends = "high-five"\nleast_damage = 0')
    fight = Fight.start(armor_holds, [GIANT.replace(weapon=0)], [RAT.replace(health=13)])
    odds = fight_odds(fight, tactics, runs=1000, seed=0)
    assert (odds.heroes_win, odds.foes_win, odds.out[0]) == (1, 0, 0)


def test_a_chart_keeps_a_fraction_that_a_float_would_round():
    chance = group_chance([RULES.task("5")] * 40, 1)
    assert "&gt;99.9%" in charts.bars("", "", "", ["1"], {"Chance": [chance]})
