"""The slow answers, about a fight. Each is a part of the page that can be asked for alone."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec

from highfive.errors import HighFiveError, LimitError
from highfive.live.lab.errors import FieldError
from highfive.live.lab.question import SIDES, Question
from highfive.live.lab.rule_fields import RULE_FIELDS
from highfive.live.lab.sides import characters_of
from highfive.odds import advice_report, charts, report
from highfive.odds.advice import Advice, advise
from highfive.odds.balance import balance, parse_chance
from highfive.odds.fights import FightOdds, fight_odds
from highfive.rules.character import Character
from highfive.rules.edition import Edition
from highfive.rules.fight import Fight

USUAL_AIM = "80%"
_EFFORT = 0.05
_ADVICE_EFFORT = 0.2
_RUNS = 20_000


class Sides(NamedTuple):
    heroes: tuple[Character, ...]
    foes: tuple[Character, ...]

    def odds(self, rules: Edition, karma: bool = False) -> FightOdds:
        fight = Fight.start(rules, self.heroes, self.foes)
        return fight_odds(fight, runs=_RUNS, seed=0, effort=_EFFORT, karma=karma)

    def odds_if_small_enough(self, rules: Edition, karma: bool = False) -> FightOdds | None:
        try:
            return self.odds(rules, karma)
        except LimitError:
            return None

    def advice(self, rules: Edition) -> Advice:
        try:
            return advise(Fight.start(rules, self.heroes, self.foes), effort=_ADVICE_EFFORT)
        except LimitError:
            raise LimitError(
                "This fight is too large for advice here. Use fewer fighters or less health, or "
                "try `highfive fight advice`."
            ) from None


def sides_of(question: Question) -> Sides:
    return Sides(characters_of(question, "heroes"), characters_of(question, "foes"))


def aim_of(question: Question) -> float:
    try:
        return parse_chance(question["win"] or USUAL_AIM)
    except HighFiveError as error:
        raise FieldError("win", "Fair", str(error)) from None


def _odds(question: Question) -> dict[str, Any]:
    before, after, sides = question.before, question.after, sides_of(question)
    odds = sides.odds(after)
    changed = after.replace(name=before.name) != before
    return {
        "odds": odds,
        "has_karma": after.karma,
        "with_karma": sides.odds_if_small_enough(after, karma=True) if after.karma else None,
        "before": sides.odds_if_small_enough(before) if changed else None,
        "heroes": sides.heroes,
        "lacking": report.lacking(*sides),
        "lengths_chart": charts.lengths_chart(odds),
    }


def _balance(question: Question) -> dict[str, Any]:
    aim, sides = aim_of(question), sides_of(question)
    try:
        found = balance(question.after, sides.heroes, sides.foes, aim, effort=_EFFORT / 4)
    except LimitError:
        raise LimitError(
            "This fight is too large to balance here. Use `highfive fight balance`."
        ) from None
    return {"lines": [each.advice(aim) for each in found]}


def _advice(question: Question) -> dict[str, Any]:
    advice = sides_of(question).advice(question.after)
    return {
        "advice": advice,
        "advice_report": advice_report,
        "advice_chart": charts.advice_chart(advice),
        "has_karma": question.after.karma,
    }


PARTS: dict[str, Callable[[Question], dict[str, Any]]] = {
    "odds": _odds,
    "balance": _balance,
    "advice": _advice,
}
"""Each slow answer by its name, which is also that of the template that shows it."""


def fingerprint(part: str, question: Question) -> str:
    """It changes when anything that a part depends on does, so that the page asks again."""
    fields = ["step", *RULE_FIELDS, *SIDES]
    if part == "balance":
        fields.append("win")
    return sha256(msgspec.json.encode([question[field] for field in fields])).hexdigest()[:16]
