"""The files of the ready parties and adventures. Rated in stars, they fit every edition."""

from collections.abc import Iterable
from pathlib import Path

from highfive.errors import SheetError
from highfive.material.genres import GENRES
from highfive.rules.character import Character
from highfive.rules.edition import Edition, edition
from highfive.rules.ladders import matching_trait
from highfive.text import listed, quote
from highfive.wording.facts import moved_by_chance

PARTIES = tuple(f"{genre}-{side}" for genre in GENRES for side in ("heroes", "foes"))
ADVENTURES = tuple(f"{genre}-adventure" for genre in GENRES)


def ready_trait(stars: int, rules: Edition) -> int:
    """The target that one of our own ratings has under some rules."""
    return matching_trait(2 * stars, edition(), rules)


def moves_notices(characters: Iterable[Character], rules: Edition) -> list[str]:
    """What is said when these ready characters are carried to a ladder of the house's own."""
    return moved_by_chance("Ready traits", characters, edition(), rules)


def party_file(name: str) -> Path:
    if name not in PARTIES:
        raise SheetError(f"There is no party {quote(name)}. Pick {listed(PARTIES, 'or')}.")
    return Path(__file__).parent / "parties" / f"{name}.txt"


def adventure_file(name: str) -> Path:
    """The file of a ready adventure, by its name or its genre."""
    genre = name.removesuffix("-adventure")
    if genre not in GENRES:
        raise SheetError(f"There is no ready adventure {quote(name)}. Pick {listed(GENRES, 'or')}.")
    return Path(__file__).parent / "adventures" / f"{genre}.md"


def adventure_titles() -> list[str]:
    """Those of the ready adventures, each of which opens with its own."""
    texts = (adventure_file(genre).read_text(encoding="utf-8") for genre in GENRES)
    return [text.partition("\n")[0].removeprefix("# ") for text in texts]
