"""Making and changing the GM's prep. Players see none of it."""

from functools import partial
from typing import Annotated, ClassVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from highfive import limits
from highfive.adventures import (
    Adventure,
    Encounter,
    RandomTable,
    parse_adventure,
    ready_adventure,
)
from highfive.errors import HighFiveError, IllegalError, LimitError, SheetError
from highfive.facts.prep import PrepChanged
from highfive.fields import about
from highfive.game import cards
from highfive.game.actions.arrivals import Genre
from highfive.game.actions.base import CardText, GmAction, Id, Name, Pasted, Picture
from highfive.game.cast import fitting
from highfive.game.draft import GameDraft
from highfive.game.errors import StaleError, UnknownError
from highfive.game.play import Command
from highfive.game.prep import loading, prepared
from highfive.game.prep.records import PreparedEncounter
from highfive.game.state import Game
from highfive.rules.character import Character, check_name
from highfive.rules.dice import Dice
from highfive.rules.edition import Edition
from highfive.text import tidy, tidy_lines

AnEncounter = Annotated[Id, Meta(description="An encounter's id from /api/prep, or its name.")]
AdventureText = Annotated[str, Meta(max_length=limits.ADVENTURE_BYTES)]
AdventureFile = Annotated[
    bytes, Meta(max_length=limits.ADVENTURE_BYTES, description="A file, in base64.")
]
_MOST_NOTICES = 20
_UNTITLED = "My adventure"


def read_given(text: str, file: bytes | None, rules: Edition) -> Adventure:
    """A pasted or uploaded adventure. It is read under its own rules, if it names any."""
    if file is not None and text.strip():
        raise SheetError("There is both text and a file. Clear one.")
    return parse_adventure(text if file is None else file, default=rules)


class LoadAdventure(GmAction, kw_only=True):
    """Add an adventure's encounters to the prep. Loading it again updates those not yet played."""

    text: AdventureText = ""
    file: AdventureFile | None = None
    ready: Annotated[Genre | None, about("The ready adventure of this genre, instead.")] = None
    slow: ClassVar[bool] = True

    def prepare(self, game: Game, dice: Dice) -> Command:
        if self.ready and (self.text or self.file):
            raise SheetError("Give a ready adventure or your own, but not both.")
        if self.ready:
            return partial(_load, adventure=ready_adventure(self.ready))
        return partial(_load, adventure=read_given(self.text, self.file, game.rules))


def _load(game: GameDraft, adventure: Adventure) -> None:
    game.notices.extend(adventure.notices[:_MOST_NOTICES])
    loading.load(game, adventure)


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
    foes: Annotated[Pasted | None, about("As `add_foes` takes them. So are the next two.")] = None
    allies: Pasted | None = None
    bystanders: Pasted | None = None
    tables: Annotated[list[TableRows], Meta(max_length=limits.IN_AN_ENCOUNTER)] | None = None
    slow: ClassVar[bool] = True

    def prepare(self, game: Game, dice: Dice) -> Command:
        changes: dict[str, object] = {}
        notices: list[str] = []
        for side in ("foes", "allies", "bystanders"):
            if (text := getattr(self, side)) is not None:
                fitted = _read_side(text, side, game.rules)
                changes[side] = tuple(fitted.sheets)
                notices += fitted.notices
        if self.name is not None or self.encounter is None:
            changes["name"] = check_name(self.name or "", "The encounter's name")
        if self.notes is not None:
            changes["notes"] = tidy_lines(self.notes)
        if self.tables is not None:
            changes["tables"] = tuple(map(_random_table, self.tables))
        return partial(self._save, changes=changes, notices=notices)

    def _save(self, game: GameDraft, changes: dict[str, object], notices: list[str]) -> None:
        game.notices.extend(notices)
        old = prepared.find_encounter(game, self.encounter) if self.encounter else self._blank(game)
        _changed(game, replace(old, plan=old.plan.replace(**changes)))

    def _blank(self, game: GameDraft) -> PreparedEncounter:
        if self.adventure or prepared.adventures(game):
            home = prepared.find_adventure(game, self.adventure)
        else:
            home = prepared.new_adventure(game, _UNTITLED)
        order = max((each.order for each in prepared.encounters(game, home.id)), default=0) + 1
        blank = PreparedEncounter(game.new_id(), home.id, order, Encounter(""))
        game.created.append(blank.id)
        return blank


def _read_side(text: str, side: str, rules: Edition) -> fitting.Fitted:
    if not text.strip():
        return fitting.Fitted([], [])
    sheet = fitting.read_pasted(text, None, rules, foes=side == "foes")
    if len(sheet.characters) > limits.FOES:
        raise LimitError(f"An encounter has at most {limits.FOES} {side}. Split it.")
    return fitting.fit_pasted(sheet, sheet.characters, rules)


def _random_table(given: TableRows) -> RandomTable:
    rows = tuple(filter(None, map(tidy, given.rows)))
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
    revision: Annotated[Id | None, about("The prep's `revision` as the sender saw it.")] = None

    def run(self, game: GameDraft) -> None:
        if self.revision not in (None, prepared.state(game).revision):
            raise StaleError("The prep has changed since that was worked out. Ask again.")
        old, foes = (
            prepared.find_encounter(game, self.encounter),
            fitting.refit(self.foes, game.rules),
        )
        game.notices.extend(foes.notices)
        _changed(game, replace(old, plan=old.plan.replace(foes=tuple(foes.sheets))))


class SaveCard(GmAction, kw_only=True):
    """Add a card to an encounter or, with `card`, replace one."""

    encounter: AnEncounter
    card: Id | None = None
    text: CardText = ""
    picture: Picture | None = None

    def pictures(self) -> list[str]:
        return [self.picture] if self.picture else []

    def run(self, game: GameDraft) -> None:
        old = prepared.find_encounter(game, self.encounter)
        # A new id, so that those who were shown the old card keep just that.
        card = cards.new_card(game, self.text, self.picture)
        new = list(old.cards)
        if self.card:
            new[_place(old, self.card)] = card
        elif len(new) < limits.IN_AN_ENCOUNTER:
            new.append(card)
        else:
            raise LimitError(f"An encounter has at most {limits.IN_AN_ENCOUNTER} cards. Split it.")
        game.created.append(card.id)
        _changed(game, replace(old, cards=tuple(new)))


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
        notes = old.notes if self.notes is None else tidy_lines(self.notes)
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
