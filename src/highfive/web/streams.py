"""Server-Sent Events."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from msgspec import json

from highfive.errors import BusyError, HighFiveError
from highfive.game.view.shapes import View
from highfive.live.campaign import LiveCampaign
from highfive.web.patches import view_patch

HEARTBEAT = 10.0
EARLY_HEARTBEAT = 0.5
"""A page that gets a heartbeat on its own knows that no proxy holds the stream back."""
_HEARTBEAT_EVENT = b"event: heartbeat\ndata: {}\n\n"


def views(live: LiveCampaign, seat_id: str, token: str) -> AsyncIterator[bytes]:
    """A seat's whole view, at once and whenever it differs."""
    return _events(live, seat_id, token, _whole, HEARTBEAT)


def changes(live: LiveCampaign, seat_id: str, token: str) -> AsyncIterator[bytes]:
    """A seat's whole view at once, and then only what has changed."""
    return _events(live, seat_id, token, _patched, EARLY_HEARTBEAT)


def _whole(old: View | None, new: View) -> bytes:
    return b"data: %b\n\n" % json.encode(new)


def _patched(old: View | None, new: View) -> bytes:
    name, data = (b"view", new) if old is None else (b"patch", view_patch(old, new))
    return b"event: %b\ndata: %b\n\n" % (name, json.encode(data))


async def _events(
    live: LiveCampaign,
    seat_id: str,
    token: str,
    event_for: Callable[[View | None, View], bytes],
    first_beat: float,
) -> AsyncIterator[bytes]:
    """An event for each view that differs from the last, until the token is no good."""
    sent = None
    # Heartbeats keep their own time, so that not even their rhythm betrays a secret.
    next_beat = time.monotonic() + first_beat
    with live.subscribe(seat_id) as subscription, suppress(HighFiveError):
        while subscription.open:
            with suppress(BusyError):
                view = live.view(live.holder(token).id)
                if view != sent:
                    yield event_for(sent, view)
                    sent = view
            await subscription.wait(next_beat - time.monotonic())
            if time.monotonic() >= next_beat:
                next_beat = time.monotonic() + HEARTBEAT
                yield _HEARTBEAT_EVENT
