"""Making and changing the GM's prep. Players see none of it."""

import re
from functools import partial
from typing import Annotated, ClassVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from highfive import limits
from highfive.adventures.parts import InPart, cast_of
from highfive.adventures.records import Encounter, RandomTable
from highfive.adventures.secrets import cast_for_players, for_players
from highfive.adventures.table_calls import Tables, with_links
from highfive.errors import HighFiveError, IllegalError, LimitError, SheetError
from highfive.facts.prep import PrepChanged
from highfive.fields import about
from highfive.game import cards
from highfive.game.actions.arrivals import Genre
from highfive.game.actions.base import CardText, GmAction, Id, Name, Pasted, PictureId
from highfive.game.cast import fitting, pasting
from highfive.game.draft import GameDraft
from highfive.game.errors import StaleError, UnknownError
from highfive.game.play import Command
from highfive.game.prep import loading, people, prepared, progress, staging
from highfive.game.prep.merging import Version
from highfive.game.prep.recasting import BOXES, Box, recast, with_foes
from highfive.game.prep.records import PreparedEncounter
from highfive.game.prep.staging import FoeInPlay
from highfive.game.state import Game
from highfive.rules.character import Character, check_name
from highfive.rules.dice import Dice
from highfive.sheets.sheet import Sheet
from highfive.text import quote, tidy

AnEncounter = Annotated[Id, Meta(description="An encounter's id from /api/prep, or its name.")]
AdventureText = Annotated[str, Meta(max_length=limits.ADVENTURE_BYTES)]
AdventureFile = Annotated[
    bytes, Meta(max_length=limits.ADVENTURE_BYTES, description="A file, in base64.")
]
ToUpdate = Annotated[Id | None, about("The id of the adventure to update, whatever the title.")]
AsNew = Annotated[bool, about("Add it as a new adventure, whatever the title.")]
_SEEN = about("The prep's `revision` as the sender saw it.")
_UNTITLED = "My adventure"


class LoadAdventure(GmAction, kw_only=True):
    """Add an adventure to the prep, or merge in the edits to its file since it was loaded."""

    text: AdventureText = ""
    file: AdventureFile | None = None
    ready: Annotated[Genre | None, about("The ready adventure of this genre, instead.")] = None
    adventure: ToUpdate = None
    as_new: AsNew = False
    answers: Annotated[
        dict[str, Version],
        about("Whose version to keep, by the ids of the preview's `questions`. Left out, mine."),
    ] = {}  # noqa: RUF012
    revision: Annotated[Name | None, _SEEN] = None
    slow: ClassVar[bool] = True

    def prepare(self, game: Game, dice: Dice) -> Command:
        if self.ready and (self.text or self.file):
            raise SheetError("Give a ready adventure or your own, but not both.")
        prepared.check_revision(game, self.revision)
        given = pasting.text_or_file(self.text, self.file)
        read = loading.ready(self.ready) if self.ready else loading.reader(given)
        plan = partial(
            loading.plan, read=read, into=self.adventure, as_new=self.as_new, answers=self.answers
        )
        planned, seen = plan(game), (prepared.state(game), game.rules)

        def load(game: GameDraft) -> None:
            prepared.check_revision(game, self.revision)
            is_as_seen = (prepared.state(game), game.rules) == seen
            loading.load(game, planned if is_as_seen else plan(game), self.answers)

        return load


class TableRows(Struct, forbid_unknown_fields=True):
    """A random table, whose rows are equally likely."""

    name: Name
    rows: Annotated[list[CardText], Meta(min_length=1, max_length=limits.TABLE_ROWS)]


