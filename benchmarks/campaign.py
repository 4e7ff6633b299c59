"""What a roll costs in bytes, and what a large prep, and many people and things, cost."""

import io
import json
import random
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PIL import Image

from benchmarks.measure import Result, ms, peak_megabytes, seconds
from highfive import limits
from tests.server import Seat, Server

ENCOUNTERS, PICTURES = 100, 200
PEOPLE = THINGS = 500


def run() -> Iterator[Result]:
    with TemporaryDirectory() as name:
        yield from _bytes_of_a_roll(Path(name))
        yield from _large_prep(Path(name))
        yield from _people_and_things(Path(name))


class Page:
    """A seat's stream of changes, as a page reads it."""

    def __init__(self, stack: ExitStack, seat: Seat, route: str = "changes") -> None:
        self._lines = stack.enter_context(seat.http.stream("GET", f"/api/{route}")).iter_lines()
        self.next_bytes()

    def next_bytes(self) -> int:
        """The size of the next event that is no heartbeat."""
        event = ""
        for line in self._lines:
            event += f"{line}\n"
            if not line and "heartbeat" in event[:20]:
                event = ""
            elif not line:
                break
        return len(event.encode())


def _bytes_of_a_roll(folder: Path) -> Iterator[Result]:
    for name, heroes, foes in (("a usual", 5, 12), ("a full", limits.HEROES, limits.FOES)):
        with Server(folder / name) as server, ExitStack() as stack:
            ann = server.join("Ann")
            ann.act("random_hero")
            for _ in range(heroes - 1):
                server.gm.act("random_hero")
            server.gm.act("add_foes", text=f"Goon x{foes}: Attack 2, Defense 1, Health 3")
            pages, whole = (
                [Page(stack, ann), Page(stack, server.gm)],
                Page(stack, server.gm, "stream"),
            )
            traits = [
                each["name"] for each in ann.view()["me"]["hero"]["sheet"]["character"]["traits"]
            ]
            sizes = []
            for trait in traits * 5:
                ann.act("roll", trait=trait)
                sizes += [page.next_bytes() for page in pages]
            detail = f"the GM's whole view is {whole.next_bytes():,}"
            yield Result(
                f"Most bytes to a page for a roll, at {name} table", max(sizes), detail, most=2000
            )


def _photo(number: int) -> bytes:
    """Twelve megapixels, with enough detail to be about as hard to compress as a real one."""
    noise = Image.frombytes("RGB", (400, 300), random.Random(number).randbytes(400 * 300 * 3))
    out = io.BytesIO()
    noise.resize((4000, 3000), Image.Resampling.BILINEAR).save(out, "JPEG")
    return out.getvalue()


def _prepare(gm: Seat) -> None:
    encounter = "## Room {}\n\n{}\n\n> {}\n\n- Rat x4: Attack 1, Health 2\n- Ogre {}: Attack 3\n\n"
    notes, card = "Dust lies thick here. " * 30, "A door creaks. " * 10
    rooms = (encounter.format(n, notes, card, f"of {n}") for n in range(ENCOUNTERS))
    gm.act("load_adventure", text="# The long dark\n\n" + "".join(rooms))
    encounters, photos = gm.get("/api/prep")["encounters"], [_photo(n) for n in range(4)]
    for number in range(PICTURES):
        picture = gm.http.post("/api/pictures", content=photos[number % 4]).json()["picture"]
        home = encounters[number % ENCOUNTERS]["id"]
        (card_id,) = gm.act("save_card", encounter=home, picture=picture)["created"]
        gm.act("show_card", card=card_id)


