"""The log's entries as messages."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from highfive.bot import markup
from highfive.bot.posts import Post
from highfive.facts.story import Card, CardShown
from highfive.game.log import Entry
from highfive.photos import Picture
from highfive.wording import bot as words

PictureFinder = Callable[[str], Picture | None]
"""Gives a picture by its id, if the reader may see it."""

_HEADINGS = ("call", "ending", "outcome", "round")


class Batch(NamedTuple):
    """One message of several entries, or the messages of one card or long entry."""

    posts: list[Post]
    last: int
    """The `seq` of the last entry in it."""


def lines_of(entry: Entry) -> list[str]:
    """The story of an entry, with any arithmetic in small print below it."""
    lines = [markup.escaped(piece) for piece in markup.pieces(entry.story or entry.text) if piece]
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


def first_batch(entries: Sequence[Entry], find_picture: PictureFinder) -> Batch:
    """As many of these entries as go together."""
    first = entries[0]
    if shown := _card_shown(first):
        return Batch(card_posts(shown.card, shown.private, find_picture), first.seq)
    lines, last = lines_of(first), first.seq
    for entry in entries[1:]:
        longer = lines + lines_of(entry)
        if _card_shown(entry) or markup.length("\n".join(longer)) > markup.MESSAGE:
            break
        lines, last = longer, entry.seq
    return Batch([Post(text) for text in markup.packed(lines)], last)


def _card_shown(entry: Entry) -> CardShown | None:
    return entry.fact if isinstance(entry.fact, CardShown) and not entry.undone else None
