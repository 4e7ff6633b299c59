"""Many runs of a fight at once, for tactics and sizes that the exact solver does not cover.

A batch of runs is played in step, as NumPy arrays with a row for each run. Python loops only over
rounds and attackers, and each attack is made in every run at once. A task roll is a number drawn
below the count of throws, which succeeds if it is under `Attacks`' count of those that do.
"""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from highfive.errors import LimitError
from highfive.odds.attacks import Attacks, Hit, unfinished_hits
from highfive.odds.karma import Array, Karma
from highfive.odds.size import STALEMATE_CHECK
from highfive.rules.fight import Fight, Side, damage_done

_RUNS_IN_A_BATCH = 10_000


class RunCounts:
    """How the runs ended."""

    def __init__(self) -> None:
        self.endings: Counter[str] = Counter()
        """Runs by their winner, or "stalemate"."""
        self.rounds: Counter[int] = Counter()
        """Runs that had a winner, by their last round."""
        self.out: Counter[int] = Counter()
        """In how many runs each hero went out, by their index in `Fight.fighters`."""


def simulate(
    fight: Fight,
    runs: int,
    random_targets: bool,
    seed: int | None,
    most_rounds: int,
    progress: Callable[[int, int], None],
    karma: bool = False,
) -> RunCounts:
    """Play `runs` fights from this moment, in batches that keep memory flat."""
    # NumPy takes no negative seed, so the sign goes in as a second number.
    random = np.random.default_rng(None if seed is None else [abs(seed), seed < 0])
    attacks, tally = Attacks(fight.rules), RunCounts()
    tally.out.update({who: runs for who, each in enumerate(fight.fighters) if each.health <= 0})
    for done in range(0, runs, _RUNS_IN_A_BATCH):
        size = min(_RUNS_IN_A_BATCH, runs - done)
        _Batch(fight, attacks, size, random_targets, karma, random).play(tally, most_rounds)
        progress(done + size, runs)
    return tally


@lru_cache(maxsize=64)
def _amount_for_each_way(ways: tuple[int, ...]) -> Array:
    """Indexes of a damage roll's amounts, each as often as it comes, to draw one from."""
    return np.repeat(np.arange(len(ways)), ways)


class _Team:
    """One side in every run. Its fighters are numbered from 0, in listed order."""

    def __init__(self, fight: Fight, side: Side, attacks: Attacks, runs: int) -> None:
        self.who = fight.standing(side)
        self.fighters = fighters = [fight.fighters[who] for who in self.who]
        enemies = [fight.fighters[who] for who in fight.enemies(self.who[0])]

        # The same in every run, by fighter. Each of `damage` is by enemy and amount rolled.
        self.hitting_throws = [attacks.hitting_throws(each) for each in fighters]
        self.dodging_throws = np.array([attacks.dodging_throws(each) for each in fighters])
        self.damage = [
            np.array([attacks.damage(each, enemy) for enemy in enemies]) for each in fighters
        ]
        self.amounts = [_amount_for_each_way(attacks.damage_roll(each).ways) for each in fighters]

        def in_each_run(values: list[int]) -> Array:
            return np.full((runs, len(values)), np.array(values, dtype=np.int32))

        # By run and fighter.
        self.health = in_each_run([each.health for each in fighters])
        self.dodges_left = in_each_run([fight.dodges_left(who) for who in self.who])
        self.karma: Karma | None = None

        # A run's first `standing` entries of `targets` are the fighters who are still up. They
        # start in reverse, so the first in listed order is the last entry, the cheapest to drop.
        self.targets = in_each_run(list(reversed(range(len(fighters)))))
        self.standing = np.full(runs, len(fighters))

    def drop_targets(self, runs: Array, places: Array) -> None:
        """In each of these runs, take one entry out of `targets`: the last moves into its place."""
        self.standing[runs] -= 1
        self.targets[runs, places] = self.targets[runs, self.standing[runs]]

    def drop_fighter(self, runs: Array, fighter: int) -> None:
        """In each of these runs, take one fighter out of `targets`, and keep the rest in order."""
        self.standing[runs] -= 1
        targets = self.targets[runs]
        to_the_back = np.argsort(targets == fighter, axis=1, kind="stable")
        self.targets[runs] = np.take_along_axis(targets, to_the_back, axis=1)

    def keep_runs(self, wanted: Array) -> None:
        # Unlike indexing, `compress` copies rows while a server's other threads run.
        self.health, self.dodges_left, self.targets, self.standing = (
            each.compress(wanted, axis=0)
            for each in (self.health, self.dodges_left, self.targets, self.standing)
        )
        if self.karma:
            self.karma.keep_runs(wanted)


