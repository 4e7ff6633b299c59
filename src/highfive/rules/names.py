"""Names: finding one by what someone typed, and keeping them apart."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Protocol, TypeVar

from highfive import limits
from highfive.errors import AmbiguousError
from highfive.text import fold, listed, quote, tidy


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Named)


def find(typed: str, things: Sequence[T]) -> T | None:
    """The one thing with this name or, failing that, with a word that begins this way."""
    exact, key = tidy(typed), fold(tidy(typed))
    if not key:
        return None
    word_start = re.compile(rf"(?<!\w){re.escape(key)}")
    matches = (
        [thing for thing in things if thing.name == exact]
        or [thing for thing in things if fold(thing.name) == key]
        or [thing for thing in things if word_start.search(fold(thing.name))]
    )
    if len(matches) > 1:
        raise AmbiguousError(
            f"{quote(typed)} matches {some_names(matches)}. Type more of the name."
        )
    return matches[0] if matches else None


def some_names(things: Sequence[Named]) -> str:
    """Names for a message, without flooding it."""
    return listed((thing.name for thing in things), most=12)


def crowd(things: Sequence[Named]) -> str:
    """Names with copies counted: `Goon ×4 and The Baron`."""
    groups = (list(group) for _, group in groupby(things, key=lambda thing: stem_of(thing.name)))
    names = (f"{stem_of(g[0].name)} ×{len(g)}" if len(g) > 1 else g[0].name for g in groups)
    return listed(names, most=12)


class Namer:
    """Hands out names that differ from each other, by numbering them."""

    def __init__(self, taken: tuple[str, ...] = ()) -> None:
        self._taken = set(taken)
        self._last: dict[str, int] = {}

    def unique(self, name: str, numbered: bool = False) -> str:
        stem = (name if numbered else stem_of(name))[: limits.NAME - 6]
        number = self._last.get(stem, 0 if numbered else 1)
        while numbered or name in self._taken:
            number += 1
            name, numbered = f"{stem} {number}", False
            self._last[stem] = number
        self._taken.add(name)
        return name


def stem_of(name: str) -> str:
    """A copy's name without its number."""
    return re.sub(r" \d+$", "", name)
