"""Adventures: the Markdown that a GM prepares, to and from records."""

from highfive.adventures.read import parse_adventure, read_adventure, ready_adventure
from highfive.adventures.records import Adventure, Encounter, RandomTable
from highfive.adventures.shown import ShownAdventure, preview
from highfive.adventures.write import write_adventure

__all__ = [
    "Adventure",
    "Encounter",
    "RandomTable",
    "ShownAdventure",
    "parse_adventure",
    "preview",
    "read_adventure",
    "ready_adventure",
    "write_adventure",
]
