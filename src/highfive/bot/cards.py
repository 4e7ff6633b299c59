"""Entries that are for one player alone. They never touch the channel."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord

from highfive.bot.entries import first_batch
from highfive.bot.posts import Post
from highfive.bot.presses import digest
from highfive.live.campaign import LiveCampaign
from highfive.live.discord import LinkedUser, PrivateEntry
from highfive.wording import bot_status as words


class PrivateCards:
    """They go by direct message or, if Discord refuses that, with the next private reply."""

    def __init__(self, live: LiveCampaign) -> None:
        self._live = live
        self._refused: dict[int, int] = {}
        """For each user who takes no direct messages, the latest entry when that was found."""

    async def send_all(self, client: discord.Client) -> None:
        for user in self._live.links.users():
            waiting = self._waiting_for(user)
            if not waiting or self._refused.get(user.id) == waiting[-1].position:
                continue
            self._refused.pop(user.id, None)
            try:
                await self._send_directly(client, user)
            except discord.HTTPException as error:
                if error.status not in (400, 403, 404):
                    raise
                self._refused[user.id] = waiting[-1].position
        self._tell_the_gm()

    async def hand_over(self, user_id: int, send: Callable[[Post], Awaitable[None]]) -> None:
        """Give a user whatever could not be sent to them directly."""
        user = self._live.links.user(user_id)
        if user is None or user_id not in self._refused:
            return
        for delivery in self._waiting_for(user):
            for post in self._posts(user, delivery):
                await send(post)
            self._live.links.note_told(user.id, delivery.position)
        self._refused.pop(user_id, None)
        self._tell_the_gm()

    async def _send_directly(self, client: discord.Client, user: LinkedUser) -> None:
        direct = await client.create_dm(discord.Object(user.id))
        for delivery in self._waiting_for(user):
            for part, post in enumerate(self._posts(user, delivery)):
                nonce = digest(self._live.id, user.id, delivery.position, part)
                await direct.send(**post.to_send(), nonce=nonce)
            self._live.links.note_told(user.id, delivery.position)

    def _waiting_for(self, user: LinkedUser) -> list[PrivateEntry]:
        seat = self._live.game.seats.get(user.seat)
        return self._live.log_of(seat).private_after(user.told) if seat else []

    def _posts(self, user: LinkedUser, delivery: PrivateEntry) -> list[Post]:
        seat = self._live.game.seats.get(user.seat)
        if seat is None:  # it was removed while an earlier card was on its way
            return []
        return first_batch([delivery.entry], partial(self._live.picture_for, seat)).posts

    def _tell_the_gm(self) -> None:
        users = [user for user in self._live.links.users() if user.id in self._refused]
        if users:
            names = [self._live.seat(user.seat).name for user in users]
            self._live.bot.report("cards", words.cards_wait(names))
        else:
            self._live.bot.clear("cards")
