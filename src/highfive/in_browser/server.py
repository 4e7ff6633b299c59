"""Answering pages' requests as uvicorn does on a server, but with no network."""

from pathlib import Path
from typing import cast
from urllib.parse import unquote

from litestar.types import Message, ReceiveMessage, Scope
from msgspec import json

from highfive.in_browser import routes
from highfive.in_browser.bridge import Browser, Exchange
from highfive.in_browser.home import BrowserHome
from highfive.in_browser.packages import FetchingRunner
from highfive.live.lab import Lab
from highfive.web.app import create_browser_app
from highfive.web.context import Site
from highfive.web.routing import among_campaigns


class Server:
    def __init__(
        self, browser: Browser, address: str, folder: str, left_for_later: list[str]
    ) -> None:
        """`address` is the site's, with no final slash. The worker fills `folder` and stores it."""
        runner = FetchingRunner(browser, left_for_later)
        home = BrowserHome(Path(folder), runner, browser)
        site = Site(None, lambda: [address], Lab(runner), home, in_browser=True)
        self._app = among_campaigns(create_browser_app(site, routes.router), site, home)

    async def answer(self, exchange: Exchange) -> None:
        unread = [exchange.body.to_bytes()]

        async def receive() -> ReceiveMessage:
            if unread:
                return {"type": "http.request", "body": unread.pop(), "more_body": False}
            await exchange.ended()
            return {"type": "http.disconnect"}

        async def send(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = [(name.decode(), text.decode()) for name, text in message["headers"]]
                exchange.start(message["status"], json.encode(headers).decode())
            elif message["type"] == "http.response.body":
                exchange.write(message["body"], message.get("more_body", False))

        await self._app(_scope_of(exchange), receive, send)


def _scope_of(exchange: Exchange) -> Scope:
    path, _, query = exchange.address.partition("?")
    headers = json.decode(exchange.headers, type=list[tuple[str, str]])
    scope = {
        "type": "http",
        "asgi": {"version": "3.0"},
        "http_version": "1.1",
        "scheme": "https",
        "method": exchange.method,
        "root_path": "",
        "path": unquote(path),
        "raw_path": path.encode(),
        "query_string": query.encode(),
        "headers": [(name.encode(), text.encode()) for name, text in headers],
    }
    return cast(Scope, scope)
