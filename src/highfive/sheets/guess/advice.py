"""The doubts about one trait or note: a slip, a misfit, or a line unlike its neighbours."""

import json
import re

from highfive.errors import HighFiveError, SheetError
from highfive.rules import ratings
from highfive.rules.character import NUMBERS, Character
from highfive.rules.edition import Edition
from highfive.sheets.blocks import Block, Doubt, Item
from highfive.sheets.guess.meaning import items, lists, names, slips
from highfive.sheets.markup import shape
from highfive.text import fold, quote


def not_understood(item: Item) -> Doubt:
    """The doubt about text that is kept as a note."""
    what, pair = "was not understood, and is kept as a note.", lists.label_and_value(item.value)
    word = pair[0] if pair else item.value.rstrip(":")
    label = slips.label_meant(word)
    if label in ("Weakness", "Trouble") and pair:
        swap = ("weakness", word, label)
        return Doubt(f"{what} Did you mean {label}?", item.value, "note", item, (swap,), sure=True)
    if label:
        return Doubt(f"{what} Write it like {quote(_example(label))}.", item.value, "note", item)
    if item.value.endswith(":"):
        return about_heading(what, item.value)
    kinds = "note trait name" if not pair else "note weakness gear name"
    if pair and pair[1][0].islower():
        kinds = "note trait weakness"
    return Doubt(what, item.value, kinds if len(item.value.split()) < 5 else "note", item)


def about_heading(what: str, heading: str) -> Doubt:
    swaps = tuple(("heading", heading, known) for known in ("Traits:", "Weaknesses:", "Gear:"))
    return Doubt(what, heading, "note name", swaps=swaps)


def _example(label: str) -> str:
    if label.lower() in NUMBERS:
        return f"{label} 2"
    return f"{label}: Cats" if label in ("Weakness", "Trouble") else f"{label} ★★"


def label_for(trait: Item) -> str | None:
    """The label that a trait's name may have been meant as."""
    word = trait.key.partition(":")[0]
    is_meant = trait.literal or trait.value == "D"
    label = None if is_meant or items.is_keyword(fold(word)) else slips.label_meant(word)
    if not label or slips.is_slip(word):
        return label
    is_trait = label.lower() in NUMBERS and number_in(trait) is None  # Life ★★
    return None if trait.written or is_trait else label


def number_in(trait: Item) -> int | None:
    found = re.fullmatch(r"(?:\d{1,9}/)?([+-]?\d{1,9})", trait.value)
    return int(found[1]) if found else None


def slip(trait: Item, block: Block, label: str, taken: str) -> tuple[Block, Doubt]:
    """The line on which a trait's name was typed, and the offer of a label in its place."""
    word, number = trait.key.partition(":")[0], number_in(trait)
    block = block.header if block.header and word in block.header.text else block
    text = f"is taken as {taken}. Did you mean {label}?"
    if taken == "a trait":
        text += f" If not, write {quote(f'{trait.key} trait')}."
    least, most = NUMBERS.get(label.lower(), (0, 0))
    fits = not most or (number is not None and least <= number <= most)
    swaps = (("stat" if most else "trait", word, label),) if fits else ()
    return block, Doubt(text, trait.key, "trait", trait, swaps, sure=fits)


def odd_name(trait: Item) -> Doubt | None:
    """The doubt about a trait whose name seems to hold more than a name."""
    key = shape(trait.key)
    if trait.literal or trait.source == trait.key or (trait.written and not names.has_figures(key)):
        return None
    what = "is taken as the name of one trait."
    if re.search(r" [x×]\d|\d\)?[,;] ", key) or names.start_of_stats(key) is not None:
        advice = "Give each character a line, and put commas between their traits."
        return Doubt(f"{what} {advice}", trait.key, "trait", trait)
    if trait.written or trait.value == "D":
        return None
    if ": " in key or fold(key).startswith("weakness"):
        return Doubt(what, trait.key, "trait weakness gear", trait)
    return None


def style_of(trait: Item) -> str:
    """How a trait's rating is written, if it is in stars or a number that is no weakness."""
    found = re.fullmatch(
        r"(?P<stars>[★*](?: ?[★*☆]){0,5})|(?P<bonus>\+\d+)|(?P<number>\d+)", shape(trait.value)
    )
    return found.lastgroup or "" if found and not trait.literal else ""


def misfit(trait: Item, block: Block, rules: Edition, error: HighFiveError) -> SheetError:
    """The refusal of a trait's rating."""
    fix, typed = None, shape(trait.source)
    if isinstance(error, ratings.OffLadderError) and typed.count(trait.value) == 1:
        start, nearest = typed.index(trait.value), rules.format(rules.nearest_trait(error.target))
        mended = trait.source[:start] + nearest + trait.source[start + len(trait.value) :]
        fix = block.rewritten(trait.source, mended)
    is_alone = len(block.items) == 1 and not (block.settled or block.cells or block.character)
    otherwise = ' If it is no trait, begin it with "Note:" or "Name:".' if is_alone else ""
    source = f"{trait.key}: {trait.value}" if block.settled else ""
    return block.refusal(f"{error}{otherwise}", source, fix)


def no_attack(foe: Character, block: Block | None) -> Doubt:
    """The doubt about a foe who would attack at 0. One from JSON has no `block`."""
    best = max(foe.traits, key=lambda trait: trait.target, default=None)
    old = new = ""
    if not best or best.target <= 0:
        advice = 'Give one, such as "Attack ★".' if block else "Add a trait called Attack."
    elif block is None:
        uses = json.dumps({"attack": best.name}, ensure_ascii=False)
        advice = f'To attack with {best.name}, add "uses": {uses}.'
    elif block.header:
        advice = f"To attack with {best.name}, put that under Attack."
    else:
        new = f"Attack: {best.name}"
        advice = f"To attack with {best.name}, add {quote(new, most=len(new))}."
        if block.character and re.fullmatch(r"[^\W\d](?:[^\W\d]|[ '’-])*", best.name):
            old = next((item.source for item in block.said if item.key == best.name), "")
    text = f"{foe.name} has no attack trait, so attacks at 0. {advice}"
    return Doubt(text, swaps=(("stat", old, f"{old}, {new}"),), sure=True, code="no_attack")
