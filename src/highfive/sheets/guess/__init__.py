"""Reading what people type, in four stages that pass on a `Block` for each line or row.

1. `formats` tells what kind of file it is, and finds its headings, lists, rows and fields.
2. `meaning` reads what each line says, as `Item`s: traits, stats and labelled text.
3. `layout` decides which lines are names, and whose the other lines are.
4. `build` reads the ratings. The edition is chosen last, so a refusal can name those that fit.

A table of characters (`grid`) and YAML say whose each field is, so their blocks are *settled* and
skip the guessing. Elsewhere a module decides by its `RULES`, and the first that applies wins.
tests/sheets/test_guesses.py holds the smallest sheet for each.

A guess comes with a `Doubt`, which names the likely kinds of its line. `choices` makes a notice of
it, and writes each kind in a form that needs no guess. A line that no rule takes is kept as a note,
with a doubt. Prefer a doubt to a new rule, and a sign of shape to a new word.

The server reads in a thread beside the game, so reading must take linear time, in short steps.
Each pattern sees one line and bounds its names, and `junk` gives up early on what is no sheet.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

Asked = TypeVar("Asked")
Answer = TypeVar("Answer")


def first_answer(rules: Iterable[Callable[[Asked], Answer | None]], asked: Asked) -> Answer | None:
    """What the first rule that applies says. One that does not apply gives something false."""
    for rule in rules:
        if answer := rule(asked):
            return answer
    return None
