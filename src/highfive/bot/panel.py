"""A seat's private panel, which draws whatever options the seat has."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from highfive import wording
from highfive.bot import markup
from highfive.bot.posts import BUTTONS_IN_A_ROW, CHOICES, Button, Menu, MenuItem, Post
from highfive.bot.presses import PanelState, Press, Verb, digest, key_of
from highfive.game.view.rulebook import MOST_STEPS, ready_heroes
from highfive.game.view.shapes import Figure, Option, View
from highfive.rules.character import Trait
from highfive.rules.edition import Edition
from highfive.wording import bot as words
from highfive.wording import prompts

NEXT_PAGE = "next"
USUAL_TRAIT = "usual"

_BUTTONS = 2 * BUTTONS_IN_A_ROW  # That leaves three rows for menus.
_PAGE = CHOICES - 1
_WAYS_TO_A_HERO = ("take_hero", "take_party", "random_hero", "ask_for_seat")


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
    for trait in _other_traits(option, view):
        if digest(trait.name) == state.trait:
            caption = words.with_trait(caption, markup.clipped(trait.name, 24))
            rating, action["trait"] = trait.target, trait.name
    if state.steps:
        action["steps"] = state.steps
    return ShownOption(
        caption, words.chance_of(rules.task_at(rating, option.steps + state.steps)), action
    )


def own_figures(view: View) -> list[Figure]:
    """Those for whom a seat can act."""
    if view.me.gm:
        return [*view.foes, *view.allies, *view.heroes, *view.bystanders]
    return view.me.characters


def caption_of(option: Option, view: View) -> str:
    own = own_figures(view)
    for figure in own:
        if (len(own) > 1 or view.me.gm) and figure.id == option.action.get("who"):
            return prompts.addressed(markup.clipped(figure.name, 24), option.label)
    return option.label


def _other_traits(option: Option, view: View) -> tuple[Trait, ...]:
    """The traits that this option could be rolled with instead. A free roll has none."""
    if option.rating is None or option.action["type"] == "roll":
        return ()
    for figure in own_figures(view):
        if figure.id == option.action.get("who") and figure.sheet:
            return figure.sheet.character.traits
    return ()


def panel(view: View, rules: Edition, state: PanelState, told: Sequence[str] = ()) -> Post:
    """`told` is markup that says what has just happened, in place of the view's news."""
    drawing = _Drawing(view, rules, state)
    return Post(drawing.text(told), list(drawing.controls()))


