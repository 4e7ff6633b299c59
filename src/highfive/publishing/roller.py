"""Every throw of some rules, judged and worded in advance for static/dice/readings.js.

Three d20s on 62 rungs are half a million throws. So a rating lists only the pairs that can count,
in order of preference. Its wording is shared with the others, with blanks where the numbers go.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from highfive import wording
from highfive.facts.rolls import verdict_of
from highfive.rules.edition import Edition
from highfive.rules.task import Roll
from highfive.wording.facts import VERDICTS

T = TypeVar("T", bound=Hashable)

_FIRST_LETTER = ord("(")
_MOST_RECOUNTED_FACES = 4


class _Shared(Generic[T]):
    """A list that holds each thing once."""

    def __init__(self) -> None:
        self._places: dict[T, int] = {}

    def place_of(self, item: T) -> int:
        return self._places.setdefault(item, len(self._places))

    def items(self) -> list[T]:
        return list(self._places)


def rolls_json(rules: Edition, targets: Sequence[int]) -> Markup:
    """The `Rolls` at some targets, as JSON that can stand in a script element."""
    sums, orders = _Shared[str](), _Shared[str]()
    pairs, readings = _Shared[tuple[int, int]](), _Shared[tuple[str, str, bool, str]]()
    ratings = []
    for target in targets:
        task = rules.against(target)
        rolls = task.outcomes.preferred()
        ratings.append(
            {
                "label": wording.rung(rules, target),
                "aim": f"{wording.aim(target)}, a {wording.percent(task.chance, 0)} chance",
                "target": target,
                "order": orders.place_of(_as_letters(pairs.place_of(r.dice) for r in rolls)),
                "readings": _as_letters(readings.place_of(_reading(roll)) for roll in rolls),
            }
        )
    any_task = rules.with_two_dice().against(0)
    pair_rolls = [any_task.resolve(*pair) for pair in pairs.items()]
    best_trait = max(rules.starting_traits)
    data = {
        "noun": "stars" if rules.unit == "stars" else "trait",
        "dice": [die.counts for die in rules.task_dice],
        "sign": wording.sign(pair_rolls[0]),
        "verdicts": VERDICTS,
        "pairs": [(*roll.dice, roll.value, sums.place_of(_sum(roll))) for roll in pair_rolls],
        "sums": sums.items(),
        "orders": orders.items(),
        "readings": readings.items(),
        "ratings": ratings,
        "usual": min(range(len(targets)), key=lambda place: abs(targets[place] - best_trait)),
    }
    return htmlsafe_json_dumps(data, ensure_ascii=False, separators=(",", ":"))


def _reading(roll: Roll) -> tuple[str, str, bool, str]:
    comparison, reason = (
        _with_blanks(text, value=roll.value, target=roll.target)
        for text in (wording.comparison(roll), wording.reason(roll))
    )
    return verdict_of(roll), comparison, roll.by_doubles, reason


def _sum(roll: Roll) -> str:
    """Where most faces count as something else, the drawn dice are left to show that."""
    text = wording.arithmetic(roll)
    recounted = sum(die.count(face) != face for die in roll.thrown for face in die.faces)
    if recounted > _MOST_RECOUNTED_FACES:
        text = text.partition(" (")[0]
    return _with_blanks(text, first=roll.counts[0], second=roll.counts[1], value=roll.value)


def _with_blanks(text: str, **numbers: int) -> str:
    """`12 is over 6` as `{value} is over {target}`."""
    blanks = {str(number): f"{{{name}}}" for name, number in numbers.items()}
    return re.sub(r"\d+", lambda found: blanks.get(found[0], found[0]), text)


def _as_letters(places: Iterable[int]) -> str:
    """A letter for each number, in under half the room of a list."""
    return "".join(chr(_FIRST_LETTER + place) for place in places)
