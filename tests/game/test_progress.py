"""Which encounter is offered next, and how an adventure ends."""

import pytest

from highfive.adventures.read import ready_adventure
from highfive.material.genres import GENRES
from highfive.material.ready import adventure_titles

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
