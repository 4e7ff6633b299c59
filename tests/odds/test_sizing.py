import pytest

from highfive import Character, Dice, Fight, Fighter, Trait, edition, editions, fight_odds
from highfive.errors import IllegalError, SheetError
from highfive.material.genres import GENRES, word_lists
from highfive.material.heroes import random_hero
from highfive.material.prompts import prompt
from highfive.odds.sizing import AIMS, invent_fight, resize, verdict
from highfive.rules.character import checked
from highfive.rules.names import stem_of
from highfive.sheets.read import ready_party

RULES = edition()
HEROES = [Fighter.of(hero, RULES) for hero in ready_party("superhero-heroes").characters]
FOES = ready_party("superhero-foes").characters


def chance(party, foes, rules=RULES):
    return fight_odds(Fight.start(rules, party, foes), lengths=False).heroes_win


@pytest.mark.parametrize("difficulty", AIMS)
@pytest.mark.parametrize("size", [1, 2, 4, 8])
def test_the_promised_odds_are_those_of_the_foes_returned(size, difficulty):
    party = (HEROES * 2)[:size]
    sized = resize(RULES, party, FOES, difficulty)
    assert (sized.heroes_win, sized.before) == (chance(party, sized.foes), chance(party, FOES))
    assert sized.reached
    assert abs(sized.heroes_win - AIMS[difficulty]) <= 0.07
    assert bool(sized.changes) == (sized.foes != FOES)
    assert len({foe.name for foe in sized.foes}) == len(sized.foes)
    assert sized.foes[-1].name == "Baron Mainspring"


def test_a_fight_that_is_near_enough_is_left_alone():
    sized = resize(RULES, HEROES, FOES, "easy")
    assert (sized.foes, sized.changes, sized.reached) == (FOES, (), True)


def test_counts_change_first_and_those_who_stay_keep_their_names():
    sized = resize(RULES, HEROES[:3], FOES, "fair")
    goons = len(sized.foes) - 1
    assert sized.changes[0] == f"Wind-up Goon ×{goons} instead of ×4."
    assert sized.foes[:goons] == FOES[:goons]


@pytest.mark.parametrize("size", [1, 2, 8])
def test_a_fixed_foe_never_changes(size):
    sized = resize(RULES, (HEROES * 2)[:size], FOES, "fair", fixed={"Baron Mainspring"})
    assert sized.foes[-1] == FOES[-1]
    assert sized.reached == (size > 1)


def test_a_fixed_copy_stays_while_its_fellows_go():
    sized = resize(RULES, HEROES[:1], FOES, "easy", fixed={"Wind-up Goon 3"})
    assert FOES[2] in sized.foes
    assert FOES[0] not in sized.foes


def test_what_is_out_of_reach_is_said_and_one_foe_stays():
    sized = resize(RULES, [Fighter("Ann", health=1)], FOES, "easy")
    assert (len(sized.foes), sized.reached) == (1, False)
    assert sized.heroes_win > sized.before
    assert "as near as it gets to easy (95%)" in verdict(sized, "easy")


def test_a_lone_foe_is_made_stronger_and_never_copied():
    wolf = Character("Wolf", (Trait("Bite", 2),), health=6, uses={"attack": "Bite"})
    sized = resize(RULES, HEROES[:2], [wolf], "hard")
    assert ([foe.name for foe in sized.foes], sized.reached) == (["Wolf"], True)
    assert sized.changes[0].startswith("Wolf has health")


def test_allies_count_and_those_who_are_out_do_not():
    alone = resize(RULES, HEROES[:2], FOES, "fair")
    assert resize(RULES, [*HEROES[:2], HEROES[2].replace(health=0)], FOES, "fair") == alone
    helped = resize(RULES, [*HEROES[:2], HEROES[2].replace(ally=True)], FOES, "fair")
    assert helped.before > alone.before


def test_refusals():
    with pytest.raises(IllegalError, match="easy, fair or hard"):
        resize(RULES, HEROES, FOES, "deadly")
    with pytest.raises(IllegalError, match="someone standing"):
        resize(RULES, HEROES, [], "fair")
    with pytest.raises(IllegalError, match="someone standing"):
        invent_fight(RULES, [], "fantasy", "fair", Dice(1))
    with pytest.raises(SheetError, match="no genre"):
        invent_fight(RULES, HEROES, "noir", "fair", Dice(1))


@pytest.mark.parametrize("seed", range(30))
def test_an_invented_fight_fits_the_party_as_it_stands(seed):
    dice, rules = Dice(seed), editions()[seed % 5]
    genre, difficulty = GENRES[seed % 2], list(AIMS)[seed % 3]
    heroes = [random_hero(rules, dice, genre) for _ in range(1 + dice.below(6))]
    party = [Fighter.of(hero, rules).replace(health=5 + dice.below(6)) for hero in heroes]
    sized = invent_fight(rules, party, genre, difficulty, Dice(seed))
    assert sized == invent_fight(rules, party, genre, difficulty, Dice(seed))
    assert sized.heroes_win == chance(party, sized.foes, rules)
    assert sized.reached
    assert abs(sized.heroes_win - AIMS[difficulty]) <= 0.07
    assert all(checked(foe, rules) == foe and foe.fight_trait("attack") for foe in sized.foes)


@pytest.mark.parametrize("genre", GENRES)
def test_invented_fights_and_prompts_vary(genre):
    dice = Dice(1)
    fights = [invent_fight(RULES, HEROES[:2], genre, "fair", dice) for _ in range(15)]
    assert len({stem_of(foe.name) for fight in fights for foe in fight.foes}) >= 15
    prompts = {prompt(genre, dice) for _ in range(100)}
    assert len(prompts) > 95
    assert {len(each.split()) for each in prompts} == {2, 3}
    for theme in word_lists(genre, "foes")["themes"]:
        for name, attack, knack in theme["minions"] + theme["brutes"] + theme["leaders"]:
            assert (stem_of(name), len({attack, knack, "Defense"})) == (name, 3)
