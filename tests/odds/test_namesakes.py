"""A suggestion says which of two foes of one name it means."""

import pytest

from highfive import AmbiguousError, balance, edition, parse_sheet
from highfive.odds.lineup import Lineup

RULES = edition()
HEROES = parse_sheet("Ann: Attack 3, Weapon 3").characters
WEAK, STRONG = "Attack 1, Health 1", "Attack 2, Health 4"
ORCS = parse_sheet(f"Orc x3: {WEAK}\nOrc x2: {STRONG}").characters


def meant(foes, **options):
    return [each.which for each in balance(RULES, HEROES, foes, **options)]


def test_balance_says_which_are_meant():
    count, health = balance(RULES, HEROES, ORCS)
    assert count.change().endswith("× Orc (Orc 1–3)")
    assert health.change().startswith("Orc (Orc 4–5) with health")
    assert (health.as_json()["foe"], health.as_json()["which"]) == ("Orc", "Orc (Orc 4–5)")


def test_lone_foes_are_told_apart_by_number_or_by_place():
    pair = parse_sheet(f"Orc: {WEAK}\nOrc: {STRONG}").characters
    assert meant(pair) == ["Orc (foe 1 of 2)", "Orc 2"]
    assert meant([each.replace(name="Orc") for each in pair])[1] == "Orc (foe 2 of 2)"
    assert meant(ORCS[:3]) == ["Orc", "Orc"]


def test_either_kind_can_be_asked_for():
    assert meant(ORCS, foe="orc 5", vary="count") == ["Orc (Orc 4–5)"]
    assert meant(ORCS, foe="Orc (Orc 1–3)", vary="health") == ["Orc (Orc 1–3)"]
    with pytest.raises(AmbiguousError, match=r"Orc \(Orc 1–3\) or Orc \(Orc 4–5\)"):
        meant(ORCS, foe="Orc")


def test_a_lineup_tells_them_apart():
    mixed = [ORCS[0], ORCS[3], ORCS[1]]
    (count,) = balance(RULES, HEROES, mixed, vary="count")
    assert count.lineup.startswith("Orc (Orc 1–2), Orc 4")


def test_sizing_says_which_are_changed():
    lineup = Lineup(RULES, ORCS)
    weak, strong = lineup.start
    assert lineup.changes((weak._replace(copies=0), strong._replace(health=2))) == (
        "Leave out every Orc (Orc 1–3).",
        "Each Orc (Orc 4–5) has health 2 instead of 4.",
    )
