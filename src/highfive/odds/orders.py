"""The best and the worst order in which to list the foes, which is the order in which they fall.

Foes who are alike can swap places with no effect, so an order is a sequence of *kinds*. If there
are few enough, all are solved. If not, a search starts from the classic rule for such queues, which
is to take first whoever does the most harm for the time that they take to beat.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from itertools import groupby
from math import factorial, prod
from typing import NamedTuple

from highfive.odds.attacks import Attacks, unfinished_hits
from highfive.odds.fights import solved_chance
from highfive.rules.copies import all_copies
from highfive.rules.fight import Fight, Fighter, Step
from highfive.rules.record import Record

Kinds = tuple[int, ...]
"""An order, with each foe given as the index of the first who is like them."""


class Order(Record, frozen=True):
    """The foes by name, first to fall first, and the heroes' chance against them."""

    foes: tuple[str, ...]
    heroes_win: float


class Extremes(NamedTuple):
    best: Order
    worst: Order
    tried: int
    searched: bool


class _Foe(NamedTuple):
    name: str
    likeness: Hashable


def best_and_worst(fight: Fight, attacks: Attacks, most: int) -> Extremes:
    """The best and the worst order, having solved at most `most` of them."""
    foes = fight.standing("foes")
    alike = [_Foe(fight.fighters[who].name, _likeness(fight, who)) for who in foes]
    like_foes = {
        foes[places[0]]: [foes[place] for place in places]
        for _, places in all_copies(alike, lambda foe: foe.likeness)
    }
    kind_of = {who: kind for kind, group in like_foes.items() for who in group}
    listed = tuple(kind_of[who] for who in foes)
    chances: dict[Kinds, float] = {}

    def foes_in(order: Kinds) -> list[int]:
        queues = {kind: iter(group) for kind, group in like_foes.items()}
        return [next(queues[kind]) for kind in order]

    def chance(order: Kinds) -> float:
        if order not in chances:
            chances[order] = solved_chance(_relisted(fight, foes_in(order)), attacks)
        return chances[order]

    def named(order: Kinds) -> Order:
        return Order(tuple(fight.fighters[who].name for who in foes_in(order)), chances[order])

    chance(listed)
    searched = _count_orders(listed) > most
    if searched:
        urgent = tuple(sorted(listed, key=lambda kind: (-_urgency(fight, attacks, kind), kind)))
        _climb(urgent, chance, lambda: len(chances) < (most + 1) // 2)
        _climb(urgent[::-1], lambda order: -chance(order), lambda: len(chances) < most)
    else:
        for order in _every_order(listed):
            chance(order)
    # Rounding errors must not make another order seem to beat the listed one, which comes first.
    rounded = {order: round(each, 12) for order, each in chances.items()}
    best, worst = max(rounded, key=rounded.__getitem__), min(rounded, key=rounded.__getitem__)
    return Extremes(named(best), named(worst), len(chances), searched)


def _likeness(fight: Fight, who: int) -> Hashable:
    """All that bears on a foe's part in the fight from here on."""
    foe = fight.fighters[who]
    in_an_attack = any(who in (hit.attacker, hit.defender) for hit in unfinished_hits(fight))
    numbers = foe.health, foe.attack, foe.defense, foe.weapon, foe.armor
    return who if in_an_attack else (numbers, who in fight.waiting, fight.dodges_left(who))


def _count_orders(kinds: Kinds) -> int:
    return factorial(len(kinds)) // prod(map(factorial, Counter(kinds).values()))


def _every_order(kinds: Kinds) -> Iterator[Kinds]:
    if len(set(kinds)) <= 1:
        yield kinds
        return
    for first in dict.fromkeys(kinds):
        place = kinds.index(first)
        for rest in _every_order(kinds[:place] + kinds[place + 1 :]):
            yield first, *rest


def _urgency(fight: Fight, attacks: Attacks, who: int) -> float:
    """Roughly, the share of a foe's health that goes in a round, times the harm that they do."""
    foe, heroes = fight.fighters[who], [fight.fighters[each] for each in fight.standing("heroes")]

    def harm(attacker: Fighter, defender: Fighter) -> int:
        dealt = (min(damage, defender.health) for damage in attacks.damage(attacker, defender))
        return attacks.hitting_throws(attacker) * sum(dealt)

    return (
        sum(harm(foe, hero) for hero in heroes)
        * sum(harm(hero, foe) for hero in heroes)
        / foe.health
    )


def _climb(order: Kinds, score: Callable[[Kinds], float], may_go_on: Callable[[], bool]) -> None:
    """Move to a nearby order that scores higher, until none does or the work runs out."""
    highest = score(order)
    while True:
        for other in _nearby(order):
            if not may_go_on():
                return
            if score(other) > highest:
                order, highest = other, score(other)
                break
        else:
            return


def _nearby(order: Kinds) -> Iterator[Kinds]:
    """The orders made by moving one run of like foes, and then those made by moving one foe."""
    runs = [tuple(run) for _, run in groupby(order)]
    singles: list[Kinds] = [(kind,) for kind in order]
    for pieces in (runs, singles):
        for distance in range(1, len(pieces)):
            for start in range(len(pieces) - distance):
                end = start + distance
                for source, destination in ((start, end), (end, start)):
                    moved = pieces.copy()
                    moved.insert(destination, moved.pop(source))
                    yield sum(moved, ())


def _relisted(fight: Fight, foes: list[int]) -> Fight:
    """The same moment, with the standing foes listed in this order."""
    everyone = range(len(fight.fighters))
    moved = dict(zip(everyone, everyone, strict=True))
    moved |= zip(foes, fight.standing("foes"), strict=True)

    def people(old: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted(moved[who] for who in old))

    def step(old: Step) -> Step:
        against = None if old.against is None else moved[old.against]
        return old.replace(who=moved[old.who], against=against)

    return fight.replace(
        fighters=tuple(fight.fighters[who] for who in sorted(everyone, key=moved.__getitem__)),
        waiting=people(fight.waiting),
        dodged=people(fight.dodged),
        acted=people(fight.acted),
        blow=step(fight.blow) if fight.blow else None,
        hits=tuple(map(step, fight.hits)),
    )
