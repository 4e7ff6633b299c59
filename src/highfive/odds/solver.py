"""The exact solver: a fight as a walk over both sides' positions, which only ever rise.

Visiting the pairs of positions in order, each is finished before anything that it leads to. The
only loop is a round in which nobody is hurt, and that has a closed form.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import lcm, prod
from operator import floordiv, truediv
from typing import NamedTuple

from highfive.odds.attacks import Attacks
from highfive.odds.volleys import Track, Volley, Weight, add_into, volleys
from highfive.rules.dice import THROWS
from highfive.rules.fight import Fight

_ALWAYS = len(THROWS)


class Solution(NamedTuple):
    heroes_win: Weight
    foes_win: Weight
    stalemate: Weight
    mean_rounds: Weight
    out: dict[int, Weight]


class Chain:
    """A fight between attacks, as the moves that each turn can make."""

    def __init__(self, fight: Fight, attacks: Attacks, exact: bool = False) -> None:
        self.fight, self.attacks, self.exact = fight, attacks, exact
        self.ratio: Callable[[Weight, Weight], Weight] = Fraction if exact else truediv
        self.heroes, self.foes = Track(fight, "heroes"), Track(fight, "foes")
        self.on_heroes = self._volleys(dict.fromkeys(self.foes.who, _ALWAYS), self.heroes)
        self.on_foes = self._volleys(dict.fromkeys(self.heroes.who, _ALWAYS), self.foes)
        self.opening = list(self._rest_of_round())

    def _volleys(self, turns: dict[int, int], track: Track, fresh: bool = True) -> list[Volley]:
        fight = self.fight
        attackers = [(fight.fighters[who], turns[who]) for who in sorted(turns)]
        dodges = [fight.rules.dodges if fresh else fight.dodges_left(who) for who in track.who]
        return volleys(self.attacks, attackers, track, dodges, self.exact)

    def _rest_of_round(self) -> Iterable[tuple[int, int, Weight]]:
        """Each pair of positions that the current round can end on, and its chance."""
        fight = self.fight
        turns = dict.fromkeys(fight.waiting, _ALWAYS)
        if fight.phase == "initiative":
            turns = {who: self.attacks.quick(fight.fighters[who]) for who in fight.waiting}
            turns |= dict.fromkeys(filter(fight.stands, fight.quick), _ALWAYS)
        if fight.phase != "foes":
            for gone, chance in self._moves(self._volleys(turns, self.foes, fresh=False)[0]):
                yield 0, gone, chance
            return
        fronts = self.heroes.fronts()
        for hurt, chance in self._moves(self._volleys(turns, self.heroes, fresh=False)[0]):
            if hurt == self.heroes.size:
                yield hurt, 0, chance
                continue
            for gone, then in self._moves(self.on_foes[fronts[hurt]]):
                yield hurt, gone, chance * then

    def _moves(self, volley: Volley) -> list[tuple[int, Weight]]:
        return [(to, self.ratio(w, volley.total)) for to, w in enumerate(volley.rows[0]) if w]

    def scale(self) -> Weight:
        """A number that makes every quantity in an exact solution whole, so none needs reducing."""
        if not self.exact:
            return 1.0
        loops = (
            (_leaving(theirs, hero.start, ours, foe.start) or 1) ** (len(hero) + len(foe) - 1)
            for hero, ours in zip(self.heroes.spans, self.on_foes, strict=True)
            for foe, theirs in zip(self.foes.spans, self.on_heroes, strict=True)
        )
        return prod(loops) * lcm(*(chance.denominator for _, _, chance in self.opening))

    def solve(self) -> Solution:
        heroes, foes, scale = self.heroes, self.foes, self.scale()
        divide = floordiv if self.exact else truediv
        # What arrives from earlier positions, at the start of the foes' and of the heroes' turn.
        at_foes_turn: list[list[Weight]] = [[0] * (foes.size + 1) for _ in range(heroes.size + 1)]
        at_heroes_turn: list[list[Weight]] = [[0] * (heroes.size + 1) for _ in range(foes.size)]
        for hurt, gone, chance in self.opening:
            at_foes_turn[hurt][gone] = int(chance * scale) if self.exact else chance
        foe_fronts = foes.fronts()
        rounds = 0
        stuck: list[Weight] = [0] * heroes.size
        for hurt, front in enumerate(heroes.fronts()):
            ours, arriving = self.on_foes[front], at_foes_turn[hurt]
            for gone, foe_front in enumerate(foe_fronts):
                x, y = arriving[gone], at_heroes_turn[gone][hurt]
                if not (x or y):
                    continue
                theirs = self.on_heroes[foe_front]
                leaving = _leaving(theirs, hurt, ours, gone)
                if not leaving:
                    stuck[hurt] += x + y
                    continue
                their_row, our_row = theirs.rows[hurt], ours.rows[gone]
                their_turns = divide(ours.total * x + our_row[0] * y, leaving)
                our_turns = divide(theirs.total * y + their_row[0] * x, leaving)
                rounds += their_turns * theirs.total
                add_into(at_heroes_turn[gone], hurt, their_turns, their_row)
                add_into(arriving, gone, our_turns, our_row)
        won = [row[-1] for row in at_foes_turn[:-1]]
        lost = at_foes_turn[-1][0] + sum(column[-1] for column in at_heroes_turn)
        out = {
            who: self.ratio(lost + sum(won[span.stop :]) + sum(stuck[span.stop :]), scale)
            for who, span in zip(heroes.who, heroes.spans, strict=True)
        }
        chances = (self.ratio(part, scale) for part in (sum(won), lost, sum(stuck)))
        win, lose, stalemate = chances
        return Solution(win, lose, stalemate, self.fight.round + self.ratio(rounds, scale), out)


def _leaving(theirs: Volley, hurt: int, ours: Volley, gone: int) -> Weight:
    """The weight of a round in which someone is hurt. A sum, so that 0 is 0 in floats too."""
    their_row, our_row = theirs.rows[hurt], ours.rows[gone]
    return sum(their_row[1:]) * ours.total + their_row[0] * sum(our_row[1:])
