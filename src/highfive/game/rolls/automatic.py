"""What plays by itself after an action: dodges, damage and those who have no player."""

from msgspec.structs import replace

from highfive.facts.fights import TurnLost
from highfive.game.draft import GameDraft
from highfive.game.fight import combat
from highfive.game.records import Member
from highfive.game.rolls import rolling
from highfive.game.rolls.fight_steps import roll_step
from highfive.rules.fight import Step

# When nobody on one side can act, the fight would otherwise play itself for ever.
_MOST_ROUNDS = 3


def play_what_follows(game: GameDraft) -> None:
    if game.fight is None:
        _accept_pointless_choices(game)
        return
    last_round = game.fight.round + _MOST_ROUNDS
    combat.save(game, game.fight.settled())
    _accept_pointless_choices(game)
    stunned = [member for member in game.members() if game.status(member.id).loses_turns_to]
    while game.battle and game.battle.round <= last_round and not game.choosers():
        if _lose_a_turn(game, stunned):
            continue
        step = _next_step(game)
        if step is None or _waits_for_real_dice(game, step):
            return
        roll_step(game, step)


def _lose_a_turn(game: GameDraft, stunned: list[Member]) -> bool:
    """Spend the turn of one who is stunned and due to act. Gives whether there was one."""
    battle, _ = combat.current(game)
    if battle.blow or battle.phase == "initiative":
        return False
    waiting = {battle.ids[index] for index in battle.waiting} if stunned else set()
    for member in stunned:
        if member.id in waiting and (tag := game.status(member.id).loses_turns_to):
            game.tell(TurnLost(member.who, tag.name))
            combat.spend_turn(game, member)
            return True
    return False


def _waits_for_real_dice(game: GameDraft, step: Step) -> bool:
    """Whether a step needs real dice. An attack's target is then saved until they are thrown."""
    battle, fight = combat.current(game)
    if battle.server_dice and fight.sides[step.who] == "foes":
        return False
    if not step.die_sizes or not game.waits_for_real_dice(battle.ids[step.who]):
        return False
    if step.kind == "attack":
        game.put_battle(replace(battle, aimed=step), fight)
    return True


def _accept_pointless_choices(game: GameDraft) -> None:
    """A failure stands once nobody is there to choose, or its step is no longer due."""
    for member in game.choosers():
        choice = game.status(member.id).choice
        assert choice and choice.purpose.step
        is_due = game.fight and game.fight.is_due(choice.purpose.step)
        if not is_due or game.decider(member.id) is None:
            rolling.accept(game, member)


def _next_step(game: GameDraft) -> Step | None:
    """The next roll that needs nobody's decision."""
    battle, fight = combat.current(game)
    tactics = battle.auto or game.running.standing_tactics
    if battle.due or tactics is None:
        return battle.due
    # A hero who has changed sides is still their player's to play.
    players_own = game.controllers()
    who = next((each for each in fight.waiting if battle.ids[each] not in players_own), None)
    if who is None:
        return None
    if fight.phase == "initiative":
        return fight.due(who)
    enemies = fight.enemies(who)
    at_random = tactics == "spread" and fight.phase == "foes"
    return fight.due(who, enemies[game.dice.below(len(enemies))] if at_random else enemies[0])
