"""Lines, cards, plain dice, counters and recaps."""

import pytest
from markdown_it import MarkdownIt

from highfive import HighFiveError, IllegalError
from highfive.game.errors import UnknownError
from highfive.store.log.recap import Evening
from highfive.store.log.transcript import recap_markdown
from highfive.wording.recap import recap_line


@pytest.fixture
def game(table):
    table.join("Ann", "Kestrel\nAttack 3")
    return table


def test_anyone_writes_a_line_and_the_gm_may_keep_one_secret(game):
    game.act("Ann", "say", text=" I bar <b>the</b>\ndoor. ")
    game.gm("say", text="It was the butler.", secret=True)
    assert game.log("Ann")[-1]["text"] == "Ann: I bar <b>the</b> door."
    with pytest.raises(HighFiveError, match="empty"):
        game.act("Ann", "say", text=" ")


def test_plain_dice_are_thrown_openly_or_in_secret(game):
    reply = game.act("Ann", "throw", id="once", what="3d8+2", label="loot")
    assert reply["throw"]["total"] == sum(reply["throw"]["faces"]) + 2
    assert reply == game.act("Ann", "throw", id="once", what="3d8+2", label="loot")
    before = game.view("Ann")
    game.throws(3, 6)
    secret = game.gm("throw", what="d66", secret=True)
    assert game.view("Ann") == before
    game.gm("reveal", seq=secret["seq"])
    assert game.log("Ann")[-1]["text"] == "Revealed: GM throws d66: 36 (3, 6)."


def test_counters_open_and_secret(game):
    game.gm("add_counter", name="Arrows", value=2)
    before = game.view("Ann")
    game.gm("add_counter", name="Alarm", size=3, secret=True)
    game.gm("move_counter", counter="alarm", by=9)
    assert game.view("Ann") == before
    with pytest.raises(UnknownError):
        game.act("Ann", "move_counter", counter="Alarm")
    game.act("Ann", "move_counter", counter="a", by=-5)
    with pytest.raises(IllegalError, match="no further"):
        game.act("Ann", "move_counter", counter="Arrows", by=-1)
    game.gm("show_counter", counter="Alarm")
    assert [entry["text"] for entry in game.log("Ann")[-2:]] == ["Arrows: 2 → 0.", "Alarm: 3 of 3."]
    game.gm("remove_counter", counter="Arrows")
    assert [(each["name"], each["value"]) for each in game.view("Ann")["counters"]] == [
        ("Alarm", 3)
    ]


def test_the_gm_moves_a_scenes_counters_by_hand(game):
    game.gm("start_scene", stakes=2)
    game.gm("move_scene", black=1)
    assert (
        game.gm("move_scene", white=5)["entries"][-1]["text"] == "The heroes win the scene, 2 to 1."
    )
    with pytest.raises(IllegalError, match="Only one"):
        game.gm("move_scene", black=1)
    game.gm("move_scene", white=-1)
    assert not game.view("Ann")["scene"]["over"]


def cards(table, seat):
    holder = table.campaign.holder(table.tokens[seat])
    return [card.text for card in table.campaign.game.cards_for(holder)]


def test_a_card_for_one_seat_is_numbered_in_that_log_alone(game):
    game.join("Bo")
    game.gm("show_card", text="Fog.\n\n\n\nThen a bell.")
    before = game.view("Bo"), game.log("Bo")
    game.gm("show_card", text="You know that bell.", to=["ann"])
    game.gm("undo")
    game.gm("redo")
    assert (game.view("Bo"), game.log("Bo")) == before
    rolled = game.act("Ann", "roll")
    game.gm("undo")

    log = game.log("Ann")
    assert [entry["seq"] for entry in log] == list(range(1, len(log) + 1))
    card, undo, redo, roll, last = log[-5:]
    assert card["text"] == "For you alone: You know that bell." and "undone" not in card
    assert undo["undoes"] == redo["redoes"] == (card["seq"], card["seq"])
    assert last["undoes"] == (rolled["seq"],) * 2 == (roll["seq"],) * 2
    assert game.view("Ann")["log"] == log[-12:] and game.view("Ann")["seq"] == len(log)
    pages = game.campaign.log_of(game.campaign.holder(game.tokens["Ann"]))
    assert [pages.entries(after, 2)[0].seq for after in range(len(log))] == [e["seq"] for e in log]
    assert cards(game, "Ann") == ["Fog.\n\nThen a bell.", "You know that bell."]
    assert cards(game, "Bo") == [game.view("Bo")["card"]["text"]]
    game.gm("clear_card")
    assert game.view("Bo")["card"] is None and len(cards(game, "Bo")) == 1


