"""The last stage: each rating is read under the chosen rules, and the characters are made.

Players see a foe's name, so stats are cut from it here, whatever the earlier stages made of it.
"""

import re
from typing import NamedTuple

from msgspec import structs

from highfive import limits
from highfive.errors import HighFiveError, LimitError, RatingError, SheetError
from highfive.rules import ratings
from highfive.rules.character import (
    NUMBERS,
    ROLE_OF,
    Character,
    Role,
    Trait,
    check_name,
    check_number,
    check_text,
    checked,
    label,
)
from highfive.rules.edition import Edition
from highfive.rules.names import Namer
from highfive.sheets.blocks import Block, Doubt, Item, Placed
from highfive.sheets.guess import advice, marks
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.guess.meaning import lists, names
from highfive.sheets.guess.outline import CharacterLines, SheetLayout
from highfive.sheets.markup import shape
from highfive.sheets.sheet import UNNAMED, Notice, check_count, named_apart
from highfive.text import fold, quote, regex

_DAMAGE = regex(r"(damage):? \+?\d\d?", re.IGNORECASE)
_WHOLE_NUMBER = regex(r"(?:(\d{1,9})/)?([+-]?\d{1,9})(?:[.,]00?)?")


class UnknownRatingError(SheetError):
    """A rating that these rules lack, and others may have."""


class _Stated(NamedTuple):
    value: int
    item: Item
    block: Block


def characters(
    outline: SheetLayout, rules: Edition, foes: bool, notices: list[Notice]
) -> list[Character]:
    """Everyone on the sheet, with copies numbered. What was assumed is added to `notices`."""
    everyone = outline.characters
    if not everyone:
        raise SheetError(
            "No character was found. Put a name on one line and traits under it, such as "
            '"Attack ★★", or give a spreadsheet a column headed Name.'
        )
    check_count(sum(owner.copies or 1 for owner in everyone))
    if sum((owner.copies or 1) * _size(owner) for owner in everyone) > limits.SHEET_BYTES * 2:
        raise LimitError("With all its copies the sheet is too large. Make fewer.")
    namer = Namer()
    made = []
    for owner in everyone:
        if owner.copies == 0:
            raise owner.block.refusal("x0 makes nobody. Give 1 or more.")
        character = _Builder(owner, rules, foes and marks.could_be_foe(owner.name), notices).build()
        made += named_apart(character, owner.copies or 1, namer, owner.block.number, notices)
    return made


def _size(owner: CharacterLines) -> int:
    said = (placed.item for placed in owner.placed)
    return sum(len(item.key) + len(item.value) + len(item.description) for item in said)


