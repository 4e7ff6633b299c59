"""The routes under /api that play the game. Their names are part of the OpenAPI schema."""

import time
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import Annotated

from litestar import Router, get, post
from litestar.params import FromQuery, HeaderParameter, QueryParameter
from litestar.response import Stream
from msgspec import Struct

from highfive import limits
from highfive.errors import IllegalError
from highfive.fields import about
from highfive.game.actions.base import Pasted, Upload
from highfive.game.cast import pasting
from highfive.game.cast.building import FightTraits, fight_traits
from highfive.game.errors import UnknownError
from highfive.game.log import Entry
from highfive.game.prep import people
from highfive.game.rolls.luck import LuckRow, luck
from highfive.game.view.rulebook import Rulebook, rulebook
from highfive.game.view.shapes import Odds, Reply, View
from highfive.live.advice import FightAdvice, advice_on
from highfive.live.odds import fight_among
from highfive.live.requests import TYPES, is_adventure, parse, parse_action
from highfive.rules.character import Character, Role
from highfive.sheets.preview import ShownSheet
from highfive.web import bot_setup, downloads, joining, prep, story, streams
from highfive.web.context import (
    AnyRequest,
    gm_of,
    live_of,
    read_body,
    seat_of,
    taking_part,
    token_of,
    too_large,
)
from highfive.web.failures import documented

PAGE = 500


class PreviewRequest(Struct, forbid_unknown_fields=True):
    """A sheet's text, or its file."""

    text: Pasted = ""
    file: Upload | None = None
    foes: Annotated[bool, about("Read it as `add_foes` would.")] = False


class FightTraitsRequest(Struct, forbid_unknown_fields=True):
    """A sheet that is being written, and need not be whole."""

    sheet: Character
    unchosen: Annotated[
        tuple[Role, ...], about("The parts for which any spare trait will do.")
    ] = ()


class Log(Struct):
    """A page of a seat's log."""

    entries: list[Entry]
    more: bool


class LuckReport(Struct):
    """The server's dice as a whole, and then each roller."""

    rows: list[LuckRow]


# Routes read their bodies themselves, because Litestar reads them leniently and its errors do not
# name the action. `takes` tells `openapi` what to describe.
@post(
    "/actions",
    status_code=200,
    responses=documented(400, 401, 403, 409, 413, 429, 503),
    request_max_body_size=None,
    opt={"takes": list(TYPES.values())},
)
async def actions(
    request: AnyRequest,
    not_after: Annotated[float | None, HeaderParameter(name="Not-After")] = None,
) -> Reply:
    """Do something. Sending an `id` again gives the first reply. `Not-After` is a Unix time."""
    live, seat = live_of(request), seat_of(request)
    live.count_request(seat)
    # Only an adventure may be larger than other requests, and only the GM sends one.
    most = limits.ADVENTURE_REQUEST_BYTES if seat.gm else limits.REQUEST_BYTES
    body = await read_body(request, most, "A request")
    if len(body) > limits.REQUEST_BYTES and not is_adventure(body):
        raise too_large(limits.REQUEST_BYTES, "A request")
    action = parse_action(body, live.game, seat)
    if not_after is not None and time.time() > not_after:
        if earlier := live.earlier_reply(seat.id, action):
            return earlier
        raise IllegalError("That took too long to reach the table, so it was not done. Try again.")
    return await live.act(seat.id, action, token_of(request))


@post(
    "/preview",
    status_code=200,
    responses=documented(400, 401, 403, 413, 429),
    opt={"takes": [PreviewRequest]},
)
async def preview(request: AnyRequest) -> ShownSheet:
    """What a text or a file holds, as this table would read it. It changes nothing."""
    live = live_of(request)
    seat = taking_part(request)
    live.count_request(seat)
    asked, game = parse(await request.body(), PreviewRequest), live.game

    def read() -> ShownSheet:
        may_name = asked.foes and game.runs_the_table(seat)
        known = people.acquaintances(people.everyone(game)) if may_name else ()
        return pasting.preview(asked.text, asked.file, game.rules, asked.foes, known)

    return await live.worker.run(read)


