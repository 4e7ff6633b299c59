"""Reading an export's JSON a piece at a time, however an editor has laid it out or encoded it."""

import io
import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import ijson

from highfive import limits
from highfive.errors import HighFiveError, LimitError
from highfive.text import decode, evident_encoding, tidy

_FIELDS = ("format", "version", "count", "undo_lost")
_PIECE = 65_536
_OPENING, _CLOSING = ("start_map", "start_array"), ("end_map", "end_array")


class ExportFile:
    """An export that is JSON throughout, and within the limits."""

    def __init__(self, utf8: IO[bytes]) -> None:
        self._utf8 = utf8
        self.fields = _top_level_fields(utf8)
        """What it says of itself. An editor may have sorted these keys after the events."""

    def items(self, key: str) -> Iterator[Any]:
        """Each item of one of its lists."""
        self._utf8.seek(0)
        yield from ijson.items(self._utf8, f"{key}.item", use_float=True)


@contextmanager
def open_export(source: Path) -> Iterator[ExportFile]:
    with ExitStack() as stack:
        try:
            utf8 = stack.enter_context(TemporaryFile())
            with _within_limit(source) as original:
                _recode(original, utf8)
            file = ExportFile(utf8)
        except OSError as error:
            raise HighFiveError(
                f"Cannot read {tidy(str(source))}: {error.strerror}. "
                "Check the file's name, and that the disk has room for a copy of it."
            ) from None
        except (ijson.JSONError, UnicodeError) as error:
            raise not_whole(source, str(error).partition("\n")[0]) from None
        yield file


def not_whole(source: Path, cause: str) -> HighFiveError:
    return HighFiveError(
        f"{tidy(str(source))} is not a whole campaign export ({tidy(cause)[:300]}). "
        "Export the campaign again."
    )


@contextmanager
def _within_limit(source: Path) -> Iterator[IO[bytes]]:
    """The file, refused by its size alone if it is too large. A pipe is measured by copying it."""

    def check(size: int) -> None:
        if size > limits.EXPORT_BYTES:
            raise LimitError(
                f"{tidy(str(source))} is over the limit of {limits.EXPORT_BYTES:,} bytes for an "
                "export. Import a copy of the campaign's own file instead."
            )

    with source.open("rb") as file:
        if source.is_file():
            check(source.stat().st_size)
            yield file
            return
        with TemporaryFile() as copy:
            while piece := file.read(_PIECE):
                copy.write(piece)
                check(copy.tell())
            yield copy


def _recode(original: IO[bytes], utf8: IO[bytes]) -> None:
    encoding = _encoding(original)
    original.seek(0)
    with io.TextIOWrapper(original, encoding) as text:
        # On to the end of a line, so that what `decode` takes out is not split between pieces.
        while piece := text.read(_PIECE) + text.readline(_PIECE):
            if len(piece) < _PIECE:
                piece = piece.rstrip("\0\x1a")  # the padding and the end mark of old editors
            utf8.write(decode(piece)[0].encode())


def _encoding(file: IO[bytes]) -> str:
    """The one that it is marked with. Or else UTF-8, unless it has none of that beyond ASCII."""
    file.seek(0)
    if evident := evident_encoding(file.read(_PIECE)):
        return evident
    file.seek(0)
    all_ascii = True
    while piece := file.read(_PIECE) + file.readline(_PIECE):
        if not piece.decode(errors="ignore").isascii():
            return "utf-8"
        all_ascii = all_ascii and piece.isascii()
    if all_ascii:
        return "utf-8"
    logging.getLogger("highfive").warning(
        "Read as Windows-1252. If letters look wrong, export the campaign again."
    )
    return "cp1252"


def _top_level_fields(utf8: IO[bytes]) -> dict[str, Any]:
    """Parse all of it and build nothing, so that an event too large to build is met in time."""
    utf8.seek(0)
    fields: dict[str, Any] = {}
    key, depth, tokens_in_item = "", 0, 0
    for token, value in ijson.basic_parse(utf8, use_float=True):
        tokens_in_item = tokens_in_item + 1 if depth > 2 else 0
        if token in _OPENING:
            depth += 1
        elif token in _CLOSING:
            depth -= 1
        elif depth == 1 and token == "map_key":
            key = value
        elif depth == 1 and key in _FIELDS:
            fields[key] = value
        if depth > limits.EXPORT_NESTING or tokens_in_item > limits.EXPORT_EVENT_PARTS:
            raise LimitError(
                f"An export is nested at most {limits.EXPORT_NESTING} deep, and an event has at "
                f"most {limits.EXPORT_EVENT_PARTS:,} parts. Check that this is the right file."
            )
    return fields
