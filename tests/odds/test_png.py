"""Charts as PNG. They need the png extra and a font, which the commands' tests under Wine lack."""

import sys

from click.testing import CliRunner
from PIL import Image

from highfive.cli import cli


def plot(file):
    return CliRunner().invoke(cli, ["odds", "--plot", str(file)])


def test_a_plot_can_be_a_png_which_replaces_only_our_own(tmp_path):
    chart, photo = tmp_path / "odds.png", tmp_path / "photo.png"
    assert [plot(chart).exit_code for _ in range(2)] == [0, 0]
    assert Image.open(chart).size == (1520, 840)
    Image.new("RGB", (1, 1)).save(photo)
    assert "--force" in plot(photo).stderr


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    assert "png extra" in plot(tmp_path / "odds.png").stderr
