"""Finding the characters that an encounter gives numbers for. The sheet reader reads them."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from highfive import limits
from highfive.adventures import foreign, secrets, sides, vocabulary
from highfive.adventures.choices import CAST_KINDS, Stranger, doubt
from highfive.adventures.excerpts import Source, Unreadable, notice_in_place, read_sheet
from highfive.adventures.lines import Kind, Line, above, body_of, cells, runs
from highfive.adventures.parts import Kept, without_kept
from highfive.errors import LimitError
from highfive.rules.character import Character
from highfive.rules.edition import Edition
from highfive.sheets.guess import stats
from highfive.sheets.guess.marks import MARKS, Mark, without_mark
from highfive.sheets.markup import key, plain
from highfive.sheets.sheet import UNNAMED, Notice
from highfive.sheets.write.one_line import with_copies_counted
from highfive.text import quote, regex

_SENTENCE_AFTER_STATS = regex(r"(?<=[\d★*)])(?:\.| [—–-]) (?=[^\W\d])")
_MOST_LINES_OF_ONE = 30
_EXAMPLE = 'To add someone, give a name and a colon first, as in "Guard x2: Attack ★, Health 3".'
_SHEET_LANGUAGES = ("", "text", "txt", "yaml", "yml", "statblock", "json", "csv", "md", "markdown")


class CastLine(Struct, frozen=True):
    """What one line or stat block says of a character, before their copies are numbered."""

    line: int
    character: Character
    copies: int = 1
    mark: Mark | None = None
    exact: bool = False
    """Whether nothing is left to guess, as in a fence that names a side or for a name alone."""
    notices: tuple[Notice, ...] = ()
    is_kept: bool = False


class Refused(NamedTuple):
    line: Line
    stranger: Stranger | None
    cause: str
    fix: str | None


class CastReader:
    """Reads characters under one set of rules, and counts them against the limit."""

    def __init__(self, rules: Edition, stated: bool, notices: list[Notice]) -> None:
        self.rules, self._stated, self._notices = rules, stated, notices
        self._count = 0
        self._refused: list[Refused] = []

    def take_refused(self) -> list[Refused]:
        """What was left in the notes since the last call, because its numbers do not fit."""
        refused, self._refused = self._refused, []
        return refused

    def take(self, lines: list[Line], labels: dict[int, Line]) -> list[CastLine]:
        """Everyone who has numbers among these lines."""
        members = []
        for run in list(runs(lines, "row")):
            members += self._unless_refused(self._from_grid, lines, run, labels)
        for run in list(_stat_blocks(lines)):
            members += self._unless_refused(self._from_block, lines, run, labels)
        for at, line in enumerate(lines):
            if line.kind == "fence":
                members += self._unless_refused(self._from_fence, lines, range(at, at + 1), labels)
            elif line.kind in ("text", "heading") and _may_hold_a_character(line):
                members += self._unless_refused(self._from_line, lines, range(at, at + 1), labels)
        return members

    def _unless_refused(
        self,
        read: Callable[[list[Line], range, dict[int, Line]], list[CastLine]],
        lines: list[Line],
        run: range,
        labels: dict[int, Line],
    ) -> list[CastLine]:
        """One line never refuses an adventure, and its name may still be wanted as a foe."""
        part = lines[run.start : run.stop]
        if any(line.stays or (line.taken and line.kind != "blank") for line in part):
            return []
        try:
            return read(lines, run, labels)
        except Unreadable as refusal:
            for line in part:
                line.taken, line.opens, line.is_set_aside = False, None, True
            stranger = foreign.named(lines, run.start, part[0])
            fix = refusal.fixes.get(part[0].number)
            self._refused.append(Refused(part[0], stranger, str(refusal), fix))
            return []

    def _from_line(self, lines: list[Line], run: range, labels: dict[int, Line]) -> list[CastLine]:
        at, line = run.start, lines[run.start]
        rest = _continuation(lines, at)
        text, mark = without_mark(", ".join(each.words.rstrip(",") for each in [line, *rest]))
        is_said = line.said in CAST_KINDS
        if not stats.has_stats(text) and not is_said:
            if not stats.is_named_ratings(text) or not sides.could_be_name(text.partition(":")[0]):
                return []
            has_count = stats.has_count(text.partition(":")[0])
            if not (mark or has_count or line.number in labels or _is_among_cast(lines, at)):
                if "★" in text or "*" in text:
                    self._doubt(line, "This has no fight trait or health", "foe", "ally")
                return []
        text, remark = _without_remark(text)
        if _is_prose(text) and not is_said:
            # Prose that was written for any other game speaks of HP too.
            if stats.has_stats(re.sub(r"(?i)\d ?hp|hp ?\d", "", text)):
                self._doubt(line, "This has a character's numbers, but reads as a sentence")
            return []
        members = []
        for piece in _each_character(text):
            members += self._read([(line, piece)], mark or _mark_over(line, labels), remark)
        if members and not (is_said or members[0].mark) and _is_a_thing(members[0].character):
            return []
        if not members or not (is_said or all(_is_someone(each.character) for each in members)):
            self._doubt(line, "This has a character's numbers, but no clear name")
            return []
        name = members[0].character.name
        if not is_said and stats.lower_case_words(name) > (2 if line.listed else 0):
            if ":" not in text[: text.find(name) + len(name) + 8]:
                self._doubt(line, "This has a character's numbers, but reads as a sentence")
                return []
            self._notices.append(
                doubt(line, f"{quote(name)} is taken as a foe's name.", "foe", "note")
            )
        return placed(members, [line, *rest])

    def _from_block(self, lines: list[Line], run: range, labels: dict[int, Line]) -> list[CastLine]:
        """A name, and numbers on the lines under it."""
        data = [line for line in lines[run.start : run.stop] if line.kind != "blank"]
        named = _name_line(lines, run.start)
        if named is None or named.stays:
            return []
        name, mark = without_mark(named.words.removesuffix(":"))
        source = [(named, f"# {name}")]
        for line in data:
            text, its_mark = without_mark(line.words)
            mark = mark or its_mark
            source.append((line, text))
        members = self._read(source, mark or _mark_over(data[0], labels))
        if not members or key(members[0].character.name) not in key(name):
            return []  # The lines name someone themselves, and are read one by one.
        if named.taken:
            text = "These numbers have no name above them, so they get the encounter's. Add one."
            self._notices.append(Notice(data[0].number, text))
        return placed(members, [line for line, _ in source])

    def _from_grid(self, lines: list[Line], run: range, labels: dict[int, Line]) -> list[CastLine]:
        """A table with a row for each character, or with one character's numbers under a name."""
        grid = lines[run.start : run.stop]
        rows = [[plain(cell) for cell in cells(line)] for line in grid]
        is_roster = any(stats.has_stats(f"{heading} 1") for heading in rows[0])
        has_names = is_roster and not stats.has_stats(f"{rows[0][0]} 1")
        members: list[CastLine] = []
        if has_names:
            for line in body_of(grid):
                header, row, mark = _without_side(rows[0], [plain(cell) for cell in cells(line)])
                source = [(grid[0], _as_row(header)), (line, _as_row(row))]
                found = self._read(source, mark or _mark_over(line, labels))
                if not found:
                    self._doubt(line, "This row has no clear name")
                members += placed(found, [line])
            if not all(line.taken for line in body_of(grid)):
                return members  # The headings stay in the notes, with any rows not read.
        elif not is_roster and not any(stats.has_stats(" ".join(row)) for row in rows):
            return []
        elif (named := _name_line(lines, run.start)) and not named.stays:
            name, mark = without_mark(named.words.removesuffix(":"))
            source = [(named, f"# {name}"), *((line, line.text) for line in grid)]
            members = self._read(source, mark or _mark_over(named, labels))
            members = placed(members, [named, *grid])
        if not members:
            self._doubt(grid[0], "This table has a character's numbers, but no clear name")
        for line in grid if members else ():
            line.taken = True
        return members

    def _from_fence(self, lines: list[Line], run: range, labels: dict[int, Line]) -> list[CastLine]:
        at, fence = run.start, lines[run.start]
        exact = fence.text in ("foes", "allies", "bystanders")
        parted = secrets.parted("\n".join(fence.body))
        body = fence.body if exact or not parted.hidden else parted.shown.split("\n")
        if parted.unclosed and not exact:
            return []
        source = [(Line(n, raw, "text"), raw) for n, raw in enumerate(body, fence.number + 1)]
        has_stats = any(stats.has_stats(plain(raw.replace('"', ""))) for raw in fence.body)
        if not exact and not (has_stats and fence.text.lower() in _SHEET_LANGUAGES):
            return []
        mark = MARKS[fence.text] if exact else _mark_over(fence, labels)
        members = self._read(source, mark, exact=exact)
        if not members and (named := _name_line(lines, at)):
            members = self._read([(named, f"# {named.words}"), *source], mark)
            named.taken = named.taken or bool(members)
        if not members:
            self._doubt(fence, "This block has a character's numbers, but no clear name")
        fence.comment = "" if exact else parted.hidden
        return placed(members, [fence])

    def _read(
        self, source: Source, mark: Mark | None, remark: str = "", exact: bool = False
    ) -> list[CastLine]:
        """The characters in some lines, or nobody if one of them lacks a name."""
        unmarked = [Kept(said) if exact else without_kept(said) for _, said in source]
        is_kept = any(each.is_kept for each in unmarked)
        remarks = [note for each in unmarked for note in each.notes] + ([remark] if remark else [])
        source = [(line, each.text) for (line, _), each in zip(source, unmarked, strict=True)]
        foes = mark in (None, "foes") and not exact
        sheet = read_sheet(source, self.rules, self._stated, foes)
        if sheet is None or (not exact and any(c.name == UNNAMED for c in sheet.characters)):
            return []
        self._count += len(sheet.characters)
        check_cast(self._count)
        first = source[0][0].number
        notices = tuple(notice_in_place(source, each, first) for each in sheet.notice_records)
        members = []
        for character, copies in with_copies_counted(sheet.characters):
            own_mark = None
            if not exact:
                name, own_mark = without_mark(character.name)
                notes = (*character.notes, *sheet.notes, *remarks)
                character = character.replace(name=name or character.name, notes=notes)
            line = source[0][0] if source[0][0].kind != "row" else source[-1][0]
            members.append(
                CastLine(line.number, character, copies, own_mark or mark, exact, notices, is_kept)
            )
        return members

    def _doubt(self, line: Line, cause: str, *likely: Kind) -> None:
        text = f"{cause}, so it is kept in the notes."
        self._notices.append(doubt(line, text if likely else f"{text} {_EXAMPLE}", *likely, "note"))


