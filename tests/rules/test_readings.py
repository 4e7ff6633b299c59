"""Other ways to read dice: more of them, two unlike, the difference, near misses, and fights."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product

import pytest
from msgspec import ValidationError, convert, to_builtins

from highfive import (
    Dice,
    Edition,
    Fight,
    Fighter,
    IllegalError,
    RatingError,
    RulesError,
    editions,
    fight_odds,
    house_rules,
    opposed_odds,
    values,
    wording,
)
from highfive.rules import settings
from highfive.rules.edition import NAMES, changes_of, extend
from highfive.wording.reference import plain_reference
from tests.support import any_reading, load

CASES = load("cases/readings.json")
D8 = [1, 2, 3, 4, 5, 6, 7, 0]
WORST_FIRST = ["fumble", "failure", "partial", "success", "critical success"]


def house(**keys):
    return extend({"extends": "high-five"} | keys)


def any_rules(seed):
    pick = random.Random(seed)
    keys = {"extends": pick.choice(NAMES), "faces": pick.choices(range(6), k=pick.randint(3, 5))}
    return extend(keys | any_reading(pick) | {"double_faces": {"2": "fail"}})


@pytest.mark.parametrize("case", CASES["readings"], ids=lambda case: case["name"])
@pytest.mark.parametrize("fractions", [False, True])
def test_the_expected_ladders_and_fights(case, fractions):
    rules = house(**case["house_rules"])
    for rung in case["ladder"]:
        task = rules.task_at(rung["target"])
        assert (str(task.chance), str(task.shares["partial"])) == (rung["chance"], rung["partial"])
    sides = ([Fighter(**each) for each in CASES[side]] for side in ("heroes", "foes"))
    odds = fight_odds(Fight.start(rules, *sides), fractions=fractions)
    assert odds.heroes_win == pytest.approx(case["heroes_win"], abs=1e-9)


def by_the_ruling(rules, target, faces):
    """The verdict and value of some faces, worked out as docs/rules.md words it."""
    second_faces = rules.second_faces or rules.faces

    def read(first, second):
        one, other = rules.faces[first - 1], second_faces[second - 1]
        value = {
            "multiply": one * other,
            "add": one + other,
            "higher": max(one, other),
            "lower": min(one, other),
            "difference": max(one, other) - min(one, other),
        }[rules.combine]
        doubles = rules.doubles[first - 1] if first == second else "plain"
        above = [rung for rung in rules.ladder if rung > target][: rules.partial]
        if target < 0:
            verdict = "success" if first == second else "failure"
        elif doubles == "fail":
            verdict = "fumble"
        elif doubles == "succeed" or value <= target:
            is_critical = rules.criticals and value == target and target > 0
            verdict = "critical success" if is_critical else "success"
        else:
            verdict = "partial" if above and value <= above[-1] else "failure"
        return WORST_FIRST.index(verdict), value

    if rules.keep in ("best", "worst"):
        ordered = sorted(read(*pair) for pair in combinations(faces, 2))
        place, value = ordered[-1 if rules.keep == "best" else 0]
    else:
        ordered = sorted(faces, key=lambda face: (rules.faces[face - 1], face))
        place, value = read(*(ordered[:2] if rules.keep == "lowest" else ordered[-2:]))
    return WORST_FIRST[place], value


@pytest.mark.parametrize("seed", range(40))
def test_any_mix_of_keys_reads_every_throw_by_the_ruling(seed):
    rules = any_rules(seed)
    assert house_rules(settings.dump(changes_of(rules))) == rules
    throws = list(product(*(die.faces for die in rules.task_dice)))
    for target in (rules.ladder[0], 0, rules.ladder[3], rules.ladder[-1]):
        task = rules.task_at(target)
        rolls = task.every_roll()
        expected = [by_the_ruling(rules, target, faces) for faces in throws]
        assert [(roll.verdict, roll.value) for roll in rolls] == expected
        verdicts = Counter(verdict for verdict, _ in expected)
        assert task.shares == {each: Fraction(verdicts[each], len(throws)) for each in WORST_FIRST}
        assert Counter(roll.dice for roll in rolls) == {
            roll.dice: ways for roll, ways in task.outcomes.counted
        }
        for faces, roll in zip(throws, rolls, strict=True):
            assert sorted(roll.faces) == sorted(faces) and roll.chance == task.chance
            assert task.resolve(*roll.faces).dice == roll.dice


@pytest.mark.parametrize("keys", [{"dice": 3}, {"dice": 4}, {"second_faces": D8}])
def test_thrown_dice_reach_every_face(keys):
    rules, dice = house(**keys), Dice(1)
    rolls = [rules.task(2).roll(dice) for _ in range(2000)]
    assert {face for roll in rolls for face in roll.faces} == set(rules.task_dice[-1].faces)
    share = sum(roll.success for roll in rolls) / len(rolls)
    assert share == pytest.approx(rules.task(2).chance, abs=0.04)


def test_real_dice_are_counted_and_checked_die_by_die():
    unlike = house(second_faces=D8).task(2)
    assert unlike.resolve(0, 0).dice == (6, 8) and not unlike.resolve(0, 0).doubles
    assert unlike.resolve(6, 6).doubles
    with pytest.raises(RatingError, match="cannot show 7"):
        unlike.resolve(7, 1)
    with pytest.raises(RatingError, match=r"has 3 dice, not 2\. Give three faces, such as 2,1,1"):
        house(dice=3).task(2).resolve(1, 2)
    with pytest.raises(RatingError, match="has 2 dice, not 3"):
        unlike.resolve(1, 2, 3)


def test_the_order_of_like_dice_never_decides_karma():
    task = house(dice=4, doubles="plain", karma=True).task_at(4)
    rolls = [task.resolve(*faces) for faces in permutations([1, 4, 2, 2])]
    assert {(roll.dice, roll.karma) for roll in rolls} == {((2, 2), 1)}


def test_an_opposed_roll_weighs_each_kept_pair_by_its_throws():
    rules = house(dice=3, faces=[1, 2, 0], partial=1, doubles="plain")
    mine, theirs = rules.task(0), rules.task(1)
    wins = sum(
        one.success and (not other.success or one.value > other.value)
        for one, other in product(mine.every_roll(), theirs.every_roll())
    )
    assert opposed_odds(mine, theirs).win == Fraction(wins, 27 * 27)


def test_the_natural_ladder_is_that_of_two_dice_if_the_target_picks_the_pair():
    assert values(house(dice=4, keep="worst")) == values(house())
    assert values(house(dice=3, keep="lowest")).values[0] == Fraction(75, 216)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"dice": 3, "second_faces": D8}, "second_faces: is for two dice, but dice = 3"),
        ({"keep": "worst"}, "only two are thrown. Set dice = 3"),
        ({"dice": 4, "faces": list(range(13))}, "28,561 ways, and the limit is 25,000"),
        ({"dice": 5}, "dice: needs a whole number from 2 to 4"),
        ({"dice": "3d6"}, "dice: needs a whole number"),
        ({"second_faces": [1, 0], "double_faces": {"5": "fail"}}, "second die has no face 5"),
        ({"partial": True}, "partial: needs a whole number"),
        ({"initiative": "none"}, '"task", "heroes" or "foes"'),
        ({"damage": "roll"}, '"die" or "value"'),
    ],
)
def test_keys_that_cannot_be_played_are_refused_with_the_reason(keys, cause):
    with pytest.raises(RulesError, match=cause):
        house(**keys)


def test_stored_rules_are_held_to_the_same_limits():
    with pytest.raises(ValidationError, match="dice: needs a whole number from 2 to 4"):
        convert(to_builtins(house()) | {"dice": 40}, Edition)


@pytest.mark.parametrize(
    ("initiative", "moment"), [("heroes", (0, "heroes", (0, 2))), ("foes", (1, "foes", (3,)))]
)
def test_initiative_that_is_not_rolled(initiative, moment):
    party = [Fighter(), Fighter(ally=True), Fighter()]
    fight = Fight.start(house(initiative=initiative), party, [Fighter()])
    assert (fight.round, fight.phase, fight.waiting) == moment


def test_the_value_of_a_hit_reaches_each_target_through_its_dodge():
    rules = house(damage="value", initiative="heroes")
    fight = Fight.start(rules, [Fighter(attack=6, weapon=2)], [Fighter(armor=1), Fighter()])
    fight = fight.after(fight.attack_on(0, [1, 2]), (2, 3))
    fight = fight.after(fight.due(), (4, 5))
    assert fight.due().throw(Dice()) == ()
    with pytest.raises(IllegalError, match="needs no die"):
        fight.after(fight.due(), (3,))
    fight = fight.after(fight.due(), ()).skip(2)
    fight = fight.after(fight.due(), ())
    assert [each.health for each in fight.fighters] == [10, 3, 2]


@pytest.mark.parametrize(
    ("keys", "rule", "faces", "working"),
    [
        (
            {"dice": 3, "keep": "highest"},
            "Throw three dice. A six counts as zero. Keep the two that count highest. "
            "Multiply them.",
            (6, 4, 2),
            "2 × 4 = 8 (6 dropped)",
        ),
        (
            {"second_faces": D8, "combine": "difference"},
            "Throw a d6 and then a d8. On the first, a six counts as zero. On the second, an eight "
            "counts as zero. Take the lower from the higher.",
            (6, 6),
            "difference of 0 and 6 = 6 (a six counts as zero)",
        ),
    ],
)
def test_the_dice_in_words(keys, rule, faces, working):
    rules = house(**keys)
    assert wording.dice_rule(rules) == rule
    assert wording.arithmetic(rules.task(2).resolve(*faces)) == working


def test_the_reference_tells_the_new_rules_only_where_they_apply():
    def said(rules):
        return " ".join(line for section in plain_reference(rules) for line in section.lines)

    news = ["To compare two pairs", "yes, but", "Nobody rolls Initiative", "of the roll that hit"]
    variant = house(dice=3, partial=1, initiative="foes", damage="value")
    assert all(each in said(variant) for each in news)
    assert not any(each in said(rules) for each in news for rules in editions())
