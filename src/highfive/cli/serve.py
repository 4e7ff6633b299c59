"""`highfive serve`."""

import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from highfive.cli import browser, options, output
from highfive.cli.table import campaign_path
from highfive.errors import HighFiveError
from highfive.rules.edition import Edition
from highfive.text import tidy


@click.command()
@click.argument("file", type=options.FILE, required=False)
@click.option("--host", default="0.0.0.0", metavar="H", help="Listen on one address only.")
@options.port(8555)
@click.option(
    "--url", metavar="URL", help="The address that players use, behind a tunnel or a proxy."
)
@click.option("--no-browser", is_flag=True, help="Do not open the GM's screen.")
@click.option("--discord", is_flag=True, help="Run a Discord bot on the same campaign.")
@options.rules
@options.json
def serve(
    file: Path | None,
    host: str,
    port: int,
    url: str | None,
    no_browser: bool,
    discord: bool,
    rules: Edition | None,
    as_json: bool,
) -> None:
    """Run a live table for everyone's phones.

    FILE is the campaign, and is made if it is new. Without it, the one in your data folder is
    used, so the same command brings everything back next week.

    \b
    Examples:
      highfive serve
      highfive serve pirates.highfive --rules five-by-five-2014
      highfive serve --url https://game.example.org
      highfive serve --discord
    """
    # Imported here so that `highfive --help` does not load the server.
    from highfive.live.campaign import LiveCampaign
    from highfive.live.lab import Lab
    from highfive.live.worker import in_background, in_thread
    from highfive.store.opening import open_campaign
    from highfive.web import network, server
    from highfive.web.context import Site, join_url

    run_bot = _bot_runner() if discord else None
    path, public = campaign_path(file), [network.public_address(url)] if url else []
    with open_campaign(path, rules) as campaign, network.listen(host, port) as listener:
        if rules and rules != campaign.game.rules:
            raise HighFiveError(
                f"{tidy(str(path))} already plays by {campaign.game.rules.name}. Drop --rules and "
                "change them in the GM's Settings, or name a new file."
            )
        port = listener.getsockname()[1]

        def addresses() -> list[str]:
            """These are read each time, as the computer may have changed network."""
            return public + network.lan_addresses(host, port)

        token, code = campaign.mint_gm_token(), campaign.seats.setting("code")
        local = network.local_address(host, port)
        links = {
            "url": local,
            "join_url": join_url(addresses()[0], code),
            "join_code": code,
            "gm_url": f"{local}/gm#token={token}",
            "gm_token": token,
            "file": str(path.resolve()),
        }

        def announce() -> None:
            if as_json:
                output.show_json(links)
            else:
                _welcome(links)
            if not no_browser:
                browser.show(links["gm_url"])

        live = LiveCampaign(campaign, in_thread)

        @asynccontextmanager
        async def hosting() -> AsyncIterator[None]:
            async with live.running(), in_background(run_bot(live)) if run_bot else nullcontext():
                announce()
                yield

        server.run(Site(live, addresses, Lab(in_thread)), listener, hosting())


def _bot_runner() -> Callable[..., Coroutine[Any, Any, None]]:
    """Give the function that runs the bot. Call this early, as it may refuse or ask."""
    if find_spec("discord") is None:
        raise HighFiveError(
            "--discord needs the extra `discord`. In High Five's folder, run "
            '`make play ARGS=--discord`, or `pip install ".[discord]"`.'
        )
    from highfive.bot.connection import run_bot
    from highfive.cli.bot_token import find_token

    token = find_token()
    return partial(run_bot, token=token.secret, kept_in=token.kept_in, set_aside=token.set_aside)


def _welcome(links: dict[str, str]) -> None:
    import segno

    if sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf"):
        segno.make_qr(links["join_url"]).terminal(compact=True, border=2)
    alone = links["join_url"].startswith(("http://127.", "http://localhost", "http://[::1]"))
    advice = (
        "Only this machine can join. For phones, connect it to a network and leave out --host."
        if alone
        else "If a phone cannot connect, put it on the same Wi-Fi (not a guest network), and let "
        "Python through this machine's firewall."
    )
    output.say(
        f"Players   {links['join_url']}  (code {links['join_code']})",
        f"GM only   {links['gm_url']}",
        f"Odds lab  {links['url']}/lab",
        f"Saved in  {tidy(links['file'])}",
        "",
        advice,
        "Ctrl-C stops the table. Everything is saved as it happens.",
    )
