import re

import pytest

from highfive.adventures.numbering import headings
from highfive.adventures.read import parse_adventure
from highfive.game.view.prep import prep_view
from highfive.printing.adventures import print_adventure

KEYED = "# Keep\n## Arrival\n> Rain.\n## 5. The gate\n> Oak.\n\n> Iron.\n## 6. The hall\n> Dust.\n"


@pytest.mark.parametrize(
    "name",
    [
        *("1. The gate", "3) Well", "12", "07 - Crypt", "2b: Loft", "1.2 Stairs", "(4) Pit"),
        *("A1. Gate", "B-2 Cells", "#3 Yard", "IV. Tower", "B) Moat", "３. 門"),
        *("Room 3", "Scene 2: Ambush", "Raum 12a", "Area C4", "Act II", "Ch. 3 Home"),
    ],
)
def test_a_heading_with_its_own_number_gets_none_and_nor_do_its_fellows(name):
    assert headings(["Arrival", name]) == ["Arrival", name]


@pytest.mark.parametrize(
    "name", ["The Number 9", "The 13th Hour", "A gate", "I spy", "Mr. Toad", "X-ray lab", "Vix"]
)
def test_other_headings_are_numbered_by_their_place(name):
    assert headings(["Arrival", name]) == ["1. Arrival", f"2. {name}"]


def test_in_print_the_cards_of_numbered_headings_count_straight_through():
    page = print_adventure(parse_adventure(KEYED))
    assert re.findall("<h2.*?>(.*)</h2>", page) == ["Arrival", "5. The gate", "6. The hall"]
    assert re.findall(r"<small>(?:Card )?([\d.]+)<", page) == ["1", "2", "3", "4"] * 2
    plain = print_adventure(parse_adventure(re.sub(r"\d\. ", "", KEYED)))
    assert re.findall(r"<small>(?:Card )?([\d.]+)<", plain) == ["1.1", "2.1", "2.2", "3.1"] * 2


def test_the_prep_numbers_each_adventure_by_itself(table):
    for text in ("# Road\n## Inn\n> Ale.\n## Ford\n> Wet.", KEYED, "# Sea\n## Quay\n> Salt."):
        table.gm("load_adventure", text=text)
    listed = prep_view(table.campaign.game).encounters
    assert [each.number for each in listed] == [1, 2, None, None, None, 1]
    assert listed[3].name == "5. The gate"
