"""The table's fight: keeping `rules.fight` and the game's records in step."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from highfive.errors import IllegalError
from highfive.facts.fights import FightEnded, RoundBegan
from highfive.game import tags
from highfive.game.draft import GameDraft
from highfive.game.records import FIGHT_FIELDS, Battle, Member
from highfive.game.state import Game
from highfive.rules.fight import Fight


def current(game: Game) -> tuple[Battle, Fight]:
    if game.battle is None or game.fight is None:
        raise IllegalError("There is no fight now. It has ended, or has not begun.")
    return game.battle, game.fight


def place(battle: Battle, member: Member) -> int:
    """Someone's index in the fight."""
    index = battle.index(member.id)
    if index is None:
        raise IllegalError(f"{member.name} is not in this fight.")
    return index


def begin(game: GameDraft, fight: Fight, ids: Sequence[str]) -> None:
    game.put_battle(Battle(game.new_id(), tuple(ids), **_fields(fight)), fight)
    if fight.round:  # as when the rules give nobody an opening turn
        game.tell(RoundBegan(fight.round))


def save(game: GameDraft, fight: Fight, newcomer: Member | None = None) -> None:
    """Make this the table's fight, and tell of a new round or a winner."""
    battle = game.battle
    assert battle
    if fight.winner:
        end(game, FightEnded(fight.winner))
        return
    if fight.round != battle.round:
        game.tell(RoundBegan(fight.round))
    if (fight.round, fight.phase) != (battle.round, battle.phase):
        battle = replace(battle, auto=None, server_dice=False)
    if battle.aimed and not fight.is_due(battle.aimed):
        battle = replace(battle, aimed=None)
    if newcomer:
        battle = replace(battle, ids=(*battle.ids, newcomer.id))
    game.put_battle(replace(battle, **_fields(fight)), fight)


def end(game: GameDraft, how: FightEnded) -> None:
    battle, _ = current(game)
    for member in map(game.member, battle.ids):
        if member:
            tags.after_fight(game, member)
            game.update(member.id, fought=member.side == "foes" and not member.hidden)
    game.put("battle", None)
    game.tell(how)


def spend_turn(game: GameDraft, member: Member) -> None:
    """End someone's turn, which is due, on something other than an attack."""
    battle, fight = current(game)
    tags.after_turn(game, member)
    save(game, fight.skip(place(battle, member)))


def set_health(game: GameDraft, member: Member, health: int) -> None:
    """Harm or heal someone. In a fight, someone who is brought back may still have their turn."""
    battle, fight = game.battle, game.fight
    was_out = game.status(member.id).health == 0
    game.update(member.id, health=health)
    if battle and fight and was_out and (index := battle.index(member.id)) is not None:
        save(game, fight.change(index, health=health))


def take_side(game: GameDraft, member: Member) -> None:
    """Follow a member who is in the fight to the side that they are now on."""
    battle, fight = game.battle, game.fight
    index = battle.index(member.id) if battle else None
    if fight is None or index is None:
        return
    if member.side == "bystanders":
        save(game, fight.leave(index))
    elif member.side != fight.sides[index]:
        save(game, fight.change_side(index, member.side))


def join(game: GameDraft, member: Member) -> None:
    """Bring someone into the fight, if there is one: late, or back after leaving it."""
    battle, fight = game.battle, game.fight
    if not (battle and fight) or battle.index(member.id) is not None or member.side == "bystanders":
        return
    earlier = [index for index in battle.gone if battle.ids[index] == member.id]
    if earlier:
        if fight.sides[earlier[-1]] != member.side:
            fight = fight.change_side(earlier[-1], member.side)
        save(game, fight.rejoin(earlier[-1]))
    else:
        save(game, fight.join(game.fighter(member.id), member.side), member)


def leave(game: GameDraft, member: Member) -> None:
    """Take someone out of the fight, if they are in one."""
    if game.battle and game.fight and (index := game.battle.index(member.id)) is not None:
        save(game, game.fight.leave(index))


def _fields(fight: Fight) -> dict[str, Any]:
    return {name: getattr(fight, name) for name in FIGHT_FIELDS}
