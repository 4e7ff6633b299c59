"""The last stage: each rating is read under the chosen rules, and the characters are made.

Players see a foe's name, so stats are cut from it here, whatever the earlier stages made of it.
"""

import re
from collections import Counter
from typing import NamedTuple

from msgspec import structs

from highfive import limits
from highfive.errors import HighFiveError, LimitError, RatingError, SheetError
from highfive.rules import ratings
from highfive.rules.character import (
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
from highfive.sheets.guess.meaning import items, lists, names
from highfive.sheets.guess.outline import CharacterLines, SheetLayout
from highfive.sheets.sheet import UNNAMED, Notice, check_count, named_apart
from highfive.text import fold, quote, regex

_DAMAGE = regex(r"(damage):? \+?\d\d?", re.IGNORECASE)
_MOST_STARS = 6
_RANKED = regex(r"[^:]*\d\)?(?::| -) \D+$")  # Good (3): Lore, Mime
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
        character = _Builder(owner, rules, foes and marks.could_be_foe(owner.name), outline).build()
        made += named_apart(character, owner.copies or 1, namer, owner.block.number, notices)
    return made


def _size(owner: CharacterLines) -> int:
    said = (placed.item for placed in owner.placed)
    return sum(len(item.key) + len(item.value) + len(item.description) for item in said)


class _Builder:
    """Gathers one character."""

    def __init__(
        self, owner: CharacterLines, rules: Edition, foe: bool, outline: SheetLayout
    ) -> None:
        self.owner, self.rules, self.foe, self.outline = owner, rules, foe, outline
        self.rated = [it for it, block in owner.placed if it.kind == "trait" and not block.fixed]
        self.styles = Counter(map(advice.style_of, self.rated))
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
        others = {field: it.value for field, it in self.numbers.items() if "health" not in field}
        traits, notes = tuple(self.traits.values()), tuple(self.notes)
        character = Character(name, traits, self.concept, full_health, uses=self.uses, notes=notes)
        try:
            character = checked(character.replace(**others), self.rules)
        except SheetError as error:
            raise SheetError(f"Line {owner.block.number}: {error}", owner.block.number) from None
        if self._needs_attack(character) and not character.fight_trait("attack"):
            self._doubt(owner.block, advice.no_attack(character, owner.block))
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
            name, facts = names.without_facts(name)
            self.notes += filter(None, [facts])
            return name
        kept = re.split(r"[,;:(\[]| -+ ", name[:start])[0].strip()
        cut = name[len(kept) :].strip(",;:- ")
        self.notes.append(cut)
        text = "looks like stats, so it is kept as a note and not in the name. Give stats after "
        self._doubt(block, Doubt(f'{text}a colon, as in "Orc: Attack ★★, Health 6".', cut))
        return kept or UNNAMED

    def _doubt(self, block: Block, doubt: Doubt | None) -> None:
        if doubt:
            self.outline.doubts.append((block, doubt))

    def _take_or_refuse(self, placed: Placed) -> None:
        item, block = placed
        try:
            self._take(placed)
        except RatingError as error:
            refusal = advice.misfit(item, block, self.rules, error)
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
        item, block = placed
        self.notes.append(item.value)
        damage = item.kind == "note" and _DAMAGE.fullmatch(item.value)
        if damage and not self._states("weapon"):
            text, swap = "is kept as a note. Did you mean Weapon?", ("stat", damage[1], "Weapon")
            self._doubt(block.header or block, Doubt(text, damage[1], swaps=(swap,), sure=True))

    def _states(self, label: str) -> bool:
        """Whether the sheet gives this stat or fight trait under its proper label."""
        subjects = self.owner.subjects
        said = (key if kind == "number" else ROLE_OF.get(key, "") for kind, key in subjects)
        return any(key.endswith(label) for key in said)

    def _take_trait(self, placed: Placed) -> None:
        item, block = placed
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
        if meant:
            self._doubt(*advice.slip(item, block, meant, "a trait"))
        else:
            self._doubt(block, advice.odd_name(item) or self._unlike_the_rest(placed))
        if self.rules.weakness >= 0 and items.is_weakness(item.value):
            lowest = self.rules.format(target)
            what = f"{self.rules.name} has no weakness, so {quote(name)} is taken as {lowest}."
            self._doubt(block, Doubt(f"{what} Rate it so, or give the ladder a rung below 0."))

    def _unlike_the_rest(self, placed: Placed) -> Doubt | None:
        """A number among stars, or a lone bonus, may be gear or a stat in any language."""
        (item, block), styles = placed, self.styles
        if block.items[1:] and len(item.key.split()) > 4 and not (item.literal or block.fixed):
            return Doubt("is taken as the name of one trait.", item.key, "trait note", item)
        style = advice.style_of(item)
        if style in ("stars", "") or item.literal or item.written or block.fixed or block.cells:
            return None
        is_lone_bonus = style == "bonus" and styles[style] <= max(styles["number"], 1)
        after_stars = styles["stars"] >= styles[style] or advice.style_of(self.rated[0]) == "stars"
        if not (after_stars or is_lone_bonus) or item.is_known or _RANKED.match(item.source):
            return None
        kinds = "stat gear trait" if style == "bonus" else "gear trait stat"
        return Doubt("is taken as a trait, though it is unlike the rest.", item.source, kinds, item)

    def _is_beside_health(self, trait: Item) -> bool:
        """Whether a trait is really a kind of health, as is the Max of `HP 9, Max 12`."""
        if trait.literal or trait.written:
            return False
        if fold(trait.key) not in words.BESIDE_HEALTH or not trait.value.isdecimal():
            return False
        both = {("trait", "max"), ("trait", "current")} <= self.owner.subjects
        return both or self._states("health")

    def _take_misfit(self, placed: Placed, meant: str | None) -> bool:
        """Take a trait that has no proper rating for something else, if it likely is."""
        item, block = placed
        if meant == "Health" and _WHOLE_NUMBER.fullmatch(item.value):
            self._take_number(placed, "health")
            self._doubt(*advice.slip(item, block, meant, "health"))
            return True
        if not (item.optional or meant or self._is_no_trait(placed)):
            return False
        note = f"{item.key}: {item.value}" if block.fixed else item.source
        self.notes.append(note)
        self.outline.taken_as[block.number, item] = Item("note", item.source)
        text = f"is kept as a note, as it has no rating of {self.rules.name}."
        doubt = Doubt(text, note, "stat gear note trait", item, code="no_rating")
        self._doubt(*(advice.slip(item, block, meant, "a note") if meant else (block, doubt)))
        return True

    def _is_no_trait(self, placed: Placed) -> bool:
        """A misfit that is like the traits around it is refused, as the edition may be wrong."""
        item, block = placed
        if item.is_known or item.literal or item.written or block.fixed:
            return False
        if len(item.value) > _MOST_STARS and not item.value.strip("★*"):
            return True  # This is an ornament.
        number = advice.number_in(item)
        if number is None or number < 0:
            return False
        ends_list = self.traits and item is self.rated[-1] and not item.source.endswith(")")
        return bool(ends_list or self._unlike_the_rest(placed)) or number > self.rules.highest_trait

    def _take_pointer(self, placed: Placed) -> None:
        item = placed.item
        if item.optional and item.key in self.uses:
            text = f"is not used for {item.key}, as {self.uses[ROLE_OF[item.key]]} is marked first."
            self._doubt(placed.block, Doubt(text, item.value))
            return
        if fold(item.value) in self.traits:
            self._once(placed, item.subject, fold(item.value))
            self.uses[ROLE_OF[item.key]] = item.value
            return
        note = f"{item.key.title()}: {item.value}"
        self.notes.append(note)
        advice = f"Name one of the character's traits, or give a rating: {item.key.title()} ★★."
        text = f"was not understood, and is kept as a note. {advice}"
        self._doubt(placed.block, Doubt(text, note, "note", item))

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
        if field != "health":
            check_number(field, value)
        self._once(placed, ("number", subject), value)
        self.numbers[subject] = _Stated(value, item, placed.block)
        self.outline.taken_as[placed.block.number, item] = structs.replace(item, kind="number")

    def _health(self) -> int | None:
        """Full health, from whichever of full, current and plain health the sheet gives."""
        plain, current = self.numbers.get("health"), self.numbers.get("current health")
        full = self.numbers.get("full health") or plain
        if full and plain and plain.value != full.value:
            self.notes.append(f"Health was {plain.value}/{full.value}")
        elif current:
            self.notes.append(note := f"{current.item.key}: {current.value}")
            if not full:
                text = 'is kept as a note. For full health, add "Health" and a number.'
                self._doubt(current.block, Doubt(text, note))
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
        is_trait = value <= 0 or targets == sorted(rules.starting_traits)
        text = f"is taken as the total, so health is {value}. As a trait it adds to {rules.health}."
        if is_trait:
            text = f"is taken as a starting trait, so health is {rules.health} + {value} = {added}."
        totals = (added, value) if is_trait else (value, added)
        old = item.source if item.key in item.source else ""
        swaps = tuple(("stat", old, f"Health {total}") for total in totals if total > 0)
        self._doubt(block, Doubt(text, f"{item.key} {value}", swaps=swaps))
        return totals[0]
