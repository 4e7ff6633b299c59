import random
from collections import Counter
from fractions import Fraction as F
from itertools import islice, product
from math import sqrt

import icepool
import pytest

from highfive import (
    Dice,
    Fight,
    Fighter,
    IllegalError,
    LimitError,
    edition,
    fight_odds,
    house_rules,
)
from highfive.odds import chain, size
from highfive.odds.attacks import Attacks
from highfive.rules.edition import NAMES, extend
from tests.support import ODDS, any_reading


def from_case(case):
    heroes, foes = ([Fighter(**each) for each in case[side]] for side in ("heroes", "foes"))
    return Fight.start(edition(case["rules"]), heroes, foes)


@pytest.mark.parametrize("case", ODDS["fights"], ids=lambda case: case["name"])
@pytest.mark.parametrize("fractions", [False, True])
def test_the_expected_fights(case, fractions):
    odds = fight_odds(from_case(case), fractions=fractions)
    assert (odds.method, odds.stalemate) == ("exact", 0)
    assert odds.heroes_win == pytest.approx(case["heroes_win"], abs=1e-9)
    assert odds.mean_rounds == pytest.approx(case["mean_rounds"], abs=1e-9)
    assert odds.heroes_win + odds.foes_win == (1 if fractions else pytest.approx(1, abs=1e-12))
    assert sum(n * p for n, p in odds.lengths.items()) == pytest.approx(
        case["mean_rounds"], abs=1e-3
    )


def other_dice(pick):
    return {
        "faces": [0, *pick.choices(range(8), k=pick.randint(2, 7))],
        "combine": pick.choice(["multiply", "add", "higher", "lower"]),
        "damage_faces": [5, *pick.choices(range(5), k=pick.randint(1, 7))],
    }


def random_fight(seed, most=3, least_damage=(1, 2)):
    pick = random.Random(seed)
    rules = extend(
        (other_dice(pick) if seed % 2 else {})
        | (any_reading(pick) if seed % 3 else {})
        | {
            "extends": pick.choice(NAMES),
            "double_faces": {str(pick.randint(1, 3)): pick.choice(["fail", "plain", "succeed"])},
            "dodges": pick.randint(0, 2),
            "least_damage": pick.choice(least_damage),
        }
    )

    # Read in other ways, a hit or a failed dodge can be so rare that the fight never seems to end.
    rungs = rules.ladder[:7]
    if seed % 3:
        rungs = sorted(rules.ladder, key=lambda rung: abs(rules.chance(rung) - 0.5))[:3]

    def side():
        return [
            Fighter(
                "",
                pick.randint(1, 6),
                *pick.choices(rungs, k=3),
                pick.randint(0, 2),
                pick.randint(0, 2),
            )
            for _ in range(pick.randint(1, most))
        ]

    return Fight.start(rules, side(), side())


def some_moment(seed):
    """A random fight, played a random number of steps but not to its end."""
    start = random_fight(seed, least_damage=(0, 1, 2))
    return list(islice(start.play(Dice(seed)), seed % 9 + 1))[-1][0]


def simulated(fight, monkeypatch, runs, seed=0):
    monkeypatch.setattr(size, "SOLVER_OPERATIONS", 0)
    odds = fight_odds(fight, runs=runs, seed=seed)
    assert odds.method == "simulated"
    return odds


def play_out(fight, dice, pick=None):
    while not fight.winner:
        step = fight.due()
        if pick and step.kind == "attack":
            step = fight.due(against=pick.choice(fight.enemies(step.who)))
        fight = fight.after(step, step.throw(dice))
    return fight


def assert_near(odds, runs, win, out, mean):
    """Within 4.5 standard errors."""
    for expected, seen in [
        (odds.heroes_win, win),
        *((odds.out[who], out[who]) for who in odds.out),
    ]:
        assert abs(expected - seen) <= 4.5 * sqrt(expected * (1 - expected) / runs) + 2 / runs
    variance = sum(p * (n - odds.mean_rounds) ** 2 for n, p in odds.lengths.items())
    assert abs(odds.mean_rounds - mean) <= 4.5 * sqrt(variance / runs) + 1e-9


