"""The game as a pure function: a state, a command and dice in, and a new state and facts out."""

from collections.abc import Callable
from typing import NamedTuple

from highfive.facts.base import Fact
from highfive.game.draft import GameDraft, SeatGrant
from highfive.game.prep.people import note_meetings
from highfive.game.records import Stored
from highfive.game.rolls.automatic import play_what_follows
from highfive.game.state import Game
from highfive.rules.dice import Dice

Command = Callable[[GameDraft], None]
"""An action that is ready to run. It changes the draft, or raises a `HighFiveError`."""


class Played(NamedTuple):
    """What a command did."""

    game: Game
    changes: dict[str, Stored | None]
    """The new value of each record that changed. None stands for one that was removed."""
    facts: list[Fact]
    notices: list[str]
    created: list[str]
    granted: SeatGrant | None


def play(game: Game, seat_id: str, command: Command, dice: Dice, now: int = 0) -> Played:
    """Run a seat's command, and whatever follows from it. `game` is left as it was."""
    draft = GameDraft(game, seat_id, dice, now)
    command(draft)
    note_meetings(draft, before=game)
    if _bears_on_play(draft):
        play_what_follows(draft)
    changes = {
        key: draft.records.get(key)
        for key in draft.touched
        if draft.records.get(key) != game.records.get(key)
    }
    after = Game(draft.records, draft.seats)
    return Played(after, changes, draft.facts, draft.notices, draft.created, draft.granted)


def _bears_on_play(draft: GameDraft) -> bool:
    """Whether the command changed something in play, so that automatic rolls may follow.

    After a secret, they would give it away. After a change of seats, they could not be undone.
    """
    for key in draft.touched:
        kind, _, who = key.partition(":")
        member = None if kind == "gm-note" else draft.member(who)
        if key in ("battle", "setup") or (member and not member.hidden):
            return True
    return False
