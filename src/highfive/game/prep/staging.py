"""Bringing an encounter's cast into play, and changing its foes once they are there."""

from collections.abc import Collection, Sequence
from hashlib import sha256
from typing import Annotated, NamedTuple

from msgspec import Struct, json
from msgspec.structs import replace

from highfive.adventures.parts import Part
from highfive.errors import IllegalError
from highfive.facts.cast import Entered, Exited
from highfive.facts.prep import EncounterStarted
from highfive.fields import about
from highfive.game.cast import fitting, recovery, roster
from highfive.game.cast.naming import namings
from highfive.game.draft import GameDraft
from highfive.game.fight import combat
from highfive.game.prep import ladder, people, prepared, progress
from highfive.game.prep.records import PreparedEncounter, role_key
from highfive.game.records import Member, Naming, as_named
from highfive.game.rolls import rolling
from highfive.game.state import Game
from highfive.rules.character import Character
from highfive.rules.edition import Edition
from highfive.rules.fight import Fighter
from highfive.rules.names import person_key
from highfive.rules.things import Thing, equipped


class Casting(NamedTuple):
    """One of an encounter's characters."""

    part: Part
    sheet: Character
    naming: Naming
    member: Member | None
    """Whoever at the table is this character, if anyone is."""
    is_kept: bool = False
    numbers: Character | None = None
    """For a name alone whom nobody plays yet: their sheet from elsewhere in the prep."""

    @property
    def only_names_someone(self) -> bool:
        """Whether the plan leaves them as they are."""
        if self.sheet.has_numbers or self.naming.copy:
            return False
        if self.member is None:
            return self.numbers is not None
        return self.member.sheet.has_numbers or self.sheet == Character(self.sheet.name)

    @property
    def first_sheet(self) -> Character:
        """What they come with, if they are new."""
        return self.numbers or self.sheet


class Opponent(NamedTuple):
    """A foe in an encounter's fight."""

    sheet: Character
    """Their sheet as they would fight with it, at full health."""
    health: int
    """What they would have left."""
    role: Casting | None
    """This is None for a foe whom the GM has added at the table."""
    things: Sequence[Thing] = ()

    @property
    def as_they_stand(self) -> Character:
        return equipped(self.sheet, self.things).replace(health=self.health)


class FoeInPlay(Struct, frozen=True, forbid_unknown_fields=True):
    """How one of a started encounter's new `foes` relates to those at the table."""

    was: Annotated[str | None, about("Their name in the encounter until now. Null if new.")] = None
    changed: Annotated[bool, about("Whether the one at the table takes the new sheet.")] = False


def brought_by(game: Game, encounter: PreparedEncounter) -> dict[str, str]:
    """The ids of the members whom an encounter brought, some of whom may have been removed."""
    if encounter.brought is not None or not encounter.played:
        return dict(encounter.brought or {})
    # A campaign of format 2 has only each member's digest of the sheet that they came with.
    ids = {member.planned_as: member.id for member in game.members()}
    return {
        role_key(part, sheet.name): ids[digest]
        for part, sheet in prepared.everyone_in(encounter.plan)
        if (digest := _digest(sheet)) in ids
    }


def roles(game: Game, encounter: PreparedEncounter, afresh: bool) -> list[Casting]:
    """An encounter's cast, each with the member who plays them.

    A name that is not a numbered copy stands for one character throughout the campaign. With
    `afresh`, nobody plays a copy, because a start replaces those.
    """
    named = namings([sheet.name for sheet in encounter.plan.cast])
    brought = brought_by(game, encounter)
    cast = prepared.everyone_in(encounter.plan)
    own = [game.member(brought.pop(role_key(part, sheet.name), None)) for part, sheet in cast]
    if afresh:
        companions = _players_companions(game)
        own = [None if m and m.is_a_copy and m not in companions else m for m in own]
    cast_already = {member.id for member in own if member}
    by_name = {k: m for k, m in people.members_by_name(game).items() if m.id not in cast_already}
    found = []
    for (part, sheet), member in zip(cast, own, strict=True):
        numbers = None
        if member is None and not named[sheet.name].copy:
            member = by_name.pop(person_key(sheet.name), None)
            if not (member or sheet.has_numbers):
                numbers = people.numbers_in_prep(game, sheet.name)
        is_kept = part == "foe" and sheet.name in encounter.plan.kept
        found.append(Casting(part, sheet, named[sheet.name], member, is_kept, numbers))
    return found