class SaveEncounter(GmAction, kw_only=True):
    """Make an encounter or, with `encounter`, change one. What is left out stays as it is."""

    encounter: AnEncounter | None = None
    adventure: Annotated[
        Id | None, about("Where a new one goes. Left out, the latest adventure.")
    ] = None
    name: Name | None = None
    notes: Pasted | None = None
    foes: Annotated[Pasted | None, about("As `add_foes` takes them. So are the next three.")] = None
    kept: Annotated[Pasted | None, about("The foes who start unseen.")] = None
    allies: Pasted | None = None
    bystanders: Pasted | None = None
    tables: Annotated[list[TableRows], Meta(max_length=limits.IN_AN_ENCOUNTER)] | None = None
    slow: ClassVar[bool] = True

    def prepare(self, game: Game, dice: Dice) -> Command:
        changes: dict[str, object] = {}
        typed: dict[Box, list[InPart]] = {}
        notices: list[str] = []
        hidden: list[str] = []
        known = people.acquaintances(people.everyone(game))
        for box, part in BOXES.items():
            if (text := getattr(self, box)) is not None:
                text = cast_for_players(text, hidden)
                typed[box], said = (
                    pasting.read_cast(text, None, game.rules, part, known)
                    if text.strip()
                    else ([], [])
                )
                notices += said
        if self.name is not None or self.encounter is None:
            changes["name"] = check_name(self.name or "", "The encounter's name")
        if self.notes is not None:
            changes["notes"] = _tidy_notes(self.notes)
        if self.tables is not None:
            changes["tables"] = tuple(_random_table(each, hidden) for each in self.tables)
        read_under = game.rules

        def save(game: GameDraft) -> None:
            if typed and game.rules != read_under:
                raise StaleError("The rules have just changed. Check the numbers, and save again.")
            game.notices.extend(notices)
            old = (
                prepared.find_encounter(game, self.encounter)
                if self.encounter
                else self._blank(game)
            )
            plan = recast(game, old.plan, typed).replace(**changes)
            _changed(game, replace(old, plan=_with_secrets(game, plan, hidden)))
            if self.tables is not None:
                Tables([each.plan for each in prepared.encounters(game, old.adventure)]).check()

        return save

    def _blank(self, game: GameDraft) -> PreparedEncounter:
        if self.adventure or prepared.adventures(game):
            home = prepared.find_adventure(game, self.adventure)
        else:
            home = prepared.new_adventure(game, _UNTITLED)
        others = prepared.encounters(game, home.id)
        if not others:
            progress.make_way_for(game, home)
        order = max((each.order for each in others), default=0) + 1
        blank = PreparedEncounter(game.new_id(), home.id, order, Encounter(""))
        game.created.append(blank.id)
        return blank


def _tidy_notes(notes: str) -> str:
    """As `tidy_lines`, but lines stay indented, since Markdown nests its lists that way."""
    lines = []
    for line in notes.expandtabs(4).splitlines():
        indent = len(line) - len(line.lstrip(" "))
        lines.append(f"{' ' * indent}{tidy(line)}".rstrip())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _with_secrets(game: GameDraft, plan: Encounter, hidden: list[str]) -> Encounter:
    """What was taken out of a card, a row or a name goes to the notes."""
    if not hidden:
        return plan
    game.notices.append(f"Players will not get {quote(hidden[0])}. It is in the notes.")
    return plan.replace(notes="\n\n".join(filter(None, [plan.notes, *dict.fromkeys(hidden)])))


def _random_table(given: TableRows, hidden: list[str]) -> RandomTable:
    rows = tuple(
        filter(None, (tidy(with_links(for_players(row, hidden), row)) for row in given.rows))
    )
    if not rows:
        raise HighFiveError("A table needs at least one row. Add one, or remove the table.")
    return RandomTable(check_name(given.name, "The table's name"), rows)


def _changed(game: GameDraft, encounter: PreparedEncounter) -> None:
    prepared.save(game, [encounter])
    game.tell(PrepChanged(encounter.name))


class SetFoes(GmAction, kw_only=True):
    """Replace an encounter's foes with sheets, as /api/prep/resize offers."""

    encounter: AnEncounter
    foes: Annotated[list[Character], Meta(max_length=limits.FOES)]
    revision: Annotated[Id | None, _SEEN] = None
    in_play: Annotated[
        Annotated[list[FoeInPlay], Meta(max_length=limits.FOES)] | None,
        about("One for each of the `foes`, to change a started encounter's foes at the table too."),
    ] = None
    kept: Annotated[
        Annotated[list[Name], Meta(max_length=limits.FOES)] | None,
        about("The names of those who start unseen. Left out, they are as before."),
    ] = None

    def run(self, game: GameDraft) -> None:
        prepared.check_revision(game, self.revision)
        old = prepared.find_encounter(game, self.encounter)
        foes = fitting.refit(self.foes, game.rules)
        game.notices.extend(foes.notices)
        kept = old.plan.kept if self.kept is None else self.kept
        if self.in_play is None:
            cast = cast_of(Sheet(game.rules, tuple(foes.sheets)), "foe")
            _changed(game, replace(old, plan=with_foes(game, old.plan, cast, kept)))
            return
        if len(self.in_play) != len(self.foes):
            raise HighFiveError("`in_play` needs one entry for each of the `foes`.")
        if not staging.is_in_play(game, old):
            raise StaleError("That encounter's foes are no longer in play. Look again.")
        plan = with_foes(game, old.plan, [InPart("foe", each) for each in foes.sheets], kept)
        brought = staging.change_in_play(game, old, list(zip(plan.foes, self.in_play, strict=True)))
        _changed(game, replace(old, plan=plan, brought=brought))


