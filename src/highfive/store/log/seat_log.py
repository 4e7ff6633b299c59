"""The log as one seat reads it, numbered from 1 with no gap."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from highfive.facts.base import Topic
from highfive.facts.table import Passage, Redone, Undone
from highfive.game.log import Entry
from highfive.game.state import Seat
from highfive.store.journal import Delivery, Journal
from highfive.store.words import positions, told
from highfive.text import fold, has_words

_PAGE = 200


class PrivateEntry(NamedTuple):
    position: int
    """Its number in the GM's log. Never show it to a player: it counts the secrets."""
    entry: Entry


class SeatLog:
    """A player has the public entries, with any that were for them alone in between.

    Each of those moves the later numbers up by one, for that player only.
    """

    def __init__(self, journal: Journal, seat: Seat) -> None:
        self._journal, self._gm = journal, seat.gm
        self._private = journal.deliveries(seat.id) if seat.player else []
        self._numbers = [each.after + place for place, each in enumerate(self._private, 1)]

    def last_seq(self) -> int:
        return self._journal.last_seq(self._gm) + len(self._private)

    def entries(self, after: int, most: int) -> list[Entry]:
        """Oldest first."""
        after = max(after, 0)
        public = self._journal.entries(self._gm, self.public_count(after), most)
        return self._merged(public, after, most)[:most]

    def latest(self, public: list[Entry], most: int) -> list[Entry]:
        """The end of this log, given a longer end of the public one."""
        after = max(self.last_seq() - most, 0)
        return self._merged(public[-most:], after, most)[-most:]

    def private_after(self, position: int) -> list[PrivateEntry]:
        """The entries for this player alone that come after a `PrivateEntry.position`."""
        later = (each for each in self._private if each.seq > position)
        return [PrivateEntry(each.seq, self._delivered(each)) for each in later]

    def all_entries(self) -> Iterator[Entry]:
        """A page at a time, so that a running game is never held up."""
        # The length is read at once, so that a refusal comes before a download has begun.
        starts = range(0, self.last_seq(), _PAGE)
        return (entry for after in starts for entry in self.entries(after, _PAGE))

    def found(self, words: Sequence[str] = (), kind: Topic | None = None) -> Iterator[list[Entry]]:
        """The entries that stand and have all these folded words, or this kind, newest first.

        They come in batches, between which play can go on.
        """
        last = self._journal.last_seq(gm=True)
        private = {each.seq: each for each in self._private}
        for batch in positions(self._journal.database, last, words, kind):
            entries = []
            for position in batch:
                if position in private:
                    entries.append(self._delivered(private[position]))
                elif entry := self._journal.entry_at(self._gm, position):
                    entries.append(self.renumbered(entry))
            yield [x for x in entries if not x.undone and has_words(fold(told(x)), words)]

    def _merged(self, public: list[Entry], after: int, most: int) -> list[Entry]:
        """Some public entries in a row, with this seat's own that come after its entry `after`."""
        if not self._private:
            return public
        entries = [self.renumbered(entry) for entry in public]
        start = bisect_left(self._numbers, after + 1)
        for delivery in self._private[start : start + most]:
            entries.append(self._delivered(delivery))
        return sorted(entries, key=lambda entry: entry.seq)

    def renumbered(self, public: Entry) -> Entry:
        """A public entry under this seat's numbers."""
        return _renumbered(public, self.public_number)

    def _delivered(self, delivery: Delivery) -> Entry:
        return _renumbered(self._journal.delivered(delivery), self._private_number)

    def public_count(self, seq: int) -> int:
        """How many of this seat's first so many entries are public."""
        return seq - bisect_left(self._numbers, seq + 1)

    def public_number(self, public_seq: int) -> int:
        """The number that a public entry has for this seat."""
        return public_seq + bisect_left(self._private, public_seq, key=lambda each: each.after)

    def _private_number(self, gm_seq: int) -> int:
        return self._numbers[bisect_left(self._private, gm_seq, key=lambda each: each.seq)]


def _renumbered(entry: Entry, number: Callable[[int], int]) -> Entry:
    entry = replace(entry, seq=number(entry.seq), first=number(entry.first))
    if entry.undoes:
        entry = replace(entry, undoes=(number(entry.undoes[0]), number(entry.undoes[1])))
    if entry.redoes:
        entry = replace(entry, redoes=(number(entry.redoes[0]), number(entry.redoes[1])))
    if isinstance(entry.fact, Undone | Redone):
        old = entry.fact.passage
        passage = Passage(number(old.first), number(old.last), old.summary)
        entry = replace(entry, fact=replace(entry.fact, passage=passage))
    return entry
