"""Random tables: a list or a Markdown table that names its dice, or says that it is one.

Any other list stays in the notes, where `lists_in` finds it for the GM to roll on.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from math import gcd
from typing import NamedTuple

from highfive import limits
from highfive.adventures import chances, foreign, secrets, table_calls, vocabulary
from highfive.adventures.chances import DICE, NUMBERS, Covered
from highfive.adventures.choices import doubt
from highfive.adventures.lines import Line, above, body_of, cells, places_under, read_lines, runs
from highfive.adventures.records import RandomTable
from highfive.rules.names import Namer
from highfive.sheets.guess import stats
from highfive.sheets.markup import key, plain
from highfive.sheets.sheet import Notice
from highfive.sheets.things import labelled_things
from highfive.text import quote, regex, shortened, tidy

_NUMBERED = regex(rf"[*_(\[]{{0,2}}{NUMBERS}(?P<mark>[*_]{{0,2}}(?:[.):\]]|\t| [-–—])?[*_]*)\s*")
_SHARE_AFTER = regex(r"(?P<words>.+?):? [(\[]?(?P<percent>\d{1,3}(?:\.\d)?) ?%[)\]]?")
_CHECK_BOX = regex(r"\s*\S \[[ xX]\]")
_UNNAMED = "Table"
_NOTHING = "—"


class _Row(NamedTuple):
    text: str
    covered: Covered | None
    lines: list[Line]
    hidden: str = ""
    """What its secret cells and lines hold."""

    @property
    def with_links(self) -> str:
        return table_calls.with_links(self.text, " ".join(line.raw for line in self.lines))


class _Candidate(NamedTuple):
    """A list or a Markdown table, which may or may not be meant for rolling on."""

    lines: list[Line]
    label: Line | None
    rows: list[_Row]
    heading: str = ""
    """That of its column of numbers."""
    subject: str = ""
    """That of its first column of results."""

    @property
    def title(self) -> str:
        return self.label.text if self.label else self.subject

    @property
    def name(self) -> str:
        title = re.sub(r", (?=(?i:no repeats)\))", ") (", plain(self.title))
        name = tidy(DICE.sub("", title)).strip(" :,.—–-") or title.strip(":") or _UNNAMED
        return shortened(name, limits.NAME)

    @property
    def name_in_notes(self) -> str:
        """A list's label may be the end of a paragraph, of which its last sentence is enough."""
        return re.split(r"(?<=\w{4}[.!?]) ", self.name)[-1] if self.title else "A list"

    def weights(self) -> chances.Weights:
        return chances.weights([row.covered for row in self.rows], f"{self.heading} {self.title}")


class Found(NamedTuple):
    line: int
    table: RandomTable


class ListInNotes(NamedTuple):
    table: RandomTable
    """Its rows are as players would get them."""
    last_line: int
    is_secret: bool
    is_numbered: bool
    """Whether it is numbered, and has a subheading of its own."""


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
    return is_table or bool(DICE.search(label)) or not vocabulary.TABLE_WORDS.isdisjoint(words)


def is_numbered(line: Line) -> bool:
    return line.kind == "text" and _leading_numbers(line.text) is not None


def take_tables(lines: list[Line], notices: list[Notice]) -> list[Found]:
    """The tables among these lines. Their rows may hold anything, even a foe's numbers."""
    found = []
    for line in lines:
        if line.kind == "fence" and line.text == "table" and not line.stays:
            name, *rows = map(tidy, line.body or [""])
            table = RandomTable(name or _UNNAMED, tuple(filter(None, rows)))
            if _fits(table.name, table.rows, len(table.rows)):
                line.taken, line.opens = True, "table"
                found.append(Found(line.number, table))
    for candidate in list(_candidates(lines)):
        if _is_a_table(candidate):
            found += _taken(candidate, notices)
    return sorted(found, key=lambda each: each.line)


@lru_cache(maxsize=limits.PREPARED_ENCOUNTERS)
def lists_in(notes: str) -> tuple[ListInNotes, ...]:
    """The lists in some notes that can be rolled on. No two have one name."""
    lines, namer, found = read_lines(notes.split("\n"), 1, []), Namer(), []
    for line in places_under(lines, secrets.is_secret):
        line.is_secret = True
    for each in _candidates(lines):
        table = _table(each, each.weights())
        is_checklist = _CHECK_BOX.match(each.lines[0].raw)
        if (
            table
            and len(each.rows) > 1
            and not is_checklist
            and not any(x.is_unclear for x in each.lines)
        ):
            has_heading = each.label is not None and each.label.kind == "heading"
            found.append(
                ListInNotes(
                    table.replace(name=namer.unique(each.name_in_notes)),
                    each.lines[-1].number,
                    each.lines[0].is_secret
                    or any(secrets.is_tagged_secret(row.text) for row in each.rows),
                    has_heading and all(row.covered for row in each.rows),
                )
            )
    return tuple(sorted(found, key=lambda each: each.last_line))


