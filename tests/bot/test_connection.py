"""The bot's real HTTP and gateway code against a stand-in: all that simcord bypasses."""

import asyncio
import logging
import re
import threading
from types import SimpleNamespace

import pytest
from aiohttp import web
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from discord.http import Route
from yarl import URL

from highfive import limits
from highfive.bot import relay
from highfive.bot.connection import run_bot
from highfive.bot.presses import Press
from highfive.game.cast import pasting
from highfive.live.campaign import LiveCampaign
from highfive.live.requests import TYPES
from highfive.live.worker import in_thread
from highfive.wording import bot_status as words
from tests.bot.simulated import KAYA
from tests.bot.stand_in import ALLOWED, TOKEN, reply, standing_in, until

pytestmark = pytest.mark.anyio


@pytest.fixture
async def discord(monkeypatch):
    async with standing_in() as stand_in:
        monkeypatch.setattr(Route, "BASE", stand_in.url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(stand_in.gateway))
        for pause in ("GATHER", "REST", "FIRST_RETRY", "LONGEST_RETRY"):
            monkeypatch.setattr(relay, f"{pause}_SECONDS", 0.02)
        yield stand_in


class Hosted(SimpleNamespace):
    def start(self):
        self.task = asyncio.create_task(run_bot(self.live, TOKEN, "ITS_PLACE"))

    async def stop(self):
        self.task.cancel()
        await asyncio.wait([self.task])

    @property
    def status(self):
        return self.live.bot.view()

    async def link(self):
        self.start()
        await until(lambda: self.status.state == "connected")
        await self.discord.command("link", code=self.status.code)
        joined = await self.discord.command("join")
        await until(lambda: joined in self.discord.edits and "Ann" in self.discord.text)
        self.seat = self.live.game.players()[0].id

    async def say(self, *numbers):
        for number in numbers:
            await self.live.act("gm", TYPES["say"](id=f"s{number}", text=f"Line {number}."))

    async def has_caught_up(self, count):
        await until(lambda: f"Line {count - 1}." in self.discord.text and not self.status.problems)
        return re.findall(r"Line (\d+)", self.discord.text) == [str(n) for n in range(count)]

    async def start_a_fight(self):
        """Gives the id of its status message."""
        await self.live.act(self.seat, TYPES["paste_hero"](id="hero", text=KAYA))
        await self.live.act("gm", TYPES["add_foes"](id="foes", text="Ogre: Attack ★"))
        await self.live.act("gm", TYPES["start_fight"](id="fight"))
        (board,) = await until(self.boards)
        return board

    def boards(self):
        return [id for id, text in self.discord.posts.items() if "Waiting for" in text]

    def rolls(self):
        return [entry for entry in self.table.log() if "roll" in entry]


@pytest.fixture
async def hosted(discord, table, caplog):
    """No log of the bot's whole life may show the token or a fault, and no thread outlives it."""
    caplog.set_level(logging.DEBUG)
    hosted = Hosted(discord=discord, table=table, live=LiveCampaign(table.campaign, in_thread))
    yield hosted
    await hosted.stop()
    await until(lambda: not any(isinstance(t, KeepAliveHandler) for t in threading.enumerate()))
    records = caplog.get_records("call")
    assert TOKEN not in "".join(map(logging.Formatter().format, records))
    assert [each for each in records if each.name == "highfive" and each.exc_info] == []


async def test_a_wrong_token_stops_the_bot_and_says_where_to_mend_it(discord, hosted, caplog):
    discord.token = "another"
    hosted.start()
    await hosted.task
    (problem,) = hosted.status.problems
    assert hosted.status.state == "stopped" and "Reset Token" in problem and "ITS_PLACE" in problem
    assert problem in caplog.text


@pytest.mark.parametrize("noticed_by", ["the gateway", "a post"])
async def test_a_token_that_is_reset_during_play(discord, hosted, noticed_by):
    await hosted.link()
    discord.token = "another"
    await (discord.hang_up() if noticed_by == "the gateway" else hosted.say(0))
    await hosted.task
    assert hosted.status.problems == [words.wrong_token("ITS_PLACE")]


async def test_discord_is_down_at_the_start(discord, hosted):
    discord.up = False
    hosted.start()
    await until(lambda: hosted.status.problems == [words.UNREACHABLE])
    assert hosted.status.state == "connecting"
    discord.up = True
    await until(lambda: hosted.status.state == "connected" and not hosted.status.problems)


