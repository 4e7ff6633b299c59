"""What matters in a fight: what each stat is worth to each hero, and which foes to take first."""

from typing import Annotated, Literal, get_args

from highfive.errors import IllegalError, LimitError
from highfive.fields import about
from highfive.odds import size
from highfive.odds.attacks import Attacks
from highfive.odds.chain import KnownVolleys
from highfive.odds.fights import solved_chance
from highfive.odds.orders import Order, best_and_worst
from highfive.rules.fight import Fight
from highfive.rules.record import Record

Stat = Literal["attack", "defense", "initiative", "health", "weapon", "armor"]
STATS: tuple[Stat, ...] = get_args(Stat)
TRAITS: tuple[Stat, ...] = ("attack", "defense", "initiative")
"""These go up by a rung, and the other stats by a point."""

# The fight as it stands, and the two orders from which a search starts.
_FEWEST_ORDERS = 3


class Change(Record, frozen=True):
    """The heroes' chance if one of them had a rung or a point more."""

    who: str
    change: Stat
    heroes_win: float
    fighter: Annotated[int, about("Their index in `Fight.fighters`.")]


class Advice(Record, frozen=True):
    """What would most help the heroes. Every chance in it is solved exactly."""

    heroes_win: float
    changes: tuple[Change, ...]
    best_order: Order
    worst_order: Order
    orders_tried: int
    searched: bool
    """Whether there were too many orders to try them all, so that better or worse may exist."""

    def __repr__(self) -> str:
        return f"<Advice: {len(self.changes)} changes and {self.orders_tried} orders>"

    def gain(self, change: Change) -> float:
        """What a change adds to the heroes' chance, less the solver's rounding errors."""
        return round(change.heroes_win - self.heroes_win, 12)

    def by_hero(self) -> list[tuple[str, dict[Stat, float]]]:
        """Each hero's name, and the gain from each stat that they could raise."""
        rows: dict[int, tuple[str, dict[Stat, float]]] = {}
        for each in self.changes:
            _, gains = rows.setdefault(each.fighter, (each.who, {}))
            gains[each.change] = self.gain(each)
        return list(rows.values())


def advise(fight: Fight, *, effort: float = 1.0) -> Advice:
    """Advice from any moment of a fight, with the usual tactics. `effort` scales the limits."""
    if fight.winner:
        raise IllegalError("The fight is over. Ask before it ends.")
    attacks = Attacks(fight.rules)
    measure = size.Size(fight, attacks)
    raisable = [(who, stat) for who in fight.standing("heroes") for stat in _stats_of(fight, who)]
    operations, _ = measure.solver_work()
    most_orders = int(size.ADVICE_OPERATIONS * effort) // operations - len(raisable)
    if most_orders < _FEWEST_ORDERS:
        raise LimitError(
            "This fight is too large for advice, which solves it once for each change. "
            "Use fewer fighters, or less health."
        )
    # A change leaves one side's volleys as they were.
    known: KnownVolleys = {}
    as_it_stands = solved_chance(fight, attacks, known)
    changes = []
    for who, stat in raisable:
        chance = solved_chance(_raised(fight, who, stat), attacks, known.copy())
        changes.append(Change(fight.fighters[who].name, stat, chance, who))
    found = best_and_worst(fight, attacks, min(most_orders, size.MOST_ORDERS))
    return Advice(
        as_it_stands, tuple(changes), found.best, found.worst, found.tried, found.searched
    )


def _stats_of(fight: Fight, who: int) -> list[Stat]:
    """Initiative is of no use to an ally, or once it has been rolled."""
    will_roll = fight.phase == "initiative" and who in fight.waiting
    return [stat for stat in STATS if stat != "initiative" or will_roll]


def _raised(fight: Fight, who: int, stat: Stat) -> Fight:
    now: int = getattr(fight.fighters[who], stat)
    # A sheet from other rules may be above the top of this ladder already.
    raised = max(fight.rules.move(now, 1)[0], now) if stat in TRAITS else now + 1
    if stat == "defense" and fight.blow and (fight.blow.kind, fight.blow.who) == ("dodge", who):
        fight = fight.replace(blow=fight.blow.replace(target=raised))
    return fight.change(who, **{stat: raised})
