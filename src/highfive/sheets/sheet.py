"""What a sheet file holds, whatever its layout."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Struct, structs

from highfive import limits
from highfive.errors import AmbiguousError, LimitError, SheetError
from highfive.fields import about
from highfive.rules import names
from highfive.rules.character import Character
from highfive.rules.edition import Edition
from highfive.text import near_miss, quote

FORMAT = 1
UNNAMED = "Unnamed"
"""The name of a character whose sheet gives none."""


class Alternative(Struct, frozen=True):
    """One thing that a line could be meant as, and how to say that so that it needs no guess."""

    kind: Annotated[str, about("A short fixed word, such as `trait` or `card`.")]
    label: Annotated[str, about("For a button.")]
    fix: Annotated[str, about("What to put in place of the whole line. It may be several lines.")]


class LineRead(Struct, frozen=True):
    """What a line was taken for, or the part of an adventure that begins on it."""

    line: Annotated[int, about("Counted from 1.")]
    kind: Annotated[str, about("As that of a choice.")]
    choices: Annotated[tuple[Alternative, ...], about("What else it could be made.")]


class Notice(Struct, frozen=True):
    """Something that the reader assumed or did not understand."""

    line: Annotated[
        int | None, about("Its line, counted from 1, or None if it is about the whole file.")
    ]
    text: Annotated[str, about("What the line was taken for, and how to say otherwise.")]
    fix: Annotated[
        str | None, about("A whole line to put in its place, if one is known to work.")
    ] = None
    code: Annotated[
        Literal["", "no_attack", "no_rating"],
        about("Its kind, for those that a program may want to treat apart."),
    ] = ""
    choices: Annotated[
        tuple[Alternative, ...], about("The likely meanings of its line, likeliest first.")
    ] = ()

    def __str__(self) -> str:
        return self.text if self.line is None else f"Line {self.line}: {self.text}"


class Sheet(Struct, frozen=True):
    """One character or several, and the rules that they were read under."""

    rules: Edition
    characters: tuple[Character, ...]
    title: str = ""
    notes: tuple[str, ...] = ()
    states_rules: bool = False
    """Whether the file itself names its rules."""
    rules_file: Path | None = None
    """The house-rules file that it names, if any."""
    notices: tuple[str, ...] = ()
    """What the reader assumed or did not understand. Show these to whoever gave the file."""
    notice_records: tuple[Notice, ...] = ()
    """The same notices, each with its line and its fix apart."""

    def with_notices(self, notices: Iterable[Notice]) -> "Sheet":
        """The sheet with these as its notices."""
        records = in_order(notices)
        return structs.replace(self, notices=tuple(map(str, records)), notice_records=records)

    def character(self, name: str | None = None) -> Character:
        """The character that someone means by `name`, or the only one."""
        everyone = names.some_names(self.characters)
        if name is None:
            if len(self.characters) > 1:
                raise AmbiguousError(f"The sheet holds {everyone}. Say who.")
            return self.characters[0]
        found = names.find(name, self.characters)
        if found is None:
            miss = near_miss(name, (character.name for character in self.characters))
            fix = f"Did you mean {miss}?" if miss else f"Pick one of {everyone}."
            raise SheetError(f"Nobody on the sheet is called {quote(name)}. {fix}")
        return found


def in_order(notices: Iterable[Notice]) -> tuple[Notice, ...]:
    """Each of these notices once, in the order of their lines."""
    return tuple(sorted(dict.fromkeys(notices), key=lambda notice: notice.line or 0))


def named_apart(
    model: Character, copies: int, namer: names.Namer, line: int, notices: list[Notice]
) -> list[Character]:
    """A character's copies, with names that `namer` has not yet given out."""
    made = [model.replace(name=namer.unique(model.name, copies > 1)) for _ in range(copies)]
    if copies == 1 and made[0].name != model.name:
        text = f"Another {model.name}, now {made[0].name}. Rename one, or give a count."
        notices.append(Notice(line, text))
    return made


def check_count(characters: int) -> None:
    """Refuse a sheet with too many characters."""
    if characters > limits.CHARACTERS:
        raise LimitError(f"A sheet holds at most {limits.CHARACTERS:,} characters. Split it.")


def check_format(version: object) -> None:
    """Refuse a sheet from a later release."""
    if str(version).removesuffix(".0") != str(FORMAT):
        raise SheetError(
            f"This sheet has format {quote(str(version))}, and this release reads {FORMAT}. "
            "If the file is newer, upgrade High Five."
        )
