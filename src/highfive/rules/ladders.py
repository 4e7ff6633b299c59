"""Carrying traits to another ladder, so that they keep their chances.

A target keeps its number between the editions, and under house rules that keep their edition's
ladder: the change of chance is then the point of the change of rules. But a ladder of the house's
own gives the numbers another meaning, as 6 is a good trait on two d6s and a poor one on two d10s.
"""

from collections.abc import Iterable
from functools import lru_cache

from highfive import limits
from highfive.rules.character import Character, Trait
from highfive.rules.edition import NAMES, Edition, edition, is_shipped


def edition_of(rules: Edition) -> Edition:
    """The edition that these rules are, or that they extend."""
    return rules if is_shipped(rules) else edition(rules.extends or NAMES[0])


def has_own_ladder(rules: Edition) -> bool:
    return rules.ladder != edition_of(rules).ladder


def moves_by_chance(before: Edition, after: Edition) -> bool:
    """Whether a trait needs another number under `after` to mean what it did."""
    return before.ladder != after.ladder and (has_own_ladder(before) or has_own_ladder(after))


@lru_cache(maxsize=1024)
def matching_trait(target: int, before: Edition, after: Edition) -> int:
    """The trait under `after` that stands for a target written for `before`.

    A weakness stays one, and a trained trait stays trained. Of rungs that are as near in chance,
    the same number is taken, or else the lowest.
    """
    if target < 0 or not moves_by_chance(before, after):
        return after.nearest_trait(target)
    wanted, measure = _measure(before, after).chance(target), _measure(after, before)
    return min(
        (each for each in after.trait_targets() if each >= min(target, 1)),
        key=lambda each: (abs(measure.chance(each) - wanted), each != target, each),
    )


def carried(character: Character, before: Edition, after: Edition) -> Character:
    """A character written for `before`, with each trait on its match under `after`."""
    listed = traits_to_carry(character, before, after)
    matches = {target: matching_trait(target, before, after) for target in _targets(listed)}
    if all(target == match for target, match in matches.items()):
        return character
    traits = (trait.replace(target=matches[trait.target]) for trait in listed)
    return character.replace(traits=tuple(traits))


def traits_to_carry(character: Character, before: Edition, after: Edition) -> tuple[Trait, ...]:
    """Their traits and, for a fighter with no defense, one at 0 if that has to move.

    In the editions the untrained dodge nearly half the time, and a fight's odds count on it.
    """
    traits = character.traits
    if not matching_trait(0, before, after) or len(traits) >= limits.TRAITS:
        return traits
    is_open = character.fight_trait("attack") and not character.fight_trait("defense")
    return (*traits, Trait("Defense", 0)) if is_open else traits


def rating_moves(
    characters: Iterable[Character], before: Edition, after: Edition
) -> dict[int, int]:
    """Where each of their ratings goes, if it moves. A weakness that stays one does not."""
    traits = (trait for each in characters for trait in traits_to_carry(each, before, after))
    matches = {target: matching_trait(target, before, after) for target in sorted(_targets(traits))}
    return {target: match for target, match in matches.items() if target != match >= 0}


def _targets(traits: Iterable[Trait]) -> set[int]:
    return {trait.target for trait in traits}


def _measure(rules: Edition, other: Edition) -> Edition:
    """The rules that say what a rating is worth.

    On an edition's ladder, that is the edition from which the other ladder was made. So trying
    other dice first, and adopting their ladder next, ends where doing both at once would.
    """
    return rules if has_own_ladder(rules) else edition_of(other)
