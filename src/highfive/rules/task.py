"""The task roll: how a throw is judged, and two rolls against each other."""

from fractions import Fraction
from math import prod
from typing import Literal, get_args

from highfive.rules.dice import USUAL_DIE, Combine, Die
from highfive.rules.record import Record

Doubles = Literal["succeed", "plain", "fail"]
Reason = Literal["product", "doubles", "weakness"]
"""`product` stands for the throw's value, however the dice combine."""
Verdict = Literal["fumble", "failure", "partial", "success", "critical success"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
"""From the worst to the best."""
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
    """The pair that counts."""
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
    partial: bool = False
    """Whether it is a failure that came near enough to be a "yes, but"."""
    dropped: tuple[int, ...] = ()
    """The faces that did not count."""
    second_die: Die | None = None
    """The second of the pair, if it differs from `die`."""

    def __str__(self) -> str:
        first, second = self.dice
        needed = "a weakness" if self.target < 0 else f"target {self.target}"
        doubles = " on doubles" if self.by_doubles else ""
        dropped = "".join(f" ({face})" for face in self.dropped)
        thrown = f"[{first}] [{second}]{dropped}"
        return f"{thrown} = {self.value} against {needed}: {self.verdict}{doubles}"

    def __repr__(self) -> str:
        return f"<Roll {self}>"

    @property
    def verdict(self) -> Verdict:
        if self.success:
            return "critical success" if self.critical else "success"
        if self.partial:
            return "partial"
        return "fumble" if self.fumble else "failure"

    @property
    def faces(self) -> tuple[int, ...]:
        """All that were thrown, the pair first. `Task.resolve` makes this roll of them again."""
        return *self.dice, *self.dropped

    @property
    def thrown(self) -> tuple[Die, ...]:
        """The die that showed each of `faces`."""
        return self.die, self.second_die or self.die, *(self.die for _ in self.dropped)

    @property
    def counts(self) -> tuple[int, int]:
        """What the two faces count as."""
        return self.thrown[0].count(self.dice[0]), self.thrown[1].count(self.dice[1])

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
        return Fraction(self.wins, prod(die.size for die in self.thrown))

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
            "partial": self.partial,
            "dropped": list(self.dropped),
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
