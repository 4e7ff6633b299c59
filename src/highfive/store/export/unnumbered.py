"""Telling when an export from release 1.0.0, whose events have no numbers, has been disturbed.

Two equal events prove nothing, as the GM can make the same secret roll twice in one second. Nor
does their time, as clocks are put back. What follows holds in every export that the release wrote.
"""

from typing import Any

Json = dict[str, Any]


class Unnumbered:
    """Give it each event in turn, as plain JSON. It raises ValueError at one that cannot follow."""

    def __init__(self) -> None:
        self._records: Json = {}
        self._entries = 0
        self._entry_spans: dict[int, list[int]] = {}
        self._unrevealed: set[int] = set()

    def check(self, number: int, event: Json) -> None:
        entries = [line["entry"] for line in event["lines"]]
        changes = event.get("changes", {})
        if changes and all(self._records.get(key) == value for key, value in changes.items()):
            raise ValueError("it repeats an earlier event")
        if event.get("undoes"):
            self._check_undo(event["undoes"], entries[0])
        else:
            self._check_tallies(changes, entries)
        if event.get("reveals"):
            self._check_reveal(event["reveals"])
        self._records |= changes
        first = self._entries + 1
        self._entries += len(entries)
        if event.get("undoable"):
            self._entry_spans[number] = [first, self._entries]
        self._unrevealed |= {seq for seq, entry in enumerate(entries, first) if entry.get("secret")}

    def _check_undo(self, undone: int, entry: Json) -> None:
        """An undo names both an event and that event's entries."""
        if self._entry_spans.pop(undone, None) != entry.get("undoes"):
            raise ValueError("it undoes other entries, so an earlier event is repeated or missing")

    def _check_tallies(self, changes: Json, entries: list[Json]) -> None:
        """A roller's count of rolls only rises, and by no more than the rolls that are logged."""
        rolls = sum("roll" in entry for entry in entries)
        for key, tally in changes.items():
            if key.startswith("luck:"):
                rise = _rolls(tally) - _rolls(self._records.get(key))
                if rise < 1:
                    raise ValueError("it holds a roll that is repeated or out of order")
                if rise > rolls:
                    raise ValueError("a roll before it is missing or out of order")

    def _check_reveal(self, seq: int) -> None:
        """A secret is revealed only once."""
        if seq not in self._unrevealed:
            raise ValueError("it reveals no secret, so an event is repeated or missing")
        self._unrevealed.remove(seq)


def _rolls(tally: Json | None) -> int:
    return int(tally.get("rolls", 0)) if tally else 0
