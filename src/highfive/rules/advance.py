"""Making and improving a hero."""

from msgspec import structs

from highfive.errors import IllegalError
from highfive.rules.character import Character, Trait, checked, target_of
from highfive.rules.edition import Edition
from highfive.text import counted

HIT_POINTS = "Hit Points"


def with_hit_points(rules: Edition, character: Character) -> Character:
    """A new hero whose value on Hit Points, where the edition has them, is turned into health."""
    points = character.named(HIT_POINTS) if rules.hit_points else None
    if points is None:
        return character
    traits = tuple(trait for trait in character.traits if trait is not points)
    return structs.replace(character, traits=traits, health=max(rules.health + points.target, 1))


def next_rung(rules: Edition, character: Character, name: str) -> int:
    """The target that raising a trait would give it, which is also the price in XP."""
    now = target_of(character.named(name))
    if now < 0:
        raise IllegalError(f"{name} is a weakness, which cannot be raised. Pick another trait.")
    if now >= rules.highest_trait:
        raise IllegalError(f"{name} is as high as a trait goes. Pick another trait.")
    raised = rules.move(now, 1)[0]
    most = dict(rules.trait_caps).get(raised)
    if most is not None and sum(trait.target == raised for trait in character.traits) >= most:
        raise IllegalError(
            f"A hero has at most {counted(most, 'trait')} at {rules.describe(raised)}. "
            "Pick another trait."
        )
    return raised


def raise_trait(rules: Edition, character: Character, name: str) -> Character:
    """The character with a trait one rung higher, or newly added, and the XP paid."""
    raised = next_rung(rules, character, name)
    if character.xp < raised:
        raise IllegalError(
            f"Raising {name} costs {raised} XP, and {character.name} has {character.xp}. "
            "Earn more first."
        )
    old = character.named(name)
    traits = [structs.replace(t, target=raised) if t is old else t for t in character.traits]
    if old is None:
        traits.append(Trait(name, raised))
    return checked(
        structs.replace(character, traits=tuple(traits), xp=character.xp - raised), rules
    )
