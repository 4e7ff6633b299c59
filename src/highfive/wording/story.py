"""Facts as a story: what happened, without the arithmetic."""

from collections.abc import Collection

from highfive.facts.base import Fact, Who
from highfive.facts.cast import ThingPassed
from highfive.facts.fights import DamageDealt
from highfive.facts.rolls import Rolled
from highfive.rules.edition import Edition
from highfive.text import listed
from highfive.wording.facts import roll_label, text_of
from highfive.wording.things import passed

_EMPHASIS = {"critical": " A critical!", "fumble": " A fumble!"}


def story_of(fact: Fact, rules: Edition, you: Collection[str] = ()) -> str:
    """A sentence or two. Characters whose ids are in `you` are spoken to."""
    match fact:
        case Rolled():
            return _roll(fact, _Person(fact.who, you), you) + _EMPHASIS.get(fact.verdict, "")
        case DamageDealt():
            hurt = _Person(fact.against, you)
            story = f"{hurt.does('take')} {fact.damage}."
            return f"{story} {hurt.does('are', 'is')} out!" if fact.out else story
        case ThingPassed(giver=giver, holder=holder) if holder and holder.id in you:
            what = passed(fact)
            return f"{giver.name} hands you {what}." if giver else f"You gain {what}."
    return text_of(fact, rules)


class _Person:
    """Someone's part in a sentence, as `you` or by name."""

    def __init__(self, who: Who, you: Collection[str]) -> None:
        self.is_you, self.name = who.id in you, who.name
        self.owner = "Your" if self.is_you else f"{who.name}'s"

    def does(self, verb: str, third_person: str = "") -> str:
        """`You take` or `Ogre takes`."""
        return f"You {verb}" if self.is_you else f"{self.name} {third_person or verb + 's'}"


def _roll(fact: Rolled, roller: _Person, you: Collection[str]) -> str:
    if fact.step == "attack" and fact.against:
        attack = roller.does("hit") if fact.success else roller.does("miss", "misses")
        targets = ("you" if who.id in you else who.name for who in (fact.against, *fact.also))
        return f"{attack} {listed(targets, most=6)}."
    if fact.step == "dodge":
        return f"{roller.does('dodge')}." if fact.success else f"{roller.owner} dodge fails."
    if fact.step == "initiative":
        if fact.success:
            return f"{roller.does('get')} an opening turn."
        return f"{roller.does('get')} no opening turn."
    result, purpose = roller.does("succeed" if fact.success else "fail"), roll_label(fact)
    return f"{result}: {purpose}." if purpose else f"{result}."
