"""A short evening in Firefox and in WebKit. The other browser tests use Chromium."""

import os
from pathlib import Path

import pytest
from PIL import Image

from tests.browser import note_errors
from tests.browser.engines import firefox, webkit
from tests.browser.test_story import screen_link
from tests.browser.window import Window
from tests.server import SEEDED, Server
from tests.support import SAMPLES

# This is Selenium's own doing.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

STOP_POLLING = """
const real = fetch;
window.fetch = (path, init) => (path === "api/view" ? new Promise(() => {}) : real(path, init));
"""
NOTE_ANIMATIONS = """
window.animations = [];
addEventListener("animationstart", (event) => animations.push(event.animationName));
"""


@pytest.fixture
def inspect(request):
    """Checks a screen's layout and its errors. With SCREENSHOTS=folder, it saves a picture."""

    def check(window, name):
        window.run("document.getAnimations().forEach((each) => each.finish())")
        if folder := os.environ.get("SCREENSHOTS"):
            window.save_picture(Path(folder) / request.node.callspec.id / f"{name}.png")
        assert window.errors() == [], name
        if "/lab" not in window.driver.current_url:
            assert window.layout_faults() == [], name
        assert window.run("return document.documentElement.scrollWidth <= innerWidth"), name

    return check


def join_with_a_pasted_hero(ann, gm, inspect):
    assert not ann.run("return isSecureContext")
    ann.type("Your name", "Ann")
    inspect(ann, "join")
    ann.tap("Join")
    ann.tap("Paste or upload")
    ann.paste("The sheet", (SAMPLES / "stars.txt").read_text(encoding="utf-8"))
    ann.sees("Health 12, Weapon 2, Armor 1", "dialog [role=status]")
    inspect(ann, "preview")
    ann.tap("Bring in")
    gm.sees("Kestrel")


def roll_and_answer_a_call(ann, gm, inspect):
    ann.run(NOTE_ANIMATIONS)
    ann.tap("Forgery")
    ann.sees("Forgery", ".result")
    assert "tumble" in ann.run("return animations")
    gm.sees("Forgery", ".log")
    inspect(ann, "rolled")
    gm.tap("Call a roll")
    gm.tap("Rooftop Running")
    inspect(gm, "calling")
    gm.tap("Call it")
    ann.sees("The GM calls for Rooftop Running")
    ann.tap("Roll Rooftop Running")
    gm.sees("1 of 1 answered")


def win_a_fight(ann, gm, server, inspect):
    """The API is only watched, to know whose screen to look at."""
    gm.tap("Add foes")
    gm.type("One kind", "Rat: Attack 0, Health 1")
    gm.sees("Health 1, Weapon 0")
    gm.tap("Add")
    gm.sees("Enter Rat")
    gm.tap("Start a fight")
    gm.sees("Heroes win", "dialog")
    inspect(gm, "starting")
    gm.tap("Roll initiative!")
    inspect(gm, "fight")
    while fight := server.gm.view()["fight"]:
        if fight["phase"] == "initiative":
            ann.tap("Roll initiative")
        elif fight["phase"] == "foes":
            gm.tap("Play the GM’s side")
        else:
            ann.tap("Rat")
            inspect(ann, "attack")
            ann.tap("Attack")
    for name, window in {"won": ann, "gm-won": gm}.items():
        window.sees("The heroes win the fight!")
        inspect(window, name)


def hear_of_an_undo_by_the_stream(ann, gm, server, inspect):
    ann.run(STOP_POLLING)
    gm.tap("↶ Undo")
    ann.sees("Undone")
    ann.until(lambda: ann.button("Rat"), "rat to attack again")
    assert server.gm.view()["fight"]
    inspect(ann, "undone")
    inspect(gm, "gm-undone")


