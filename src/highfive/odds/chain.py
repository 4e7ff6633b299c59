"""A fight as a Markov chain, for when everyone attacks the first enemy standing.

Between turns, a fight is a pair of positions (see `volleys`) and whose turn is next.
"""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from operator import truediv
from typing import NamedTuple

from highfive.odds.attacks import Attacks
from highfive.odds.volleys import Attacker, Track, Volley, Weight, volleys
from highfive.rules.fight import Fight

# Up to this many pairs of positions, lists finish before NumPy has been imported.
_SMALL = 400


KnownVolleys = dict[Hashable, list[Volley]]
"""Volleys by their attackers, defenders and dodges. Fights under the same rules can share them."""


class Visits(NamedTuple):
    """How often some of a chain's states are visited on average, times `scale`."""

    won: list[Weight]
    """The ends in which the heroes win, by their position."""
    stalled: list[Weight]
    """The stalemates, by the heroes' position."""
    lost: Weight
    foe_turns: Weight
    scale: Weight


class Chain:
    """The chain of a fight, from a moment at which no attack is half done."""

    def __init__(
        self, fight: Fight, attacks: Attacks, exact: bool = False, known: KnownVolleys | None = None
    ) -> None:
        """Volleys are taken from `known` if they are there, and added to it if not."""
        self._known = {} if known is None else known
        self.fight, self._attacks, self.exact = fight, attacks, exact
        self.ratio: Callable[[Weight, Weight], Weight] = Fraction if exact else truediv
        self.heroes, self.foes = Track(fight, "heroes"), Track(fight, "foes")
        self.uses_numpy = not exact and self.heroes.end * self.foes.end > _SMALL
        self.foe_volleys = self._whole_turns(self.foes, self.heroes)
        """What the foes' turn does to the heroes, for each foe who may be in front."""
        self.hero_volleys = self._whole_turns(self.heroes, self.foes)
        """What the heroes' turn does to the foes, for each hero who may be in front."""
        self.opening = list(self._rest_of_round())
        """The heroes' position, the foes' and their chance, as the current round ends."""

    def _whole_turns(self, side: Track, enemy: Track) -> list[Volley]:
        """A side's volleys in a new round, in which everyone has a turn and all their dodges."""
        turns = dict.fromkeys(side.who, self._attacks.all_throws)
        return self._volleys(turns, enemy, [self.fight.rules.dodges] * len(enemy.who), enemy.end)[
            :-1
        ]

    def _rest_of_turn(self, turns: dict[int, int], enemy: Track) -> list[Volley]:
        """The volleys of those who have yet to act, against the dodges that are left."""
        dodges = [self.fight.dodges_left(who) for who in enemy.who]
        return self._volleys(turns, enemy, dodges, starts=1)

    def _volleys(
        self, turns: dict[int, int], enemy: Track, dodges: list[int], starts: int
    ) -> list[Volley]:
        attackers = [Attacker(self.fight.fighters[who], turns[who]) for who in sorted(turns)]
        if not self.uses_numpy:
            return volleys(self._attacks, attackers, enemy, dodges, self.exact, starts)
        from highfive.odds import bands  # NumPy is slow to import

        key = (
            tuple((each.attack, each.weapon, throws) for each, throws in attackers),
            tuple((each.health, each.defense, each.armor) for each in enemy.fighters),
            tuple(dodges),
        )
        if key not in self._known:
            self._known[key] = bands.volleys(self._attacks, attackers, enemy, dodges)
        return self._known[key]

    def _rest_of_round(self) -> Iterator[tuple[int, int, Weight]]:
        turns = self._attacks.turns_left(self.fight)
        if self.fight.phase != "foes":
            for foes_at, chance in self._from_start(self._rest_of_turn(turns, self.foes)[0]):
                yield 0, foes_at, chance
            return
        to_follow = dict.fromkeys(self.heroes.who, 0) | self._attacks.turns_to_follow(self.fight)
        replies = self._rest_of_turn(to_follow, self.foes)
        for heroes_at, chance in self._from_start(self._rest_of_turn(turns, self.heroes)[0]):
            if heroes_at == self.heroes.end:
                yield heroes_at, 0, chance
                continue
            for foes_at, reply_chance in self._from_start(replies[self.heroes.front_at[heroes_at]]):
                yield heroes_at, foes_at, chance * reply_chance

    def _from_start(self, volley: Volley) -> Iterator[tuple[int, Weight]]:
        """Each position that a volley can bring a side to from position 0, and its chance."""
        for position, weight in enumerate(volley.rows[0]):
            if weight:
                yield position, self.ratio(weight, volley.total)
