"""Telling when an export from release 1.0.0, whose events have no numbers, has been disturbed.

Two equal events prove nothing, as the GM can make the same secret roll twice in one second. Nor
does their time, as clocks are put back. The checks here hold in every export that it wrote.
"""

from collections.abc import Mapping

from highfive.game.log import Entry
from highfive.game.records import LuckTally, Stored
from highfive.store.event import Event

Changes = Mapping[str, Stored | None]


class UnnumberedEvents:
    """Give it each event in turn. It raises ValueError at one that cannot follow the others."""

    def __init__(self) -> None:
        self._records: dict[str, Stored | None] = {}
        self._entries = 0
        self._entry_spans: dict[int, tuple[int, int]] = {}
        self._unrevealed: set[int] = set()

    def check(self, number: int, event: Event, changes: Changes) -> None:
        entries = [line.entry for line in event.lines]
        if changes and all(self._records.get(key) == value for key, value in changes.items()):
            raise ValueError("it repeats an earlier event")
        if not event.undoes:
            self._check_tallies(changes, entries)
        elif self._entry_spans.pop(event.undoes, None) != entries[0].undoes:
            raise ValueError("it undoes other entries, so an earlier event is repeated or missing")
        if event.reveals:
            if event.reveals not in self._unrevealed:
                raise ValueError("it reveals no secret, so an event is repeated or missing")
            self._unrevealed.remove(event.reveals)
        self._records |= changes
        first = self._entries + 1
        self._entries += len(entries)
        if event.undoable:
            self._entry_spans[number] = first, self._entries
        self._unrevealed |= {seq for seq, entry in enumerate(entries, first) if entry.secret}

    def _check_tallies(self, changes: Changes, entries: list[Entry]) -> None:
        """A roller's count of rolls only rises, and by no more than the rolls that are logged."""
        rolls = sum(entry.roll is not None for entry in entries)
        for key, tally in changes.items():
            if key.startswith("luck:"):
                rise = _rolls(tally) - _rolls(self._records.get(key))
                if rise < 1:
                    raise ValueError("it holds a roll that is repeated or out of order")
                if rise > rolls:
                    raise ValueError("a roll before it is missing or out of order")


def _rolls(tally: Stored | None) -> int:
    return tally.rolls if isinstance(tally, LuckTally) else 0
