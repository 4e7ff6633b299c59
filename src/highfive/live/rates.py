"""Rate limits."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil

from highfive import limits
from highfive.errors import HighFiveError
from highfive.game.errors import ForbiddenError


class TooFastError(HighFiveError):
    """A rate was passed. `seconds` says how long to wait."""

    code = "too_fast"

    def __init__(self, what: str, seconds: float) -> None:
        self.seconds = ceil(seconds)
        super().__init__(f"{what} Wait {self.seconds} s and try again.")


class Rate:
    """A token bucket for each key: a burst at once, then so many a second."""

    def __init__(
        self, burst: int, per_second: float, what: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst, self._per_second, self._what, self._clock = burst, per_second, what, clock
        self._used: dict[str, tuple[float, float]] = {}

    def _owed(self, key: str) -> float:
        owed, since = self._used.get(key, (0.0, 0.0))
        return max(owed - (self._clock() - since) * self._per_second, 0)

    def check(self, key: str) -> None:
        if (over := self._owed(key) + 1 - self._burst) > 0:
            raise TooFastError(self._what, over / self._per_second)

    def spend(self, key: str) -> None:
        self.check(key)
        if len(self._used) > 1000:
            self._used = {each: used for each, used in self._used.items() if self._owed(each)}
        self._used[key] = self._owed(key) + 1, self._clock()


class CodeGuesses:
    """Slows the guessing of a code, for each sender and for all of them together."""

    def __init__(self, what: str) -> None:
        self._each = Rate(*limits.WRONG_CODES, what)
        self._all = Rate(*limits.ALL_WRONG_CODES, what)

    @contextmanager
    def attempt(self, sender: str) -> Iterator[None]:
        """A `ForbiddenError` inside counts as a wrong guess."""
        self._each.check(sender)
        self._all.check("")
        try:
            yield
        except ForbiddenError:
            self._each.spend(sender)
            self._all.spend("")
            raise


class Places:
    """A limit on how many of something are under way at once."""

    def __init__(self, most: int, what: str) -> None:
        self._most, self._what, self._taken = most, what, 0

    @contextmanager
    def place(self) -> Iterator[None]:
        if self._taken >= self._most:
            raise TooFastError(self._what, 2)
        self._taken += 1
        try:
            yield
        finally:
            self._taken -= 1
