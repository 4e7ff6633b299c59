"""One server for a folder of campaigns, as its owner, a GM and a player meet it."""

import json
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import httpx
import pytest

from highfive.store.home.settings import SettingsFile
from tests.server import HomeServer, Server
from tests.support import DATA, RELEASED


@pytest.fixture
def home(tmp_path):
    with HomeServer(tmp_path / "home") as server:
        yield server


def played(home, name):
    campaign = home.ask("campaigns", name=name)
    home.gm_of(campaign).act("set_up", party="fantasy")
    return campaign


def listed(home, campaign):
    found = home.owner.get("/api/campaigns")
    return next(e for e in found["campaigns"] + found["put_away"] if e["id"] == campaign["id"])


def file_of(home, words):
    (path,) = home.file.glob(f"{words}-????????.highfive")
    return path


def said(gm):
    return [entry["text"] for entry in gm.get("/api/log")["entries"] if entry["text"][:3] == "GM:"]


def test_the_usual_campaign_stays_at_the_root_and_others_have_a_path(home):
    assert home.links["home_url"] == f"{home.url}/home#token={home.links['owner_token']}"
    assert home.links["file"] == str(home.file / "campaign.highfive")
    home.join("Ann").act("roll", rating="3")
    pirates = played(home, "Pirates <b>")
    assert home.names() == ["Our campaign", "Pirates <b>"]
    assert listed(home, pirates)["heroes"][0] == "Dame Oriel" and listed(home, pirates)["played"]
    gm = home.gm_of(pirates)
    for page in ("/", "/gm", "/screen", "/lab", "/static/base.css", "/schema/openapi.json"):
        gm.http.get(page).raise_for_status()
    bare = home.owner.http.get(pirates["path"] + "?code=X")
    assert bare.headers["location"] == f"{pirates['id']}/?code=X"
    (link,) = gm.get("/api/invite")["links"]
    assert link["url"] == f"{home.url}{pirates['path']}/?code={pirates['join_code']}"
    assert gm.view()["screen"]["seats"] == []


def test_a_join_code_finds_its_campaign_even_after_a_restart(home):
    pirates = played(home, "Pirates")
    ann = home.join_at(pirates, "Ann")
    home.stop()
    home.start()
    typed = pirates["join_code"].lower()
    assert home.ask("find", code=typed) == {"path": pirates["path"]}
    assert ann.view()["name"] == home.join_at(pirates, "Bo").view()["name"] == "Pirates"
    tries = [home.owner.http.post("/api/find", json={"code": "AAAAAA"}) for _ in range(11)]
    assert [each.status_code for each in tries] == [403] * 10 + [429]


def test_only_the_owner_reaches_the_home_and_a_gm_only_their_own(home):
    pirates, wolves = played(home, "Pirates"), played(home, "Wolves")
    schema = home.owner.get("/schema/openapi.json")["paths"]
    routes = [
        (method, path.replace("{campaign}", wolves["id"]))
        for path, methods in schema.items()
        for method in methods
        if path.startswith(("/api/campaigns", "/api/owner", "/api/quit"))
    ]
    assert len(routes) == 15
    for token in (pirates["gm_token"], wolves["gm_token"], home.links["gm_token"], "x"):
        stranger = home.seat(token)
        for method, path in routes:
            assert stranger.http.request(method, path).status_code == 401, path
            assert stranger.http.request(method, pirates["path"] + path).status_code == 404, path
    for token in (pirates["gm_token"], home.owner.token):
        for path in ("", wolves["path"]):
            assert home.seat(token, path).http.get("/api/view").status_code == 401


def test_the_folder_holds_no_token_and_the_owner_can_revoke_the_others(home):
    earlier = home.owner
    home.stop()
    home.start()
    assert earlier.get("/api/campaigns")["campaigns"]
    home.ask("owner/revoke")
    assert earlier.http.get("/api/campaigns").status_code == 401 and home.names()
    assert home.owner.token not in (home.file / "home.json").read_text()


def test_a_copy_has_the_game_and_the_seats_but_no_way_in_of_the_original(home):
    pirates = played(home, "P" * 80)
    ann = home.join_at(pirates, "Ann")
    home.ask(f"campaigns/{pirates['id']}/rename", name=" Sea dogs ")
    assert ann.view()["name"] == "Sea dogs"
    assert "Sea dogs" in home.gm_of(pirates).view()["screen"]["undo"]["text"]
    copy = home.ask(f"campaigns/{pirates['id']}/copy")
    view = home.gm_of(copy).view()
    assert (view["name"], len(view["heroes"])) == ("Sea dogs (copy)", 4)
    assert [(seat["name"], seat["devices"]) for seat in view["screen"]["seats"]] == [("Ann", [])]
    assert copy["join_code"] != pirates["join_code"]
    for token in (ann.token, pirates["gm_token"]):
        assert home.seat(token, copy["path"]).http.get("/api/view").status_code == 401


