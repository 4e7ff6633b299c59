"""Sizing a fight to the party that is here."""

from highfive.adventures.records import Encounter
from highfive.errors import IllegalError
from highfive.game.prep import staging
from highfive.game.state import Game
from highfive.odds import sizing
from highfive.rules.dice import Dice
from highfive.rules.fight import Fighter

EFFORT = 0.1
"""The share of the usual limits that a table may spend on odds."""


def resized(game: Game, plan: Encounter, difficulty: sizing.Difficulty) -> sizing.Sized:
    """An encounter's foes, adjusted. A GM's villain who is at the table already stays as he is.

    With no GM he may change too, as one hero alone would otherwise have no chance.
    """
    party, foes = staging.sides(game, plan)
    if not foes:
        raise IllegalError("That encounter has no foes to adjust.")
    roles = staging.casting(game, plan)
    returning = {role.sheet.name: role.sheet for role in roles if role.returning}
    if game.running.players_rule:
        returning = {}
    sized = sizing.resize(
        game.rules, _standing(party), foes, difficulty, effort=EFFORT, fixed=returning
    )
    return sized.replace(foes=tuple(returning.get(foe.name, foe) for foe in sized.foes))


def invented(game: Game, genre: str, difficulty: sizing.Difficulty, dice: Dice) -> sizing.Sized:
    party = [game.fighter(member.id) for member in game.party()]
    return sizing.invent_fight(game.rules, _standing(party), genre, difficulty, dice, effort=EFFORT)


def _standing(party: list[Fighter]) -> list[Fighter]:
    standing = [fighter for fighter in party if fighter.health]
    if not standing:
        raise IllegalError("No hero is here and standing. Add or heal one first.")
    return standing
