"""Expected against actual successes. Only rolls whose numbers the players saw are counted."""

from math import sqrt
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from highfive.facts.base import Who
from highfive.fields import about
from highfive.game.draft import GameDraft
from highfive.game.records import LuckTally
from highfive.game.state import Game
from highfive.rules.task import Roll

_FEW = 10
_CERTAIN = 36
"""A chance of 1, in the unit of a `LuckTally`."""


class LuckRow(Struct):
    """One roller's luck, with the server's dice or with real ones."""

    name: str
    real_dice: bool
    rolls: int
    successes: int
    expected: Annotated[float, about("The successes that the rolls' chances predict.")]
    verdict: str


def count(game: GameDraft, who: Who, roll: Roll, typed: bool) -> None:
    key = f"luck:{'typed' if typed else 'thrown'}:{who.id or who.name}"
    wins = float(roll.chance * _CERTAIN)
    tally = LuckTally(who.name, typed, 1, int(roll.success), wins, wins * (_CERTAIN - wins))
    earlier = game.records.get(key)
    game.put(key, _sum(tally, earlier) if isinstance(earlier, LuckTally) else tally)


def luck(game: Game) -> list[LuckRow]:
    """The server's dice as a whole, and then each roller."""
    tallies = game.all_of(LuckTally)
    tallies.sort(key=lambda each: (each.typed, each.name, each.rolls, each.wins, each.successes))
    whole = LuckTally("The whole table", typed=False)
    for tally in tallies:
        if not tally.typed:
            whole = _sum(whole, tally)
    return [_row(tally) for tally in (whole, *tallies)]


def _sum(tally: LuckTally, more: LuckTally) -> LuckTally:
    return replace(
        tally,
        rolls=tally.rolls + more.rolls,
        successes=tally.successes + more.successes,
        wins=tally.wins + more.wins,
        spread=tally.spread + more.spread,
    )


def _row(tally: LuckTally) -> LuckRow:
    expected = tally.wins / _CERTAIN
    deviation = sqrt(tally.spread) / _CERTAIN
    surplus = tally.successes - expected
    if tally.rolls < _FEW:
        verdict = "Too few rolls to say"
    elif abs(surplus) <= 2 * deviation:
        verdict = "Ordinary luck"
    else:
        kind = "Lucky" if surplus > 0 else "Unlucky"
        verdict = f"{kind}: fair dice stray this far under 1 time in 20"
    return LuckRow(
        tally.name, tally.typed, tally.rolls, tally.successes, round(expected, 1), verdict
    )