def recap(table, seq=None):
    campaign = table.campaign
    evening = Evening(campaign.log_of(campaign.holder(table.tokens["Ann"])), seq, campaign.clock())
    return evening.recap([line for page in evening.pages() for line in page])


def test_a_recap_tells_an_evenings_story_without_the_arithmetic(game):
    game.gm("show_card", text="Fog closes in.")
    game.act("Ann", "say", text="Never mind.")
    game.gm("undo")
    game.gm("add_foes", text="Eel: Attack 1, Health 1")
    game.gm("start_fight")
    game.throws((6, 1), (6, 1), (4, 5), 3)
    game.gm("roll_initiative")
    game.act("Ann", "attack", against="Eel")
    game.gm("award_xp", xp=2)
    assert not recap(game).over

    next_week = game.campaign.clock() + 7 * 24 * 3600
    game.campaign.clock = lambda: next_week
    told = recap(game)
    assert told.over and [line.text for line in told.lines] == [
        "Ann brings in Kestrel.",
        "Fog closes in.",
        "Met: Eel.",
        "A fight with Eel.",
        "Kestrel puts Eel out.",
        "The heroes win the fight!",
        "2 XP for Kestrel.",
    ]
    game.act("Ann", "say", text="Where were we?")
    assert recap(game).lines == told.lines
    tonight = recap(game, recap(game).later)
    assert [line.text for line in tonight.lines] == ["Ann: Where were we?"]
    assert recap(game, tonight.earlier).evening == told.evening


def test_a_recap_tells_who_came_what_was_gained_and_how_the_clocks_stood(game):
    now = [game.campaign.clock()]
    game.campaign.clock = lambda: now[0]
    for name, secret in (("Tide", False), ("Doom", True), ("Torch", False)):
        game.gm("add_counter", name=name, value=1, size=6, secret=secret)
    now[0] += 86_400
    text = (
        "## Ford\n- Troll: Attack 1\n- Rat x2 (kept): Attack 1\n### Omens (d2)\n1. Crows\n2. Crows"
    )
    game.gm("load_adventure", text=text)
    game.gm("start_encounter", encounter="Ford")
    game.gm("reinforce")
    game.gm("roll_table", table="Omens")
    game.gm("give", who="Kestrel", name="Key")
    game.gm("remove_counter", counter="Torch")
    now[0] += 86_400
    game.gm("move_counter", counter="Tide")
    assert [line.text for line in recap(game).lines] == [
        "Met: Troll.",
        "Reinforcements: Rat ×2.",
        "Omens: Crows",
        "Kestrel gains Key.",
        "Tide stands at 1 of 6.",
    ]


@pytest.mark.parametrize("name", ["- x", "+ x", "12. x", "1) x", "# x"])
def test_a_downloaded_recap_keeps_a_cards_bold_and_no_other_markup(game, name):
    game.join(name)
    game.act(name, "say", text="**plain**")
    game.gm("show_card", text="Come **alone**. <b>`[x]`</b> \\<i>")
    html = MarkdownIt().render("".join(recap_markdown("Ours", recap(game))))
    assert f"<p>{name}: **plain**</p>" in html
    assert "<strong>alone</strong>. &lt;b&gt;`[x]`&lt;/b&gt;" in html and "<i>" not in html


def test_entries_from_release_1_have_a_recap_too():
    assert recap_line(None, "damage", "Ann deals 3 damage to Rat 1. Rat 1 is out!") == (
        "Ann puts Rat 1 out."
    )
    assert recap_line(None, "damage", "Ann deals 3 damage to Rat 1.") is None
    assert recap_line(None, "cast", "9 XP for Ann.") == "9 XP for Ann."


def test_a_whisper_reaches_only_the_gm_and_its_sender(table):
    table.join("Ann")
    table.join("Bo")
    before = table.view("Bo")
    (entry,) = table.act("Ann", "say", text="I palm the key", secret=True)["entries"]
    assert (entry["text"], entry["secret"]) == ("Ann, to the GM: I palm the key", True)
    assert table.log()[-1]["text"] == entry["text"]
    table.gm("undo")
    assert "palm" not in str(table.log("Ann")) and table.view("Bo") == before


def test_with_no_gm_there_is_nobody_to_whisper_to(table):
    table.gm("set_up", no_gm=True)
    table.join("Ann")
    with pytest.raises(HighFiveError, match="no GM to whisper to"):
        table.act("Ann", "say", text="Psst", secret=True)
