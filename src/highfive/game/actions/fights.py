"""A fight at the table."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from highfive.errors import IllegalError
from highfive.facts.fights import (
    FightEnded,
    FightJoined,
    FightStarted,
    Fled,
    FoesPlayed,
    PlayedOn,
    StepSkipped,
)
from highfive.fields import about
from highfive.game.actions.base import (
    Action,
    Label,
    Name,
    Rungs,
    Seq,
    Several,
    SharedAction,
    Someone,
    TypedFaces,
)
from highfive.game.cast import roster
from highfive.game.draft import GameDraft
from highfive.game.errors import ForbiddenError, StaleError
from highfive.game.fight import combat
from highfive.game.fight.turns import (
    in_play,
    initiative_to_roll,
    left_without_a_player,
    may_retreat,
    paused_by,
    rungs_for_targets,
)
from highfive.game.records import Battle, Member, as_named
from highfive.game.rolls import rolling
from highfive.game.rolls.automatic import play_what_follows
from highfive.game.rolls.fight_steps import roll_step
from highfive.rules.fight import Fight, Side, Step
from highfive.text import tidy

SeenRound = Annotated[Seq, Meta(description="The fight's round as the sender saw it.")]


class StartFight(SharedAction, kw_only=True):
    """Start a fight among `who`, or among everyone in play who is standing and not away."""

    who: Several | None = None

    def run(self, game: GameDraft) -> None:
        if game.battle:
            raise IllegalError("A fight is already running. Call it off first.")
        if self.who is None:
            chosen = in_play(game, game.heroes_on_call())
        else:
            chosen = game.find_all(self.who)
        start_fight(game, chosen)


def start_fight(game: GameDraft, chosen: Sequence[Member]) -> None:
    """Among those of them who are on a side and standing."""
    chosen = [each for each in chosen if each.side != "bystanders"]
    standing = roster.bring_in(game, [each for each in chosen if game.status(each.id).health])
    heroes = [member.id for member in standing if member.side == "heroes"]
    foes = [member.id for member in standing if member.side == "foes"]
    fight = Fight.start(game.rules, map(game.fighter, heroes), map(game.fighter, foes))
    game.tell(FightStarted(tuple(game.find(foe).who for foe in foes)))
    combat.begin(game, fight, heroes + foes)
    rolling.clear_call_and_scene(game)


class StepAction(Action, kw_only=True):
    """Rolls one step of a fight."""

    who: Someone | None = None
    trait: Annotated[
        Name | None, about("Instead of the sheet's usual one. An empty name rolls at 0.")
    ] = None
    steps: Rungs = 0
    dice: TypedFaces | None = None
    round: SeenRound | None = None


class Attack(StepAction, kw_only=True):
    """Attack anyone in the fight, with the sheet's attack unless `trait` says otherwise."""

    against: Someone
    also: Annotated[
        Several, about("More targets for the same roll, which is one rung lower for each.")
    ] = []  # noqa: RUF012
    waive: Annotated[bool, about("Leave out the rungs for more targets.")] = False

    def run(self, game: GameDraft) -> None:
        member = game.actor(self.who)
        battle, fight = turn_of(game, member, self.round)
        targets = [combat.place(battle, each) for each in game.find_all([self.against, *self.also])]
        step = fight.attack_on(combat.place(battle, member), targets)
        spread = 0 if self.waive else rungs_for_targets(1 + len(step.also))
        roll_step(game, step, self.trait, [self.steps, spread], self.dice)


class FightRoll(StepAction, kw_only=True):
    """Roll the initiative, dodge or damage that is due."""

    step: Literal["initiative", "dodge", "damage"]

    def run(self, game: GameDraft) -> None:
        member = game.actor(self.who)
        battle, fight = _ready(game, self.round)
        index = combat.place(battle, member)
        may_roll_initiative = fight.phase == "initiative" and index in fight.waiting
        if self.step == "initiative" and not may_roll_initiative:
            raise StaleError(f"{member.name}'s initiative has already been rolled.")
        step = fight.due(index)
        _expect(step, self.step, member)
        roll_step(game, step, self.trait, [self.steps], self.dice)


class Skip(Action, kw_only=True):
    """Spend a turn on something else, or take a hit without dodging."""

    who: Someone | None = None
    step: Literal["initiative", "attack", "dodge"] = "attack"
    label: Annotated[Label, about("What they do instead.")] = ""
    round: SeenRound | None = None

    def run(self, game: GameDraft) -> None:
        member = game.actor(self.who)
        battle, fight = _ready(game, self.round)
        index = combat.place(battle, member)
        _expect(fight.due(index), self.step, member)
        rolling.settle_before_rolling(game, member)
        game.tell(StepSkipped(member.who, self.step, tidy(self.label)))
        if self.step == "attack":
            combat.spend_turn(game, member)
        else:
            combat.save(game, fight.skip(index))


