"""The Litestar application."""

from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from litestar import Litestar, MediaType, Response, Router, get
from litestar.datastructures import MutableScopeHeaders, State
from litestar.exceptions import HTTPException, NotFoundException
from litestar.openapi import OpenAPIConfig
from litestar.params import FromPath
from litestar.response.redirect import ASGIRedirectResponse
from litestar.types import ASGIApp, ControllerRouterHandler, Message, Receive, Scope, Send

from highfive import limits
from highfive.game.errors import ForbiddenError
from highfive.live.home.home import NoCampaignError
from highfive.templating import render
from highfive.web import api, failures, home, lab, openapi
from highfive.web.context import AnyRequest, Site, home_of, live_of, site_of, table_addresses

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_PAGES = ("gm", "home", "join", "lab", "paper", "screen")
# Stated here because on Windows the registry can make `mimetypes` call JavaScript plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@get(["/", "/gm", "/screen", "/paper"], media_type=MediaType.HTML, include_in_schema=False)
async def page(request: AnyRequest) -> Response[str]:
    """Each page of a table is drawn by the script of its name."""
    site, script = site_of(request), request.scope["path"].strip("/") or "player"
    if site.refusal is None:
        return _page(site, script, live_of(request).id)
    if isinstance(site.refusal, NoCampaignError) and script == "player" and not site.path:
        return _page(site, "join")
    return _page(site, "join", notice=str(site.refusal), status=failures.status_of(site.refusal))


@get(["/home", "/join"], media_type=MediaType.HTML, include_in_schema=False)
async def home_page(request: AnyRequest) -> Response[str]:
    """The pages of a home that are of no one campaign."""
    home_of(request)
    return _page(site_of(request), request.scope["path"].strip("/"))


def _page(
    site: Site, script: str, campaign: str = "", notice: str = "", status: int = 200
) -> Response[str]:
    # This is relative, so that it holds under whatever sub-path a proxy adds.
    root = "../" * site.path.count("/") or "./"
    page = render(
        "table.html",
        script=script,
        campaign=campaign,
        notice=notice,
        root=root if site.home else None,
    )
    return Response(page, status_code=status, media_type=MediaType.HTML)


@cache
def _static_files() -> dict[str, Path]:
    """Every file that may be served, under its path in the folder."""
    folder = Path(__file__).parent / "static"
    paths = (path for path in folder.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(folder).as_posix(): path for path in paths}


# A browser asks for /favicon.ico when a page names no icon, as while one is swapped for printing.
@get(["/static/{name:path}", "/favicon.ico"], include_in_schema=False)
async def static(name: FromPath[str] = "icon.svg") -> Response[bytes]:
    path = _static_files().get(name.lstrip("/"))
    if path is None:
        raise NotFoundException
    return Response(path.read_bytes(), media_type=_TYPES[path.suffix])


async def _add_headers(message: Message, _: Scope) -> None:
    if message["type"] == "http.response.start":
        MutableScopeHeaders.from_message(message).update(_HEADERS)


def _is_ours(request: AnyRequest, host: str) -> bool:
    if host == request.headers.get("host"):
        return True
    return host in (urlsplit(each).netloc for each in table_addresses(request))


def _same_site_only(app: ASGIApp) -> ASGIApp:
    """Refuse requests from other sites' pages. They have no token, but could try join codes."""

    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        request: AnyRequest = AnyRequest(scope)
        origin = request.headers.get("origin")
        if origin and not _is_ours(request, origin.partition("://")[2]):
            raise ForbiddenError(
                "That came from another site. Behind a proxy, start the server with --url."
            )
        await app(scope, receive, send)

    return checked


def _without_final_slash(app: ASGIApp) -> ASGIApp:
    """Redirect `/gm/` to `/gm`, since pages name their files by relative paths."""

    async def redirected(scope: Scope, receive: Receive, send: Send) -> None:
        page = scope["path"].strip("/")
        if page in _PAGES and scope["raw_path"].partition(b"?")[0].endswith(b"/"):
            # Relative too, so that it holds under whatever sub-path a proxy adds.
            query = scope["query_string"].decode("latin-1")
            address = f"../{page}?{query}" if query else f"../{page}"
            await ASGIRedirectResponse(address)(scope, receive, send)
        else:
            await app(scope, receive, send)

    return redirected


def create_app(site: Site) -> Litestar:
    return _app(site, [api.router, home.router, page, home_page, static], openapi.description())


def create_browser_app(site: Site, own_routes: Router) -> Litestar:
    """The same routes for the browser edition, whose pages and scripts a file server gives."""
    return _app(site, [api.router, home.router, own_routes], None)


def create_lab_app(site: Site) -> Litestar:
    """The lab alone, with no table."""
    return _app(site, [lab.front_page, static], None)


def _app(
    site: Site, routes: list[ControllerRouterHandler], description: OpenAPIConfig | None
) -> Litestar:
    return Litestar(
        route_handlers=[*routes, lab.router],
        state=State({"site": site}),
        middleware=[_same_site_only, _without_final_slash],
        before_send=[_add_headers],
        exception_handlers={HTTPException: failures.respond, Exception: failures.respond},
        request_max_body_size=limits.REQUEST_BYTES,
        logging_config=None,
        openapi_config=description,
    )
