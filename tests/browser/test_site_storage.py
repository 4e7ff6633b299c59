"""The browser edition loses nothing that it has confirmed, and never pretends to save."""

import base64
import json
import os
import random
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.driver import ARGUMENTS, LAPTOP, chromium_path
from tests.browser.site import CLIENT, STARTING_MS, SeatInPage, gm_in, wait_for_python
from tests.support import DATA

KILLS = 20
# Says one numbered line after another, and logs each that is confirmed.
PLAY = f"""async ([base, token, prefix]) => {{ {CLIENT}
  const client = new Client(token, base);
  (async () => {{
    for (let count = 0; ; count += 1) {{
      const text = `${{prefix}}.${{count}} ${{"x".repeat(count % 3 * 900)}}`.trim();
      await client.post("actions", {{ id: `${{prefix}}.${{count}}`, type: "say", text }});
      console.info(`${{prefix}}.${{count}}`);
    }}
  }})();
}}"""
FILL_STORAGE = """async (kept) => {
  const opening = indexedDB.open("highfive", kept.version);
  opening.onupgradeneeded = () => {
    const [sizes, blocks, marks] = ["sizes", "blocks", "marks"].map((name) =>
      opening.result.createObjectStore(name));
    for (const [key, size] of kept.sizes) sizes.put(size, key);
    for (const [key, mark] of kept.marks) marks.put(mark, key);
    for (const [key, text] of kept.blocks)
      blocks.put(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)), key);
  };
  await new Promise((resolve) => { opening.onsuccess = resolve; });
  opening.result.close();
}"""


def said(seat):
    """The first word of each line that has been said."""
    entries, more = [], True
    while more:
        page = seat.get(f"log?after={entries[-1]['seq'] if entries else 0}")
        entries, more = entries + page["entries"], page["more"]
    return [each["fact"]["text"].split()[0] for each in entries if each["kind"] == "say"]


@contextmanager
def killed_afterwards(browser, profile):
    """A page in a Chromium of its own, all of whose processes are killed at once."""
    port_file = profile / "DevToolsActivePort"
    port_file.unlink(missing_ok=True)
    command = [chromium_path(), *ARGUMENTS, "--headless", f"--user-data-dir={profile}"]
    command += ["--remote-debugging-port=0", "--no-first-run", "--disable-background-networking"]
    command += ["--disable-component-update", "--disable-sync"]
    if os.geteuid() == 0:
        command.append("--no-sandbox")
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as process:
        try:
            deadline = time.monotonic() + 60
            while not (port_file.exists() and "\n" in port_file.read_text()):
                assert time.monotonic() < deadline
                time.sleep(0.05)
            address = f"ws://127.0.0.1:{''.join(port_file.read_text().split())}"
            yield browser.browser_type.connect_over_cdp(address).contexts[0].new_page()
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def test_killing_the_browser_in_mid_play_loses_nothing_that_was_confirmed(browser, host, tmp_path):
    pick, confirmed = random.Random(18), []
    for kill in range(KILLS + 1):
        with killed_afterwards(browser, tmp_path) as page:
            page.on("console", lambda line: line.type == "info" and confirmed.append(line.text))
            page.goto(f"{host.url}hero.html")
            wait_for_python(page)
            seat = gm_in(page)
            kept = said(seat)
            assert set(confirmed) <= set(kept) and len(kept) == len(set(kept))
            if kill == 0:
                page.get_by_role("button", name="Random superhero").click()
            # The device has its hero still, though the browser may have forgotten its token.
            page.locator(".tallies").wait_for()
            if kill < KILLS:
                with page.expect_console_message(lambda line: line.text.endswith(".2")):
                    page.evaluate(PLAY, [seat.base, seat.token, str(kill)])
                page.wait_for_timeout(pick.uniform(0, 200))
    assert len(confirmed) >= 3 * KILLS


def second_tab(visitor):
    tab = visitor.open(visitor.page.url, visitor.context.new_page())
    return tab, gm_in(tab)


