"""House rules as the text of the lab's fields, and back. An empty field is as in the edition."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from highfive import limits
from highfive.errors import HighFiveError, RulesError
from highfive.live.lab import typed_dice
from highfive.rules import ratings
from highfive.rules.edition import NAMES, Edition, changes_of, edition, extend
from highfive.text import quote

DEFAULT_NAME = "House rules"
DOUBLE_FIELDS = {f"double{face}": face for face in range(1, limits.FACES + 1)}
DICE_FIELDS = ("dice", "faces", "second_faces", "keep")
"""Dice that are typed in one of these may set the keys of the others."""
_IN_THE_FORMS_WORDS = {
    r"set between_rungs = false": "turn this off",
    r"^is for two dice, but dice = (\d)": r"a second kind of die needs two dice, but \1 are thrown",
    r"Remove second_faces, or set dice = 2": "Throw just two, or make them alike",
    r"Set dice = 3, or remove keep": "Throw more dice, or leave this unchanged",
    r"Remove it, or give second_faces more faces": 'Pick "As above", or a larger second die',
}
_FOLLOW_THE_LADDER = ("highest_trait", "starting_traits")


class FieldError(HighFiveError):
    """A refusal that belongs beside one field. `label` is what the page calls that field."""

    def __init__(self, field: str, label: str, cause: str) -> None:
        super().__init__(f"{label}: {cause}")
        self.field, self.label, self.cause = field, label, cause


def _whole(text: str) -> int:
    typed = ratings.plain(text).strip()
    if not re.fullmatch(r"[+-]?\d{1,6}", typed):
        raise RulesError(f"{quote(text)} is not a whole number. Retype it.")
    return int(typed)


def _wholes(text: str) -> list[int]:
    return [_whole(each) for each in re.findall(r"[^\s,;\[\]]+", ratings.plain(text))]


def _die(text: str) -> list[int]:
    """What each face counts as. `d8` and `1-8` are short for 1 to 8."""
    typed = ratings.plain(text).lower()
    if die := re.fullmatch(r"2?d(\d{1,3})", typed):
        return list(range(1, int(die[1]) + 1))
    if span := re.fullmatch(r"(\d{1,3}) ?(?:-|to) ?(\d{1,3})", typed):
        return list(range(int(span[1]), int(span[2]) + 1))
    counts = _wholes(text)
    if len(counts) == 1:
        raise RulesError("a die needs two faces or more. List them, or write a die such as d8.")
    return counts


def _faces(text: str) -> list[int] | dict[str, Any]:
    """One die, or the keys for several plain ones."""
    typed = ratings.plain(text).lower()
    if "d" in typed and not re.fullmatch(r"2?d\d{1,3}", typed):
        return typed_dice.keys_for(text, plain=True)
    return _die(text)


def _switch(text: str) -> bool:
    if text not in ("on", "off"):
        raise RulesError(f"must be on or off, not {quote(text)}.")
    return text == "on"


def _caps(text: str) -> dict[str, int]:
    if text.lower() == "none":
        return {}
    pairs = [pair.split() for pair in text.lower().strip(",").split(",")]
    if not all(len(pair) == 3 and pair[1] == "at" for pair in pairs):
        raise RulesError('write how many at which target, as in "2 at 12, 1 at 16", or "none".')
    return {str(_whole(target)): _whole(most) for most, _, target in pairs}


class RuleField(NamedTuple):
    label: str
    read: Callable[[str], Any]


FIELDS = {
    "dice": RuleField("Dice", typed_dice.keys_for),
    "faces": RuleField("Faces of each die", _faces),
    "second_faces": RuleField("Second die", _die),
    "keep": RuleField("Of more dice, keep", str),
    "combine": RuleField("The two dice", str),
    "doubles": RuleField("Doubles", str),
    "ladder": RuleField("Ladder of targets", _wholes),
    "partial": RuleField("Rungs for a near miss", _whole),
    "initiative": RuleField("Initiative", str),
    "damage": RuleField("Damage", str),
    "criticals": RuleField("Criticals", _switch),
    "karma": RuleField("Karma", _switch),
    "dodges": RuleField("Dodges a round", _whole),
    "damage_faces": RuleField("Faces of the damage die", _die),
    "least_damage": RuleField("Least damage", _whole),
    "health": RuleField("Usual health", _whole),
    "unit": RuleField("Traits are written as", str),
    "modifier_step": RuleField("Modifier for one rung", _whole),
    "highest_trait": RuleField("Highest trait", _whole),
    "between_rungs": RuleField("Traits between rungs", _switch),
    "starting_traits": RuleField("Starting traits", _wholes),
    "hit_points": RuleField("Hit Points", _switch),
    "trait_caps": RuleField("Most traits by XP", _caps),
    "about": RuleField("Description", str),
    "name": RuleField("Call it", str),
}
"""Each is named for its key in a house-rules file."""
RULE_FIELDS = ("edition", *FIELDS, *DOUBLE_FIELDS)


def as_text(value: object) -> str:
    """A key's value as its field holds it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return " ".join(map(str, value))
    if isinstance(value, dict):
        return ", ".join(f"{most} at {target}" for target, most in value.items()) or "none"
    return str(value)