def test_a_restore_is_a_new_campaign_and_overwrites_nothing(home):
    pirates = played(home, "Pirates")
    gm, route = home.gm_of(pirates), f"campaigns/{pirates['id']}"
    gm.act("say", text="before")
    backup = home.ask(f"{route}/backups")
    gm.act("say", text="after")
    assert backup in home.owner.get(f"/api/{route}/backups")["backups"]
    restored = home.ask(f"{route}/restore", backup=backup["id"])
    assert restored["name"].startswith("Pirates (as of 20")
    assert (said(home.gm_of(restored)), said(gm)) == (["GM: before"], ["GM: before", "GM: after"])
    wrong = home.owner.http.post(f"/api/{route}/restore", json={"backup": "../campaign"})
    assert "There is no backup" in wrong.json()["error"]


def test_quitting_backs_up_what_was_played(home):
    pirates = played(home, "Pirates")
    home.ask("quit")
    assert home.process.wait(10) == 0
    home.stop()
    home.start()
    (latest, *_) = home.owner.get(f"/api/campaigns/{pirates['id']}/backups")["backups"]
    restored = home.ask(f"campaigns/{pirates['id']}/restore", backup=latest["id"])
    assert (latest["occasion"], len(home.gm_of(restored).view()["heroes"])) == ("end", 4)


def test_putting_away_loses_nothing(home):
    pirates = played(home, "Pirates")
    ann = home.join_at(pirates, "Ann")
    with ann.http.stream("GET", "/api/changes") as stream:
        home.ask(f"campaigns/{pirates['id']}/put-away")
        assert "Pirates" in stream.read().decode()
    assert home.names() == ["Our campaign"] and "put away" in ann.http.get("/").text
    typed = home.owner.http.post("/api/find", json={"code": pirates["join_code"]})
    assert "put away" in typed.json()["error"]
    assert home.owner.get(f"/api/campaigns/{pirates['id']}/export")["events"]
    home.ask(f"campaigns/{pirates['id']}/bring-back")
    assert ann.view()["name"] == "Pirates"


@pytest.mark.parametrize(
    "file",
    ["1.0.0/campaign.sqlite", "1.0.0/export.json", "1.1.0/campaign.sqlite", "1.1.0/export.json"],
)
def test_a_released_file_opens_as_a_new_campaign(home, file):
    sent = home.owner.http.post("/api/campaigns/import", content=(RELEASED / file).read_bytes())
    heroes = home.gm_of(sent.raise_for_status().json()).view()["heroes"]
    assert "Kestrel" in [hero["name"] for hero in heroes] and len(home.names()) == 2


def test_what_is_no_campaign_is_refused_and_leaves_nothing(home):
    whole = (RELEASED / "1.1.0/campaign.sqlite").read_bytes()
    for data in (b"", b"Kestrel\nAttack 3", b'{"format": 1}', whole[:-3000], whole[:20]):
        refusal = home.owner.http.post("/api/campaigns/import", content=data)
        error = refusal.json()["error"]
        assert refusal.status_code == 400 and "That file" in error and str(home.file) not in error
    assert home.names() == ["Our campaign"] and not any((home.file / ".incoming").iterdir())
    assert home.owner.http.post("/api/campaigns", json={"name": " "}).status_code == 400


def test_a_released_campaign_and_its_seats_work_in_the_folder(tmp_path):
    shutil.copyfile(RELEASED / "1.1.0/campaign.sqlite", tmp_path / "campaign.highfive")
    shutil.copyfile(RELEASED / "1.0.0/campaign.sqlite", tmp_path / "old één.highfive")
    tokens = json.loads((RELEASED / "1.1.0/table.json").read_text())["tokens"]
    with HomeServer(tmp_path) as home:
        assert [home.seat(each).view()["me"]["name"] for each in tokens.values()] == list(tokens)
        campaigns = home.owner.get("/api/campaigns")["campaigns"]
        assert [("Kestrel" in each["heroes"], each["problem"]) for each in campaigns] == [
            (True, "")
        ] * 2
        (other,) = [each for each in campaigns if each["path"]]
        home.ask(f"campaigns/{other['id']}/open")
        assert len(home.names()) == 2


