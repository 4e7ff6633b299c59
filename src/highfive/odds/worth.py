"""What a change is worth in the game's own terms: stars, or rungs."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import count
from typing import Literal, NamedTuple

from highfive import wording
from highfive.odds.fights import RUNS, fight_odds
from highfive.odds.sides import Sides
from highfive.rules.edition import Edition
from highfive.rules.fight import Fight, Fighter
from highfive.rules.ladders import moves_by_chance
from highfive.rules.ratings import NUMBER_WORDS
from highfive.rules.settings import Initiative

_MORE_DICE = {(2, 3): "a third die", (3, 4): "a fourth die"}


class Worth(NamedTuple):
    """The modifier that would do under the old rules what a change does at one target."""

    target: int
    before: Fraction
    after: Fraction
    rungs: int
    """The whole rungs that fit in the change. They are below 0 for a loss."""
    fit: Literal["exact", "more", "off the ladder"]


def worth(before: Edition, after: Edition, target: int) -> Worth:
    # Rules with no rung below 0 play a weakness as 0.
    old, new = (rules.chance(max(target, rules.weakness)) for rules in (before, after))
    way, reached = 1 if new > old else -1, old
    for rungs in count(0, way):
        if reached == new:
            return Worth(target, old, new, rungs, "exact")
        following, stopped = before.move(max(target, before.weakness), rungs + way)
        if stopped:
            return Worth(target, old, new, rungs, "off the ladder")
        reached = before.chance(following)
        if (reached - new) * way > 0:
            break
    return Worth(target, old, new, rungs, "more")


def sentences(before: Edition, after: Edition, also: Iterable[int] = ()) -> list[str]:
    """What a change does for a new hero's traits, and at any other targets."""
    targets = {target for target in before.starting_traits if target > 0}
    if moves_by_chance(before, after):
        return [_moved(before, after, *pair) for pair in _starting_traits(before, after)]
    lines = []
    for target in sorted({*targets, *also}):
        found, parts = worth(before, after, target), _near_misses(after, target)
        if found.before != found.after:
            chances = f"{wording.percent(found.before)} → {wording.percent(found.after)}"
            parts.insert(0, f"{_subject(before, after)} {_amount(found, before)} ({chances})")
        if parts:
            lines.append(f"At {wording.rung(before, target)}, {', and '.join(parts)}.")
    return lines


def _starting_traits(before: Edition, after: Edition) -> list[tuple[int, int]]:
    """Each trained trait of a new hero's, with the one that has its place under `after`."""
    old, new = (sorted(rules.starting_traits, reverse=True) for rules in (before, after))
    return sorted({pair for pair in zip(old, new, strict=False) if pair[0] > 0})


def _moved(before: Edition, after: Edition, target: int, match: int) -> str:
    """On a ladder of the house's own a trait takes another number, so none is like for like."""
    chances = f"{wording.percent(before.chance(target))} → {wording.percent(after.chance(match))}"
    old, new = wording.rung(before, target), wording.rung(after, match, after.ladder)
    move = f"A new hero's {old} {'stays' if old == new else 'becomes'} {new} ({chances})"
    return f"{', and '.join([move, *_near_misses(after, match)])}."


def _near_misses(rules: Edition, target: int) -> list[str]:
    share = rules.against(target).shares["partial"]
    return [f"{wording.percent(share)} of rolls are a “yes, but”"] if share else []


def _subject(before: Edition, after: Edition) -> str:
    """`a third die`, if nothing else changes the chances."""
    name, more_dice = _MORE_DICE.get((before.dice, after.dice)), before.replace(dice=after.dice)
    deciding = ("faces", "second_faces", "combine", "doubles")
    if name and all(getattr(more_dice, key) == getattr(after, key) for key in deciding):
        return name
    return "the change"


def _amount(found: Worth, rules: Edition) -> str:
    """`is worth over three stars`, or `costs exactly one rung`."""
    gains, size = found.after > found.before, abs(found.rungs)
    verb, noun = "is worth" if gains else "costs", "star" if rules.unit == "stars" else "rung"
    if found.fit == "off the ladder":
        return f"{verb} more than any number of {noun}s"
    if not size:
        return f"{verb} less than one {noun}"
    number = NUMBER_WORDS[size] if size < len(NUMBER_WORDS) else size
    nearness = "exactly" if found.fit == "exact" else "over"
    return f"{verb} {nearness} {number} {noun if size == 1 else noun + 's'}"


def of_initiative(sides: Sides, runs: int = RUNS, effort: float = 1.0) -> str:
    """What the opening turn is worth in a fight, beside a rung more of every hero's Attack."""
    rules, methods = sides.rules, set()

    def chance(initiative: Initiative, party: list[Fighter]) -> float:
        fight = Fight.start(rules.replace(initiative=initiative), party, sides.foes())
        odds = fight_odds(fight, lengths=False, runs=runs, seed=0, effort=effort)
        methods.add(odds.method)
        return float(odds.heroes_win)

    party = sides.party()
    sharper = [
        each if each.ally else each.replace(attack=rules.move(each.attack, 1)[0]) for each in party
    ]
    first, last = chance("heroes", party), chance("foes", party)
    gain = chance("foes", sharper) - last
    noun = "star" if rules.unit == "stars" else "rung"
    method = " These are simulated." if "simulated" in methods else ""
    return (
        f"Winning initiative is worth {_points(first - last)} in this fight: heroes win "
        f"{wording.percent(first)} if they all win it, and {wording.percent(last)} if none does. "
        f"In its place, one more {noun} of Attack for each hero is worth {_points(gain)}."
        f"{method}"
    )


def _points(change: float) -> str:
    return f"{wording.points(round(change, 3)).removeprefix('+')} points"
