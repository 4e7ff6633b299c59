"""For one player: what has just happened to them."""

from highfive.facts.base import Fact
from highfive.facts.cast import HealthChanged, HealthRestored, Helped, TagEnded, Tagged, ThingPassed
from highfive.facts.fights import DamageDealt, FightEnded, FightStarted, TurnLost
from highfive.facts.prep import EncounterStarted
from highfive.facts.rolls import ContestDecided, Rolled, SceneDecided
from highfive.facts.story import CardShown
from highfive.game.log import Entry
from highfive.game.state import Game
from highfive.wording import prompts
from highfive.wording.story import story_of

_MOST_ATTACKS_TOLD = 2
_EVERYONE = "everyone"


def last_ending(recent: list[Entry]) -> Entry | None:
    for entry in reversed(recent):
        if not entry.undone and isinstance(
            entry.fact, FightEnded | FightStarted | EncounterStarted
        ):
            return entry if isinstance(entry.fact, FightEnded) else None
    return None


class News:
    """What has happened since the story last moved on, sorted out once for every seat."""

    def __init__(self, game: Game, recent: list[Entry]) -> None:
        self._rules = game.rules
        self._facts = _since_story_moved_on(recent, fighting=game.battle is not None)
        self._places: dict[str | None, list[int]] = {}
        """For each character's id, where in `_facts` are those that concern them."""
        for place, fact in enumerate(self._facts):
            for who in _concerned(fact):
                self._places.setdefault(who, []).append(place)

    def of(self, own: list[str]) -> str:
        """These characters' last roll, and all that has been done to them since."""
        facts = self._since_own_roll(own) if own else []
        attacks = [at for at, fact in enumerate(facts) if _is_attack_on(fact, own)]
        # With several characters, "you" would not say which.
        you = own if len(own) == 1 else []
        sentences = [story_of(fact, self._rules, you) for fact in facts]
        if len(attacks) > _MOST_ATTACKS_TOLD:
            first, told_from = attacks[0], attacks[-_MOST_ATTACKS_TOLD]
            damage = sum(
                each.damage for each in facts[first:told_from] if isinstance(each, DamageDealt)
            )
            summary = prompts.earlier_blows(len(attacks) - _MOST_ATTACKS_TOLD, damage)
            sentences[first:told_from] = [summary]
        return " ".join(sentences)

    def _since_own_roll(self, own: list[str]) -> list[Fact]:
        places = {place for who in (*own, _EVERYONE) for place in self._places.get(who, ())}
        facts = []
        for place in sorted(places, reverse=True):
            fact = self._facts[place]
            facts.append(fact)
            if isinstance(fact, Rolled) and fact.who.id in own and fact.step != "dodge":
                break
        return facts[::-1]


def _since_story_moved_on(recent: list[Entry], fighting: bool) -> list[Fact]:
    """A new evening or fight moves it on and so, outside a fight, does a card for everyone."""
    facts: list[Fact] = []
    for entry in reversed(recent):
        fact = entry.fact
        if fact is None or entry.undone or entry.kind == "reveal":
            continue
        if isinstance(fact, FightStarted) or entry.evening != recent[-1].evening:
            break
        if isinstance(fact, CardShown) and not fighting:
            break
        facts.append(fact)
    return facts[::-1]


def _concerned(fact: Fact) -> list[str | None]:
    """The ids of those for whom a fact is news."""
    match fact:
        case Rolled():
            return [who.id for who in (fact.who, fact.against, *fact.also) if who]
        case DamageDealt():
            return [fact.who.id, fact.against.id]
        case Tagged() | TagEnded() | TurnLost():
            return [fact.who.id]
        case Helped() | HealthRestored():
            return [fact.who.id, fact.whom.id]
        case HealthChanged():
            return [who.id for who in fact.cast]
        case ThingPassed():
            return [who.id for who in (fact.giver, fact.holder) if who]
        case ContestDecided():
            return [fact.first.id, fact.second.id]
        case FightEnded() | SceneDecided():
            return [_EVERYONE]
    return []


def _is_attack_on(fact: Fact, own: list[str]) -> bool:
    return isinstance(fact, Rolled) and fact.step == "attack" and fact.who.id not in own
