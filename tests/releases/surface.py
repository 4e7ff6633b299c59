"""What a program can rely on, read from the installed High Five through its public doors only.

`scripts/pin_release.py` saves these readings for a release, and the tests beside this file take
them again and compare.
"""

import inspect
import json
import shlex
from pathlib import Path

import click
from click.testing import CliRunner

import highfive
from highfive.cli import cli

SIDES = "--heroes fantasy-heroes --foes fantasy-foes"
LUCKY = 'extends = "high-five"\ndice = 3\npartial = 1\ninitiative = "foes"\ndamage = "value"'
COMMAND_LINES = [
    "roll 3 -1 --seed 1",
    "roll 4 --dice 3,3 --rules five-by-five-2014",
    "roll --sheet superhero-heroes --who night notice +1 --seed 2",
    "odds",
    "odds 3 -1",
    "odds 3 --vs 2",
    "odds 3 --stakes 4",
    "odds --group 3,2,0,D --at-least 2",
    "odds --values",
    "dice 3d8+2 --seed 1",
    "ask 'Is it locked?' --likelihood unlikely --seed 1",
    "hilo high+1 --seed 1",
    "hilo low --vs high --seed 1",
    "hilo high+1 --vs low --odds",
    "sheet show superhero-heroes",
    "sheet convert fantasy-foes",
    "sheet convert fantasy-foes --to csv",
    "sheet convert fantasy-foes foes.txt",
    "sheet new --genre fantasy --count 2 --seed 7",
    "sheet print superhero-heroes",
    "sheet print --blank -o blank.html",
    f"fight run {SIDES} --seed 1",
    f"fight odds {SIDES}",
    f"fight odds {SIDES} --tactics spread --runs 1000 --seed 1",
    "fight odds --heroes duel.txt --foes duel.txt --fractions",
    f"fight balance {SIDES} --win 80%",
    f"fight odds {SIDES} --rules five-by-five-2014 --karma --runs 1000 --seed 1",
    f"fight advice {SIDES}",
    "adventure show toll.md --heroes fantasy-heroes",
    "adventure print toll.md",
    "rules list",
    "rules show five-by-five",
    f"rules compare dxd five-by-five-2014 {SIDES}",
    "roll 1 --rules lucky.toml --seed 1",
    "odds --rules lucky.toml",
    f"fight odds {SIDES} --rules lucky.toml",
    "rules publish lucky.toml -o lucky.html",
    "table import export.json restored.highfive",
    "table export restored.highfive",
    "table export restored.highfive -o again.json",
    "table log restored.highfive",
    "table log restored.highfive --players",
    "completion bash",
]


def answers(lines, export):
    """The JSON of each command line, run in the current folder, which should be empty."""
    Path("export.json").write_bytes(export)
    Path("duel.txt").write_text("Ann: Attack 2, Defense 1, Health 3")
    Path("lucky.toml").write_text(LUCKY, encoding="utf-8")
    Path("toll.md").write_text("# Toll\n\n## Gate\n\n> Halt.\n\n- Guard x2: Attack 2, Health 6\n")
    found = {}
    for line in lines:
        result = CliRunner().invoke(cli, [*shlex.split(line), "--json"], catch_exceptions=False)
        assert result.exit_code == 0, f"{line}: {result.output}"
        found[line] = json.loads(result.stdout)
    return found


def commands(group=cli, path=()):
    """Every command, under the words that run it."""
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield " ".join((*path, name)), command
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))


def flags():
    """Each command's options, and whether they take a value."""
    return {
        name: {
            spelling: "flag" if param.is_flag else "value"
            for param in command.params
            if isinstance(param, click.Option)
            for spelling in param.opts
        }
        for name, command in commands()
    }


def parameters(function):
    """Each parameter's name, how it is passed, and its default if it has one."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError, NameError):  # not callable, or Python cannot describe it
        return None
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in found
    ]


def library():
    """The public names, with their parameters, members, fields and base errors."""
    names = {}
    for name in highfive.__all__:
        thing = getattr(highfive, name)
        names[name] = {"parameters": parameters(thing), "members": {}, "bases": []}
        names[name]["fields"] = list(getattr(thing, "__match_args__", ()))
        if inspect.isclass(thing):
            members = [each for each in dir(thing) if not each.startswith("_")]
            names[name]["members"] = {each: parameters(getattr(thing, each)) for each in members}
            errors = [base for base in thing.__mro__ if issubclass(base, Exception)]
            names[name]["bases"] = [base.__name__ for base in errors]
    return names


def seen_by(seat):
    """What a seat can read of its campaign, less options, which grow, and odds, which come late."""
    view, routes = seat.view(), ["log", "luck", "cards"]
    del view["options"]
    if view["screen"]:
        del view["screen"]["odds"]
        routes.append("prep")
    return {"view": view} | {route: seat.get(f"/api/{route}") for route in routes}
