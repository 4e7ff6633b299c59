"""The dice that options throw, so that a front end can ask for real ones and know no rule."""

from typing import Annotated, Literal

from msgspec import Struct

from highfive.fields import about
from highfive.rules.edition import Edition
from highfive.wording.prompts import ASK_FOR_FACES

ThrowKind = Literal["task", "damage", "healing"]


class ThrowWanted(Struct):
    """One throw of real dice, and where an action takes its faces."""

    field: str
    listed: Annotated[bool, about("Whether the field takes a list of faces, and not just one.")]
    dice: Annotated[
        list[tuple[int, ...]], about("For each die, what its faces count as, from face 1.")
    ]
    question: str


def throws_under(rules: Edition) -> dict[ThrowKind, ThrowWanted]:
    task, damage = [die.counts for die in rules.task_dice], [rules.damage_die.counts]
    return {
        "task": ThrowWanted("dice", True, task, ASK_FOR_FACES["task"]),
        "damage": ThrowWanted("dice", True, damage, ASK_FOR_FACES["damage"]),
        "healing": ThrowWanted("healing_die", False, damage, ASK_FOR_FACES["healing"]),
    }
