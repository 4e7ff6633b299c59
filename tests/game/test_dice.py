"""The dice that a table shows, under an edition and under house rules with other dice."""

import pytest
from msgspec import to_builtins

from highfive import RatingError
from highfive.game.rolls.luck import luck
from highfive.game.view.rulebook import rulebook
from tests.game.playing import BAD, GOOD

EIGHTS = 'extends = "high-five"\nfaces = [1, 2, 3, 4, 5, 6, 7, 0]\ndamage_faces = [2, 4, 9]'


def test_real_dice_and_luck_across_a_change_of_dice(table):
    table.join("Ann", "Kes: Attack 3")
    for _ in range(9):
        table.act("Ann", "roll", who="Kes", dice=[1, 2])
    with pytest.raises(RatingError, match="1 to 6"):
        table.act("Ann", "roll", who="Kes", dice=[7, 2])
    table.gm("set_up", house_rules=EIGHTS)
    for _ in range(32):
        table.act("Ann", "roll", who="Kes", dice=[7, 0])
    last = table.log()[-1]
    assert (tuple(last["roll"]["dice"]), last["roll"]["chance"]) == ((7, 8), "11/32")
    assert list(last["told"]["counts"]) == [1, 2, 3, 4, 5, 6, 7, 0]
    _, row = luck(table.campaign.game)
    assert (row.rolls, row.successes, row.expected) == (41, 32, 9 * 4 / 9 + 11)


@pytest.mark.parametrize("faces", [[1, 0], [1, 2, 0], list(range(1, 21))])
def test_the_rulebook_describes_both_dice(table, faces):
    table.gm("set_up", house_rules=f'extends = "high-five"\nfaces = {faces}\ndamage_faces = [2, 9]')
    book = to_builtins(rulebook(table.campaign.game.rules))
    assert (book["counts"], book["damage_counts"]) == (dict(enumerate(faces, 1)), {1: 2, 2: 9})
    assert book["examples"]


@pytest.mark.parametrize(
    ("edition", "trait", "dice", "comparison", "by_doubles"),
    [
        ("high-five", "Aim", [6, 5], "under 4", False),
        ("high-five", "Aim", [1, 4], "exactly on 4", False),
        ("high-five", "Aim", [5, 5], "over 4", True),
        ("five-by-five", "Aim", [5, 5], "over 4", False),
        ("high-five", "Cats", [3, 3], "only doubles will do", True),
        ("high-five", "Cats", [1, 2], "only doubles will do", False),
    ],
)
def test_a_roll_comes_with_each_step_of_its_throw(
    table, edition, trait, dice, comparison, by_doubles
):
    table.gm("set_up", edition=edition)
    table.join("Ann", "Kestrel\nAim ★★\nWeakness: Cats")
    told = table.act("Ann", "roll", trait=trait, dice=dice)["entries"][0]["told"]
    assert (told["sign"], told["comparison"], told["by_doubles"]) == ("×", comparison, by_doubles)


def test_players_see_a_heros_damage_die_and_never_a_foes(table):
    table.join("Ann", "Kestrel\nAttack ★★★")
    table.gm("add_foes", text="Baron: Attack ★★, Health 30")
    table.gm("start_fight")
    table.act("Ann", "fight_roll", step="initiative", dice=GOOD)
    table.throws(BAD, 3, GOOD, BAD, 4)
    table.act("Ann", "attack", against="Baron", dice=GOOD)
    table.gm("foes_act")
    for seat, faces in {"GM": [3, 4], "Ann": [3, None]}.items():
        wounds = [entry["fact"] for entry in table.log(seat) if entry["kind"] == "damage"]
        assert [wound.get("face") for wound in wounds] == faces
