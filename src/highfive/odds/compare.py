"""What changes when one set of rules replaces another."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from highfive import wording
from highfive.odds.exact import scene_chance
from highfive.rules.edition import Edition, Task
from highfive.rules.record import Record, hash_of_contents
from highfive.rules.scene import MOST_STAKES
from highfive.rules.task import Roll
from highfive.text import counted, listed

CLIFF = Fraction(1, 6)


class RungChange(Record, frozen=True):
    """One target, under the rules before and after."""

    target: int
    before: Fraction
    after: Fraction
    throws: tuple[tuple[Roll, Roll], ...]
    """The pairs whose verdict changed, before and after. None if the dice differ in size."""
    scenes: dict[int, tuple[Fraction, Fraction]]
    """The chance of winning a scene at each of the stakes, before and after."""

    def __repr__(self) -> str:
        return f"<RungChange target {self.target}: {self.before} to {self.after}>"

    def __hash__(self) -> int:
        return hash_of_contents(self)

    def as_json(self) -> dict[str, object]:
        return {
            "target": self.target,
            "before": self.before,
            "after": self.after,
            "throws": [
                {"dice": old.dice, "before": wording.verdict(old), "after": wording.verdict(new)}
                for old, new in self.throws
            ],
            "scenes": [
                {"stakes": stakes, "before": before, "after": after}
                for stakes, (before, after) in self.scenes.items()
            ],
        }


class Comparison(Record, frozen=True):
    """What changes when the rules `after` replace the rules `before`."""

    before: Edition
    after: Edition
    rungs: tuple[RungChange, ...]
    """Every rung of either ladder, lowest first."""
    warnings: tuple[str, ...]
    """What a designer should know about `after`. Whatever is new comes first."""

    def __repr__(self) -> str:
        warned = counted(len(self.warnings), "warning")
        return f"<Comparison {self.before.name} to {self.after.name}: {warned}>"


@lru_cache(maxsize=2)  # The lab asks for its table, for its chart, and again at each throw.
def compare(before: Edition, after: Edition) -> Comparison:
    """The chances under two sets of rules, side by side."""
    rungs = []
    for target in sorted({*before.ladder, *after.ladder}):
        # Rules with no rung below 0 play a weakness as 0.
        old, new = (rules.against(max(target, rules.weakness)) for rules in (before, after))
        scenes = {
            stakes: (scene_chance(old, stakes), scene_chance(new, stakes))
            for stakes in range(1, MOST_STAKES + 1)
        }
        rungs.append(RungChange(target, old.chance, new.chance, _changed_rolls(old, new), scenes))
    had = dict(_flaws(before))
    shared = [f"{text} {before.name} has this too." for key, text in _flaws(after) if key in had]
    return Comparison(before, after, tuple(rungs), (*new_warnings(before, after), *shared))


def have_like_pairs(before: Edition, after: Edition) -> bool:
    """Whether the same pairs of faces can count under both, so that they can be compared."""
    return before.task_die_sizes[:2] == after.task_die_sizes[:2]


def _changed_rolls(old: Task, new: Task) -> tuple[tuple[Roll, Roll], ...]:
    if not have_like_pairs(old.edition, new.edition):
        return ()
    pairs = zip(old.every_pair(), new.every_pair(), strict=True)
    return tuple((was, now) for was, now in pairs if was.verdict != now.verdict)


def shown(comparison: Comparison) -> Sequence[RungChange]:
    """The rungs, without the second row for a weakness that two editions number differently."""
    rungs = comparison.rungs
    return rungs[1:] if rungs[1].target < 0 else rungs


def membership(target: int, before: Edition, after: Edition) -> str:
    """A remark on a rung that only one of the ladders has."""
    if target < 0 and max(before.weakness, after.weakness) < 0:
        return ""
    if target not in before.ladder:
        return "new rung"
    return "" if target in after.ladder else "rung removed"


def as_table(comparison: Comparison, stakes: int) -> tuple[list[str], list[list[object]]]:
    """Headings and rows for a spreadsheet."""
    scene = f"scene_stakes_{stakes}"
    headings = ["target", "before", "after", f"{scene}_before", f"{scene}_after", "changed_throws"]
    rows: list[list[object]] = []
    for rung in comparison.rungs:
        chances = (rung.before, rung.after, *rung.scenes[stakes])
        throws = "; ".join(changed_throws(rung)).replace("→", "to")
        rows.append([rung.target, *(round(float(chance), 6) for chance in chances), throws])
    return headings, rows


def changed_throws(rung: RungChange) -> list[str]:
    """`4,4 5,5: success → failure`."""
    groups: dict[str, list[str]] = {}
    for old, new in rung.throws:
        change = f"{old.verdict} → {new.verdict}"
        groups.setdefault(change, []).append("{},{}".format(*old.dice))
    return [f"{' '.join(throws)}: {change}" for change, throws in groups.items()]


def new_warnings(before: Edition, after: Edition) -> list[str]:
    """The flaws of `after` that `before` does not have."""
    old = dict(_flaws(before))
    return [text for key, text in _flaws(after) if key not in old]


def _flaws(rules: Edition) -> Iterator[tuple[tuple[str, int], str]]:
    """Each flaw's sentence, under a key that is the same in any rules that share the flaw."""
    name = rules.describe
    for lower, upper in pairwise(rules.ladder):
        gain = rules.chance(upper) - rules.chance(lower)
        if gain > CLIFF:
            drop = wording.points(gain).removeprefix("+")
            text = f"A cliff: from {name(upper)} to {name(lower)} costs {drop} points."
            yield ("cliff", upper), text
        elif not gain:
            yield ("flat", upper), f"{name(upper)} adds nothing to {name(lower)}."
    if certain := [target for target in rules.ladder if rules.chance(target) == 1]:
        rungs = listed(map(name, certain))
        text = f"Certain success: {rungs} wins on all {rules.throw_count:,} throws"
        if certain[0] <= rules.highest_trait:
            text += ", and a trait can be that high"
        yield ("certain", certain[0]), f"{text}."
    if hopeless := [target for target in rules.ladder if not rules.chance(target)]:
        yield (
            ("hopeless", hopeless[-1]),
            f"Certain failure: no throw wins at {listed(map(name, hopeless))}.",
        )
    if rules.chance(rules.weakness) > rules.chance(0):
        yield ("weakness", 1), "A weakness does better than being untrained."
    elif rules.chance(rules.weakness) == rules.chance(0):
        yield ("weakness", 0), "A weakness does as well as being untrained."
