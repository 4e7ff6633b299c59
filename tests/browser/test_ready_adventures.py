"""Each ready adventure from its first card to its last: a GM, three phones and a shared screen.

The API is only watched, to know whose screen to look at.
"""

import re

import pytest

from tests.browser.driver import LAPTOP, TV
from tests.browser.test_evening import fight_to_the_end

# The heroes lose one fair fight in five, and the story goes on either way.
ENDING = re.compile("(?:win|lose) the fight")
PARTIES = {
    "superhero": ("Nightjar", "Brickhouse", "Jumper Cable"),
    "fantasy": ("Dame Oriel", "Brother Mossback", "Tansy Thorne"),
}


def show_cards(gm, phones, tv, encounter):
    for card in encounter["cards"]:
        gm.tap("Show to everyone")
        words = card["text"][:30]
        tv.sees(words, ".stage")
        for phone in phones.values():
            phone.sees(words, "dialog .card")
            phone.tap("Close")


def play_scene(server, gm, phones):
    gm.tap("Call a roll")
    gm.tap("A scene")
    gm.fill("What is at stake?", "Get there in time")
    gm.tap("3", exact=True)
    while not server.gm.view()["scene"]["over"]:
        gm.tap("Call a roll")
        gm.tap("Notice")
        gm.tap("Call it")
        for phone in phones.values():
            phone.tap("Roll Notice")


@pytest.mark.parametrize("genre", PARTIES)
def test_a_ready_adventure_is_played_through(genre, server, visit, picture):
    server.gm.act("set_up", party=genre, adventure=True)
    gm = visit(server.links["gm_url"], LAPTOP)
    gm.tap("Players")
    gm.tap("Shared screen")
    tv = visit(gm.scope.get_by_label("Its link").input_value(), TV)
    gm.tap("Close")
    gm.tap("Close")
    phones = {}
    for name, hero in zip(("Ann", "Bo", "Cy"), PARTIES[genre], strict=True):
        phones[name] = visit(server.links["join_url"]).join(name)
        phones[name].tap(hero)

    def look(name):
        for whose, person in {"gm": gm, "tv": tv, "phone": phones["Ann"]}.items():
            picture(person, f"{name}-{whose}")
            assert person.layout_faults() == [], (name, whose)

    encounters = server.gm.get("/api/prep")["encounters"]
    for number, encounter in enumerate(encounters, 1):
        gm.tap(f"Start: {encounter['name']}")
        show_cards(gm, phones, tv, encounter)
        assert not ENDING.search(tv.page.locator(".turn").inner_text())
        if encounter["tables"]:
            gm.tap(f"Roll on {encounter['tables'][0]['name']}")
            gm.tap("Roll openly")
            gm.tap("Close")
            tv.sees(encounter["tables"][0]["name"])
        if "stakes" in encounter["notes"]:
            play_scene(server, gm, phones)
        look(number)
        if encounter["foes"]["names"]:
            gm.tap("Make it easier or harder")
            gm.tap("Make these changes")
            gm.tap("Start a fight")
            gm.tap("Roll initiative!")
            look(f"{number}-fight")
            fight_to_the_end(server, gm, phones, picture)
            gm.sees("The fight is over")
            tv.sees(ENDING, ".turn")
            look(f"{number}-fought")
            if any(each["health"] < each["full_health"] for each in server.gm.view()["heroes"]):
                gm.tap("Heal everyone")
    gm.more("Award XP")
    gm.tap("Award it")
    gm.tap("Finish the adventure")
    tv.sees("The end", ".stage")
    look("end")

    recap = server.gm.http.get("/api/recap.md").text
    assert all(each["cards"][0]["text"][:30] in recap for each in encounters)
    assert len(ENDING.findall(recap)) == 2
    print(f"Taps: GM {gm.taps}, players {[phone.taps for phone in phones.values()]}")
