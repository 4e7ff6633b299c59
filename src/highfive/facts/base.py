"""What every fact has in common."""

from typing import Annotated, ClassVar, Literal

from msgspec import Struct

from highfive.fields import about
from highfive.text import snake_case

Visibility = Literal["open", "veiled", "hidden"]
Topic = Literal[
    "call",
    "card",
    "cast",
    "counter",
    "damage",
    "ending",
    "fight",
    "karma",
    "lost",
    "oracle",
    "outcome",
    "prep",
    "reveal",
    "roll",
    "round",
    "say",
    "scene",
    "seat",
    "setup",
    "sheet",
    "status",
    "tag",
    "thing",
    "throw",
    "undo",
]


class Who(Struct, frozen=True):
    """Someone that a fact is about, as they were at that moment."""

    id: Annotated[
        str | None,
        about("Their character's id. Null for a seat with no hero, and for an unnamed opposition."),
    ]
    name: str
    visibility: Annotated[
        Visibility,
        about(
            "Whether players knew their numbers (open), only their name (veiled) or nothing "
            "(hidden)."
        ),
    ] = "open"


class Fact(Struct, frozen=True, omit_defaults=True, tag_field="type", tag=snake_case):
    """Something that happened. Its `type` is its class's name in snake_case."""

    topic: ClassVar[Topic]
    """The `kind` of its entry in the log."""
