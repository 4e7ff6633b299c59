"""The genres, and the lists of words that each invents from."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar

from highfive.errors import SheetError
from highfive.rules.dice import Dice
from highfive.text import listed, quote

T = TypeVar("T")
GENRES = ("superhero", "fantasy")


@cache
def word_lists(genre: str, purpose: Literal["heroes", "foes", "prompts"]) -> dict[str, Any]:
    """A genre's part of one of the files in `words/`."""
    if genre not in GENRES:
        raise SheetError(f"There is no genre {quote(genre)}. Pick {listed(GENRES, 'or')}.")
    text = (Path(__file__).parent / "words" / f"{purpose}.toml").read_text(encoding="utf-8")
    return dict(tomllib.loads(text)[genre])


def pick(things: Sequence[T], dice: Dice) -> T:
    return things[dice.below(len(things))]
