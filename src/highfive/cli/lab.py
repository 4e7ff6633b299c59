"""`highfive lab`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlencode

import click

from highfive.cli import browser, options, output
from highfive.rules import settings
from highfive.rules.edition import Edition, changes_of


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="H",
    help="0.0.0.0 lets others on your network in.",
)
@options.port(8556)
@click.option(
    "--url", metavar="URL", help="The address that others use, behind a tunnel or a proxy."
)
@click.option("--no-browser", is_flag=True, help="Do not open the lab.")
@options.rules
@options.json
def lab(
    host: str, port: int, url: str | None, no_browser: bool, rules: Edition | None, as_json: bool
) -> None:
    """Try other dice, house rules and fights in the browser.

    This is the odds lab alone: it needs no campaign, and makes no file.

    \b
    Examples:
      highfive lab
      highfive lab --rules five-by-five-2014
      highfive lab --host 0.0.0.0 --no-browser
    """
    # Imported here so that `highfive --help` does not load the server.
    from highfive.live.lab import Lab
    from highfive.live.worker import in_thread
    from highfive.web import network, server
    from highfive.web.context import Site

    public = [network.public_address(url)] if url else []
    with network.listen(host, port) as listener:
        port = listener.getsockname()[1]
        link = network.local_address(host, port)
        if rules:
            link += "/lab?" + urlencode({"rules": settings.dump(changes_of(rules))})

        @asynccontextmanager
        async def announcing() -> AsyncIterator[None]:
            if as_json:
                output.show_json({"url": link})
            else:
                output.say(f"Odds lab  {link}", "", "Ctrl-C stops it.")
            if not no_browser:
                browser.show(link)
            yield

        site = Site(None, lambda: public + network.lan_addresses(host, port), Lab(in_thread))
        server.run(site, listener, announcing())
