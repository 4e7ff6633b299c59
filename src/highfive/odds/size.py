"""How much work a fight would be, judged before any of it is done.

The estimates are rough. They only have to choose between solving, simulating and refusing.
"""

from collections import defaultdict
from math import inf
from statistics import fmean

from highfive.errors import LimitError
from highfive.odds.attacks import Attacks, unfinished_hits
from highfive.rules.fight import Fight, Fighter

MOST_FIGHTERS = 300
MOST_ROUNDS = 1_000
"""How long a fight may be expected to last."""
MOST_ROUNDS_PLAYED = 5_000
"""Where a fight that lasts far longer than expected is given up."""
SOLVER_OPERATIONS = 300_000_000
SOLVER_CELLS = 12_000_000
FRACTION_BITS = 100_000
SIMULATED_ATTACKS = 100_000_000
FEWEST_RUNS = 1_000
ADVICE_OPERATIONS = 3_000_000_000
MOST_ORDERS = 720
"""Up to this many distinct orders of foes are all tried."""
STALEMATE_CHECK = 16
"""A simulation looks for stalemates once in this many rounds, as looking is slow."""

# Long whole numbers are slow, so a fight in fractions gets far fewer operations.
_FRACTION_OPERATIONS = 1_500_000
# Python's own cost for a pair of positions and for a row, counted in multiplications.
_PAIR_OVERHEAD = 80
_ROW_OVERHEAD = 20


class Size:
    """The size of one fight. Too many fighters are refused as it is made."""

    def __init__(self, fight: Fight, attacks: Attacks) -> None:
        self._attacks, self._dodges = attacks, fight.rules.dodges
        self._heroes = [fight.fighters[who] for who in fight.standing("heroes")]
        self._foes = [fight.fighters[who] for who in fight.standing("foes")]
        self._teams_and_enemies = (self._heroes, self._foes), (self._foes, self._heroes)
        # Each way that a half-done attack can end is solved. The limits allow for one hit's ways.
        further_hits = len(unfinished_hits(fight)[1:])
        damage_rolls = [attacks.damage_roll(each) for each in (*self._heroes, *self._foes)]
        self._amounts = max((len(each.amounts) for each in damage_rolls), default=1)
        self._damage_ways = max((sum(each.ways) for each in damage_rolls), default=1)
        endings = len(fight.rules.damage_faces) + 1 if fight.rules.damage == "die" else 2
        self._solutions: int = endings**further_hits
        self._fighter_count = len(self._heroes) + len(self._foes)
        if self._fighter_count > MOST_FIGHTERS:
            raise LimitError(
                f"Odds cover at most {MOST_FIGHTERS} fighters, not {self._fighter_count:,}. "
                "Use fewer, or treat a crowd as one foe."
            )

    def solvable(self, effort: float) -> bool:
        """Whether the solver's arithmetic, and its arrays, stay within limits."""
        operations, cells = self.solver_work()
        return operations <= SOLVER_OPERATIONS * effort and cells <= SOLVER_CELLS * effort

    def solver_work(self) -> tuple[int, int]:
        """The solver's multiplications, and the cells of its arrays."""
        pairs = _health(self._heroes) * _health(self._foes)
        # Products of whole matrices are long, but about four times as quick as the rest.
        products = pairs * (_health(self._heroes) + _health(self._foes)) // 4
        operations, cells = pairs * _PAIR_OVERHEAD + products, 0
        for team, enemy in self._teams_and_enemies:
            positions = _health(enemy)
            softest = min(enemy, key=lambda fighter: fighter.armor)
            most_damage = sum(max(self._attacks.damage(each, softest)) for each in team)
            row_length = min(positions, most_damage)
            # Making the volleys: a row for each attacker, position and number of dodges left.
            rows = len(team) * positions * (min(self._dodges, len(team)) + 1)
            operations += rows * self._amounts * (row_length // 2 + _ROW_OVERHEAD)
            # Solving: each pair of positions passes its visits along one row.
            operations += pairs * row_length
            # A matrix for each attacker, and the rows that one attack can lead to.
            cells += len(team) * positions**2
            cells += rows // len(team) * self._amounts * row_length
        return operations * self._solutions, cells

    def fits_fractions(self) -> bool:
        """Whether the whole numbers of an exact solution stay short enough to work with."""
        # The solver's scale has about this many factors, each the weight of a round of attacks.
        factors = sum(len(team) * _health(enemy) for team, enemy in self._teams_and_enemies)
        ways_to_attack = self._attacks.all_throws**2 * self._damage_ways
        bits = factors * self._fighter_count * ways_to_attack.bit_length()
        operations, _ = self.solver_work()
        return bits <= FRACTION_BITS and operations <= _FRACTION_OPERATIONS

    def check_playable(self) -> None:
        """Refuse a fight that would take too long to play out."""
        self.plan(runs=1, effort=1)

    def plan(self, runs: int, effort: float) -> tuple[int, int]:
        """How many of `runs` can be simulated, and after how many rounds to give up."""
        quickest = min(self._rounds_to_beat(team, enemy) for team, enemy in self._teams_and_enemies)
        # Two more, as a team slows down when its fighters go out.
        expected = STALEMATE_CHECK if quickest == inf else quickest + 2
        affordable_rounds = SIMULATED_ATTACKS * effort / self._fighter_count
        affordable_runs = affordable_rounds / expected
        if expected > MOST_ROUNDS or affordable_runs < FEWEST_RUNS:
            raise LimitError(
                f"This fight of {self._fighter_count} would last about {expected:,.0f} rounds, too "
                "long to work out. Use fewer fighters, less health or armor, or better weapons."
            )
        # Leave ample room for an unlucky run. A round with few runs left is costed as 100.
        ample = max(int(expected * 20), 400)
        most_rounds = min(ample, int(affordable_rounds / 100), MOST_ROUNDS_PLAYED)
        return min(runs, int(affordable_runs)), most_rounds

    def _rounds_to_beat(self, team: list[Fighter], enemy: list[Fighter]) -> float:
        """Roughly how long a team at full strength needs: each enemy's health over its pace."""
        attacks, rounds = self._attacks, 0.0
        # Those with the same attack and weapon do the same damage, so they are counted together.
        hits_by: dict[Fighter, float] = defaultdict(float)
        for each in team:
            alike = Fighter(attack=each.attack, weapon=each.weapon)
            hits_by[alike] += attacks.hitting_throws(each) / attacks.all_throws
        hits_a_round = sum(hits_by.values())
        if not hits_a_round:
            return inf
        share_met_by_a_dodge = min(self._dodges / hits_a_round, 1)
        for defender in enemy:
            dodged = share_met_by_a_dodge * attacks.dodging_throws(defender) / attacks.all_throws
            undodged = sum(
                hits * self._mean_damage(each, defender) for each, hits in hits_by.items()
            )
            damage_a_round = undodged * (1 - dodged)
            if not damage_a_round:
                return inf
            rounds += defender.health / damage_a_round
        return rounds

    def _mean_damage(self, attacker: Fighter, defender: Fighter) -> float:
        dealt = [min(each, defender.health) for each in self._attacks.damage(attacker, defender)]
        return fmean(dealt, self._attacks.damage_roll(attacker).ways)


def _health(team: list[Fighter]) -> int:
    return sum(fighter.health for fighter in team)
