"""Sheets, foe cards and the rules reference, as one self-contained page to print."""

from collections.abc import Sequence

from msgspec.structs import replace

from highfive.rules import reference as rulebook
from highfive.rules.character import ROLES, Character
from highfive.rules.dice import FACES
from highfive.rules.edition import Edition
from highfive.rules.names import stem_of
from highfive.templating import render

# How many lines of text a hero's page holds at full size.
_LINES = 20
_LINE_LENGTH = 75


def print_page(
    rules: Edition,
    heroes: Sequence[Character] = (),
    foes: Sequence[Character] = (),
    *,
    blank: bool = False,
    reference: bool = False,
    notes: Sequence[str] = (),
) -> str:
    return render(
        "print.html",
        rules=rules,
        heroes=[(hero, _crowding(hero, notes)) for hero in heroes],
        cards=_cards(foes),
        blank=blank,
        reference=rulebook.reference(rules),
        with_reference=reference,
        credit=rulebook.credit(rules),
        notes=notes,
        roles=ROLES,
        faces=FACES,
    )


def _crowding(hero: Character, notes: Sequence[str]) -> float:
    """How much of a page the hero's words need at full size. Above 1, the type shrinks."""

    def lines(text: str, size: float) -> float:
        width = sum(2 if ord(letter) >= 0x1100 else 1 for letter in text)
        return size * -(-width * size // _LINE_LENGTH)

    traits = sum(0.5 + lines(t.name, 1.2) + lines(t.description, 0.8) for t in hero.traits)
    rest = sum(lines(text, 0.9) for text in (hero.concept, *hero.notes, *notes))
    return (traits + rest + lines(hero.name, 2)) / _LINES


def _cards(foes: Sequence[Character]) -> list[tuple[Character, list[str]]]:
    """Copies of a foe share a card, with a health track for each."""
    cards: list[tuple[Character, list[str]]] = []
    for foe in foes:
        kind = replace(foe, name=stem_of(foe.name))
        if cards and cards[-1][0] == kind and len(cards[-1][1]) < 12:
            cards[-1][1].append(foe.name)
        else:
            cards.append((kind, [foe.name]))
    return cards
