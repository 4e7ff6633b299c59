"""Lines that may mean someone whom the campaign has, and the questions to ask about them."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from highfive.adventures import choices, sides
from highfive.adventures.lines import Line
from highfive.rules.names import person_key
from highfive.sheets.sheet import Notice
from highfive.text import near_miss, quote

_MOST_WORDS_IN_A_NAME = 5


def name_and_rest(text: str) -> tuple[str, str]:
    """`Pim - a bard` as `Pim` and `a bard`. A comma before a capital may be between two names."""
    end = re.search(r": | [—–-] |—|, (?=[^\W\dA-Z])| (?=\((?![x×]?\d+\)))", text)
    return (text[: end.start()], text[end.end() :]) if end else (text, "")


def perhaps_meant(name: str, names: Iterable[str]) -> str | None:
    """The name that has all of these words, or else one that begins alike and is nearly this."""
    folded, known = person_key(name), {person_key(each): each for each in names}
    fuller = (whole for key, whole in known.items() if set(folded.split()) <= set(key.split()))
    alike = (whole for key, whole in known.items() if key[:1] == folded[:1])
    return known.get(folded) or next(fuller, None) or near_miss(name, alike)


def offers_to_bring_in(
    lines: Sequence[Line], people: Collection[str], in_the_cast: Iterable[str]
) -> Iterator[Notice]:
    """A notice for each item of an encounter's notes that opens with one of these people."""
    settled = set(map(person_key, in_the_cast))
    for line in lines if people else ():
        if line.kind != "text" or not line.listed or line.taken or line.stays:
            continue
        name, _ = name_and_rest(line.words.removesuffix("."))
        is_short = len(name.split()) <= _MOST_WORDS_IN_A_NAME
        if not (is_short and name[:1].isupper() and sides.could_be_name(name)):
            continue
        meant = perhaps_meant(name, people)
        if meant and person_key(meant) not in settled:
            settled.add(person_key(meant))
            text = f"{quote(line.words)} is kept in the notes. Is {meant} in this encounter?"
            yield choices.offer_to_bring_in(line, meant, text)
