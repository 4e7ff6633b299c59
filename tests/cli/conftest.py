import json
import shlex

import pytest
from click.testing import CliRunner

from highfive.cli import cli


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command line in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def command(line, status=0, input=None):
        result = CliRunner().invoke(cli, shlex.split(line), input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return command


@pytest.fixture
def data(run):
    return lambda line: json.loads(run(f"{line} --json").stdout)
