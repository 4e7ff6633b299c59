"""Karma in many runs of a fight at once: spent on every failure while it lasts, and earned.

Whether a roll earned Karma is drawn apart from its value. So where a hit's value is its damage,
both come as often as in play, but not on the same hits.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from highfive.rules.edition import Edition
from highfive.rules.fight import Fighter, Kind

Array = NDArray[Any]


class Karma:
    """What each of the heroes' side holds, by run and fighter. Allies never hold any."""

    def __init__(
        self, rules: Edition, fighters: Sequence[Fighter], runs: int, random: np.random.Generator
    ) -> None:
        self._random = random
        self._earners = np.array([not each.ally for each in fighters])
        self._held = np.tile([each.karma for each in fighters] * self._earners, (runs, 1))
        self._rolls = {
            "initiative": _Rolls(rules, [each.initiative for each in fighters]),
            "attack": _Rolls(rules, [each.attack for each in fighters]),
            "dodge": _Rolls(rules, [each.defense for each in fighters]),
        }

    def roll(self, kind: Kind, runs: Array, who: Array) -> Array:
        """Whether a fighter succeeds in each of these runs, after any rerolls."""
        chance, held = self._rolls[kind].chance[who], self._held[runs, who]
        # Drawing how many failures come first does the work of every reroll at once.
        can_succeed = chance > 0
        failures = self._random.geometric(np.where(can_succeed, chance, 1)) - 1
        success = can_succeed & (failures <= held)
        self._held[runs, who] = np.where(success, held - failures, 0)
        self.earn(kind, runs, who, success)
        return np.asarray(success)

    def earn(self, kind: Kind, runs: Array, who: Array, success: Array) -> None:
        """Pay for those of some rolls that were doubles. Only a roll that stands is paid for."""
        rolls = self._rolls[kind]
        chance = np.where(success, rolls.successes_that_earn[who], rolls.failures_that_earn[who])
        self._held[runs, who] += self._earners[who] & (self._random.random(len(runs)) < chance)

    def keep_runs(self, wanted: Array) -> None:
        self._held = self._held[wanted]


class _Rolls:
    """The chances of one kind of roll, by fighter."""

    def __init__(self, rules: Edition, targets: list[int]) -> None:
        by_target = {target: _shares(rules, target) for target in set(targets)}
        columns = np.array([by_target[target] for target in targets]).T
        self.chance, self.successes_that_earn, self.failures_that_earn = columns


def _shares(rules: Edition, target: int) -> tuple[float, float, float]:
    """The share of throws that succeed, of successes that earn Karma, and of failures that do."""
    outcomes = rules.against(target).outcomes
    earning = {True: 0, False: 0}
    for roll, ways in outcomes.counted:
        earning[roll.success] += roll.karma * ways
    wins, losses = outcomes.wins, outcomes.total - outcomes.wins
    return wins / outcomes.total, earning[True] / max(wins, 1), earning[False] / max(losses, 1)
