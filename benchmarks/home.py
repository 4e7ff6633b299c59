"""Many campaigns in one folder: starting, playing side by side, and backing up."""

import random
import sqlite3
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import httpx

from benchmarks.measure import Result, medians, ms, peak_megabytes, seconds
from benchmarks.stalls import slowest_roll, timed_roll
from highfive.store.home.shelf import USUAL_NAME, Shelf
from tests.server import HomeServer, Seat

CAMPAIGNS, TABLES, SEATS = 200, 20, 6
SECONDS_BETWEEN_ROLLS = 1.0
"""At each table, on average. People roll far less often."""
LARGE_MEGABYTES = 130


def run() -> Iterator[Result]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        with HomeServer(folder / "one") as one, HomeServer(folder / "many") as many:
            for server in (one, many):
                server.gm.act("set_up", party="fantasy", adventure=True)
            shelf = Shelf(many.file)
            for _ in range(CAMPAIGNS - 1):
                shelf.add_copy(one.file / USUAL_NAME)
            yield from _many_against_one(many, one)
            yield from _side_by_side(many)
            yield _backing_up(one)


def _many_against_one(many: HomeServer, one: HomeServer) -> Iterator[Result]:
    def start(server: HomeServer) -> float:
        server.stop()
        return seconds(server.start)

    slow, quick = map(median, zip(*((start(many), start(one)) for _ in range(5)), strict=True))
    yield Result(f"Start-up: {CAMPAIGNS} campaigns / 1", slow / quick, ms(slow, quick), most=1.5)
    first, again = seconds(many.names), seconds(many.names)
    yield Result("Listing them: at first / again", first / again, ms(first, again))
    slow, quick = medians([partial(server.gm.act, "roll") for server in (many, one)], 200)
    yield Result(f"A roll: {CAMPAIGNS} campaigns / 1", slow / quick, ms(slow, quick), most=1.5)


def _side_by_side(server: HomeServer) -> Iterator[Result]:
    """Every seat has its stream open, as a phone does."""
    tables = []
    for each in server.owner.get("/api/campaigns")["campaigns"][:TABLES]:
        campaign = server.ask(f"campaigns/{each['id']}/open")
        tables.append([server.join_at(campaign, f"Player {number}") for number in range(SEATS)])

    def play(seats: list[Seat], rolls: int, pause: float) -> list[float]:
        chance, times = random.Random(seats[0].token), []
        for _ in range(rolls):
            time.sleep(chance.uniform(0, 2 * pause))
            times.append(seconds(partial(chance.choice(seats).act, "roll")))
        return times

    def follow(stream: httpx.Response) -> None:
        with suppress(httpx.HTTPError):
            for _ in stream.iter_raw():
                pass

    with ExitStack() as streams, ThreadPoolExecutor(TABLES * (SEATS + 1)) as pool:
        try:
            for seat in (seat for seats in tables for seat in seats):
                pool.submit(follow, streams.enter_context(seat.http.stream("GET", "/api/changes")))
            idle = play(tables[0], 100, 0.02)
            busy = list(pool.map(partial(play, rolls=15, pause=SECONDS_BETWEEN_ROLLS), tables))
            memory = peak_megabytes(server.process.pid)
        finally:
            server.ask("quit")  # This ends the streams.
    slow, quick = (quantiles(times, n=20)[-1] for times in (chain(*busy), idle))
    what = f"A roll's 95th percentile: {TABLES} tables of {SEATS} / one"
    yield Result(what, slow / quick, ms(slow, quick), most=5)
    detail = f"after listing them, and playing at {TABLES}"
    yield Result(f"Megabytes with {CAMPAIGNS} campaigns", memory, detail, most=150)


def _backing_up(server: HomeServer) -> Result:
    server.stop()
    with closing(sqlite3.connect(server.file / USUAL_NAME)) as connection, connection:
        for number in range(LARGE_MEGABYTES * 2):
            picture = str(number), "gm", "image/jpeg", random.Random(number).randbytes(500_000)
            connection.execute("INSERT INTO pictures VALUES (?, ?, ?, ?)", picture)
    server.start()
    (campaign,) = server.owner.get("/api/campaigns")["campaigns"]
    back_up = partial(server.ask, f"campaigns/{campaign['id']}/backups")
    rollers = [server.join(f"Player {number}") for number in range(SEATS)]
    took = seconds(back_up)
    idle = median(timed_roll(server.gm) for _ in range(200))
    slowest = median(slowest_roll(rollers, back_up) for _ in range(5))
    what = f"The slowest roll while {LARGE_MEGABYTES} MB is backed up / idle"
    return Result(what, slowest / idle, f"{ms(slowest, idle)}; a backup takes {ms(took)}", most=25)
