"""What the commands' fields suggest as they are typed, from the typist's own view."""

import logging
from collections.abc import Callable, Coroutine
from typing import Any

from discord import Interaction, app_commands

from highfive import wording
from highfive.bot import anywhere, markup, rolls
from highfive.bot.panel import own_figures
from highfive.bot.posts import CHOICES, MenuItem
from highfive.bot.visit import Visit
from highfive.errors import HighFiveError
from highfive.game.view.rulebook import MOST_STEPS
from highfive.game.view.shapes import Figure
from highfive.rules.edition import Edition
from highfive.text import fold
from highfive.wording import bot as words
from highfive.wording.things import so_many

Suggester = Callable[[Visit, str], list[MenuItem]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def completer(visit_of: Callable[[Interaction], Visit], suggest: Suggester) -> Completer:
    """A suggester as discord.py takes it, held to Discord's limits."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            choices = suggest(visit_of(interaction), typed)
        except HighFiveError:  # The command itself will say what is wrong.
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
    if view is None:
        return _ratings(visit, typed)
    offered = rolls.suggestions(view, visit.rules, typed, modifier)
    if not view.me.gm:
        return offered or _ratings(visit, typed)
    if hero := _other_field(visit, "hero"):
        return _traits_of([rolls.own_character(view, hero)], typed)
    return offered + _ratings(visit, typed)


def _called_traits(visit: Visit, typed: str) -> list[MenuItem]:
    view = visit.view()
    return _traits_of([*view.heroes, *view.me.characters], typed)


def _traits_of(figures: list[Figure], typed: str) -> list[MenuItem]:
    sheets = [figure.sheet.character for figure in figures if figure.sheet]
    names = dict.fromkeys(trait.name for sheet in sheets for trait in sheet.traits)
    return [MenuItem(name, name) for name in names if fold(typed) in fold(name)]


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
    return _named(own_figures(visit.view()), typed)


def _called_heroes(visit: Visit, typed: str) -> list[MenuItem]:
    view = visit.view()
    return _named([*view.heroes, *view.allies], typed)


def _anyone_in_play(visit: Visit, typed: str) -> list[MenuItem]:
    view = visit.view()
    figures = [*view.heroes, *view.allies, *view.bystanders, *view.foes]
    return _named([figure for figure in figures if not figure.hidden], typed)


def _own_things(visit: Visit, typed: str) -> list[MenuItem]:
    held = visit.live.game.holdings_for(visit.seat())
    matching = (each for each in held if fold(typed) in fold(each.name))
    return [MenuItem(so_many(each.name, each.thing.count), each.id) for each in matching]


def _named(figures: list[Figure], typed: str) -> list[MenuItem]:
    return [MenuItem(each.name, each.id) for each in figures if fold(typed) in fold(each.name)]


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
    ("call", "trait"): _called_traits,
    ("call", "modifier"): _modifiers,
    ("call", "hero"): _called_heroes,
    ("odds", "rating"): _ratings,
    ("odds", "against"): _ratings,
    ("sheet", "hero"): _own_heroes,
    ("gear", "hero"): _own_heroes,
    ("things", "hero"): _own_heroes,
    ("hand", "thing"): _own_things,
    ("hand", "to"): _anyone_in_play,
    ("use", "thing"): _own_things,
    ("xp", "trait"): _raises,
    ("xp", "hero"): _own_heroes,
}
"""The keys are a command and one of its fields."""
