"""`highfive sheet`."""

import os
from pathlib import Path

import click
import msgspec

from highfive import wording
from highfive.cli import options, output
from highfive.errors import HighFiveError
from highfive.material.genres import GENRES
from highfive.material.heroes import random_hero
from highfive.rules.character import ROLES, Character
from highfive.rules.dice import Dice
from highfive.rules.edition import Edition, edition, is_shipped
from highfive.rules.names import Namer
from highfive.sheets.preview import preview
from highfive.sheets.sheet import Sheet
from highfive.sheets.write import FORMATS, Format, write_sheet
from highfive.text import counted

_FORMATS: dict[str, Format] = {".txt": "text", ".md": "text", ".json": "json", ".csv": "csv"}
_to = click.option(
    "--to",
    type=click.Choice(FORMATS),
    help="The format, if the file's name does not say.",
)


@click.group()
def sheet() -> None:
    """Read, convert, invent and print character sheets.

    FILE is text, Markdown, YAML, CSV, .xlsx, .ods or JSON, or - for standard input, or a ready
    party: superhero-heroes, superhero-foes, fantasy-heroes or fantasy-foes.

    \b
    Examples:
      highfive sheet show fantasy-heroes
      highfive sheet new --genre fantasy
    """


@sheet.command()
@click.argument("file", type=options.FILE)
@options.who
@options.rules
@options.json
def show(file: Path, who: str | None, rules: Edition | None, as_json: bool) -> None:
    """Show a sheet as it was understood, with the chance of each trait.

    \b
    Examples:
      highfive sheet show superhero-heroes --who brick
    """
    loaded = options.read_quietly(file, rules)
    characters = loaded.characters if who is None else [loaded.character(who)]
    if as_json:
        output.notices(loaded.notices)
        output.show_json(_as_json(msgspec.structs.replace(loaded, characters=tuple(characters))))
        return
    output.say(f"{loaded.title or counted(len(characters), 'character')} ({loaded.rules.name})")
    for character in characters:
        output.say("", *_described(character, loaded.rules))
    if loaded.notes or loaded.notices:
        output.say("", *(f"Note: {note}" for note in loaded.notes), *loaded.notices)


@sheet.command()
@click.argument("file", type=options.FILE)
@click.argument("destination", type=options.FILE, required=False, metavar="[OUT]")
@options.out
@_to
@options.force
@options.rules
@options.json
def convert(
    file: Path,
    destination: Path | None,
    out: Path | None,
    to: Format | None,
    force: bool,
    rules: Edition | None,
    as_json: bool,
) -> None:
    """Write a sheet as text or JSON, which lose nothing, or as a CSV roster.

    \b
    Examples:
      highfive sheet convert fantasy-heroes party.txt
      highfive sheet convert fantasy-heroes --to csv
    """
    if out and destination:
        raise HighFiveError("Two files to write were named. Give one.")
    write_out(options.load_sheet(file, rules), out or destination, to, force, as_json)


@sheet.command()
@click.option("--genre", type=click.Choice(GENRES), default=GENRES[0], show_default=True)
@click.option(
    "--count", type=click.IntRange(1, 1000), default=1, metavar="N", help="How many heroes."
)
@options.seed
@options.out
@_to
@options.force
@options.rules
@options.json
def new(
    genre: str,
    count: int,
    seed: int | None,
    out: Path | None,
    to: Format | None,
    force: bool,
    rules: Edition | None,
    as_json: bool,
) -> None:
    """Invent a starting hero.

    \b
    Examples:
      highfive sheet new
      highfive sheet new --genre fantasy --count 4 --seed 7 -o heroes.txt
    """
    rules, dice, namer = rules or edition(), Dice(seed), Namer()
    heroes = (random_hero(rules, dice, genre) for _ in range(count))
    named = tuple(hero.replace(name=namer.unique(hero.name)) for hero in heroes)
    write_out(Sheet(rules, named), out, to, force, as_json)


