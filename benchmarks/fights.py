"""The fight solver beside icepool, and the simulator beside the play steps."""

import json
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import icepool_duel
from benchmarks.measure import HIGHFIVE, Result, medians, ms, process
from highfive import Dice, Fight, Fighter, LimitError, edition, fight_odds
from highfive.odds.simulate import simulate
from tests.support import ODDS

CASES = {case["name"]: case for case in ODDS["fights"]}
LARGE = """
import json, os, time
from benchmarks.measure import peak_megabytes
from highfive import Fight, Fighter, edition, fight_odds
hero, foe = Fighter("", 20, 8, 6, 4, 4, 2), Fighter("", 10, 2, 2, 0, 1)
fight = Fight.start(edition(), [hero] * 6, [foe] * {})
start = time.perf_counter()
assert fight_odds(fight).method == "exact"
print(json.dumps([time.perf_counter() - start, peak_megabytes(os.getpid())]))
"""


def fight_of(case: dict[str, Any]) -> Fight:
    heroes, foes = ([Fighter(**each) for each in case[side]] for side in ("heroes", "foes"))
    return Fight.start(edition(case["rules"]), heroes, foes)


def run() -> Iterator[Result]:
    duel, party = fight_of(CASES["benchmark duel"]), fight_of(CASES["benchmark party"])
    assert icepool_duel.solve() == fight_odds(duel, fractions=True).heroes_win
    (theirs,) = medians([icepool_duel.solve], 3)
    exact, floats, four_six = medians(
        [
            lambda: fight_odds(duel, fractions=True, lengths=False),
            lambda: fight_odds(duel, lengths=False),
            lambda: fight_odds(party),
        ],
        31,
    )
    yield Result("icepool's duel / ours in fractions", theirs / exact, ms(theirs, exact), least=100)
    yield Result("icepool's duel / ours in floats", theirs / floats, ms(theirs, floats), least=500)
    yield Result(
        "icepool's duel / our party of 4 against 6, with lengths",
        theirs / four_six,
        ms(theirs, four_six),
        least=25,
    )
    yield _whole_process()

    dice = Dice(1)
    played, simulated = medians(
        [
            lambda: [deque(party.play(dice), maxlen=1) for _ in range(200)],
            lambda: simulate(party, 50_000, False, 1, 1000, lambda *_: None),
        ],
        3,
    )
    played, simulated = played / 200, simulated / 50_000
    yield Result(
        "A fight by play steps / by the simulator",
        played / simulated,
        f"{played * 1e6:,.0f} µs against {simulated * 1e6:.1f} µs",
        least=30,
    )

    for foes in (15, 30, 60):
        found = subprocess.run(
            [sys.executable, "-c", LARGE.format(foes)], check=True, capture_output=True
        )
        took, megabytes = json.loads(found.stdout)
        yield Result(f"Megabytes for 6 heroes against {foes} foes", megabytes, ms(took), most=300)
    refused, usual = medians([_refuse_absurd, lambda: fight_odds(party)], 5)
    yield Result(
        "Refusing 150 a side at health 9,999 / solving the party",
        refused / usual,
        ms(refused, usual),
        most=5,
    )


def _whole_process() -> Result:
    with TemporaryDirectory() as folder:
        sides = []
        for side in ("heroes", "foes"):
            (fighter,) = CASES["benchmark duel"][side]
            stats = ", ".join(f"{name} {value}" for name, value in fighter.items())
            path = Path(folder, side)
            path.write_text(f"Rules: high-five-even\n{side.title()}: {stats}")
            sides += [f"--{side}", str(path)]
        (ours,) = medians([process(HIGHFIVE, "fight", "odds", *sides)], 15)
    (theirs,) = medians([process(sys.executable, icepool_duel.__file__)], 3)
    return Result(
        "icepool's duel / `highfive fight odds`, whole process",
        theirs / ours,
        ms(theirs, ours),
        least=20,
    )


def _refuse_absurd() -> None:
    side = [Fighter(health=9999)] * 150
    try:
        fight_odds(Fight.start(edition(), side, side))
    except LimitError:
        return
    raise AssertionError("it was not refused")
