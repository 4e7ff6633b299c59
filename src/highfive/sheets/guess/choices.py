"""What else a line could be meant as, each written in a form that needs no guess."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from highfive import limits
from highfive.errors import RatingError
from highfive.rules import ratings
from highfive.rules.character import NUMBERS, label
from highfive.rules.edition import Edition
from highfive.sheets.blocks import Block, Doubt, Item
from highfive.sheets.guess.formats.plain import bullet_of
from highfive.sheets.guess.meaning import items, lists, names
from highfive.sheets.guess.outline import CharacterLines, SheetLayout
from highfive.sheets.markup import shape, without_emoji
from highfive.sheets.sheet import Alternative, LineRead, Notice
from highfive.text import fold, listed, quote, regex

_EVERY_KIND = "name trait weakness stat gear note"
_MOST_LINES = 300
_MOST_LIKELY_GEAR = 9
_PLAIN_NAME = regex(r"[^\W\d_](?:[^\W\d_]|[ '’]|-(?! ))*")
_PLAIN_TEXT = regex(r"[^\W_](?:[^\W_]|[ '’:!?()+/-]|\.(?! ?\.)|,(?! ?\d))*")
_OWN_LABEL = regex(r"(?:Gear|Trait|Weakness): ")


def notices(outline: SheetLayout, rules: Edition) -> Iterator[Notice]:
    lines = _lines(outline, rules) if outline.doubts else {}
    for block, doubt, more in _said_once(outline.doubts):
        line = lines.get(block.number) or _Line(block, rules, outline)
        swaps = tuple(_swaps(block, doubt))
        choices = (*swaps, *line.choices(doubt.kinds, doubt.item))
        text = f"{quote(doubt.about)} {doubt.text}" if doubt.about else doubt.text
        if others := [f"line {at}" for at in more if at != block.number]:
            text += f" The same goes for {listed(others, most=8)}."
        if choices and not doubt.sure:
            ways = (
                c.label if c in swaps or c.kind == "stat" else f"{c.kind.title()}:" for c in choices
            )
            text += f" To be sure, use {listed(map(quote, dict.fromkeys(ways)), 'or')}."
        fix = swaps[0].fix if swaps and doubt.sure else None
        yield Notice(block.number, text, fix, doubt.code, choices)


def _said_once(doubts: list[tuple[Block, Doubt]]) -> list[tuple[Block, Doubt, dict[int, None]]]:
    """Each doubt with the lines that share it: those that follow it, or have the same words."""
    groups = []
    latest: dict[tuple[str, str | int], dict[int, None]] = {}
    for block, doubt in sorted(doubts, key=lambda each: each[0].number):
        said, at = doubt.text + doubt.kinds, block.number
        same = latest.get((said, doubt.about)) or latest.get((said, at - 1)) or {}
        if not same:
            groups.append((block, doubt, same))
        same[at] = None
        latest[said, doubt.about] = latest[said, at] = same
    return groups


def lines_read(outline: SheetLayout, rules: Edition) -> Iterator[LineRead]:
    """What each of a sheet's first lines was taken for, and what else it could be made."""
    for number, line in sorted(_lines(outline, rules).items())[:_MOST_LINES]:
        kind = line.kind()
        others = (each for each in line.choices(_EVERY_KIND) if kind == "stat" or each.kind != kind)
        yield LineRead(number, kind, tuple(others))


def _swaps(block: Block, doubt: Doubt) -> Iterator[Alternative]:
    for kind, old, new in doubt.swaps:
        if fix := block.rewritten(old, new):
            yield Alternative(kind, f"Change it to: {fix.strip()}" if doubt.sure else new, fix)


def _lines(outline: SheetLayout, rules: Edition) -> dict[int, "_Line"]:
    lines = {each.number: _Line(each, rules, outline) for each in outline.blocks if each.raw}
    owners = {owner.block.number: owner for owner in outline.characters}
    above = None
    for number, line in lines.items():
        line.named = owners.get(number)
        line.owner = above or (line.named if line.named and line.named.nameless else None)
        above = line.named or above
    for item, block in outline.said:
        if block.number in lines:
            lines[block.number].said.append(outline.taken_as.get((block.number, item), item))
    return lines


