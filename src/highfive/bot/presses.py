"""What a button stands for.

All of it is in the button's id, so that it outlives a restart. The bot therefore reads ids itself,
and does not dispatch through discord.py's views.
"""

import hashlib
from typing import Literal

import msgspec
from msgspec import Struct, json

from highfive.game.errors import StaleError
from highfive.game.view.shapes import Option, View
from highfive.wording import bot as words

Verb = Literal["join", "open", "do", "pick", "modifier", "trait", "ready", "paste", "add"]
ButtonSet = Literal["all", "due", "heroes"]


class PanelState(Struct, frozen=True, array_like=True):
    """How a player has set their panel."""

    showing: ButtonSet = "all"
    steps: int = 0
    """The modifier for the next roll, in rungs."""
    trait: str = ""
    """The digest of a trait to roll instead of the usual one."""
    page: int = 0


class Press(Struct, frozen=True, array_like=True):
    """A button, a menu or a form."""

    verb: Verb
    seat: str = ""
    """The id of the seat that it is for. Empty if it is for anyone."""
    key: str = ""
    """What it acts on: an option's key, or the digest of a previewed sheet."""
    state: PanelState = PanelState()

    @property
    def id(self) -> str:
        return json.encode(self).decode()

    @classmethod
    def read(cls, custom_id: str) -> "Press":
        try:
            return json.decode(custom_id, type=cls)
        except msgspec.DecodeError:  # Another release posted it.
            raise StaleError(words.STALE) from None


def digest(*parts: object) -> str:
    return hashlib.sha256(json.encode(parts)).hexdigest()[:12]


def key_of(option: Option, view: View) -> str:
    """An action does not fit in an id, so a button holds this, and is stale once no option has it.

    A due option goes when it is done. Any other stays on shown, so its key changes each time that
    the seat acts: a double click then rolls once.
    """
    acted = None if option.due else view.me.acted
    return digest(option.label, option.action, view.fight and view.fight.id, acted)


def option_with(key: str, view: View) -> Option | None:
    return next((option for option in view.options if key_of(option, view) == key), None)
