"""House rules with other dice."""

from fractions import Fraction as F

import icepool
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from highfive import (
    Dice,
    Fight,
    Fighter,
    RatingError,
    RulesError,
    compare,
    edition,
    house_rules,
    opposed_odds,
    values,
    wording,
)
from highfive.odds import charts
from highfive.odds.values import adopting_natural_ladder
from highfive.rules import settings
from highfive.rules.dice import COMBINE, parse_throw
from highfive.rules.edition import changes_of, editions, extend
from highfive.wording.reference import reference
from tests.support import load

CASES = load("cases/dice.json")["dice"]
D8 = [1, 2, 3, 4, 5, 6, 7, 0]
PLAIN = [1, 2, 3, 4, 5, 6]


def rules_with(**keys):
    return extend({"extends": "high-five"} | keys)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_chances_and_values(case):
    rules = rules_with(**case["house_rules"])
    assert {str(target): str(rules.chance(target)) for target in rules.ladder} == case["chances"]
    keys = ("values", "doubles", "natural_ladder")
    assert values(rules).as_json() == {key: case[key] for key in keys}


any_dice = st.fixed_dictionaries(
    {
        "faces": st.lists(st.integers(0, 100), min_size=2, max_size=20),
        "combine": st.sampled_from(list(COMBINE)),
        "doubles": st.sampled_from(["succeed", "plain", "fail"]),
        "damage_faces": st.lists(st.integers(0, 100), min_size=2, max_size=20),
    }
)


@given(any_dice, st.integers(0, 300))
def test_any_dice_agree_with_icepool_and_write_back(keys, target):
    rules = rules_with(**keys)
    combine = {"multiply": int.__mul__, "add": int.__add__, "higher": max, "lower": min}
    combine["difference"] = lambda one, other: max(one, other) - min(one, other)

    def succeeds(first, second):
        if first == second and keys["doubles"] != "plain":
            return keys["doubles"] == "succeed"
        return combine[keys["combine"]](keys["faces"][first], keys["faces"][second]) <= target

    die = icepool.Die(range(len(keys["faces"])))
    assert rules.chance(target) == icepool.map(succeeds, die, die).probability(True)
    assert house_rules(settings.dump(changes_of(rules))) == rules
    assert wording.dice_rule(rules) in reference(rules)[0].lines[0]


@given(st.sampled_from(editions()), any_dice)
@example(editions()[0], {"faces": [1, 1, 2]})
def test_any_natural_ladder_can_be_adopted(base, keys):
    rules = extend({"extends": base.name} | keys)
    natural = set(values(rules).natural_ladder) - {0}
    if not natural:
        with pytest.raises(RulesError, match="nothing above 0"):
            adopting_natural_ladder(rules)
        return
    adopted = extend(changes_of(rules) | adopting_natural_ladder(rules))
    assert adopted.ladder[:2] == (base.weakness, 0)
    assert set(adopted.ladder[2:]) <= natural and adopted.ladder[-1] == max(natural)
    assert len(natural) > 60 or set(adopted.ladder[2:]) == natural
    assert [adopted.task(adopted.format(rung)).target for rung in adopted.ladder] == list(
        adopted.ladder
    )


def test_the_natural_ladder_of_high_five_is_the_classic_one():
    adopted = rules_with(**adopting_natural_ladder(edition()))
    classic = edition("dxd")
    assert (adopted.ladder, adopted.highest_trait) == (classic.ladder, classic.highest_trait)


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"faces": [1]}, "faces: must list what each of 2 to 20"),
        ({"faces": [1] * 21}, "faces: must list"),
        ({"faces": "d8"}, "faces: must list"),
        ({"faces": [1, -1]}, "faces: needs a whole number from 0 to 100"),
        ({"damage_faces": [1, 2.5]}, "damage_faces: needs a whole number"),
        ({"combine": "divide"}, 'combine: must be "multiply", "add", "higher", "lower" or'),
        ({"faces": [1, 2, 3, 0], "double_faces": {"5": "fail"}}, "from 1 to 4"),
        ({"ladder": [0, 2, 500, 600], "between_rungs": True}, "between_rungs:"),
    ],
)
def test_wrong_dice_are_refused(keys, named):
    with pytest.raises(RulesError) as refusal:
        rules_with(**keys)
    assert named in str(refusal.value)


def test_a_typed_face_is_its_place_and_0_is_the_one_that_counts_as_zero():
    assert parse_throw("0,7", rules_with(faces=D8).task_dice) == (8, 7)
    assert parse_throw("0,6", rules_with(faces=[0, 1, 2, 3, 4, 5]).task_dice) == (1, 6)
    assert parse_throw("12 20", rules_with(faces=list(range(1, 21))).task_dice) == (12, 20)
    for faces, typed in ((PLAIN, "0,1"), ([1, 2, 3, 4, 0, 0], "0,1"), ([1, 2, 3, 0], "5,1")):
        with pytest.raises(RatingError, match=f"1 to {len(faces)}"):
            parse_throw(typed, rules_with(faces=faces).task_dice)


def test_doubles_are_the_same_face_and_not_the_same_count():
    weakness = rules_with(faces=[1, 2, 3, 4, 0, 0]).task("D")
    assert (weakness.resolve(5, 6).success, weakness.resolve(6, 6).success) == (False, True)


@pytest.mark.parametrize(
    ("keys", "throw", "text"),
    [
        ({}, (4, 6), "4 × 0 = 0 (a six counts as zero)"),
        ({"faces": PLAIN, "combine": "add"}, (4, 6), "4 + 6 = 10"),
        (
            {"faces": D8, "combine": "higher"},
            (8, 8),
            "higher of 0 and 0 = 0 (an eight counts as zero)",
        ),
        ({"faces": [2, 4]}, (1, 2), "2 × 4 = 8 (a one counts as 2 and a two counts as 4)"),
    ],
)
def test_the_working(keys, throw, text):
    assert wording.arithmetic(rules_with(**keys).task(1).resolve(*throw)) == text


def test_rolls_and_fights_throw_the_editions_dice():
    rules, dice = rules_with(faces=D8, damage_faces=[0, 0, 1]), Dice(1)
    assert {rules.task(1).roll(dice).dice for _ in range(1000)} == set(rules.die.throws)
    seen = {"initiative": set(), "attack": set(), "dodge": set(), "damage": set()}
    fight = Fight.start(rules, [Fighter(health=4)] * 30, [Fighter(health=4)] * 30)
    for _, step, faces, _ in fight.play(dice):
        seen[step.kind] |= set(faces)
    assert seen.pop("damage") == {1, 2, 3}
    assert all(faces == set(range(1, 9)) for faces in seen.values())


def test_an_opposed_roll_of_added_coins():
    task = rules_with(faces=[1, 2], combine="add", doubles="plain").task("tn4")
    assert opposed_odds(task, task) == (F(5, 16), F(6, 16), F(5, 16))


def test_comparing_dice_of_two_sizes():
    found = compare(edition(), rules_with(faces=[1, 2, 3, 4], doubles="plain"))
    assert not any(rung.throws for rung in found.rungs)
    assert "Certain failure: no throw wins at 0." in found.warnings
    assert "A weakness does better than being untrained." in found.warnings


def test_the_chart_of_values():
    assert "0 27.8%, 2 5.6%" in charts.values_chart(edition())
    assert "0 50.0%, D 50.0%" in charts.values_chart(rules_with(faces=[0, 0]))
