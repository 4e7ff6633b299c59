"""The browser edition: what it downloads, how soon it starts, and what a roll costs in it."""

import gzip
import io
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, BrowserContext, sync_playwright

from benchmarks.measure import Result, ms
from highfive.game.state import GM
from highfive.store.opening import open_campaign
from scripts.site.packages import PYODIDE
from tests.browser.driver import ARGUMENTS, LAPTOP, chromium_path, launch
from tests.browser.site import CLIENT, Host, SeatInPage, Visitor, built_site, hosted
from tests.game.playing import Table

STARTS, ROLLS = 7, 40
EVENTS, PICTURES = 10_000, 50

_PYODIDE_ALONE = """
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
postMessage("ready");
"""
_TIME_A_ROLL = f"""async ([base, token]) => {{ {CLIENT}
  const start = performance.now();
  await new Client(token, base).post("actions", {{ id: `${{start}}`, type: "roll", rating: "3" }});
  return (performance.now() - start) / 1000;
}}"""


def run() -> Iterator[Result]:
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        site = shutil.copytree(built_site(), folder / "site")
        shutil.copytree(PYODIDE, site / "alone")
        (site / "alone/worker.js").write_text(_PYODIDE_ALONE)
        with hosted(site) as host:
            with launch(playwright) as browser:
                yield from _downloads(browser, host)
            # Unlike a private window, a profile writes to the disk and keeps compiled code.
            with playwright.chromium.launch_persistent_context(
                folder / "profile", executable_path=chromium_path(), args=ARGUMENTS, **LAPTOP
            ) as profile:
                yield _second_visit(profile, host)
                yield _roll_in_a_long_campaign(profile, host, folder)


def _downloads(browser: Browser, host: Host) -> Iterator[Result]:
    """With no service worker, which goes on to fetch the rest for use offline."""
    visitor = Visitor(browser, host.plain_url, LAPTOP)
    visitor.run_a_table()
    visitor.tap("Start:")
    asked = {host.folder / (file or "index.html") for file in host.asked}
    as_it_is = sum(file.stat().st_size for file in asked)
    python = {file for file in asked if "python" in file.parts or "worker" in file.parts}
    before_the_table = host.asked[: next(i for i, f in enumerate(host.asked) if "gm/" in f)]
    front = {host.folder / (file or "index.html") for file in before_the_table} - python
    yield Result(
        "The front page, kB compressed", _zipped(front) / 1e3, f"{len(front)} files", most=100
    )
    detail = f"{as_it_is / 1e6:.1f} MB from a server that compresses nothing"
    yield Result("A table, MB compressed", _zipped(asked) / 1e6, detail, most=9)


def _zipped(files: set[Path]) -> int:
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def _second_visit(profile: BrowserContext, host: Host) -> Result:
    page = profile.new_page()
    page.goto(host.url)
    page.get_by_text("works with no network").wait_for()
    page.get_by_role("link", name="Run a table").click()
    page.get_by_role("button", name="Open the table").click()
    page.get_by_text("Nightjar").first.wait_for()
    table = page.url

    def open_the_table() -> float:
        page.goto(table)
        shown = "() => document.querySelector('.figure') && performance.now()"
        return float(page.wait_for_function(shown).json_value()) / 1000

    def start_pyodide() -> float:
        page.goto(f"{host.url}alone/worker.js")
        started = """new Promise((resolve) => {
          const start = performance.now();
          const worker = new Worker("worker.js", { type: "module" });
          worker.onmessage = () => resolve(performance.now() - start);
        })"""
        return float(page.evaluate(started)) / 1000

    start_pyodide()
    rounds = [(open_the_table(), start_pyodide()) for _ in range(STARTS)]
    ours, alone = (median(column) for column in zip(*rounds, strict=True))
    page.close()
    return Result(
        "A table on a second visit, over Pyodide alone", ours / alone, ms(ours, alone), most=1.6
    )


def _roll_in_a_long_campaign(profile: BrowserContext, host: Host, folder: Path) -> Result:
    file = _long_campaign(folder / "long.highfive")
    page = profile.new_page()
    page.goto(f"{host.url}home.html")
    page.get_by_role("button", name="Open a file").click()
    page.get_by_label("A downloaded campaign").set_input_files(file)
    page.get_by_role("button", name="Open it").wait_for(timeout=300_000)

    owner = SeatInPage(page)
    long = next(each for each in owner.get("campaigns")["campaigns"] if each["name"] == "Long")
    seats = [
        owner.post(f"campaigns/{long['id']}/open", now=True),
        owner.post("campaigns", name="New"),
    ]
    rounds = [
        [page.evaluate(_TIME_A_ROLL, [f"{seat['path']}/", seat["gm_token"]]) for seat in seats]
        for _ in range(ROLLS)
    ]
    old, new = (median(column) for column in zip(*rounds, strict=True))
    detail = f"{ms(old, new)}; its file is {file.stat().st_size / 1e6:.0f} MB"
    title = f"A roll with {EVENTS:,} events and {PICTURES} pictures, over a new campaign's"
    return Result(title, old / new, detail, most=2)


def _long_campaign(file: Path) -> Path:
    photo = io.BytesIO()
    Image.effect_noise((1600, 1000), 12).convert("RGB").save(photo, "JPEG", quality=82)
    with open_campaign(file) as campaign:
        campaign.database.execute("PRAGMA synchronous = OFF")
        table = Table(campaign)
        table.gm("set_up", name="Long", party="fantasy")
        for _ in range(PICTURES):
            picture = campaign.add_picture(GM, "image/jpeg", photo.getvalue())
            table.gm("show_card", text="A place", picture=picture)
        for _ in range(EVENTS):
            table.gm("roll", rating="3")
    return file
