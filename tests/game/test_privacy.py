"""What is private stays with the person, and what is undone is taken back."""

import pytest

from highfive.errors import TokenError
from highfive.game.cards import private_readers
from highfive.game.errors import ForbiddenError, StaleError
from highfive.game.view.prep import prep_view
from highfive.store.export.importing import import_campaign
from highfive.store.export.writing import export_chunks
from highfive.store.opening import open_campaign
from highfive.wording.devices import device_name
from tests.game.playing import Table

SECRET = "You are the traitor."


@pytest.fixture
def game(table):
    table.join("Dee", "Kestrel\nAttack ★★★")
    table.join("Eve", "Magpie\nAttack ★")
    return table


def seat_of(table, name):
    return table.campaign.holder(table.tokens[name])


def all_that_reaches(table, name):
    cards = table.campaign.game.cards_for(seat_of(table, name))
    return str((table.view(name), table.log(name), cards))


def readers(table, name):
    return list(private_readers(table.campaign.game, seat_of(table, name)).values())


@pytest.mark.parametrize("leaving", ["remove_seat", "hand_hero"])
def test_only_the_gm_passes_a_private_card_to_a_heros_next_player(game, leaving):
    game.gm("show_card", text=SECRET, to=["Dee"])
    game.gm("show_card", text="And you have the key.", to=["Dee"])
    game.gm(leaving, seat="Dee")
    game.act("Eve", "take_hero", hero="Kestrel")
    assert "traitor" not in all_that_reaches(game, "Eve")
    with pytest.raises(ForbiddenError):
        game.act("Eve", "pass_cards", seat="Eve")

    game.press("GM", "Pass 2 private cards on to Eve")
    assert [entry["text"] for entry in game.log("Eve")[-2:]] == [
        f"For you alone: {SECRET}",
        "For you alone: And you have the key.",
    ]
    assert readers(game, "GM") == [["Dee", "Eve"]] * 2 and readers(game, "Eve") == [["Eve"]] * 2
    assert game.labels("GM", due=True) == []

    game.gm("undo")
    *_, first, second, undo = game.log("Eve")
    assert undo["undoes"] == (first["seq"], second["seq"])
    assert "traitor" not in all_that_reaches(game, "Eve")


def test_cards_that_are_kept_back_can_still_be_passed_on_later(game):
    game.gm("show_card", text=SECRET, to=["Dee"])
    game.gm("hand_hero", seat="Eve", hero="Kestrel")
    before = all_that_reaches(game, "Eve")
    game.press("GM", "Keep them back")
    assert game.labels("GM", due=True) == [] and all_that_reaches(game, "Eve") == before
    with pytest.raises(StaleError):
        game.gm("withhold_cards", seat="Eve")
    game.press("GM", "Pass 1 private card on to Eve")
    assert SECRET in all_that_reaches(game, "Eve")


def test_an_import_gives_a_private_card_to_nobody_until_the_gm_does(game, tmp_path):
    game.gm("show_card", text=SECRET, to=["Dee"])
    (tmp_path / "export").write_bytes(b"".join(export_chunks(game.campaign.journal)))
    import_campaign(tmp_path / "export", tmp_path / "again")
    with open_campaign(tmp_path / "again") as campaign:
        again = Table(campaign)
        again.join("Dee")
        again.act("Dee", "take_hero", hero="Kestrel")
        assert "traitor" not in all_that_reaches(again, "Dee")
        assert readers(again, "GM") == [["Dee"]]
        again.press("GM", "Pass 1 private card on to Dee")
        assert SECRET in all_that_reaches(again, "Dee")


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("show_card", {"text": SECRET}),
        ("show_card", {"text": SECRET, "to": ["Dee"]}),
        ("next_card", {}),
        ("read_notes", {}),
        ("roll_table", {"table": "Rumours"}),
        ("say", {"text": SECRET}),
    ],
)
def test_an_undo_takes_words_back_and_a_redo_returns_them(game, type, fields):
    text = f"# A\n## B\n> {SECRET}\n\n{SECRET}\n### Rumours\n1. {SECRET}\n2. {SECRET} Yes."
    game.gm("load_adventure", text=text)
    game.gm("start_encounter", encounter="B")
    game.gm(type, **fields)
    for _ in range(2):
        assert SECRET in all_that_reaches(game, "Dee")
        game.gm("undo")
        game.join("Newcomer")
        assert "traitor" not in all_that_reaches(game, "Dee") + all_that_reaches(game, "Newcomer")
        assert [entry["undone"] for entry in game.log("Dee") if entry.get("withdrawn")] == [True]
        assert "traitor" in str(game.log("GM"))
        game.gm("redo")


