"""Sheets, foe cards and the rules reference, as one self-contained page to print.

The browser lays the page out. What is estimated here is only the size of type, so a wrong estimate
costs a sheet of paper and never any text. Lengths are in points, and follow print.css.
"""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from highfive import wording
from highfive.rules.advance import HIT_POINTS
from highfive.rules.character import ROLES, Character
from highfive.rules.copies import but_for_number, runs_of_copies
from highfive.rules.edition import Edition
from highfive.templating import render
from highfive.wording import reference as rulebook

SMALLEST_TYPE = 8
_RUN_ON_TYPE = 10.0
_TRAIT_TYPES = (13, 12, 11, 10, 9, SMALLEST_TYPE)
_PAGE_WIDTH = 520
_CARD_WIDTH = 228
_NAME_WIDTH = 485
_ROOM_FOR_WORDS = 400
"""The height that a sheet has for a hero's own words, and for all but one row of the ladder."""
_TALLEST_CARD = 500
_LADDER_ROW = 46
_MOST_COPIES_ON_A_CARD = 12
# In a wide font such as DejaVu Sans, as shares of the type's size.
_LETTER = 0.64
_CAPITAL = 0.85
_LINE = 1.3


class _HeroPage(NamedTuple):
    hero: Character | None
    """None for a blank."""
    name_type: float
    trait_type: float
    columns: int
    runs_on: bool = False


_BLANK = _HeroPage(None, 30, _TRAIT_TYPES[0], 1)


class _Card(NamedTuple):
    foe: Character
    names: list[str]
    """Those of its copies, who each get a health track."""
    notes: list[str]
    name_type: float
    wide: bool


def print_page(
    rules: Edition,
    heroes: Sequence[Character] = (),
    foes: Sequence[Character] = (),
    *,
    blank: bool = False,
    reference: bool = False,
    notes: Sequence[str] = (),
) -> str:
    """A page for each hero, cards for the foes and, if asked, a blank sheet and the rules."""
    sheets = [_sheet(hero, notes, rules) for hero in heroes]
    if blank:
        sheets.append(_BLANK)
    return render(
        "print.html",
        title=heroes[0].name if len(heroes) == 1 else "High Five",
        sheets=sheets,
        cards=[_card(foe, names, notes) for foe, names in _copies(foes)],
        with_reference=reference,
        notes=notes,
        **_for_any_sheet(rules),
    )


def blank_sheet(rules: Edition) -> tuple[str, str]:
    """The HTML and the CSS of a blank sheet, to put in another page."""
    values = _for_any_sheet(rules)
    return render("print_blank.html", blank=_BLANK, **values), render("print.css", **values)


def _for_any_sheet(rules: Edition) -> dict[str, object]:
    return {
        "rules": rules,
        "reference": rulebook.reference(rules),
        "credit": rulebook.credit(rules),
        "roles": ROLES,
        "hit_points": HIT_POINTS,
        "smallest": SMALLEST_TYPE,
    }


def _sheet(hero: Character, notes: Sequence[str], rules: Edition) -> _HeroPage:
    """The largest type, and the fewest columns, that keep a hero to one page, if any do."""
    name_type = _name_type(hero.name, 30, _NAME_WIDTH, lines=1 if len(hero.name) < 40 else 3)
    room = _ROOM_FOR_WORDS - _extra_ladder_height(rules)
    room -= _height([hero.name], name_type, _NAME_WIDTH, _CAPITAL)
    for size in _TRAIT_TYPES:
        prose = _height([hero.concept, *hero.notes, *notes], size, _NAME_WIDTH)
        for columns in (1, 2):
            if prose + _traits_height(hero, size, _PAGE_WIDTH / columns) / columns <= room:
                return _HeroPage(hero, name_type, size, columns)
    return _HeroPage(hero, name_type, _RUN_ON_TYPE, 1, runs_on=True)


def _card(foe: Character, names: list[str], file_notes: Sequence[str]) -> _Card:
    """Cards are cut apart, so one with a footnote mark carries the file's notes too."""
    notes = list(foe.notes)
    if any(trait.marked for trait in foe.traits):
        notes += file_notes
    height = _traits_height(foe, 9.5, _CARD_WIDTH)
    height += _height([foe.concept, *notes], 9.5, _CARD_WIDTH)
    wide = height > _TALLEST_CARD
    name_type = _name_type(foe.name, 14, _NAME_WIDTH if wide else _CARD_WIDTH, lines=4)
    return _Card(foe, names, notes, name_type, wide)


def _copies(foes: Sequence[Character]) -> list[tuple[Character, list[str]]]:
    """Each kind of foe, with the names of its copies."""
    cards = []
    for _, places in runs_of_copies(foes):
        for start in range(0, len(places), _MOST_COPIES_ON_A_CARD):
            on_card = [foes[place] for place in places[start : start + _MOST_COPIES_ON_A_CARD]]
            cards.append((but_for_number(on_card[0]), [foe.name for foe in on_card]))
    return cards


def _name_type(name: str, largest: float, width: float, lines: int) -> float:
    """The size at which a name in capitals fills at most so many lines, and no word breaks."""
    longest_word = max(map(_letters, name.split()), default=1)
    letters_in_a_line = max(longest_word, _letters(name) / lines)
    return max(min(largest, int(width / (letters_in_a_line * _CAPITAL))), SMALLEST_TYPE)


def _traits_height(character: Character, size: float, width: float) -> float:
    beside_the_odds = width - 13 * size
    small = max(size * 0.82, SMALLEST_TYPE)
    names = _height((trait.name for trait in character.traits), size, beside_the_odds)
    described = _height((trait.description for trait in character.traits), small, width)
    return names + described + len(character.traits) * size * 0.8


def _extra_ladder_height(rules: Edition) -> float:
    labels = (wording.rung(rules, target)[:6] for target in rules.ladder)
    width = 50 + sum(max(len(label) * 8.2, 34) for label in labels)
    return width // _PAGE_WIDTH * _LADDER_ROW


def _height(texts: Iterable[str], size: float, width: float, letter: float = _LETTER) -> float:
    """The height of some texts, each wrapped to a width."""
    return sum(ceil(_letters(text) * size * letter / width) for text in texts) * size * _LINE


def _letters(text: str) -> int:
    """How many letters wide a text is. From Hangul up, most letters count as two."""
    return sum(2 if ord(letter) >= 0x1100 else 1 for letter in text)
