"""How far the table has got through the prep, and what comes next."""

from msgspec.structs import replace

from highfive.game.draft import GameDraft
from highfive.game.prep import prepared
from highfive.game.prep.records import PreparedAdventure, PreparedEncounter
from highfive.game.state import Game
from highfive.material.ready import adventure_titles

_A_TRY_OUT = 1
"""With no more of its encounters started than this, the example was only being tried."""


def upcoming(game: Game) -> PreparedEncounter | None:
    """The next encounter to play: of this adventure, or else of the following ones in turn."""
    if "prep" not in game.records:
        return None
    everything, now = prepared.encounters(game), prepared.current(game)
    if now:
        places = (at for at, each in enumerate(everything) if each.id == now.id)
    else:
        finished = prepared.state(game).finished
        places = (at for at, each in enumerate(everything) if each.adventure == finished)
    start = next(places, 0)
    in_turn = everything[start:] + everything[:start]
    waiting = [each for each in in_turn if not (each.played or each.passed_over)]
    in_this_one = [each for each in waiting if now and each.adventure == now.adventure]
    return next(iter(in_this_one or waiting), None)


def at_its_end(game: Game) -> PreparedAdventure | None:
    """The adventure being played, if this is its last encounter or all the others are played."""
    now = prepared.current(game)
    if now is None:
        return None
    its_own = prepared.encounters(game, now.adventure)
    if now.id == its_own[-1].id or all(each.played for each in its_own):
        return prepared.find_adventure(game, now.adventure)
    return None


def finish(game: GameDraft, adventure: PreparedAdventure) -> None:
    game.put("prep", replace(prepared.state(game), current=None, finished=adventure.id))
    _set_passed_over(game, adventure.id, True)


def make_way_for(game: GameDraft, new: PreparedAdventure) -> None:
    """An adventure has got its first encounters. It waits its turn, but not for the example."""
    first = prepared.adventures(game)[0]
    if first.title == new.title or first.title not in adventure_titles():
        return
    if sum(each.played for each in prepared.encounters(game, first.id)) <= _A_TRY_OUT:
        _set_passed_over(game, first.id, True)


def take_up(game: GameDraft, encounter: PreparedEncounter) -> None:
    """Make a started encounter the current one. The rest of its adventure follows it again."""
    game.put("prep", replace(prepared.state(game), current=encounter.id))
    prepared.save(game, [replace(encounter, played=True, passed_over=False)])
    _set_passed_over(game, encounter.adventure, False)


def _set_passed_over(game: GameDraft, adventure: str, passed_over: bool) -> None:
    unplayed = (each for each in prepared.encounters(game, adventure) if not each.played)
    to_change = [each for each in unplayed if each.passed_over != passed_over]
    prepared.save(game, [replace(each, passed_over=passed_over) for each in to_change])
