"""What play is waiting for, in a sentence for one seat."""

from highfive.game.fight import turns
from highfive.game.state import Game, Seat
from highfive.game.view.shapes import FightView, Option
from highfive.wording import prompts


def wanted_of(game: Game, seat: Seat, options: list[Option], fight: FightView | None) -> str:
    """`options` are the seat's, with those that are due first."""
    own = game.run_by(seat)
    if not own:
        return ""
    if options and options[0].due and "who" in options[0].action:
        who = options[0].action["who"]
        due = (each.action for each in options if each.due and each.action.get("who") == who)
        types = dict.fromkeys(action["type"] for action in due)
        sentence = " ".join(dict.fromkeys(_due(game, each, who) for each in types))
        member = game.member(who)
        return prompts.addressed(member.name, sentence) if member and len(own) > 1 else sentence
    if fight is None:
        return ""
    if not any(game.status(member.id).health for member in own):
        return prompts.OUT
    if all(member.id not in fight.fighters for member in own):
        return prompts.NOT_FIGHTING
    return fight.awaited


def wanted_from(game: Game, seat: Seat, options: list[Option], who: str) -> str:
    """The same for one of the seat's characters. Empty if nothing of theirs is due."""
    due = [option for option in options if option.due and option.action.get("who") == who]
    return wanted_of(game, seat, due, None) if due else ""


def _due(game: Game, action_type: str, who: str) -> str:
    if action_type == "spend_karma":
        return prompts.REROLL
    if action_type == "answer" and game.call:
        return prompts.called_for(game.call.label, game.call.opposed)
    battle, fight = game.battle, game.fight
    assert battle and fight
    step = fight.due(battle.index(who))
    other = "" if step.against is None else fight.fighters[step.against].name
    return prompts.your_step(step.kind, other)


def awaited_in_fight(game: Game) -> str:
    awaited = turns.awaited(game)
    if not game.choosers() and all(member.side == "foes" for member in awaited):
        return prompts.WAITING_FOR_FOES
    return prompts.waiting_for([member.name for member in awaited])
