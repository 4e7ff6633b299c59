"""Dice as people write them, such as `3d6` or `d6, d8`, to and from house-rule keys."""

import re
from contextlib import suppress
from typing import Any

from highfive import limits
from highfive.errors import RulesError
from highfive.rules import ratings
from highfive.rules.dice import USUAL_DIE
from highfive.text import quote

_NUMBERS = {word: str(number) for number, word in enumerate(ratings.NUMBER_WORDS)}
_KEPT = {"kh": "highest", "kl": "lowest"}
_KEEP = re.compile(r"(?:keep )?(?:the )?(kh|kl|best|worst|highest|lowest) ?(\d*)$|keep (?:the )?2$")
_DIE = re.compile(r"(?:(\d{1,3}) ?[x×*]? ?)?d ?(\d{1,3})(?:['’]?s)?")
_BETWEEN = re.compile(r"(?:[\s,;+&/x×*.]|and|an?|dice|roll|throw)*")


def keys_for(text: str, plain: bool = False) -> dict[str, Any]:
    """The keys that some dice stand for. Unless they are `plain`, each top face counts as zero."""
    typed = " ".join(ratings.plain(text).lower().split())
    typed = re.sub(r"[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), typed)
    plain = plain or "plain" in typed
    typed = re.sub(r"plain|[()]", "", typed).strip()
    keys: dict[str, Any] = {}
    if kept := _KEEP.search(typed):
        if kept[2] not in (None, "", "2"):
            raise RulesError("a roll always keeps two dice. Write it as in 3d6 keep best 2.")
        typed, keys = typed[: kept.start()], {"keep": _KEPT.get(kept[1], kept[1] or "best")}
    if count := re.fullmatch(r"(?:roll |throw )?(\d{1,3})(?: dice)?[, ]*", typed):
        return keys | {"dice": int(count[1])}
    found = _DIE.findall(typed)
    if not found or not _BETWEEN.fullmatch(_DIE.sub("", typed)):
        moved = " Modifiers move the target, so leave them out." if "+" in typed else ""
        raise RulesError(f"cannot read {quote(text)}. Write dice such as 3d6 or d6, d8.{moved}")
    sizes = [int(size) for count, size in found for _ in range(int(count or 1))]
    if len(found) > 1 or found[0][0]:
        keys["dice"] = len(sizes)
        if not 2 <= len(sizes) <= limits.TASK_DICE:
            raise RulesError(f"a roll throws 2 to {limits.TASK_DICE} dice, not {len(sizes)}.")
    if len(set(sizes)) > 1 and len(sizes) > 2:
        raise RulesError("a pair can only be picked from dice that are alike. Write 3d6 or d6, d8.")
    for key, size in zip(("faces", "second_faces"), dict.fromkeys(sizes), strict=False):
        if not 2 <= size <= limits.FACES:
            raise RulesError(f"a die has 2 to {limits.FACES} faces, not {size}. Pick another.")
        keys[key] = [*range(1, size), size if plain else 0]
    return keys


def text_for(keys: dict[str, Any]) -> tuple[str, list[str]]:
    """The dice of these keys as they are typed, and the keys which that text stands for."""
    text, covered = _sizes_as_text(keys)
    # Said here, the way to keep goes when other dice are typed over these.
    if keys.get("dice", 2) > 2 and "keep" in keys:
        return f"{text} keep {keys['keep']}", [*covered, "keep"]
    return text, covered


def _sizes_as_text(keys: dict[str, Any]) -> tuple[str, list[str]]:
    count, second = keys.get("dice", 2), keys.get("second_faces")
    faces = keys.get("faces", list(USUAL_DIE.counts))
    text = f"d{len(faces)}, d{len(second)}" if second else f"{count}d{len(faces)}"
    dice = {"dice": count, "faces": faces} | ({"second_faces": second} if second else {})
    if (text, faces) == (f"2d{USUAL_DIE.size}", list(USUAL_DIE.counts)):
        return "", list(dice)
    # Two plain dice that are alike need only `faces`.
    for written in (text, f"plain {text}") if count > 2 or second else (text,):
        with suppress(RulesError):
            if keys_for(written) == dice:
                return written, list(dice)
    return "" if count == 2 else str(count), ["dice"]