def _large_prep(folder: Path) -> Iterator[Result]:
    with Server(folder / "large") as large, Server(folder / "new") as new, ExitStack() as stack:
        _prepare(large.gm)
        tables = []
        for server in (large, new):
            server.gm.act("set_up", party="fantasy")
            ann = server.join("Ann")
            tables.append((server.gm, [Page(stack, server.gm), Page(stack, ann)]))

        def timed(gm: Seat, pages: list[Page]) -> tuple[float, float, int]:
            sent: list[int] = []

            def do(action: str) -> None:
                gm.act(action)
                sent.extend(page.next_bytes() for page in pages)

            return seconds(lambda: do("roll")), seconds(lambda: do("undo")), sum(sent)

        rounds = [(*timed(*tables[0]), *timed(*tables[1])) for _ in range(200)]
        roll, undo, sent, new_roll, new_undo, new_sent = map(median, zip(*rounds, strict=True))
        what = f"{ENCOUNTERS} encounters and {PICTURES} pictures / new"
        yield Result(f"A roll: {what}", roll / new_roll, ms(roll, new_roll), most=1.5)
        yield Result(f"An undo: {what}", undo / new_undo, ms(undo, new_undo), most=1.5)
        yield Result(
            f"Bytes sent: {what}", sent / new_sent, f"{sent:,.0f} and {new_sent:,.0f}", most=1.5
        )
        exported = large.gm.http.get("/api/export").content
        assert len(json.loads(exported)["pictures"]) == PICTURES
        detail = f"a file of {large.file.stat().st_size / 1e6:.0f} MB"
        memory = peak_megabytes(large.process.pid)
        yield Result(
            "Megabytes with those, uploads and an export included", memory, detail, most=250
        )


def _remember(gm: Seat) -> None:
    """People who were met and put away, each with a note, and things shared among the heroes."""
    for first in range(0, PEOPLE, 100):
        lines = (
            f"Heir {n} of Salt: Attack 2, Defense 1, Health 8" for n in range(first, first + 100)
        )
        met = gm.act("add_foes", text="\n".join(lines))["created"]
        gm.act("show_foes", who=met, shown=False)
        for who in met:
            gm.act("set_gm_note", who=who, text="Owes the miller money. " * 5)
    heroes = [each["id"] for each in gm.view()["heroes"]]
    for number in range(THINGS):
        who, text = heroes[number % len(heroes)], "It hums near water."
        gm.act("give", who=who, name=f"Knife {number}", text=text, weapon=number % 3)


def _people_and_things(folder: Path) -> Iterator[Result]:
    with Server(folder / "many") as many, Server(folder / "few") as few, ExitStack() as stack:
        tables = []
        for server in (many, few):
            server.gm.act("set_up", party="fantasy")
            ann = server.join("Ann")
            ann.act("take_hero", hero="Tansy")
            if server is many:
                _remember(server.gm)
            server.gm.act("add_foes", text="Troll: Attack 3, Health 20")
            tables.append((server.gm, ann, [Page(stack, server.gm), Page(stack, ann)]))

        def timed(gm: Seat, ann: Seat, pages: list[Page]) -> tuple[float, float, int]:
            sent: list[int] = []

            def do(seat: Seat, action: str, **fields: object) -> None:
                seat.act(action, **fields)
                sent.extend(page.next_bytes() for page in pages)

            roll = seconds(lambda: do(ann, "roll", trait="Attack"))
            blow = seconds(lambda: do(gm, "harm", who=["Tansy", "Troll"], amount=1))
            do(gm, "undo")
            return roll, blow, max(sent[:2])

        rounds = [(*timed(*tables[0]), *timed(*tables[1])) for _ in range(200)]
        roll, blow, _, new_roll, new_blow, _ = map(median, zip(*rounds, strict=True))
        what = f"{PEOPLE} people and {THINGS} things"
        yield Result(f"A roll: {what} / new", roll / new_roll, ms(roll, new_roll), most=1.5)
        yield Result(f"A wound: {what} / new", blow / new_blow, ms(blow, new_blow), most=1.5)
        most_sent = max(each[2] for each in rounds)
        yield Result(f"Most bytes to a page for a roll, with {what}", most_sent, "", most=2000)
