"""The lab's page: the form with its quick answers, and whichever slow ones are wanted."""

from collections.abc import Collection
from functools import partial
from typing import Any

import msgspec
from msgspec import structs

from highfive.errors import HighFiveError
from highfive.live.lab import fight, ideas, rolls, rule_fields, walk
from highfive.live.lab.question import TYPED_FOR, Question
from highfive.live.lab.rule_fields import FieldError
from highfive.live.lab.sides import reading_of, rules_typed_for, tied_to_rules
from highfive.live.lab.taps import Submission
from highfive.material.genres import GENRES
from highfive.odds import report
from highfive.odds.exact import nearest_d20
from highfive.odds.sides import Sides
from highfive.odds.values import values
from highfive.rules import settings
from highfive.rules.edition import Edition, edition, editions, find_edition, is_shipped
from highfive.rules.fight import SIDES, Side
from highfive.templating import render
from highfive.web.context import Site
from highfive.web.lab.address import address_of


def draw(submission: Submission, site: Site, parts: Collection[str]) -> str:
    """The whole page, with the slow answers named in `parts`. Its script fetches the others."""
    question = submission.question
    errors = {submission.refusal.field: str(submission.refusal)} if submission.refusal else {}
    answers, wrong_rule = None, None
    try:
        answers = _answers(question, parts, submission.throws)
    except FieldError as error:
        wrong_rule = error
        errors[error.field] = str(error)
    try:
        fight.aim_of(question)
    except FieldError as error:
        errors[error.field] = str(error)
    base = find_edition(question["edition"]) or edition()
    address = address_of(question.fields, "lab.html" if site.in_browser else "lab")
    tied, in_use = tied_to_rules(question), ideas.in_use(question)
    return render(
        "lab/page.html",
        question=question,
        answers=answers,
        ties={name: tied[name] for name in TYPED_FOR.values()},
        errors=errors,
        wrong_rule=wrong_rule,
        file_notices=submission.file_notices,
        base=base,
        unchanged=_as_fields(base),
        labels={name: field.label for name, field in rule_fields.FIELDS.items()},
        double_fields=_double_fields(question, answers["rules"] if answers else base),
        address=address,
        link=f"{site.addresses()[0]}{site.path}/{address}",
        has_table=site.live is not None or site.in_browser,
        in_browser=site.in_browser,
        fingerprint=partial(fight.fingerprint, question=question),
        editions={each.name: each.name for each in editions()},
        ideas=ideas.IDEAS,
        ideas_in_use=in_use,
        set_by_ideas={key for name in in_use for key in ideas.IDEAS[name].keys},
        rule_fields=rule_fields.RULE_FIELDS,
        genres=GENRES,
        steps=walk.steps(),
        step_chart=rolls.step_chart(question),
        usual_aim=fight.USUAL_AIM,
        hilo=rolls.hilo(question),
        hilo_bonuses={bonus: f"{bonus:+}" for bonus in rolls.HILO_BONUSES},
        d20=nearest_d20,
        values=values,
    )


def draw_part(part: str, question: Question) -> str:
    """One slow answer, or why it cannot be worked out."""
    try:
        return render(f"lab/{part}.html", report=report, **fight.PARTS[part](question))
    except HighFiveError as error:
        return render("lab/refusal.html", message=str(error))


def _answers(question: Question, parts: Collection[str], throws: int) -> dict[str, Any]:
    rules = question.after
    readings = {side: reading_of(question, side) for side in SIDES}
    can_fight = all(reading.cast for reading in readings.values())
    return {
        "rules": rules,
        "dice": rolls.dice(question),
        "ladder": rolls.ladder(question),
        "trial": rolls.trial(question, throws),
        "opposed": rolls.opposed(question),
        "readings": readings,
        "previews": {
            side: msgspec.json.encode(reading.as_json(rules)).decode()
            for side, reading in readings.items()
        },
        "part_remarks": {
            side: Sides(rules, reading.cast).part_remarks() for side, reading in readings.items()
        },
        "typed_for": {side: _typed_for(question, side) for side in SIDES},
        "can_fight": can_fight,
        "parts": {part: draw_part(part, question) for part in parts if can_fight},
    }


def _typed_for(question: Question, side: Side) -> str:
    """A sentence for a side that is not read under the question's rules."""
    if not question[TYPED_FOR[side]]:
        return ""
    try:
        rules = rules_typed_for(question, side)
    except HighFiveError:
        return "This was typed for other rules."
    name = rules.name if is_shipped(rules) else "earlier rules"
    number = "counts stars" if rules.unit == "stars" else "is a target"
    return f"This keeps the meaning that it had in {name}, where a bare number {number}."


def _as_fields(base: Edition) -> dict[str, str]:
    """What each field stands for while it is empty."""
    keys = settings.as_keys(structs.asdict(base))
    fields = {name: rule_fields.as_text(keys[name]) for name in rule_fields.FIELDS}
    return fields | {"name": rule_fields.DEFAULT_NAME, "about": ""}


def _double_fields(question: Question, rules: Edition) -> dict[str, int]:
    """A field for each face's double, and any other that is filled in and so needs emptying."""
    return {
        name: face
        for name, face in rule_fields.DOUBLE_FIELDS.items()
        if face <= rules.die.size or question[name]
    }
