"""The routes under /api with which the GM sets up the Discord bot."""

from litestar import get, post

from highfive.game.view.bot import BotView
from highfive.web.context import AnyRequest, gm_of, live_of
from highfive.web.failures import documented


@get("/discord", responses=documented(401, 403))
async def discord_status(request: AnyRequest) -> BotView:
    """For the GM: how the Discord bot is. The view has the same as `screen.discord`."""
    gm_of(request)
    return live_of(request).bot.view()


@post("/discord/unlink", status_code=200, responses=documented(401, 403, 429, 503))
async def discord_unlink(request: AnyRequest) -> BotView:
    """For the GM: stop playing in the linked channel, and get a new code. Seats stay."""
    live = live_of(request)
    live.count_request(gm_of(request))
    live.bot.link(None)
    return live.bot.view()


@post("/discord/gm-code", status_code=200, responses=documented(401, 403, 409, 429))
async def discord_gm_code(request: AnyRequest) -> BotView:
    """For the GM: get a `gm_code`, with which one Discord user can take the GM's seat."""
    live = live_of(request)
    live.count_request(gm_of(request))
    live.bot.offer_gm_seat()
    return live.bot.view()


@post("/discord/gm-end", status_code=200, responses=documented(401, 403, 429, 503))
async def discord_gm_end(request: AnyRequest) -> BotView:
    """For the GM: take the GM's seat back from its Discord user, and cancel any `gm_code`."""
    live = live_of(request)
    live.count_request(gm_of(request))
    live.bot.end_gm_seat()
    return live.bot.view()


ROUTES = [discord_status, discord_unlink, discord_gm_code, discord_gm_end]
