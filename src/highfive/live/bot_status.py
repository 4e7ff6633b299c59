"""What the Discord bot and the GM's screen know of each other."""

import asyncio
import logging
from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from highfive.errors import IllegalError
from highfive.game.errors import ForbiddenError
from highfive.game.view.bot import BotState, BotView
from highfive.game.view.shapes import Screen
from highfive.live.rates import CodeGuesses
from highfive.store.bot_links import BotLinks, Channel
from highfive.store.seats import matches_code, new_code
from highfive.wording import bot_status as words

Concern = Literal["connection", "application", "commands", "channel", "message", "cards"]
"""What a problem is about. Each has at most one at a time."""

_FADES_AFTER = 300.0
GM_CODE_SECONDS = 600.0
"""How long a code for the GM's seat works. There is none until the GM asks for one."""


class BotStatus:
    """The bot writes to this, and the GM's view shows it."""

    def __init__(self, links: BotLinks, on_change: Callable[[], None]) -> None:
        self._links, self._on_change = links, on_change
        self._state: BotState = "off"
        self._name, self._invite_url, self._invited = "", "", False
        self._problems: dict[Concern, str] = {}
        self._fading: asyncio.TimerHandle | None = None
        self._code = new_code()
        self._gm_code: str | None = None
        self._gm_code_ends: asyncio.TimerHandle | None = None
        self._guesses = CodeGuesses(words.TOO_MANY_GUESSES)

    def view(self) -> BotView:
        channel, gm = self._links.channel, self._links.gm()
        return BotView(
            self._state,
            self._name,
            self._invite_url,
            self._invited,
            channel=channel.name if channel else None,
            code=None if channel or self._state == "off" else self._code,
            problems=list(self._problems.values()),
            gm=gm.name if gm else None,
            gm_code=self._gm_code,
        )

    def shown_on(self, screen: Screen) -> Screen:
        """The GM's part of a view, with the bot's status and its seats marked."""
        linked = {user.seat for user in self._links.users()}
        seats = [replace(seat, discord=seat.id in linked) for seat in screen.seats]
        return replace(screen, seats=seats, discord=self.view())

    def set_state(self, state: BotState) -> None:
        self._state = state
        self._on_change()

    def switch_off(self) -> None:
        """The bot has left for another campaign, or been stopped. The channel stays linked."""
        self._problems.clear()
        self.introduce("", "", invited=False)
        self.set_state("off")

    def introduce(self, name: str, invite_url: str, invited: bool) -> None:
        self._name, self._invite_url, self._invited = name, invite_url, invited
        self._on_change()

    def report(self, concern: Concern, problem: str) -> None:
        """Tell the GM, on their screen and once in the terminal."""
        if self._problems.get(concern) != problem:
            self._problems[concern] = problem
            logging.getLogger("highfive").warning("%s", problem)
            self._on_change()

    def mention(self, problem: str) -> None:
        """Tell the GM of a message that did not go whole. Nothing puts that right, so it fades."""
        self.report("message", problem)
        if self._fading:
            self._fading.cancel()
        self._fading = asyncio.get_running_loop().call_later(_FADES_AFTER, self.clear, "message")

    def clear(self, concern: Concern) -> None:
        if self._problems.pop(concern, None):
            self._on_change()

    def check_code(self, sender: str, code: str) -> None:
        """Refuse all but the code that links a channel. Wrong ones count against `sender`."""
        self._check(sender, code, None if self._links.channel else self._code, words.WRONG_CODE)

    def offer_gm_seat(self) -> None:
        """Put a new code for `/gm` on the GM's screen."""
        if not self._links.channel:
            raise IllegalError(words.LINK_FIRST)
        self._set_gm_code(new_code())

    def give_gm_seat(self, user_id: int, name: str, code: str) -> None:
        """The seat goes to whoever gives its code, which that spends."""
        self._check(str(user_id), code, self._gm_code, words.WRONG_GM_CODE)
        self._links.seat_as_gm(user_id, name)
        self._set_gm_code(None)

    def end_gm_seat(self) -> None:
        """Nobody on Discord holds the GM's seat from now on, or can take it."""
        self._links.unseat_gm()
        self._set_gm_code(None)

    def _set_gm_code(self, code: str | None) -> None:
        self._gm_code = code
        if self._gm_code_ends:
            self._gm_code_ends.cancel()
        if code:
            loop = asyncio.get_running_loop()
            self._gm_code_ends = loop.call_later(GM_CODE_SECONDS, self._set_gm_code, None)
        self._on_change()

    def _check(self, sender: str, typed: str, code: str | None, refusal: str) -> None:
        with self._guesses.attempt(sender):
            if code is None or not matches_code(typed, code):
                raise ForbiddenError(refusal)

    def link(self, channel: Channel | None) -> None:
        """Play in this channel, or in none. Either way the last code is spent."""
        self._links.link(channel)
        self._code = new_code()
        self.clear("channel")
        self.clear("message")
        self._set_gm_code(None)
