"""A fight as two pure steps: which roll is due, and the fight after its dice.

The solver and the simulator state the shape of a round again, for speed. Before changing it, read
the docstring of `highfive.odds`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Literal

from msgspec.structs import replace

from highfive.errors import IllegalError
from highfive.rules.character import Character
from highfive.rules.dice import USUAL_DIE, Dice, throw_all
from highfive.rules.edition import Edition
from highfive.rules.ratings import NUMBER_WORDS
from highfive.rules.record import Record
from highfive.rules.task import Roll

Side = Literal["heroes", "foes"]
SIDES: tuple[Side, Side] = ("heroes", "foes")
Kind = Literal["initiative", "attack", "dodge", "damage"]


class Fighter(Record, frozen=True):
    """What a fight needs to know of someone. Traits are targets, and health is what is left."""

    name: str = ""
    health: int = 10
    attack: int = 0
    defense: int = 0
    initiative: int = 0
    weapon: int = 0
    armor: int = 0
    ally: bool = False
    """An ally acts with the heroes, but rolls no initiative and has no Karma."""
    karma: int = 0
    """The Karma that they hold, for odds with Karma. In play, rerolls are made before `after`."""

    @classmethod
    def of(cls, character: Character, rules: Edition) -> Fighter:
        """A character at full health."""
        targets = character.fight_targets()
        return cls(
            character.name,
            character.full_health(rules),
            targets["attack"],
            targets["defense"],
            targets["initiative"],
            character.weapon,
            character.armor,
            karma=character.karma,
        )


class Step(Record, frozen=True):
    """A roll that is due. `who` and `against` index `Fight.fighters`."""

    kind: Kind
    who: int
    against: int | None = None
    target: int = 0
    """What the roll is made against. Damage has no target."""
    also: tuple[int, ...] = ()
    """Others whom the same attack is made against."""
    die_size: int = USUAL_DIE.size
    """How many faces its first die has."""
    other_sizes: tuple[int, ...] = ()
    """Those of a task roll's other dice, unless it has just one more that is the same."""
    value: int | None = None
    """The value of the roll that hit, where that takes the damage die's place."""

    @property
    def die_sizes(self) -> tuple[int, ...]:
        """How many faces each of its dice has. Damage from a `value` throws none."""
        if self.kind == "damage":
            return (self.die_size,) if self.value is None else ()
        return self.die_size, *(self.other_sizes or (self.die_size,))

    def throw(self, dice: Dice) -> tuple[int, ...]:
        return throw_all(dice, self.die_sizes)


def damage_done(rules: Edition, rolled: int, attacker: Fighter, defender: Fighter) -> int:
    """What a hit does: the damage die's count or the hit's value, plus weapon, less armor."""
    return max(rolled + attacker.weapon - defender.armor, rules.least_damage)