def reinforcements(game: Game) -> list[Member]:
    """The current encounter's kept foes who have yet to come in."""
    now = prepared.current(game)
    if now is None or not now.plan.kept:
        return []
    brought = brought_by(game, now)
    members = (game.member(brought.get(role_key("foe", name))) for name in now.plan.kept)
    return [each for each in members if each and each.hidden and game.status(each.id).health]


def is_in_play(game: Game, encounter: PreparedEncounter) -> bool:
    """Whether it is the current encounter, and any foe of its own is still in view and standing."""
    if prepared.state(game).current != encounter.id:
        return False
    brought = brought_by(game, encounter)
    own = {brought.get(role_key("foe", sheet.name)) for sheet in encounter.plan.foes}
    return any(member.id in own for member in _standing_foes(game))


def line_up(game: Game, encounter: PreparedEncounter) -> tuple[list[Fighter], list[Opponent]]:
    """Who would fight: those at the table if it is in play, or else those whom a start brings."""
    if is_in_play(game, encounter):
        return [game.fighter(each.id) for each in game.party()], _foes_in_play(game, encounter)
    cast = roles(game, encounter, afresh=True)
    in_it = {role.member.id for role in cast if role.member}
    staying = [each for each in _players_companions(game) if each.id not in in_it]
    party = [
        game.fighter(each.id) for each in game.heroes_here() + staying if each.side == "heroes"
    ]
    for ally in (_as_they_would_come(game, role) for role in cast if role.part == "ally"):
        party.append(Fighter.of(ally.as_they_stand, game.rules).replace(ally=True))
    return party, [
        _as_they_would_come(game, role) for role in cast if role.part == "foe" and not role.is_kept
    ]


def sides(game: Game, encounter: PreparedEncounter) -> tuple[list[Fighter], list[Character]]:
    """As `line_up`, with each foe as a sheet whose `health` is what they have left."""
    party, foes = line_up(game, encounter)
    return party, [foe.as_they_stand for foe in foes]


def start(game: GameDraft, encounter: PreparedEncounter) -> None:
    if game.battle:
        raise IllegalError("A fight is running. End it before you start another encounter.")
    game.tell(EncounterStarted(encounter.name, secret=not game.running.names_encounters))
    cast = roles(game, encounter, afresh=True)
    staying = {role.member.id for role in cast if role.member and not role.is_kept}
    # Copies that it brought before are replaced, even those that were put away.
    clear_the_stage(game, staying, also=brought_by(game, encounter).values())
    members = _with_members(game, cast)
    for role, member in zip(cast, members, strict=True):
        if role.member:
            _bring_back(game, role, _latest(game, member))
    in_view = (member for role, member in zip(cast, members, strict=True) if not role.is_kept)
    _enter(game, [member for member in in_view if member.hidden])
    brought = {role_key(r.part, r.sheet.name): m.id for r, m in zip(cast, members, strict=True)}
    progress.take_up(game, replace(encounter, brought=brought))


def clear_the_stage(
    game: GameDraft, staying: Collection[str] = (), also: Collection[str] = ()
) -> None:
    """Send off the cast in view, any reinforcements that never came, and `also` these ids."""
    unseen = {*also, *(each.id for each in reinforcements(game))}
    in_the_way = (m for m in game.members() if not m.hero and (m.id in unseen or not m.hidden))
    _send_off(game, [member for member in in_the_way if member.id not in staying])
    rolling.clear_call_and_scene(game)
    game.put("display", None)


