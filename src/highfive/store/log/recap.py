"""One evening's story, without the arithmetic."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import datetime

from highfive.facts.story import CardShown, CounterChanged
from highfive.game.log import Entry
from highfive.game.view.shapes import Recap, RecapLine
from highfive.store.journal import EVENING_GAP
from highfive.store.log.seat_log import SeatLog
from highfive.wording.recap import clock_line, recap_line

_PAGE = 200


class Evening:
    """The entries of a log that share one evening."""

    def __init__(self, log: SeatLog, seq: int | None, now: float) -> None:
        """That of entry `seq`. Without one, the last that is over, or else the only one."""
        self._log, self._now, self._end_of_log = log, now, log.last_seq()
        self._find(min(seq or self._end_of_log, self._end_of_log))
        if seq is None and not self._is_over() and self.first > 1:
            self._find(self.first - 1)

    def pages(self) -> Iterator[list[RecapLine]]:
        for after in range(self.first - 1, self.last, _PAGE):
            entries = self._log.entries(after, min(_PAGE, self.last - after))
            yield [line for line in map(_line, entries) if line]
        yield from self._clocks()

    def _clocks(self) -> Iterator[list[RecapLine]]:
        """How the open counters stood at its end, even those that last moved weeks before."""
        latest: dict[str, CounterChanged] = {}
        for batch in self._log.found(kind="counter"):
            for entry in batch:
                if entry.seq <= self.last and isinstance(entry.fact, CounterChanged):
                    latest.setdefault(entry.fact.name, entry.fact)
            yield []
        counted = (fact for _, fact in sorted(latest.items()) if fact.value is not None)
        yield [RecapLine(self.last, "counter", clock_line(fact)) for fact in counted]

    def recap(self, lines: list[RecapLine]) -> Recap:
        earlier = self.first - 1 if self.first > 1 else None
        later = self.last + 1 if self.last < self._end_of_log else None
        return Recap(self.began, self._is_over(), lines, earlier, later)

    def _find(self, seq: int) -> None:
        numbers = range(1, self._end_of_log + 1)
        self.began = self._entry(seq).evening
        self.first = 1 + bisect_left(numbers, self.began, key=lambda n: self._entry(n).evening)
        self.last = bisect_right(numbers, self.began, key=lambda n: self._entry(n).evening)

    def _entry(self, seq: int) -> Entry:
        return self._log.entries(seq - 1, 1)[0]

    def _is_over(self) -> bool:
        silence = self._now - datetime.fromisoformat(self._entry(self.last).at).timestamp()
        return self.last < self._end_of_log or silence > EVENING_GAP


def _line(entry: Entry) -> RecapLine | None:
    text = None if entry.undone else recap_line(entry.fact, entry.kind, entry.text)
    if text is None:
        return None
    card = entry.fact.card if isinstance(entry.fact, CardShown) else None
    return RecapLine(entry.seq, entry.kind, text, card)
