"""The keys of an edition's TOML file: reading, checking and writing them."""

import json
import re
import tomllib
from typing import Any, Literal, get_args

from highfive import limits
from highfive.errors import HighFiveError, RulesError
from highfive.rules.dice import COMBINE
from highfive.rules.outcomes import Keep
from highfive.rules.task import Doubles
from highfive.text import check_size, decode, did_you_mean, fold, listed, quote, tidy

Initiative = Literal["task", "heroes", "foes"]
Damage = Literal["die", "value"]

FORMAT = 1
RANGES = {
    "dice": (2, limits.TASK_DICE),
    "partial": (0, limits.RUNGS),
    "modifier_step": (1, 10),
    "highest_trait": (1, limits.TARGET),
    "dodges": (0, 9),
    "least_damage": (0, limits.GEAR),
    "health": (1, limits.HEALTH),
}
_CHOICES = {
    "unit": ("stars", "target"),
    "keep": get_args(Keep),
    "combine": tuple(COMBINE),
    "doubles": get_args(Doubles),
    "initiative": get_args(Initiative),
    "damage": get_args(Damage),
}
_SWITCHES = ("between_rungs", "criticals", "karma", "hit_points")
_LISTS = ("ladder", "starting_traits")
_DICE = ("faces", "second_faces", "damage_faces")
KEYS = (
    "format",
    "name",
    "about",
    "extends",
    *_DICE,
    *_CHOICES,
    "double_faces",
    *_LISTS,
    *RANGES,
    *_SWITCHES,
    "trait_caps",
)


