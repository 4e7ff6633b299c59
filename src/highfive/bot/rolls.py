"""What `/roll` suggests at the table, and what it makes of whatever is typed."""

import re
from contextlib import suppress
from typing import Any
from unicodedata import normalize

from highfive.bot import markup
from highfive.bot.panel import caption_of, own_figures, shown_option
from highfive.bot.posts import MenuItem
from highfive.bot.presses import PanelState, digest
from highfive.bot.visit import Visit
from highfive.errors import AmbiguousError, HighFiveError, IllegalError, RatingError
from highfive.game.errors import StaleError, UnknownError
from highfive.game.view.shapes import Figure, Option, View
from highfive.rules import names, ratings
from highfive.rules.dice import parse_throw
from highfive.rules.edition import Edition
from highfive.rules.plain_dice import PlainDice, looks_like_dice
from highfive.rules.typed_trait import split_modifiers
from highfive.text import fold, tidy
from highfive.wording import bot as words

_SUGGESTED = re.compile(r"#(\w{12}) (-?\d{1,2})")
"""The value of a suggestion: an option's digest, and the rungs that were typed after its name."""


def means_dice(what: str, view: View | None = None) -> bool:
    """Whether this is meant as plain dice, even if they cannot be thrown.

    A trait on one of the view's sheets is taken for that trait, whatever it is called.
    """
    typed = fold(normalize("NFKC", what))
    if _SUGGESTED.fullmatch(what) or not looks_like_dice(typed):
        return False
    sheets = [each.sheet.character for each in own_figures(view) if each.sheet] if view else []
    traits = {fold(trait.name) for sheet in sheets for trait in sheet.traits}
    for trait in (each for each in traits if each in typed):
        if not looks_like_dice(re.sub(rf"(?<!\w){re.escape(trait)}(?!\w)", "", typed)):
            return False
    return True


def dice_meant(what: str, modifier: str) -> str:
    """Plain dice, with any modifier added to their total."""
    dice, added = PlainDice.parse(what), ratings.plain(tidy(modifier))
    if not re.fullmatch(r"(?:[+-]? ?\d+(?: ?[+-] ?\d+)*)?", added):
        raise RatingError(words.unreadable_bonus(modifier, str(dice)))
    sign = "+" if added[:1].isdigit() else ""
    return str(PlainDice.parse(f"{dice}{sign}{added}"))


def suggestions(view: View, rules: Edition, typed: str, modifier: str) -> list[MenuItem]:
    """The seat's task rolls that match what has been typed so far, each with its chance."""
    name, typed_rungs = _name_and_rungs(typed, rules)
    rungs = typed_rungs
    with suppress(RatingError):
        rungs += ratings.parse_modifiers(rules, modifier)
    choices = []
    for option in _task_rolls(view):
        shown = shown_option(option, view, rules, PanelState(steps=rungs))
        if fold(name) in fold(shown.caption):
            choices.append(MenuItem(str(shown), f"#{digest(option.action)} {typed_rungs}"))
    return choices


def _name_and_rungs(typed: str, rules: Edition) -> tuple[str, int]:
    """A modifier that cannot be read counts for nothing, since the typing is not finished."""
    name, *modifiers = re.split(r" (?=[+-])", ratings.plain(tidy(typed)), maxsplit=1)
    try:
        return name, ratings.parse_modifiers(rules, "".join(modifiers))
    except RatingError:
        return name, 0


def _task_rolls(view: View) -> list[Option]:
    """The GM's roll of nobody's trait is left out, since it needs a rating typed."""
    rolls = [option for option in view.options if option.rating is not None]
    return [option for option in rolls if option.action != {"type": "roll"}]


async def roll(
    visit: Visit, what: str, modifier: str, dice: str, label: str, hero: str, secret: bool
) -> None:
    view, rules, what = visit.view(), visit.rules, tidy(what)
    action = _suggested(view, what) or _typed(view, rules, what, hero)
    action["steps"] = action.get("steps", 0) + ratings.parse_modifiers(rules, modifier)
    if action["type"] == "roll":
        action |= {"label": label, "answers": not label, "secret": secret}
    elif secret:
        raise HighFiveError(words.NO_SECRET_HERE)
    elif label:
        raise HighFiveError(words.NO_LABEL_HERE)
    if dice:
        action["dice"] = parse_throw(dice, rules.task_dice)
    elif view.me.real_dice:
        raise IllegalError(words.faces_needed(rules.dice))
    await visit.show_panel(PanelState("due"), await visit.act(action))


def _suggested(view: View, what: str) -> dict[str, Any] | None:
    """The action of a suggestion that was picked, or typed out in full."""
    picked = _SUGGESTED.fullmatch(what)
    for option in _task_rolls(view):
        if picked and picked[1] == digest(option.action):
            return option.action | {"steps": int(picked[2])}
        if fold(what) == fold(caption_of(option, view)):
            return dict(option.action)
    # Discord sends a suggestion's label, not its value, if it was edited after being picked.
    if picked or words.BEFORE_CHANCE in what:
        raise StaleError(words.PICK_AGAIN)
    return None


def _typed(view: View, rules: Edition, what: str, hero: str) -> dict[str, Any]:
    """A free roll of a trait, or of a rating."""
    if view.me.gm and not hero and not _is_rating(what, rules):
        raise RatingError(words.whose_trait(what))
    if not (view.me.characters or hero):
        return {"type": "roll", "rating": what}
    figure = own_character(view, hero)
    assert figure.sheet
    sheet = figure.sheet.character
    if not sheet.named(what) and _is_rating(what, rules):
        return {"type": "roll", "who": figure.id, "rating": what}
    name, modifiers = split_modifiers(sheet, what)
    trait, steps = sheet.trait(name), ratings.parse_modifiers(rules, modifiers)
    return {
        "type": "roll",
        "who": figure.id,
        "trait": trait.name if trait else name,
        "steps": steps,
    }


def _is_rating(what: str, rules: Edition) -> bool:
    try:
        rules.task(what)
    except RatingError:
        return not any(letter.isalpha() for letter in what)  # The table says what is wrong.
    return True


def own_character(view: View, name: str) -> Figure:
    """The seat's character of this name, which may be left out if it has only one."""
    own = own_figures(view)
    if view.me.gm and not name:
        raise IllegalError(words.SAY_WHO)
    if not (own or view.me.gm):
        raise IllegalError(words.NO_HERO)
    if name:
        found = next((each for each in own if each.id == name), None) or names.find(name, own)
        if found is None and view.me.gm:
            raise UnknownError(words.nobody_called(name))
        if found is None:
            raise UnknownError(words.not_your_hero(markup.clipped(name, 60), names.some_names(own)))
        return found
    if len(own) > 1:
        raise AmbiguousError(words.which_hero(names.some_names(own)))
    return own[0]
