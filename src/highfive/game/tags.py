"""Putting tags on characters, and using them up."""

from msgspec.structs import replace

from highfive import limits
from highfive.errors import LimitError
from highfive.facts.cast import TagEnded
from highfive.game.draft import GameDraft
from highfive.game.records import Member, Tag
from highfive.text import fold
from highfive.wording import tags as words

# Our own suggestions, which the GM's screen offers in one tap.
QUICK = (
    Tag(words.STUNNED, skips=True, lasts=1),
    Tag(words.HINDERED, rungs=-1),
    Tag(words.INSPIRED, rungs=1, lasts="roll"),
)


def put(game: GameDraft, member: Member, tag: Tag) -> None:
    """A tag takes the place of any with the same name, so that none stacks."""
    others = [each for each in game.status(member.id).tags if fold(each.name) != fold(tag.name)]
    if len(others) >= limits.TAGS:
        raise LimitError(f"{member.name} has {limits.TAGS} tags already. Remove one first.")
    game.update(member.id, tags=(*others, tag))


def remove(game: GameDraft, member: Member, ended: list[Tag]) -> None:
    if ended:
        game.update(member.id, tags=tuple(t for t in game.status(member.id).tags if t not in ended))
    for tag in ended:
        game.tell(TagEnded(member.who, tag.name))


def after_roll(game: GameDraft, member: Member) -> None:
    """Remove the tags that last for one roll. The roll's entry has shown their effect."""
    tags = game.status(member.id).tags
    if any(tag.lasts == "roll" for tag in tags):
        game.update(member.id, tags=tuple(tag for tag in tags if tag.lasts != "roll"))


def after_turn(game: GameDraft, member: Member) -> None:
    remove(game, member, [tag for tag in game.status(member.id).tags if tag.lasts == 1])
    tags = game.status(member.id).tags
    if any(isinstance(tag.lasts, int) for tag in tags):
        game.update(member.id, tags=tuple(map(_one_turn_less, tags)))


def after_fight(game: GameDraft, member: Member) -> None:
    """Turns are counted only in a fight, so a tag that lasts for some ends with it."""
    tags = game.status(member.id).tags
    if any(isinstance(tag.lasts, int) for tag in tags):
        game.update(member.id, tags=tuple(tag for tag in tags if not isinstance(tag.lasts, int)))


def _one_turn_less(tag: Tag) -> Tag:
    return replace(tag, lasts=tag.lasts - 1) if isinstance(tag.lasts, int) else tag
