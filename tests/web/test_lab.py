import base64
import html
import io
import json
import random
import re
from urllib.parse import urlsplit
from xml.etree import ElementTree

import httpx
import openpyxl
import pytest

from highfive import Fight, fight_odds, house_rules, limits, parse_sheet
from highfive.live.lab.rule_fields import FIELDS
from highfive.odds.exact import opposed_odds
from highfive.rules import settings
from highfive.rules.edition import changes_of, editions, extend
from highfive.rules.hilo import HiLo
from tests.server import Server, lab_alone
from tests.support import RELEASED

FIGHT = {
    "heroes": "<b>Ann</b>: Attack ★, Initiative ★, Health 1",
    "foes": "Rat: Attack ★, Health 1",
}


@pytest.fixture
def get(server):
    return lambda path, **query: server.seat("none").http.get(path, params=query)


@pytest.fixture
def post(server):
    http = server.seat("none").http
    return lambda path="/lab/parts/form", **fields: http.post(path, data=fields).text


def words(page):
    """What a page says, apart from its markup."""
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def link_in(page):
    return html.unescape(re.search(r'id="link".* value="([^"]*)"', page)[1])


def query_in(page):
    return dict(httpx.URL(link_in(page)).params)


def readings_in(page):
    found = re.findall(r'data-side="(\w+)" data-reading="([^"]*)"', page)
    return {side: json.loads(html.unescape(reading)) for side, reading in found}


def upload(data):
    return base64.b64encode(data).decode()


def test_it_needs_no_seat_and_shows_nothing_of_the_campaign(server, get):
    before = get("/lab").text
    server.gm.act("set_up", name="Zanzibar", edition="dxd", party="fantasy")
    assert get("/lab").text == before and "72.2%" in before


def test_a_changed_rule_and_a_fight(get):
    page = get("/lab", doubles="plain", ladder="−2, 0 2 12", **FIGHT).text
    assert all(
        text in page
        for text in ("38.9%", "A cliff", "Before your changes: heroes win 50.0%, 1.8 rounds")
    )
    assert "<b>Ann" not in page and "&lt;b&gt;Ann" in page


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"edition": "low-five"}, "no edition"),
        ({"ladder": "0 two"}, "Ladder of targets: "),
        ({"ladder": "4 2 0"}, "such as -2 0 2 4 6"),
        ({"dodges": "99"}, "Dodges a round: "),
        ({"least_damage": "-1"}, "Least damage: "),
        ({"karma": "maybe"}, "Karma: must be on or off"),
        ({"faces": "8"}, "such as d8"),
        ({"damage_faces": "d30"}, "Faces of the damage die: "),
        ({"faces": "d4", "double5": "fail"}, "no such face"),
        ({"double5": "explode"}, "Doubles: must be"),
        ({"starting_traits": "12"}, 'at most "Highest trait"'),
        ({"trait_caps": "12"}, "2 at 12"),
        ({"rules": "doubles = plain"}, "were not loaded"),
        ({"q": "eNqr"}, "cut short"),
        (FIGHT | {"win": "often"}, "Try 80%"),
        (FIGHT | {"foes": "Rat: Attack 9"}, "Foes: Line 1"),
        (FIGHT | {"foes": "Rat x999: Attack 1"}, "Add fewer"),
        (FIGHT | {"foes": "x" * 40_001}, "40,000"),
        ({"heroes": "A x99: Health 9999", "foes": "B x99: Health 9999"}, "too long"),
    ],
)
def test_a_wrong_question_keeps_the_form_and_says_why(get, query, cause):
    page = get("/lab", **query).text
    assert cause in words(page) and 'name="ladder"' in page
    assert [key for key in settings.KEYS if "_" in key and key in words(page)] == []


def test_downloads(server, get):
    query = {"edition": "dxd", "double5": "fail", "name": 'A "b"', "health": "8"} | FIGHT
    text = get("/lab/house-rules.toml", **query).text
    assert (house_rules(text).doubles[4], house_rules(text).health) == ("fail", 8)
    server.gm.act("set_up", house_rules=text)
    assert server.gm.act("roll", rating="20", dice=[5, 5])["roll"]["fumble"]
    for name in ("ladder", "fight", "values", "advice"):
        assert ElementTree.fromstring(get(f"/lab/{name}.svg", **query).text).tag.endswith("svg")
    assert "20,1.0,0.972222" in get("/lab/ladder.csv", **query).text
    assert "heroes_win" in get("/lab/fight.csv", **query).text
    assert "best_order" in get("/lab/advice.csv", **query).text
    assert get("/lab/fight.csv").status_code == 400


