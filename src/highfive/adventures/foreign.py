"""Another game's stat blocks. They stay in the notes, and their names are offered as foes.

They are told by their shape: dice, or abbreviations such as `13 STR`, where ours have a rating.
"""

import re
from collections.abc import Iterator, Sequence

from highfive.adventures import sides
from highfive.adventures.choices import CAST_KINDS, Stranger, stranger_in
from highfive.adventures.lines import Line, above
from highfive.sheets.guess import stats
from highfive.sheets.guess.meaning.names import counted
from highfive.sheets.markup import key, plain
from highfive.text import regex

_ABBREVIATION = r"(?!HP|XP|GM|DM|DC|GP|SP|CP)[A-Z]{2,4}"
_SCORE = regex(
    rf"\b\d++ ?{_ABBREVIATION}\b|\b{_ABBREVIATION}[:=]? ?[+-]?\d|\bArmou?r Class\b|\bHit Dice\b"
)
_DICE = regex(r"(?<=[ (+])\d{0,2}[dD]\d{1,3}\b")
_HEALTH = regex(
    r"\b\d++ ?(?:hp|hit points)\b|\b(?:hp|hit points|hd|hit dice|health)[:=]? ?\d", re.I
)
_OUR_RATING = regex(
    r"★|(?:attack|defen[cs]e|dodge|initiative)[:=]? ?(?:\*|\d++(?![d\d]| ?[(x×]))", re.I
)
_MOST_LINES_TO_A_NAME = 8


def has_numbers(words: str) -> bool:
    if not stats.could_hold_rating(words) or _OUR_RATING.search(words):
        return False
    scores = len(_SCORE.findall(words))
    if _HEALTH.search(words):
        is_a_sentence = stats.is_sentence(re.split(r"[\d(:]", words, maxsplit=1)[0])
        return scores > 0 or (bool(_DICE.search(words)) and not is_a_sentence)
    return scores >= 4


def is_a_block(said: Sequence[Line]) -> bool:
    """Whether the lines under a heading are the numbers of whoever it names."""
    for line in said[:_MOST_LINES_TO_A_NAME]:
        if has_numbers(line.words):
            return not _own_name(line)
        if line.kind != "text" or len(line.words) > 80:
            break
    return False


def set_aside(lines: Sequence[Line]) -> list[Stranger]:
    """Keep every such block from the reader of our own, and give those that have a name."""
    found: list[Stranger] = []
    for start, block in _blocks(lines):
        places = [at for at, line in enumerate(block) if any(map(has_numbers, _texts(line, block)))]
        if not places and has_numbers(", ".join(line.words for line in block)):
            # Each line has one number, as `HP 25` over `AC 18` has.
            places = [at for at, line in enumerate(block) if _HEALTH.search(line.words)]
        if not places or block[0].said in CAST_KINDS:
            continue
        for line in block:
            line.is_set_aside = line.is_set_aside or not _OUR_RATING.search(line.raw)
        if block[0].said != "note":
            found += filter(None, (named(lines, start + at, block[0]) for at in places))
    return found


def _texts(line: Line, block: Sequence[Line]) -> list[str]:
    """A line's words. A fence's are those inside it, and a row's go with the table's headings."""
    if line.kind == "fence":
        is_ours = line.text in ("foes", "allies", "bystanders", "notes", "card", "table")
        return [] if is_ours else [" ".join(line.body).replace("hp", "HP").replace("ac:", "AC")]
    if line.kind == "row" and line is not block[0]:
        pairs = zip(block[0].words.split("|"), line.words.split("|"), strict=False)
        return [", ".join(f"{heading.strip()} {cell.strip()}" for heading, cell in pairs)]
    return [line.words]


def _blocks(lines: Sequence[Line]) -> Iterator[tuple[int, list[Line]]]:
    """Where each paragraph, table, fence or box begins, and its lines."""
    start, block = 0, list[Line]()
    for at, line in enumerate([*lines, Line(0, "")]):
        is_free = not line.taken and line.kind in ("text", "row", "fence")
        if line.raw.lstrip().startswith(">") and not line.taken:
            is_free = line.kind != "quote"
        if block and (not is_free or line.said or block[0].said in CAST_KINDS):
            yield start, block
            block = []
        if is_free:
            start, block = start if block else at, block or []
            block.append(line)


def named(lines: Sequence[Line], at: int, first: Line) -> Stranger | None:
    """Whose numbers are on a line: those whom it opens with, or else the nearest name above."""
    line = lines[at]
    if line.kind == "fence":
        stated = re.search(r"(?im)^\W*name\W+(.+)", "\n".join(line.body))
        if stated:
            return stranger_in(plain(stated[1]), line)
    elif own := _own_name(line):
        is_boxed = line.kind == "row" or line.raw.lstrip().startswith(">")
        return own._replace(line=first) if is_boxed else own
    for each in above(lines, at, _MOST_LINES_TO_A_NAME):
        is_short = each.kind == "text" and each.text[:1] not in "*_{" and len(each.words) < 40
        if each.kind == "heading" or (is_short and _is_name(each.words)):
            stranger = stranger_in(each.words, first)
            return stranger if _is_name(stranger.name) else None
    return None


def _own_name(line: Line) -> Stranger | None:
    words = line.words.lstrip("| ")
    first_number = _SCORE.search(words), _HEALTH.search(words)
    before = words[: min((each.start() for each in first_number if each), default=len(words))]
    # In a sentence, the name is what stands just before the bracket.
    if before.rstrip().endswith("(") and len(before.split()) > 5:
        capitals = re.search(r"((?:\d+ )?(?:[A-Z][\w'’-]* )+|\w+ )\($", before)
        before = capitals[1] if capitals else ""
    stranger = stranger_in(before, line)
    return stranger if _is_name(stranger.name) else None


def _is_name(text: str) -> bool:
    is_a_label = re.search(r"(?i)^(?:stats?|speed|size|level|type|name)\b|\d ?\w*\)?$", text)
    return sides.could_be_name(text) and text[:1].isalnum() and not is_a_label


def kin_of(name: str) -> str:
    """What `3 Goblins` and `Goblin` have in common."""
    return key(counted(name)[0]).removesuffix("s")


class Bestiary:
    """Those whose numbers are in no encounter. Each is offered wherever an encounter names them."""

    def __init__(self, strangers: Sequence[Stranger]) -> None:
        self._by_words = {_stems(each.name): each for each in strangers}
        self._most_words = max(map(len, self._by_words), default=0)

    def named_in(self, lines: Sequence[Line]) -> Iterator[Stranger]:
        for line in lines if self._by_words else ():
            if line.kind == "text" and not (line.taken or line.stays):
                for known in self._among(_stems(line.words)):
                    here = stranger_in(known.name, line)
                    yield here if known.kind == "foe" else here._replace(kind=known.kind)

    def _among(self, words: tuple[str, ...]) -> Iterator[Stranger]:
        """Only the longest at each place, so that `Goblin King` is not also a Goblin."""
        start = 0
        while start < len(words):
            phrases = (words[start : start + size] for size in range(self._most_words, 0, -1))
            found = next((phrase for phrase in phrases if phrase in self._by_words), ())
            if found:
                yield self._by_words[found]
            start += len(found) or 1


def _stems(text: str) -> tuple[str, ...]:
    return tuple(word.removesuffix("s") for word in re.findall(r"\w+", key(text)))
