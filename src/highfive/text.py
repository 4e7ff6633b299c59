"""Users' text: decoding it, making it safe to show, and comparing it as a person would."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from highfive import limits
from highfive.errors import HighFiveError, LimitError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

T = TypeVar("T")


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        # Python asks here only for what the object lacks, so each method is looked up once.
        found = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, found)
        return found


def regex(source: str, flags: int = 0) -> re.Pattern[str]:
    """A pattern that is compiled when first used. The readers have many, and a file needs few."""
    return cast("re.Pattern[str]", _LazyPattern(source, flags))


_INVISIBLE = regex("[\u00ad\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CONTROL = regex("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_IGNORED_IN_NAMES = regex("[\u0300-\u036f\ufe0e\ufe0f'`´‘’‛ʼʻ′]")
# What comes along when text is copied from a terminal or a chat.
_COLOURS = regex(r"\x1b\[[\d;]*m")
_FENCES = regex(r"^```\w*(?=[ \r]*$)", re.MULTILINE)
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "“": '"', "”": '"'}
    | dict.fromkeys("-‐‑–—_", " ")
)
# The first two are tried only after a byte order mark, and the unmarked ones only with a zero byte.
_ENCODINGS = ["utf_32", "utf_16", "cp1252"]
_UNMARKED_WIDE = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
# Old editors leave these at the end of a file.
PADDING = "\0\x1a"
READ_AS_CP1252 = "Read as Windows-1252. If letters look wrong, save the file as UTF-8."
# This is how Windows-1252 shows a byte order mark, and UTF-8's dashes, quotes, stars and accents.
_UNICODE_AS_CP1252 = regex("^(?:ï»¿|ÿþ|þÿ)|â[€˜\u00ad][^\0-\x7fÀ-ÿ]|Ã[\u00a0-¿]")
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet, a word processor's file or a zip",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"SQLite format": "a database, perhaps a campaign",
}


def tidy(text: str) -> str:
    """One line with single spaces, and nothing that could steer a terminal."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    words = _INVISIBLE.sub("", text).replace("\u200b", " ").split()
    return unicodedata.normalize("NFC", _CONTROL.sub("\ufffd", " ".join(words)))


def tidy_lines(text: str) -> str:
    """As `tidy`, but line breaks stay, with at most one empty line in a row."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(tidy, text.splitlines()))).strip()


def shortened(text: str, most: int) -> str:
    """One line, cut off with an ellipsis if it is longer than `most`."""
    line = tidy(text)
    return line if len(line) <= most else f"{line[: most - 1]}…"


def quote(text: str, most: int = 60) -> str:
    """Users' text as an error message shows it."""
    shown = tidy(text[: most * 4])
    return f'"{shown}"' if len(shown) <= most else f'"{shown[:most]}…"'


def fold(name: str) -> str:
    """A key that is the same regardless of case, accents, hyphens and apostrophes."""
    if name.isascii():
        spaced = name.lower().replace("-", " ").replace("_", " ")
        return " ".join(spaced.replace("'", "").replace("`", "").split())
    if len(name) <= limits.NAME:
        return _fold_remembered(name)
    return _fold_any(name)


def _fold_any(name: str) -> str:
    bare = _IGNORED_IN_NAMES.sub("", unicodedata.normalize("NFKD", name.replace("´", "")))
    return " ".join(bare.casefold().translate(_PLAIN_LETTERS).split())


# Only for text as short as a name, so that the cache stays small.
_fold_remembered = lru_cache(maxsize=4096)(_fold_any)


def has_words(folded: str, words: Iterable[str]) -> bool:
    """Whether a text holds each of some words, if only as part of a longer one."""
    return all(word in folded for word in words)


def listed(items: Iterable[object], joiner: str = "and", most: int = 40) -> str:
    """`a, b and c`, or `a, b and 7 more`."""
    words = [str(item) for item in items]
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def counted(number: int, noun: str) -> str:
    """`1 star`, `2 stars`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def near_miss(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` may be a slip for."""
    from difflib import get_close_matches  # It is slow to import, and only mistakes need it.

    by_key = {fold(name): name for name in known}
    close = get_close_matches(fold(word), by_key, n=1, cutoff=0.7)
    return by_key[close[0]] if close else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing."""
    miss = near_miss(word, known)
    return f" Did you mean {miss}?" if miss else ""


def check_size(size: int, most: int, what: str) -> None:
    """Refuse `size` bytes of `what` if that is more than `most`."""
    if size > most:
        raise LimitError(f"{what} is over the limit of {most:,} bytes. Split or shorten it.")


def read_bytes(path: Path, most: int) -> bytes:
    """A file's bytes, without reading far past the limit."""
    shown = tidy(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise HighFiveError(f"Cannot read {shown}: {cause}. Check the file's name.") from None
    check_size(len(data), most, shown)
    return data


def parsed_file(path: Path, most: int, parse: Callable[[bytes], T]) -> T:
    """What `parse` makes of a file of at most `most` bytes. Any refusal names the file."""
    data = read_bytes(path, most)
    try:
        return parse(data)
    except HighFiveError as error:
        error.args = (f"{tidy(str(path))}: {error}",)
        raise


def decode(data: bytes | str, keep_fences: bool = False) -> tuple[str, str | None]:
    """Text as Notepad or Excel saved it, and a notice if its encoding had to be assumed.

    A terminal's colour codes are taken out. So are the ``` lines that a chat puts around text,
    unless `keep_fences` is true.
    """
    text, notice = (data, None) if isinstance(data, str) else _decoded(data)
    text = _COLOURS.sub("", text.lstrip("\ufeff"))
    return text if keep_fences else _FENCES.sub("", text), notice


def _decoded(data: bytes) -> tuple[str, str | None]:
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise HighFiveError(f"This is {kind}, not text. Save it as plain text or CSV.")
    encoding = encoding_of(data)
    return data.decode(encoding).rstrip(PADDING), READ_AS_CP1252 if encoding == "cp1252" else None


def encoding_of(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252. Anything else, or a mixture, is refused."""
    # UTF-8 is not left to the library, which takes stars for noise and so may read a short sheet
    # as Windows-1252. It is also slow to import.
    with suppress(UnicodeDecodeError):
        if "\0" not in data.decode().rstrip(PADDING):
            return "utf_8"
    from charset_normalizer import from_bytes

    tried = _ENCODINGS + _UNMARKED_WIDE if b"\0" in data else _ENCODINGS
    found = from_bytes(data, cp_isolation=tried, threshold=inf, preemptive_behaviour=False)
    reading = next(filter(_is_text, found), None)
    if reading is None:
        raise HighFiveError(
            "This is not plain text, or it is damaged. Save it as text or CSV, in UTF-8."
        )
    if reading.encoding == "cp1252" and _UNICODE_AS_CP1252.search(str(reading)):
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise HighFiveError(
            f"The text is damaged or mixes encodings on line {line}. "
            "Open it and save it again as UTF-8."
        )
    return reading.encoding


def _is_text(reading: "CharsetMatch") -> bool:
    """Whether a reading could be what was typed.

    Nearly any bytes are valid UTF-16, so without a byte order mark a quarter of it must be Latin.
    """
    text = str(reading).rstrip(PADDING)
    if "\0" in text:
        return False
    if reading.encoding in _UNMARKED_WIDE:
        return len(text.encode("latin-1", "ignore")) * 4 > len(text)
    return True


def snake_case(name: str) -> str:
    """`SpendKarma` as `spend_karma`."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()
