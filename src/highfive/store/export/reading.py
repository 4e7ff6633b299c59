"""Reading an export's JSON in one pass, however an editor has laid it out or encoded it.

A campaign can grow for ever, so an export has no limit on its length. The limits are on each part
of it, and only one part is in memory at a time.
"""

import codecs
import logging
from collections.abc import Iterable, Iterator
from io import BufferedReader
from itertools import chain
from typing import Any

import ijson
from msgspec import json

from highfive import limits
from highfive.errors import HighFiveError, LimitError
from highfive.text import PADDING, READ_AS_CP1252, decode, encoding_of

# An event in an export is the changes that the table stored, and their entries in the log.
ITEM_BYTES = limits.EVENT_BYTES * 3 // 2
_LISTS = ("events", "pictures")
_OTHER_FIELDS_BYTES = 1_000_000

_PIECE = 65_536
_LONGEST_SAMPLE = 8_000_000

Token = tuple[str, Any]
_OPENING = {"start_map": b"{", "start_array": b"["}
_CLOSING = {"end_map": b"}", "end_array": b"]"}
_encode = json.Encoder(decimal_format="number").encode


def read_parts(file: BufferedReader) -> Iterator[tuple[str, bytearray]]:
    """Each event, picture and other field of an export as compact JSON, after its top-level key.

    They come in the file's order, which an editor may have changed by sorting the keys. A file
    that is not a JSON object raises ValueError.
    """
    tokens = _tokens(_pieces(file))
    if next(tokens)[0] != "start_map":
        raise ValueError("it does not begin with {")
    room_for_others = _OTHER_FIELDS_BYTES
    for kind, key in tokens:
        if kind == "end_map":
            continue  # The parser goes on to check that nothing follows.
        first = next(tokens)
        if key in _LISTS and first[0] == "start_array":
            while (first := next(tokens))[0] != "end_array":
                yield key, _value(first, tokens, ITEM_BYTES)
        else:
            field = _value(first, tokens, room_for_others - len(key))
            room_for_others -= len(key) + len(field)
            yield key, field


def _value(first: Token, tokens: Iterator[Token], most_bytes: int) -> bytearray:
    """The value that begins with this token. As JSON it takes far less memory than as objects."""
    written, depth, separator = bytearray(), 0, b""
    for kind, value in chain([first], tokens):
        if kind == "map_key":
            written += separator + _encode(value) + b":"
            separator = b""
        elif kind in _OPENING:
            written += separator + _OPENING[kind]
            depth, separator = depth + 1, b""
        elif kind in _CLOSING:
            written += _CLOSING[kind]
            depth, separator = depth - 1, b","
        else:
            written += separator + _encode(value)
            separator = b","
        if depth > limits.EXPORT_NESTING or len(written) > most_bytes:
            raise _too_large()
        if depth == 0:
            break
    return written


def _too_large() -> LimitError:
    return LimitError(
        f"An export is nested at most {limits.EXPORT_NESTING} deep, with at most {ITEM_BYTES:,} "
        f"bytes in one event or picture and {_OTHER_FIELDS_BYTES:,} besides those. "
        "Check that this is the right file."
    )


def _tokens(pieces: Iterable[bytes]) -> Iterator[Token]:
    """The tokens of JSON that comes in pieces."""
    found = ijson.sendable_list()
    parser = ijson.basic_parse_coro(found)
    held_back, bytes_since_a_token = bytearray(), 0
    try:
        for piece in pieces:
            held_back += piece
            # The parser reads an unfinished string from its start again each time that it is given
            # more. Doubling what it is given keeps a long one, such as a picture, quick.
            if len(held_back) <= min(bytes_since_a_token, ITEM_BYTES - bytes_since_a_token):
                continue
            parser.send(bytes(held_back))
            bytes_since_a_token = 0 if found else bytes_since_a_token + len(held_back)
            if bytes_since_a_token > ITEM_BYTES:
                raise _too_large()
            yield from found
            found.clear()
            held_back.clear()
        if held_back:
            parser.send(bytes(held_back))
        parser.close()
    except ijson.JSONError:
        raise ValueError("it is cut short, or is not valid JSON") from None
    except (ArithmeticError, SystemError):  # The second is ijson's, past Python's limit on digits.
        raise ValueError("it holds a number that is too large") from None
    yield from found


def _pieces(file: BufferedReader) -> Iterator[bytes]:
    """The file as UTF-8, without the colour codes and code fences that copying may have added.

    Plain ASCII says nothing about the encoding, so that is found from the first piece that holds
    anything else, however late it comes.
    """
    decoder, at_start = None, True
    # A piece runs on to the end of a line, so that what `decode` takes out is not split.
    while piece := file.read(_PIECE) + file.readline(_PIECE):
        if decoder is None and (not piece.isascii() or b"\0" in piece):
            piece = _to_end_of_letter(piece, file)
            decoder = codecs.getincrementaldecoder(_encoding_of(piece))()
        at_end = not file.peek(1)
        text = decoder.decode(piece, at_end) if decoder else piece.decode("ascii")
        if at_end:
            text = text.rstrip(PADDING)
        if not at_start:
            # Here it is in someone's text, and `decode` must not take it for a byte order mark.
            text = text.replace("\ufeff", r"\ufeff")
        yield decode(text)[0].encode()
        at_start = False


def _to_end_of_letter(piece: bytes, file: BufferedReader) -> bytes:
    """A piece, lengthened until it ends on four bytes of ASCII, which split no letter."""
    longer = bytearray(piece + file.read(-len(piece) % 4))
    while not longer[-4:].isascii() and len(longer) < _LONGEST_SAMPLE and file.peek(1):
        longer += file.read(64)
    return bytes(longer)


def _encoding_of(sample: bytes) -> str:
    try:
        encoding = encoding_of(sample)
    except HighFiveError:
        raise ValueError("it is not text, or its text is damaged or mixes encodings") from None
    if encoding == "cp1252":
        logging.getLogger("highfive").warning(READ_AS_CP1252)
    return encoding