def change_in_play(
    game: GameDraft, encounter: PreparedEncounter, foes: Sequence[tuple[Character, FoeInPlay]]
) -> dict[str, str]:
    """Make a started encounter's foes at the table follow its new ones. Gives its new `brought`.

    Only the foes who are added or left out enter or leave. The rest keep their wounds.
    """
    old_brought = brought_by(game, encounter)
    old = {r.sheet.name: r for r in roles(game, encounter, afresh=False) if r.part == "foe"}
    brought = {key: who for key, who in old_brought.items() if not key.startswith("foe ")}
    named = namings([sheet.name for sheet, _ in foes])
    new: list[Casting] = []
    stands_behind: list[str] = []
    for sheet, how in foes:
        before = old.pop(how.was or "", None)
        key, member = role_key("foe", sheet.name), before.member if before else None
        if before and member:
            _follow(game, before, member, sheet, how.changed)
            brought[key] = member.id
        elif before and role_key("foe", before.sheet.name) in old_brought:
            brought[key] = old_brought[role_key("foe", before.sheet.name)]  # The GM removed them.
        else:
            new.append(Casting("foe", sheet, named[sheet.name], None))
            stands_behind.append(next(reversed(brought), ""))
            brought[key] = ""
    left_out = {role.member.id for role in old.values() if role.member}
    left_out |= set(old_brought.values()) - set(brought.values())
    _send_off(game, [m for m in game.members("foes") if m.id in left_out and not m.hidden])
    # Those who are kept for later are still the encounter's, for its next start to replace.
    brought |= {f"left out {who}": who for who in sorted(left_out) if game.member(who)}

    added = _with_members(game, new)
    brought |= {role_key("foe", r.sheet.name): m.id for r, m in zip(new, added, strict=True)}
    for member, key in zip(_enter(game, added), stands_behind, strict=True):
        combat.join(game, member)
        ahead = game.member(brought.get(key))
        if ahead and ahead.side == "foes" and not ahead.hidden:
            roster.place_behind(game, member, ahead)
    return brought


def add_unseen(game: GameDraft, part: Part, sheet: Character) -> Member:
    """Make a member of someone who is only in the prep, as an encounter would."""
    return _with_members(game, [Casting(part, sheet, Naming(sheet.name), None)])[0]


def refit_prep(game: GameDraft, written_for: Edition | None = None) -> None:
    """Store the prep's traits on the rungs that `fitting.refit` would move them to."""
    digests: dict[str, str] = {}
    for encounter in prepared.encounters(game):
        if ladder.misfits([encounter.plan], game.rules, written_for):
            plan = ladder.as_played(encounter.plan, game.rules, written_for)
            digests |= zip(map(_digest, encounter.plan.cast), map(_digest, plan.cast), strict=True)
            game.put(f"encounter:{encounter.id}", replace(encounter, plan=plan))
    # This is no edit of the GM's, so it must not undo what they have edited at the table.
    for member in game.members():
        if member.planned_as in digests:
            game.put(f"member:{member.id}", replace(member, planned_as=digests[member.planned_as]))


def takes_the_plans_sheet(role: Casting) -> bool:
    """Edits made at the table stay, unless the plan gives this character another sheet."""
    member = role.member
    if member is None:
        return True
    if role.only_names_someone:
        return False
    if member.planned_as:
        return member.planned_as != _digest(role.sheet)
    return member.hidden and not (member.naming and member.naming.known)


def _standing_foes(game: Game) -> list[Member]:
    return [m for m in game.members("foes") if not m.hidden and game.status(m.id).health]


def _foes_in_play(game: Game, encounter: PreparedEncounter) -> list[Opponent]:
    """The foes who stand in view, and then any that were added to the plan after it started."""
    cast = [role for role in roles(game, encounter, afresh=False) if role.part == "foe"]
    brought = brought_by(game, encounter)
    role_of = {role.member.id: role for role in cast if role.member}
    brought_as_foes = {who for key, who in brought.items() if key.startswith("foe ")}
    foes = []
    for member in _standing_foes(game):
        role = role_of.get(member.id)
        if role is None and member.id in brought_as_foes:
            continue  # They have been taken out of the plan since it started.
        sheet = _sheet_for(game, role) if role else member.sheet
        health = _with_the_same_wounds(game, member, sheet)
        foes.append(
            Opponent(sheet.replace(name=member.name), health, role, game.things_of(member.id))
        )
    unbrought = (r for r in cast if not r.member and role_key("foe", r.sheet.name) not in brought)
    return foes + [_as_they_would_come(game, role) for role in unbrought if not role.is_kept]


