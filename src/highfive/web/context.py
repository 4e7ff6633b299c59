"""What a route needs of its request: the campaign, and the seat that asks."""

from collections.abc import Callable
from typing import Any, NamedTuple

from litestar import Request
from litestar.exceptions import NotFoundException

from highfive.errors import LimitError
from highfive.game.actions.base import check_takes_part
from highfive.game.errors import ForbiddenError
from highfive.game.state import Seat
from highfive.live.campaign import LiveCampaign
from highfive.live.lab import Lab

AnyRequest = Request[Any, Any, Any]


class TooLargeError(LimitError):
    """A request's body is past its limit."""


class Site(NamedTuple):
    """What one server serves."""

    live: LiveCampaign | None
    """None where the lab runs alone."""
    addresses: Callable[[], list[str]]
    """Where players find it, likeliest first."""
    lab: Lab


def site_of(request: AnyRequest) -> Site:
    site: Site = request.app.state.site
    return site


def live_of(request: AnyRequest) -> LiveCampaign:
    live = site_of(request).live
    if live is None:
        raise NotFoundException
    return live


def token_of(request: AnyRequest) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def seat_of(request: AnyRequest) -> Seat:
    return live_of(request).holder(token_of(request))


def gm_of(request: AnyRequest) -> Seat:
    """The seat, if it is the GM's."""
    seat = seat_of(request)
    if not seat.gm:
        raise ForbiddenError("Only the GM can see that. Ask the GM.")
    return seat


def taking_part(request: AnyRequest) -> Seat:
    """The seat, unless it is the shared screen's."""
    seat = seat_of(request)
    check_takes_part(seat)
    return seat


def too_large(most: int, what: str) -> TooLargeError:
    return TooLargeError(f"{what} is at most {most:,} bytes. Send less at a time.")


async def read_body(request: AnyRequest, most: int, what: str) -> bytes:
    """The body of a request whose route has no limit of its own, refused once it passes `most`."""
    if (request.content_length or 0) > most:
        raise too_large(most, what)
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > most:
            raise too_large(most, what)
    return bytes(body)


def join_url(address: str, code: str) -> str:
    return f"{address}/?code={code}"
