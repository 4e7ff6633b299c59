"""What the GM is told of the Discord bot: the cause, and what to do."""

from collections.abc import Sequence
from math import ceil

from highfive.text import counted, listed

_CATCHES_UP = "The table plays on, and the channel will catch up."

TOO_MANY_GUESSES = "Too many wrong codes."
WRONG_CODE = (
    "That is not the code, or it has been used. The GM's screen shows it under Discord, "
    "while no channel is linked."
)
WRONG_GM_CODE = (
    "That is not the code for the GM's seat, or it has been used or has run out. The GM's screen "
    "gives one under Discord, Take the GM's seat."
)
LINK_FIRST = "No channel is linked. Link one first, and then take the GM's seat in it."
UNREACHABLE = f"Discord cannot be reached. Check this computer's connection. {_CATCHES_UP}"
NO_CERTIFICATES = (
    "Python cannot check Discord's certificate. On a Mac, run Install Certificates.command in "
    "Python's folder under Applications. Elsewhere, check the computer's clock and any proxy."
)
DOWN = f"Discord is having trouble. There is nothing to fix here. {_CATCHES_UP}"
SLOW = f"Discord is slow, or is limiting how fast the bot may post. {_CATCHES_UP}"
TOO_MANY_LOGINS = f"Discord keeps dropping the bot, so it will try less often. {_CATCHES_UP}"
FAULT = f"The bot met a fault of its own, which the terminal shows. {_CATCHES_UP}"
NOT_TAKEN_BACK = (
    "Discord would not let the bot change a message after an undo or a redo. It is in a direct "
    "message, an archived thread or a channel that you have left, and still reads as it did."
)
ENDPOINT_SET = (
    "Discord sends this bot's commands to a web address instead. In the Developer Portal, under "
    "General Information, empty the Interactions Endpoint URL. Then start the table again."
)
PERMISSION_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
}


def wrong_token(kept_in: str, will_ask: bool = False) -> str:
    if will_ask:
        remedy = f"Start the table again and paste the new one, or first put it in {kept_in}."
    else:
        remedy = f"Put the new one in {kept_in} and start the table again."
    return (
        "Discord refused the bot's token. In the Developer Portal, open Bot and press Reset Token. "
        f"{remedy} Phones can play meanwhile."
    )


def commands_wait(seconds: float) -> str:
    return (
        f"Discord will take the bot's commands in about {counted(ceil(seconds / 60), 'minute')}. "
        "Until then some may be missing. Starting the table again will not hurry it."
    )


def lacks(permissions: Sequence[str], channel: str) -> str:
    """`permissions` are keys of `PERMISSION_NAMES`."""
    names = listed(PERMISSION_NAMES[each] for each in permissions)
    return f"The bot needs {names} in #{channel}. Allow that under Edit Channel, Permissions."


def cannot_post(permissions: Sequence[str], channel: str) -> str:
    return (
        f"{lacks(permissions, channel)} If it has left the server, invite it again. {_CATCHES_UP}"
    )


def no_pictures(channel: str) -> str:
    return f"Cards will go without their pictures. {lacks(['attach_files'], channel)}"


def refused(reason: str) -> str:
    return f"Discord refused a request ({reason}). The bot will keep trying. {_CATCHES_UP}"


def picture_left_out(channel: str) -> str:
    return (
        f"A card went without its picture. {lacks(['attach_files'], channel)} Then show it again."
    )


def channel_gone(channel: str) -> str:
    return f"Discord no longer has the channel #{channel}. Unlink it, and link another."


def message_refused(reason: str) -> str:
    return (
        f"Discord refused a message, so the channel lacks some of the log ({reason}). "
        "If the server uses AutoMod, exempt the bot's role."
    )


def cards_wait(seats: Sequence[str]) -> str:
    return (
        f"Discord refused a direct message to {listed(seats)}. The card will reach them "
        "privately when they next use a command or a button, such as /cards."
    )
