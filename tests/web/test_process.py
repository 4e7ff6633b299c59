"""The server as a process: killed, interrupted, started twice, and short of disk."""

import random
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack

import httpx
import pytest

from highfive import HighFiveError, limits
from highfive.web import network
from highfive.web.connections import raise_open_file_limit
from tests.server import Server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")


def whole_log(seat):
    entries, more = [], True
    while more:
        page = seat.get(f"/api/log?after={len(entries)}")
        entries, more = entries + page["entries"], page["more"]
    return entries


def serve(*arguments):
    command = [
        sys.executable,
        "-m",
        "highfive",
        "serve",
        "--host",
        "127.0.0.1",
        "--no-browser",
        *arguments,
    ]
    return subprocess.run(command, capture_output=True, text=True, timeout=30)


def test_killing_the_server_loses_nothing_that_was_confirmed(tmp_path):
    pick, confirmed = random.Random(1), {}
    with Server(tmp_path / "game") as server:
        ann, first_gm = server.join("Ann"), server.gm
        for life in range(4):
            killer = threading.Timer(pick.uniform(0.1, 0.3), server.process.kill)
            killer.start()
            with pytest.raises(httpx.TransportError):
                for number in range(limits.GM_ACTIONS[0]):
                    id = f"{life}-{number}"
                    confirmed[id] = first_gm.act("roll", id=id, label=id)
            server.stop()
            server.start()
            confirmed[id] = first_gm.act("roll", id=id, label=id)
        logged = [(entry["label"], entry["roll"]) for entry in whole_log(ann) if "roll" in entry]
        assert logged == [(id, reply["roll"]) for id, reply in confirmed.items()]
        assert server.gm.act("roll", id="0-0") == confirmed["0-0"]


DIE_MID_WRITE = """
import os, highfive.store.seats as seats
def die(self, *_):
    self._execute("PRAGMA cache_size = 1")  # so that changed pages reach the file before the commit
    self._execute("INSERT INTO settings VALUES ('padding', hex(zeroblob(500000)))")
    os.kill(os.getpid(), 9)
save = seats.Seats.save
seats.Seats.save = lambda self, before, after: die(self) if before else save(self, before, after)
"""


def test_a_write_cut_off_halfway_is_rolled_back(tmp_path):
    path = tmp_path / "game"
    with Server(path, prelude=DIE_MID_WRITE) as server:
        before, size = server.gm.view(), path.stat().st_size
        with pytest.raises(httpx.TransportError):
            server.gm.act("set_up", party="fantasy")
    assert (tmp_path / "game-journal").exists() and path.stat().st_size > size
    with Server(path) as server:
        assert server.gm.view() == before


def test_a_full_disk_is_reported_and_the_table_stays_up(tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (90_000, 90_000))"
    with Server(tmp_path / "game", prelude=limit) as server:
        responses = [server.gm.post("roll") for _ in range(200)]
        assert responses[-1].status_code == 503 and "disk is full" in responses[-1].json()["error"]
        saved = sum(response.status_code == 200 for response in responses)
        assert server.gm.view()["seq"] == saved + 1
    with Server(tmp_path / "game") as server:
        assert len(whole_log(server.gm)) == saved + 1


def open_files(soft, hard):
    return f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))"


def connect(stack, server, seat=None, route=None):
    """A browser's connection, which has fetched `route` or was opened in case it is needed."""
    connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 20))
    if route:
        head = f"GET {route} HTTP/1.1\r\nHost: table\r\nAuthorization: Bearer {seat.token}"
        connection.sendall(f"{head}\r\n\r\n".encode())
        read_until(connection, b"HTTP/1.1 200")
    return connection


def read_until(connection, wanted):
    received = b""
    while wanted not in received:
        more = connection.recv(65_536)
        assert more, "the server closed the connection"
        received += more


@pytest.fixture
def stack():
    """Holds more connections than this process may be allowed at first."""
    raise_open_file_limit()
    with ExitStack() as stack:
        yield stack


def test_a_full_table_saves_and_keeps_its_streams_with_256_open_files(tmp_path, stack):
    with Server(tmp_path / "game", prelude=open_files(256, 256)) as server:
        streams = []
        for number in range(limits.SEATS - 1):
            player = server.join(f"Player {number}")
            streams.append(connect(stack, server, player, "/api/stream"))
            for route in ("/favicon.ico", "/favicon.ico", "/favicon.ico", None, None):
                connect(stack, server, player, route)
        for _ in range(300):  # All at once, as when the Wi-Fi comes back.
            connect(stack, server)
        server.seat(server.gm.token).act("say", text="Everyone hears this")
        for stream in streams:
            read_until(stream, b"Everyone hears this")


def test_streams_alone_cannot_use_up_the_open_files(tmp_path, stack):
    with Server(tmp_path / "game", prelude=open_files(48, 48)) as server:
        players = [server.join(name) for name in ("Ann", "Bo", "Cy")]
        for player in players * 9:
            connect(stack, server, player, "/api/stream")
        assert server.seat(server.gm.token).act("roll")["roll"]


