"""What each seat may see. A view is built from what is allowed, never by deleting what is not."""

import hashlib
from collections.abc import Mapping

from msgspec import json
from msgspec.structs import replace

from highfive import wording
from highfive.game.fight import turns
from highfive.game.log import Entry
from highfive.game.prep import prepared
from highfive.game.records import Call, Member, Stakes
from highfive.game.rolls import rolling
from highfive.game.state import SCREEN, Game, Seat
from highfive.game.view import news, wanted
from highfive.game.view.figures import Figures, figure_of
from highfive.game.view.options.option import count_dice
from highfive.game.view.options.playing import options_of
from highfive.game.view.shapes import (
    AskView,
    CallView,
    CounterView,
    Device,
    Due,
    FightView,
    Figure,
    Me,
    Option,
    SceneView,
    Screen,
    SeatView,
    View,
)
from highfive.wording import prompts
from highfive.wording.facts import text_of

LOG_IN_VIEW = 12


class Surroundings:
    """What a view shows that the game does not hold: the GM's, or else every player's."""

    def __init__(self, game: Game, recent: list[Entry], code: str) -> None:
        """`recent` is the end of the log, oldest first, and longer than a view's."""
        self.recent, self.code = recent, code
        self.log = recent[-LOG_IN_VIEW:]
        self.ending = news.last_ending(recent)
        self.news = news.News(game, recent)
        self.undo: Entry | None = None
        self.undo_and_redo: list[Option] = []
        self.devices: Mapping[str, list[Device]] = {}
        """For the GM: by the id of their seat."""


class Viewer:
    """Builds views of a game.

    Most actions add to the log and change nothing else that shows. So the rest of each view is
    kept until the game looks different, which is what lets a crowded table keep up.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._figures = Figures()
        self._common: dict[bool, View] = {}
        self._personal: dict[str, View] = {}

    def follow(self, game: Game) -> None:
        changed = _changed_keys(self._game, game)
        self._figures.forget(changed, self._game, game)
        if changed or _seats_as_shown(game) != _seats_as_shown(self._game):
            self._common, self._personal = {}, {}
        self._game = game

    def view(self, seat: Seat, around: Surroundings) -> View:
        game = self._game
        if seat.gm not in self._common:
            self._common[seat.gm] = self._common_part(game, seat)
        if seat.id not in self._personal:
            self._personal[seat.id] = self._with_own_part(game, seat, self._common[seat.gm])
        view = self._personal[seat.id]
        lines = around.news.of([figure.id for figure in view.me.characters], seat.acted)
        me = replace(
            view.me,
            name=seat.name,
            acted=seat.acted,
            code=around.code if seat.id == SCREEN or game.running.players_rule else None,
            news=" ".join(line.text for line in lines),
            news_lines=lines,
        )
        return replace(
            view,
            seq=around.log[-1].seq if around.log else 0,
            log=around.log,
            ending=around.ending,
            me=me,
            options=view.options + around.undo_and_redo
            if game.runs_the_table(seat)
            else view.options,
            screen=_screen(game, around) if seat.gm else None,
        )

    def _common_part(self, game: Game, seat: Seat) -> View:
        """The part of a view that is the same for every player, or else the GM's."""
        setup, controllers = game.setup, game.controllers()
        sides: dict[str, list[Figure]] = {"heroes": [], "allies": [], "foes": [], "bystanders": []}
        here = {hero.id for hero in game.heroes_here()}
        for member in game.known_to(seat):
            if member.hidden and not member.hero:
                sides[_group(member)].append(self._figures.unseen(game, member))
                continue
            figure = figure_of(game, member, controllers.get(member.id))
            figure.away = member.hero and member.id not in here
            if seat.gm:
                figure = self._figures.for_the_gm(game, member, figure)
            elif game.is_anyones_to_play(member):
                figure.things = self._figures.things(game, member)
            sides[_group(member)].append(figure)
        return View(
            seq=0,
            name=setup.name,
            rules=setup.rules.name,
            rules_version=hashlib.sha256(json.encode(setup.rules)).hexdigest()[:12],
            ready=setup.ready,
            real_dice=setup.real_dice,
            heroes=sides["heroes"],
            foes=sides["foes"],
            no_gm=setup.no_gm,
            card=game.on_display,
            allies=sides["allies"],
            bystanders=sides["bystanders"],
            counters=[
                CounterView(each.id, each.name, each.value, each.size, each.secret)
                for each in game.counters_for(seat)
            ],
            call=_call(game, game.call, seat) if game.call else None,
            scene=_scene(game.stakes) if game.stakes else None,
            fight=_fight(game),
            log=[],
            me=Me("", seat.gm, 0, None),
            options=[],
        )

    def _with_own_part(self, game: Game, seat: Seat, common: View) -> View:
        options, asked_for, own = options_of(game, seat), game.asked_for(seat), []
        members = game.run_by(seat)
        for member in members:
            figure = self._figures.whole(game, member, figure_of(game, member, seat))
            figure.away = bool(game.is_marked_away(member))
            if len(members) > 1:
                figure.wanted = wanted.wanted_from(game, seat, options, member.id)
            own.append(figure)
        me = replace(
            common.me,
            hero=own[0] if own else None,
            id=seat.id,
            characters=own,
            asked_for=asked_for.name if asked_for else None,
            real_dice=game.throws_real_dice(seat),
            wanted=wanted.wanted_of(game, seat, options, common.fight),
        )
        count_dice(options, game.rules)
        return replace(common, me=me, options=options)


