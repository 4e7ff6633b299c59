"""A player who is back on a new device, at a table with no GM."""

import pytest

from highfive.game.errors import StaleError


@pytest.fixture
def game(table):
    """Ann has secrets from when there was a GM."""
    table.join("Ann", "Kestrel\nAttack 3")
    table.gm("add_foes", text="Hound: Attack 1", part="ally")
    table.gm("hand_hero", seat="Ann", hero="Hound")
    table.gm("show_card", text="You are the spy.", to=["Ann"])
    table.act("Ann", "say", text="I take the gem.", secret=True)
    table.join("Player")
    return table


def playing(table, seat):
    return [each["name"] for each in table.view(seat)["me"]["characters"]]


def test_they_get_their_characters_at_once_and_none_of_the_secrets(game):
    game.gm("set_up", no_gm=True)
    told = game.press("Player", "I am Ann")["entries"][0]["text"]
    assert told == "Player takes over Kestrel and Hound from Ann."
    assert (playing(game, "Player"), playing(game, "Ann")) == (["Kestrel", "Hound"], [])
    assert game.view("Player")["me"]["asked_for"] is None
    seen = str([game.view("Player"), game.log("Player")])
    assert "the spy" not in seen and "the gem" not in seen
    assert game.campaign.game.cards_for(game.campaign.holder(game.tokens["Player"])) == []
    assert "the spy" in str(game.log("Ann"))


def test_a_strangers_tap_is_taken_back_with_one_even_in_a_fight(game):
    game.gm("set_up", no_gm=True)
    game.act("Ann", "invent_fight")
    due = game.labels("Ann", due=True)
    game.press("Player", "I am Ann")
    assert game.labels("Player", due=True) == due != []
    game.press("Ann", "Take Kestrel and Hound back from Player")
    assert (game.labels("Ann", due=True), playing(game, "Player")) == (due, [])


@pytest.mark.parametrize("by_an_undo", [False, True])
def test_a_request_stops_waiting_when_the_gm_steps_down(game, by_an_undo):
    game.gm("set_up", no_gm=True)
    game.gm("set_up", no_gm=False)
    game.press("Player", "I am Ann")
    assert game.view("Player")["me"]["asked_for"] == "Ann"
    if by_an_undo:
        game.gm("undo")
    else:
        game.gm("set_up", no_gm=True)
    assert game.view("Player")["me"]["asked_for"] is None
    game.press("Player", "I am Ann")
    game.gm("set_up", no_gm=False)
    assert playing(game, "Player") == ["Kestrel", "Hound"]
    assert game.view("Player")["me"]["asked_for"] is None


def test_a_seat_with_nobody_to_hand_over_is_not_offered(game):
    game.gm("set_up", no_gm=True)
    game.join("Cy")
    assert [label for label in game.labels("Cy") if label.startswith("I am")] == ["I am Ann"]
    with pytest.raises(StaleError, match="not playing anyone"):
        game.act("Cy", "ask_for_seat", seat="Player")
