"""A whole evening for a GM at a laptop and four players, using only what is on the screen."""

import pytest

from tests.browser.driver import LAPTOP
from tests.support import SAMPLES


def settle_karma(players):
    for player in players:
        if player.button("Let it stand").is_visible():
            player.tap("Let it stand")


def fight_to_the_end(server, gm, players, inspect):
    """The API is only watched, to know whose screen to look at."""
    while fight := (view := server.gm.view())["fight"]:
        playing = {hero["id"]: players.get(hero.get("player")) for hero in view["heroes"]}
        if fight["paused_for"]:
            player = playing[fight["paused_for"][0]]
            player.sees("Reroll for 1 Karma")
            inspect(player, "karma")
            player.tap("Reroll")
        elif fight["phase"] == "initiative":
            playing[fight["waiting"][-1]].tap("Roll initiative")
        elif fight["phase"] == "foes":
            gm.tap("Play the GM’s side")
        else:
            player = playing[fight["waiting"][-1]]
            player.page.locator(".dock .targets").wait_for()
            player.click(player.page.locator(".targets button").first)
            player.click(player.scope.locator(".trait").first)


@pytest.mark.parametrize("edition", ["high-five", "five-by-five-2014"])
def test_an_evening(edition, server, visit, inspect):
    gm = visit(
        server.links["gm_url"], LAPTOP, color_scheme="dark" if "2014" in edition else "light"
    )
    gm.fill("Campaign name", "Harbour Lights")
    gm.tap("Other editions")
    gm.choose("Rules", "High Five" if edition == "high-five" else edition)
    inspect(gm, "gm-new")
    gm.tap("Open the table")

    players = {
        name: visit(server.links["join_url"]).join(name) for name in ("Ann", "Bo", "Cy", "Di")
    }
    ann, bo, cy, di = players.values()
    inspect(ann, "pick")
    ann.tap("Nightjar")
    bo.tap("Random superhero")
    cy.tap("Make my own")
    for label, text in {
        "Name": "Moth",
        "Trait 1": "Wing Slap",
        "Trait 2": "Flutter",
        "Trait 6": "Lamps",
    }.items():
        cy.fill(label, text)
    inspect(cy, "build")
    cy.tap("Save")
    di.tap("Paste or upload")
    di.scope.get_by_label("Or its file").set_input_files(SAMPLES / "stars.txt")
    inspect(di, "paste")
    di.tap("Bring in")
    di.sees("Rooftop Running")
    di.tap("How to play")
    inspect(di, "rules")
    di.tap("Close")

    gm.tap("Call a roll")
    gm.tap("A scene")
    gm.fill("What is at stake?", "Stop the ferry")
    inspect(gm, "gm-scene")
    gm.tap("2", exact=True)
    gm.tap("Call a roll")
    gm.tap("Notice")
    gm.tap("Call it")
    for player in players.values():
        player.tap("Roll Notice")
    settle_karma(players.values())
    gm.sees("4 of 4 answered")
    ann.sees("Scene")
    inspect(ann, "scene")
    inspect(gm, "gm-called")
    gm.tap("Call a roll")
    gm.tap("Opposed")
    inspect(gm, "gm-opposed")
    gm.tap("Set them against")
    ann.tap("Roll Sonic Shout")
    settle_karma([ann])

    gm.tap("Moth")
    gm.fill("Note", "stunned")
    if "2014" in edition:
        gm.fill("Karma", "2")
    inspect(gm, "gm-hero")
    gm.tap("Save")
    cy.sees("stunned")
    gm.tap("Add foes")
    gm.fill(
        "One kind", "Goon x2: Attack ★, Health 1\nThe Harbourmaster: Attack ★★★, Health 6, Weapon 3"
    )
    gm.tap("Add", exact=True)
    gm.tap("Start a fight")
    gm.tap("Roll initiative!")
    gm.tap("End the fight")
    gm.tap("Call off the fight")
    gm.tap("↶ Undo")
    inspect(gm, "gm-fight")
    fight_to_the_end(server, gm, players, inspect)
    ann.sees("The heroes win the fight!")
    inspect(ann, "won")
    gm.page.reload()
    gm.sees("The heroes win the fight!", ".headline")
    inspect(gm, "gm-won")
    gm.tap("Dismiss")
    assert not gm.page.get_by_text("The fight is over").is_visible()

    spare = visit(server.links["join_url"]).join("Cy")
    gm.tap("Players")
    gm.choose("Cy 2", "Moth")
    spare.sees("Wing Slap")
    cy.sees("Pick a hero")
    inspect(gm, "gm-players")
    gm.tap("Close")
    server.gm.act("adjust", who="Moth", health=1)
    gm.tap("Heal everyone")
    gm.more("Award XP")
    gm.fill("XP for each", "8")
    gm.tap("Award it")
    spare.sees("XP 8")
    spare.tap("Spend XP")
    inspect(spare, "xp")
    spare.tap("Wing Slap")
    spare.sees("0 XP", "dialog")
    ann.tap("Luck")
    ann.sees("The whole table")
    inspect(ann, "luck")
    gm.tap("More")
    gm.click(gm.scope.get_by_text("Download, secrets"))
    inspect(gm, "gm-more")
    with gm.page.expect_download() as download:
        gm.tap("The whole campaign")
    assert b"Harbour Lights" in download.value.path().read_bytes()

    everyone = [gm, spare, *players.values()]
    addresses = [person.page.url for person in everyone]
    for person in everyone:
        person.page.goto("about:blank")
    server.stop()
    server.start()
    for person, address in zip(everyone, addresses, strict=True):
        person.page.goto(address)
    spare.tap("Wing Slap")
    gm.sees(": Wing Slap.", ".log li:nth-child(2)")
    assert server.gm.view()["log"][-1]["roll"]["target"] == 8
    print(f"Taps: GM {gm.taps}, players {[player.taps for player in players.values()]}")
