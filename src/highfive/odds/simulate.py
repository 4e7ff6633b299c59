"""Many runs of a fight at once, for tactics and sizes that the exact solver does not cover."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from highfive.errors import LimitError
from highfive.odds.attacks import Attacks, between_attacks
from highfive.rules.dice import FACES, THROWS
from highfive.rules.fight import Fight, Side

Array = NDArray[Any]
_BATCH = 10_000
_THROWS = len(THROWS)


class Tally:
    """How the runs ended."""

    def __init__(self) -> None:
        self.endings: Counter[str] = Counter()
        self.rounds: Counter[int] = Counter()
        self.out: Counter[int] = Counter()


def simulate(
    fight: Fight,
    runs: int,
    spread: bool,
    seed: int | None,
    most_rounds: int,
    progress: Callable[[int, int], None],
) -> Tally:
    """Play `runs` fights from this moment, in batches that keep memory flat."""
    random = np.random.default_rng(None if seed is None else [abs(seed), seed < 0])
    attacks, tally = Attacks(fight.rules), Tally()
    moments = between_attacks(fight)
    shares = random.multinomial(runs, [float(chance) for chance in moments.values()])
    for moment, share in zip(moments, shares.tolist(), strict=True):
        tally.out.update({who: share for who, f in enumerate(moment.fighters) if f.health <= 0})
        if moment.winner:
            tally.endings[moment.winner] += share
            tally.rounds[moment.round] += share
            continue
        for done in range(0, share, _BATCH):
            batch = _Batch(moment, attacks, min(_BATCH, share - done), spread, random)
            batch.play(tally, most_rounds)
            progress(tally.endings.total(), runs)
    return tally


class _Team:
    """One side in every run. Arrays have a row for each run and a column for each fighter."""

    def __init__(self, fight: Fight, side: Side, attacks: Attacks, runs: int) -> None:
        self.who = fight.standing(side)
        self.fighters = [fight.fighters[who] for who in self.who]
        enemies = [fight.fighters[who] for who in fight.enemies(self.who[0])]
        self.hits = [attacks.hits(fighter) for fighter in self.fighters]
        self.saves = np.array([attacks.dodges(fighter) for fighter in self.fighters])
        self.damage = np.array([[attacks.damage(f, e) for e in enemies] for f in self.fighters])

        def each_run(values: list[int]) -> Array:
            return np.tile(np.array(values, dtype=np.int32), (runs, 1))

        self.health = each_run([fighter.health for fighter in self.fighters])
        self.dodges = each_run([fight.dodges_left(who) for who in self.who])
        # The first `standing` of `order` are still up, with the first in listed order last.
        self.order = each_run(list(reversed(range(len(self.who)))))
        self.standing = np.full(runs, len(self.who))

    def keep(self, runs: Array) -> None:
        self.health, self.dodges = self.health[runs], self.dodges[runs]
        self.order, self.standing = self.order[runs], self.standing[runs]


class _Batch:
    def __init__(
        self, fight: Fight, attacks: Attacks, runs: int, spread: bool, random: np.random.Generator
    ) -> None:
        self.fight, self.attacks, self.spread, self.random = fight, attacks, spread, random
        self.heroes = _Team(fight, "heroes", attacks, runs)
        self.foes = _Team(fight, "foes", attacks, runs)

    def play(self, tally: Tally, most_rounds: int) -> None:
        fight, heroes, foes = self.fight, self.heroes, self.foes
        if fight.phase == "foes":
            self._turn(foes, heroes, self._chances(foes))
            self._turn(heroes, foes)
        else:
            self._turn(heroes, foes, self._chances(heroes))
        for number in range(fight.round, fight.round + most_rounds):
            self._retire(tally, number)
            if not len(heroes.standing):
                return
            heroes.dodges[:] = foes.dodges[:] = fight.rules.dodges
            self._turn(foes, heroes)
            self._turn(heroes, foes)
        raise LimitError(
            f"Some runs of this fight go on past {most_rounds:,} rounds. "
            "Lower someone's health or armor, or raise a weapon."
        )

    def _chances(self, team: _Team) -> list[int]:
        """On how many of 36 throws each fighter gets a turn in what is left of this round."""
        fight = self.fight
        return [
            self.attacks.quick(fighter)
            if fight.phase == "initiative" and who in fight.waiting
            else _THROWS * (who in fight.waiting or who in fight.quick)
            for who, fighter in zip(team.who, team.fighters, strict=True)
        ]

    def _turn(self, team: _Team, enemy: _Team, chances: list[int] | None = None) -> None:
        count = len(team.standing)
        for attacker, hits in enumerate(team.hits):
            acts = (team.health[:, attacker] > 0) & (enemy.standing > 0)
            if chances:
                acts &= self._throw(_THROWS, count) < chances[attacker]
            runs = np.flatnonzero(acts & (self._throw(_THROWS, count) < hits))
            last = enemy.standing[runs] - 1
            place = self.random.integers(last + 1) if self.spread else last
            defender = enemy.order[runs, place]
            may_dodge = enemy.dodges[runs, defender] > 0
            enemy.dodges[runs, defender] -= may_dodge
            dodged = may_dodge & (self._throw(_THROWS, len(runs)) < enemy.saves[defender])
            dealt = team.damage[attacker, defender, self._throw(len(FACES), len(runs))]
            health = enemy.health[runs, defender] - dealt * ~dodged
            enemy.health[runs, defender] = health
            out = health <= 0
            enemy.order[runs[out], place[out]] = enemy.order[runs[out], last[out]]
            enemy.standing[runs[out]] -= 1

    def _throw(self, sides: int, count: int) -> Array:
        return self.random.integers(sides, size=count, dtype=np.int32)

    def _retire(self, tally: Tally, number: int) -> None:
        """Count the runs that are over, and drop them."""
        heroes, foes = self.heroes, self.foes
        won, lost = foes.standing == 0, heroes.standing == 0
        over = won | lost
        tally.endings.update(heroes=int(won.sum()), foes=int(lost.sum()))
        tally.rounds[number] += int(over.sum())
        if number % 16 == 15:
            stuck = ~(over | self._can_harm(heroes, foes) | self._can_harm(foes, heroes))
            tally.endings.update(stalemate=int(stuck.sum()))
            over |= stuck
        if over.any():
            down = (heroes.health[over] <= 0).sum(axis=0).tolist()
            tally.out.update(dict(zip(heroes.who, down, strict=True)))
            heroes.keep(~over)
            foes.keep(~over)

    def _can_harm(self, team: _Team, enemy: _Team) -> Array:
        up, exposed = team.health > 0, enemy.health > 0
        if not self.spread:
            exposed &= exposed.cumsum(axis=1) == 1
        hurts = (team.damage.max(axis=2) > 0).astype(np.float32)
        # A dodge that cannot fail is only beaten by someone who attacks after it is used up.
        late = up & (up.cumsum(axis=1) > self.fight.rules.dodges)
        harmed = np.where(enemy.saves < _THROWS, up @ hurts, late @ hurts) > 0
        return np.asarray((harmed & exposed).any(axis=1))
