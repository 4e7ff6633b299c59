"""One trait, stat or weakness, in the many ways that people write it."""

import re

from msgspec.structs import replace

from highfive import limits
from highfive.rules.character import ROLE_OF
from highfive.rules.ratings import NUMBER_WORDS
from highfive.sheets.blocks import Item, ItemKind
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.markup import shape
from highfive.text import fold, regex

# This is anything shaped like a rating, even a wrong one. `rules.ratings` says what it comes to.
_STARS = r"(?:(?<![★☆*])(?<![★☆*] )[★☆*](?: *+[★☆*])*+[½⯨⯪]?)"
_NUMBER = r"(?:\d++(?:[.,/]\d++)?½?(?: *+x? *+(?:stars?\b|[★*]))?)"
FIGURES = rf"(?:[★*] *+[x×] ?\d++|{_STARS}|{_NUMBER}|(?:tn|target) ?-?\d++)"
"""A rating in stars or digits. Unlike one in words, it can be told from prose."""
_AMOUNT = rf"(?:{FIGURES}|(?:{'|'.join(NUMBER_WORDS)}) stars?\b)"
RATING = rf"(?:[+-]?{_AMOUNT}|d\b|trouble\b|weakness\b|\?{{1,12}}+)"
_MODIFIED = rf"{RATING}(?: *+[+-] *+{_AMOUNT}){{0,9}}"
_BRACKETED = rf"[(\[] ?(?P<rating>{_MODIFIED}) *+[)\]](?P<mark> ?[*†]++)?"

# The look-behinds try a run of dashes, dots or stars only from its start, and a name has a
# greatest length. Otherwise a long line would take time in proportion to its square.
_DASHES = r"(?<!-)(?: ?-++ |--++ ?)"
_LEADER = r"(?<![._·…])(?<![._·…] ) ?[._·…](?: ?[._·…])++ ?"
SEPARATOR = rf"(?: ?(?:--?|=)> ?| ?[:=] ?|{_DASHES}|{_LEADER}| ?… ?)"
_NAME = rf"(?P<name>.{{1,{limits.NAME * 2}}}?)"


def pattern(text: str) -> re.Pattern[str]:
    return regex(text, re.IGNORECASE)


_ASIDE = regex(r"(.+?) ?[(\[]([^][()]++)[)\]]")
_AND = regex(r" ?[,/&+] ?| and ")
_TAIL = r"(?: *+(?:[:,;] |-++ |--)(?P<about>.+)| *+[(\[](?P<aside>[^][()]++)[)\]]| *+[.,;]?)"
_ABOUT = r"(?:(?::| -) (?P<about>.+))?"
_GAP = rf"(?![^\W_])(?:(?P<gap>{SEPARATOR})|[,;] ?| |(?<![★☆* ])(?=-?[★☆*]))"
# Cooking (2)
_BRACKETS_LAST = pattern(rf"{_NAME}(?![^\W_])(?:{SEPARATOR}| ?){_BRACKETED}{_TAIL}")
# Cooking: 2
_RATING_LAST = pattern(rf"{_NAME}{_GAP}(?P<rating>{_MODIFIED}){_TAIL}")
# (2) Cooking
_BRACKETS_FIRST = pattern(rf"{_BRACKETED}(?:{SEPARATOR}| )(?P<name>[^:]+?){_ABOUT}")
# 2 Cooking
_RATING_FIRST = pattern(
    rf"(?P<rating>{RATING})(?:(?P<gap>{SEPARATOR})| ++|(?<=★))(?P<name>[^\W\d][^:]*?){_ABOUT}"
)
_TRAIT_SHAPES = (_BRACKETS_LAST, _RATING_LAST, _BRACKETS_FIRST, _RATING_FIRST)
_UNBRACKETED_SHAPES = (_RATING_LAST, _RATING_FIRST)
_HOLDS_RATING = pattern(r"[\d★☆*?]|\b(?:d|trouble|weakness|stars?)\b")
_IS_RATING = pattern(rf"{_MODIFIED} *+|{_BRACKETED}")

