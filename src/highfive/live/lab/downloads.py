"""The files that the lab makes of a question."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from highfive.live.lab import rolls
from highfive.live.lab.fight import advice_of, odds_of
from highfive.live.lab.question import Question
from highfive.live.lab.sides import sides_of
from highfive.odds import advice_report, charts, compare, report
from highfive.rules import settings
from highfive.rules.edition import changes_of
from highfive.spreadsheet import to_csv

_SVG, _CSV = "image/svg+xml", "text/csv"
_STAKES = 3


class Download(NamedTuple):
    media_type: str
    make: Callable[[Question], str]
    slow: bool = False


def _ladder_table(question: Question) -> str:
    return _csv(*compare.as_table(compare.compare(question.before, question.after), _STAKES))


def _fight_table(question: Question) -> str:
    sides = sides_of(question)
    return _csv(report.HEADINGS, report.as_rows(odds_of(sides), sides.names("hero", "ally")))


def _advice_table(question: Question) -> str:
    return _csv(advice_report.HEADINGS, advice_report.as_rows(advice_of(question)))


def _csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Excel reads a file as UTF-8 only if it begins with a byte-order mark."""
    return "\ufeff" + to_csv(headings, rows)


DOWNLOADS = {
    "house-rules.toml": Download("text/plain", lambda q: settings.dump(changes_of(q.after))),
    "values.svg": Download(_SVG, lambda q: charts.values_chart(q.after)),
    "ladder.svg": Download(_SVG, rolls.ladder_chart),
    "results.svg": Download(_SVG, lambda q: charts.results_chart(q.after)),
    "ladder.csv": Download(_CSV, _ladder_table),
    "fight.svg": Download(_SVG, lambda q: charts.lengths_chart(odds_of(sides_of(q))), slow=True),
    "fight.csv": Download(_CSV, _fight_table, slow=True),
    "advice.svg": Download(_SVG, lambda q: charts.advice_chart(advice_of(q)), slow=True),
    "advice.csv": Download(_CSV, _advice_table, slow=True),
}
