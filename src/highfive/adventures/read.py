"""Reading an adventure.

`front` reads what the file says of itself, `lines` tells each line's kind, and `outline` groups the
lines into encounters. Then `cards`, `tables`, `cast` and `recurring` each mark the lines that they
take. The rest are the GM's notes, so no line can be lost.
"""

import os
import re
from pathlib import Path

from highfive import limits
from highfive.adventures import cards, front, outline, sides, tables
from highfive.adventures.cast import CastLine, CastReader, check_cast
from highfive.adventures.lines import Line, notes, read_lines, source_lines
from highfive.adventures.records import Adventure, Encounter
from highfive.adventures.recurring import Roster, by_side, notices_of
from highfive.errors import LimitError, SheetError
from highfive.material.ready import ADVENTURES, adventure_file
from highfive.rules.character import Character
from highfive.rules.edition import Edition
from highfive.sheets.read import decoded
from highfive.sheets.sheet import Notice, in_order
from highfive.text import check_size, parsed_file, regex

_WHOLLY_FENCED = regex(r"\s*+(`{3,}+)(?:markdown|md)\b(.*)\1\s*", re.DOTALL)
_UNNAMED = "Encounter"


def read_adventure(
    path: str | os.PathLike[str], rules: Edition | None = None, *, default: Edition | None = None
) -> Adventure:
    """The adventure in a file, or a ready one, such as `fantasy-adventure`."""
    path = Path(path)
    if str(path) in ADVENTURES and not path.is_file():
        path = adventure_file(str(path))
    return parsed_file(
        path, limits.ADVENTURE_BYTES, lambda data: _parse(data, rules, default, path.parent)
    )


def parse_adventure(
    data: str | bytes, rules: Edition | None = None, *, default: Edition | None = None
) -> Adventure:
    """An adventure in Markdown, read under `rules`, or else its own, or else `default`."""
    return _parse(data, rules, default, None)


def ready_adventure(genre: str, rules: Edition | None = None) -> Adventure:
    """The adventure for a genre's ready party, even where a file has the same name."""
    return read_adventure(adventure_file(genre), rules)


def _parse(
    data: str | bytes, forced: Edition | None, default: Edition | None, folder: Path | None
) -> Adventure:
    notices: list[Notice] = []
    source = _source(data, notices)
    head = front.read_front(source, notices)
    lines = read_lines(source[head.length :], head.length + 1, notices)
    stated = head.rules or front.take_rules_line(lines)
    rules = front.choose_rules(stated, forced, default, folder, notices)
    if head.is_ours:
        parts = outline.as_written(lines)
    else:
        parts = outline.arrange(lines, bool(head.title), notices)
    outline.check_count(len(parts.sections))
    title = parts.title or head.title

    reader = CastReader(rules, stated=bool(forced or stated), notices=notices)
    shared = _shared_cast(parts.preface, reader, notices)
    drafts = [_EncounterReader(section, title, reader, notices) for section in parts.sections]
    roster = Roster([*shared, *(member for draft in drafts for member in draft.members)], notices)
    budget = _Budget()
    encounters = tuple(budget.spend(draft.finish(roster)) for draft in drafts)
    for member in shared:
        notices += notices_of(member, member.mark)
        if not roster.is_named(member):
            name = member.character.name
            text = f'{name} is in no encounter. Add "- {name}" to each one that they are in.'
            notices.append(Notice(member.line, text))

    preface = notes([*head.others, Line(0, ""), *parts.preface])
    records = in_order(notices)
    return Adventure(
        rules, _checked_name(title, None), preface, encounters, tuple(map(str, records)), records
    )


def _source(data: str | bytes, notices: list[Notice]) -> list[str]:
    check_size(len(data), limits.ADVENTURE_BYTES, "The adventure")
    text = decoded(data, notices)
    if fenced := _WHOLLY_FENCED.fullmatch(text):  # A chat gives it in a fence.
        text = text[: fenced.start(1)] + fenced[2]
    if max(text.count("\n"), text.count("\r")) > limits.SHEET_LINES:
        raise LimitError(f"An adventure has at most {limits.SHEET_LINES:,} lines. Split it.")
    source = source_lines(text)
    if not any(source):
        raise SheetError(
            'The adventure is empty. Give each encounter a heading, such as "## The ferry", with '
            "your notes under it."
        )
    return source


