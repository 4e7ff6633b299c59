"""Who is at the table: adding, changing, hiding and showing heroes and foes."""

from collections.abc import Sequence
from hashlib import sha256

from msgspec import json
from msgspec.structs import replace

from highfive import limits
from highfive.adventures.parts import Part
from highfive.errors import LimitError
from highfive.game.cast.naming import named_apart
from highfive.game.draft import GameDraft
from highfive.game.fight import combat
from highfive.game.records import Glimpse, Member, Naming, Status, TableSide
from highfive.game.rolls import rolling
from highfive.game.state import Game, Seat
from highfive.rules.character import Character

_SIDE_OF: dict[Part, TableSide] = {
    "hero": "heroes",
    "ally": "heroes",
    "foe": "foes",
    "bystander": "bystanders",
}
_OPEN_PARTS = ("hero", "ally")


def at_the_table(game: Game) -> int:
    """How many foes and others there are, less the people who are put away."""
    return sum(not each.hero and (each.is_a_copy or not each.hidden) for each in game.members())


def no_room(game: Game, seat: Seat, part: Part, more: int = 1) -> str | None:
    """The reason why a seat may not add so many characters, or None if it may."""
    heroes = len(game.heroes())
    if part != "hero":
        if at_the_table(game) + more > limits.FOES:
            return f"A table holds at most {limits.FOES} foes and others. Remove some first."
        if len(game.members()) - heroes + more > limits.PEOPLE:
            return f"A campaign remembers at most {limits.PEOPLE:,} people. Remove some first."
        return None
    if heroes + more > limits.HEROES:
        return f"A table holds at most {limits.HEROES} heroes. Remove some first."
    brought = sum(member.brought_by == seat.id for member in game.members())
    if not seat.gm and brought + more > limits.HEROES_OF_A_SEAT:
        return (
            f"A player brings in at most {limits.HEROES_OF_A_SEAT} heroes. "
            "Play one of those, or ask the GM to remove one."
        )
    return None


def add(
    game: GameDraft, sheets: Sequence[Character], part: Part, hidden: bool = False
) -> list[Member]:
    """Add characters to the cast. Their sheets must have been through `fitting`."""
    if reason := no_room(game, game.seat, part, len(sheets)):
        raise LimitError(reason)
    members = []
    for order, sheet in enumerate(sheets, _next_order(game)):
        member = Member(
            id=game.new_id(),
            order=order,
            revision="",
            sheet=sheet.replace(karma=0, xp=0),
            side=_SIDE_OF[part],
            hero=part == "hero",
            open=part in _OPEN_PARTS,
            hidden=hidden,
            brought_by=game.seat.id if part == "hero" and not game.seat.gm else "",
        )
        status = Status(sheet.full_health(game.rules), sheet.karma, sheet.xp)
        game.put(f"status:{member.id}", status)
        game.created.append(member.id)
        members.append(member)
    return _save_named_apart(game, members)


def replace_sheet(
    game: GameDraft, member: Member, sheet: Character, was_full: int | None = None
) -> Member:
    """Give a member a new sheet that has been through `fitting`. The unhurt stay unhurt."""
    health = game.status(member.id).health
    full = sheet.full_health(game.rules)
    was_full = was_full or member.sheet.full_health(game.rules)
    if full != was_full:
        game.update(member.id, health=full if health == was_full else min(health, full))
    changed = replace(member, sheet=sheet.replace(karma=0, xp=0))
    if sheet.name == member.name:
        return _save(game, changed)
    return _save_named_apart(game, [replace(changed, naming=Naming(sheet.name))])[0]


def bring_in(game: GameDraft, members: Sequence[Member]) -> list[Member]:
    """Bring in any of these who were kept for later, and return them all as they now are."""
    kept = [member for member in members if member.hidden]
    places = enumerate(kept, _next_order(game))
    _save_named_apart(game, [replace(each, hidden=False, order=order) for order, each in places])
    if at_the_table(game) > limits.FOES:
        raise LimitError(f"A table holds at most {limits.FOES} foes and others. Put some away.")
    return [game.find(member.id) for member in members]


def put_away(game: GameDraft, members: Sequence[Member]) -> None:
    """Keep characters for later, unseen. Call `take_out_of_play` first."""
    for order, member in enumerate(members, _next_order(game)):
        naming = member.naming or Naming(member.name, known=True)
        seen = Glimpse(member.name, game.status(member.id).note, member.portrait)
        _save(game, replace(member, hidden=True, order=order, naming=naming, last_seen=seen))
        game.update(member.id, fought=False)


def place_behind(game: GameDraft, member: Member, ahead: Member) -> None:
    """Move someone in the order of the cast, which is the order in which a side is attacked."""
    behind = [each for each in game.members() if each.order > ahead.order and each.id != member.id]
    for order, each in enumerate([game.find(member.id), *behind], ahead.order + 1):
        _save(game, replace(each, order=order))


def part_of(member: Member) -> Part:
    if member.hero:
        return "hero"
    return next(part for part, side in _SIDE_OF.items() if side == member.side and part != "hero")


def give_part(game: GameDraft, member: Member, part: Part) -> Member:
    """Make someone who is no hero an ally, a foe or a bystander."""
    member = replace(member, side=_SIDE_OF[part], open=part in _OPEN_PARTS)
    game.put(f"member:{member.id}", member)
    return member


def has_more_to_lose(game: Game, member: Member) -> bool:
    """Whether removing someone would also remove things, or a note of the GM's."""
    return bool(game.held_by(member.id) or game.gm_note(member.id))


def would_be_missed(game: Game, member: Member) -> bool:
    return not member.is_a_copy or has_more_to_lose(game, member)


def remove(game: GameDraft, members: Sequence[Member]) -> None:
    """Take characters out of the campaign, after `take_out_of_play`."""
    held = [holding for member in members for holding in game.held_by(member.id)]
    for holding in held:
        game.put(f"thing:{holding.id}", None)
    for member in members:
        for kind in ("member", "status", "presence", "gm-note"):
            game.put(f"{kind}:{member.id}", None)


def take_out_of_play(game: GameDraft, members: Sequence[Member]) -> None:
    """Take characters out of any fight, and drop a call that is for one of them."""
    for member in members:
        combat.leave(game, member)
    gone = {member.id for member in members}
    if game.call and any(ask.who in gone for ask in game.call.asks):
        rolling.drop_call(game)


def _next_order(game: GameDraft) -> int:
    return max((member.order for member in game.members()), default=0) + 1


def _save_named_apart(game: GameDraft, newcomers: Sequence[Member]) -> list[Member]:
    named = named_apart(game.members(), newcomers)
    return [_save(game, member) for member in named][: len(newcomers)]


def _save(game: GameDraft, member: Member) -> Member:
    stored = game.member(member.id)
    if stored is None or stored.sheet is not member.sheet:
        # If this came from the dice, their next throw would betray how many foes are hidden.
        digest = sha256(json.encode([member.id, member.revision, member.sheet])).hexdigest()
        member = replace(member, revision=digest[:12])
    game.put(f"member:{member.id}", member)
    return member
