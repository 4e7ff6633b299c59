"""The English that the command, the pages and paper share.

The short phrases for ratings and rolls are at hand here, as `wording.percent` and so on.
"""

from highfive.wording.rolls import (
    aim,
    arithmetic,
    bracketed,
    comparison,
    counting,
    dice_rule,
    die_name,
    doubles_rule,
    faces_named,
    modifier,
    percent,
    points,
    reason,
    rung,
    short_rung,
    sign,
    spoken,
    value_name,
    verdict,
    vitals,
    working,
)

__all__ = [
    "aim",
    "arithmetic",
    "bracketed",
    "comparison",
    "counting",
    "dice_rule",
    "die_name",
    "doubles_rule",
    "faces_named",
    "modifier",
    "percent",
    "points",
    "reason",
    "rung",
    "short_rung",
    "sign",
    "spoken",
    "value_name",
    "verdict",
    "vitals",
    "working",
]