def _open_notes(lines: list[Line]) -> None:
    """A fence marked `notes` holds notes that would otherwise be read as something else."""
    for line in lines:
        if line.kind == "fence" and line.text == "notes":
            line.kind, line.raw = "comment", "\n".join(line.body)


def _shared_cast(preface: list[Line], reader: CastReader, notices: list[Notice]) -> list[CastLine]:
    """The characters outside any encounter. They stay in the notes, as all else there does."""
    _open_notes(preface)
    kept = [line for line in preface if not line.taken]
    strays = [found.line for found in tables.take_announced(kept, [])]
    if cards.take_cards(kept, []):
        strays += [line.number for line in kept if line.taken and line.kind != "text"][:1]
    for number in strays:
        text = "This is in no encounter, so it is kept in the notes. To use it, move it into one."
        notices.append(Notice(number, text))
    members = reader.take(kept, sides.labels_over(kept))
    for line in kept:
        line.taken = False
    return members


class _EncounterReader:
    """An encounter, read as far as it can be before the characters of the others are known."""

    def __init__(
        self, section: outline.EncounterLines, title: str, reader: CastReader, notices: list[Notice]
    ) -> None:
        self._lines, self._notices = section.lines, notices
        first = section.lines[0]
        self._name = _checked_name(section.name or title or _UNNAMED, first.number)
        if section.name and first.kind == "heading":
            first.taken = True
        if not section.name:
            text = (
                f'No heading names this encounter, so it is called "{self._name}". '
                "Begin each one with ## and its name."
            )
            notices.append(Notice(first.number, text))
        _open_notes(self._lines)
        self._cards = cards.take_cards(self._lines, notices)
        self._tables = tables.take_announced(self._lines, notices)
        self._labels = sides.labels_over(self._lines)
        self._free = [line for line in self._lines if not line.taken]
        self.members = reader.take(self._lines, self._labels)

    def finish(self, roster: Roster) -> Encounter:
        lines, notices = self._lines, self._notices
        found = self._tables + tables.take_others(lines, roster.is_mention, notices)
        members = self.members + roster.take_mentions(lines, self._labels)
        cast = by_side([roster.whole(member) for member in members], notices)
        for line in self._free:
            if line.taken and line.number in self._labels:
                self._labels[line.number].taken = True
        return Encounter(
            self._name,
            notes(lines),
            tuple(self._cards),
            tuple(cast["foes"]),
            tuple(cast["allies"]),
            tuple(cast["bystanders"]),
            tuple(table for _, table in sorted(found, key=lambda each: each.line)),
        )


class _Budget:
    """A short file can stand for a great deal, through counts, ranges and names that come back."""

    def __init__(self) -> None:
        self._characters = self._letters = 0

    def spend(self, encounter: Encounter) -> Encounter:
        self._characters += len(encounter.cast)
        self._letters += sum(map(_letters_in, encounter.cast))
        self._letters += sum(len(row) + 1 for table in encounter.tables for row in table.rows)
        check_cast(self._characters)
        if self._letters > limits.ADVENTURE_LETTERS:
            raise LimitError(
                "With its copies and ranges written out, the adventure is over "
                f"{limits.ADVENTURE_LETTERS:,} characters long. Split it."
            )
        return encounter


def _letters_in(character: Character) -> int:
    traits = sum(len(trait.name) + len(trait.description) for trait in character.traits)
    return len(character.name) + len(character.concept) + traits + sum(map(len, character.notes))


def _checked_name(name: str, line: int | None) -> str:
    if len(name) > limits.NAME:
        what = f"Line {line}: an encounter's name" if line else "The title"
        raise LimitError(f"{what} has at most {limits.NAME} characters. Shorten it.")
    return name
