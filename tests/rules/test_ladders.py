"""A ladder of the house's own: what moves to it, and how its rungs are written."""

import re

import pytest

from highfive import Fight, fight_odds, read_adventure, read_sheet, wording
from highfive.material.foes import random_foes
from highfive.material.genres import GENRES
from highfive.material.heroes import random_hero
from highfive.material.ready import party_file
from highfive.odds.charts import comparison_chart, ladder_chart
from highfive.odds.values import adopting_natural_ladder
from highfive.rules.dice import Dice
from highfive.rules.edition import changes_of, edition, editions, extend
from highfive.rules.ladders import matching_trait


def die(size):
    return list(range(1, size + 1))


def house(**keys):
    return extend({"extends": "high-five"} | keys)


def adopted(**keys):
    return house(**keys | adopting_natural_ladder(house(**keys)))


OTHER_DICE = [
    ({"faces": die(8)}, (24, 18, 18, 12, 12, -2), 32),
    ({"faces": die(10)}, (36, 28, 28, 18, 18, -2), 50),
    ({"faces": die(12), "combine": "difference"}, (5, 4, 4, 3, 3, -2), 7),
    ({"faces": die(6), "combine": "add"}, (7, 7, 7, 6, 6, -2), 8),
    ({"faces": die(6), "second_faces": die(8)}, (18, 14, 14, 10, 10, -2), 24),
    ({"dice": 3, "keep": "lowest"}, (3, 2, 2, 2, 2, -2), 5),
]


@pytest.mark.parametrize(("keys", "starting", "highest"), OTHER_DICE)
def test_an_adopted_ladder_keeps_the_game_playable(keys, starting, highest):
    rules = adopted(**keys)
    assert (rules.starting_traits, rules.highest_trait) == (starting, highest)
    assert abs(rules.chance(starting[0]) - edition().chance(6)) < 0.06
    assert random_hero(rules, Dice(1)).traits[0].target == starting[0]
    for genre in GENRES:
        heroes = read_sheet(f"{genre}-heroes", rules)
        assert heroes.rules == rules and heroes.characters[0].traits[0].target == starting[0]
        assert "nearest chances" in heroes.notices[0]
        adventure = read_adventure(f"{genre}-adventure", default=rules)
        fights = [each.foes for each in adventure.encounters if each.foes]
        for foes in (read_sheet(f"{genre}-foes", rules).characters, *fights):
            odds = fight_odds(Fight.start(rules, heroes.characters, foes), lengths=False)
            assert 0.65 < odds.heroes_win < 0.92 and odds.mean_rounds < 8


def test_invented_foes_attack_as_well_as_in_the_edition():
    rules = adopted(faces=die(10))
    ours, usual = (random_foes(each, "fantasy", [10] * 4, Dice(3)) for each in (rules, edition()))
    for foe, model in zip(ours, usual, strict=True):
        for role in ("attack", "defense"):
            chance = rules.chance(foe.fight_targets()[role])
            assert abs(chance - edition().chance(model.fight_targets()[role])) < 0.03


def test_adopting_carries_caps_and_a_designers_own_starting_traits():
    rules = adopted(extends="five-by-five", faces=die(8), starting_traits=[12, 2])
    assert (rules.starting_traits, rules.trait_caps) == ((35, 10), ((35, 2), (42, 1)))


def test_adopting_again_starts_from_the_edition():
    keys = changes_of(adopted(faces=die(8))) | {"faces": die(10)}
    assert adopted(**keys) == adopted(faces=die(10))


def test_a_stored_file_with_no_starting_traits_means_what_it_did():
    ladder = list(adopted(faces=die(8)).ladder)
    assert house(faces=die(8), ladder=ladder).starting_traits == edition().starting_traits


@pytest.mark.parametrize("rules", [*editions(), house(dice=3), house(faces=die(8))], ids=repr)
def test_nothing_moves_on_an_editions_ladder(rules):
    for name in ("fantasy-heroes", "superhero-foes"):
        sheet = read_sheet(name, rules)
        assert sheet.characters == read_sheet(party_file(name), rules).characters
        assert not sheet.notices
    assert [matching_trait(each, edition(), rules) for each in (0, 2, 6, 10)] == [0, 2, 6, 10]


def test_a_weakness_stays_one_and_a_trained_trait_stays_trained():
    rules = adopted(dice=4, keep="lowest")
    assert [matching_trait(each, edition(), rules) for each in (-2, 0, 2)] == [-2, 0, 2]


def test_a_column_has_one_notation():
    def column(rules, most_stars=6):
        return [wording.short_rung(rules, each, most_stars) for each in rules.ladder[1:]]

    assert column(house(ladder=[-2, 0, 2, 9, 20])) == ["0", "tn2", "tn9", "tn20"]
    assert column(house(ladder=[-2, 0, 2, 6, 20])) == ["0", "1★", "3★", "10★"]
    assert column(edition())[:4] == ["0", "★", "★★", "★★★"]
    assert not re.search(">★+<", ladder_chart(edition()))
    assert "★" not in comparison_chart(edition("dxd"), edition())


def test_a_sheet_is_written_as_it_was():
    assert house(ladder=[-2, 0, 2, 9, 20]).format(2) == "★"
