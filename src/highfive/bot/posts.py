"""A message as a plain value, and as discord.py takes it."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

import discord

from highfive.bot import markup
from highfive.bot.presses import Press
from highfive.photos import Picture

ROWS = 5
BUTTONS_IN_A_ROW = 5
CHOICES = 25


class Button(NamedTuple):
    label: str
    press: Press
    urgent: bool = False


class MenuItem(NamedTuple):
    label: str
    value: str
    chosen: bool = False
    description: str = ""


class Menu(NamedTuple):
    prompt: str
    press: Press
    choices: Sequence[MenuItem]


class FormBox(NamedTuple):
    """A box in a form."""

    name: str
    label: str
    hint: str
    most: int
    required: bool = False
    long: bool = False


class Post(NamedTuple):
    """`text` is markup. Labels are plain text, and are cut to fit here."""

    text: str
    controls: Sequence[Button | Menu] = ()
    picture: Picture | None = None
    pings: Sequence[int] = ()
    """The only users whom it may mention."""

    def to_edit(self) -> dict[str, Any]:
        view = _view(self.controls) if self.controls else None
        return {"content": self.text, "view": view, "attachments": self._files()}

    def to_send(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"content": self.text, "suppress_embeds": True}
        if self.controls:
            fields["view"] = _view(self.controls)
        if self.picture:
            fields["files"] = self._files()
        if self.pings:
            users = [discord.Object(user) for user in self.pings]
            fields["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, users=users, roles=False, replied_user=False
            )
        return fields

    def _files(self) -> list[discord.File]:
        if self.picture is None:
            return []
        name = f"card.{self.picture.type.removeprefix('image/')}"
        return [discord.File(BytesIO(self.picture.data), name)]


def _view(controls: Sequence[Button | Menu]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for control in controls:
        view.add_item(_button(control) if isinstance(control, Button) else _menu(control))
    view.stop()  # Otherwise discord.py would keep it, and presses are read from their ids alone.
    return view


def _button(button: Button) -> discord.ui.Button[discord.ui.View]:
    return discord.ui.Button(
        label=markup.clipped(button.label, markup.BUTTON_LABEL),
        custom_id=button.press.id,
        style=discord.ButtonStyle.primary if button.urgent else discord.ButtonStyle.secondary,
    )


def _menu(menu: Menu) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(
            label=markup.clipped(choice.label, markup.CHOICE_LABEL),
            value=choice.value,
            description=markup.clipped(choice.description, markup.CHOICE_LABEL) or None,
            default=choice.chosen,
        )
        for choice in menu.choices
    ]
    return discord.ui.Select(custom_id=menu.press.id, placeholder=menu.prompt, options=options)


def form(title: str, press: Press, fields: Sequence[FormBox]) -> discord.ui.Modal:
    title = markup.clipped(title, markup.FIELD_LABEL)
    modal = discord.ui.Modal(title=title, custom_id=press.id)
    for field in fields:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.name,
            placeholder=field.hint,
            max_length=field.most,
            required=field.required,
            style=discord.TextStyle.long if field.long else discord.TextStyle.short,
        )
        label = markup.clipped(field.label, markup.FIELD_LABEL)
        modal.add_item(discord.ui.Label(text=label, component=box))
    modal.stop()
    return modal


def filled_in(data: dict[str, Any]) -> dict[str, str]:
    """What was typed in each box of a form, by its name."""
    boxes = (each["component"] for each in data["components"])
    return {box["custom_id"]: box.get("value") or "" for box in boxes}
