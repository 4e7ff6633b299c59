"""Names: finding one by what someone typed, and keeping them apart."""

import re
from collections.abc import Sequence
from typing import Protocol, TypeVar

from highfive import limits
from highfive.errors import AmbiguousError
from highfive.text import fold, listed, quote, tidy


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Named)
_ROOM_FOR_NUMBER = 7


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


class Namer:
    """Hands out names that differ from each other, by numbering them."""

    def __init__(self, taken: tuple[str, ...] = ()) -> None:
        self._taken = set(taken)
        self._last: dict[str, int] = {}

    def is_free(self, name: str) -> bool:
        return name not in self._taken

    def unique(self, name: str, numbered: bool = False) -> str:
        """`name` if it is free, or else `name 2` and so on. With `numbered`, from `name 1`."""
        if numbered:
            name = self._next_free(name, first=1)
        elif name in self._taken:
            name = self._next_after(name)
        self._taken.add(name)
        return name

    def _next_after(self, name: str) -> str:
        """`Goon 4` after `Goon 3` among goons, but `Unit 731 (2)` after `Unit 731`."""
        stem, number = split_number(name)
        if number is None:
            return self._next_free(name, first=2)
        if number == 1 or f"{stem} {number - 1}" in self._taken:
            return self._next_free(stem, first=2)
        return self._next_free(name, first=2, form="{} ({})")

    def _next_free(self, stem: str, first: int, form: str = "{} {}") -> str:
        stem = stem[: limits.NAME - _ROOM_FOR_NUMBER].rstrip()
        number = self._last.get(stem, first - 1) + 1
        while form.format(stem, number) in self._taken:
            number += 1
        self._last[stem] = number
        return form.format(stem, number)


def split_number(name: str) -> tuple[str, int | None]:
    """A name without the number at its end, and that number if it has one."""
    found = re.fullmatch(r"(.*) (\d+)", name)
    return (found[1], int(found[2])) if found else (name, None)


def stem_of(name: str) -> str:
    """A copy's name without its number."""
    return split_number(name)[0]


def person_key(name: str) -> str:
    """What is the same for every way to write one person's name: `The Sexton` is `sexton`."""
    return fold(name).removeprefix("the ")
