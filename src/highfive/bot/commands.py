"""The slash commands. Their descriptions are in `wording.bot_commands`."""

from collections.abc import Callable, Coroutine
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from highfive import limits
from highfive.bot import anywhere, heroes, markup, rolls, seats, sheets, suggesting
from highfive.bot.entries import card_posts
from highfive.bot.posts import Post
from highfive.bot.presses import PanelState
from highfive.bot.visit import Visit
from highfive.errors import IllegalError
from highfive.live.campaign import LiveCampaign
from highfive.rules.edition import editions
from highfive.rules.oracle import LIKELIHOODS, parse_likelihood
from highfive.wording import bot as words
from highfive.wording.bot_commands import COMMANDS, help_lines
from highfive.wording.oracle import likelihood_label

Visiting = Callable[[Interaction], AbstractAsyncContextManager[Visit]]
Handler = Callable[..., Coroutine[Any, Any, None]]
Command = app_commands.Command[Any, ..., None]

Label = Range[str, 1, limits.LABEL]
Name = Range[str, 1, limits.NAME]
Rating = Range[str, 1, limits.RATING]
Line = Range[str, 1, limits.SAID]

_LATEST_CARDS = 3


def add_commands(tree: app_commands.CommandTree, live: LiveCampaign, visiting: Visiting) -> None:
    for handler in [*_for_anywhere(visiting), *_for_a_seat(visiting), *_for_the_story(visiting)]:
        name = handler.__name__.replace("_", "-")
        about, fields = COMMANDS[name]
        described = app_commands.describe(**fields)(handler)
        command: Command = app_commands.Command(name=name, description=about, callback=described)
        for field in fields:
            if suggest := suggesting.SUGGESTERS.get((name, field)):
                command.autocomplete(field)(suggesting.completer(live, suggest))
        tree.add_command(command)


def _for_anywhere(visiting: Visiting) -> list[Handler]:
    """In the linked channel these are part of the game. Elsewhere they need no campaign."""
    rules_choices = [app_commands.Choice(name=each.name, value=each.name) for each in editions()]
    likelihoods = [
        app_commands.Choice(name=likelihood_label(each), value=str(each)) for each in LIKELIHOODS
    ]

    @app_commands.choices(rules=rules_choices)
    async def roll(
        interaction: Interaction,
        what: Rating,
        modifier: Rating = "",
        dice: Label = "",
        label: Label = "",
        hero: Name = "",
        rules: str = "",
    ) -> None:
        async with visiting(interaction) as visit:
            played = visit.rules_named(rules)
            if not visit.at_table:
                await visit.announce(anywhere.roll(played, what, modifier, dice, label))
            elif played != visit.rules:
                raise IllegalError(words.table_rules(visit.rules.name))
            else:
                await rolls.roll(visit, what, modifier, dice, label, hero)

    @app_commands.choices(rules=rules_choices)
    async def odds(
        interaction: Interaction, rating: Rating = "", against: Rating = "", rules: str = ""
    ) -> None:
        async with visiting(interaction) as visit:
            post = anywhere.odds(visit.rules_named(rules), rating, against)
            await (visit.show(post) if visit.at_table else visit.announce(post))

    async def dice(interaction: Interaction, what: Rating, label: Label = "") -> None:
        async with visiting(interaction) as visit:
            if visit.at_table:
                await _act_and_tell(visit, {"type": "throw", "what": what, "label": label})
            else:
                await visit.announce(anywhere.throw(what, label))

    @app_commands.choices(likelihood=likelihoods)
    async def ask(interaction: Interaction, question: Name, likelihood: str = "even") -> None:
        async with visiting(interaction) as visit:
            if visit.at_table:
                action = {"type": "ask_oracle", "question": question, "likelihood": likelihood}
                await _act_and_tell(visit, action)
            else:
                await visit.announce(anywhere.ask(question, parse_likelihood(likelihood)))

    async def help(interaction: Interaction) -> None:
        async with visiting(interaction) as visit:
            await visit.show(Post("\n".join(map(markup.escaped, help_lines()))))

    return [roll, odds, dice, ask, help]


def _for_a_seat(visiting: Visiting) -> list[Handler]:
    async def link(interaction: Interaction, code: Label) -> None:
        async with visiting(interaction) as visit:
            await seats.link(visit, code)

    async def join(interaction: Interaction, name: Label = "") -> None:
        async with visiting(interaction) as visit:
            await seats.join(visit, name)

    async def play(interaction: Interaction) -> None:
        async with visiting(interaction) as visit:
            await visit.show_panel(PanelState())

    async def hero(interaction: Interaction, file: discord.Attachment | None = None) -> None:
        async with visiting(interaction) as visit:
            await (heroes.upload(visit, file) if file else visit.show_panel(PanelState("heroes")))

    async def sheet(interaction: Interaction, hero: Name = "") -> None:
        async with visiting(interaction) as visit:
            view = visit.view()
            shown = view.me.characters
            if hero or not shown:
                shown = [rolls.own_character(view, hero)]
            await visit.show(*sheets.sheet_posts(shown, visit.rules))

    async def xp(interaction: Interaction, trait: Name, new: bool = False, hero: Name = "") -> None:
        async with visiting(interaction) as visit:
            who = rolls.own_character(visit.view(), hero).id
            told = await visit.act({"type": "raise_trait", "who": who, "trait": trait, "new": new})
            await visit.show_panel(PanelState("due"), told)

    async def real_dice(interaction: Interaction, on: bool) -> None:
        async with visiting(interaction) as visit:
            await _act_and_tell(visit, {"type": "set_dice", "real_dice": on})

    return [link, join, play, hero, sheet, xp, real_dice]


def _for_the_story(visiting: Visiting) -> list[Handler]:
    async def say(interaction: Interaction, text: Line) -> None:
        async with visiting(interaction) as visit:
            await visit.act({"type": "say", "text": text})
            await visit.show(Post(markup.small(words.SAID)))

    async def cards(interaction: Interaction) -> None:
        async with visiting(interaction) as visit:
            seat, game = visit.seat(), visit.live.game
            shown = game.cards_for(seat)[-_LATEST_CARDS:]
            await visit.show(Post(markup.small(words.latest_cards(len(shown)))))
            find_picture = partial(visit.live.picture_for, seat)
            for card in shown:
                for post in card_posts(card, False, find_picture):
                    await visit.follow_up(post)

    return [say, cards]


async def _act_and_tell(visit: Visit, action: dict[str, Any]) -> None:
    told = await visit.act(action)
    await visit.show(Post("\n".join(markup.fitted(told, markup.MESSAGE, words.and_more))))
