"""The slash commands. Their descriptions are in `wording.bot_commands`.

Each is a function of a `Visit` and of its fields, whose annotations tell Discord what they take.
"""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range
from msgspec.structs import replace

from highfive import limits
from highfive.bot import anywhere, heroes, markup, rolls, seats, sheets, suggesting
from highfive.bot.posts import Post
from highfive.bot.presses import PanelState
from highfive.bot.visit import Visit, replying
from highfive.errors import IllegalError
from highfive.game.view.shapes import Figure
from highfive.rules.edition import editions
from highfive.rules.oracle import LIKELIHOODS, parse_likelihood
from highfive.rules.ratings import parse_modifiers
from highfive.wording import bot as words
from highfive.wording.bot_commands import COMMANDS, help_lines
from highfive.wording.oracle import likelihood_label

VisitOf = Callable[[Interaction], Visit]
Handler = Callable[..., Coroutine[Any, Any, None]]
SlashCommand = app_commands.Command[Any, ..., None]

TypedLabel = Range[str, 1, limits.LABEL]
TypedName = Range[str, 1, limits.NAME]
TypedRating = Range[str, 1, limits.RATING]
TypedLine = Range[str, 1, limits.SAID]
Weapon = Range[int, -limits.GEAR, limits.GEAR]
Count = Range[int, 1, limits.POINTS]
Armor = Range[int, 0, limits.GEAR]

_LATEST_CARDS = 3
_RULES = [app_commands.Choice(name=each.name, value=each.name) for each in editions()]
_LIKELIHOODS = [
    app_commands.Choice(name=likelihood_label(each), value=str(each)) for each in LIKELIHOODS
]


def add_commands(tree: app_commands.CommandTree, visit_of: VisitOf) -> None:
    for handler in _HANDLERS:
        name = handler.__name__.replace("_", "-")
        about, fields = COMMANDS[name]
        described = app_commands.describe(**fields)(_callback(handler, visit_of))
        command: SlashCommand = app_commands.Command(
            name=name, description=about, callback=described
        )
        for field in fields:
            if suggest := suggesting.SUGGESTERS.get((name, field)):
                command.autocomplete(field)(suggesting.completer(visit_of, suggest))
        tree.add_command(command)


def _callback(handler: Handler, visit_of: VisitOf) -> Handler:
    """A handler as discord.py calls it. `wraps` lets discord.py read the handler's fields."""

    @wraps(handler)
    async def callback(interaction: Interaction, **fields: Any) -> None:
        async with replying(visit_of(interaction)) as visit:
            await handler(visit, **fields)

    return callback


# In the linked channel these are part of the game. Elsewhere they need no campaign.


@app_commands.choices(rules=_RULES)
async def roll(
    visit: Visit,
    what: TypedRating,
    modifier: TypedRating = "",
    dice: TypedLabel = "",
    label: TypedLabel = "",
    hero: TypedName = "",
    rules: str = "",
    secret: bool = False,
) -> None:
    played = visit.rules_named(rules)
    if rolls.means_dice(what, visit.view() if visit.at_table else None):
        meant = rolls.dice_meant(what, modifier)
        if dice:
            raise IllegalError(words.no_faces_for(meant))
        await _throw(visit, meant, label, secret)
    elif not visit.at_table:
        await visit.announce(anywhere.roll(played, what, modifier, dice, label), secret)
    elif played != visit.rules:
        raise IllegalError(words.table_rules(visit.rules.name))
    else:
        await rolls.roll(visit, what, modifier, dice, label, hero, secret)


@app_commands.choices(rules=_RULES)
async def odds(
    visit: Visit, rating: TypedRating = "", against: TypedRating = "", rules: str = ""
) -> None:
    post = anywhere.odds(visit.rules_named(rules), rating, against)
    await (visit.show(post) if visit.at_table else visit.announce(post))


async def dice(
    visit: Visit, what: TypedRating, label: TypedLabel = "", secret: bool = False
) -> None:
    await _throw(visit, what, label, secret)


async def _throw(visit: Visit, what: str, label: str, secret: bool) -> None:
    if visit.at_table:
        await _act_and_tell(
            visit, {"type": "throw", "what": what, "label": label, "secret": secret}
        )
    else:
        await visit.announce(anywhere.throw(what, label), secret)


@app_commands.choices(likelihood=_LIKELIHOODS)
async def ask(
    visit: Visit, question: TypedName, likelihood: str = "even", secret: bool = False
) -> None:
    if visit.at_table:
        action = {"type": "ask_oracle", "question": question, "likelihood": likelihood}
        await _act_and_tell(visit, action | {"secret": secret})
    else:
        await visit.announce(anywhere.ask(question, parse_likelihood(likelihood)), secret)


