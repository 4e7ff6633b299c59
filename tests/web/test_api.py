import base64
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from highfive import limits
from highfive.live.rates import Places, Rate, TooFastError
from highfive.live.requests import TYPES

ROLL_KEYS = {"dice", "value", "target", "success", "doubles", "critical", "fumble", "chance"}
ROLL_KEYS |= {"partial", "dropped"}
GM_ROUTES = ["invite", "export", "odds?who=nobody", "print?what=foes"]
ROUTES = ["view", "log", "stream", "rules", "luck", "log.md", "log.csv", *GM_ROUTES]


@pytest.fixture(scope="module")
def ann(server):
    return server.join("Ann")


def views(response):
    return (json.loads(line[6:]) for line in response.iter_lines() if line.startswith('data: {"'))


def test_the_fixed_roll(ann):
    reply = ann.act("roll", rating="3 +1", label="Leap", secret=False)
    assert reply["roll"].keys() == ROLL_KEYS and reply["roll"]["chance"] == "7/9"
    log = ann.get(f"/api/log?after={reply['seq'] - 1}")
    assert (log["entries"][0]["roll"], log["more"]) == (reply["roll"], False)


def test_the_log_comes_in_pages(ann):
    ann.act("roll")
    page = ann.get("/api/log?after=0&limit=2")
    assert ([entry["seq"] for entry in page["entries"]], page["more"]) == ([1, 2], True)


def test_the_same_id_at_once_gives_one_roll(ann):
    before = ann.view()["seq"]
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: ann.act("roll", id="twice"), range(6)))
    assert replies == replies[:1] * 6 and ann.view()["seq"] == before + 1


def test_a_join_with_an_id_takes_one_seat(server):
    body = {"id": "j1", "code": f" {server.links['join_code'].lower()} ", "name": "Bo 🎲"}
    first, second = (server.gm.http.post("/api/join", json=body).json() for _ in range(2))
    assert first == second and server.seat(first["token"]).view()["me"]["name"] == "Bo 🎲"


@pytest.mark.parametrize("route", ROUTES)
def test_who_may_read_what(server, ann, route):
    assert server.seat("wrong").http.get(f"/api/{route}").status_code == 401
    with ann.http.stream("GET", f"/api/{route}") as response:
        assert response.status_code == (403 if route in GM_ROUTES else 200)