class SaveCard(GmAction, kw_only=True):
    """Add a card to an encounter or, with `card`, replace one."""

    encounter: AnEncounter
    card: Id | None = None
    text: CardText = ""
    picture: PictureId | None = None

    def pictures(self) -> list[str]:
        return [self.picture] if self.picture else []

    def run(self, game: GameDraft) -> None:
        old = prepared.find_encounter(game, self.encounter)
        # The card gets a new id, so that those who were shown the old one never see the edit.
        hidden: list[str] = []
        card = cards.new_card(game, for_players(self.text, hidden), self.picture)
        new = list(old.cards)
        if self.card:
            new[_place(old, self.card)] = card
        elif len(new) < limits.IN_AN_ENCOUNTER:
            new.append(card)
        else:
            raise LimitError(f"An encounter has at most {limits.IN_AN_ENCOUNTER} cards. Split it.")
        game.created.append(card.id)
        _changed(game, replace(old, cards=tuple(new), plan=_with_secrets(game, old.plan, hidden)))


class RemoveCard(GmAction, kw_only=True):
    """Take a card out of an encounter. Those who were shown it keep it."""

    encounter: AnEncounter
    card: Id

    def run(self, game: GameDraft) -> None:
        old = prepared.find_encounter(game, self.encounter)
        place = _place(old, self.card)
        _changed(game, replace(old, cards=old.cards[:place] + old.cards[place + 1 :]))


def _place(encounter: PreparedEncounter, card_id: str) -> int:
    ids = [card.id for card in encounter.cards]
    if card_id not in ids:
        raise UnknownError("That card is no longer in the encounter. Look again.")
    return ids.index(card_id)


class MoveEncounter(GmAction, kw_only=True):
    """Move an encounter so many places later in its adventure, or earlier if below 0."""

    encounter: AnEncounter
    by: Annotated[int, Meta(ge=-limits.PREPARED_ENCOUNTERS, le=limits.PREPARED_ENCOUNTERS)]

    def run(self, game: GameDraft) -> None:
        moved = prepared.find_encounter(game, self.encounter)
        in_order = prepared.encounters(game, moved.adventure)
        before = in_order.index(moved)
        after = min(max(before + self.by, 0), len(in_order) - 1)
        if after == before:
            raise IllegalError("It goes no further that way.")
        in_order.insert(after, in_order.pop(before))
        prepared.save(game, [replace(each, order=order) for order, each in enumerate(in_order)])
        game.tell(PrepChanged(moved.name))


class RemoveEncounter(GmAction, kw_only=True):
    """Take an encounter out of the prep."""

    encounter: AnEncounter

    def run(self, game: GameDraft) -> None:
        encounter = prepared.find_encounter(game, self.encounter)
        game.put(f"encounter:{encounter.id}", None)
        prepared.save(game, [])
        game.tell(PrepChanged(encounter.name, removed=True))


class SaveAdventure(GmAction, kw_only=True):
    """Start an adventure or, with `adventure`, change its title and opening notes."""

    title: Name
    adventure: Id | None = None
    notes: Pasted | None = None

    def run(self, game: GameDraft) -> None:
        title = check_name(self.title, "The title")
        if self.adventure:
            old = prepared.find_adventure(game, self.adventure)
        else:
            old = prepared.new_adventure(game, title)
            game.created.append(old.id)
        notes = old.notes if self.notes is None else _tidy_notes(self.notes)
        game.put(f"adventure:{old.id}", replace(old, title=title, notes=notes))
        prepared.save(game, [])
        game.tell(PrepChanged(title))


class RemoveAdventure(GmAction, kw_only=True):
    """Take an adventure out of the prep, with its encounters."""

    adventure: Id

    def run(self, game: GameDraft) -> None:
        adventure = prepared.find_adventure(game, self.adventure)
        for encounter in prepared.encounters(game, adventure.id):
            game.put(f"encounter:{encounter.id}", None)
        game.put(f"adventure:{adventure.id}", None)
        prepared.save(game, [])
        game.tell(PrepChanged(adventure.title or _UNTITLED, removed=True))
