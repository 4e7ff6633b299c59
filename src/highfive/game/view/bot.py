"""The shape of what the GM's screen shows of the Discord bot."""

from typing import Annotated, Literal

from msgspec import Struct

from highfive.fields import about

BotState = Literal["off", "connecting", "connected", "stopped"]


class BotView(Struct):
    """The Discord bot. It is off without `serve --discord`, and stopped if its token is wrong."""

    state: BotState
    name: Annotated[
        str, about("Its name on Discord. Empty until it has signed in, as is `invite_url`.")
    ]
    invite_url: Annotated[str, about("Adds it to a server, with the least permissions.")]
    invited: Annotated[bool, about("Whether it is in any server.")]
    channel: Annotated[str | None, about("The name of the linked channel.")]
    code: Annotated[
        str | None, about("What to give `/link` in a channel, while none is linked. It works once.")
    ]
    problems: Annotated[list[str], about("What is wrong, and what to do about it.")]
    gm: Annotated[
        str | None, about("The name of the Discord user who holds the GM's seat there.")
    ] = None
    gm_code: Annotated[
        str | None,
        about("What to give `/gm` to take that seat, for a while after it is asked for."),
    ] = None