def load(data: str | bytes) -> dict[str, Any]:
    """The keys of a TOML file, not yet checked."""
    check_size(len(data), limits.RULES_BYTES, "A house-rules file")
    try:
        text = decode(data)[0].replace("\r\n", "\n").replace("\r", "\n")
    except HighFiveError as error:
        raise RulesError(str(error)) from None
    # The parser's time grows with the square of a dotted key's length.
    if any(len(line) > limits.TEXT for line in text.split("\n")):
        raise RulesError(f"A line is over {limits.TEXT:,} characters long. Shorten it.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise RulesError(f"Not valid TOML{_place_of(text, error)}. {_fix(text, error)}") from None


def _place_of(text: str, error: Exception) -> str:
    if str(error).endswith("(at end of document)"):
        return " at its end"
    found = re.search(r"\(at line (\d+), column (\d+)\)$", str(error))
    if not found:
        return ""
    line = text.split("\n")[int(found[1]) - 1]
    return f" at line {found[1]}, column {found[2]}, in {quote(line)}"


def _fix(text: str, error: Exception) -> str:
    if str(error).startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return "A key is set twice. Remove one of them."
    if any(mark in text for mark in "“”‘’−–\u00a0"):
        return "Retype any curly quotes, long dashes or no-break spaces as plain ones."
    return 'Write each rule as key = value, with words in quotes: doubles = "plain".'


def dump(keys: dict[str, Any]) -> str:
    """Keys as the text of a TOML file."""

    def value(item: Any) -> str:
        if isinstance(item, dict):
            pairs = ", ".join(f"{key} = {value(each)}" for key, each in item.items())
            return f"{{ {pairs} }}" if pairs else "{}"
        return json.dumps(item, ensure_ascii=False)

    return "".join(f"{key} = {value(item)}\n" for key, item in keys.items())


def check_keys(keys: dict[str, Any]) -> None:
    """Refuse a newer format, or a key that is not a rule."""
    version = keys.get("format", FORMAT)
    if type(version) is not int or version != FORMAT:
        raise RulesError(
            f"format: this release reads format {FORMAT}, not {quote(str(version))}. "
            "If the file is newer, upgrade High Five."
        )
    for key in keys:
        if key not in KEYS:
            raise RulesError(
                f"Unknown key {quote(key)}.{did_you_mean(key, KEYS)} The keys are {listed(KEYS)}."
            )


def apply(inherited: dict[str, Any], keys: dict[str, Any]) -> dict[str, Any]:
    """An edition's fields: the inherited ones, changed by the keys of a file."""
    fields = inherited | {
        key: _checked(key, value)
        for key, value in keys.items()
        if key not in ("format", "extends", "double_faces")
    }
    # Only shipped editions are extended, and they treat all doubles alike.
    usual = fields["doubles"] if "doubles" in keys else fields["doubles"][0]
    doubles = [usual] * len(fields["faces"])
    for face, rule in _table("double_faces", keys.get("double_faces", {}), '{ 5 = "fail" }'):
        place = _whole("double_faces", face, 1, len(doubles)) - 1
        if 0 < len(fields.get("second_faces", ())) <= place:
            raise RulesError(
                f"double_faces: the second die has no face {face}, so that double never falls. "
                "Remove it, or give second_faces more faces."
            )
        doubles[place] = _choice("double_faces", rule, "doubles")
    fields["doubles"] = tuple(doubles)

    ladder = fields["ladder"]
    if len(ladder) < 3 or 0 not in ladder[:2] or list(ladder) != sorted(set(ladder)):
        raise RulesError(
            "ladder: needs three or more rising rungs, with 0 and at most one below it (the "
            "weakness), such as [-2, 0, 2, 4, 6]."
        )
    if "ladder" in keys and "ladder" in inherited:
        fields |= {
            key: value
            for key, value in _following_the_ladder(inherited, ladder).items()
            if key not in keys
        }
        if "starting_traits" not in keys:
            highest = fields["highest_trait"]
            fields["starting_traits"] = tuple(
                min(each, highest) for each in fields["starting_traits"]
            )
    if fields["highest_trait"] not in ladder:
        raise RulesError(f"highest_trait: must be a rung of the ladder, {list(ladder)}.")
    if fields["between_rungs"] and fields["highest_trait"] > limits.TRAIT_BETWEEN_RUNGS:
        raise RulesError(
            f"between_rungs: needs a highest_trait of {limits.TRAIT_BETWEEN_RUNGS} or less. "
            "Lower that, or set between_rungs = false."
        )
    for target in fields["starting_traits"]:
        if target not in ladder or target > fields["highest_trait"]:
            raise RulesError(f"starting_traits: {target} must be a rung, at most highest_trait.")
    return fields


def check_dice(dice: int, sides: int, keep: Keep, has_second_die: bool) -> None:
    """Refuse dice that cannot go together, or that have too many throws to count."""
    _whole("dice", dice, *RANGES["dice"])
    if dice > 2 and has_second_die:
        raise RulesError(
            f"second_faces: is for two dice, but dice = {dice}, and a pair can only be picked "
            "from dice that are alike. Remove second_faces, or set dice = 2."
        )
    if dice == 2 and keep != "best":
        raise RulesError(
            f'keep: "{keep}" picks two of three or more dice, but only two are thrown. '
            "Set dice = 3, or remove keep."
        )
    if sides**dice > limits.TASK_THROWS:
        raise RulesError(
            f"dice: {dice} dice of {sides} faces fall in {sides**dice:,} ways, and the limit is "
            f"{limits.TASK_THROWS:,} throws. Use fewer dice, or fewer faces."
        )


def as_keys(fields: dict[str, Any]) -> dict[str, Any]:
    """An edition's fields as the keys of a file: the inverse of `apply`."""
    by_face = fields["doubles"]
    usual = max(by_face, key=by_face.count)
    keys = fields | {
        "doubles": usual,
        "double_faces": {str(face): rule for face, rule in enumerate(by_face, 1) if rule != usual},
        "trait_caps": {str(target): most for target, most in fields["trait_caps"]},
    }
    keys |= {key: list(keys[key]) for key in (*_DICE, *_LISTS)}
    return {key: keys[key] for key in KEYS if key in keys}


def _following_the_ladder(old: dict[str, Any], ladder: tuple[int, ...]) -> dict[str, Any]:
    """The settings that name rungs, carried over to a new ladder.

    Unlike `Edition.nearest_trait`, this rounds down, and never from a trained rung to 0. Stored
    house rules leave these settings out, so their meaning depends on it.
    """

    def rounded_down(target: int) -> int:
        if target < 0:
            return ladder[0]
        if target == 0:
            return 0
        trained = [rung for rung in ladder if rung > 0]
        return max((rung for rung in trained if rung <= target), default=trained[0])

    from_top = old["ladder"].index(old["highest_trait"]) - len(old["ladder"])
    return {
        "highest_trait": max(rounded_down(old["highest_trait"]), ladder[from_top]),
        "starting_traits": tuple(map(rounded_down, old["starting_traits"])),
    }


def _checked(key: str, value: Any) -> Any:
    if key in RANGES:
        return _whole(key, value, *RANGES[key])
    if key in _CHOICES:
        return _choice(key, value, key)
    if key in _SWITCHES:
        if not isinstance(value, bool):
            raise RulesError(f"{key}: must be true or false, without quotes.")
        return value
    if key == "second_faces" and value == []:
        return ()
    if key in _DICE:
        if not isinstance(value, list) or not 2 <= len(value) <= limits.FACES:
            raise RulesError(
                f"{key}: must list what each of 2 to {limits.FACES} faces counts as, such as "
                "[1, 2, 3, 4, 5, 0]."
            )
        return tuple(_whole(key, count, 0, limits.FACE_COUNT) for count in value)
    if key in _LISTS:
        if not isinstance(value, list) or not 0 < len(value) <= limits.RUNGS:
            raise RulesError(
                f"{key}: must be a list of at most {limits.RUNGS} targets, such as "
                "[-2, 0, 2, 4, 6]."
            )
        return tuple(_whole(key, target, -limits.TARGET, limits.TARGET) for target in value)
    if key == "trait_caps":
        return tuple(
            (_whole(key, target, 1, limits.TARGET), _whole(key, most, 0, limits.TRAITS))
            for target, most in _table(key, value, "{ 12 = 2 }")
        )
    if (
        not isinstance(value, str)
        or len(value) > limits.NAME
        or not (tidy(value) or key == "about")
    ):
        raise RulesError(f"{key}: must be words in quotes, at most {limits.NAME} characters.")
    return tidy(value)


def _whole(key: str, value: Any, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        shown = "that" if isinstance(value, int) and abs(value) > 1e9 else quote(str(value))
        raise RulesError(f"{key}: needs a whole number from {least} to {most}, not {shown}.")
    return value


def _choice(key: str, value: Any, kind: str) -> Any:
    value = fold(value) if isinstance(value, str) else value
    if value not in _CHOICES[kind]:
        choices = listed((f'"{choice}"' for choice in _CHOICES[kind]), "or")
        raise RulesError(f"{key}: must be {choices}.")
    return value


def _table(key: str, value: Any, example: str) -> list[tuple[int, Any]]:
    most_digits = len(str(limits.TARGET))
    if not isinstance(value, dict) or not all(
        number.isdecimal() and len(number) <= most_digits for number in value
    ):
        raise RulesError(f"{key}: must be a table with numbers for keys, such as {example}.")
    return [(int(number), each) for number, each in value.items()]
