"""Plain English for what msgspec says of data that does not fit its type.

msgspec gives its reasons only as text, such as "Expected `int` <= 9 - at `$.dice[0]`", so this
reads that text. A reason that is not known here gets general words, and is never shown.
"""

import re
from typing import NamedTuple

from msgspec import DecodeError, ValidationError

from highfive.errors import HighFiveError
from highfive.text import counted, listed, quote

# The fields of a form that read well after "the". Any other is shown as a program spells it.
_NOUNS = ("code", "file", "label", "name", "note", "question", "rating", "text", "title", "token")
_KINDS = {
    "str": "text",
    "bytes": "text in base64",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "a JSON object",
}
_MEND = "Correct it and try again."


class Problem(NamedTuple):
    """What is wrong, as a clause, and what to do about it, as a sentence."""

    cause: str
    fix: str = _MEND

    def sentences(self) -> str:
        return f"{self.cause[:1].upper()}{self.cause[1:]}. {self.fix}"


def problem_of(error: Exception, whole: str) -> Problem:
    """Why some JSON was refused. `whole` is what to call all of it, such as "the request".

    An error that we raised ourselves keeps its words.
    """
    if isinstance(error, RecursionError):
        return Problem(f"{whole} is nested too deeply", "Flatten it.")
    if isinstance(error, UnicodeError):
        return _broken_character(whole)
    if isinstance(error, HighFiveError) or not isinstance(error, DecodeError):
        return Problem(str(error))
    if isinstance(error.__cause__, HighFiveError):  # A record's own check refused it.
        return Problem(str(error.__cause__).removesuffix("."))
    if isinstance(error, ValidationError):
        return invalid(str(error), whole)
    return _malformed(str(error), whole)


def invalid(said: str, whole: str) -> Problem:
    """The message of a `ValidationError`, reworded."""
    reason, what = _reason_and_subject(said, whole)
    if found := re.fullmatch(r"Expected `(\w+)` of length ([<>])= (\d+)", reason):
        word = _too_long if found[2] == "<" else _too_short
        return word(what, found[1], int(found[3]))
    if found := re.fullmatch(r"Expected `array` of length (\d+)(, got \d+)?", reason):
        return Problem(f"{what} must have {counted(int(found[1]), 'item')}")
    if found := re.fullmatch(r"Expected `int` <= (-?\d+)", reason):
        return Problem(f"{what} must be at most {int(found[1]):,}", "Use a lower number.")
    if found := re.fullmatch(r"Expected `int` >= (-?\d+)", reason):
        return Problem(f"{what} must be at least {int(found[1]):,}", "Use a higher number.")
    if reason in ("Number out of range", "Integer value out of range"):
        return Problem(f"{what} has too many digits", "Use a shorter number.")
    if found := re.fullmatch(r"Expected `([\w |]+)`(, got `\w+`)?", reason):
        expected = found[1].replace("int | float", "float").split(" | ")
        kinds = [_KINDS[kind] for kind in expected if kind in _KINDS]
        if kinds:
            return Problem(f"{what} must be {listed(kinds, 'or')}")
    if reason == "Invalid base64 encoded string":
        return Problem(f"{what} must be {_KINDS['bytes']}")
    if reason.startswith(("Invalid enum value ", "Invalid value ")):
        return Problem(f"{what} is not one of the choices", "Check its spelling.")
    if found := re.fullmatch(r"Object missing required field `(\w+)`", reason):
        return missing(found[1], what)
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", reason, re.DOTALL):
        return Problem(
            f"{what} has an unknown field, {quote(found[1])}", "Check its spelling, or remove it."
        )
    return Problem(f"{what} is not valid")


def missing(field: str, whole: str) -> Problem:
    return Problem(f"{whole} lacks `{field}`", "Add it.")


def subject(field: str) -> str:
    """A field's name, as a sentence uses it."""
    return f"the {field}" if field in _NOUNS else f"`{field}`"


def _malformed(said: str, whole: str) -> Problem:
    if said == "Input data was truncated":
        return Problem(f"{whole} is empty or cut short", "Try again with all of it.")
    if any(sign in said for sign in ("UTF-8", "surrogate", "unexpected end of hex escape")):
        return _broken_character(whole)
    found = re.search(r"\(byte (\d+)\)", said)
    place = f" near byte {int(found[1]):,}" if found else ""
    return Problem(f"{whole} cannot be read{place}", "Check its commas, quotes and brackets.")


def _reason_and_subject(said: str, whole: str) -> tuple[str, str]:
    """A message without its path, and the path in words: "the name in item 1 of `traits`"."""
    found = re.search(r" - at (`key` in )?`\$([\w.\[\]]*)`\Z", said)
    if not found:
        return said, whole
    what = ""
    for field, index in re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", found[2]):
        if field:
            what = f"{subject(field)} in {what}" if what else subject(field)
        elif index.isdecimal():
            what = f"item {int(index) + 1:,} of {what or whole}"
        else:
            what = f"a value of {what or whole}"
    what = what or whole
    return said[: found.start()], f"a key of {what}" if found[1] else what


def _too_long(what: str, kind: str, most: int) -> Problem:
    if kind == "str":
        return Problem(f"{what} is too long: at most {most:,} characters fit", "Shorten it.")
    if kind == "bytes":
        return Problem(f"{what} is too large: at most {most:,} bytes fit", "Use a smaller one.")
    return Problem(f"{what} has too many items: at most {most:,} fit", "Remove some.")


def _too_short(what: str, kind: str, least: int) -> Problem:
    if least == 1:
        return Problem(f"{what} is empty", "Fill it in.")
    unit = {"str": "character", "bytes": "byte"}.get(kind, "item")
    return Problem(f"{what} needs at least {counted(least, unit)}", "Add more.")


def _broken_character(whole: str) -> Problem:
    return Problem(f"{whole} holds a broken character", "Type the text again, or save it as UTF-8.")