class _Batch:
    """Runs that start from one moment."""

    def __init__(
        self,
        fight: Fight,
        attacks: Attacks,
        runs: int,
        random_targets: bool,
        karma: bool,
        random: np.random.Generator,
    ) -> None:
        self.fight, self.attacks = fight, attacks
        self.random_targets, self.random = random_targets, random
        self.all_throws = attacks.all_throws
        self.heroes = _Team(fight, "heroes", attacks, runs)
        self.foes = _Team(fight, "foes", attacks, runs)
        if karma:
            self.heroes.karma = Karma(fight.rules, self.heroes.fighters, runs, random)

    def play(self, tally: RunCounts, most_rounds: int) -> None:
        """Finish the current round, and then play whole ones until no run is left."""
        fight, heroes, foes = self.fight, self.heroes, self.foes
        for hit in unfinished_hits(fight):
            self._finish(hit)
        turns_left = self.attacks.turns_left(fight)
        if fight.phase == "foes":
            self._take_turn(foes, heroes, turns_left)
            self._take_turn(heroes, foes, self.attacks.turns_to_follow(fight))
        else:
            self._take_turn(heroes, foes, turns_left)
        for round_ended in range(fight.round, fight.round + most_rounds):
            self._tally_finished_runs(tally, round_ended)
            if not len(heroes.health):
                return
            heroes.dodges_left[:] = foes.dodges_left[:] = fight.rules.dodges
            self._take_turn(foes, heroes)
            self._take_turn(heroes, foes)
        raise LimitError(
            f"Some runs of this fight go on past {most_rounds:,} rounds. "
            "Lower someone's health or armor, or raise a weapon."
        )

    def _finish(self, hit: Hit) -> None:
        """Land a hit that was made before this moment. It may be on anyone, of either side."""
        fighters = self.fight.fighters
        team = self.heroes if hit.defender in self.heroes.who else self.foes
        place = team.who.index(hit.defender)
        runs = np.flatnonzero((self.heroes.standing > 0) & (self.foes.standing > 0))
        defender = np.full(len(runs), place)
        if hit.may_dodge:
            runs = runs[~self._dodges(team, runs, defender)]
        rules, between = self.fight.rules, (fighters[hit.attacker], fighters[hit.defender])
        amounts = rules.damage_faces if hit.value is None else (hit.value,)
        damage = np.array([damage_done(rules, amount, *between) for amount in amounts])
        team.health[runs, place] -= damage[self._draw(len(damage), len(runs))]
        team.drop_fighter(runs[team.health[runs, place] <= 0], place)

    def _take_turn(self, team: _Team, enemy: _Team, only: dict[int, int] | None = None) -> None:
        """Each of a team attacks, or `only` those that `Attacks.turns_left` gave."""
        run_count = len(team.health)
        for attacker, who in enumerate(team.who):
            acts = (team.health[:, attacker] > 0) & (enemy.standing > 0)
            if only is not None:
                acts &= self._gets_turn(team, attacker, only.get(who, 0))
            if team.karma:
                runs = np.flatnonzero(acts)
                runs = runs[team.karma.roll("attack", runs, np.full(len(runs), attacker))]
            else:
                hits = self._draw(self.all_throws, run_count) < team.hitting_throws[attacker]
                runs = np.flatnonzero(acts & hits)
            self._land_hits(runs, team.damage[attacker], team.amounts[attacker], enemy)

    def _gets_turn(self, team: _Team, fighter: int, throws: int) -> Array:
        """In which runs someone acts in the rest of this round, which initiative may decide."""
        run_count = len(team.health)
        acts = self._draw(self.all_throws, run_count) < throws
        rolls = self.fight.phase == "initiative" and team.who[fighter] in self.fight.waiting
        if team.karma and rolls:
            team.karma.earn("initiative", np.arange(run_count), np.full(run_count, fighter), acts)
        return acts

    def _dodges(self, team: _Team, runs: Array, defender: Array) -> Array:
        """Whether the one who is hit in each of these runs dodges."""
        may_dodge = team.dodges_left[runs, defender] > 0
        team.dodges_left[runs, defender] -= may_dodge
        if team.karma:
            dodged = may_dodge.copy()
            dodged[may_dodge] = team.karma.roll("dodge", runs[may_dodge], defender[may_dodge])
            return np.asarray(dodged)
        succeeds = self._draw(self.all_throws, len(runs)) < team.dodging_throws[defender]
        return np.asarray(may_dodge & succeeds)

    def _land_hits(self, runs: Array, damage: Array, amounts: Array, enemy: _Team) -> None:
        """In each of these runs, pick who was hit, let them dodge, and deal the damage."""
        standing = enemy.standing[runs]
        place = self.random.integers(standing) if self.random_targets else standing - 1
        defender = enemy.targets[runs, place]
        dodged = self._dodges(enemy, runs, defender)
        dealt = damage[defender, amounts[self._draw(len(amounts), len(runs))]]
        health = enemy.health[runs, defender] - np.where(dodged, 0, dealt)
        enemy.health[runs, defender] = health
        out = health <= 0
        enemy.drop_targets(runs[out], place[out])

    def _draw(self, below: int, count: int) -> Array:
        return self.random.integers(below, size=count, dtype=np.int32)

    def _tally_finished_runs(self, tally: RunCounts, round_ended: int) -> None:
        """Count the runs that are over, and drop them."""
        heroes, foes = self.heroes, self.foes
        won, lost = foes.standing == 0, heroes.standing == 0
        over = won | lost
        tally.endings.update(heroes=int(won.sum()), foes=int(lost.sum()))
        tally.rounds[round_ended] += int(over.sum())
        if (round_ended + 1) % STALEMATE_CHECK == 0:
            stalled = ~(over | self._can_hurt(heroes, foes) | self._can_hurt(foes, heroes))
            tally.endings.update(stalemate=int(stalled.sum()))
            over |= stalled
        if over.any():
            times_out = (heroes.health[over] <= 0).sum(axis=0).tolist()
            tally.out.update(dict(zip(heroes.who, times_out, strict=True)))
            heroes.keep_runs(~over)
            foes.keep_runs(~over)

    def _can_hurt(self, team: _Team, enemy: _Team) -> Array:
        """For each run, whether anyone of a team can still hurt an enemy whom they would attack."""
        attackers = (team.health > 0) & (np.array(team.hitting_throws) > 0)
        attacked = enemy.health > 0
        if not self.random_targets:
            attacked &= attacked.cumsum(axis=1) == 1  # only the first who is standing
        # A dodge that cannot fail is only beaten by those who attack after it is used up.
        late_attackers = attackers & (attackers.cumsum(axis=1) > self.fight.rules.dodges)
        does_damage = np.array([each.max(axis=1) > 0 for each in team.damage], dtype=np.float32)
        # By run and enemy: how many could do them damage.
        threats = np.where(
            enemy.dodging_throws < self.all_throws,
            attackers @ does_damage,
            late_attackers @ does_damage,
        )
        return np.asarray(((threats > 0) & attacked).any(axis=1))
