"""The saved log, and CSV as a spreadsheet or a program receives it."""

import codecs
import csv
import io
import re
import subprocess
import sys
from contextlib import redirect_stdout
from datetime import UTC, datetime, timedelta, timezone, tzinfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from highfive import parse_sheet
from highfive.cli import output
from highfive.sheets.write import write_csv
from highfive.spreadsheet import csv_row, unguarded
from highfive.store.log import transcript

MIDNIGHT = datetime(2100, 1, 1, tzinfo=UTC)


class ClocksGoBack(tzinfo):
    def utcoffset(self, when):
        return timedelta(hours=1 if when.minute else 2)

    def dst(self, when):
        return None

    def fromutc(self, when):
        return when + self.utcoffset(when)


def two_rolls(table):
    for minutes in (0, 30):
        table.campaign.clock = (MIDNIGHT + timedelta(minutes=minutes)).timestamp
        table.gm("roll")
    return list(table.campaign.journal.all_entries(True))[1:]


def test_the_log_names_its_time_zone(table):
    entries, zone = two_rolls(table), timezone(-timedelta(hours=3, minutes=30))
    text = "".join(transcript.markdown("Game", entries, zone))
    assert "## Thursday 31 December 2099, 20:30 UTC-03:30\n" in text and "\n- 21:00 GM" in text
    row = list(csv.DictReader(transcript.csv(entries, zone)))[1]
    assert (row["time"], row["zone"]) == ("2099-12-31 21:00:00", "UTC-03:30")
    local = next(csv.DictReader(transcript.csv(entries)))
    assert datetime.fromisoformat(local["time"] + local["zone"][3:]) == MIDNIGHT


def test_a_change_of_the_clocks_is_marked(table):
    text = "".join(transcript.markdown("Game", two_rolls(table), ClocksGoBack()))
    assert "02:00 UTC+02:00\n" in text and "\n- 01:30 UTC+01:00 GM" in text


@given(st.text("a1;=+-@'\", \t\n", max_size=8).filter(lambda text: text[:1] != "-"))
def test_any_cell_stays_text_wherever_a_spreadsheet_splits(cell):
    line = csv_row(["x", cell, "y"])
    for delimiter in ",;\t":
        rows = csv.reader(io.StringIO(line), delimiter=delimiter)
        assert not [each for row in rows for each in row if re.match("[-+=@]", each)]
    assert unguarded(next(csv.reader(io.StringIO(line)))[1]) == cell


@pytest.mark.parametrize("name", ["a;=1+1", "a;'=1", "=a; -b", 'a;"@b"', "O'Neil; Jr"])
def test_our_roster_reads_back_to_the_same_names(name):
    sheet = parse_sheet("Name: X\nAttack 3")
    sheet = replace(sheet, characters=(replace(sheet.characters[0], name=name),))
    written = write_csv(sheet)
    assert ";=" not in written and parse_sheet(written).characters[0].name == name


@pytest.mark.parametrize(
    "line", ["sheet convert fantasy-heroes --to csv", "table log game.highfive --csv"]
)
def test_csv_is_marked_for_excel_in_a_new_file_and_never_in_a_pipe(table, tmp_path, line):
    table.gm("roll", rating="★★")
    command = [sys.executable, "-m", "highfive", *line.split()]
    piped = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True).stdout
    assert "★".encode() in piped and not piped.startswith(codecs.BOM_UTF8)
    for _ in range(2):
        with (tmp_path / "out.csv").open("ab") as file:
            subprocess.run(command, cwd=tmp_path, check=True, stdout=file)
    assert (tmp_path / "out.csv").read_bytes() == codecs.BOM_UTF8 + piped + piped


@pytest.mark.parametrize(("cell", "mark"), [("★", codecs.BOM_UTF8), ("3", b"")])
def test_a_table_in_plain_ascii_needs_no_mark(tmp_path, cell, mark):
    with (tmp_path / "out.csv").open("w") as file, redirect_stdout(file):
        output.show_csv(["rating"], [[cell]])
    assert (tmp_path / "out.csv").read_bytes() == mark + f"rating\n{cell}\n".encode()
