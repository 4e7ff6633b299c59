"""Slow work, kept from holding up the game. Whoever starts a table says how it is run."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import Future
from contextlib import asynccontextmanager
from threading import Thread
from typing import Any, Protocol, TypeVar

from highfive import limits
from highfive.errors import HighFiveError
from highfive.live.rates import Places

T = TypeVar("T")

_SECONDS_TO_STOP = 1


class NotLoadedError(HighFiveError):
    """A runner could not fetch a library that its job needs."""

    code = "not_loaded"


class Runner(Protocol):
    """Runs a slow job, and gives its result or raises its error."""

    async def __call__(self, job: Callable[[], T]) -> T: ...


async def in_thread(job: Callable[[], T]) -> T:
    """A `Runner` like `asyncio.to_thread`, but Ctrl-C does not wait for its job to finish."""
    result: Future[T] = Future()
    result.set_running_or_notify_cancel()
    Thread(target=_fulfil, args=(result, job), daemon=True).start()
    return await asyncio.wrap_future(result)


def _fulfil(result: Future[T], job: Callable[[], T]) -> None:
    try:
        result.set_result(job())
    except Exception as error:
        result.set_exception(error)


async def in_place(job: Callable[[], T]) -> T:
    """A `Runner` for where there are no threads. Replies that are ready go out first."""
    await asyncio.sleep(0)
    return job()


@asynccontextmanager
async def in_background(work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Run something on the event loop for as long as this is entered."""
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task], timeout=_SECONDS_TO_STOP)


class Worker:
    """Gives a runner one job at a time, and turns jobs away when too many are waiting."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._waiting = Places(limits.JOBS, "The server is busy working out other answers.")
        self._turn = asyncio.Lock()

    async def run(self, job: Callable[[], T]) -> T:
        with self._waiting.place():
            async with self._turn:
                return await self._runner(job)
