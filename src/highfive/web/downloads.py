"""The routes under /api that give a file: a page to print, the export and the log."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from itertools import chain
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from litestar import MediaType, Response, get
from litestar.params import FromQuery, QueryParameter
from litestar.response import Stream

from highfive.errors import HighFiveError
from highfive.game.cast.writing import characters_for
from highfive.printing.sheets import print_page
from highfive.text import quote
from highfive.web.context import AnyRequest, gm_of, live_of, seat_of
from highfive.web.failures import documented

_PAGE_BYTES = 50_000
Zone = Annotated[
    str | None,
    QueryParameter(max_length=64, description="Such as Europe/Oslo. The server's, if left out."),
]


@get("/print", media_type=MediaType.HTML, responses=documented(400, 401, 403, 409, 429))
async def print_(
    request: AnyRequest,
    what: FromQuery[Literal["heroes", "foes", "blank", "reference"]] = "heroes",
    who: FromQuery[str | None] = None,
) -> Response[str]:
    """A page to print. A player's heroes are just their own, and foes are for the GM."""
    seat, live = seat_of(request), live_of(request)
    game = live.game
    heroes = characters_for(game, seat, "heroes", who) if what == "heroes" else []
    foes = characters_for(game, seat, "foes", who) if what == "foes" else []
    page = await live.worker.run(
        lambda: print_page(
            game.rules, heroes, foes, blank=what == "blank", reference=what == "reference"
        )
    )
    return Response(page, media_type=MediaType.HTML)


@get("/export", responses=documented(401, 403))
async def export(request: AnyRequest) -> Stream:
    """For the GM: the whole campaign, as `highfive table import` reads it."""
    gm_of(request)
    return download(live_of(request).files.export(), "campaign.json", MediaType.JSON)


@get("/log.md", media_type="text/markdown", responses=documented(400, 401))
async def log_markdown(request: AnyRequest, zone: Zone = None) -> Stream:
    """This seat's log, as Markdown."""
    lines = live_of(request).files.log_markdown(seat_of(request), zone_named(zone))
    return download(map(str.encode, lines), "log.md", "text/markdown")


@get("/log.csv", media_type="text/csv", responses=documented(400, 401))
async def log_csv(request: AnyRequest, zone: Zone = None) -> Stream:
    """This seat's log, as CSV."""
    lines = live_of(request).files.log_csv(seat_of(request), zone_named(zone))
    return download(map(str.encode, chain(["\ufeff"], lines)), "log.csv", "text/csv")


def zone_named(name: str | None) -> ZoneInfo | None:
    if name is None:
        return None
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise HighFiveError(
            f"There is no time zone {quote(name)}. Give one such as Europe/Oslo, or leave it out."
        ) from None


def download(chunks: Iterable[bytes], name: str, media_type: str) -> Stream:
    return attachment(paced(chunks), name, media_type)


async def paced(chunks: Iterable[bytes]) -> AsyncIterator[bytes]:
    """On the loop, which owns the database, but giving way to the game between pages."""
    page = bytearray()
    for chunk in chunks:
        page += chunk
        if len(page) > _PAGE_BYTES:
            yield bytes(page)
            page.clear()
            await asyncio.sleep(0)
    yield bytes(page)


def attachment(pages: AsyncIterator[bytes], name: str, media_type: str) -> Stream:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Stream(pages, media_type=media_type, headers=headers)


ROUTES = [print_, export, log_markdown, log_csv]
