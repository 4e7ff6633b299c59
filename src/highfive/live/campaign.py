"""A campaign being played. Every front end in the process acts and watches through this."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from highfive import limits, photos
from highfive.errors import BusyError
from highfive.game.actions.base import Action
from highfive.game.play import Command
from highfive.game.state import EVERY_PLAYER, Game, Seat
from highfive.game.view.shapes import Reply, View
from highfive.live.backups import AutomaticBackups
from highfive.live.bot_status import BotStatus
from highfive.live.far_away import FarAway
from highfive.live.files import CampaignFiles
from highfive.live.machine import SERVER, Machine
from highfive.live.odds import LiveOdds, noting_tags
from highfive.live.rates import CodeGuesses, Places, Rate
from highfive.live.subscriptions import Subscription
from highfive.live.worker import Runner, Worker, in_background
from highfive.rules.dice import Dice
from highfive.store.campaign import Campaign
from highfive.store.home.shelf import Summary, summary_of
from highfive.store.log.seat_log import SeatLog
from highfive.store.seats import matches_code

T = TypeVar("T")

_BUSY_SECONDS = 2.0
_BUSY_PAUSE = 0.1


class LiveCampaign:
    """Use it from the event loop only. That puts actions in order, so nothing needs a lock."""

    def __init__(self, campaign: Campaign, runner: Runner, machine: Machine = SERVER) -> None:
        self._campaign, self._machine = campaign, machine
        self.id = campaign.seats.setting("id")
        self.worker = Worker(runner)
        self.uploads = Places(limits.UPLOADS, "Too many pictures are on their way.")
        self.odds = LiveOdds(self.worker, runner, on_solved=self._wake)
        self.links = campaign.bot_links
        self.files = CampaignFiles(campaign)
        self.bot = BotStatus(campaign.bot_links, on_change=self._wake)
        self.backups = AutomaticBackups(campaign, runner, on_change=self._wake)
        self.far_away = FarAway()
        self._subscriptions: list[Subscription] = []
        self._closed = False
        self._gm_actions = Rate(*limits.GM_ACTIONS, "Too many actions.")
        self._player_actions = Rate(*limits.PLAYER_ACTIONS, "Too many actions.")
        self._guesses = CodeGuesses("Too many wrong join codes.")

    @property
    def game(self) -> Game:
        return self._campaign.game

    @property
    def join_code(self) -> str:
        return self._campaign.seats.setting("code")

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """An evening, or several. The campaign is backed up as it starts and as it ends."""
        backs_up = self._machine.backs_up
        try:
            async with in_background(self.backups.watch()) if backs_up else nullcontext():
                yield
        finally:
            self.close()
            await self.far_away.stop()
            if backs_up:
                await self.backups.keep_if_changed("end")

    @property
    def invitation_key(self) -> str:
        return self._campaign.seats.invitation_key()

    def is_invitation(self, code: str) -> bool:
        """The key is too long to guess, so it works however many wrong codes have been sent."""
        return matches_code(code, self.invitation_key)

    def seat(self, seat_id: str) -> Seat:
        return self._campaign.seat(seat_id)

    def holder(self, token: str) -> Seat:
        """The seat that a token is for."""
        return self._campaign.holder(token)

    def log_of(self, seat: Seat) -> SeatLog:
        return self._campaign.log_of(seat)

    def summary(self) -> Summary:
        return summary_of(self.game, self._campaign.journal, self._campaign.seats)

    def public_view(self) -> View:
        """What every player sees."""
        return self._campaign.view_of(EVERY_PLAYER)

    def picture_for(self, seat: Seat, picture_id: str) -> photos.Picture | None:
        """A picture, if this seat sent it or was shown it."""
        return self._campaign.picture_for(seat, picture_id)

    def earlier_reply(self, seat_id: str, action: Action) -> Reply | None:
        """The reply that an action got, if this seat has sent its id before."""
        return self._campaign.earlier_reply(seat_id, action)

    async def join(
        self, sender: str, code: str, name: str, join_id: str | None = None, device: str = ""
    ) -> str:
        """Seat a player and give their token. Wrong codes are counted against `sender`."""
        with nullcontext() if self.is_invitation(code) else self._guesses.attempt(sender):
            return await self._write(partial(self._campaign.join, code, name, join_id, device))

    async def join_from_discord(self, user_id: int, name: str) -> None:
        await self._write(partial(self._campaign.join_from_discord, user_id, name))

    async def rename(self, name: str) -> None:
        await self._write(partial(self._campaign.rename, name))

    async def mint_gm_token(self) -> str:
        return await self._write(self._campaign.mint_gm_token)

    async def personal_token(self, seat_id: str) -> str:
        return await self._write(partial(self._campaign.personal_token, seat_id))

    async def mint_screen_token(self) -> str:
        return await self._write(self._campaign.mint_screen_token)

    async def add_picture(self, seat_id: str, data: bytes) -> str:
        """Shrink a picture and keep it. Gives the id by which actions can use it."""
        if self._machine.shrink:
            media_type, shrunk = await self._machine.shrink(data)
        else:
            media_type, shrunk = await self.worker.run(partial(photos.prepared, data))
        return await self._write(partial(self._campaign.add_picture, seat_id, media_type, shrunk))

    def count_request(self, seat: Seat) -> None:
        """Hold a seat to its rate. Call it for each request that makes work, before any is done."""
        (self._gm_actions if seat.gm else self._player_actions).spend(seat.id)

    async def act(self, seat_id: str, action: Action, token: str = "") -> Reply:
        """Carry out any action, `Undo` included, and tell the subscribers."""
        if not action.slow:
            return await self._write(partial(self._campaign.act, seat_id, action, token))
        if earlier := self._campaign.earlier_reply(seat_id, action):
            return earlier
        rules, dice = self.game.rules, Dice(self._campaign.dice.below(2**48))
        command: Command = await self.worker.run(partial(action.prepare, self.game, dice))

        def act_as_prepared() -> Reply:
            still_good = self.game.rules == rules
            return self._campaign.act(seat_id, action, token, command if still_good else None)

        return await self._write(act_as_prepared)

    def view(self, seat_id: str) -> View:
        view = self._campaign.view(seat_id)
        if view.screen:
            screen = replace(self.bot.shown_on(view.screen), warning=self.backups.warning)
            view = replace(view, screen=screen)
        battle, fight = self.game.battle, self.game.fight
        if not (view.screen and battle and fight and (odds := self.odds.of(fight))):
            return view
        standing = [who for index, who in enumerate(battle.ids) if fight.stands(index)]
        odds = noting_tags(odds, self.game, map(self.game.member, standing))
        return replace(view, screen=replace(view.screen, odds=odds))

    @contextmanager
    def subscribe(self, seat_id: str) -> Iterator[Subscription]:
        """Be woken at each change. A seat's oldest subscription ends to make room for a new one.

        Waking says only that something changed, perhaps in secret. Pass on what `view` then gives.
        """
        others = [each for each in self._subscriptions if each.seat_id == seat_id and each.open]
        if len(others) >= limits.STREAMS:
            others[0].end()
        subscription = Subscription(seat_id)
        if self._closed:
            subscription.end()
        self._subscriptions.append(subscription)
        try:
            yield subscription
        finally:
            self._subscriptions.remove(subscription)

    def close(self) -> None:
        """End every subscription, so that whatever waits on one can finish."""
        self._closed = True
        for subscription in self._subscriptions:
            subscription.end()

    async def _write(self, change: Callable[[], T]) -> T:
        """Make a change, waiting a little if another program holds the file. Others play on."""
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                result = change()
            except BusyError:
                if time.monotonic() > deadline:
                    raise
                await asyncio.sleep(_BUSY_PAUSE)
            else:
                self._wake()
                return result

    def _wake(self) -> None:
        for subscription in self._subscriptions:
            subscription.wake()
