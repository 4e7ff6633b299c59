"""Bringing the linked channel up to date: the public log in order, and then the boards.

One writer posts the game, from the log that every player has, and saves how far it has got.
Replies to commands are private. So the channel is in order, and an outage or a restart needs no
queue.
"""

from contextlib import suppress
from typing import NamedTuple

import discord
from msgspec.structs import replace

from highfive import limits
from highfive.bot import markup
from highfive.bot.boards import awaited_seats, boards_of
from highfive.bot.copies import REFUSED_FOR_GOOD, SentCopies
from highfive.bot.entries import first_batch
from highfive.bot.posts import Post
from highfive.bot.presses import digest
from highfive.game.state import EVERY_PLAYER, GM
from highfive.live.campaign import LiveCampaign
from highfive.live.discord import Channel, Copy, PostedBoard
from highfive.wording import bot as words
from highfive.wording import bot_status

_ENTRIES_AT_A_TIME = 100
_BURIED_AFTER = 6
"""A board with buttons moves to the foot of the channel once so many messages are below it."""


class _Unlinked(Exception):
    """The GM left the channel while a request was on its way."""


class _Wanted(NamedTuple):
    boards: dict[str, Post]
    pings: dict[str, list[int]]
    """For each turn or call, the users whom it waits for and who have asked to be pinged."""


