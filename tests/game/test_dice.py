"""A table whose house rules have other dice."""

import pytest
from msgspec import to_builtins

from highfive import RatingError
from highfive.game.rolls.luck import luck
from highfive.game.view.rulebook import rulebook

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