def test_every_gm_action_is_forbidden_to_a_player(server, ann):
    assert {ann.post(name).status_code for name, kind in TYPES.items() if kind.gm_only} == {403}
    assert server.seat("wrong").post("roll").status_code == 401


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ('{"id": "e", "type": "roll", "rating": "6"}', 400, "tn6"),
        ('{"id": "e", "type": "rol"}', 400, "Did you mean roll"),
        ('{"type": "roll"}', 400, "`id`"),
        ('{"id": "e", "type": "roll", "secret": "no"}', 400, "secret"),
        ('{"id": "e", "type": "roll", "secrit": true}', 400, "secrit"),
        ('{"id": "e", "type": "roll", "label": "\\udc00"}', 400, "broken character"),
        ('{"id": "e", "type": "roll", "dice": [7, 1]}', 400, "dice"),
        ('{"id": "e", "type": "flee"}', 409, "Pick a hero"),
        ("[" * 20_000, 400, "must be a JSON object"),
        ("", 400, "empty"),
        (" " * (limits.REQUEST_BYTES + 1), 413, "at most"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_refusals_give_the_cause(ann, body, status, cause):
    response = ann.http.post("/api/actions", content=body)
    assert response.status_code == status and cause in response.json()["error"]


def test_refusals_carry_a_code(server, ann):
    refusals = {
        "invalid": ann.post("roll", steps="many"),
        "rating": ann.post("roll", rating="6"),
        "sheet": ann.post("paste_hero", text=""),
        "rules": server.gm.post("set_up", edition="low-five"),
        "limit": ann.http.post("/api/actions", content=" " * (limits.REQUEST_BYTES + 1)),
        "token": server.seat("wrong").post("roll"),
        "forbidden": ann.post("undo"),
        "no_route": ann.http.get("/api/nothing"),
        "unknown": ann.post("take_hero", hero="Zorro"),
        "stale": server.gm.post("end_scene", scene="gone"),
        "illegal": server.gm.post("end_fight"),
    }
    assert [response.json()["code"] for response in refusals.values()] == list(refusals)


def test_a_link_that_was_handed_out_can_be_revoked(server, ann):
    first, second = (server.gm.http.post("/api/gm-link").json()["token"] for _ in range(2))
    assert len({first, second, server.gm.token}) == 3 and server.seat(first).view()["me"]["gm"]
    server.gm.act("revoke_tokens")
    assert server.seat(first).http.get("/api/view").status_code == 401
    assert ann.http.post("/api/gm-link").status_code == 403


def test_a_preview_shows_what_was_understood_and_changes_nothing(server, ann):
    before = server.gm.view()
    shown = ann.http.post("/api/preview", json={"text": "Wolf x2: Bite 3", "foes": True}).json()
    assert [
        (each["name"], each["health"], each["fight"]["attack"]) for each in shown["characters"]
    ] == [
        ("Wolf 1", 10, 0),
        ("Wolf 2", 10, 0),
    ]
    assert shown["notice_records"][0]["line"] == 1 and "Bite" in shown["notices"][0]
    file = base64.b64encode("Kestrel\nAttack ★★".encode("utf-16")).decode()
    assert ann.http.post("/api/preview", json={"file": file}).json()["notices"] == []
    refused = ann.http.post("/api/preview", json={"text": "Kestrel\nAttack 2\nHealth 0"})
    assert (refused.status_code, refused.json()["line"]) == (400, 3)
    assert server.gm.view() == before


def test_a_late_tap_does_not_fire(ann):
    response = ann.http.post(
        "/api/actions", json={"id": "late", "type": "roll"}, headers={"Not-After": "1"}
    )
    assert response.status_code == 409


def test_a_late_retry_gets_the_first_reply(ann):
    action = {"id": "retried", "type": "roll"}
    first = ann.http.post("/api/actions", json=action)
    late = ann.http.post("/api/actions", json=action, headers={"Not-After": "1"})
    assert (late.status_code, late.json()) == (200, first.json())


def test_a_final_slash_leads_back_to_the_page(ann):
    paths = ("/gm/", "/lab/?doubles=plain", "/gm", "/")
    places = [ann.http.get(path).headers.get("location") for path in paths]
    assert places == ["../gm", "../lab?doubles=plain", None, None]


def test_only_our_own_files_are_served(ann):
    paths = ("/favicon.ico", "/static/gm/main.js", "/static/..%2Fapp.py", "/static/none.js")
    assert [ann.http.get(path).status_code for path in paths] == [200, 200, 404, 404]


def test_other_sites_are_turned_away(server, ann):
    def status(origin):
        return ann.http.post(
            "/api/actions", json={"id": "o", "type": "roll"}, headers={"Origin": origin}
        ).status_code

    assert [status(origin) for origin in ("http://other.test", "null", server.url)] == [
        403,
        403,
        200,
    ]
    page = ann.http.get("/")
    assert (
        "frame-ancestors 'none'" in page.headers["content-security-policy"]
        and "set-cookie" not in page.headers
    )


def test_the_stream_skips_secrets_and_ends_with_the_seat(server):
    cy = server.join("Cy")
    with cy.http.stream("GET", "/api/stream") as response:
        events = views(response)
        first = next(events)
        assert first == cy.view()
        server.gm.act("roll", secret=True)
        server.gm.act("undo")
        server.gm.act("roll", label="Open")
        second = next(events)
        assert (second["seq"], second["log"][-1]["label"]) == (first["seq"] + 1, "Open")
        server.gm.act("remove_seat", seat=server.gm.view()["screen"]["seats"][-1]["id"])
        assert list(events) == []


def test_one_stream_too_many_ends_the_oldest(ann):
    with ExitStack() as stack:
        streams = []
        for _ in range(limits.STREAMS + 1):
            streams.append(views(stack.enter_context(ann.http.stream("GET", "/api/stream"))))
            next(streams[-1])
        ann.act("roll", label="Still here")
        assert list(streams[0]) == [] and next(streams[1])["log"][-1]["label"] == "Still here"


def test_only_the_gm_gets_the_live_odds(server, ann):
    server.gm.act("set_up", party="superhero")
    view = server.gm.view()
    everyone = [each["id"] for each in view["heroes"] + view["foes"]]
    before = server.gm.get("/api/odds?" + "&".join(f"who={who}" for who in everyone))
    with server.gm.http.stream("GET", "/api/stream") as response:
        server.gm.act("start_fight", who=everyone)
        odds = next(filter(None, (view["screen"]["odds"] for view in views(response))))
    assert server.gm.get("/api/odds?who=removed")["heroes_win"] is None
    assert odds == before and 0.85 < odds["heroes_win"] < 0.95
    assert (
        ann.view()["screen"] is None
        and "Baron" not in ann.http.get(f"/api/print?who={everyone[-1]}").text
    )


def test_downloads_hold_secrets_only_for_the_gm(server, ann):
    server.gm.act("roll", label="Zanzibar", secret=True)
    for route in ("log.md", "log.csv"):
        assert ["Zanzibar" in seat.http.get(f"/api/{route}").text for seat in (server.gm, ann)] == [
            True,
            False,
        ]
    assert server.gm.get("/api/export")["version"] == 3


def test_a_saved_log_can_be_in_the_readers_time_zone(ann):
    assert "+05:30" in ann.http.get("/api/log.md?zone=Asia/Kolkata").text
    wrong = ("Mars/Olympus", "Europe", "../x", "")
    assert {ann.http.get("/api/log.csv", params={"zone": z}).status_code for z in wrong} == {400}


def test_openapi_describes_every_action(ann):
    described = ann.get("/schema/openapi.json")
    body = described["paths"]["/api/actions"]["post"]["requestBody"]["content"]["application/json"]
    names = (each["$ref"].rpartition("/")[2] for each in body["schema"]["oneOf"])
    schemas = [described["components"]["schemas"][name] for name in names]
    assert [schema["properties"]["type"]["enum"][0] for schema in schemas] == list(TYPES)
    assert {schema["additionalProperties"] for schema in schemas} == {False}


def test_the_schema_gives_types_and_descriptions(ann):
    described = ann.get("/schema/openapi.json")
    schemas = described["components"]["schemas"]
    assert [name for name, schema in schemas.items() if not schema.get("description")] == []
    for name, schema in schemas.items():
        for field, kind in schema["properties"].items():
            assert kind.keys() & {"type", "$ref", "anyOf"}, f"{name}.{field}"
    assert set(re.findall(r"#/components/schemas/(\w+)", json.dumps(described))) == set(schemas)
    assert schemas["FightView"]["properties"]["phase"]["enum"] == ["foes", "heroes", "initiative"]
    assert "usual" in schemas["Attack"]["properties"]["trait"]["description"]


def test_places_are_given_back():
    places = Places(1, "Full.")
    for _ in range(2):
        with places.place(), pytest.raises(TooFastError), places.place():
            pass


def test_a_rate_allows_a_burst_and_then_a_trickle():
    now = [0.0]
    rate = Rate(3, 0.5, "Too fast.", clock=lambda: now[0])
    for key in "aaab":
        rate.spend(key)
    with pytest.raises(TooFastError, match="Wait 2 s"):
        rate.spend("a")
    now[0] = 2
    rate.spend("a")
