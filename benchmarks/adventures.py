"""Reading adventures, and sizing fights to parties of every kind."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from benchmarks.measure import Result, ms
from highfive import Dice, Edition, Fighter, editions, random_hero
from highfive.adventures.read import parse_adventure
from highfive.adventures.write import write_adventure
from highfive.game.draft import GameDraft
from highfive.game.prep import loading, prepared
from highfive.game.records import Setup
from highfive.game.state import GM, Game
from highfive.material.genres import GENRES
from highfive.odds.sizing import DIFFICULTIES, Sized, invent_fight, resize
from highfive.sheets.read import ready_party

PARTIES = 150
ENCOUNTER = """
## Room {0}

The guards are bored, and will talk to anyone who brings them news of the siege.

> A long room, with a fire at the far end.

- Guard x3: Attack ★, Health 2, Weapon 1
- Captain of Room {0}th: Attack ★★★, Defense ★, Health 12, Weapon 4
- The Baron

### Random finds

1-3. Blankets.
4. A map.
"""
# What is repeated to make a large file, and how often for the smaller of the two.
SHAPES = {
    "encounters": (ENCOUNTER, 10),
    "one long paragraph": ("and so the night wore on\n", 500),
    "one long line": ("Attack the (gate, ", 2000),
    "quotations and notes": ("> Card {0}.\nA note.\n", 200),
    "a list of names": ("- Nobody Known {0}\n", 200),
    "a wide table": ("| a {0} ", 2000),
    "subheadings": ("### Part\n- one\n", 200),
}


def run() -> Iterator[Result]:
    for name, (piece, count) in SHAPES.items():
        small, large = (_adventure(piece, times) for times in (count, count * 10))
        long, short = _cpu_medians(partial(parse_adventure, large), partial(parse_adventure, small))
        yield Result(f"Ten times the adventure: {name}", long / short, ms(long, short), most=15)
    text = _adventure(ENCOUNTER, 100)
    jobs: list[Callable[[], object]] = [
        partial(write_adventure, parse_adventure(text)),
        partial(parse_adventure, text),
    ]
    writing, reading = _cpu_medians(*jobs)
    yield Result("Writing 100 encounters / reading them", writing / reading, ms(writing, reading))
    merging, reading = _cpu_medians(_merging(text), jobs[1])
    yield Result("Merging 100 encounters / reading them", merging / reading, ms(merging, reading))
    yield _sizing("Invented fights", _invented)
    yield _sizing("Resized fights", _resized)


def _cpu_medians(*jobs: Callable[[], object]) -> list[float]:
    """Each job's median processor time, over a few turns."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(3):
        for job, its in zip(jobs, times, strict=True):
            start = time.process_time()
            job()
            its.append(time.process_time() - start)
    return [median(its) for its in times]


def _adventure(piece: str, times: int) -> str:
    head = "# Title\n## Gate\n- The Baron: Attack ★★, Health 9\n\n"
    return head + "".join(piece.format(number) for number in range(times))


def _merging(text: str) -> Callable[[], object]:
    """A job that plans to load an adventure again, with every encounter renamed and edited."""
    game = GameDraft(Game({"setup": Setup("", editions()[0])}, {}), GM, Dice(0))
    loading.load(game, loading.plan(game, loading.reader(text)), answers={})
    edited = loading.reader(text.replace("## Room", "## Hall").replace("bored", "sad"))
    return partial(loading.plan, game, edited, into=prepared.adventures(game)[0].id)


def _invented(rules: Edition, party: list[Fighter], seed: int) -> Sized:
    return invent_fight(rules, party, GENRES[seed % 2], DIFFICULTIES[seed % 3], Dice(seed))


def _resized(rules: Edition, party: list[Fighter], seed: int) -> Sized:
    foes = ready_party(f"{GENRES[seed % 2]}-foes", rules).characters
    return resize(rules, party, foes, DIFFICULTIES[seed % 3])


def _party(rules: Edition, dice: Dice) -> list[Fighter]:
    """One to six random heroes. A third of parties are hurt, and a third are veterans."""
    party = [Fighter.of(random_hero(rules, dice), rules) for _ in range(1 + dice.below(6))]
    state = dice.below(3)
    if state == 0:
        return [hero.replace(health=1 + dice.below(hero.health)) for hero in party]
    if state == 1:
        return [hero.replace(attack=10, defense=8, health=hero.health + 5) for hero in party]
    return party


def _sizing(name: str, size: Callable[[Edition, list[Fighter], int], Sized]) -> Result:
    reached, times = 0, []
    for seed in range(PARTIES):
        rules = editions()[seed % 5]
        party = _party(rules, Dice(seed + PARTIES))
        start = time.process_time()
        reached += size(rules, party, seed).reached
        times.append(time.process_time() - start)
    slow = sorted(times)[len(times) * 95 // 100]
    detail = f"median {ms(median(times))}, 95th percentile {ms(slow)}, slowest {ms(max(times))}"
    return Result(f"{name} within 7 points, %", 100 * reached / PARTIES, detail, least=95)
