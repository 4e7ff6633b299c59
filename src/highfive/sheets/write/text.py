"""Writing a sheet as text, which loses nothing."""

import json

from msgspec.structs import replace

from highfive.rules.character import NUMBERS, Character, Trait, label
from highfive.rules.edition import Edition
from highfive.sheets.blocks import Item, ItemKind
from highfive.sheets.exact import text as written
from highfive.sheets.guess import advice
from highfive.sheets.guess.meaning import names
from highfive.sheets.sheet import FORMAT, Sheet
from highfive.text import fold


def write_text(sheet: Sheet, rules: str | None = None) -> str:
    """The sheet as text. `rules` is what its Rules line says: for house rules, their file."""
    head = [_labelled("Title: ", "title", sheet.title)] if sheet.title else []
    head += [_labelled("Rules: ", "rules", rules or sheet.rules.name), f"Format: {FORMAT}"]
    head += [_labelled("Note: ", "note", note) for note in sheet.notes]
    blocks = ["\n".join(head), *(character_text(each, sheet.rules) for each in sheet.characters)]
    return "\n\n".join(blocks) + "\n"


def character_text(character: Character, rules: Edition) -> str:
    """One character's lines."""
    counted = names.marked_count(character.name).copies is not None
    lines = [_labelled("Name: ", "name", character.name, quoted=counted)]
    if character.concept:
        lines.append(_labelled("Concept: ", "concept", character.concept))
    for trait in character.traits:
        lines.append(_trait_line(trait, rules))
        if trait.description:
            lines.append(_labelled("  > ", "description", trait.description))
    for role, name in character.uses.items():
        lines.append(_labelled(f"{role.title()}: ", "pointer", name, key=role))
    lines += [f"{label(field)} {value}" for field, value in stated_numbers(character).items()]
    lines += [_labelled("Note: ", "note", note) for note in character.notes]
    return "\n".join(lines)


def stated_numbers(character: Character) -> dict[str, int]:
    return {field: value for field in NUMBERS if (value := getattr(character, field))}


def _trait_line(trait: Trait, rules: Edition) -> str:
    rating = rules.format(trait.target)
    bracketed = f"({rating})*" if trait.marked else f"({rating})"
    line = f"{trait.name} {rating if '★' in rating and not trait.marked else bracketed}"
    if _reads_as(line, Item("trait", rating, trait.name, marked=trait.marked)):
        return line
    return f"{_quoted(trait.name)} {bracketed}"


def _labelled(prefix: str, kind: ItemKind, text: str, key: str = "", quoted: bool = False) -> str:
    if not quoted and _reads_as(prefix + text, Item(kind, text, key)):
        return prefix + text
    return prefix + _quoted(text)


def _reads_as(text: str, item: Item) -> bool:
    """Whether format 1 takes a line for just this, with no notice. If not, it needs quotes."""
    said = written.read(text, traits=[fold(item.value)])
    if len(said) != 1:
        return False
    (found,) = said
    if found.kind == "trait" and (advice.label_for(found) or advice.odd_name(found)):
        return False
    return replace(found, literal=False, written=False, source="") == item


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
