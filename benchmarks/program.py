"""The built program's size, and its start beside that of `highfive serve`."""

import json
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from app import build
from app.running import Client, environment, started
from benchmarks.measure import HIGHFIVE, Result, ms

STARTS = 7


def run() -> Iterator[Result]:
    # An earlier build might be of other source.
    subprocess.run(["make", "app"], cwd=build.ROOT, check=True, capture_output=True)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        rounds = [(_start_program(scratch), _start_serve(scratch)) for _ in range(STARTS)]
    program, serve = (median(column) for column in zip(*rounds, strict=True))
    title = "The program's start to its first page, over serve's"
    yield Result(title, program / serve, ms(program, serve), most=2)
    yield Result("The program's zip, MB", build.ZIP.stat().st_size / 1e6, build.ZIP.name, most=60)


def _start_program(scratch: Path) -> float:
    start = time.perf_counter()
    with started(build.EXECUTABLE, scratch) as program:
        program.owner.send("/home")
        took = time.perf_counter() - start
        program.quit()
    return took


def _start_serve(scratch: Path) -> float:
    command = [HIGHFIVE, "serve", "--home", str(scratch / "served"), "--no-browser", "--json"]
    command += ["--host", "127.0.0.1", "--port", "0"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment(scratch)) as server:
        try:
            assert server.stdout
            Client(json.loads(server.stdout.readline())["url"]).send("/home")
            return time.perf_counter() - start
        finally:
            server.terminate()
