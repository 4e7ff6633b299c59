"""Bringing an encounter's cast into play, in place of the last one's."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from highfive.adventures.parts import Part
from highfive.adventures.records import Encounter
from highfive.errors import IllegalError
from highfive.facts.cast import Entered, Exited
from highfive.facts.prep import EncounterStarted
from highfive.game.cast import fitting, roster
from highfive.game.cast.naming import namings
from highfive.game.draft import GameDraft
from highfive.game.prep import prepared
from highfive.game.prep.records import PreparedEncounter
from highfive.game.records import Member, as_named
from highfive.game.rolls import rolling
from highfive.game.state import Game
from highfive.rules.character import Character
from highfive.rules.fight import Fighter
from highfive.text import fold


class Casting(NamedTuple):
    """One of an encounter's characters."""

    part: Part
    sheet: Character
    returning: Member | None
    """The same character, if they are at the table already."""


def casting(game: Game, plan: Encounter) -> list[Casting]:
    """A name that is not a numbered copy stands for one character throughout the campaign."""
    named = namings([sheet.name for sheet in plan.cast])
    at_table = {
        fold(member.naming.stem if member.naming else member.name): member
        for member in reversed(game.members())
        if not member.hero and not (member.naming and member.naming.copy)
    }
    parts: tuple[tuple[Part, Sequence[Character]], ...] = (
        ("foe", plan.foes),
        ("ally", plan.allies),
        ("bystander", plan.bystanders),
    )
    return [
        Casting(
            part, sheet, None if named[sheet.name].copy else at_table.pop(fold(sheet.name), None)
        )
        for part, sheets in parts
        for sheet in sheets
    ]


def sides(game: Game, plan: Encounter) -> tuple[list[Fighter], list[Character]]:
    """Who would fight if it were started now. A foe's `health` is what they would have left."""
    roles = casting(game, plan)
    in_it = {role.returning.id for role in roles if role.returning}
    staying = [each for each in _players_companions(game) if each.id not in in_it]
    party = [
        game.fighter(each.id) for each in game.heroes_here() + staying if each.side == "heroes"
    ]
    foes = []
    for role in roles:
        sheet = _as_they_would_come(game, role)
        if role.part == "foe":
            foes.append(sheet)
        elif role.part == "ally":
            party.append(Fighter.of(sheet, game.rules).replace(ally=True))
    return party, foes


def start(game: GameDraft, encounter: PreparedEncounter) -> None:
    if game.battle:
        raise IllegalError("A fight is running. End it before you start another encounter.")
    game.tell(EncounterStarted(encounter.name, secret=not game.running.names_encounters))
    roles = casting(game, encounter.plan)
    _clear_the_stage(game, keep={role.returning.id for role in roles if role.returning})
    rolling.clear_call_and_scene(game)
    game.put("display", None)
    entering = [_bring_back(game, role) for role in roles if role.returning]
    for part in ("foe", "ally", "bystander"):
        entering += _add(game, [r for r in roles if r.part == part and not r.returning])
    arrived = roster.bring_in(game, [member for member in entering if member.hidden])
    if arrived:
        game.tell(Entered(as_named(arrived)))
    game.put("prep", replace(prepared.state(game), current=encounter.id))
    prepared.save(game, [replace(encounter, played=True)])


def _players_companions(game: Game) -> list[Member]:
    """Those who are no heroes, but go where their players go."""
    controlled = game.controllers()
    return [member for member in game.members() if not member.hero and member.id in controlled]


def _clear_the_stage(game: GameDraft, keep: set[str]) -> None:
    """An encounter's copies are removed. Anyone who might be wanted again is kept for later."""
    keep = keep | {member.id for member in _players_companions(game)}
    leaving = [m for m in game.members() if not (m.hero or m.hidden or m.id in keep)]
    if not leaving:
        return
    game.tell(Exited(as_named(leaving)))
    roster.take_out_of_play(game, leaving)
    spent = [each for each in leaving if each.planned_as and each.naming and each.naming.copy]
    roster.remove(game, spent)
    roster.put_away(game, [member for member in leaving if game.member(member.id)])


def _add(game: GameDraft, roles: Sequence[Casting]) -> list[Member]:
    if not roles:
        return []
    fitted = fitting.refit([role.sheet for role in roles], game.rules)
    game.notices.extend(fitted.notices)
    members = roster.add(game, fitted.sheets, roles[0].part, hidden=True)
    marked = [replace(m, planned_as=_digest(r.sheet)) for m, r in zip(members, roles, strict=True)]
    for member in marked:
        game.put(f"member:{member.id}", member)
    return marked


def _bring_back(game: GameDraft, role: Casting) -> Member:
    """They keep their wounds, but someone who was out has recovered."""
    assert role.returning
    member = role.returning
    if _takes_the_plans_sheet(role):
        (sheet,) = fitting.refit([role.sheet.replace(name=member.name)], game.rules).sheets
        member = roster.replace_sheet(game, member, sheet)
    if not game.status(member.id).health:
        game.update(member.id, health=member.sheet.full_health(game.rules))
        game.notices.append(f"{member.name} was out, and comes back at full health.")
    member = replace(roster.playing(member, role.part), planned_as=_digest(role.sheet))
    game.put(f"member:{member.id}", member)
    return member


def _takes_the_plans_sheet(role: Casting) -> bool:
    """Edits made at the table stay, unless the plan gives this character another sheet."""
    member = role.returning
    if member is None:
        return True
    if member.planned_as:
        return member.planned_as != _digest(role.sheet)
    return member.hidden and not (member.naming and member.naming.known)


def _as_they_would_come(game: Game, role: Casting) -> Character:
    member = role.returning
    if member is None:
        return role.sheet
    sheet = (
        role.sheet if _takes_the_plans_sheet(role) else member.sheet.replace(name=role.sheet.name)
    )
    health, full = game.status(member.id).health, sheet.full_health(game.rules)
    is_wounded = 0 < health < member.sheet.full_health(game.rules)
    return sheet.replace(health=min(health, full)) if is_wounded else sheet


def _digest(sheet: Character) -> str:
    return sha256(json.encode(sheet)).hexdigest()[:12]
