"""Giving up early on what is clearly no sheet, so that a large file of junk costs little."""

from collections.abc import Iterable, Iterator
from copy import copy

from highfive import limits
from highfive.errors import LimitError
from highfive.sheets.blocks import Block
from highfive.sheets.guess.layout import arrange
from highfive.sheets.sheet import check_count

_FIRST_TRIAL = limits.NOTES + 10
_USUAL_ITEM = 40
"""The most characters that a trait or a stat usually takes."""


def collected_within_limits(blocks: Iterable[Block]) -> list[Block]:
    """All the blocks, unless the first of them already break a limit.

    The layout needs the whole file, but reading each line is the slow part. So what has been read
    is laid out on trial now and then, at ever longer intervals.
    """
    kept: list[Block] = []
    said, named, next_trial = 0, 0, _FIRST_TRIAL
    for block in blocks:
        kept.append(block)
        if block.settled:
            named += sum(item.kind == "name" for item in block.items)
            check_count(named)
        else:
            said += len(block.items) or 1
        if said >= next_trial:
            if not _has_many_names_and_stats(kept):
                arrange(list(map(copy, kept)))
            next_trial = said * 3
    return kept


def _has_many_names_and_stats(blocks: list[Block]) -> bool:
    """Whether names and data both come often, as in a real sheet, which needs no trial."""
    said = [item for block in blocks for item in block.items]
    names = sum(item.kind == "name" for item in said)
    names += sum(map(_could_be_name, blocks))
    data = sum(item.is_data for item in said)
    unread = sum(item.kind == "unread" for block in blocks for item in block.said)
    return min(names, data) * 20 > max(len(blocks), len(said)) and unread < data


def _could_be_name(block: Block) -> bool:
    return bool(block.character or (block.is_prose and (block.opens or block.level)))


def refusing_long_prose(blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks, until too many characters in a row have said nothing."""
    prose = 0
    for block in blocks:
        prose = 0 if _is_only_stats_or_names(block) else max(prose + _wasted_length(block), 0)
        if prose > limits.PROSE:
            raise LimitError(
                f"Line {block.number}: {limits.PROSE:,} characters with hardly a trait. "
                "Check that this is a sheet."
            )
        yield block


def _is_only_stats_or_names(block: Block) -> bool:
    if block.settled:
        return True
    said = block.said
    if len(block.text) > _USUAL_ITEM * len(said) or any(item.kind == "unread" for item in said):
        return False
    return any(item.is_known or item.kind == "name" for item in said)


def _wasted_length(block: Block) -> int:
    """How much longer a line is than what it says. Junk holds a trait now and then by chance."""
    said = block.said
    if not said or any(item.kind == "unread" for item in said):
        return len(block.text) + 1 - _USUAL_ITEM * sum(item.is_known for item in said)
    if any(item.is_data for item in said) and len(block.text) <= limits.NAME:
        return -limits.NAME
    return 0