_STAT = pattern(
    rf"(?P<key>[^\W\d][^\d★*:=+]{{0,24}}?)(?:{SEPARATOR}| ?)(?P<value>[-+(\[]*+[\d★*].*)"
)
_STAT_FIRST = pattern(r"(?P<value>[+-]?\d++(?:/\d++)?) ?(?P<key>[^\W\d][\w ]{0,24})")
_EACH = pattern(r" (?:each|apiece)\.?$")
_STAT_VALUE = pattern(rf"[(\[]?(?P<number>(?:[+-] ?)?(?:{_NUMBER}|{_STARS}))[)\]]?[.,;]?")
# Only a sign or brackets make it a bonus: `Sword +2`, but not `Colt 45`.
_STAT_IN_WORDS = pattern(
    r"[^★]*?(?:\(| (?=[+-]))([+-]?\d++)\)?|([+-]\d++|\d++(?=,| \())[ ,][^\d★]*+"
)
_BOTH_HEALTHS = pattern(
    r"(\d++) ?(?:/|of|out of|\(|\(?(?:max|maximum|full|current|currently|now|of)\.?:?) ?"
    r"(\d++)(?: max| left)?\)?\.?"
)
_TEXT_KINDS: dict[str, ItemKind] = {
    "title": "title",
    "format": "format",
    **dict.fromkeys(words.NAME, "name"),
    **dict.fromkeys(words.RULES, "rules"),
    **dict.fromkeys(words.CONCEPT, "concept"),
    **dict.fromkeys(words.NOTE, "note"),
}


def is_rating(text: str) -> bool:
    return _IS_RATING.fullmatch(shape(text)) is not None


def is_weakness(rating: str) -> bool:
    return shape(rating).lower().startswith(("-", "d", "trouble", "weakness"))


def holds_rating(text: str) -> bool:
    """A quick test that most prose fails."""
    return _HOLDS_RATING.search(shape(text)) is not None


def text_kind(label: str) -> ItemKind | None:
    """What follows a label such as Name or Concept."""
    return _TEXT_KINDS.get(fold(label))


def is_keyword(key: str) -> bool:
    """Whether a folded word is a label of the sheet's own, not just some trait's name."""
    return key in _TEXT_KINDS or key in words.NUMBERS or key in ROLE_OF or key in words.WEAKNESS


def in_unit(item: Item, heading: str) -> Item:
    """Under a heading such as Target, a bare number is not stars."""
    if heading in words.TARGET_COLUMN and item.kind == "trait" and item.value.isdecimal():
        return replace(item, value=f"tn{item.value}")
    return item


def read(text: str) -> list[Item]:
    """A stat or a trait, or nothing if the text is neither."""
    if not holds_rating(text):
        return []
    if found := _labelled_stat(text):
        return found
    found = trait(text)
    if found and found[0].loose and fold(found[0].key) in words.FACTS:
        return [Item("note", text)]
    return found


def _labelled_stat(typed: str) -> list[Item]:
    text = _EACH.sub("", typed)
    for stat_shape in (_STAT, _STAT_FIRST):
        if found := stat_shape.fullmatch(shape(text)):
            return stat(_part(text, found, "key"), _part(text, found, "value"), text)
    return []


def stat(label: str, value: str, source: str) -> list[Item]:
    """Health, gear or points, which are numbers and never ratings."""
    field, typed = words.NUMBERS.get(fold(label)), shape(value).strip()
    if field is None:
        return []
    if found := _STAT_VALUE.fullmatch(typed):
        return [Item("number", found["number"], label, source=source)]
    if field == "health" and (found := _BOTH_HEALTHS.fullmatch(typed)):
        return [Item("number", f"{found[1]}/{found[2]}", label, source=source)]
    found = _STAT_IN_WORDS.fullmatch(typed)
    if field != "weapon":  # "Armor 2 chain mail" is armor 2, but "Weapon 2 daggers" is unclear
        found = found or re.fullmatch(r"(\d++) [^\d★]++", typed)
    if not found:
        return []
    number = Item("number", found[1] or found[2], label, source=source)
    return [number, Item("note", f"{label}: {value}")]


def weaknesses(value: str) -> list[Item]:
    """What follows `Weakness:`. Commas part several, unless they are those of a sentence."""
    if fold(value) in ("none", "n/a", ""):
        return [Item("note", f"Weakness: {value}")]
    names = [name.strip() for name in re.split("[,;，；、]", value)]
    if not all(name[:1].isalpha() and not name[0].islower() for name in names):
        names = [value]
    return [
        as_weakness((trait(name) or [Item("trait", "D", name, source=name)])[0]) for name in names
    ]


