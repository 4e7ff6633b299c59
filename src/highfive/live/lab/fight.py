"""The slow answers, about a fight. Each is a part of the page that can be asked for alone."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

import msgspec

from highfive.errors import HighFiveError, LimitError
from highfive.live.lab.question import TYPED_FOR, Question
from highfive.live.lab.rule_fields import RULE_FIELDS, FieldError
from highfive.live.lab.sides import sides_of
from highfive.odds import advice_report, charts, worth
from highfive.odds.advice import Advice, advise
from highfive.odds.balance import balance, parse_chance
from highfive.odds.fights import FightOdds, fight_odds
from highfive.odds.sides import Sides
from highfive.rules.fight import SIDES

USUAL_AIM = "80%"
_EFFORT = 0.05
_ADVICE_EFFORT = 0.2
_RUNS = 20_000


def odds_of(sides: Sides, karma: bool = False) -> FightOdds:
    return fight_odds(sides.fight(), runs=_RUNS, seed=0, effort=_EFFORT, karma=karma)


def _odds_if_small_enough(sides: Sides, karma: bool = False) -> FightOdds | None:
    try:
        return odds_of(sides, karma)
    except LimitError:
        return None


def advice_of(question: Question) -> Advice:
    try:
        return advise(sides_of(question).fight(), effort=_ADVICE_EFFORT)
    except LimitError:
        raise LimitError(
            "This fight is too large for advice here. Use fewer fighters or less health, or "
            "try `highfive fight advice`."
        ) from None


def aim_of(question: Question) -> float:
    try:
        return parse_chance(question["win"] or USUAL_AIM)
    except HighFiveError as error:
        raise FieldError("win", "Fair", str(error)) from None


def _odds(question: Question) -> dict[str, Any]:
    before, after, sides = question.before, question.after, sides_of(question)
    odds = odds_of(sides)
    earlier = None if after.replace(name=before.name) == before else sides_of(question, before)
    return {
        "odds": odds,
        "has_karma": after.karma,
        "with_karma": _odds_if_small_enough(sides, karma=True) if after.karma else None,
        "before": earlier and _odds_if_small_enough(earlier),
        "moves_before": earlier.moves if earlier else (),
        "sides": sides,
        "lengths_chart": charts.lengths_chart(odds),
    }


def _initiative(question: Question) -> dict[str, Any]:
    try:
        return {"sentence": worth.of_initiative(sides_of(question), _RUNS, _EFFORT)}
    except LimitError:
        raise LimitError(
            "This fight is too large to weigh initiative here. Use `highfive rules compare`."
        ) from None


def _balance(question: Question) -> dict[str, Any]:
    aim, sides = aim_of(question), sides_of(question)
    try:
        found = balance(question.after, sides.party(), sides.foes(), aim, effort=_EFFORT / 4)
    except LimitError:
        raise LimitError(
            "This fight is too large to balance here. Use `highfive fight balance`."
        ) from None
    return {"lines": [each.advice(aim) for each in found]}


def _advice(question: Question) -> dict[str, Any]:
    advice = advice_of(question)
    return {
        "advice": advice,
        "advice_report": advice_report,
        "advice_chart": charts.advice_chart(advice),
        "has_karma": question.after.karma,
    }


PARTS: dict[str, Callable[[Question], dict[str, Any]]] = {
    "odds": _odds,
    "initiative": _initiative,
    "balance": _balance,
    "advice": _advice,
}
"""Each slow answer by its name, which is also that of the template that shows it."""


def fingerprint(part: str, question: Question) -> str:
    """A digest of the fields that a part depends on. The page asks again when it changes."""
    fields = ["step", *RULE_FIELDS, *SIDES, *TYPED_FOR.values()]
    if part == "balance":
        fields.append("win")
    return sha256(msgspec.json.encode([question[field] for field in fields])).hexdigest()[:16]
