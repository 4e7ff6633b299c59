"""The odds of a whole fight: solved exactly where that is possible, and otherwise simulated."""

from collections.abc import Callable
from fractions import Fraction
from math import sqrt
from typing import Literal

from highfive.errors import IllegalError, LimitError
from highfive.odds.attacks import Attacks, between_attacks
from highfive.odds.chain import Chain, KnownVolleys
from highfive.odds.lengths import length_chances
from highfive.odds.possible import Possible, bounded
from highfive.odds.size import Size
from highfive.odds.solver import Solution, solve
from highfive.odds.volleys import Weight
from highfive.rules.fight import Fight
from highfive.rules.record import Record, hash_of_contents
from highfive.text import listed
from highfive.wording import percent

Tactics = Literal["focus", "spread"]
Chance = float | Fraction

RUNS = 100_000
TACTICS = {
    "focus": "everyone attacks the first enemy still standing",
    "spread": "everyone attacks a random enemy still standing",
}


class FightOdds(Record, frozen=True):
    """How a fight is likely to end."""

    heroes_win: Chance
    foes_win: Chance
    stalemate: Chance
    mean_rounds: float | Fraction | None
    """None when a stalemate is possible."""
    out: dict[int, Chance]
    """Each hero's chance of ending the fight out, by their index in `Fight.fighters`."""
    lengths: dict[int, float]
    """The chance of ending in each round. Empty if it was not asked for."""
    method: Literal["exact", "simulated"] = "exact"
    runs: int | None = None
    interval: tuple[float, float] | None = None
    """For a simulation, a 95% interval for `heroes_win`."""
    karma: bool = False
    """Whether the heroes earn and spend Karma."""

    def __repr__(self) -> str:
        return f"<FightOdds {self.method}: heroes win {percent(self.heroes_win)}>"

    def __hash__(self) -> int:
        return hash_of_contents(self)


def fight_odds(
    fight: Fight,
    tactics: Tactics = "focus",
    *,
    fractions: bool = False,
    lengths: bool = True,
    runs: int = RUNS,
    seed: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    effort: float = 1.0,
    karma: bool = False,
) -> FightOdds:
    """The odds from any moment of a fight. `effort` scales every limit on the work done.

    With `karma`, if the rules have it, heroes start with their own and spend it on every failure.
    """
    karma = karma and fight.rules.karma
    if tactics not in TACTICS:
        raise IllegalError(f"Tactics are {listed(TACTICS, 'or')}, not {tactics!r}.")
    if runs < 1:
        raise IllegalError("A simulation needs at least one run.")
    attacks = Attacks(fight.rules)
    if fight.winner:
        return _solved(fight, attacks, fractions, lengths, effort)
    size = Size(fight, attacks)
    if fractions and tactics != "focus":
        raise IllegalError(
            "Random targets are simulated, so have no fractions. Drop one of the two."
        )
    if fractions and karma:
        raise IllegalError("Karma is simulated, so has no fractions. Drop one of the two.")
    if fractions and not size.fits_fractions():
        raise LimitError("This fight's fractions would be too long to print. Ask for decimals.")
    if tactics == "focus" and not karma and size.solvable(effort):
        return _solved(fight, attacks, fractions, lengths, effort)
    runs, most_rounds = size.plan(runs, effort)
    odds = _simulated(fight, tactics, runs, seed, most_rounds, progress or (lambda *_: None), karma)
    return _never_falsely_certain(odds, Possible([fight], attacks, simulated=True))


def solved_chance(fight: Fight, attacks: Attacks, known: KnownVolleys | None = None) -> float:
    """The heroes' chance alone, for a caller that has judged the fight's size."""
    chance, moments = 0.0, between_attacks(fight)
    for moment, share in moments.items():
        if moment.winner == "heroes":
            chance += share
        elif not moment.winner:
            chance += share * solve(Chain(moment, attacks, known=known)).heroes_win
    if 0 < chance < 1:
        return chance
    winners = Possible(moments, attacks).winners
    return bounded(chance, "heroes" in winners, "foes" in winners)


