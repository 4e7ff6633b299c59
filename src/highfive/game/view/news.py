"""For one player: what has happened to them since they last acted.

Rolls and blows soon pass: the next turn, fight or card ends them. What someone gains or loses in
any other way stays news until their seat acts.
"""

from collections.abc import Iterator
from itertools import groupby

from highfive.facts import cast, fights, rolls
from highfive.facts.base import Fact, Who
from highfive.facts.prep import AdventureFinished, EncounterStarted
from highfive.facts.story import CardShown
from highfive.facts.table import HeroTaken
from highfive.game.log import Entry
from highfive.game.state import Game
from highfive.game.view.shapes import NewsLine
from highfive.rules.edition import Edition
from highfive.wording import story

_MOST_ATTACKS_TOLD = 2
_EVERYONE = "everyone"
_MOVING_ON = (fights.FightStarted, EncounterStarted, AdventureFinished)
"""After any of these, the last fight is no longer news."""
_PASSING = (
    rolls.Rolled,
    rolls.ContestDecided,
    rolls.SceneDecided,
    fights.DamageDealt,
    fights.TurnLost,
    fights.FightEnded,
)


def last_ending(recent: list[Entry]) -> Entry | None:
    for entry in reversed(recent):
        if not entry.undone and isinstance(entry.fact, (fights.FightEnded, *_MOVING_ON)):
            return entry if isinstance(entry.fact, fights.FightEnded) else None
    return None


class News:
    """This evening's latest entries, sorted out once for every seat."""

    def __init__(self, game: Game, recent: list[Entry]) -> None:
        self._rules = game.rules
        self._action_of = {entry.seq: entry.first for entry in recent}
        self._concerning: dict[str | None, list[Entry]] = {}
        # These three hold the first `seq` of the latest action of its kind.
        self._moved_on = 0
        self._took_turn: dict[str | None, int] = {}
        self._changed_hands: dict[str | None, int] = {}
        for entry in recent:
            stands = not entry.undone and entry.kind != "reveal"
            if entry.fact and stands and entry.evening == recent[-1].evening:
                self._sort(entry, entry.fact, fighting=game.battle is not None)

    def of(self, own: list[str], acted: int) -> list[NewsLine]:
        """The news for a seat with these characters, whose last action wrote entry `acted`."""
        if not own:
            return []
        since = max(self._action_of.get(acted, 0), *(self._changed_hands.get(x, 0) for x in own))
        passed = max(since, self._moved_on, *(self._took_turn.get(who, 0) for who in own))
        news: dict[int, Entry] = {}
        for who in (*own, _EVERYONE):
            for entry in reversed(self._concerning.get(who, ())):
                if entry.seq < since:
                    break
                if entry.seq >= passed or not isinstance(entry.fact, _PASSING):
                    news[entry.seq] = entry
        actions = groupby((news[seq] for seq in sorted(news)), key=lambda entry: entry.first)
        return [line for _, action in actions for line in _lines(list(action), own, self._rules)]

    def _sort(self, entry: Entry, fact: Fact, fighting: bool) -> None:
        for who in _concerned(fact):
            self._concerning.setdefault(who, []).append(entry)
        if isinstance(fact, _MOVING_ON) or (isinstance(fact, CardShown) and not fighting):
            self._moved_on = entry.first
        if isinstance(fact, HeroTaken) and fact.hero:
            self._changed_hands[fact.hero.id] = entry.first
        if actor := _whose_turn(fact):
            self._took_turn[actor.id] = entry.first


def _whose_turn(fact: Fact) -> Who | None:
    match fact:
        case rolls.Rolled() | fights.StepSkipped() if fact.step != "dodge":
            return fact.who
        case cast.Helped() | fights.Fled():
            return fact.who
    return None


def _concerned(fact: Fact) -> list[str | None]:
    """The ids of those for whom a fact is news."""
    ids = [who.id for who in _people_in(fact) if who]
    is_for_all = isinstance(fact, fights.FightEnded | rolls.SceneDecided | cast.EveryoneHealed)
    return [*ids, _EVERYONE] if is_for_all or _fallen_friends(fact) else ids


def _people_in(fact: Fact) -> tuple[Who | None, ...]:
    match fact:
        case rolls.Rolled():
            return (fact.who, fact.against, *fact.also)
        case fights.DamageDealt():
            return fact.who, fact.against
        case (
            rolls.KarmaEarned()
            | fights.TurnLost()
            | cast.NumbersChanged()
            | cast.Tagged()
            | cast.TagEnded()
        ):
            return (fact.who,)
        case cast.Helped() | cast.HealthRestored():
            return fact.who, fact.whom
        case cast.HealthChanged() | cast.Healed() | cast.XpAwarded():
            return fact.cast
        case cast.ThingPassed():
            return fact.giver, fact.holder
        case rolls.ContestDecided():
            return fact.first, fact.second
    return ()


def _fallen_friends(fact: Fact) -> list[Who]:
    """The heroes and allies whom a fact puts out."""
    fallen: tuple[Who, ...] = ()
    match fact:
        case fights.DamageDealt(out=True):
            fallen = (fact.against,)
        case cast.HealthChanged():
            fallen = fact.out
        case cast.NumbersChanged(who, numbers):
            fallen = tuple(who for each in numbers if each.number == "health" and not each.after)
    return [who for who in fallen if who.visibility == "open"]


def _lines(action: list[Entry], own: list[str], rules: Edition) -> Iterator[NewsLine]:
    # With several characters, "you" would not say which.
    you = own if len(own) == 1 else []
    in_brief = _hails_in_brief(action, own, you)
    for entry in action:
        assert entry.fact
        is_about_others = not any(who and who.id in own for who in _people_in(entry.fact))
        if entry.seq in in_brief:
            text = in_brief[entry.seq]
        elif is_about_others and (fallen := _fallen_friends(entry.fact)):
            text = story.fallen(fallen)
        else:
            text = story.story_of(entry.fact, rules, you)
        if text:
            yield NewsLine(entry.seq, text)


def _hails_in_brief(action: list[Entry], own: list[str], you: list[str]) -> dict[int, str]:
    """By `seq`, what to say in place of many attacks on these characters: mostly nothing."""
    attacks: dict[Who, dict[int, Who]] = {}
    dodges: dict[Who, dict[int, rolls.Rolled]] = {}
    wounds: dict[Who, dict[int, fights.DamageDealt]] = {}
    for entry in action:
        match entry.fact:
            case rolls.Rolled(who, step="attack", against=Who() as target) if target.id in own:
                attacks.setdefault(target, {})[entry.seq] = who
            case rolls.Rolled(who, step="dodge") as dodge:
                dodges.setdefault(who, {})[entry.seq] = dodge
            case fights.DamageDealt(against=target) as wound:
                wounds.setdefault(target, {})[entry.seq] = wound
    if sum(map(len, attacks.values())) <= _MOST_ATTACKS_TOLD:
        return {}
    told: dict[int, str] = {}
    for target, attackers in attacks.items():
        dodged, taken = dodges.get(target, {}), wounds.get(target, {})
        told |= dict.fromkeys([*attackers, *dodged, *taken], "")
        told[min(attackers)] = story.hail(list(attackers.values()), target, not taken, you)
        if taken:
            told[max(taken)] = story.toll(list(taken.values()), you)
        if you:  # A whole party's dodges would bury what came of them.
            told |= {seq: story.dodge_among_many(dodge) for seq, dodge in dodged.items()}
    return told