@sheet.command("print")
@click.argument("file", type=options.FILE, required=False)
@click.option("--cards", is_flag=True, help="Print the characters as foe cards, several to a page.")
@click.option("--blank", is_flag=True, help="Add a blank sheet.")
@click.option("--reference", is_flag=True, help="Add a one-page reference to the rules in use.")
@options.who
@options.out
@options.force
@options.rules
@options.json
def print_(
    file: Path | None,
    cards: bool,
    blank: bool,
    reference: bool,
    who: str | None,
    out: Path | None,
    force: bool,
    rules: Edition | None,
    as_json: bool,
) -> None:
    """Make one self-contained HTML page to print, on A4 or Letter.

    \b
    Examples:
      highfive sheet print superhero-heroes -o heroes.html
      highfive sheet print superhero-foes --cards -o foes.html
      highfive sheet print --blank --reference -o handout.html
    """
    from highfive.printing.sheets import print_page

    if not file and (cards or who or not (blank or reference)):
        raise HighFiveError(
            "There is nothing to print. Name a sheet, or add --blank or --reference."
        )
    loaded = options.load_sheet(file, rules) if file else Sheet(rules or edition(), ())
    characters = loaded.characters if who is None else [loaded.character(who)]
    heroes, foes = ([], characters) if cards else (characters, [])
    page = print_page(
        loaded.rules, heroes, foes, blank=blank, reference=reference, notes=loaded.notes
    )
    output.deliver_page(page, out, force, as_json)


def write_out(
    loaded: Sheet, out: Path | None, to: Format | None, force: bool, as_json: bool
) -> None:
    kind = to or _evident_format(out, as_json)
    text = write_sheet(
        loaded, kind, rules_file=None if kind == "json" else _rules_file(loaded, out)
    )
    if kind == "csv":
        output.notices(["A roster leaves out descriptions, footnotes and the title."])
    if out:
        output.save(out, text, force)
    if as_json and out:
        output.show_json({"file": out, "format": kind, **_as_json(loaded)})
    elif as_json and kind != "json":
        output.show_json({"text": text, "format": kind})
    elif not out:
        output.show_data(text, is_csv=kind == "csv")


def _evident_format(out: Path | None, as_json: bool) -> Format:
    if out is None:
        return "json" if as_json else "text"
    if out.suffix.lower() not in _FORMATS:
        raise HighFiveError(
            "The file's name does not say its format. End it in .txt, .json or .csv, or add --to."
        )
    return _FORMATS[out.suffix.lower()]


def _rules_file(loaded: Sheet, out: Path | None) -> str | None:
    """The file of the sheet's house rules, as seen from where the sheet is written."""
    if is_shipped(loaded.rules):
        return None
    source = click.get_current_context().meta.get("rules_file") or loaded.rules_file
    if source is None:
        raise HighFiveError(
            f"A text or CSV sheet names the file of its house rules, {loaded.rules.name}. "
            "Give that file with --rules, or convert to JSON, which carries them."
        )
    try:
        return Path(os.path.relpath(source, out.parent if out else Path())).as_posix()
    except ValueError:  # It is on another Windows drive.
        return str(Path(source).resolve())


def _as_json(loaded: Sheet) -> dict[str, object]:
    shown = dict(msgspec.to_builtins(preview(loaded)))
    del shown["lines"]  # Those are for a box of pasted text.
    return shown


def _described(character: Character, rules: Edition) -> list[str]:
    from rich.cells import cell_len

    lines = [output.styled(character.name, bold=True)]
    if character.concept:
        lines.append(f"  {character.concept}")
    width = min(max((cell_len(trait.name) for trait in character.traits), default=0), 44)
    for trait in character.traits:
        rating = wording.rung(rules, trait.target)
        if trait.marked:
            rating += " *"
        name = trait.name + " " * (width - cell_len(trait.name))
        lines.append(f"  {name}  {rating:10} {wording.percent(rules.chance(trait.target)):>6}")
        if trait.description:
            lines.append(f"      {trait.description}")
    lines.append(f"  {wording.vitals(character, rules)}")
    used = ((role, character.fight_trait(role)) for role in ROLES)
    lines.append(
        "  Fights with: "
        + ", ".join(f"{role} {t.name if t else '0 (unlisted)'}" for role, t in used)
    )
    return lines + [f"  Note: {note}" for note in character.notes]
