"""`volleys` in NumPy: every row of a volley at once, as a band of a matrix, in floats."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from highfive.odds.attacks import Attacks
from highfive.odds.volleys import Attacker, Track, Volley


def volleys(
    attacks: Attacks, attackers: Sequence[Attacker], defenders: Track, dodges: Sequence[int]
) -> list[Volley]:
    """The volley of all the attackers, of all but the first, and so on to that of nobody.

    A hit has these *outcomes*: it is dodged, or it lands with one amount of the damage roll.
    """
    positions, fronts = np.arange(defenders.end), np.array(defenders.front_at)
    health = np.array([span.stop for span in defenders.spans])[fronts] - positions
    dodges_left = np.arange(min(max(dodges), len(attackers)) + 1)
    unspent = np.minimum([*dodges, 0], dodges_left[-1])

    # By dodges left, position and outcome.
    dodging = np.array([attacks.dodging_throws(each) for each in defenders.fighters])[fronts]
    dodged = np.outer(dodges_left > 0, dodging / attacks.all_throws)
    chances_for: dict[tuple[int, ...], NDArray[np.float64]] = {}
    for ways in {attacks.damage_roll(each.fighter).ways for each in attackers}:
        landing = (1 - dodged)[:, :, None] * np.array(ways) / sum(ways)
        chances_for[ways] = np.dstack([dodged, landing])
    after_a_hit = np.maximum(dodges_left - 1, 0)[:, None, None]

    # The rows of the attacks still to come, by dodges left, position and distance.
    rest = np.ones((len(dodges_left), defenders.end + 1, 1))
    found = [Volley(rest[0, :-1], 1.0)]
    for fighter, turn_throws in reversed(attackers):
        hits = turn_throws * attacks.hitting_throws(fighter) / attacks.all_throws**2
        chances = chances_for[attacks.damage_roll(fighter).ways]
        damage = np.array([(0, *attacks.damage(fighter, each)) for each in defenders.fighters])
        # Damage beyond a defender's health is lost, and the next one has their own dodges.
        distance = np.minimum(damage[fronts], health[:, None])
        dodges_after = np.where(distance == health[:, None], unspent[fronts + 1, None], after_a_hit)

        # Padding the rows on the left lets a window onto one stand for that row, moved on.
        farthest = distance.max()
        width = min(rest.shape[2] + farthest, defenders.end + 1)
        padded = np.zeros((*rest.shape[:2], farthest + width))
        padded[:, :, farthest : farthest + rest.shape[2]] = rest
        windows = sliding_window_view(padded, width, axis=2)
        moved_on = windows[dodges_after, positions[:, None] + distance, farthest - distance]

        rest = padded[:, :, farthest:]
        rest[:, :-1] = (1 - hits) * rest[:, :-1] + hits * (chances[:, :, None] @ moved_on)[:, :, 0]
        found.append(Volley(rest[unspent[fronts], positions], 1.0))
    return found[::-1]
