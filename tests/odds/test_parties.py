import pytest

from highfive import Dice, Fight, edition, fight_odds, random_hero
from highfive.material.genres import GENRES
from highfive.rules.edition import editions
from highfive.sheets.read import ready_party


def usually_won_in_three_to_six_rounds(rules, heroes, genre):
    odds = fight_odds(Fight.start(rules, heroes, ready_party(f"{genre}-foes", rules).characters))
    return odds.heroes_win > 0.65 and sum(odds.lengths[n] for n in range(3, 7)) > 0.55


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize("rules", editions(), ids=lambda rules: rules.name)
def test_ready_parties(rules, genre):
    party = ready_party(f"{genre}-heroes", rules)
    assert party.notices == ready_party(f"{genre}-foes", rules).notices == ()
    assert usually_won_in_three_to_six_rounds(rules, party.characters, genre)


@pytest.mark.parametrize("genre", GENRES)
def test_random_parties(genre):
    rules, dice = edition(), Dice(1)
    for _ in range(10):
        heroes = [random_hero(rules, dice, genre) for _ in range(4)]
        assert usually_won_in_three_to_six_rounds(rules, heroes, genre)
