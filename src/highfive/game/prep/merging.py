"""Merging two edits of one list: the GM's at the table, and the file's.

Both began as the `base`, which is the file as it was last loaded. `line_up` finds the three
versions of each item. A `Merger` then takes whichever version was edited, and asks if both were.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from hashlib import sha256
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Struct, json

from highfive.fields import about
from highfive.rules.names import Namer
from highfive.text import fold

T = TypeVar("T")
Version = Literal["mine", "file"]

_EDITED = 0.5
"""An item that shares more of its words than this with one that has gone is an edit of it."""
_ADDED_TWICE = 0.75
"""Two additions that share more of their words than this are versions of one item."""
_MOST_COMPARISONS = 250_000
"""Comparing every item with every other is slow. Past this, only equal texts and names pair."""


@dataclass(frozen=True)
class Piece(Generic[T]):
    """One version of a card, a line of notes, an encounter or the like."""

    value: T
    text: str
    """What the GM is shown of it. Two versions with the same text are the same."""
    name: str = ""
    words: str = ""
    """The prose by which it can be recognised after it has been edited or renamed."""
    id: str = ""


@dataclass(eq=False)
class Versions(Generic[T]):
    """The three versions of one item. It is None in a list that lacks it."""

    base: Piece[T] | None = None
    mine: Piece[T] | None = None
    file: Piece[T] | None = None

    @property
    def name(self) -> str:
        return next(item.name for item in (self.mine, self.file, self.base) if item)


class Difference(Struct, frozen=True):
    """One part of an adventure that the table and the file have in different versions."""

    id: Annotated[str, about("The key for its answer in `load_adventure`.")]
    part: Annotated[str, about("Which part it is, such as `The ferry: a card`.")]
    mine: Annotated[str | None, about("The table's version, or null if the table has none.")]
    file: Annotated[str | None, about("The file's version, or null if the file has none.")]


@dataclass
class Merger:
    """Settles each difference, and keeps a list of them for the GM."""

    answers: Mapping[str, Version]
    changes: list[Difference] = field(default_factory=list)
    """Where only the file was edited, so that its version is taken."""
    questions: list[Difference] = field(default_factory=list)
    """Where the GM must choose. With no answer, the table's version stays."""
    _asked: dict[str, int] = field(default_factory=dict)

    def choose(self, part: str, row: Versions[T], always_ask: bool) -> Piece[T] | None:
        """The version to keep. With `always_ask`, no edit of the file's is taken unasked."""
        base, mine, file = (item.text if item else None for item in (row.base, row.mine, row.file))
        if file in (base, mine):
            return row.mine
        difference = Difference(self._new_id(part, mine, file), part, mine, file)
        if mine == base and not always_ask:
            self.changes.append(difference)
            return row.file
        self.questions.append(difference)
        return row.file if self.answers.get(difference.id) == "file" else row.mine

    def choose_text(self, part: str, base: str, mine: str, file: str, always_ask: bool) -> str:
        row = Versions(Piece(base, base), Piece(mine, mine), Piece(file, file))
        chosen = self.choose(part, row, always_ask)
        return chosen.value if chosen else mine

    def join_changes(self, part: str, since: int) -> None:
        """List the changes from this index on as one, so that no long list hides the others."""
        if several := self.changes[since:]:
            mine = "\n".join(each.mine for each in several if each.mine) or None
            file = "\n".join(each.file for each in several if each.file) or None
            self.changes[since:] = [Difference(several[0].id, part, mine, file)]

    def rows(
        self,
        part: str,
        versions: Sequence[Sequence[Piece[T]]],
        always_ask: bool,
        by_place: bool = False,
    ) -> list[Versions[T]]:
        """The rows for the base, the table's and the file's `versions`, in the merged order."""
        base, mine, file = line_up(versions, by_place)
        # Only what all three have can be out of order. Like names are numbered to tell them apart.
        namer = Namer()
        names = {
            row: namer.unique(row.name or row.mine.text) for row in base if row.mine and row.file
        }
        was, my_order, files_order = (
            "\n".join(names[row] for row in rows if row in names) for rows in (base, mine, file)
        )
        order = self.choose_text(f"{part}, in order", was, my_order, files_order, always_ask)
        return _woven(file, mine) if order == files_order else _woven(mine, file)

    def _new_id(self, *contents: str | None) -> str:
        """An id comes from the contents, so that an answer never applies to another question."""
        digest = sha256(json.encode(contents)).hexdigest()[:12]
        self._asked[digest] = self._asked.get(digest, 0) + 1
        return f"{digest}-{self._asked[digest]}"


