"""Which encounter is offered next, and how an adventure ends."""

import pytest

from highfive import IllegalError
from highfive.adventures.read import ready_adventure
from highfive.game.errors import ForbiddenError, StaleError
from highfive.material.genres import GENRES
from highfive.material.ready import adventure_titles
from highfive.store.log.recap import Evening

FINISH = "Finish the adventure"
HEIST = "# Heist\n## Door\n> Oak.\n## Hall\n> Dust.\n## Vault\n> Gold.\n"
WOLVES = "# Wolves\n## Lake\n> Ice.\n"
MARKET, FORD, HILL = (each.name for each in ready_adventure("fantasy").encounters[:3])


def offered(table):
    return [label for label in table.labels("GM") if label.startswith(("Start: ", "Finish"))]


def start(table, *names):
    for name in names:
        table.gm("start_encounter", encounter=name)


@pytest.fixture
def example(table):
    table.gm("set_up", party="fantasy", adventure=True)
    return table


def test_the_ready_titles_are_those_that_the_reader_finds():
    assert adventure_titles() == [ready_adventure(genre).title for genre in GENRES]


@pytest.mark.parametrize(
    ("started", "expected"), [([], "Door"), ([MARKET], "Door"), ([MARKET, FORD], HILL)]
)
def test_the_example_gives_way_unless_it_is_being_played(example, started, expected):
    start(example, *started)
    before = offered(example)
    example.gm("load_adventure", text=HEIST)
    assert offered(example) == [f"Start: {expected}"]
    example.gm("undo")
    assert offered(example) == before


def test_it_gives_way_to_one_that_is_written_once_that_has_an_encounter(example):
    example.gm("save_adventure", title="Mine")
    assert offered(example) == [f"Start: {MARKET}"]
    example.gm("save_encounter", name="My inn")
    assert offered(example) == ["Start: My inn"]


@pytest.mark.parametrize("as_new", [False, True])
def test_it_does_not_give_way_to_itself(example, as_new):
    start(example, MARKET)
    example.gm("load_adventure", ready="fantasy", as_new=as_new)
    assert offered(example) == [f"Start: {FORD}"]


def test_starting_it_by_hand_takes_it_up_again(example):
    example.gm("load_adventure", text=HEIST)
    start(example, MARKET)
    example.gm("load_adventure", text=HEIST + "## Roof\n> Wind.")
    assert offered(example) == [f"Start: {FORD}"]


@pytest.mark.parametrize(("started", "expected"), [([], "Door"), (["Door"], "Hall")])
@pytest.mark.parametrize("text", [WOLVES, HEIST, HEIST.replace("Gold", "Silver")])
def test_the_gms_own_adventure_is_not_derailed_by_a_load(example, text, started, expected):
    example.gm("load_adventure", text=HEIST)
    start(example, *started)
    example.gm("load_adventure", text=text)
    assert offered(example) == [f"Start: {expected}"]


def recap(table, seat):
    log = table.campaign.log_of(table.campaign.holder(table.tokens[seat]))
    return [line.text for page in Evening(log, None, 0).pages() for line in page]


def test_with_a_gm_the_end_is_offered_in_place_of_a_start_and_keeps_the_title_back(example):
    example.join("Ann")
    example.gm("load_adventure", text=HEIST)
    example.gm("load_adventure", text=WOLVES)
    start(example, "Door")
    with pytest.raises(StaleError, match="not its last encounter"):
        example.gm("finish_adventure")
    start(example, "Vault")
    assert offered(example) == [FINISH]
    with pytest.raises(ForbiddenError):
        example.act("Ann", "finish_adventure")

    example.press("GM", FINISH)
    assert offered(example) == ["Start: Lake"]
    card = example.view("Ann")["card"]["text"]
    assert card == "# The end\n\nWhere the heroes go from here is another story."
    assert "The adventure is over: Heist." in recap(example, "GM")
    assert "The adventure is over." in recap(example, "Ann")
    example.gm("undo")
    assert offered(example) == [FINISH] and example.view("Ann")["card"] is None
    assert "Heist" not in str([example.view("Ann"), example.log("Ann")])


def test_only_what_is_added_later_is_offered_of_a_finished_adventure(example):
    example.gm("load_adventure", text=HEIST)
    start(example, "Vault")
    example.gm("finish_adventure")
    example.gm("load_adventure", text=HEIST)
    assert offered(example) == []
    example.gm("load_adventure", text=HEIST + "## Roof\n> Wind.")
    assert offered(example) == ["Start: Roof"]


def test_an_adventure_that_is_played_out_of_order_ends_when_none_of_it_is_left(table):
    table.gm("load_adventure", text=HEIST)
    table.gm("load_adventure", text=WOLVES)
    start(table, "Vault", "Hall")
    assert offered(table) == ["Start: Door"]
    start(table, "Door")
    assert offered(table) == [FINISH]


def test_with_no_gm_the_end_has_the_title_and_leaves_nobody_to_fight(table):
    table.gm("set_up", no_gm=True)
    table.gm("load_adventure", text=WOLVES + "\n- Wolf: Attack 1\n- Cub (kept): Attack 1")
    table.join("Ann", "Kestrel\nAttack 3")
    table.act("Ann", "next_encounter")
    table.act("Ann", "start_fight")
    assert FINISH not in table.labels("Ann")
    with pytest.raises(IllegalError, match="End it"):
        table.act("Ann", "finish_adventure")
    table.act("Ann", "retreat")
    table.press("Ann", FINISH)

    view = table.view("Ann")
    assert view["card"]["text"].startswith("# The end\n\nWolves\n\nPlay on with an invented fight")
    assert "The adventure is over: Wolves." in recap(table, "Ann") and view["foes"] == []
    steps = [each["label"] for each in view["options"] if "onward" in each]
    assert steps == ["Give me a fair fight", "Give me an easy fight", "Give me a hard fight"]
    with pytest.raises(StaleError, match="over already"):
        table.act("Ann", "finish_adventure")