@post(
    "/fight-traits",
    status_code=200,
    responses=documented(400, 401, 403, 413, 429),
    opt={"takes": [FightTraitsRequest]},
)
async def fight_traits_(request: AnyRequest) -> FightTraits:
    """Which traits a sheet would attack, dodge and roll initiative with. It changes nothing."""
    live_of(request).count_request(taking_part(request))
    asked = parse(await request.body(), FightTraitsRequest)
    return fight_traits(asked.sheet, asked.unchosen)


@get("/view", responses=documented(401))
async def view(request: AnyRequest) -> View:
    """The table as this seat may see it."""
    return live_of(request).view(seat_of(request).id)


@get("/log", responses=documented(400, 401))
async def log(
    request: AnyRequest,
    after: Annotated[int, QueryParameter(ge=0, le=2**53)] = 0,
    limit: Annotated[int, QueryParameter(ge=1, le=PAGE)] = PAGE,
) -> Log:
    """The entries after a `seq`, oldest first."""
    entries = live_of(request).log_of(seat_of(request)).entries(after, limit + 1)
    return Log(entries[:limit], more=len(entries) > limit)


@get("/stream", media_type="text/event-stream", responses=documented(401))
async def stream(request: AnyRequest) -> Stream:
    """Server-Sent Events: the view at once and whenever it changes, and a `heartbeat`."""
    return _event_stream(streams.views(live_of(request), seat_of(request).id, token_of(request)))


@get("/changes", media_type="text/event-stream", responses=documented(401))
async def changes(request: AnyRequest) -> Stream:
    """Server-Sent Events: the `view` at once, then a `patch` for each change, and a `heartbeat`."""
    return _event_stream(streams.changes(live_of(request), seat_of(request).id, token_of(request)))


def _event_stream(events: AsyncIterator[bytes]) -> Stream:
    return Stream(events, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


@get("/rules", responses=documented(401))
async def rules(request: AnyRequest) -> Rulebook:
    """The table's rules: every rating with every modifier, and the short reference."""
    return rulebook(live_of(request).game.rules)


@get("/luck", responses=documented(401))
async def luck_(request: AnyRequest) -> LuckReport:
    """Expected against actual successes."""
    return LuckReport(luck(live_of(request).game))


@get("/odds", responses=documented(400, 401, 403, 429))
async def odds(request: AnyRequest, who: FromQuery[list[str]]) -> Odds:
    """For the GM: the odds of a fight among these heroes and foes, before it starts."""
    live, seat = live_of(request), gm_of(request)
    members = set()
    for each in who:
        with suppress(UnknownError):  # someone who has just been removed is in no fight
            members.add(live.game.find_for(seat, each))
    return await live.odds.among(live.game, list(members))


@get("/advice", responses=documented(400, 401, 403, 429))
async def advice(request: AnyRequest, who: FromQuery[list[str] | None] = None) -> FightAdvice:
    """For the GM: what matters in a fight among these heroes and foes, or in the running one."""
    live, seat = live_of(request), gm_of(request)
    game = live.game
    fight = fight_among(game, [*{game.find_for(seat, each) for each in who}]) if who else game.fight
    if fight is None:
        raise IllegalError("No fight is running. Start one, or say `who` would be in it.")
    return await live.worker.run(partial(advice_on, fight))


async def _check_seat(request: AnyRequest) -> None:
    seat_of(request)


_SEATED = [
    actions,
    preview,
    fight_traits_,
    view,
    log,
    stream,
    changes,
    rules,
    luck_,
    odds,
    advice,
    *joining.ROUTES,
    *story.ROUTES,
    *prep.ROUTES,
    *bot_setup.ROUTES,
    *downloads.ROUTES,
]
router = Router(
    "/api",
    route_handlers=[
        *joining.WITHOUT_A_SEAT,
        Router("", route_handlers=_SEATED, before_request=_check_seat, security=[{"token": []}]),
    ],
)
