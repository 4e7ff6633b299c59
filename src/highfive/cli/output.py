"""Writing to terminals, pipes and files."""

import codecs
import io
import json
import os
import stat
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import Any

import click

from highfive.errors import HighFiveError
from highfive.text import tidy

SIGNATURE = b"Made by highfive"
_BYTE_ORDER_MARK = "\ufeff"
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


def _replace_with_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lost = error.object[error.start : error.end]
    return "".join(map(_in_ascii, lost)), error.end


def _in_ascii(character: str) -> str:
    if character in _ASCII:
        return _ASCII[character]
    unaccented = unicodedata.normalize("NFKD", character)[0]
    return unaccented if unaccented.isascii() else "?"


def survive_any_encoding(stream: object) -> None:
    """Where a console or a pipe cannot encode ★, print * instead."""
    codecs.register_error("highfive", _replace_with_ascii)
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="highfive")


def say(*lines: str) -> None:
    # print, unlike click.echo, keeps to the stream's own encoding and so to the fallback above.
    print(*lines, sep="\n", flush=True)


def notices(lines: Sequence[str], most: int = 20) -> None:
    for line in lines[:most]:
        print(line, file=sys.stderr)
    if len(lines) > most:
        print(f"… and {len(lines) - most:,} more.", file=sys.stderr)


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

    show_data(to_csv(headings, rows), is_csv=True)


def show_data(text: str, is_csv: bool = False) -> None:
    """Show a file's contents. A pipe or a file gets UTF-8, so that nothing is lost."""
    # Excel reads ASCII rightly without help.
    show_pieces([text], for_excel=is_csv and not text.isascii())


def show_pieces(pieces: Iterable[str], for_excel: bool = False) -> None:
    """Show a file's contents a piece at a time, for when they are too long to hold at once.

    Excel garbles ★ unless a file begins with a byte-order mark. A program that reads a pipe would
    take the mark for part of the first heading, so only a new file gets one.
    """
    if sys.stdout.isatty():
        piece = ""
        for piece in pieces:
            sys.stdout.write(piece)
        print(end="" if piece.endswith("\n") else "\n", flush=True)
        return
    sys.stdout.flush()
    if for_excel and _output_is_an_empty_file():
        pieces = chain([_BYTE_ORDER_MARK], pieces)
    sys.stdout.buffer.writelines(map(str.encode, pieces))
    sys.stdout.buffer.flush()


def _output_is_an_empty_file() -> bool:
    try:
        status = os.fstat(sys.stdout.fileno())
    except OSError:
        return False
    return stat.S_ISREG(status.st_mode) and status.st_size == 0


def deliver_page(page: str, out: Path | None, force: bool, as_json: bool) -> None:
    """Save a page to print, or show it if no file was named."""
    if out:
        save(out, page, force)
    if as_json:
        show_json({"file": out} if out else {"html": page})
    elif not out:
        show_data(page)


def save(path: Path, text: str, force: bool) -> None:
    """Write a file whole or not at all. Only `force` replaces one that we did not draw."""
    save_pieces(path, [text], force or (text.startswith("<") and _is_our_drawing(path)))


def save_chart(path: Path, svg: str, force: bool) -> None:
    """The same for a chart, which becomes a PNG if its file is named as one."""
    if path.suffix.lower() != ".png":
        return save(path, svg, force)
    from highfive.odds.png import chart_png

    return _save_bytes(path, [chart_png(svg)], force or _is_our_drawing(path))


def save_pieces(path: Path, pieces: Iterable[str], force: bool) -> None:
    """Write a file a piece at a time, whole or not at all. Only `force` replaces one."""
    if path.suffix.lower() == ".csv":
        pieces = chain([_BYTE_ORDER_MARK], pieces)
    _save_bytes(path, map(str.encode, pieces), force)


def _save_bytes(path: Path, pieces: Iterable[bytes], force: bool) -> None:
    shown = tidy(str(path))
    try:
        if path.exists() and not path.is_file():  # It is a device or a pipe.
            _write(path, pieces)
            return
        if path.exists() and not force:
            raise HighFiveError(f"{shown} already exists. Pick another name, or add --force.")
        path = path.resolve()
        draft = path.with_name(f".{os.getpid()}.highfive-draft")
        try:
            _write(draft, pieces)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise HighFiveError(
            f"Cannot write {shown}: {error.strerror}. Pick another place."
        ) from None
    notices([f"Wrote {shown}"])


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)


def _is_our_drawing(path: Path) -> bool:
    """Whether this is an empty file, or a chart or a printed page that we made earlier."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(1000)
    except OSError:
        return False
    return not head or SIGNATURE in head
