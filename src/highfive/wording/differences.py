"""What house rules change, in the words of the reference."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from highfive import wording
from highfive.rules.edition import Edition
from highfive.text import listed
from highfive.wording.reference import OURS, Section, reference


class Difference(NamedTuple):
    """One of its sides is empty where a rule is new, or gone."""

    heading: str
    now: str
    was: str


def differences(edition: Edition, rules: Edition) -> list[Difference]:
    """Where some rules depart from an edition. The edition's lines keep their marks."""
    before, after = _lines(edition), _lines(rules)
    return [
        Difference(heading, now, was)
        for heading in after | before
        for now, was in _changed(before.get(heading, []), after.get(heading, []))
    ]


def _changed(before: list[str], after: list[str]) -> Iterator[tuple[str, str]]:
    old, new = ([line.replace(OURS, "") for line in lines] for lines in (before, after))
    for kind, old_start, old_end, start, end in SequenceMatcher(None, old, new).get_opcodes():
        now, was = new[start:end], before[old_start:old_end]
        if kind != "equal":
            yield from zip_longest(now, was, fillvalue="")


def _lines(rules: Edition) -> dict[str, list[str]]:
    sections = [*reference(rules), _ladder(rules)]
    return {section.heading: section.lines for section in sections}


def _ladder(rules: Edition) -> Section:
    """The reference leaves this to a table."""
    rungs = [wording.aim(target).removeprefix("target ") for target in rules.ladder]
    where = "may lie between rungs" if rules.between_rungs else "is always on a rung"
    lines = [f"The targets are {listed(rungs, most=len(rungs))}.", f"A trait {where}.{OURS}"]
    return Section("The ladder", lines)
