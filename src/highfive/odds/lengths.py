"""The chance that a fight ends in each round.

The solver counts visits without knowing in which round they fall. So this keeps a table of chances,
`table[heroes' position][foes' position]`, and plays it forward a round at a time: the foes' volley
moves each column along the heroes' track, and then the heroes' volley moves each row along the
foes'. What reaches the end of either track has ended in that round.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import mul

from highfive.odds.chain import Chain
from highfive.odds.volleys import Volley

TAIL = 1e-6
"""The list stops once the chance of a later ending is below this."""
_MOST_LISTED = 5_000
_MOST_OPERATIONS = 2e10

_WaysIn = list[tuple[int, list[float]]]
"""A volley by where it ends. For each position, this holds the first position that can lead there,
and the chance of the move from that one and from each that follows it."""


def length_chances(chain: Chain, stalemate: float, effort: float) -> dict[int, float]:
    """The chance of ending in each round, until almost nothing is left or the work runs out."""
    pairs = chain.heroes.end * chain.foes.end
    rounds = _by_matrices(chain) if chain.uses_numpy else _by_lists(chain)
    operations_a_round = pairs * (chain.heroes.end + chain.foes.end)
    affordable = int(effort * min(_MOST_LISTED, _MOST_OPERATIONS / operations_a_round))
    found = {}
    for number, (ended, going_on) in enumerate(islice(rounds, affordable + 1), chain.fight.round):
        found[number] = ended
        if going_on - stalemate < TAIL:
            break
    return found


def _by_lists(chain: Chain) -> Iterator[tuple[float, float]]:
    """For each round, the chance of ending in it and the chance of going on."""
    heroes, foes = chain.heroes, chain.foes
    foe_moves = [_ways_in(volley) for volley in chain.foe_volleys]
    hero_moves = [_ways_in(volley) for volley in chain.hero_volleys]
    table = [[0.0] * (foes.end + 1) for _ in range(heroes.end + 1)]
    for heroes_at, foes_at, chance in chain.opening:
        table[heroes_at][foes_at] = chance
    lost = sum(table.pop())
    while True:
        *columns, won = zip(*table, strict=True)
        yield sum(won) + lost, sum(map(sum, columns))
        moved = map(_after_volley, columns, (foe_moves[front] for front in foes.front_at))
        *rows, beaten = zip(*moved, strict=True)
        lost = sum(beaten)
        table = list(map(_after_volley, rows, (hero_moves[front] for front in heroes.front_at)))


def _ways_in(volley: Volley) -> _WaysIn:
    ways: _WaysIn = []
    for start, row in enumerate(volley.rows):
        for end, chance in enumerate(row, start):
            if end == len(ways):
                ways.append((start, []))
            first, chances = ways[end]
            chances += [0.0] * (start - first - len(chances)) + [chance]
    return ways + [(0, [])] * (len(volley.rows) + 1 - len(ways))


def _after_volley(chances: Sequence[float], ways_in: _WaysIn) -> list[float]:
    """The chance of each position of a track, its end included, from those before the volley."""
    return [sum(map(mul, moves, chances[first:]), 0.0) for first, moves in ways_in]


def _by_matrices(chain: Chain) -> Iterator[tuple[float, float]]:
    """The same as `_by_lists`, with each volley as a matrix."""
    import numpy as np

    from highfive.odds.matrices import matrix

    heroes, foes = chain.heroes, chain.foes
    foe_matrices = [matrix(volley).T for volley in chain.foe_volleys]
    hero_matrices = [matrix(volley) for volley in chain.hero_volleys]
    table = np.zeros((heroes.end + 1, foes.end + 1))
    for heroes_at, foes_at, chance in chain.opening:
        table[heroes_at, foes_at] = chance
    while True:
        lost, won = table[-1].sum(), table[:-1, -1].sum()
        yield float(lost + won), float(table[:-1, :-1].sum())
        table[-1] = table[:, -1] = 0
        # The positions at which one fighter is in front share a volley, so they move together.
        for span, moves in zip(foes.spans, foe_matrices, strict=True):
            table[:, span.start : span.stop] = moves @ table[:-1, span.start : span.stop]
        for span, moves in zip(heroes.spans, hero_matrices, strict=True):
            table[span.start : span.stop] = table[span.start : span.stop, :-1] @ moves
        table[table < 1e-100] = 0  # subnormal floats are a hundred times slower
