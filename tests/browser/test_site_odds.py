"""The browser edition's Python is another build on another machine, and must agree with ours."""

import re
from pathlib import Path

import pytest

from highfive import edition
from highfive.publishing.roller import rolls_json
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
    written = re.search('application/json">(.*?)</script>', (site / "index.html").read_text())
    assert written[1] == rolls_json(edition(), [0, 2, 4, 6, 8, 10])