class ChannelWriter:
    def __init__(self, live: LiveCampaign, copies: SentCopies) -> None:
        self._live, self._links, self._copies = live, live.links, copies
        self._boards_shown: dict[int, Post] = {}
        self._last_wanted = _Wanted({}, {})
        """What was wanted when the boards were last brought up to date."""
        self._refused: list[tuple[str, Post]] = []
        """The boards that Discord would not take then. They wait for the next change."""

    def has_work(self) -> bool:
        """Whether anything that the channel shows has changed. No secret makes this true."""
        channel = self._links.channel
        if channel is None:
            return False
        wanted = self._wanted()
        boards = [each for each in wanted.boards.items() if each not in self._refused]
        return (
            channel.told < self._live.log_of(EVERY_PLAYER).last_seq()
            or wanted != self._last_wanted
            or any(_needs_posting(channel, key, post) for key, post in boards)
        )

    async def catch_up(self, client: discord.Client) -> None:
        """If this fails, calling it again carries on from the same place."""
        if self._links.channel is None:
            return
        target = client.get_partial_messageable(self._links.channel.id)
        last = self._live.log_of(EVERY_PLAYER).last_seq()
        with suppress(_Unlinked):
            while (channel := self._linked(target)).told < last:
                await self._post_batch(client, channel)
            await self._update_boards(target)

    def _linked(self, target: discord.PartialMessageable) -> Channel:
        channel = self._links.channel
        if channel is None or channel.id != target.id:
            raise _Unlinked
        return channel

    async def _post_batch(self, client: discord.Client, channel: Channel) -> None:
        log, target = self._live.log_of(EVERY_PLAYER), client.get_partial_messageable(channel.id)
        behind = log.last_seq() - channel.told
        # The margin keeps what is played meanwhile from putting it over the limit again.
        if behind > limits.DISCORD_BACKLOG + _ENTRIES_AT_A_TIME:
            left_out = behind - limits.DISCORD_BACKLOG
            last, count = channel.told + left_out, 1
            note = Post(markup.small(words.left_out(left_out)))
            nonce = digest(self._live.id, channel.id, channel.told)
            await self._copies.send_to_channel(target, note, nonce)
        else:
            batch = first_batch(log.entries(channel.told, _ENTRIES_AT_A_TIME))
            copy = await self._copies.post(client, Copy(channel.id, batch[0].seq, batch[-1].seq))
            last, count = copy.last, len(copy.messages)
        now = self._linked(target)
        self._links.note_progress(
            replace(now, told=max(now.told, last), messages=now.messages + count)
        )

    async def _update_boards(self, target: discord.PartialMessageable) -> None:
        self._last_wanted, self._refused = self._wanted(), []
        wanted, pings = self._last_wanted
        await self._ping(target, pings)
        for key, posted in self._linked(target).boards.items():
            if key not in wanted:
                await self._take_down(target, key, posted)
        for key, post in wanted.items():
            try:
                await self._keep_up(target, key, post)
            except discord.HTTPException as error:
                if error.status not in REFUSED_FOR_GOOD:
                    raise
                self._refused.append((key, post))
                self._live.bot.mention(bot_status.message_refused(error.text))

    def _wanted(self) -> _Wanted:
        public, users = self._live.public_view(), self._links.users()
        if not (public.call or public.fight):
            return _Wanted({}, {})
        seats = {user.seat for user in users}
        seated = [
            self._live.view(seat.id) for seat in self._live.game.players() if seat.id in seats
        ]
        pings = {
            turn: [user.id for user in users if user.pings and user.seat in awaited]
            for turn, awaited in awaited_seats(public, seated).items()
        }
        return _Wanted(boards_of(public, seated, GM in seats), pings)

    async def _ping(self, target: discord.PartialMessageable, pings: dict[str, list[int]]) -> None:
        """Ping each user once for a turn, and forget the turns that have ended."""
        for turn, awaited in pings.items():
            done = self._linked(target).pinged.get(turn, [])
            if users := [user for user in awaited if user not in done]:
                post = Post(words.your_turn([f"<@{user}>" for user in users]), pings=users)
                nonce = digest(self._live.id, target.id, turn, users)
                await self._copies.send_to_channel(target, post, nonce)
                now = self._linked(target)
                pinged = {key: each for key, each in now.pinged.items() if key in pings}
                pinged[turn] = done + users
                self._links.note_progress(replace(now, pinged=pinged, messages=now.messages + 1))

    async def _keep_up(self, target: discord.PartialMessageable, key: str, post: Post) -> None:
        channel = self._linked(target)
        posted = channel.boards.get(key)
        if posted:
            if not _needs_posting(channel, key, post) and await self._edit(target, posted, post):
                return
            await self._take_down(target, key, posted)
        if not post.controls:  # Nobody on Discord has anything to do, and the log tells the rest.
            return
        # The nonce stays the same until a board is known to have arrived, and then never recurs.
        nonce = digest(self._live.id, channel.id, key, channel.last_board)
        message = await target.send(**post.to_send(), nonce=nonce)
        now = self._linked(target)
        boards = now.boards | {key: PostedBoard(message.id, now.messages)}
        self._links.note_progress(replace(now, boards=boards, last_board=message.id))
        if message.content == post.text:
            self._boards_shown[message.id] = post
        else:  # An earlier try had arrived after all.
            await self._edit(target, boards[key], post)

    async def _edit(
        self, target: discord.PartialMessageable, posted: PostedBoard, post: Post
    ) -> bool:
        """Gives False if someone has deleted the message."""
        if self._boards_shown.get(posted.message) != post:
            try:
                await target.get_partial_message(posted.message).edit(**post.to_edit())
            except discord.NotFound:
                return False
            self._boards_shown[posted.message] = post
        return True

    async def _take_down(
        self, target: discord.PartialMessageable, key: str, posted: PostedBoard
    ) -> None:
        with suppress(discord.NotFound):
            await target.get_partial_message(posted.message).delete()
        self._boards_shown.pop(posted.message, None)
        now = self._linked(target)
        boards = {other: each for other, each in now.boards.items() if other != key}
        self._links.note_progress(replace(now, boards=boards))


def _needs_posting(channel: Channel, key: str, post: Post) -> bool:
    """Whether a board has buttons, and is either missing or buried."""
    posted = channel.boards.get(key)
    in_sight = posted and channel.messages - posted.position < _BURIED_AFTER
    return bool(post.controls) and not in_sight