@pytest.mark.parametrize("harm", ["cut", "emptied", "deleted", "scribbled"])
def test_a_damaged_campaign_stops_no_other_and_can_be_restored(home, harm):
    pirates, wolves = played(home, "Pirates"), played(home, "Wolves")
    home.gm.act("set_up", name="Usual")
    home.stop()
    for path in (file_of(home, "pirates"), home.file / "campaign.highfive"):
        data = path.read_bytes()
        harmed = {"cut": data[:-5000], "scribbled": data[:8192] + b"x" * (len(data) - 8192)}
        path.unlink()
        if harm != "deleted":
            path.write_bytes(harmed.get(harm, b""))
    home.start()
    assert home.join_at(wolves, "Ann").view()["name"] == "Wolves"
    refused = home.gm_of(pirates).http.get("/api/view")
    assert refused.status_code == 503 and "highfive" not in refused.text
    assert listed(home, pirates)["problem"] and listed(home, pirates)["name"] == "Pirates"
    (latest, *_) = home.owner.get(f"/api/campaigns/{pirates['id']}/backups")["backups"]
    restored = home.ask(f"campaigns/{pirates['id']}/restore", backup=latest["id"])
    assert len(home.gm_of(restored).view()["heroes"]) == 4


# Each kills the server at a point where it has a file half made.
KILLS = {
    "backup": "from highfive.store import database as m; m._PAGES_A_STEP = 2\n"
    "os.fsync = dying(os.fsync)",
    "import": "import highfive.store.journal as m; m.Journal.append = dying(m.Journal.append)",
    "restore": "import highfive.store.campaign as m; m.Campaign.rename = dying(m.Campaign.rename)",
}
DYING = """
import os
def dying(real):
    def call(*arguments, **named):
        if os.path.exists({flag!r}):
            os.kill(os.getpid(), 9)
        return real(*arguments, **named)
    return call
"""


@pytest.mark.parametrize("during", KILLS)
def test_a_kill_loses_nothing_and_leaves_nothing_half_made(tmp_path, during):
    flag = tmp_path / "die"
    with HomeServer(
        tmp_path / "home", prelude=DYING.format(flag=str(flag)) + KILLS[during]
    ) as home:
        pirates = played(home, "Pirates")
        route = f"/api/campaigns/{pirates['id']}"
        backup = home.ask(f"campaigns/{pirates['id']}/backups")
        home.gm_of(pirates).act("say", text="last words")
        path, body = {
            "backup": (f"{route}/backups", b""),
            "import": ("/api/campaigns/import", home.owner.http.get(f"{route}/export").content),
            "restore": (f"{route}/restore", json.dumps({"backup": backup["id"]})),
        }[during]
        flag.touch()
        with suppress(httpx.TransportError):
            home.owner.http.post(path, content=body)
        assert home.stop() == -signal.SIGKILL
        assert list(home.file.glob("*/.*.new")) or list(home.file.glob(".incoming/*/*"))
        flag.unlink()
        home.start()
        assert home.names() == ["Our campaign", "Pirates"]
        assert said(home.gm_of(pirates)) == ["GM: last words"]
        home.owner.http.post(path, content=body).raise_for_status()
        for each in home.owner.get(f"{route}/backups")["backups"]:
            home.ask(f"campaigns/{pirates['id']}/restore", backup=each["id"])
    assert not list(home.file.glob("*/.*.new")) and not list(home.file.glob(".incoming/*"))


def test_tables_close_when_idle_or_crowded_and_open_again(tmp_path):
    prelude = "import highfive.limits as l; l.OPEN_TABLES = 2"
    with HomeServer(tmp_path, prelude=prelude) as home:
        gms = [home.gm_of(played(home, name)) for name in "ABC"]
        assert [gm.view()["name"] for gm in gms] == list("ABC")
        with gms[0].http.stream("GET", "/api/stream"), gms[1].http.stream("GET", "/api/stream"):
            assert gms[2].http.get("/api/view").status_code == 503
    prelude = "import highfive.live.home.tables as t; t.IDLE_SECONDS = 0.05"
    with HomeServer(tmp_path, prelude=prelude) as home, Server(file_of(home, "a")) as alone:
        assert alone.gm.view()["name"] == "A"
        assert alone.gm.http.get("/api/campaigns").status_code == 404
        with Server(tmp_path / "campaign.highfive"):  # The home has let go of it by now.
            assert home.gm.http.get("/api/view").status_code == 503
        assert home.gm.view()["name"] == "Our campaign"


def test_a_second_server_for_the_folder_is_refused(home):
    command = [sys.executable, "-m", "highfive", "serve", "--home", home.file, "--no-browser"]
    command += ["--host", "127.0.0.1", "--port", "0"]
    second = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert second.returncode == 2 and f"already running {home.file}." in second.stderr


def test_the_folders_settings_of_format_1_open(tmp_path):
    shutil.copyfile(DATA / "formats" / "home-1.json", tmp_path / "home.json")
    file = SettingsFile(tmp_path)
    assert file.is_owner("owner") and not file.is_owner("")
    assert (file.read().put_away, file.read().discord) == (["0123456789ab"], "ba9876543210")
    (tmp_path / "home.json").write_text('{"version": 2}')
    with pytest.raises(ValueError, match="newer High Five"):
        file.read()
    (tmp_path / "home.json").write_bytes(b"\0\xff")
    assert file.read().put_away == [] and (tmp_path / "home.json.damaged").exists()
