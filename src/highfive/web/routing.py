"""Finding the campaign that a request is for, when one server holds several.

Every campaign has the same routes, so one application serves them all. This takes a campaign's path
off the request, and holds the campaign open for as long as the request lasts.
"""

import logging
import re
from contextlib import AsyncExitStack
from typing import cast

from litestar.response.redirect import ASGIRedirectResponse
from litestar.types import ASGIApp, Receive, Scope, Send

from highfive.errors import HighFiveError, StoreError
from highfive.live.home.home import UNDER, USUAL, Home, path_of
from highfive.web.context import Site, with_site

_CAMPAIGN = re.compile(rf"{UNDER}(?P<id>[0-9a-f]+)(?P<rest>/.*)?")
_NEEDS_NO_CAMPAIGN = re.compile(r"/(?:home|join|static|api/(?:campaigns|find|quit|owner))(?:/.*)?")


class CannotOpenError(StoreError):
    """The cause names files on the owner's computer, so it is for the owner alone."""

    code = "closed"

    def __init__(self) -> None:
        super().__init__(
            "That campaign cannot be opened just now. If it was restored, ask for its new code."
        )


def for_one_site(app: ASGIApp, site: Site) -> ASGIApp:
    async def routed(scope: Scope, receive: Receive, send: Send) -> None:
        await app(with_site(scope, site), receive, send)

    return routed


def among_campaigns(app: ASGIApp, site: Site, home: Home) -> ASGIApp:
    async def routed(scope: Scope, receive: Receive, send: Send) -> None:
        campaign, here = USUAL, site
        found = _CAMPAIGN.fullmatch(scope["path"])
        if found and found["id"] != USUAL:
            campaign = found["id"]
            if found["rest"] is None:
                await _add_final_slash(campaign, scope, receive, send)
                return
            here = site._replace(path=path_of(campaign))
            raw_path = scope["raw_path"].removeprefix(here.path.encode())
            scope = cast(Scope, {**scope, "path": found["rest"], "raw_path": raw_path})
        async with AsyncExitStack() as held:
            if not _NEEDS_NO_CAMPAIGN.fullmatch(scope["path"]):
                try:
                    here = here._replace(live=await held.enter_async_context(home.visit(campaign)))
                except StoreError as error:
                    logging.getLogger("highfive").info("%s", error)
                    here = here._replace(refusal=CannotOpenError())
                except HighFiveError as error:
                    here = here._replace(refusal=error)
            await app(with_site(scope, here), receive, send)

    return routed


async def _add_final_slash(campaign: str, scope: Scope, receive: Receive, send: Send) -> None:
    """Pages name their files by relative paths. So does this, to hold under a proxy's sub-path."""
    query = scope["query_string"].decode("latin-1")
    address = f"{campaign}/?{query}" if query else f"{campaign}/"
    await ASGIRedirectResponse(address)(scope, receive, send)
