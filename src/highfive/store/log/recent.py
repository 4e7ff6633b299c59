"""The end of the log, kept in memory because every view looks through it."""

from highfive.game.log import Entry
from highfive.store.journal import Journal

# Enough for a round of a large fight.
_KEPT = 200


class RecentEntries:
    def __init__(self, journal: Journal, gm: bool) -> None:
        self._journal, self._gm = journal, gm
        self._entries: list[Entry] = []

    def now(self) -> list[Entry]:
        """The latest entries, oldest first. Call it outside a transaction."""
        last = self._journal.last_seq(self._gm)
        known = self._entries[-1].seq if self._entries else 0
        new = self._journal.entries(self._gm, max(known, last - _KEPT), _KEPT)
        # These three change the marks on earlier entries.
        if any(entry.undoes or entry.redoes or entry.reveals for entry in new):
            self._entries = self._journal.entries(self._gm, last - _KEPT, _KEPT)
        elif new:
            self._entries = (self._entries + new)[-_KEPT:]
        return self._entries
