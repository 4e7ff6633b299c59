"""The messages that show a call or a fight as it stands, with a button for each who is due."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from highfive.bot import markup
from highfive.bot.posts import BUTTONS_IN_A_ROW, ROWS, Button, Post
from highfive.bot.presses import PanelState, Press, key_of
from highfive.game.state import GM
from highfive.game.view.shapes import CallView, FightView, Figure, Option, View
from highfive.wording import bot as words
from highfive.wording import prompts

_ROOM_FOR_A_SIDE = 700
_NAME = 40
_MOST_LISTED_SINGLY = 10
_MOST_BUTTONS = ROWS * BUTTONS_IN_A_ROW - 1
_MY_OPTIONS = Button(words.MY_OPTIONS, Press("open"))
_GM_SIDE = Button(words.GM_SIDE, Press("open", GM, state=PanelState("due")), urgent=True)


def boards_of(public: View, seated: Sequence[View], with_gm: bool) -> dict[str, Post]:
    """Each board under the id of its call or fight.

    Their text comes from what every player may see. `seated`, the views of the players on Discord,
    only decide who gets a button. The GM's view is never read: if the GM is on Discord, their
    button follows from the public view too.
    """
    boards = {}
    if fight := public.fight:
        buttons = _buttons(seated, answers=False)
        if with_gm and fight.waits_for_gm:
            buttons = [_GM_SIDE, *buttons][:_MOST_BUTTONS]
        boards[fight.id] = Post(_fight_text(public, fight), [*buttons, _MY_OPTIONS])
    if call := public.call:
        buttons = _buttons(seated, answers=True, karma=public.fight is None)
        boards[call.id] = Post(_call_text(call), [*buttons, _MY_OPTIONS] if buttons else [])
    return boards


def awaited_seats(public: View, seated: Sequence[View]) -> dict[str, list[str]]:
    """The ids of the seats that play waits for, under a key for the call or the fight's phase."""
    awaited = {}
    if call := public.call:
        awaited[call.id] = [view.me.id for view in seated if "answer" in _due_rolls(view)]
    if fight := public.fight:
        seats = [view.me.id for view in seated if _due_rolls(view) & {"attack", "fight_roll"}]
        if fight.waits_for_gm:
            seats.append(GM)
        awaited[f"{fight.id} {fight.round} {fight.phase}"] = seats
    return awaited


def _due_rolls(view: View) -> set[str]:
    return {option.action["type"] for option in view.options if option.due and option.dice}


def _buttons(seated: Sequence[View], answers: bool, karma: bool = True) -> list[Button]:
    """The buttons for the due options that answer a call, or else for the other due options."""

    def belongs(option: Option) -> bool:
        kind: str = option.action["type"]
        return karma if kind == "spend_karma" else (kind == "answer") == answers

    buttons: list[Button] = []
    for_anyone: dict[str, Button] = {}
    for view in seated:
        due = [each for each in view.options if each.due and belongs(each)]
        buttons += _seat_buttons(view, due)
        for option in due:
            if "who" not in option.action:
                press = Press("do", "", key_of(option, view), PanelState("due"))
                for_anyone[press.key] = Button(option.label, press, urgent=True)
    return [*for_anyone.values(), *buttons][:_MOST_BUTTONS]


def _seat_buttons(view: View, due: list[Option]) -> Iterator[Button]:
    """Each character gets one, which makes their roll or, if there is a choice, opens the panel."""
    state = PanelState("due")
    for figure in view.me.characters:
        rolls = [each for each in due if each.dice and each.action.get("who") == figure.id]
        if not rolls:
            continue
        name, kind = markup.clipped(figure.name, 24), rolls[0].action["type"]
        # A reroll costs something, and its label tells how much Karma is left.
        if len(rolls) == 1 and kind != "spend_karma":
            label, press = rolls[0].label, Press("do", view.me.id, key_of(rolls[0], view), state)
        else:
            label, press = words.choose(kind), Press("open", view.me.id, figure.id, state)
        yield Button(prompts.addressed(name, label), press, urgent=True)


def _call_text(call: CallView) -> str:
    heading = markup.bold(markup.brief(prompts.called_for(call.label, call.opposed)))
    asks = [
        markup.escaped(words.ask_line(markup.clipped(ask.name, _NAME), ask.answered, ask.verdict))
        for ask in call.asks
    ]
    outcome = [markup.brief(call.outcome)] if call.outcome else []
    return "\n".join([heading, *markup.fitted(asks, _ROOM_FOR_A_SIDE, words.and_more), *outcome])


def _fight_text(public: View, fight: FightView) -> str:
    figures = [*public.heroes, *public.allies, *public.foes]
    foe_ids = {each.id for each in figures if each.side == "foes"} | {f.id for f in public.foes}
    fighting = [each for each in figures if each.id in fight.fighters]
    heroes = [each for each in fighting if each.id not in foe_ids]
    foes = [each for each in fighting if each.id in foe_ids]
    return "\n".join(
        [
            markup.bold(markup.escaped(fight.heading)),
            *_side(heroes),
            markup.small(words.against(Counter(foe.condition for foe in foes))),
            *_side(foes),
            markup.bold(markup.brief(fight.awaited, 200)),
        ]
    )


def _side(figures: list[Figure]) -> list[str]:
    """Each fighter gets a line or, in a crowd, each kind does. Those who are out come last."""
    kinds: dict[str, list[Figure]] = defaultdict(list)
    for figure in sorted(figures, key=lambda each: each.condition == "out"):
        plain = figure.stem and not (figure.tags or figure.note)
        together = plain and len(figures) > _MOST_LISTED_SINGLY
        kinds[figure.stem if together else figure.id].append(figure)
    lines = [_line(alike) for alike in kinds.values()]
    return markup.fitted(lines, _ROOM_FOR_A_SIDE, words.and_more)


def _line(alike: list[Figure]) -> str:
    first = alike[0]
    if len(alike) > 1:
        conditions: Counter[str] = Counter(each.condition for each in alike)
        return markup.escaped(words.crowd_line(markup.clipped(first.stem, _NAME), conditions))
    marks = [*(tag.name for tag in first.tags), first.note]
    name = markup.clipped(first.name, _NAME)
    line = words.fighter_line(name, first.health, first.full_health, first.condition, marks)
    shown = markup.brief(line, 120)
    return markup.struck(shown) if first.condition == "out" else shown
