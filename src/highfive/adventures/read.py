"""Reading an adventure.

`front` reads what the file says of itself, `lines` tells each line's kind and sets its secrets
apart, and `outline` groups the lines into encounters. Then `cards`, `tables`, `cast` and
`recurring` each mark the lines that they take. The rest are the GM's notes, so no line can be lost.
A doubt is for the GM to settle, with one of the rewrites in `choices`.
"""

import os
import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from highfive import limits
from highfive.adventures import (
    cards,
    choices,
    foreign,
    front,
    outline,
    secrets,
    sides,
    tables,
    vocabulary,
)
from highfive.adventures.cast import CastLine, CastReader, Refused, check_cast
from highfive.adventures.foreign import Bestiary, kin_of
from highfive.adventures.lines import Line, notes, places_under, read_lines, source_lines
from highfive.adventures.parts import InPart, says_kept
from highfive.adventures.records import Adventure, Encounter
from highfive.adventures.recurring import Roster, notices_of, with_cast
from highfive.adventures.table_calls import Tables
from highfive.errors import LimitError, SheetError
from highfive.material.ready import ADVENTURES, adventure_file, moves_notices
from highfive.rules.character import Character
from highfive.rules.edition import Edition
from highfive.rules.ladders import carried, has_own_ladder
from highfive.sheets.guess import stats
from highfive.sheets.markup import key
from highfive.sheets.read import decoded
from highfive.sheets.sheet import LineRead, Notice, in_order
from highfive.text import check_size, listed, parsed_file, quote, regex, shortened

_WHOLLY_FENCED = regex(r"\s*+(`{3,}+)(?:markdown|md)\b(.*)\1\s*", re.DOTALL)
_UNNAMED = "Encounter"


def read_adventure(
    path: str | os.PathLike[str], rules: Edition | None = None, *, default: Edition | None = None
) -> Adventure:
    """The adventure in a file, or a ready one, such as `fantasy-adventure`."""
    path = Path(path)
    if str(path) in ADVENTURES and not path.is_file():
        return ready_adventure(str(path), rules or default)
    return parsed_file(
        path, limits.ADVENTURE_BYTES, lambda data: _parse(data, rules, default, path.parent)[0]
    )


def parse_adventure(
    data: str | bytes, rules: Edition | None = None, *, default: Edition | None = None
) -> Adventure:
    """An adventure in Markdown, read under `rules`, or else its own, or else `default`."""
    return _parse(data, rules, default, None)[0]


def parse_for_campaign(data: str | bytes, default: Edition, people: Sequence[InPart]) -> Adventure:
    """As `parse_adventure`, but a name alone may also be one of these people."""
    return _parse(data, None, default, None, people)[0]


def parts_of(
    data: str | bytes, default: Edition, people: Sequence[InPart] = ()
) -> tuple[LineRead, ...]:
    """What each part of an adventure is read as, and what else it could be made."""
    adventure, contents = _parse(data, None, default, None, people)
    parts = list(choices.parts_of_the_preface(contents.preface))
    for section in contents.sections:
        parts += choices.parts_among(section.lines, adventure.rules)
    return tuple(sorted(parts, key=lambda part: part.line))


def ready_adventure(genre: str, rules: Edition | None = None) -> Adventure:
    """The adventure for a genre's ready party, even where a file has the same name."""
    if rules is None or not has_own_ladder(rules):
        return read_adventure(adventure_file(genre), rules)
    written = read_adventure(adventure_file(genre))
    move = partial(carried, before=written.rules, after=rules)
    moves = moves_notices((who for each in written.encounters for who in each.cast), rules)
    return written.replace(
        rules=rules,
        encounters=tuple(each.with_each(move) for each in written.encounters),
        notices=(*moves, *written.notices),
        notice_records=(*(Notice(None, text) for text in moves), *written.notice_records),
    )


