"""What a request asks: its fields, changed by whatever was tapped, uploaded or put in a link."""

import base64
from collections.abc import Mapping
from typing import NamedTuple

from highfive import limits
from highfive.errors import HighFiveError, RulesError
from highfive.live.lab import ideas, rule_fields, sides, trial, walk
from highfive.live.lab.question import TYPED_FOR, Question
from highfive.live.lab.rule_fields import FieldError
from highfive.material.genres import GENRES
from highfive.odds.values import adopting_natural_ladder
from highfive.rules.edition import Edition, house_rules
from highfive.rules.fight import SIDES, Side
from highfive.text import check_size


class Submission(NamedTuple):
    question: Question
    refusal: FieldError | None = None
    """Why a tap, a file or a link changed nothing."""
    file_notices: Mapping[Side, list[str]] = {}
    throws: int = 0
    """How many times the dice are to be thrown."""


def submission_of(sent: Mapping[str, str]) -> Submission:
    """Read a request. Beside the form's fields it may have `rules`, or a `tap` and its `file`."""
    question = Question(sent)
    try:
        if sent.get("rules"):
            question = question.under(_house_rules(sent["rules"]))
        question = sides.tied_to_rules(question)
        submission = _tapped(question, sent.get("tap", ""), sent.get("file", ""))
    except FieldError as refusal:
        submission = Submission(question, refusal)
    return submission._replace(question=sides.without_needless_ties(submission.question))


def _tapped(question: Question, tap: str, file: str) -> Submission:
    match tap.split():
        case ["step", number] if number in walk.steps():
            on_step = question.under(walk.steps()[number].rules)
            return Submission(on_step.changed({"step": number, "name": "", "target": ""}))
        case ["idea", name] if name in ideas.IDEAS:
            return Submission(_with_idea(question, name))
        case ["throw", times] if times in trial.TIMES:
            return Submission(question, throws=trial.TIMES[times])
        case ["reset"]:
            return Submission(question.under(rule_fields.edition_in(question.fields)))
        case ["copy", "ladder"]:
            ladder = rule_fields.edition_in(question.fields).ladder
            return Submission(question.changed({"ladder": rule_fields.as_text(list(ladder))}))
        case ["adopt"]:
            return Submission(_on_natural_ladder(question))
        case ["example", genre] if genre in GENRES:
            return Submission(sides.with_example(question, genre))
        case ["reread", side] if side in SIDES:
            return Submission(question.changed({TYPED_FOR[side]: ""}))
        case ["load", "rules"]:
            return Submission(question.under(_house_rules(_bytes_of(file))))
        case ["load", "heroes"]:
            return _with_file(question, "heroes", _bytes_of(file))
        case ["load", "foes"]:
            return _with_file(question, "foes", _bytes_of(file))
    return Submission(question)


def _with_idea(question: Question, name: str) -> Question:
    """An idea about fights brings an example, if there is no fight to try it on."""
    question = ideas.toggled(question, name)
    if ideas.IDEAS[name].needs_fight and not any(question[side] for side in SIDES):
        return sides.with_example(question, next(iter(GENRES)))
    return question


def _house_rules(data: str | bytes) -> Edition:
    try:
        # The page sends little more than this of any file, so a longer one would be cut short.
        check_size(len(data), limits.PASTED_BYTES, "The file")
        return house_rules(data)
    except HighFiveError as error:
        raise FieldError("rules_file", "Those house rules were not loaded", str(error)) from None


def _on_natural_ladder(question: Question) -> Question:
    try:
        keys = adopting_natural_ladder(question.after)
    except RulesError as error:
        raise rule_fields.in_the_forms_words(error) from None
    fields = {key: rule_fields.as_text(value) for key, value in keys.items()}
    adopted = question.changed(fields).after
    return question.under(adopted).changed({"step": question["step"], "name": question["name"]})


def _with_file(question: Question, side: Side, file: bytes) -> Submission:
    rules = question.after
    try:
        text, notices = sides.file_as_text(file, side, rules)
    except HighFiveError as error:
        raise FieldError(f"{side}_file", "That file was not loaded", str(error)) from None
    return Submission(
        question.changed({side: text, TYPED_FOR[side]: ""}), file_notices={side: notices}
    )


def _bytes_of(file: str) -> bytes:
    try:
        return base64.b64decode(file, validate=True)
    except ValueError:
        raise HighFiveError("`file` must be in base64.") from None
