"""After one visit the browser edition needs no network, and an update comes whole and later."""

import shutil

from playwright.sync_api import expect

from scripts.site.__main__ import finish
from tests.browser.site import STARTING_MS, wait_for_python


def wait_for_note(visitor, words):
    expect(visitor.page.locator("#offline")).to_contain_text(words, timeout=STARTING_MS)


def next_version(site, folder):
    """The same site with one script changed, as a later build would be."""
    shutil.copytree(site, folder, ignore=shutil.ignore_patterns("*.html", "service-worker.js"))
    static = next(folder.glob("static-*")).rename(folder / "static")
    with (static / "hero/main.js").open("a") as script:
        script.write("window.isNewer = true;")
    finish(folder, "")
    return folder


def test_after_one_visit_all_of_it_works_with_no_network(host, arrive):
    visitor, asked = arrive(), []
    visitor.context.on("request", lambda request: asked.append(request.url))
    wait_for_note(visitor, "works with no network")
    debugger = visitor.context.new_cdp_session(visitor.page)
    faults = debugger.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in faults} <= {"in-incognito"}
    host.refuses = lambda file: True
    debugger.send("Network.clearBrowserCache")

    visitor.page.reload()
    seat = visitor.run_a_table()
    seat.act("add_foes", text="Rat: Attack 1")
    visitor.tap("Start a fight")
    visitor.sees("Heroes win", "dialog")
    paper = visitor.context.new_page()
    paper.goto(f"{visitor.page.url.replace('gm.html', 'paper.html')}#as=gm&what=heroes")
    expect(paper.locator("h1").first).to_have_text("Nightjar")
    visitor.open(f"{host.url}lab.html?heroes=Ann:+Attack+3&foes=Rat:+Attack+1")
    expect(visitor.page.locator("body")).to_contain_text("Heroes win", timeout=STARTING_MS)
    # The browser itself looks for an icon for a printed page.
    assert [url for url in asked if not (url.startswith(host.url) or "/favicon" in url)] == []


def test_an_update_comes_whole_and_waits_for_the_game_to_end(site, host, arrive, tmp_path):
    visitor = arrive()
    wait_for_note(visitor, "works with no network")
    visitor.take("My hero")
    visitor.tap("Random superhero")
    old, host.folder = host.static.name, next_version(site, tmp_path / "next")
    update = """async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const next = registration.installing ?? registration.waiting;
      while (next.state === "installing") await new Promise((wake) => setTimeout(wake, 50));
      return next.state;
    }"""
    host.refuses = lambda file: file.endswith("hero/tallies.js")
    assert visitor.page.evaluate(update) == "redundant"
    host.refuses, host.asked = (lambda file: False), []
    assert visitor.page.evaluate(update) == "installed"
    assert not any(file.endswith(".bin") for file in host.asked)

    visitor.tap("Health −1")
    visitor.sees("Health 9", ".tallies")
    visitor.reload()
    loaded = visitor.page.evaluate("performance.getEntriesByType('resource').map((r) => r.name)")
    assert all(old in address for address in loaded if "/static-" in address)
    visitor.page.goto(host.url)
    wait_for_note(visitor, "An update is ready")

    visitor.page.close()
    visitor.page = visitor.context.new_page()
    # The browser takes a moment to notice that the old version has no tab left.
    for _ in range(20):
        visitor.page.wait_for_timeout(300)
        visitor.page.goto(f"{host.url}hero.html")
        if old not in visitor.page.content():
            break
        visitor.page.goto("about:blank")
    wait_for_python(visitor.page)
    visitor.sees("Health 9", ".tallies")
    assert visitor.page.evaluate("window.isNewer")
    assert visitor.page.evaluate("async () => (await caches.keys()).length") == 1
