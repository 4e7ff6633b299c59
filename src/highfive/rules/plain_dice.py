"""Dice that are only thrown and added up, such as `3d8+2`. A six is a six, and nothing succeeds."""

import re
import unicodedata
from collections.abc import Sequence

from highfive import limits
from highfive.errors import LimitError, RatingError
from highfive.rules.dice import Dice
from highfive.rules.record import Record
from highfive.text import fold, quote, regex, tidy

_READ_AS_DIGITS = (66, 666)
_LONGEST = limits.RATING
_DASHES = str.maketrans("−–—‐‑", "-----")
_TERM = regex(
    r" ?(?P<signs>(?:[+-] ?){1,2})"
    r"(?:(?P<count>[0-9]+)? ?d ?(?P<sides>[0-9]+|%)"
    r"(?: ?(?P<rule>k[hl]?|d[hl]) ?(?P<how_many>[0-9]+)?)?|(?P<number>[0-9]+))",
    re.IGNORECASE,
)
_DIE = r"\d{0,3}d(?:\d{1,4}|%)(?:(?:k[hl]?|d[hl])\d{0,3})?(?=x\d|\W|$)"
_BONUS = r"(?: \+ |[+-]{1,2})\d{1,4}(?![\w%])"
IN_TEXT = rf"(?<![\w.])(?:\d{{1,4}}\+)?{_DIE}(?:(?: ?\+ ?|-){_DIE}|{_BONUS})*+"
"""Dice among words. A dash with spaces round it is punctuation there, and no minus."""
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
    """Every die that was thrown, kept or not."""
    total: int


class PlainDice(Record, frozen=True):
    """Dice of one kind, any `others` after them, and a number to add.

    `d66` and `d666` are ordinary dice, read as digits.
    """

    count: int
    sides: int
    bonus: int = 0
    keep: int | None = None
    """How many of these dice count: the highest, unless `keeps_lowest`."""
    keeps_lowest: bool = False
    subtracted: bool = False
    others: "tuple[PlainDice, ...]" = ()

    def __post_init__(self) -> None:
        if self.count < 1 or self.sides < 2:
            raise RatingError(
                f"{self} cannot be thrown. Give at least one die of at least two sides, such as d6."
            )
        for value, most, what in (
            (sum(kind.count for kind in self.kinds), limits.PLAIN_DICE, "dice"),
            (self.sides, limits.DIE_SIDES, "sides to a die"),
            (abs(self.bonus), limits.DICE_BONUS, "added or taken away"),
        ):
            if value > most:
                raise LimitError(f"{self} is over the limit of {most:,} {what}. Give fewer.")
        if self.sides in _READ_AS_DIGITS and self.count > 1:
            raise RatingError(
                f"{self} cannot be thrown, since d{self.sides} is dice read as digits. "
                f"Throw one d{self.sides} at a time."
            )
        if self.keep is not None and not 0 < self.keep <= self.count:
            raise RatingError(
                f"{self} cannot be thrown. Keep at least one die, and no more than are thrown, "
                "as in 4d6kh3."
            )

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return "".join(kind._as_term() for kind in self.kinds).removeprefix("+") + bonus

    @property
    def kinds(self) -> "tuple[PlainDice, ...]":
        """Each kind of die in the sum, in order."""
        return (self, *self.others)

    @property
    def sizes(self) -> list[int]:
        """The sides of each die of this kind, as they are really thrown."""
        if self.sides in _READ_AS_DIGITS:
            return [6] * len(str(self.sides))
        return [self.sides] * self.count

    @classmethod
    def parse(cls, text: str) -> "PlainDice":
        """Dice as people type them: `d6`, `3D8 + 2`, `9+2d6`, `d20+d4`, `4d6kh3` or `d%`."""
        plain = unicodedata.normalize("NFKC", tidy(text)).translate(_DASHES).strip("`. ")
        signed = plain if plain.startswith(("+", "-")) else f"+{plain}"
        terms = list(_TERM.finditer(signed)) if len(plain) <= _LONGEST else []
        kinds = [_kind_of(term) for term in terms if term["sides"]]
        if not kinds or "".join(term[0] for term in terms) != signed:
            raise RatingError(f"Cannot read the dice {quote(text)}. {_advice(plain)}")
        numbers = (term for term in terms if term["number"])
        bonus = sum(int(term["number"]) * (-1 if _is_minus(term) else 1) for term in numbers)
        return kinds[0]._in_a_sum(bonus, tuple(kinds[1:]))

    def throw(self, dice: Dice) -> Thrown:
        faces: list[int] = []
        total = self.bonus
        for kind in self.kinds:
            if kind.sides in _READ_AS_DIGITS:
                shown = [dice.face() for _ in kind.sizes]
            else:
                shown = [dice.below(size) + 1 for size in kind.sizes]
            faces += shown
            total += kind.value_of(shown)
        return Thrown(tuple(faces), total)

    def value_of(self, faces: Sequence[int]) -> int:
        """What the dice of this kind add to the total, if they show these faces."""
        if self.sides in _READ_AS_DIGITS:
            value = int("".join(map(str, faces)))
        else:
            value = sum(sorted(faces, reverse=not self.keeps_lowest)[: self.keep])
        return -value if self.subtracted else value

    def _in_a_sum(self, bonus: int, others: "tuple[PlainDice, ...]") -> "PlainDice":
        """`replace` would not check the limits."""
        kept = self.keep, self.keeps_lowest
        return PlainDice(self.count, self.sides, bonus, *kept, self.subtracted, others)

    def _as_term(self) -> str:
        count = "" if self.count == 1 else str(self.count)
        kept = "" if self.keep is None else f"k{'l' if self.keeps_lowest else 'h'}{self.keep}"
        return f"{'-' if self.subtracted else '+'}{count}d{self.sides}{kept}"


def _kind_of(term: re.Match[str]) -> PlainDice:
    count, rule = int(term["count"] or 1), (term["rule"] or "").lower()
    sides = 100 if term["sides"] in ("%", "00") else int(term["sides"])
    keep = int(term["how_many"] or 1) if rule else None
    if keep is not None and rule.startswith("d"):  # To drop the lowest is to keep the highest.
        keep = count - keep
    keeps_lowest = rule in ("kl", "dh")
    return PlainDice(count, sides, keep=keep, keeps_lowest=keeps_lowest, subtracted=_is_minus(term))


def _is_minus(term: re.Match[str]) -> bool:
    return term["signs"].count("-") == 1


def _advice(typed: str) -> str:
    if re.fullmatch(r"[1-9][0-9]{0,2}", typed) and typed != "1":
        return f"For one die of {typed} sides, type d{typed}."
    return "Type them like d6, 3d8+2, d20+d4, 4d6kh3 or d66."
