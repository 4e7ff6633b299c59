"""What one side's turn does to the other, when everyone attacks the first enemy standing.

Under those tactics only the front fighter of a side is ever wounded. So a side's whole state is
one number, its *position*: how much of its total health is gone. With fighters of health 3 and 5,
position 4 means that the first is out and the second has lost 1.

A *volley* is all the attacks of one side's turn, and it moves the other side's position forward.
"""

from collections.abc import Sequence
from functools import cache
from math import gcd, prod
from operator import floordiv, truediv
from typing import Any, NamedTuple

from highfive.odds.attacks import Attacks
from highfive.rules.fight import Fight, Fighter, Side

Weight = Any
"""A float, or a whole number when the answer is to be exact. The same code serves both."""

Moves = list[Weight]
"""The weights of moving on by 0, 1, 2, … from one position."""


class Track:
    """The positions of one side, from unhurt (0) to all out (`end`)."""

    def __init__(self, fight: Fight, side: Side) -> None:
        self.who = fight.standing(side)
        self.fighters = [fight.fighters[who] for who in self.who]
        self.spans: list[range] = []
        """For each fighter, the positions at which they are in front."""
        self.end = 0
        for fighter in self.fighters:
            self.spans.append(range(self.end, self.end + fighter.health))
            self.end += fighter.health
        self.front_at = [front for front, span in enumerate(self.spans) for _ in span]
        """For each position before the end, the index in `fighters` of whoever is in front."""


class Volley(NamedTuple):
    """`rows[position][distance] / total` is the chance of moving that far from that position."""

    rows: Any
    """Lists, or an array from `bands`."""
    total: Weight


class Attacker(NamedTuple):
    fighter: Fighter
    turn_throws: int
    """On how many of the throws they get their turn: all, unless initiative decides."""


class _AttackWeights(NamedTuple):
    """The weights of the ways that one attack on one defender can go."""

    miss: Weight
    hits: list[tuple[int, Weight]]
    """By the damage done, lowest first. A dodged hit does 0, but uses the dodge."""


def volleys(
    attacks: Attacks,
    attackers: Sequence[Attacker],
    defenders: Track,
    dodges: Sequence[int],
    exact: bool,
    starts: int,
) -> list[Volley]:
    """The volley of all the attackers, of all but the first, and so on to that of nobody.

    `dodges` is what each defender has left. A volley is its first attack followed by the volley of
    the other attackers. So the shorter volleys, which are needed once the front attackers are out,
    come at no extra cost. Each has rows for the first `starts` positions.
    """
    weighed = [_attack_weights(attacks, attacker, defenders, exact) for attacker in attackers]
    totals = [prod(total for _, total in weighed[first:]) for first in range(len(attackers) + 1)]
    # A last entry, for the end of the track, spares the look-ups below a special case.
    unspent = [*dodges, 0]

    @cache
    def row_from(first: int, position: int, dodges_left: int) -> Moves:
        if first == len(attackers) or position == defenders.end:
            return [totals[first]]
        front = defenders.front_at[position]
        health = defenders.spans[front].stop - position
        miss, hits = weighed[first][0][front][dodges_left > 0]
        row = [miss * weight for weight in row_from(first + 1, position, dodges_left)]
        after_a_hit, going_out = max(dodges_left - 1, 0), 0
        for damage, weight in hits:
            if damage < health:
                _add_growing(
                    row, damage, weight, row_from(first + 1, position + damage, after_a_hit)
                )
            else:
                going_out += weight
        if going_out:
            # Damage beyond a defender's health is lost, and the next one has their own dodges.
            rest = row_from(first + 1, position + health, unspent[front + 1])
            _add_growing(row, health, going_out, rest)
        return row

    found = []
    for first in reversed(range(len(attackers) + 1)):  # which keeps the recursion shallow
        fronts = enumerate(defenders.front_at[:starts])
        rows = [row_from(first, position, unspent[front]) for position, front in fronts]
        found.append(Volley(rows, totals[first]))
    return found[::-1]


def _attack_weights(
    attacks: Attacks, attacker: Attacker, defenders: Track, exact: bool
) -> tuple[list[list[_AttackWeights]], Weight]:
    """An attack on each defender, without a dodge and with one, and what its weights add up to."""
    # The dice fall in this many equally likely ways: for a turn, to hit, to dodge and for damage.
    damage_ways = sum(attacks.damage_roll(attacker.fighter).ways)
    ways = attacks.all_throws**3 * damage_ways
    hitting = attacker.turn_throws * attacks.hitting_throws(attacker.fighter)
    missing = ways - hitting * attacks.all_throws * damage_ways
    counts = [
        [
            _ways_to_hit(attacks, attacker.fighter, each, hitting, dodging)
            for dodging in (0, attacks.dodging_throws(each))
        ]
        for each in defenders.fighters
    ]
    # Whole numbers go in their lowest terms, as the solver raises them to high powers.
    unit = ways
    if exact:
        unit = gcd(ways, *(n for pair in counts for hits in pair for n in hits.values()))
    divide = floordiv if exact else truediv

    def attack(hits: dict[int, int]) -> _AttackWeights:
        weights = [(damage, divide(count, unit)) for damage, count in sorted(hits.items()) if count]
        return _AttackWeights(divide(missing, unit), weights)

    return [[attack(hits) for hits in pair] for pair in counts], divide(ways, unit)


def _ways_to_hit(
    attacks: Attacks, attacker: Fighter, defender: Fighter, hitting: int, dodging: int
) -> dict[int, int]:
    """How many of an attack's ways hit, by the damage done."""
    damage_ways = attacks.damage_roll(attacker).ways
    ways = {0: hitting * dodging * sum(damage_ways)}
    for damage, count in zip(attacks.damage(attacker, defender), damage_ways, strict=True):
        ways[damage] = ways.get(damage, 0) + hitting * (attacks.all_throws - dodging) * count
    return ways


def _add_growing(sums: Moves, start: int, factor: Weight, row: Moves) -> None:
    sums += [0] * (start + len(row) - len(sums))
    add_into(sums, start, factor, row)


def add_into(sums: Moves, start: int, factor: Weight, row: Moves) -> None:
    """`sums[start:] += factor * row`."""
    for weight in row:
        sums[start] += factor * weight
        start += 1
