"""A hero or a foe, as a sheet describes them."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from highfive import limits
from highfive.errors import LimitError, RatingError, SheetError
from highfive.fields import about
from highfive.rules import names, ratings
from highfive.rules.edition import Edition
from highfive.rules.record import Record, hash_of_contents
from highfive.text import fold, listed, quote, tidy

Role = Literal["attack", "defense", "initiative"]
ROLES: tuple[Role, ...] = get_args(Role)
ROLE_OF: dict[str, Role] = {
    "attack": "attack",
    "defense": "defense",
    "defence": "defense",
    "defend": "defense",
    "dodge": "defense",
    "initiative": "initiative",
    "atk": "attack",
    "def": "defense",
    "init": "initiative",
}
NUMBERS = {
    "health": (1, limits.HEALTH),
    "weapon": (-limits.GEAR, limits.GEAR),
    "armor": (0, limits.GEAR),
    "karma": (0, limits.POINTS),
    "xp": (0, limits.POINTS),
}


class Trait(Record, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something exceptional about a character."""

    name: str
    target: int
    description: str = ""
    marked: Annotated[bool, about("Whether the sheet puts a footnote mark on it.")] = False


# `dict=True` makes room for the cached look-ups. They are not fields, and are never stored.
class Character(Record, frozen=True, omit_defaults=True, forbid_unknown_fields=True, dict=True):
    """A sheet's contents. Ratings are held as targets, whatever the edition calls them."""

    name: str
    traits: tuple[Trait, ...] = ()
    concept: str = ""
    health: Annotated[int | None, about("Full health, or None to take the edition's.")] = None
    weapon: int = 0
    armor: int = 0
    karma: int = 0
    xp: int = 0
    uses: Annotated[
        dict[Role, str],
        about("The traits that the sheet points at for fights: `Attack: Swordplay`."),
    ] = {}  # noqa: RUF012
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        traits = listed((f"{trait.name} {trait.target}" for trait in self.traits), most=3)
        return f"<Character {self.name}: {traits or 'no traits'}>"

    def __hash__(self) -> int:
        return hash_of_contents(self)

    def trait(self, name: str) -> Trait | None:
        """The trait that someone means by `name`, or None if it is unlisted."""
        found = self.named(name)
        if found is None and (role := ROLE_OF.get(fold(name))):
            found = self.fight_trait(role)
        return found or names.find(name, self.traits)

    def named(self, name: str) -> Trait | None:
        """The trait with this whole name."""
        return self._by_name.get(fold(name))

    def target(self, name: str) -> int:
        """A trait's target. Whatever a sheet does not list is 0."""
        return target_of(self.trait(name))

    def fight_trait(self, role: Role) -> Trait | None:
        """The trait that a fight uses for attack, defense or initiative."""
        if role in self.uses:
            return self.named(self.uses[role])
        return self._by_role.get(role)

    def fight_targets(self) -> dict[Role, int]:
        return {role: target_of(self.fight_trait(role)) for role in ROLES}

    @property
    def has_numbers(self) -> bool:
        """Whether there is more to them than a name and words."""
        return bool(self.traits or self.weapon or self.armor) or self.health is not None

    def full_health(self, rules: Edition) -> int:
        return rules.health if self.health is None else self.health

    @cached_property
    def _by_name(self) -> dict[str, Trait]:
        """Each trait under its folded name."""
        found: dict[str, Trait] = {}
        for trait in self.traits:
            found.setdefault(fold(trait.name), trait)
        return found

    @cached_property
    def _by_role(self) -> dict[Role, Trait]:
        """The traits that are named for a role: `Dodge` or, failing that, `Dodge (shield)`."""
        without_brackets: dict[str, Trait] = {}
        for name, trait in self._by_name.items():
            without_brackets.setdefault(name.partition(" (")[0], trait)
        found: dict[Role, Trait] = {}
        for name, role in ROLE_OF.items():
            if name in without_brackets:
                found.setdefault(role, self._by_name.get(name, without_brackets[name]))
        return found


def target_of(trait: Trait | None) -> int:
    """Whatever a sheet does not list is 0."""
    return trait.target if trait else 0


def check_number(field: str, value: int) -> int:
    """Refuse health, gear or points outside their range."""
    least, most = NUMBERS[field]
    if not least <= value <= most:
        raise SheetError(f"{label(field)} must be a whole number from {least} to {most:,}.")
    return value


def label(field: str) -> str:
    """A numeric field's name as a sheet writes it."""
    return "XP" if field == "xp" else field.title()


def check_text(text: str, what: str, most: int = limits.TEXT) -> str:
    """Tidy text, refused if it is too long."""
    clean = tidy(text)
    if len(clean) > most:
        raise LimitError(f"{what} {quote(text, 30)} is over {most:,} characters. Shorten it.")
    return clean


def check_name(text: str, what: str) -> str:
    """A tidy name, refused if it is empty or too long."""
    name = check_text(text, what, limits.NAME)
    if not name:
        raise SheetError(f"{what} is empty. Type one.")
    return name


def checked(character: Character, rules: Edition) -> Character:
    """The character with tidy text, refused if it breaks a limit or does not fit the edition."""
    name = check_name(character.name, "The name")
    for things, most, what in (
        (character.traits, limits.TRAITS, "traits"),
        (character.notes, limits.NOTES, "notes"),
    ):
        if len(things) > most:
            raise LimitError(f"{name} has more than {most} {what}. Remove some.")
    for field in NUMBERS:
        if (value := getattr(character, field)) is not None:
            check_number(field, value)
    traits: dict[str, Trait] = {}
    for trait in character.traits:
        trait_name = check_name(trait.name, "The trait's name")
        try:
            ratings.check_trait(rules, trait.target)
        except RatingError as error:
            raise SheetError(f"{name}, {trait_name}: {error}") from None
        if fold(trait_name) in traits:
            raise SheetError(f"{name} has {quote(trait_name)} twice. Remove or rename one.")
        description = check_text(trait.description, "The description")
        traits[fold(trait_name)] = Trait(trait_name, trait.target, description, trait.marked)
    for role, used in character.uses.items():
        if fold(used) not in traits:
            raise SheetError(
                f"{name} uses {quote(used)} for {role}, but has no such trait. Add it."
            )
    return character.replace(
        name=name,
        traits=tuple(traits.values()),
        concept=check_text(character.concept, "The concept"),
        uses={role: traits[fold(used)].name for role, used in character.uses.items()},
        notes=tuple(filter(None, (check_text(note, "The note") for note in character.notes))),
    )