def placed(members: list[CastLine], lines: Sequence[Line]) -> list[CastLine]:
    """Take the lines that some members were read from, and do as the GM has said of them."""
    if not members:
        return []
    said = next((line.said for line in lines if line.said in CAST_KINDS), None)
    if said:
        mark: Mark = "allies" if said == "ally" else "foes"
        members = [replace(each, mark=mark, is_kept=said == "kept foe") for each in members]
    elif members[0].mark in ("allies", "bystanders"):
        if members[0].is_kept or lines[-1].is_secret:
            return []  # Only a foe can start unseen, so these stay in the notes.
    elif lines[-1].is_secret or lines[-1].is_in_reserve:
        members = [replace(each, is_kept=True) for each in members]
    first = next((line for line in lines if not line.taken), lines[0])
    first.opens = "kept foe" if members[0].is_kept else "foe"
    if members[0].mark in ("allies", "bystanders"):
        first.opens = "ally" if members[0].mark == "allies" else "bystander"
    for line in lines:
        line.taken = True
        if line.comment:
            line.comment = f"{members[0].character.name}: {line.comment}"
    return members


def check_cast(characters: int) -> None:
    if characters > limits.CHARACTERS:
        raise LimitError(f"An adventure has a cast of at most {limits.CHARACTERS:,}. Split it.")


