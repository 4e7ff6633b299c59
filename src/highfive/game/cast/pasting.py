"""Reading a sheet that was pasted or uploaded at the table."""

from collections.abc import Sequence

from msgspec.structs import replace

from highfive import limits
from highfive.adventures.lines import split_bullet
from highfive.adventures.parts import InPart, Part, cast_of, without_kept
from highfive.adventures.secrets import cast_for_players
from highfive.errors import LimitError, SheetError
from highfive.game.cast.fitting import Fitted, fit
from highfive.rules.character import Character
from highfive.rules.edition import Edition
from highfive.rules.names import person_key
from highfive.sheets import preview as shown
from highfive.sheets.guess import stats
from highfive.sheets.guess.marks import bare_name
from highfive.sheets.read import parse_by_line, parse_sheet
from highfive.sheets.sheet import UNNAMED, LineRead, Notice, Sheet
from highfive.text import tidy

MOST_NOTICES = 20


def text_or_file(text: str, file: bytes | None) -> str | bytes:
    """Whichever of the two was given."""
    if file is not None and text.strip():
        raise SheetError("There is both text and a file. Clear one.")
    return text if file is None else file


def read_pasted(text: str, file: bytes | None, rules: Edition, foes: bool = False) -> Sheet:
    """A pasted or uploaded sheet. It is read under its own rules, if it names any."""
    return _with_names(parse_sheet(text_or_file(text, file), default=rules, foes=foes), foes)


def _with_names(sheet: Sheet, foes: bool) -> Sheet:
    if foes and any(character.name == UNNAMED for character in sheet.characters):
        raise SheetError(
            "No name was found. Put it first, with a colon: Troll: Attack 3, Health 12"
        )
    return sheet


def preview(
    text: str, file: bytes | None, rules: Edition, foes: bool, people: Sequence[InPart] = ()
) -> shown.ShownSheet:
    """What adding a sheet would bring to the table. It refuses whatever adding it would."""
    if file is not None:
        return shown.preview(at_the_table(text, file, rules, foes))
    text, named = _without_names(cast_for_players(text, []) if foes else text, people)
    if named and not text.strip():
        sheet, lines = Sheet(rules, ()), tuple[LineRead, ...]()
    else:
        sheet, lines = by_line(text, rules, foes)
    as_they_are = tuple(person.character for _, person in named)
    return shown.preview(replace(sheet, characters=as_they_are + sheet.characters), lines)


def _without_names(text: str, people: Sequence[InPart]) -> tuple[str, list[tuple[str, InPart]]]:
    """A text with each line emptied that only names one of these people, and those lines.

    A name that has lines of its own below it begins a sheet.
    """
    known = {person_key(each.character.name): each for each in people}
    lines, named, ends_here = text.split("\n"), [], True
    for at, line in reversed(list(enumerate(lines if known else []))):
        typed = split_bullet(line)[1].strip()
        person = known.get(person_key(bare_name(without_kept(typed).text)[0]))
        if person and ends_here:
            named.append((typed, person))
            lines[at] = ""
        elif typed:
            ends_here = ": " in typed and not stats.is_data(typed)
    return "\n".join(lines), named[::-1]


def by_line(text: str, rules: Edition, foes: bool) -> tuple[Sheet, tuple[LineRead, ...]]:
    """As `at_the_table`, with what each line was taken for."""
    sheet, lines = parse_by_line(text, rules, foes)
    return _fitted(_with_names(sheet, foes), rules), lines


def at_the_table(text: str, file: bytes | None, rules: Edition, foes: bool) -> Sheet:
    """A sheet as a table under these rules would play it, with every notice."""
    return _fitted(read_pasted(text, file, rules, foes), rules)


def _fitted(sheet: Sheet, rules: Edition) -> Sheet:
    if len(sheet.characters) > limits.FOES:
        raise LimitError(f"That is {len(sheet.characters):,} characters. Add fewer at a time.")
    fitted = fit(sheet.characters, rules)
    added = [Notice(None, each) for each in _read_as(sheet, rules) + fitted.notices]
    notices = (*sheet.notice_records, *added)
    return Sheet(
        rules,
        tuple(fitted.sheets),
        sheet.title,
        sheet.notes,
        notices=tuple(map(str, notices)),
        notice_records=notices,
    )


def _read_as(sheet: Sheet, rules: Edition) -> list[str]:
    if sheet.rules == rules:
        return []
    return [f"Read as {sheet.rules.name}. Its targets stay the same at this table."]


def fit_pasted(sheet: Sheet, characters: Sequence[Character], rules: Edition) -> Fitted:
    """Fit some of a pasted sheet's characters, and add the reader's notices to those of `fit`."""
    notices = list(sheet.notices[:MOST_NOTICES])
    if len(sheet.notices) > MOST_NOTICES:
        notices.append(f"There are {len(sheet.notices) - MOST_NOTICES:,} more notices.")
    fitted = fit(characters, rules)
    return Fitted(fitted.sheets, notices + _read_as(sheet, rules) + fitted.notices)


def read_cast(
    text: str, file: bytes | None, rules: Edition, usual: Part, people: Sequence[InPart]
) -> tuple[list[InPart], list[str]]:
    """Pasted foes, allies and bystanders, fitted to the rules, and the notices about them.

    One of the `people` who is only named has no numbers here.
    """
    text, named = _without_names(text, people)
    bare = cast_of(Sheet(rules, tuple(Character(tidy(typed)) for typed, _ in named)), usual)
    if named and not text.strip() and file is None:
        return bare, []
    sheet = read_pasted(text, file, rules, foes=usual == "foe")
    cast, notices = fit_cast(sheet, cast_of(sheet, usual), rules)
    return bare + cast, notices


def fit_cast(sheet: Sheet, cast: list[InPart], rules: Edition) -> tuple[list[InPart], list[str]]:
    """Some of a pasted sheet's cast, fitted to the rules, and the notices about them."""
    fitted = fit_pasted(sheet, [each.character for each in cast], rules)
    parts = (each.part for each in cast)
    return list(map(InPart, parts, fitted.sheets)), fitted.notices