def assert_near_play(odds, ends):
    runs = len(ends)
    out = {who: sum(not end.fighters[who].health for end in ends) / runs for who in odds.out}
    won = sum(end.winner == "heroes" for end in ends) / runs
    assert_near(odds, runs, won, out, sum(end.round for end in ends) / runs)


@pytest.mark.parametrize("seed", range(24))
def test_solver_play_and_simulator_agree_from_any_moment(seed, monkeypatch):
    fight, dice = some_moment(seed), Dice(seed)
    odds = fight_odds(fight)
    assert_near_play(odds, [play_out(fight, dice) for _ in range(500)])
    fast = simulated(fight, monkeypatch, 30_000, seed)
    assert_near(odds, fast.runs, fast.heroes_win, fast.out, fast.mean_rounds)
    assert fast.interval[0] <= fast.heroes_win <= fast.interval[1]


@pytest.mark.parametrize("seed", range(25))
def test_a_moments_odds_are_exactly_the_mean_of_the_next_moments(seed):
    fight = some_moment(seed)
    step = fight.due()
    throws = list(product(*(range(1, size + 1) for size in step.die_sizes)))
    following = Counter(fight.after(step, throw) for throw in throws)
    odds = {f: fight_odds(f, fractions=True, lengths=False) for f in [fight, *following]}
    for read in (lambda o: o.heroes_win, lambda o: o.mean_rounds, lambda o: o.out[0]):
        assert read(odds[fight]) == sum(
            read(odds[f]) * F(n, len(throws)) for f, n in following.items()
        )


@pytest.mark.parametrize("seed", range(4))
def test_random_targets_agree_with_play(seed):
    fight, dice, pick = random_fight(seed + 100), Dice(seed), random.Random(seed)
    odds = fight_odds(fight, "spread", runs=50_000, seed=seed)
    assert odds == fight_odds(fight, "spread", runs=50_000, seed=seed)
    assert_near_play(odds, [play_out(fight, dice, pick) for _ in range(700)])


@pytest.mark.parametrize("seed", range(12))
def test_duels_agree_with_icepool(seed):
    fight = random_fight(seed, most=1)
    rules, (hero, foe) = fight.rules, fight.fighters

    def passes(target):
        return icepool.coin(rules.chance(target))

    def blow(a, b):
        lands = passes(a.attack) > passes(b.defense) if rules.dodges else passes(a.attack)
        hits = [roll.value for roll in rules.against(a.attack).every_roll() if roll.success]
        rolled = rules.damage_faces if rules.damage == "die" else hits or [0]
        dealt = icepool.Die(rolled) + a.weapon - b.armor
        return lands.if_else(dealt.clip(rules.least_damage), 0)

    def one_round(state, taken, dealt):
        ours, theirs = state
        if 0 in state:
            return state
        return (0, theirs) if taken >= ours else (ours - taken, max(theirs - dealt, 0))

    opens = {"task": rules.chance(hero.initiative), "heroes": 1, "foes": 0}[rules.initiative]
    opening = icepool.coin(F(opens)).if_else(blow(hero, foe), 0)
    start = opening.map(lambda dealt: (hero.health, max(foe.health - dealt, 0)))
    blows = blow(foe, hero), blow(hero, foe)

    # icepool 2.1 misweighs a start that may already be over, so begin one step before it.
    def advance(state):
        return start if state == (-1, -1) else icepool.map(one_round, state, *blows)

    end = icepool.Die([(-1, -1)]).map(advance, repeat="inf", star=False)
    assert fight_odds(fight, fractions=True).heroes_win == end.marginals[1].probability(0)


def test_a_fight_that_cannot_end_is_a_stalemate(monkeypatch):
    untouchable = Fighter(defense=20)
    fight = Fight.start(edition("dxd"), [untouchable], [untouchable])
    assert Attacks(fight.rules).stalled(fight)
    for odds in (
        fight_odds(fight),
        fight_odds(fight, "spread"),
        simulated(fight, monkeypatch, 100),
    ):
        assert (odds.stalemate, odds.heroes_win, odds.mean_rounds) == (1, 0, None)


