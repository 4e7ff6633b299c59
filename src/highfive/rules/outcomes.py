"""Every way that a task roll can end: which pair of its dice counts, and how that is judged.

Nothing else knows how a throw of two, three or four dice becomes a verdict.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product
from math import factorial, prod
from typing import Literal, NamedTuple

from highfive.rules.dice import COMBINE, Combine, Die, check_throw
from highfive.rules.task import VERDICTS, Doubles, Roll, Verdict, judge

Keep = Literal["best", "worst", "lowest", "highest"]
BY_VERDICT: tuple[Keep, Keep] = ("best", "worst")
"""With these, the pair that counts depends on the target."""

Faces = tuple[int, ...]


class Reading(NamedTuple):
    """The part of an edition that says what is thrown, and how it is read."""

    dice: tuple[Die, ...]
    keep: Keep
    combine: Combine
    doubles: tuple[Doubles, ...]
    criticals: bool
    karma: bool


class Outcomes:
    """The throws against one target. A failure at or under `near_miss` is partial."""

    def __init__(self, reading: Reading, target: int, near_miss: int) -> None:
        self._dice, self._keep = reading.dice, reading.keep
        judged = _judged_pairs(reading, target, near_miss)
        self._ranks = {pair: _rank(roll) for pair, roll in judged.items()}

        ways: Counter[Faces] = Counter()
        examples: dict[Faces, Faces] = {}
        for faces, count in _distinct_throws(tuple(die.size for die in self._dice)):
            pair = self._pair_that_counts(faces)
            ways[pair] += count
            examples.setdefault(pair, faces)
        self.total = ways.total()
        self.wins = sum(count for pair, count in ways.items() if judged[pair].success)
        self._rolls = {pair: roll.replace(wins=self.wins) for pair, roll in judged.items()}
        self.counted = tuple((self._roll(examples[pair]), count) for pair, count in ways.items())
        """A roll for each pair that can count, and how many of the throws end like it."""

    def resolve(self, faces: Sequence[int]) -> Roll:
        """Judge a face for each die. Their order matters only if the dice differ."""
        return self._roll(check_throw(faces, self._dice))

    def shares(self) -> dict[Verdict, Fraction]:
        """The chance of each verdict, from the worst to the best."""
        ways = dict.fromkeys(VERDICTS, 0)
        for roll, count in self.counted:
            ways[roll.verdict] += count
        return {verdict: Fraction(count, self.total) for verdict, count in ways.items()}

    def preferred(self) -> list[Roll]:
        """A roll for each pair that can count. Of those within a throw, the first listed does."""
        pairs, keep = sorted(roll.dice for roll, _ in self.counted), self._keep
        if len(self._dice) > 2 and keep in BY_VERDICT:
            pairs.sort(key=self._ranks.__getitem__, reverse=keep == "best")
        elif len(self._dice) > 2:
            pairs.sort(key=lambda pair: list(map(self._by_count, pair)), reverse=keep == "highest")
        return [self._rolls[pair] for pair in pairs]

    def _by_count(self, face: int) -> tuple[int, int]:
        return self._dice[0].count(face), face

    def _roll(self, faces: Faces) -> Roll:
        if len(faces) == 2:
            return self._rolls[faces]
        pair, dropped = self._pair_that_counts(faces), list(faces)
        for face in pair:
            dropped.remove(face)
        return self._rolls[pair].replace(dropped=tuple(dropped))

    def _pair_that_counts(self, faces: Faces) -> Faces:
        if len(faces) == 2:
            return faces
        keep = self._keep
        if keep in BY_VERDICT:
            pick = max if keep == "best" else min
            return pick(combinations(sorted(faces), 2), key=self._ranks.__getitem__)
        by_count = sorted(faces, key=self._by_count)
        return tuple(by_count[:2] if keep == "lowest" else by_count[-2:])


def _judged_pairs(reading: Reading, target: int, near_miss: int) -> dict[Faces, Roll]:
    """The roll that each pair of faces makes. Its `wins` are yet to be counted."""
    one, other = reading.dice[:2]
    judged: dict[Faces, Roll] = {}
    for first, second in product(one.faces, other.faces):
        value = COMBINE[reading.combine](one.count(first), other.count(second))
        success, reason = judge(reading.doubles, target, first, second, value)
        judged[first, second] = Roll(
            dice=(first, second),
            value=value,
            target=target,
            success=success,
            reason=reason,
            critical=reading.criticals and success and value == target > 0,
            karma=int(reading.karma and first == second),
            wins=0,
            die=one,
            combine=reading.combine,
            partial=reason == "product" and target < value <= near_miss,
            second_die=None if other == one else other,
        )
    return judged


def _rank(roll: Roll) -> tuple[int, int, bool]:
    """Higher is better. Of two pairs that are otherwise as good, doubles may earn Karma."""
    return VERDICTS.index(roll.verdict), roll.value, roll.doubles


@lru_cache(maxsize=16)
def _distinct_throws(sizes: tuple[int, ...]) -> list[tuple[Faces, int]]:
    """Each throw, with the number of ways that it falls. Three or more dice are all alike, so
    their order is left out, which makes the 20,736 throws of four d12s into 1,365."""
    faces = [range(1, size + 1) for size in sizes]
    if len(sizes) == 2:
        return [(throw, 1) for throw in product(*faces)]
    return [
        (throw, factorial(len(throw)) // prod(map(factorial, Counter(throw).values())))
        for throw in combinations_with_replacement(faces[0], len(sizes))
    ]
