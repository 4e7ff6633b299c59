"""Throwing the rules in question, beside their exact figures."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from highfive import wording
from highfive.facts.rolls import verdict_of
from highfive.rules.dice import Dice
from highfive.rules.edition import Task
from highfive.rules.task import Roll, Verdict

TIMES = {"once": 1, "hundred": 100}


class Trial(NamedTuple):
    task: Task
    rolls: Sequence[Roll]

    def tally(self) -> list[tuple[Verdict, Fraction, int]]:
        """Each kind of result that can come, best first, with its chance and how often it came."""
        came = Counter(roll.verdict for roll in self.rolls)
        shares = reversed(self.task.shares.items())
        return [(verdict, chance, came[verdict]) for verdict, chance in shares if chance]

    def drawn(self) -> dict[str, object]:
        """The last roll, as a `Throw` of static/dice/throw.js."""
        roll = self.rolls[-1]
        thrown = zip(roll.thrown, roll.faces, strict=True)
        dice = [{"counts": die.counts, "face": face} for die, face in thrown]
        return {
            "purpose": wording.rung(self.task.edition, roll.target),
            "aim": wording.aim(roll.target),
            "dice": dice[: len(roll.dice)],
            "dropped": dice[len(roll.dice) :],
            "sign": wording.sign(roll),
            "value": roll.value,
            "comparison": wording.comparison(roll),
            "flourish": "Doubles!" if roll.by_doubles else "",
            "verdict": wording.verdict(roll),
            "tone": verdict_of(roll),
        }


def throw(task: Task, times: int, dice: Dice) -> Trial:
    return Trial(task, [task.roll(dice) for _ in range(times)])