def _changed_keys(old: Game, new: Game) -> set[str]:
    """Those of the records that differ, less the tallies of luck, which no view shows."""
    before, after = old.records, new.records
    changed = {key for key, record in after.items() if before.get(key) is not record}
    return {key for key in changed | (before.keys() - after.keys()) if not key.startswith("luck:")}


def _seats_as_shown(game: Game) -> list[Seat]:
    return [replace(seat, acted=0) for seat in game.seats.values()]


def _group(member: Member) -> str:
    """The list of the view that someone is in."""
    if member.hero:
        return "heroes"
    return "allies" if member.side == "heroes" else member.side


def _call(game: Game, call: Call, seat: Seat) -> CallView:
    asks = []
    for index, ask in enumerate(call.asks):
        view = AskView(ask.who, ask.name, game.has_answered(call, index))
        if roll := ask.roll(game.rules):
            view.verdict, view.success = wording.verdict(roll), roll.success
            view.partial = roll.partial
        if seat.gm or rolling.asked(game, ask).visibility == "open":
            view.trait, view.rating, view.steps = ask.trait, ask.rating, ask.steps
        asks.append(view)
    whole = CallView(call.id, call.label, call.opposed, asks)
    if decided := rolling.contest_decided(game, call):
        whole.winner = decided.winner.name if decided.winner else None
        whole.outcome = text_of(decided, game.rules)
    return whole


def _scene(stakes: Stakes) -> SceneView:
    scene = stakes.scene
    return SceneView(
        stakes.id, stakes.label, scene.stakes, scene.white, scene.black, scene.over, scene.won
    )


def _fight(game: Game) -> FightView | None:
    battle = game.battle
    if battle is None:
        return None
    ids, step, due = battle.ids, battle.due, None
    if step and step.against is not None:
        due = Due(step.kind, ids[step.who], ids[step.against])
    return FightView(
        battle.round,
        battle.phase,
        [who for index, who in enumerate(ids) if index not in battle.gone],
        [ids[index] for index in battle.waiting],
        due,
        [member.id for member in game.choosers()],
        prompts.fight_heading(battle.round, battle.phase),
        battle.id,
        wanted.awaited_in_fight(game),
        turns.waits_for_gm(game),
    )


def _screen(game: Game, around: Surroundings) -> Screen:
    seats = []
    for seat in game.players():
        own = [member.id for member in game.run_by(seat)]
        seats.append(
            SeatView(
                seat.id,
                seat.name,
                hero=own[0] if own else None,
                characters=own,
                real_dice=game.throws_real_dice(seat),
                devices=around.devices.get(seat.id, []),
            )
        )
    return Screen(around.code, seats, around.undo, prep_revision=prepared.state(game).revision)