async def help(visit: Visit) -> None:
    await visit.show(Post("\n".join(map(markup.escaped, help_lines()))))


# The rest are for the table's channel.


async def link(visit: Visit, code: TypedLabel) -> None:
    await seats.link(visit, code)


async def gm(visit: Visit, code: TypedLabel) -> None:
    await seats.take_gm_seat(visit, code)


async def call(
    visit: Visit,
    trait: TypedName,
    modifier: TypedRating = "",
    hero: TypedName = "",
    secret: bool = False,
) -> None:
    if rolls.means_dice(trait, visit.view()):
        raise IllegalError(words.call_is_for_a_trait(trait))
    who, steps = [hero] if hero else None, parse_modifiers(visit.rules, modifier)
    action = {"type": "call_roll", "trait": trait, "who": who, "steps": steps, "secret": secret}
    await visit.show_panel(PanelState("due"), await visit.act(action))


async def join(visit: Visit, name: TypedLabel = "") -> None:
    await seats.join(visit, name)


async def play(visit: Visit) -> None:
    await visit.show_panel(PanelState())


async def hero(visit: Visit, file: discord.Attachment | None = None) -> None:
    await (heroes.upload(visit, file) if file else visit.show_panel(PanelState("heroes")))


async def sheet(visit: Visit, hero: TypedName = "") -> None:
    await visit.show(*sheets.sheet_posts(_own_or_named(visit, hero), visit.rules))


async def things(visit: Visit, hero: TypedName = "") -> None:
    await visit.show(*sheets.things_posts(_own_or_named(visit, hero)))


def _own_or_named(visit: Visit, hero: str) -> list[Figure]:
    view = visit.view()
    if hero or not view.me.characters:
        return [rolls.own_character(view, hero)]
    return view.me.characters


async def hand(visit: Visit, thing: TypedName, to: TypedName, count: Count | None = None) -> None:
    await _act_and_tell(visit, {"type": "hand_over", "thing": thing, "to": to, "count": count})


async def use(visit: Visit, thing: TypedName, count: Count = 1) -> None:
    await _act_and_tell(visit, {"type": "use_up", "thing": thing, "count": count})


async def xp(visit: Visit, trait: TypedName, new: bool = False, hero: TypedName = "") -> None:
    who = rolls.own_character(visit.view(), hero).id
    told = await visit.act({"type": "raise_trait", "who": who, "trait": trait, "new": new})
    await visit.show_panel(PanelState("due"), told)


async def gear(
    visit: Visit, weapon: Weapon | None = None, armor: Armor | None = None, hero: TypedName = ""
) -> None:
    given = {"weapon": weapon, "armor": armor}
    changes = {name: number for name, number in given.items() if number is not None}
    if not changes:
        raise IllegalError(words.NO_GEAR_GIVEN)
    figure = rolls.own_character(visit.view(), hero)
    assert figure.sheet
    changed, revision = replace(figure.sheet.character, **changes), figure.sheet.revision
    await _act_and_tell(
        visit, {"type": "edit", "who": figure.id, "sheet": changed, "revision": revision}
    )


async def real_dice(visit: Visit, on: bool) -> None:
    await _act_and_tell(visit, {"type": "set_dice", "real_dice": on})


async def pings(visit: Visit, on: bool) -> None:
    visit.live.count_request(visit.seat())
    await visit.acknowledge()
    visit.live.links.set_pings(visit.user_id, on)
    await visit.show(Post(words.PINGS_ON if on else words.PINGS_OFF))


async def say(visit: Visit, text: TypedLine, secret: bool = False) -> None:
    await _act_and_tell(visit, {"type": "say", "text": text, "secret": secret})


async def cards(visit: Visit) -> None:
    seat, game = visit.seat(), visit.live.game
    shown = game.cards_for(seat)[-_LATEST_CARDS:]
    await visit.show(Post(markup.small(words.latest_cards(len(shown)))))
    for card in shown:
        await visit.cards.show(visit.interaction, seat, card)


async def _act_and_tell(visit: Visit, action: dict[str, Any]) -> None:
    told = await visit.act(action)
    await visit.show(Post("\n".join(markup.fitted(told, markup.MESSAGE, words.and_more))))


_HANDLERS: list[Handler] = [
    *(roll, odds, dice, ask, help),
    *(link, gm, call, join, play, hero, sheet, xp, gear, real_dice, pings, say, cards),
    *(things, hand, use),
]
