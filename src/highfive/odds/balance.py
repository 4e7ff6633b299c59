"""How many of a foe, or how much health on one, gives the heroes a chosen chance."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from highfive import limits
from highfive.errors import AmbiguousError, IllegalError, LimitError
from highfive.odds import report
from highfive.odds.fights import FightOdds, Tactics, fight_odds
from highfive.odds.size import MOST_FIGHTERS
from highfive.rules import names
from highfive.rules.character import Character
from highfive.rules.copies import all_copies, but_for_number, runs_of_copies, told_apart
from highfive.rules.edition import Edition
from highfive.rules.fight import Fight, Fighter
from highfive.rules.record import Record, hash_of_contents
from highfive.text import fold, listed, quote, tidy
from highfive.wording import percent

Vary = Literal["count", "health"]
_RUNS = 5_000


class Balance(Record, frozen=True):
    """The count or health of one foe that comes nearest to a chosen chance."""

    foe: str
    vary: Vary
    best: int
    nearby: dict[int, FightOdds]
    """The odds at the best count or health, and at its neighbours."""
    reached: bool
    """False if every count or health falls to one side of the chance that was asked for."""
    lineup: str = ""
    """How to list all the foes, if the count is of copies with others standing between them."""
    which: str = ""
    """`foe`, with which are meant if unlike foes share that name: `Orc (Orc 3–5)`."""

    def __repr__(self) -> str:
        return f"<Balance {self.change()}: heroes win {percent(self.odds.heroes_win)}>"

    def __hash__(self) -> int:
        return hash_of_contents(self)

    @property
    def odds(self) -> FightOdds:
        """The odds at the best count or health."""
        return self.nearby[self.best]

    def change(self) -> str:
        foe = self.which or self.foe
        if self.vary == "health":
            return f"{foe} with health {self.best}"
        count = f"{self.best} × {foe}"
        return f"{count}, listed as {self.lineup}" if self.lineup else count

    def advice(self, aim: float) -> str:
        nearest = f"Nearest to {percent(aim, 0)}"
        if not self.reached:
            nearest += ", which is out of reach"
        return f"{nearest}: {self.change()} ({report.summary(self.odds)})"

    def as_json(self) -> dict[str, object]:
        return {
            "foe": self.foe,
            "which": self.which or self.foe,
            "vary": self.vary,
            self.vary: self.best,
            "reached": self.reached,
            "lineup": self.lineup,
            "heroes_win": self.odds.heroes_win,
            "mean_rounds": self.odds.mean_rounds,
            "method": self.odds.method,
        }


class _Candidate(NamedTuple):
    """Foes that differ only by their number, such as `Goon 1` and `Goon 2`, or a lone foe."""

    name: str
    health: int
    places: list[int]
    """Where they stand in the list of foes."""
    which: str

    @property
    def are_apart(self) -> bool:
        return self.places[-1] - self.places[0] >= len(self.places)


def parse_chance(text: str) -> float:
    """`80%`, `80` or `0.8`."""
    chance = 0.0
    found = re.fullmatch(r"(\d{0,3}(?:[.,]\d{1,9})?) ?([%％]?)", text.strip())
    if found and found[1]:
        number, percent_sign = float(found[1].replace(",", ".")), found[2]
        if number == 1 and not percent_sign:
            raise IllegalError("1 could be 1% or certainty. Write a percentage, such as 80%.")
        chance = number / 100 if percent_sign or number > 1 else number
    if not 0 < chance < 1:
        raise IllegalError(f"{quote(text)} is no chance above 0 and below 100%. Try 80%.")
    return chance


def balance(
    rules: Edition,
    heroes: Iterable[Character | Fighter],
    foes: Iterable[Character | Fighter],
    win: float | str = 0.8,
    *,
    foe: str | None = None,
    vary: Vary | None = None,
    tactics: Tactics = "focus",
    seed: int = 0,
    effort: float = 1.0,
) -> list[Balance]:
    """Ways to give the heroes the chance `win`, which is a share or text such as `"80%"`.

    Unless told otherwise, it varies the count of the commonest foe, and the health of the toughest.
    """
    aim = parse_chance(win) if isinstance(win, str) else win
    if not 0 < aim < 1:
        raise IllegalError(f"{win} is no chance above 0 and below 1. Try 0.8, or the text 80%.")
    if vary not in (None, *get_args(Vary)):
        raise IllegalError(f"What can vary is {listed(get_args(Vary), 'or')}, not {vary!r}.")
    given = Fight.start(rules, heroes, foes)
    party = [given.fighters[who] for who in given.standing("heroes")]
    enemies = [given.fighters[who] for who in given.standing("foes")]
    candidates = _copies_in(enemies)
    if foe is not None:
        candidates = [_candidate_named(foe, candidates, enemies)]

    def search(way: Vary, copies: _Candidate, most: int) -> Balance:
        def odds_at(value: int) -> FightOdds:
            fight = Fight.start(rules, party, _varied(enemies, copies, way, value))
            return fight_odds(fight, tactics, lengths=False, runs=_RUNS, seed=seed, effort=effort)

        best, nearby, reached = _search(odds_at, aim, most)
        lineup = ""
        if way == "count" and copies.are_apart:
            lineup = _lineup(_varied(enemies, copies, way, best), enemies)
        return Balance(copies.name, way, best, nearby, reached, lineup, copies.which)

    found = []
    if vary != "health":
        commonest = max(candidates, key=lambda copies: (len(copies.places), -copies.health))
        found.append(search("count", commonest, MOST_FIGHTERS))
    if vary != "count":
        toughest = max(candidates, key=lambda copies: copies.health)
        found.append(search("health", toughest, limits.HEALTH))
    return found


def _copies_in(foes: list[Fighter]) -> list[_Candidate]:
    kinds = all_copies(foes)
    return [
        _Candidate(name, foes[places[0]].health, places, which)
        for (name, places), which in zip(kinds, told_apart(foes, kinds), strict=True)
    ]


def _called(stem: str, candidates: list[_Candidate]) -> list[_Candidate]:
    return [each for each in candidates if fold(names.stem_of(each.name)) == fold(stem)]


def _candidate_named(name: str, candidates: list[_Candidate], foes: list[Fighter]) -> _Candidate:
    """The copies that a name means. One foe's whole name picks among unlike foes who share it."""
    typed = fold(tidy(name))
    meant = [
        each
        for each in candidates
        if typed in (fold(each.which), *(fold(foes[place].name) for place in each.places))
    ]
    if len(meant) == 1:
        return meant[0]
    if len(alike := meant or _called(typed, candidates)) > 1:
        choices = listed((each.which for each in alike), "or", most=12)
        raise AmbiguousError(f"{quote(name)} could be {choices}. Give one of those in full.")
    found = names.find(name, candidates) or names.find(names.stem_of(name), candidates)
    if found is None:
        choices = listed((each.which for each in candidates), most=12)
        raise IllegalError(f"No foe is called {quote(name)}. Pick {choices}.")
    return found


