"""The few routes that only the browser edition has. They are no part of the public API."""

from typing import cast

from litestar import Router, post
from litestar.params import FromPath
from msgspec import Struct

from highfive.in_browser.home import BrowserHome, Entered, Role
from highfive.live.requests import parse
from highfive.web.context import AnyRequest, home_of
from highfive.web.home import Done


class SitRequest(Struct, forbid_unknown_fields=True):
    role: Role | None = None
    """Left out by a page that brings its own token."""


def _home(request: AnyRequest) -> BrowserHome:
    return cast(BrowserHome, home_of(request))


@post("/{campaign:str}/sit", status_code=200)
async def sit(request: AnyRequest, campaign: FromPath[str]) -> Entered:
    return await _home(request).sit_at(campaign, parse(await request.body(), SitRequest).role)


@post("/{campaign:str}/delete", status_code=200)
async def delete(request: AnyRequest, campaign: FromPath[str]) -> Done:
    await _home(request).delete(campaign)
    return Done()


router = Router("/api/campaigns", route_handlers=[sit, delete])
