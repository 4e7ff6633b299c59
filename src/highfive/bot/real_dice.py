"""Asking for the faces of real dice, and reading them."""

from typing import Any

from highfive.bot.posts import FormBox
from highfive.errors import RatingError
from highfive.game.view.shapes import Option
from highfive.game.view.throws import ThrowWanted, throws_under
from highfive.rules.dice import parse_throw
from highfive.rules.edition import Edition
from highfive.wording import bot as words

_LONGEST = 12


def fields_for(option: Option, rules: Edition) -> list[FormBox]:
    """Each is named for the field of the action that it fills."""
    return [
        FormBox(throw.field, throw.question, words.faces_hint(throw.dice), _LONGEST)
        for throw in _throws_of(option, rules)
    ]


def faces_in(typed: dict[str, str], option: Option, rules: Edition) -> dict[str, Any]:
    """The fields to add to the option's action. The server throws whatever is left empty."""
    fields: dict[str, Any] = {}
    for throw in _throws_of(option, rules):
        if text := typed.get(throw.field, "").strip():
            faces = parse_throw(text, rules.die) if len(throw.dice) > 1 else [_face(text)]
            fields[throw.field] = faces if throw.listed else faces[0]
    return fields


def _throws_of(option: Option, rules: Edition) -> list[ThrowWanted]:
    known = throws_under(rules)
    return [known[kind] for kind in option.throws]


def _face(typed: str) -> int:
    if not typed.isdecimal():
        raise RatingError(words.unreadable_face(typed))
    return int(typed)
