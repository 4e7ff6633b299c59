"""Giving things, handing them over and using them up."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from highfive import limits
from highfive.adventures.loot import loot_in
from highfive.adventures.secrets import for_players
from highfive.errors import HighFiveError, IllegalError, LimitError
from highfive.facts.cast import GearListed, ThingPassed, ThingUsed
from highfive.fields import about
from highfive.game.actions.base import Action, Name, PictureId, SharedAction, Someone
from highfive.game.actions.encounters import unread_notes
from highfive.game.actions.preparing import AnEncounter
from highfive.game.cast import roster
from highfive.game.draft import GameDraft
from highfive.game.errors import StaleError, UnknownError
from highfive.game.prep import prepared
from highfive.game.prep.records import PreparedEncounter
from highfive.game.records import Holding, Member
from highfive.game.state import Game
from highfive.rules import names
from highfive.rules.character import check_name
from highfive.rules.plain_dice import IN_TEXT, PlainDice
from highfive.rules.things import Thing
from highfive.sheets.things import thing_in, things_in_note
from highfive.text import fold, quote, regex, tidy

AThing = Annotated[Name, Meta(description="Its id, or its name.")]
Count = Annotated[int, Meta(ge=1, le=limits.POINTS)]
Words = Annotated[str, Meta(max_length=limits.TEXT)]
_DICE_FIRST = regex(rf"({IN_TEXT}) ")


class Give(SharedAction, kw_only=True):
    """Make a thing, and give it to someone. It joins any just like it that they hold."""

    who: Someone
    name: Name = ""
    line: Annotated[Words, about("Instead of `name`, as typed: `3 knives (Weapon +2)`.")] = ""
    count: Count | None = None
    text: Words = ""
    picture: PictureId | None = None
    weapon: Annotated[int, Meta(ge=-limits.GEAR, le=limits.GEAR)] | None = None
    armor: Annotated[int, Meta(ge=0, le=limits.GEAR)] | None = None
    loot: Annotated[Name | None, about("The name of the loot that this marks as given.")] = None
    encounter: Annotated[AnEncounter | None, about("For the GM: whose loot, if not now's.")] = None

    def pictures(self) -> list[str]:
        return [self.picture] if self.picture else []

    def run(self, game: GameDraft) -> None:
        member, thing = game.find(self.who), self._thing(game)
        if self.loot is not None:
            self._mark_as_given(game, self.loot)
        game.created.append(_receive(game, member, thing, self.picture))
        game.tell(ThingPassed(thing.name, thing.count, holder=member.who))

    def _thing(self, game: GameDraft) -> Thing:
        if self.name and self.line:
            raise HighFiveError("Give a `name`, or else a `line`, but not both.")
        hidden: list[str] = []
        name, line, text = (for_players(each, hidden) for each in (self.name, self.line, self.text))
        game.notices += (f"The holder will not get {quote(each)}." for each in hidden)
        typed = thing_in(line) if line else Thing(name)
        typed = typed.replace(count=self.count or typed.count)
        if line or self.loot:
            typed = _with_dice_thrown(game, typed)
        return Thing(
            check_name(typed.name, "The thing's name"),
            typed.count,
            tidy(f"{typed.text} {text}"),
            typed.weapon if self.weapon is None else self.weapon,
            typed.armor if self.armor is None else self.armor,
        )

    def _mark_as_given(self, game: GameDraft, name: str) -> None:
        game.check_may_keep_secret(self.encounter is not None)
        home = prepared.named_or_current(game, self.encounter)
        if home is None or (game.seat.player and name not in (x.name for x in to_take(game, home))):
            raise StaleError("That has been taken already, or is not here. Look again.")
        prepared.save(game, [replace(home, given=tuple(dict.fromkeys((*home.given, name))))])


def _with_dice_thrown(game: GameDraft, thing: Thing) -> Thing:
    """`2d6 pearls` as so many pearls."""
    dice = _DICE_FIRST.match(thing.name)
    if dice is None or thing.count > 1:
        return thing
    total = PlainDice.parse(dice[1]).throw(game.dice).total
    return thing.replace(name=thing.name[dice.end() :], count=min(max(total, 1), limits.POINTS))


def to_take(game: Game, encounter: PreparedEncounter) -> list[Thing]:
    """With no GM: the current encounter's loot that is left, once its notes have been read."""
    if unread_notes(game):
        return []
    return [each for each in loot_in(encounter.plan.notes) if each.name not in encounter.given]