class _Builder:
    """Gathers one character."""

    def __init__(
        self, owner: CharacterLines, rules: Edition, foe: bool, notices: list[Notice]
    ) -> None:
        self.owner, self.rules, self.foe, self.notices = owner, rules, foe, notices
        self.traits: dict[str, Trait] = {}
        self.latest: str | None = None
        self.numbers: dict[str, _Stated] = {}
        self.uses: dict[Role, str] = {}
        self.concept = ""
        self.notes: list[str] = []
        self.said: dict[tuple[str, str], tuple[object, int]] = {}
        """The first value that was given to each subject, and its line."""

    def build(self) -> Character:
        owner = self.owner
        name = self._name()
        # A pointer may come before the trait that it points at.
        for placed in sorted(owner.placed, key=lambda each: each.item.kind == "pointer"):
            self._take_or_refuse(placed)
        full_health = self._health()
        others = {
            field: stated.value for field, stated in self.numbers.items() if "health" not in field
        }
        traits, notes = tuple(self.traits.values()), tuple(self.notes)
        character = Character(name, traits, self.concept, full_health, uses=self.uses, notes=notes)
        try:
            character = checked(character.replace(**others), self.rules)
        except SheetError as error:
            raise SheetError(f"Line {owner.block.number}: {error}", owner.block.number) from None
        if self._needs_attack(character) and not character.fight_trait("attack"):
            self.notices.append(advice.no_attack(character, owner.block))
        return character

    def _needs_attack(self, character: Character) -> bool:
        """One line with a count or fighting stats is how foes are written, whoever reads it."""
        owner = self.owner
        if marks.bare_name(owner.name)[1] == "bystanders":
            return False
        has_stats = owner.copies or character.health or character.weapon or character.armor
        could_attack = any(trait.target > 0 for trait in character.traits)
        return self.foe or bool(owner.one_line and has_stats and could_attack)

    def _name(self) -> str:
        """Everyone sees a name, so stats that could not be read are cut from it."""
        name, block = self.owner.name, self.owner.block
        if self.owner.literal:
            return name
        start = names.start_of_secrets(name)
        aside = re.search(r"[(\[]([^][()]++)[)\]]$", name)
        if start is None and self.foe and aside:
            start = aside.start() if any(item.is_data for item in lists.read(aside[1])) else None
        if start is None:
            return self._without_facts(name)
        kept = re.split(r"[,;:(\[]| -+ ", name[:start])[0].strip()
        cut = name[len(kept) :].strip(",;:- ")
        self.notes.append(cut)
        self._doubt(
            block,
            f"{quote(cut)} looks like stats, so it is kept as a note and not in the name. Give "
            'stats after a colon, as in "Orc: Attack ★★, Health 6".',
        )
        return kept or UNNAMED

    def _without_facts(self, typed: str) -> str:
        name, facts = names.without_facts(typed)
        if not facts:
            return name
        self.notes.append(facts)
        label, colon, _ = shape(facts).partition(":")
        if colon and fold(label) not in words.FACTS | words.DETAILS:
            text = f"{quote(facts)} is kept as a note. If it is part of the name, drop the colon."
            self._doubt(self.owner.block, text)
        return name

    def _doubt(self, block: Block, text: str, old: str = "", new: str = "") -> None:
        self.notices.append(block.notice(Doubt(text, old, new)))

    def _take_or_refuse(self, placed: Placed) -> None:
        item, block = placed.item, placed.block
        try:
            self._take(placed)
        except RatingError as error:
            refusal = advice.misfit(item, block, self.rules, error)
            if advice.label_for(item):
                raise refusal from None
            raise UnknownRatingError(str(refusal), refusal.line, refusal.fix) from None
        except LimitError as error:
            raise LimitError(block.refusal(error)) from None
        except HighFiveError as error:
            source = f"{item.key}: {item.value}" if block.settled else ""
            raise block.refusal(error, source) from None

    def _take(self, placed: Placed) -> None:
        item = placed.item
        if item.kind == "trait":
            self._take_trait(placed)
        elif item.kind == "number":
            self._take_number(placed, item.subject[1])
        elif item.kind == "pointer":
            self._take_pointer(placed)
        elif item.kind == "description" and self.latest is not None:
            self._describe(self.latest, item.value)
        elif item.kind in ("concept", "description") and not self.concept:
            self.concept = item.value
        elif item.kind == "title":
            self.notes.append(f"Title: {item.value}")
        else:
            self._take_note(placed)

    def _take_note(self, placed: Placed) -> None:
        item, block = placed.item, placed.block
        self.notes.append(item.value)
        if item.kind == "unread":
            self.notices.append(advice.not_understood(item, block))
        elif (damage := _DAMAGE.fullmatch(item.value)) and not self._states("weapon"):
            text = f"{quote(damage[1])} is kept as a note. Did you mean Weapon?"
            self._doubt(block.header or block, text, damage[1], "Weapon")

    def _states(self, label: str) -> bool:
        """Whether the sheet gives this stat or fight trait under its proper label."""
        for kind, key in self.owner.subjects:
            if (kind == "number" and key.endswith(label)) or ROLE_OF.get(key) == label:
                return True
        return False

    def _take_trait(self, placed: Placed) -> None:
        item, block = placed.item, placed.block
        key = fold(item.key)
        if self._is_beside_health(item):
            self._take_number(placed, "full health" if key.startswith("max") else "current health")
            return
        meant = advice.label_for(item)
        if meant and self._states(meant.lower()):
            meant = None
        try:
            target = ratings.parse_trait(self.rules, item.value)
        except RatingError:
            if not self._take_misfit(placed, meant):
                raise
            return
        self._once(placed, item.subject, target)
        name = check_name(item.key, "The trait's name")
        self.traits.setdefault(key, Trait(name, target, marked=item.marked))
        self.latest = key
        self._describe(key, item.description)
        notice = advice.slip(item, block, meant) if meant else advice.odd_trait(item, block)
        self.notices += filter(None, (notice, advice.no_weakness(item, block, self.rules)))

    def _is_beside_health(self, trait: Item) -> bool:
        """Whether a trait is really a kind of health, as is the Max of `HP 9, Max 12`."""
        if trait.literal or trait.written:
            return False
        if fold(trait.key) not in words.BESIDE_HEALTH or not trait.value.isdecimal():
            return False
        both = {("trait", "max"), ("trait", "current")} <= self.owner.subjects
        return both or self._states("health")

    def _take_misfit(self, placed: Placed, meant: str | None) -> bool:
        """Take a trait that has no proper rating for something else, if it plainly is."""
        item, block = placed.item, placed.block
        if meant == "Health" and _WHOLE_NUMBER.fullmatch(item.value):
            self._take_number(placed, "health")
            line, offer = advice.as_label(item, block, meant)
            text = f"{quote(item.key)} is taken as health. {offer.text}"
            self._doubt(line, text, offer.old, offer.new)
            return True
        if not item.optional:
            return False
        note = f"{item.key}: {item.value}"
        self.notes.append(note)
        offer = Doubt("For a trait, give a rating such as 2.")
        if meant and meant.lower() in NUMBERS:
            _, offer = advice.as_label(item, block, meant)
        text = f"{quote(note)} is no rating in {self.rules.name}, so it is kept as a note."
        self._doubt(block, f"{text} {offer.text}", offer.old, offer.new)
        return True

    def _take_pointer(self, placed: Placed) -> None:
        item = placed.item
        if fold(item.value) in self.traits:
            self._once(placed, item.subject, fold(item.value))
            self.uses[ROLE_OF[item.key]] = item.value
            return
        note = f"{item.key.title()}: {item.value}"
        self.notes.append(note)
        self._doubt(
            placed.block,
            f"{quote(note)} was not understood, and is kept as a note. "
            f"Name one of the character's traits, or give a rating: {item.key.title()} ★★.",
        )

    def _describe(self, key: str, more: str) -> None:
        if more:
            trait = self.traits[key]
            whole = check_text(f"{trait.description} {more}", "The description")
            self.traits[key] = structs.replace(trait, description=whole)

    def _once(self, placed: Placed, subject: tuple[str, str], value: object) -> None:
        """Refuse a second value for a subject, unless it is the same as the first."""
        before, line = self.said.setdefault(subject, (value, placed.block.number))
        if before != value:
            raise SheetError(
                f"Line {line} already gives {placed.item.key} a different rating. Keep one, or put "
                "a name above this line if another character starts here."
            )

    def _take_number(self, placed: Placed, subject: str) -> None:
        item, field = placed.item, subject.split()[-1]
        typed = item.value.replace(" ", "")
        found = _WHOLE_NUMBER.fullmatch(typed)
        if not found or (found[1] and field != "health"):
            raise SheetError(f"{label(field)} is a plain whole number, such as {label(field)} 2.")
        value = int(found[2])
        if found[1]:
            left, value = sorted((int(found[1]), value))
            subject = "full health"
            if left != value:
                self.notes.append(f"Health was {left}/{value}")
                text = f"Full health is taken as {value}. If it is not, give one number."
                self._doubt(placed.block, text)
        if field != "health":
            check_number(field, value)
        self._once(placed, ("number", subject), value)
        self.numbers[subject] = _Stated(value, placed.item, placed.block)

    def _health(self) -> int | None:
        """Full health, from whichever of full, current and plain health the sheet gives."""
        plain, current = self.numbers.get("health"), self.numbers.get("current health")
        full = self.numbers.get("full health") or plain
        if full and plain and plain.value != full.value:
            self.notes.append(f"Health was {plain.value}/{full.value}")
            text = (
                f"Full health is taken as {full.value}, and this as what is left of it. "
                f'To be sure, write "Current {plain.item.key}".'
            )
            if plain.block.header:
                text = "The column of full health is taken, and the other is kept as a note."
            self._doubt(plain.block.header or plain.block, text)
        elif current:
            self.notes.append(note := f"{current.item.key}: {current.value}")
            if not full:
                advice = 'For full health, add "Health" and a number.'
                self._doubt(current.block, f"{quote(note)} is kept as a note. {advice}")
        if full is None:
            return None
        try:
            return check_number("health", self._with_hit_points(full))
        except SheetError as error:
            raise full.block.refusal(error) from None

    def _with_hit_points(self, full: _Stated) -> int:
        """Where Hit Points are a trait that adds to health, a small number could be either."""
        (value, item, block), rules, label = full, self.rules, fold(full.item.key)
        if not rules.hit_points or label not in words.HIT_POINTS or value >= rules.health:
            return value
        if self.owner.one_line and not label.startswith("hit"):
            return value
        added = rules.health + value
        targets = sorted([value, *(trait.target for trait in self.traits.values())])
        if value <= 0 or targets == sorted(rules.starting_traits):
            taken, other = added, value
            text = f"is taken as a starting trait, so health is {rules.health} + {value} = {added}."
            advice = f'If it is the total, write "Health {value}".'
        else:
            taken, other = value, added
            text = f"is taken as the total, so health is {value}."
            advice = f'If it is the trait, which adds to {rules.health}, write "Health {added}".'
        if other <= 0:
            advice = f'To be sure, write "Health {added}".'
        old = item.source if other > 0 and item.key in item.source else ""
        what = quote(f"{item.key} {value}")
        self._doubt(block, f"{what} {text} {advice}", old, f"Health {other}")
        return taken
