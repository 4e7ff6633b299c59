import pytest

from highfive import Character, Dice, Fight, Fighter, Trait, edition, editions, fight_odds
from highfive.adventures.read import ready_adventure
from highfive.errors import IllegalError, SheetError
from highfive.material.foes import random_foes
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


def test_for_a_full_party_counts_change_first_and_those_who_stay_keep_their_names():
    foes = [*(FOES[0].replace(name=f"Wind-up Goon {n}") for n in range(1, 11)), FOES[-1]]
    sized = resize(RULES, HEROES, foes, "fair")
    goons = len(sized.foes) - 1
    assert sized.changes[0] == f"Wind-up Goon ×{goons} instead of ×10."
    assert list(sized.foes[:goons]) == foes[:goons]


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize("places", [(0,), (1,), (2,), (3,), (0, 1), (2, 3), (0, 1, 2)])
def test_a_small_party_meets_those_whom_the_ready_cards_describe(genre, places):
    party = [ready_party(f"{genre}-heroes").characters[place] for place in places]
    gang, guards = (each.foes for each in ready_adventure(genre).encounters if each.foes)
    first, last = (resize(RULES, party, foes, "fair") for foes in (gang, guards))
    assert first.reached and last.reached
    assert [foe.name for foe in last.foes] == [foe.name for foe in guards]
    assert len(first.foes) - 1 in ((2, 3) if len(party) == 1 else (5,))
    assert first.foes[-1].health == last.foes[-1].health == 8


def test_the_largest_crowd_thins_first_and_only_as_far_as_it_must():
    rats = [Character(f"Rat {n}", health=1) for n in range(1, 10)]
    others = [Character(name, health=9) for name in ("Wolf 1", "Wolf 2", "Witch")]
    hero = Fighter("Ann", health=10, attack=8, defense=6, weapon=3, armor=2)
    sized = resize(RULES, [hero], rats + others, "hard")
    left = [foe.name for foe in sized.foes]
    assert sized.reached and left[-3:] == ["Wolf 1", "Wolf 2", "Witch"] and 5 <= len(left) < 12
    one_more = [rats[0].replace(name="Rat 99"), *sized.foes]
    assert chance([hero], [foe.replace(health=1, weapon=-3) for foe in one_more]) < 0.53


@pytest.mark.parametrize("seed", [80, 109, 123, 128, 210, 211])
def test_an_aim_that_one_step_leaps_over_is_still_reached(seed):
    dice, rules, genre = Dice(seed), editions()[seed % 5], ("fantasy", "superhero")[seed % 2]
    party = [random_hero(rules, dice, genre) for _ in range(1 + seed // 5 % 3)]
    foes = random_foes(rules, genre, [10] * 4, dice)
    assert resize(rules, party, foes, list(AIMS)[seed // 15 % 3]).reached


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
