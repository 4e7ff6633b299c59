"""Sheets as messages, for their player alone."""

from collections.abc import Iterator, Sequence

from highfive.bot import markup
from highfive.bot.posts import Post
from highfive.game.view.shapes import Figure
from highfive.rules.edition import Edition
from highfive.rules.things import Thing
from highfive.sheets.preview import ShownCharacter, ShownSheet, as_shown
from highfive.wording import bot as words
from highfive.wording.things import thing_line

_MOST_MESSAGES = 4


def sheet_posts(figures: Sequence[Figure], rules: Edition) -> list[Post]:
    """The sheets of a seat's characters, as they are now."""
    return _posts([line for figure in figures for line in _sheet(figure, rules)])


def things_posts(figures: Sequence[Figure]) -> list[Post]:
    """What a seat's characters hold."""
    lines = []
    for figure in figures:
        lines += [markup.bold(markup.escaped(figure.name)), *(_things(figure) or [words.NO_THINGS])]
    return _posts(lines)


def _things(figure: Figure) -> list[str]:
    things = (Thing(x.name, x.count, x.text, x.weapon, x.armor) for x in figure.things)
    return [f"- {markup.brief(thing_line(thing), 900)}" for thing in things]


def _posts(lines: list[str]) -> list[Post]:
    messages = markup.packed(lines)
    if len(messages) > _MOST_MESSAGES:
        messages[_MOST_MESSAGES:] = [markup.small(words.SHEET_CUT)]
    return [Post(text) for text in messages]


def preview_text(shown: ShownSheet, rules: Edition) -> str:
    """What was understood of a sheet. What the reader had to assume comes first."""
    notices = [markup.brief(words.notice(each), 380) for each in shown.notices]
    lines = [markup.small(words.PREVIEW), *markup.fitted(notices, 900, words.and_more)]
    heroes = []
    for hero in shown.characters:
        heroes += [
            *_heading(hero),
            markup.escaped(words.gear(hero.health, hero.weapon, hero.armor)),
        ]
        if hero.karma or hero.xp:
            heroes.append(words.points(hero.karma, hero.xp))
        heroes += [_trait(trait.name, trait.target, rules) for trait in hero.traits]
    room = markup.MESSAGE - markup.length("\n".join(lines)) - 1
    return "\n".join(lines + markup.fitted(heroes, room, words.and_more))


def _sheet(figure: Figure, rules: Edition) -> Iterator[str]:
    assert figure.sheet
    hero = as_shown(figure.sheet.character, rules)
    weapon = hero.weapon if figure.weapon is None else figure.weapon
    armor = hero.armor if figure.armor is None else figure.armor
    yield from _heading(hero)
    yield words.gear(hero.health, weapon, armor, figure.health)
    yield words.points(figure.karma if rules.karma else None, figure.xp or 0)
    for tag in figure.tags:
        yield markup.brief(words.tag_line(tag.name, tag.effect))
    for trait in hero.traits:
        yield _trait(trait.name, trait.target, rules)
        if trait.description:
            yield markup.small(markup.brief(trait.description, 900))
    yield from _things(figure)
    for note in hero.notes:
        yield from map(markup.escaped, markup.pieces(note))


def _heading(hero: ShownCharacter) -> list[str]:
    name = markup.bold(markup.escaped(hero.name))
    return [name, markup.brief(hero.concept)] if hero.concept else [name]


def _trait(name: str, target: int, rules: Edition) -> str:
    return f"- {markup.escaped(words.with_chance(name, words.chance_of(rules.task_at(target))))}"
