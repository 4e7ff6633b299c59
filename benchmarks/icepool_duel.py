"""The benchmark duel in icepool, as someone who knows it well would write it.

Each blow is reduced to one simplified die of damage beforehand, and the state is just two healths.
Merging the end states, or simplifying each round, makes it slower.
"""

from fractions import Fraction

import icepool
from icepool import Die, d6


def passes(target: int) -> Die[bool]:
    return icepool.map(lambda a, b: a == b or (a % 6) * (b % 6) <= target, d6, d6).simplify()


def blow(attack: int, defense: int, bonus: int) -> Die[int]:
    lands = passes(attack) > passes(defense)
    return lands.if_else((d6 % 6 + bonus).clip(1), 0).simplify()


def solve() -> Fraction:
    dealt, taken = blow(8, 2, 1 - 1), blow(6, 4, 1)

    def exchange(hero: int, foe: int, hurt: int, harm: int) -> tuple[int, int]:
        if hurt >= hero:
            return 0, foe
        return hero - hurt, max(foe - harm, 0)

    def one_round(hero: int, foe: int) -> object:
        return icepool.map(exchange, hero, foe, taken, dealt) if hero and foe else (hero, foe)

    start = passes(4).if_else(dealt, 0).map(lambda harm: (16, 18 - harm))
    return start.map(one_round, star=True, repeat="inf").marginals[1].probability(0)


if __name__ == "__main__":
    print(float(solve()))
