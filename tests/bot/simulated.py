"""The bot under simcord, beside a campaign that phones and the GM play too."""

from contextlib import ExitStack, asynccontextmanager
from io import BytesIO

import discord
import simcord
from PIL import Image

from highfive import limits
from highfive.bot.connection import Bot
from highfive.bot.registering import register_commands
from highfive.bot.relay import Relay
from highfive.live.campaign import LiveCampaign
from highfive.live.rates import Rate
from highfive.live.worker import in_thread
from highfive.store.opening import open_campaign
from tests.game.playing import Table

KAYA = "Name: Kaya\nAttack ★★★\nNotice ★★\nMedicine ★★★★\nHealth 20\nWeapon +2"
BORIS = "Name: Boris\nAttack ★★\nNotice ★\nHealth 20"


class Room:
    """A Discord server. The tests say when the channel catches up, so that none needs to wait."""

    def __init__(self, path):
        self.path, self._files = path, ExitStack()
        self.open()

    def open(self):
        self.campaign = self._files.enter_context(open_campaign(self.path))
        self.table, self.live = Table(self.campaign), LiveCampaign(self.campaign, in_thread)
        self.relay = Relay(self.live)
        self.bot = Bot(self.live, self.relay, Rate(*limits.DISCORD_LOGINS, ""))

    def close(self):
        self._files.close()

    def furnish(self, env):
        self.env, self.guild = env, env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.lounge = self.guild.create_text_channel("lounge")
        self.gm, self.ann, self.bob = map(self.member, ("Gail", "Ann", "Bob"))

    def member(self, name):
        return self.guild.add_member(self.env.create_user(name))

    async def restart(self):
        """Nothing is kept but the campaign's file, and what Discord holds."""
        before = self.table
        self.close()
        self.open()
        self.table.tokens, self.table._ids = before.tokens, before._ids
        await self.env.restart_bot(self.bot)
        await register_commands(self.bot.tree)

    @property
    def status(self):
        return self.live.view("gm").screen.discord

    async def link(self):
        await self.env.settle()
        return await self.say(self.gm, "link", code=self.status.code)

    async def seat_gm(self):
        self.live.bot.offer_gm_seat()
        return await self.say(self.gm, "gm", code=self.status.gm_code)

    async def say(self, member, command, /, **fields):
        """Use a command in the table's channel, and give the reply."""
        return (await member.slash(self.channel, command, **fields)).response

    async def seat(self, member, sheet):
        preview = await self.paste(member, sheet, await self.say(member, "join"))
        return await self.press(member, preview, "Play ")

    async def paste(self, member, sheet, panel):
        form = await member.click(panel, label="Paste a sheet")
        return (await member.submit_modal(form, {"sheet": sheet})).response

    async def click(self, member, message, start):
        """Click the one button whose label starts this way."""
        (label,) = [label for label in labels(message) if label.startswith(start)]
        return await member.click(message, label=label)

    async def press(self, member, message, start):
        return reply_of(await self.click(member, message, start))

    async def pick(self, member, message, start):
        """Pick the first choice, in any of a message's menus, whose label starts this way."""
        menu, choice = next(
            (menu, choice)
            for menu in controls(message)
            for choice in menu.get("options", ())
            if choice["label"].startswith(start)
        )
        picked = await member.select(message, [choice["value"]], custom_id=menu["custom_id"])
        return reply_of(picked)

    async def catch_up(self):
        done = await self.relay.catch_up(self.bot)
        await self.env.settle()
        return done

    def messages(self):
        """What anyone who looks in on the channel sees."""
        return [each for each in self.channel.history() if not each.flags.ephemeral]

    async def text(self):
        await self.catch_up()
        return plain("\n".join(each.content for each in self.messages()))

    async def boards(self):
        await self.catch_up()
        return [each for each in self.messages() if "My options" in labels(each)]

    async def board(self):
        (board,) = await self.boards()
        return board

    def direct_messages(self, member):
        return member.user.dm_channel.history()

    def picture(self):
        data = BytesIO()
        Image.new("RGB", (4, 4), "teal").save(data, "PNG")
        return self.campaign.add_picture("gm", "image/png", data.getvalue())


def reply_of(result):
    return result.followups[0] if result.followups else result.response


def controls(message):
    rows = message.components
    if isinstance(message, discord.Message):
        rows = [row.to_dict() for row in rows]
    return [control for row in rows for control in row["components"]]


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


def choices(message):
    return [choice["label"] for menu in controls(message) for choice in menu.get("options", ())]


def plain(markup):
    return markup.replace("\\", "")


@asynccontextmanager
async def simulated(path):
    room = Room(path)
    try:
        async with simcord.run(room.bot, settle_timeout=30) as env:
            room.furnish(env)
            await register_commands(room.bot.tree)
            yield room
    finally:
        room.close()
