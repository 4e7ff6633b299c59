"""Making sheets fit the table's rules and limits. Nothing changes on one without a word."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import json

from highfive import limits
from highfive.errors import LimitError
from highfive.facts.cast import TraitChange
from highfive.game.errors import MisfitError
from highfive.material.ready import moves_notices
from highfive.rules.character import Character, checked
from highfive.rules.edition import Edition, edition
from highfive.rules.ladders import carried, has_own_ladder, moves_by_chance, traits_to_carry
from highfive.text import check_size
from highfive.wording.facts import misfit_list, moved_by_chance

_MOST_MOVES_NAMED = 4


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


def refit(
    characters: Sequence[Character], rules: Edition, written_for: Edition | None = None
) -> Fitted:
    """Move each trait to the nearest rung that the rules allow, and say which have moved.

    Given the rules that they were `written_for`, a ladder of the house's own is matched by chance.
    """
    sheets = [checked(on_the_ladder(each, rules, written_for), rules) for each in characters]
    moved = all_misfits(characters, rules, written_for)
    if written_for and moves_by_chance(written_for, rules) and len(moved) > _MOST_MOVES_NAMED:
        return Fitted(sheets, moved_by_chance("Traits", characters, written_for, rules))
    notices = [f"Changed to fit {rules.name}: {misfit_list(moved, rules)}."] if moved else []
    return Fitted(sheets, notices)


def fit_ready(characters: Sequence[Character], rules: Edition) -> Fitted:
    """As `refit`, for some of a ready party."""
    fitted = refit(characters, rules, edition())
    if has_own_ladder(rules):
        return Fitted(fitted.sheets, moves_notices(characters, rules))
    return fitted


def on_the_ladder(
    character: Character, rules: Edition, written_for: Edition | None = None
) -> Character:
    """A character with each trait on the nearest rung."""
    return carried(character, written_for or rules, rules)


def misfits(
    character: Character, rules: Edition, written_for: Edition | None = None
) -> list[TraitChange]:
    """What `refit` would change. A weakness that stays one is no change, whatever its number."""
    traits = traits_to_carry(character, written_for or rules, rules)
    fitted = on_the_ladder(character, rules, written_for)
    return [
        TraitChange(old.name, old.target, new.target)
        for old, new in zip(traits, fitted.traits, strict=True)
        if old.target != new.target and new.target >= 0
    ]


def all_misfits(
    characters: Iterable[Character], rules: Edition, written_for: Edition | None = None
) -> list[tuple[str, TraitChange]]:
    """The `misfits` of several characters, each with its owner's name."""
    return [
        (each.name, change) for each in characters for change in misfits(each, rules, written_for)
    ]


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