class RollInitiative(SharedAction, kw_only=True):
    """Have the server roll initiative for every hero who has not."""

    def run(self, game: GameDraft) -> None:
        combat.current(game)
        steps = initiative_to_roll(game)
        if not steps:
            raise StaleError("Everyone has already rolled initiative.")
        for step in steps:
            roll_step(game, step)


class FoesAct(SharedAction, kw_only=True):
    """Play the rest of the GM's side: at the first hero standing, or at random ones.

    At a table that throws real dice, each attack is chosen and then waits for its faces.
    """

    tactics: Literal["focus", "spread"] = "focus"
    server_dice: Annotated[
        bool, about("Roll the foes' dice on the server even at a table that throws real ones.")
    ] = False
    round: SeenRound | None = None

    def run(self, game: GameDraft) -> None:
        battle, fight = _ready(game, self.round)
        if fight.phase != "foes":
            raise IllegalError("It is not the GM's turn. Wait for the heroes.")
        if (battle.auto, battle.server_dice) == (self.tactics, self.server_dice):
            raise StaleError("The GM's side is already being played.")
        game.put(
            "battle", replace(battle, auto=self.tactics, server_dice=self.server_dice, aimed=None)
        )
        game.tell(FoesPlayed())


class PlayOn(SharedAction, kw_only=True):
    """With no GM, let those whom the fight waits for play themselves, if they have no player."""

    def run(self, game: GameDraft) -> None:
        left = left_without_a_player(game)
        if not left:
            raise StaleError("The fight is not waiting for anyone who has no player.")
        game.tell(PlayedOn(as_named(left)))
        play_what_follows(game)


class JoinFight(Action, kw_only=True):
    """Come late to a fight, or come back to it."""

    who: Someone | None = None

    def run(self, game: GameDraft) -> None:
        member = game.actor(self.who)
        battle, _ = combat.current(game)
        if battle.index(member.id) is not None:
            raise IllegalError(f"{member.name} is already in the fight.")
        if member.side == "bystanders":
            raise IllegalError(f"{member.name} is on neither side. Move them to one first.")
        (member,) = roster.bring_in(game, [member])
        game.tell(FightJoined(member.who))
        combat.join(game, member)


class Flee(Action, kw_only=True):
    """Leave a fight."""

    who: Someone | None = None

    def run(self, game: GameDraft) -> None:
        member = game.actor(self.who)
        battle, _ = combat.current(game)
        combat.place(battle, member)
        game.tell(Fled(member.who))
        combat.leave(game, member)


class EndFight(SharedAction, kw_only=True):
    """Call the fight off."""

    def run(self, game: GameDraft) -> None:
        combat.end(game, FightEnded(winner=None))


class Retreat(Action, kw_only=True):
    """The heroes leave together, which ends the fight with no winner. The GM may name a `side`."""

    side: Side = "heroes"

    def run(self, game: GameDraft) -> None:
        combat.current(game)
        if not may_retreat(game, game.seat, self.side):
            raise ForbiddenError("Only someone who is standing on that side can call a retreat.")
        combat.end(game, FightEnded(winner=None, retreated=self.side))


def turn_of(game: GameDraft, member: Member, seen_round: int | None) -> tuple[Battle, Fight]:
    """The fight, if it is this member's turn and they can use it."""
    battle, fight = _ready(game, seen_round)
    _expect(fight.due(combat.place(battle, member)), "attack", member)
    if tag := game.status(member.id).loses_turns_to:
        raise IllegalError(f"{member.name} is {tag.name}, and cannot act. Remove the tag first.")
    return battle, fight


def _ready(game: GameDraft, seen_round: int | None) -> tuple[Battle, Fight]:
    battle, fight = combat.current(game)
    if seen_round not in (None, fight.round):
        raise StaleError(f"The fight has moved on to round {fight.round}. Look again.")
    if chooser := paused_by(game):
        raise IllegalError(f"{chooser.name} is deciding whether to spend Karma. Wait for that.")
    return battle, fight


def _expect(step: Step, kind: str, member: Member) -> None:
    if step.kind != kind:
        raise StaleError(f"The fight has moved on: {member.name}'s next roll is {step.kind}.")
