"""Bringing a hero to the table: a ready one, or a sheet that is pasted or uploaded."""

from functools import partial

import discord
from msgspec import Struct, msgpack

from highfive import limits
from highfive.bot import markup, sheets
from highfive.bot.posts import CHOICES, Button, FormBox, Menu, MenuItem, Post, form
from highfive.bot.presses import PanelState, Press, digest
from highfive.bot.visit import Visit
from highfive.errors import LimitError
from highfive.game.cast import pasting
from highfive.game.errors import StaleError
from highfive.sheets.preview import ShownSheet
from highfive.text import check_size
from highfive.wording import bot as words

_LONGEST_PASTE = 4_000  # This is Discord's limit for a box in a form.


class _Draft(Struct):
    """A sheet that has been previewed. It is kept, so that its button outlives a restart."""

    text: str
    file: bytes | None
    names: list[str]
    acted: int


async def take_ready(visit: Visit, press: Press, picked: str) -> None:
    if press.key != str(visit.seat().acted):
        raise StaleError(words.STALE)
    genre, _, name = picked.partition(" ")
    told = await visit.act({"type": "ready_hero", "genre": genre, "name": name})
    await visit.show_panel(PanelState(), told)


async def paste(visit: Visit, press: Press, typed: dict[str, str] | None) -> None:
    """Open the form or, once it is filled in, preview what it holds."""
    if typed is not None:
        await visit.acknowledge()
        await _preview(visit, typed["sheet"], None)
        return
    box = FormBox("sheet", words.SHEET_LABEL, words.SHEET_HINT, _LONGEST_PASTE, True, long=True)
    await visit.interaction.response.send_modal(form(words.PASTE_A_SHEET, press, [box]))


async def upload(visit: Visit, file: discord.Attachment) -> None:
    visit.seat()
    check_size(file.size, limits.PASTED_BYTES, words.THE_FILE)
    await visit.acknowledge()
    try:
        data = await file.read()
    except discord.HTTPException:
        raise StaleError(words.UPLOAD_LOST) from None
    await _preview(visit, "", data)


async def _preview(visit: Visit, text: str, file: bytes | None) -> None:
    visit.live.count_request(visit.seat())
    read = partial(pasting.preview, text, file, visit.rules, foes=False)
    shown = await visit.live.worker.run(read)
    if len(shown.characters) > CHOICES:
        raise LimitError(words.too_many_heroes(len(shown.characters), CHOICES))
    seat = visit.seat()
    draft = _Draft(text, file, [each.name for each in shown.characters], seat.acted)
    visit.live.links.keep_draft(visit.user_id, msgpack.encode(draft))
    controls = [
        _confirmation(shown, Press("add", seat.id, digest(draft))),
        Button(words.PASTE_ANOTHER, Press("paste", seat.id)),
    ]
    await visit.show(Post(sheets.preview_text(shown, visit.rules), controls))


def _confirmation(shown: ShownSheet, press: Press) -> Button | Menu:
    if len(shown.characters) == 1:
        return Button(words.play_as(markup.clipped(shown.characters[0].name, 60)), press, True)
    choices = [
        MenuItem(hero.name, str(place), description=hero.concept)
        for place, hero in enumerate(shown.characters)
    ]
    return Menu(words.WHICH_IS_YOURS, press, choices)


async def add_previewed(visit: Visit, press: Press, picked: str) -> None:
    """`picked` is the hero's place on a sheet of several."""
    links = visit.live.links
    kept = links.draft(visit.user_id)
    draft = msgpack.decode(kept, type=_Draft) if kept else None
    # The seat has not acted since the preview, or else a double click would add the hero twice.
    if draft is None or (digest(draft), draft.acted) != (press.key, visit.seat().acted):
        raise StaleError(words.PREVIEW_STALE)
    pick = draft.names[int(picked)] if picked else ""
    told = await visit.act(
        {"type": "paste_hero", "text": draft.text, "file": draft.file, "pick": pick}
    )
    if any(own.sheet and not own.sheet.character.weapon for own in visit.view().me.characters):
        told.append(markup.small(words.HOW_TO_ARM))
    await visit.show_panel(PanelState(), told)
