import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from highfive.cli import cli
from tests.releases.test_pins import losses
from tests.support import EXPECTED, RELEASED, SAMPLES

PARTY = "--heroes fantasy-heroes --foes fantasy-foes"


@pytest.fixture(autouse=True)
def files(run):
    shutil.copytree(SAMPLES, ".", dirs_exist_ok=True)
    Path("grim.toml").write_text('name = "Grim"\nextends = "high-five"\ndoubles = "plain"')
    Path("one.txt").write_text("Ann: Attack 1, Initiative 1, Health 1")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "roll 3 -1 --dice 0,4",
            {
                "dice": [6, 4],
                "value": 0,
                "target": 4,
                "success": True,
                "doubles": False,
                "critical": False,
                "fumble": False,
                "chance": "11/18",
            },
        ),
        ("roll", {"target": 0}),
        ("roll -2 +1 --rules dxd", {"target": 0}),
        ("roll ★★★ -★ -1star", {"target": 2}),
        ("roll 20 --rules dxd", {"chance": "1"}),
        ("roll 0 --dice 2,2 --rules grim.toml", {"success": False}),
        ("roll --sheet stars.txt rooftop running +1", {"target": 4, "trait": "Rooftop Running"}),
        ("roll --sheet stars.txt Attack-1", {"target": 4}),
        ("roll --sheet roster.csv --who senora attack", {"target": 8, "who": "Señora Trueno"}),
        ("roll --sheet blocks.txt --who stoker vocation --dice 2,3", {"critical": True}),
        ("odds 3 +1", {"target": 8, "chance": "7/9"}),
        ("odds 3 --vs 3", {"win": "523/1296", "tie": "125/648", "lose": "523/1296"}),
        ("odds 3 --vs 2 +1 -★ +1", {"target": 6, "vs": 6}),
        ("odds 3 --stakes 3", {"chance": "68107/78732"}),
        ("odds --group 1,1,D --at-least 2", {"chance": "1/3"}),
        ("odds --sheet roster.csv attack --at-least 2", {"chance": "77/162"}),
        ("hilo high+1 --dice 6,6", {"dice": [6, 6], "total": 13}),
        ("hilo low -1 --dice 2,5", {"total": 1}),
        ("hilo high+1 --vs low --odds", {"win": "1091/1296", "tie": "5/108", "lose": "145/1296"}),
        (
            "fight odds --heroes one.txt --foes one.txt",
            {"heroes_win": pytest.approx(0.5), "stalemate": 0, "method": "exact"},
        ),
        (f"fight odds {PARTY} --tactics spread --runs 500", {"method": "simulated", "runs": 500}),
        ("rules show grim.toml", {"doubles": "plain", "extends": "high-five"}),
    ],
)
def test_json(data, line, expected):
    found = data(line)
    assert {key: found[key] for key in expected} == expected


def test_nested_json(data):
    assert data("odds")["ladder"][0] == {"target": -2, "chance": "1/6", "d20": 3, "partial": "0"}
    assert (
        data("fight odds --heroes one.txt --foes one.txt --fractions")["fractions"]["mean_rounds"]
        == "9/5"
    )
    compared = data(f"rules compare high-five grim.toml {PARTY}")
    assert (compared["ladder"][1]["before"], compared["ladder"][1]["after"]) == ("4/9", "11/36")
    assert compared["fight"]["before"]["heroes_win"] != compared["fight"]["after"]["heroes_win"]
    assert data(f"fight balance {PARTY} --foe goblin --vary count")["options"][0]["count"] == 5
    (shown,) = data("sheet show stars.txt")["characters"]
    shown |= {
        "file": "stars.txt",
        "traits": {trait["name"]: trait["target"] for trait in shown["traits"]},
    }
    assert {key: shown[key] for key in EXPECTED[0]} == EXPECTED[0]


def test_a_roll_is_told_in_full(run):
    assert run("roll 5 +3 --dice 6,4").stdout.splitlines() == [
        "Rating  ★★★★★ +★★★ → target 12 (stopped at the top of the ladder)",
        "Dice    [6] [4]  0 × 4 = 0 (a six counts as zero)",
        "Result  Success: 0 is at or under 12",
        "Chance  88.9% (8/9)",
    ]


def test_matches_and_misses_are_shown(run):
    assert '"roof" matches Rooftop Running' in run("roll --sheet stars.txt roof").stdout
    missed = run("roll --sheet stars.txt Forgrey --json")
    assert "unlisted" in missed.stderr and "Did you mean Forgery?" in missed.stderr
    assert "kept as a note" in run("sheet show -", input="Ann\nLuck 1\nowes a favour\nHP 3").stdout


