"""Changing and looking after heroes and foes."""

from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from highfive import limits
from highfive.adventures.secrets import for_players
from highfive.errors import IllegalError
from highfive.facts import cast as facts
from highfive.fields import about
from highfive.game.actions.base import (
    Action,
    GmAction,
    Id,
    Label,
    Name,
    PictureId,
    Points,
    Several,
    SharedAction,
    Someone,
)
from highfive.game.cast import fitting, recovery, roster
from highfive.game.draft import GameDraft
from highfive.game.errors import ForbiddenError, StaleError
from highfive.game.fight import combat
from highfive.game.prep import people, staging
from highfive.game.records import GmNote, Member, Presence, as_named
from highfive.rules import advance, names
from highfive.rules.character import Character, label
from highfive.text import quote, tidy, tidy_lines

Adjustable = Literal["health", "karma", "xp"]
_ADJUSTABLE: tuple[Adjustable, ...] = get_args(Adjustable)


class Edit(Action, kw_only=True):
    """Replace a sheet. Karma and XP stay. `revision` guards against overwriting another's edit."""

    sheet: Character
    who: Someone | None = None
    revision: Id | None = None

    def run(self, game: GameDraft) -> None:
        old = game.actor(self.who)
        if self.revision not in (None, old.revision):
            raise StaleError("Someone changed this sheet while you were editing. Open it again.")
        fitted = fitting.fit([self.sheet], game.rules)
        game.notices.extend(fitted.notices)
        new = roster.replace_sheet(game, old, fitted.sheets[0])
        game.tell(_edited(game, old, new))


class SetPortrait(Action, kw_only=True):
    """Give a character a portrait or, without `picture`, take it away."""

    who: Someone | None = None
    picture: PictureId | None = None

    def pictures(self) -> list[str]:
        return [self.picture] if self.picture else []

    def run(self, game: GameDraft) -> None:
        member = game.actor(self.who)
        if member.portrait == self.picture:
            raise IllegalError("That changes nothing.")
        game.put(f"member:{member.id}", replace(member, portrait=self.picture))
        game.tell(facts.PortraitChanged(member.who, removed=self.picture is None))


class RaiseTrait(Action, kw_only=True):
    """Spend XP on one rung of a trait or of Hit Points, or on a new trait."""

    trait: Name
    who: Someone | None = None
    new: Annotated[
        bool, about("Learn a trait of this name, even if it matches part of another's.")
    ] = False
    price: Annotated[Points | None, about("The price as the sender saw it.")] = None

    def run(self, game: GameDraft) -> None:
        member, rules = game.actor(self.who), game.rules
        bought = advance.raise_of(rules, member.sheet, self.trait, new=self.new)
        name, price = bought.name, bought.target
        if self.price not in (None, price):
            raise StaleError(f"{name} has changed, and now costs {price} XP to raise. Look again.")
        raised = advance.raise_trait(rules, game.character(member), self.trait, new=self.new)
        gain = raised.full_health(rules) - member.sheet.full_health(rules)
        health = min(game.status(member.id).health + gain, limits.HEALTH)
        roster.replace_sheet(game, member, fitting.fit([raised], rules).sheets[0])
        game.update(member.id, xp=raised.xp, health=health)
        game.tell(facts.TraitRaised(member.who, name, price))


class Adjust(SharedAction, kw_only=True):
    """Set someone's health, Karma, XP or note. `was` holds the values that the sender saw."""

    who: Someone
    health: Points | None = None
    karma: Points | None = None
    xp: Points | None = None
    note: Label | None = None
    was: dict[Adjustable, int] = {}  # noqa: RUF012

    def run(self, game: GameDraft) -> None:
        member = game.find(self.who)
        if not (game.seat.gm or member.hero):
            # A refusal would tell of numbers that players may not know.
            raise ForbiddenError("Players set only a hero's numbers. Harm or heal the others.")
        status, changes = game.status(member.id), []
        for number in _ADJUSTABLE:
            before, after = getattr(status, number), getattr(self, number)
            if after is not None and self.was.get(number, before) != before:
                raise StaleError(
                    f"{member.name}'s {label(number)} has just changed to {before}. Look again."
                )
            if after not in (None, before):
                changes.append(facts.NumberChange(number, before, after))
        note = status.note if self.note is None else _without_secrets(game, member, self.note)
        if not (changes or game.facts) and note == status.note:
            raise IllegalError("That changes nothing.")
        numbers = {change.number: change.after for change in changes}
        if changes:
            game.tell(facts.NumbersChanged(member.who, tuple(changes)))
        combat.set_health(game, member, numbers.pop("health", status.health))
        game.update(member.id, note=note, **numbers)
        if note != status.note:
            game.tell(facts.NoteChanged(member.who, status.note, note))


