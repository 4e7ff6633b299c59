"""Other things to do with a turn, or with a moment outside a fight: helping and healing."""

from typing import Annotated

from highfive.errors import IllegalError
from highfive.facts.cast import Helped
from highfive.fields import about
from highfive.game import tags
from highfive.game.actions.base import Action, Face, Name, Rungs, Someone, TypedFaces
from highfive.game.actions.fights import SeenRound, turn_of
from highfive.game.draft import GameDraft
from highfive.game.fight import combat
from highfive.game.fight.turns import can_reach, is_fighting, is_helped, is_hurt
from highfive.game.records import Member, Purpose, Tag
from highfive.game.rolls import rolling
from highfive.wording.tags import HELPED


class Help(Action, kw_only=True):
    """Give another one rung on their next roll. In a fight it takes a turn. It does not stack."""

    whom: Someone
    who: Someone | None = None
    round: SeenRound | None = None

    def run(self, game: GameDraft) -> None:
        helper, helped = _both(game, self.who, self.whom)
        if helper.id == helped.id:
            raise IllegalError("Help is for someone else. Pick another.")
        if is_helped(game, helped):
            raise IllegalError(f"{helped.name} is being helped already, and help does not stack.")
        takes_turn = is_fighting(game, helper)
        if takes_turn:
            turn_of(game, helper, self.round)
        rolling.settle_before_rolling(game, helper)
        tags.put(game, helped, Tag(HELPED, rungs=1, lasts="roll", by_player=True))
        game.tell(Helped(helper.who, helped.who))
        if takes_turn:
            combat.spend_turn(game, helper)


class Heal(Action, kw_only=True):
    """Roll to heal someone by a damage die, at least 1. In a fight it takes a turn."""

    whom: Someone
    who: Someone | None = None
    trait: Annotated[Name, about("Without one, the roll is at 0.")] = ""
    steps: Rungs = 0
    dice: TypedFaces | None = None
    healing_die: Annotated[Face | None, about("The face of a real die, for the amount.")] = None
    round: SeenRound | None = None

    def run(self, game: GameDraft) -> None:
        healer, patient = _both(game, self.who, self.whom)
        if not is_hurt(game, patient):
            raise IllegalError(f"{patient.name} is not hurt. Pick someone who is.")
        face = None if self.healing_die is None else game.rules.damage_die.check(self.healing_die)
        purpose = Purpose(heals=patient.id, healing_face=face)
        if is_fighting(game, healer):
            battle, fight = turn_of(game, healer, self.round)
            turn = fight.due(combat.place(battle, healer))
            purpose = Purpose(fight=battle.id, step=turn, heals=patient.id, healing_face=face)
        rolling.settle_before_rolling(game, healer)
        trait, rating = rolling.trait_rating(game, healer, self.trait)
        attempt = rolling.Attempt(healer.who, rating, [self.steps], trait, purpose=purpose)
        rolling.roll(game, attempt, self.dice)


def _both(game: GameDraft, who: str | None, whom: str) -> tuple[Member, Member]:
    doer, other = game.actor(who), game.find(whom)
    if doer.hidden or other.hidden:
        raise IllegalError("One of them is kept for later. Bring them in first.")
    if not game.status(doer.id).health:
        raise IllegalError(f"{doer.name} is out, and cannot act.")
    if not can_reach(game, doer, other):
        raise IllegalError(
            f"That takes a turn, and {doer.name} is not in the fight. Join it first."
        )
    return doer, other