def test_a_second_tab_shares_the_first_and_takes_over_when_it_closes_or_sleeps(arrive):
    gm = arrive(size=LAPTOP)
    first = gm.run_a_table()
    tab, second = second_tab(gm)
    second.act("say", text="one")
    gm.sees("one", ".log")
    assert (len(gm.page.workers), len(tab.workers)) == (1, 0)

    debugger = gm.context.new_cdp_session(gm.page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")  # as a phone stops a hidden tab
    tab.wait_for_event("worker")
    assert _tried(second, "two") or _tried(second, "two")
    debugger.send("Debugger.disable")
    gm.sees("two", ".log")
    first.act("say", text="three")
    expect(tab.locator(".log")).to_contain_text("three")
    assert (len(gm.page.workers), len(tab.workers)) == (0, 1)

    tab.close()
    first.act("say", text="four")
    gm.sees("four", ".log")
    assert said(first) == ["one", "two", "three", "four"]


def _tried(seat, text):
    """A request that was on its way to the old leader gets no answer, and a page sends it again."""
    try:
        return seat.post("actions", id=text, type="say", text=text)
    except Exception as error:
        assert "No answer" in str(error)
        return None


def test_two_tabs_that_cannot_hear_each_other_never_overwrite_each_other(arrive):
    gm = arrive(size=LAPTOP, before="BroadcastChannel.prototype.postMessage = () => {}")
    first = gm.run_a_table()
    _, second = second_tab(gm)
    lines = ["one", "two", "three"]
    for seat, text in zip((second, first, second), lines, strict=True):
        assert _tried(seat, text) or _tried(seat, text)
    gm.reload()
    assert said(first) == lines


def test_a_tab_of_another_version_does_not_take_over(host, arrive):
    gm = arrive()
    seat = gm.run_a_table()
    other = gm.context.new_page()
    other.add_init_script("""{
      const { set } = Object.getOwnPropertyDescriptor(BroadcastChannel.prototype, "onmessage");
      Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set(hear) {
        set.call(this, ({ data }) => hear({ data: { ...data, leader: { version: "older" } } }));
      } });
    }""")
    other.goto(f"{host.url}home.html")
    expect(other.locator("#loading")).to_contain_text("different version")
    assert seat.act("roll")["roll"] and len(gm.page.workers) == 1


def test_full_storage_refuses_an_action_and_still_lets_a_campaign_out(host, arrive, picture):
    visitor = arrive("licences.txt", url=host.plain_url)
    debugger = visitor.context.new_cdp_session(visitor.page)
    origin = {"origin": visitor.page.evaluate("origin")}
    debugger.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 400_000})
    visitor.open(visitor.page.url.replace("licences.txt", "hero.html"))
    visitor.tap("Random superhero")
    seat, noise, confirmed = gm_in(visitor.page), random.Random(1), []
    with pytest.raises(Exception, match="That was not done, because this browser has no room"):
        for count in range(500):
            seat.act("say", text=f"{count} {noise.randbytes(900).hex()}")
            confirmed.append(str(count))
    assert said(seat) == confirmed

    debugger.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    visitor.reload()
    visitor.button("Health −1").click()
    visitor.sees("has no room", "#banners")
    picture(visitor, "full")
    visitor.sees("Health 10", ".tallies")
    assert json.loads(visitor.downloads("Download a copy").read_bytes())["events"]

    debugger.send("Storage.overrideQuotaForOrigin", origin)
    visitor.tap("Health −1")
    visitor.sees("Health 9", ".tallies")
    visitor.reload()
    visitor.sees("Health 9", ".tallies")


def test_a_campaign_is_deleted_only_once_it_is_put_away(host, arrive):
    visitor = arrive()
    visitor.run_a_table()
    owner = SeatInPage(visitor.page)
    (campaign,) = owner.get("campaigns")["campaigns"]
    with pytest.raises(Exception, match="Put it away"):
        owner.post(f"campaigns/{campaign['id']}/delete", sure=True)
    table, visitor.page = visitor.page, visitor.context.new_page()
    visitor.open(f"{host.url}home.html")
    for name in ("More", "Put away", "Put it away"):
        visitor.tap(name)
    visitor.page.get_by_text("Put away (1)").click()
    visitor.tap("Delete")
    visitor.tap("Delete it for good")
    expect(table.locator("#banners")).to_contain_text("no such campaign")
    table.close()
    visitor.reload()
    listed = SeatInPage(visitor.page).get("campaigns")
    assert listed["campaigns"] == listed["put_away"] == []


def test_with_no_storage_it_plays_and_says_that_nothing_is_saved(host, arrive, inspect):
    forbid = "Object.defineProperty(self, '{}', {{ get() {{ throw new Error('Forbidden'); }} }});"
    host.change_script("worker/storage.js", lambda text: text + forbid.format("indexedDB"))
    visitor = arrive(before=forbid.format("localStorage"))
    visitor.take("My hero")
    visitor.tap("Random superhero")
    expect(visitor.page.get_by_text("nothing is being saved")).to_be_in_viewport()
    assert "Saved" not in visitor.page.inner_text("body")
    inspect(visitor, "unsaved")
    assert json.loads(visitor.downloads("Download a copy").read_bytes())["events"]


@pytest.mark.parametrize(
    ("answer", "words"), [("true", "until you clear its data"), ("false", "has not promised")]
)
def test_it_asks_the_browser_to_keep_its_storage_and_tells_the_answer(arrive, answer, words):
    visitor = arrive(before=f"navigator.storage.persist = async () => {answer}")
    visitor.take("My hero")
    visitor.sees(words)


def test_a_download_is_offered_after_an_evening(arrive, inspect):
    visitor = arrive()
    visitor.context.clock.install()
    visitor.reload()
    visitor.take("My hero")
    visitor.tap("Random superhero")
    visitor.sees("Never downloaded")
    offer = visitor.page.get_by_text("Your last game is only in this browser")
    expect(offer).to_be_hidden()
    visitor.context.clock.fast_forward("25:00")
    expect(offer).to_be_in_viewport()
    inspect(visitor, "offer")
    visitor.downloads("Download a copy")
    expect(offer).to_be_hidden()
    visitor.sees("Last downloaded")


def with_storage(host, arrive, kept):
    visitor = arrive("licences.txt")
    visitor.page.evaluate(FILL_STORAGE, kept)
    return visitor


def test_storage_of_version_1_opens_whole(host, arrive):
    kept = json.loads((DATA / "formats/browser-storage-1.json").read_text())
    visitor = with_storage(host, arrive, kept)
    visitor.open(f"{host.url}home.html")
    visitor.sees("Put away (1)")
    visitor.sees("Nightjar", ".campaign")
    visitor.tap("Continue")
    visitor.page.wait_for_url("**/gm.html*")
    wait_for_python(visitor.page)
    seat = gm_in(visitor.page)
    assert said(seat) == ["Kept"] and len(seat.get("prep")["encounters"]) == 5
    seat.act("undo")


def test_storage_of_a_later_version_is_left_alone(host, arrive):
    block = [["a.highfive", 0], base64.b64encode(b"later").decode()]
    visitor = with_storage(
        host, arrive, {"version": 2, "sizes": [], "marks": [], "blocks": [block]}
    )
    visitor.page.goto(f"{host.url}hero.html")
    expect(visitor.page.locator("#loading")).to_contain_text("A newer", timeout=STARTING_MS)