def test_an_undone_cards_picture_cannot_be_fetched(game):
    picture = game.campaign.add_picture("gm", "image/png", b"pixels")
    game.gm("show_card", picture=picture)
    assert game.campaign.picture_for(seat_of(game, "Dee"), picture)
    game.gm("undo")
    assert game.campaign.picture_for(seat_of(game, "Dee"), picture) is None
    assert picture not in all_that_reaches(game, "Dee")


def ask_for_dees_seat(game):
    code = game.view()["screen"]["code"]
    game.tokens["new phone"] = game.campaign.join(code, "Dee", device="Safari on an iPhone")
    game.press("new phone", "I am Dee")


def devices(game):
    return [each["name"] for each in game.view()["screen"]["seats"][0]["devices"]]


def test_a_lost_phone_is_shut_out_when_a_new_one_gets_its_seat(game):
    with game.campaign.database.transaction():
        game.campaign.bot_links.add_user(7, seat_of(game, "Dee").id)
    ask_for_dees_seat(game)
    game.gm("show_card", text=SECRET, to=["Dee 2"])
    game.press("GM", "Give Dee 2 the seat of Dee")
    with pytest.raises(TokenError):
        game.view("Dee")
    assert devices(game) == ["Safari on an iPhone"] and game.campaign.bot_links.user(7) is None
    assert SECRET in all_that_reaches(game, "new phone")


def test_the_gm_can_keep_both_devices_and_shut_either_out_later(game):
    ask_for_dees_seat(game)
    game.press("GM", "Yes, and keep Dee’s old device too")
    assert game.view("Dee")["me"] == game.view("new phone")["me"]
    seat = game.view()["screen"]["seats"][0]
    (new,) = [each["id"] for each in seat["devices"] if "iPhone" in each["name"]]
    before = all_that_reaches(game, "Eve")
    game.gm("shut_out", device=new)
    with pytest.raises(TokenError):
        game.view("new phone")
    assert devices(game) == ["A device"] and all_that_reaches(game, "Eve") == before
    with pytest.raises(StaleError):
        game.gm("shut_out", device=new)


@pytest.mark.parametrize(
    ("user_agent", "name"),
    [
        (
            "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Mobile Safari/604.1",
            "Safari on an iPhone",
        ),
        (
            "Mozilla/5.0 (Linux; Android 10; K) Chrome/124.0.0.0 Mobile Safari/537.36",
            "Chrome on Android",
        ),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/124.0 Safari/537.36 Edg/124.0", "Edge on Windows"),
        ("<script>", "A program"),
    ],
)
def test_a_device_is_named_in_our_own_words(user_agent, name):
    assert device_name(user_agent) == name


def test_a_prepared_card_says_who_has_seen_it(game):
    def card():
        return prep_view(game.campaign.game).encounters[0].cards[0]

    game.gm("load_adventure", text=f"# A\n## B\n> {SECRET}")
    revision = game.view()["screen"]["prep_revision"]
    game.gm("show_card", card=card().id, to=["Eve"])
    assert card().seen_by == ["Eve"] and game.view()["screen"]["prep_revision"] != revision
    game.gm("show_card", card=card().id)
    assert card().seen_by == [] and card().shown
