"""`highfive table`."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from highfive.cli import options, output
from highfive.errors import HighFiveError

if TYPE_CHECKING:
    from highfive.game.log import Entry
    from highfive.store.journal import Journal


@click.group()
def table() -> None:
    """Back up, restore and read campaigns.

    Without FILE, these use the campaign in your data folder, as `serve` does.

    \b
    Examples:
      highfive table export -o backup.json
    """


@table.command()
@click.argument("file", type=options.FILE, required=False)
@options.out
@options.force
@options.rules
@options.json
def export(file: Path | None, out: Path | None, force: bool, rules: object, as_json: bool) -> None:
    """Write the whole campaign as one JSON file, secrets included. A running game can go on.

    From a damaged campaign, it saves what can be read and lists what cannot.

    \b
    Examples:
      highfive table export -o backup.json
    """
    from highfive.store.export.writing import export_chunks

    with _open_to_read(file, out, rules) as journal:
        chunks = export_chunks(journal, on_losses=_report_losses)
        _show_or_save(map(bytes.decode, chunks), out, force, as_json)


@table.command("import")
@click.argument("source", type=options.FILE, metavar="EXPORT")
@click.argument("file", type=options.FILE, required=False)
@click.option("--replace", is_flag=True, help="Take FILE's place, and keep it under another name.")
@options.rules
@options.json
def import_(source: Path, file: Path | None, replace: bool, rules: object, as_json: bool) -> None:
    """Restore a backup: an export, or a copy of a campaign's file.

    An export holds no seats, so players then join and take their heroes back.

    \b
    Examples:
      highfive table import backup.json restored.highfive
      highfive table import backup.json --replace
    """
    from highfive.store.export.importing import import_campaign

    _say_rules_are_ignored(rules)
    path = campaign_path(file)
    import_campaign(source, path, replace)
    if as_json:
        output.show_json({"file": path})
    else:
        output.say(f"Restored. Play it with: highfive serve {file or ''}".strip())


@table.command()
@click.argument("file", type=options.FILE, required=False)
@click.option("--players", is_flag=True, help="Only what players saw, fit for sharing.")
@options.csv
@options.out
@options.force
@options.rules
@options.json
def log(
    file: Path | None,
    players: bool,
    as_csv: bool,
    out: Path | None,
    force: bool,
    rules: object,
    as_json: bool,
) -> None:
    """Write the GM's log as Markdown or as CSV, in this machine's time zone.

    \b
    Examples:
      highfive table log --players
      highfive table log -o log.csv
    """
    from highfive.store.log import transcript
    from highfive.store.recovery.salvage import campaign_name

    with _open_to_read(file, out, rules) as journal:
        journal.database.check_whole()
        entries = journal.all_entries(gm=not players)
        if as_json and not out:
            options.one_format(as_json, as_csv)
            output.show_pieces(_json_pieces(entries))
        elif as_csv or (out and out.suffix.lower() == ".csv"):
            _show_or_save(transcript.csv(entries), out, force, as_json, is_csv=True)
        else:
            name = campaign_name(journal.database)
            _show_or_save(transcript.markdown(name, entries), out, force, as_json)


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("highfive", appauthor=False)


def campaign_path(file: Path | None) -> Path:
    """The file that was named, or the usual one in the user's data folder."""
    return file or data_folder() / "campaign.highfive"


@contextmanager
def _open_to_read(file: Path | None, out: Path | None, rules: object) -> Iterator[Journal]:
    from highfive.store.database import Database
    from highfive.store.journal import Journal

    _say_rules_are_ignored(rules)
    path = campaign_path(file)
    with closing(Database.open_to_read(path)) as database:
        if out and out.exists() and out.samefile(path):
            raise HighFiveError("That would overwrite the campaign itself. Name another file.")
        yield Journal(database)


def _say_rules_are_ignored(rules: object) -> None:
    if rules:
        output.notices(["A campaign carries its own rules, so --rules changes nothing."])


def _report_losses(losses: list[str]) -> None:
    heading = "The campaign's file is damaged. The export holds all that could be read."
    output.notices([heading, *losses], most=len(losses) + 1)


def _json_pieces(entries: Iterable[Entry]) -> Iterator[str]:
    from msgspec import to_builtins

    yield '{"entries": ['
    separator = ""
    for entry in entries:
        yield separator + json.dumps(to_builtins(entry))
        separator = ", "
    yield "]}\n"


def _show_or_save(
    pieces: Iterable[str], out: Path | None, force: bool, as_json: bool, is_csv: bool = False
) -> None:
    if out is None:
        output.show_pieces(pieces, for_excel=is_csv)
        return
    output.save_pieces(out, pieces, force)
    if as_json:
        output.show_json({"file": out})
