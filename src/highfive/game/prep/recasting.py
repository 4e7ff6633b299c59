"""Putting characters who were typed on the screen into an encounter's plan."""

from collections.abc import Collection, Mapping
from typing import Literal

from highfive import limits
from highfive.adventures.parts import InPart, Part, kept_apart
from highfive.adventures.records import Encounter
from highfive.errors import LimitError
from highfive.game.cast import fitting
from highfive.game.draft import GameDraft
from highfive.game.prep.prepared import SIDES
from highfive.rules.character import Character
from highfive.rules.names import Namer

Box = Literal["foes", "kept", "allies", "bystanders"]
BOXES: dict[Box, Part] = {"foes": "foe", "kept": "foe", "allies": "ally", "bystanders": "bystander"}
"""Each box of the form, and the part of those who are typed in it with no mark."""
_USUAL_BOX: dict[Part, Box] = {"foe": "foes", "ally": "allies", "bystander": "bystanders"}


def recast(game: GameDraft, plan: Encounter, typed: Mapping[Box, list[InPart]]) -> Encounter:
    """A plan with the boxes that were typed replaced. One marked `(ally)` joins the allies."""
    stored: dict[Box, tuple[Character, ...]] = {
        "foes": plan.foes_in_view,
        "kept": plan.kept_foes,
        "allies": plan.allies,
        "bystanders": plan.bystanders,
    }
    placed = [(box, *_where(box, each)) for box, cast in typed.items() for each in cast]
    boxes: dict[Box, list[Character]] = {}
    for box in BOXES:
        sheets = [fitting.on_the_ladder(each, game.rules) for each in stored[box]]
        as_stored = dict(zip(sheets, stored[box], strict=True))
        if box in typed:
            sheets = [sheet for source, wanted, sheet in placed if source == wanted == box]
        namer, there = Namer(tuple(each.name for each in sheets)), set(sheets)
        for source, wanted, sheet in placed:
            if wanted == box != source and sheet not in there:
                sheets.append(sheet.replace(name=namer.unique(sheet.name)))
                game.notices.append(f"{sheets[-1].name} is among the {box}.")
        # Someone who is just as they were shown keeps the numbers that are stored.
        boxes[box] = [as_stored.get(each, each) for each in sheets]

    if tuple(boxes["foes"]) != stored["foes"] or tuple(boxes["kept"]) != stored["kept"]:
        kept = tuple(each.name for each in boxes["kept"])
        plan = plan.replace(foes=tuple(boxes["kept"]), kept=kept).with_foes_in_view(boxes["foes"])
    plan = plan.replace(allies=tuple(boxes["allies"]), bystanders=tuple(boxes["bystanders"]))
    for side in SIDES.values():
        if len(getattr(plan, side)) > limits.FOES:
            raise LimitError(f"An encounter has at most {limits.FOES} {side}. Split it.")
    return plan


def with_foes(
    game: GameDraft, plan: Encounter, cast: list[InPart], kept: Collection[str]
) -> Encounter:
    """A plan with all of its foes replaced, in this order. Those named in `kept` start unseen."""
    plan = recast(game, plan.replace(kept=()), {"foes": cast})
    names = (foe.name for foe in plan.foes if foe.name in kept or foe.name in plan.kept)
    return plan.replace(kept=tuple(names))


def _where(box: Box, typed: InPart) -> tuple[Box, Character]:
    """The box that someone belongs in, and their sheet with no mark."""
    unmarked, is_kept = kept_apart(typed.character)
    if typed.part == "foe" and (is_kept or box == "kept"):
        return "kept", unmarked
    return _USUAL_BOX[typed.part], typed.character
