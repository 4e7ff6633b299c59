"""The site's own scripts and styles, made to stand inside one page.

This is no general bundler. It relies on the way that Biome lays our modules out, and on their
importing and exporting only by name.
"""

import posixpath
import re
from pathlib import Path

STATIC = Path(__file__).parents[1] / "web" / "static"

_IMPORT = re.compile(r'^import \{[\w\s,]*\} from "(.+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|const|class) (\w+))", re.MULTILINE)
_COMMENT = re.compile(r"^ *//.*$|/\*[\s\S]*?\*/", re.MULTILINE)
_SELECTORS = re.compile(r"(^|\{ )([^{}@\n]+)(?= \{)", re.MULTILINE)


def source(name: str) -> str:
    """A file of `STATIC`, without its comments."""
    return unindented(_COMMENT.sub("", (STATIC / name).read_text(encoding="utf-8")))


def unindented(text: str) -> str:
    return "".join(f"{line.strip()}\n" for line in text.split("\n") if line.strip())


def modules(entry: str) -> list[str]:
    """A module and all that it imports, each after those that it needs."""
    folder = posixpath.dirname(entry)
    imported = (posixpath.normpath(f"{folder}/{path}") for path in _IMPORT.findall(source(entry)))
    return list(dict.fromkeys([*(each for name in imported for each in modules(name)), entry]))


def script(entry: str) -> str:
    """Those modules as one script, in which each keeps its private names to itself."""
    parts = []
    for name in modules(entry):
        text = _IMPORT.sub("", source(name))
        names = ", ".join(_EXPORT.findall(text))
        body = _EXPORT.sub("", text)
        parts.append(f"const {{ {names} }} = (() => {{\n{body}return {{ {names} }};\n}})();\n")
    return "".join(parts)


def confined(css: str, within: str) -> str:
    """A whole page's styles, made to hold only within one element, which stands for its body."""

    def inside(selector: str) -> str:
        return within if selector in (":root", "body") else f"{within} {selector}"

    return _SELECTORS.sub(
        lambda found: found[1] + ", ".join(map(inside, found[2].split(", "))),
        unindented(_COMMENT.sub("", css)),
    )
