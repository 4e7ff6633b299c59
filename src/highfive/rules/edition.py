"""An edition of the rules, as data, and the tasks that it sets. House rules are editions too.

An edition makes tasks and a task holds its edition, so the two share this module.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import prod
from numbers import Number
from pathlib import Path
from typing import Any, Literal

from msgspec import structs

from highfive import limits
from highfive.errors import RatingError, RulesError
from highfive.rules import ratings, settings
from highfive.rules.dice import COMBINE, USUAL_DIE, Combine, Dice, Die, throw_all
from highfive.rules.outcomes import Keep, Outcomes, Reading
from highfive.rules.record import Record
from highfive.rules.task import Doubles, Roll, Verdict
from highfive.text import did_you_mean, listed, quote

NAMES = ("high-five", "high-five-even", "high-five-classic", "five-by-five", "five-by-five-2014")
_ALIASES = {"dxd": "high-five-classic"}
_MOST_STARS = 20


class Edition(Record, frozen=True, kw_only=True):
    """One set of rules. docs/lab.md describes each field as a key of a house-rules file."""

    name: str
    about: str
    extends: str | None
    unit: Literal["stars", "target"]
    modifier_step: int
    doubles: tuple[Doubles, ...]
    """What each double does, from the first face to the last."""
    ladder: tuple[int, ...]
    highest_trait: int
    between_rungs: bool
    criticals: bool
    karma: bool
    dodges: int
    least_damage: int
    health: int
    starting_traits: tuple[int, ...]
    hit_points: bool
    trait_caps: tuple[tuple[int, int], ...] = ()
    faces: tuple[int, ...] = USUAL_DIE.counts
    combine: Combine = "multiply"
    damage_faces: tuple[int, ...] = USUAL_DIE.counts
    dice: int = 2
    keep: Keep = "best"
    second_faces: tuple[int, ...] = ()
    """Empty if the second die is like the first."""
    partial: int = 0
    initiative: settings.Initiative = "task"
    damage: settings.Damage = "die"

    def __post_init__(self) -> None:
        if len(self.doubles) != len(self.faces):
            raise RulesError("doubles: needs one rule for each of the faces.")
        settings.check_dice(self.dice, len(self.faces), self.keep, bool(self.second_faces))

    def __repr__(self) -> str:
        return f"<Edition {self.name}>"

    @property
    def die(self) -> Die:
        """The first of `task_dice`, which the others are usually like."""
        return Die(self.faces)

    @property
    def task_dice(self) -> tuple[Die, ...]:
        """What a task roll throws."""
        if self.second_faces:
            return self.die, Die(self.second_faces)
        return (self.die,) * self.dice

    @property
    def task_die_sizes(self) -> tuple[int, ...]:
        if self.second_faces:
            return len(self.faces), len(self.second_faces)
        return (len(self.faces),) * self.dice

    def with_two_dice(self) -> "Edition":
        """These rules with no die to drop, which show how any pair that counts is judged."""
        return self.replace(dice=2, keep="best")

    @property
    def damage_die(self) -> Die:
        return Die(self.damage_faces)

    @property
    def throw_count(self) -> int:
        """In how many ways a task roll's dice can fall."""
        return prod(self.task_die_sizes)

    def value(self, first: int, second: int) -> int:
        """What two faces come to."""
        second_faces = self.second_faces or self.faces
        return COMBINE[self.combine](self.faces[first - 1], second_faces[second - 1])

    @property
    def weakness(self) -> int:
        """The bottom rung. Below 0, as in every edition, it succeeds only on doubles."""
        return self.ladder[0]

    @property
    def lowest_trait(self) -> int:
        """The first rung above 0."""
        return self.move(0, 1)[0]

    def task(self, rating: str | int = "", *modifiers: str | int) -> "Task":
        """A task from a rating and modifiers as people type them. Numbers are read as if typed."""
        try:
            target, rungs = ratings.parse(self, str(rating))
        except ratings.OffLadderError as error:
            others = [other.name for other in editions() if error.target in other.ladder]
            if not others or error.target in self.ladder:
                raise
            raise RatingError(f"{error} It is a rung of {listed(others)}.") from None
        for modifier in modifiers:
            rungs += ratings.parse_modifiers(self, _as_typed(modifier))
        return self.task_at(target, rungs)

    def task_at(self, target: int, steps: int = 0) -> "Task":
        """A task from a target. `steps` is the sum of its modifiers, in rungs."""
        ratings.check_target(self, target)
        return Task(self, target, steps, *self.move(target, steps))

    def against(self, target: int) -> "Task":
        """A task with any target, on this ladder or not."""
        return Task(self, target, 0, target, False)

    def chance(self, target: int) -> Fraction:
        return self.against(target).chance

    def move(self, target: int, rungs: int) -> tuple[int, bool]:
        """Where some rungs lead from a target, and whether the ladder ended first."""
        if not rungs:
            return target, False
        # From between two rungs, the first move is to the nearer one in that direction.
        if rungs > 0:
            wanted = bisect_right(self.ladder, target) - 1 + rungs
        else:
            wanted = bisect_left(self.ladder, target) + rungs
        reached = min(max(wanted, 0), len(self.ladder) - 1)
        return self.ladder[reached], reached != wanted

    def trait_targets(self) -> list[int]:
        """Every target that a sheet may hold, lowest first."""
        if self.between_rungs:
            return sorted({self.weakness, 0, *range(self.lowest_trait, self.highest_trait + 1)})
        return [rung for rung in self.ladder if rung <= self.highest_trait]

    def nearest_trait(self, target: int) -> int:
        """The nearest target that a sheet may hold. Ties go down, and a weakness stays one."""
        if target < 0:
            return self.weakness
        allowed = [each for each in self.trait_targets() if each >= 0]
        return min(allowed, key=lambda each: (abs(each - target), each))

    def format(self, target: int) -> str:
        """A target in this edition's own terms, in a form that `task` reads back."""
        if target < 0:
            return "D"
        if self.unit == "target" or target == 0:
            return str(target)
        return "★" * (target // 2) if _has_stars(target) else f"tn{target}"

    def in_stars(self, beside: Iterable[int] = ()) -> bool:
        """Whether stars can say every rating of these rules, and some targets `beside` them."""
        ratings = (*self.ladder, *(self.trait_targets() if self.between_rungs else ()), *beside)
        return self.unit == "stars" and all(_has_stars(each) for each in ratings if each > 0)

    def label(self, target: int, beside: Iterable[int] = ()) -> str:
        """As `format`, but in one notation for the whole ladder and any targets `beside` it."""
        if target > 0 and self.unit == "stars" and not self.in_stars(beside):
            return f"tn{target}"
        return self.format(target)

    def describe(self, target: int) -> str:
        """A target for a sentence: `★★★ (target 6)`, `8` or `weakness`."""
        if target < 0:
            return "weakness"
        shown = self.format(target)
        return f"{shown} (target {target})" if "★" in shown else shown


class Task(Record, frozen=True):
    """Something to roll for: a rating, moved along the ladder by its modifiers."""

    edition: Edition
    rating: int
    steps: int
    """The modifiers, summed, in rungs."""
    target: int
    stopped: bool
    """Whether the ladder ended before the modifiers did."""

    def __repr__(self) -> str:
        moved = f" (rating={self.rating}, steps={self.steps:+})" if self.steps else ""
        return f"<Task {self.edition.name}: target {self.target}{moved}>"

    @property
    def outcomes(self) -> Outcomes:
        return _outcomes(self.edition, self.target)

    @property
    def chance(self) -> Fraction:
        return Fraction(self.outcomes.wins, self.outcomes.total)

    @property
    def shares(self) -> dict[Verdict, Fraction]:
        """The chance of each verdict, from the worst to the best."""
        return self.outcomes.shares()

    def resolve(self, first: int, second: int, *more: int) -> Roll:
        """Judge faces that were already thrown, one for each of the rules' dice."""
        return self.outcomes.resolve((first, second, *more))

    def roll(self, dice: Dice) -> Roll:
        """Throw the dice and judge them."""
        return self.outcomes.resolve(throw_all(dice, self.edition.task_die_sizes))

    def every_roll(self) -> list[Roll]:
        """Every throw, judged. For two dice, that is row by row of their grid."""
        throws = product(*(die.faces for die in self.edition.task_dice))
        return list(map(self.outcomes.resolve, throws))

    def every_pair(self) -> list[Roll]:
        """Every pair of faces that can count, judged as a throw of its own, row by row."""
        return self.edition.with_two_dice().against(self.target).every_roll()


def _has_stars(target: int) -> bool:
    return target % 2 == 0 and target <= _MOST_STARS * 2


@lru_cache(maxsize=256)
def _outcomes(rules: Edition, target: int) -> Outcomes:
    reading = Reading(
        rules.task_dice, rules.keep, rules.combine, rules.doubles, rules.criticals, rules.karma
    )
    return Outcomes(reading, target, near_miss=rules.move(target, rules.partial)[0])


def _as_typed(modifier: object) -> str:
    """A modifier as text. Python drops the sign of `+1`, so a number gets it back."""
    typed = str(modifier)
    if isinstance(modifier, Number) and not isinstance(modifier, bool):
        return typed if typed.startswith("-") else f"+{typed}"
    return typed


def may_reroll(rules: Edition, roll: Roll, karma: int) -> bool:
    """Whether Karma can buy a reroll. `karma` is what was held before the roll."""
    return rules.karma and not roll.success and karma > 0


@cache
def _shipped(name: str) -> Edition:
    text = (Path(__file__).parent / "editions" / f"{name}.toml").read_text(encoding="utf-8")
    return _build(settings.load(text))


def find_edition(name: str) -> Edition | None:
    """The shipped edition with this name, however it is spaced or capitalised."""
    key = "-".join(ratings.plain(name).lower().replace("_", " ").replace("-", " ").split())
    key = _ALIASES.get(key, key)
    return _shipped(key) if key in NAMES else None


def is_shipped(rules: Edition) -> bool:
    """Whether these are an edition's own rules, and not house rules."""
    return find_edition(rules.name) == rules


def edition(name: str = NAMES[0]) -> Edition:
    """A shipped edition, by name."""
    found = find_edition(name)
    if found is None:
        raise RulesError(
            f"There is no edition {quote(name)}.{did_you_mean(name, NAMES)} "
            f"The editions are {listed(NAMES)}."
        )
    return found


def editions() -> list[Edition]:
    """Every shipped edition, the default first."""
    return [_shipped(name) for name in NAMES]


def house_rules(data: str | bytes) -> Edition:
    """House rules from the text of a TOML file."""
    return extend(settings.load(data))


def extend(changes: dict[str, Any]) -> Edition:
    """House rules from the keys of a house-rules file."""
    settings.check_keys(changes)
    if "extends" not in changes:
        raise RulesError(
            f'extends: missing. Name the edition to change, such as extends = "{NAMES[0]}".'
        )
    rules = _build({"name": "House rules"} | changes)
    if find_edition(rules.name) not in (None, rules):
        # A sheet or a log that names an edition must mean the published one.
        return rules.replace(name=f"{rules.name} (house rules)")
    return rules


def changes_of(rules: Edition) -> dict[str, Any]:
    """The keys of the house-rules file that gives `rules`: the inverse of `extend`."""
    shipped = is_shipped(rules)
    base = rules if shipped else edition(rules.extends or NAMES[0])
    head = {"format": settings.FORMAT, "name": rules.name, "extends": base.name}
    if shipped:
        return head
    before, after = (settings.as_keys(structs.asdict(each)) for each in (base, rules))
    # These follow another key unless they are stated.
    stated = {"about"} if rules.about else set()
    if rules.ladder != base.ladder:
        stated |= {"highest_trait", "starting_traits"}
    if set(rules.doubles) != set(base.doubles):
        stated |= {"doubles"}
    before["about"] = ""
    return head | {
        key: value
        for key, value in after.items()
        if key not in head and (value != before[key] or key in stated)
    }


def _build(keys: dict[str, Any]) -> Edition:
    inherited: dict[str, Any] = {"extends": None}
    if "extends" in keys:
        if not isinstance(keys["extends"], str) or len(keys["extends"]) > limits.NAME:
            raise RulesError(f"extends: must be the name of an edition: {listed(NAMES, 'or')}.")
        try:
            base = edition(keys["extends"])
        except RulesError as error:
            raise RulesError(f"extends: {error}") from None
        if keys["name"] == base.name and keys.keys() <= {"format", "name", "extends"}:
            return base
        inherited = structs.asdict(base) | {"extends": base.name, "about": ""}
    return Edition(**settings.apply(inherited, keys))