class _Drawing:
    def __init__(self, view: View, rules: Edition, state: PanelState) -> None:
        self.view, self.rules, self.state = view, rules, state
        self.picks_hero = state.showing == "heroes" or not (view.me.characters or view.me.gm)
        self.options = sorted(filter(self._shows, view.options), key=self._rank)

    def _shows(self, option: Option) -> bool:
        if self.state.showing == "heroes":
            return option.action["type"] in _WAYS_TO_A_HERO
        return option.due or self.state.showing == "all"

    def _rank(self, option: Option) -> int:
        """What is due comes first, and what moves the table on precedes a character's own."""
        is_own = "who" in option.action
        if option.due:
            return 1 if is_own else 0
        if option.action["type"] in _WAYS_TO_A_HERO:
            return 2 if self.picks_hero else 5
        return 4 if is_own else 3

    def _press(self, verb: Verb, key: str = "") -> Press:
        return Press(verb, self.view.me.id, key, self.state)

    def text(self, told: Sequence[str]) -> str:
        me = self.view.me
        if not told and me.news:
            told = [markup.brief(me.news, 450)]
        lines = markup.fitted(told, 1_100, words.and_more)
        fight, watched = self.view.fight, me.characters
        if me.gm and fight:
            watched = [foe for foe in self.view.foes if foe.id in fight.fighters and foe.health]
        vitals = [markup.small(markup.brief(_vitals(each), 150)) for each in watched]
        lines += markup.fitted(vitals, 400, words.and_more)
        if me.asked_for:
            lines.append(markup.brief(words.asked_for(me.asked_for), 200))
        elif self.picks_hero:
            lines.append(words.PICK_A_HERO)
        elif me.wanted:
            lines.append(markup.bold(markup.brief(me.wanted, 200)))
        elif me.gm:
            lines.append(markup.brief(fight.awaited if fight else words.RUNNING, 200))
        return "\n".join(lines)

    def controls(self) -> Iterator[Button | Menu]:
        extras = list(self._extra_buttons())
        foremost = [option for option in self.options if option.due]
        # In a fight the rest stay in the menu, where nobody flees by a slip of the thumb.
        if not foremost and (self.picks_hero or not self.view.fight):
            foremost = self.options
        count = min(len(foremost), _BUTTONS - len(extras))
        for option in self.options[:count]:
            label = str(shown_option(option, self.view, self.rules, self.state))
            yield Button(label, self._press("do", key_of(option, self.view)), option.due)
        yield from extras
        if rest := self.options[count:]:
            yield self._menu_of(rest)
        if self.picks_hero:
            yield from self._ready_heroes()
        else:
            yield from self._modifiers()
            yield from self._traits()

    def _extra_buttons(self) -> Iterator[Button]:
        if self.picks_hero:
            yield Button(words.PASTE_A_SHEET, self._press("paste"))
        label = words.REFRESH if self.state.showing == "all" else words.MY_OPTIONS
        yield Button(label, Press("open", self.view.me.id))

    def _menu_of(self, options: list[Option]) -> Menu:
        pages = [options[start : start + _PAGE] for start in range(0, len(options), _PAGE)]
        page = self.state.page % len(pages)
        choices = []
        for option in pages[page]:
            shown = shown_option(option, self.view, self.rules, self.state)
            key = key_of(option, self.view)
            choices.append(MenuItem(shown.caption, key, description=shown.chance))
        if len(pages) > 1:
            choices.append(MenuItem(words.NEXT_PAGE, NEXT_PAGE))
        press = Press("pick", self.view.me.id, state=replace(self.state, page=page))
        return Menu(words.more_options(page + 1, len(pages)), press, choices)

    def _modifiers(self) -> Iterator[Menu]:
        if all(option.rating is None for option in self.options):
            return
        choices = []
        for steps in range(MOST_STEPS, -MOST_STEPS - 1, -1):
            label = words.modifier(wording.modifier(self.rules, steps) if steps else None)
            choices.append(MenuItem(label, str(steps), steps == self.state.steps))
        yield Menu(words.modifier(None), self._press("modifier"), choices)

    def _traits(self) -> Iterator[Menu]:
        traits = (trait for option in self.options for trait in _other_traits(option, self.view))
        names = list(dict.fromkeys(trait.name for trait in traits))
        if not names:
            return
        choices = [MenuItem(words.USUAL_TRAIT, USUAL_TRAIT, not self.state.trait)]
        for name in names[: CHOICES - 1]:
            key = digest(name)
            choices.append(MenuItem(words.use_trait(name), key, key == self.state.trait))
        yield Menu(words.USUAL_TRAIT, self._press("trait"), choices)

    def _ready_heroes(self) -> Iterator[Menu]:
        here = {hero.name for hero in self.view.heroes}
        choices = [
            MenuItem(hero.name, f"{hero.genre} {hero.name}", description=hero.concept)
            for hero in ready_heroes()
            if hero.name not in here
        ]
        if choices:
            press = self._press("ready", str(self.view.me.acted))
            yield Menu(words.READY_HERO, press, choices[:CHOICES])


def _vitals(figure: Figure) -> str:
    name, tags = markup.clipped(figure.name, 40), [tag.name for tag in figure.tags]
    return words.vitals(name, figure.health, figure.full_health, figure.karma, figure.xp, tags)
