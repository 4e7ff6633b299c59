"""Timing, and reporting against a goal."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from pathlib import Path
from statistics import median

HIGHFIVE = str(Path(sys.executable).with_name("highfive"))


@dataclass
class Result:
    name: str
    value: float
    detail: str
    least: float = 0
    most: float = inf

    @property
    def met(self) -> bool:
        return self.least <= self.value <= self.most

    def __str__(self) -> str:
        goal = (
            f">= {self.least:g}" if self.least else f"<= {self.most:g}" if self.most < inf else ""
        )
        mark = "" if not goal else "ok" if self.met else "MISSED"
        return f"{self.name:62} {self.value:9,.2f} {goal:8} {mark:6} {self.detail}"


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def medians(jobs: Sequence[Callable[[], object]], times: int) -> list[float]:
    """Each job's median time. They take turns, so a busy moment slows all of them alike."""
    rounds = [[seconds(job) for job in jobs] for _ in range(times)]
    return [median(column) for column in zip(*rounds, strict=True)]


def process(*command: str) -> Callable[[], object]:
    return lambda: subprocess.run(command, check=True, capture_output=True)


def ms(*times: float) -> str:
    return " against ".join(f"{each * 1000:,.2f} ms" for each in times)


def peak_megabytes(pid: int) -> float:
    """The most memory that a running process has held. Linux only."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1000
