"""Which traits a hero who is being built fights with."""

import pytest

from highfive import Character, Trait
from highfive.game.cast.building import fight_traits

OPEN = ("attack", "defense", "initiative")


@pytest.mark.parametrize(
    ("targets", "chosen", "unchosen", "uses"),
    [
        ({"Sword": 6, "Shield": 4, "Lore": 2}, {}, OPEN, {"attack": "Sword", "defense": "Shield"}),
        ({"Defense": 6, "Attack": 4}, {}, OPEN, {}),
        (
            {"Dodge (roll)": 6, "Initiative": 4, "Bow": 2},
            {},
            OPEN,
            {"attack": "Bow", "defense": "Dodge (roll)"},
        ),
        ({"Sword": 6, "Lamps": -2}, {}, OPEN, {"attack": "Sword"}),
        ({"Sword": 6, "Bow": 4}, {"attack": "Bow"}, ["initiative"], {"attack": "Bow"}),
        ({"Attack": 6, "Bow": 4}, {"attack": "Bow"}, ["defense"], {"attack": "Bow"}),
    ],
)
def test_a_traits_name_decides_its_part_before_its_place_does(targets, chosen, unchosen, uses):
    hero = Character("", tuple(Trait(*each) for each in targets.items()), uses=chosen)
    assert fight_traits(hero, unchosen).uses == uses
