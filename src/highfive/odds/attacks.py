"""What one attack can do.

The solver and the simulator take their counts from here, and this takes them from the rules, so
nothing repeats how a throw is judged or what damage does.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from highfive.rules.edition import Edition, winning_throws
from highfive.rules.fight import Fight, Fighter, Step


class Attacks:
    """Counts for the fighters of one edition. Each is worked out once."""

    def __init__(self, rules: Edition) -> None:
        self._rules = rules
        self.all_throws = rules.throw_count
        self.damage_faces = rules.damage_die.size
        self._successes: dict[int, int] = {}
        self._damage: dict[tuple[int, int], tuple[int, ...]] = {}

    def hitting_throws(self, attacker: Fighter) -> int:
        """How many of the throws hit."""
        return self._successful_throws(attacker.attack)

    def dodging_throws(self, defender: Fighter) -> int:
        """How many of the throws dodge."""
        return self._successful_throws(defender.defense)

    def damage(self, attacker: Fighter, defender: Fighter) -> tuple[int, ...]:
        """The health that each face of the damage die takes."""
        gear = attacker.weapon, defender.armor
        if gear not in self._damage:
            duel = Fight(self._rules, (attacker, defender), ("heroes", "foes"))
            step = Step("damage", 0, 1)
            self._damage[gear] = tuple(
                duel.damage(step, face) for face in _every_throw(self._rules, step)
            )
        return self._damage[gear]

    def turns_left(self, fight: Fight) -> dict[int, int]:
        """Who may yet attack before the other side does, and on how many of the throws.

        That is all of the throws, except for a hero who has still to roll initiative.
        """
        if fight.phase != "initiative":
            return dict.fromkeys(fight.waiting, self.all_throws)
        turns = {who: self.all_throws for who in fight.quick if fight.stands(who)}
        for who in fight.waiting:
            turns.setdefault(who, self._successful_throws(fight.fighters[who].initiative))
        return turns

    def turns_to_follow(self, fight: Fight) -> dict[int, int]:
        """During the foes' turn, the heroes who will attack next, and on how many throws.

        That leaves out anyone who changed sides after acting in this round.
        """
        fresh = (who for who in fight.standing("heroes") if who not in fight.acted)
        return dict.fromkeys(fresh, self.all_throws)

    def stalled(self, fight: Fight) -> bool:
        """Whether no round can hurt anyone, while everyone attacks the first enemy standing."""
        heroes = [fight.fighters[who] for who in fight.standing("heroes")]
        foes = [fight.fighters[who] for who in fight.standing("foes")]
        return not (self.can_hurt(heroes, foes[0]) or self.can_hurt(foes, heroes[0]))

    def can_hurt(self, attackers: list[Fighter], defender: Fighter) -> bool:
        """Whether one turn of all these attackers could take any of the defender's health."""
        attackers = [each for each in attackers if self.hitting_throws(each)]
        if self.dodging_throws(defender) == self.all_throws:
            # A dodge that cannot fail is only beaten by those who attack after it is used up.
            attackers = attackers[self._rules.dodges :]
        return any(max(self.damage(attacker, defender)) > 0 for attacker in attackers)

    def _successful_throws(self, target: int) -> int:
        if target not in self._successes:
            self._successes[target] = winning_throws(self._rules, target)
        return self._successes[target]


def _every_throw(rules: Edition, step: Step) -> Sequence[tuple[int, ...]]:
    """Every way that a step's dice can fall."""
    if step.kind == "damage":
        return [(face,) for face in rules.damage_die.faces]
    return rules.die.throws


class Hit(NamedTuple):
    """An attack that has hit, and is still to be dodged or taken."""

    attacker: int
    defender: int
    may_dodge: bool


def unfinished_hits(fight: Fight) -> list[Hit]:
    """The hits of a half-done attack, in order. Each is on someone else."""
    found = []
    for step in (fight.blow, *fight.hits):
        if step is None or step.against is None or not fight.stands(step.against):
            continue
        if step.kind == "dodge":
            found.append(Hit(step.against, step.who, may_dodge=True))
        else:
            found.append(Hit(step.who, step.against, may_dodge=step.kind == "attack"))
    return found


def between_attacks(fight: Fight) -> dict[Fight, Fraction]:
    """The moments that a fight can reach by finishing any half-done attack, and their chances."""
    if fight.blow is None:
        return {fight: Fraction(1)}
    step = fight.due()
    throws = _every_throw(fight.rules, step)
    moments: dict[Fight, Fraction] = {}
    for after, ways in Counter(fight.after(step, throw) for throw in throws).items():
        for moment, chance in between_attacks(after).items():
            moments[moment] = moments.get(moment, 0) + chance * Fraction(ways, len(throws))
    return moments