def _parse(
    data: str | bytes,
    forced: Edition | None,
    default: Edition | None,
    folder: Path | None,
    people: Sequence[InPart] = (),
) -> tuple[Adventure, outline.Contents]:
    notices: list[Notice] = []
    source = _source(data, notices)
    head = front.read_front(source, notices)
    lines = read_lines(source[head.length :], head.length + 1, notices)
    stated = head.rules or front.take_rules_line(lines)
    rules = front.choose_rules(stated, forced, default, folder, notices)
    _mark_places(lines, head.format)
    if head.format:
        parts = outline.as_said(outline.as_written(lines))
    else:
        parts = outline.as_said(outline.arrange(lines, bool(head.title), notices))
    outline.check_count(len(parts.sections))
    title = parts.title or head.title

    reader = CastReader(rules, stated=bool(forced or stated), notices=notices)
    shared, bestiary = _shared_cast(parts.preface, reader, notices)
    drafts = [_EncounterReader(section, title, reader, notices) for section in parts.sections]
    members = (member for draft in drafts for member in draft.members)
    roster = Roster(shared, members, people, rules, notices)
    roster.ask_about_namesakes(shared, parts.preface)
    budget = _Budget()
    encounters = tuple(budget.spend(draft.finish(roster, bestiary)) for draft in drafts)
    if head.format != 1:  # There a link was only words.
        Tables(encounters).check()
    for member in shared:
        notices += notices_of(member, member.mark)
        if not roster.is_named(member):
            name = member.character.name
            text = f'{name} is in no encounter. Add "- {name}" to each one that they are in.'
            notices.append(Notice(member.line, text))

    preface = notes([*head.others, Line(0, ""), *parts.preface])
    records = _each_said_once(in_order(notices))
    title = shortened(title, limits.NAME)
    return Adventure(rules, title, preface, encounters, tuple(map(str, records)), records), parts


def _mark_places(lines: list[Line], version: int | None) -> None:
    """Note which lines are under a heading or a label that keeps them from players."""
    if version == 1:
        _say_what_format_1_meant(lines)
        return
    # A title marks nothing, and in our own files neither does an encounter's name.
    headings = [line for line in lines if line.kind == "heading"]
    if version:
        names = {line.text for line in headings if line.level <= 2}
    else:
        names = {line.text for line in headings[:1] if line.level == 1}

    def is_reserve(label: str) -> bool:
        return label not in names and says_kept(label) and not stats.has_stats(label)

    for line in places_under(lines, lambda label: label not in names and secrets.is_secret(label)):
        line.is_secret = True
    for line in places_under(lines, is_reserve, may_run_on=True):
        line.is_in_reserve = True


def _say_what_format_1_meant(lines: list[Line]) -> None:
    """There a quotation was always a card, and a numbered list under `###` a table."""
    for line in lines:
        line.is_all_name = True
    said = [line for line in lines if line.kind != "blank"]
    for before, line in zip([Line(0, ""), *said], said, strict=False):
        is_under_a_name = before.kind == "heading" and before.level == 3
        if line.said is None and is_under_a_name and tables.is_numbered(line):
            line.said = None if key(before.text) in vocabulary.NOTES else "table"
        is_plain = line.kind == "quote" and not stats.has_stats(line.words)
        if line.said is None and is_plain and not line.text.startswith("[!"):
            line.said = (
                "card" if before.kind != "quote" or before.number + 1 < line.number else None
            )


def _each_said_once(notices: Sequence[Notice]) -> tuple[Notice, ...]:
    """Notices with the same words as one, which is of the first line and lists the others."""
    alike: dict[str, list[Notice]] = {}
    for notice in notices:
        alike.setdefault(notice.text, []).append(notice)
    merged = []
    for first, *others in alike.values():
        also = listed([str(each.line) for each in others], most=8)
        lines = f" The same goes for {'lines' if others[1:] else 'line'} {also}." if others else ""
        merged.append(replace(first, text=first.text + lines))
    return tuple(merged)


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