async def test_the_table_plays_through_an_outage_and_the_channel_catches_up(discord, hosted):
    await hosted.link()
    await hosted.say(0)
    assert await hosted.has_caught_up(1)
    discord.up = False
    await discord.hang_up()
    await hosted.say(*range(1, 40))
    await until(lambda: words.UNREACHABLE in hosted.status.problems)
    before = len(discord.posts)
    discord.up = True
    assert await hosted.has_caught_up(40) and len(discord.posts) == before + 1


async def test_a_dropped_gateway_is_resumed_without_a_login(discord, hosted):
    await hosted.link()
    await discord.hang_up()
    await until(lambda: discord.resumes and hosted.status.state == "connected")
    assert discord.logins == 1


async def test_commands_are_registered_only_when_discords_differ(discord, hosted):
    async def requests_in_two_connections():
        before = len(discord.command_requests)
        hosted.start()
        for _ in range(2):
            await until(lambda: hosted.status.state == "connected" and discord.commands)
            helped = await discord.command("help")
            await until(lambda id=helped: id in discord.callbacks)
            await discord.hang_up(code=4010)
            await until(lambda: hosted.status.state == "connecting")
        await hosted.stop()
        return discord.command_requests[before:]

    assert await requests_in_two_connections() == ["GET", "PUT"]
    assert await requests_in_two_connections() == ["GET"]
    del discord.commands[0]["options"][-1]
    assert await requests_in_two_connections() == ["GET", "PUT"]


@pytest.mark.parametrize(
    "refusal",
    [
        lambda: reply({"retry_after": 600}, 429),
        lambda: web.Response(status=429, text="Slow down", headers={"Retry-After": "600"}),
    ],
    ids=["from the API", "from its proxy"],
)
async def test_the_bot_plays_while_it_waits_to_register(discord, hosted, refusal):
    discord.registration_refusal = refusal
    await hosted.link()
    await until(lambda: "in about 10 minutes" in "".join(hosted.status.problems))
    await discord.hang_up(code=4010)
    await until(lambda: discord.logins == 2)
    await hosted.say(0)
    await until(lambda: "Line 0." in discord.text)
    assert discord.command_requests == ["GET", "PUT"]


async def test_logins_are_rationed(discord, hosted, monkeypatch):
    monkeypatch.setattr(limits, "DISCORD_LOGINS", (2, 0.001))
    hosted.start()
    for logins in (1, 2):
        await until(lambda n=logins: discord.logins == n and hosted.status.state == "connected")
        await discord.hang_up(code=4010)
    await until(lambda: hosted.status.problems == [words.TOO_MANY_LOGINS])
    assert discord.logins == 2


@pytest.mark.parametrize(
    ("status", "problem"),
    [
        (403, "needs View Channel and Send Messages in #table"),
        (404, "no longer has the channel #table"),
        (503, "Discord is having trouble"),
        (429, "limiting how fast"),
    ],
)
async def test_a_refusal_is_explained_and_then_made_good(discord, hosted, status, problem):
    await hosted.link()
    discord.refusal = status
    await hosted.say(0, 1)
    await until(lambda: problem in "".join(hosted.status.problems))
    await hosted.say(2)
    discord.refusal = None
    assert await hosted.has_caught_up(3)


async def test_a_long_rate_limit_is_waited_out(discord, hosted):
    async def limit(post, request):
        return reply({"retry_after": 600}, 429)

    await hosted.link()
    discord.on_post, before = limit, discord.attempts
    await hosted.say(0)
    await until(lambda: hosted.status.problems == [words.SLOW])
    await hosted.say(1)
    await asyncio.sleep(0.2)  # ten of this test's pauses between tries
    assert discord.attempts == before + 1


async def test_a_slow_discord_holds_up_nobody(discord, hosted, monkeypatch):
    async def dawdle(post, request):
        await go_on.wait()
        return post()

    await hosted.link()
    monkeypatch.setattr(relay, "SLOW_SECONDS", 0.05)
    discord.on_post, go_on = dawdle, asyncio.Event()
    await hosted.say(0)
    await until(lambda: hosted.status.problems == [words.SLOW])
    await hosted.say(1, 2)
    rolled = await discord.command("roll", what="3")
    await until(lambda: rolled in discord.edits)
    go_on.set()
    assert await hosted.has_caught_up(3)


async def test_a_post_whose_answer_is_lost_is_not_posted_twice(discord, hosted):
    async def lose_the_answer(post, request):
        discord.on_post = None
        answer = post()
        await hosted.say(1)
        request.transport.abort()
        return answer

    await hosted.link()
    discord.on_post, before = lose_the_answer, discord.attempts
    await hosted.say(0)
    assert await hosted.has_caught_up(2) and discord.attempts == before + 3


