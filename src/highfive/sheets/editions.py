"""Which rules a sheet or an adventure is read under, and which others a sheet would fit."""

import os
from pathlib import Path
from typing import Literal, NamedTuple

from highfive import limits
from highfive.errors import HighFiveError, RatingError, SheetError
from highfive.rules import ratings
from highfive.rules.edition import Edition, edition, editions, find_edition, house_rules
from highfive.sheets.blocks import Placed
from highfive.sheets.guess.outline import SheetLayout
from highfive.sheets.sheet import Notice
from highfive.text import fold, listed, parsed_file, quote


class Chosen(NamedTuple):
    rules: Edition
    file: Path | None = None
    """The file of house rules, if they came from one."""


def read_rules(name: str | os.PathLike[str]) -> Edition:
    """An edition by name, or house rules from a file."""
    path = Path(name)
    if shipped := find_edition(str(name)):
        return shipped
    if path.suffix.lower() != ".toml" and not os.path.exists(path):  # noqa: PTH110 (never raises)
        return edition(str(name))
    return parsed_file(path, limits.RULES_BYTES, house_rules)


def choose(
    stated: Placed | None,
    forced: Edition | None,
    default: Edition | None,
    folder: Path | None,
    notices: list[Notice],
    what: Literal["sheet", "adventure"],
) -> Chosen:
    """`forced`, or else the rules that the file has `stated`, or else `default`.

    A file may name house rules that lie in its `folder`. Pasted text has no folder.
    """
    if stated is None:
        return Chosen(forced or default or edition())
    named, block = stated.item.value, stated.block
    own = find_edition(named)
    if forced and own and own.unit != forced.unit:
        unit = "stars" if forced.unit == "stars" else "targets"
        text = f"The {what} is for {own.name}, but its numbers are read as {unit}."
        notices.append(Notice(block.number, text))
    if rules := forced or own:
        return Chosen(rules)
    if default and fold(named) == fold(default.name):
        return Chosen(default)
    is_beside = folder is not None and os.path.isfile(folder / named)  # noqa: PTH113 (never raises)
    try:
        if not is_beside and not named.lower().endswith(".toml"):
            return Chosen(edition(named))
        if folder:
            return Chosen(read_rules(folder / named), folder / named)
    except HighFiveError as error:
        raise block.refusal(f"{error} For house rules, name their .toml file.") from None
    if default is None:
        one = "an adventure" if what == "adventure" else "a sheet"
        raise block.refusal(f"Only {one} in a file can name another file. Pass the rules in.")
    text = f"The {what} names the file {named}, but is read under {default.name}."
    notices.append(Notice(block.number, text))
    return Chosen(default)


def with_editions_that_fit(
    error: SheetError, outline: SheetLayout, rules: Edition, forced: bool
) -> SheetError:
    """The refusal of a rating, with any editions that every rating on the sheet would fit."""
    said = (placed.item for owner in outline.characters for placed in owner.placed)
    values = {item.value for item in said if item.kind == "trait" and not item.optional}
    fitting = [other.name for other in editions() if other != rules and _fits(values, other)]
    if not fitting:
        return SheetError(str(error), error.line, error.fix)
    line = quote(f"Rules: {fitting[-1]}")
    if forced:
        how = "read it under those rules"
    elif outline.rules:
        how = f"change line {outline.rules.block.number} to {line}"
    else:
        how = f"add the line {line}"
    more = f"The sheet does not fit {rules.name}, but it fits {listed(fitting)}: {how}."
    return SheetError(f"{error} {more}", error.line, error.fix)


def _fits(values: set[str], rules: Edition) -> bool:
    try:
        for value in values:
            ratings.parse_trait(rules, value)
    except RatingError:
        return False
    return True
