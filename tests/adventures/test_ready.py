import pytest

from highfive import Fight, editions, fight_odds
from highfive.adventures.read import parse_adventure, read_adventure, ready_adventure
from highfive.adventures.recurring import recurring_names
from highfive.adventures.write import write_adventure
from highfive.errors import SheetError
from highfive.material.genres import GENRES
from highfive.sheets.read import ready_party


@pytest.mark.parametrize("genre", GENRES)
def test_an_evening_with_two_fair_fights_and_a_villain_in_both(genre):
    adventure, heroes = ready_adventure(genre), ready_party(f"{genre}-heroes").characters
    assert adventure == read_adventure(f"{genre}-adventure")
    assert all(encounter.cards and encounter.notes for encounter in adventure.encounters)
    assert any(encounter.tables for encounter in adventure.encounters)
    first, last = (encounter.foes for encounter in adventure.encounters if encounter.foes)
    assert first[-1] == last[-1]
    assert recurring_names(adventure.encounters) == {last[-1].name}
    for foes in (first, last):
        odds = fight_odds(Fight.start(adventure.rules, heroes, foes), lengths=False)
        assert odds.heroes_win == pytest.approx(0.8, abs=0.05)
        assert odds.mean_rounds < 7
    assert parse_adventure(write_adventure(adventure)) == adventure


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize("rules", editions(), ids=lambda rules: rules.name)
def test_no_notices_in_any_edition(genre, rules):
    assert ready_adventure(genre, rules).notices == ()


def test_an_unknown_genre():
    with pytest.raises(SheetError, match="superhero or fantasy"):
        ready_adventure("noir")
