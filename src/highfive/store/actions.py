"""The actions that need the campaign's file: its history, its join code and its tokens."""

from typing import Annotated, ClassVar, NamedTuple

from msgspec import Meta, Raw
from msgspec.structs import replace

from highfive import limits
from highfive.errors import IllegalError, LimitError
from highfive.facts.base import Fact
from highfive.facts.table import (
    CodeChanged,
    DeviceShutOut,
    LinksRevoked,
    Passage,
    Redone,
    ScreenRevoked,
    Undone,
)
from highfive.fields import about
from highfive.game.actions.base import GmAction, Id, Seq
from highfive.game.errors import ForbiddenError, StaleError
from highfive.game.log import Entry, EntryVersions, versions_of
from highfive.game.state import GM, SCREEN
from highfive.rules.edition import Edition
from highfive.store.event import Event
from highfive.store.journal import Journal, Reversible
from highfive.store.seats import Seats
from highfive.text import shortened
from highfive.wording.facts import revealed, roll_summary

_LONGEST_SUMMARY = 200


class StoreAccess(NamedTuple):
    """The file, inside a transaction."""

    journal: Journal
    seats: Seats
    rules: Edition
    now: int
    gm: bool
    """Whether the GM is acting, and not a player at a table with none."""
    token: str
    """The one that the action came with."""

    def to_undo(self) -> Reversible | None:
        return self._if_allowed(self.journal.to_undo())

    def to_redo(self) -> Reversible | None:
        return self._if_allowed(self.journal.to_redo())

    def _if_allowed(self, action: Reversible | None) -> Reversible | None:
        """Players go back only as far as the last secret, or the set-up that lets them undo."""
        if action is None or self.gm:
            return action
        return action if action.public and action.public[0].kind != "setup" else None

    def tell(self, fact: Fact) -> None:
        self.journal.append(Event(self.now, [versions_of(fact, self.rules)]))


class StoreAction(GmAction, kw_only=True):
    undoable: ClassVar[bool] = False

    def apply(self, store: StoreAccess) -> dict[str, Raw]:
        """Write its events, and give the new value of each record that they changed."""
        raise NotImplementedError


class Undo(StoreAction, kw_only=True):
    """Take back some actions, or all since entry `back_to`."""

    steps: Annotated[int, Meta(ge=1, le=limits.UNDO_STEPS), about("How many actions.")] = 1
    back_to: Seq | None = None
    latest: Annotated[Seq | None, about("The view's `screen.undo.seq` as the sender saw it.")] = (
        None
    )
    shared: ClassVar[bool] = True

    def apply(self, store: StoreAccess) -> dict[str, Raw]:
        if self.back_to is not None and not store.gm:
            raise ForbiddenError("A player undoes by `steps`, and not back to an entry.")
        top = store.to_undo()
        first = (top.entries if store.gm else top.public)[0] if top else None
        if first and self.latest not in (None, first.seq):
            raise StaleError(f"Something else has happened since: {first.text} Look again.")
        restored: dict[str, Raw] = {}
        done = 0
        while top and self._reaches(top, done):
            if done == limits.UNDO_STEPS:
                raise LimitError(f"One undo goes back at most {done:,} steps. Do it in parts.")
            restored |= _reverse(store, top, Undone)
            top, done = store.to_undo(), done + 1
        if not done:
            raise IllegalError("There is nothing there to undo.")
        if done < self.steps and self.back_to is None:
            raise IllegalError(f"Only {done} of those steps can be undone. Ask for fewer.")
        return restored

    def _reaches(self, event: Reversible, done: int) -> bool:
        if self.back_to is None:
            return done < self.steps
        return event.entries[-1].seq >= self.back_to


