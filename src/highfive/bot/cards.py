"""Entries that are for one player alone. They never touch the channel.

They go by direct message or, if Discord refuses that, with the player's next private reply. A card
in such a reply can be deleted only with its interaction's token, which lasts for 15 minutes and
is kept in memory alone.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import discord

from highfive.bot.copies import NOT_ALLOWED, SentCopies
from highfive.bot.entries import card_posts, card_shown, posts_of
from highfive.facts.story import Card
from highfive.game.log import Entry
from highfive.game.state import Seat
from highfive.live.campaign import LiveCampaign
from highfive.live.discord import Copy, LinkedUser, PrivateEntry
from highfive.wording import bot_status as words

_TOKEN_LASTS = 15 * 60


class _Handed(NamedTuple):
    """A private reply that shows a card, or a part of one."""

    seat: str
    card: str
    token: str
    message: int
    until: float


class PrivateCards:
    def __init__(self, live: LiveCampaign, copies: SentCopies, wake: Callable[[], None]) -> None:
        """`wake` has the relay look for work."""
        self._live, self._copies, self._wake = live, copies, wake
        self._refused: dict[int, int] = {}
        """For each user who takes no direct messages, the latest entry when that was found."""
        self._handed: list[_Handed] = []

    def has_work(self) -> bool:
        lost_seat = not all(map(self._seat_of, self._refused))
        can_send = any(map(self._can_send, self._live.links.users()))
        return lost_seat or can_send or bool(self._to_take_back())

    async def send_all(self, client: discord.Client) -> None:
        for user in self._live.links.users():
            if not self._can_send(user):
                continue
            self._refused.pop(user.id, None)
            latest = self._waiting_for(user.id)[-1].position
            try:
                await self._send_directly(client, user.id)
            except discord.HTTPException as error:
                if error.status not in NOT_ALLOWED:
                    raise
                self._refused[user.id] = latest
        self._tell_the_gm()

    async def hand_over(self, interaction: discord.Interaction) -> None:
        """Give a user whatever could not be sent to them directly."""
        user_id = interaction.user.id
        given: list[Entry] = []
        if user_id not in self._refused:
            return
        while (seat := self._seat_of(user_id)) and (waiting := self._waiting_for(user_id)):
            position, entry = waiting[0]
            for each in (entry, *self._brought_back(seat, entry)):
                if each not in given:
                    given.append(each)
                    await self._hand(interaction, seat, each)
            self._live.links.note_told(user_id, position)
        self._refused.pop(user_id, None)
        self._tell_the_gm()

    async def show(
        self, interaction: discord.Interaction, seat: Seat, card: Card, private: bool = False
    ) -> None:
        """Show a card in a private reply."""
        for post in card_posts(card, private, partial(self._live.picture_for, seat)):
            if not self._may_see(seat.id, card.id):
                break
            sent = await interaction.followup.send(**post.to_send(), ephemeral=True, wait=True)
            until = time.time() + _TOKEN_LASTS
            self._handed.append(_Handed(seat.id, card.id, interaction.token, sent.id, until))
        self._wake()  # It may have been undone while it was on its way.

    async def take_back(self, client: discord.Client) -> None:
        """Delete the private replies whose cards their readers no longer have."""
        assert client.application_id
        for handed in self._to_take_back():
            replies = discord.Webhook.partial(client.application_id, handed.token, client=client)
            try:
                await replies.delete_message(handed.message)
            except discord.HTTPException as error:
                if error.status not in (401, *NOT_ALLOWED):  # 401 is for a token that has expired.
                    raise
            self._handed = [each for each in self._handed if each != handed]

    def _to_take_back(self) -> list[_Handed]:
        self._handed = [each for each in self._handed if each.until > time.time()]
        return [each for each in self._handed if not self._may_see(each.seat, each.card)]

    def _may_see(self, seat_id: str, card_id: str) -> bool:
        seat = self._live.game.seats.get(seat_id)
        return seat is not None and any(c.id == card_id for c in self._live.game.cards_for(seat))

    async def _hand(self, interaction: discord.Interaction, seat: Seat, entry: Entry) -> None:
        if shown := card_shown(entry):
            await self.show(interaction, seat, shown.card, shown.private)
            return
        for post in posts_of([entry], partial(self._live.picture_for, seat)):
            await interaction.followup.send(**post.to_send(), ephemeral=True)

    def _brought_back(self, seat: Seat, entry: Entry) -> list[Entry]:
        if not entry.redoes:
            return []
        first, last = entry.redoes
        return self._live.log_of(seat).entries(first - 1, last - first + 1)

    async def _send_directly(self, client: discord.Client, user_id: int) -> None:
        direct = await client.create_dm(discord.Object(user_id))
        while waiting := self._waiting_for(user_id):
            position = waiting[0].position
            await self._copies.post(client, Copy(direct.id, position, position, user_id))
            self._live.links.note_told(user_id, position)

    def _can_send(self, user: LinkedUser) -> bool:
        waiting = self._waiting_for(user.id)
        return bool(waiting) and self._refused.get(user.id) != waiting[-1].position

    def _seat_of(self, user_id: int) -> Seat | None:
        user = self._live.links.user(user_id)
        return self._live.game.seats.get(user.seat) if user else None

    def _waiting_for(self, user_id: int) -> list[PrivateEntry]:
        user, seat = self._live.links.user(user_id), self._seat_of(user_id)
        return self._live.log_of(seat).private_after(user.told) if user and seat else []

    def _tell_the_gm(self) -> None:
        self._refused = {user: at for user, at in self._refused.items() if self._seat_of(user)}
        if names := [seat.name for seat in map(self._seat_of, self._refused) if seat]:
            self._live.bot.report("cards", words.cards_wait(names))
        else:
            self._live.bot.clear("cards")
