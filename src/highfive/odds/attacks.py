"""What one attack can do.

The solver and the simulator take their counts from here, and this takes them from the rules, so
nothing repeats how a throw is judged or what damage does.
"""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from highfive.rules.edition import Edition
from highfive.rules.fight import Fight, Fighter, damage_done


class DamageRoll(NamedTuple):
    """What a hit can roll for damage: a count of the damage die, or a value that hits."""

    amounts: tuple[int, ...]
    ways: tuple[int, ...]
    """For each amount, in how many equally likely ways it comes."""


class Attacks:
    """Counts for the fighters of one edition. Each is worked out once."""

    def __init__(self, rules: Edition) -> None:
        self._rules = rules
        self.all_throws = rules.throw_count
        self._successes: dict[int, int] = {}
        self._rolled: dict[int, DamageRoll] = {}
        self._damage: dict[tuple[int, int, int], tuple[int, ...]] = {}

    def hitting_throws(self, attacker: Fighter) -> int:
        """How many of the throws hit."""
        return self._successful_throws(attacker.attack)

    def dodging_throws(self, defender: Fighter) -> int:
        """How many of the throws dodge."""
        return self._successful_throws(defender.defense)

    def damage_roll(self, attacker: Fighter) -> DamageRoll:
        if attacker.attack not in self._rolled:
            self._rolled[attacker.attack] = _damage_roll(self._rules, attacker.attack)
        return self._rolled[attacker.attack]

    def damage(self, attacker: Fighter, defender: Fighter) -> tuple[int, ...]:
        """The health that each amount of the attacker's `damage_roll` takes."""
        key = attacker.attack, attacker.weapon, defender.armor
        if key not in self._damage:
            self._damage[key] = tuple(
                damage_done(self._rules, amount, attacker, defender)
                for amount in self.damage_roll(attacker).amounts
            )
        return self._damage[key]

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
            self._successes[target] = self._rules.against(target).outcomes.wins
        return self._successes[target]


def _damage_roll(rules: Edition, target: int) -> DamageRoll:
    if rules.damage == "die":
        return DamageRoll(rules.damage_faces, (1,) * len(rules.damage_faces))
    ways: Counter[int] = Counter()
    for roll, count in rules.against(target).outcomes.counted:
        if roll.success:
            ways[roll.value] += count
    # One who never hits is given an amount all the same, so that nobody's list is empty.
    return DamageRoll(tuple(ways) or (0,), tuple(ways.values()) or (1,))


class Hit(NamedTuple):
    """An attack that has hit, and is still to be dodged or taken."""

    attacker: int
    defender: int
    may_dodge: bool
    value: int | None
    """What it has rolled for damage already, if the hit itself decides that."""


def unfinished_hits(fight: Fight) -> list[Hit]:
    """The hits of a half-done attack, in order. Each is on someone else."""
    found = []
    for step in (fight.blow, *fight.hits):
        if step is None or step.against is None or not fight.stands(step.against):
            continue
        if step.kind == "dodge":
            found.append(Hit(step.against, step.who, True, step.value))
        else:
            found.append(Hit(step.who, step.against, step.kind == "attack", step.value))
    return found


def between_attacks(fight: Fight) -> dict[Fight, Fraction]:
    """The moments that a fight can reach by finishing any half-done attack, and their chances."""
    if fight.blow is None:
        return {fight: Fraction(1)}
    step = fight.due()
    following: Counter[Fight] = Counter()
    for faces, ways in fight.throws(step):
        following[fight.after(step, faces)] += ways
    moments: dict[Fight, Fraction] = {}
    for after, ways in following.items():
        for moment, chance in between_attacks(after).items():
            moments[moment] = moments.get(moment, 0) + chance * Fraction(ways, following.total())
    return moments
