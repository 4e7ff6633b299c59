"""Asking for the faces of real dice, and reading them."""

from typing import Any

from highfive.bot.posts import Field
from highfive.errors import RatingError
from highfive.game.view.shapes import Option
from highfive.rules.dice import parse_throw
from highfive.rules.edition import Edition
from highfive.wording import bot as words

_LONGEST = 12


def fields_for(option: Option, rules: Edition) -> list[Field]:
    """Each is named for the field of the action that it fills."""
    die = rules.die if option.dice == 2 else rules.damage_die
    fields = [Field("dice", words.faces_label(option.dice, die.size), words.FACES_HINT, _LONGEST)]
    if option.action["type"] == "heal":
        label = words.healing_label(rules.damage_die.size)
        fields.append(Field("healing_die", label, words.FACES_HINT, _LONGEST))
    return fields


def faces_in(typed: dict[str, str], option: Option, rules: Edition) -> dict[str, Any]:
    """The fields to add to the option's action. The server throws whatever is left empty."""
    faces: dict[str, Any] = {}
    if dice := typed.get("dice", "").strip():
        faces["dice"] = parse_throw(dice, rules.die) if option.dice == 2 else [_face(dice, rules)]
    if healing := typed.get("healing_die", "").strip():
        faces["healing_die"] = _face(healing, rules)
    return faces


def _face(typed: str, rules: Edition) -> int:
    if not typed.isdecimal():
        raise RatingError(words.unreadable_face(typed))
    return rules.damage_die.check(int(typed))
