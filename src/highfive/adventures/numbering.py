"""The numbers that encounters are listed with, which must not clash with their authors' own."""

from collections.abc import Sequence

from highfive.text import regex

_OWN_NUMBER = regex(
    r"""(?x)
    (?: [^\W\d]+ \.? \s+ )?                 # Perhaps a word, such as Room
    [(\[\#§]?
    (?: [^\W\d]{0,2} -? \d+ [a-z]? \b       # 3, 12b, A1 or B-2
      | [IVX]+ (?: [.:)\]] | \s[-–—] | $ )  # IV.
      | [A-Za-z] [.:)\]] \s                 # B)
    )"""
)


def have_own_numbers(names: Sequence[str]) -> bool:
    """Whether any of an adventure's headings is numbered. The rest then get no number either."""
    return any(_OWN_NUMBER.match(name) for name in names)


def numbers(names: Sequence[str]) -> list[int | None]:
    """What to put before each of an adventure's encounters, if anything."""
    if have_own_numbers(names):
        return [None] * len(names)
    return list(range(1, len(names) + 1))


def headings(names: Sequence[str]) -> list[str]:
    numbered = zip(numbers(names), names, strict=True)
    return [f"{number}. {name}" if number else name for number, name in numbered]
