"""Making a fight easy, fair or hard for the party as it stands.

A few dials are turned in order, the least intrusive first, until the odds are close. Each dial is a
row of variants from the easiest to the hardest, so its best one is found by bisection.

An adventure's cards say who is there. A small party would lose most of them to the first dial, so
its foes are weakened instead, and only as many leave as must.
"""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from typing import Literal, get_args

from highfive.errors import IllegalError, LimitError
from highfive.material.foes import named_afresh, random_foes
from highfive.odds.fights import fight_odds
from highfive.odds.lineup import Dial, Lineup, Variant
from highfive.rules.character import Character
from highfive.rules.dice import Dice
from highfive.rules.edition import Edition
from highfive.rules.fight import Fight, Fighter
from highfive.rules.record import Record
from highfive.text import fold, listed, quote
from highfive.wording import percent

Difficulty = Literal["easy", "fair", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
AIMS: dict[Difficulty, float] = {"easy": 0.95, "fair": 0.8, "hard": 0.6}
"""The heroes' chance of winning."""
TOLERANCE = 0.07

# Once a change is needed at all, it may as well land well inside the tolerance.
_CLOSE = 0.05
_WORTH_A_CHANGE = 0.01
_RUNS = 5_000
_INVENTIONS = 3
_SMALL_PARTY = 3


class Sized(Record, frozen=True):
    """Foes for a chosen difficulty."""

    foes: tuple[Character, ...]
    heroes_win: float
    """The chance against just these foes, in this order."""
    before: float
    """The chance before any change. For an invented fight, the same as `heroes_win`."""
    reached: bool
    """Whether `heroes_win` is within 7 points of the aim."""
    changes: tuple[str, ...] = ()
    """A short sentence for each thing that differs."""


def resize(
    rules: Edition,
    party: Sequence[Character | Fighter],
    foes: Sequence[Character],
    difficulty: Difficulty,
    *,
    effort: float = 1.0,
    fixed: Collection[str] = (),
) -> Sized:
    """The foes, changed as little as will do. Those named in `fixed` stay as they are."""
    search = _Search(
        rules, party, Lineup(rules, foes, fixed), AIMS[parse_difficulty(difficulty)], effort
    )
    start = search.lineup.start
    if search.distance(start) <= TOLERANCE:
        return search.result(start)
    if len(_standing(rules, party)) <= _SMALL_PARTY and search.is_too_hard():
        return search.result(search.best_with_most_foes())
    return search.result(search.best())


def invent_fight(
    rules: Edition,
    party: Sequence[Character | Fighter],
    genre: str,
    difficulty: Difficulty,
    dice: Dice,
    *,
    effort: float = 1.0,
) -> Sized:
    """New foes for a genre. If none of a few tries is within reach of the aim, the nearest."""
    aim = AIMS[parse_difficulty(difficulty)]
    standing = [fighter.health for fighter in _standing(rules, party)]
    tries = []
    for _ in range(_INVENTIONS):
        lineup = Lineup(rules, random_foes(rules, genre, standing, dice))
        search = _Search(rules, party, lineup, aim, effort)
        tries.append(search.result(search.best()))
        if tries[-1].reached:
            break
    best = min(tries, key=lambda sized: abs(sized.heroes_win - aim))
    return Sized(named_afresh(best.foes), best.heroes_win, best.heroes_win, best.reached)


def parse_difficulty(text: str) -> Difficulty:
    for difficulty in DIFFICULTIES:
        if difficulty == fold(text):
            return difficulty
    raise IllegalError(f"There is no difficulty {quote(text)}. Pick {listed(DIFFICULTIES, 'or')}.")


def verdict(sized: Sized, difficulty: Difficulty) -> str:
    """A sentence on how near the foes come to a difficulty."""
    odds, aim = percent(sized.heroes_win, 0), percent(AIMS[difficulty], 0)
    if sized.reached:
        return f"The heroes win {odds} of the time, which is {difficulty}."
    return f"The heroes win {odds} of the time. That is as near as it gets to {difficulty} ({aim})."


def _standing(rules: Edition, party: Sequence[Character | Fighter]) -> list[Fighter]:
    fighters = [each if isinstance(each, Fighter) else Fighter.of(each, rules) for each in party]
    return [fighter for fighter in fighters if fighter.health > 0]


class _Search:
    def __init__(
        self,
        rules: Edition,
        party: Sequence[Character | Fighter],
        lineup: Lineup,
        aim: float,
        effort: float,
    ) -> None:
        self.lineup = lineup
        self._rules, self._party, self._aim, self._effort = rules, party, aim, effort
        self._chances: dict[Variant, float | None] = {lineup.start: self._solve(lineup.start)}

    def is_too_hard(self) -> bool:
        """Whether the fight is, before any change."""
        return not self._is_too_easy(self.lineup.start)

    def best(self) -> Variant:
        dials = self.lineup.dials(harder=not self.is_too_hard())
        variant = self._turned(self.lineup.start, dials, _CLOSE)
        nearest = min(self._chances, key=self.distance)
        if self.distance(variant) > self.distance(nearest) + _WORTH_A_CHANGE:
            variant = nearest
        return self._if_worth_it(variant)

    def best_with_most_foes(self) -> Variant:
        """An easier fight, from which foes leave only if weakening them all would not do."""
        row = self.lineup.ever_fewer()
        place = bisect_left(row, True, hi=len(row) - 1, key=self._can_be_weak_enough)
        dials = self.lineup.weakening_dials()
        variant = self._turned(row[place], dials, TOLERANCE)
        if self.distance(variant) > TOLERANCE:
            # One step of a crowd's numbers can leap over the aim, so come at it from below too.
            from_below = self._turned(self.lineup.weakest(row[place]), dials[::-1], TOLERANCE)
            variant = min(variant, from_below, key=self.distance)
        if self.distance(variant) > TOLERANCE and self.distance(self.best()) <= TOLERANCE:
            return self.best()
        return self._if_worth_it(variant)

    def _can_be_weak_enough(self, variant: Variant) -> bool:
        weakest = self.lineup.weakest(variant)
        return self._is_too_easy(weakest) or self.distance(weakest) <= TOLERANCE

    def _turned(self, variant: Variant, dials: list[Dial], close: float) -> Variant:
        for dial in dials:
            if self.distance(variant) <= close:
                break
            variant = self._nearest(dial(variant), variant, close)
        return variant

    def _if_worth_it(self, variant: Variant) -> Variant:
        start = self.lineup.start
        is_worth_it = self.distance(variant) < self.distance(start) - _WORTH_A_CHANGE
        return variant if is_worth_it or self.distance(variant) <= TOLERANCE else start

    def result(self, variant: Variant) -> Sized:
        chance, before = self._chance(variant), self._chance(self.lineup.start)
        assert chance is not None
        assert before is not None
        reached = self.distance(variant) <= TOLERANCE
        return Sized(
            self.lineup.foes(variant), chance, before, reached, self.lineup.changes(variant)
        )

    def distance(self, variant: Variant) -> float:
        """How far the odds are from the aim."""
        chance = self._chance(variant)
        return 1.0 if chance is None else abs(chance - self._aim)

    def _nearest(self, row: list[Variant], current: Variant, close: float) -> Variant:
        """The best of a row that runs from easy to hard, and has `current` in it."""
        at = row.index(current)
        low, high = (at, len(row) - 1) if self._is_too_easy(current) else (0, at)
        while high - low > 1:
            # Harder fights are slower to solve, so go up in growing strides rather than halfway.
            middle = (low + high) // 2
            if low >= at:
                middle = min(middle, low + 2 * (low - at + 1))
            if self._is_too_easy(row[middle]):
                low = middle
            else:
                high = middle
        # A dial that runs out stays at its end, even where the odds have not yet begun to move.
        if self._is_too_easy(row[high]):
            return row[high]
        if not self._is_too_easy(row[low]):
            return row[low]
        # Stop short rather than overshoot, so that no later dial has to pull the other way.
        short, past = (row[low], row[high]) if at <= low else (row[high], row[low])
        return past if self.distance(past) < min(self.distance(short), close) else short

    def _is_too_easy(self, variant: Variant) -> bool:
        """A fight that is too large to work out counts as too hard."""
        chance = self._chance(variant)
        return chance is not None and chance > self._aim

    def _chance(self, variant: Variant) -> float | None:
        if variant not in self._chances:
            try:
                self._chances[variant] = self._solve(variant)
            except LimitError:
                self._chances[variant] = None
        return self._chances[variant]

    def _solve(self, variant: Variant) -> float:
        fight = Fight.start(self._rules, self._party, self.lineup.foes(variant))
        odds = fight_odds(fight, lengths=False, runs=_RUNS, seed=0, effort=self._effort)
        return float(odds.heroes_win)
