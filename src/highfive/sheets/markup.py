"""Taking off what only decorates a line: emphasis, links, tags and emoji."""

import re
from functools import lru_cache

from highfive import limits
from highfive.rules import ratings
from highfive.text import fold, regex, tidy

_EMPHASIS = regex(r"(?<![\w*\\)\]])(\*{1,3}|_{1,3}|`)(?=[^\s*_,;)])([^*_`]++)(?<=\S)\1(?![\w*])")
_WIKI_LINK = regex(r"(?<!!)\[\[(?:[^][|]*+\|)?([^][]++)\]\]")
_WEB_LINK = regex(r"(?<!!)\[([^][]++)\]\((?:https?:|#|\w{1,80}\.md)[^()\s]*+\)")
_SPOILER = regex(r"\|\|(?=\S)([^|]++)(?<=\S)\|\|")
_HIGHLIGHT = regex(r"(?<=\s)==(?=\w)([^=]++)==(?!=)")
_HTML_TAG = regex(r"</?(?:b|i|u|em|strong|br|span|small|center)\b[^<>]{0,200}>")
_INLINE_FIELD = regex(r"[\[(]([^][():]{1,40})::([^][()]{1,200})[\])],?")
_DOTS = regex(r"(?<=[ :])(●++)(○*+)(?=$|[,;])")
_ESCAPE = regex(r"\\([*_|#.\[\]()+-])")

_EMOJI = regex(
    "(?![★☆⯨⯪➕➖])[\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
    "\U000e0020-\U000e007f\u200d\ufe0e\ufe0f\u20e3‼⁉ℹ⤴⤵〰〽㊗㊙Ⓜ]|[©®™](?=\ufe0f)"
    r"|<a?:\w{1,32}:\d{1,20}>|(?<!\S):[a-z][a-z_\d]{1,32}:(?!\S)"
)
_PUNCTUATION = str.maketrans("、。【】〔〕・", ",.[][]·")


def split_lines(text: str) -> list[str]:
    """A text's lines, whichever system's line ends it has."""
    for end in ("\r\n", "\r", "\x0b", "\x0c", "\x85", "\u2028", "\u2029"):
        text = text.replace(end, "\n")
    return text.split("\n")


def without_links(text: str) -> str:
    """Links and spoilers as the words that they show. Both hold bars, so this precedes cells."""
    for pattern in (_WIKI_LINK, _WEB_LINK, _SPOILER):
        text = pattern.sub(r"\1", text)
    return text


def unmarked(text: str) -> str:
    """Text without Markdown's emphasis and escapes, or the extras of note and chat apps."""
    if text.replace(" ", "").isalnum():
        return text
    text, fields = _INLINE_FIELD.subn(r"\1:\2,", text)
    if fields:
        text = text.removesuffix(",")
    text = text.replace(":star:", "★").replace("::", ":").replace("```", "")
    text = _DOTS.sub(lambda dots: "★" * len(dots[1]) + "☆" * len(dots[2]), text)
    text = _HIGHLIGHT.sub(r"\1", _HTML_TAG.sub("", text))
    return tidy(_ESCAPE.sub(r"\1", _EMPHASIS.sub(r"\2", text)))


def plain(text: str) -> str:
    """Text without its emphasis and links."""
    return _plain_remembered(text) if len(text) <= limits.NAME else _plain(text)


def _plain(text: str) -> str:
    return unmarked(without_links(tidy(text)))


# Every stage asks for the same lines. Only short ones are kept, so that the cache stays small.
_plain_remembered = lru_cache(maxsize=4096)(_plain)


def key(text: str) -> str:
    """A heading or a label, in the form that the vocabulary has it."""
    words = plain(text)
    return fold(words if words.isascii() else without_emoji(words)).strip(" :.")


def shape(text: str) -> str:
    """The same text, character for character, with one kind of digit, star and punctuation."""
    return text if text.replace("★", "").isascii() else _plain_shape(text)


@lru_cache(maxsize=64)  # Many patterns are tried on each line.
def _plain_shape(text: str) -> str:
    return ratings.plain(text).translate(_PUNCTUATION)


def without_emoji(text: str) -> str:
    """The words and ratings of a text. Stars stay, whatever they look like."""
    blanked = _blanked(text)
    return text if blanked == text else re.sub(" (?=[:,])", "", " ".join(blanked.split()))


def _blanked(text: str) -> str:
    def blank(found: re.Match[str]) -> str:
        return found[0] if ratings.plain(found[0]) in ("★", "☆") else " " * len(found[0])

    return _EMOJI.sub(blank, text)


class Emoji:
    """Gives the parts of a line back the emoji that were taken off to read it."""

    def __init__(self, text: str) -> None:
        blanked = _blanked(text)
        self._text = text
        self._places = [at for at, character in enumerate(blanked) if character != " "]
        self._letters = blanked.replace(" ", "")

    def restored(self, part: str) -> str:
        letters = part.replace(" ", "")
        start = self._letters.find(letters)
        if start < 0 or not letters:
            return part
        end = start + len(letters)
        left = self._places[start - 1] + 1 if start else 0
        right = self._places[end] if end < len(self._places) else len(self._text)
        return self._text[left:right].strip().lstrip("\ufe0f")
