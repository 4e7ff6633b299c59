"""Telling which foes are copies of one another, such as Goon 1 and Goon 2."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.structs import replace

from highfive.rules.names import Named, split_number, stem_of
from highfive.text import listed

Likeness = Callable[[Any], Hashable]
"""Gives what two foes must share to count as copies."""


class Copies(NamedTuple):
    """Some like foes, or one who stands alone."""

    name: str
    """What they share, such as Goon. One who stands alone keeps their whole name."""
    places: list[int]
    """Their indexes among the foes."""


def but_for_number(foe: Any) -> Any:
    """A character or a fighter, less the number in their name."""
    return replace(foe, name=stem_of(foe.name))


def all_copies(foes: Sequence[Named], likeness: Likeness = but_for_number) -> list[Copies]:
    """Like foes together, wherever they stand."""
    places: dict[Hashable, list[int]] = {}
    for place, foe in enumerate(foes):
        places.setdefault(likeness(foe), []).append(place)
    return [_named(foes, each) for each in places.values()]


def runs_of_copies(foes: Sequence[Named], likeness: Likeness = but_for_number) -> list[Copies]:
    """Like foes together only where they stand in a row, so that the order is kept."""
    runs = groupby(range(len(foes)), key=lambda place: likeness(foes[place]))
    return [_named(foes, list(run)) for _, run in runs]


def crowd(people: Sequence[Named]) -> str:
    """Names with copies counted: `Goon ×4 and The Baron`."""
    runs = runs_of_copies(people, likeness=lambda each: stem_of(each.name))
    counted = (f"{name} ×{len(places)}" if len(places) > 1 else name for name, places in runs)
    return listed(counted, most=12)


def told_apart(foes: Sequence[Named], kinds: Sequence[Copies]) -> list[str]:
    """Each kind's name. Of unlike foes who share one, it says which: `Orc (Orc 3–5)`."""
    kinds_called = Counter(stem_of(kind.name) for kind in kinds)
    foes_called = Counter(foe.name for foe in foes)

    def label(name: str, places: list[int]) -> str:
        if kinds_called[stem_of(name)] == 1:
            return name
        own = [foes[place].name for place in places]
        numbers = [number for each in own if (number := split_number(each)[1]) is not None]
        if len(numbers) == len(own) and all(foes_called[each] == 1 for each in own):
            return name if own == [name] else f"{name} ({name} {_in_runs(numbers)})"
        which = _in_runs([place + 1 for place in places])
        return f"{name} ({'foes' if len(places) > 1 else 'foe'} {which} of {len(foes)})"

    return [label(*kind) for kind in kinds]


def _in_runs(numbers: list[int]) -> str:
    """`1–3, 5`."""
    runs = groupby(enumerate(sorted(numbers)), key=lambda each: each[1] - each[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}–{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def _named(foes: Sequence[Named], places: list[int]) -> Copies:
    first = foes[places[0]].name
    return Copies(stem_of(first) if len(places) > 1 else first, places)
