"""Every release's pins hold: keys may be added, and none may be lost or change its meaning."""

import json
import re
import shutil

import pytest
from click.testing import CliRunner

from highfive.cli import cli
from tests.releases import surface
from tests.server import Server
from tests.support import RELEASED

# English may be improved, so of these only the type is held. A stored entry keeps its words.
LIVE_PROSE = {"awaited", "effect", "heading", "news", "wanted"}
ENTRY_PROSE = {"arithmetic", "reason", "story", "summary", "text", "working"}
PROSE = LIVE_PROSE | ENTRY_PROSE | {"about", "advice", "error", "html", "script", "warnings"}
# These differ each time that an action is played.
FRESH = {"at", "evening", "choice", "revision"}


@pytest.fixture(params=sorted(RELEASED.glob("*/")), ids=lambda folder: folder.name)
def release(request):
    return request.param


def pinned(release, name):
    return json.loads((release / name).read_text(encoding="utf-8"))


def losses(old, new, loose=(), place=""):
    """Where `new` lacks or changes something in `old`. Keys in `loose` only keep their type."""
    if isinstance(old, dict) and isinstance(new, dict):
        found = []
        for key, value in old.items():
            if key not in new:
                found.append(f"{place}/{key} is gone")
            elif key not in loose or type(value) is not type(new[key]):
                found += losses(value, new[key], loose, f"{place}/{key}")
        return found
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return [loss for at, pair in pairs for loss in losses(*pair, loose, f"{place}/{at}")]
    if isinstance(old, AtLeast) and new >= old:
        return []
    same = new == pytest.approx(old) if isinstance(old, float) else new == old
    return [] if same else [f"{place} was {old!r} and is {new!r}"]


def test_a_loss_is_noticed_and_an_addition_is_not():
    old = {"a": [1, {"b": 0.5}], "text": "Hi"}
    assert losses(old, {"a": [1, {"b": 0.5, "c": 2}], "text": "Ho", "d": 3}, PROSE) == []
    assert losses(old, {"a": [1, {"b": 0.6}], "text": 3}, PROSE) == [
        "/a/1/b was 0.5 and is 0.6",
        "/text was 'Hi' and is 3",
    ]
    assert losses(old, {"text": "Hi"}) == ["/a is gone"]


def call_losses(place, old, new):
    """Old calls work if the old parameters stand as they were, and each new one is optional."""
    if old is None:
        return []
    by_position = [each for each in old if each[1] == "POSITIONAL_OR_KEYWORD"]
    now = {name: default for name, _, default in new}
    required = {name for name, kind, default in new if default is None and "VAR" not in kind}
    broken = (
        [each[0] for each in new[: len(by_position)]] != [each[0] for each in by_position]
        or any(name not in now or default not in (None, now[name]) for name, _, default in old)
        or required - {each[0] for each in old}
    )
    return [f"{place} took {old} and takes {new}"] if broken else []


def test_the_library(release):
    now, found = surface.library(), []
    for name, old in pinned(release, "library.json").items():
        new = now[name]
        assert set(old["bases"]) <= set(new["bases"]), name
        assert old["fields"] == new["fields"][: len(old["fields"])], name
        assert old["members"].keys() <= new["members"].keys(), name
        found += call_losses(name, old["parameters"], new["parameters"])
        for member, parameters in old["members"].items():
            found += call_losses(f"{name}.{member}", parameters, new["members"][member])
    assert found == []


def test_the_commands(release, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    old = pinned(release, "commands.json")
    assert losses(old["flags"], surface.flags()) == []
    now = surface.answers(old["answers"], (release / "export.json").read_bytes())
    assert losses(old["answers"], now, {*PROSE, "version"}) == []


class AtLeast(int):
    """An upper bound, which a later release may raise."""


def essence(schema):
    """A JSON schema less its prose, with the two ways to write a union made one."""
    if isinstance(schema, list):
        return [essence(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    found = {}
    for key, value in schema.items():
        if key in ("anyOf", "oneOf"):
            found["union"] = {e.get("$ref") or e.get("type", "string"): essence(e) for e in value}
        elif key == "enum":
            found[key] = dict.fromkeys(value, True)
        elif key in ("properties", "responses"):
            found[key] = {name: essence(each) for name, each in value.items()}
        elif key == "parameters":
            found[key] = {each["name"]: essence(each) for each in value}
        elif key in ("maximum", "maxItems"):
            found[key] = AtLeast(value)
        elif key not in ("description", "summary", "title", "required"):
            found[key] = essence(value)
    return found


def test_the_openapi_schema(release, tmp_path):
    old = pinned(release, "openapi.json")
    with Server(tmp_path / "game") as server:
        new = server.gm.get("/schema/openapi.json")
        assert set(pinned(release, "commands.json")["serve"]) <= server.links.keys()
    for part in ("paths", "components"):
        assert losses(essence(old[part]), essence(new[part])) == []
    for name, schema in old["components"]["schemas"].items():
        was = set(schema.get("required", ()))
        now = set(new["components"]["schemas"][name].get("required", ()))
        is_request = schema.get("additionalProperties") is False
        assert now <= was if is_request else was <= now, name


def test_the_campaign_opens_whole_and_plays_on(release, tmp_path):
    old = pinned(release, "table.json")
    shutil.copyfile(release / "campaign.sqlite", tmp_path / "game")
    with Server(tmp_path / "game") as server:
        seats = {name: server.seat(token) for name, token in old["tokens"].items()}
        seen = {name: surface.seen_by(seat) for name, seat in seats.items()}
        assert losses(old["seen"], seen, {*LIVE_PROSE, "rules_version"}) == []
        for number, step in enumerate(old["played"]):
            seat = seats[step["seat"]]
            response = seat.post(**{"id": f"again {number}"} | step["action"])
            now = {"status": response.status_code, "reply": response.json(), "view": seat.view()}
            assert losses(step, step | now, PROSE | FRESH) == []


def test_the_export_restores_the_same_game(release, tmp_path):
    old = pinned(release, "table.json")["seen"]
    line = ["table", "import", str(release / "export.json"), str(tmp_path / "game")]
    assert CliRunner().invoke(cli, line).exit_code == 0
    with Server(tmp_path / "game") as server:
        gm, player = surface.seen_by(server.gm), surface.seen_by(server.join("Cy"))
    for part in old["GM"].keys() - {"view"}:
        assert losses(old["GM"][part], gm[part]) == []
    assert losses(old["Ann"]["log"]["entries"], player["log"]["entries"][:-1]) == []
    game = {key: old["GM"]["view"][key] for key in ("heroes", "foes", "fight", "scene", "call")}
    lost = losses(game, gm["view"], LIVE_PROSE)
    # An export holds no seats, so its heroes wait for their players.
    without_seats = r"/heroes/\d/player is gone|/fight/waits_for_gm was False and is True"
    assert [loss for loss in lost if not re.fullmatch(without_seats, loss)] == []
