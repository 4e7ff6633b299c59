"""Writing an adventure as Markdown that reads back the same.

Each part is written as a GM would write it, and tried on the reader. One that would be misread goes
in a fence that says what it is.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from math import gcd
from typing import NamedTuple

from highfive import limits
from highfive.adventures.front import FORMAT
from highfive.adventures.lines import marked
from highfive.adventures.read import parse_adventure
from highfive.adventures.records import Adventure, Encounter, RandomTable
from highfive.adventures.tables import numbered_rows
from highfive.errors import HighFiveError
from highfive.rules.character import Character
from highfive.rules.copies import but_for_number
from highfive.rules.edition import Edition, changes_of, is_shipped
from highfive.rules.names import stem_of
from highfive.sheets import sheet
from highfive.sheets.guess.marks import WRITTEN
from highfive.sheets.markup import key
from highfive.sheets.write.one_line import one_line, with_copies_counted
from highfive.sheets.write.text import character_text
from highfive.text import check_size, tidy

_TRIAL = "Trial"
_STAMP = f"---\nadventure_format: {FORMAT}\n---\n"


class _Part(NamedTuple):
    """One part of an encounter in both forms, and an encounter that holds only this."""

    plain: str
    exact: str
    alone: Encounter


def write_adventure(adventure: Adventure) -> str:
    """The adventure as Markdown, with its rules. Its notices are not written."""
    rules = adventure.rules
    varied = _names_with_several_sheets(adventure)
    written = _Writer(rules, varied, fence_notes=False).text(adventure)
    # Notes can be misread because of another encounter, as when a list in them names its villain.
    if not _reads_as(written, adventure, quietly=False):
        written = _Writer(rules, varied, fence_notes=True).text(adventure)
    check_size(len(written.encode()), limits.ADVENTURE_BYTES, "As Markdown, the adventure")
    return written


def _names_with_several_sheets(adventure: Adventure) -> set[str]:
    sheets = defaultdict(set)
    for encounter in adventure.encounters:
        for character in encounter.cast:
            sheets[_kin(character)].add(but_for_number(character))
    return {name for name, versions in sheets.items() if len(versions) > 1}


def _kin(character: Character) -> str:
    """What is the same for all the names that the reader might take for one character's."""
    return key(stem_of(character.name)).removeprefix("the ")


def _reads_as(text: str, wanted: Adventure, quietly: bool = True) -> bool:
    try:
        found = parse_adventure(text, wanted.rules)
    except HighFiveError:
        return False
    same = found.replace(notices=wanted.notices, notice_records=wanted.notice_records) == wanted
    return same and not (quietly and found.notices)


class _Writer:
    def __init__(self, rules: Edition, varied: set[str], fence_notes: bool) -> None:
        self._rules, self._varied, self._fence_notes = rules, varied, fence_notes

    def text(self, adventure: Adventure) -> str:
        blocks = [self._front_matter()]
        if adventure.title:
            blocks.append(f"# {self._heading(adventure.title)}")
        if adventure.notes:
            alone = Adventure(self._rules, notes=adventure.notes, encounters=(Encounter(_TRIAL),))
            is_safe = _reads_as(f"{_STAMP}{adventure.notes}\n\n## {_TRIAL}", alone)
            is_plain = is_safe and not self._fence_notes
            blocks.append(adventure.notes if is_plain else _fenced("notes", adventure.notes))
        for encounter in adventure.encounters:
            blocks += [f"## {self._heading(encounter.name)}", self._body(encounter)]
        return "\n\n".join(filter(None, blocks)) + "\n"

    def _front_matter(self) -> str:
        named = self._rules.name
        if not is_shipped(self._rules):
            named = "'" + json.dumps(changes_of(self._rules)).replace("'", "''") + "'"
        return f"---\nadventure_format: {FORMAT}\nrules: {named}\n---"

    def _heading(self, name: str) -> str:
        # With a card, since a heading can make a secret of what is under it.
        wanted = Adventure(self._rules, encounters=(Encounter(name, cards=(_TRIAL,)),))
        if _reads_as(f"{_STAMP}## {name}\n> {_TRIAL}", wanted):
            return name
        quoted = json.dumps(name, ensure_ascii=False)
        return quoted.replace("%", "\\u0025").replace("<", "\\u003c")  # These open comments.

    def _body(self, encounter: Encounter) -> str:
        """All plain if that reads back, or else with fences for the parts that need them."""
        parts = list(self._parts(encounter))
        wanted = encounter.replace(name=_TRIAL)
        body = _joined([part.plain for part in parts])
        if self._holds(body, wanted):
            return body
        body = _joined([p.plain if self._holds(p.plain, p.alone) else p.exact for p in parts])
        return body if self._holds(body, wanted) else _joined([part.exact for part in parts])

    def _holds(self, body: str, encounter: Encounter) -> bool:
        wanted = Adventure(self._rules, encounters=(encounter,))
        return _reads_as(f"{_STAMP}## {_TRIAL}\n\n{body}", wanted)

    def _parts(self, encounter: Encounter) -> Iterator[_Part]:
        empty = Encounter(_TRIAL)
        for card in encounter.cards:
            quoted = "\n".join(f"> {line}".rstrip() for line in card.split("\n"))
            yield _Part(quoted, _fenced("card", card), empty.replace(cards=(card,)))
        if notes := encounter.notes:
            exact = _fenced("notes", notes)
            yield _Part(exact if self._fence_notes else notes, exact, empty.replace(notes=notes))
        for side, mark in WRITTEN.items():
            cast: tuple[Character, ...] = getattr(encounter, side)
            start = 0
            runs = (list(run) for _, run in groupby(cast, lambda each: each.name in encounter.kept))
            for model, count in (each for run in runs for each in with_copies_counted(run)):
                copies, start = cast[start : start + count], start + count
                kept = tuple(copy.name for copy in copies if copy.name in encounter.kept)
                sheets = [character_text(copy, self._rules) for copy in copies]
                exact = _fenced(side, "\n\n".join([f"Format: {sheet.FORMAT}", *sheets]))
                said = " (kept)" if kept else "" if side == "foes" else mark
                plain = "- " + one_line(model, self._rules, count, said)
                if kept:
                    opening, _, rest = exact.partition("\n")
                    exact = f"{marked(opening, 'kept foe')}\n{rest}"
                if _kin(model) in self._varied and (count == 1 or not model.traits):
                    plain = exact
                yield _Part(plain, exact, empty.replace(kept=kept, **{side: copies}))
        for table in encounter.tables:
            exact = _fenced("table", "\n".join(map(tidy, [table.name, *table.rows])))
            yield _Part(_listed(table), exact, empty.replace(tables=(table,)))


def _listed(table: RandomTable) -> str:
    rows = numbered_rows(table)
    # The reader makes a table as short as its chances allow, so only ranges would be lost.
    if gcd(*(len(list(same)) for _, same in groupby(table.rows))) > 1:
        rows = [(str(number), text) for number, text in enumerate(table.rows, 1)]
    items = (f"{numbers}. {text}" for numbers, text in rows)
    return f"### {table.name} (d{len(table.rows)})\n\n" + "\n".join(items)


def _fenced(kind: str, text: str) -> str:
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}{kind}\n{text}\n{fence}"


def _joined(blocks: list[str]) -> str:
    """With a blank line between, except within the list of the cast."""
    pieces = []
    for before, block in zip(["", *blocks], blocks, strict=False):
        both_listed = before.startswith("- ") and block.startswith("- ") and "\n" not in before
        pieces += ["\n" if both_listed else "\n\n", block]
    return "".join(pieces[1:])
