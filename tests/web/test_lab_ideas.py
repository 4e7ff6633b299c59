"""Ideas, typed dice and throws in the lab."""

import html
import json
import re

import pytest

from highfive import Dice, edition
from highfive.live.lab import trial
from highfive.live.lab.downloads import DOWNLOADS
from highfive.live.lab.ideas import IDEAS, in_use
from highfive.live.lab.question import Question
from highfive.live.lab.rule_fields import FieldError
from highfive.live.lab.taps import submission_of
from tests.web.test_lab import FIGHT, words

D4, D6, D8 = (1, 2, 3, 0), (1, 2, 3, 4, 5, 0), (1, 2, 3, 4, 5, 6, 7, 0)


def tapping(*ideas, **fields):
    for name in ideas:
        submission = submission_of(fields | {"tap": f"idea {name}"})
        fields = submission.question.fields
    return submission


@pytest.mark.parametrize("name", IDEAS)
def test_an_idea_is_one_tap_on_and_one_off(name):
    on = tapping(name).question
    assert in_use(on) == [name] and on.after.replace(name="high-five", extends=None) != edition()
    assert all(getattr(on.after, key) in (value, D6, D8) for key, value in IDEAS[name].keys.items())
    assert bool(on["heroes"]) == IDEAS[name].needs_fight
    assert tapping(name, name).question.after == edition()


def test_ideas_mix_replace_their_like_and_keep_what_was_typed():
    mixed = tapping("worst", "partial", "heroes", "foes", "best", dice="4d8", dodges="2", **FIGHT)
    assert in_use(mixed.question) == ["best", "partial", "foes"]
    kept = {"dice": "3d8", "dodges": "2"} | FIGHT
    assert mixed.question.fields == kept | {"partial": "1", "initiative": "foes"}
    assert tapping("unlike", faces="d8").question["dice"] == "plain d8, d10"


def test_dice_typed_over_an_idea_replace_all_of_it():
    fields = tapping("worst").question.fields
    assert fields == {"dice": "3d6 keep worst"}
    assert Question(fields | {"dice": "2d8"}).after.task_die_sizes == (8, 8)


@pytest.mark.parametrize("order", [("best", "unlike"), ("unlike", "best")])
def test_ideas_that_cannot_mix_say_why_and_change_nothing(order):
    refused = tapping(*order)
    assert in_use(refused.question) == [order[0]]
    assert "dice that are alike" in str(refused.refusal) and "_" not in str(refused.refusal)


@pytest.mark.parametrize(
    ("typed", "dice", "keep"),
    [
        *((text, [D6] * 3, "best") for text in ("3d6", " 3 D6 ", "3", "three dice", "3 x d6")),
        *(
            (text, [D6] * 3, "best")
            for text in ("d6 d6 d6", "roll three d6s", "３ｄ６", "3d6 keep 2")
        ),
        *((text, [D6, D8], "best") for text in ("d6, d8", "1d6+1d8", "a d6 and a d8", "D6×D8")),
        ("4d8", [D8] * 4, "best"),
        ("d4", [D4] * 2, "best"),
        ("3d6kl2", [D6] * 3, "lowest"),
        ("3d6, keep the worst two", [D6] * 3, "worst"),
        ("plain 3d4", [(1, 2, 3, 4)] * 3, "best"),
    ],
)
def test_dice_as_people_type_them(typed, dice, keep):
    rules = Question({"dice": typed}).after
    assert ([die.counts for die in rules.task_dice], rules.keep) == (dice, keep)


def test_several_dice_in_the_field_for_faces_are_plain_as_one_is():
    assert [die.counts for die in Question({"faces": "3d2"}).after.task_dice] == [(1, 2)] * 3
    assert Question({"faces": "d2, d3"}).after.second_faces == (1, 2, 3)


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"dice": "3d"}, "dice", "such as 3d6"),
        ({"dice": "3d6+2"}, "dice", "Modifiers move the target"),
        ({"dice": "1d20"}, "dice", "2 to 4 dice, not 1"),
        ({"dice": "2d100"}, "dice", "2 to 20 faces"),
        ({"dice": "4d20"}, "dice", "25,000 throws"),
        ({"dice": "d4, d6, d8"}, "dice", "alike"),
        ({"dice": "4d6kh3"}, "dice", "keeps two"),
        ({"dice": "3d6", "faces": "d8"}, "faces", "Empty one of the two"),
        ({"dice": "3", "second_faces": "d8"}, "second_faces", "3 are thrown"),
        ({"keep": "worst"}, "keep", "Throw more dice"),
        ({"dice": "d6, d4", "double5": "fail"}, "doubles", "a larger second die"),
    ],
)
def test_dice_that_cannot_be_thrown_are_refused_at_their_field(fields, field, cause):
    with pytest.raises(FieldError, match=cause) as refusal:
        _ = Question(fields).after
    assert refusal.value.field == field and " = " not in str(refusal.value)


@pytest.mark.parametrize(
    ("dice", "said"),
    [
        ("3d6", "26 of 36 succeed. A throw keeps one pair, and so 204 of all 216 throws succeed."),
        ("d6, d4", "of 24 succeed. Rows are the first die."),
    ],
)
def test_every_answer_and_file_is_given_for_other_dice(server, dice, said):
    http = server.seat("none").http
    fields = {"dice": dice, "partial": "1", "initiative": "foes", "damage": "value"} | FIGHT
    page = http.post("/lab", data=fields | {"tap": "throw once", "thrown_at": "2"}).text
    assert said in words(page) and "Winning initiative is worth" in page and "alert" not in page
    thrown = json.loads(html.unescape(re.search('data-throw="([^"]*)"', page)[1]))
    assert thrown["aim"] == "target 2" and len(thrown["dropped"]) == (dice == "3d6")
    assert all(http.post(f"/lab/{name}", data=fields).is_success for name in DOWNLOADS)


def test_a_hundred_throws_are_tallied_beside_their_chances():
    task = Question({"dice": "3d6", "partial": "1"}).after.against(2)
    tally = trial.throw(task, 100, Dice(1)).tally()
    assert [verdict for verdict, _, _ in tally] == ["success", "partial", "failure"]
    assert sum(times for _, _, times in tally) == 100 and tally[0][1] == task.chance
    assert all(abs(times - chance * 100) < 12 for _, chance, times in tally)
