"""The ways in which a GM would make some foes easier or harder, as dials for `sizing` to turn."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from math import ceil
from typing import Literal, NamedTuple

from highfive import limits
from highfive.rules.character import Character, Trait
from highfive.rules.copies import Copies, all_copies, but_for_number, told_apart
from highfive.rules.edition import Edition
from highfive.rules.names import Namer, split_number

_LARGEST_CROWD = 24
"""Copies are added only while there are fewer foes than this, which is all that a table can run."""
_MOST_WEAPON_ADDED = 8
_BLUNTEST_WEAPON = -3


class Numbers(NamedTuple):
    """What can be changed about one kind of foe."""

    copies: int
    health: int
    weapon: int
    armor: int
    attack: int


NumberName = Literal["copies", "health", "weapon", "armor", "attack"]
Variant = tuple[Numbers, ...]
"""One way that the foes could be: the numbers of each kind."""
Dial = Callable[[Variant], list[Variant]]
"""Gives the variants that differ from one in a single way, from the easiest to the hardest."""


class _FoeKind(NamedTuple):
    """Foes that differ only by their number, or a lone foe."""

    name: str
    places: list[int]
    is_crowd: bool
    is_fixed: bool


class Lineup:
    """Some foes in their order, and what they become under other numbers."""

    def __init__(
        self, rules: Edition, foes: Sequence[Character], fixed: Collection[str] = ()
    ) -> None:
        self._rules, self._foes = rules, foes
        self._kinds = []
        for _, places in all_copies(foes, lambda foe: (but_for_number(foe), foe.name in fixed)):
            first = foes[places[0]].name
            stem, number = split_number(first)
            is_crowd = len(places) > 1 or number == 1
            self._kinds.append(
                _FoeKind(stem if is_crowd else first, places, is_crowd, first in fixed)
            )
        self._labels = told_apart(foes, [Copies(kind.name, kind.places) for kind in self._kinds])
        self.start: Variant = tuple(map(self._numbers_of, self._kinds))

    def _numbers_of(self, kind: _FoeKind) -> Numbers:
        foe = self._foes[kind.places[0]]
        health, attack = foe.full_health(self._rules), foe.fight_targets()["attack"]
        return Numbers(len(kind.places), health, foe.weapon, foe.armor, attack)

    def foes(self, variant: Variant) -> tuple[Character, ...]:
        """The foes in a variant. Each keeps their name and place, and new copies stand behind."""
        namer = Namer(tuple(foe.name for foe in self._foes))
        placed: list[tuple[int, Character]] = []
        for kind, before, after in zip(self._kinds, self.start, variant, strict=True):
            model = self._changed(self._foes[kind.places[0]], before, after)
            for place in kind.places[: after.copies]:
                placed.append((place, model.replace(name=self._foes[place].name)))
            for _ in range(after.copies - before.copies):
                name = namer.unique(kind.name, numbered=True)
                placed.append((kind.places[-1], model.replace(name=name)))
        return tuple(foe for _, foe in sorted(placed, key=lambda each: each[0]))

    def _changed(self, foe: Character, before: Numbers, after: Numbers) -> Character:
        foe = foe.replace(weapon=after.weapon, armor=after.armor)
        if after.health != before.health:
            foe = foe.replace(health=after.health)
        if after.attack == before.attack:
            return foe
        used = foe.fight_trait("attack")
        if used is None:
            return foe.replace(traits=(Trait("Attack", after.attack), *foe.traits))
        traits = (
            each.replace(target=after.attack) if each == used else each for each in foe.traits
        )
        return foe.replace(traits=tuple(traits))

    def changes(self, variant: Variant) -> tuple[str, ...]:
        said = []
        for name, before, after in zip(self._labels, self.start, variant, strict=True):
            if not after.copies:
                said.append(f"Leave out {'every ' if before.copies > 1 else ''}{name}.")
                continue
            if after.copies != before.copies:
                said.append(f"{name} ×{after.copies} instead of ×{before.copies}.")
            who = f"Each {name}" if after.copies > 1 else name
            for field in ("health", "weapon", "armor", "attack"):
                old, new = getattr(before, field), getattr(after, field)
                show = self._rules.label if field == "attack" else str
                if new != old:
                    said.append(f"{who} has {field} {show(new)} instead of {show(old)}.")
        return tuple(said)

    def dials(self, harder: bool) -> list[Dial]:
        """The dials in the order to try them. Health comes again after each coarser one."""
        some_health = partial(self._health, least=0.5, most=2)
        any_health = partial(self._health, least=0, most=4)
        coarse: list[Dial]
        if harder:
            coarse = [self._weapon, some_health, self._attack, any_health]
        else:
            coarse = [self._leaving_out, some_health, self._weapon, self._armor, any_health]
            coarse += [self._attack, any_health]
        return [self._copies, some_health, *coarse, self._copies, self._weapon]

    def weakening_dials(self) -> list[Dial]:
        """The dials that leave everyone in the fight, in the order to try them."""
        some_health = partial(self._health, least=0.5, most=1)
        any_health = partial(self._health, least=0, most=1)
        blunt_weapon = partial(self._weapon, least=_BLUNTEST_WEAPON)
        return [some_health, self._weapon, self._armor, self._attack, blunt_weapon, any_health]

    def weakest(self, variant: Variant) -> Variant:
        """The same foes, as weak as they can be made."""
        for dial in self.weakening_dials():
            variant = dial(variant)[0]
        return variant

    def ever_fewer(self) -> list[Variant]:
        """The start, and then ever fewer foes. The largest crowd thins first, and kinds go last."""
        row = [self.start]
        free = [at for at, kind in enumerate(self._kinds) if not kind.is_fixed]
        while crowds := [at for at in free if row[-1][at].copies > 1]:
            largest = max(crowds, key=lambda at: row[-1][at].copies)
            row.append(_with(row[-1], largest, "copies", row[-1][largest].copies - 1))
        return row[:-1] + self._leaving_out(row[-1])[::-1]

    def _copies(self, variant: Variant) -> list[Variant]:
        room = max(_LARGEST_CROWD - sum(numbers.copies for numbers in variant), 0)

        def bounds(kind: _FoeKind, start: Numbers) -> range:
            return range(1, 3 * start.copies + 3) if kind.is_crowd else range(0)

        row = self._in_proportion(variant, "copies", bounds)
        return row[: row.index(variant) + room + 1]

    def _health(self, variant: Variant, least: float, most: int) -> list[Variant]:
        def bounds(kind: _FoeKind, start: Numbers) -> range:
            highest = min(start.health * most + 1, limits.HEALTH)
            return range(max(ceil(start.health * least), 1), highest + 1)

        return self._in_proportion(variant, "health", bounds)

    def _weapon(self, variant: Variant, least: int = 0) -> list[Variant]:
        def bounds(kind: _FoeKind, start: Numbers) -> range:
            highest = min(start.weapon + _MOST_WEAPON_ADDED, limits.GEAR)
            return range(min(start.weapon, least), highest + 1)

        return self._in_proportion(variant, "weapon", bounds)

    def _armor(self, variant: Variant) -> list[Variant]:
        return self._in_proportion(variant, "armor", lambda _, start: range(start.armor + 1))

    def _attack(self, variant: Variant) -> list[Variant]:
        rungs = [rung for rung in self._rules.ladder if 0 <= rung <= self._rules.highest_trait]
        return self._in_proportion(variant, "attack", lambda *_: rungs)

    def _in_proportion(
        self,
        variant: Variant,
        field: NumberName,
        bounds: Callable[[_FoeKind, Numbers], Sequence[int]],
    ) -> list[Variant]:
        """One field of every kind, moved a step at a time so that the kinds keep their ratio."""
        down, up = [], []
        for at, (kind, start) in enumerate(zip(self._kinds, self.start, strict=True)):
            if kind.is_fixed or not variant[at].copies:
                continue
            now, scale = getattr(variant[at], field), max(getattr(start, field), 1)
            for value in bounds(kind, start):
                if value < now:
                    down.append(((value + 0.5) / scale, at, value))
                elif value > now:
                    up.append(((value - 0.5) / scale, at, value))
        easier = list(_stepped(variant, field, sorted(down, reverse=True)))
        return [*reversed(easier), variant, *_stepped(variant, field, sorted(up))]

    def _leaving_out(self, variant: Variant) -> list[Variant]:
        """Variants that leave out whole kinds, the weakest first. The strongest kind stays."""
        present = [at for at, numbers in enumerate(variant) if numbers.copies]
        present.sort(key=lambda at: (self.start[at].health, self.start[at].weapon))
        steps = [(0.0, at, 0) for at in present[:-1] if not self._kinds[at].is_fixed]
        return [*reversed(list(_stepped(variant, "copies", steps))), variant]


def _stepped(
    variant: Variant, field: NumberName, steps: list[tuple[float, int, int]]
) -> Iterator[Variant]:
    """The variant after each step, which gives one kind a new value."""
    for _, at, value in steps:
        variant = _with(variant, at, field, value)
        yield variant


def _with(variant: Variant, at: int, field: NumberName, value: int) -> Variant:
    return (*variant[:at], variant[at]._replace(**{field: value}), *variant[at + 1 :])
