"""Heroes and foes coming to the table, and leaving it."""

from functools import partial
from itertools import groupby
from typing import Annotated, ClassVar, Literal

from highfive.adventures.namesakes import perhaps_meant
from highfive.adventures.parts import InPart, Part, cast_of, kept_apart
from highfive.adventures.secrets import cast_for_players
from highfive.errors import AmbiguousError, IllegalError
from highfive.facts import cast as facts
from highfive.fields import about
from highfive.game.actions.base import (
    Action,
    GmAction,
    Name,
    Pasted,
    Several,
    SharedAction,
    Upload,
)
from highfive.game.cast import fitting, pasting, recovery, roster
from highfive.game.cast.building import STARTING_GEAR
from highfive.game.draft import GameDraft
from highfive.game.errors import StaleError
from highfive.game.fight import combat
from highfive.game.play import Command
from highfive.game.prep import people, staging
from highfive.game.records import Member, as_named
from highfive.game.state import Game
from highfive.material.heroes import random_hero
from highfive.rules import advance, names
from highfive.rules.character import Character
from highfive.rules.dice import Dice
from highfive.sheets.read import ready_party
from highfive.sheets.sheet import Sheet
from highfive.text import quote

Genre = Literal["superhero", "fantasy"]


class NewHero(Action, kw_only=True):
    """Add a hero from a record like those in a JSON sheet. A player takes the hero."""

    sheet: Character

    def run(self, game: GameDraft) -> None:
        _add_heroes(
            game, fitting.fit([advance.with_hit_points(game.rules, self.sheet)], game.rules)
        )


class PasteHero(Action, kw_only=True):
    """Add a hero from a sheet's text or file. Of several, the GM adds all and a player picks."""

    text: Pasted = ""
    file: Upload | None = None
    pick: Annotated[Name, about("Which of the sheet's characters.")] = ""
    slow: ClassVar[bool] = True

    def prepare(self, game: Game, dice: Dice) -> Command:
        sheet = pasting.read_pasted(self.text, self.file, game.rules)
        picked = [sheet.character(self.pick)] if self.pick.strip() else sheet.characters
        cast = cast_of(Sheet(sheet.rules, tuple(picked)), "hero")
        fitted, notices = pasting.fit_cast(sheet, cast, game.rules)
        heroes = [each.character for each in fitted if each.part == "hero"]
        others = [each for each in fitted if each.part != "hero"]
        if unarmed := [hero for hero in heroes if not hero.weapon]:
            whose, usual = names.some_names(unarmed), STARTING_GEAR["weapon"]
            notices.append(f"No weapon for {whose}. Ready heroes have about Weapon {usual}.")
        return partial(_add_party, heroes=heroes, others=others, notices=notices)


class RandomHero(Action, kw_only=True):
    """Add a random starting hero."""

    genre: Genre = "superhero"

    def run(self, game: GameDraft) -> None:
        hero = random_hero(game.rules, Dice(game.dice.below(2**48)), self.genre)
        _add_heroes(game, fitting.refit([hero], game.rules))


class ReadyHero(Action, kw_only=True):
    """Add one hero of a ready party."""

    genre: Genre
    name: Name

    def run(self, game: GameDraft) -> None:
        hero = ready_party(f"{self.genre}-heroes").character(self.name)
        if not game.seat.gm and any(m.name == hero.name for m in game.heroes()):
            raise IllegalError(f"{hero.name} is already at the table. Pick another hero.")
        _add_heroes(game, fitting.fit_ready([hero], game.rules))


class AddFoes(SharedAction, kw_only=True):
    """Add foes from a line such as `Goon x3: Attack ★, Health 3`. They join a running fight."""

    text: Pasted = ""
    file: Upload | None = None
    hidden: Annotated[bool, about("Keep them for later, unseen.")] = False
    part: Literal["foe", "ally", "bystander"] = "foe"
    slow: ClassVar[bool] = True

    def prepare(self, game: Game, dice: Dice) -> Command:
        secrets: list[str] = []
        text = cast_for_players(self.text, secrets)
        known = people.acquaintances(people.everyone(game))
        cast, notices = pasting.read_cast(text, self.file, game.rules, self.part, known)
        if secrets:
            notices.append(f"{quote(secrets[0])} was left out, as players may see it there.")
        return partial(add_cast, cast=cast, notices=notices, hidden=self.hidden)


class ShowFoes(GmAction, kw_only=True):
    """Bring kept foes into play, or with `shown` false keep them for later."""

    who: Several
    shown: bool = True

    def run(self, game: GameDraft) -> None:
        foes = [m for m in game.find_some(self.who) if not m.hero and m.hidden == self.shown]
        if not foes:
            raise StaleError(f"Those foes are already {'in play' if self.shown else 'put away'}.")
        if self.shown:
            arrive(game, roster.bring_in(game, foes))
            return
        _depart(game, foes)
        roster.put_away(game, foes)