def watch_the_shared_screen(window, server, inspect):
    window.go(screen_link(server))
    window.sees("Rat", ".stage")
    window.run(NOTE_ANIMATIONS)
    server.gm.act("attack", who="Kestrel", against="Rat", dice=[4, 5])
    window.sees("Kestrel misses Rat", ".now")
    assert "tumble" in window.run("return animations")
    inspect(window, "shared")


def find_a_command_and_go_back(gm, inspect):
    gm.tap("Find")
    gm.type("people, things", "oracle")
    gm.sees("Ask the oracle", "dialog")
    inspect(gm, "finding")
    gm.run("history.back()")
    gm.until(lambda: not gm.text("dialog"), "end to the dialog")


def ask_the_lab(designer, server, inspect):
    designer.go(f"{server.url}/lab")
    designer.settle()
    inspect(designer, "lab")
    designer.tap("Fantasy example")
    designer.sees("Nearest to 80%")
    inspect(designer, "lab-fight")


@pytest.fixture(params=[firefox, webkit])
def start(request, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    return request.param


def test_a_short_evening(start, tmp_path, inspect):
    prelude = f"{SEEDED.format(5)}\n{note_errors.PRELUDE}"
    with (
        start(tmp_path) as engine,
        Server(tmp_path / "game.highfive", prelude=prelude) as server,
    ):
        server.gm.act("set_up", name="Harbour Lights")
        gm = Window(engine, server.links["gm_url"], 1366, 850)
        gm.sees("Harbour Lights")
        inspect(gm, "gm")
        ann = Window(engine, server.links["join_url"], 450, 850)
        join_with_a_pasted_hero(ann, gm, inspect)
        roll_and_answer_a_call(ann, gm, inspect)
        win_a_fight(ann, gm, server, inspect)
        hear_of_an_undo_by_the_stream(ann, gm, server, inspect)
        find_a_command_and_go_back(gm, inspect)
        watch_the_shared_screen(gm, server, inspect)
        ask_the_lab(gm, server, inspect)
        assert ann.errors() == []

        # Or the checks above might pass because nothing is listening.
        gm.run("causeErrors()")
        gm.until(lambda: len(gm.errors()) == 3, "note of the three errors")


def test_a_solo_evening_in_the_browser_edition(start, host, tmp_path, inspect):
    noting = Path(note_errors.__file__).with_suffix(".js").read_text()
    host.change_script("too-old.js", lambda text: noting + text)
    photo = tmp_path / "face.png"
    Image.new("RGBA", (2000, 1000), (0, 128, 128, 100)).save(photo)
    with start(tmp_path) as engine:
        solo = Window(engine, host.url, 450, 850)
        solo.tap("Throw the dice")
        solo.sees("×", ".why")
        solo.sees("works with no network")
        inspect(solo, "site-front")
        host.refuses = lambda file: True

        solo.go(host.url)
        solo.run("document.getElementById('solo').click()")
        solo.tap("A fantasy adventure")
        for name in ("Play the whole party", "Begin the adventure", "On to the next encounter"):
            solo.tap(name)
        solo.tap("Start a fight")
        solo.tap("Roll for all of them")
        solo.until(lambda: solo.run("return document.querySelector('.dock .targets')"), "targets")
        inspect(solo, "site-fight")
        solo.tap("Something else")
        solo.tap("Retreat together")
        solo.tap("More")
        solo.run("return document.querySelector('dialog input[type=file]')").send_keys(str(photo))
        width = "return document.querySelector('dialog img.portrait')?.naturalWidth"
        solo.until(lambda: solo.run(width) == 1600, "portrait")
        journal = solo.text(".log")
        assert solo.errors() == []

        solo.run("document.body.replaceChildren(); location.reload()")
        solo.until(lambda: solo.text(".log") == journal, "journal as it was")
        inspect(solo, "site-again")
        solo.go(f"{host.url}lab.html?heroes=Ann:+Attack+3&foes=Rat:+Attack+1")
        solo.sees("Solved exactly")
        inspect(solo, "site-lab")
