"""Searching what a seat may see of the game as it stands. The store searches the log."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Annotated, Literal, NamedTuple

from msgspec import Struct

from highfive import limits
from highfive.fields import about
from highfive.game.prep import prepared
from highfive.game.prep.records import PreparedEncounter
from highfive.game.state import Game, Seat
from highfive.game.view.people import people_for
from highfive.rules.names import person_key
from highfive.text import fold, has_words, shortened
from highfive.wording.things import thing_line

Kind = Literal["person", "thing", "encounter", "adventure", "card", "story"]

_EXCERPT = 200
_WORDS_BEFORE = 8
_MARKUP = re.compile(r"\*\*|\[\[(?:[^][|]*+\|)?|\]\]|^#+ |^> ", re.MULTILINE)


class SearchResult(Struct, omit_defaults=True):
    """Something that has every word of the search."""

    kind: Kind
    title: str
    text: Annotated[str, about("Its words around the first that was searched for.")]
    id: Annotated[str | None, about("That of the person, thing, encounter, adventure or card.")] = (
        None
    )
    exact: Annotated[bool, about("Whether the search is its whole name.")] = False
    seq: Annotated[int | None, about("For the story: its entry in this seat's log.")] = None
    at: Annotated[str | None, about("For the story: when it was, in ISO 8601.")] = None


class SearchResults(Struct):
    """Whole names come first, and the story last, with its newest first."""

    results: list[SearchResult]
    more: Annotated[bool, about("Whether some were left out. Give more words to reach them.")]


class Findable(NamedTuple):
    kind: Kind
    title: str
    text: str
    id: str | None
    is_named: bool = True
    """Whether its title is a name, and not a word of ours."""


def words_of(query: str) -> list[str]:
    return list(dict.fromkeys(fold(query).split()))


def search_game(game: Game, seat: Seat, query: str) -> SearchResults:
    words, results, more = words_of(query), [], False
    for group in (_people, _things, _prep, _cards):
        found = [each for each in group(game, seat) if has_words(_folded(each), words)]
        found.sort(key=lambda each: (not _is_exact(each, query), not _is_in_name(each, words)))
        more = more or len(found) > limits.SEARCH_RESULTS
        results += [
            SearchResult(x.kind, x.title, excerpt(x.text, words), x.id, _is_exact(x, query))
            for x in found[: limits.SEARCH_RESULTS]
        ]
    return SearchResults(sorted(results, key=lambda each: not each.exact), more)


def excerpt(text: str, words: Sequence[str]) -> str:
    """A line's worth of a text, from just before the first of these words."""
    pieces = _MARKUP.sub("", text).split()
    if len(text) <= _EXCERPT:
        return " ".join(pieces)
    folded = [fold(piece) for piece in pieces]
    whole = " ".join(folded)
    first = min((whole.find(word) for word in words if word in whole), default=0)
    place = bisect_right(list(accumulate(len(each) + 1 for each in folded)), first)
    start = max(place - _WORDS_BEFORE, 0)
    return shortened(("… " if start else "") + " ".join(pieces[start : start + _EXCERPT]), _EXCERPT)


def _folded(each: Findable) -> str:
    return fold(f"{each.title} {each.text}" if each.is_named else each.text)


def _is_exact(each: Findable, query: str) -> bool:
    return each.is_named and person_key(each.title) == person_key(query)


def _is_in_name(each: Findable, words: Sequence[str]) -> bool:
    return each.is_named and has_words(fold(each.title), words)


def _people(game: Game, seat: Seat) -> Iterator[Findable]:
    for person in people_for(game, seat).people:
        text = " · ".join(filter(None, (person.note, person.gm_note, person.numbers)))
        yield Findable("person", person.name, text, person.id)


def _things(game: Game, seat: Seat) -> Iterator[Findable]:
    for holding in game.holdings_for(seat):
        holder = game.find_for(seat, holding.holder).name
        yield Findable(
            "thing", holding.name, f"{holder} has {thing_line(holding.thing)}", holding.id
        )


def _prep(game: Game, seat: Seat) -> Iterator[Findable]:
    if not seat.gm:
        return
    for encounter in prepared.encounters(game):
        yield Findable("encounter", encounter.name, _all_of(encounter), encounter.id)
    for adventure in prepared.adventures(game):
        yield Findable("adventure", adventure.title, adventure.notes, adventure.id)


def _all_of(encounter: PreparedEncounter) -> str:
    plan = encounter.plan
    tables = (words for each in plan.tables for words in (each.name, *dict.fromkeys(each.rows)))
    cards, cast = (each.text for each in encounter.cards), (each.name for each in plan.cast)
    return " · ".join(filter(None, (plan.notes, *cards, *cast, *tables)))


def _cards(game: Game, seat: Seat) -> Iterator[Findable]:
    for card in reversed(game.cards_for(seat)):
        yield Findable("card", "A card", card.text, card.id, is_named=False)
