"""What a campaign needs of the machine that it runs on, where a browser differs from a server."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from highfive.photos import MediaType


class Machine(NamedTuple):
    backs_up: bool = True
    """Whether each evening is backed up without being asked."""
    shrink: Callable[[bytes], Awaitable[tuple[MediaType, bytes]]] | None = None
    """Does the job of `photos.prepared`, where there is no Pillow."""


SERVER = Machine()
