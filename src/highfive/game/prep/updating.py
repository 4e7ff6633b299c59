"""How each part of an encounter is merged with a new version of its file."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar

from msgspec.structs import replace

from highfive.adventures.records import Encounter, RandomTable
from highfive.facts.story import Card
from highfive.game.prep import ladder, prepared
from highfive.game.prep.merging import Merger, Piece, are_alike
from highfive.game.prep.records import PreparedEncounter
from highfive.rules.character import Character
from highfive.rules.edition import Edition
from highfive.rules.names import stem_of
from highfive.text import tidy

T = TypeVar("T")
_KEPT = "kept foes"
_Group = tuple[str, tuple[Character, ...]]
"""The name of a side, and one character or one run of copies on it."""


def as_item(plan: Encounter, rules: Edition, encounter_id: str = "") -> Piece[Encounter]:
    """A whole encounter. Its text changes whenever any part of it does."""
    cast, tables = _cast(plan, rules), _tables(plan)
    cards = [f"Card: {text}" for text in plan.cards]
    parts = [plan.name, *cards, plan.notes, *(c.text for c in cast), *(t.text for t in tables)]
    words = [*plan.cards, plan.notes, *(item.name for item in cast), *(t.text for t in tables)]
    return Piece(plan, "\n\n".join(filter(None, parts)), plan.name, " ".join(words), encounter_id)


def merged_encounter(
    merger: Merger, base: Encounter | None, mine: PreparedEncounter, file: Encounter, rules: Edition
) -> PreparedEncounter:
    """The table's encounter with the file's edits. A card that is new or changed has no id yet.

    Every edit is a question if it has been played, or if there is no `base` to tell who made it.
    """
    always_ask = mine.played or base is None
    base = base or mine.as_written()
    where = f"{mine.name} (played)" if mine.played else mine.name

    def merged(part: str, items_of: Callable[[Encounter], list[Piece[T]]]) -> list[T]:
        versions = [items_of(plan) for plan in (base, mine.plan, file)]
        rows = merger.rows(f"{where}: {part}", versions, always_ask)
        chosen = (merger.choose(f"{where}: {row.name}", row, always_ask) for row in rows)
        return [item.value for item in chosen if item]

    name = merger.choose_text(f"{where}: its name", base.name, mine.name, file.name, always_ask)
    cards = _merged_cards(merger, where, base, mine.cards, file, always_ask)
    notes = merged_notes(merger, where, (base.notes, mine.plan.notes, file.notes), always_ask)
    groups = merged("the cast", lambda plan: _cast(plan, rules))
    cast = [(side, each) for side, group in groups for each in group]
    kept = tuple(each.name for side, each in cast if side == _KEPT)
    sides = {
        side: tuple(each for its, each in cast if side == ("foes" if its == _KEPT else its))
        for side in prepared.SIDES.values()
    }
    tables = tuple(merged("the tables", _tables))
    plan = mine.plan.replace(name=name, notes=notes, tables=tables, kept=kept, **sides)
    return replace(mine, plan=plan, cards=cards)


def merged_notes(merger: Merger, where: str, notes: Sequence[str], always_ask: bool) -> str:
    """The base, the table's and the file's `notes`, merged a line at a time."""
    base, mine, file = notes
    if file in (base, mine):
        return mine
    part, lines = f"{where}: the notes", []
    rows = merger.rows(part, [_lines(each) for each in notes], always_ask, by_place=True)
    changes_before = len(merger.changes)
    for row in rows:
        chosen = merger.choose(part, row, always_ask)
        # A line whose words are the same takes the file's spacing, unless the GM changed that.
        is_untouched = row.base and row.mine and row.base.value == row.mine.value
        if chosen and row.file and is_untouched and chosen.text == row.file.text:
            chosen = row.file
        if chosen:
            lines.append(chosen.value)
    merger.join_changes(part, changes_before)
    return "\n".join(lines).strip("\n")


def _lines(notes: str) -> list[Piece[str]]:
    """Each line of some notes, with the empty lines above it. The first begins a paragraph."""
    items, empty = [], 1
    for line in notes.split("\n"):
        if words := tidy(line):
            items.append(Piece("\n" * empty + line, words, words=words))
        empty = 0 if words else empty + 1
    return items


def _merged_cards(
    merger: Merger,
    where: str,
    base: Encounter,
    mine: Sequence[Card],
    file: Encounter,
    always_ask: bool,
) -> tuple[Card, ...]:
    """An unchanged card keeps its id, and so stays shown. An edited one keeps its picture."""
    versions = [
        [Piece(card, card.text, words=card.text) for card in cards]
        for cards in (prepared.unsaved_cards(base), mine, prepared.unsaved_cards(file))
    ]
    cards = []
    for row in merger.rows(f"{where}: the cards", versions, always_ask, by_place=True):
        picture = row.mine.value.picture if row.mine else None
        is_an_edit = row.mine and row.file and are_alike(row.mine.text, row.file.text)
        part = f"{where}: a card with a picture" if picture else f"{where}: a card"
        if chosen := merger.choose(part, row, always_ask or bool(picture and not is_an_edit)):
            cards.append(replace(chosen.value, picture=picture))
    return tuple(cards)


def _cast(plan: Encounter, rules: Edition) -> list[Piece[_Group]]:
    items = []
    for side in prepared.SIDES.values():
        runs = groupby(
            getattr(plan, side), lambda each: (stem_of(each.name), each.name in plan.kept)
        )
        for (stem, is_kept), run in runs:
            group, label = tuple(run), _KEPT if is_kept else side
            text = f"{label.capitalize()}: {ladder.cast_text(group, rules)}"
            items.append(Piece((label, group), text, stem))
    return items


def _tables(plan: Encounter) -> list[Piece[RandomTable]]:
    return [
        Piece(table, "\n".join([table.name, *table.rows]), table.name, " ".join(table.rows))
        for table in plan.tables
    ]
