import pytest

from highfive.errors import LimitError, RatingError
from highfive.rules.dice import Dice
from highfive.rules.plain_dice import PlainDice


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("d6", "d6"),
        ("1D6", "d6"),
        (" 3 d 8 + 2 ", "3d8+2"),
        ("2d6 − 1", "2d6-1"),
        ("2d6–1", "2d6-1"),
        ("d20+5-2", "d20+3"),
        ("d20+0", "d20"),
        ("d%", "d100"),
        ("d00", "d100"),
        ("D66", "d66"),
        ("３ｄ８＋２", "3d8+2"),
        ("`2d10`", "2d10"),
        ("\ufeffd4\u00a0+\u00a01.", "d4+1"),
        ("d20+5+d6", "d20+d6+5"),
        ("9+2d6", "2d6+9"),
        ("1d20+-5", "d20-5"),
        ("1d20 - -5", "d20+5"),
        ("10 - d4", "-d4+10"),
        ("4D6 KH 3", "4d6kh3"),
        ("4d6k3", "4d6kh3"),
        ("4d6dl1", "4d6kh3"),
        ("2d20kl + 3", "2d20kl1+3"),
        ("100d1000+9999", "100d1000+9999"),
    ],
)
def test_dice_as_people_type_them(typed, meant):
    dice = PlainDice.parse(typed)
    assert str(dice) == meant
    assert PlainDice.parse(meant) == dice


@pytest.mark.parametrize(
    ("typed", "error", "says"),
    [
        ("", RatingError, "Type them like d6"),
        ("20", RatingError, "type d20"),
        ("d6+", RatingError, "Type them like"),
        ("3+4", RatingError, "Type them like"),
        ("d6*2", RatingError, "Type them like"),
        ("4d6kh5", RatingError, "no more than are thrown"),
        ("2d6dl2", RatingError, "at least one die"),
        ("2d666", RatingError, "one d666 at a time"),
        ("60d6+41d8", LimitError, "100 dice"),
        ("d6 2", RatingError, "Type them like"),
        ("0d6", RatingError, "at least one die"),
        ("d1", RatingError, "two sides"),
        ("2d66", RatingError, "one d66 at a time"),
        ("101d6", LimitError, "100 dice"),
        ("d1001", LimitError, "1,000 sides"),
        ("d6-10000", LimitError, "9,999"),
        ("d" + "9" * 5000, RatingError, "Cannot read"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_refusals_give_the_cause(typed, error, says):
    with pytest.raises(error, match=says):
        PlainDice.parse(typed)


def throws(typed):
    dice = Dice(seed=1)
    return [PlainDice.parse(typed).throw(dice) for _ in range(2000)]


def test_a_six_is_a_six_and_every_total_comes_up():
    thrown = throws("2d6-1")
    assert {each.total for each in thrown} == set(range(1, 12))
    assert all(each.total == sum(each.faces) - 1 and len(each.faces) == 2 for each in thrown)
    assert {each.total for each in throws("d%")} == set(range(1, 101))


def test_d66_is_tens_and_units():
    thrown = throws("d66")
    assert all(str(each.total) == "{}{}".format(*each.faces) for each in thrown)
    assert {each.faces for each in thrown} == {(a, b) for a in range(1, 7) for b in range(1, 7)}


@pytest.mark.parametrize(
    ("typed", "dice", "total"),
    [
        ("d20+5+d6", 2, lambda a, b: a + b + 5),
        ("2d8-d4", 3, lambda a, b, c: a + b - c),
        ("4d6kh3", 4, lambda *faces: sum(faces) - min(faces)),
        ("2d20kl1-1", 2, lambda a, b: min(a, b) - 1),
        ("d666", 3, lambda a, b, c: 100 * a + 10 * b + c),
    ],
)
def test_every_die_is_given_and_the_total_follows_from_them(typed, dice, total):
    for thrown in throws(typed):
        assert len(thrown.faces) == dice and thrown.total == total(*thrown.faces)


def test_d666_is_three_ordinary_dice():
    assert len({each.total for each in throws("d666")}) == 216
