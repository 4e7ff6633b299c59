"""The prep as the GM's screen gets it."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from highfive.adventures.records import RandomTable
from highfive.fields import about
from highfive.game.prep import prepared
from highfive.game.prep.records import PreparedEncounter
from highfive.game.state import Game
from highfive.rules.character import Character
from highfive.rules.copies import crowd
from highfive.rules.edition import Edition
from highfive.sheets.write.one_line import cast_lines
from highfive.sheets.write.text import character_text


class PreparedCard(Struct):
    """A card in the prep."""

    id: str
    text: str
    picture: str | None
    shown: Annotated[bool, about("Whether everyone has been shown it.")]


class PreparedSide(Struct):
    """An encounter's foes, allies or bystanders."""

    names: list[str]
    summary: Annotated[str, about("The names, with copies counted.")]
    text: Annotated[str, about("Their sheets, as `save_encounter` takes them.")]


class EncounterView(Struct):
    """An encounter in the prep."""

    id: str
    name: str
    adventure: Annotated[str, about("The id of its adventure.")]
    notes: Annotated[str, about("In Markdown.")]
    cards: list[PreparedCard]
    foes: PreparedSide
    allies: PreparedSide
    bystanders: PreparedSide
    tables: tuple[RandomTable, ...]
    played: bool


class AdventureView(Struct):
    """An adventure in the prep."""

    id: str
    title: str
    notes: str


class PrepView(Struct):
    """All that the GM has prepared."""

    revision: str
    adventures: list[AdventureView]
    encounters: Annotated[list[EncounterView], about("In order, an adventure at a time.")]
    current: Annotated[str | None, about("The id of the encounter that was started last.")]


def prep_view(game: Game) -> PrepView:
    current = prepared.current(game)
    return PrepView(
        prepared.state(game).revision,
        [AdventureView(each.id, each.title, each.notes) for each in prepared.adventures(game)],
        [_encounter(game, each) for each in prepared.encounters(game)],
        current.id if current else None,
    )


def _encounter(game: Game, encounter: PreparedEncounter) -> EncounterView:
    plan = encounter.plan
    return EncounterView(
        id=encounter.id,
        name=plan.name,
        adventure=encounter.adventure,
        notes=plan.notes,
        cards=[
            PreparedCard(card.id, card.text, card.picture, prepared.is_shown(game, card))
            for card in encounter.cards
        ],
        foes=_side(plan.foes, game.rules),
        allies=_side(plan.allies, game.rules),
        bystanders=_side(plan.bystanders, game.rules),
        tables=plan.tables,
        played=encounter.played,
    )


def _side(characters: Sequence[Character], rules: Edition) -> PreparedSide:
    # One line has no room for a trait's description.
    if any(trait.description for each in characters for trait in each.traits):
        text = "\n\n".join(character_text(each, rules) for each in characters)
    else:
        text = "\n".join(cast_lines(characters, rules))
    return PreparedSide([each.name for each in characters], crowd(characters), text)
