"""Names: the counts that go with them, the stats that must not, and what looks like one."""

import re
from typing import NamedTuple

from highfive import limits
from highfive.rules.character import ROLE_OF
from highfive.sheets.blocks import Doubt
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.guess.meaning import items, slips
from highfive.sheets.markup import shape, without_emoji
from highfive.text import fold, quote, regex

_SMALL_WORDS = {"the", "of", "a", "an", "and", "de", "la", "le", "du", "da", "von", "van", "der"}
_ODD_PLURALS = ("men", "folk", "people", "children", "mice", "geese", "sheep", "undead")
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = r"(?P<count>\d{1,9})"
_MARKED_COUNTS = (
    items.pattern(
        rf"(?P<name>.+?)(?:,? [(\[]?[x×] ?|×| ?[(\[]?(?<!\*)\* ?){_COUNT}[)\]]?(?P<more> \(.*\))?"
    ),
    items.pattern(rf"(?P<name>.+?) [(\[]?{_COUNT} ?[x×][)\]]?"),
    items.pattern(rf"(?P<name>.+?[^\x00-\u2e7f])x{_COUNT}"),  # Some scripts use no spaces.
    items.pattern(rf"{_COUNT}(?: ?[x×] |[×*](?=[^\W\d])| \* )(?P<name>.+)"),
    items.pattern(rf"[x×]{_COUNT} (?P<name>.+)"),
)
_UNMARKED_COUNTS = (
    items.pattern(rf"(?P<name>.+?) ?[(\[]{_COUNT}[)\]]"),
    items.pattern(rf"[(\[]{_COUNT}[)\]] (?P<name>.+)"),
    items.pattern(rf"(?P<name>.+?), {_COUNT}"),
)
_COUNT_FIRST = items.pattern(rf"(?P<count>\d{{1,3}}|{'|'.join(_NUMBER_WORDS)}) (?P<name>\D.*)")
_VAGUE_COUNT = items.pattern(
    r"(?:\d{0,2}d\d{1,2}(?:\+\d)?|\d\d? ?(?:-|to|or) ?\d\d?|(?:half )?a dozen|a few|several|some"
    r"|a (?:pair|couple) of) (?P<name>\D.*)"
)
_FACTS_AFTER_NAME = items.pattern(
    r"(?P<name>.+?)(?: ?[(\[](?P<aside>(?:[^\W\d][\w ,]{0,40}:|played by )[^][()]++)[)\]]"
    r"|, (?P<listed>(?:level|age) \d++|played by .++))"
)
_VALUE = r" ?(?:[:=(\[] ?|- |of |is )?[+-]?[\d★*]"
_LABEL_AND_VALUE = items.pattern(rf"\b(?=((?:hit )?[^\W\d]{{2,12}}+){_VALUE})")
_VALUE_AND_LABEL = items.pattern(
    r"(?<![\w/])[+-]?[\d/]++ ?(?:hps?|health|hit points|armou?r|dmg)\b"
)
_STARS_AFTER_WORD = regex(r"\b[^\W\d]{1,40}+:? ?[(\[]?[★*]{2}")


class Counted(NamedTuple):
    name: str
    copies: int | None = None
    doubt: Doubt | None = None


def marked_count(text: str) -> Counted:
    """A count that an x marks, as in `Goon x3`."""
    return _match_count(text, _MARKED_COUNTS)


def counted(text: str) -> Counted:
    """Any count. Without an x, it takes a plural to be sure: `3 Goons` or `Goons (3)`."""
    if (found := marked_count(text)).copies is not None:
        return found
    if (found := _match_count(text, _UNMARKED_COUNTS)).copies:
        return found if is_plural(found.name) else _unsure(text, found, is_count=True)
    if (vague := _VAGUE_COUNT.fullmatch(shape(text))) and is_plural(vague["name"]):
        advice = f"Say how many, as in {quote(text[vague.start('name') :] + ' x3')}."
        return Counted(text, None, Doubt(f"is taken as one name. {advice}", text))
    first = _COUNT_FIRST.fullmatch(shape(text)) if len(text) <= limits.NAME else None
    if not first or first["name"].split()[0] in _SMALL_WORDS:
        return Counted(text)
    name, typed = text[first.start("name") :], first["count"].lower()
    if typed.isdecimal():
        found = Counted(name, int(typed))
        return found if typed == "1" or is_plural(name) else _unsure(text, found, is_count=False)
    found = Counted(name, _NUMBER_WORDS.index(typed) + 2)
    return _unsure(text, found, is_count=True) if is_plural(name) else Counted(text)