def _solved(fight: Fight, attacks: Attacks, exact: bool, lengths: bool, effort: float) -> FightOdds:
    """Solve each way that a half-done attack can end, and weigh the answers by their chances."""
    zero: Weight = Fraction(0) if exact else 0.0
    win = lose = stalemate = rounds = zero
    out: dict[int, Weight] = {who: zero for who, side in enumerate(fight.sides) if side == "heroes"}
    by_length: dict[int, float] = {}
    moments = between_attacks(fight)
    for moment, fraction in moments.items():
        share = fraction if exact else float(fraction)
        solution, its_lengths = _solve_moment(moment, attacks, exact, lengths, effort)
        win += share * solution.heroes_win
        lose += share * solution.foes_win
        stalemate += share * solution.stalemate
        rounds += share * solution.mean_rounds
        for who in out:
            already_out = moment.fighters[who].health <= 0
            out[who] += share if already_out else share * solution.out.get(who, 0)
        for number, chance in its_lengths.items():
            by_length[number] = by_length.get(number, 0) + float(share) * chance
    by_length = dict(sorted(by_length.items())) if lengths else {}
    odds = FightOdds(win, lose, stalemate, None if stalemate else rounds, out, by_length)
    return odds if exact else _never_falsely_certain(odds, Possible(moments, attacks))


def _never_falsely_certain(odds: FightOdds, possible: Possible) -> FightOdds:
    """The same floats, with no chance at 0 or 1 that rounding or too few runs put there."""
    endings = {"heroes": odds.heroes_win, "foes": odds.foes_win, "stalemate": odds.stalemate}
    open_endings = possible.winners | {name for name, chance in endings.items() if chance > 0}

    def ending(name: str, chance: Chance) -> float:
        if open_endings == {name}:
            return 1.0
        return bounded(float(chance), name in open_endings, may_fail=True)

    def out(who: int, chance: Chance) -> float:
        return bounded(float(chance), who in possible.out, who in possible.standing)

    interval = odds.interval and tuple(ending("heroes", end) for end in odds.interval)
    return odds.replace(
        heroes_win=ending("heroes", odds.heroes_win),
        foes_win=ending("foes", odds.foes_win),
        stalemate=ending("stalemate", odds.stalemate),
        out={who: out(who, chance) for who, chance in odds.out.items()},
        interval=interval,
    )


def _solve_moment(
    fight: Fight, attacks: Attacks, exact: bool, lengths: bool, effort: float
) -> tuple[Solution, dict[int, float]]:
    """The solution from a moment between attacks and, if wanted, the chance of each length."""
    if fight.winner:
        won = int(fight.winner == "heroes")
        return Solution(won, 1 - won, 0, fight.round, {}), {fight.round: 1.0}
    chain = Chain(fight, attacks, exact)
    solution = solve(chain)
    if not lengths:
        return solution, {}
    in_floats = Chain(fight, attacks) if exact else chain
    return solution, length_chances(in_floats, float(solution.stalemate), effort)


def _simulated(
    fight: Fight,
    tactics: Tactics,
    runs: int,
    seed: int | None,
    most_rounds: int,
    progress: Callable[[int, int], None],
    karma: bool,
) -> FightOdds:
    from highfive.odds.simulate import simulate  # NumPy is slow to import

    tally = simulate(fight, runs, tactics == "spread", seed, most_rounds, progress, karma)
    endings = tally.endings
    mean = sum(number * count for number, count in tally.rounds.items()) / runs
    heroes = [who for who, side in enumerate(fight.sides) if side == "heroes"]
    return FightOdds(
        endings["heroes"] / runs,
        endings["foes"] / runs,
        endings["stalemate"] / runs,
        None if endings["stalemate"] else mean,
        {who: tally.out[who] / runs for who in heroes},
        {number: count / runs for number, count in sorted(tally.rounds.items())},
        "simulated",
        runs,
        _wilson(endings["heroes"], runs),
        karma,
    )


def _wilson(wins: int, runs: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0 and 1."""
    z = 1.959964
    centre = (wins + z * z / 2) / (runs + z * z)
    half = z * sqrt(wins * (runs - wins) / runs + z * z / 4) / (runs + z * z)
    return max(centre - half, 0.0), min(centre + half, 1.0)
