"""The solver's method in NumPy, for all but small fights in floats.

It takes the longer track a position at a time, and at each the whole of the shorter one at once.
Call the two sides *long* and *short*. With the long side at one position, let the vectors `a` and
`b` hold the arrivals before the long side's turn and before the short side's. Let the matrix `V` be
the long side's volley, and `q` the chances that the short side's does nothing. Then:

    long turns  = a + q × short turns
    short turns = b + long turns · V  =  (b + a · V) · (I − q × V)⁻¹

The inverse depends only on who is in front on the long side.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from highfive.odds.chain import Chain, Visits
from highfive.odds.volleys import Track, Volley

Array = NDArray[Any]


class _SideInArrays(NamedTuple):
    track: Track
    volleys: list[Volley]
    """What it does to the other side."""
    arrivals: Array
    """Those before its turn, by its own position and then the other side's."""


def matrix(volley: Volley) -> Array:
    """The chance of going from a row's position to a column's."""
    end, width = volley.rows.shape
    moves, positions = np.zeros((end, end + width)), np.arange(end)[:, None]
    moves[positions, positions + np.arange(width)] = volley.rows
    return moves[:, : end + 1]


def count_visits(chain: Chain) -> Visits:
    shape = chain.heroes.end + 1, chain.foes.end + 1
    heroes = _SideInArrays(chain.heroes, chain.hero_volleys, np.zeros(shape))
    foes = _SideInArrays(chain.foes, chain.foe_volleys, np.zeros(shape[::-1]))
    for heroes_at, foes_at, chance in chain.opening:
        foes.arrivals[foes_at, heroes_at] = chance
    if chain.heroes.end >= chain.foes.end:
        stalled = _pass_on(heroes, foes)
    else:
        stalled = _pass_on(foes, heroes).T
    return Visits(
        won=foes.arrivals[-1, :-1].tolist(),
        stalled=stalled.sum(axis=1).tolist(),
        lost=float(heroes.arrivals[-1].sum() + foes.arrivals[:, -1].sum()),
        foe_turns=float(foes.arrivals[:-1, :-1].sum()),
        scale=1.0,
    )


def _pass_on(long: _SideInArrays, short: _SideInArrays) -> Array:
    """Add to both sides' arrivals until they are all their visits, and give the stalemates."""
    fronts = np.array(short.track.front_at)
    moves = _by_distance(short.volleys)
    stalled = np.zeros((long.track.end, short.track.end))
    for span, volley in zip(long.track.spans, long.volleys, strict=True):
        # Nothing is passed on from where neither side can be hurt.
        goes_on = volley.rows[:, 1:].any(axis=1) | moves[span.start, 1:][:, fronts].any(axis=0)
        passed_on = matrix(volley) * goes_on[:, None]
        within, to_the_end = passed_on[:, :-1], passed_on[:, -1]
        unhurt = moves[span.start, 0, fronts] * goes_on
        loops = np.linalg.inv(np.eye(len(fronts)) - unhurt[:, None] * within)
        for position in span:
            long_turns = long.arrivals[position : position + moves.shape[1], :-1]
            short_turns = short.arrivals[:-1, position]
            short_turns[:] = (short_turns + long_turns[0] @ within) @ loops
            long_turns += moves[position, : len(long_turns)].take(fronts, axis=1) * short_turns
        here = slice(span.start, span.stop)
        short.arrivals[-1, here] += long.arrivals[here, :-1] @ to_the_end
        stalled[here] = long.arrivals[here, :-1] * ~goes_on
    return stalled


def _by_distance(volleys: list[Volley]) -> Array:
    """The chance of each move, by position, then distance, and then who attacks first."""
    moves = np.zeros((*volleys[0].rows.shape, len(volleys)))
    for first, volley in enumerate(volleys):
        moves[:, : volley.rows.shape[1], first] = volley.rows
    return moves