def _is_a_table(candidate: _Candidate) -> bool:
    first, label, rows = candidate.lines[0], candidate.label, candidate.rows
    if any(line.stays for line in candidate.lines) or first.said:
        return first.said == "table" and not any(line.is_unclear for line in candidate.lines)
    if first.is_secret or _CHECK_BOX.match(first.raw):
        return False
    if any(secrets.is_tagged_secret(row.text) for row in rows):
        return False
    if DICE.search(candidate.heading) or key(candidate.heading) in ("roll", "die", "dice"):
        return True
    if len(rows) < 2:
        return False
    numbers = [row.covered for row in rows if row.covered]
    if label and is_announced(label.text):
        if len(numbers) == len(rows):
            return True
        # `Roll Notice:` over bullets is advice, and a bulleted cast is a cast.
        is_advice = label.kind != "heading" and "roll" in key(label.text)
        has_cast = any(stats.has_stats(row.text) for row in rows) or stats.has_stats(
            f"{candidate.subject} 1"
        )
        return bool(DICE.search(label.text)) or not (is_advice or has_cast)
    has_ranges = any(each.low != each.high or each.share for each in numbers)
    is_whole = len(numbers) == len(rows) and has_ranges and not candidate.weights().problem
    # With no dice named, `3-4 players` and `5-6 players` are no table.
    return is_whole and (numbers[0].low <= 1 or numbers[-1].high in (12, 18, 66))


def _taken(candidate: _Candidate, notices: list[Notice]) -> list[Found]:
    first, weights = candidate.lines[0], candidate.weights()
    table = _table(candidate, weights)
    if table is None:
        text = (
            f"A random table has at most {limits.TABLE_ROWS:,} equally likely rows, of "
            f"{limits.TEXT:,} characters each. This one needs more, so it is kept in the notes."
        )
        notices.append(Notice(first.number, text))
        return []
    if weights.problem and not first.said:
        notices.append(doubt(first, f"{quote(table.name)} {weights.problem}", "table", "note"))
    for line in [*candidate.lines, *filter(None, [candidate.label])]:
        line.taken = True
    first.opens = "table"
    remarks: dict[int, list[str]] = {}
    for row, weight in zip(candidate.rows, weights.rows, strict=True):
        hidden = " ".join(filter(None, [*(line.comment for line in row.lines), row.hidden]))
        if hidden or not weight:
            remarks.setdefault(row.lines[0].number, []).append(f"- {row.text} {hidden}".rstrip())
    for line in (line for row in candidate.rows for line in row.lines):
        line.comment = "\n".join(remarks.get(line.number, []))
    return [Found(first.number, table)]


