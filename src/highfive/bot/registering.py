"""Giving Discord the bot's commands. It rations that, so they are sent only when they differ."""

import asyncio
import time
from collections.abc import Iterable

from discord import app_commands
from msgspec import Struct, convert

from highfive.bot.relay import explain, is_wrong_token, retry_pauses, wait_asked_for
from highfive.live.bot_status import BotStatus
from highfive.wording import bot_status as words


class _Declared(Struct):
    """All that we set of a command, a field or a choice. Discord adds keys, and drops defaults."""

    name: str
    description: str = ""
    type: int = 1
    value: str | int | float = ""
    required: bool = False
    autocomplete: bool = False
    min_length: int | None = None
    max_length: int | None = None
    min_value: float | None = None
    max_value: float | None = None
    options: list["_Declared"] = []
    choices: list["_Declared"] = []


async def register_commands(tree: app_commands.CommandTree) -> None:
    theirs = _by_name(command.to_dict() for command in await tree.fetch_commands())
    if theirs != _by_name(command.to_dict(tree) for command in tree.get_commands()):
        await tree.sync()


def _by_name(commands: Iterable[object]) -> dict[str, _Declared]:
    return {each.name: each for each in convert(list(commands), list[_Declared])}


class Registration:
    """It outlasts any one connection, so that connecting again never cuts a wait short."""

    def __init__(self, status: BotStatus) -> None:
        self._status = status
        self._done, self._not_before = False, 0.0

    async def complete(self, tree: app_commands.CommandTree) -> None:
        """Try until Discord has the commands. Meanwhile the bot plays with any that it had."""
        pauses = retry_pauses()
        while not self._done:
            await asyncio.sleep(max(self._not_before - time.monotonic(), 0))
            try:
                await register_commands(tree)
            except Exception as error:
                wait = wait_asked_for(error)
                self._not_before = time.monotonic() + max(wait, next(pauses))
                self._report(error, wait)
            else:
                self._done = True
                self._status.clear("commands")

    def _report(self, error: Exception, wait: float) -> None:
        if wait:
            self._status.report("commands", words.commands_wait(wait))
        elif not is_wrong_token(error):  # The connection reports that, and stops.
            self._status.report("commands", explain(error))