class HandOver(Action, kw_only=True):
    """Pass a thing on. It takes no turn."""

    thing: AThing
    to: Someone
    count: Annotated[Count | None, about("Left out, all of them.")] = None

    def run(self, game: GameDraft) -> None:
        holding, member = _find(game, self.thing), game.find(self.to)
        if member.id == holding.holder:
            raise IllegalError(f"{member.name} has {holding.name} already. Pick someone else.")
        giver, count = game.find(holding.holder), self.count or holding.thing.count
        left = _part_with(game, holding, count)
        thing = holding.thing.replace(count=count)
        game.created.append(
            _receive(game, member, thing, holding.picture, "" if left else holding.id)
        )
        game.tell(ThingPassed(thing.name, count, giver.who, member.who, left if giver.open else 0))


class UseUp(Action, kw_only=True):
    """Lower a thing's count, or end it. It takes no turn."""

    thing: AThing
    count: Count = 1

    def run(self, game: GameDraft) -> None:
        holding = _find(game, self.thing)
        left = _part_with(game, holding, self.count)
        game.tell(ThingUsed(game.find(holding.holder).who, holding.name, self.count, left))


class MakeThings(Action, kw_only=True):
    """Turn a line of gear on a sheet into things. A weapon or armor takes its number with it."""

    note: Annotated[Words, about("One of the sheet's `gear`.")]
    who: Someone | None = None

    def run(self, game: GameDraft) -> None:
        member, things = game.actor(self.who), things_in_note(self.note)
        sheet, notes = member.sheet, list(member.sheet.notes)
        if self.note not in notes or not things:
            raise StaleError("That is no line of gear on the sheet now. Look again.")
        notes.remove(self.note)
        for thing in things:
            game.created.append(_receive(game, member, thing, picture=None))
            if thing.weapon == sheet.weapon > 0:
                sheet = sheet.replace(weapon=0)
            if thing.armor == sheet.armor:
                sheet = sheet.replace(armor=0)
        roster.replace_sheet(game, member, sheet.replace(notes=tuple(notes)))
        game.tell(GearListed(member.who, tuple(thing.name for thing in things)))


def _find(game: GameDraft, id_or_name: str) -> Holding:
    holdings = game.holdings_for(game.seat)
    found = next((each for each in holdings if each.id == id_or_name), None)
    found = found or names.find(id_or_name, holdings)
    if found is None:
        raise UnknownError("You have no such thing now. It may have been handed over or used up.")
    return found


def _part_with(game: GameDraft, holding: Holding, count: int) -> int:
    """Gives how many are left."""
    left = holding.thing.count - count
    if left < 0:
        raise IllegalError(f"That is more {holding.name} than the {holding.thing.count} left.")
    rest = replace(holding, thing=holding.thing.replace(count=left)) if left else None
    game.put(f"thing:{holding.id}", rest)
    return left


def _receive(
    game: GameDraft, member: Member, thing: Thing, picture: str | None, same_id: str = ""
) -> str:
    """Gives the id of the holding that has it."""
    held = game.held_by(member.id)
    for old in held:
        total = old.thing.count + thing.count
        is_alike = old.thing.replace(name=thing.name, count=thing.count) == thing
        is_alike = is_alike and (fold(old.name), old.picture) == (fold(thing.name), picture)
        if is_alike and total <= limits.POINTS:
            game.put(f"thing:{old.id}", replace(old, thing=old.thing.replace(count=total)))
            return old.id
    if len(held) >= limits.THINGS_HELD:
        raise LimitError(f"Nobody holds over {limits.THINGS_HELD:,} things. Use some up first.")
    order = held[-1].order + 1 if held else 1
    holding = Holding(same_id or game.new_id(), order, member.id, thing, picture)
    game.put(f"thing:{holding.id}", holding)
    return holding.id
