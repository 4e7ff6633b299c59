"""Cards, the recap and other turns on a player's phone, and the shared screen."""

import io

import pytest
from PIL import Image

from tests.browser.driver import TV
from tests.browser.test_layout import CROWD, DISTINCT, HERO, HERO_SHEET, begin_fight
from tests.server import SEEDED, Server

_CLOCK = """
import pathlib, time, types
c.time = types.SimpleNamespace(time=lambda: time.time() + 86400 * pathlib.Path({!r}).exists())
"""
_OVERFLOWING = """() => [...document.querySelectorAll(".fitted")]
  .filter((box) => box.firstElementChild.getBoundingClientRect().bottom
    > Math.min(box.getBoundingClientRect().bottom, innerHeight) + 2)
  .map((box) => box.className)"""


@pytest.fixture
def server(browser, tmp_path):
    """Its clock goes on by a day once the file `tomorrow` exists."""
    prelude = SEEDED.format(5) + _CLOCK.format(str(tmp_path / "tomorrow"))
    with Server(tmp_path / "game.highfive", prelude=prelude) as running:
        yield running


def photo():
    file = io.BytesIO()
    Image.radial_gradient("L").resize((900, 600)).save(file, "PNG")
    return file.getvalue()


def upload(seat):
    return seat.http.post("/api/pictures", content=photo()).json()["picture"]


def wait_for_picture(person, selector):
    loaded = "(image) => image.decode().then(() => image.naturalWidth)"
    assert person.page.locator(selector).first.evaluate(loaded) > 0


def screen_link(server):
    return f"{server.url}/screen#token={server.gm.http.post('/api/screen-link').json()['token']}"


def test_a_card_opens_once_and_can_be_found_again(server, ann, inspect):
    ann.tap("Gliding")
    ann.sees("Gliding", ".dock")
    ann.tap("How to play")
    text = "# The note\nCome **alone**. <b>Attack ***</b>"
    server.gm.act("show_card", text=text, picture=upload(server.gm), to=["Ann"])
    ann.sees("For you: The note", ".log")
    assert ann.page.locator("dialog").count() == 1
    ann.tap("Close")
    ann.sees("Come alone. <b>Attack ***</b>", "dialog .card")
    wait_for_picture(ann, "dialog img")
    inspect(ann, "card")
    ann.page.wait_for_timeout(500)
    ann.tap("Got it")
    server.gm.act("show_card", text="Night falls.")
    ann.sees("Night falls.", "dialog")
    assert "Gliding" not in ann.page.locator(".dock").inner_text()
    ann.tap("Close")

    ann.page.reload()
    ann.tap("Story")
    ann.fill("A line", "I burn it.")
    ann.tap("Say it")
    ann.sees("Ann: I burn it.", "dialog .log")
    inspect(ann, "story")
    ann.tap("Throw dice")
    ann.tap("d66")
    ann.sees("Ann throws d66", "dialog .answer")
    ann.tap("Close")
    ann.tap("Cards")
    ann.sees("alone", "dialog .card strong")


def test_the_recap_greets_a_returning_player_once(server, ann, tmp_path, picture):
    ann.seat.act("say", text="We ride at dawn.")
    (tmp_path / "tomorrow").touch()
    ann.page.reload()
    ann.sees("Ann: We ride at dawn.", "dialog .recap")
    picture(ann, "recap")
    with ann.page.expect_download() as saved:
        ann.tap("Download")
    assert "We ride at dawn." in saved.value.path().read_text()
    ann.tap("Play on")

    ann.seat.act("say", text="It is dawn.")
    with ann.page.expect_response("**/api/recap"):
        ann.page.reload()
    ann.tap("Story")
    assert ann.page.locator("dialog").count() == 1
    ann.tap("Recap")
    ann.sees("We ride", ".recap")
    ann.tap("Later")
    ann.sees("It is dawn.", ".recap")


def test_a_turn_can_be_more_than_one_punch(server, ann, picture):
    ann.tap("More")
    ann.scope.get_by_label("Add a portrait").set_input_files(
        {"name": "me.png", "mimeType": "image/png", "buffer": photo()}
    )
    wait_for_picture(ann, "dialog img.portrait")
    picture(ann, "more")
    ann.fill("A new tag", "hidden")
    ann.tap("Tag", exact=True)
    ann.sees("hidden", ".vitals")

    server.gm.act("harm", who=["Nightjar"], amount=5)
    ann.switch_dice()
    assert ann.seat.view()["me"]["real_dice"]
    for name in ("More", "Heal someone", "Nightjar", "Anything else"):
        ann.tap(name)
    for six in ann.scope.get_by_role("button", name="6").all():
        ann.click(six)
    ann.tap("3")
    hero = ann.seat.view()["me"]["hero"]
    assert hero["full_health"] - hero["health"] == 2
    ann.switch_dice()

    begin_fight(server, "Rat x3: Attack *, Health 30")
    ann.tap("Something else")
    ann.tap("Attack several")
    for rat in ("Rat 1", "Rat 3"):
        ann.scope.get_by_label(rat).check()
    picture(ann, "several")
    ann.tap("Choose the trait")
    ann.sees("→", "dialog .trait.primary")
    ann.click(ann.scope.locator(".trait.primary"))
    facts = [entry["fact"] for entry in ann.seat.view()["log"]]
    (attack,) = (fact for fact in facts if fact.get("step") == "attack")
    assert [attack["against"]["name"], attack["also"][0]["name"]] == ["Rat 1", "Rat 3"]
    assert ann.page.locator("dialog").count() == 0


def test_the_shared_screen_fits_a_tv_until_it_is_revoked(server, visit, picture):
    server.gm.act("set_up", name="The Extraordinarily Long Goodbye", party="superhero")
    tv = visit(screen_link(server), TV)
    tv.sees(server.links["join_code"])
    wait_for_picture(tv, ".join-code img")
    picture(tv, "waiting")
    server.gm.act("show_card", text="The rain has stopped. Somewhere below, a bell begins to ring.")
    server.gm.act("throw", what="3d8+2")
    tv.sees("throws 3d8+2", ".big-roll")
    picture(tv, "short-card")

    server.gm.act("paste_hero", text=HERO_SHEET)
    server.gm.act("add_counter", name="Alarm", size=6, value=2)
    server.gm.act("add_counter", name="Treachery", secret=True)
    begin_fight(server, CROWD + DISTINCT)
    server.gm.act("tag", who="Ogre", name="on fire", steps=-1)
    server.gm.act("attack", who=HERO, against="Ogre", dice=[6, 5])
    server.gm.act("show_card", text="A long night. " * 90, picture=upload(server.gm))
    tv.sees("Nightjar", ".turn")
    wait_for_picture(tv, ".stage img")
    for size in ((1920, 1080), (1280, 720)):
        tv.resize(*size)
        picture(tv, f"fight-{size[0]}")
        assert (tv.page.evaluate(_OVERFLOWING), tv.layout_faults()) == ([], [])
    assert "Treachery" not in tv.page.content() and "token" not in tv.page.url
    assert tv.page.locator("button, a, input").all_inner_texts() == ["Sound"]

    server.gm.act("revoke_screen")
    tv.sees("revoked")
    tv.page.goto(f"{tv.page.url}#token={server.gm.token}")
    tv.page.wait_for_url("**/screen")
    tv.sees("revoked")
    tv.expect_errors("401")
