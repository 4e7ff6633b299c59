"""A seat's options as the bot words them, and as it sends them with a player's changes."""

from typing import Any, NamedTuple

from highfive import wording
from highfive.bot import markup
from highfive.bot.presses import PanelState, digest
from highfive.game.view.shapes import Option, View
from highfive.rules.character import Trait
from highfive.rules.edition import Edition, Task
from highfive.wording import bot as words
from highfive.wording import prompts


class ShownOption(NamedTuple):
    """An option, as a panel's state changes it."""

    caption: str
    """Its label and, for a seat with several characters, whose it is."""
    chance: str
    """The rating and the chance of a task roll. Empty for anything else."""
    action: dict[str, Any]

    def __str__(self) -> str:
        return words.with_chance(self.caption, self.chance)


def shown_option(option: Option, view: View, rules: Edition, state: PanelState) -> ShownOption:
    caption, action = caption_of(option, view), dict(option.action)
    if option.rating is None:
        return ShownOption(caption, "", action)
    rating = option.rating
    for trait in other_traits(option, view):
        if digest(trait.name) == state.trait:
            caption = words.with_trait(caption, markup.clipped(trait.name, 24))
            rating, action["trait"] = trait.target, trait.name
    if state.steps:
        action["steps"] = state.steps
    return ShownOption(
        caption, chance_of(rules.task_at(rating, option.steps + state.steps)), action
    )


def caption_of(option: Option, view: View) -> str:
    own = view.me.characters
    for figure in own:
        if len(own) > 1 and figure.id == option.action.get("who"):
            return prompts.addressed(markup.clipped(figure.name, 24), option.label)
    return option.label


def chance_of(task: Task) -> str:
    return f"{wording.rung(task.edition, task.target)} {wording.percent(task.chance, 0)}"


def other_traits(option: Option, view: View) -> tuple[Trait, ...]:
    """The traits that this option could be rolled with instead. A free roll has its own each."""
    if option.rating is None or option.action["type"] == "roll":
        return ()
    for figure in view.me.characters:
        if figure.id == option.action.get("who") and figure.sheet:
            return figure.sheet.character.traits
    return ()
