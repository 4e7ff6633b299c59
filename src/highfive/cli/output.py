"""Writing to terminals, pipes and files."""

import codecs
import io
import json
import os
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from highfive.errors import HighFiveError
from highfive.text import tidy

SIGNATURE = b"Made by highfive"
_ASCII = {
    "★": "*",
    "×": "x",
    "→": "->",
    "█": "#",
    "░": ".",
    "†": "+",
    "…": "...",
    "–": "-",
    "·": "-",
}


def _fall_back(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lost = error.object[error.start : error.end]
    bare = (_ASCII.get(c) or unicodedata.normalize("NFKD", c)[0] for c in lost)
    return "".join(text if text.isascii() else "?" for text in bare), error.end


def survive_any_encoding(stream: object) -> None:
    """Where a console or a pipe cannot encode ★, print * instead."""
    codecs.register_error("highfive", _fall_back)
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="highfive")


def say(*lines: str) -> None:
    # print, unlike click.echo, keeps to the stream's own encoding and so to the fallback above.
    print(*lines, sep="\n", flush=True)


def notices(lines: Sequence[str], most: int = 20) -> None:
    more = [f"… and {len(lines) - most:,} more."] * (len(lines) > most)
    for line in (*lines[:most], *more):
        print(line, file=sys.stderr)


def styled(text: str, **style: Any) -> str:
    """Colour for a terminal, and none for a pipe or under NO_COLOR."""
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or os.name == "nt"
    return text if plain or not sys.stdout.isatty() else click.style(text, **style)


def bar(chance: Fraction | float, width: int = 18) -> str:
    filled = round(float(chance) * width)
    return styled("█" * filled, fg="cyan") + styled("░" * (width - filled), dim=True)


def show_json(data: Mapping[str, object]) -> None:
    """One JSON object. Exact chances become strings such as "13/18"."""
    say(json.dumps(data, default=str))


def show_table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], right: Sequence[int] = ()
) -> None:
    """Aligned columns. Those whose indexes are in `right` are numbers."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, show_header=any(headings))
    for index, heading in enumerate(headings):
        table.add_column(
            Text(heading), justify="right" if index in right else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*map(Text.from_ansi, row))
    console = Console(width=None if sys.stdout.isatty() else 200, highlight=False)
    with console.capture() as captured:
        console.print(table)
    say(*(line.rstrip() for line in captured.get().splitlines()))


def show_csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from highfive.spreadsheet import to_csv

    show_data(to_csv(headings, rows))


def show_data(text: str) -> None:
    """A file's contents. Sent to a pipe or a file, it is UTF-8, so that nothing is lost."""
    if sys.stdout.isatty():
        say(text.removesuffix("\n"))
    else:
        click.echo(text.encode(), nl=False)


def save(path: Path, text: str, force: bool) -> None:
    """Write a file whole or not at all. Only `force` replaces one that we did not draw."""
    shown = tidy(str(path))
    data = text.encode("utf-8-sig" if path.suffix.lower() == ".csv" else "utf-8")
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)
            return
        if path.exists() and not force and not _redrawn(path, data):
            raise HighFiveError(f"{shown} already exists. Pick another name, or add --force.")
        path = path.resolve()
        draft = path.with_name(f".{os.getpid()}.highfive-draft")
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise HighFiveError(
            f"Cannot write {shown}: {error.strerror}. Pick another place."
        ) from None
    notices([f"Wrote {shown}"])


def _redrawn(path: Path, data: bytes) -> bool:
    """Whether this is a chart or a printed page taking the place of an earlier one."""
    with path.open("rb") as file:
        head = file.read(1000)
    return data.startswith(b"<") and (not head or SIGNATURE in head)
