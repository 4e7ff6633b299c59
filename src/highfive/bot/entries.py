"""The log's entries as messages."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from highfive.bot import markup
from highfive.bot.posts import Post
from highfive.facts.story import Card, CardShown
from highfive.game.log import Entry
from highfive.game.secrecy import is_withdrawn_when_undone
from highfive.photos import Picture
from highfive.wording import bot as words

PictureFinder = Callable[[str], Picture | None]
"""Gives a picture by its id, if the reader may see it."""

_HEADINGS = ("call", "ending", "outcome", "round")


def can_be_taken_back(entry: Entry) -> bool:
    return entry.withdrawn or is_withdrawn_when_undone(entry.fact)


def lines_of(entry: Entry) -> list[str]:
    """The story of an entry, with any arithmetic in small print below it."""
    lines = [markup.escaped(piece) for piece in markup.pieces(entry.story or entry.text) if piece]
    if entry.withdrawn:
        return [markup.small(line) for line in lines]
    if entry.undone:
        return [markup.struck(line) for line in lines]
    if entry.kind in _HEADINGS:
        return [markup.bold(line) for line in lines]
    if entry.story and (entry.roll or entry.damage is not None):
        lines.append(markup.small(markup.brief(entry.text, 900)))
    return lines


def card_posts(card: Card, private: bool, find_picture: PictureFinder) -> list[Post]:
    heading = markup.small(words.card_heading(private))
    texts = markup.packed([heading, *map(markup.styled, markup.pieces(card.text))])
    picture = find_picture(card.picture) if card.picture else None
    return [*map(Post, texts[:-1]), Post(texts[-1], picture=picture)]


def posts_of(entries: Sequence[Entry], find_picture: PictureFinder) -> list[Post]:
    """The messages for entries that `first_batch` put together."""
    if shown := card_shown(entries[0]):
        return card_posts(shown.card, shown.private, find_picture)
    lines = [line for entry in entries for line in lines_of(entry)]
    return [Post(text) for text in markup.packed(lines)]


def first_batch(entries: Sequence[Entry]) -> Sequence[Entry]:
    """As many of these entries as share a message. A card has its own, even if it is undone."""
    lines = lines_of(entries[0])
    for count, (before, entry) in enumerate(pairwise(entries), 1):
        lines += lines_of(entry)
        if _is_card(before) or _is_card(entry) or markup.length("\n".join(lines)) > markup.MESSAGE:
            return entries[:count]
    return entries


def card_shown(entry: Entry) -> CardShown | None:
    return entry.fact if isinstance(entry.fact, CardShown) else None


def _is_card(entry: Entry) -> bool:
    return entry.kind == "card" and can_be_taken_back(entry)
