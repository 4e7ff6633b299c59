"""The task roll, and two task rolls against each other."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from highfive.rules.dice import THROWS, Dice, check_face, count

if TYPE_CHECKING:
    from highfive.rules.edition import Edition

Doubles = Literal["succeed", "plain", "fail"]
Reason = Literal["product", "doubles", "weakness"]
Outcome = Literal["win", "tie", "lose"]


def judge(
    doubles: tuple[Doubles, ...], target: int, first: int, second: int
) -> tuple[bool, Reason]:
    """Whether a throw succeeds, and which rule decided. All verdicts and odds come from here."""
    if target < 0:
        return first == second, "weakness"
    if first == second and doubles[first - 1] != "plain":
        return doubles[first - 1] == "succeed", "doubles"
    return count(first) * count(second) <= target, "product"


@lru_cache(maxsize=1024)
def _wins(doubles: tuple[Doubles, ...], target: int) -> int:
    return sum(judge(doubles, target, *throw)[0] for throw in THROWS)


class Roll(Struct, frozen=True):
    """One task roll, judged."""

    dice: tuple[int, int]
    value: int
    target: int
    success: bool
    reason: Reason
    critical: bool
    karma: int
    """Karma that the roll earns if it stands."""
    wins: int
    """How many of the 36 throws would have succeeded."""

    @property
    def doubles(self) -> bool:
        return self.dice[0] == self.dice[1]

    @property
    def fumble(self) -> bool:
        return self.reason == "doubles" and not self.success

    @property
    def chance(self) -> Fraction:
        return Fraction(self.wins, len(THROWS))

    def as_json(self) -> dict[str, object]:
        """The keys that `highfive roll --json` and the HTTP API share."""
        return {
            "dice": list(self.dice),
            "value": self.value,
            "target": self.target,
            "success": self.success,
            "doubles": self.doubles,
            "critical": self.critical,
            "fumble": self.fumble,
            "chance": str(self.chance),
        }


class Task(Struct, frozen=True):
    """Something to roll for: a rating, moved along the ladder by its modifiers."""

    edition: Edition
    rating: int
    steps: int
    """The modifiers, summed, in rungs."""
    target: int
    stopped: bool
    """Whether the ladder ended before the modifiers did."""

    @property
    def chance(self) -> Fraction:
        return Fraction(_wins(self.edition.doubles, self.target), len(THROWS))

    def resolve(self, first: int, second: int) -> Roll:
        """Judge two faces that were already thrown."""
        rules, target = self.edition, self.target
        first, second = check_face(first), check_face(second)
        success, reason = judge(rules.doubles, target, first, second)
        value = count(first) * count(second)
        return Roll(
            dice=(first, second),
            value=value,
            target=target,
            success=success,
            reason=reason,
            critical=rules.criticals and success and value == target > 0,
            karma=int(rules.karma and first == second),
            wins=_wins(rules.doubles, target),
        )

    def roll(self, dice: Dice) -> Roll:
        """Throw the dice and judge them."""
        return self.resolve(*dice.throw())

    def every_roll(self) -> list[Roll]:
        """All 36 throws, judged, row by row of the 6×6 grid."""
        return [self.resolve(*throw) for throw in THROWS]


def oppose(mine: Roll, theirs: Roll) -> Outcome:
    """How an opposed roll ends for the first side."""
    return higher(*(roll.value if roll.success else -1 for roll in (mine, theirs)))


def higher(mine: int, theirs: int) -> Outcome:
    """The outcome for the first side when the higher number wins."""
    return "win" if mine > theirs else "lose" if mine < theirs else "tie"


def may_reroll(rules: Edition, roll: Roll, karma: int) -> bool:
    """Whether Karma can buy a reroll. `karma` is what was held before the roll."""
    return rules.karma and not roll.success and karma > 0
