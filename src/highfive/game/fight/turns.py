"""Who can do what in a fight just now. Actions check by these, and options are offered by them."""

from collections.abc import Sequence

from highfive import limits
from highfive.game.fight import combat
from highfive.game.records import Member
from highfive.game.state import Game, Seat
from highfive.rules.fight import Side, Step
from highfive.wording.tags import HELPED


def rungs_for_targets(targets: int) -> int:
    """The modifier of an attack on so many: one rung down for each after the first."""
    return 1 - targets


def may_retreat(game: Game, seat: Seat, side: Side) -> bool:
    battle, fight = combat.current(game)
    standing = {battle.ids[who] for who in fight.standing(side)}
    return seat.gm or any(member.id in standing for member in game.run_by(seat))


def in_play(game: Game, heroes: Sequence[Member]) -> list[Member]:
    """Some heroes, with every ally and foe who is not kept for later."""
    ids = {hero.id for hero in heroes}
    fighters = (each for each in game.members() if each.side != "bystanders" and not each.hidden)
    return [each for each in fighters if each.id in ids or not each.hero]


def unbeaten(game: Game) -> list[Member]:
    """The foes who still stand after a fight: it was lost, fled from or called off."""
    statuses = ((member, game.status(member.id)) for member in game.here_on("foes"))
    return [member for member, status in statuses if status.fought and status.health]


def initiative_to_roll(game: Game) -> list[Step]:
    """The initiative rolls that have not been thrown at all."""
    battle, fight = game.battle, game.fight
    if not (battle and fight) or fight.phase != "initiative":
        return []
    choosing = {member.id for member in game.choosers()}
    return [step for step in fight.legal_steps() if battle.ids[step.who] not in choosing]


def awaited(game: Game) -> list[Member]:
    """Those whom the running fight is waiting for."""
    battle, _ = combat.current(game)
    places = [battle.due.who] if battle.due else battle.waiting
    members = (game.member(battle.ids[place]) for place in places)
    return game.choosers() or [member for member in members if member]


def waits_for_gm(game: Game) -> bool:
    deciders = (game.decider(member.id) for member in awaited(game))
    return any(seat and seat.gm for seat in deciders)


def left_without_a_player(game: Game) -> list[Member]:
    """Those who are awaited, though no seat decides for them since their player let them go."""
    if game.running.gm_plays_the_rest:
        return []
    return [member for member in awaited(game) if game.decider(member.id) is None]


def paused_by(game: Game) -> Member | None:
    """The hero whose Karma choice stops the fight. During initiative, the others may roll on."""
    choosers = game.choosers()
    if choosers and game.battle and game.battle.phase != "initiative":
        return choosers[0]
    return None


def can_spend_a_moment(game: Game, member: Member) -> bool:
    """Whether someone could help or heal now."""
    status = game.status(member.id)
    if not status.health or game.holds_up_fight(member):
        return False
    if not is_fighting(game, member):
        return not has_fought(game, member)
    battle, fight = combat.current(game)
    has_turn = any(s.kind == "attack" for s in fight.legal_steps(combat.place(battle, member)))
    return has_turn and not status.loses_turns_to and not paused_by(game)


def could_use_help(game: Game, helper: Member, other: Member) -> bool:
    status = game.status(other.id)
    has_room = len(status.tags) < limits.TAGS and not is_helped(game, other)
    return other.id != helper.id and status.health > 0 and has_room


def is_fighting(game: Game, member: Member) -> bool:
    return game.battle is not None and game.battle.index(member.id) is not None


def has_fought(game: Game, member: Member) -> bool:
    """Whether they are in the running fight, or have left it."""
    return game.battle is not None and member.id in game.battle.ids


def can_reach(game: Game, doer: Member, other: Member) -> bool:
    """Helping or healing anyone who has fought takes a turn, which only a fighter has."""
    return is_fighting(game, doer) or not (has_fought(game, doer) or has_fought(game, other))


def is_hurt(game: Game, member: Member) -> bool:
    return game.status(member.id).health < member.sheet.full_health(game.rules)


def is_helped(game: Game, member: Member) -> bool:
    return any(tag.name == HELPED for tag in game.status(member.id).tags)
