"""The live table over loopback: many seats, and a long campaign."""

import selectors
import socket
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Event

from msgspec import json

from benchmarks.measure import Result, ms, peak_megabytes, seconds
from highfive import Dice
from highfive.store.opening import open_campaign
from tests.game.playing import Table
from tests.server import Seat, Server

EVENTS = 150_000


def run() -> Iterator[Result]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        yield _many_seats(folder)
        yield from _long_campaign(folder)


class Audience:
    """Seats with heroes, each with a stream open. Views arrive on the stream, and are parsed."""

    def __init__(self, stack: ExitStack, path: Path, seats: int) -> None:
        self.server = stack.enter_context(Server(path))
        self.streams = selectors.DefaultSelector()
        self.seats = [self.server.join(f"Player {number}") for number in range(seats)]
        for seat in self.seats:
            seat.act("random_hero")
            stream = stack.enter_context(socket.create_connection(("127.0.0.1", self.server.port)))
            stream.sendall(
                f"GET /api/stream HTTP/1.0\r\nAuthorization: Bearer {seat.token}\r\n\r\n".encode()
            )
            self.streams.register(stream, selectors.EVENT_READ, bytearray())

    def roll(self) -> None:
        """From sending a roll until the last seat has read a view that shows it."""
        seq = self.server.gm.act("roll", rating="3")["seq"]
        behind = len(self.seats)
        while behind:
            for key, _ in self.streams.select():
                key.data.extend(key.fileobj.recv(1 << 20))
                *lines, rest = key.data.split(b"\n")
                key.data[:] = rest
                data = (
                    line.removeprefix(b"data: ") for line in lines if line.startswith(b"data: ")
                )
                views = map(json.decode, data)
                behind -= sum(view.get("seq") == seq for view in views)


def _many_seats(folder: Path) -> Result:
    with ExitStack() as stack:
        tables = [Audience(stack, folder / f"seats-{seats}", seats) for seats in (50, 1)]
        rounds = [[seconds(table.roll) for table in tables] for _ in range(420)][20:]
    many, one = (quantiles(column, n=20)[-1] for column in zip(*rounds, strict=True))
    return Result(
        "95th percentile to the last seat: 50 seats / 1", many / one, ms(many, one), most=3
    )


def _fill(path: Path, events: int) -> None:
    """Real actions: rolls, with awards, fights and undos among them."""
    with open_campaign(path) as campaign:
        campaign.dice = Dice(1)
        table = Table(campaign)
        campaign.database.execute("PRAGMA journal_mode = MEMORY")
        table.gm("set_up", party="superhero")
        view = table.view()
        everyone = [each["id"] for each in view["heroes"] + view["foes"]]
        special = [
            ("start_fight", {"who": everyone}),
            ("roll_initiative", {}),
            ("end_fight", {}),
            ("award_xp", {"xp": 1}),
            ("undo", {}),
        ]
        for number in range(events):
            usual = ("roll", {"who": everyone[number % 4], "trait": "Attack"})
            kind, fields = special[number % 100] if number % 100 < len(special) else usual
            table.gm(kind, id=f"fill {number}", **fields)


def _searching(server: Server) -> Iterator[Result]:
    """A word that is nowhere reads the whole log. One that is everywhere fills the results."""
    ann = server.join("Ann")

    def roll() -> float:
        return seconds(lambda: (ann.act("roll", rating="3"), ann.view()))

    def search(word: str) -> float:
        return seconds(lambda: server.gm.get(f"/api/search?q={word}"))

    rounds = [(roll(), search("zebra"), search("attack")) for _ in range(100)]
    idle, *searches = map(median, zip(*rounds, strict=True))
    slowest = max(searches)
    yield Result("A search of 150,000 events / a roll", slowest / idle, ms(slowest, idle), most=10)

    done = Event()

    def keep_searching() -> None:
        while not done.is_set():
            search("zebra")

    with ThreadPoolExecutor() as pool:
        searching = pool.submit(keep_searching)
        busy = quantiles([roll() for _ in range(100)], n=20)[-1]
        done.set()
        searching.result()
    what = "95th percentile of a roll while another seat searches / an idle roll"
    yield Result(what, busy / idle, ms(busy, idle), most=5)


def _long_campaign(folder: Path) -> Iterator[Result]:
    _fill(folder / "long", EVENTS)
    _fill(folder / "new", 10)
    with Server(folder / "long") as long, Server(folder / "new") as new:

        def timed(seat: Seat) -> tuple[float, float]:
            return seconds(lambda: (seat.act("roll"), seat.view())), seconds(
                lambda: (seat.act("undo"), seat.view())
            )

        rounds = [(*timed(long.gm), *timed(new.gm)) for _ in range(300)]
        roll, undo, new_roll, new_undo = (median(column) for column in zip(*rounds, strict=True))
        yield Result("A roll: 150,000 events / new", roll / new_roll, ms(roll, new_roll), most=1.5)
        yield Result("An undo: 150,000 events / new", undo / new_undo, ms(undo, new_undo), most=1.5)

        yield from _searching(long)

        def start_up(server: Server) -> float:
            server.stop()
            return seconds(server.start)

        starts = [(start_up(long), start_up(new)) for _ in range(7)]
        slow, quick = (median(column) for column in zip(*starts, strict=True))
        yield Result("Start-up: 150,000 events / new", slow / quick, ms(slow, quick), most=2)
        size = len(long.gm.http.get("/api/export").content)
        detail = (
            f"a file of {long.file.stat().st_size / 1e6:.0f} MB, an export of {size / 1e6:.0f} MB"
        )
        yield Result(
            "Megabytes with 150,000 events, export included",
            peak_megabytes(long.process.pid),
            detail,
            most=250,
        )