def test_the_lab_runs_alone_and_makes_no_file(tmp_path):
    with lab_alone(tmp_path) as url, httpx.Client(base_url=url, trust_env=False) as http:
        assert "72.2%" in http.get("/").text and "Heroes win" in http.get("/lab", params=FIGHT).text
        assert http.get("/static/base.css").status_code == 200
        for path in ("/gm", "/api/view"):
            assert "highfive serve" in http.get(path).json()["error"]
    assert list(tmp_path.iterdir()) == []


def test_the_command_opens_on_its_rules(tmp_path):
    with lab_alone(tmp_path, "--rules", str(RELEASED / "house-rules-1.toml")) as url:
        assert query_in(httpx.get(url, trust_env=False).text)["name"] == "Grim"


@pytest.mark.parametrize("rules", editions(), ids=lambda rules: rules.name)
def test_an_untouched_edition_gets_no_warning(get, rules):
    assert "Warning" not in get("/lab", edition=rules.name).text
    assert "Warning" not in get("/lab", edition=rules.name, health="3").text


def test_quick_answers_do_not_wait_for_slow_ones(post):
    quick, everything = words(post(**FIGHT)), words(post("/lab", **FIGHT))
    assert "72.2%" in quick and "Heroes win" not in quick and "Nearest to" not in quick
    for part in ("odds", "initiative", "balance", "advice"):
        assert words(post(f"/lab/parts/{part}", **FIGHT)) in everything
    assert "Heroes win 50.0%" in everything and "Nearest to 80%" in everything


HOUSE_RULES = [
    house_rules((RELEASED / "house-rules-1.toml").read_bytes()),
    extend({"extends": "high-five", "name": "Only a name"}),
    extend({"extends": "five-by-five", "trait_caps": {}, "about": "No caps"}),
    extend(
        {"extends": "five-by-five-2014", "faces": [0, 1, 1, 2, 3, 5, 8, 13], "combine": "add"}
        | {"damage_faces": [1, 2], "double_faces": {"8": "succeed"}, "unit": "stars"}
        | {"ladder": [0, 2, 4, 6, 8], "highest_trait": 4, "starting_traits": [4, 2]}
        | {"modifier_step": 2, "dodges": 0, "least_damage": 0, "health": 3, "karma": False}
        | {"criticals": False, "between_rungs": True, "hit_points": True, "trait_caps": {"4": 1}}
    ),
    extend({"extends": "high-five", "name": "Three", "dice": 3, "keep": "highest", "partial": 2}),
    extend({"extends": "high-five", "name": "Odd", "dice": 4, "faces": [1, 1, 2, 3]}),
    extend(
        {"extends": "five-by-five", "name": "Unlike", "second_faces": [1, 2, 3, 0]}
        | {"combine": "difference", "initiative": "foes", "damage": "value"}
    ),
    *editions(),
]


def test_every_key_of_a_house_rules_file_has_a_field():
    assert set(settings.KEYS) - set(FIELDS) == {"format", "extends", "double_faces"}


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=lambda rules: rules.name)
def test_rules_from_a_file_or_a_link_come_back_whole(rules, get, post):
    file = settings.dump(changes_of(rules))
    loaded = post(tap="load rules", file=upload(file.encode("utf-16")), dodges="7", **FIGHT)
    query = query_in(loaded)
    assert house_rules(get("/lab/house-rules.toml", **query).text) == rules
    assert query.items() >= (query_in(get("/lab", rules=file).text) | FIGHT).items()
    assert query.get("dodges") != "7"


@pytest.mark.parametrize("typed", ["d4", "2D4", "1-4", "1–4", "1 to 4", "[1, 2,3; 4]", "１ 2 3 4"])
def test_a_die_as_people_type_it(typed, get):
    assert house_rules(get("/lab/house-rules.toml", faces=typed).text).faces == (1, 2, 3, 4)


def test_odds_under_a_notice_say_so(get):
    clean = {"heroes": "Ann: Attack 3", "foes": "Rat: Attack 1"}
    assert "Check the notices" not in get("/lab", **clean).text
    assert "Check the notices" in get("/lab", **clean | {"foes": "Rat: Attack 1, Helth 2"}).text


