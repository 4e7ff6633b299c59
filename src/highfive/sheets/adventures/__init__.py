"""Adventures: the Markdown that a GM prepares, to and from records."""

from highfive.material.ready import ADVENTURES, ready_adventure_text
from highfive.sheets.adventures.read import parse_adventure, read_adventure, ready_adventure
from highfive.sheets.adventures.records import Adventure, Encounter, RandomTable
from highfive.sheets.adventures.shown import ShownAdventure, preview
from highfive.sheets.adventures.write import write_adventure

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
