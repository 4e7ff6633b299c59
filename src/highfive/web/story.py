"""The routes under /api for pictures, and for looking back."""

from functools import partial
from typing import Annotated

from litestar import Response, get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, QueryParameter
from litestar.response import Stream
from msgspec import Struct

from highfive import limits
from highfive.facts.story import Card
from highfive.fields import about
from highfive.game.cards import private_readers
from highfive.game.view.people import People, people_for
from highfive.game.view.search import SearchResults
from highfive.game.view.shapes import Recap
from highfive.live.search import search
from highfive.web.context import AnyRequest, live_of, read_body, seat_of, taking_part
from highfive.web.downloads import Zone, download, zone_named
from highfive.web.failures import documented

InEvening = Annotated[
    int | None,
    QueryParameter(ge=1, le=2**53, description="Any entry of it. Left out, the last that is over."),
]
Sought = Annotated[
    str,
    QueryParameter(max_length=limits.NAME, description="Words, in any case and with any accents."),
]


class PictureKept(Struct):
    """A picture that actions can now use."""

    picture: str


class Cards(Struct):
    """The cards that a seat has been shown, oldest first."""

    cards: list[Card]
    seen_by: Annotated[
        dict[str, list[str]],
        about("By id, who has seen each private card. A player is told only of themselves."),
    ]


@post(
    "/pictures",
    status_code=200,
    request_max_body_size=None,
    responses=documented(400, 401, 403, 413, 429, 503),
)
async def add_picture(request: AnyRequest) -> PictureKept:
    """Send a picture's bytes as the body. It is shrunk, turned upright and rid of its metadata."""
    live, seat = live_of(request), taking_part(request)
    live.count_request(seat)
    with live.uploads.place():
        data = await read_body(request, limits.PICTURE_BYTES, "A picture")
        return PictureKept(await live.add_picture(seat.id, data))


@get("/pictures/{picture:str}", media_type="image/*", responses=documented(401, 404))
async def picture(request: AnyRequest, picture: FromPath[str]) -> Response[bytes]:
    """A picture that this seat has sent or been shown."""
    found = live_of(request).picture_for(seat_of(request), picture)
    if found is None:
        raise NotFoundException
    return Response(found.data, media_type=found.type)


@get("/cards", responses=documented(401))
async def cards(request: AnyRequest) -> Cards:
    """The cards that this seat has been shown."""
    game, seat = live_of(request).game, seat_of(request)
    return Cards(game.cards_for(seat), private_readers(game, seat))


@get("/people", responses=documented(401, 429))
async def people(request: AnyRequest) -> People:
    """Everyone who is named in the campaign or, for a player, those whom they have met."""
    live, seat = live_of(request), seat_of(request)
    live.count_request(seat)
    return await live.worker.run(partial(people_for, live.game, seat))


@get("/search", responses=documented(400, 401, 429))
async def search_(request: AnyRequest, q: Sought) -> SearchResults:
    """People, things, prep, cards and the story, as far as this seat may see them."""
    live, seat = live_of(request), seat_of(request)
    live.count_request(seat)
    return await search(live, seat, q)


@get("/recap", responses=documented(400, 401))
async def recap(request: AnyRequest, seq: InEvening = None) -> Recap:
    """One evening's story, without the arithmetic. The GM's is what every player saw."""
    return await live_of(request).files.recap(seat_of(request), seq)


@get("/recap.md", media_type="text/markdown", responses=documented(400, 401))
async def recap_markdown(request: AnyRequest, seq: InEvening = None, zone: Zone = None) -> Stream:
    """The same, as Markdown."""
    lines = await live_of(request).files.recap_markdown(seat_of(request), seq, zone_named(zone))
    return download(map(str.encode, lines), "recap.md", "text/markdown")


ROUTES = [add_picture, picture, cards, people, search_, recap, recap_markdown]
