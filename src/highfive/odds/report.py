"""A fight's odds in words, rows and JSON, the same in a terminal and in the lab."""

from collections.abc import Iterable
from math import ceil

from highfive.odds.fights import TACTICS, FightOdds, Tactics
from highfive.odds.possible import bounded
from highfive.wording import percent

HEADINGS = ("measure", "of", "value")
KARMA_TACTICS = "heroes earn Karma, and spend it on every failed attack or dodge while it lasts"


def how(odds: FightOdds) -> str:
    """A sentence on where the numbers come from."""
    if odds.interval is None:
        return "Solved exactly."
    low, high = map(percent, odds.interval)
    span = low if low == high else f"{low} to {high}"
    return f"Simulated, {odds.runs:,} runs: the heroes' chance is {span} (95% interval)."


def summary(odds: FightOdds) -> str:
    """`heroes win 81.2%, 4.6 rounds`."""
    mean = "may stall" if odds.mean_rounds is None else f"{float(odds.mean_rounds):.1f} rounds"
    text = f"heroes win {percent(odds.heroes_win)}, {mean}"
    return f"{text} (simulated)" if odds.runs else text


def length(odds: FightOdds) -> str:
    """How long it takes, in a sentence."""
    if odds.mean_rounds is None:
        return "It may never end, so it has no mean length."
    low, high = _round_by(odds, 0.1), _round_by(odds, 0.9)
    span = f"round {low}" if low == high else f"rounds {low} to {high}"
    usual = "" if high is None else f", and 8 fights in 10 end in {span}"
    return f"It lasts {float(odds.mean_rounds):.1f} rounds on average{usual}."


def as_json(odds: FightOdds, heroes: Iterable[str] = ()) -> dict[str, object]:
    """The odds as plain numbers. `heroes` are the names of the heroes' side, in order."""
    return {
        "heroes_win": float(odds.heroes_win),
        "foes_win": float(odds.foes_win),
        "stalemate": float(odds.stalemate),
        "mean_rounds": None if odds.mean_rounds is None else float(odds.mean_rounds),
        "method": odds.method,
        "karma": odds.karma,
        "runs": odds.runs,
        "interval": odds.interval,
        "heroes": [
            {"name": name, "out": float(chance)}
            for name, chance in zip(heroes, odds.out.values(), strict=False)
        ],
        "lengths": [{"round": number, "chance": p} for number, p in odds.lengths.items()],
    }


def as_rows(odds: FightOdds, heroes: Iterable[str]) -> list[tuple[str, object, object]]:
    """The odds as rows for a spreadsheet: a measure, what it is of, and its value."""
    data = as_json(odds)
    keys = ("method", "heroes_win", "foes_win", "stalemate", "mean_rounds")
    return [
        *((key, "", data[key]) for key in keys),
        *(("out", name, float(p)) for name, p in zip(heroes, odds.out.values(), strict=False)),
        *(("ends_in_round", number, chance) for number, chance in odds.lengths.items()),
    ]


def _round_by(odds: FightOdds, share: float) -> int | None:
    """The first round by which this share of fights is over, if there is one."""
    over = 0.0
    for number, chance in odds.lengths.items():
        over += chance
        if over >= share:
            return number
    return None


def grouped_lengths(odds: FightOdds, most: int) -> dict[str, float]:
    """The likely lengths in at most so many groups of rounds, for drawing."""
    peak = max(odds.lengths.values(), default=0)
    likely = [number for number, chance in odds.lengths.items() if chance > peak / 100]
    if not likely:
        return {}
    width = ceil((likely[-1] + 1 - likely[0]) / most)
    groups = {}
    for first in range(likely[0], likely[-1] + 1, width):
        rounds = range(first, first + width)
        label = f"{first}–{rounds[-1]}" if width > 1 else str(first)
        chance = sum(odds.lengths.get(number, 0) for number in rounds)
        # Rounds that are too unlikely to be listed could still come, unless no dice matter.
        groups[label] = bounded(chance, may_happen=False, may_fail=0 < odds.heroes_win < 1)
    return groups


def assumptions(tactics: Tactics, karma: bool = False) -> str:
    """The tactics behind an answer, for whoever reads it."""
    spending = KARMA_TACTICS if karma else "nobody spends Karma"
    return (
        f"Each side acts in listed order, {TACTICS[tactics]}, everyone dodges when they can, "
        f"and {spending}."
    )
