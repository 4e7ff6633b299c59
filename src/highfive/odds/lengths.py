"""The spread of a fight's lengths, by playing every possibility forward a round at a time."""

from collections.abc import Iterator
from itertools import islice

from highfive.odds.solver import Chain
from highfive.odds.volleys import Volley, add_into

TAIL = 1e-6
MOST_ROUNDS = 5_000
_MOST_WORK = 2e10
# Up to this many pairs of positions, lists finish before NumPy has been imported.
_SMALL = 400


def lengths(chain: Chain, stalemate: float, effort: float) -> dict[int, float]:
    """The chance of ending in each round, until almost nothing is left or the work runs out."""
    heroes, foes = chain.heroes.size, chain.foes.size
    endings = _by_lists(chain) if heroes * foes <= _SMALL else _by_matrices(chain)
    affordable = int(effort * min(MOST_ROUNDS, _MOST_WORK / (heroes * foes * (heroes + foes))))
    found = {}
    for number, (ended, left) in enumerate(islice(endings, affordable + 1), chain.fight.round):
        found[number] = ended
        if left - stalemate < TAIL:
            break
    return found


def _by_lists(chain: Chain) -> Iterator[tuple[float, float]]:
    """For each round, the chance of ending in it and the chance of going on."""
    heroes, foes = chain.heroes, chain.foes
    on_heroes = [chain.on_heroes[front] for front in foes.fronts()]
    on_foes = [chain.on_foes[front] for front in heroes.fronts()]

    def moved(masses: tuple[float, ...], volley: Volley) -> list[float]:
        result = [0.0] * (len(volley.rows) + 1)
        for at, row in enumerate(volley.rows):
            if masses[at] > TAIL / 1000:
                add_into(result, at, masses[at], row)
        return result

    mass = [[0.0] * (foes.size + 1) for _ in range(heroes.size + 1)]
    for hurt, gone, chance in chain.opening:
        mass[hurt][gone] = chance
    lost = sum(mass.pop())
    while True:
        won = sum(row[-1] for row in mass)
        yield won + lost, sum(map(sum, mass)) - won
        columns = list(map(moved, zip(*mass, strict=True), on_heroes))
        lost = sum(column[-1] for column in columns)
        mass = list(map(moved, zip(*columns, strict=True), on_foes))


def _by_matrices(chain: Chain) -> Iterator[tuple[float, float]]:
    import numpy as np
    from numpy.typing import NDArray

    def matrix(volley: Volley) -> NDArray[np.float64]:
        result = np.zeros((len(volley.rows), len(volley.rows) + 1))
        for at, row in enumerate(volley.rows):
            result[at, at : at + len(row)] = row
        return result

    heroes, foes = chain.heroes, chain.foes
    on_heroes = [matrix(volley).T for volley in chain.on_heroes]
    on_foes = [matrix(volley) for volley in chain.on_foes]
    mass = np.zeros((heroes.size + 1, foes.size + 1))
    for hurt, gone, chance in chain.opening:
        mass[hurt, gone] = chance
    while True:
        yield float(mass[-1].sum() + mass[:-1, -1].sum()), float(mass[:-1, :-1].sum())
        mass[-1] = mass[:, -1] = 0
        for span, moves in zip(foes.spans, on_heroes, strict=True):
            mass[:, span.start : span.stop] = moves @ mass[:-1, span.start : span.stop]
        for span, moves in zip(heroes.spans, on_foes, strict=True):
            mass[span.start : span.stop] = mass[span.start : span.stop, :-1] @ moves
        mass[mass < 1e-100] = 0  # subnormal floats are a hundred times slower