def _with_the_same_wounds(game: Game, member: Member, sheet: Character) -> int:
    """The health that someone who is standing would have left with another sheet."""
    wounds = member.sheet.full_health(game.rules) - game.status(member.id).health
    return max(sheet.full_health(game.rules) - wounds, 1)


def _follow(
    game: GameDraft, before: Casting, member: Member, sheet: Character, changed: bool
) -> None:
    """Tie a member to their new sheet in the plan and, if it has `changed`, give it to them."""
    if changed:
        health = game.status(member.id).health and _with_the_same_wounds(game, member, sheet)
        member = _give_sheet(game, member, sheet)
        game.update(member.id, health=health)
    if changed or not takes_the_plans_sheet(before):
        game.put(f"member:{member.id}", replace(member, planned_as=_digest(sheet)))


def _give_sheet(game: GameDraft, member: Member, sheet: Character) -> Member:
    (fitted,) = fitting.refit([sheet.replace(name=member.name)], game.rules).sheets
    return roster.replace_sheet(game, member, fitted)


def _players_companions(game: Game) -> list[Member]:
    """The allies whom players control. They go along from one encounter to the next."""
    controlled = game.controllers()
    return [member for member in game.members() if not member.hero and member.id in controlled]


def _send_off(game: GameDraft, members: Sequence[Member]) -> None:
    """An encounter's copies are removed. Anyone who might be wanted again is kept for later."""
    companions = _players_companions(game)
    leaving = [member for member in members if member not in companions]
    in_view = [member for member in leaving if not member.hidden]
    if in_view:
        game.tell(Exited(as_named(in_view)))
        roster.take_out_of_play(game, in_view)
    planned = [member for member in leaving if member.planned_as]
    roster.remove(game, [each for each in planned if not roster.would_be_missed(game, each)])
    roster.put_away(game, [member for member in in_view if game.member(member.id)])


def _with_members(game: GameDraft, cast: Sequence[Casting]) -> list[Member]:
    """The member for each role. Those who are not at the table yet are added, unseen."""
    added: dict[Part, list[Member]] = {}
    for part in prepared.SIDES:
        if new := [role for role in cast if role.part == part and not role.member]:
            fitted = fitting.refit([role.first_sheet for role in new], game.rules)
            game.notices.extend(fitted.notices)
            added[part] = roster.add(game, fitted.sheets, part, hidden=True)
    members = []
    for role in cast:
        member = _latest(game, role.member or added[role.part].pop(0))
        if not role.member:
            member = replace(member, naming=role.naming, planned_as=_digest(role.first_sheet))
            game.put(f"member:{member.id}", member)
        members.append(member)
    return members


def _latest(game: Game, member: Member) -> Member:
    """A member's record as it is now. Adding others may have renumbered one who is unseen."""
    return game.member(member.id) or member


def _enter(game: GameDraft, members: Sequence[Member]) -> list[Member]:
    arrived = roster.bring_in(game, [_latest(game, member) for member in members])
    if arrived:
        game.tell(Entered(as_named(arrived)))
    return arrived


def _bring_back(game: GameDraft, role: Casting, member: Member) -> None:
    """Give a returning member their role. They keep their wounds, unless they were out."""
    if takes_the_plans_sheet(role):
        member = _give_sheet(game, member, role.sheet)
    if not game.status(member.id).health:
        recovery.heal_fully(game, member, always_tell=True)
    game.update(member.id, fought=False)
    if not role.only_names_someone:
        member = replace(member, planned_as=_digest(role.sheet))
    roster.give_part(game, member, role.part)


def _sheet_for(game: Game, role: Casting) -> Character:
    if role.member and not takes_the_plans_sheet(role):
        return role.member.sheet.replace(name=role.sheet.name)
    return fitting.on_the_ladder(role.first_sheet, game.rules)


def _as_they_would_come(game: Game, role: Casting) -> Opponent:
    sheet, member = _sheet_for(game, role), role.member
    health = sheet.full_health(game.rules)
    if member and 0 < game.status(member.id).health < member.sheet.full_health(game.rules):
        health = min(game.status(member.id).health, health)
    return Opponent(sheet, health, role, game.things_of(member.id) if member else ())


def _digest(sheet: Character) -> str:
    return sha256(json.encode(sheet)).hexdigest()[:12]
