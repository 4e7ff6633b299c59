"""A sheet whose layout has been read, but not yet its ratings."""

from msgspec import Struct

from highfive import limits
from highfive.errors import LimitError
from highfive.rules.character import check_text
from highfive.sheets.blocks import Block, Doubt, Item, ItemKind, Placed, unread
from highfive.sheets.guess import advice
from highfive.sheets.sheet import check_count, check_format
from highfive.text import fold

_MOST_ITEMS = (limits.TRAITS + limits.NOTES) * 4
_MOST_SUBJECTS = limits.TRAITS * 2


class CharacterLines(Struct):
    """Everything said of one character."""

    name: str
    block: Block
    copies: int | None = None
    literal: bool = False
    """The name is to be taken exactly as written."""
    one_line: bool = False
    nameless: bool = False
    """No line names them, so `block` is their first data."""
    placed: list[Placed] = []
    subjects: set[tuple[ItemKind, str]] = set()


class SheetLayout:
    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.ours = False
        """Whether High Five wrote the file."""
        self.characters: list[CharacterLines] = []
        self.title = ""
        self.rules: Placed | None = None
        """The line that names the sheet's rules."""
        self.notes: list[str] = []
        self.said: list[Placed] = []
        self.taken_as: dict[tuple[int, Item], Item] = {}
        """By line and item, what some traits turned out to be once their ratings were read."""
        self.doubts: list[tuple[Block, Doubt]] = []

    def begin(self, owner: CharacterLines) -> None:
        check_count(len(self.characters) + 1)
        self.characters.append(owner)

    def add(self, item: Item, block: Block) -> None:
        """Give an item to the latest character, or to the file as a whole."""
        self.said.append(Placed(item, block))
        if item.kind == "unread":
            self.doubts.append((block, advice.not_understood(item)))
        if item.kind == "format":
            self.ours = True
            check_format(item.value)
        elif item.kind == "rules":
            if self.rules and fold(self.rules.item.value) != fold(item.value):
                raise block.refusal(f"Line {self.rules.block.number} names other rules. Keep one.")
            self.rules = self.rules or Placed(item, block)
        elif item.kind == "title" and not self.title and not self.characters:
            self.title = check_text(item.value, "The title")
        elif item.kind == "remark" or not self.characters:
            self._add_note(item, block)
        else:
            self._add_to_character(item, block)

    def _add_to_character(self, item: Item, block: Block) -> None:
        owner = self.characters[-1]
        if item.kind == "count":
            if owner.copies not in (None, int(item.value)):
                raise block.refusal(f"{owner.name} already has another count. Keep one.")
            owner.copies = int(item.value)
            return
        owner.placed.append(Placed(item, block))
        if item.is_data:
            owner.subjects.add(item.subject)
        # The exact limits are checked later. These stop a flood early.
        if len(owner.placed) > _MOST_ITEMS or len(owner.subjects) > _MOST_SUBJECTS:
            raise LimitError(
                f"Line {block.number}: a character has at most {limits.TRAITS} traits and "
                f"{limits.NOTES} notes. Remove some."
            )

    def _add_note(self, item: Item, block: Block) -> None:
        if item.kind == "count":
            item = unread(block.text)
            self.doubts.append((block, advice.not_understood(item)))
        if item.value and item.value not in self.notes:
            self.notes.append(check_text(item.value, "The note"))
        if len(self.notes) > limits.NOTES:
            raise LimitError(
                f"Line {block.number}: over {limits.NOTES} notes are about nobody. Remove some."
            )
