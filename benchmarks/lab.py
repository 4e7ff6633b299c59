"""The lab's quick answers at the limit on throws, beside those for the usual dice."""

from collections.abc import Callable, Iterator
from itertools import count

from benchmarks.measure import Result, medians, ms, processor_seconds
from highfive.live.lab import rolls
from highfive.live.lab.question import Question

LARGEST = ("3d20", "4d12")
_NAMES = count()


def answering(dice: str) -> Callable[[], object]:
    def answer() -> None:
        # Under a new name nothing is remembered, as after any change of a rule.
        question = Question({"dice": dice, "partial": "1", "name": f"Try {next(_NAMES)}"})
        rolls.dice(question)
        rolls.ladder(question)
        rolls.trial(question, 100)
        _ = rolls.opposed(question).odds

    return answer


def run() -> Iterator[Result]:
    jobs = [answering(dice) for dice in (*LARGEST, "2d6")]
    *largest, usual = medians(jobs, 9, processor_seconds)
    name = "The lab's quick answers, the slower of 3d20 and 4d12 / 2d6"
    yield Result(name, max(largest) / usual, ms(max(largest), usual), most=10)
