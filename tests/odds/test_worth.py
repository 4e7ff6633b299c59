from fractions import Fraction
from xml.etree import ElementTree

import pytest

from highfive import edition, parse_sheet
from highfive.adventures.parts import InPart
from highfive.odds import charts, worth
from highfive.odds.sides import Sides
from highfive.odds.values import adopting_natural_ladder
from highfive.rules.edition import extend

SVG = "{http://www.w3.org/2000/svg}"


def rules(**keys):
    return extend({"extends": "high-five"} | keys)


@pytest.mark.parametrize(
    ("keys", "target", "said"),
    [
        ({"dice": 3}, 2, "At ★, a third die is worth over three stars (50.0% → 80.6%)."),
        ({"dice": 3}, 4, "a third die is worth exactly four stars"),
        ({"dice": 3}, 6, "a third die is worth more than any number of stars"),
        ({"dice": 3, "combine": "add"}, 2, "the change"),
        ({"doubles": "plain"}, 6, "the change costs less than one star (72.2% → 63.9%)"),
        ({"doubles": "plain"}, 4, "the change costs less than one star"),
        ({"doubles": "plain"}, 2, "the change costs over one star (50.0% → 38.9%)"),
        ({"partial": 1}, 2, "At ★, 11.1% of rolls are a “yes, but”."),
    ],
)
def test_a_change_in_stars(keys, target, said):
    assert said in worth.sentences(edition(), rules(**keys))[target // 2 - 1]


def test_no_change_of_chance_is_worth_no_words():
    assert worth.sentences(edition(), rules(health=3), also=[-2, 0]) == []


def test_on_an_adopted_ladder_it_says_what_each_trait_becomes():
    eights = {"faces": [1, 2, 3, 4, 5, 6, 7, 0]}
    adopted = rules(**eights, **adopting_natural_ladder(rules(**eights)))
    assert worth.sentences(edition(), adopted)[-1].startswith("A new hero's ★★★ becomes 14 (72.2%")
    with_a_third_die = worth.sentences(edition(), adopted.replace(dice=3))[-1]
    assert with_a_third_die.startswith("A new hero's ★★★ becomes 14 (72.2% → 9")


def test_ladders_that_differ_at_the_bottom():
    bare = rules(ladder=[0, 2, 4])
    assert worth.worth(edition(), bare, -2)[1:] == (Fraction(1, 6), Fraction(4, 9), 1, "exact")
    assert worth.worth(bare, edition(), -2)[3:] == (0, "off the ladder")


def test_initiative_between_two_who_fall_at_a_blow():
    """Each hits half the time, so whoever strikes first wins two fights in three."""
    no_dodge = rules(dodges=0)
    ann, rat = parse_sheet("Ann: Attack ★, Health 1\nRat: Attack ★, Health 1", no_dodge).characters
    said = worth.of_initiative(Sides(no_dodge, [InPart("hero", ann), InPart("foe", rat)]))
    assert "worth 33.3 points" in said and "66.7% if they all win it, and 33.3% if none" in said
    assert "star of Attack for each hero is worth 4.6 points" in said


def test_the_results_chart_fills_each_bar_with_the_kinds_that_can_come():
    variant = rules(name="<b>", dice=3, keep="lowest", partial=1, double_faces={"1": "fail"})
    chart = ElementTree.fromstring(charts.results_chart(variant))
    kinds = [pattern.get("id") for pattern in chart.iter(f"{SVG}pattern")]
    assert kinds == ["result-success", "result-partial", "result-failure", "result-fumble"]
    assert "<b>" in chart.get("aria-label") and "216 throws of 3d6" in chart.get("aria-label")
    bars = {}
    for rect in chart.findall(f"{SVG}rect[@x]"):
        if rect.get("width") != "18":
            bars.setdefault(rect.get("x"), []).append(rect)
    assert len(bars) == len(variant.ladder)
    for parts in bars.values():
        assert sum(float(part.get("height")) for part in parts) == pytest.approx(248, abs=0.3)
        assert float(parts[-1].get("y")) == pytest.approx(108, abs=0.1)
