"""What one side's turn does to the other, when everyone attacks the first enemy standing.

Under those tactics only the front fighter of a side is ever wounded, so a side's whole state is
one number, its position: how much of its total health is gone.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from highfive.odds.attacks import Attacks
from highfive.rules.dice import FACES, THROWS
from highfive.rules.fight import Fight, Fighter, Side

Weight = Any
"""A float, or a whole number when the answer is to be exact. The same code serves both."""

_THROWS = len(THROWS)


class Track:
    """The positions of one side, from unhurt (0) to all out (`size`)."""

    def __init__(self, fight: Fight, side: Side) -> None:
        self.who = fight.standing(side)
        self.fighters = [fight.fighters[who] for who in self.who]
        self.spans: list[range] = []
        self.size = 0
        for fighter in self.fighters:
            self.spans.append(range(self.size, self.size + fighter.health))
            self.size += fighter.health

    def fronts(self) -> list[int]:
        """Who is in front at each position."""
        return [front for front, span in enumerate(self.spans) for _ in span]


class Volley(NamedTuple):
    """`rows[p][k] / total` is the chance of moving from position `p` to `p + k`."""

    rows: list[list[Weight]]
    total: Weight


def volleys(
    attacks: Attacks,
    attackers: Sequence[tuple[Fighter, int]],
    track: Track,
    dodges: Sequence[int],
    exact: bool,
) -> list[Volley]:
    """The volley of all the attackers, of all but the first, and so on.

    Each attacker comes with the number of the 36 throws on which they get their turn. `dodges`
    is what each defender has left. The work runs from the last attacker to the first, so that
    each volley reuses the one before.
    """
    total: Weight = 1
    fronts = track.fronts()
    most = min(max(dodges), len(attackers))
    fresh = [min(left, most) for left in dodges] + [0]
    later: list[list[list[Weight]]] = [[[1]] * (track.size + 1) for _ in range(most + 1)]
    found = []
    for attacker, acts in reversed(attackers):
        ways = _THROWS**2 * len(FACES) * (1 if acts == _THROWS else _THROWS)
        unit = 1 if exact else 1 / ways
        total *= ways if exact else 1
        hit = attacks.hits(attacker) * (1 if acts == _THROWS else acts)
        now: list[list[list[Weight]]] = [[] for _ in later]
        for front, (defender, span) in enumerate(zip(track.fighters, track.spans, strict=True)):
            damage = Counter(attacks.damage(attacker, defender))
            for left, rows in enumerate(now):
                saves = attacks.dodges(defender) if left else 0
                outcomes = Counter(
                    {dealt: hit * (_THROWS - saves) * n for dealt, n in damage.items()}
                )
                outcomes[0] += hit * saves * len(FACES)
                miss = (ways - outcomes.total()) * unit
                weighted = [(dealt, n * unit) for dealt, n in outcomes.items() if n]
                spent, beyond = later[max(left - 1, 0)], later[fresh[front + 1]][span.stop]
                for at in span:
                    row = [miss * weight for weight in later[left][at]]
                    for dealt, weight in weighted:
                        if at + dealt < span.stop:
                            add_into(row, dealt, weight, spent[at + dealt])
                        else:
                            add_into(row, span.stop - at, weight, beyond)
                    rows.append(row)
        later = [[*rows, [total]] for rows in now]
        found.append(Volley([later[fresh[front]][at] for at, front in enumerate(fronts)], total))
    return found[::-1] or [Volley(later[0], total)]


def add_into(sums: list[Weight], start: int, factor: Weight, row: list[Weight]) -> None:
    """`sums[start:] += factor * row`, growing `sums` to fit."""
    end = start + len(row)
    if len(sums) < end:
        sums.extend([0] * (end - len(sums)))
    sums[start:end] = [old + factor * new for old, new in zip(sums[start:end], row, strict=True)]