def edition_in(fields: Mapping[str, str]) -> Edition:
    try:
        return edition(fields.get("edition", NAMES[0]))
    except RulesError as error:
        raise FieldError("edition", "Start from", str(error)) from None


def keys_in(fields: Mapping[str, str]) -> dict[str, Any]:
    """The house-rule keys that the fields state, apart from single doubles."""
    keys: dict[str, Any] = {}
    for name in filter(fields.__contains__, FIELDS):
        read = _read(name, fields[name])
        stated = read if name in DICE_FIELDS and isinstance(read, dict) else {name: read}
        for key in stated.keys() & keys.keys():
            # A die may be given other counts, but not another size.
            one, other = stated[key], keys[key]
            if len(one) != len(other) if isinstance(one, list) else one != other:
                earlier = next(each for each in DICE_FIELDS if each in fields)
                cause = f'does not agree with {quote(fields[earlier])} in "{FIELDS[earlier].label}"'
                raise FieldError(name, FIELDS[name].label, f"{cause}. Empty one of the two.")
        keys |= stated
    return keys


def as_fields(keys: dict[str, Any]) -> dict[str, str]:
    """The inverse of `keys_in`."""
    dice, covered = typed_dice.text_for(keys)
    fields = {name: as_text(keys[name]) for name in FIELDS if name in keys and name not in covered}
    return ({"dice": dice} if dice else {}) | fields


def rules_in(fields: Mapping[str, str]) -> Edition:
    """The edition with the fields' changes, checked as a house-rules file would be."""
    base = edition_in(fields)
    keys = keys_in(fields)
    doubles = {}
    for name, face in DOUBLE_FIELDS.items():
        if name not in fields:
            continue
        if face > len(keys.get("faces", base.faces)) > 1:
            raise FieldError(
                name, f"Double {face}", 'these dice have no such face. Pick "As above".'
            )
        doubles[str(face)] = fields[name]
    if doubles:
        keys["double_faces"] = doubles
    if not keys:
        return base
    try:
        return extend({"name": DEFAULT_NAME, "extends": base.name} | keys)
    except RulesError as error:
        raise in_the_forms_words(error) from None


def fields_of(rules: Edition) -> dict[str, str]:
    """The fields from which `rules_in` makes these rules."""
    keys = changes_of(rules)
    # These are left empty where they can be, so that they go on following an edited ladder.
    for key in _FOLLOW_THE_LADDER:
        others = {name: value for name, value in keys.items() if name != key}
        if key in keys and _makes_these_rules(others, rules):
            keys = others
    fields = as_fields(keys)
    fields |= {f"double{face}": rule for face, rule in keys.get("double_faces", {}).items()}
    if rules.name == keys["extends"] or (rules.name == DEFAULT_NAME and len(fields) > 1):
        del fields["name"]
    if keys["extends"] != NAMES[0]:
        fields["edition"] = keys["extends"]
    return fields


def in_the_forms_words(error: RulesError) -> FieldError:
    """A refusal of house rules, with the label of each field in place of its key."""
    key, _, cause = str(error).partition(": ")
    if key not in FIELDS:
        key = "doubles"  # `double_faces` is the one other key
    for pattern, words in _IN_THE_FORMS_WORDS.items():
        cause = re.sub(pattern, words, cause)
    cause = re.sub(r"\[([-\d, ]+)\]", lambda found: found[1].replace(",", ""), cause)
    for name, field in FIELDS.items():
        if "_" in name:
            cause = cause.replace(name, f'"{field.label}"')
    return FieldError(key, FIELDS[key].label, cause)


def _read(name: str, text: str) -> Any:
    label, read = FIELDS[name]
    if len(text) > limits.TEXT:
        raise FieldError(name, label, f"is over {limits.TEXT:,} characters. Shorten it.")
    try:
        return read(text.strip())
    except RulesError as error:
        raise FieldError(name, label, str(error)) from None


def _makes_these_rules(keys: dict[str, Any], rules: Edition) -> bool:
    try:
        return extend(keys) == rules
    except RulesError:
        return False
