"""What a file says of itself: its title, its rules and its format, in front matter or on a line."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from highfive.adventures.lines import Line
from highfive.errors import HighFiveError, SheetError
from highfive.rules.edition import Edition, edition, extend, find_edition
from highfive.sheets import editions
from highfive.sheets.blocks import Block, Item, Placed
from highfive.sheets.sheet import Notice
from highfive.text import fold, quote, regex

FORMAT = 2
_RULES_LINE = regex(r"(?:rules|edition|ruleset): (.{1,200})", re.IGNORECASE)


class Front(Struct):
    length: int = 0
    """How many of the file's lines it takes up."""
    title: str = ""
    format: int | None = None
    """It has one if High Five wrote it."""
    rules: Placed | None = None
    """The line that names the rules, and what it says."""
    others: list[Line] = []
    """Keys that mean nothing to us. They are kept in the notes."""


def read_front(source: Sequence[str], notices: list[Notice]) -> Front:
    start = next((at for at, raw in enumerate(source) if raw), 0)
    if source[start].strip() != "---":
        return Front()
    ends = (at for at in range(start + 1, len(source)) if source[at].strip() in ("---", "..."))
    end = next(ends, start)
    inside = [(at + 1, source[at]) for at in range(start + 1, end) if source[at]]
    if not inside or not re.match(r"\s*[\w -]+:", inside[0][1]):
        return Front()
    from highfive.sheets.guess.formats import yaml_tree  # Most adventures need no YAML.

    try:
        fields = [part for document in yaml_tree.documents(inside) for part in document.parts]
    except yaml_tree.NotYamlError as error:
        text = f"This is not valid YAML ({error.cause}), so it is read line by line."
        notices.append(Notice(error.line, text))
        pairs = ((line, *line[1].partition(":")[::2]) for line in inside)
        fields = [yaml_tree.Node(line, value.strip(), name) for line, name, value in pairs]
    front = Front(end + 1)
    for field in fields:
        name, number = fold(field.key), field.line[0]
        if name == "title" and field.text:
            front.title = field.text
        elif name in ("rules", "edition", "ruleset") and field.text:
            front.rules = _stating(number, field.text)
        elif name == "adventure format":
            front.format = _checked_format(field.text, number)
        else:
            front.others.append(Line(number, f"{field.key}: {field.flattened()}", "comment"))
    return front


def _checked_format(version: str, line: int) -> int:
    if version not in map(str, range(1, FORMAT + 1)):
        raise SheetError(
            f"Line {line}: this adventure has format {quote(version)}, and this release reads "
            f"up to {FORMAT}. If the file is newer, upgrade High Five.",
            line,
        )
    return int(version)


def take_rules_line(lines: Sequence[Line]) -> Placed | None:
    """A line such as `Rules: five-by-five`. One that names no rules is a note about them."""
    for line in lines:
        found = _RULES_LINE.fullmatch(line.words) if line.kind == "text" else None
        if found and (find_edition(found[1]) or re.fullmatch(r"\S+[-.]\w+", found[1])):
            line.taken = True
            return _stating(line.number, found[1])
    return None


def choose_rules(
    stated: Placed | None,
    forced: Edition | None,
    default: Edition | None,
    folder: Path | None,
    notices: list[Notice],
) -> Edition:
    """The rules, chosen as for a sheet, except that our writer carries house rules as JSON."""
    if stated and stated.item.value.startswith("{") and not forced:
        try:
            return extend(json.loads(stated.item.value))
        except (ValueError, RecursionError, HighFiveError) as error:
            damaged = "These house rules are damaged. Name an edition instead."
            raise stated.block.refusal(
                error if isinstance(error, HighFiveError) else damaged
            ) from None
    try:
        return editions.choose(stated, forced, default, folder, notices, "adventure").rules
    except SheetError:
        if stated is None or stated.item.value.lower().endswith(".toml"):
            raise
    rules = default or edition()
    text = f"{quote(stated.item.value)} is no edition of ours, so this is read under {rules.name}."
    notices.append(Notice(stated.block.number, text))
    return rules


def _stating(number: int, named: str) -> Placed:
    return Placed(Item("rules", named), Block(number=number, text=f"Rules: {named}"))
