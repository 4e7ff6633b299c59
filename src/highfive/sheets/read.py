"""The way in to reading a sheet, from a file, from pasted text or from part of an adventure.

What High Five itself wrote is read by `exact`, and whatever a person typed by `guess`.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from highfive import limits
from highfive.errors import HighFiveError, SheetError
from highfive.material.ready import PARTIES, moves_notices, party_file
from highfive.rules.edition import Edition
from highfive.rules.ladders import carried, has_own_ladder
from highfive.sheets import editions
from highfive.sheets.blocks import SourceLine
from highfive.sheets.editions import read_rules
from highfive.sheets.guess import advice, build, choices, formats, junk, marks
from highfive.sheets.guess.layout import arrange
from highfive.sheets.guess.meaning import joins
from highfive.sheets.guess.outline import SheetLayout
from highfive.sheets.sheet import LineRead, Notice, Sheet
from highfive.text import check_size, decode, parsed_file, regex

__all__ = ["decoded", "parse_excerpt", "parse_sheet", "read_rules", "read_sheet", "ready_party"]

_ZIP = b"PK\x03\x04"
_JSON = regex(r'\s*+(?:```\w*+\s++)?(?P<json>\{\s*+["}]|\[\s*+(?:\{|\[\s*+[{\["\d]|\]\s*+$))')


def read_sheet(
    path: str | os.PathLike[str],
    rules: Edition | None = None,
    *,
    default: Edition | None = None,
    foes: bool = False,
) -> Sheet:
    """The sheet in a file, or a ready party. A `Rules:` line may name house rules beside it."""
    path = Path(path)
    if str(path) in PARTIES and not path.is_file():
        return _ready(str(path), rules or default, foes)
    return _in_file(path, rules, default, foes)


def ready_party(name: str, rules: Edition | None = None) -> Sheet:
    """A ready party, even where a file has the same name."""
    return _ready(name, rules, foes=False)


def _ready(name: str, rules: Edition | None, foes: bool) -> Sheet:
    if rules is None or not has_own_ladder(rules):
        return _in_file(party_file(name), rules, None, foes)
    sheet = _in_file(party_file(name), None, None, foes)
    characters = tuple(carried(each, sheet.rules, rules) for each in sheet.characters)
    moves = [Notice(None, text) for text in moves_notices(sheet.characters, rules)]
    moved = replace(sheet, rules=rules, characters=characters)
    return moved.with_notices([*moves, *sheet.notice_records])


def _in_file(path: Path, rules: Edition | None, default: Edition | None, foes: bool) -> Sheet:
    return parsed_file(
        path, limits.SHEET_BYTES, lambda data: _parse(data, rules, default, foes, path)[0]
    )


def parse_sheet(
    data: str | bytes,
    rules: Edition | None = None,
    *,
    default: Edition | None = None,
    foes: bool = False,
) -> Sheet:
    """A sheet, read under `rules`, or else its own `Rules:` line, or else `default`.

    With `foes`, it also gets the notices that matter only for foes.
    """
    return _parse(data, rules, default, foes, None)[0]


def parse_by_line(text: str, default: Edition, foes: bool) -> tuple[Sheet, tuple[LineRead, ...]]:
    """A pasted sheet, and what each line was taken for. That takes longer, so is for previews."""
    sheet, outline = _parse(text, None, default, foes, None)
    return sheet, tuple(choices.lines_read(outline, sheet.rules))


def parse_excerpt(
    lines: Sequence[SourceLine], rules: Edition | None, default: Edition, foes: bool
) -> Sheet:
    """Some lines of a longer file, read as a sheet. Notices and refusals use their own numbers."""
    text = "\n".join(raw for _, raw in lines)
    return _parse(text, rules, default, foes, None, [number for number, _ in lines])[0]


def _parse(
    data: str | bytes,
    rules: Edition | None,
    default: Edition | None,
    foes: bool,
    path: Path | None,
    numbers: Sequence[int] = (),
) -> tuple[Sheet, SheetLayout]:
    check_size(len(data), limits.SHEET_BYTES, "The sheet")
    notices: list[Notice] = []
    if isinstance(data, bytes) and data.startswith(_ZIP):
        from highfive.sheets.guess.formats import workbook

        blocks = joins.read_all(workbook.blocks(data), ours=False, places={})
    else:
        text = decoded(data, notices)
        if (found := _JSON.match(text)) or '"highfive-sheet",\n' in text.replace("\r", ""):
            return _stored(text[found.start("json") if found else 0 :], rules, foes), SheetLayout(
                []
            )
        lines = formats.source_lines(text, numbers)
        is_yaml = path is not None and path.suffix in (".yaml", ".yml")
        places = {number: place for place, number in enumerate(numbers, 1)}
        blocks = joins.read_all(formats.blocks(lines, is_yaml), formats.is_ours(lines), places)

    outline = arrange(junk.collected_within_limits(junk.refusing_long_prose(blocks)), foes)
    folder = path.parent if path else None
    chosen = editions.choose(outline.rules, rules, default, folder, notices, "sheet")
    try:
        characters = build.characters(outline, chosen.rules, foes, notices)
    except build.UnknownRatingError as error:
        forced = rules is not None
        raise editions.with_editions_that_fit(error, outline, chosen.rules, forced) from None
    notices += choices.notices(outline, chosen.rules)
    return Sheet(
        chosen.rules,
        tuple(characters),
        outline.title,
        tuple(outline.notes),
        states_rules=outline.rules is not None,
        rules_file=chosen.file,
    ).with_notices(notices), outline


def _stored(text: str, rules: Edition | None, foes: bool) -> Sheet:
    from highfive.sheets.exact.stored import read_json

    sheet = read_json(text.rstrip().removesuffix("```"), rules)
    unarmed = (each for each in sheet.characters if foes and not each.fight_trait("attack"))
    doubts = (advice.no_attack(foe, None) for foe in unarmed if marks.could_be_foe(foe.name))
    return sheet.with_notices(Notice(None, doubt.text, code=doubt.code) for doubt in doubts)


def decoded(data: str | bytes, notices: list[Notice]) -> str:
    """A file's text, however it was saved."""
    try:
        text, assumed = decode(data, keep_fences=True)
    except HighFiveError as error:
        raise SheetError(str(error)) from None
    if assumed:
        notices.append(Notice(None, assumed))
    # UTF-8 that was opened as Windows-1252 and saved again shows ★ as â˜….
    if not text.isascii() and re.search("â[˜€\u00ad]|Ã[\u00a0-¿]", text):
        try:
            return text.encode("cp1252").decode("utf-8").lstrip("\ufeff")
        except UnicodeError:
            pass
    return text
