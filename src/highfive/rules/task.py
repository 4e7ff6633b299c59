"""The task roll: how a throw is judged, and two rolls against each other."""

from fractions import Fraction
from typing import Literal

from highfive.rules.dice import USUAL_DIE, Combine, Die
from highfive.rules.record import Record

Doubles = Literal["succeed", "plain", "fail"]
Reason = Literal["product", "doubles", "weakness"]
"""`product` stands for the throw's value, however the dice combine."""
Verdict = Literal["critical success", "success", "failure", "fumble"]
Outcome = Literal["win", "tie", "lose"]


def judge(
    doubles: tuple[Doubles, ...], target: int, first: int, second: int, value: int
) -> tuple[bool, Reason]:
    """Whether a throw succeeds, and which rule decided. All verdicts and odds come from here."""
    if target < 0:
        return first == second, "weakness"
    if first == second and doubles[first - 1] != "plain":
        return doubles[first - 1] == "succeed", "doubles"
    return value <= target, "product"


class Roll(Record, frozen=True):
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
    """How many of all the throws would have succeeded."""
    die: Die = USUAL_DIE
    combine: Combine = "multiply"

    def __str__(self) -> str:
        first, second = self.dice
        needed = "a weakness" if self.target < 0 else f"target {self.target}"
        doubles = " on doubles" if self.by_doubles else ""
        return f"[{first}] [{second}] = {self.value} against {needed}: {self.verdict}{doubles}"

    def __repr__(self) -> str:
        return f"<Roll {self}>"

    @property
    def verdict(self) -> Verdict:
        if self.success:
            return "critical success" if self.critical else "success"
        return "fumble" if self.fumble else "failure"

    @property
    def counts(self) -> tuple[int, int]:
        """What the two faces count as."""
        return self.die.count(self.dice[0]), self.die.count(self.dice[1])

    @property
    def doubles(self) -> bool:
        return self.dice[0] == self.dice[1]

    @property
    def by_doubles(self) -> bool:
        """Whether being doubles decided it."""
        return self.doubles and self.reason != "product"

    @property
    def fumble(self) -> bool:
        return self.reason == "doubles" and not self.success

    @property
    def chance(self) -> Fraction:
        return Fraction(self.wins, self.die.size**2)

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


def oppose(mine: Roll, theirs: Roll) -> Outcome:
    """How an opposed roll ends for the first side."""
    if mine.success and theirs.success:
        return higher(mine.value, theirs.value)
    if mine.success:
        return "win"
    return "lose" if theirs.success else "tie"


def higher(mine: int, theirs: int) -> Outcome:
    """The outcome for the first side when the higher number wins."""
    if mine == theirs:
        return "tie"
    return "win" if mine > theirs else "lose"
