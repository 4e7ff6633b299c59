"""What a seat can ask of the game. docs/api.md lists each action with its fields."""

from highfive.game.actions import (
    arrivals,
    calls,
    characters,
    encounters,
    fights,
    helping,
    preparing,
    rolls,
    rulings,
    seats,
    setup,
    story,
    things,
)

__all__ = [
    "arrivals",
    "calls",
    "characters",
    "encounters",
    "fights",
    "helping",
    "preparing",
    "rolls",
    "rulings",
    "seats",
    "setup",
    "story",
    "things",
]
