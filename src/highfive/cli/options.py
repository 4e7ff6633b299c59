"""Options and arguments that several commands share."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click
from click.shell_completion import CompletionItem

from highfive.cli import output
from highfive.errors import HighFiveError, RatingError, SheetError
from highfive.rules import ratings
from highfive.rules.dice import Dice, Die, parse_throw, throw_all
from highfive.rules.edition import NAMES, Edition, Task, edition, find_edition
from highfive.text import did_you_mean, quote

if TYPE_CHECKING:
    from highfive.sheets.sheet import Sheet

FILE = click.Path(path_type=Path, readable=False)
# Lets `-1` through as an argument.
TAKES_MODIFIERS = {"ignore_unknown_options": True}


class VersusCommand(click.Command):
    """Modifiers typed after `--vs RATING` belong to that rating."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if "--vs" in args:
            rating = args.index("--vs") + 1
            while rating + 1 < len(args) and _is_modifier(args[rating + 1]):
                modifier = args.pop(rating + 1)
                args[rating] += f" {modifier}"
        return super().parse_args(ctx, args)


def _is_modifier(word: str) -> bool:
    """Whether a word starts with a sign, and is neither `-h` nor a long option."""
    return re.match(r"[+-](?![-h])", ratings.plain(word)) is not None


class RulesType(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    name = "NAME|FILE"

    def convert(self, value: str, param: object, ctx: click.Context | None) -> Edition:
        if shipped := find_edition(value):
            return shipped
        from highfive.sheets.read import read_rules

        if ctx:
            ctx.meta["rules_file"] = Path(value)
        return read_rules(value)

    def shell_complete(self, ctx: object, param: object, incomplete: str) -> list[CompletionItem]:
        names = [CompletionItem(name) for name in NAMES if name.startswith(incomplete)]
        return names or [CompletionItem(incomplete, type="file")]


rules = click.option("--rules", type=RulesType(), help="An edition, or a house-rules file.")
json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
csv = click.option("--csv", "as_csv", is_flag=True, help="Print the table as CSV.")
out = click.option("-o", "--output", "out", type=FILE, metavar="FILE", help="Write to this file.")
force = click.option("--force", is_flag=True, help="Replace a file that already exists.")
seed = click.option("--seed", type=int, metavar="N", help="Make the dice repeatable.")
dice = click.option(
    "--dice",
    "faces",
    metavar="A,B",
    help="The faces that you threw, one for each die. 0 is the one that counts as zero.",
)
sheet = click.option(
    "--sheet", "sheet_file", type=FILE, metavar="FILE", help="Use a trait from this sheet."
)
who = click.option("--who", metavar="NAME", help="Which character, if the sheet has several.")


def one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise HighFiveError("--json and --csv both want standard output. Pick one.")


class Formats(NamedTuple):
    """How an answer is wanted, besides or instead of as text."""

    as_json: bool
    as_csv: bool
    plot: Path | None
    force: bool


def tabular(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command --rules, and the options that it gets together as `formats`."""

    @rules
    @json
    @csv
    @click.option("--plot", type=FILE, metavar="FILE", help="Also draw a chart: .svg or .png.")
    @force
    @wraps(command)
    def checked(as_json: bool, as_csv: bool, plot: Path | None, force: bool, **given: Any) -> None:
        one_format(as_json, as_csv)
        if plot and plot.suffix.lower() not in (".svg", ".png", ""):
            name = plot.with_suffix(".svg").name
            raise HighFiveError(f"Charts are SVG or PNG. Name the file {name}.")
        command(formats=Formats(as_json, as_csv, plot, force), **given)

    return checked


def throw(
    faces: str | None, dice: Sequence[Die], source: Dice, seeded: bool = False
) -> tuple[int, ...]:
    """The dice that were typed, or else thrown ones."""
    if faces is not None and seeded:
        raise HighFiveError("--dice gives the faces, so --seed has nothing to do. Drop one.")
    if faces is None:
        return throw_all(source, [die.size for die in dice])
    return parse_throw(faces, dice)


def check_words(words: Sequence[str]) -> None:
    """Refuse a mistyped option, and stars that a shell turned into file names."""
    for word in words:
        if re.match(r"--[^\W\d]", word):
            known = [name for p in click.get_current_context().command.params for name in p.opts]
            hint = did_you_mean(word, (name for name in known if name.startswith("--")))
            raise HighFiveError(f"There is no option {quote(word)}.{hint} See --help.")
    if words and any(map(os.path.lexists, words)):
        everything = {path.name for path in Path().glob("[!.]*")}
        if len(everything) > 1 and everything <= set(words):
            raise _stars_became_files()


def _stars_became_files() -> RatingError:
    return RatingError(
        "Your shell turned the * into file names. Put stars in quotes ('***'), or type a number."
    )


def typed_task(chosen: Edition | None, words: Sequence[str]) -> Task:
    """A rating and its modifiers, from the command line."""
    check_words(words)
    try:
        return (chosen or edition()).task(" ".join(words))
    except RatingError as error:
        if any(map(os.path.lexists, words)):
            raise _stars_became_files() from None
        if words[0].isalpha():
            raise RatingError(f"{error} To use a trait by name, add --sheet FILE.") from None
        raise


def load_sheet(
    path: Path, chosen: Edition | None, default: Edition | None = None, foes: bool = False
) -> Sheet:
    """The sheet in a file, on standard input (`-`), or of a ready party, with its notices shown."""
    loaded = read_quietly(path, chosen, default, foes)
    output.notices(loaded.notices)
    return loaded


def read_quietly(
    path: Path, chosen: Edition | None, default: Edition | None = None, foes: bool = False
) -> Sheet:
    from highfive import limits
    from highfive.sheets import read

    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limits.SHEET_BYTES + 1)
            return read.parse_sheet(data, chosen, default=default, foes=foes)
        return read.read_sheet(path, chosen, default=default, foes=foes)
    except SheetError as error:
        # Where the library advises a `Rules:` line, the command has a second way.
        if advised := re.search(r'"Rules: ([\w-]+)"\.$', str(error)):
            raise SheetError(f"{error} Or use --rules {advised[1]}.", error.line) from None
        raise


def port(default: int) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The --port of a command that runs a server."""
    return click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=default,
        show_default=True,
        metavar="N",
        help="0 takes any free port.",
    )
