"""What the commands' fields suggest as they are typed."""

import logging
from collections.abc import Callable, Coroutine
from typing import Any

from discord import Interaction, app_commands

from highfive import wording
from highfive.bot import anywhere, markup, rolls
from highfive.bot.posts import CHOICES, MenuItem
from highfive.bot.visit import Visit
from highfive.errors import HighFiveError
from highfive.game.view.rulebook import MOST_STEPS
from highfive.rules.edition import Edition
from highfive.text import fold
from highfive.wording import bot as words

Suggester = Callable[[Visit, str], list[MenuItem]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def completer(visit_of: Callable[[Interaction], Visit], suggest: Suggester) -> Completer:
    """A suggester as discord.py takes it, held to Discord's limits."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            choices = suggest(visit_of(interaction), typed)
        except HighFiveError:  # the command itself will say what is wrong
            return []
        except Exception:
            logging.getLogger("highfive").exception("The Discord bot met a fault.")
            return []
        most = markup.CHOICE_LABEL
        return [
            app_commands.Choice(name=markup.clipped(choice.label, most), value=choice.value)
            for choice in choices
            if markup.length(choice.value) <= most
        ][:CHOICES]

    return complete


def _other_field(visit: Visit, name: str) -> str:
    return getattr(visit.interaction.namespace, name) or ""


def _rules(visit: Visit) -> Edition:
    return visit.rules_named(_other_field(visit, "rules"))


def _rolls(visit: Visit, typed: str) -> list[MenuItem]:
    view, modifier = visit.view() if visit.at_table else None, _other_field(visit, "modifier")
    if rolls.means_dice(typed, view):
        return [MenuItem(words.throw(rolls.dice_meant(typed, modifier)), typed)]
    if view and (own := rolls.suggestions(view, visit.rules, typed, modifier)):
        return own
    return _ratings(visit, typed)


def _ratings(visit: Visit, typed: str) -> list[MenuItem]:
    return anywhere.suggestions(_rules(visit), typed, _other_field(visit, "modifier"))


def _modifiers(visit: Visit, typed: str) -> list[MenuItem]:
    if typed or rolls.means_dice(_other_field(visit, "what")):
        return []
    rules = _rules(visit)
    sizes = (steps for size in range(1, MOST_STEPS + 1) for steps in (size, -size))
    return [
        MenuItem(wording.modifier(rules, each), f"{each * rules.modifier_step:+}") for each in sizes
    ]


def _own_heroes(visit: Visit, typed: str) -> list[MenuItem]:
    own = visit.view().me.characters
    return [MenuItem(each.name, each.id) for each in own if fold(typed) in fold(each.name)]


def _raises(visit: Visit, typed: str) -> list[MenuItem]:
    view = visit.view()
    who = rolls.own_character(view, _other_field(visit, "hero")).id
    return [
        MenuItem(option.label, option.action["trait"])
        for option in view.options
        if option.action["type"] == "raise_trait"
        and option.action["who"] == who
        and fold(typed) in fold(option.label)
    ]


SUGGESTERS: dict[tuple[str, str], Suggester] = {
    ("roll", "what"): _rolls,
    ("roll", "modifier"): _modifiers,
    ("roll", "hero"): _own_heroes,
    ("odds", "rating"): _ratings,
    ("odds", "against"): _ratings,
    ("sheet", "hero"): _own_heroes,
    ("xp", "trait"): _raises,
    ("xp", "hero"): _own_heroes,
}
"""By command and field."""
