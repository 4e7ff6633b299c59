"""Things as people type them: `3 torches`, or `Coral knife (Weapon +4): it hums near water`."""

import re

from highfive import limits
from highfive.rules.character import NUMBERS
from highfive.rules.things import Thing
from highfive.sheets.guess.vocabulary import GEAR_SECTIONS, word_set
from highfive.sheets.markup import key, plain
from highfive.text import regex, shortened, tidy

LABELS = GEAR_SECTIONS | word_set("treasure, treasures, reward, rewards, magic items")
"""Before a colon or as a heading, these announce a list of things."""
ONE = "Item"
"""Before a colon, this announces one thing, whatever commas follow."""

_KIND = r"(?P<kind>weapon|armou?r)"
_NUMBER = r"(?P<number>[+-]?\d{1,3})(?![\w%])"
_GEAR = regex(rf"(?:[,;] )?\b{_KIND}:? ?{_NUMBER}", re.IGNORECASE)
_LABELLED_GEAR = regex(rf"{_KIND}: (?P<name>.+?),? \(?{_NUMBER}\)?", re.IGNORECASE)
_UNIT = r"(?:ft|feet|foot|m|met(?:re|er)s?|yards?|inch(?:es)?|lbs?|kg|gauge|days?)\b"
_COUNT_FIRST = regex(rf"(?P<count>\d{{1,4}}|\d,\d{{3}}) ?[x×]? (?!{_UNIT})(?=[^\W\d])")
_COUNT_LATER = regex(r" \(?[x×] ?(?P<count>\d{1,4})\)?(?=$|[ ,:])| \((?P<alone>\d{1,4})\)")
_END_OF_NAME = regex(r": | [—–-] |—| \(|[,;] |(?<=\w{3})\. ")
_BETWEEN = regex(r"\([^()]*+\)|(?P<comma>[,;] (?:and )?)")
_GOES_ON = regex(
    r"(?:worth|which|that|with|but|it|its|if|each|in|on|for|weapon|armou?r)\b(?! of)", re.IGNORECASE
)
_MOST_WORDS_UNLABELLED = 4


def thing_in(typed: str) -> Thing:
    """The one thing that some words describe. Its name is empty if they hold none."""
    text, numbers = _without_gear(plain(typed[: limits.TEXT]))
    text, count = _without_count(text)
    end = _END_OF_NAME.search(text)
    name, rest = (text[: end.start()], text[end.start() :]) if end else (text.rstrip(".:"), "")
    rest = rest.lstrip(" :,;.—–-")
    if bracketed := re.fullmatch(r"\(([^()]*)\)\.?", rest):
        rest = bracketed[1]
    if len(name) > limits.LABEL:
        name, rest = shortened(name, limits.LABEL), text
    return Thing(name, count, rest, numbers.get("weapon"), numbers.get("armor"))


def labelled_things(line: str) -> list[Thing]:
    """The things after a label such as `Gear:`, or none if the line has no such label."""
    label, _, rest = plain(line).partition(": ")
    if key(label) == key(ONE):
        pieces = [rest]
    elif key(label) in LABELS:
        pieces = _listed(rest)
    else:
        return []
    return [thing for thing in map(thing_in, pieces) if thing.name]


def things_in_note(note: str) -> list[Thing]:
    """What a note on a sheet holds, if it could be a line of gear."""
    if labelled := labelled_things(note):
        return labelled
    thing = thing_in(note)
    is_a_few_words = len(note.split()) <= _MOST_WORDS_UNLABELLED and not re.search("[:.!?]", note)
    return [thing] if thing.name and (thing.counts_in_a_fight or is_a_few_words) else []


def _listed(text: str) -> list[str]:
    """A list's items. A comma in brackets, or before `worth` and its like, is within one."""
    pieces, start = [], 0
    for found in _BETWEEN.finditer(text):
        if found["comma"] and not _GOES_ON.match(text, found.end()):
            pieces.append(text[start : found.start()])
            start = found.end()
    return [*pieces, text[start:]]


def _without_gear(text: str) -> tuple[str, dict[str, int]]:
    numbers: dict[str, int] = {}

    def taken(found: re.Match[str]) -> bool:
        kind, number = found["kind"].lower().replace("our", "or"), int(found["number"])
        least, most = NUMBERS[kind]
        if least <= number <= most:
            numbers[kind] = number
        return least <= number <= most

    if (whole := _LABELLED_GEAR.fullmatch(text)) and taken(whole):
        return whole["name"], numbers

    def rest_of(found: re.Match[str]) -> str:
        if not taken(found):
            return found[0]
        # In `Leather armor 1`, the word is part of the name.
        is_in_the_name = not _END_OF_NAME.search(text, 0, found.start("kind"))
        return found["kind"] if is_in_the_name and found["kind"].lower() != "weapon" else ""

    bare = re.sub(r" ?\([ ,;]*\)|(?<=\()[,;] ", "", _GEAR.sub(rest_of, text))
    return tidy(bare) or text, numbers


def _without_count(text: str) -> tuple[str, int]:
    found = _COUNT_FIRST.match(text) or _COUNT_LATER.search(text)
    if not found or _END_OF_NAME.search(text, 0, found.start()):
        return text, 1
    count = int((found["count"] or found["alone"]).replace(",", ""))
    return (text[: found.start()] + text[found.end() :], count) if count else (text, 1)