class SetGmNote(GmAction, kw_only=True):
    """Write what only the GM knows of someone, who may be only in the prep as yet."""

    who: Name
    text: Annotated[str, Meta(max_length=limits.TEXT)]
    was: Annotated[str | None, about("The note as the sender saw it.")] = None

    def run(self, game: GameDraft) -> None:
        member, text = self._member(game), tidy_lines(self.text)
        if self.was not in (None, game.gm_note(member.id)):
            raise StaleError("That note was changed elsewhere. Save again to replace it.")
        if text == game.gm_note(member.id):
            raise IllegalError("That changes nothing.")
        game.put(f"gm-note:{member.id}", GmNote(text) if text else None)
        game.tell(facts.GmNoteChanged(member.who))

    def _member(self, game: GameDraft) -> Member:
        if member := game.member(self.who):
            return member
        person = names.find(self.who, people.everyone(game))
        if person is None:
            return game.find(self.who)
        return person.member or staging.add_unseen(game, person.part, person.sheet)


class HealAll(SharedAction, kw_only=True):
    """Bring every hero, or else those named, back to full health."""

    who: Several | None = None

    def run(self, game: GameDraft) -> None:
        members = game.heroes() if self.who is None else game.find_some(self.who)
        for member in members:
            recovery.heal_fully(game, member)
        if self.who is None:
            game.tell(facts.EveryoneHealed())
        else:
            game.tell(facts.Healed(as_named(members)))


class SetAway(SharedAction, kw_only=True):
    """Say that heroes are away tonight or, with `away` false, here even without a phone."""

    who: Several
    away: bool = True

    def run(self, game: GameDraft) -> None:
        heroes = game.find_some(self.who)
        if not all(member.hero for member in heroes):
            raise IllegalError("Only heroes are here or away. Keep the others for later instead.")
        game.tell(facts.PresenceChanged(as_named(heroes), self.away))
        if self.away:
            roster.take_out_of_play(game, heroes)
        for hero in heroes:
            game.put(f"presence:{hero.id}", Presence(self.away))


class AwardXp(SharedAction, kw_only=True):
    """Give XP to every hero who is not away, or to those named."""

    xp: Annotated[int, Meta(ge=1, le=limits.POINTS)]
    who: Several | None = None

    def run(self, game: GameDraft) -> None:
        members = game.heroes_on_call() if self.who is None else game.find_some(self.who)
        if not members or not all(member.hero for member in members):
            raise IllegalError("XP goes to heroes. Pick at least one, and no foes.")
        for member in members:
            total = game.status(member.id).xp + self.xp
            if total > limits.POINTS:
                raise IllegalError(f"{member.name} would pass {limits.POINTS:,} XP. Give less.")
            game.update(member.id, xp=total)
        game.tell(facts.XpAwarded(as_named(members), self.xp))


def _without_secrets(game: GameDraft, member: Member, note: str) -> str:
    """A note for players. What the GM has marked as secret in it joins their own note."""
    hidden: list[str] = []
    shown = for_players(note, hidden) if game.seat.gm else note
    if hidden:
        own = "\n".join(filter(None, [game.gm_note(member.id), *hidden]))
        game.put(f"gm-note:{member.id}", GmNote(own))
        game.notices.append(f"Players will not get {quote(hidden[0])}. It is in your own note.")
        game.tell(facts.GmNoteChanged(member.who))
    return tidy(shown)


def _edited(game: GameDraft, old: Member, new: Member) -> facts.SheetEdited:
    """The fact of an edit. It lists every change, so that nobody quietly gains a star."""
    before, after = old.sheet, new.sheet
    was = {trait.name: trait.target for trait in before.traits}
    now = {trait.name: trait.target for trait in after.traits}
    traits = [facts.TraitChange(name, was.get(name, 0), now.get(name, 0)) for name in was | now]
    numbers = [
        facts.NumberChange("health", before.full_health(game.rules), after.full_health(game.rules)),
        facts.NumberChange("weapon", before.weapon, after.weapon),
        facts.NumberChange("armor", before.armor, after.armor),
    ]
    return facts.SheetEdited(
        game.seat.name,
        new.who,
        old_name="" if old.name == new.name else old.name,
        traits=tuple(change for change in traits if change.before != change.after),
        numbers=tuple(change for change in numbers if change.before != change.after),
        uses=tuple(pair for pair in after.uses.items() if pair not in before.uses.items()),
    )
