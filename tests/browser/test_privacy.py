"""Private cards, lost phones and taking a card back, as the GM and the players meet them."""

from tests.browser.test_story import upload

SECRET = "You are the traitor."


def test_the_gm_passes_a_private_card_to_a_heros_next_player(server, ann, seated, gm, inspect):
    server.gm.act("show_card", text=SECRET, to=["Ann"])
    bo = seated("Bo")
    gm.tap("Players")
    gm.choose("Bo", "Nightjar")
    bo.sees("Nightjar", "main h2")
    gm.sees("Pass 1 private card on to Bo", "dialog")
    inspect(gm, "players")
    gm.tap("Close")
    gm.sees("A hero has a new player")
    gm.sees(f"Shown to Ann: {SECRET}")
    inspect(gm, "asked")
    assert "traitor" not in bo.page.content()

    gm.tap("Pass 1 private card on to Bo")
    bo.sees(SECRET, "dialog")
    gm.more("Cards shown")
    gm.sees("Seen only by Ann, Bo", "dialog")
    inspect(gm, "cards")


def test_an_undone_card_leaves_a_phone_that_has_it(server, ann):
    card = server.gm.act("show_card", text=SECRET, picture=upload(server.gm))
    ann.sees(SECRET, "dialog")
    for _ in range(15):  # so that the card is no longer among the entries that a view holds
        server.gm.act("roll")
    server.gm.act("undo", back_to=card["seq"])
    ann.sees("A card was taken back.", ".log")
    assert "traitor" not in ann.page.content() and ann.page.locator("img").count() == 0
    server.gm.act("redo")
    ann.sees(SECRET, ".log")


def test_a_new_phone_takes_the_seat_of_a_lost_one(server, ann, seated, gm, visit, inspect):
    seated("Bo")
    new = visit(server.links["join_url"]).join("Ann")
    new.tap("I am Bo")
    new.sees("Waiting for the GM to give you Bo’s seat.")
    inspect(new, "asking")
    new.tap("I am not Bo after all")
    new.tap("I am Ann")
    gm.sees("A player is back")
    inspect(gm, "back")
    gm.tap("Give Ann 2 the seat of Ann")
    new.sees("Nightjar", "main h2")
    ann.sees("This device has no seat now.")
    assert "Nightjar" not in ann.page.content()

    gm.tap("Players")
    gm.tap("Shut out Ann: Chrome on Linux")
    gm.tap("Shut it out")
    new.sees("This device has no seat now.")
    gm.sees("On no device.", "dialog")
    for phone in (ann, new):
        phone.expect_errors("401")


def test_with_no_gm_the_table_plays_for_a_hero_whose_player_has_gone(server, seated, inspect):
    server.gm.act("set_up", party="superhero", no_gm=True)
    server.join("Ann").act("take_hero", hero="Nightjar")
    bo = seated("Bo")
    bo.seat.act("random_hero")
    bo.seat.act("add_foes", text="Ogre: Attack 1, Health 90")
    bo.seat.act("start_fight", who=["Nightjar", "Ogre", bo.seat.view()["me"]["hero"]["id"]])
    bo.tap("Hang back")
    server.gm.act("hand_hero", seat="Ann")
    bo.sees("Waiting for Nightjar.", ".dock")
    inspect(bo, "waiting")
    bo.tap("Let the table play for Nightjar")
    bo.sees("Your turn", ".dock")


def test_a_phone_that_loses_its_seat_keeps_no_private_words(server, ann):
    server.gm.act("show_card", text=SECRET, to=["Ann"])
    ann.sees(SECRET, "dialog")
    server.gm.act("remove_seat", seat="Ann")
    ann.sees("This device has no seat now")
    assert "traitor" not in ann.page.content()
    ann.errors.clear()  # The browser logs the 401.
