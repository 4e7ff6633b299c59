"""The routes under /api that give seats, and the links that lead to them."""

from contextlib import AsyncExitStack
from functools import partial
from typing import Annotated

import segno
from litestar import get, post
from msgspec import Meta, Struct

from highfive import limits
from highfive.errors import IllegalError
from highfive.fields import about
from highfive.game.actions.base import Id
from highfive.game.state import SCREEN
from highfive.live.far_away import FarAwayView
from highfive.live.home.home import path_of
from highfive.live.requests import parse
from highfive.web.context import (
    AnyRequest,
    gm_of,
    home_of,
    host_of,
    join_url,
    live_of,
    seat_of,
    sender_of,
    site_of,
    table_addresses,
    taking_part,
)
from highfive.web.failures import documented
from highfive.web.network import public_address
from highfive.wording.devices import device_name


class Join(Struct, forbid_unknown_fields=True):
    """A request for a seat."""

    code: Annotated[str, Meta(max_length=40)]
    name: Annotated[str, Meta(min_length=1, max_length=limits.LABEL)]
    id: Annotated[
        Id | None, about("Make it random. A retry with the same one gets the same seat.")
    ] = None


class Joined(Struct, omit_defaults=True):
    """A new token."""

    token: str
    path: Annotated[str, about("The token is for the campaign under this path.")] = ""


class Find(Struct, forbid_unknown_fields=True):
    """Which campaign is wanted."""

    code: Annotated[str, Meta(max_length=40), about("A join code, or a personal link's `of`.")]


class Found(Struct):
    """Where a campaign is."""

    path: str


class Link(Struct):
    """One way for a device to reach the table."""

    address: str
    url: Annotated[str, about("The address with the join code, or with the shared screen's token.")]
    qr: Annotated[str, about("The `url` as a QR code, in a data URI.")]


class Invite(Struct):
    """How players join."""

    code: str
    links: list[Link]
    key: Annotated[
        str, about("Join with this as the `code`, and no limit on wrong codes can be in the way.")
    ]
    far_away: FarAwayView


class FarAwayRequest(Struct, forbid_unknown_fields=True):
    """How far-away players are to reach the table."""

    address: Annotated[
        str | None, about("A tunnel's public address. Left out, cloudflared is started.")
    ] = None


class PersonalLinkRequest(Struct, forbid_unknown_fields=True):
    """Whose personal link is wanted."""

    seat: Annotated[Id | None, about("For the GM: a player's seat. A player gets their own.")] = (
        None
    )


class ScreenLink(Struct):
    """A token for the shared screen, and its link at each of the table's addresses."""

    token: str
    links: list[Link]


@post("/join", status_code=200, responses=documented(400, 403, 413, 429), opt={"takes": [Join]})
async def join(request: AnyRequest) -> Joined:
    """Take a seat. Send a random `id` to make a retry safe."""
    asked = parse(await request.body(), Join)
    site, sender = site_of(request), sender_of(request)
    device = device_name(request.headers.get("user-agent", ""))
    async with AsyncExitStack() as held:
        if site.home and not site.path and not (site.live and site.live.is_invitation(asked.code)):
            campaign = await site.home.find(sender, asked.code)
            live, path = (
                await held.enter_async_context(site.home.visit(campaign)),
                path_of(campaign),
            )
        else:
            live, path = live_of(request), site.path
        return Joined(await live.join(sender, asked.code, asked.name, asked.id, device), path)


@post("/find", status_code=200, responses=documented(400, 403, 409, 429), opt={"takes": [Find]})
async def find(request: AnyRequest) -> Found:
    """Where a join code's campaign is, on a server that holds several."""
    asked = parse(await request.body(), Find)
    return Found(path_of(await home_of(request).find(sender_of(request), asked.code)))


@get("/invite", responses=documented(401, 403))
async def invite(request: AnyRequest) -> Invite:
    """The join code, with each address's link and QR code. Players get it only with no GM."""
    if seat_of(request).id != SCREEN and not live_of(request).game.running.players_rule:
        gm_of(request)
    live = live_of(request)
    code = live.join_code
    links = [_link(address, join_url(address, code)) for address in table_addresses(request)]
    return Invite(code, links, live.invitation_key, live.far_away.view)


def _link(address: str, url: str) -> Link:
    return Link(address, url, segno.make_qr(url).svg_data_uri(light="#fff", omitsize=True))


@post("/gm-link", status_code=200, responses=documented(401, 403, 429, 503))
async def gm_link(request: AnyRequest) -> Joined:
    """For the GM: a new GM token for another device, which `revoke_tokens` can end."""
    live = live_of(request)
    live.count_request(gm_of(request))
    return Joined(await live.mint_gm_token(), site_of(request).path)


@post("/screen-link", status_code=200, responses=documented(401, 403, 429, 503))
async def screen_link(request: AnyRequest) -> ScreenLink:
    """For the GM: a token for the shared screen, which knows only what every player knows."""
    live = live_of(request)
    live.count_request(gm_of(request))
    token, addresses = await live.mint_screen_token(), table_addresses(request)
    return ScreenLink(token, [_link(each, f"{each}/screen#token={token}") for each in addresses])


@post(
    "/personal-link",
    status_code=200,
    responses=documented(400, 401, 403, 409, 429, 503),
    opt={"takes": [PersonalLinkRequest]},
)
async def personal_link(request: AnyRequest) -> Joined:
    """A lasting token for a player's seat, to keep as `#seat=TOKEN`. `shut_out` revokes it."""
    live, seat = live_of(request), taking_part(request)
    live.count_request(seat)
    if wanted := parse(await request.body(), PersonalLinkRequest).seat:
        gm_of(request)
        seat = live.game.seats.get(wanted, seat)
    if not seat.player:
        raise IllegalError("Only a player has a personal link. Say whose `seat` it is for.")
    return Joined(await live.personal_token(seat.id), site_of(request).path)


@post(
    "/far-away",
    status_code=200,
    responses=documented(400, 401, 403, 429),
    opt={"takes": [FarAwayRequest]},
)
async def far_away(request: AnyRequest) -> FarAwayView:
    """For the GM: open this campaign alone to far-away players. `/api/invite` follows its state."""
    live = live_of(request)
    live.count_request(gm_of(request))
    typed = parse(await request.body(), FarAwayRequest).address
    address = None if typed is None else public_address(typed, "A tunnel")
    await live.far_away.start(partial(host_of(request).door_to, live), address)
    return live.far_away.view


@post("/far-away/stop", status_code=200, responses=documented(401, 403, 429))
async def far_away_stop(request: AnyRequest) -> FarAwayView:
    """For the GM: stop the tunnel and close its port. Seats stay."""
    live = live_of(request)
    live.count_request(gm_of(request))
    await live.far_away.stop()
    return live.far_away.view


ROUTES = [invite, gm_link, screen_link, personal_link, far_away, far_away_stop]
WITHOUT_A_SEAT = [join, find]
