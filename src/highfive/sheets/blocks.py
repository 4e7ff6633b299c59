"""What the reader's stages hand to each other: a file's lines, and what each one says."""

import re
from typing import Literal, NamedTuple

from msgspec import Struct

from highfive.errors import SheetError
from highfive.rules.character import ROLE_OF
from highfive.sheets.guess import vocabulary as words
from highfive.text import fold, quote, tidy

ItemKind = Literal[
    "trait", "number", "pointer",  # a character's data
    "name", "count", "concept", "description", "note", "unread",  # the rest of a character
    "title", "rules", "format", "remark",  # about the whole file
]  # fmt: skip
SourceLine = tuple[int, str]
"""A line's number, and its text as it was typed."""

BOLD = 7
"""The heading level of a line that is merely bold, and of a callout's title."""
_LONGEST_TO_FIX = 500


class Item(Struct, frozen=True):
    """One thing that a sheet says, before it is known whose it is or which edition reads it."""

    kind: ItemKind
    value: str
    key: str = ""
    """The trait's name, the number's label as it was typed, the pointer's role, or `gear`."""
    description: str = ""
    marked: bool = False
    loose: bool = False
    """Whether only a space comes before a bare rating, so that it could be a name: `Agent 47`."""
    literal: bool = False
    """Whether it is to be taken exactly as written, as when it is in quotes."""
    written: bool = False
    """Whether our own writer put this trait here. It is then never taken for anything else."""
    optional: bool = False
    """If it fits no rating it is a note, not a mistake: `speed: 30` in front matter."""
    source: str = ""
    """The part of its line that says this."""

    @property
    def is_data(self) -> bool:
        return self.kind in ("trait", "number", "pointer")

    @property
    def is_known(self) -> bool:
        """Whether this is data under one of the sheet's own labels, such as Attack or Health."""
        if self.kind == "trait":
            return fold(self.key) in ROLE_OF
        return self.is_data

    @property
    def is_sure(self) -> bool:
        """Whether this is data that cannot be anything else."""
        return self.is_known or (self.is_data and not self.loose)

    @property
    def subject(self) -> tuple[ItemKind, str]:
        """What this gives a value to. A character has one value for each."""
        key = fold(self.key)
        return self.kind, words.NUMBERS[key] if self.kind == "number" else key


def unread(text: str) -> Item:
    """Text that was not understood. It is kept as a note, with a notice."""
    return Item("unread", text, source=text)


class Doubt(Struct, frozen=True):
    """A guess that gets a notice, and the ways to settle it."""

    text: str
    about: str = ""
    """Words of the line, which the notice quotes before its text."""
    kinds: str = ""
    """The likely kinds of the line, likeliest first, such as `name note`."""
    item: Item | None = None
    """The part of the line that is in doubt, if the line may say several things."""
    swaps: tuple[tuple[str, str, str], ...] = ()
    """Choices of its own: a kind, some words of the line, and what to put in their place."""
    sure: bool = False
    """Whether the first swap is surely what was meant."""
    code: Literal["", "no_attack", "no_rating"] = ""


class OneLine(Struct, frozen=True):
    """A line read as a whole character: `Goon x3: Attack ★, Health 3`."""

    name: str
    """As typed, with its count."""
    items: list[Item]
    form: Literal["labelled", "colon", "dash", "brackets", "comma", "space"]
    """What sets the name apart."""


class Block(Struct, kw_only=True):
    """One line of a file, or one row of a table, with its markup taken off."""

    number: int
    text: str
    raw: str = ""
    """The line as it was typed. A workbook has none."""
    level: int = 0
    """A heading's level, or 0."""
    indent: int = 0
    listed: bool = False
    """Whether it is in a bulleted list, a footnote or a table."""
    quoted: bool = False
    divider: bool = False
    """Whether it is a row of dashes or the like."""
    cells: list[str] = []
    header: "Block | None" = None
    """The row of headings above it, if it is in a table."""
    front: bool = False
    """Whether it is in front matter, which may come before the name of its character."""
    settled: bool = False
    """Its format has said what it means and whose it is, so there is nothing to guess."""
    fixed: bool = False
    """It is a roster's row or YAML, where a line of another form cannot stand."""

    # These are filled in as the line is read.
    place: int = 0
    """Which line of the sheet this is. Only in an excerpt does it differ from the number."""
    opens: bool = False
    """Whether it is the first line of its paragraph."""
    is_first: bool = False
    """Whether only a Title or Rules line comes before it."""
    continues: bool = False
    """Whether it is the rest of the line above, which was wrapped."""
    items: list[Item] = []
    character: OneLine | None = None
    """Another reading of the line, which the layout may prefer to `items`."""
    doubts: list[Doubt] = []

    @property
    def is_data(self) -> bool:
        return any(item.is_data for item in self.items)

    @property
    def is_explicit(self) -> bool:
        """Whether the line says what kind it is, whatever it stands under."""
        labels = ("Name: ", "Concept: ", "Trait: ", "Weakness: ", "Gear: ", "Note: ")
        return bool(self.items) and (self.items[0].literal or self.text.startswith(labels))

    @property
    def said(self) -> list[Item]:
        """What the line says, as a whole character if it can be read as one."""
        return self.character.items if self.character else self.items

    @property
    def is_prose(self) -> bool:
        """Whether only its neighbours can tell what it is."""
        return not (self.items or self.character or self.settled or self.divider)

    def refusal(self, cause: object, source: str = "", fix: str | None = None) -> SheetError:
        shown = quote(source or self.text)
        return SheetError(f"Line {self.number}, {shown}: {cause}", self.number, fix)

    def rewritten(self, old: str, new: str) -> str | None:
        """The whole line with `new` for `old`, or None if it is unclear where that goes."""
        if not old or not self.raw or len(self.raw) > _LONGEST_TO_FIX:
            return None
        indent = self.raw[: self.indent]
        if self.cells:
            versions = [self.raw]
        elif self.settled or self.continues:
            versions = [indent + tidy(self.raw)]
        else:
            versions = [indent + tidy(self.raw), indent + self.text]
        for line in versions:
            found = list(re.finditer(rf"(?<!\w){re.escape(old)}(?![\w★*])", line))
            if len(found) == 1 and line.replace("\t", " ").isprintable():
                return line[: found[0].start()] + new + line[found[0].end() :]
        return None


class Placed(NamedTuple):
    """An item and the line that it came from."""

    item: Item
    block: Block