def test_a_soft_limit_on_open_files_is_raised(tmp_path, stack):
    with Server(tmp_path / "game", prelude=open_files(256, 1024)) as server:
        first, *_ = [connect(stack, server) for _ in range(400)]
        assert server.seat(server.gm.token).act("roll")["roll"]
        first.sendall(b"GET / HTTP/1.1\r\nHost: table\r\n\r\n")
        read_until(first, b"HTTP/1.1 200")


LEAK_ON_A_SIGNAL = """
import contextlib, os, signal
def leak(*_):
    with contextlib.suppress(OSError):
        while True:
            os.dup(0)
    print("leaked", flush=True)
signal.signal(signal.SIGUSR1, leak)
"""


def test_running_out_of_open_files_is_named_as_the_cause(tmp_path):
    with Server(tmp_path / "game", prelude=open_files(256, 256) + LEAK_ON_A_SIGNAL) as server:
        server.gm.act("roll")
        server.process.send_signal(signal.SIGUSR1)
        server.process.stdout.readline()
        refused = server.gm.post("roll")
        assert refused.status_code == 503 and "as many files open" in refused.json()["error"]
        assert server.gm.view()["seq"] == 2


def test_ctrl_c_ends_it_cleanly_with_a_stream_open(tmp_path):
    with Server(tmp_path / "game", stderr=subprocess.PIPE) as server:
        with server.gm.http.stream("GET", "/api/stream") as response:
            lines = response.iter_lines()
            next(lines)
            assert server.stop(signal.SIGINT) == 0
            assert list(lines) == [""]
        with server.process.stderr as errors:
            assert errors.read() == ""


def test_a_second_server_and_a_busy_port_are_refused(server, tmp_path):
    twice = serve(str(server.file), "--port", "0")
    assert twice.returncode == 2 and "already running" in twice.stderr
    busy = serve(str(tmp_path / "other"), "--port", str(server.port))
    assert busy.returncode == 2 and "--port" in busy.stderr


def test_wrong_codes_and_floods_are_rate_limited(tmp_path):
    with Server(
        tmp_path / "game", prelude="import highfive.limits as l; l.PLAYER_ACTIONS = 5, 0.01"
    ) as server:
        ann = server.join("Ann")
        assert [ann.post("roll").status_code for _ in range(6)] == [200] * 5 + [429]
        codes = ["WRONG"] * limits.WRONG_CODES[0] + [server.links["join_code"]]
        tries = [ann.http.post("/api/join", json={"code": code, "name": "X"}) for code in codes]
        assert [each.status_code for each in tries[-2:]] == [403, 429] and "retry-after" in tries[
            -1
        ].headers


def test_a_public_url_comes_first(tmp_path):
    with Server(tmp_path / "game", "--url", "https://Game.example.org:443/rpg/") as server:
        assert server.links["join_url"].startswith("https://game.example.org/rpg/?code=")
        assert [link["address"] for link in server.gm.get("/api/invite")["links"]][1] == server.url
    with pytest.raises(HighFiveError, match="whole address"):
        network.public_address("game.example.org")


def test_the_home_network_is_offered_first(monkeypatch):
    ifaddr = network.ifaddr
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth1": "169.254.3.3",
        "wlan0": "192.168.1.20",
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses("0.0.0.0", 80) == [
        f"http://{found[name]}:80" for name in ("wlan0", "docker0", "eth1")
    ]


def test_a_backup_copied_over_a_running_game_is_refused_and_kept_whole(server):
    backup = server.file.read_bytes()
    server.gm.act("set_up", party="fantasy")
    hero = server.gm.view()["heroes"][0]["id"]
    server.file.write_bytes(backup)
    reads = [server.gm.http.get(f"/api/{route}") for route in ("view", "log", "export", "log.md")]
    for response in (server.gm.post("adjust", who=hero, health=1), *reads):
        assert response.status_code == 503 and "start it again" in response.json()["error"]
    assert server.file.read_bytes() == backup
    server.stop()
    server.start()
    assert server.gm.view()["heroes"] == []


def test_a_download_says_what_it_could_not_read(tmp_path):
    path = tmp_path / "game"
    with Server(path) as server:
        server.gm.act("roll", label="Leap")
    path.write_bytes(path.read_bytes().replace(b"campaign begins", b"campaign \xffegins"))
    with Server(path) as server:
        assert server.gm.get("/api/export")["lost"][0].startswith("Entry 1 ")
        assert "Leap" in server.gm.http.get("/api/log.md").text


ONLY_THE_SELECTOR_LOOP = """
import asyncio, uvicorn
def proactor(*_):
    raise AssertionError("the system's or uvicorn's own choice of loop was used")
asyncio.events.new_event_loop = uvicorn.Config.get_loop_factory = proactor
"""


def test_the_server_picks_its_own_event_loop(tmp_path):
    with Server(tmp_path / "game", prelude=ONLY_THE_SELECTOR_LOOP) as server:
        assert server.gm.act("roll")["seq"] == 2


MOVING_COMPUTER = """
import itertools, highfive.web.network as network
hosts = itertools.count(1)
network.lan_addresses = lambda host, port: [f"http://table-{next(hosts)}.test:{port}"]
"""


def test_an_invitation_follows_the_computer_to_a_new_network(tmp_path):
    with Server(tmp_path / "game", prelude=MOVING_COMPUTER) as server:
        first, second = (server.gm.get("/api/invite")["links"][0]["url"] for _ in range(2))
    assert first != second
