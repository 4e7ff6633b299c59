"""Rolls that the GM calls for, opposed ones included."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from highfive.errors import AmbiguousError, IllegalError
from highfive.facts.rolls import CallEnded, ContestCalled, RollCalled
from highfive.fields import about
from highfive.game.actions.base import (
    Action,
    Id,
    Name,
    Rating,
    Rungs,
    Several,
    SharedAction,
    Someone,
    TypedFaces,
)
from highfive.game.draft import GameDraft
from highfive.game.errors import StaleError
from highfive.game.records import Ask, Call, Member, Purpose
from highfive.game.rolls import rolling
from highfive.game.rolls.rolling import THROW_INSTEAD
from highfive.rules import ratings
from highfive.rules.plain_dice import refuse_as_trait
from highfive.text import fold, tidy
from highfive.wording.facts import call_label, contest_label, unlisted

OPPOSITION = "Opposition"


class CallRoll(SharedAction, kw_only=True):
    """Ask some heroes, or all who are not away, to roll. In secret, it is rolled at once."""

    trait: Name
    who: Several | None = None
    steps: Rungs = 0
    secret: bool = False

    def run(self, game: GameDraft) -> None:
        game.check_may_keep_secret(self.secret)
        trait = tidy(self.trait)
        members = game.heroes_on_call() if self.who is None else game.find_all(self.who)
        if not members or not trait:
            raise IllegalError("A call needs a trait, and at least one hero to roll it.")
        asks = tuple(_ask(member, trait, self.steps) for member in members)
        if self.secret:
            for member, ask in zip(members, asks, strict=True):
                attempt = rolling.Attempt(
                    member.who, ask.rating, [ask.steps], ask.trait, secret=True
                )
                rolling.roll(game, attempt)
            return
        asked = tuple(member.who for member in members)
        game.tell(RollCalled(trait, self.steps, asked, everyone=self.who is None))
        _open(game, Call(game.new_id(), call_label(trait, self.steps, game.rules), asks))


class Contender(Struct, forbid_unknown_fields=True):
    """One side of an opposed roll: a character and a trait, or else just a rating."""

    who: Someone | None = None
    trait: Name = ""
    rating: Annotated[Rating, about("With a character, this may hold modifiers.")] = ""
    steps: Rungs = 0

    def ask(self, game: GameDraft) -> Ask:
        if self.who:
            rungs = self.steps + ratings.parse_modifiers(game.rules, self.rating)
            return _ask(game.find(self.who), tidy(self.trait), rungs)
        typed = game.rules.task(self.rating)
        return Ask(None, OPPOSITION, "", typed.rating, typed.steps + self.steps)


class Oppose(SharedAction, kw_only=True):
    """Set two rolls against each other. Heroes get a button, and the rest roll at once."""

    first: Contender
    second: Contender

    def run(self, game: GameDraft) -> None:
        first, second = self.first.ask(game), self.second.ask(game)
        if first.who == second.who:
            raise IllegalError("An opposed roll needs two different sides. Change one.")
        game.tell(ContestCalled(rolling.asked(game, first), rolling.asked(game, second)))
        label = contest_label(first.name, second.name)
        _open(game, Call(game.new_id(), label, (first, second), opposed=True))


class Answer(Action, kw_only=True):
    """Make the roll that was called for, with another trait or more modifiers if need be."""

    call: Id
    who: Annotated[
        Someone | None, about("The GM leaves it out to roll for an unnamed opposition.")
    ] = None
    trait: Name | None = None
    steps: Rungs = 0
    dice: TypedFaces | None = None

    def run(self, game: GameDraft) -> None:
        call = _open_call(game, self.call)
        who = None if game.seat.gm and self.who is None else game.actor(self.who).id
        index = next((at for at, ask in enumerate(call.asks) if ask.who == who), None)
        if index is None:
            raise IllegalError("The GM did not call on them for this roll.")
        if game.has_answered(call, index):
            raise StaleError(f"{call.asks[index].name} has already answered this call.")
        _roll_ask(game, call, index, self.trait, self.steps, self.dice)


class EndCall(SharedAction, kw_only=True):
    """Close the call or, with `roll_rest`, have the server roll for whoever has not answered."""

    call: Id
    roll_rest: bool = False

    def run(self, game: GameDraft) -> None:
        call = _open_call(game, self.call)
        if not self.roll_rest:
            game.tell(CallEnded(call.label))
            game.put("call", None)
            return
        rest = game.unanswered(call)
        if not rest:
            raise StaleError("Everyone has already answered.")
        for index in rest:
            _roll_ask(game, call, index)


def answer_if_called(
    game: GameDraft, member: Member, trait: str, rungs: int, faces: Sequence[int] | None
) -> bool:
    """Answer the open call, if it waits for this very trait from them. Gives whether it did."""
    call, rolled = game.call, _ask(member, tidy(trait), 0).trait
    if call is None:
        return False
    for index in game.unanswered(call):
        ask = call.asks[index]
        if ask.who == member.id and fold(ask.trait) == fold(rolled):
            _roll_ask(game, call, index, rungs=rungs, faces=faces)
            return True
    return False


def _ask(member: Member, typed: str, rungs: int) -> Ask:
    try:
        trait = member.sheet.trait(typed)
    except AmbiguousError as error:
        raise AmbiguousError(f"For {member.name}, {error}") from None
    if trait is None:
        refuse_as_trait(typed, THROW_INSTEAD)
        return Ask(member.id, member.name, unlisted(typed), 0, rungs)
    return Ask(member.id, member.name, trait.name, trait.target, rungs)


def _open(game: GameDraft, call: Call) -> None:
    members = [game.member(ask.who) for ask in call.asks]
    if any(member and member.hidden for member in members):
        raise IllegalError("That foe is kept for later. Bring it in first, or roll in secret.")
    rolling.clear_call_and_scene(game)
    game.put("call", call)
    controllers = game.controllers()
    for index, member in enumerate(members):
        is_players_own = member is not None and (member.hero or member.id in controllers)
        who = member.id if member else None
        if not ((is_players_own and game.decider(who)) or game.waits_for_real_dice(who)):
            _roll_ask(game, call, index)


def _open_call(game: GameDraft, call_id: str) -> Call:
    if game.call is None or game.call.id != call_id:
        raise StaleError("The GM has closed or replaced that call.")
    return game.call


def _roll_ask(
    game: GameDraft,
    call: Call,
    index: int,
    trait: str | None = None,
    rungs: int = 0,
    faces: Sequence[int] | None = None,
) -> None:
    ask = call.asks[index]
    member = game.member(ask.who)
    if member:
        rolling.settle_before_rolling(game, member)
    if member and trait is not None:
        ask = _ask(member, tidy(trait), ask.steps)
    attempt = rolling.Attempt(
        rolling.asked(game, ask),
        ask.rating,
        [ask.steps, rungs],
        trait=ask.trait,
        purpose=Purpose(rolling.scene_for(game, member), call.id, index),
    )
    assert game.call
    summed = rolling.task_of(game, attempt).steps
    game.put("call", game.call.with_ask(index, trait=ask.trait, rating=ask.rating, steps=summed))
    rolling.roll(game, attempt, faces)
