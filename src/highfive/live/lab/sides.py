"""The two sides of a fight, which follow a change of rules as heroes at a table do.

A table keeps a hero's targets when its rules change, but the lab keeps only text, and `Attack 3`
is three stars under some rules and a target of 3 under others. So a side has a second, hidden
field, which holds the rules that it was typed for. It is read under those, and its traits then
move to the nearest rungs of the rules in question, by chance if either has a ladder of its own.
While that field is empty, the side is read under the rules in question.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from highfive import limits, wording
from highfive.adventures.parts import InPart, Part, cast_of
from highfive.errors import HighFiveError, LimitError, SheetError
from highfive.game.cast import fitting, pasting
from highfive.live.lab.question import TYPED_FOR, Question
from highfive.live.lab.rule_fields import FieldError, fields_of, rules_in
from highfive.material.ready import party_file
from highfive.odds.sides import Sides
from highfive.rules.edition import Edition, edition
from highfive.rules.fight import SIDES, Side
from highfive.rules.ladders import moves_by_chance
from highfive.sheets.preview import as_shown
from highfive.sheets.sheet import LineRead, Notice, Sheet
from highfive.sheets.write.text import character_text
from highfive.text import check_size, decode

_MOST = {"heroes": limits.HEROES, "foes": limits.FOES}
_USUAL_PART: dict[Side, Part] = {"heroes": "hero", "foes": "foe"}
_MOST_NOTICES = 20


class Reading(NamedTuple):
    """What was understood of a side, or why it was refused."""

    cast: Sequence[InPart] = ()
    notices: Sequence[Notice] = ()
    refusal: Notice | None = None
    lines: Sequence[LineRead] = ()

    def as_json(self, rules: Edition) -> dict[str, object]:
        """What static/ui/preview.js draws, with the rules' word for each target."""
        characters = [each.character for each in self.cast]
        targets = {0, *(trait.target for each in characters for trait in each.traits)}
        notices = list(self.notices[:_MOST_NOTICES])
        if more := self.notices[_MOST_NOTICES:]:
            notices.append(Notice(None, f"There are {len(more):,} more notices."))
        return {
            "characters": [as_shown(character, rules) for character in characters],
            "notices": notices,
            "refusal": self.refusal,
            "lines": self.lines,
            "ratings": {target: wording.rung(rules, target) for target in targets},
        }


def reading_of(question: Question, side: Side) -> Reading:
    if not question[side]:
        return Reading()
    try:
        typed_for = rules_typed_for(question, side)
        sheet, lines = _read(question[side], side, typed_for)
        cast, moves = refit_cast(cast_of(sheet, _USUAL_PART[side]), question.after, typed_for)
    except SheetError as error:
        return Reading(refusal=Notice(error.line, str(error), error.fix))
    except HighFiveError as error:
        return Reading(refusal=Notice(None, str(error)))
    return Reading(
        cast, [*(Notice(None, move) for move in moves), *sheet.notice_records], None, lines
    )


def sides_of(question: Question, rules: Edition | None = None) -> Sides:
    """Both sides, fitted to the question's rules or to others."""
    rules, cast, notices = rules or question.after, [], []
    for side in SIDES:
        try:
            sheet = _as_typed(question, side)
            typed = cast_of(sheet, _USUAL_PART[side])
        except HighFiveError as error:
            raise SheetError(f"{side.title()}: {error}") from None
        fitted, moves = refit_cast(typed, rules, sheet.rules)
        cast += fitted
        notices += moves
    return Sides(rules, cast, notices)


def refit_cast(
    cast: Sequence[InPart], rules: Edition, written_for: Edition
) -> tuple[list[InPart], list[str]]:
    """The cast with each trait on the nearest rung of some rules, and a notice of any moves."""
    fitted = fitting.refit([each.character for each in cast], rules, written_for)
    return list(map(InPart, (each.part for each in cast), fitted.sheets)), fitted.notices


