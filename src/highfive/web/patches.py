"""The difference between two JSON values, as the short list of operations that pages are sent."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from msgspec import json, to_builtins
from msgspec.structs import replace

from highfive.game.view.shapes import Figure, View

Path = tuple[str | int, ...]
Operation = dict[str, Any]


_last_patched: dict[str, tuple[object, object, list[Operation]]] = {}
"""For each field of a view: its last old value, new value and patch. Players share most fields."""


def view_patch(old: View, new: View) -> list[Operation]:
    """As `patch`. The GM's `screen.undo` is nearly always in the log too, and is sent just once."""
    copies = []
    if (
        old.screen
        and new.screen
        and (undo := new.screen.undo) != old.screen.undo
        and undo in new.log
    ):
        copies.append({"at": ("screen", "undo"), "copy": ("log", new.log.index(undo))})
        new = replace(new, screen=replace(new.screen, undo=old.screen.undo))
    operations = []
    for field in View.__struct_fields__:
        before, after = getattr(old, field), getattr(new, field)
        if before is not after:
            operations += _field_patch(field, before, after)
    return operations + copies


def _field_patch(field: str, old: object, new: object) -> list[Operation]:
    last = _last_patched.get(field)
    if last is None or last[0] is not old or last[1] is not new:
        last = _last_patched[field] = old, new, _record_patch(old, new, (field,))
    return last[2]


def _record_patch(old: object, new: object, at: Path) -> list[Operation]:
    """Of a list of the same figures, which may be hundreds, only those that differ are encoded."""
    if old == new:
        return []
    if isinstance(old, list) and isinstance(new, list) and _are_the_same_figures(old, new):
        changed = (index for index, figure in enumerate(new) if figure is not old[index])
        return [
            op for index in changed for op in _record_patch(old[index], new[index], (*at, index))
        ]
    return patch(to_builtins(old), to_builtins(new), at)


def _are_the_same_figures(old: list[Any], new: list[Any]) -> bool:
    if not (old and isinstance(old[0], Figure)):
        return False
    return [each.id for each in old] == [each.id for each in new]


def patch(old: Any, new: Any, at: Path = ()) -> list[Operation]:
    """The operations that turn `old` into `new`, in order. docs/api.md describes them."""
    if old == new:
        return []
    whole: list[Operation] = [{"at": at, "set": new}]
    if isinstance(old, dict) and isinstance(new, dict):
        in_parts = list(_patch_object(old, new, at))
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
        in_parts = list(_patch_list(list(old), list(new), at))
    else:
        return whole
    if len(in_parts) == 1:
        return in_parts
    return min(in_parts, whole, key=lambda operations: len(json.encode(operations)))


def _patch_object(old: dict[str, Any], new: dict[str, Any], at: Path) -> Iterator[Operation]:
    for key in old:
        if key not in new:
            yield {"at": (*at, key), "remove": True}
    for key, value in new.items():
        if key in old:
            yield from patch(old[key], value, (*at, key))
        else:
            yield {"at": (*at, key), "set": value}


def _patch_list(old: list[Any], new: list[Any], at: Path) -> Iterator[Operation]:
    """Keep the longest runs that both lists share, which suits a log that slides along too."""
    keys = [[_identity(item) for item in items] for items in (old, new)]
    blocks = SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes()
    # From the end, so that each operation's indexes are still those of the old list.
    for kind, old_start, old_end, new_start, new_end in reversed(blocks):
        if kind == "equal":
            for offset in range(old_end - old_start):
                index = old_start + offset
                yield from patch(old[index], new[new_start + offset], (*at, index))
        else:
            yield {"at": at, "splice": [old_start, old_end - old_start, new[new_start:new_end]]}


def _identity(item: Any) -> object:
    """What makes an item of one list the same item in the next, even if parts of it differ."""
    if isinstance(item, dict):
        for key in ("id", "seq"):
            if key in item:
                return item[key]
    return json.encode(item)
