"""The prep under the table's rules.

A prepared character may hold a trait that those rules have no rung for: they came from an adventure
for other rules, or the rules have changed since. Their own number is kept until the GM accepts
another, and whatever shows, prints or plays them uses the nearest rung.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from highfive.adventures.records import Encounter
from highfive.errors import HighFiveError
from highfive.facts.cast import TraitChange
from highfive.game.cast import fitting
from highfive.rules.character import Character
from highfive.rules.edition import Edition
from highfive.sheets.read import parse_sheet
from highfive.sheets.sheet import FORMAT
from highfive.sheets.write.one_line import cast_lines
from highfive.sheets.write.text import character_text
from highfive.wording.facts import misfit_list


def as_played(plan: Encounter, rules: Edition, written_for: Edition | None = None) -> Encounter:
    """An encounter with each trait of its cast on the nearest rung."""
    return plan.with_each(lambda each: fitting.on_the_ladder(each, rules, written_for))


def misfits(
    plans: Iterable[Encounter], rules: Edition, written_for: Edition | None = None
) -> list[tuple[str, TraitChange]]:
    """Each trait that `as_played` moves, with whose it is, as in `Ghoul in The crypt`."""
    return [
        (f"{name} in {plan.name}", change)
        for plan in plans
        for name, change in fitting.all_misfits(plan.cast, rules, written_for)
    ]


def notice(misfits: Iterable[tuple[str, TraitChange]], rules: Edition) -> str:
    listed = misfit_list(misfits, rules)
    return f"Some traits in the prep do not fit {rules.name}, and play as the nearest: {listed}."


def cast_text(characters: Sequence[Character], rules: Edition) -> str:
    """Some characters as a GM would type them, with nothing left out."""
    played = _on_the_ladder(characters, rules)
    # One line has no room for a trait's description or mark.
    if any(trait.description or trait.marked for each in played for trait in each.traits):
        return "\n\n".join(character_text(each, rules) for each in played)
    return "\n".join(cast_lines(played, rules))


@lru_cache(maxsize=4096)
def text_to_edit(characters: tuple[Character, ...], rules: Edition) -> str:
    """As `cast_text`, but in the exact form of a sheet if that text would be misread."""
    text, played = cast_text(characters, rules), _on_the_ladder(characters, rules)
    if not characters or _reads_as(text, played, rules):
        return text
    return "\n\n".join([f"Format: {FORMAT}", *(character_text(each, rules) for each in played)])


def _reads_as(text: str, characters: tuple[Character, ...], rules: Edition) -> bool:
    try:
        return parse_sheet(text, default=rules).characters == characters
    except HighFiveError:
        return False


def _on_the_ladder(characters: Sequence[Character], rules: Edition) -> tuple[Character, ...]:
    return tuple(fitting.on_the_ladder(each, rules) for each in characters)
