"""A phone says what happened and what is wanted, and loses nothing to Back or a closed dialog."""

from playwright.sync_api import expect


def test_news_stays_until_something_newer_follows_a_look(ann, server):
    server.gm.act("award_xp", xp=2)
    server.gm.act("adjust", who="Nightjar", health=4)
    expect(ann.page.locator(".news")).to_have_text("You earn 2 XP. Your health goes from 10 to 4.")
    ann.tap("plus one star")
    ann.sees("You earn 2 XP.", ".news")
    server.gm.act("harm", who=["Brickhouse"], amount="99")
    expect(ann.page.locator(".news")).to_have_text("Brickhouse is out!")
    ann.page.reload()
    expect(ann.page.locator(".news")).to_have_text("Brickhouse is out!")


def test_a_verdict_is_said_once(ann):
    ann.tap("Gliding")
    ann.sees("Gliding", ".result")
    expect(ann.page.locator(".news")).to_have_count(0)


def test_the_gms_undo_is_told(ann, server):
    ann.tap("Gliding")
    ann.sees("Gliding", ".result")
    server.gm.act("undo")
    ann.sees("Undone", ".dock")


def test_a_karma_choice_and_a_call_are_both_in_view(ann, server, inspect):
    server.gm.act("set_up", edition="five-by-five-2014", refit=True)
    server.gm.act("adjust", who="Nightjar", karma=1)
    ann.seat.act("roll", trait="Gliding", dice=[4, 5])
    server.gm.act("call_roll", trait="Notice")
    ann.resize(320, 568)
    ann.sees("The GM calls for Notice.", ".wanted")
    for name in ("Reroll for 1 Karma", "Let it stand", "Roll Notice"):
        expect(ann.button(name)).to_be_in_viewport(ratio=1)
    inspect(ann, "both")


def test_a_lost_connection_shows_in_front_of_a_dialog(ann, server, inspect):
    ann.tap("Story")
    server.stop()
    expect(ann.scope.get_by_text("Connection lost")).to_be_in_viewport(timeout=10_000)
    inspect(ann, "offline")
    ann.tap("Close")
    expect(ann.page.get_by_text("Connection lost")).to_be_visible()
    server.start()
    expect(ann.page.get_by_text("Connection lost")).to_be_hidden(timeout=10_000)
    ann.expect_errors("net::ERR_")


def test_back_closes_one_dialog_at_a_time_and_then_leaves(ann):
    dialogs, address = ann.page.locator("dialog[open]"), ann.page.url
    ann.tap("Story")
    ann.tap("Throw dice")
    for left in (1, 0):
        ann.page.evaluate("history.back()")
        expect(dialogs).to_have_count(left)
    assert ann.page.url == address

    ann.tap("Story")
    ann.tap("Close")
    ann.page.evaluate("history.back()")
    ann.page.wait_for_url("about:blank")


def test_half_a_whisper_is_kept_and_a_long_line_is_refused_in_plain_words(ann, server):
    ann.tap("Story")
    ann.click(ann.scope.get_by_label("Whisper"))
    ann.fill("A line for the story", "I pocket the " + "very " * 500)
    ann.tap("Close")
    ann.page.reload()
    ann.tap("Story")
    ann.tap("Say it")
    ann.sees("The text is too long: at most 2,000 characters fit. Shorten it.", ".refusal")
    ann.fill("A line for the story", "I pocket the key")
    ann.tap("Say it")
    assert server.gm.view()["log"][-1]["secret"]
    expect(ann.scope.get_by_label("A line for the story")).to_have_value("")
    ann.expect_errors("400")
