import pytest

from highfive import limits, parse_sheet
from tests.game.test_prep import BELL


@pytest.fixture(scope="module")
def gm(server):
    server.gm.act("set_up", party="fantasy")
    server.gm.act("load_adventure", text=BELL)
    return server.gm


ROUTES = ["prep", "prep.md", "prep.html", "prep/odds?encounter=inn", "sheets?what=foes"]


def test_the_prep_is_the_gms_alone(server, gm):
    ann = server.join("Ann")
    for route in [*ROUTES, "prep/resize?encounter=ferry&difficulty=easy"]:
        statuses = [seat.http.get(f"/api/{route}").status_code for seat in (gm, ann)]
        assert statuses == [200, 403], route
    assert ann.http.post("/api/prep/preview", json={"text": BELL}).status_code == 403
    first = gm.get("/api/prep")["encounters"][0]
    assert (first["name"], first["cards"][0]["text"][:10]) == ("The ferry", "Fog closes")


def test_an_encounter_is_made_hard_after_showing_the_change(gm):
    offered = gm.get("/api/prep/resize?encounter=ferry&difficulty=hard")
    assert offered["changes"] and offered["heroes_win"] == pytest.approx(0.6, abs=0.07)
    assert gm.get("/api/prep/odds?encounter=ferry")["heroes_win"] == pytest.approx(
        offered["before"]
    )
    gm.act(**offered["action"])
    assert gm.post(**offered["action"]).json()["code"] == "stale"
    promised = pytest.approx(offered["heroes_win"])
    assert gm.get("/api/prep/odds?encounter=ferry")["heroes_win"] == promised

    gm.act("start_encounter", encounter="ferry")
    (start,) = [each for each in gm.view()["options"] if each["label"] == "Start a fight"]
    assert gm.http.get("/api/odds", params=start["action"]).json()["heroes_win"] == promised
    gm.act("tag", who="Osk", name="seasick", steps=-1)
    assert "seasick" in gm.http.get("/api/odds", params=start["action"]).json()["method"]


def test_only_an_adventure_may_pass_the_limit_of_a_request(gm):
    long = "# Long\n" + "".join(f"## Room {n}\n{'Dust. ' * 200}\n" for n in range(100))
    assert len(long) > limits.REQUEST_BYTES
    assert len(gm.http.post("/api/prep/preview", json={"text": long}).json()["encounters"]) == 100
    gm.act("load_adventure", text=long)
    assert gm.post("say", text=long).status_code == 413
    assert "## Room 99" in gm.http.get("/api/prep.md").text


def test_heroes_are_written_out_as_sheets(gm):
    gm.act("award_xp", xp=3)
    for format in ("text", "json", "csv"):
        written = gm.http.get("/api/sheets", params={"format": format}).content
        assert [hero.xp for hero in parse_sheet(written).characters] == [3] * 4


def test_a_preview_asks_and_a_load_answers(gm):
    gm.act("load_adventure", text="# Short\n## Gate\nShut.")
    gm.act("save_encounter", encounter="Gate", notes="Ajar.")
    text = "# Short\n## Gate\nOpen."
    shown = gm.http.post("/api/prep/preview", json={"text": text}).json()
    (question,) = shown["questions"]
    assert (shown["title"], question["mine"], question["file"]) == ("Short", "Ajar.", "Open.")
    answers = {question["id"]: "file"}
    gm.act("load_adventure", text=text, answers=answers, revision=shown["revision"])
    assert gm.get("/api/prep")["encounters"][-1]["notes"] == "Open."
