"""Who runs the table, and all that follows from it."""

from typing import Literal, NamedTuple


class Running(NamedTuple):
    players_rule: bool
    """Whether every player makes rulings, undoes and invites, as a GM does."""
    gm_plays_the_rest: bool
    """Whether the GM decides for those who have no player. If not, they play themselves."""
    standing_tactics: Literal["spread"] | None
    """How those who have no player attack without being told to."""
    names_encounters: bool
    """Whether players are told what the prep's parts are called, and whether it holds more."""
    starts_invented_fights: bool
    """Whether invented foes attack at once, and do not wait for the GM to set the scene."""
    grants_seats: bool
    """Whether a player who is back on a new device waits to be given their seat.

    If not, nobody vouches for them. They take its characters at once, but never its secrets.
    """


BY_A_GM = Running(
    players_rule=False,
    gm_plays_the_rest=True,
    standing_tactics=None,
    names_encounters=False,
    starts_invented_fights=False,
    grants_seats=True,
)
BY_THE_PLAYERS = Running(
    players_rule=True,
    gm_plays_the_rest=False,
    standing_tactics="spread",
    names_encounters=True,
    starts_invented_fights=True,
    grants_seats=False,
)
