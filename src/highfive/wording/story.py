"""Facts as a story: what happened, without the arithmetic."""

from collections.abc import Collection, Sequence

from highfive.facts import cast
from highfive.facts.base import Fact, Who
from highfive.facts.fights import DamageDealt
from highfive.facts.rolls import KarmaEarned, Rolled
from highfive.rules.copies import crowd
from highfive.rules.edition import Edition
from highfive.text import listed
from highfive.wording.facts import roll_label, text_of
from highfive.wording.rolls import modifier
from highfive.wording.things import passed

_EMPHASIS = {"critical": " A critical!", "fumble": " A fumble!"}
_NUMBERS = {"karma": "Karma", "xp": "XP"}


def story_of(fact: Fact, rules: Edition, you: Collection[str] = ()) -> str:
    """A sentence or two. Characters whose ids are in `you` are spoken to."""
    match fact:
        case Rolled():
            return _roll(fact, _Person(fact.who, you), you) + _EMPHASIS.get(fact.verdict, "")
        case DamageDealt():
            hurt = _Person(fact.against, you)
            story = f"{hurt.does('take')} {fact.damage}."
            return f"{story} {hurt.does('are', 'is')} out!" if fact.out else story
    return _spoken_to(fact, rules, you) or text_of(fact, rules)


def hail(attackers: Sequence[Who], target: Who, in_vain: bool, you: Collection[str]) -> str:
    """The attacks on one character."""
    whom = "you" if target.id in you else target.name
    attack = f"{crowd(attackers)} {'attacks' if len(attackers) == 1 else 'attack'} {whom}"
    return f"{attack} in vain." if in_vain else f"{attack}."


def toll(wounds: Sequence[DamageDealt], you: Collection[str]) -> str:
    """What some hits on one character came to."""
    target = _Person(wounds[-1].against, you)
    story = f"{target.does('take', 'takes')} {sum(each.damage for each in wounds)} damage."
    return f"{story} {target.does('are', 'is')} out!" if wounds[-1].out else story


def dodge_among_many(dodge: Rolled) -> str:
    """To the one who dodged, so that it is plain which attack is meant."""
    attacker = dodge.against.name if dodge.against else "one"
    return f"You {'dodge' if dodge.success else 'fail to dodge'} {attacker}."


def fallen(people: Sequence[Who]) -> str:
    return f"{crowd(people)} {'is' if len(people) == 1 else 'are'} out!"


def _spoken_to(fact: Fact, rules: Edition, you: Collection[str]) -> str:
    """Empty unless the fact is about one of `you`, and has words for that."""
    match fact:
        case cast.ThingPassed(giver=giver, holder=holder) if holder and holder.id in you:
            what = passed(fact)
            return f"{giver.name} hands you {what}." if giver else f"You gain {what}."
        case KarmaEarned(who) if who.id in you:
            return "You earn 1 Karma for the doubles."
        case cast.XpAwarded(people, xp) if any(who.id in you for who in people):
            return f"You earn {xp} XP."
        case cast.NumbersChanged(who, numbers) if who.id in you:
            return " ".join(
                f"Your {_NUMBERS.get(x.number, x.number)} goes from {x.before} to {x.after}."
                for x in numbers
            )
        case cast.Helped(who, whom) if who.id in you:
            return f"You help {whom.name}."
        case cast.Helped(who, whom) if whom.id in you:
            return f"{who.name} helps you: {modifier(rules, 1)} on your next roll."
    return ""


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
    if fact.verdict == "partial":
        result = f"{roller.does('get')} a “yes, but”"
    return f"{result}: {purpose}." if purpose else f"{result}."
