"""Sizing a fight to the party that is here."""

from typing import NamedTuple

from highfive import limits
from highfive.errors import IllegalError
from highfive.game.cast import fitting
from highfive.game.prep import prepared, staging
from highfive.game.prep.records import PreparedEncounter
from highfive.game.prep.staging import Casting, FoeInPlay, Opponent
from highfive.game.state import Game
from highfive.odds import sizing
from highfive.rules.character import Character
from highfive.rules.dice import Dice
from highfive.rules.fight import Fighter
from highfive.rules.names import Namer, stem_of
from highfive.text import fold

EFFORT = 0.1
"""The share of the usual limits that a table may spend on odds."""


class Resizing(NamedTuple):
    sized: sizing.Sized
    """Its `foes` are all of the encounter's foes, as its plan would have them."""
    in_play: list[FoeInPlay] | None
    """How each of those relates to the foes at the table, if the encounter is in play."""
    fixed: list[str]
    """The names of the foes who could not be changed."""
    kept: tuple[str, ...]
    """The names of those who start unseen, whose numbers may have moved."""


class _Planned(NamedTuple):
    sheet: Character
    is_a_copy: bool
    how: FoeInPlay


def resized(game: Game, encounter: PreparedEncounter, difficulty: sizing.Difficulty) -> Resizing:
    """An encounter's foes, adjusted. Those who are kept for later, or are out, stay as they are."""
    party, foes = staging.line_up(game, encounter)
    if not foes:
        raise IllegalError("That encounter has no foes to adjust.")
    namer = Namer()
    by_name = {namer.unique(foe.sheet.name): foe for foe in foes}
    standing = [foe.as_they_stand.replace(name=name) for name, foe in by_name.items()]
    fixed = {name for name, foe in by_name.items() if _is_fixed(game, encounter, foe)}
    sized = sizing.resize(
        game.rules, _standing(party), standing, difficulty, effort=EFFORT, fixed=fixed
    )

    # What each foe of the plan becomes: nothing if left out, or else itself and any new copies.
    in_play = staging.is_in_play(game, encounter)
    becomes: dict[str, list[_Planned]] = {foe.role.sheet.name: [] for foe in foes if foe.role}
    last: list[_Planned] = []
    for sheet in sized.foes:
        foe = by_name.get(sheet.name)
        if foe is None:
            last.append(_Planned(sheet, True, FoeInPlay()))
        elif foe.role:
            last = becomes[foe.role.sheet.name]
            last.append(_adjusted(game, foe, foe.role, sheet, keeps_wounds=in_play))
    planned: list[_Planned] = []
    for role in staging.roles(game, encounter, afresh=not in_play):
        if role.part == "foe":
            planned += becomes.get(role.sheet.name, [_unchanged(game, role)])
            becomes[role.sheet.name] = []  # `set_foes` can give two foes one name.
    how = [each.how for each in planned] if in_play else None
    sheets = _numbered_from_one(planned)
    were = (each.how.was for each in planned)
    kept = (new.name for new, was in zip(sheets, were, strict=True) if was in encounter.plan.kept)
    return Resizing(sized.replace(foes=sheets), how, sorted(fixed), tuple(kept))


def invented(game: Game, genre: str, difficulty: sizing.Difficulty, dice: Dice) -> sizing.Sized:
    party = [game.fighter(member.id) for member in game.party()]
    return sizing.invent_fight(game.rules, _standing(party), genre, difficulty, dice, effort=EFFORT)


def _is_fixed(game: Game, encounter: PreparedEncounter, foe: Opponent) -> bool:
    """A foe stays as he is if the GM added or armed him at the table, or he is an earlier villain.

    With no GM that villain may change too, as one hero alone would otherwise have no chance.
    """
    role = foe.role
    if role is None or _is_armed(foe):
        return True
    if role.naming.copy or game.running.players_rule:
        return False
    if role.member is None or role.only_names_someone:
        return role.only_names_someone
    played = [each for each in prepared.encounters(game) if each.played]
    if not any(role.member.id in staging.brought_by(game, each).values() for each in played):
        return True
    # Numbers that a later adventure gives him anew are that adventure's to change.
    earlier = (e for e in played if e != encounter and e.adventure == encounter.adventure)
    return any(fold(one.name) == fold(role.sheet.name) for e in earlier for one in e.plan.cast)


def _is_armed(foe: Opponent) -> bool:
    return any(thing.counts_in_a_fight for thing in foe.things)


def _unchanged(game: Game, role: Casting) -> _Planned:
    sheet = fitting.on_the_ladder(role.sheet, game.rules)
    return _Planned(sheet, role.naming.copy, FoeInPlay(role.sheet.name))


def _adjusted(
    game: Game, foe: Opponent, role: Casting, sized: Character, keeps_wounds: bool
) -> _Planned:
    """The solver was given a foe's health as it stands, and the plan needs their full health."""
    sheet = sized.replace(name=role.sheet.name, health=foe.sheet.health)
    if _is_armed(foe):
        sheet = sheet.replace(weapon=foe.sheet.weapon, armor=foe.sheet.armor)
    if sized.health != foe.health:
        wounds = foe.sheet.full_health(game.rules) - foe.health if keeps_wounds else 0
        sheet = sheet.replace(health=min(sized.full_health(game.rules) + wounds, limits.HEALTH))
    is_as_he_was = role.only_names_someone or not staging.takes_the_plans_sheet(role)
    if is_as_he_was and sheet == foe.sheet.replace(name=sheet.name):
        return _unchanged(game, role)
    return _Planned(sheet, role.naming.copy, FoeInPlay(role.sheet.name, changed=True))


def _numbered_from_one(foes: list[_Planned]) -> tuple[Character, ...]:
    """A plan's copies are told from other names by their numbers, which must have no gap."""
    namer = Namer(tuple(foe.sheet.name for foe in foes if not foe.is_a_copy))
    return tuple(
        sheet.replace(name=namer.unique(stem_of(sheet.name), numbered=True)) if is_a_copy else sheet
        for sheet, is_a_copy, _ in foes
    )


def _standing(party: list[Fighter]) -> list[Fighter]:
    standing = [fighter for fighter in party if fighter.health]
    if not standing:
        raise IllegalError("No hero is here and standing. Add or heal one first.")
    return standing