def rules_typed_for(question: Question, side: Side) -> Edition:
    if not question[TYPED_FOR[side]]:
        return question.after
    try:
        return rules_in(dict(parse_qsl(question[TYPED_FOR[side]])))
    except FieldError:
        raise SheetError(
            "The link is damaged where it gives the rules that this was typed for. Ask for it "
            "again, or read this under the rules above."
        ) from None


def tied_to_rules(question: Question) -> Question:
    """The question, with each side that can be read tied to the rules that it is read under.

    A side that is refused stays free, so that choosing the rules that it fits mends it.
    """
    for side in SIDES:
        if question[side] and not question[TYPED_FOR[side]]:
            with suppress(HighFiveError):
                _as_typed(question, side)
                question = question.changed({TYPED_FOR[side]: _as_field(question.after)})
    return question


def without_needless_ties(question: Question) -> Question:
    """The same question in its shortest form, which is the one that a link holds."""
    needless = [side for side in SIDES if not _needs_tie(question, side)]
    return question.changed({TYPED_FOR[side]: "" for side in needless})


def _needs_tie(question: Question, side: Side) -> bool:
    """Whether the side's text, or a number typed into it next, may depend on its own rules."""
    if not question[side] or not question[TYPED_FOR[side]]:
        return False
    try:
        rules, typed_for = question.after, rules_typed_for(question, side)
        if _as_field(typed_for) == _as_field(rules):
            return False
        if typed_for.unit != rules.unit or moves_by_chance(typed_for, rules):
            return True
        afresh, _ = _read(question[side], side, rules)
    except HighFiveError:
        return True
    try:
        return _as_typed(question, side).characters != afresh.characters
    except HighFiveError:  # It has been edited since, and fits only the new rules.
        return False


def _as_field(rules: Edition) -> str:
    """Rules as the value of one field. It names the edition, so that it is never empty."""
    fields = {"edition": edition().name} | fields_of(rules)
    return urlencode({key: text for key, text in fields.items() if key not in ("name", "about")})


def with_example(question: Question, genre: str) -> Question:
    """The question with a ready party on each side. Those are written for the usual edition."""
    for side in SIDES:
        text = party_file(f"{genre}-{side}").read_text("utf-8")
        question = question.changed({side: text, TYPED_FOR[side]: _as_field(edition())})
    return question


def file_as_text(file: bytes, side: Side, rules: Edition) -> tuple[str, list[str]]:
    """An upload as text for its box, and any notices that reading that text would not repeat."""
    check_size(len(file), limits.PASTED_BYTES, "The file")
    try:
        text, notice = decode(file)
    except HighFiveError:  # A workbook can be read, though it is not text.
        sheet = pasting.at_the_table("", file, rules, side == "foes")
        written = (character_text(character, rules) for character in sheet.characters)
        return "\n\n".join(written), list(sheet.notices[:_MOST_NOTICES])
    if not text.strip():
        raise SheetError("It is empty. Pick another.")
    return text.replace("\r\n", "\n").replace("\r", "\n"), [notice] if notice else []


def _as_typed(question: Question, side: Side) -> Sheet:
    return _read(question[side], side, rules_typed_for(question, side))[0]


@lru_cache(maxsize=8)
def _read(text: str, side: Side, rules: Edition) -> tuple[Sheet, Sequence[LineRead]]:
    """A side as a table under these rules would take it. One page asks for it several times."""
    if len(text) > limits.PASTED_BYTES or len(text.encode()) > limits.REQUEST_BYTES:
        raise LimitError(
            f"That is more than a table takes at once, which is {limits.PASTED_BYTES:,} "
            "characters at most. Shorten it, or use `highfive fight odds`."
        )
    sheet, lines = pasting.by_line(text, rules, side == "foes")
    if len(sheet.characters) > _MOST[side]:
        raise LimitError(f"A table holds at most {_MOST[side]} {side}. Remove some.")
    return sheet, lines
