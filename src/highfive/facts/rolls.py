"""Task rolls, and the Karma, calls and scenes around them."""

from typing import Annotated, Literal

from msgspec import Struct

from highfive.facts.base import Fact, Who
from highfive.fields import about
from highfive.rules.edition import Edition, Task
from highfive.rules.task import Outcome, Roll

VerdictCode = Literal["critical", "success", "failure", "fumble", "partial"]
RolledStep = Literal["initiative", "attack", "dodge"]


class RollFact(Fact, frozen=True):
    pass


class Throw(Struct, frozen=True, omit_defaults=True):
    """The numbers behind a task roll."""

    rating: int
    rungs: Annotated[int, about("The modifiers, summed.")]
    dice: Annotated[tuple[int, int], about("The pair that counts.")]
    dropped: tuple[int, ...] = ()

    @classmethod
    def of(cls, task: Task, roll: Roll) -> "Throw":
        return cls(task.rating, task.steps, roll.dice, roll.dropped)

    def task(self, rules: Edition) -> Task:
        return rules.task_at(self.rating, self.rungs)

    def roll(self, rules: Edition) -> Roll:
        return self.task(rules).resolve(*self.dice, *self.dropped)


class Rolled(RollFact, frozen=True):
    """A task roll. Players get no `throw` or `trait` for someone who is veiled."""

    topic = "roll"

    who: Who
    verdict: VerdictCode
    throw: Throw | None = None
    trait: str = ""
    label: Annotated[str, about("What the roll was for, in the roller's own words.")] = ""
    step: Annotated[RolledStep | None, about("Its part in a fight.")] = None
    against: Annotated[Who | None, about("The one attacked, or the attacker who is dodged.")] = None
    also: Annotated[tuple[Who, ...], about("Others whom the same attack was on.")] = ()
    heals: Annotated[Who | None, about("The one whom the roll was to heal.")] = None
    typed: Annotated[bool, about("Whether the faces came from real dice.")] = False
    secret: bool = False

    @property
    def success(self) -> bool:
        return self.verdict in ("critical", "success")


def verdict_of(roll: Roll) -> VerdictCode:
    if roll.success:
        return "critical" if roll.critical else "success"
    if roll.partial:
        return "partial"
    return "fumble" if roll.fumble else "failure"


class KarmaEarned(RollFact, frozen=True):
    """Doubles earned one Karma."""

    topic = "karma"

    who: Who


class KarmaSpent(RollFact, frozen=True):
    """One Karma bought a reroll."""

    topic = "karma"

    who: Who


class FailureAccepted(RollFact, frozen=True):
    """Someone chose not to spend Karma."""

    topic = "karma"

    who: Who


class RollCalled(RollFact, frozen=True):
    """The GM asked for a roll."""

    topic = "call"

    trait: str
    rungs: int
    asked: tuple[Who, ...]
    everyone: bool = False


class ContestCalled(RollFact, frozen=True):
    """The GM set two rolls against each other."""

    topic = "call"

    first: Who
    second: Who


class ContestDecided(RollFact, frozen=True):
    """Both sides of an opposed roll have rolled."""

    topic = "outcome"

    first: Who
    second: Who
    outcome: Annotated[Outcome, about("How it ended for the first.")]

    @property
    def winner(self) -> Who | None:
        return {"win": self.first, "lose": self.second, "tie": None}[self.outcome]


class CallEnded(RollFact, frozen=True):
    """A call was closed by the GM, or dropped with rolls still to make."""

    topic = "call"

    label: str
    dropped: bool = False


class SceneStarted(RollFact, frozen=True):
    """A scene with stakes began."""

    topic = "scene"

    label: str
    stakes: int


class SceneMoved(RollFact, frozen=True):
    """The GM set a scene's counters by hand."""

    topic = "scene"

    label: str
    white: int
    black: int


class SceneDecided(RollFact, frozen=True):
    """One of a scene's counters reached the stakes."""

    topic = "ending"

    won: bool
    white: int
    black: int


class SceneEnded(RollFact, frozen=True):
    """The GM put a scene away, whether or not it was decided."""

    topic = "scene"

    label: str
    decided: bool
