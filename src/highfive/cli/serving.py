"""What `highfive serve` does, apart from reading its options."""

import logging
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from highfive.cli import browser, hosting, output
from highfive.cli.hosting import Bot, Listening
from highfive.errors import HighFiveError, RunningError, StoreError
from highfive.live.campaign import LiveCampaign
from highfive.live.home.home import USUAL, Home, PutAwayError
from highfive.live.worker import in_background, in_thread
from highfive.rules.edition import Edition
from highfive.store.home.shelf import USUAL_NAME
from highfive.store.opening import open_campaign
from highfive.text import tidy
from highfive.web import network, server
from highfive.web.context import join_url

Links = dict[str, str | None]
_OF_A_TABLE = ("join_url", "join_code", "gm_url", "gm_token", "file")


class Serving(NamedTuple):
    """The options of `highfive serve`."""

    host: str
    port: int
    public: list[str]
    rules: Edition | None
    bot: Bot | None
    show_browser: bool
    as_json: bool


def serve_file(path: Path, asked: Serving) -> None:
    with (
        open_campaign(path, asked.rules) as campaign,
        network.listen(asked.host, asked.port) as listener,
    ):
        live, listening = (
            LiveCampaign(campaign, in_thread),
            Listening(listener, asked.host, asked.public),
        )

        @asynccontextmanager
        async def evening() -> AsyncIterator[None]:
            links: Links = {"url": listening.local}
            links |= await _table_links(live, path, listening, asked)
            async with live.running(), AsyncExitStack() as stack:
                if asked.bot:
                    await stack.enter_async_context(in_background(asked.bot.run(live)))
                _announce(links, links["gm_url"], asked)
                yield

        server.run(listening.site(live=live), listener, evening())


def serve_folder(folder: Path, asked: Serving) -> None:
    with (
        hosting.claimed(folder, asked.bot) as home,
        network.listen(asked.host, asked.port) as listener,
    ):
        listening = Listening(listener, asked.host, asked.public)

        @asynccontextmanager
        async def evening() -> AsyncIterator[None]:
            async with hosting.running(home, listening) as token:
                links: Links = {"url": listening.local}
                links |= await _usual_links(home, folder, listening, asked)
                links |= {
                    "home_url": hosting.home_url(listening.local, token),
                    "owner_token": token,
                }
                await home.resume_bot()
                if asked.bot and home.bot.campaign is None and links["gm_token"]:
                    await home.bot.play_in(USUAL)
                first = await home.only_new_campaign()
                _announce(links, hosting.home_url(listening.local, token, open=first), asked)
                yield

        server.run(listening.site(home=home), listener, evening())


async def _usual_links(home: Home, folder: Path, listening: Listening, asked: Serving) -> Links:
    """Those of the campaign at `/`. If it cannot be opened, the others are still served."""
    try:
        await home.open_usual(asked.rules)
    except RunningError:
        raise
    except (StoreError, PutAwayError) as error:
        logging.getLogger("highfive").warning("%s is not open. %s", USUAL_NAME, error)
        return dict.fromkeys(_OF_A_TABLE)
    async with home.visit(USUAL) as live:
        return await _table_links(live, folder / USUAL_NAME, listening, asked)


async def _table_links(
    live: LiveCampaign, path: Path, listening: Listening, asked: Serving
) -> Links:
    if asked.rules and asked.rules != live.game.rules:
        raise HighFiveError(
            f"{tidy(str(path))} already plays by {live.game.rules.name}. Drop --rules and "
            "change them in the GM's Settings, or name a new file."
        )
    token = await live.mint_gm_token()
    return {
        "join_url": join_url(listening.addresses()[0], live.join_code),
        "join_code": live.join_code,
        "gm_url": f"{listening.local}/gm#token={token}",
        "gm_token": token,
        "file": str(path.resolve()),
    }


def _announce(links: Links, page: str | None, asked: Serving) -> None:
    if asked.as_json:
        output.show_json(links)
    else:
        _welcome(links)
    if page and asked.show_browser:
        browser.show(page)


def _welcome(links: Links) -> None:
    import segno

    lines, advice = [], []
    if joining := links["join_url"]:
        if sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf"):
            segno.make_qr(joining).terminal(compact=True, border=2)
        lines += [
            f"Players   {joining}  (code {links['join_code']})",
            f"GM only   {links['gm_url']}",
        ]
        advice.append(_advice(joining))
    if home := links.get("home_url"):
        lines.append(f"Home      {home}")
    lines.append(f"Odds lab  {links['url']}/lab")
    if file := links["file"]:
        lines.append(f"Saved in  {tidy(file)}")
    output.say(*lines, "", *advice, "Ctrl-C stops the table. Everything is saved as it happens.")


def _advice(joining: str) -> str:
    if joining.startswith(("http://127.", "http://localhost", "http://[::1]")):
        return (
            "Only this machine can join. For phones, connect it to a network and leave out --host."
        )
    return (
        "If a phone cannot connect, put it on the same Wi-Fi (not a guest network), and let "
        "Python through this machine's firewall."
    )