def test_a_wrong_file_changes_nothing(post):
    page = post(tap="load rules", file=upload(b"Ann: Attack 3"), dodges="7")
    assert "were not loaded" in page and query_in(page) == {"dodges": "7"}
    page = post(tap="load foes", file=upload(b"%PDF-1.7\0"), **FIGHT)
    assert "was not loaded" in page and query_in(page) == FIGHT


SHEETS = [
    "Ann: Attack ★★★, Weakness: Swimming",
    "Ann: Attack ★★",
    "Ann: Attack tn9, Wepon 3",
    "Rules: five-by-five\nAnn: Attack 16",
    "Rules: high-five-classic\nAnn: Attack 3, Swimming D",
    "Attack ★★★",
    "Imp x101: Attack ★★★",
    "Imp x201: Attack ★★★",
    "Ann: Attack ★★★\n" + "Note: Long ago, and far away.\n" * 300,
]


@pytest.fixture(scope="module")
def gm(tmp_path_factory):
    """The GM of an empty table."""
    with Server(tmp_path_factory.mktemp("empty") / "game.highfive") as table:
        yield table.gm


@pytest.mark.parametrize("ladder", [[0, 2, 4, 6, 8, 10, 12], [-2, 0, 3, 6, 9, 12]])
def test_the_lab_takes_just_the_sheets_that_a_table_does(ladder, gm, get, post):
    gm.act("set_up", house_rules=f'extends = "high-five"\nladder = {ladder}')
    query = query_in(get("/lab", rules=gm.get("/api/rules")["house_rules"]).text)
    for text in SHEETS:
        readings = readings_in(post(**query, heroes=text, foes=text))
        for side, action in (("heroes", "paste_hero"), ("foes", "add_foes")):
            added = gm.post(action, text=text)
            assert added.is_success == (readings[side]["refusal"] is None), (side, text)
            if added.is_success:
                gm.act("undo")
                shown = gm.http.post("/api/preview", json={"text": text, "foes": side == "foes"})
                assert readings[side]["characters"] == shown.json()["characters"]
                assert readings[side]["notices"] == shown.json()["notice_records"]


def test_a_ladder_with_no_weakness_plays_one_as_zero(get):
    query = {"ladder": "0 2 4 6 8 10 12"}
    page = words(get("/lab", **query).text)
    assert "a weakness is played as 0" in page and "weakness 16.7%" not in page
    assert "-2,0.166667,0.444444" in get("/lab/ladder.csv", **query).text


@pytest.mark.parametrize("query", [{}, {"ladder": "-2 0 3 6 9 12"}, {"edition": "five-by-five"}])
def test_an_example_fits_the_rules(query, post):
    readings = readings_in(post(tap="example fantasy", **query))
    assert [len(readings[side]["characters"]) for side in ("heroes", "foes")] == [4, 6]


def test_an_upload_becomes_the_text_of_its_side(post):
    page = post(tap="load heroes", file=upload("Zoë: Attack 3\r\n".encode("cp1252")))
    assert query_in(page) == {"heroes": "Zoë: Attack 3\n"} and "Windows-1252" in page
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "Attack", "Health"], ["Ogre", 3, 20]):
        book.active.append(row)
    book.save(file)
    (ogre,) = readings_in(post(tap="load foes", file=upload(file.getvalue())))["foes"]["characters"]
    assert (ogre["name"], ogre["fight"]["attack"], ogre["health"]) == ("Ogre", 6, 20)


def test_a_link_is_public_and_short_whatever_the_sides(tmp_path):
    noise = "".join(random.Random(1).choices("abcdefghijklmnopqrstuvwxyz ", k=3900))
    sides = ["Ann: Attack 3", "Ann: Attack ★★★\n" * 200, f"Ann: Attack 3\nNote: {noise}"]
    with (
        lab_alone(tmp_path, "--url", "https://game.example.org/dice") as url,
        httpx.Client(base_url=url, trust_env=False) as http,
    ):
        for text, start in zip(sides, ("?heroes=", "?q=", "#q="), strict=True):
            link = link_in(http.post("/lab/parts/form", data={"heroes": text, "foes": text}).text)
            assert link.startswith(f"https://game.example.org/dice/lab{start}")
            parts = urlsplit(link)
            assert len(parts.query) <= limits.LAB_ADDRESS
            opened = http.post("/lab/parts/form", content=parts.query or parts.fragment).text
            assert html.unescape(opened).count(f"\n{text}</textarea>") == 2


