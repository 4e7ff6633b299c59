"""The files that the lab makes of a question."""

from collections.abc import Callable
from typing import NamedTuple

from highfive.live.lab import fight, rolls
from highfive.live.lab.question import Question
from highfive.live.lab.sides import sides_of
from highfive.odds import advice_report, charts, compare, report
from highfive.rules import settings
from highfive.rules.edition import changes_of
from highfive.spreadsheet import to_csv

_FOR_EXCEL = "\ufeff"
_STAKES = 3


class Download(NamedTuple):
    media_type: str
    make: Callable[[Question], str]
    solves_the_fight: bool = False


def _rules_file(question: Question) -> str:
    return settings.dump(changes_of(question.after))


def _values_chart(question: Question) -> str:
    return charts.values_chart(question.after)


def _ladder_table(question: Question) -> str:
    rungs = compare.compare(question.before, question.after)
    return _FOR_EXCEL + to_csv(*compare.as_table(rungs, _STAKES))


def _fight_chart(question: Question) -> str:
    return charts.lengths_chart(fight.odds_of(sides_of(question)))


def _fight_table(question: Question) -> str:
    sides = sides_of(question)
    rows = report.as_rows(fight.odds_of(sides), sides.names("hero", "ally"))
    return _FOR_EXCEL + to_csv(report.HEADINGS, rows)


def _advice_chart(question: Question) -> str:
    return charts.advice_chart(fight.advice_of(question))


def _advice_table(question: Question) -> str:
    advice = fight.advice_of(question)
    return _FOR_EXCEL + to_csv(advice_report.HEADINGS, advice_report.as_rows(advice))


DOWNLOADS = {
    "house-rules.toml": Download("text/plain", _rules_file),
    "values.svg": Download("image/svg+xml", _values_chart),
    "ladder.svg": Download("image/svg+xml", rolls.ladder_chart),
    "ladder.csv": Download("text/csv", _ladder_table),
    "fight.svg": Download("image/svg+xml", _fight_chart, solves_the_fight=True),
    "fight.csv": Download("text/csv", _fight_table, solves_the_fight=True),
    "advice.svg": Download("image/svg+xml", _advice_chart, solves_the_fight=True),
    "advice.csv": Download("text/csv", _advice_table, solves_the_fight=True),
}
