"""The GM's advice on a fight."""

from typing import Annotated

from msgspec import Struct

from highfive.fields import about
from highfive.game.prep.difficulty import EFFORT
from highfive.odds import advice_report, charts, report
from highfive.odds.advice import Change, advise
from highfive.odds.orders import Order
from highfive.rules.fight import Fight


class FightAdvice(Struct):
    """What matters in a fight, with the keys of `highfive fight advice --json`."""

    heroes_win: float
    changes: tuple[Change, ...]
    best_order: Order
    worst_order: Order
    orders_tried: int
    searched: Annotated[bool, about("Whether there were too many orders to try them all.")]
    text: Annotated[str, about("The most useful change, in a sentence.")]
    method: str
    chart: Annotated[str, about("All of it as an SVG image.")]


def advice_on(fight: Fight) -> FightAdvice:
    found = advise(fight, effort=EFFORT)
    return FightAdvice(
        found.heroes_win,
        found.changes,
        found.best_order,
        found.worst_order,
        found.orders_tried,
        found.searched,
        text=advice_report.headline(found),
        method=f"{advice_report.how(found)} {report.assumptions('focus')}",
        chart=charts.advice_chart(found),
    )
