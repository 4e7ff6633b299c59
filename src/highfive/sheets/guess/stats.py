"""Telling a character's numbers from prose, by the same ratings and labels that a sheet has.

An adventure asks this before it hands lines to the sheet reader. That reader takes any text for a
sheet, so it would make a foe of "The door has Armor 2".
"""

import re

from highfive.rules.character import ROLE_OF
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.guess.meaning.items import FIGURES
from highfive.sheets.markup import shape
from highfive.text import regex

_STAT_WORDS = {*ROLE_OF, *words.NUMBERS} - {"xp", "karma", "experience", "experience points"}
# `Max HP 5` is found by its `HP 5`, so a label that ends in a shorter one is left out.
_LABELS = "|".join(
    re.escape(label) for label in sorted(_STAT_WORDS) if label.partition(" ")[2] not in _STAT_WORDS
)
_FIGURE = regex(r"[\d★*]|D\b")
# Ten stars or digits in a row are an ornament or a serial number.
_RATING = rf"[(\[]?(?:[+-]?(?![★*\d]{{10}}){FIGURES}|D\b)[)\]]?\*?"
_ENDS = r"(?= ?(?:$|[,;.)(|/·—–]|- )| and | [A-Z])"
_STAT = regex(
    rf"\b(?i:{_LABELS}) ?[:=]? ?{_RATING}{_ENDS}|\b\d{{1,4}} ?(?i:hp|health|hit points){_ENDS}"
)
_RATED = rf"[^\W\d][\w'’ -]{{0,40}}?(?: ?[:=] ?| |(?=★)){_RATING}"
_STARTS_RATED = regex(rf"{_RATED}{_ENDS}|\d{{1,4}} ?(?i:hp|health)\b")
_NAMED_RATINGS = regex(rf"[^:]{{1,200}}+: {_RATED}(?:[,;] {_RATED}){{0,50}}+\.?")
_FIELD = regex(rf"(?i:{'|'.join(ROLE_OF)}|weakness|trouble|concept|notes?|side): ")


def could_hold_rating(text: str) -> bool:
    """A quick test that most prose fails: whether anything here could be a rating."""
    return _FIGURE.search(shape(text)) is not None


def has_stats(text: str) -> bool:
    """Whether a text gives a fight trait, health or gear a value."""
    return could_hold_rating(text) and _STAT.search(shape(text)) is not None


def has_count(text: str) -> bool:
    return re.search(r"[ (][x×] ?\d", text) is not None


def is_named_ratings(text: str) -> bool:
    """Whether a line is like `Wren: Singing ★★★`. So is a roll to call for: `Lock: Thievery ★★`."""
    return _NAMED_RATINGS.fullmatch(shape(text)) is not None


def is_data(text: str) -> bool:
    """Whether this could be a line under a name: `Attack ★★, Health 6` or `Weakness: Fire`."""
    typed = shape(text)
    if _FIELD.match(typed):
        return True
    found = _STARTS_RATED.match(typed) if could_hold_rating(text) else None
    return found is not None and not is_sentence(found[0]) and not has_count(found[0])


def is_sentence(name: str) -> bool:
    """Whether what stands where a name would is rather the start of a sentence."""
    said = re.findall(r"[^\W\d]+", name.partition("(")[0])
    if not said:
        return False
    lower = [word for word in said if word.islower()]
    if lower_case_words(name) and said[0].lower() in words.SENTENCE_WORDS:
        return True
    return len(lower) > 4 or not words.SENTENCE_WORDS.isdisjoint(lower)


def lower_case_words(name: str) -> int:
    """How many words of a name lack a capital, besides the likes of `of` and `the`."""
    return sum(word.islower() and len(word) > 3 for word in name.partition("(")[0].split())
