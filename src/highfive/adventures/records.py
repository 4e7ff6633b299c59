"""What an adventure holds. Campaigns store these, so a new field needs a default."""

from collections.abc import Callable, Sequence
from typing import Annotated

from highfive.fields import about
from highfive.rules.character import Character
from highfive.rules.edition import Edition
from highfive.rules.names import Namer, split_number
from highfive.rules.record import Record
from highfive.sheets.sheet import Notice


class RandomTable(Record, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Results to pick from with a die."""

    name: str
    rows: Annotated[
        tuple[str, ...],
        about("All equally likely. A result that covers several numbers is here once for each."),
    ] = ()


class Encounter(Record, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One part of an adventure: a fight, a talk or a place."""

    name: str
    notes: str = ""
    """For the GM alone, in Markdown."""
    cards: tuple[str, ...] = ()
    """Texts to show to the players, in Markdown."""
    foes: tuple[Character, ...] = ()
    allies: tuple[Character, ...] = ()
    bystanders: tuple[Character, ...] = ()
    tables: tuple[RandomTable, ...] = ()
    kept: tuple[str, ...] = ()
    """The names of those among the foes who start unseen, for the GM to bring in."""

    @property
    def foes_in_view(self) -> tuple[Character, ...]:
        """Those who are there when it starts."""
        return tuple(foe for foe in self.foes if foe.name not in self.kept)

    @property
    def kept_foes(self) -> tuple[Character, ...]:
        return tuple(foe for foe in self.foes if foe.name in self.kept)

    def with_foes_in_view(self, foes: Sequence[Character]) -> "Encounter":
        """The kept foes stay, and their copies are numbered on from these."""
        namer, kept = Namer(tuple(each.name for each in foes)), []
        names = {each.name for each in (*foes, *self.foes)}
        for foe in self.kept_foes:
            stem, number = split_number(foe.name)
            is_a_copy = number is not None and f"{stem} 1" in names
            kept.append(foe.replace(name=namer.unique(stem if is_a_copy else foe.name, is_a_copy)))
        return self.replace(foes=(*foes, *kept), kept=tuple(each.name for each in kept))

    def with_each(self, change: Callable[[Character], Character]) -> "Encounter":
        """The encounter with a change made to everyone in its cast."""
        return self.replace(
            foes=tuple(map(change, self.foes)),
            allies=tuple(map(change, self.allies)),
            bystanders=tuple(map(change, self.bystanders)),
        )

    @property
    def cast(self) -> tuple[Character, ...]:
        return (*self.foes, *self.allies, *self.bystanders)


class Adventure(Record, frozen=True):
    """Encounters in order, and the rules that they were read under."""

    rules: Edition
    title: str = ""
    notes: str = ""
    """What comes before the first encounter: for the GM alone, in Markdown."""
    encounters: tuple[Encounter, ...] = ()
    notices: tuple[str, ...] = ()
    """What the reader assumed or did not understand. Show these to whoever gave the file."""
    notice_records: tuple[Notice, ...] = ()
    """The same notices, each with its line and its fix apart."""
