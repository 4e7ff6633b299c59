"""A real `highfive serve` on loopback, for tests, benchmarks and screenshots."""

import itertools
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx

_ids = itertools.count()


class Seat:
    def __init__(self, url, token):
        self.token = token
        headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=30)

    def post(self, type, **fields):
        return self.http.post("/api/actions", json={"id": f"a{next(_ids)}", "type": type} | fields)

    def act(self, type, **fields):
        response = self.post(type, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def get(self, path):
        return self.http.get(path).raise_for_status().json()

    def view(self):
        return self.get("/api/view")


class Server:
    def __init__(self, file, *arguments, prelude="", **options):
        """`prelude` is Python to run in the server before it starts."""
        self.file, self.port, self.seats = file, 0, []
        self._command = [sys.executable, "-c", f"{prelude}\nfrom highfive.cli import main; main()"]
        self._command += [
            "serve",
            "--host",
            "127.0.0.1",
            "--no-browser",
            "--json",
            *arguments,
        ]
        # A killed server leaves its spare lock behind, so keep that out of the real cache.
        cache = {"XDG_CACHE_HOME": f"{Path(file).resolve()}-cache"}
        self._options = {"env": os.environ | cache} | options
        self.start()

    def start(self):
        command = [*self._command, *self._served(), "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **self._options)
        self.links = json.loads(self.process.stdout.readline())
        self.url = self.links["url"]
        self.port = int(self.url.rpartition(":")[2])
        self.gm = self.seat(self.links["gm_token"])

    def _served(self):
        return [str(self.file)]

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        try:
            return self.process.wait(timeout=10)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def seat(self, token, path=""):
        self.seats.append(Seat(self.url + path, token))
        return self.seats[-1]

    def join(self, name):
        joined = self.gm.http.post(
            "/api/join", json={"code": self.links["join_code"], "name": name}
        )
        return self.seat(joined.raise_for_status().json()["token"])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        for seat in self.seats:
            seat.http.close()


class HomeServer(Server):
    """A server for every campaign in a folder, which is its `file`."""

    def _served(self):
        return ["--home", str(self.file)]

    def start(self):
        super().start()
        self.owner = self.seat(self.links["owner_token"])

    def ask(self, path, **body):
        """Post to one of the owner's routes."""
        response = self.owner.http.post(f"/api/{path}", json=body)
        assert response.status_code == 200, response.text
        return response.json()

    def names(self):
        return sorted(each["name"] for each in self.owner.get("/api/campaigns")["campaigns"])

    def gm_of(self, campaign):
        return self.seat(campaign["gm_token"], campaign["path"])

    def join_at(self, campaign, name):
        asked = {"code": campaign["join_code"], "name": name}
        joined = self.owner.http.post("/api/join", json=asked).raise_for_status().json()
        return self.seat(joined["token"], joined.get("path", ""))


# Makes the server's dice repeatable. Nothing in the product can do that.
SEEDED = "import highfive.store.campaign as c; real = c.Dice; c.Dice = lambda: real({})"


@contextmanager
def lab_alone(folder, *arguments):
    """A real `highfive lab`, whose home and working folder are `folder`. Gives its address."""
    command = [sys.executable, "-m", "highfive", "lab", "--port", "0", "--no-browser", "--json"]
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(folder))
    with subprocess.Popen(
        [*command, *arguments], stdout=subprocess.PIPE, cwd=folder, env=os.environ | homes
    ) as process:
        try:
            yield json.loads(process.stdout.readline())["url"]
        finally:
            process.terminate()
