"""How likely each row of a random table is, by its dice, its ranges or its percentages."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from highfive.errors import HighFiveError
from highfive.rules.plain_dice import IN_TEXT, PlainDice
from highfive.text import regex

DICE = regex(rf"[(\[]?\b(?:roll (?:a )?)?(?P<dice>{IN_TEXT})[)\]]?", re.IGNORECASE)
NUMBERS = (
    r"(?:(?P<percent>\d{1,3}(?:\.\d)?) ?%|(?P<sign>[<≤>≥]=? ?|up to )?(?P<low>\d{1,4})"
    r"(?: ?(?:[-–—]|to|,) ?(?P<high>\d{1,4})|(?P<more>\+| or (?:more|higher|over|above))"
    r"|(?P<less>[-–−]| or (?:less|lower|under|below)))?)"
)
_FAR = 10_000
_MOST_SUMS = 2_000


class Covered(NamedTuple):
    """The numbers that give a row, or else its chance in thousandths."""

    low: int = 0
    high: int = 0
    share: int | None = None
    is_open_below: bool = False


class Weights(NamedTuple):
    rows: list[int]
    """In how many ways each row comes up."""
    nothing: int = 0
    """In how many ways none does."""
    problem: str = ""
    """What is wrong, and what was done about it. This follows the table's name."""


def covered_by(found: re.Match[str]) -> Covered:
    """What a match of `NUMBERS` says."""
    if found["percent"]:
        return Covered(share=round(float(found["percent"]) * 10))
    low, high = (
        100 if n == "00" else int(n) for n in (found["low"], found["high"] or found["low"])
    )
    sign = (found["sign"] or "").strip()
    if sign.startswith((">", "≥")) or found["more"]:
        return Covered(low + (sign == ">"), _FAR)
    high -= sign == "<"
    return Covered(min(low, high) if sign else low, high, is_open_below=bool(sign or found["less"]))


def weights(rows: Sequence[Covered | None], about: str) -> Weights:
    """`about` is the table's name and heading, which may name its dice."""
    given = [row for row in rows if row]
    if len(given) == len(rows) and all(row.share is not None for row in given):
        return _by_percentages([row.share or 0 for row in given])
    named = DICE.search(about)
    ways = _ways_of(named["dice"].lower()) if named else None
    # Markdown lets every item be numbered 1, and numbers them from 1 whatever the dice.
    counts_up = [(row.low, row.high) for row in given] == [(n + 1, n + 1) for n in range(len(rows))]
    has_no_numbers = len(given) < len(rows) or len(set(given)) == 1
    if has_no_numbers or counts_up:
        if not named:
            return Weights([1] * len(rows))
        if ways and len(ways) == len(rows):
            return Weights([ways[number] for number in sorted(ways)])
        if has_no_numbers or not ways:
            return _equal(rows, f"has {len(rows)} rows, which do not fit {named['dice']}")
    return _by_ranges(given, ways or _ways_between(given))


def _equal(rows: Sequence[object], fault: str) -> Weights:
    return Weights([1] * len(rows), problem=f"{fault}, so its rows are taken as equally likely.")


def _by_percentages(shares: list[int]) -> Weights:
    total = sum(shares)
    if abs(total - 1000) <= 10:  # Three thirds are written as 33% each.
        return Weights(shares)
    done = "the rest gives nothing" if total < 1000 else "its rows keep their proportions"
    return Weights(shares, max(1000 - total, 0), f"adds up to {total / 10:g}%, so {done}.")


def _by_ranges(rows: Sequence[Covered], ways: Counter[int] | None) -> Weights:
    if ways is None:
        return _equal(rows, "names no dice that fit its numbers")
    left, found = ways.copy(), []
    first, last, lowest = min(ways), max(ways), min(row.low for row in rows)
    for row in rows:
        # A dash after any but the lowest number only sets it apart from its words.
        low = first if row.is_open_below and row.low == lowest else row.low
        numbers = [n for n in range(max(low, first), min(row.high, last) + 1) if n in ways]
        if any(number not in left for number in numbers):
            return _equal(rows, "has numbers that overlap")
        found.append(sum(left.pop(number) for number in numbers))
    if not any(found):
        return _equal(rows, "has numbers that its dice cannot give")
    problem = "has no row for some throws, which give nothing." if left else ""
    if not all(found):
        problem = "has rows that its dice cannot give. Those stay in the notes."
    return Weights(found, left.total(), problem)


def _ways_between(rows: Sequence[Covered]) -> Counter[int] | None:
    """The dice for a table that names none, if its numbers run without a gap."""
    lowest, highest = min(row.low for row in rows), max(row.high for row in rows)
    if highest == _FAR or any(row.share is not None for row in rows):
        return None
    usual = {(2, 12): "2d6", (3, 18): "3d6", (11, 66): "d66"}.get((lowest, highest))
    ways = _ways_of(usual) if usual else Counter(range(lowest, highest + 1))
    if sum(row.high - row.low + 1 for row in rows) > 2 * len(ways or ()):
        return None
    covered = {number for row in rows for number in range(row.low, row.high + 1)}
    return ways if ways and covered >= ways.keys() else None


def _ways_of(typed: str) -> Counter[int] | None:
    """The ways to throw each number, or None if there are too many to count."""
    try:
        dice = PlainDice.parse(typed)
    except HighFiveError:
        return None
    ways = Counter({dice.bonus: 1})
    for kind in dice.kinds:
        # Dice that all count are added one at a time, which leaves far fewer throws to list.
        parts = [kind] if kind.keep else [kind.replace(count=1, others=())] * kind.count
        for part in parts:
            if len(ways) * prod(part.sizes) > _MOST_SUMS:
                return None
            throws = product(*(range(1, size + 1) for size in part.sizes))
            summed: Counter[int] = Counter()
            for (total, times), value in product(ways.items(), map(part.value_of, throws)):
                summed[total + value] += times
            ways = summed
    return ways