def _table(candidate: _Candidate, weights: chances.Weights) -> RandomTable | None:
    """The fewest equally likely rows that give those chances, or None if that is too many."""
    texts = [*(row.with_links or _NOTHING for row in candidate.rows), _NOTHING]
    counts = [*weights.rows, weights.nothing]
    common = gcd(*counts) or 1
    if not any(counts) or not _fits(candidate.name, texts, sum(counts) // common):
        return None
    rows = (text for text, count in zip(texts, counts, strict=True) for _ in range(count // common))
    return RandomTable(candidate.name, tuple(rows))


def _fits(name: str, texts: Sequence[str], rows: int) -> bool:
    is_short = len(name) <= limits.NAME and all(len(text) <= limits.TEXT for text in texts)
    return is_short and rows <= limits.TABLE_ROWS


def _candidates(lines: Sequence[Line]) -> Iterator[_Candidate]:
    for run in runs(lines, "row"):
        if candidate := _from_grid(list(lines[run.start : run.stop]), _label(lines, run.start)):
            yield candidate
    for start, items in _lists(lines):
        yield _Candidate(items, _label(lines, start), _list_rows(items))


def _lists(lines: Sequence[Line]) -> Iterator[tuple[int, list[Line]]]:
    """Where each list starts, and its lines, among them those that carry an item on."""
    start, items = 0, list[Line]()
    for at, line in enumerate(lines):
        if line.kind == "blank":
            continue
        is_item = line.kind == "text" and not line.taken and (line.listed or is_numbered(line))
        if items and line.kind == "text":
            is_next = line.number == items[-1].number + 1
            is_wrapped = is_next and not is_item and line.text[:1].islower()
            is_same_kind = is_item and is_numbered(line) == is_numbered(items[0])
            goes_on = is_wrapped or is_same_kind or line.indent > items[0].indent
            if goes_on and line.said not in ("table", "foe", "kept foe", "ally"):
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
        has_dice = DICE.search(words) and not (foreign.has_numbers(words) or labelled_things(words))
        if len(words) <= limits.LABEL and (words.endswith(":") or has_dice):
            return before[0]
    return None


def _leading_numbers(text: str) -> re.Match[str] | None:
    """The numbers that a row begins with. `3 wolves` and `1.5 miles` have none."""
    found = _NUMBERED.match(text)
    if not found or found.end() == len(text):
        return None
    is_set_apart = any(found[part] for part in ("mark", "high", "more", "less", "percent"))
    runs_on = text[found.end()].isalnum() and not text[found.end() - 1].isspace()
    return (
        found
        if is_set_apart and not (runs_on and (found["less"] or text[found.end()].isdigit()))
        else None
    )


def _list_rows(items: list[Line]) -> list[_Row]:
    groups: list[list[Line]] = []
    for line in items:
        is_item = (line.listed or is_numbered(line)) and line.indent <= items[0].indent + 1
        if is_item or not groups:
            groups.append([])
        groups[-1].append(line)
    rows = [_row_of(group) for group in groups]
    numbered = [_with_its_numbers(row) for row in rows]
    # A number among bullets is part of its row.
    return numbered if all(row.covered for row in numbered) else rows


def _row_of(item: list[Line]) -> _Row:
    """An item, or a line under it, may be the GM's, and then so is the rest."""
    texts = [line.text for line in item]
    labelled = (at for at, text in enumerate(texts) if secrets.opens_with_a_secret_label(text))
    end = next(labelled, len(texts))
    return _Row(tidy(" ".join(texts[:end])), None, item, " ".join(texts[end:]))


def _with_its_numbers(row: _Row) -> _Row:
    if found := _leading_numbers(row.text):
        return row._replace(text=row.text[found.end() :], covered=chances.covered_by(found))
    if found := _SHARE_AFTER.fullmatch(row.text):
        return row._replace(text=found["words"], covered=chances.covered_by(found))
    return row


def _from_grid(grid: list[Line], label: Line | None) -> _Candidate | None:
    """Each column of numbers begins a run of rows, as a long table is often set in two halves."""
    header, body = [plain(cell) for cell in cells(grid[0])], body_of(grid)
    table = [(cells(line) + [""] * len(header))[: max(len(header), 1)] for line in body]
    if not body or any(len(cells(line)) > len(header) for line in body):
        return None
    columns = range(len(header))
    numbers = [[re.fullmatch(rf"{NUMBERS}\.?", plain(row[at])) for row in table] for at in columns]

    def has_numbers(at: int) -> bool:
        filled = [found for row, found in zip(table, numbers[at], strict=True) if row[at]]
        return len(header) > 1 and bool(filled) and all(filled)

    def has_chances(at: int) -> bool:
        is_share = any(found and found["percent"] for found in numbers[at])
        return has_numbers(at) and (at == 0 or is_share or bool(DICE.fullmatch(header[at])))

    first = next(filter(has_chances, columns), None)
    is_halved = first == 0 and bool(header[0])
    starts = [at for at in columns if is_halved and header[at] == header[0] and has_numbers(at)]
    rows = []
    for start, end in zip(starts or [0], [*starts[1:], len(header)], strict=True):
        counted = start if starts else first
        results = [at for at in range(start, end) if at != counted]
        secret_columns = [at for at in results if secrets.is_secret_column(header[at])]
        for index, (line, row) in enumerate(zip(body, table, strict=True)):
            found = None if counted is None else numbers[counted][index]
            labelled = [at for at in results if secrets.opens_with_a_secret_label(row[at])]
            secret = sorted({*secret_columns, *labelled})
            shown = " — ".join(row[at] for at in results if row[at] and at not in secret)
            hidden = " ".join(f"{header[at]}: {row[at]}" for at in secret if row[at])
            if found or shown:
                rows.append(
                    _Row(shown, chances.covered_by(found) if found else None, [line], hidden)
                )
    subject = header[1 if first == 0 else 0]
    return (
        _Candidate(grid, label, rows, header[first or 0], subject)
        if any(row.text for row in rows)
        else None
    )
