"""The GM's routes under /api for the prep, and for writing things out as Markdown and sheets."""

from functools import partial
from typing import Annotated, Any, Literal

from litestar import MediaType, Response, get, post
from litestar.params import FromQuery, QueryParameter
from litestar.response import Stream
from msgspec import Struct, to_builtins

from highfive import limits
from highfive.adventures.records import Adventure
from highfive.adventures.write import write_adventure
from highfive.fields import about
from highfive.game.actions.preparing import AdventureFile, AdventureText, AsNew, ToUpdate
from highfive.game.cast import writing
from highfive.game.cast.pasting import text_or_file
from highfive.game.prep import difficulty
from highfive.game.prep.prepared import (
    as_adventure,
    encounters,
    find_adventure,
    find_encounter,
    state,
)
from highfive.game.view.prep import PrepView, ShownAdventure, loading_preview, prep_view
from highfive.game.view.shapes import Odds
from highfive.live.requests import parse
from highfive.odds.sizing import Difficulty, verdict
from highfive.printing.adventures import PrintedCard, print_adventure
from highfive.text import listed
from highfive.web.context import AnyRequest, gm_of, live_of, read_body, seat_of
from highfive.web.downloads import download
from highfive.web.failures import documented

AnAdventure = Annotated[str | None, QueryParameter(description="Its id. Left out, the latest.")]
_REFUSALS = documented(400, 401, 403, 409, 429)
_SHEET_FILES = {
    "text": ("txt", "text/plain"),
    "json": ("json", "application/json"),
    "csv": ("csv", "text/csv"),
}


class AdventurePreviewRequest(Struct, forbid_unknown_fields=True):
    """An adventure's text, or its file."""

    text: AdventureText = ""
    file: AdventureFile | None = None
    adventure: ToUpdate = None
    as_new: AsNew = False


class Resized(Struct):
    """How an encounter would change for a difficulty. Nothing has changed yet."""

    before: float
    heroes_win: float
    reached: Annotated[bool, about("Whether that is within 7 points of the aim.")]
    verdict: str
    changes: Annotated[list[str], about("Empty if it is near enough as it is.")]
    action: Annotated[
        dict[str, Any],
        about("Send this to /api/actions, with an `id` of your own, to make the changes."),
    ]


@get("/prep", responses=documented(401, 403, 429))
async def prepared(request: AnyRequest) -> PrepView:
    """For the GM: the adventures and their encounters."""
    gm_of(request)
    live = live_of(request)
    return await live.worker.run(partial(prep_view, live.game))


@post(
    "/prep/preview",
    status_code=200,
    request_max_body_size=None,
    responses=documented(400, 401, 403, 413, 429),
    opt={"takes": [AdventurePreviewRequest]},
)
async def preview_adventure(request: AnyRequest) -> ShownAdventure:
    """For the GM: what an adventure's text or file holds, and what loading it would change."""
    live = live_of(request)
    live.count_request(gm_of(request))
    body = await read_body(request, limits.ADVENTURE_REQUEST_BYTES, "A request")
    asked = parse(body, AdventurePreviewRequest)
    given = text_or_file(asked.text, asked.file)
    preview = partial(loading_preview, live.game, given, asked.adventure, asked.as_new)
    return await live.worker.run(preview)


@get("/prep/odds", responses=_REFUSALS)
async def encounter_odds(request: AnyRequest, encounter: FromQuery[str]) -> Odds:
    """For the GM: an encounter's odds against the heroes who are here, as they are now."""
    gm_of(request)
    live = live_of(request)
    return await live.odds.of_encounter(live.game, find_encounter(live.game, encounter))


@get("/prep/resize", responses=_REFUSALS)
async def resize(
    request: AnyRequest,
    encounter: FromQuery[str],
    level: Annotated[Difficulty, QueryParameter(name="difficulty")],
) -> Resized:
    """For the GM: what would make an encounter easy, fair or hard."""
    gm_of(request)
    live = live_of(request)
    game = live.game
    found = find_encounter(game, encounter)
    resizing = partial(difficulty.resized, game, found, level)
    sized, in_play, fixed, kept = await live.worker.run(resizing)
    action = {
        "type": "set_foes",
        "encounter": found.id,
        "foes": to_builtins(sized.foes),
        "revision": state(game).revision,
    }
    if kept:
        action["kept"] = kept
    if in_play is not None:
        action["in_play"] = to_builtins(in_play)
    words = verdict(sized, level)
    if fixed and not sized.reached:
        words += " Foes who were met earlier, or added at the table, are not changed: "
        words += f"{listed(fixed, most=6)}."
    return Resized(
        sized.before, sized.heroes_win, sized.reached, words, list(sized.changes), action
    )


@get("/prep.md", media_type="text/markdown", responses=_REFUSALS)
async def adventure_markdown(request: AnyRequest, adventure: AnAdventure = None) -> Stream:
    """For the GM: an adventure as Markdown that loads again. It holds no pictures."""
    written = partial(write_adventure, _adventure(request, adventure))
    text = await live_of(request).worker.run(written)
    return download([text.encode()], "adventure.md", "text/markdown")


@get("/prep.html", media_type=MediaType.HTML, responses=_REFUSALS)
async def adventure_page(request: AnyRequest, adventure: AnAdventure = None) -> Response[str]:
    """For the GM: an adventure as a page to print."""
    live, seat = live_of(request), gm_of(request)
    found = encounters(live.game, find_adventure(live.game, adventure).id)
    cards = [
        [
            PrintedCard(card.text, live.picture_for(seat, card.picture) if card.picture else None)
            for card in encounter.cards
        ]
        for encounter in found
    ]
    printed = partial(print_adventure, _adventure(request, adventure), cards)
    return Response(await live.worker.run(printed), media_type=MediaType.HTML)


def _adventure(request: AnyRequest, adventure_id: str | None) -> Adventure:
    gm_of(request)
    game = live_of(request).game
    return as_adventure(game, find_adventure(game, adventure_id))


@get("/sheets", media_type="text/plain", responses=_REFUSALS)
async def sheets(
    request: AnyRequest,
    what: FromQuery[writing.Group] = "heroes",
    format: FromQuery[Literal["text", "json", "csv"] | None] = None,
) -> Stream:
    """Characters as a sheet file: text, or JSON under house rules. A player gets their own."""
    live, seat = live_of(request), gm_of(request) if what == "foes" else seat_of(request)
    format = format or writing.usual_format(live.game)
    text = await live.worker.run(partial(writing.written, live.game, seat, what, format))
    suffix, media_type = _SHEET_FILES[format]
    data = text.encode("utf-8-sig" if format == "csv" else "utf-8")
    return download([data], f"{what}.{suffix}", media_type)


ROUTES = [
    prepared,
    preview_adventure,
    encounter_odds,
    resize,
    adventure_markdown,
    adventure_page,
    sheets,
]
