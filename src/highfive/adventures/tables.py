"""Random tables: a list under a subheading, or a Markdown table with a column of numbers."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, product
from math import gcd
from typing import NamedTuple

from highfive import limits
from highfive.adventures import vocabulary
from highfive.adventures.lines import Line, above, body_of, cells, runs
from highfive.adventures.records import RandomTable
from highfive.errors import LimitError
from highfive.sheets.guess import stats
from highfive.sheets.guess.marks import MARKS
from highfive.sheets.markup import key, plain
from highfive.sheets.sheet import Notice
from highfive.text import quote, regex, tidy

_RANGE = r"(?P<low>\d{1,4})(?: ?(?:[-–—]|to|,) ?(?P<high>\d{1,4}))?\+?"
_NUMBERED = regex(rf"[*_(\[]{{0,2}}{_RANGE}(?P<mark>[*_]{{0,2}}(?:[.):\]]|\t| [-–—])?[*_]*)\s*")
_DIE = regex(r"[(\[]?\b(?:roll (?:a )?)?(?P<count>\d?)d(?P<sides>\d{1,4}\b|%)[)\]]?", re.I)
_UNNAMED = "Table"


class _Row(NamedTuple):
    text: str
    numbers: range | None


class Found(NamedTuple):
    line: int
    table: RandomTable


def numbered_rows(table: RandomTable) -> list[tuple[str, str]]:
    """Each result with the numbers that give it, such as `1` or `2–4`."""
    rows, low = [], 1
    for text, same in groupby(table.rows):
        high = low + len(list(same)) - 1
        rows.append((str(low) if low == high else f"{low}–{high}", text))
        low = high + 1
    return rows


def die_for(table: RandomTable) -> str:
    """The die to roll on a table. One of 66 sides is spelled out, as `d66` is another thing."""
    return "1 to 66" if len(table.rows) == 66 else f"d{len(table.rows)}"


def is_announced(label: str) -> bool:
    """Whether a heading or a label says that a random table follows."""
    words = re.findall(r"\w+", key(label))
    is_table = words[-1:] == ["table"] and words[0] != "the"
    return is_table or bool(_DIE.search(label)) or not vocabulary.TABLE_WORDS.isdisjoint(words)


def is_numbered(line: Line) -> bool:
    return line.kind == "text" and _row(line.text).numbers is not None


def take_announced(lines: list[Line], notices: list[Notice]) -> list[Found]:
    """The tables that say what they are. Their rows may hold anything, even a foe's numbers."""
    found = [_exact(line) for line in lines if line.kind == "fence" and line.text == "table"]
    for run in list(runs(lines, "row")):
        found += _from_grid(lines[run.start : run.stop], _label(lines, run.start), notices)
    for start, items in _lists(lines):
        label = _label(lines, start)
        if label and is_announced(label.text) and _is_list_of_results(items, label):
            found.append(_from_list(items, label, notices))
    return found


def take_others(
    lines: list[Line], is_cast: Callable[[Line], bool], notices: list[Notice]
) -> list[Found]:
    """Any other list under a subheading, unless it is a cast or the subheading is one of notes."""
    not_tables = vocabulary.NOTES | MARKS.keys() | vocabulary.CAST | vocabulary.ALOUD
    found = []
    for start, items in _lists(lines):
        label = _label(lines, start)
        if any(line.taken or stats.has_stats(line.words) for line in items):
            continue
        if all(map(is_cast, items)) or (label and key(label.text) in not_tables):
            continue
        if label and label.kind == "heading":
            found.append(_from_list(items, label, notices))
        elif len(items) > 1 and is_numbered(items[0]):
            text = "This list is kept in the notes. To roll on it, put a subheading above it."
            notices.append(Notice(items[0].number, text))
    return found


def _exact(fence: Line) -> Found:
    """Our writer's form for a table that a list cannot hold: its name, and then a row a line."""
    fence.taken = True
    name, *rows = map(tidy, fence.body or [""])
    return _checked(fence.number, name or _UNNAMED, [row for row in rows if row])


def _lists(lines: Sequence[Line]) -> Iterator[tuple[int, list[Line]]]:
    """Where each list starts, and its lines, among them those that carry an item on."""
    start, items = 0, list[Line]()
    for at, line in enumerate(lines):
        if line.kind == "blank":
            continue
        is_item = line.kind == "text" and (line.listed or is_numbered(line))
        if items and line.kind == "text":
            is_next = line.number == items[-1].number + 1
            is_wrapped = is_next and not is_item and line.text[:1].islower()
            is_same_kind = is_item and is_numbered(line) == is_numbered(items[0])
            if is_wrapped or is_same_kind or line.indent > items[0].indent:
                items.append(line)
                continue
        if items:
            yield start, items
        start, items = at, [line] if is_item else []
    if items:
        yield start, items


def _label(lines: Sequence[Line], at: int) -> Line | None:
    """What names the list at `at`: a subheading, perhaps with a sentence between, or a label."""
    before = above(lines, at, most=2)
    for line in before:
        if line.kind == "heading":
            is_encounter = line is lines[0] and line.taken
            if is_encounter and line is before[0] and is_announced(line.text):
                return line
            if not line.taken:
                return line
        if line.kind != "text" or line.listed or line.taken:
            break
    if before and before[0].kind == "text" and not before[0].taken:
        words = before[0].words
        if len(words) <= limits.LABEL and (words.endswith(":") or _DIE.search(words)):
            return before[0]
    return None


