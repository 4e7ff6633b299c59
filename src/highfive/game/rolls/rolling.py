"""A task roll at the table: thrown, told, offered for Karma, and then left to stand."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from highfive import limits
from highfive.errors import IllegalError
from highfive.facts.base import Who
from highfive.facts.cast import HealthRestored
from highfive.facts.rolls import (
    CallEnded,
    ContestDecided,
    KarmaEarned,
    Rolled,
    SceneDecided,
    Throw,
    verdict_of,
)
from highfive.game import tags
from highfive.game.draft import GameDraft
from highfive.game.fight import combat
from highfive.game.records import Ask, Call, Choice, Member, Purpose, Stakes
from highfive.game.rolls import luck
from highfive.game.state import Game
from highfive.rules.dice import throw_one
from highfive.rules.edition import Task, may_reroll
from highfive.rules.plain_dice import refuse_as_trait
from highfive.rules.ratings import NUMBER_WORDS
from highfive.rules.scene import Scene
from highfive.rules.task import Roll
from highfive.text import quote, tidy
from highfive.wording.facts import unlisted


class Attempt(NamedTuple):
    """A task roll that is about to be made."""

    who: Who
    rating: int
    modifiers: Sequence[int]
    """In rungs, from each source: the GM's call, the roller's own, and so on."""
    trait: str = ""
    label: str = ""
    purpose: Purpose = Purpose()
    secret: bool = False
    reroll: bool = False
    """Whether `modifiers` is the whole sum from the roll before."""


THROW_INSTEAD = "Throw it as plain dice."


def trait_rating(game: GameDraft, member: Member, typed: str) -> tuple[str, int]:
    """The name and the target of the trait that someone means. No name at all rolls at 0."""
    typed = tidy(typed)
    if not typed:
        return "", 0
    if trait := member.sheet.trait(typed):
        return trait.name, trait.target
    refuse_as_trait(typed, THROW_INSTEAD)
    game.notices.append(f"{quote(typed)} is unlisted, so it rolls at 0.")
    return unlisted(typed), 0


def task_of(game: Game, attempt: Attempt) -> Task:
    """The one place where a roll's modifiers are summed."""
    rungs, member = sum(attempt.modifiers), game.member(attempt.who.id)
    if member and not attempt.reroll:
        rungs += game.status(member.id).tag_rungs
    return game.rules.task_at(attempt.rating, rungs)


def roll(game: GameDraft, attempt: Attempt, faces: Sequence[int] | None = None) -> None:
    """Make a roll, from real dice if their faces are given. Every task roll comes through here."""
    if faces is not None and len(faces) < game.rules.dice:  # `resolve` refuses too many
        raise IllegalError(f"A task roll needs {NUMBER_WORDS[game.rules.dice]} dice.")
    task, typed = task_of(game, attempt), faces is not None
    result = task.roll(game.dice) if faces is None else task.resolve(*faces)
    fact = _fact(game, attempt, task, result, typed)
    game.tell(fact)
    if fact.secret:
        return  # and so changes nothing that a player could notice: no Karma, luck or tag
    if attempt.who.visibility == "open":
        luck.count(game, attempt.who, result, typed)
    member, purpose = game.member(attempt.who.id), attempt.purpose
    if member and not attempt.reroll:
        tags.after_roll(game, member)
    if purpose.step:
        purpose = replace(purpose, step=replace(purpose.step, target=task.target))
    if member and _has_a_choice(game, member, result):
        choice = Choice(
            game.new_id(),
            attempt.label,
            task.rating,
            task.steps,
            result.faces,
            purpose,
            attempt.trait,
        )
        game.update(member.id, choice=choice)
    else:
        _stand(game, member, result, purpose)


def _has_a_choice(game: Game, member: Member, result: Roll) -> bool:
    """Whether a failure waits for a decision about Karma. With no GM, only a player makes one."""
    can_decide = game.decider(member.id) is not None
    return (
        member.hero and can_decide and may_reroll(game.rules, result, game.status(member.id).karma)
    )


def _fact(game: GameDraft, attempt: Attempt, task: Task, result: Roll, typed: bool) -> Rolled:
    fact = Rolled(
        attempt.who,
        verdict_of(result),
        Throw.of(task, result),
        trait=attempt.trait,
        label=attempt.label,
        typed=typed,
        secret=attempt.secret or attempt.who.visibility == "hidden",
    )
    if patient := game.member(attempt.purpose.heals):
        return replace(fact, heals=patient.who)
    step, battle = attempt.purpose.step, game.battle
    if step is None or step.kind == "damage" or battle is None:
        return fact
    against = None if step.against is None else game.find(battle.ids[step.against]).who
    also = tuple(game.find(battle.ids[other]).who for other in step.also)
    return replace(fact, step=step.kind, against=against, also=also)