def of_hero(text: str) -> Counted:
    """As `counted`, but a number in words is likelier to be part of a name: `Ten Bears`."""
    found = counted(text)
    in_words = found.copies and not has_figures(text)
    return _unsure(text, found, is_count=False) if in_words else found


def _unsure(text: str, count: Counted, is_count: bool) -> Counted:
    taken = f"{count.copies} characters" if is_count else "one name"
    swap = ("count", text, f"{count.name} x{count.copies}")
    doubt = Doubt(f"is taken as {taken}.", text, "name", swaps=(swap,))
    return count._replace(doubt=doubt) if is_count else Counted(text, None, doubt)


def _match_count(text: str, shapes: tuple[re.Pattern[str], ...]) -> Counted:
    typed = shape(text)
    if len(text) <= limits.NAME * 2 and any(map(str.isdigit, typed)):
        for count_shape in shapes:
            if found := count_shape.fullmatch(typed):
                name = text[found.start("name") : found.end("name")]
                more = found.groupdict().get("more") or ""
                return Counted(name + more, int(found["count"]))
    return Counted(text)


def without_facts(text: str) -> tuple[str, str]:
    """`Odda (Player: Sam)` as the name, and what is said of its owner."""
    found = _FACTS_AFTER_NAME.fullmatch(shape(text)) if len(text) <= limits.NAME * 2 else None
    if not found:
        return text, ""
    start, end = found.span("aside" if found["aside"] else "listed")
    return text[: found.end("name")].strip(), text[start:end]


def is_plural(name: str) -> bool:
    """Whether the name's chief word is: the last in `Giant Rats`, the first in `Men of Ash`."""
    chief = re.findall(r"[^\W\d]+", re.split(r" (?:of|with|from|in) |\(", name.lower())[0])
    if not chief:
        return False
    regular = chief[-1].endswith("s") and not chief[-1].endswith(("ss", "us", "is"))
    return regular or chief[-1].endswith(_ODD_PLURALS)


def start_of_secrets(name: str) -> int | None:
    """Where a name first gives a stat, a fight trait, or any trait of several stars."""
    starts = [start_of_stats(name)]
    if shape(name)[:1] not in "★*" and (stars := _STARS_AFTER_WORD.search(shape(name))):
        starts.append(stars.start())
    return min((start for start in starts if start is not None), default=None)


def start_of_stats(text: str) -> int | None:
    """Where a text first gives a stat or a fight trait, even a misspelt one."""
    typed = shape(text)
    starts = [found.start() for found in _VALUE_AND_LABEL.finditer(typed)]
    for found in _LABEL_AND_VALUE.finditer(typed):
        key = fold(found[1])
        if key in words.NUMBERS or key in ROLE_OF or slips.label_meant(key):
            starts.append(found.start())
            break
    return min(starts, default=None)


def has_figures(text: str) -> bool:
    return re.search(r"[\d★*]", shape(text)) is not None


def could_be_name(text: str) -> bool:
    bare = without_emoji(text) or text
    if not bare:
        return False
    sentence = bare[-1] in ".!?…" and not (bare.istitle() and " " in bare)
    short = len(bare.split()) <= 12 or is_capitalised(bare)
    unframed = re.sub(r"^★ ?([^★]++)★$", r"\1", shape(bare))
    return short and not sentence and "★" not in unframed


def is_capitalised(text: str) -> bool:
    name = marked_count(text).name.partition("(")[0].partition(",")[0] or text
    return not any(word[0].islower() and word not in _SMALL_WORDS for word in name.split())


def looks_like_title(text: str) -> bool:
    """Whether a text has a word of a title, as `Our Party` does."""
    return not words.TITLE_WORDS.isdisjoint(_words_of(text))


def looks_like_concept(text: str) -> bool:
    """Whether a text ends in a calling, as `Pirate Queen` does."""
    said = _words_of(text)
    return bool(said) and said[-1] in words.CALLINGS and said[0] != "the"


def looks_like_trait(text: str) -> bool:
    """Whether a text is like `Swordplay` or `Rooftop Running`, or has a rating we cannot read."""
    said = _words_of(text)
    if not said or looks_like_concept(text):
        return False
    if ":" in text or start_of_stats(text) is not None or slips.label_meant(said[0]):
        return True
    if len(said) > 3 or text[-1] in '.!?"”)':
        return False
    last = said[-1]
    if len(said) == 1 or last in words.SKILL_ENDINGS or (last.endswith("ing") and len(last) > 5):
        return True
    return not text[-1].isalpha() and text == without_emoji(text)


def _words_of(text: str) -> list[str]:
    return re.findall(r"\w+", fold(without_emoji(text)))