def _is_list_of_results(items: list[Line], label: Line) -> bool:
    """`Roll Notice:` over bullets is advice, and a bulleted cast is a cast."""
    if is_numbered(items[0]) or _DIE.search(label.text):
        return True
    has_cast = any(stats.has_stats(line.words) for line in items)
    return not has_cast and (label.kind == "heading" or "roll" not in key(label.text))


def _row(text: str) -> _Row:
    """A row's text and the numbers that it covers. `3 wolves` has none."""
    found = _NUMBERED.match(text)
    if not found or not (found["mark"] or found["high"]) or found.end() == len(text):
        return _Row(tidy(text), None)
    if text[found.end()].isdigit() and not text[found.end() - 1].isspace():  # 1.5 miles
        return _Row(tidy(text), None)
    return _Row(tidy(text[found.end() :]), _numbers(found))


def _numbers(found: re.Match[str]) -> range:
    low, high = (
        100 if n == "00" else int(n) for n in (found["low"], found["high"] or found["low"])
    )
    return range(low, high + 1)


def _from_list(items: list[Line], label: Line, notices: list[Notice]) -> Found:
    groups: list[list[Line]] = []
    for line in items:
        line.taken = True
        if not groups or (
            (line.listed or is_numbered(line)) and line.indent <= items[0].indent + 1
        ):
            groups.append([])
        groups[-1].append(line)
    rows = [_row(" ".join(line.text for line in group)) for group in groups]
    if any(row.numbers is None for row in rows):  # A number among bullets is part of its row.
        rows = [_Row(tidy(" ".join(line.text for line in group)), None) for group in groups]
    label.taken = True
    return _table(items[0].number, label.text, rows, label.text, notices)


def _from_grid(grid: list[Line], label: Line | None, notices: list[Notice]) -> list[Found]:
    header, body = [plain(cell) for cell in cells(grid[0])], [cells(line) for line in body_of(grid)]
    numbers = [re.fullmatch(rf"{_RANGE}\.?", plain(row[0])) for row in body]
    is_roll = bool(_DIE.search(header[0])) or key(header[0]) in ("roll", "die", "dice")
    has_cast = any(stats.has_stats(f"{heading} 1") for heading in header)
    if not body or (has_cast and not is_roll):
        return []
    if len(header) > 1 and all(numbers):
        rows = [
            _Row(" — ".join(filter(None, row[1:])), _numbers(found))
            for row, found in zip(body, numbers, strict=True)
            if found
        ]
    elif len(header) == 1 or is_roll or (label and is_announced(label.text)):
        rows = [_Row(" — ".join(filter(None, row)), None) for row in body]
    else:
        return []
    for line in [*grid, *filter(None, [label])]:
        line.taken = True
    name = label.text if label else header[min(1, len(header) - 1)]
    return [_table(grid[0].number, name, rows, f"{header[0]} {name}", notices)]


def _table(line: int, label: str, rows: list[_Row], about: str, notices: list[Notice]) -> Found:
    name = tidy(_DIE.sub("", plain(label))).strip(" :,.—–-") or plain(label).strip(":") or _UNNAMED
    weights = _weights([row.numbers for row in rows if row.numbers is not None], about)
    if weights is None:
        text = (
            f"The numbers of {quote(name)} skip or overlap, so its rows are taken as equally "
            "likely. Number them without a gap."
        )
        notices.append(Notice(line, text))
    weights = weights or [1] * len(rows)
    common = gcd(*weights)
    _check_rows(line, sum(weights) // common)
    texts = [
        row.text or "—"
        for row, weight in zip(rows, weights, strict=True)
        for _ in range(weight // common)
    ]
    return _checked(line, name, texts)


def _weights(ranges: list[range], about: str) -> list[int] | None:
    """In how many ways the dice give each row, or None if the numbers fit no dice."""
    if len(set(ranges)) <= 1:  # Markdown lets every item be numbered 1
        return [1] * len(ranges)
    if not all(ranges):
        return None
    lowest, highest = ranges[0][0], ranges[-1][-1]
    ways = _ways(lowest, highest, about)
    if sum(map(len, ranges)) > 2 * len(ways):
        return None
    if [number for each in ranges for number in each if number in ways] != sorted(ways):
        return None
    weights = [sum(ways[number] for number in each) for each in ranges]
    return weights if all(weights) else None


def _ways(lowest: int, highest: int, about: str) -> Counter[int]:
    """The ways to throw each number, with the dice that run from `lowest` to `highest`."""
    if (lowest, highest) == (11, 66):
        return Counter(10 * tens + units for tens, units in product(range(1, 7), repeat=2))
    die = _DIE.search(about)
    is_sum = (lowest, highest) == (2, 12) or (die is not None and die["count"] == str(lowest))
    if is_sum and 2 <= lowest <= 3 and highest <= 20 * lowest and highest % lowest == 0:
        return Counter(map(sum, product(range(1, highest // lowest + 1), repeat=lowest)))
    return Counter(range(lowest, highest + 1))


def _check_rows(line: int, rows: int) -> None:
    if rows > limits.TABLE_ROWS:
        raise LimitError(
            f"Line {line}: a random table has at most {limits.TABLE_ROWS:,} rows, counting each "
            "number of a range. Split it."
        )


def _checked(line: int, name: str, rows: list[str]) -> Found:
    _check_rows(line, len(rows))
    if len(name) > limits.NAME or any(len(row) > limits.TEXT for row in rows):
        raise LimitError(
            f"Line {line}: a random table's name has at most {limits.NAME} characters, and each "
            f"row {limits.TEXT:,}. Shorten it."
        )
    return Found(line, RandomTable(name, tuple(rows)))
