"""Free rolls, Karma and scenes."""

from typing import Annotated

from msgspec import Meta

from highfive.errors import IllegalError
from highfive.facts.base import Who
from highfive.facts.rolls import FailureAccepted, KarmaSpent, SceneEnded, SceneMoved, SceneStarted
from highfive.fields import about
from highfive.game.actions.base import (
    Action,
    Id,
    Label,
    Name,
    Rating,
    Rungs,
    SharedAction,
    Someone,
    TypedFaces,
)
from highfive.game.actions.calls import answer_if_called
from highfive.game.draft import GameDraft
from highfive.game.errors import StaleError
from highfive.game.records import Purpose, Stakes
from highfive.game.rolls import rolling
from highfive.rules import ratings
from highfive.rules.scene import MOST_STAKES, Scene
from highfive.text import tidy


class FreeRoll(Action, kw_only=True, tag="roll"):
    """Roll a typed rating, or a trait. With a trait, `rating` may hold modifiers."""

    rating: Rating = ""
    trait: Name = ""
    steps: Rungs = 0
    label: Annotated[Label, about("What the roll is for.")] = ""
    who: Someone | None = None
    dice: TypedFaces | None = None
    secret: bool = False
    scene: Annotated[bool, about("Whether a hero's roll counts towards the scene.")] = True
    answers: Annotated[
        bool, about("If the GM has called for this trait from them, the roll answers the call.")
    ] = False

    def run(self, game: GameDraft) -> None:
        game.check_may_keep_secret(self.secret)
        member = None
        if self.who or self.trait or game.run_by(game.seat):
            member = game.actor(self.who)
        if member and self.trait and self.answers and not self.secret:
            rungs = self.steps + ratings.parse_modifiers(game.rules, self.rating)
            if answer_if_called(game, member, self.trait, rungs, self.dice):
                return
        if member and self.trait:
            trait, rating = rolling.trait_rating(game, member, self.trait)
            typed_rungs = ratings.parse_modifiers(game.rules, self.rating)
        else:
            typed = game.rules.task(self.rating)
            trait, rating, typed_rungs = "", typed.rating, typed.steps
        if member and not self.secret:
            rolling.settle_before_rolling(game, member)
        attempt = rolling.Attempt(
            member.who if member else Who(None, game.seat.name),
            rating,
            [typed_rungs, self.steps],
            trait=trait,
            label=tidy(self.label),
            purpose=Purpose(scene=rolling.scene_for(game, member) if self.scene else ""),
            secret=self.secret,
        )
        rolling.roll(game, attempt, self.dice)


class SpendKarma(Action, kw_only=True):
    """Reroll a failure for one Karma, or with `reroll` false let it stand."""

    who: Someone | None = None
    choice: Annotated[Id | None, about("The character's `choice` as the sender saw it.")] = None
    reroll: bool = True
    dice: TypedFaces | None = None

    def run(self, game: GameDraft) -> None:
        member = game.actor(self.who)
        status = game.status(member.id)
        choice = status.choice
        if choice is None or self.choice not in (None, choice.id):
            raise StaleError("That roll has already been settled.")
        if not self.reroll:
            game.tell(FailureAccepted(member.who))
            rolling.accept(game, member)
            return
        if not status.karma:
            raise IllegalError(f"{member.name} has no Karma left. Let the roll stand.")
        game.update(member.id, karma=status.karma - 1, choice=None)
        game.tell(KarmaSpent(member.who))
        again = rolling.Attempt(
            member.who,
            choice.rating,
            [choice.steps],
            choice.trait,
            choice.label,
            choice.purpose,
            reroll=True,
        )
        rolling.roll(game, again, self.dice)


class StartScene(SharedAction, kw_only=True):
    """Start a scene. Heroes' rolls then move its counters."""

    stakes: Annotated[int, Meta(ge=1, le=MOST_STAKES)]
    label: Label = ""

    def run(self, game: GameDraft) -> None:
        if game.stakes and not game.stakes.scene.over:
            raise IllegalError("A scene is already running. End it first.")
        label = tidy(self.label) or "A scene"
        game.put("stakes", Stakes(game.new_id(), label, Scene(self.stakes)))
        game.tell(SceneStarted(label, self.stakes))


class MoveScene(SharedAction, kw_only=True):
    """Move the scene's counters by hand, each by so many."""

    white: Annotated[int, Meta(ge=-MOST_STAKES, le=MOST_STAKES)] = 0
    black: Annotated[int, Meta(ge=-MOST_STAKES, le=MOST_STAKES)] = 0

    def run(self, game: GameDraft) -> None:
        stakes = game.stakes
        if stakes is None:
            raise StaleError("There is no scene now. Start one first.")
        old = stakes.scene
        white = min(max(old.white + self.white, 0), old.stakes)
        black = min(max(old.black + self.black, 0), old.stakes)
        if (white, black) == (old.white, old.black):
            raise IllegalError(f"That changes nothing. The counters run from 0 to {old.stakes}.")
        if white == black == old.stakes:
            raise IllegalError("Only one counter can reach the stakes. Move the other back first.")
        game.tell(SceneMoved(stakes.label, white, black))
        rolling.set_scene(game, stakes, Scene(old.stakes, white, black))


class EndScene(SharedAction, kw_only=True):
    """Call off a scene, or clear one that is over."""

    scene: Annotated[Id | None, about("The scene's id as the sender saw it.")] = None

    def run(self, game: GameDraft) -> None:
        stakes = game.stakes
        if stakes is None or self.scene not in (None, stakes.id):
            raise StaleError("That scene has already been put away.")
        game.put("stakes", None)
        game.tell(SceneEnded(stakes.label, decided=stakes.scene.over))