class Redo(StoreAction, kw_only=True):
    """Bring back what was last undone, with the same dice, if nothing has been played since."""

    steps: Annotated[int, Meta(ge=1, le=limits.UNDO_STEPS), about("How many actions.")] = 1
    shared: ClassVar[bool] = True

    def apply(self, store: StoreAccess) -> dict[str, Raw]:
        restored: dict[str, Raw] = {}
        for done in range(self.steps):
            undone = store.to_redo()
            if undone is None and done:
                raise IllegalError(f"Only {done} of those steps can be redone. Ask for fewer.")
            if undone is None:
                raise StaleError("There is nothing to redo. Play has gone on since the last undo.")
            restored |= _reverse(store, undone, Redone)
        return restored


def _reverse(store: StoreAccess, action: Reversible, kind: type[Undone | Redone]) -> dict[str, Raw]:
    first = action.entries[0]
    fact = kind(_passage(action.entries), _passage(action.public) if action.public else None)
    if first.secret and (seats := store.journal.recipients(first.seq)):
        as_delivered = store.journal.line(first.seq).masked or first
        delivered = [replace(as_delivered, seq=first.seq), *action.entries[1:]]
        fact = replace(fact, players_passage=_passage(delivered), to=seats)
    lines = [versions_of(fact, store.rules)]
    store.journal.append(Event(store.now, lines, action.changes, undoes=action.undoes))
    return action.changes


def _passage(entries: list[Entry]) -> Passage:
    first = entries[0]
    summary = roll_summary(first.name, first.label) if first.kind == "roll" else first.text
    summary = shortened(summary, _LONGEST_SUMMARY)
    return Passage(first.seq, entries[-1].seq, summary)


class Reveal(StoreAction, kw_only=True):
    """Show players a secret roll, as a new entry. It changes nothing else."""

    seq: Seq

    def apply(self, store: StoreAccess) -> dict[str, Raw]:
        found = store.journal.entries(True, self.seq - 1, 1)
        if not (
            found
            and found[0].seq == self.seq
            and found[0].secret
            and (found[0].roll or found[0].throw)
        ):
            raise IllegalError(f"Entry {self.seq} is no secret roll.")
        if found[0].undone or found[0].revealed:
            raise StaleError("That roll has already been revealed, or was undone.")
        written = store.journal.line(self.seq)
        for_gm = replace(_revealed(written.entry), reveals=self.seq)
        versions = EntryVersions(for_gm, _revealed(written.masked or written.entry))
        store.journal.append(Event(store.now, [versions], reveals=self.seq))
        return {}


def _revealed(entry: Entry) -> Entry:
    story = revealed(entry.story) if entry.story else ""
    return replace(entry, kind="reveal", text=revealed(entry.text), story=story, secret=False)


class NewCode(StoreAction, kw_only=True):
    """Change the join code. Those already seated stay."""

    def apply(self, store: StoreAccess) -> dict[str, Raw]:
        store.seats.new_code()
        store.tell(CodeChanged())
        return {}


class ShutOut(StoreAction, kw_only=True):
    """End one device's use of a player's seat. The seat stays, and can be asked for again."""

    device: Annotated[Id, about("Its id, from the seat's `devices`.")]

    def apply(self, store: StoreAccess) -> dict[str, Raw]:
        devices = store.seats.devices()
        for seat in store.seats.all().values():
            for device in devices.get(seat.id, []):
                if seat.player and device.id == self.device:
                    store.seats.shut_out(device.id)
                    store.tell(DeviceShutOut(seat.name, device.name))
                    return {}
        raise StaleError("That device has no seat now.")


class RevokeTokens(StoreAction, kw_only=True):
    """Revoke every GM token but the one that asks."""

    def apply(self, store: StoreAccess) -> dict[str, Raw]:
        store.seats.revoke_others(GM, store.token)
        store.tell(LinksRevoked())
        return {}


class RevokeScreen(StoreAction, kw_only=True):
    """Revoke every link to the shared screen."""

    def apply(self, store: StoreAccess) -> dict[str, Raw]:
        store.seats.revoke_all(SCREEN)
        store.tell(ScreenRevoked())
        return {}
