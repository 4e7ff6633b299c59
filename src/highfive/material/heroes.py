"""Starting heroes, made at random."""

from collections.abc import Sequence
from typing import Any, TypeVar

from highfive.material.genres import GENRES, pick, word_lists
from highfive.rules.advance import HIT_POINTS, with_hit_points
from highfive.rules.character import Character, Trait
from highfive.rules.dice import Dice
from highfive.rules.edition import Edition

T = TypeVar("T")


def random_hero(rules: Edition, dice: Dice, genre: str = GENRES[0]) -> Character:
    """A starting hero whose best trait is the way they fight."""
    words = word_lists(genre, "heroes")

    def shuffled(things: Sequence[T]) -> list[T]:
        return sorted(things, key=lambda _: dice.below(1 << 30))

    targets = sorted(rules.starting_traits, reverse=True)
    strengths = [target for target in targets if target >= 0]
    strengths[1:] = shuffled(strengths[1:])
    attack, defense = pick(words["attacks"], dice), pick(words["defenses"], dice)
    names = [attack, defense, *[HIT_POINTS] * rules.hit_points, *shuffled(words["skills"])]
    good = map(Trait, names, strengths)
    bad = map(Trait, shuffled(words["weaknesses"]), [target for target in targets if target < 0])
    gear, weapon, armor = pick(words["gear"], dice)
    fights_with: Any = zip(("attack", "defense"), (attack, defense)[: len(strengths)], strict=False)
    hero = Character(
        name=f"{pick(words['first'], dice)} {pick(words['second'], dice)}",
        concept=f"{pick(words['kinds'], dice)} {pick(words['callings'], dice)}",
        traits=tuple(sorted([*good, *bad], key=lambda trait: -trait.target)),
        weapon=weapon,
        armor=armor,
        uses=dict(fights_with),
        notes=(gear,),
    )
    return with_hit_points(rules, hero)
