"""Keeping the cast's names apart, without a number that betrays a foe who is kept for later."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from highfive.game.records import Member, Naming
from highfive.rules.names import Namer, split_number


def named_apart(cast: Sequence[Member], newcomers: Sequence[Member]) -> list[Member]:
    """Give the newcomers, and then the others who are kept for later, names that all differ.

    Those in play are named first, as if nobody were hidden. The hidden take the numbers left over.
    """
    fresh = {member.id for member in newcomers}
    others = [member for member in cast if member.id not in fresh]
    namer = Namer(tuple(member.name for member in others if not member.hidden))
    kept = [member for member in others if member.hidden]
    waiting = _with_naming([*kept, *newcomers])
    in_turn = sorted(waiting, key=lambda member: (member.hidden, not _is_known(member)))
    named = {member.id: _named(member, namer) for member in in_turn}
    return [named[member.id] for member in (*newcomers, *kept)]


def namings(names: Sequence[str]) -> dict[str, Naming]:
    """Tell copies, which come numbered from 1, from names such as `Unit 731`."""
    parts = [split_number(name) for name in names]
    alike = Counter(stem for stem, number in parts if number is not None)
    have_a_first = {stem for stem, number in parts if number == 1}
    found = {}
    for name, (stem, number) in zip(names, parts, strict=True):
        is_copy = number is not None and stem in have_a_first and number <= alike[stem]
        found[name] = Naming(stem, copy=True) if is_copy else Naming(name)
    return found


def _with_naming(members: Sequence[Member]) -> list[Member]:
    new = namings([member.name for member in members if member.naming is None])
    return [each if each.naming else replace(each, naming=new[each.name]) for each in members]


def _is_known(member: Member) -> bool:
    return member.naming is not None and member.naming.known


def _named(member: Member, namer: Namer) -> Member:
    naming = member.naming
    assert naming
    if naming.known and namer.is_free(member.name):
        name = namer.unique(member.name)
    else:
        name = namer.unique(naming.stem, numbered=naming.copy)
    if not member.hidden:
        naming = replace(naming, known=True)
    sheet = member.sheet if name == member.name else member.sheet.replace(name=name)
    return replace(member, sheet=sheet, naming=naming)
