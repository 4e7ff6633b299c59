"""Words that may have been meant as one of the sheet's own: `Helth`, or `Life`."""

from functools import lru_cache

from highfive.text import fold

_LABELS = {
    "health": "Health",
    "hit points": "Health",
    "weapon": "Weapon",
    "armor": "Armor",
    "armour": "Armor",
    "karma": "Karma",
    "attack": "Attack",
    "defense": "Defense",
    "defence": "Defense",
    "initiative": "Initiative",
    "weakness": "Weakness",
    "weaknesses": "Weakness",
    "trouble": "Trouble",
}
_OTHER_WORDS = {
    **dict.fromkeys(("life", "lives", "lp", "hits", "wounds", "vitality", "hearts"), "Health"),
    **dict.fromkeys(("damage", "dam", "wpn", "wep"), "Weapon"),
    **dict.fromkeys(("ac", "armor class", "arm", "soak"), "Armor"),
    **dict.fromkeys(("att", "attk", "to hit"), "Attack"),
}
# One slip from a label, but far likelier to be meant as they are.
_REAL_WORDS = ("wealth", "hearth", "ardor", "ardour", "armory", "armoury", "troubled")


@lru_cache(maxsize=256)
def label_meant(word: str) -> str | None:
    """The label that a word is, is one slip away from, or is another game's word for."""
    key = fold(word)
    if key in _REAL_WORDS:
        return None
    if key in _LABELS or key in _OTHER_WORDS:
        return _LABELS.get(key) or _OTHER_WORDS[key]
    # A short word with another first letter is another word: Arma is not Karma.
    near = (known for known in _LABELS if len(known) > 5 or key[:1] == known[0])
    return next((_LABELS[known] for known in near if _one_slip_apart(key, known)), None)


def is_slip(word: str) -> bool:
    key = fold(word)
    return key not in _LABELS and key not in _OTHER_WORDS and label_meant(word) is not None


def _one_slip_apart(one: str, other: str) -> bool:
    """Whether a letter is missing, extra or wrong, or two are swapped."""
    if abs(len(one) - len(other)) > 1:
        return False
    same = 0
    while same < min(len(one), len(other)) and one[same] == other[same]:
        same += 1
    one, other = one[same:], other[same:]
    swapped = one[1:2] + one[:1] + one[2:]
    return one[1:] == other or one == other[1:] or one[1:] == other[1:] or swapped == other