async def test_a_card_that_is_undone_while_its_answer_is_lost_is_taken_back(discord, hosted):
    async def lose_the_answer(post, request):
        answer = post()
        if "End" in discord.text:
            discord.on_post = None
            await hosted.live.act("gm", TYPES["undo"](id="u"))
            request.transport.abort()
        return answer

    await hosted.link()
    discord.on_post = lose_the_answer
    await hosted.live.act("gm", TYPES["show_card"](id="c", text="Oops " * 700 + "End"))
    await until(lambda: "Undone" in discord.text)
    assert "Oops" not in discord.text and "End" not in discord.text


async def test_chat_alone_moves_the_status_message_once_though_an_answer_is_lost(discord, hosted):
    async def lose_the_answer(post, request):
        discord.on_post = None
        answer = post()
        await hosted.say(0)
        request.transport.abort()
        return answer

    await hosted.link()
    first = await hosted.start_a_fight()
    await until(lambda: hosted.live.links.channel.boards)
    discord.on_post = lose_the_answer
    for _ in range(6):
        await discord.chat()
    assert await hosted.has_caught_up(1)
    assert len(hosted.boards()) == 1 and hosted.boards() != [first]


async def test_a_channel_that_is_linked_in_mid_fight_gets_its_own_status_message(discord, hosted):
    """Discord answers a nonce that it knows with the earlier message, wherever that is."""
    await hosted.link()
    await hosted.start_a_fight()
    for count, channel in enumerate(("21", "22", "22"), 2):
        discord.channel = channel
        hosted.live.bot.link(None)
        await discord.command("link", code=hosted.status.code)
        await until(lambda count=count: len(hosted.boards()) == count)


async def test_a_repeated_interaction_rolls_once(discord, hosted):
    await hosted.link()
    for _ in range(3):
        await discord.command("roll", id="77", what="3")
    await until(lambda: len(discord.edits.get("77", ())) == 3)
    assert len(hosted.rolls()) == 1 and len({str(each) for each in discord.edits["77"]}) == 1


async def test_an_interaction_that_has_expired_does_not_roll(discord, hosted, caplog):
    await hosted.link()
    discord.refuses_callbacks = True
    await discord.command("roll", what="3")
    await until(lambda: "did not take a reply" in caplog.text)
    assert hosted.rolls() == []


async def test_a_channel_that_the_bot_cannot_post_in_is_not_linked(discord, hosted):
    hosted.start()
    await until(lambda: hosted.status.state == "connected")
    code = hosted.status.code
    asked = await discord.command("link", code=code, allowed=ALLOWED - (1 << 11))
    refusal = await until(lambda: discord.callbacks.get(asked))
    assert "needs Send Messages in #table" in refusal["data"]["content"]
    assert (hosted.status.channel, hosted.status.code) == (None, code)


async def test_commands_and_suggestions_keep_to_discords_limits(discord, hosted):
    await hosted.link()
    traits = "\n".join(f"Lore of the {'very ' * 20}far land {n}th: ★★" for n in range(40))
    await hosted.live.act(hosted.seat, TYPES["paste_hero"](id="h", text=f"Name: Kaya\n{traits}"))
    asked = await discord.command("roll", typing="what", what="lore")
    choices = (await until(lambda: discord.callbacks.get(asked)))["data"]["choices"]
    assert len({each["name"] for each in choices}) == 25
    assert all(len(each["name"]) <= 100 and len(each["value"]) <= 100 for each in choices)
    for command in await until(lambda: discord.commands):
        for each in (command, *command["options"]):
            assert 10 < len(each["description"]) <= 100


async def test_a_slow_sheet_is_acknowledged_first_and_blocks_nobody(discord, hosted, monkeypatch):
    def slowly(*arguments, **options):
        assert go_on.wait(20)
        return preview(*arguments, **options)

    await hosted.link()
    preview, go_on = pasting.preview, threading.Event()
    monkeypatch.setattr(pasting, "preview", slowly)
    pasted = await discord.form(Press("paste", hosted.seat).id, sheet=KAYA)
    rolled = await discord.command("roll", what="3")
    await until(lambda: pasted in discord.callbacks and rolled in discord.edits)
    assert pasted not in discord.edits
    go_on.set()
    assert "Kaya" in (await until(lambda: discord.edits.get(pasted)))[0]["content"]
