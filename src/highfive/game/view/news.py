"""For one player: what has just happened to them, and what is wanted of them."""

from highfive.facts.base import Fact
from highfive.facts.cast import HealthChanged, HealthRestored, Helped, TagEnded, Tagged
from highfive.facts.fights import DamageDealt, FightEnded, FightStarted, TurnLost
from highfive.facts.prep import EncounterStarted
from highfive.facts.rolls import ContestDecided, Rolled, SceneDecided
from highfive.facts.story import CardShown
from highfive.game.fight import turns
from highfive.game.log import Entry
from highfive.game.state import Game, Seat
from highfive.game.view.shapes import Option
from highfive.wording import prompts
from highfive.wording.story import story_of

_MOST_ATTACKS_TOLD = 2


def last_ending(recent: list[Entry]) -> Entry | None:
    for entry in reversed(recent):
        if not entry.undone and isinstance(
            entry.fact, FightEnded | FightStarted | EncounterStarted
        ):
            return entry if isinstance(entry.fact, FightEnded) else None
    return None


def news_of(game: Game, seat: Seat, recent: list[Entry]) -> str:
    """The seat's last roll, and all that has been done to its characters since."""
    own = [member.id for member in game.run_by(seat)]
    if not own:
        return ""
    facts = _since_own_roll(recent, own, fighting=game.battle is not None)
    attacks = [at for at, fact in enumerate(facts) if _is_attack_on(fact, own)]
    # With several characters, "you" would not say which.
    you = own if len(own) == 1 else []
    sentences = [story_of(fact, game.rules, you) for fact in facts]
    if len(attacks) > _MOST_ATTACKS_TOLD:
        first, told_from = attacks[0], attacks[-_MOST_ATTACKS_TOLD]
        damage = sum(
            each.damage for each in facts[first:told_from] if isinstance(each, DamageDealt)
        )
        summary = prompts.earlier_blows(len(attacks) - _MOST_ATTACKS_TOLD, damage)
        sentences[first:told_from] = [summary]
    return " ".join(sentences)


def _since_own_roll(recent: list[Entry], own: list[str], fighting: bool) -> list[Fact]:
    """The facts that concern these characters, from their last roll or the fight's start.

    Outside a fight, a card for everyone moves the story on, so what came before is not news.
    """
    facts: list[Fact] = []
    for entry in reversed(recent):
        fact = entry.fact
        if fact is None or entry.undone or entry.kind == "reveal":
            continue
        if isinstance(fact, FightStarted) or entry.evening != recent[-1].evening:
            break
        if isinstance(fact, CardShown) and not fighting:
            break
        if not _concerns(fact, own):
            continue
        facts.append(fact)
        if isinstance(fact, Rolled) and fact.who.id in own and fact.step != "dodge":
            break
    return facts[::-1]


def _concerns(fact: Fact, own: list[str]) -> bool:
    match fact:
        case Rolled():
            # Most rolls have no target, and every seat asks this of every recent entry.
            if fact.against is None and not fact.also:
                return fact.who.id in own
            return any(who and who.id in own for who in (fact.who, fact.against, *fact.also))
        case DamageDealt():
            return fact.who.id in own or fact.against.id in own
        case Tagged() | TagEnded() | TurnLost():
            return fact.who.id in own
        case Helped() | HealthRestored():
            return fact.who.id in own or fact.whom.id in own
        case HealthChanged():
            return any(who.id in own for who in fact.cast)
        case ContestDecided():
            return fact.first.id in own or fact.second.id in own
    return isinstance(fact, FightEnded | SceneDecided)


def _is_attack_on(fact: Fact, own: list[str]) -> bool:
    return isinstance(fact, Rolled) and fact.step == "attack" and fact.who.id not in own


def wanted_of(game: Game, seat: Seat, options: list[Option]) -> str:
    """`options` are the seat's, with those that are due first."""
    own = game.run_by(seat)
    if not own:
        return ""
    if options and options[0].due and "who" in options[0].action:
        action = options[0].action
        sentence = _due(game, action["type"], action["who"])
        member = game.member(action["who"])
        return prompts.addressed(member.name, sentence) if member and len(own) > 1 else sentence
    battle = game.battle
    if battle is None:
        return ""
    if not any(game.status(member.id).health for member in own):
        return prompts.OUT
    if all(battle.index(member.id) is None for member in own):
        return prompts.NOT_FIGHTING
    return awaited_in_fight(game)


def wanted_from(game: Game, seat: Seat, options: list[Option], who: str) -> str:
    """The same for one of the seat's characters. Empty if nothing of theirs is due."""
    due = [option for option in options if option.due and option.action.get("who") == who]
    return wanted_of(game, seat, due) if due else ""


def _due(game: Game, action_type: str, who: str) -> str:
    if action_type == "spend_karma":
        return prompts.REROLL
    if action_type == "answer" and game.call:
        return prompts.called_for(game.call.label, game.call.opposed)
    battle, fight = game.battle, game.fight
    assert battle and fight
    step = fight.due(battle.index(who))
    other = "" if step.against is None else fight.fighters[step.against].name
    return prompts.your_step(step.kind, other)


def awaited_in_fight(game: Game) -> str:
    awaited = turns.awaited(game)
    if not game.choosers() and all(member.side == "foes" for member in awaited):
        return prompts.WAITING_FOR_FOES
    return prompts.waiting_for([member.name for member in awaited])
