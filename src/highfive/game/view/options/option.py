"""Making one of a view's options."""

from typing import Any

from highfive.game.actions.base import Action
from highfive.game.view.shapes import Option


def offer(text: str, kind: type[Action], due: bool = False, /, **fields: Any) -> Option:
    """An option with this label, to send an action of this kind with these fields."""
    given = {name: value for name, value in fields.items() if value is not None}
    return Option(text, {"type": kind.__struct_config__.tag, **given}, due)


def as_task(option: Option, trait: str, rating: int, rungs: int = 0) -> Option:
    """The option, marked as a task roll."""
    option.dice, option.trait, option.rating, option.steps = 2, trait, rating, rungs
    return option
