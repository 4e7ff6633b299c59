"""The spread of a fight's lengths, by playing every possibility forward a round at a time."""

import numpy as np
from numpy.typing import NDArray

from highfive.odds.solver import Chain
from highfive.odds.volleys import Volley

TAIL = 1e-10
MOST_ROUNDS = 5_000
_MOST_WORK = 2e10


def lengths(chain: Chain, stalemate: float, effort: float) -> dict[int, float]:
    """The chance of ending in each round, until almost nothing is left or the work runs out."""
    heroes, foes = chain.heroes, chain.foes
    on_heroes = [_matrix(volley, heroes.size).T for volley in chain.on_heroes]
    on_foes = [_matrix(volley, foes.size) for volley in chain.on_foes]
    mass = np.zeros((heroes.size + 1, foes.size + 1))
    for hurt, gone, chance in chain.opening:
        mass[hurt, gone] = chance
    affordable = int(_MOST_WORK * effort / (mass.size * sum(mass.shape)))
    found = {}
    for number in range(chain.fight.round, chain.fight.round + min(MOST_ROUNDS, affordable) + 1):
        found[number] = float(mass[-1].sum() + mass[:-1, -1].sum())
        mass[-1] = mass[:, -1] = 0
        if mass.sum() - stalemate < TAIL:
            break
        for span, matrix in zip(foes.spans, on_heroes, strict=True):
            mass[:, span.start : span.stop] = matrix @ mass[:-1, span.start : span.stop]
        for span, matrix in zip(heroes.spans, on_foes, strict=True):
            mass[span.start : span.stop] = mass[span.start : span.stop, :-1] @ matrix
        mass[mass < 1e-100] = 0  # subnormal floats are a hundred times slower
    return found


def _matrix(volley: Volley, size: int) -> NDArray[np.float64]:
    matrix = np.zeros((size, size + 1))
    for at, row in enumerate(volley.rows):
        matrix[at, at : at + len(row)] = row
    return matrix
