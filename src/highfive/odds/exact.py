"""Exact chances of single rolls, opposed rolls, scenes and groups."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from highfive.errors import IllegalError, LimitError
from highfive.rules.dice import USUAL_DIE
from highfive.rules.edition import Task
from highfive.rules.hilo import HiLo
from highfive.rules.scene import Scene
from highfive.rules.task import Outcome, Roll, higher, oppose

MOST_IN_GROUP = 200


class Opposed(NamedTuple):
    """The chances of the first side in an opposed roll."""

    win: Fraction
    tie: Fraction
    lose: Fraction


def nearest_d20(chance: Fraction) -> int:
    """The number to roll at or under on a d20 for the nearest chance."""
    return int(chance * 20 + Fraction(1, 2))


def opposed_odds(mine: Task | HiLo, theirs: Task | HiLo) -> Opposed:
    """Two task rolls, or two Hi/Lo rolls, against each other."""
    if isinstance(mine, Task) and isinstance(theirs, Task):
        outcomes: Counter[Outcome] = Counter()
        for (one, ways), (other, other_ways) in product(_distinct(mine), _distinct(theirs)):
            outcomes[oppose(one, other)] += ways * other_ways
    elif isinstance(mine, HiLo) and isinstance(theirs, HiLo):
        throws = USUAL_DIE.throws
        pairs = ((mine.total(*one), theirs.total(*other)) for one in throws for other in throws)
        outcomes = Counter(higher(*pair) for pair in pairs)
    else:
        raise IllegalError("A task roll cannot oppose a Hi/Lo roll. Give two of one kind.")
    total = outcomes.total()
    return Opposed(
        win=Fraction(outcomes["win"], total),
        tie=Fraction(outcomes["tie"], total),
        lose=Fraction(outcomes["lose"], total),
    )


def _distinct(task: Task) -> list[tuple[Roll, int]]:
    """One roll for each value and verdict, with the number of throws that give it."""
    examples: dict[tuple[int, bool], Roll] = {}
    ways: Counter[Roll] = Counter()
    for roll, count in task.outcomes.counted:
        ways[examples.setdefault((roll.value, roll.success), roll)] += count
    return list(ways.items())


def scene_chance(task: Task, scene: Scene | int) -> Fraction:
    """The chance of winning a scene, from its stakes or from any moment, rolling this task."""
    chance = task.chance

    @cache
    def winning(now: Scene) -> Fraction:
        if now.over:
            return Fraction(now.won)
        return chance * winning(now.after(True)) + (1 - chance) * winning(now.after(False))

    return winning(scene if isinstance(scene, Scene) else Scene(scene))


def group_chance(tasks: Sequence[Task], at_least: int) -> Fraction:
    """The chance that at least so many of these tasks succeed."""
    if not 0 <= at_least <= len(tasks):
        raise IllegalError(f"{len(tasks)} rolls cannot give {at_least} successes. Ask for fewer.")
    return sum(successes(tasks)[at_least:], Fraction(0))


def successes(tasks: Sequence[Task]) -> list[Fraction]:
    """The chance of exactly 0, 1, 2, … successes."""
    if len(tasks) > MOST_IN_GROUP:
        raise LimitError(f"A group has at most {MOST_IN_GROUP} rolls. Split it.")
    chances = [Fraction(1)]
    for task in tasks:
        before, chances = chances, [Fraction(0)] * (len(chances) + 1)
        for so_far, chance in enumerate(before):
            chances[so_far] += chance * (1 - task.chance)
            chances[so_far + 1] += chance * task.chance
    return chances
