"""Making one of a view's options."""

from typing import Any

from highfive.game.actions.base import Action
from highfive.game.view.shapes import Option
from highfive.game.view.throws import ThrowKind


def offer(text: str, kind: type[Action], due: bool = False, /, **fields: Any) -> Option:
    """An option with this label, to send an action of this kind with these fields."""
    given = {name: value for name, value in fields.items() if value is not None}
    return Option(text, {"type": kind.__struct_config__.tag, **given}, due)


def throwing(option: Option, *throws: ThrowKind) -> Option:
    """The option, with the dice that it needs."""
    option.throws, option.dice = throws, 2 if throws[0] == "task" else 1
    return option


def as_task(option: Option, trait: str, rating: int, rungs: int = 0) -> Option:
    """The option, marked as a task roll."""
    option.trait, option.rating, option.steps = trait, rating, rungs
    return throwing(option, "task")
