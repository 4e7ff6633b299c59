"""One command or press, from whoever sent it to what they alone are told in reply.

An interaction is acknowledged before it is acted on, and its id is the action's id. So one that
Discord has given up on does nothing, and one that it sends twice is done once.
"""

import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import aiohttp
import discord
from msgspec import json

from highfive.bot import markup
from highfive.bot.cards import PrivateCards
from highfive.bot.entries import can_be_taken_back, lines_of
from highfive.bot.panel import panel
from highfive.bot.posts import Button, Post
from highfive.bot.presses import PanelState, Press
from highfive.errors import HighFiveError, IllegalError, StoreError
from highfive.game.log import Entry
from highfive.game.state import Seat
from highfive.game.view.shapes import View
from highfive.live.campaign import LiveCampaign
from highfive.live.requests import parse_action
from highfive.rules.edition import Edition, edition
from highfive.wording import bot as words

TAKE_A_SEAT = Button(words.TAKE_A_SEAT, Press("join"), urgent=True)
DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

_log = logging.getLogger("highfive")


class NoSeatError(IllegalError):
    """The user has not joined, or the GM has removed their seat."""


class Visit:
    def __init__(
        self, live: LiveCampaign, cards: PrivateCards, interaction: discord.Interaction
    ) -> None:
        self.live, self.cards, self.interaction = live, cards, interaction
        self.user_id = interaction.user.id
        message = interaction.message
        self._from_panel = message is not None and message.flags.ephemeral

    @property
    def rules(self) -> Edition:
        return self.live.game.rules

    @property
    def at_table(self) -> bool:
        channel = self.live.links.channel
        return channel is not None and channel.id == self.interaction.channel_id

    def rules_named(self, name: str) -> Edition:
        """With no name, the table's rules in its channel and the usual edition elsewhere."""
        if name:
            return edition(name)
        return self.rules if self.at_table else edition()

    def check_at_table(self) -> None:
        if not self.at_table:
            raise IllegalError(words.NOT_AT_TABLE)

    def seat(self) -> Seat:
        self.check_at_table()
        user = self.live.links.user(self.user_id)
        if user is None:
            raise NoSeatError(words.NO_SEAT)
        return self.live.seat(user.seat)

    def view(self) -> View:
        return self.live.view(self.seat().id)

    async def acknowledge(self) -> None:
        """Stop Discord's three-second clock.

        Call it before changing anything. If it fails, the user is told that the bot did not
        respond and will try again, so nothing may have been done.
        """
        if not self.interaction.response.is_done():
            await self.interaction.response.defer(ephemeral=True, thinking=not self._from_panel)

    async def act(self, action: dict[str, Any]) -> list[str]:
        """Carry out an action, once however often Discord sends it. Gives what happened."""
        self.live.count_request(self.seat())
        await self.acknowledge()
        seat = self.seat()
        body = json.encode(action | {"id": f"discord-{self.interaction.id}"})
        reply = await self.live.act(seat.id, parse_action(body, self.live.game, seat))
        notices = [markup.small(markup.brief(notice)) for notice in reply.notices[:2]]
        if any(entry.secret for entry in reply.entries):
            notices.insert(0, markup.small(words.SECRET))
        return notices + [line for entry in reply.entries for line in _told(entry)]

    async def show(self, *posts: Post) -> None:
        """Reply privately. The first post takes the place of a panel that was pressed."""
        response, (first, *rest) = self.interaction.response, posts
        if response.is_done():
            await self.interaction.edit_original_response(**first.to_edit())
        elif self._from_panel:
            await response.edit_message(**first.to_edit())
        else:
            await response.send_message(**first.to_send(), ephemeral=True)
        for post in rest:
            await self.follow_up(post)

    async def follow_up(self, post: Post) -> None:
        await self.interaction.followup.send(**post.to_send(), ephemeral=True)

    async def show_panel(self, state: PanelState, told: Sequence[str] = ()) -> None:
        await self.show(panel(self.view(), self.rules, state, told))

    async def announce(self, post: Post, secret: bool = False) -> None:
        """Reply for the whole channel to see, unless it is secret."""
        await self.interaction.response.send_message(**post.to_send(), ephemeral=secret)

    async def refuse(self, post: Post) -> None:
        """Reply privately, and leave a panel that was pressed as it is."""
        if not self.interaction.response.is_done():
            await self.interaction.response.send_message(**post.to_send(), ephemeral=True)
        elif self._from_panel:
            await self.follow_up(post)
        else:
            await self.show(post)


@asynccontextmanager
async def replying(visit: Visit) -> AsyncIterator[Visit]:
    """Whatever goes wrong inside, the user is told privately, if Discord lets us."""
    interaction = visit.interaction
    try:
        yield visit
        if visit.at_table and interaction.response.type != discord.InteractionResponseType.modal:
            await visit.cards.hand_over(interaction)
    except DISCORD_FAILURES as error:
        _log.warning("Discord did not take a reply to a player: %s", error)
    except Exception as error:
        with suppress(*DISCORD_FAILURES):
            await visit.refuse(_refusal(error))


def _told(entry: Entry) -> list[str]:
    """A reply soon cannot be changed, so it leaves to the channel what an undo takes back."""
    if can_be_taken_back(entry) and not entry.secret:
        return [markup.small(words.SAID)]
    return lines_of(entry)


def _refusal(error: Exception) -> Post:
    if isinstance(error, NoSeatError):
        return Post(words.NO_SEAT, [TAKE_A_SEAT])
    if isinstance(error, StoreError):  # Its message names a file on the GM's computer.
        _log.warning("%s", error)
        return Post(words.CANNOT_SAVE)
    if isinstance(error, HighFiveError):
        return Post(markup.brief(str(error), 950))
    _log.error("The Discord bot met a fault.", exc_info=error)
    return Post(words.FAULT)
