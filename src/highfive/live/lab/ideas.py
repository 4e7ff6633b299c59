"""Ideas in plain words. Each is a few house-rule keys, which a tap turns on or off."""

from typing import Any, NamedTuple

from highfive.live.lab import rule_fields, typed_dice
from highfive.live.lab.question import Question
from highfive.live.lab.rule_fields import FieldError


class Idea(NamedTuple):
    words: str
    keys: dict[str, Any]
    needs_fight: bool = False


IDEAS = {
    "best": Idea("Roll three, keep the best two", {"dice": 3, "keep": "best"}),
    "worst": Idea("Roll three, keep the worst two", {"dice": 3, "keep": "worst"}),
    "lowest": Idea("Roll three, keep the lowest two", {"dice": 3, "keep": "lowest"}),
    "unlike": Idea("Roll two different dice", typed_dice.keys_for("d6, d8")),
    "difference": Idea("Read the difference of the dice", {"combine": "difference"}),
    "partial": Idea("A near miss is a “yes, but”", {"partial": 1}),
    "heroes": Idea("Heroes always strike first", {"initiative": "heroes"}, needs_fight=True),
    "foes": Idea("Foes always strike first", {"initiative": "foes"}, needs_fight=True),
    "damage": Idea("The roll that hits is the damage", {"damage": "value"}, needs_fight=True),
}
_ANY_VALUE = ("second_faces", "partial")
"""An idea with one of these is on whatever the size of the second die, or of a near miss."""


def in_use(question: Question) -> list[str]:
    """The ideas that a question has, even if they cannot go together."""
    try:
        keys = {"keep": "best"} | rule_fields.keys_in(question.fields)
    except FieldError:
        return []
    return [name for name, idea in IDEAS.items() if _is_on(idea, keys)]


def toggled(question: Question, name: str) -> Question:
    idea, keys = IDEAS[name], rule_fields.keys_in(question.fields)
    # Each idea leaves the first die as it is, and the second is then a little larger.
    changes = {key: value for key, value in idea.keys.items() if key != "faces"}
    if "second_faces" in changes:
        changes = {"second_faces": _unlike(keys.get("faces", idea.keys["faces"]))}
    turning_on = name not in in_use(question)
    keys = {key: value for key, value in keys.items() if key not in changes}
    if turning_on:
        keys |= {key: value for key, value in changes.items() if value != "best"}
    rewritten = {*changes, *rule_fields.DICE_FIELDS}
    fields = rule_fields.as_fields(keys)
    changed = question.changed({field: fields.get(field, "") for field in rewritten})
    if turning_on and not _refusal(question) and (refusal := _refusal(changed)):
        raise FieldError("ideas", f"“{idea.words}” does not mix with your rules", refusal.cause)
    return changed


def _is_on(idea: Idea, keys: dict[str, Any]) -> bool:
    for key in _ANY_VALUE:
        if key in idea.keys:
            return bool(keys.get(key))
    return all(keys.get(key) == value for key, value in idea.keys.items())


def _unlike(faces: list[int]) -> list[int]:
    """The next kind of die up, or else down, with its top face counted as this one's is."""
    size = next((size for size in (4, 6, 8, 10, 12, 20) if size > len(faces)), 12)
    counts: list[int] = typed_dice.keys_for(f"d{size}", plain=faces[-1:] != [0])["faces"]
    return counts


def _refusal(question: Question) -> FieldError | None:
    try:
        rule_fields.rules_in(question.fields)
    except FieldError as error:
        return error
    return None
