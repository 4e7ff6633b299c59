"""The chance that a fight ends in each round.

The solver counts visits without knowing in which round they fall. So this keeps a table of chances,
`table[heroes' position][foes' position]`, and plays it forward a round at a time: the foes' volley
moves each column along the heroes' track, and then the heroes' volley moves each row along the
foes'. What reaches the end of either track has ended in that round.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from highfive.odds.chain import Chain
from highfive.odds.volleys import Volley, add_into

TAIL = 1e-6
"""The list stops once the chance of a later ending is below this."""
_NEGLIGIBLE = TAIL / 1000
_MOST_LISTED = 5_000
_MOST_OPERATIONS = 2e10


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
    table = [[0.0] * (foes.end + 1) for _ in range(heroes.end + 1)]
    for heroes_at, foes_at, chance in chain.opening:
        table[heroes_at][foes_at] = chance
    lost = sum(table.pop())
    while True:
        won = sum(row[foes.end] for row in table)
        yield won + lost, sum(map(sum, table)) - won
        columns = [
            _after_volley([row[foes_at] for row in table], chain.foe_volleys[front])
            for foes_at, front in enumerate(foes.front_at)
        ]
        lost = sum(column[heroes.end] for column in columns)
        table = [
            _after_volley([column[heroes_at] for column in columns], chain.hero_volleys[front])
            for heroes_at, front in enumerate(heroes.front_at)
        ]


def _after_volley(chances: Sequence[float], volley: Volley) -> list[float]:
    """The chance of each position of a track, its end included, from those before the volley."""
    after = [0.0] * (len(chances) + 1)
    for position, chance in enumerate(chances):
        if chance > _NEGLIGIBLE:
            add_into(after, position, chance, volley.rows[position])
    return after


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
