"""Running slow work where large packages are fetched only when it first imports them.

An import cannot wait for a download. So it stops the job, which is run again once the package is
there. That is safe because the jobs that need one only work out an answer.
"""

import sys
from collections.abc import Callable, Iterable
from importlib import invalidate_caches
from typing import TypeVar

from highfive.in_browser.bridge import Browser
from highfive.live.worker import NotLoadedError, in_place

T = TypeVar("T")


class _Wanted(BaseException):
    """This is no `Exception`, so that a reader cannot take it for a broken file."""

    def __init__(self, package: str) -> None:
        self.package = package


class FetchingRunner:
    """A `Runner`, and also a finder for Python's imports."""

    def __init__(self, browser: Browser, left_for_later: Iterable[str]) -> None:
        self._browser, self._missing = browser, set(left_for_later)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self._missing:
            raise _Wanted(name)

    async def __call__(self, job: Callable[[], T]) -> T:
        while True:
            await self._browser.caught_up()
            try:
                return await in_place(lambda: self._watching_imports(job))
            except _Wanted as wanted:
                await self._fetch(wanted.package)

    def _watching_imports(self, job: Callable[[], T]) -> T:
        sys.meta_path.insert(0, self)
        try:
            return job()
        finally:
            sys.meta_path.remove(self)

    async def _fetch(self, package: str) -> None:
        if not await self._browser.load(package):
            raise NotLoadedError(
                "That needs a part of High Five that could not be downloaded. "
                "Check your connection, and try again."
            )
        self._missing.discard(package)
        invalidate_caches()
