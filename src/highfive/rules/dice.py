"""Dice: what their faces count as, and throwing them or reading real ones.

A *face* is a place on a die, from 1 to its size. Its *count* is what the rules take it for.
"""

import operator
import random
import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import product
from typing import Literal

from highfive.errors import RatingError
from highfive.rules.ratings import NUMBER_WORDS
from highfive.rules.record import Record
from highfive.text import quote, tidy

Combine = Literal["multiply", "add", "higher", "lower", "difference"]
COMBINE: dict[Combine, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "higher": max,
    "lower": min,
    "difference": lambda first, second: abs(first - second),
}
"""The ways in which two counts make a throw's value."""


class Die(Record, frozen=True):
    """One kind of die."""

    counts: tuple[int, ...]
    """What each face counts as, from the first to the last."""

    @property
    def size(self) -> int:
        return len(self.counts)

    @property
    def faces(self) -> range:
        return range(1, self.size + 1)

    @property
    def throws(self) -> list[tuple[int, int]]:
        """Every way that two of them can fall, row by row of their grid."""
        return list(product(self.faces, self.faces))

    @property
    def zero_face(self) -> int | None:
        """The face that counts as zero, if just one does."""
        return self.counts.index(0) + 1 if self.counts.count(0) == 1 else None

    def count(self, face: int) -> int:
        return self.counts[face - 1]

    def check(self, typed: int) -> int:
        """The face that someone means. A 0 stands for `zero_face`, where there is one."""
        if type(typed) is int and 1 <= typed <= self.size:
            return typed
        zero_face = self.zero_face
        if type(typed) is int and typed == 0 and zero_face:
            return zero_face
        zero = f", or 0 for the {zero_face}" if zero_face else ""
        raise RatingError(f"A die cannot show {typed!r}. The dice run from 1 to {self.size}{zero}.")


USUAL_DIE = Die((1, 2, 3, 4, 5, 0))
"""The die of every published edition."""


def check_throw(faces: Sequence[int], dice: Sequence[Die]) -> tuple[int, ...]:
    """The faces that someone means, one for each of these dice."""
    if len(faces) != len(dice):
        raise RatingError(f"The roll has {len(dice)} dice, not {len(faces)}. {_how_to_give(dice)}")
    return tuple(map(Die.check, dice, faces))


def parse_throw(text: str, dice: Sequence[Die]) -> tuple[int, ...]:
    """A face for each of these dice, as typed: `4,3`."""
    plain = unicodedata.normalize("NFKC", tidy(text))
    if not re.fullmatch(r"\d{1,2}( ?[,;x× ] ?\d{1,2}){1,9}", plain):
        raise RatingError(f"Cannot read the dice {quote(text)}. {_how_to_give(dice)}")
    return check_throw([int(face) for face in re.findall(r"\d+", plain)], dice)


def example_faces(count: int) -> str:
    """Faces that any dice can show, as they are typed."""
    return ",".join(["2", "1", "1", "2"][:count])


def _how_to_give(dice: Sequence[Die]) -> str:
    return f"Give {NUMBER_WORDS[len(dice)]} faces, such as {example_faces(len(dice))}."


class Dice:
    """A source of faces: the operating system's randomness, or a repeatable run from a seed."""

    def __init__(self, seed: int | None = None) -> None:
        source = random.SystemRandom() if seed is None else random.Random(seed)
        self._seed, self._random = seed, source.random

    def __repr__(self) -> str:
        return "<Dice>" if self._seed is None else f"<Dice seed={self._seed}>"

    def below(self, bound: int) -> int:
        """A whole number from 0 up to, but not including, `bound`."""
        # random() is the one method whose run Python promises to keep for a given seed.
        return int(self._random() * bound)

    def face(self) -> int:
        """One six-sided die."""
        return self.below(USUAL_DIE.size) + 1

    def throw(self) -> tuple[int, int]:
        """Two six-sided dice."""
        return _two_faces(self, USUAL_DIE.size)


# Programs load their dice by overriding `face` and `throw`, so usual dice must go through those.


def throw_one(dice: Dice, size: int) -> int:
    """One die with so many faces."""
    return dice.face() if size == USUAL_DIE.size else dice.below(size) + 1


def throw_all(dice: Dice, sizes: Sequence[int]) -> tuple[int, ...]:
    """A die of each of these sizes. Two alike take one draw, as seeds have always given them."""
    if len(sizes) == 2 and sizes[0] == sizes[1]:
        return dice.throw() if sizes[0] == USUAL_DIE.size else _two_faces(dice, sizes[0])
    return tuple(throw_one(dice, size) for size in sizes)


def _two_faces(dice: Dice, size: int) -> tuple[int, int]:
    first, second = divmod(dice.below(size * size), size)
    return first + 1, second + 1