def as_weakness(rated: Item) -> Item:
    """A weakness has one rating, whatever is written beside it. `Area 51` keeps its number."""
    if is_weakness(rated.value):
        return rated
    is_name = rated.loose and len(rated.value.lstrip("+")) > 1
    return replace(rated, value="D", key=rated.source if is_name else rated.key, loose=False)


def rated(name: str, value: str, source: str) -> list[Item]:
    """A trait, if `value` is nothing but a rating."""
    found = _IS_RATING.fullmatch(shape(value))
    if not found:
        return []
    key = trait_name(name)
    rating, marked = found["rating"] or value, bool(found["mark"])
    return [Item("trait", rating, key, marked=marked, literal=key != name, source=source)]


def trait(text: str) -> list[Item]:
    """A name and its rating, in either order, and any stats in brackets after them."""
    typed = shape(text)
    has_brackets = "(" in typed or "[" in typed
    for trait_shape in _TRAIT_SHAPES if has_brackets else _UNBRACKETED_SHAPES:
        found = trait_shape.fullmatch(typed)
        if found and (item := _trait_of(text, found)):
            if stats := _stats_in(item.description):  # Attack ★★ (Weapon +2)
                return [replace(item, description=""), *stats]
            return _with_role(item)
    return []


def _with_role(trait: Item) -> list[Item]:
    """What a trait is for may follow it: `Swords ★★★ (attack)` or `Cities (weakness) ★`."""
    in_name = None if trait.description else _ASIDE.fullmatch(trait.key)
    said = [fold(word) for word in _AND.split(in_name[2] if in_name else trait.description[:40])]
    if words.WEAKNESS.issuperset(said):
        return [
            as_weakness(replace(trait, key=in_name[1] if in_name else trait.key, description=""))
        ]
    if not all(word in ROLE_OF for word in said):
        return [trait]
    roles = dict.fromkeys(ROLE_OF[word] for word in said)
    return [trait, *(Item("pointer", trait.key, role, optional=True) for role in roles)]


def _trait_of(text: str, found: re.Match[str]) -> Item | None:
    name, rating = _part(text, found, "name"), found["rating"].strip()
    if "★" in found["name"] or not any(map(str.isalnum, name)):
        return None
    bracketed = "mark" in found.re.groupindex
    loose = not (bracketed or found["gap"] or re.search("[★☆*]|star|tn", rating))
    if loose and _is_prose(name, rating, text, rating_first=found.start("rating") == 0):
        return None
    if bracketed and (stars := rating.count("★")):  # Attack 2 (★★) says it twice
        name = re.sub(rf" ({stars}|{stars * 2})$", "", name)
    about = _part(text, found, "about") or _part(text, found, "aside")
    return Item(
        "trait",
        rating,
        trait_name(name),
        description="" if is_rating(about) and not about.isalpha() else about,
        marked=bool(_part(text, found, "mark")),
        loose=loose,
        literal=trait_name(name) != name,
        source=text,
    )


def _stats_in(description: str) -> list[Item]:
    if not description:
        return []
    stats = [_labelled_stat(part.strip()) for part in description.split(",")]
    if not all(stats):
        return _labelled_stat(description)
    return [item for found in stats for item in found]


def _part(text: str, found: re.Match[str], group: str) -> str:
    """A group as it was typed, given a match on the text's shape."""
    if group not in found.re.groupindex:
        return ""
    return text[found.start(group) : found.end(group)].strip()


def _is_prose(name: str, rating: str, text: str, rating_first: bool) -> bool:
    """Whether a bare number or word next to some text is just part of a sentence."""
    if fold(name) in ROLE_OF:
        return False
    length = len(name.split())
    digits = re.match(r"\d{1,9}", rating)
    number = int(digits[0]) if digits else 0
    if rating_first:
        return text[-1] in ".!?" or number > 20 or not name[0].isupper()
    if (text[-1] == "." and length > 2) or (length > 5 and re.search("[.,;] ", name)):
        return True
    if rating[0].isalpha():
        return length > 3 or rating.islower()
    return number > 999 or (length > 2 and (number > 20 or rating[0] == "?"))


def trait_name(name: str) -> str:
    """`Health trait` is a way to name a trait that would be taken for something else."""
    if len(name) > len(" trait") and name.lower().endswith(" trait"):
        return name[: -len(" trait")]
    return name
