"""With no GM: which options are steps of the story, and which of them comes next."""

from highfive.game.fight import turns
from highfive.game.state import Game
from highfive.game.view.shapes import Option

# A step is named by its action's type, or by `_step`. The first that is on offer comes next.
_ENCOUNTER = ("next_card", "read_notes", "start_fight")
_MOVING_ON = ("next_encounter", "finish_adventure")
_INVENTED = ("fair fight", "easy fight", "hard fight")
_USUALLY = (*_ENCOUNTER, "reinforce", "heal_all", *_MOVING_ON, *_INVENTED)
_AFTER_A_SETBACK = ("heal_all", *_ENCOUNTER, *_MOVING_ON, *_INVENTED)
_GOING_BACK = ("fight again", "reinforce")
"""After a setback these stay on offer, but the story never leads to them."""


def with_the_way_onward(game: Game, options: list[Option]) -> list[Option]:
    """The options, with the steps first and marked. Fights are invented once the story runs out."""
    unbeaten = {member.id for member in turns.unbeaten(game)}
    offered = {_step(option, unbeaten): option for option in options}
    ahead = [step for step in (_AFTER_A_SETBACK if unbeaten else _USUALLY) if step in offered]
    if any(step not in ("heal_all", *_INVENTED) for step in ahead):
        ahead = [step for step in ahead if step not in _INVENTED]
    behind = [step for step in _GOING_BACK if unbeaten and step in offered]
    steps = [offered[step] for step in ahead + behind]
    for option in steps:
        option.onward = "later"
    if ahead:
        steps[0].onward = "next"
    return steps + [option for option in options if not option.onward]


def _step(option: Option, unbeaten: set[str]) -> str:
    kind: str = option.action["type"]
    if kind == "invent_fight":
        return f"{option.action['difficulty']} fight"
    if kind == "start_fight" and unbeaten.intersection(option.action["who"]):
        return "fight again"
    return kind