@pytest.mark.parametrize(
    "line", ["roll 3", "sheet new", f"fight run {PARTY}", "hilo low --vs high"]
)
def test_a_seed_repeats(run, line):
    assert (
        run(f"{line} --seed 1").stdout
        == run(f"{line} --seed 1").stdout
        != run(f"{line} --seed 2").stdout
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll 6", "tn6"),
        ("roll 3 --sed 4", "Did you mean --seed"),
        ("roll 3 --dice 7,1", "cannot show"),
        ("roll 3 --dice 1,1 --seed 1", "Drop one"),
        ("roll notes.md stars.txt", "shell turned"),
        ("roll --rules five", "no edition"),
        ("roll --rules stars.txt", "Not valid TOML"),
        ("roll --sheet roster.csv Attack", "Magpie and Señora Trueno. Say who, with --who"),
        ("roll --sheet stars.txt De", "Defense and Deep Water"),
        ("roll --sheet stars.txt Attack 1", "no sign"),
        ("roll --sheet stars.txt", "Name the trait"),
        ("roll --sheet . Attack", "Cannot read"),
        ("odds 3 --stakes 6", "Stakes run from"),
        ("odds 3 --vs 2 --stakes 2", "Ask one"),
        ("odds --plot a.jpg", "SVG or PNG"),
        ("odds --plot stars.txt", "SVG"),
        ("hilo middle", "high or low"),
        ("sheet show sentences.txt", "--rules five-by-five-2014"),
        ("sheet convert stars.txt notes.md", "already exists"),
        ("sheet print stars.txt -o notes.md", "already exists"),
        ("sheet convert stars.txt no/where.txt", "Cannot write"),
        (f"fight balance {PARTY} --foe dragon", "No foe"),
        ("table export stars.txt", "not a High Five campaign"),
    ],
)
def test_refusals(run, line, cause):
    result = run(f"{line} --json", status=2)
    assert cause in result.stderr and result.stdout == ""
    assert Path("notes.md").read_bytes() == (SAMPLES / "notes.md").read_bytes()


def test_converting_keeps_house_rules_within_reach(run, data):
    Path("out").mkdir()
    run("sheet convert stars.txt out/a.txt --rules grim.toml")
    run("sheet convert out/a.txt b.csv")
    run("sheet convert out/a.txt c.json")
    assert [data(f"sheet show {name}")["rules"] for name in ("out/a.txt", "b.csv", "c.json")] == [
        "Grim"
    ] * 3
    run("sheet convert roster.csv c.json --force")
    assert data("sheet show c.json")["rules"] == "high-five"


def test_a_fight_takes_its_rules_from_whichever_sheet_names_them(run):
    told = run("fight odds --heroes sentences.txt --foes blocks.txt").stdout
    assert "in five-by-five-2014" in told and "Attack is taken as 0 for Bramble Underbough" in told


def test_a_stalemate_ends_the_story(run):
    Path("soft.toml").write_text('extends = "high-five"\nleast_damage = 0')
    Path("tank.txt").write_text("Tank: Armor 9")
    sides = "--heroes tank.txt --foes tank.txt --rules soft.toml"
    assert "Stalemate" in run(f"fight run {sides}").stdout
    assert "100.0%  stalemate" in run(f"fight odds {sides}").stdout


@pytest.mark.parametrize(
    "line",
    [
        "odds",
        "odds 3 --stakes 2",
        f"fight odds {PARTY}",
        f"fight balance {PARTY}",
        f"fight advice {PARTY}",
        "odds --values",
        "rules compare dxd grim.toml",
    ],
)
def test_csv_and_charts(run, line):
    for _ in range(2):  # a chart may replace an earlier one
        rows = run(f"{line} --csv --plot chart.svg").stdout.splitlines()
    assert (
        len(rows) > 3 and "," in rows[0] and Path("chart.svg").read_text("utf-8").startswith("<svg")
    )


def test_a_campaign_round_trip(run, data):
    run(f"table import '{RELEASED}/export-1.json' game.highfive")
    run("table export game.highfive -o again.json")
    released = json.loads((RELEASED / "export-1.json").read_bytes())["events"]
    assert losses(released, json.loads(Path("again.json").read_bytes())["events"]) == []
    assert "Ogre" in run("table log game.highfive").stdout
    assert "Ogre" not in run("table log game.highfive --players --csv").stdout
    assert data("table log game.highfive")["entries"][0]["seq"] == 1
    run("table export game.highfive -o game.highfive --force", status=2)


def highfive(*arguments, python=(), **environment):
    command = [sys.executable, *python, "-m", "highfive", *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=True)


def test_a_console_without_stars():
    assert b"*** -> target 6" in highfive("roll", "3", PYTHONIOENCODING="cp437").stdout
    assert (
        b"Senora Trueno" in highfive("sheet", "show", "roster.csv", PYTHONIOENCODING="ascii").stdout
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_only_on_a_terminal(no_color, coloured):
    ours, theirs = os.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run(
        [sys.executable, "-m", "highfive", "odds"], stdout=theirs, env=environment, check=True
    )
    assert (b"\x1b[36m" in os.read(ours, 4000)) == coloured
    assert b"\x1b" not in highfive("odds").stdout
    os.close(ours)
    os.close(theirs)


def test_a_roll_loads_nothing_heavy():
    imported = highfive("roll", "3", python=["-X", "importtime"]).stderr.decode()
    assert "highfive.rules.task" in imported
    assert not [
        name
        for name in (
            "rich",
            "numpy",
            "jinja2",
            "litestar",
            "highfive.sheets",
            "highfive.adventures",
        )
        if f" {name}" in imported
    ]


def test_completion():
    words = {"COMP_WORDS": "highfive roll --rules five", "COMP_CWORD": "3"}
    assert b"five-by-five-2014" in highfive(_HIGHFIVE_COMPLETE="bash_complete", **words).stdout


def test_dice_are_not_rolled_as_a_trait_of_a_sheet():
    result = CliRunner().invoke(cli, ["roll", "--sheet", "fantasy-heroes", "--who", "tansy", "d20"])
    assert result.exit_code == 2 and "highfive dice" in result.stderr
