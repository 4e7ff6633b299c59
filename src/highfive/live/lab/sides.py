"""The two sides of a fight, read as a table under the same rules would read them."""

from collections.abc import Sequence
from typing import NamedTuple

from highfive import limits, wording
from highfive.adventures.parts import InPart, Part, cast_of
from highfive.errors import HighFiveError, LimitError, SheetError
from highfive.game.cast import fitting
from highfive.live.lab.question import Question
from highfive.material.ready import party_file
from highfive.odds.sides import Sides
from highfive.rules.character import Character
from highfive.rules.edition import Edition
from highfive.rules.fight import SIDES, Side
from highfive.sheets.preview import as_shown
from highfive.sheets.read import ready_party
from highfive.sheets.sheet import Notice, Sheet
from highfive.sheets.write.text import character_text
from highfive.text import check_size, decode

_MOST = {"heroes": limits.HEROES, "foes": limits.FOES}
_USUAL_PART: dict[Side, Part] = {"heroes": "hero", "foes": "foe"}
_MOST_NOTICES = 20


class Reading(NamedTuple):
    """What was understood of a side, or why it was refused."""

    cast: Sequence[InPart] = ()
    notices: tuple[Notice, ...] = ()
    refusal: Notice | None = None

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
            "ratings": {target: wording.rung(rules, target) for target in targets},
        }


def reading_of(question: Question, side: Side) -> Reading:
    if not question[side]:
        return Reading()
    try:
        sheet = _read(question[side], side, question.after)
    except SheetError as error:
        return Reading(refusal=Notice(error.line, str(error), error.fix))
    except HighFiveError as error:
        return Reading(refusal=Notice(None, str(error)))
    return Reading(cast_of(sheet, _USUAL_PART[side]), sheet.notice_records)


def sides_of(question: Question) -> Sides:
    rules, cast = question.after, []
    for side in SIDES:
        try:
            cast += cast_of(_read(question[side], side, rules), _USUAL_PART[side])
        except HighFiveError as error:
            raise SheetError(f"{side.title()}: {error}") from None
    return Sides(rules, cast)


def example(genre: str, side: Side, rules: Edition) -> str:
    """A ready party's text, moved to the nearest rungs if these rules need that."""
    party = f"{genre}-{side}"
    fitted = fitting.refit(ready_party(party).characters, rules)
    if fitted.notices:
        return _written(fitted.sheets, rules)
    return party_file(party).read_text("utf-8")


def file_as_text(file: bytes, side: Side, rules: Edition) -> tuple[str, list[str]]:
    """An upload as text for its box, and any notices that reading that text would not repeat."""
    check_size(len(file), limits.PASTED_BYTES, "The file")
    try:
        text, notice = decode(file)
    except HighFiveError:  # A workbook can be read, though it is not text.
        sheet = fitting.at_the_table("", file, rules, side == "foes")
        return _written(list(sheet.characters), rules), list(sheet.notices[:_MOST_NOTICES])
    if not text.strip():
        raise SheetError("It is empty. Pick another.")
    return text.replace("\r\n", "\n").replace("\r", "\n"), [notice] if notice else []


def _read(text: str, side: Side, rules: Edition) -> Sheet:
    if len(text) > limits.PASTED_BYTES or len(text.encode()) > limits.REQUEST_BYTES:
        raise LimitError(
            f"That is more than a table takes at once, which is {limits.PASTED_BYTES:,} "
            "characters at most. Shorten it, or use `highfive fight odds`."
        )
    sheet = fitting.at_the_table(text, None, rules, side == "foes")
    if len(sheet.characters) > _MOST[side]:
        raise LimitError(f"A table holds at most {_MOST[side]} {side}. Remove some.")
    return sheet


def _written(characters: list[Character], rules: Edition) -> str:
    return "\n\n".join(character_text(character, rules) for character in characters)
