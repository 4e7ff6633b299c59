"""The marks that say whose side a character is on, such as the `(ally)` of `Osk (ally)`."""

import re
from typing import Literal

from highfive.rules.names import split_number
from highfive.sheets.guess import stats
from highfive.sheets.guess.vocabulary import word_set
from highfive.sheets.markup import key, shape
from highfive.text import regex, tidy

CastList = Literal["foes", "allies", "bystanders"]
Mark = CastList | Literal["unsure"]

FOES = word_set(
    "foe, foes, enemy, enemies, hostile, hostiles, villain, villains, monster, monsters, "
    "opponent, opponents, opposition, adversary, adversaries, boss, minion, minions, "
    "recurring villain"
)
ALLIES = word_set(
    "ally, allies, an ally, allied, friend, friends, friendly, friendlies, helper, helpers, "
    "companion, companions, on our side, on the heroes side, on their side, with the heroes, "
    "friendly npc, friendly npcs, allied npc, allied npcs, npc ally"
)
BYSTANDERS = word_set(
    "bystander, bystanders, a bystander, neutral, neutrals, civilian, civilians, noncombatant, "
    "noncombatants, non combatant, non combatants, innocent, innocents, hostage, hostages, "
    "onlooker, onlookers, neutral npc, neutral npcs"
)
MARKS: dict[str, Mark] = {
    **dict.fromkeys(FOES, "foes"),
    **dict.fromkeys(ALLIES, "allies"),
    **dict.fromkeys(BYSTANDERS, "bystanders"),
    **dict.fromkeys(word_set("npc, npcs, people"), "unsure"),
}
WRITTEN: dict[CastList, str] = {"foes": " (foe)", "allies": " (ally)", "bystanders": " (bystander)"}
"""Each mark as we write it after a name."""

_WORDS = sorted((word.replace(" ", "'?[ -]") for word in MARKS), key=len, reverse=True)
_WORD = regex(rf"\b(?:{'|'.join(_WORDS)})\b", re.IGNORECASE)
# A place is sought with the letters of each mark's word blanked out. So the long list of words is
# compiled once, and not once for each place, which would slow every command that reads a sheet.
_BLANK = "\0"
_MARK = rf"(?:(?:side|role|team|allegiance|attitude): ?)?(?P<mark>{_BLANK}+)"
_PLACES = tuple(
    regex(pattern, re.IGNORECASE)
    for pattern in (
        rf" ?[(\[]{_MARK}[)\]]",
        rf"(?<=[(\[]){_MARK}[,;] ?",
        rf"(?:[,;] |(?<=[\d★*])\. | [—–-] ){_MARK}(?= ?(?:[,;:)\]]|[—–-] |\.?$))",
        rf"(?<=: ){_MARK}[,;.] ",
        rf" #{_MARK}",
        rf"^{_MARK}(?::| [—–-]) ",
        rf"^(?=side|role|team){_MARK}$",
    )
)


def without_mark(text: str) -> tuple[str, Mark | None]:
    """`Osk (ally): Attack ★` as `Osk: Attack ★`, and its mark."""
    typed = shape(text).replace("’", "'")
    blanked = _WORD.sub(lambda word: _BLANK * len(word[0]), typed)
    if blanked == typed:
        return text, None
    for place in _PLACES:
        found = place.search(blanked)
        if not found:
            continue
        word = typed[found.start("mark") : found.end("mark")]
        rest = tidy(text[: found.start()] + text[found.end() :])
        is_the_name = found.start() == 0 and stats.is_data(rest)  # Villain: Attack ★★
        return (text if is_the_name else rest), MARKS.get(key(word))
    return text, None


def bare_name(name: str) -> tuple[str, Mark | None]:
    """A name without its mark, and the mark. A copy keeps its number: `Osk, ally 2` is `Osk 2`."""
    bare, mark = without_mark(name)
    stem, number = split_number(name)
    if mark is None and number is not None:
        bare, mark = without_mark(stem)
        bare = f"{bare} {number}"
    return (bare, mark) if mark and bare else (name, None)


def could_be_foe(name: str) -> bool:
    return bare_name(name)[1] not in ("allies", "bystanders")
