"""Things in English."""

from highfive.facts.cast import ThingPassed, ThingUsed
from highfive.rules.things import Thing


def so_many(name: str, count: int) -> str:
    return name if count == 1 else f"{name} x{count}"


def numbers_of(thing: Thing) -> str:
    """`Weapon +2, Armor 1`, or nothing."""
    weapon = "" if thing.weapon is None else f"Weapon {thing.weapon:+}"
    armor = "" if thing.armor is None else f"Armor {thing.armor}"
    return ", ".join(filter(None, (weapon, armor)))


def thing_line(thing: Thing) -> str:
    """All that there is to a thing, as someone would type it."""
    line = so_many(thing.name, thing.count)
    if thing.counts_in_a_fight:
        line += f" ({numbers_of(thing)})"
    return f"{line}: {thing.text}" if thing.text else line


def passed(fact: ThingPassed) -> str:
    """One of several is counted too: `gp x1`."""
    return f"{fact.name} x{fact.count}" if fact.left else so_many(fact.name, fact.count)


def passed_text(fact: ThingPassed) -> str:
    what = passed(fact)
    if fact.giver and fact.holder:
        return f"{fact.giver.name} hands {what} to {fact.holder.name}."
    if fact.giver:
        return f"{fact.giver.name} loses {what}."
    assert fact.holder
    return f"{fact.holder.name} gains {what}."


def used_text(fact: ThingUsed) -> str:
    if fact.left:
        return f"{fact.who.name} uses {so_many(fact.name, fact.count)}, and has {fact.left} left."
    return f"{fact.who.name} uses up {so_many(fact.name, fact.count)}."
