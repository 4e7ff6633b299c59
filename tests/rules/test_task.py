from fractions import Fraction as F
from itertools import pairwise

import icepool
import pytest

from highfive import Dice, HiLo, RatingError, edition, house_rules, oppose, opposed_odds, wording
from highfive.rules.dice import USUAL_DIE, parse_throw
from highfive.rules.edition import may_reroll
from tests.support import ODDS

DOUBLES = {"five-by-five": None, "five-by-five-2014": False}


@pytest.mark.parametrize("case", ODDS["ladders"], ids=lambda case: case["rules"])
def test_every_throw_at_every_rung_agrees_with_the_cases_and_icepool(case):
    rules = edition(case["rules"])
    assert list(rules.ladder) == [int(target) for target in case["chances"]]
    on_doubles = DOUBLES.get(rules.name, True)
    for target in rules.ladder:

        def succeeds(a, b, target=target):
            if target < 0:
                return a == b
            return on_doubles if a == b and on_doubles is not None else a * b <= target

        task = rules.task(f"tn{target}")
        assert [r.success for r in task.every_roll()] == [
            succeeds(a % 6, b % 6) for a, b in USUAL_DIE.throws
        ]
        oracle = icepool.map(succeeds, icepool.d6 % 6, icepool.d6 % 6).probability(True)
        assert task.chance == oracle == F(case["chances"][str(target)])


@pytest.mark.parametrize(
    ("rules", "rating", "chance"),
    [
        ("high-five", "0", "44.4%"),
        ("high-five", "★", "50.0%"),
        ("high-five-classic", "3", "55.6%"),
        ("high-five", "★★★★★", "83.3%"),
        ("high-five", "tn12", "88.9%"),
        ("high-five-classic", "20", "100.0%"),
    ],
)
def test_the_designers_chances(rules, rating, chance):
    assert wording.percent(edition(rules).task(rating).chance) == chance


def steps(name):
    rules = edition(name)
    return [rules.chance(high) - rules.chance(low) for low, high in pairwise(rules.ladder)]


def test_the_designers_steps():
    assert set(steps("high-five-classic")[1:]) == {F(1, 18)}
    assert steps("high-five-even")[1:] == [F(1, 18), F(1, 9), F(1, 9), *[F(1, 18)] * 3]
    assert wording.points(steps("high-five")[0]) == "+27.8"


@pytest.mark.parametrize(
    ("rating", "dice", "success", "critical", "fumble", "karma"),
    [
        ("6", (2, 3), True, True, False, 0),
        ("6", (1, 3), True, False, False, 0),
        ("0", (6, 3), True, False, False, 0),
        ("4", (2, 2), False, False, True, 1),
        ("15", (6, 6), False, False, True, 1),
        ("D", (4, 4), True, False, False, 1),
        ("D", (6, 1), False, False, False, 0),
    ],
)
def test_the_2014_rules(rating, dice, success, critical, fumble, karma):
    roll = edition("five-by-five-2014").task(rating).resolve(*dice)
    assert (roll.success, roll.critical, roll.fumble, roll.karma) == (
        success,
        critical,
        fumble,
        karma,
    )


def test_karma_from_a_fumble_cannot_pay_for_its_own_reroll():
    rules = edition("five-by-five-2014")
    fumble = rules.task("6").resolve(2, 2)
    assert [may_reroll(rules, fumble, held) for held in (0, 1)] == [False, True]
    assert not may_reroll(rules, rules.task("6").resolve(1, 2), 1)


def test_one_face_can_have_its_own_rule():
    rules = house_rules('extends = "dxd"\ndouble_faces = { 5 = "fail" }')
    assert rules.task("20").chance == F(35, 36)
    assert rules.task("20").resolve(5, 5).fumble
    assert rules.task("D").chance == F(1, 6)


@pytest.mark.parametrize("case", ODDS["opposed"])
def test_opposed_odds(case):
    rules = edition(case["rules"])
    found = opposed_odds(rules.task_at(case["target"]), rules.task_at(case["vs"]))
    assert found == tuple(F(case[key]) for key in ("win", "tie", "lose"))


def test_a_success_at_zero_beats_a_failure():
    task = edition().task("0")
    assert oppose(task.resolve(6, 1), task.resolve(4, 5)) == "win"
    assert oppose(task.resolve(2, 1), task.resolve(4, 5)) == "tie"


@pytest.mark.parametrize("case", ODDS["hilo"])
def test_hilo_odds(case):
    found = opposed_odds(HiLo.parse(case["roll"]), HiLo.parse(case["vs"]))
    assert found == tuple(F(case[key]) for key in ("win", "tie", "lose"))


def test_dice_repeat_from_a_seed_and_cover_every_throw():
    first, second = Dice(1), Dice(1)
    throws = [first.throw() for _ in range(1000)]
    assert throws == [second.throw() for _ in range(1000)]
    assert set(throws) == set(USUAL_DIE.throws)
    assert Dice().throw() in USUAL_DIE.throws


def test_typed_dice():
    assert parse_throw("0, ３", [USUAL_DIE] * 2) == (6, 3)
    for wrong in ("7,1", "4", "4,3,2", "a,b", "", "-1,2", "43"):
        with pytest.raises(RatingError):
            parse_throw(wrong, [USUAL_DIE] * 2)


def test_a_chance_never_rounds_to_certainty():
    assert [wording.percent(p) for p in (0, 1e-9, 1 - 1e-9, 1)] == [
        "0.0%",
        "<0.1%",
        ">99.9%",
        "100.0%",
    ]
