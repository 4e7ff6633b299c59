"""Keeping a chance off 0 and 1 unless it is impossible or certain.

A float cannot tell 1 − 10⁻²⁰ from 1, a long run of luck underflows to 0, and a simulation may
never see a rare ending. So the fight itself is asked what could happen: a side that can hurt each
of its enemies, all of whom can miss, can win unharmed. Where someone cannot miss, a solved figure
is trusted as it is, and a simulated one is never taken for a certainty.
"""

import sys
from collections.abc import Iterable
from math import nextafter

from highfive.odds.attacks import Attacks
from highfive.rules.fight import Fight, Side

_LEAST, _MOST = sys.float_info.min, nextafter(1, 0)


def bounded(chance: float, may_happen: bool, may_fail: bool) -> float:
    """A chance that is above 0 if the thing may happen, and below 1 if it may not."""
    return min(max(chance, _LEAST if may_happen else 0.0), _MOST if may_fail else 1.0)


class Possible:
    """What a run of luck could bring about, from any of some moments of a fight."""

    def __init__(self, moments: Iterable[Fight], attacks: Attacks, simulated: bool = False) -> None:
        self._attacks, self._simulated = attacks, simulated
        self.winners: set[Side] = set()
        """The sides that could win."""
        self.out: set[int] = set()
        """The fighters who could end the fight out."""
        self.standing: set[int] = set()
        """The fighters who could end it standing."""
        for moment in moments:
            self._note_luck_of(moment, "heroes", "foes")
            self._note_luck_of(moment, "foes", "heroes")

    def _note_luck_of(self, moment: Fight, side: Side, enemy: Side) -> None:
        attacks, fighters = self._attacks, moment.fighters
        team, enemies = moment.standing(side), moment.standing(enemy)
        hitting = (attacks.hitting_throws(fighters[who]) for who in enemies)
        if not team or (attacks.all_throws in hitting and not self._simulated):
            return
        attackers = [fighters[who] for who in team]
        for who in enemies:
            if not attacks.can_hurt(attackers, fighters[who]):
                return
            self.out.add(who)
        self.winners.add(side)
        self.standing.update(team)
