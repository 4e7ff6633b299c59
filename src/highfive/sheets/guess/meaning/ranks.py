"""A rating and then the traits that have it: `★★★: Haggling, Notice` or `Good (+3): Lore`."""

import re

from highfive.rules.character import ROLE_OF
from highfive.sheets.blocks import Doubt, Item
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.guess.meaning import items, lists, names
from highfive.sheets.markup import shape
from highfive.text import fold, regex

_WORD = r"[^\W\d](?:[^\W\d]| (?=[^\W\d])){0,20}?"
_RANK = (
    rf"(?:(?P<before>{_WORD})(?: | ?(?=[(\[])))??[(\[]?(?P<rating>{items.RATING})[)\]]?"
    rf"(?: \(?(?P<after>{_WORD})\)?)??"
)
_HEADING = items.pattern(rf"{_RANK}:?")
_LIST = items.pattern(rf"{_RANK}{items.SEPARATOR}(?P<traits>[^:]++)")
_AFTER_WORD = items.pattern(rf"{_RANK}(?<=[)\]★*\d]) (?P<traits>[^:]++)")
_UNSEPARATED = items.pattern(rf"[(\[]?(?P<rating>{items.RATING})[)\]]? (?P<traits>[^:]++)")
_GROUP_BREAK = regex(r"; | \| ")
_LEADS_ON = items.pattern(r" (?:at|in|with)$")  # Okay at (1): cooking
_LONGEST = 1000


def read(text: str) -> list[Item]:
    """The traits, if every part of the text is a rating with a list after it."""
    groups = [_group(group) for group in lists.split(text, _GROUP_BREAK)]
    if not all(groups):
        return _group(text)
    return [item for group in groups for item in group]


def heading(text: str) -> str | None:
    """The rating that a line such as `Good (3):` gives to the traits below it."""
    found = _HEADING.fullmatch(shape(text))
    if not found or not _is_rank(found) or fold(found["rating"]) in words.WEAKNESS:
        return None
    return found["rating"]


def doubt(said: list[Item]) -> Doubt | None:
    """What is unsure about a line that is, or could be, a rating and its traits."""
    if len(said) == 1:
        return _doubt_about_rank(said[0])
    if len(said) < 3 or said[-1].source != said[-2].source:
        return None
    both = f"{said[-2].key} and {said[-1].key}"
    if both not in said[-1].source:
        return None
    swap = ("trait", both, f"{said[-2].key}, {said[-1].key}")
    text = "is taken as two traits. If it is one, give it a line of its own."
    return Doubt(text, both, swaps=(swap,))


def _doubt_about_rank(trait: Item) -> Doubt | None:
    """`Spiffing (3): Lore, Mime` is a trait and its description, unless Spiffing is a rank."""
    listed = _traits(trait.description) if trait.description else []
    if len(listed) < 2 or not all(name.istitle() for name in listed):
        return None
    swap = ("trait", trait.source, f"{trait.value}: {trait.description}")
    return Doubt(f"is taken to describe {trait.key}.", trait.description, "trait", swaps=(swap,))


def _group(text: str) -> list[Item]:
    if len(text) > _LONGEST:
        return []
    typed = shape(text)
    if found := _LIST.fullmatch(typed) or _after_word(typed):
        listed = _traits(text[found.start("traits") :])
        has_word = bool(found["before"] or found["after"])
        fights = len(listed) > 1 and any(fold(name) in ROLE_OF for name in listed)
        if not (_is_rank(found) or fights) or fold(found["rating"]) in words.WEAKNESS:
            return []
        if (
            has_word
            and not _LEADS_ON.search(found["before"] or "")
            and len(listed) == 1
            and listed[0][0].islower()
        ):
            return []  # Veteran (3): two wars
    elif found := _UNSEPARATED.fullmatch(typed):
        listed = _traits(text[found.start("traits") :])
        if found["rating"][0].isalnum() and not all(name[0].isupper() for name in listed):
            return []  # 3 swords, a map
        if len(listed) == 1 and not re.search("[★*]", found["rating"]):
            return []
    else:
        return []
    if re.fullmatch(r"\d{3,}|\?+", found["rating"]):
        return []
    return [Item("trait", found["rating"], name, source=text) for name in listed]


def _after_word(typed: str) -> re.Match[str] | None:
    """`Good (+3) Lore, Notice` needs no colon, if its first word is surely a rank."""
    found = _AFTER_WORD.fullmatch(typed)
    if not found or not found["before"] or not _is_rank(found):
        return None
    return None if fold(found["before"]) in words.FACTS else found  # Level 3 Wizard


def _is_rank(found: re.Match[str]) -> bool:
    said = (fold(word) for word in (found["before"], found["after"]) if word)
    return all(word in words.RANKS or _LEADS_ON.sub("", word) in words.RANKS for word in said)


def _traits(text: str) -> list[str]:
    """The names in a list, or nothing if it reads as a sentence or has ratings of its own."""
    listed = lists.pieces(text.removesuffix("."))
    if not listed or names.has_figures(text) or text[-1] in "!?" or " - " in shape(text):
        return []
    if len(listed) > 1:
        listed[-1:] = filter(None, re.split(r"(?:^| )(?:and|&) ", listed[-1], maxsplit=1))
    same_case = len({name[0].islower() for name in listed[1:]}) < 2
    short = all(len(name.split()) <= 4 and name[0].isalpha() for name in listed)
    sentence = listed[0][0].isupper() and listed[-1][0].islower() and " " in listed[-1]
    return listed if same_case and short and not sentence else []
