"""What happens when someone presses a button, picks from a menu or sends a form."""

from typing import Any

import discord
from msgspec.structs import replace

from highfive.bot import heroes, markup, panel, seats
from highfive.bot.posts import FormBox, filled_in, form
from highfive.bot.presses import PanelState, Press, option_with
from highfive.bot.visit import Visit
from highfive.errors import RatingError
from highfive.game.errors import ForbiddenError
from highfive.game.view.shapes import Option
from highfive.game.view.throws import ThrowWanted, throws_under
from highfive.rules.dice import parse_throw
from highfive.rules.edition import Edition
from highfive.wording import bot as words

_LONGEST_FACES = 20


async def answer(visit: Visit) -> None:
    data: dict[str, Any] = dict(visit.interaction.data or {})
    press = Press.read(data["custom_id"])
    if press.verb == "join":
        await seats.join(visit)
        return
    _check_is_theirs(visit, press)
    picked: str = data.get("values", [""])[0]
    is_form = visit.interaction.type is discord.InteractionType.modal_submit
    typed, state = filled_in(data) if is_form else None, press.state
    match press.verb:
        case "open":
            await visit.show_panel(state)
        case "do":
            await _do(visit, press, typed)
        case "pick" if picked == panel.NEXT_PAGE:
            await visit.show_panel(replace(state, page=state.page + 1))
        case "pick":
            await _do(visit, replace(press, verb="do", key=picked), None)
        case "modifier":
            await visit.show_panel(replace(state, steps=int(picked)))
        case "trait":
            trait = "" if picked == panel.USUAL_TRAIT else picked
            await visit.show_panel(replace(state, trait=trait))
        case "ready":
            await heroes.take_ready(visit, press, picked)
        case "paste":
            await heroes.paste(visit, press, typed)
        case "add":
            await heroes.add_previewed(visit, press, picked)


def _check_is_theirs(visit: Visit, press: Press) -> None:
    if press.seat in ("", visit.seat().id):
        return
    owner = visit.live.game.seats.get(press.seat)
    raise ForbiddenError(words.not_yours(owner.name) if owner else words.STALE)


async def _do(visit: Visit, press: Press, typed: dict[str, str] | None) -> None:
    """`typed` holds the faces of real dice, once they have been asked for."""
    view, afresh = visit.view(), PanelState(press.state.showing)
    option = option_with(press.key, view)
    if option is None:
        await visit.show_panel(afresh, [markup.bold(words.STALE)])
        return
    shown = panel.shown_option(option, view, visit.rules, press.state)
    if typed is None and option.dice and view.me.real_dice:
        fields = _boxes_for_faces(option, visit.rules)
        await visit.interaction.response.send_modal(form(shown.caption, press, fields))
        return
    told = await visit.act(shown.action | _faces_in(typed or {}, option, visit.rules))
    await visit.show_panel(PanelState() if afresh.showing == "heroes" else afresh, told)


def _boxes_for_faces(option: Option, rules: Edition) -> list[FormBox]:
    """Each box is named for the field of the action that it fills."""
    return [
        FormBox(throw.field, throw.question, words.faces_hint(throw.dice), _LONGEST_FACES)
        for throw in _throws_of(option, rules)
    ]


def _faces_in(typed: dict[str, str], option: Option, rules: Edition) -> dict[str, Any]:
    """The fields to add to the option's action. The server throws whatever is left empty."""
    fields: dict[str, Any] = {}
    for throw in _throws_of(option, rules):
        if text := typed.get(throw.field, "").strip():
            faces = parse_throw(text, rules.task_dice) if len(throw.dice) > 1 else [_face(text)]
            fields[throw.field] = faces if throw.listed else faces[0]
    return fields


def _throws_of(option: Option, rules: Edition) -> list[ThrowWanted]:
    known = throws_under(rules)
    return [known[kind] for kind in option.throws]


def _face(typed: str) -> int:
    if not typed.isdecimal():
        raise RatingError(words.unreadable_face(typed))
    return int(typed)
