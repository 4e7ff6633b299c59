"""Keeping the bot signed in for as long as the table runs.

We reconnect, and do not leave that to discord.py, so that the GM can be told why and logins can
be rationed. Each connection has a new `Bot`.
"""

import asyncio
import logging
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.gateway import KeepAliveHandler

from highfive import limits
from highfive.bot import buttons
from highfive.bot.commands import add_commands
from highfive.bot.registering import Registration
from highfive.bot.relay import Relay, explain, is_wrong_token, retry_pauses, wait_asked_for
from highfive.bot.visit import Visit, replying
from highfive.live.campaign import LiveCampaign
from highfive.live.rates import Rate, TooFastError
from highfive.wording import bot_status as words

PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Bot(discord.Client):
    """One connection to Discord: its commands, its presses, and what the GM is told of it."""

    def __init__(self, live: LiveCampaign, relay: Relay, logins: Rate) -> None:
        super().__init__(
            # Neither is privileged. We hear that a message was sent, without its words.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
        )
        self.has_connected = False
        self._status, self._relay, self._logins = live.bot, relay, logins
        self._visit_of = partial(Visit, live, relay.cards)
        self.tree = app_commands.CommandTree(self)
        add_commands(self.tree, self._visit_of)

    async def setup_hook(self) -> None:
        if self.application and self.application.interactions_endpoint_url:
            self._status.report("application", words.ENDPOINT_SET)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Discord resets the token of a bot that logs in 1,000 times in a day."""
        while True:
            try:
                self._logins.spend("")
                break
            except TooFastError as error:
                self._status.report("connection", words.TOO_MANY_LOGINS)
                await asyncio.sleep(error.seconds)
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_connect(self) -> None:
        self.has_connected = True
        self._introduce()
        self._status.set_state("connected")
        self._status.clear("connection")

    async def on_resumed(self) -> None:
        await self.on_connect()

    async def on_disconnect(self) -> None:
        if not self.is_closed():
            self._status.set_state("connecting")

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._introduce()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._introduce()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._introduce()

    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.user and not message.flags.ephemeral:
            self._relay.note_chat(message.channel.id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            async with replying(self._visit_of(interaction)) as visit:
                await buttons.answer(visit)

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        logging.getLogger("highfive").exception("The Discord bot met a fault.")

    def _introduce(self) -> None:
        assert self.user and self.application_id
        invite = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
        self._status.introduce(self.user.name, invite, invited=bool(self.guilds))


async def run_bot(
    live: LiveCampaign, token: str, kept_in: str, set_aside: Callable[[], bool] = lambda: False
) -> None:
    """Runs until it is cancelled, or Discord refuses the token. Nothing here stops the table.

    `kept_in` says where the token came from, for the message about a wrong one. `set_aside` is
    called on a wrong one, and gives whether the next start will ask for another.
    """
    status, relay, pauses = live.bot, Relay(live), retry_pauses()
    logins = Rate(*limits.DISCORD_LOGINS, words.TOO_MANY_LOGINS)
    registration = Registration(status)
    while True:
        wait = 0.0
        status.set_state("connecting")
        bot = Bot(live, relay, logins)
        try:
            await _stay_connected(bot, relay, registration, token)
        except Exception as error:
            if is_wrong_token(error):
                status.set_state("stopped")
                status.clear("channel")
                status.clear("commands")
                status.report("connection", words.wrong_token(kept_in, will_ask=set_aside()))
                return
            status.set_state("connecting")
            status.report("connection", explain(error))
            wait = wait_asked_for(error)
        if bot.has_connected:
            pauses = retry_pauses()
        await asyncio.sleep(max(wait, next(pauses)))


async def _stay_connected(bot: Bot, relay: Relay, registration: Registration, token: str) -> None:
    """discord.py resumes a dropped session at once. Any other failure is raised."""
    async with bot:
        await bot.login(token)
        jobs = [
            asyncio.create_task(bot.connect(reconnect=False)),
            asyncio.create_task(relay.follow(bot)),
        ]
        registering = asyncio.create_task(registration.complete(bot.tree))
        try:
            done, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for job in (*jobs, registering):
                job.cancel()
            await asyncio.gather(*jobs, registering, return_exceptions=True)
            _end_heartbeats(token)
        for job in done:
            job.result()


def _end_heartbeats(token: str) -> None:
    """discord.py leaves its heartbeat thread running if a connection ends before it logs in."""
    for thread in threading.enumerate():
        if isinstance(thread, KeepAliveHandler) and thread.ws.token == token:
            thread.stop()
