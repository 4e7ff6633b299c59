"""The `highfive` command: a thin layer over the library, with one module for each command."""

import atexit
import gc
import os
import sys
from importlib import import_module
from typing import Any

import click

from highfive import __version__
from highfive.cli import output
from highfive.errors import HighFiveError

COMMANDS = (
    "serve",
    "lab",
    "roll",
    "odds",
    "sheet",
    "fight",
    "adventure",
    "rules",
    "dice",
    "ask",
    "hilo",
    "table",
    "completion",
)


class RefusedInput(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    """Imports a command only when it runs, and shows our errors without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"highfive.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HighFiveError as error:
            raise RefusedInput(str(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["--help", "-h"]})
@click.version_option(__version__, prog_name="highfive")
def cli() -> None:
    """Dice, sheets, odds and a live table for Jeff Moore's High Five and Five by Five.

    Throw two dice, count a six as zero, multiply, and roll at or under your trait. Unofficial.

    \b
    Examples:
      highfive serve
      highfive roll 3 -1
      highfive odds
    """


def tune_process() -> None:
    # Our matrices are small. More threads would only slow NumPy's import, and crowd a table.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and little garbage. Looking for it less often, and not at all as
    # the process ends, saves a short command about a sixth of its time.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)


def main() -> None:
    tune_process()
    for stream in (sys.stdout, sys.stderr):
        output.survive_any_encoding(stream)
    # On Windows, Click would otherwise expand *** into file names as a Unix shell does.
    cli(prog_name="highfive", windows_expand_args=False)
