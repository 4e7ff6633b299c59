"""Every action that a campaign takes, and reading one from JSON."""

from collections.abc import Iterator
from typing import TypeVar

import msgspec

import highfive.game.actions
import highfive.store.actions  # noqa: F401 - importing them is what makes them subclasses
from highfive.errors import HighFiveError
from highfive.game.actions.base import Action, check_allowed
from highfive.game.state import Game, Seat
from highfive.jargon import problem_of
from highfive.text import did_you_mean, listed, quote

T = TypeVar("T")


def _concrete(kind: type[Action]) -> Iterator[type[Action]]:
    for subclass in kind.__subclasses__():
        if subclass.__subclasses__():
            yield from _concrete(subclass)
        else:
            yield subclass


TYPES: dict[str, type[Action]] = dict(
    sorted((str(kind.__struct_config__.tag), kind) for kind in _concrete(Action))
)
"""Each action under its `type`."""


class _Head(msgspec.Struct):
    type: str


def is_adventure(body: bytes) -> bool:
    """Whether a body is that of a `load_adventure`."""
    try:
        return parse(body, _Head).type == "load_adventure"
    except HighFiveError:
        return False


def parse_action(body: bytes, game: Game, seat: Seat) -> Action:
    """An action from JSON. A GM's action is forbidden to a player however it is filled in."""
    name = parse(body, _Head).type
    if name not in TYPES:
        hint = did_you_mean(name[:40], TYPES) or f" The types are {listed(TYPES, most=99)}."
        raise HighFiveError(f"There is no action {quote(name)}.{hint}")
    check_allowed(TYPES[name], game, seat)
    return parse(body, TYPES[name])


def parse(body: bytes, kind: type[T]) -> T:
    """A request's body, read strictly."""
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise HighFiveError(problem_of(error, "the request").sentences()) from None
