"""The manual's examples run, and it mentions all that is public."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import msgspec
import pytest
from click.testing import CliRunner

import highfive
from highfive import edition
from highfive.cli import cli
from highfive.live.requests import TYPES
from highfive.rules import settings
from highfive.rules.edition import extend
from highfive.store.opening import open_campaign
from highfive.web import api, home
from tests.releases.surface import commands
from tests.server import Server
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def headed(name, until="("):
    """What has a row of its own in a page's tables: the code in first cells, up to any `until`."""
    cells = re.findall(r"^\| (.*?) \|", page(name), re.M)
    return {code.partition(until)[0] for cell in cells for code in re.findall("`(.*?)`", cell)}


def run(line):
    result = CliRunner().invoke(cli, shlex.split(line)[1:], catch_exceptions=False)
    assert result.exit_code == 0, f"{line}: {result.output}"
    return result.stdout


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_examples_and_links(path, tmp_path, monkeypatch):
    """A block with a file's name is saved. `console` and `>>>` blocks are run and compared."""
    monkeypatch.chdir(tmp_path)
    text, names = path.read_text(encoding="utf-8"), {}
    for kind, file, body in re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", text, re.M | re.S):
        if file:
            Path(file).write_text(body, encoding="utf-8")
        elif kind == "console":
            for example in body.split("$ ")[1:]:
                line, _, expected = example.partition("\n")
                printed = run(line)
                assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), (
                    printed
                )
        elif body.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(body, names, path.name, None, 0)
            assert not doctest.DocTestRunner().run(test, clear_globs=False).failed
            names = test.globs
    links = re.findall(r"\]\(([^)#]+)", text)
    assert [link for link in links if not (path.parent / link).exists()] == []


@pytest.mark.parametrize(
    ("name", "command"), list(commands()), ids=lambda each: each if isinstance(each, str) else ""
)
def test_each_command_is_documented_and_its_examples_run(name, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("highfive.cli.table.campaign_path", lambda file: file or Path("usual"))
    rows = [re.match(r"[a-z ]*", code)[0].strip() for code in headed("commands")]
    is_group = isinstance(command, click.Group)
    assert name in ([row.partition(" ")[0] for row in rows] if is_group else rows)
    examples = re.findall(
        r"^ +(highfive .*)", run(f"highfive {name} --help").partition("Examples:")[2], re.M
    )
    assert examples
    if not isinstance(command, click.Group):
        assert {"--rules", "--json"} <= {
            option for param in command.params for option in param.opts
        }
    if name.startswith("table"):
        with open_campaign(Path("usual")):
            run(
                "highfive table export -o " + ("backup.json" if name == "table import" else "other")
            )
    for example in examples if name not in ("serve", "lab") else ():
        run(example)


def test_the_client_works(tmp_path):
    client = ROOT / "examples" / "client.py"
    assert client.read_text() in page("api")
    with Server(tmp_path / "game") as server:
        command = [sys.executable, client, server.url, server.links["join_code"]]
        environment = os.environ | {"no_proxy": "*", "PYTHONUTF8": "1"}
        assert b"Robot, Leap" in subprocess.check_output(command, env=environment)


def test_everything_public_is_in_the_manual():
    rows = "".join(re.findall(r"^\|.*", page("library"), re.M))
    assert [name for name in highfive.__all__ if not re.search(rf"`{name}[`(.]", rows)] == []
    assert [key for key in settings.KEYS if key not in headed("lab")] == []
    routes = {name.split()[-1] for name in headed("api", until="?")}
    served = [*api.router.routes, *home.router.routes]
    assert [route.path for route in served if route.path_format not in routes] == []
    for name, kind in TYPES.items():
        (row,) = re.findall(rf"^\| `{name}`(.*)", page("api"), re.M)
        fields = {field.name for field in msgspec.structs.fields(kind)} - {"id"}
        assert (set(re.findall(r"`(\w+)`", row.split("|")[1])), "(GM)" in row) == (
            fields,
            kind.gm_only,
        )
        assert ("†" in row) == kind.shared


def test_the_rules_pages_table_of_successes():
    targets = (edition().weakness, 0, 2, 3, 4, 5, 6, 8, 10, 12, 15, 16, 20)
    for doubles in ("succeed", "plain", "fail"):
        rules = extend({"extends": "high-five", "doubles": doubles})
        assert f"| {doubles} | {' | '.join(str(rules.chance(t) * 36) for t in targets)} |" in page(
            "rules"
        )
