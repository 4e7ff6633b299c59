"""The fight solver beside icepool, and the simulator beside the play steps."""

import json
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import icepool_fights
from benchmarks.measure import HIGHFIVE, Result, medians, ms, process, processor_seconds
from highfive import Dice, Fight, Fighter, LimitError, advise, edition, fight_odds
from highfive.odds.simulate import simulate
from tests.support import ODDS

CASES = {case["name"]: case for case in ODDS["fights"]}
_medians = partial(medians, timer=processor_seconds)
LARGE = """
import json, os, time
from benchmarks.measure import peak_megabytes
from highfive import Fight, Fighter, edition, fight_odds
hero, foe = Fighter("", 20, 8, 6, 4, 4, 2), Fighter("", 10, 2, 2, 0, 1)
fight = Fight.start(edition(), [hero] * 6, [foe] * {})
start = time.process_time()
assert fight_odds(fight).method == "exact"
print(json.dumps([time.process_time() - start, peak_megabytes(os.getpid())]))
"""


def fight_of(case: dict[str, Any]) -> Fight:
    heroes, foes = ([Fighter(**each) for each in case[side]] for side in ("heroes", "foes"))
    return Fight.start(edition(case["rules"]), heroes, foes)


def run() -> Iterator[Result]:
    party = fight_of(CASES["benchmark party"])
    yield from _party_beside_icepool(party)
    yield _whole_process()

    dice = Dice(1)
    played, simulated = _medians(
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
    refused, usual = _medians([_refuse_absurd, lambda: fight_odds(party)], 5)
    yield Result(
        "Refusing 150 a side at health 9,999 / solving the party",
        refused / usual,
        ms(refused, usual),
        most=5,
    )


def _party_beside_icepool(party: Fight) -> Iterator[Result]:
    case = CASES["benchmark party"]
    theirs = partial(icepool_fights.party, case["heroes"], case["foes"])
    ours = partial(fight_odds, party, lengths=False)
    assert theirs() == ours(fractions=True).heroes_win
    slow, exact, floats, advice = _medians(
        [theirs, partial(ours, fractions=True), ours, partial(advise, party)], 7
    )
    yield Result("The party in fractions: icepool / ours", slow / exact, ms(slow, exact))
    yield Result(
        "The party: icepool's fractions / our floats", slow / floats, ms(slow, floats), least=500
    )
    yield Result(
        "icepool's one answer / our whole advice, in floats",
        slow / advice,
        ms(slow, advice),
        least=20,
    )


def _whole_process() -> Result:
    duel = CASES["benchmark duel"]
    solved = fight_odds(fight_of(duel), fractions=True)
    assert icepool_fights.duel(*duel["heroes"], *duel["foes"]) == solved.heroes_win
    with TemporaryDirectory() as folder:
        sides, fighters = [], []
        for side in ("heroes", "foes"):
            (fighter,) = duel[side]
            stats = ", ".join(f"{name} {value}" for name, value in fighter.items())
            path = Path(folder, side)
            path.write_text(f"Rules: high-five-even\n{side.title()}: {stats}")
            fighters.append(json.dumps(fighter))
            sides += [f"--{side}", str(path)]
        command = process(HIGHFIVE, "fight", "odds", "--fractions", *sides)
        script = process(sys.executable, icepool_fights.__file__, *fighters)
        ours, theirs = _medians([command, script], 15)
    return Result(
        "The duel in fractions, as whole processes: icepool / ours",
        theirs / ours,
        ms(theirs, ours),
        least=1,
    )


def _refuse_absurd() -> None:
    side = [Fighter(health=9999)] * 150
    try:
        fight_odds(Fight.start(edition(), side, side))
    except LimitError:
        return
    raise AssertionError("it was not refused")
