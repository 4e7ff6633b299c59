"""One fight, played with the usual tactics and told blow by blow."""

from highfive import wording
from highfive.facts.base import Who
from highfive.facts.fights import damage_dealt
from highfive.facts.rolls import Rolled, verdict_of
from highfive.odds.attacks import Attacks
from highfive.odds.size import MOST_ROUNDS_PLAYED, Size
from highfive.rules.dice import Dice
from highfive.rules.fight import Fight, Kind, Step
from highfive.rules.record import Record
from highfive.text import counted
from highfive.wording.facts import damage_working
from highfive.wording.story import story_of


class NarratedStep(Record, frozen=True):
    """One roll of a fight, and a sentence about it."""

    round: int
    kind: Kind
    faces: tuple[int, ...]
    text: str


class Narration(Record, frozen=True):
    """A whole fight, roll by roll."""

    steps: tuple[NarratedStep, ...]
    ending: str
    """A sentence that says who won, or why nobody did."""
    fight: Fight
    """The last moment, with everyone's health and the winner if there is one."""

    def __repr__(self) -> str:
        return f"<Narration of {counted(len(self.steps), 'step')}: {self.ending}>"


def narrate(fight: Fight, dice: Dice) -> Narration:
    """Play on from any moment. Unlike `Fight.play`, this stops if the fight cannot end."""
    attacks = Attacks(fight.rules)
    if not fight.winner:
        Size(fight, attacks).check_playable()
    last, steps = fight, []
    for before, step, faces, last in fight.play(dice):
        text = _sentence(before, step, faces)
        steps.append(NarratedStep(before.round, step.kind, faces, text))
        new_round = last.round > before.round
        if new_round and (last.round > MOST_ROUNDS_PLAYED or attacks.stalled(last)):
            break
    if last.winner:
        ending = f"The {last.winner} win in round {last.round}."
    elif attacks.stalled(last):
        ending = "Stalemate: nobody can be hurt."
    else:
        ending = "Called off: it drags on."
    return Narration(tuple(steps), ending, last)


def _sentence(fight: Fight, step: Step, faces: tuple[int, ...]) -> str:
    """A step as the table would tell it, with its working."""
    roller = Who(None, fight.fighters[step.who].name)
    other = None if step.against is None else Who(None, fight.fighters[step.against].name)
    if step.kind == "damage":
        assert other
        damage = damage_dealt(fight, step, faces, roller, other)
        assert damage.working
        return f"{story_of(damage, fight.rules)} {damage_working(damage.working)}"
    roll = fight.judge(step, faces)
    fact = Rolled(roller, verdict_of(roll), step=step.kind, against=other)
    return f"{story_of(fact, fight.rules)} {wording.bracketed(roll)} {wording.reason(roll)}."
