"""What a route needs of its request: the campaign, and the seat that asks."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple, Protocol, cast

from litestar import Request
from litestar.exceptions import NotFoundException
from litestar.types import Scope

from highfive.errors import HighFiveError, LimitError
from highfive.game.actions.base import check_takes_part
from highfive.game.errors import ForbiddenError
from highfive.game.state import Seat
from highfive.live.campaign import LiveCampaign
from highfive.live.home.home import Home
from highfive.live.lab import Lab

AnyRequest = Request[Any, Any, Any]


_SITE = "highfive.site"


class Host(Protocol):
    """What only the server that is listening can do."""

    def quit(self) -> None: ...

    def door_to(self, live: LiveCampaign) -> AbstractAsyncContextManager[str]:
        """Serve this campaign alone on a port of its own, on loopback. Gives its address."""


class TooLargeError(LimitError):
    """A request's body is past its limit."""


class Site(NamedTuple):
    """What a request can reach."""

    live: LiveCampaign | None
    """None where the lab runs alone, and where a home has no campaign to give."""
    addresses: Callable[[], list[str]]
    """Where players find the server, likeliest first."""
    lab: Lab
    home: Home | None = None
    """None where one campaign is served alone."""
    path: str = ""
    """Where the campaign is, under each address."""
    refusal: HighFiveError | None = None
    """Why a home has no campaign to give here."""
    host: Host | None = None
    """None where no server of ours is listening."""
    in_browser: bool = False
    """Whether this runs in the visitor's own browser, where each page is a file."""


def with_site(scope: Scope, site: Site) -> Scope:
    """A request that is to be answered from this site, and not the application's own."""
    return cast(Scope, {**scope, _SITE: site})


def site_of(request: AnyRequest) -> Site:
    return cast(Site, request.scope.get(_SITE) or request.app.state.site)


def live_of(request: AnyRequest) -> LiveCampaign:
    site = site_of(request)
    if site.live is None:
        raise site.refusal or NotFoundException
    return site.live


def home_of(request: AnyRequest) -> Home:
    site = site_of(request)
    if site.home is None or site.path:
        raise NotFoundException
    return site.home


def host_of(request: AnyRequest) -> Host:
    host = site_of(request).host
    if host is None:
        raise NotFoundException
    return host


def sender_of(request: AnyRequest) -> str:
    return request.client.host if request.client else ""


def table_addresses(request: AnyRequest) -> list[str]:
    """Where players find this campaign, likeliest first."""
    site = site_of(request)
    addresses = [address + site.path for address in site.addresses()]
    far_away = site.live.far_away.view.address if site.live else ""
    return list(dict.fromkeys([*addresses, far_away])) if far_away else addresses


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


async def body_pieces(request: AnyRequest, most: int, what: str) -> AsyncIterator[bytes]:
    """The body of a request whose route has no limit of its own, refused once it passes `most`."""
    if (request.content_length or 0) > most:
        raise too_large(most, what)
    length = 0
    async for piece in request.stream():
        length += len(piece)
        if length > most:
            raise too_large(most, what)
        yield piece


async def read_body(request: AnyRequest, most: int, what: str) -> bytes:
    return b"".join([piece async for piece in body_pieces(request, most, what)])


def join_url(address: str, code: str) -> str:
    return f"{address}/?code={code}"
