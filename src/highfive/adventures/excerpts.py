"""Handing lines of an adventure to the sheet reader, and pointing what it says back at them."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from highfive import limits
from highfive.adventures.lines import Line, marked
from highfive.errors import HighFiveError, SheetError
from highfive.rules.edition import Edition
from highfive.sheets.read import parse_excerpt
from highfive.sheets.sheet import Notice, Sheet

Source = Sequence[tuple[Line, str]]
"""Lines of the adventure, each with the text that the sheet reader is to see."""


class Unreadable(Exception):
    """The sheet reader refused some lines. They stay in the notes."""

    def __init__(self, cause: object, fixes: Mapping[int, str] | None = None) -> None:
        super().__init__(re.sub(r"^Line \d+, ", "", str(cause)))
        self.fixes = fixes or {}
        """By its number, a line that would mend it."""


def read_sheet(source: Source, rules: Edition, stated: bool, foes: bool) -> Sheet | None:
    lines = [(line.number, said) for line, said in source]
    try:
        # Rules that nobody stated are only a default, so that a refusal may advise others.
        sheet = parse_excerpt(lines, rules if stated else None, rules, foes)
        if sheet.rules != rules:
            return parse_excerpt(lines, rules, rules, foes)
    except SheetError as error:
        if error.line is None:
            return None
        fix = _fix_in_place(source, error.line, error.fix)
        raise Unreadable(error, {error.line: fix} if fix else None) from None
    except HighFiveError as error:
        raise Unreadable(error) from None
    misfits = [each for each in sheet.notice_records if each.code == "no_rating"]
    if misfits and not any(each.fight_trait("attack") for each in sheet.characters):
        raise Unreadable(f"Its numbers do not fit {rules.name}.")
    if len(sheet.characters) > limits.FOES:
        raise Unreadable(f"An encounter has a cast of at most {limits.FOES}.")
    return sheet


def notice_in_place(source: Source, notice: Notice, first: int) -> Notice:
    """The sheet reader's notice, with its rewrites as whole lines of the adventure."""
    fixes = ((each, _fix_in_place(source, notice.line, each.fix)) for each in notice.choices)
    choices = tuple(replace(each, fix=fix) for each, fix in fixes if fix and "\n" not in fix)
    fix = _fix_in_place(source, notice.line, notice.fix)
    return replace(notice, line=notice.line or first, fix=fix, choices=choices)


def _fix_in_place(source: Source, number: int | None, fix: str | None) -> str | None:
    """The sheet reader's fix as a whole line of the adventure, with its bullet and its mark."""
    for line, said in source:
        if line.number == number and fix and said and line.raw.count(said) == 1:
            fixed = line.raw.replace(said, fix)
            return marked(fixed, line.said) if line.said else fixed
    return None