def _stat_blocks(lines: Sequence[Line]) -> Iterator[range]:
    """Each run of lines that give traits and no name, if a fight trait or health is among them."""
    places: list[int] = []
    for at, line in enumerate([*lines, Line(0, "", "divider")]):
        if line.kind == "blank":
            continue
        if line.kind == "text" and not line.taken and stats.is_data(line.words):
            places.append(at)
            continue
        if any(stats.has_stats(lines[place].words) for place in places):
            yield range(places[0], places[-1] + 1)
        places = []


def _name_line(lines: Sequence[Line], at: int) -> Line | None:
    """The line that names the numbers at `at`. Under a subheading, a description may come first."""
    before = above(lines, at, most=2)
    if len(before) == 2 and before[0].kind == "text" and before[1].kind == "heading":
        is_description = not sides.could_be_name(before[0].words) or before[0].text[0] in "*_"
        if is_description and not before[1].taken and not stats.has_stats(before[0].words):
            del before[0]
    if not before or before[0].kind not in ("text", "heading"):
        return None
    line = before[0]
    if (line.taken and line is not lines[0]) or sides.is_label(line):
        return None
    return line if sides.could_be_name(line.words) else None


def _may_hold_a_character(line: Line) -> bool:
    return len(line.text) <= limits.TEXT and stats.could_hold_rating(line.text)


