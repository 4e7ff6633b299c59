"""Reading stored records, whichever release wrote them.

Old events are never rewritten, so a record of any format can turn up in an undo or an export.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from highfive.errors import HighFiveError
from highfive.game.log import Entry
from highfive.game.prep.records import Prep, PreparedAdventure, PreparedEncounter
from highfive.game.records import (
    Battle,
    Call,
    Counter,
    GmNote,
    Holding,
    LuckTally,
    Member,
    OnDisplay,
    Presence,
    Setup,
    Showing,
    Stakes,
    Status,
    Stored,
)
from highfive.text import quote

decode_entry = msgspec.json.Decoder(Entry).decode
decode_changes = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode

_KINDS: dict[str, type[Stored]] = {
    "setup": Setup,
    "member": Member,
    "status": Status,
    "presence": Presence,
    "thing": Holding,
    "gm-note": GmNote,
    "call": Call,
    "stakes": Stakes,
    "prep": Prep,
    "adventure": PreparedAdventure,
    "encounter": PreparedEncounter,
    "showing": Showing,
    "display": OnDisplay,
    "counter": Counter,
    "battle": Battle,
    "luck": LuckTally,
}


class UnknownRecordError(msgspec.DecodeError, HighFiveError):
    """A key names no kind of record. It is caught wherever a damaged record is."""


def decode_record(key: str, data: bytes | msgspec.Raw) -> Stored | None:
    """The record stored under a key. JSON's null stands for one that was removed."""
    kind = _KINDS.get(key.partition(":")[0])
    if kind is None:
        raise UnknownRecordError(f"it has an unknown record, {quote(key)}")
    fields = msgspec.json.decode(data, type=dict[str, Any] | None)
    if fields is None:
        return None
    if kind in _ADDED_SINCE_FORMAT_1:
        fields = _ADDED_SINCE_FORMAT_1[kind](fields) | fields
    return msgspec.convert(fields, kind)


def _member(old: dict[str, Any]) -> dict[str, Any]:
    """In format 1, the side decided all else."""
    on_heroes_side = old.get("side") == "heroes"
    return {"hero": on_heroes_side, "open": on_heroes_side}


class _Turns(msgspec.Struct):
    sides: list[str]
    phase: str
    waiting: list[int]


def _battle(old: dict[str, Any]) -> dict[str, Any]:
    """Format 1 did not say who had acted: take all whose side has begun, and who do not wait."""
    turns = msgspec.convert(old, _Turns)
    acted = [
        who
        for who, side in enumerate(turns.sides)
        if who not in turns.waiting and (turns.phase != "foes" or side == "foes")
    ]
    return {"acted": acted}


_ADDED_SINCE_FORMAT_1: dict[type[Stored], Callable[[dict[str, Any]], dict[str, Any]]] = {
    Member: _member,
    Battle: _battle,
}
