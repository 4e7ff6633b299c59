"""Where the layout has got to in a file, and the questions that its rules ask."""

from collections import Counter

from highfive.rules.character import ROLE_OF
from highfive.sheets.blocks import Block, Doubt, Item
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.guess.meaning import names, sections
from highfive.sheets.guess.outline import CharacterLines, SheetLayout
from highfive.text import fold

_LOOK_AHEAD = 12


class Page:
    def __init__(self, blocks: list[Block], foes: bool) -> None:
        self.blocks = blocks
        self.counted = names.counted if foes else names.of_hero
        self.at = 0
        self.outline = SheetLayout(blocks)
        self.held: list[Block] = []
        """The prose since the last data."""
        self.front: list[Block] = []
        """Front matter that waits for a name."""
        self.section: words.SectionKind | None = None
        self.section_level = 0
        self.describing: Block | None = None
        """The trait that prose would describe."""
        self.title: Block | None = None
        """The line that was guessed to be the title."""
        self.label: Block | None = None
        """The line that the one above was set in under, if that made a note of it."""
        self.has_marks = False

        self.double_spaced = all(block.opens for block in blocks)
        subjects = Counter(item.subject for block in blocks for item in block.items if item.is_data)
        self.has_several = any(times > 1 for times in subjects.values())
        """Whether anything is given twice, which shows that there are several characters."""
        self.times_said = Counter(block.text for block in blocks if block.is_prose)
        self.concepts = sum(map(names.looks_like_concept, self.times_said.elements()))
        self.section_levels = {
            block.level for block in blocks if block.level and sections.opened_by(block) == "traits"
        }

    @property
    def block(self) -> Block:
        return self.blocks[self.at]

    @property
    def above(self) -> Block | None:
        return self.blocks[self.at - 1] if self.at else None

    @property
    def below(self) -> Block | None:
        return self.blocks[self.at + 1] if self.at + 1 < len(self.blocks) else None

    @property
    def current(self) -> CharacterLines | None:
        return self.outline.characters[-1] if self.outline.characters else None

    @property
    def level(self) -> int:
        """The heading level of the current character's name."""
        return self.current.block.level if self.current else 0

    @property
    def after_one_line(self) -> bool:
        return bool(self.current and self.current.one_line and not self.level)

    def data_from(self, at: int) -> list[Item]:
        """The data in the next few lines, up to any prose."""
        found: list[Item] = []
        for block in self.blocks[at : at + _LOOK_AHEAD]:
            is_another = block.character and block.character.form != "space"
            if not block.is_data or (is_another and block is not self.block):
                break
            found += (item for item in block.items[:_LOOK_AHEAD] if item.is_data)
        return found

    def repeats(self, items: list[Item]) -> bool:
        """Whether these give the current character something that they already have."""
        current = self.current
        if current is None:
            return False
        return any(item.is_data and item.subject in current.subjects for item in items)

    def begin(self, name: names.Counted, block: Block, literal: bool = False) -> None:
        """Start the next character."""
        self.outline.begin(CharacterLines(name.name, block, name.copies, literal))
        self.doubt(block, name.doubt)
        self.section, self.section_level, self.describing = None, 0, None
        waiting, self.front = self.front, []
        for field in waiting:
            self.add(field)

    def add(self, block: Block, items: list[Item] | None = None) -> None:
        """Give `items`, or else the line's own, to the current character."""
        if items is None:
            items = block.items
        for item in items:
            self.outline.add(item, block)
            self.has_marks |= item.marked
        if items:
            self.describing = block if items[-1].kind == "trait" else None

    def doubt(self, block: Block, doubt: Doubt | None) -> None:
        if doubt:
            self.outline.doubts.append((block, doubt))


def is_fighter(items: list[Item]) -> bool:
    """Whether these are enough for a character of their own: an attack, and health."""
    has_attack = any(ROLE_OF.get(fold(item.key)) == "attack" for item in items)
    return has_attack and has_health(items)


def has_health(items: list[Item]) -> bool:
    return any(item.kind == "number" and item.subject[1].endswith("health") for item in items)


def taken_as_name(name: str, otherwise: str = "note") -> Doubt:
    return Doubt("is taken as a name.", name, f"name {otherwise}")
