"""What one attack can do, learnt by feeding every throw to the real steps of a fight."""

from collections import Counter
from fractions import Fraction

from msgspec.structs import replace

from highfive.rules.dice import FACES, THROWS
from highfive.rules.edition import Edition
from highfive.rules.fight import Fight, Fighter, Step

_UNKILLABLE = 10**9


class Attacks:
    """Counts for the fighters of one edition. Each is worked out once."""

    def __init__(self, rules: Edition) -> None:
        self._rules = rules
        self._counts: dict[tuple[str, int], int] = {}
        self._damage: dict[tuple[int, int], tuple[int, ...]] = {}

    def quick(self, hero: Fighter) -> int:
        """How many of the 36 throws win initiative."""
        return self._count(Step("initiative", 0, None, hero.initiative))

    def hits(self, attacker: Fighter) -> int:
        """How many of the 36 throws hit."""
        return self._count(Step("attack", 0, 1, attacker.attack))

    def dodges(self, defender: Fighter) -> int:
        """How many of the 36 throws dodge."""
        return len(THROWS) - self._count(Step("dodge", 1, 0, defender.defense))

    def damage(self, attacker: Fighter, defender: Fighter) -> tuple[int, ...]:
        """The health that each of the six faces takes."""
        key = attacker.weapon, defender.armor
        if key not in self._damage:
            step = Step("damage", 0, 1)
            fight = self._probe(step, *key)
            left = (fight.after(step, (face,)).fighters[1].health for face in FACES)
            self._damage[key] = tuple(_UNKILLABLE - health for health in left)
        return self._damage[key]

    def stalled(self, fight: Fight) -> bool:
        """Whether no round can hurt anyone, while everyone attacks the first enemy standing."""
        sides = [
            [fight.fighters[who] for who in fight.standing(side)] for side in ("heroes", "foes")
        ]
        for team, (front, *_) in (sides, sides[::-1]):
            always_dodged = fight.rules.dodges if self.dodges(front) == len(THROWS) else 0
            if any(max(self.damage(attacker, front)) for attacker in team[always_dodged:]):
                return False
        return True

    def _count(self, step: Step) -> int:
        """How many throws of a step earn an opening turn, or keep a blow coming."""
        key = step.kind, step.target
        if key not in self._counts:
            fight = self._probe(step)
            following = [fight.after(step, throw) for throw in THROWS]
            if step.kind == "initiative":
                self._counts[key] = sum(after.round == 0 for after in following)
            else:
                self._counts[key] = sum(after.blow is not None for after in following)
        return self._counts[key]

    def _probe(self, step: Step, weapon: int = 0, armor: int = 0) -> Fight:
        """A fight of two in which `step` is due."""
        pair = Fighter(weapon=weapon), Fighter(health=_UNKILLABLE, armor=armor)
        fight = Fight(self._rules, pair, ("heroes", "foes"), waiting=(0,))
        if step.kind == "initiative":
            return fight
        return replace(fight, round=1, phase="heroes", blow=None if step.kind == "attack" else step)


def between_attacks(fight: Fight) -> dict[Fight, Fraction]:
    """The moments that a fight can reach by finishing any attack that is half done."""
    if fight.blow is None:
        return {fight: Fraction(1)}
    step = fight.due()
    throws = [(face,) for face in FACES] if step.kind == "damage" else THROWS
    moments: dict[Fight, Fraction] = {}
    for after, ways in Counter(fight.after(step, throw) for throw in throws).items():
        for moment, chance in between_attacks(after).items():
            moments[moment] = moments.get(moment, 0) + chance * Fraction(ways, len(throws))
    return moments
