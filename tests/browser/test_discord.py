"""The GM's walk-through for the Discord bot, against a stand-in for Discord."""

import os

import pytest
from anyio.from_thread import start_blocking_portal

from tests.bot.stand_in import AIMED_AT, TOKEN, standing_in
from tests.browser.driver import LAPTOP
from tests.server import Server


@pytest.fixture
def portal():
    with start_blocking_portal() as portal:
        yield portal


@pytest.fixture
def discord(portal):
    with portal.wrap_async_context_manager(standing_in()) as stand_in:
        yield stand_in


def test_without_the_bot_the_gm_is_shown_how_to_start_it(server, visit, inspect):
    gm = visit(server.links["gm_url"])
    gm.tap("Play on Discord")
    gm.sees("make play ARGS=--discord", "dialog")
    inspect(gm, "off")


def test_the_gm_links_a_channel_and_is_told_of_trouble(portal, discord, visit, inspect, tmp_path):
    environment = os.environ | {"HIGHFIVE_DISCORD_TOKEN": TOKEN, "XDG_CACHE_HOME": str(tmp_path)}
    prelude = AIMED_AT.format(discord)
    with Server(tmp_path / "with-bot", "--discord", prelude=prelude, env=environment) as server:
        server.gm.act("set_up", party="fantasy")
        gm = visit(server.links["gm_url"], LAPTOP)
        gm.sees("Discord: no channel yet")
        gm.tap("Finish setting up")
        assert "permissions=" in gm.page.get_by_text("Invite the bot").get_attribute("href")
        inspect(gm, "code")
        code = gm.page.locator("dialog .code").inner_text()
        portal.call(lambda: discord.command("link", code=code))
        gm.sees("The table plays in #table", "dialog")
        inspect(gm, "linked")
        gm.tap("Take the GM’s seat")
        gm.sees("type /gm and give this code", "dialog")
        inspect(gm, "gm-code")
        gm_code = gm.page.locator("dialog .code").inner_text()
        portal.call(lambda: discord.command("gm", code=gm_code))
        gm.sees("Ann holds the GM’s seat", "dialog")
        inspect(gm, "gm-seat")
        gm.tap("End the GM’s seat there")
        gm.sees("Take the GM’s seat", "dialog")
        gm.tap("Close")

        portal.call(discord.command, "join")
        gm.tap("Players (1)")
        gm.sees("Ann Discord", "dialog")
        inspect(gm, "seats")
        discord.refusal = 403
        gm.tap("Remove Ann")
        gm.tap("Remove the seat")
        gm.tap("Close")
        gm.sees("needs View Channel and Send Messages in #table", "main")
        inspect(gm, "trouble")

        gm.tap("Discord settings")
        gm.tap("Unlink the channel")
        gm.tap("Unlink", exact=True)
        gm.sees("give this code", "dialog")
        assert gm.page.locator("dialog .code").inner_text() != code
        gm.page.close()
