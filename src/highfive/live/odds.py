"""The odds of the table's fight, worked out beside the game."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from highfive.errors import IllegalError, LimitError
from highfive.game.prep import staging
from highfive.game.prep.difficulty import EFFORT
from highfive.game.prep.records import PreparedEncounter
from highfive.game.records import Member
from highfive.game.state import Game
from highfive.game.view.shapes import Odds
from highfive.live.worker import NotLoadedError, Runner, Worker
from highfive.odds import report
from highfive.odds.fights import fight_odds
from highfive.rules.fight import Fight
from highfive.text import listed
from highfive.wording import percent

_RUNS = 5_000


class LiveOdds:
    def __init__(self, worker: Worker, runner: Runner, on_solved: Callable[[], None]) -> None:
        self._worker, self._runner, self._on_solved = worker, runner, on_solved
        self._latest: tuple[Fight, Odds] | None = None
        self._solving: asyncio.Task[None] | None = None

    def of(self, fight: Fight) -> Odds | None:
        """The odds if they are known. If not, work on them begins, and `on_solved` follows."""
        if self._latest and self._latest[0] == fight:
            return self._latest[1]
        if self._solving is None or self._solving.done():
            self._solving = asyncio.create_task(self._solve(fight))
        return None

    async def among(self, game: Game, members: Sequence[Member]) -> Odds:
        """The odds of a fight that has not begun."""
        try:
            fight = fight_among(game, members)
        except IllegalError:
            return Odds("Pick someone on each side.")
        return noting_tags(await self._worker.run(partial(_odds_of, fight)), game, members)

    async def of_encounter(self, game: Game, encounter: PreparedEncounter) -> Odds:
        """The odds of a prepared fight, against the heroes who are here as they are now."""
        party, foes = staging.sides(game, encounter)
        if not foes:
            return Odds("No fight here")
        try:
            fight = Fight.start(game.rules, party, foes)
        except IllegalError:
            return Odds("No hero is here and standing")
        return noting_tags(await self._worker.run(partial(_odds_of, fight)), game, game.party())

    async def _solve(self, fight: Fight) -> None:
        with suppress(NotLoadedError):  # The next view tries again.
            self._latest = fight, await self._runner(partial(_odds_of, fight))
            self._on_solved()


def noting_tags(odds: Odds, game: Game, members: Iterable[Member | None]) -> Odds:
    """The solver knows nothing of tags, so say if any of these fighters has one that counts."""
    tags = (tag for member in members if member for tag in game.status(member.id).tags)
    left_out = dict.fromkeys(tag.name for tag in tags if tag.rungs or tag.skips)
    if not left_out or odds.heroes_win is None:
        return odds
    method = f"{odds.method} They leave out these tags: {listed(left_out, most=6)}."
    return replace(odds, text=f"{odds.text}, leaving out tags", method=method)


def fight_among(game: Game, members: Sequence[Member]) -> Fight:
    """The fight that these characters would start, as they are now."""
    in_order = sorted(members, key=lambda member: member.order)
    heroes = [game.fighter(member.id) for member in in_order if member.side == "heroes"]
    foes = [game.fighter(member.id) for member in in_order if member.side == "foes"]
    return Fight.start(game.rules, heroes, foes)


def _odds_of(fight: Fight) -> Odds:
    work_out = partial(fight_odds, fight, lengths=False, runs=_RUNS, seed=0, effort=EFFORT)
    try:
        odds = work_out()
    except LimitError:
        return Odds("Too large a fight for live odds")
    if odds.mean_rounds is None:
        length = "It may stall."
    else:
        length = f"Ends around round {float(odds.mean_rounds):.0f}."
    method = f"{report.how(odds)} {report.assumptions('focus')}"
    shown = Odds(
        f"Heroes win {percent(odds.heroes_win, 0)}", float(odds.heroes_win), length, method
    )
    if not fight.rules.karma or fight.winner:
        return shown
    try:
        spending = work_out(karma=True)
    except LimitError:
        return replace(shown, method=f"{method} The fight is too long to simulate with Karma.")
    return replace(
        shown,
        text=f"{shown.text}, or {percent(spending.heroes_win, 0)} with Karma (simulated)",
        method=f"{method} With Karma, {report.KARMA_TACTICS}. {report.how(spending)}",
        with_karma=float(spending.heroes_win),
    )
