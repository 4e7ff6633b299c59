"""The browser edition on a plain file server, under a sub-path, and someone who visits it."""

import io
import json
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from filelock import FileLock

from scripts.site.__main__ import build
from scripts.site.packages import PYODIDE
from tests.browser.driver import Person
from tests.browser.programs import needed
from tests.support import ROOT

SUB_PATH = "/games/high%20five/"
SMALL_PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
STARTING_MS = 60_000
_SOURCES = ("src", "site", "scripts/site")
_BEFORE_OUR_PYTHON = "const { Server } ="
CLIENT = """
  const scripts = document.querySelector("script[src$='too-old.js']").src;
  const { Client } = await import(new URL("core/client.js", scripts));
"""
_ASK = f"""async ([base, token, path, body]) => {{ {CLIENT}
  const client = new Client(token, base);
  return body !== null ? client.post(path, body) : client.get(path);
}}"""
_PYTHON_ALONE = """
import { Runtime } from "./runtime.js";
onmessage = async ({ data }) => {
  try {
    const { pyodide } = await Runtime.start(["numpy", "openpyxl"], () => {});
    postMessage(pyodide.runPython(data));
  } catch (error) {
    postMessage(JSON.stringify({ failed: String(error) }));
  }
};
"""


def built_site():
    """build/site, which is built again if any source is newer."""
    needed(shutil.which("node") and PYODIDE.exists(), "these tests need Pyodide: run `make site`")
    site = ROOT / "build/site"
    site.parent.mkdir(exist_ok=True)
    sources = (path for folder in _SOURCES for path in (ROOT / folder).rglob("*.*"))
    newest = max(path.stat().st_mtime for path in sources if path.suffix != ".pyc")
    with FileLock(ROOT / "build/site.lock"):
        front = site / "index.html"
        if not front.exists() or front.stat().st_mtime < newest:
            build(site)
    return site


class Host(ThreadingHTTPServer):
    """It sends no special headers, and compresses nothing."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, self))
        self.folder = folder
        self.url = f"http://localhost:{self.server_port}{SUB_PATH}"
        self.plain_url = self.url.replace("localhost", "127.0.0.1")
        """`Person` reaches this as no secure context, which has no service worker."""
        self.asked = []
        self.refuses = lambda file: False
        """It may also wait, to hold a file back."""
        self.changed_scripts = {}

    @property
    def static(self):
        return next(self.folder.glob("static-*"))

    def change_script(self, name, change):
        file = self.static / name
        text = self.changed_scripts.get(name, file.read_text() if file.exists() else "")
        self.changed_scripts[name] = change(text)
        assert self.changed_scripts[name] != text

    def add_prelude(self, python):
        """Python to run in each worker before the application starts, as a `Server` takes."""
        line = f"pyodide.runPython({json.dumps(python)}); {_BEFORE_OUR_PYTHON}"
        self.change_script("worker/main.js", lambda text: text.replace(_BEFORE_OUR_PYTHON, line))

    def handle_error(self, request, address):
        """A browser that is closed drops its connections."""


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments, directory=host.folder)

    def send_head(self):
        file = self.path.removeprefix(SUB_PATH).partition("?")[0]
        self.host.asked.append(file)
        if not self.path.startswith(SUB_PATH):
            self.send_response(204)  # A browser asks for an icon for a page of plain text.
            return self.end_headers()
        if self.host.refuses(file):
            return self.send_error(503)
        if script := self.host.changed_scripts.get(file.partition("/")[2]):
            self.send_response(200)
            self.send_header("Content-Type", "text/javascript")
            self.end_headers()
            return io.BytesIO(script.encode())
        self.path = f"/{file}"
        return super().send_head()

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder: Path):
    with Host(folder) as host:
        thread = threading.Thread(target=host.serve_forever, args=[0.05])
        thread.start()
        try:
            yield host
        finally:
            host.shutdown()
            thread.join()


class SeatInPage:
    """As `tests.server.Seat`, but through the Python of a page that is open."""

    def __init__(self, page, path="", token=None):
        self.page, self.base, self.token = page, f"{path}/", token
        self._sent = 0

    def get(self, path):
        return self.page.evaluate(_ASK, [self.base, self.token, path, None])

    def post(self, path, **body):
        return self.page.evaluate(_ASK, [self.base, self.token, path, body])

    def act(self, type, **fields):
        self._sent += 1
        return self.post("actions", id=f"test {id(self)} {self._sent}", type=type, **fields)

    def view(self):
        return self.get("view")


def wait_for_python(page):
    """Wait until a page that is loading has started."""
    page.locator("#loading").wait_for(state="hidden", timeout=STARTING_MS)


def gm_in(page):
    """The GM's seat at the campaign that a page has open."""
    campaign = page.url.partition("campaign=")[2][:12]
    seat = SeatInPage(page).post(f"campaigns/{campaign}/sit", role="gm")
    return SeatInPage(page, seat["path"], seat["token"])


class Visitor(Person):
    def take(self, way):
        """Tap one of the front page's ways in."""
        self.click_link(way)
        arrived = "dialog[open], body:not(.front):not(:has(#loading))"
        self.page.locator(arrived).first.wait_for(timeout=STARTING_MS)

    def click_link(self, name):
        self.scope.get_by_role("link", name=name).first.click()
        self.taps += 1

    def open(self, url, page=None):
        page = page or self.page
        page.goto(url)
        wait_for_python(page)
        return page

    def reload(self):
        self.page.reload()
        wait_for_python(self.page)

    def run_a_table(self):
        """From the front page to a GM's screen with the example heroes and adventure."""
        self.take("Run a table")
        self.tap("Open the table")
        self.sees("Nightjar")
        return gm_in(self.page)

    def downloads(self, name):
        """After a save that failed, this waits for Python to start again."""
        with self.page.expect_download(timeout=STARTING_MS) as download:
            self.tap(name)
        return download.value.path()


def run_python(browser, site, source):
    """Run Python in the site's own bundles. Its last line must give JSON."""
    with hosted(site) as host, browser.new_context() as context:
        host.change_script("worker/alone.js", lambda _: _PYTHON_ALONE)
        page = context.new_page()
        page.goto(f"{host.url}licences.txt")
        run = """([script, source]) => new Promise((resolve) => {
          const worker = new Worker(script, { type: "module" });
          worker.onmessage = ({ data }) => resolve(data);
          worker.postMessage(source);
        })"""
        found = json.loads(page.evaluate(run, [f"{host.static.name}/worker/alone.js", source]))
    assert "failed" not in found, found["failed"]
    return found