def test_the_natural_ladder_is_adopted_in_one_tap(get, post):
    page = words(get("/lab", faces="d4", combine="add").text)
    assert "natural ladder : 3 4 5 6 7 " in page and "Use the natural ladder" in page
    adopted = post(tap="adopt", faces="d4", combine="add", name="Small")
    rules = house_rules(get("/lab/house-rules.toml", **query_in(adopted)).text)
    assert (rules.name, rules.ladder, rules.combine) == ("Small", (-2, 0, 3, 4, 5, 6, 7), "add")
    assert "Use the natural ladder" not in adopted


@pytest.mark.parametrize(
    ("step", "shown"),
    [
        (1, ["from 1 to 36, yet only 18", "Multiply them. Doubles are nothing special"]),
        (2, ["drops to 25", "wins 30.6%"]),
        (3, ["natural ladder : 0 2 3 4 5 6 8 10 12 15 20", "2 5.6%, 3 5.6%, 4 5.6%"]),
        (4, ["2 50.0% 10 4 61.1% 12 6 72.2% 14 8 77.8% 16"]),
        (5, ["one star wins 50.0%, and five win 83.3%"]),
    ],
)
def test_each_step_of_the_walk_is_a_live_question(step, shown, post):
    page = post(tap=f"step {step}", dodges="0", **FIGHT)
    assert [text for text in shown if text not in words(page)] == []
    assert "Warning" not in page and "You have changed" not in page
    query = query_in(page)
    assert "dodges" not in query and query["foes"] == FIGHT["foes"]
    assert "You have changed" in post(**query | {"doubles": "fail"})


def test_opposed_rolls_scenes_and_hilo(get):
    page = words(get("/lab", mine="6", theirs="-2", my_bonus="1", their_stat="high").text)
    rules = editions()[0]
    for odds in (
        opposed_odds(rules.task_at(6), rules.task_at(-2)),
        opposed_odds(HiLo(True, 1), HiLo(True)),
    ):
        assert "You win {:.1%} A tie {:.1%} They win {:.1%}".format(*map(float, odds)) in page
    assert "★★★ 72% 81% 87%" in page


@pytest.mark.parametrize("query", [{"edition": "five-by-five-2014"}, {"karma": "on"}])
def test_the_figure_with_karma_comes_whenever_the_rules_have_it(query, get, post):
    sides = {"heroes": "Ann: Attack ★★, Karma 3", "foes": "Orc: Attack ★★"}
    rules = house_rules(get("/lab/house-rules.toml", **query).text)
    fight = Fight.start(rules, *(parse_sheet(text, rules).characters for text in sides.values()))
    page = words(post("/lab/parts/odds", **query, **sides))
    assert f"Heroes win {fight_odds(fight).heroes_win:.1%} with no Karma spent" in page
    shown = float(re.search(r"([\d.]+)% with Karma Simulated", page)[1]) / 100
    assert shown == pytest.approx(fight_odds(fight, karma=True, seed=1).heroes_win, abs=0.015)
    assert "with Karma" not in words(post("/lab/parts/odds", **sides))


def test_advice_names_the_best_and_worst_orders(post):
    foes = "Ogre: Attack 1, Health 20\n<i>Imp</i>: Attack 5, Weapon 5, Health 1"
    page = post("/lab/parts/advice", heroes="Ann: Attack 4, Weapon 5", foes=foes)
    assert re.search(r"Best order , [\d.]+%: \S*Imp\S*, then Ogre Worst order", words(page))
    assert "<svg" in page and "<i>Imp" not in page and "all 2 distinct orders" in page
    large = {"heroes": "Hero x40: Attack 3, Health 90", "foes": "Orc x90: Attack 3"}
    assert "too large for advice" in post("/lab/parts/advice", **large)


def test_allies_and_bystanders_give_the_odds_that_they_do_at_a_table(server, get):
    heroes = "Ann: Attack 3, Initiative 2"
    foes = "Osk (ally): Attack 2, Initiative 5\nWren (bystander): Attack 5\nRat x2: Attack 2"
    server.gm.act("set_up", edition="high-five", refit=True)
    who = server.gm.act("paste_hero", text=heroes)["created"]
    who += server.gm.act("add_foes", text=foes)["created"]
    at_the_table = server.gm.http.get("/api/odds", params={"who": who}).json()["heroes_win"]
    marked_as_heroes = f"{heroes}\n{foes.partition('Rat')[0]}", "Rat x2: Attack 2"
    for ours, theirs in ((heroes, foes), marked_as_heroes):
        page = get("/lab", heroes=ours, foes=theirs).text
        assert f"Heroes win {at_the_table:.1%}" in words(page)
        assert "no initiative: Osk" in page and "left out of the fight: Wren" in page
        shown = [each["name"] for side in readings_in(page).values() for each in side["characters"]]
        assert shown == ["Ann", "Osk", "Wren", "Rat 1", "Rat 2"]