class Remove(SharedAction, kw_only=True):
    """Remove heroes or foes from the campaign."""

    who: Several
    keep_people: Annotated[bool, about("Only put away people, and copies who hold things.")] = False

    def run(self, game: GameDraft) -> None:
        members = game.find_some(self.who)
        _depart(game, members)
        kept = [m for m in members if self.keep_people and not m.hero]
        kept = [member for member in kept if roster.would_be_missed(game, member)]
        roster.remove(game, [member for member in members if member not in kept])
        roster.put_away(game, [member for member in kept if not member.hidden])


def add_cast(game: GameDraft, cast: list[InPart], notices: list[str], hidden: bool) -> None:
    game.notices.extend(notices)
    kept, in_view = [], []
    for part, character in cast:
        unmarked, is_marked = kept_apart(character)
        if hidden or is_marked:
            kept.append(InPart(part, unmarked))
        else:
            in_view.append(InPart(part, character))
    game.check_may_keep_secret(bool(kept))
    if in_view:
        waiting, new = _waiting_and_new(game, in_view)
        arrive(game, roster.bring_in(game, waiting) + _add_members(game, new, hidden=False))
    if kept:
        waiting, new = _waiting_and_new(game, kept)
        if waiting:
            game.notices.append(
                f"Already in the campaign, under Find: {names.some_names(waiting)}."
            )
        game.tell(facts.FoesKept(as_named(waiting + _add_members(game, new, hidden=True))))


def _waiting_and_new(game: GameDraft, cast: list[InPart]) -> tuple[list[Member], list[InPart]]:
    """Those who are in the campaign but unseen, now in the part typed, and those to be added."""
    waiting: dict[str, Member] = {}
    new = []
    for part, sheet in cast:
        member = _person_meant(game, part, sheet)
        if member is None:
            new.append(InPart(part, sheet))
        elif member.hidden:
            waiting[member.id] = roster.give_part(game, member, part)
            if member.id not in game.created:
                game.created.append(member.id)
        else:
            game.notices.append(f"{member.name} is in play already, so this is a second one.")
            new.append(InPart(part, member.sheet.replace(name=sheet.name)))
    return list(waiting.values()), new


def _person_meant(game: GameDraft, part: Part, sheet: Character) -> Member | None:
    """Whom a name alone means. Someone who is only in the prep becomes a member, unseen."""
    if sheet != Character(sheet.name):
        return None
    if member := people.members_by_name(game).get(names.person_key(sheet.name)):
        return member
    if numbers := people.numbers_in_prep(game, sheet.name):
        return staging.add_unseen(game, part, numbers)
    if game.seat.gm:
        _ask_about_a_slip(game, sheet.name)
    return None


def _ask_about_a_slip(game: GameDraft, name: str) -> None:
    meant = perhaps_meant(name, (each.name for each in people.members_by_name(game).values()))
    if meant:
        game.notices.append(f"{name} is someone new. If you meant {meant}, undo this.")


def _add_members(game: GameDraft, cast: list[InPart], hidden: bool) -> list[Member]:
    members = []
    for part, run in groupby(cast, key=lambda each: each.part):
        members += roster.add(game, [each.character for each in run], part, hidden)
    return members


def _add_party(
    game: GameDraft, heroes: list[Character], others: list[InPart], notices: list[str]
) -> None:
    """Add heroes, and any on the same sheet who are marked as allies, bystanders or foes."""
    if others and not game.seat.gm:
        part, character = others[0]
        raise IllegalError(
            f"{character.name} is marked ({part}), and only the GM adds those. "
            "Pick your own hero, or remove the mark."
        )
    game.notices.extend(notices)
    if heroes:
        _add_heroes(game, fitting.Fitted(heroes, []))
    if others:
        add_cast(game, others, [], hidden=False)


def _add_heroes(game: GameDraft, heroes: fitting.Fitted) -> None:
    seat = game.seat
    if len(heroes.sheets) > 1 and not seat.gm:
        everyone = names.some_names(heroes.sheets)
        raise AmbiguousError(f"The sheet holds {everyone}. Say which is yours.")
    game.notices.extend(heroes.notices)
    members = roster.add(game, heroes.sheets, "hero")
    if not seat.gm:
        game.give(seat.id, members[0])
    game.tell(facts.HeroesAdded(seat.name, as_named(members)))
    for member in members:
        status = game.status(member.id)
        if status.karma or status.xp:
            game.tell(facts.PointsBrought(member.who, status.karma, status.xp))


def arrive(game: GameDraft, foes: list[Member], reinforcing: bool = False) -> None:
    joins_a_fight = game.battle is not None and any(foe.side != "bystanders" for foe in foes)
    game.tell(facts.Entered(as_named(foes), reinforcing or joins_a_fight))
    recovery.warn_of_the_fallen(game, foes)
    for foe in foes:
        combat.join(game, foe)


def _depart(game: GameDraft, members: list[Member]) -> None:
    game.tell(facts.Exited(as_named(members)))
    roster.take_out_of_play(game, members)
