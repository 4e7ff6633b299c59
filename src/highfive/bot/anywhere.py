"""Dice, odds and the oracle where there is no campaign. Nothing here is kept."""

from highfive import wording
from highfive.bot import markup
from highfive.bot.posts import MenuItem, Post
from highfive.errors import RatingError
from highfive.odds.exact import opposed_odds
from highfive.rules.dice import Dice, parse_throw
from highfive.rules.edition import Edition
from highfive.rules.oracle import Likelihood, consult
from highfive.rules.plain_dice import PlainDice
from highfive.text import tidy
from highfive.wording import bot as words
from highfive.wording.oracle import oracle_words, twist_meaning


def suggestions(rules: Edition, typed: str, modifier: str) -> list[MenuItem]:
    """What has been typed, if it is a rating, or else the whole ladder."""
    ladder = [rules.label(target) for target in rules.ladder]
    for offered, modifiers in (([typed], [modifier]), (ladder, [modifier]), (ladder, [])):
        try:
            tasks = {each: rules.task(each, *modifiers) for each in offered if each.strip()}
        except RatingError:
            continue
        if tasks:
            return [
                MenuItem(words.with_chance(each, words.chance_of(tasks[each])), each)
                for each in tasks
            ]
    return []


def roll(rules: Edition, rating: str, modifier: str, faces: str, label: str) -> Post:
    task = rules.task(rating, modifier)
    rolled = task.resolve(*parse_throw(faces, rules.task_dice)) if faces else task.roll(Dice())
    result = markup.bold(markup.escaped(words.roll_result(rolled, tidy(label))))
    working = words.roll_working(task, rolled, real_dice=bool(faces))
    return Post(f"{result}\n{markup.small(markup.escaped(working))}")


def odds(rules: Edition, rating: str, against: str) -> Post:
    if against:
        mine, theirs = rules.task(rating), rules.task(against)
        lines = [words.opposed_odds(mine, theirs, *opposed_odds(mine, theirs))]
    elif rating:
        lines = [words.task_odds(rules.task(rating))]
    else:
        lines = [words.task_odds(rules.task_at(target)) for target in rules.ladder]
    heading = markup.small(markup.brief(f"{rules.name}: {wording.doubles_rule(rules)}"))
    shown = [heading, *map(markup.escaped, lines)]
    return Post("\n".join(markup.fitted(shown, markup.MESSAGE, words.and_more)))


def throw(what: str, label: str) -> Post:
    dice = PlainDice.parse(what)
    thrown = dice.throw(Dice())
    return Post(markup.escaped(words.thrown(str(dice), tidy(label), thrown.faces, thrown.total)))


def ask(question: str, likelihood: Likelihood) -> Post:
    answer = consult(likelihood, Dice())
    said = markup.bold(oracle_words(answer.yes, answer.twist))
    lines = [
        markup.escaped(tidy(question)),
        f"{said} {twist_meaning(answer.yes, answer.twist)}".rstrip(),
        markup.small(markup.escaped(words.oracle_working(likelihood, answer.faces))),
    ]
    return Post("\n".join(lines))
