"""Nobody stalls the table: heavy pastes, heavy lab questions, and a crowd of foes."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from benchmarks.measure import Result, ms, seconds
from highfive import limits
from highfive.live.lab.fight import PARTS
from tests.server import Seat, Server

REPEATS = 5
_WORDS = ["".join(letters).title() for letters in product(ascii_lowercase, repeat=3)]


def _filled(piece: str, start: str = "") -> str:
    """As large a paste as is allowed."""
    room = limits.PASTED_BYTES - len(start.encode())
    return start + piece * (room // max(len(piece.encode()), len(piece) + 2 * piece.count("\n")))


def _traits(count: int) -> str:
    return ", ".join(f"{word} 2" for word in _WORDS[:count])


PASTES = {
    "a wide, ragged table": "Trait" + ",a" * 9975 + "\nAttack,1,1\n" + "a,\n" * 5700,
    "one long line": _filled("Attack 3, ", "Ogre: "),
    "thousands of short lines": _filled("a 1\n"),
    "thousands of headings": _filled("# a\n"),
    "nested quotations": _filled("> "),
    "stars": _filled("★ "),
    "brackets": _filled("([", "Ogre: "),
    "YAML": _filled("- a: 1\n", "---\n"),
    "200 different foes": "\n".join(f"{word}: {_traits(24)}" for word in _WORDS[:200]),
    "200 copies of a long sheet": f"Goon x200: {_traits(70)}",
}
QUESTIONS = {
    "the largest solved fight": ("Hero x6: Attack 4, Health 20", "Orc x12: Attack 2, Health 8"),
    "a long fight": ("Hero x6: Attack 1, Health 99", "Orc x3: Attack 1, Health 200"),
    "a simulated fight": ("Hero x50: Attack 4, Weapon 4", "Orc x200: Attack 2, Health 8"),
    "a wide, ragged table": (PASTES["a wide, ragged table"], "Orc: Attack 2"),
    "200 long sheets": ("Hero: Attack 4", PASTES["200 copies of a long sheet"]),
}


def run() -> Iterator[Result]:
    with TemporaryDirectory() as name:
        with Server(Path(name) / "busy") as server:
            yield from _while_others_work(server)
        yield _crowd_of_foes(Path(name))


def _while_others_work(server: Server) -> Iterator[Result]:
    """The slowest roll during each job, over the usual roll. The worst kind of job is reported."""
    player, designer = server.join("Ann"), server.seat("none")
    rollers = [server.join(f"Player {number}") for number in range(20)]
    idle = median(timed_roll(player) for _ in range(200))

    def paste(text: str) -> None:
        added = server.gm.post("add_foes", text=text)
        assert added.status_code in (200, 400), added.text
        if added.is_success:
            server.gm.view()
            server.gm.act("remove", who=added.json()["created"])

    def ask(heroes: str, foes: str) -> None:
        """Every part of the page at once, so that all the lab's workers are busy."""
        post = partial(designer.http.post, data={"heroes": heroes, "foes": foes}, timeout=300)
        paths = [f"/lab/parts/{name}" for name in ("form", *PARTS)]
        with ThreadPoolExecutor(len(paths)) as pool:
            for response in pool.map(post, paths):
                response.raise_for_status()

    for what, jobs in (
        ("paste", {name: partial(paste, text) for name, text in PASTES.items()}),
        ("lab question", {name: partial(ask, *sides) for name, sides in QUESTIONS.items()}),
    ):
        delays = {
            name: median(slowest_roll(rollers, job) for _ in range(REPEATS))
            for name, job in jobs.items()
        }
        worst = max(delays, key=delays.__getitem__)
        detail = f"{ms(delays[worst], idle)}, for {worst}"
        yield Result(
            f"The slowest roll during a {what} / idle", delays[worst] / idle, detail, most=25
        )


def timed_roll(seat: Seat) -> float:
    time.sleep(0.003)
    return seconds(lambda: seat.act("roll"))


def slowest_roll(seats: list[Seat], job: Callable[[], object]) -> float:
    """The seats take turns, so that none meets its limit of actions."""
    with ThreadPoolExecutor(1) as pool:
        working, times = pool.submit(job), [timed_roll(seats[0])]
        while not working.done():
            times.append(timed_roll(seats[len(times) % len(seats)]))
        working.result()
    return max(times)


def _crowd_of_foes(folder: Path) -> Result:
    with Server(folder / "many") as many, Server(folder / "few") as few:
        for server, count in ((many, 200), (few, 20)):
            server.gm.act("paste_hero", text="Hero x5: Attack 3, Defense 2, Health 9999")
            server.gm.act("add_foes", text=f"Goon x{count}: Attack 2, Health 3")
            server.gm.act("start_fight")
            for number in range(1, 6):
                server.gm.act("skip", who=f"Hero {number}", step="initiative")

        def gms_side(gm: Seat) -> float:
            taken = seconds(lambda: gm.act("foes_act", tactics="spread"))
            gm.act("undo")
            return taken

        rounds = [(gms_side(many.gm), gms_side(few.gm)) for _ in range(21)]
    slow, quick = (median(column) for column in zip(*rounds, strict=True))
    return Result("The GM's side: 200 foes / 20", slow / quick, ms(slow, quick), most=15)
