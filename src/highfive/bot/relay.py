"""Following the campaign, and passing each change on to Discord however long that takes."""

import asyncio
import logging
from collections.abc import Iterator

import aiohttp
import discord

from highfive.bot.cards import PrivateCards
from highfive.bot.channel import ChannelWriter
from highfive.bot.copies import SentCopies
from highfive.errors import StoreError
from highfive.live.campaign import LiveCampaign
from highfive.live.subscriptions import Subscription
from highfive.wording import bot_status as words

GATHER_SECONDS = 0.2
"""How long a change waits for others to share its message."""
REST_SECONDS = 0.8
"""The pause after catching up. A channel takes about one message a second."""
SLOW_SECONDS = 8.0
FIRST_RETRY_SECONDS = 1.0
LONGEST_RETRY_SECONDS = 30.0


class Relay:
    """All that the bot sends unasked goes through this, which outlasts any one connection."""

    def __init__(self, live: LiveCampaign) -> None:
        self._live = live
        self._subscription: Subscription | None = None
        self._copies = SentCopies(live)
        self._writer = ChannelWriter(live, self._copies)
        self.cards = PrivateCards(live, self._copies, self._wake)

    def _wake(self) -> None:
        if self._subscription:
            self._subscription.wake()

    def has_work(self) -> bool:
        """Whether there is anything to send, to edit or to delete."""
        try:
            outdated = self._live.links.outdated_copies()
            return bool(outdated) or self._writer.has_work() or self.cards.has_work()
        except Exception:  # Catching up meets it too, and tells the GM.
            return True

    def note_chat(self, channel_id: int) -> None:
        """Someone else has posted a message, which helps to bury any board above it."""
        channel = self._live.links.channel
        if channel and channel.id == channel_id and channel.boards:
            self._live.links.count_chat()
            self._wake()

    async def follow(self, client: discord.Client) -> None:
        """Runs until the campaign closes. It raises only if Discord refuses the token."""
        pauses = retry_pauses()
        with self._live.subscribe("discord") as subscription:
            self._subscription = subscription
            while subscription.open:
                if await self.catch_up(client):
                    pauses = retry_pauses()
                    await asyncio.sleep(REST_SECONDS)
                    # A secret wakes us too. If it began a pause, the next post's delay would tell.
                    while subscription.open and not self.has_work():
                        await subscription.wait()
                    await asyncio.sleep(GATHER_SECONDS)
                else:
                    await asyncio.sleep(next(pauses))

    async def catch_up(self, client: discord.Client) -> bool:
        """Gives whether everything has gone. If not, the GM has been told why."""
        status, problems = self._live.bot, []
        # discord.py waits out rate limits by itself, and must not be cancelled while it does.
        slow = asyncio.get_running_loop().call_later(
            SLOW_SECONDS, status.report, "channel", words.SLOW
        )
        try:
            taking_back = self._copies.revise, self.cards.take_back
            for send in (*taking_back, self._writer.catch_up, self.cards.send_all):
                try:
                    await send(client)
                except Exception as error:
                    if is_wrong_token(error):
                        raise
                    problems.append(self._explain(error, client))
                    if wait := wait_asked_for(error):
                        status.report("channel", words.SLOW)
                        await asyncio.sleep(wait)
        finally:
            slow.cancel()
        if problems:
            status.report("channel", problems[0])
        else:
            status.clear("channel")
        return not problems

    def _explain(self, error: Exception, client: discord.Client) -> str:
        channel = self._live.links.channel
        if channel and isinstance(error, discord.Forbidden):
            in_thread = isinstance(client.get_channel(channel.id), discord.Thread)
            return words.cannot_post(permissions_to_post(in_thread), channel.name)
        if channel and isinstance(error, discord.NotFound):
            return words.channel_gone(channel.name)
        return explain(error)


def permissions_to_post(in_thread: bool) -> list[str]:
    return ["view_channel", "send_messages_in_threads" if in_thread else "send_messages"]


def retry_pauses() -> Iterator[float]:
    pause = FIRST_RETRY_SECONDS
    while True:
        yield pause
        pause = min(pause * 2, LONGEST_RETRY_SECONDS)


def wait_asked_for(error: Exception) -> float:
    """How many seconds Discord has told us to wait before we try again, if it has."""
    if isinstance(error, discord.RateLimited):
        return error.retry_after
    if isinstance(error, discord.HTTPException) and error.status == 429:
        seconds = error.response.headers.get("Retry-After", "")
        return float(seconds) if seconds.isdecimal() else 0
    return 0


def is_wrong_token(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status == 401
    if isinstance(error, discord.ConnectionClosed):
        return error.code == 4004
    return isinstance(error, discord.LoginFailure)


def explain(error: Exception) -> str:
    """A failure that may pass, as the GM is told of it."""
    match error:
        case discord.RateLimited() | discord.HTTPException(status=429):
            return words.SLOW
        case discord.DiscordServerError() | discord.ConnectionClosed():
            return words.DOWN
        case discord.HTTPException():
            return words.refused(error.text or str(error.status))
        case aiohttp.ClientConnectorCertificateError():
            return words.NO_CERTIFICATES
        case aiohttp.ClientError() | OSError():
            return words.UNREACHABLE
        case StoreError():
            return str(error)
    logging.getLogger("highfive").error("The Discord bot met a fault.", exc_info=error)
    return words.FAULT