@pytest.mark.parametrize("foes_health", [8, 80])
def test_a_stalemate_that_is_only_possible(foes_health, monkeypatch):
    rules = house_rules('extends = "high-five"\nleast_damage = 0')
    heroes = [Fighter(health=2, weapon=9), Fighter(armor=9)]
    fight = Fight.start(rules, heroes, [Fighter(health=foes_health, armor=5)])
    odds = fight_odds(fight, fractions=True)
    assert 0 < odds.stalemate == odds.out[0] < 1 and odds.mean_rounds is None
    assert odds.heroes_win + odds.stalemate == 1
    monkeypatch.setattr(chain, "_SMALL", 0)
    assert fight_odds(fight).stalemate == pytest.approx(odds.stalemate)
    assert simulated(fight, monkeypatch, 20_000).stalemate == pytest.approx(
        odds.stalemate, abs=0.015
    )


def test_six_against_thirty_is_exact():
    fight = Fight.start(edition(), [Fighter("", 20, 8, 6, 4, 4, 2)] * 6, [Fighter(health=10)] * 30)
    odds = fight_odds(fight)
    assert odds.method == "exact" and sum(odds.lengths.values()) == pytest.approx(1, abs=1e-6)
    with pytest.raises(LimitError, match="fractions"):
        fight_odds(fight, fractions=True)


@pytest.mark.parametrize(("count", "health"), [(2000, 1), (100, 9999), (1, 9999)])
def test_an_absurd_fight_is_refused(count, health):
    side = [Fighter(health=health)] * count
    with pytest.raises(LimitError):
        fight_odds(Fight.start(edition(), side, side))


def test_random_targets_have_no_fractions():
    with pytest.raises(IllegalError):
        fight_odds(random_fight(0), "spread", fractions=True)


@pytest.mark.parametrize("tactics", ["focus", "spread"])
def test_fighters_who_can_never_hit_are_a_stalemate(tactics):
    plain = extend({"extends": "five-by-five", "faces": [1, 2, 3, 4, 5, 6]})
    fight = Fight.start(plain, [Fighter()], [Fighter()])
    assert fight_odds(fight, tactics, runs=100).stalemate == 1
    assert Attacks(plain).stalled(fight)


def with_allies_and_several_targets():
    rules = house_rules('extends = "high-five"\ndamage_faces = [0, 4]')
    side = [Fighter(health=3, attack=6), Fighter(health=2, defense=4, ally=True)]
    fight = Fight.start(rules, side, side[::-1] * 2).skip(0)
    yield fight
    yield fight.after(fight.attack_on(2, [1, 4, 0]), (6, 1))
    yield fight.skip(2).change_side(2, "heroes")


@pytest.mark.parametrize("fight", list(with_allies_and_several_targets()))
def test_allies_several_targets_and_a_change_of_side(fight, monkeypatch):
    odds, dice = fight_odds(fight), Dice(1)
    assert odds.method == "exact"
    assert_near_play(odds, [play_out(fight, dice) for _ in range(500)])
    fast = simulated(fight, monkeypatch, 30_000)
    assert_near(odds, fast.runs, fast.heroes_win, fast.out, fast.mean_rounds)


def test_an_attack_on_a_crowd_is_simulated():
    fight = Fight.start(edition(), [Fighter(attack=8)], [Fighter(health=3)] * 12)
    fight = fight.after(fight.due(), (6, 1))
    fight = fight.after(fight.attack_on(0, range(1, 13)), (6, 1))
    assert fight_odds(fight, runs=100).method == "simulated"


@pytest.mark.parametrize("seed", range(110))
def test_numpy_agrees_with_the_fractions(seed, monkeypatch):
    fight = some_moment(seed)
    exact = fight_odds(fight, fractions=True)
    monkeypatch.setattr(chain, "_SMALL", 0)
    odds = fight_odds(fight)
    for name in ("heroes_win", "foes_win", "stalemate", "mean_rounds", "out"):
        assert getattr(odds, name) == pytest.approx(getattr(exact, name)), name
    for number in range(5):
        assert odds.lengths.get(number, 0) == pytest.approx(exact.lengths.get(number, 0), abs=1e-6)
