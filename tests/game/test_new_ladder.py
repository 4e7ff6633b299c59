"""A table that plays on a ladder of the house's own."""

from highfive.odds.values import adopting_natural_ladder
from highfive.rules import settings
from highfive.rules.edition import extend

KEYS = {"name": "Eights", "extends": "high-five", "faces": list(range(1, 9))}
EIGHTS = settings.dump(KEYS | adopting_natural_ladder(extend(KEYS)))


def best(table, name):
    return table.figure(name)["sheet"]["character"]["traits"][0]["target"]


def test_ready_heroes_and_foes_come_on_the_nearest_chances(table):
    reply = table.gm("set_up", house_rules=EIGHTS, party="fantasy")
    assert (best(table, "Dame Oriel"), best(table, "Old Mother Silt")) == (24, 24)
    assert "★ → 12, ★★ → 18 and ★★★ → 24" in str(reply["notices"])


def test_a_campaign_moves_when_asked_and_says_so(table):
    table.gm("set_up", party="fantasy", adventure=True)
    reply = table.gm("set_up", house_rules=EIGHTS, keep_chances=True)
    assert best(table, "Dame Oriel") == 24 and "Swordplay 6 → 24" in str(table.log("GM"))
    assert "nearest chances: 0 → 10, ★ → 12" in str(reply["notices"])
    table.gm("set_up", edition="high-five", keep_chances=True)
    assert best(table, "Dame Oriel") == 6


def test_a_campaign_that_keeps_its_targets_is_told_what_they_are_worth(table):
    table.join("Ann", "Kestrel\nAttack ★★★")
    reply = table.gm("set_up", house_rules=EIGHTS)
    assert best(table, "Kestrel") == 6 and "★★★ (target 6) now wins 31%" in str(reply["notices"])


def test_other_dice_on_the_same_ladder_move_nothing(table):
    table.join("Ann", "Kestrel\nAttack ★★★")
    reply = table.gm("set_up", house_rules=settings.dump(KEYS), keep_chances=True)
    assert best(table, "Kestrel") == 6 and not reply["notices"]
    table.gm("set_up", house_rules=EIGHTS, keep_chances=True)
    assert best(table, "Kestrel") == 24
