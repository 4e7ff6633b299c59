"""Every command that takes sides reads allies and bystanders as a table does."""

from pathlib import Path

import pytest

from highfive import Fight, Fighter, edition, fight_odds

ANN, RAT = "Ann: Attack 3, Initiative 2", "Rat: Attack 2, Health 14, Weapon 2"
OSK = "Osk (ally): Attack 2, Initiative 5, Health 4"
WREN = "Wren (bystander): Attack 5, Health 30"
SIDES = "--heroes heroes.txt --foes foes.txt"


def write(heroes, foes):
    Path("heroes.txt").write_text("\n".join(heroes), encoding="utf-8")
    Path("foes.txt").write_text("\n".join(foes), encoding="utf-8")


def chance_with_osk():
    ann = Fighter("Ann", attack=6, initiative=4)
    osk = Fighter("Osk", health=4, attack=4, ally=True)
    rat = Fighter("Rat", health=14, attack=4, weapon=2)
    return fight_odds(Fight.start(edition(), [ann, osk], [rat])).heroes_win


@pytest.mark.parametrize(("heroes", "foes"), [([ANN, OSK, WREN], [RAT]), ([ANN], [WREN, OSK, RAT])])
def test_an_ally_fights_with_the_heroes_and_a_bystander_does_not(heroes, foes, run, data):
    write(heroes, foes)
    expected = pytest.approx(chance_with_osk())
    odds = data(f"fight odds {SIDES}")
    assert (odds["heroes_win"], odds["allies"], odds["bystanders"]) == (expected, ["Osk"], ["Wren"])
    advice = data(f"fight advice {SIDES}")
    assert advice["heroes_win"] == expected
    assert ("Osk", "initiative") not in {(c["who"], c["change"]) for c in advice["changes"]}
    assert data(f"rules compare high-five dxd {SIDES}")["fight"]["after"]["heroes_win"] == expected
    balanced = data(f"fight balance {SIDES} --vary health --win {chance_with_osk():.4f}")
    assert balanced["options"][0]["health"] == 14
    played = data(f"fight run {SIDES} --seed 1")
    assert [each["name"] for each in played["fighters"]] == ["Ann", "Osk", "Rat"]
    assert [step["kind"] for step in played["steps"]].count("initiative") == 1
    for command in ("fight odds", "fight run", "fight advice --plot a.svg", "fight balance"):
        assert "left out of the fight: Wren" in run(f"{command} {SIDES}").output


def test_a_party_alone_has_allies_and_bystanders_too(run, data):
    write([ANN, OSK, WREN, "Spy (foe): Attack 5"], [])
    Path("den.md").write_text(f"# Den\n\n## The nest\n\n{RAT}\n")
    (nest,) = data("adventure show den.md --heroes heroes.txt")["encounters"]
    assert nest["heroes_win"] == pytest.approx(chance_with_osk())
    invent = "fight invent --heroes heroes.txt --genre fantasy --seed 1"
    invented = run(invent)
    assert "left out of the fight: Wren" in invented.stderr and "party: Spy" in invented.stderr
    write([ANN, OSK.replace("Initiative 5", "Initiative 0")], [])
    assert run(invent).stdout == invented.stdout


def test_a_side_of_nothing_but_marks_is_refused(run):
    write([ANN], [OSK])
    assert "no foes left" in run(f"fight odds {SIDES}", status=2).output


def test_compared_sheets_move_to_the_nearest_rungs_and_that_is_said(run, data):
    write(["Ann: Attack 5"], ["Rat: Attack 2"])
    compared = f"rules compare dxd high-five {SIDES}"
    fight, said = data(compared)["fight"], run(compared).stderr
    assert "Changed to fit high-five: Ann, Attack" in said and said.count("Changed") == 1
    assert fight["before"]["heroes_win"] == data(f"fight odds {SIDES} --rules dxd")["heroes_win"]
    write(["Ann: Attack ★★"], ["Rat: Attack ★"])
    assert fight["after"]["heroes_win"] == data(f"fight odds {SIDES}")["heroes_win"]
