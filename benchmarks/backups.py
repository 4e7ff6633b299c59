"""The peak memory of the commands that write and read a whole campaign."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Result
from highfive import Dice
from highfive.store.opening import open_campaign
from tests.game.playing import Table

EVENTS = 50_000
# The process reports its own peak, since a child's rusage starts from its parent's size.
MEASURED = """
import atexit, os, sys
from benchmarks.measure import peak_megabytes
from highfive.cli import main
atexit.register(lambda: print(peak_megabytes(os.getpid()), file=sys.stderr))
main()
"""
COMMANDS = {
    "table export": ["export", "{campaign}", "-o", "{campaign}.json"],
    "table import": ["import", "{campaign}.json", "{campaign}.restored"],
    "table log": ["log", "{campaign}"],
    "table log --json": ["log", "{campaign}", "--json"],
}


def run() -> Iterator[Result]:
    with TemporaryDirectory() as name:
        long, new = Path(name, "long"), Path(name, "new")
        _fill(long, EVENTS)
        _fill(new, 10)
        for command, words in COMMANDS.items():
            large, small = _peak(words, long), _peak(words, new)
            size = long.with_suffix(".json").stat().st_size / 1e6
            detail = f"{large:.0f} against {small:.0f} MB, with an export of {size:.0f} MB"
            yield Result(
                f"Memory of {command}: {EVENTS:,} events / new", large / small, detail, most=1.3
            )


def _fill(path: Path, rolls: int) -> None:
    with open_campaign(path) as campaign:
        campaign.dice = Dice(1)
        table = Table(campaign)
        campaign.database.execute("PRAGMA journal_mode = MEMORY")
        for _ in range(rolls):
            table.gm("roll", rating="3")


def _peak(words: list[str], campaign: Path) -> float:
    arguments = [word.format(campaign=campaign) for word in words]
    done = subprocess.run(
        [sys.executable, "-c", MEASURED, "table", *arguments],
        check=True,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    return float(done.stderr.splitlines()[-1])