def _continuation(lines: Sequence[Line], at: int) -> list[Line]:
    """The numbers that carry on a character's line: wrapped after a comma, or indented under it."""
    first, rest = lines[at], list[Line]()
    if not stats.has_stats(first.words) or stats.is_data(first.words):
        return rest
    for line in lines[at + 1 : at + _MOST_LINES_OF_ONE]:
        before = rest[-1] if rest else first
        belongs = before.text.endswith(",") or line.indent > first.indent
        if line.kind != "text" or line.taken or not belongs or not stats.is_data(line.words):
            break
        rest.append(line)
    return rest


def _each_character(text: str) -> list[str]:
    """`Imp x2 (Attack ★), Ogre (Attack ★★)` as two, and any other line whole."""
    pieces = re.split(r"(?<=\))(?:[,;]|,? and) |; ", text)
    are_characters = all(stats.has_stats(piece) and not stats.is_data(piece) for piece in pieces)
    return pieces if are_characters else [text]


def _without_remark(text: str) -> tuple[str, str]:
    """A line's numbers, and any sentence after them: `Bo: Attack ★, Health 4. He hates cats.`"""
    for found in _SENTENCE_AFTER_STATS.finditer(text):
        before, after = text[: found.start()], text[found.end() :]
        if stats.has_stats(before):
            if stats.has_stats(after) or stats.is_data(after):
                break
            return before, after
    return re.sub(r"(?<=[\d★*)])\.$", "", text), ""


def _is_prose(text: str) -> bool:
    """Whether the words before the first number are a sentence's, or a label such as `Trap:`."""
    opening = re.split(r"[\d★*]", text.lstrip("0123456789x× "), maxsplit=1)[0]
    parts = re.split(r"[:,(]| [—–-] ", opening)
    if key(parts[0]) in vocabulary.NOT_NAMES or re.search(r"[a-z]{4}[.!?] ", opening):
        return True
    return stats.is_sentence(parts[0]) or stats.is_sentence(parts[-1])


def _is_someone(character: Character) -> bool:
    has_numbers = character.traits or character.health or character.weapon or character.armor
    return bool(has_numbers) and not stats.is_sentence(character.name)


def _is_a_thing(character: Character) -> bool:
    """`Coral knife (Weapon +4)` has gear, and nothing of its own to fight with."""
    return not (character.traits or character.health) and bool(character.weapon or character.armor)


def _is_among_cast(lines: Sequence[Line], at: int) -> bool:
    beside = [*lines[max(at - 1, 0) : at], *lines[at + 1 : at + 2]]
    return lines[at].listed and any(line.listed and stats.has_stats(line.words) for line in beside)


def _mark_over(line: Line, labels: dict[int, Line]) -> Mark | None:
    return MARKS.get(key(labels[line.number].text)) if line.number in labels else None


def _without_side(header: list[str], row: list[str]) -> tuple[list[str], list[str], Mark | None]:
    """A roster's row without what says its side: a column, or a mark in its first cell."""
    name, mark = without_mark(row[0])
    row = [name, *row[1:]]
    for at in range(1, min(len(header), len(row))):
        heading, said = key(header[at]), key(row[at])
        its_mark = MARKS.get(said)
        if heading in MARKS and said in ("yes", "y", "x", "true"):  # The column is headed Ally.
            its_mark = MARKS[heading]
        if its_mark:
            return header[:at] + header[at + 1 :], row[:at] + row[at + 1 :], its_mark
    return header, row, mark


def _as_row(row: list[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"