def accept(game: GameDraft, member: Member) -> None:
    """Let a hero's failed roll stand, if one is waiting."""
    if choice := game.status(member.id).choice:
        game.update(member.id, choice=None)
        result = game.rules.task_at(choice.rating, choice.steps).resolve(*choice.dice)
        _stand(game, member, result, choice.purpose)


def settle_before_rolling(game: GameDraft, member: Member) -> None:
    """Rolling again gives up the chance to reroll, but a fight waits for a clear answer."""
    if game.holds_up_fight(member):
        raise IllegalError(f"{member.name} must first spend Karma or let the roll stand.")
    accept(game, member)


def drop_call(game: GameDraft) -> None:
    """End the call, saying so if someone had yet to answer it."""
    if game.call and game.unanswered(game.call):
        game.tell(CallEnded(game.call.label, dropped=True))
    game.put("call", None)


def clear_call_and_scene(game: GameDraft) -> None:
    """A new call or a fight takes the place of the last call, and of a scene that is over."""
    drop_call(game)
    if game.stakes and game.stakes.scene.over:
        game.put("stakes", None)


def scene_for(game: Game, member: Member | None) -> str:
    """The id of the scene that this member's roll counts towards, if any."""
    if game.stakes and not game.stakes.scene.over and member and member.hero:
        return game.stakes.id
    return ""


def asked(game: Game, ask: Ask) -> Who:
    """Who makes a called roll. Players learn no more of an unnamed opposition than of a foe."""
    member = game.member(ask.who)
    return member.who if member else Who(None, ask.name, "veiled")


def contest_decided(game: Game, call: Call) -> ContestDecided | None:
    """How an opposed roll ended, once it has."""
    outcome = call.outcome(game.rules)
    if outcome is None:
        return None
    first, second = call.asks
    return ContestDecided(asked(game, first), asked(game, second), outcome)


def _stand(game: GameDraft, member: Member | None, result: Roll, purpose: Purpose) -> None:
    """Apply a roll to whatever it was for, if that is still there."""
    if member and member.hero and result.karma:
        karma = game.status(member.id).karma + result.karma
        game.update(member.id, karma=min(karma, limits.POINTS))
        game.tell(KarmaEarned(member.who))
    if game.call and game.call.id == purpose.call:
        _answer(game, game.call, purpose.ask, result)
    stakes = game.stakes
    if stakes and stakes.id == purpose.scene and not stakes.scene.over:
        set_scene(game, stakes, stakes.scene.after(result.success))
    if member and purpose.heals and result.success:
        _heal(game, member, purpose)
    if member and purpose.step and game.battle and game.battle.id == purpose.fight:
        _play_step(game, member, result, purpose)


def set_scene(game: GameDraft, stakes: Stakes, scene: Scene) -> None:
    game.put("stakes", replace(stakes, scene=scene))
    if scene.over:
        game.tell(SceneDecided(scene.won, scene.white, scene.black))


def _heal(game: GameDraft, healer: Member, purpose: Purpose) -> None:
    """One damage die, at least 1, up to full health."""
    patient = game.member(purpose.heals)
    if patient is None or patient.hidden:
        return
    die = game.rules.damage_die
    amount = max(die.count(purpose.healing_face or throw_one(game.dice, die.size)), 1)
    gain = game.healing_gain(patient, amount)
    game.tell(HealthRestored(healer.who, patient.who, gain))
    combat.set_health(game, patient, game.status(patient.id).health + gain)


def _play_step(game: GameDraft, member: Member, result: Roll, purpose: Purpose) -> None:
    step, (_, fight) = purpose.step, combat.current(game)
    if step is None or not fight.is_due(step):
        return
    if purpose.heals:
        combat.spend_turn(game, member)
        return
    if step.kind == "attack":
        tags.after_turn(game, member)
    combat.save(game, fight.after(step, result.faces))


def _answer(game: GameDraft, call: Call, index: int, result: Roll) -> None:
    call = call.with_ask(index, target=result.target, dice=result.faces)
    game.put("call", call)
    if decided := contest_decided(game, call):
        game.tell(decided)
