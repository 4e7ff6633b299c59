"""One roll, beside the d20 package."""

import random
import sys
from collections.abc import Iterator

import d20

from benchmarks.measure import HIGHFIVE, Result, medians, ms, process
from highfive import Dice, edition

EXPRESSION = "(1d6%6)*(1d6%6)<=6"
ROLLS = 10_000


def run() -> Iterator[Result]:
    script = f"import d20; print(d20.roll({EXPRESSION!r}))"
    ours, theirs = medians(
        [process(HIGHFIVE, "roll", "3"), process(sys.executable, "-c", script)], 31
    )
    yield Result(
        "`highfive roll 3` / d20 script, whole process", ours / theirs, ms(ours, theirs), most=0.7
    )

    random.seed(1)
    rules, dice = edition(), Dice(1)
    # Both sides start from text on every roll. Both cache what they have parsed.
    ours, theirs = medians(
        [
            lambda: sum(rules.task("3").roll(dice).success for _ in range(ROLLS)),
            lambda: sum(d20.roll(EXPRESSION).total for _ in range(ROLLS)),
        ],
        5,
    )
    rates = f"{ROLLS / ours:,.0f} against {ROLLS / theirs:,.0f} a second"
    yield Result("Rolls a second / d20's", theirs / ours, rates, least=3)
