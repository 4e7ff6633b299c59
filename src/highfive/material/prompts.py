"""A few words to spark an idea, for when there is no GM to say what happens next."""

from highfive.material.genres import pick, word_lists
from highfive.rules.dice import Dice

_PATTERNS = (
    ("actions", "things"),
    ("qualities", "things"),
    ("actions", "qualities", "things"),
    ("actions", "qualities", "things"),
)


def prompt(genre: str, dice: Dice) -> str:
    """Two or three words, such as `Follow stolen bell`, to read as the story suggests."""
    words = word_lists(genre, "prompts")
    return " ".join(pick(words[kind], dice) for kind in pick(_PATTERNS, dice)).capitalize()
