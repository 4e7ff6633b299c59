"""What the worker's script hands to Python. site/worker/main.js is the other side."""

from typing import Protocol

from highfive.photos import MediaType


class Bytes(Protocol):
    """A script's Uint8Array."""

    def to_bytes(self) -> bytes: ...


class Shrunk(Protocol):
    """A picture that the browser has drawn afresh."""

    outcome: str
    """One of "shrunk", "too large" and "unreadable"."""
    type: MediaType
    data: Bytes


class Browser(Protocol):
    async def load(self, package: str) -> bool:
        """Fetch a package that was left for later, and say whether it came."""

    async def shrink(self, data: bytes, side: int, most_pixels: int, quality: int) -> Shrunk: ...

    async def caught_up(self) -> None:
        """Wait until every reply that is ready has gone out."""


class Exchange(Protocol):
    """One request from a page, and the way back."""

    method: str
    address: str
    headers: str
    """As a JSON list of names and values."""
    body: Bytes

    def start(self, status: int, headers: str) -> None: ...

    def write(self, body: bytes, more: bool) -> None: ...

    async def ended(self) -> None:
        """Wait until the reply is whole, or the page has stopped listening."""
