import pytest

from highfive import limits
from tests.game.playing import Table

PREP = """# Salt
The tide is a god.
## The ford
Mère Saumure waits **here**, and knows of the bell.
> Reeds hiss.
- Mère Saumure: Attack 3
### Omens (d2)
1. Crows
2. A drowned bell
"""


@pytest.fixture
def game(table):
    table.join("Ann", "Kestrel\nAttack 3")
    table.join("Bo", "Magpie\nAttack 3")
    table.gm("load_adventure", text=PREP)
    return table


def found(game: Table, seat, query):
    return [(each["kind"], each["title"]) for each in game.search(seat, query)["results"]]


@pytest.mark.parametrize("query", ["MERE saumure", "saumure mère", " mère-saum "])
def test_case_accents_and_order_do_not_matter(game, query):
    assert found(game, "GM", query) == [("person", "Mère Saumure"), ("encounter", "The ford")]


def test_each_seat_finds_only_what_it_may_see(game):
    game.gm("give", who="Kestrel", name="Rope", text="From the bell tower")
    game.gm("show_card", text="The bell is cracked", to=["Bo"])
    game.gm("set_gm_note", who="Kestrel", text="Stole the bell")
    game.gm("say", text="Bell rings at dawn", secret=True)
    game.act("Ann", "say", text="I want that bell", secret=True)
    game.act("Bo", "say", text="What bell?")
    game.act("Bo", "say", text="The bell is mine")
    game.gm("undo")
    story = ("story", "The story")
    assert found(game, "Ann", "bell") == [("thing", "Rope"), story, story]
    assert found(game, "Bo", "bell") == [("card", "A card"), story]
    kinds = [kind for kind, _ in found(game, "GM", "bell")]
    assert kinds == ["person", "thing", "encounter", "card", "story", "story", "story"]
    for result in game.search("Ann", "bell")["results"][1:]:
        assert game.log("Ann")[result["seq"] - 1]["text"] == result["text"]


def test_a_name_that_was_left_out_of_an_entry_does_not_find_it(game):
    game.gm("add_foes", text="Shade: Attack 1", hidden=True)
    game.gm("give", who="Kestrel", name="Key")
    game.gm("hand_over", thing="Key", to="Shade")
    assert (found(game, "Ann", "shade"), len(found(game, "Ann", "loses key"))) == ([], 1)


def test_a_whole_name_comes_first_and_a_long_text_is_cut_around_the_word(game):
    game.gm("set_gm_note", who="Kestrel", text="Old news. " * 300 + "Born at the FÖRD. " * 30)
    ford, kestrel = game.search("GM", "ford")["results"]
    assert (ford["title"], ford["exact"]) == ("The ford", True)
    assert kestrel["text"].startswith("… ") and "FÖRD" in kestrel["text"][:80]


def test_the_newest_of_many_are_given_however_far_back(game, monkeypatch):
    monkeypatch.setattr("highfive.store.words._ROWS_AT_ONCE", 70)
    for number in range(200):
        game.gm("say", text=f"Toll {number}", secret=number >= 25)
    answer = game.search("Ann", "toll")
    assert [each["text"] for each in answer["results"]] == [
        f"GM: Toll {24 - n}" for n in range(limits.SEARCH_RESULTS)
    ]
    assert answer["more"] and not game.search("Ann", "toll 24")["more"]


@pytest.mark.parametrize("query", ["", " - ", "%", "_%_", "\x00", "') --", "[[", "\ud800"])
def test_odd_searches_find_nothing(game, query):
    assert found(game, "GM", query) == []
