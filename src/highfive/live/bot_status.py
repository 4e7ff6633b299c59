"""What the Discord bot and the GM's screen know of each other."""

import asyncio
import logging
from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from highfive import limits
from highfive.game.errors import ForbiddenError
from highfive.game.view.bot import BotState, BotView
from highfive.game.view.shapes import Screen
from highfive.live.rates import Rate
from highfive.store.bot_links import BotLinks, Channel
from highfive.store.seats import matches_code, new_code
from highfive.wording import bot_status as words

Concern = Literal["connection", "application", "commands", "channel", "message", "cards"]
"""What a problem is about. Each has at most one at a time."""

_FADES_AFTER = 300.0


class BotStatus:
    """The bot writes to this, and the GM's view shows it."""

    def __init__(self, links: BotLinks, on_change: Callable[[], None]) -> None:
        self._links, self._on_change = links, on_change
        self._state: BotState = "off"
        self._name, self._invite_url, self._invited = "", "", False
        self._problems: dict[Concern, str] = {}
        self._fading: asyncio.TimerHandle | None = None
        self._code = new_code()
        self._guesses = Rate(*limits.WRONG_CODES, words.TOO_MANY_GUESSES)
        self._all_guesses = Rate(*limits.ALL_WRONG_CODES, words.TOO_MANY_GUESSES)

    def view(self) -> BotView:
        channel = self._links.channel
        return BotView(
            self._state,
            self._name,
            self._invite_url,
            self._invited,
            channel=channel.name if channel else None,
            code=None if channel or self._state == "off" else self._code,
            problems=list(self._problems.values()),
        )

    def shown_on(self, screen: Screen) -> Screen:
        """The GM's part of a view, with the bot's status and its seats marked."""
        linked = {user.seat for user in self._links.users()}
        seats = [replace(seat, discord=seat.id in linked) for seat in screen.seats]
        return replace(screen, seats=seats, discord=self.view())

    def set_state(self, state: BotState) -> None:
        self._state = state
        self._on_change()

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
        """Refuse all but the code that the GM's screen shows. Wrong ones count against `sender`."""
        self._guesses.check(sender)
        self._all_guesses.check("")
        if self._links.channel or not matches_code(code, self._code):
            self._guesses.spend(sender)
            self._all_guesses.spend("")
            raise ForbiddenError(words.WRONG_CODE)

    def link(self, channel: Channel | None) -> None:
        """Play in this channel, or in none. Either way the last code is spent."""
        self._links.link(channel)
        self._code = new_code()
        self.clear("channel")
        self.clear("message")
        self._on_change()
