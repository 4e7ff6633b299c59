"""A character's full health, from whichever of full, current and plain health a sheet gives."""

from typing import NamedTuple

from highfive.rules.character import Trait
from highfive.rules.edition import Edition
from highfive.sheets.blocks import Doubt, Placed
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.sheet import Notice
from highfive.text import fold, quote


class Stated(NamedTuple):
    value: int
    placed: Placed


class Health(NamedTuple):
    full: Stated | None
    note: str = ""
    notice: Notice | None = None


def resolve(stated: dict[str, Stated]) -> Health:
    """`stated` has up to three keys: health, full health and current health."""
    full = stated.get("full health") or stated.get("health")
    plain, current = stated.get("health"), stated.get("current health")
    if full and plain and plain.value != full.value:
        text = (
            f"Full health is taken as {full.value}, and this as what is left of it. "
            f'To be sure, write "Current {plain.placed.item.key}".'
        )
        block = plain.placed.block.header or plain.placed.block
        if block is not plain.placed.block:
            text = "The column of full health is taken, and the other is kept as a note."
        return Health(full, f"Health was {plain.value}/{full.value}", block.notice(Doubt(text)))
    if not current:
        return Health(full)
    note = f"{current.placed.item.key}: {current.value}"
    if full:
        return Health(full, note)
    text = f'{quote(note)} is kept as a note. For full health, add "Health" and a number.'
    return Health(None, note, current.placed.block.notice(Doubt(text)))


def with_hit_points(
    full: Stated, traits: list[Trait], rules: Edition, one_line: bool
) -> tuple[int, Notice | None]:
    """Where Hit Points are a trait that adds to health, a small number could be either."""
    value, (item, block) = full.value, (full.placed.item, full.placed.block)
    label = fold(item.key)
    if not rules.hit_points or label not in words.HIT_POINTS or value >= rules.health:
        return value, None
    if one_line and not label.startswith("hit"):
        return value, None
    added = rules.health + value
    targets = sorted([value, *(trait.target for trait in traits)])
    if value <= 0 or targets == sorted(rules.starting_traits):
        taken, other = added, value
        text = f"is taken as a starting trait, so health is {rules.health} + {value} = {added}."
        advice = f'If it is the total, write "Health {value}".'
    else:
        taken, other = value, added
        text = f"is taken as the total, so health is {value}."
        advice = f'If it is the trait, which adds to {rules.health}, write "Health {added}".'
    if other <= 0:
        advice = f'To be sure, write "Health {added}".'
    is_typed = other > 0 and item.key in item.source
    doubt = Doubt(
        f"{quote(f'{item.key} {value}')} {text} {advice}",
        item.source if is_typed else "",
        f"Health {other}",
    )
    return taken, block.notice(doubt)
