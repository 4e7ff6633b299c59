"""Foes invented for a genre: a gang with a theme, in one of a few shapes."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from highfive.material.genres import pick, word_lists
from highfive.material.ready import ready_trait
from highfive.rules.character import Character, Trait
from highfive.rules.copies import all_copies
from highfive.rules.dice import Dice
from highfive.rules.edition import Edition
from highfive.rules.names import Namer, stem_of

Rank = Literal["minion", "brute", "leader"]


class _Build(NamedTuple):
    """The choices for one rank. Traits are in stars."""

    attack: tuple[int, ...]
    defense: tuple[int, ...]
    weapon: tuple[int, ...]
    armor: tuple[int, ...]


_BUILDS: dict[Rank, _Build] = {
    "minion": _Build(attack=(1, 1, 2), defense=(0,), weapon=(1, 1, 2), armor=(0,)),
    "brute": _Build(attack=(2, 2, 3), defense=(0, 0, 1), weapon=(3, 4), armor=(0, 1)),
    "leader": _Build(attack=(3, 4, 4), defense=(0, 1, 2), weapon=(5, 6), armor=(0, 1, 1)),
}
# How many of each rank there are for four heroes. The front rank is attacked first.
_SHAPES: tuple[dict[Rank, int], ...] = (
    {"minion": 4, "leader": 1},
    {"minion": 4, "leader": 1},
    {"minion": 3, "brute": 2},
    {"minion": 2, "brute": 1, "leader": 1},
    {"brute": 2, "leader": 1},
    {"brute": 4},
    {"minion": 7},
)
_USUAL_PARTY = 4


def random_foes(rules: Edition, genre: str, party: Sequence[int], dice: Dice) -> list[Character]:
    """Foes of about the right weight for heroes with this much health each."""
    theme = pick(word_lists(genre, "foes")["themes"], dice)
    share = len(party) / _USUAL_PARTY
    # Hurt heroes face lighter weapons, so that one blow seldom settles it.
    fitness = min(sum(party) / (max(len(party), 1) * rules.health), 1)
    health = {"minion": 1 + dice.below(2), "brute": 5, "leader": max(round(13 * share), 4)}

    def trait(name: str, stars: int) -> Trait:
        return Trait(name, ready_trait(stars, rules))

    foes = []
    for rank, usual_count in pick(_SHAPES, dice).items():
        build = _BUILDS[rank]
        name, attack, knack = pick(theme[f"{rank}s"], dice)
        traits = [trait(attack, pick(build.attack, dice)), trait(knack, 2 + dice.below(2))]
        if (defense := trait("Defense", pick(build.defense, dice))).target:
            traits.insert(1, defense)
        foe = Character(
            name,
            tuple(traits),
            concept=pick(theme["wants" if rank == "leader" else "habits"], dice),
            health=health[rank],
            weapon=round(pick(build.weapon, dice) * fitness),
            armor=pick(build.armor, dice),
            uses={"attack": attack},
        )
        if rank == "leader":
            foes.append(foe)
        else:
            count = max(round(usual_count * share), 1)
            foes += [foe.replace(name=f"{name} {number + 1}") for number in range(count)]
    return foes


def named_afresh(foes: Sequence[Character]) -> tuple[Character, ...]:
    """Copies numbered from 1, and no number on a foe who is the only one of their kind."""
    namer, named = Namer(), list(foes)
    kinds = all_copies(foes, likeness=lambda foe: stem_of(foe.name))
    alone = {places[0] for _, places in kinds if len(places) == 1}
    for place, foe in enumerate(foes):
        named[place] = foe.replace(name=namer.unique(stem_of(foe.name), place not in alone))
    return tuple(named)
