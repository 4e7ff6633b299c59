"""Writing a whole campaign as one JSON file. It holds the game, and no seat, token or code.

The file lists the campaign's events, each with its number, and then its pictures in base64. It has
no snapshot, because an import rebuilds that from the events. It is written in pieces, so that a
long campaign is never held in memory and a running game can go on meanwhile.
"""

from collections.abc import Callable, Iterator

from msgspec import json

from highfive.store import pictures
from highfive.store.journal import Journal
from highfive.store.recovery.salvage import History

KIND = "highfive-campaign"
VERSION = 3


def export_chunks(
    journal: Journal, on_losses: Callable[[list[str]], object] | None = None
) -> Iterator[bytes]:
    """Give the export, with an event to a line. What was unreadable is listed under `lost`."""
    # This is made outside the generator, so that a refusal comes before anything is sent.
    history = History(journal.database)

    def chunks() -> Iterator[bytes]:
        yield f'{{"format": "{KIND}", "version": {VERSION}, "events": ['.encode()
        number = 0
        for number, event in enumerate(history.events(), 1):
            separator = b"\n" if number == 1 else b",\n"
            yield b'%b{"number":%d,%b' % (separator, number, json.encode(event).removeprefix(b"{"))
        yield b'\n], "count": %d, "pictures": [' % number
        for place, picture in enumerate(pictures.salvaged(journal.database, history.lose)):
            yield (b",\n" if place else b"\n") + json.encode(picture)
        yield b"]"
        if losses := history.losses():
            yield b', "undo_lost": %b' % json.encode(history.undo_lost)
            yield b', "lost": %b' % json.format(json.encode(losses))
            if on_losses:
                on_losses(losses)
        yield b"}\n"

    return chunks()
