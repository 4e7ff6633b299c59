"""What play is waiting for, in a sentence."""

from collections.abc import Sequence

from highfive.rules.fight import Kind
from highfive.text import listed

OUT = "You are out of this fight."
NOT_FIGHTING = "A fight is on, and you are not in it."
WAITING_FOR_FOES = "Waiting for the GM."
REROLL = "Spend Karma to reroll, or let it stand?"
ASK_FOR_FACES = {
    "task": "What do the dice show?",
    "damage": "What does the die show?",
    "healing": "And the healing die?",
}


def fight_heading(number: int, phase: str) -> str:
    if phase == "initiative":
        return "Initiative"
    side = "the GM’s side" if phase == "foes" else "the heroes"
    return f"Round {number}: {side}" if number else f"Opening turn: {side}"


def called_for(label: str, opposed: bool) -> str:
    return f"An opposed roll: {label}." if opposed else f"The GM calls for {label}."


def your_step(kind: Kind, other: str) -> str:
    return {
        "initiative": "A fight! Roll initiative.",
        "attack": "Your turn: pick a target.",
        "dodge": f"{other} hits: roll to dodge.",
        "damage": f"Roll your damage on {other}.",
    }[kind]


def addressed(name: str, sentence: str) -> str:
    """For a seat with several characters."""
    return f"{name}: {sentence}"


def waiting_for(names: Sequence[str]) -> str:
    return f"Waiting for {listed(names, most=4)}."
