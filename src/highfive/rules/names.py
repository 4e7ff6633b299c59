"""Finding a character or a trait by what someone typed."""

import re
from collections.abc import Sequence
from typing import Protocol, TypeVar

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
