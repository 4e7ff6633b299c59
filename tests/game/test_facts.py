"""Facts, their wording, and the filter between them and the players."""

import copy

import msgspec
import pytest
from msgspec import inspect

from highfive import Dice, HighFiveError, edition
from highfive.facts import FACT_TYPES, cast, fights
from highfive.facts.base import Fact, Who
from highfive.game.actions.characters import AwardXp
from highfive.game.actions.fights import EndFight
from highfive.game.log import Entry, versions_of
from highfive.game.play import play
from highfive.game.secrecy import for_players

ANN, OGRE, NINJA = Who("a", "Ann"), Who("o", "Ogre", "veiled"), Who("n", "Ninja", "hidden")


def example(kind, who):
    """A value of a type, in which everyone is `who`."""
    match kind:
        case inspect.StructType(cls=cls) if cls is Who:
            return who
        case inspect.StructType():
            return kind.cls(**{each.name: example(each.type, who) for each in kind.fields})
        case inspect.Metadata():
            return example(kind.type, who)
        case inspect.UnionType():
            return example(kind.types[0], who)
        case inspect.VarTupleType():
            return (example(kind.item_type, who),)
        case inspect.TupleType():
            return tuple(example(each, who) for each in kind.item_types)
        case inspect.LiteralType():
            return kind.values[0]
    return {inspect.IntType: 2, inspect.StrType: "Words", inspect.BoolType: True}[type(kind)]


@pytest.mark.parametrize("kind", FACT_TYPES, ids=lambda kind: kind.__name__)
def test_every_fact_is_worded_and_stored_and_never_names_the_hidden(kind):
    rules = edition().replace(dice=3)  # as the example of a throw drops one die
    entry = versions_of(example(inspect.type_info(kind), ANN), rules).entry
    assert entry.text and msgspec.json.decode(msgspec.json.encode(entry), type=Entry) == entry
    told = for_players(example(inspect.type_info(kind), NINJA))
    assert b"Ninja" not in msgspec.json.encode(told)


def test_a_kind_that_the_filter_does_not_list_is_the_gms_alone():
    class Rumour(Fact, frozen=True):
        text: str

    assert for_players(Rumour("The duke did it")) is None
    assert for_players(fights.RoundBegan(2)) == fights.RoundBegan(2)


def test_players_are_told_of_those_whom_they_know():
    assert for_players(cast.Exited((OGRE, NINJA))) == cast.Exited((OGRE,))
    hurt = (cast.NumberChange("health", 9, 4),)
    assert [for_players(cast.NumbersChanged(who, hurt)) for who in (ANN, OGRE)] == [
        cast.NumbersChanged(ANN, hurt),
        None,
    ]


def test_playing_leaves_the_state_that_it_was_given(table):
    table.join("Ann", "Kestrel\nAttack 3")
    game, hero = table.campaign.game, table.id("Kestrel")
    before = copy.copy(game.records)
    played = play(game, "gm", AwardXp(id="a", xp=3).run, Dice(1))
    with pytest.raises(HighFiveError):
        play(game, "gm", EndFight(id="b").run, Dice(1))
    assert game.records == before and played.game.status(hero).xp == 3
    assert played.facts == [cast.XpAwarded((Who(hero, "Kestrel"),), xp=3)]
    assert list(played.changes) == [f"status:{hero}"]


def test_side_controller_and_visibility_are_independent(table):
    table.join("Ann", "Kestrel\nAttack 3")
    table.gm("add_foes", text="Spy: Attack 2, Health 7\nOgre: Attack 2, Health 9")
    game = table.campaign.game
    for name, change in (("Spy", {"side": "heroes"}), ("Ogre", {"open": True})):
        key = f"member:{table.id(name)}"
        game.records[key] = msgspec.structs.replace(game.records[key], **change)
    table.gm("roll", who=table.id("Spy"), trait="Attack")
    table.gm("roll", who=table.id("Ogre"), trait="Attack")

    view = table.view("Ann")
    assert [each["name"] for each in view["heroes"]] == ["Kestrel"]
    assert "health" not in view["allies"][0] and view["foes"][0]["health"] == 9
    assert ["roll" in entry for entry in view["log"][-2:]] == [False, True]
    assert table.gm("award_xp", xp=1)["entries"][0]["text"] == "1 XP for Kestrel."
