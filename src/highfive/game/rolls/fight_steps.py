"""Rolling one step of the table's fight."""

from collections.abc import Sequence

from msgspec.structs import replace

from highfive.facts.fights import damage_dealt
from highfive.facts.rolls import RolledStep
from highfive.game.draft import GameDraft
from highfive.game.fight import combat
from highfive.game.records import Purpose
from highfive.game.rolls import rolling
from highfive.rules.character import Role
from highfive.rules.fight import Step

ROLE_FOR: dict[RolledStep, Role] = {
    "initiative": "initiative",
    "attack": "attack",
    "dodge": "defense",
}


def roll_step(
    game: GameDraft,
    step: Step,
    trait: str | None = None,
    modifiers: Sequence[int] = (),
    faces: Sequence[int] | None = None,
) -> None:
    """Roll a step that is due, with the fighter's usual trait unless another is named."""
    if step.kind == "damage":
        _deal_damage(game, step, faces)
        return
    battle, _ = combat.current(game)
    member = game.find(battle.ids[step.who])
    rolling.settle_before_rolling(game, member)
    if trait is None:
        usual = member.sheet.fight_trait(ROLE_FOR[step.kind])
        name, rating = usual.name if usual else "", step.target
    else:
        name, rating = rolling.trait_rating(game, member, trait)
    purpose = Purpose(fight=battle.id, step=step)
    attempt = rolling.Attempt(member.who, rating, modifiers, trait=name, purpose=purpose)
    rolling.roll(game, attempt, faces)


def _deal_damage(game: GameDraft, step: Step, typed: Sequence[int] | None) -> None:
    battle, fight = combat.current(game)
    assert step.against is not None
    attacker, defender = game.find(battle.ids[step.who]), game.find(battle.ids[step.against])
    faces = typed or step.throw(game.dice)
    fact = damage_dealt(fight, step, faces, attacker.who, defender.who)
    game.tell(replace(fact, typed=bool(typed)))
    after = fight.after(step, faces)
    game.update(defender.id, health=after.fighters[step.against].health)
    combat.save(game, after)
