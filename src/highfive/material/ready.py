"""The files of the ready parties and adventures. Rated in stars, they fit every edition."""

from collections.abc import Iterable
from pathlib import Path

from highfive import wording
from highfive.errors import SheetError
from highfive.material.genres import GENRES
from highfive.rules.character import Character, Trait
from highfive.rules.edition import Edition, edition
from highfive.rules.ladders import carried, matching_trait
from highfive.text import listed, quote

PARTIES = tuple(f"{genre}-{side}" for genre in GENRES for side in ("heroes", "foes"))
ADVENTURES = tuple(f"{genre}-adventure" for genre in GENRES)


def ready_trait(stars: int, rules: Edition) -> int:
    """The target that one of our own ratings has under some rules."""
    return matching_trait(2 * stars, edition(), rules)


def carried_to(rules: Edition, character: Character) -> Character:
    """A ready character on a ladder of the house's own."""
    return carried(_with_defense(character, rules), edition(), rules)


def moves_notices(characters: Iterable[Character], rules: Edition) -> list[str]:
    """What is said when these ready characters are carried to a ladder of the house's own."""
    traits = (trait for each in characters for trait in _with_defense(each, rules).traits)
    moves = []
    for target in sorted({trait.target for trait in traits}):
        moved = matching_trait(target, edition(), rules)
        if moved != target and moved >= 0:
            moves.append(f"{wording.rung(edition(), target)} → {wording.rung(rules, moved)}")
    lead = f"Ready traits move to the rungs of {rules.name} with the nearest chances"
    return [f"{lead}: {listed(moves)}."] if moves else []


def _with_defense(character: Character, rules: Edition) -> Character:
    """The ready fights count on an untrained foe dodging nearly half the time. Where 0 is worth
    less, a fighter who lists no defense lists it at 0, so that it moves like any other trait."""
    is_open = character.fight_trait("attack") and not character.fight_trait("defense")
    if is_open and ready_trait(0, rules):
        return character.replace(traits=(*character.traits, Trait("Defense", 0)))
    return character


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
