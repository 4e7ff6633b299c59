"""The GM's advice on a fight."""

from functools import partial
from typing import Annotated

from litestar import get
from litestar.params import FromQuery
from msgspec import Struct

from highfive.errors import IllegalError
from highfive.fields import about
from highfive.game.prep.difficulty import EFFORT
from highfive.live.odds import fight_among
from highfive.odds import advice_report, charts, report
from highfive.odds.advice import Change, advise
from highfive.odds.orders import Order
from highfive.rules.fight import Fight
from highfive.web.context import AnyRequest, gm_of, live_of
from highfive.web.failures import documented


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


@get("/advice", responses=documented(400, 401, 403, 429))
async def advice(request: AnyRequest, who: FromQuery[list[str] | None] = None) -> FightAdvice:
    """For the GM: what matters in a fight among these heroes and foes, or in the running one."""
    live, seat = live_of(request), gm_of(request)
    game = live.game
    fight = fight_among(game, [*{game.find_for(seat, each) for each in who}]) if who else game.fight
    if fight is None:
        raise IllegalError("No fight is running. Start one, or say `who` would be in it.")
    return await live.worker.run(partial(_advice_on, fight))


def _advice_on(fight: Fight) -> FightAdvice:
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