class Fight(Record, frozen=True):
    """One moment of a fight. Methods return the next moment and change nothing."""

    rules: Edition
    fighters: tuple[Fighter, ...]
    sides: tuple[Side, ...]
    round: int = 0
    phase: Literal["initiative", "heroes", "foes"] = "initiative"
    waiting: tuple[int, ...] = ()
    """Who has yet to act in this phase."""
    quick: tuple[int, ...] = ()
    """Who has won initiative, while it is still being rolled."""
    dodged: tuple[int, ...] = ()
    """Who has dodged this round, once for each dodge."""
    blow: Step | None = None
    """The dodge or damage of an attack that has hit."""
    gone: tuple[int, ...] = ()
    """Who has left the fight without going out."""
    acted: tuple[int, ...] = ()
    """Who has had their turn this round or, before it begins, has rolled initiative."""
    hits: tuple[Step, ...] = ()
    """The hits of an attack on several that are still to be dodged or taken, after `blow`."""

    def __repr__(self) -> str:
        heroes, foes = len(self.standing("heroes")), len(self.standing("foes"))
        return f"<Fight round {self.round}, {self.phase}: {heroes} standing against {foes}>"

    @classmethod
    def start(
        cls,
        rules: Edition,
        heroes: Iterable[Character | Fighter],
        foes: Iterable[Character | Fighter],
    ) -> Fight:
        """A fight at its first roll, which is initiative unless the rules settle that."""
        ours, theirs = ([_as_fighter(each, rules) for each in side] for side in (heroes, foes))
        sides: list[Side] = ["heroes" for _ in ours]
        sides.extend("foes" for _ in theirs)
        fight = cls(rules, (*ours, *theirs), tuple(sides))
        if fight.winner:
            raise IllegalError("A fight needs someone standing on each side. Add or heal someone.")
        may_open = tuple(who for who in fight.standing("heroes") if not fight.fighters[who].ally)
        if rules.initiative == "task":
            fight = replace(fight, waiting=may_open)
        elif rules.initiative == "heroes":
            fight = replace(fight, quick=may_open)
        return fight.settled()

    def stands(self, who: int) -> bool:
        return self.fighters[who].health > 0 and who not in self.gone

    def standing(self, side: Side) -> tuple[int, ...]:
        """Who is still in the fight on one side, in listed order."""
        return tuple(who for who, its in enumerate(self.sides) if its == side and self.stands(who))

    def enemies(self, who: int) -> tuple[int, ...]:
        return self.standing("foes" if self.sides[who] == "heroes" else "heroes")

    @property
    def winner(self) -> Side | None:
        if not self._anyone_stands("heroes"):
            return "foes"
        if not self._anyone_stands("foes"):
            return "heroes"
        return None

    def dodges_left(self, who: int) -> int:
        return self.rules.dodges - self.dodged.count(who)

    def due(
        self, who: int | None = None, against: int | None = None, target: int | None = None
    ) -> Step:
        """The roll that is due. Left alone, the first who may act attacks the first enemy."""
        step = self.blow or self._turn(who, against)
        if who not in (None, step.who):
            raise IllegalError(f"{self.fighters[step.who].name} must roll {step.kind} first.")
        return step if target is None else replace(step, target=target)

    def attack_on(self, who: int, targets: Sequence[int]) -> Step:
        """One attack on one or several. Unlike with `due`, they may be on either side."""
        step = self.due(who)
        if step.kind != "attack":
            raise IllegalError(f"{self.fighters[who].name}'s next roll is {step.kind}.")
        if not targets or who in targets or len(set(targets)) < len(targets):
            raise IllegalError("An attack is on someone else, and on each of them once.")
        for target in targets:
            self._check_target(target)
        return replace(step, against=targets[0], also=tuple(targets[1:]))

    def legal_steps(self, who: int | None = None) -> list[Step]:
        """Every roll that may be made now, by anyone or by `who`, with their usual trait."""
        if self.blow:
            return [self.blow] if who in (None, self.blow.who) else []
        able = [each for each in self.waiting if who in (None, each)]
        if self.phase == "initiative":
            return [self._turn(each, None) for each in able]
        return [self._turn(each, enemy) for each in able for enemy in self.enemies(each)]

    def is_due(self, step: Step) -> bool:
        """Whether a step that was due at an earlier moment still is."""
        try:
            if step.kind == "attack" and step.against is not None:
                self.attack_on(step.who, (step.against, *step.also))
                return True
            return step == self.due(step.who, step.against, step.target)
        except IllegalError:
            return False

    def judge(self, step: Step, faces: Sequence[int]) -> Roll:
        """The task roll that some faces make for a step other than damage."""
        if len(faces) != self.rules.dice:
            raise IllegalError(f"The {step.kind} roll needs {NUMBER_WORDS[self.rules.dice]} dice.")
        return self.rules.against(step.target).outcomes.resolve(faces)

    def damage(self, step: Step, faces: Sequence[int]) -> int:
        """What a hit does: one die or the hit's value, plus the weapon, less the armor."""
        if len(faces) != len(step.die_sizes) or step.kind != "damage" or step.against is None:
            needed = "one die" if step.value is None else "no die, as it comes from the hit"
            raise IllegalError(f"The damage roll needs {needed}.")
        die = self.rules.damage_die
        rolled = die.count(die.check(faces[0])) if step.value is None else step.value
        return damage_done(self.rules, rolled, self.fighters[step.who], self.fighters[step.against])

    def throws(self, step: Step) -> list[tuple[tuple[int, ...], int]]:
        """Faces for each way that a step can end, and how many of its throws end like them."""
        if step.kind != "damage":
            counted = self.rules.against(step.target).outcomes.counted
            return [(roll.faces, ways) for roll, ways in counted]
        every_throw = product(*(range(1, size + 1) for size in step.die_sizes))
        return [(faces, 1) for faces in every_throw]

    def after(self, step: Step, faces: Sequence[int]) -> Fight:
        """The fight once the step that is due has rolled these faces."""
        if not self.is_due(step):
            raise IllegalError(f"That {step.kind} roll is not due. Ask `due()` for the next step.")
        who, against = step.who, step.against
        if against is None:
            won = (who,) if self.judge(step, faces).success else ()
            return replace(self, quick=self.quick + won).skip(who)
        if step.kind == "damage":
            health = self.fighters[against].health - self.damage(step, faces)
            return replace(self, blow=None).change(against, health=max(health, 0))
        roll = self.judge(step, faces)
        if step.kind == "dodge":
            blow = None if roll.success else self._step("damage", against, who, value=step.value)
            return replace(self, dodged=(*self.dodged, who), blow=blow).settled()
        targets = (against, *step.also) if roll.success else ()
        value = roll.value if self.rules.damage == "value" else None
        hits = tuple(self._step("attack", who, target, value=value) for target in targets)
        return replace(self, hits=hits)._end_turn(who)

    def skip(self, who: int) -> Fight:
        """Spend a turn on something else, give up initiative, or take a hit without dodging."""
        step = self.due(who)
        if step.kind == "dodge" and step.against is not None:
            return replace(self, blow=self._step("damage", step.against, who, value=step.value))
        if step.kind == "damage":
            raise IllegalError("The hit has landed. Roll its damage.")
        return self._end_turn(who)

    def change(self, who: int, **fields: int | str) -> Fight:
        """Change a fighter from outside the rules, as when the GM heals someone."""
        changed = replace(self._fighter(who), **fields)
        fighters = (*self.fighters[:who], changed, *self.fighters[who + 1 :])
        fight = replace(self, fighters=fighters)
        return fight.settled() if self.stands(who) else fight._admit(who)

    def join(self, fighter: Character | Fighter, side: Side) -> Fight:
        """Add a latecomer, who acts as soon as their side does."""
        fighters = (*self.fighters, _as_fighter(fighter, self.rules))
        fight = replace(self, fighters=fighters, sides=(*self.sides, _checked_side(side)))
        return fight._admit(len(self.fighters))

    def leave(self, who: int) -> Fight:
        """Take someone out of the fight unharmed."""
        self._fighter(who)
        return replace(self, gone=(*_without(self.gone, who), who)).settled()

    def rejoin(self, who: int) -> Fight:
        """Bring back someone who left. They still have one turn and their dodges a round."""
        if who not in self.gone:
            raise IllegalError(f"{self._fighter(who).name} has not left the fight.")
        return replace(self, gone=_without(self.gone, who))._admit(who)

    def change_side(self, who: int, side: Side) -> Fight:
        """Move someone to a side. They still have one turn a round."""
        self._fighter(who)
        sides = (*self.sides[:who], _checked_side(side), *self.sides[who + 1 :])
        waiting, quick = _without(self.waiting, who), _without(self.quick, who)
        return replace(self, sides=sides, waiting=waiting, quick=quick)._admit(who)

    def play(self, dice: Dice) -> Iterator[tuple[Fight, Step, tuple[int, ...], Fight]]:
        """Play on with the usual tactics: each step, its faces, and the fight before and after."""
        fight = self
        while not fight.winner:
            step = fight.due()
            faces = step.throw(dice)
            before, fight = fight, fight.after(step, faces)
            yield before, step, faces, fight

    def _step(
        self, kind: Kind, who: int, against: int | None, target: int = 0, value: int | None = None
    ) -> Step:
        """A step that throws the dice of these rules."""
        rules = self.rules
        if kind == "damage":
            return Step(kind, who, against, die_size=len(rules.damage_faces), value=value)
        others = rules.task_die_sizes[1:] if rules.dice > 2 or rules.second_faces else ()
        return Step(kind, who, against, target, (), len(rules.faces), others, value)

    def _anyone_stands(self, side: Side) -> bool:
        return any(its == side and self.stands(who) for who, its in enumerate(self.sides))

    def _end_turn(self, who: int) -> Fight:
        waiting = _without(self.waiting, who)
        return replace(self, waiting=waiting, acted=(*self.acted, who)).settled()

    def _admit(self, who: int) -> Fight:
        """Give someone who has just come in a turn, if their side is acting and they have not."""
        if self.phase == "initiative":
            acts_now = self.sides[who] == "heroes" and not self.fighters[who].ally
        else:
            # The opening turn is only for those who won initiative.
            acts_now = self.sides[who] == self.phase and self.round > 0
        if acts_now and who not in (*self.acted, *self.waiting):
            return replace(self, waiting=(*self.waiting, who)).settled()
        return self.settled()

    def _fighter(self, who: int) -> Fighter:
        """Someone by their index, which is refused if it is not one."""
        if not 0 <= who < len(self.fighters):
            raise IllegalError(
                f"There is no fighter {who}. Give an index from 0 to {len(self.fighters) - 1}."
            )
        return self.fighters[who]

    def _turn(self, who: int | None, against: int | None) -> Step:
        if not self.waiting:
            raise IllegalError("The fight is over.")
        who = self.waiting[0] if who is None else who
        if who not in self.waiting:
            name = self._fighter(who).name
            raise IllegalError(f"It is not {name}'s turn. Wait for the next round.")
        if self.phase == "initiative":
            return self._step("initiative", who, None, self.fighters[who].initiative)
        if against is None:
            against = self.enemies(who)[0]
        self._check_target(against)
        if self.sides[against] == self.sides[who]:
            raise IllegalError("They are on the same side. Pick an enemy, or use `attack_on`.")
        return self._step("attack", who, against, self.fighters[who].attack)

    def _check_target(self, target: int) -> None:
        name = self._fighter(target).name
        if not self.stands(target):
            raise IllegalError(f"{name} is out or gone. Pick someone who is still standing.")

    def settled(self) -> Fight:
        """Drop whoever can no longer act, and go on when a phase has nobody left."""
        waiting = tuple(filter(self.stands, self.waiting))
        fight = replace(self, waiting=waiting)
        if self.blow and self._both_stand(self.blow):
            return fight
        fight = replace(fight, blow=None)
        if fight.winner:
            return replace(fight, waiting=(), hits=())
        if self.hits:
            return fight._next_hit().settled()
        return fight if waiting else fight._next_phase().settled()

    def _both_stand(self, step: Step) -> bool:
        return step.against is not None and self.stands(step.who) and self.stands(step.against)

    def _next_hit(self) -> Fight:
        attacker, defender, value = self.hits[0].who, self.hits[0].against, self.hits[0].value
        assert defender is not None
        if self.dodges_left(defender) > 0:
            blow = self._step("dodge", defender, attacker, self.fighters[defender].defense, value)
        else:
            blow = self._step("damage", attacker, defender, value=value)
        return replace(self, blow=blow, hits=self.hits[1:])

    def _next_phase(self) -> Fight:
        if self.phase == "initiative":
            opening = tuple(sorted(self.quick))
            return replace(self, phase="heroes", waiting=opening, quick=(), acted=())
        if self.phase == "foes":
            acted = set(self.acted)
            fresh = tuple(who for who in self.standing("heroes") if who not in acted)
            return replace(self, phase="heroes", waiting=fresh)
        foes = self.standing("foes")
        return replace(self, round=self.round + 1, phase="foes", waiting=foes, dodged=(), acted=())


def _checked_side(side: Side) -> Side:
    if side not in SIDES:
        raise IllegalError(f'The sides are "heroes" and "foes", not {side!r}.')
    return side


def _as_fighter(someone: Character | Fighter, rules: Edition) -> Fighter:
    return someone if isinstance(someone, Fighter) else Fighter.of(someone, rules)


def _without(people: tuple[int, ...], who: int) -> tuple[int, ...]:
    if who not in people:
        return people
    place = people.index(who)
    return people[:place] + people[place + 1 :]
