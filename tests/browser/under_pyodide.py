"""Run under Pyodide by test_site_odds.py. Each function answers one kind of case."""

from highfive import Fight, Fighter, HiLo, edition, fight_odds, opposed_odds, scene_chance
from highfive.odds.values import values
from highfive.rules.edition import extend


def chances(rules):
    return {str(target): str(rules.chance(target)) for target in rules.ladder}


def contest(mine, theirs):
    return dict(zip(("win", "tie", "lose"), map(str, opposed_odds(mine, theirs)), strict=True))


def ladders(case):
    return {"chances": chances(edition(case["rules"]))}


def scenes(case):
    task = edition(case["rules"]).task_at(case["target"])
    return {"chance": str(scene_chance(task, case["stakes"]))}


def opposed(case):
    rules = edition(case["rules"])
    return contest(rules.task_at(case["target"]), rules.task_at(case["vs"]))


def hilo(case):
    return contest(HiLo.parse(case["roll"]), HiLo.parse(case["vs"]))


def fights(case, fractions=False):
    heroes, foes = ([Fighter(**each) for each in case[side]] for side in ("heroes", "foes"))
    odds = fight_odds(Fight.start(edition(case["rules"]), heroes, foes), fractions=fractions)
    return {"heroes_win": float(odds.heroes_win), "mean_rounds": float(odds.mean_rounds)}


def fights_in_fractions(case):
    return fights(case, fractions=True)


def dice(case):
    rules = extend({"extends": "high-five"} | case["house_rules"])
    return {"chances": chances(rules)} | values(rules).as_json()


def answers(cases):
    return {kind: [globals()[kind](case) for case in listed] for kind, listed in cases.items()}