TYPED = {"heroes": "Ann: Attack 3, Defense 2, Swimming D", "foes": "Rat: Attack 1"}


def form_in(page):
    """What a browser would post of a page: its question, and its hidden fields."""
    hidden = re.findall(r'type="hidden".*? name="(\w+)" data-bound value="([^"]+)"', page)
    return query_in(page) | {name: html.unescape(value) for name, value in hidden}


def attack_in(page):
    return readings_in(page)["heroes"]["characters"][0]["fight"]["attack"]


def figure_in(page, before):
    return re.search(rf"{before} ([\d.]+%)", words(page))[1]


@pytest.mark.parametrize(
    "change",
    [
        {"tap": "adopt"},
        {"tap": "step 3"},
        {"tap": "step 4"},
        {"tap": "load rules", "file": upload(b'extends = "dxd"')},
        {"rules": 'extends = "five-by-five"'},
        {"unit": "target"},
        {"edition": "five-by-five-2014"},
        {"ladder": "0 2 4 6 8 10"},
    ],
    ids=str,
)
def test_a_side_keeps_its_meaning_through_any_change_of_rules(change, get, post):
    first = post("/lab", **TYPED)
    changed = post("/lab", **form_in(first) | change)
    assert attack_in(changed) == 6 and "where a bare number counts stars" in changed
    linked = get("/lab", **query_in(changed)).text
    assert readings_in(linked) == readings_in(changed)
    back = post("/lab", **form_in(changed) | {"edition": "", "tap": "reset"})
    assert (query_in(back), readings_in(back)) == (TYPED, readings_in(first))


@pytest.mark.parametrize("change", [{"tap": "adopt"}, {"ladder": "0 5 9 12", "unit": "target"}])
def test_before_your_changes_is_the_figure_that_it_was(change, post):
    first = post("/lab", **TYPED)
    changed = post("/lab", **form_in(first) | change)
    assert figure_in(changed, "changes: heroes win") == figure_in(first, "Heroes win")


def test_a_trait_moves_to_the_nearest_rung_with_a_word_and_comes_back(post):
    form = form_in(post(**TYPED))
    form = form_in(post(**form | {"ladder": "-2 0 five"}))
    moved = post(**form | {"ladder": "-2 0 5 9 12"})
    assert attack_in(moved) == 5 and "Changed to fit House rules: Ann, Attack" in words(moved)
    assert attack_in(post(**form_in(moved) | {"ladder": ""})) == 6


def test_a_side_keeps_its_chances_on_an_adopted_ladder(get, post):
    on_eights = post(**form_in(post(tap="example fantasy")) | {"faces": "d8"})
    assert attack_in(on_eights) == 6
    adopted = post("/lab", **form_in(on_eights), tap="adopt")
    assert attack_in(adopted) == attack_in(get("/lab", **query_in(adopted)).text) == 24
    assert figure_in(adopted, "Heroes win") == "80.8%" and "nearest chances" in words(adopted)


def test_a_side_is_read_afresh_only_when_asked_or_replaced(post):
    form = form_in(post(tap="adopt", **TYPED))
    slipped = post(**form | {"heroes": "Ann: Attack 9"})
    assert attack_in(post(**form_in(slipped) | TYPED)) == 6
    assert attack_in(post(**form, tap="reread heroes")) == 3
    assert attack_in(post(**form, tap="load heroes", file=upload(b"Bo: Attack 3"))) == 3
    emptied = post(**form | {"heroes": ""})
    assert attack_in(post(**form_in(emptied) | TYPED)) == 3


def test_a_refused_side_is_mended_by_choosing_its_rules(post):
    refused = post(heroes="Ann: Attack 8")
    assert attack_in(post(**form_in(refused), edition="five-by-five")) == 8


def test_a_link_that_names_no_other_rules_is_read_under_its_own(get):
    assert attack_in(get("/lab", edition="dxd", **TYPED | {"foes": "Rat"}).text) == 3
    page = get("/lab", heroes_rules="ladder=x", **TYPED).text
    assert "link is damaged" in page and "Read it under the rules above" in page
