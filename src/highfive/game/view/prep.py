"""The prep as the GM's screen gets it."""

from itertools import groupby
from typing import Annotated

from msgspec import Struct
from msgspec.structs import asdict

from highfive.adventures import numbering, shown
from highfive.adventures.loot import loot_in
from highfive.adventures.read import parts_of
from highfive.adventures.records import RandomTable
from highfive.adventures.tables import lists_in
from highfive.fields import about
from highfive.game.cards import private_readers
from highfive.game.prep import ladder, loading, prepared
from highfive.game.prep.merging import Difference
from highfive.game.prep.records import PreparedEncounter
from highfive.game.state import GM, Game
from highfive.rules.character import Character
from highfive.rules.copies import crowd
from highfive.rules.edition import Edition
from highfive.rules.things import Thing
from highfive.sheets.sheet import LineRead, Notice


class PreparedCard(Struct):
    """A card in the prep."""

    id: str
    text: str
    picture: str | None
    shown: Annotated[bool, about("Whether everyone has been shown it.")]
    seen_by: Annotated[list[str], about("Who has been shown it in private, unless everyone has.")]


class PreparedSide(Struct):
    """An encounter's foes, allies or bystanders."""

    names: list[str]
    summary: Annotated[str, about("The names, with copies counted.")]
    text: Annotated[str, about("Their sheets, as `save_encounter` takes them.")]


class NotesList(Struct):
    """A list in an encounter's notes."""

    name: str
    rows: Annotated[tuple[str, ...], about("As players would get them.")]
    after: Annotated[int, about("How many lines of the notes there are up to its end.")]
    secret: Annotated[bool, about("Whether it is marked as secret, and so is not rolled openly.")]


class EncounterView(Struct):
    """An encounter in the prep."""

    id: str
    name: str
    adventure: Annotated[str, about("The id of its adventure.")]
    notes: Annotated[str, about("In Markdown.")]
    cards: list[PreparedCard]
    foes: Annotated[PreparedSide, about("Those who are in view when it starts.")]
    kept: Annotated[PreparedSide, about("The foes who start unseen.")]
    allies: PreparedSide
    bystanders: PreparedSide
    tables: tuple[RandomTable, ...]
    lists: Annotated[
        list[NotesList], about("The lists in its notes, which `roll_table` takes too.")
    ]
    played: bool
    loot: Annotated[tuple[Thing, ...], about("The things that its notes list.")]
    given: Annotated[tuple[str, ...], about("The names of those that have been given.")]
    number: Annotated[
        int | None, about("To list it with. Null if its adventure's headings have their own.")
    ]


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
    current: Annotated[
        str | None,
        about("The id of the encounter that was started last, until its adventure ends."),
    ]


# The released schema gives the preview this name, so it shares that of the record that it extends.
class ShownAdventure(shown.ShownAdventure, frozen=True):
    """A whole adventure, what the reader had to assume, and what loading it would change."""

    revision: Annotated[str, about("The prep's `revision`, to send with `load_adventure`.")]
    updates: Annotated[str | None, about("The id of the adventure that it updates, if any.")]
    unclear: Annotated[bool, about("Whether it has no title to tell a new one from an update.")]
    changes: Annotated[list[Difference], about("Where the file's version would be taken.")]
    questions: Annotated[
        list[Difference], about("Where the table's version stays, unless the answer is `file`.")
    ]
    parts: Annotated[tuple[LineRead, ...], about("Each part of the file, by its first line.")]


def loading_preview(
    game: Game, data: str | bytes, into: str | None, as_new: bool
) -> ShownAdventure:
    plan = loading.plan(game, loading.reader(data), into, as_new)
    notices = (*plan.file.notice_records, *(Notice(None, text) for text in plan.notices))
    file = plan.file.replace(notices=tuple(map(str, notices)), notice_records=notices)
    return ShownAdventure(
        **asdict(shown.preview(file)),
        revision=prepared.state(game).revision,
        updates=plan.adventure.id or None,
        unclear=plan.is_unclear,
        changes=plan.changes,
        questions=plan.questions,
        parts=parts_of(data, plan.read_under, plan.people),
    )


def prep_view(game: Game) -> PrepView:
    current, readers = prepared.current(game), private_readers(game, game.seats[GM])
    encounters = []
    for _, group in groupby(prepared.encounters(game), key=lambda each: each.adventure):
        its_own = list(group)
        for each, number in zip(its_own, numbering.numbers([e.name for e in its_own]), strict=True):
            encounters.append(_encounter(game, each, number, readers))
    return PrepView(
        prepared.state(game).revision,
        [AdventureView(each.id, each.title, each.notes) for each in prepared.adventures(game)],
        encounters,
        current.id if current else None,
    )


def _encounter(
    game: Game, encounter: PreparedEncounter, number: int | None, readers: dict[str, list[str]]
) -> EncounterView:
    plan = encounter.plan
    return EncounterView(
        id=encounter.id,
        name=plan.name,
        adventure=encounter.adventure,
        notes=plan.notes,
        cards=[
            PreparedCard(
                card.id,
                card.text,
                card.picture,
                prepared.is_shown(game, card),
                readers.get(card.id, []),
            )
            for card in encounter.cards
        ],
        foes=_side(plan.foes_in_view, game.rules),
        kept=_side(plan.kept_foes, game.rules),
        allies=_side(plan.allies, game.rules),
        bystanders=_side(plan.bystanders, game.rules),
        tables=plan.tables,
        lists=[
            NotesList(each.table.name, each.table.rows, each.last_line, each.is_secret)
            for each in lists_in(plan.notes)
        ],
        played=encounter.played,
        loot=loot_in(plan.notes),
        given=encounter.given,
        number=number,
    )


def _side(characters: tuple[Character, ...], rules: Edition) -> PreparedSide:
    text = ladder.text_to_edit(characters, rules)
    return PreparedSide([each.name for each in characters], crowd(characters), text)
