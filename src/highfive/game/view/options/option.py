"""Making one of a view's options."""

from typing import Any

from highfive.game.actions.base import Action
from highfive.game.view.shapes import Option
from highfive.game.view.throws import ThrowKind, throws_under
from highfive.rules.edition import Edition


def offer(text: str, kind: type[Action], due: bool = False, /, **fields: Any) -> Option:
    """An option with this label, to send an action of this kind with these fields."""
    given = {name: value for name, value in fields.items() if value is not None}
    return Option(text, {"type": kind.__struct_config__.tag, **given}, due)


def throwing(option: Option, *throws: ThrowKind) -> Option:
    """The option, with the dice that it needs."""
    option.throws = throws
    return option


def count_dice(options: list[Option], rules: Edition) -> None:
    """Say in each option how many dice its first throw has under these rules."""
    wanted = throws_under(rules)
    for option in options:
        if option.throws:
            option.dice = len(wanted[option.throws[0]].dice)


def as_task(option: Option, trait: str, rating: int, rungs: int = 0) -> Option:
    """The option, marked as a task roll."""
    option.trait, option.rating, option.steps = trait, rating, rungs
    return throwing(option, "task")