def line_up(versions: Sequence[Sequence[Piece[T]]], by_place: bool) -> list[list[Versions[T]]]:
    """The base, the table's and the file's items as rows, which the three lists share.

    With `by_place`, an item that stands where another has gone is taken to be a rewrite of it.
    """
    base, mine, file = versions
    base_rows = [Versions(item) for item in base]

    def rows_for(items: Sequence[Piece[T]], found: dict[int, Versions[T]]) -> list[Versions[T]]:
        successors = dict(zip([None, *base_rows], base_rows, strict=False))
        gone = set(base_rows) - set(found.values())
        rows: list[Versions[T]] = []
        for at in range(len(items)):
            in_its_place = successors.get(rows[-1] if rows else None)
            if at not in found and by_place and in_its_place in gone:
                found[at] = in_its_place
            rows.append(found.get(at) or Versions())
        return rows

    my_rows = rows_for(mine, {at: base_rows[old] for at, old in _pairs(base, mine).items()})
    found = {at: base_rows[old] for at, old in _pairs(base, file).items()}
    my_new = [at for at, row in enumerate(my_rows) if row.base is None]
    files_new = [at for at in range(len(file)) if at not in found]
    twice = _pairs([mine[at] for at in my_new], [file[at] for at in files_new], _ADDED_TWICE)
    found |= {files_new[new]: my_rows[my_new[old]] for new, old in twice.items()}
    file_rows = rows_for(file, found)
    for row, item in zip(my_rows, mine, strict=True):
        row.mine = item
    for row, item in zip(file_rows, file, strict=True):
        row.file = item
    return [base_rows, my_rows, file_rows]


def are_alike(one: str, other: str) -> bool:
    """Whether one text could be an edit of the other."""
    return _likeness(_words(one), _words(other)) > _EDITED


def _pairs(
    old: Sequence[Piece[T]], new: Sequence[Piece[T]], least_likeness: float = _EDITED
) -> dict[int, int]:
    """For each index in `new`, the index in `old` of the same item, if it is there."""
    pairs: dict[int, int] = {}

    def unpaired() -> tuple[list[int], list[int]]:
        taken = set(pairs.values())
        olds = [at for at in range(len(old)) if at not in taken]
        return olds, [at for at in range(len(new)) if at not in pairs]

    def pair_by(key: Callable[[Piece[T]], str]) -> None:
        olds, news = unpaired()
        waiting: dict[str, deque[int]] = defaultdict(deque)
        for at in olds:
            waiting[key(old[at])].append(at)
        for at in news:
            if (wanted := key(new[at])) and waiting[wanted]:
                pairs[at] = waiting[wanted].popleft()

    pair_by(lambda item: item.id)
    # Runs of unchanged items come first, so that a repeated line pairs with the one in its place.
    olds, news = unpaired()
    if len(olds) * len(news) <= _MOST_COMPARISONS:
        texts = [old[at].text for at in olds], [new[at].text for at in news]
        for old_start, new_start, size in SequenceMatcher(None, *texts).get_matching_blocks():
            pairs.update((news[new_start + step], olds[old_start + step]) for step in range(size))
    pair_by(lambda item: item.text)
    pair_by(lambda item: fold(item.name))

    olds, news = unpaired()
    if len(olds) * len(news) <= _MOST_COMPARISONS:
        old_words = {at: _words(old[at].words) for at in olds}
        new_words = {at: _words(new[at].words) for at in news}
        likenesses = {(o, n): _likeness(old_words[o], new_words[n]) for o in olds for n in news}
        alike = (pair for pair, likeness in likenesses.items() if likeness > least_likeness)
        for old_at, new_at in sorted(alike, key=lambda pair: -likenesses[pair]):
            if new_at not in pairs and old_at in old_words:
                pairs[new_at] = old_at
                del old_words[old_at]
    return pairs


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _likeness(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / max(len(one) + len(other), 1)


def _woven(leading: list[Versions[T]], other: list[Versions[T]]) -> list[Versions[T]]:
    """The leading rows, with each of the others just before the row that followed it."""
    known = set(leading)
    before: dict[Versions[T], list[Versions[T]]] = {}
    waiting: list[Versions[T]] = []
    for row in other:
        if row in known:
            before[row], waiting = waiting, []
        else:
            waiting.append(row)
    return [each for row in leading for each in (*before.get(row, ()), row)] + waiting
