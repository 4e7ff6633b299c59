"""YAML as a tree of text, by PyYAML. No value is converted, so `no` and `1.10` stay as typed."""

from collections.abc import Sequence

import yaml
from msgspec import Struct

from highfive import limits
from highfive.errors import LimitError, SheetError
from highfive.sheets.blocks import SourceLine
from highfive.sheets.guess.formats.plain import check_length
from highfive.text import regex, tidy

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# To YAML a * opens an alias, but one with no name after it is a rating.
_ASTERISKS = regex(r"(?<=[:-] )\*++(?=\s*+(?:$|[,}\]#]))")
# YAML would run `Lore 2` and the lines under it together, as one text.
_RATED = regex(r"[\d★*)]\s*+$")


class NotYamlError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        self.line, self.cause = line, cause


class Node(Struct):
    """Text, a list or a mapping."""

    line: SourceLine
    text: str = ""
    key: str = ""
    """Its key, if it is in a mapping."""
    parts: "list[Node]" = []
    is_mapping: bool = False

    def flattened(self) -> str:
        """All of it on one line."""
        if not self.parts:
            return self.text
        if self.is_mapping:
            return ", ".join(f"{part.key}: {part.flattened()}" for part in self.parts)
        return f"[{', '.join(part.flattened() for part in self.parts)}]"


def documents(lines: Sequence[SourceLine]) -> list[Node]:
    for line in lines:
        check_length(*line)
    text = "\n".join(_ASTERISKS.sub(lambda stars: "★" * len(stars[0]), raw) for _, raw in lines)
    tree = _Tree(lines)
    try:
        for event in yaml.parse(text, Loader=_LOADER):
            tree.take(event)
    except yaml.MarkedYAMLError as error:
        number, _ = tree.line_of(error.problem_mark)
        if (error.problem or "").startswith("mapping values are not allowed"):
            raise NotYamlError(number, "a colon or an indent is out of place") from None
        raise NotYamlError(number, "check its indents, quotes and brackets") from None
    except (yaml.YAMLError, UnicodeError):
        raise NotYamlError(lines[0][0], "it holds a character that YAML forbids") from None
    return tree.open[0].parts


class _Tree:
    """Builds nodes from the parser's events, without recursion."""

    def __init__(self, lines: Sequence[SourceLine]) -> None:
        self.lines = lines
        self.open = [Node((0, ""))]
        self.key: Node | None = None
        self.values = 0

    def line_of(self, mark: object) -> SourceLine:
        return self.lines[min(getattr(mark, "line", 0), len(self.lines) - 1)]

    def take(self, event: yaml.Event) -> None:
        if isinstance(event, yaml.CollectionEndEvent):
            self.open.pop()
        if not isinstance(event, yaml.NodeEvent):
            return
        line = self.line_of(event.start_mark)
        number = line[0]
        if isinstance(event, yaml.AliasEvent):
            raise SheetError(
                f"Line {number}: YAML's aliases are not read. Write the value out, or put text "
                "that begins with * in quotes.",
                number,
            )
        self.values += 1
        if self.values > limits.YAML_VALUES:
            raise LimitError(f"YAML has at most {limits.YAML_VALUES:,} keys and values. Split it.")
        if isinstance(event, yaml.ScalarEvent):
            if not event.style and self.line_of(event.end_mark) != line and _RATED.search(line[1]):
                raise NotYamlError(number, "a rating needs a colon before it")
            self._add(Node(line, tidy(event.value)), is_text=True)
            return
        if len(self.open) > limits.YAML_DEPTH:
            raise LimitError(
                f"Line {number}: YAML nests at most {limits.YAML_DEPTH} deep. Flatten it."
            )
        node = Node(line, is_mapping=isinstance(event, yaml.MappingStartEvent))
        self._add(node, is_text=False)
        self.open.append(node)

    def _add(self, node: Node, is_text: bool) -> None:
        parent = self.open[-1]
        if not parent.is_mapping:
            parent.parts.append(node)
        elif self.key:
            node.key, node.line = self.key.text, self.key.line
            parent.parts.append(node)
            self.key = None
        elif is_text:
            self.key = node
        else:
            raise NotYamlError(node.line[0], "a key is not plain text")
