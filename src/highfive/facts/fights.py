"""What happens in a fight, besides its task rolls."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from highfive.facts.base import Fact, Who
from highfive.facts.rolls import RolledStep
from highfive.fields import about
from highfive.rules.fight import Fight, Side, Step


class FightFact(Fact, frozen=True):
    pass


class FightStarted(FightFact, frozen=True):
    """A fight began, and initiative is due."""

    topic = "fight"

    foes: tuple[Who, ...]


class RoundBegan(FightFact, frozen=True):
    """A new round began."""

    topic = "round"

    round: int


class StepSkipped(FightFact, frozen=True):
    """Someone gave up their initiative, their attack or their dodge."""

    topic = "fight"

    who: Who
    step: RolledStep
    label: Annotated[str, about("What they did instead.")] = ""


class TurnLost(FightFact, frozen=True):
    """A tag cost someone their turn."""

    topic = "fight"

    who: Who
    tag: str


class FoesPlayed(FightFact, frozen=True):
    """The GM left the rest of their side's turn to the table."""

    topic = "fight"


class PlayedOn(FightFact, frozen=True):
    """With no GM, the table went on for characters who had lost their player."""

    topic = "fight"
    cast: tuple[Who, ...]


class FightJoined(FightFact, frozen=True):
    """Someone came late to the fight, or came back."""

    topic = "fight"

    who: Who


class Fled(FightFact, frozen=True):
    """Someone left the fight."""

    topic = "fight"

    who: Who


class DamageWorking(Struct, frozen=True):
    """The numbers behind some damage."""

    face: int
    count: Annotated[int, about("What the face counts as, or else the value of the hit.")]
    die_size: Annotated[int, about("0, as is `face`, if the hit's value took the die's place.")]
    weapon: int
    armor: int
    health_left: int


class DamageDealt(FightFact, frozen=True):
    """A hit landed. Players get no `working`, which holds a foe's numbers."""

    topic = "damage"

    who: Who
    against: Who
    damage: int
    out: Annotated[bool, about("Whether it put the defender out.")] = False
    working: DamageWorking | None = None
    typed: Annotated[bool, about("Whether the face came from a real die.")] = False
    face: Annotated[int | None, about("The die's. Players get none for a veiled attacker.")] = None


def damage_dealt(
    fight: Fight, step: Step, faces: Sequence[int], attacker: Who, defender: Who
) -> DamageDealt:
    """The fact of a damage step that is due."""
    assert step.against is not None
    damage, hit = fight.damage(step, faces), fight.fighters[step.against]
    left = max(hit.health - damage, 0)
    die, weapon = fight.rules.damage_die, fight.fighters[step.who].weapon
    if step.value is None:
        face = die.check(faces[0])
        working = DamageWorking(face, die.count(face), die.size, weapon, hit.armor, left)
    else:
        face, working = None, DamageWorking(0, step.value, 0, weapon, hit.armor, left)
    return DamageDealt(attacker, defender, damage, out=left == 0, working=working, face=face)


class FightEnded(FightFact, frozen=True):
    """The fight is over."""

    topic = "ending"

    winner: Annotated[Side | None, about("Null if it was called off, or a side retreated.")]
    retreated: Side | None = None
