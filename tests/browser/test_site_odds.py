"""The browser edition's Python is another build on another machine, and must agree with ours."""

import json
import re
from html import unescape
from pathlib import Path

import pytest

from highfive import edition
from tests.browser.site import run_python
from tests.support import ODDS, load

CASES = ODDS | {"fights_in_fractions": ODDS["fights"], "dice": load("cases/dice.json")["dice"]}


def test_the_expected_odds_come_out_under_pyodide(browser, site):
    source = Path(__file__).with_name("under_pyodide.py").read_text()
    source += f"\nimport json; json.dumps(answers({CASES!r}))"
    found = run_python(browser, site, source)
    for kind, cases in CASES.items():
        for case, answer in zip(cases, found[kind], strict=True):
            expected = {key: case[key] for key in answer}
            assert answer == (pytest.approx(expected, abs=1e-9) if "fights" in kind else expected)


def test_the_front_pages_table_has_the_rules_verdicts(site):
    written = re.search('data-rolls="(.*?)"', (site / "index.html").read_text())
    ratings = json.loads(unescape(written[1]))["ratings"]
    assert len(ratings) == 6
    for stars, rating in enumerate(ratings):
        successes = [[tone == "success" for *_, tone, _ in row] for row in rating["readings"]]
        assert successes == [
            [a == b or (a % 6) * (b % 6) <= 2 * stars for b in range(1, 7)] for a in range(1, 7)
        ]
        assert f"{float(edition().chance(2 * stars)):.0%}" in rating["aim"]
