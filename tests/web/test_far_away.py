"""Inviting someone far away. A stand-in plays `cloudflared`, and the real one is never started."""

import os
import sys
import time

import httpx
import pytest

from tests.server import HomeServer, Seat

LINK = "https://plain-brown-wrapper.trycloudflare.com"
STAND_IN = """#!{python}
import os, pathlib, sys, time
record = pathlib.Path(__file__).with_name("started")
record.write_text(' '.join([str(os.getpid()), *sys.argv[1:]]))
print("INF Requesting new quick Tunnel on trycloudflare.com...", file=sys.stderr, flush=True)
{then}
"""
WORKS = f"print('INF |  {LINK}  |', file=sys.stderr, flush=True); time.sleep(60)"
FAILS = (
    """sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel"')"""
)


@pytest.fixture
def home(tmp_path):
    """Its PATH holds nothing but what a test installs."""
    (tmp_path / "bin").mkdir()
    places = {"PATH": str(tmp_path / "bin"), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    with HomeServer(tmp_path / "home", env=os.environ | places) as server:
        server.pirates = server.ask("campaigns", name="Pirates")
        server.captain = server.gm_of(server.pirates)
        yield server


def install(tmp_path, then):
    program = tmp_path / "bin" / "cloudflared"
    program.write_text(STAND_IN.format(python=sys.executable, then=then))
    program.chmod(0o755)


def started(tmp_path):
    pid, *arguments = (tmp_path / "bin" / "started").read_text().split()
    return int(pid), arguments


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def begin(gm, **asked):
    return gm.http.post("/api/far-away", json=asked).raise_for_status().json()


def once(gm, state):
    deadline = time.monotonic() + 20
    while (found := gm.get("/api/invite")["far_away"])["state"] != state:
        assert time.monotonic() < deadline, found
        time.sleep(0.02)
    return found


def join(address, code, **headers):
    asked = {"code": code, "name": "Far"}
    return httpx.post(f"{address}/api/join", json=asked, headers=headers, trust_env=False)


@pytest.mark.parametrize("end", ["stop", "put away", "quit"])
def test_one_request_starts_the_tunnel_and_it_ends_with_the_table(home, tmp_path, end):
    install(tmp_path, WORKS)
    assert begin(home.captain)["local"] == begin(home.captain)["local"]  # a double tap
    far = once(home.captain, "on")
    pid, arguments = started(tmp_path)
    assert (far["address"], arguments) == (
        LINK,
        ["tunnel", "--no-autoupdate", "--url", far["local"]],
    )
    assert home.captain.get("/api/invite")["links"][-1]["address"] == LINK
    token = join(far["local"], home.pirates["join_code"], Origin=LINK).json()["token"]
    with Seat(far["local"], token).http as friend:
        assert friend.get("/api/view").json()["name"] == "Pirates"
        if end == "stop":
            home.captain.http.post("/api/far-away/stop").raise_for_status()
            assert home.seat(token, home.pirates["path"]).view()["me"]["name"] == "Far"
        elif end == "put away":
            home.ask(f"campaigns/{home.pirates['id']}/put-away")
        else:
            home.ask("quit")
            home.process.wait(10)
        assert not is_running(pid)
        with pytest.raises(httpx.TransportError):
            friend.get("/api/view")


def test_a_tunnel_that_fails_or_dies_says_so_and_can_be_tried_again(home, tmp_path):
    install(tmp_path, FAILS)
    begin(home.captain)
    far = once(home.captain, "needs_address")
    assert "gave no address" in far["problem"] and "failed to request" in far["problem"]
    install(tmp_path, WORKS)
    begin(home.captain)
    once(home.captain, "on")
    os.kill(started(tmp_path)[0], 9)
    assert "has stopped" in once(home.captain, "needs_address")["problem"]
    assert len(home.captain.get("/api/invite")["links"]) == 1


def test_without_cloudflared_any_address_can_be_typed(home):
    far = begin(home.captain)
    assert (far["state"], far["problem"]) == ("needs_address", "")
    refused = home.captain.http.post("/api/far-away", json={"address": "javascript:alert(1)"})
    assert "needs a whole address" in refused.json()["error"]
    typed = begin(home.captain, address=" HTTPS://Game.Example.org/ ")
    assert (typed["address"], typed["local"]) == ("https://game.example.org", far["local"])
    player = home.join_at(home.pirates, "Ann")
    for route in ("/api/far-away", "/api/far-away/stop"):
        assert player.http.post(route, json={}).status_code == 403


def test_only_that_campaign_is_behind_the_door(home):
    wolves, local = home.ask("campaigns", name="Wolves"), begin(home.captain)["local"]
    with Seat(local, home.owner.token).http as owner, Seat(local, wolves["gm_token"]).http as gm:
        for path in ("/home", "/join", "/api/campaigns", f"{wolves['path']}/"):
            assert owner.get(path).status_code == 404, path
        for path in ("/api/quit", "/api/find"):
            assert owner.post(path, json={"code": wolves["join_code"]}).status_code == 404
        assert gm.get(f"{wolves['path']}/api/view").status_code == 404
        assert gm.get("/api/view").status_code == 401
    for code in (wolves["join_code"], home.links["join_code"]):
        assert join(local, code).status_code == 403


def test_an_invitation_works_while_a_stranger_uses_up_the_wrong_codes(home):
    for gm, address in ((home.captain, begin(home.captain)["local"]), (home.gm, home.url)):
        invite = gm.get("/api/invite")
        while join(address, "AAAAAA").status_code == 403:
            pass
        assert join(address, invite["code"]).status_code == 429
        assert join(address, invite["key"]).status_code == 200
        gm.act("new_code")
        assert join(address, invite["key"]).status_code == 429


def test_a_personal_link_lasts_until_the_gm_revokes_it(home):
    def link(asker, **asked):
        return asker.http.post("/api/personal-link", json=asked)

    ann, bo = home.join_at(home.pirates, "Ann"), home.join_at(home.pirates, "Bo")
    token, seat = link(ann).json()["token"], ann.view()["me"]["id"]
    assert link(ann).json()["token"] == link(home.captain, seat=seat).json()["token"] == token
    assert (link(bo, seat=seat).status_code, link(home.captain).status_code) == (403, 409)
    with Seat(begin(home.captain)["local"], token).http as elsewhere:
        assert elsewhere.get("/api/view").json()["me"]["id"] == seat
        devices = home.captain.view()["screen"]["seats"][0]["devices"]
        (personal,) = [each for each in devices if each["name"] == "Their personal link"]
        home.captain.act("shut_out", device=personal["id"])
        assert link(ann).json()["token"] != token
        assert elsewhere.get("/api/view").status_code == 401
