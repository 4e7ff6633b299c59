"""Making sheets fit the table's rules and limits. Nothing changes on one without a word."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from highfive import limits
from highfive.errors import LimitError
from highfive.facts.cast import TraitChange
from highfive.game.errors import MisfitError
from highfive.rules.character import Character, checked
from highfive.rules.edition import Edition
from highfive.text import check_size
from highfive.wording.facts import misfit_list


class Fitted(NamedTuple):
    sheets: list[Character]
    notices: list[str]


def fit(characters: Sequence[Character], rules: Edition) -> Fitted:
    """Check sheets that someone wrote. One refusal lists every trait that has no rung."""
    _check_bulk(characters)
    off_the_ladder = [
        (name, change) for name, change in all_misfits(characters, rules) if change.before >= 0
    ]
    if off_the_ladder:
        raise MisfitError(
            f"Some traits do not fit {rules.name}. Change them, perhaps to the nearest rungs: "
            f"{misfit_list(off_the_ladder, rules)}."
        )
    return refit(characters, rules)


def refit(characters: Sequence[Character], rules: Edition) -> Fitted:
    """Move each trait to the nearest rung that the rules allow, and say which have moved."""
    sheets = [checked(on_the_ladder(each, rules), rules) for each in characters]
    moved = all_misfits(characters, rules)
    notices = [f"Changed to fit {rules.name}: {misfit_list(moved, rules)}."] if moved else []
    return Fitted(sheets, notices)


def on_the_ladder(character: Character, rules: Edition) -> Character:
    """A character with each trait on the nearest rung."""
    nearest = _nearest(character, rules)
    if all(target == rung for target, rung in nearest.items()):
        return character
    traits = (replace(trait, target=nearest[trait.target]) for trait in character.traits)
    return character.replace(traits=tuple(traits))


def misfits(character: Character, rules: Edition) -> list[TraitChange]:
    """What `refit` would change. A weakness that stays one is no change, whatever its number."""
    nearest = _nearest(character, rules)
    return [
        TraitChange(trait.name, trait.target, nearest[trait.target])
        for trait in character.traits
        if trait.target != nearest[trait.target] and nearest[trait.target] >= 0
    ]


def all_misfits(characters: Iterable[Character], rules: Edition) -> list[tuple[str, TraitChange]]:
    """The `misfits` of several characters, each with its owner's name."""
    return [(each.name, change) for each in characters for change in misfits(each, rules)]


def _nearest(character: Character, rules: Edition) -> dict[int, int]:
    targets = {trait.target for trait in character.traits}
    return {target: rules.nearest_trait(target) for target in targets}


def _check_bulk(characters: Sequence[Character]) -> None:
    """Refuse too much in all, since a short paste can ask for many copies of a long sheet."""
    total = 0
    for character in characters:
        size = len(json.encode(character))
        check_size(size, limits.PASTED_BYTES, f"{character.name}'s sheet")
        total += size
        if total > limits.ADDED_BYTES:
            raise LimitError(
                f"With every copy counted, these sheets pass {limits.ADDED_BYTES:,} bytes. "
                "Add fewer at a time."
            )
