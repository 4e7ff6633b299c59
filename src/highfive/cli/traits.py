"""A task from the command line: a typed rating, or a trait on a sheet."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from highfive.cli import options
from highfive.errors import AmbiguousError, HighFiveError
from highfive.rules import names, ratings
from highfive.rules.edition import Edition, Task
from highfive.rules.plain_dice import refuse_as_trait
from highfive.rules.typed_trait import split_modifiers
from highfive.text import did_you_mean, fold, quote, tidy

if TYPE_CHECKING:
    from highfive.rules.character import Character


class NamedTask(NamedTuple):
    """A task and, if it comes from a sheet, whose trait it is."""

    task: Task
    who: str | None = None
    trait: str | None = None
    listed: bool = True
    remarks: tuple[str, ...] = ()
    """How the names were matched, where that is not obvious."""

    def heading(self) -> list[str]:
        return [f"{self.who}: {self.trait}", *self.remarks] if self.who else []

    def as_json(self) -> dict[str, object]:
        return {"who": self.who, "trait": self.trait, "listed": self.listed} if self.who else {}


def task_from_words(
    rules: Edition | None, words: Sequence[str], sheet_file: Path | None, who: str | None
) -> NamedTask:
    if sheet_file is None:
        if who is not None:
            raise HighFiveError("--who picks a character from a sheet. Add --sheet FILE.")
        return NamedTask(options.typed_task(rules, words))
    sheet = options.load_sheet(sheet_file, rules)
    if who is None and len(sheet.characters) > 1:
        everyone = names.some_names(sheet.characters)
        raise AmbiguousError(f"The sheet holds {everyone}. Say who, with --who NAME.")
    character = sheet.character(who)
    asked = from_character(sheet.rules, character, words)
    if who is not None and fold(who) != fold(character.name):
        return asked._replace(remarks=(f"{quote(who)} matches {character.name}.", *asked.remarks))
    return asked


def from_character(rules: Edition, character: Character, words: Sequence[str]) -> NamedTask:
    options.check_words(words)
    name, modifiers = split_modifiers(character, tidy(" ".join(words)))
    rungs = ratings.parse_modifiers(rules, modifiers)
    trait = character.trait(name)
    if trait is None:
        refuse_as_trait(name, "Throw it with `highfive dice`.")
        hint = did_you_mean(name, (each.name for each in character.traits))
        remark = f"{quote(name)} is unlisted on {character.name}'s sheet, so it rolls at 0."
        remarks = (remark + hint,)
        return NamedTask(rules.task_at(0, rungs), character.name, name, False, remarks)
    matched = () if fold(name) == fold(trait.name) else (f"{quote(name)} matches {trait.name}.",)
    return NamedTask(rules.task_at(trait.target, rungs), character.name, trait.name, True, matched)
