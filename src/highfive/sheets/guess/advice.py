"""What to say about a slip or a misfit, with a fix that works when it is put in."""

import json
import re

from highfive.errors import HighFiveError, SheetError
from highfive.rules import ratings
from highfive.rules.character import NUMBERS, Character
from highfive.rules.edition import Edition
from highfive.sheets.blocks import Block, Doubt, Item
from highfive.sheets.guess.meaning import items, lists, names, slips
from highfive.sheets.markup import shape
from highfive.sheets.sheet import Notice
from highfive.text import fold, quote


def not_understood(item: Item, block: Block) -> Notice:
    """The notice for text that is kept as a note."""
    what = f"{quote(item.value)} was not understood, and is kept as a note."
    word = re.split(r"[:=]| -+ ", item.value)[0].strip()
    label = slips.label_meant(word)
    if label and slips.is_slip(word):
        fits = label in ("Weakness", "Trouble") and word != item.value
        return block.notice(Doubt(f"{what} Did you mean {label}?", word if fits else "", label))
    if label:
        return block.notice(Doubt(f"{what} Write it like {quote(_example(label))}."))
    if block.settled or block.cells:
        return block.notice(Doubt(f"{what} For a trait, give a rating such as 2 or ★★."))
    advice = 'For a trait, give a rating such as 2 or ★★. For a note, put "Note:" first.'
    is_whole = item.value == block.text or f", {item.value}" in block.text
    could_label = is_whole and not items.is_rating(item.value) and not block.continues
    old = item.value if could_label else ""
    return block.notice(Doubt(f"{what} {advice}", old, f"Note: {item.value}"))


def _example(label: str) -> str:
    if label.lower() in NUMBERS:
        return f"{label} 2"
    return f"{label}: Cats" if label in ("Weakness", "Trouble") else f"{label} ★★"


def label_for(trait: Item) -> str | None:
    """The label that a trait's name may have been meant as."""
    word = _word_of(trait)
    label = None if trait.literal or items.is_keyword(fold(word)) else slips.label_meant(word)
    if trait.written and not slips.is_slip(word):
        return None
    if label and not slips.is_slip(word) and label.lower() in NUMBERS:
        return label if _number_in(trait) is not None else None  # `Life ★★` is a trait
    return label


def _word_of(trait: Item) -> str:
    return trait.key.partition(":")[0]


def _number_in(trait: Item) -> int | None:
    found = re.fullmatch(r"(?:\d{1,9}/)?([+-]?\d{1,9})", trait.value)
    return int(found[1]) if found else None


def as_label(trait: Item, block: Block, label: str) -> tuple[Block, Doubt]:
    """The line on which a trait's name was typed, and the offer of a label in its place."""
    word, number = _word_of(trait), _number_in(trait)
    if block.header and word in block.header.text:
        block = block.header
    text = f"Did you mean {label}?"
    if label.lower() in NUMBERS:
        least, most = NUMBERS[label.lower()]
        if number is None or not least <= number <= most:
            return block, Doubt(f"{text} That is a number, as in {quote(_example(label))}.")
    return block, Doubt(text, word, label)


def slip(trait: Item, block: Block, label: str) -> Notice:
    block, offer = as_label(trait, block, label)
    keep = f"If not, write {quote(f'{trait.key} trait')}."
    text = f"{quote(trait.key)} is taken as a trait. {offer.text} {keep}"
    return block.notice(Doubt(text, offer.old, offer.new))


def odd_trait(trait: Item, block: Block) -> Notice | None:
    """The notice for a trait whose name seems to have run into another character or stat."""
    if trait.literal or trait.value == "D":
        return None
    if trait.written and not names.has_figures(trait.key):
        return None
    has_count = re.search(r" [x×]\d", shape(trait.key))
    has_list = re.search(r"\d\)?[,;] ", shape(trait.key))
    label = lists.label_and_value(trait.key)
    ends_in_label = label and items.is_keyword(fold(label[1]))
    if not (has_count or has_list or ends_in_label) and names.start_of_stats(trait.key) is None:
        return None
    advice = "Give each character a line, and put commas between their traits."
    return block.notice(Doubt(f"{quote(trait.key)} is taken as the name of one trait. {advice}"))


def no_weakness(trait: Item, block: Block, rules: Edition) -> Notice | None:
    """The notice for a weakness under house rules whose ladder has no rung below 0."""
    typed = shape(trait.value).lower()
    if rules.weakness < 0 or not typed.startswith(("-", "d", "trouble", "weakness")):
        return None
    lowest = rules.format(rules.weakness)
    what = f"{rules.name} has no weakness, so {quote(trait.key)} is taken as {lowest}."
    return block.notice(Doubt(f"{what} Rate it {lowest}, or give the ladder a rung below 0."))


def misfit(trait: Item, block: Block, rules: Edition, error: HighFiveError) -> SheetError:
    """The refusal of a trait's rating."""
    source = _shown(trait, block)
    if (label := label_for(trait)) and label.lower() in NUMBERS:
        line, offer = as_label(trait, block, label)
        fix = line.rewritten(offer.old, offer.new) if line is block else None
        return block.refusal(f"That is no rating for a trait. {offer.text}", source, fix)
    fix = None
    if isinstance(error, ratings.OffLadderError) and shape(trait.source).count(trait.value) == 1:
        start = shape(trait.source).index(trait.value)
        nearest = rules.format(rules.nearest_trait(error.target))
        mended = trait.source[:start] + nearest + trait.source[start + len(trait.value) :]
        fix = block.rewritten(trait.source, mended)
    is_alone = len(block.items) == 1 and not (block.settled or block.cells or block.character)
    otherwise = ' If it is no trait, begin it with "Note:" or "Name:".' if is_alone else ""
    return block.refusal(f"{error}{otherwise}", source, fix)


def _shown(item: Item, block: Block) -> str:
    return f"{item.key}: {item.value}" if block.settled else block.text


def no_attack(foe: Character, block: Block | None) -> Notice:
    """The notice for a foe who would attack at 0. One from JSON has no `block`."""
    offer = _attack_to_add(foe, block)
    text = f"{foe.name} has no attack trait, so attacks at 0. {offer.text}"
    if block is None:
        return Notice(None, text, code="no_attack")
    return Notice(block.number, text, block.rewritten(offer.old, offer.new), "no_attack")


def _attack_to_add(foe: Character, block: Block | None) -> Doubt:
    best = max(foe.traits, key=lambda trait: trait.target, default=None)
    if not best or best.target <= 0:
        return Doubt('Give one, such as "Attack ★".' if block else "Add a trait called Attack.")
    if block is None:
        uses = json.dumps({"attack": best.name}, ensure_ascii=False)
        return Doubt(f'To attack with {best.name}, add "uses": {uses}.')
    if block.header:
        return Doubt(f"To attack with {best.name}, put that under Attack.")
    on_its_line = block.character.items if block.character else []
    if not re.fullmatch(r"[^\W\d](?:[^\W\d]|[ '’-])*", best.name):
        on_its_line = []  # Such a name might not be read back.
    old = next((item.source for item in on_its_line if item.key == best.name), "")
    pointer = f"Attack: {best.name}"
    advice = f"To attack with {best.name}, add {quote(pointer, most=len(pointer))}."
    return Doubt(advice, old, f"{old}, {pointer}")
