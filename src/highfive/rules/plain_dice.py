"""Dice that are only thrown and added up, such as `3d8+2`. A six is a six, and nothing succeeds."""

import re
import unicodedata

from highfive import limits
from highfive.errors import LimitError, RatingError
from highfive.rules.dice import Dice
from highfive.rules.record import Record
from highfive.text import fold, quote, regex, tidy

_TENS_AND_UNITS = 66
_LONGEST = 60
_DASHES = str.maketrans("−–—‐‑", "-----")
_TYPED = re.compile(
    r"(?P<count>[0-9]+)? ?d ?(?P<sides>[0-9]+|%|00)(?P<bonus>(?: ?[+-] ?[0-9]+)*)", re.IGNORECASE
)
_LIKE_DICE = regex(r"(?<!\w)\d* ?d ?[\d%]|^\d+ ?df?[ \d+-]*$|^\d+[^\W\dx_]\d")


def looks_like_dice(text: str) -> bool:
    """True of `1d20` anywhere, and of `4dF`, `3d+2` and `2w6`. `R2D2` and `3D Printing` are not."""
    return _LIKE_DICE.search(fold(unicodedata.normalize("NFKC", text))) is not None


def refuse_as_trait(typed: str, instead: str) -> None:
    """Keep dice from being rolled as an unlisted trait. `instead` says where to throw them."""
    if looks_like_dice(typed):
        raise RatingError(
            f"{quote(typed)} looks like dice, and is no trait on the sheet. {instead}"
        )


class Thrown(Record, frozen=True):
    """What plain dice showed, and what that comes to."""

    faces: tuple[int, ...]
    total: int


class PlainDice(Record, frozen=True):
    """Some dice of one kind, and a number to add. `d66` is two dice read as tens and units."""

    count: int
    sides: int
    bonus: int = 0

    def __post_init__(self) -> None:
        if self.count < 1 or self.sides < 2:
            raise RatingError(
                f"{self} cannot be thrown. Give at least one die of at least two sides, such as d6."
            )
        for value, most, what in (
            (self.count, limits.PLAIN_DICE, "dice"),
            (self.sides, limits.DIE_SIDES, "sides to a die"),
            (abs(self.bonus), limits.DICE_BONUS, "added or taken away"),
        ):
            if value > most:
                raise LimitError(f"{self} is over the limit of {most:,} {what}. Give fewer.")
        if self.sides == _TENS_AND_UNITS and self.count > 1:
            raise RatingError(
                f"{self} cannot be thrown, since d66 is two dice read as tens and units. "
                "Throw one d66 at a time."
            )

    def __str__(self) -> str:
        count = "" if self.count == 1 else str(self.count)
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{count}d{self.sides}{bonus}"

    @classmethod
    def parse(cls, text: str) -> "PlainDice":
        """Dice as people type them: `d6`, `3D8 + 2`, `d66`, `d100` or `d%`."""
        plain = unicodedata.normalize("NFKC", tidy(text)).translate(_DASHES).strip("`. ")
        found = _TYPED.fullmatch(plain) if len(plain) <= _LONGEST else None
        if not found:
            raise RatingError(f"Cannot read the dice {quote(text)}. {_advice(plain)}")
        sides = 100 if found["sides"] in ("%", "00") else int(found["sides"])
        bonuses = re.findall(r"[+-][0-9]+", found["bonus"].replace(" ", ""))
        return cls(int(found["count"] or 1), sides, sum(map(int, bonuses)))

    def throw(self, dice: Dice) -> Thrown:
        if self.sides == _TENS_AND_UNITS:
            tens, units = dice.face(), dice.face()
            return Thrown((tens, units), 10 * tens + units + self.bonus)
        faces = tuple(dice.below(self.sides) + 1 for _ in range(self.count))
        return Thrown(faces, sum(faces) + self.bonus)


def _advice(typed: str) -> str:
    if re.fullmatch(r"[1-9][0-9]{0,2}", typed) and typed != "1":
        return f"For one die of {typed} sides, type d{typed}."
    if len(re.findall(r"d ?[0-9%]", typed, re.IGNORECASE)) > 1:
        return "Throw one kind of die at a time, such as 3d8+2."
    return "Type them like d6, 3d8+2, d66 or d100."