def _varied(foes: list[Fighter], copies: _Candidate, way: Vary, value: int) -> list[Fighter]:
    """The foes, with `value` as the health or the count of some copies."""
    if way == "health":
        return [
            replace(foe, health=value) if place in copies.places else foe
            for place, foe in enumerate(foes)
        ]
    # Order matters, so everyone keeps their place: copies come and go at the back.
    last, surplus = copies.places[-1], copies.places[value:]
    more = [foes[last]] * (value - len(copies.places))
    ahead = [foe for place, foe in enumerate(foes[: last + 1]) if place not in surplus]
    return ahead + more + foes[last + 1 :]


def _lineup(foes: list[Fighter], given: list[Fighter]) -> str:
    """`Goon x2, Ogre, Goon x3`. Unlike foes of one name are told apart as they were `given`."""
    kinds = _copies_in(given)
    shared = {
        but_for_number(given[kind.places[0]]): kind.which
        for kind in kinds
        if len(_called(names.stem_of(kind.name), kinds)) > 1
    }
    parts = []
    for _, places in runs_of_copies(foes):
        first = foes[places[0]]
        name = shared.get(but_for_number(first), names.stem_of(first.name))
        parts.append(f"{name} x{len(places)}" if len(places) > 1 else name)
    return ", ".join(parts)


def _search(
    odds_at: Callable[[int], FightOdds], aim: float, most: int
) -> tuple[int, dict[int, FightOdds], bool]:
    """The best value, the odds around it, and whether the aim lies between two values.

    The heroes' chance only falls as the value rises. So double the value until the fight is too
    hard, and then halve the gap. A fight that is too large to work out counts as too hard.
    """
    known = {1: odds_at(1)}

    def work_out(value: int) -> None:
        if value not in known:
            with suppress(LimitError):
                known[value] = odds_at(value)

    def too_easy(value: int) -> bool:
        work_out(value)
        return value in known and known[value].heroes_win > aim

    low = high = 1
    while high < most and too_easy(high):
        low, high = high, min(high * 2 + 1, most)
    if too_easy(high):
        low = high
    # If `high` is too large to work out, so are its neighbours: stop within a quarter of `low`.
    while high - low > 1 and (high in known or high - low > low // 4):
        middle = (low + high) // 2
        if too_easy(middle):
            low = middle
        else:
            high = middle
    best = min({low, high} & known.keys(), key=lambda value: abs(known[value].heroes_win - aim))
    reached = low < high and high in known
    around = range(max(best - 1, 1), min(best + 1, most) + 1)
    for value in around:
        work_out(value)
    return best, {value: known[value] for value in around if value in known}, reached
