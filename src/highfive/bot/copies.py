"""Keeping the log's copies on Discord the same as the log.

A copy is the messages that show some entries. It is written by comparing what each message shows
with what the log says at that moment, and sending or editing the first that differs. So one loop
posts it, carries on after a failure, takes its words back after an undo and restores them after
a redo, and nothing is ever sent from an earlier reading of the log.

Copies whose words can be taken back are remembered in the campaign's file.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import discord

from highfive.bot import markup
from highfive.bot.entries import can_be_taken_back, posts_of
from highfive.bot.posts import Post
from highfive.bot.presses import digest
from highfive.game.state import EVERY_PLAYER
from highfive.live.campaign import LiveCampaign
from highfive.live.discord import Copy
from highfive.wording import bot as words
from highfive.wording import bot_status

REFUSED_FOR_GOOD = (400, 413)
NOT_ALLOWED = (400, 403, 404)

_TAKEN_BACK = Post(markup.small(words.TAKEN_BACK))


@dataclass
class _Writing:
    """A copy that is being written."""

    copy: Copy
    sent: dict[int, Post | None] = field(default_factory=dict)
    """What was sent as each of its messages, or None if any of several tries may have arrived."""


class SentCopies:
    def __init__(self, live: LiveCampaign) -> None:
        self._live, self._links = live, live.links
        self._unfinished: dict[tuple[int, int], _Writing] = {}

    async def post(self, client: discord.Client, copy: Copy) -> Copy:
        """Gives what was posted. After a failure, that is the copy that was begun at this entry."""
        key = copy.channel, copy.first
        if key not in self._unfinished:
            self._unfinished[key] = _Writing(self._links.copy(*key) or copy)
        await self._write(client, self._unfinished[key])
        return self._unfinished.pop(key).copy

    async def revise(self, client: discord.Client) -> None:
        """Edit every copy that an undo or a redo has reached."""
        for copy in self._links.outdated_copies():
            writing = self._unfinished.get((copy.channel, copy.first)) or _Writing(copy)
            try:
                await self._write(client, writing)
            except discord.HTTPException as error:
                linked = self._links.channel
                # The GM is told to give back a missing permission, and then this is tried again.
                will_pass = error.status == 403 and linked and linked.id == copy.channel
                if will_pass or error.status not in NOT_ALLOWED:
                    raise
                self._live.bot.mention(bot_status.NOT_TAKEN_BACK)
                self._links.keep_copy(writing.copy, up_to_date=True)

    async def _write(self, client: discord.Client, writing: _Writing) -> None:
        target = client.get_partial_messageable(writing.copy.channel)
        while True:
            posts, worth_keeping = self._read(writing.copy)
            messages = writing.copy.messages
            # A long card that has been taken back needs fewer messages than it has.
            posts += [_TAKEN_BACK] * (max(len(messages), len(writing.sent)) - len(posts))
            differing = [
                part
                for part, post in enumerate(posts)
                if part >= len(messages) or writing.sent.get(part) != post
            ]
            if messages and (worth_keeping or self._links.copy(target.id, writing.copy.first)):
                self._links.keep_copy(writing.copy, up_to_date=not differing)
            if not differing:
                return
            part = differing[0]
            write = self._edit if part < len(messages) else self._send
            await write(target, writing, part, posts[part])

    def _read(self, copy: Copy) -> tuple[list[Post], bool]:
        """Its messages as they should be, and whether an undo can take back any of their words."""
        if copy.user is None:
            reader = EVERY_PLAYER
            entries = self._live.log_of(reader).entries(copy.first - 1, copy.last - copy.first + 1)
        else:
            user = self._links.user(copy.user)
            reader = self._live.game.seats.get(user.seat if user else "", EVERY_PLAYER)
            private = self._live.log_of(reader).private_after(copy.first - 1)
            entries = [each.entry for each in private if each.position == copy.first]
        if not entries:  # The user has lost the seat that this was for.
            return [], True
        posts = posts_of(entries, partial(self._live.picture_for, reader))
        return posts, any(map(can_be_taken_back, entries))

    async def _send(
        self, target: discord.PartialMessageable, writing: _Writing, part: int, post: Post
    ) -> None:
        # A message whose answer was lost may have arrived. Of those with one nonce, Discord keeps
        # the first and gives its id again.
        copy = writing.copy
        nonce = digest(self._live.id, copy.channel, copy.first, copy.last, part)
        writing.sent[part] = post if writing.sent.get(part, post) == post else None
        if copy.user is None:
            message = await self.send_to_channel(target, post, nonce)
        else:
            message = await target.send(**post.to_send(), nonce=nonce)
        writing.copy = copy._replace(messages=(*copy.messages, message.id))

    async def _edit(
        self, target: discord.PartialMessageable, writing: _Writing, part: int, post: Post
    ) -> None:
        message = target.get_partial_message(writing.copy.messages[part])

        async def edit(post: Post) -> discord.Message:
            return await message.edit(**post.to_edit())

        writing.sent[part] = None
        with suppress(discord.NotFound):  # Someone has deleted it.
            await (edit(post) if writing.copy.user else self._despite_refusal(edit, post))
        writing.sent[part] = post

    async def send_to_channel(
        self, target: discord.PartialMessageable, post: Post, nonce: str
    ) -> discord.Message:
        return await self._despite_refusal(
            lambda each: target.send(**each.to_send(), nonce=nonce), post
        )

    async def _despite_refusal(
        self, write: Callable[[Post], Awaitable[discord.Message]], post: Post
    ) -> discord.Message:
        """What a channel will never take is left out, so that it does not hold up all the rest."""
        try:
            return await write(post)
        except discord.HTTPException as error:
            if post.picture and error.status in (403, 413):
                text = markup.packed([post.text, words.NO_PICTURE])[0]
                message = await self._despite_refusal(write, Post(text))
                if linked := self._links.channel:
                    self._live.bot.mention(bot_status.picture_left_out(linked.name))
            elif error.status in REFUSED_FOR_GOOD:
                self._live.bot.mention(bot_status.message_refused(error.text))
                message = await write(Post(markup.small(words.REFUSED_BY_DISCORD)))
            else:
                raise
            return message