class _Line:
    """One line, and the ways to write it."""

    def __init__(self, block: Block, rules: Edition, outline: SheetLayout) -> None:
        self.block, self.rules, self.outline = block, rules, outline
        self.said: list[Item] = []
        self.named: CharacterLines | None = None
        """The character who begins on it."""
        self.owner: CharacterLines | None = None
        """The character whose data it would be."""

    def kind(self) -> str:
        if self.named and not self.named.nameless:
            return "name"
        if not self.said:
            return "heading"
        first = self.said[0]
        if first.kind == "trait":
            return "weakness" if items.is_weakness(first.value) else "trait"
        if first.kind in ("number", "pointer", "count"):
            return "stat"
        return first.key or "note" if first.kind in ("note", "unread", "remark") else first.kind

    def choices(self, kinds: str, item: Item | None = None) -> Iterator[Alternative]:
        """The line as each of these kinds, or with one `item` of it made so."""
        part = item.source if item and (len(self.said) > 1 or self.kind() == "name") else ""
        for kind in filter(self._could_be, kinds.split()):
            for button, form in self._forms(kind, part or self._words(), bool(part)):
                fix = self._in_place(kind, part, form) if part else self._in_list(kind, form)
                if fix and fix != self.block.raw:
                    yield Alternative(kind, button, fix)

    def _could_be(self, kind: str) -> bool:
        block = self.block
        if block.fixed or not block.raw or not 0 < len(block.text) <= limits.TEXT:
            return False
        return self.kind() not in ("rules", "format") and (kind == "name" or not self._parts_two())

    def _in_list(self, kind: str, form: str) -> str:
        """A line keeps its bullet, so that its list goes on after it."""
        was = self.kind()
        leaves = kind == "name" or was == "description" or (was, kind) == ("note", "stat")
        bullet = "" if leaves else bullet_of(self.block.raw)
        return "\n".join(bullet + line for line in form.split("\n"))

    def _parts_two(self) -> bool:
        """Whether only this name keeps a trait from being given twice, which is refused."""
        named, owner = self.named, self.owner
        if not (named and owner) or named is owner or named.one_line or not named.placed:
            return False
        return named.placed[0].item.is_data and not named.subjects.isdisjoint(owner.subjects)

    def _words(self) -> str:
        """The line's text, without a label that only says what kind it is."""
        text, found = self.block.text.rstrip(":") or self.block.text, self.block.items
        if len(found) == 1 and found[0].kind in ("name", "concept", "title", "note", "description"):
            text = found[0].value
        elif self.block.cells:
            text = " ".join(filter(None, self.block.cells))
        return text[own.end() :] if (own := _OWN_LABEL.match(text)) else text

    def _in_place(self, kind: str, old: str, form: str) -> str | None:
        """A note runs to the end of its line, so it is moved from a list to a line of its own."""
        if kind in ("trait", "weakness", "stat"):
            return self.block.rewritten(old, form) if '"' not in form else None
        rest = self.block.rewritten(old, "\0") if kind in ("gear", "note") else None
        return rest and re.sub(r"[,;|，、] ?\0|\0[,;|，、]? ?", "", rest).rstrip() + f"\n{form}"

    def _forms(self, kind: str, text: str, is_part: bool) -> Iterable[tuple[str, str]]:
        """A button's words and a line, for each way to make a text this kind."""
        if kind == "name":
            return self._names(text)
        if kind in ("gear", "note", "concept", "title"):
            is_plain = _PLAIN_TEXT.fullmatch(text) and not items.is_rating(text)
            has_data = re.search(r"[:,]|\d \w", text) or names.start_of_stats(text) is not None
            is_plain = is_plain and (kind == "note" or not has_data)
            return [(kind.title(), f"{kind.title()}: {text if is_plain else _quoted(text)}")]
        data = [] if is_part else [item for item in self.block.said if item.is_data]
        if not (self.owner or is_part):
            return []
        if len(data) > 1 or (data and self.block.character and self.kind() == "name"):
            is_list = kind == "trait" and self.kind() != "name" and self.block.character
            return [("Traits", f"Traits: {self._after_name()}")] if is_list else []
        found = (items.trait(without_emoji(text)) or data or [Item("trait", "", text)])[0]
        return self._stats(found, is_part) if kind == "stat" else self._traits(kind, found, is_part)

    def _after_name(self) -> str:
        assert self.block.character
        rest = self.block.text.partition(self.block.character.name)[2].lstrip(" :：,;–—-")
        return rest[1:].rstrip(".)]") if self.block.character.form == "brackets" else rest

    def _names(self, text: str) -> Iterator[tuple[str, str]]:
        rest, pair = "", lists.label_and_value(text)
        if self.block.character and (self.kind() == "name" or len(self.block.said) > 1):
            text, rest = self.block.character.name, f"\n{self._after_name()}"
        elif pair and pair[1][0].isupper() and self.kind() != "name":
            text = pair[1]
        others = (each.name for each in self.outline.characters if each is not self.named)
        if len(text) <= limits.NAME and text not in others:
            is_plain = _PLAIN_TEXT.fullmatch(text) and not re.search("[:,(]", text)
            is_plain = is_plain and names.start_of_secrets(text) is None
            yield "Name", f"Name: {text if is_plain else _quoted(text)}{rest}"

    def _has(self, kind: str, key: str, is_part: bool) -> bool:
        """Whether another line gives this already, so that saying it here would be refused."""
        owner = self.named if is_part and self.named else self.owner
        placed = (each for each in owner.placed if each.item.kind == kind) if owner else ()
        elsewhere = (each.item for each in placed if is_part or each.block is not self.block)
        return any(item.subject[1].removeprefix("full ") == key for item in elsewhere)

    def _stats(self, found: Item, is_part: bool) -> Iterator[tuple[str, str]]:
        """A bonus is likeliest to be gear's, and a plain number health."""
        typed = shape(found.value)
        if not re.fullmatch(r"[+-]?\d{1,9}", typed):
            return
        named = [field for field in NUMBERS if field in fold(found.key)]
        likely = ["weapon", "armor"] if typed[0] in "+-" else ["health", "weapon", "armor"]
        if int(typed) > _MOST_LIKELY_GEAR:
            likely = ["health"]
        for field in dict.fromkeys(named + likely):
            least, most = NUMBERS[field]
            if least <= int(typed) <= most and not self._has("number", field, is_part):
                yield (f"{label(field)} {int(typed)}",) * 2

    def _traits(self, kind: str, found: Item, is_part: bool) -> Iterator[tuple[str, str]]:
        name, pair = found.key, lists.label_and_value(found.key)
        if pair and (kind == "weakness" or not found.value):  # Flaw: Swimming, or Stealth: good
            name = pair[0] if kind == "trait" and pair[1][0].islower() else pair[1]
        if len(name) > limits.NAME or (not is_part and self._has("trait", fold(name), False)):
            return
        is_plain = _PLAIN_NAME.fullmatch(name) and not self.outline.ours
        if kind == "weakness":
            is_plain = is_plain and not items.holds_rating(name) and fold(name) != "none"
            yield "Weakness", f"Weakness: {name}" if is_plain else f"{_quoted(name)} (D)"
            return
        about = f"\n> {_quoted(found.description)}" if found.description and not is_part else ""
        for rating in map(self.rules.format, self._targets(found.value)):
            form = f"Trait: {name} {rating}" if is_plain else f"{_quoted(name)} ({rating})"
            yield f"Trait {rating}", form + about

    def _targets(self, rating: str) -> list[int]:
        """What a rating could mean or, if there is none, those that heroes start with."""
        for typed in (rating, f"tn{rating}"):
            with suppress(RatingError):
                if (target := ratings.parse_trait(self.rules, typed)) >= 0:
                    return [target]
        if rating and not items.is_weakness(rating):
            return []
        return sorted({target for target in self.rules.starting_traits if target > 0})


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