def _shared_cast(
    preface: list[Line], reader: CastReader, notices: list[Notice]
) -> tuple[list[CastLine], Bestiary]:
    """The characters outside any encounter. They stay in the notes, as all else there does."""
    _open_notes(preface)
    free = [line for line in preface if not line.taken]
    cards.take_cards(free, [])
    tables.take_tables(free, [])
    text = "This is in no encounter, so it is kept in the notes. To use it, move it into one."
    notices += (Notice(line.number, text) for line in free if line.opens)
    bestiary = Bestiary(foreign.set_aside(free))
    members = reader.take(free, sides.labels_over(free))
    notices += (Notice(each.line.number, _refusal(each)) for each in reader.take_refused())
    for line in free:
        line.taken, line.opens = False, None
    return members, bestiary


def _refusal(refused: Refused) -> str:
    return f"This is kept in the notes. {refused.cause}"


class _EncounterReader:
    """An encounter, read as far as it can be before the characters of the others are known."""

    def __init__(
        self, section: outline.EncounterLines, title: str, reader: CastReader, notices: list[Notice]
    ) -> None:
        lines = section.lines
        self._lines, self._notices, self._rules = lines, notices, reader.rules
        self._name = shortened(section.name or title or _UNNAMED, limits.NAME)
        first = lines[0]
        if section.name and first.kind == "heading":
            # A name that is too long is cut short, and stays whole in the notes.
            first.taken, first.opens = self._name == section.name, "encounter"
        if not section.name:
            text = (
                f'No heading names this encounter, so it is called "{self._name}". '
                "Begin each one with ## and its name."
            )
            notices.append(Notice(first.number, text))
        _open_notes(lines)
        self._cards = cards.take_cards(lines, notices)
        self._tables = tables.take_tables(lines, notices)
        for line in places_under(lines[1:], lambda label: key(label) in vocabulary.LOOT):
            line.is_set_aside = not line.said
        self._strangers = foreign.set_aside(lines)
        self._labels = sides.labels_over(lines)
        self._free = [line for line in lines if not line.taken]
        self.members = reader.take(lines, self._labels)
        self._refused = reader.take_refused()

    def finish(self, roster: Roster, bestiary: Bestiary) -> Encounter:
        lines = self._lines
        roster.ask_about_namesakes(self.members, lines)
        members = self.members + roster.take_mentions(lines, self._labels)
        roster.ask_about_those_mentioned(members, lines)
        for line in self._free:
            if line.taken and line.number in self._labels:
                self._labels[line.number].taken = True
        said = [line for line in lines if line.kind != "blank"]
        for label, line in pairwise(said):
            if line.opens == "kept foe" and key(label.text) in vocabulary.KEPT:
                label.taken = True
        found = tuple(each.table for each in self._tables)
        bare = Encounter(self._name, notes(lines), tuple(self._cards), tables=found)
        self._strangers += bestiary.named_in(lines)
        self._offer_foes(members)
        return with_cast(bare, [roster.whole(member) for member in members], self._notices)

    def _offer_foes(self, cast: list[CastLine]) -> None:
        """Ask about each name whose numbers stay in the notes, until it is in the cast."""
        known = {kin_of(member.character.name) for member in cast}
        for stranger in self._strangers:
            if kin_of(stranger.name) not in known:
                known.add(kin_of(stranger.name))
                text = f"{quote(stranger.name)} has another game's numbers, kept in the notes."
                self._notices.append(choices.offer_as_foe(stranger, text, self._rules))
        for each in self._refused:
            if not each.stranger:
                self._notices.append(choices.doubt(each.line, _refusal(each), "note"))
            elif kin_of(each.stranger.name) not in known:
                stranger = each.stranger._replace(line=each.line)
                notice = choices.offer_as_foe(stranger, _refusal(each), self._rules)
                self._notices.append(choices.with_mending(notice, each.fix))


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
