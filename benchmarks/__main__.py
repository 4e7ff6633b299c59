"""`python -m benchmarks [GROUP...]`, where GROUPS lists them. Exits 1 if a goal is missed."""

import compileall
import os
import sys
from importlib import import_module
from pathlib import Path

import highfive
from benchmarks.measure import Result

GROUPS = (
    "rolls",
    "sheets",
    "fights",
    "lab",
    "adventures",
    "table",
    "campaign",
    "stalls",
    "backups",
    "home",
    "program",
    "site",
)


def main() -> int:
    # pip compiled the packages that we are measured beside, but an editable install is not.
    compileall.compile_dir(Path(highfive.__file__).parent, quiet=1)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
    missed = 0
    for group in sys.argv[1:] or GROUPS:
        result: Result
        for result in import_module(f"benchmarks.{group}").run():
            print(result, flush=True)
            missed += not result.met
    return int(missed > 0)


sys.exit(main())
