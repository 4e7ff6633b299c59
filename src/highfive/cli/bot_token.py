"""Finding the Discord bot's token. No message here may quote it."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click
from platformdirs import user_config_path

from highfive.errors import HighFiveError
from highfive.text import decode, read_bytes, tidy

VARIABLE = "HIGHFIVE_DISCORD_TOKEN"

_WHERE_FROM = "The token is in Discord's Developer Portal, under Bot, Reset Token."
_TOKEN = re.compile(r"[\w-]+\.[\w-]+\.[\w-]+", re.ASCII)
# The Developer Portal offers these to copy as well.
_MISTAKEN_FOR_IT = {
    r"[0-9a-fA-F]{64}": "the application's Public Key",
    r"[0-9]{17,20}": "the Application ID",
    r"[A-Za-z0-9_-]{32}": "the Client Secret",
    r"https?://.*": "a link",
}


class BotToken(NamedTuple):
    secret: str
    kept_in: str
    """The variable or the file, for messages."""

    def __repr__(self) -> str:
        return f"<BotToken from {self.kept_in}>"

    def set_aside(self) -> bool:
        """Discord has refused this token. Gives whether the next start will ask for another."""
        path = _token_file()
        with suppress(HighFiveError, OSError):
            if self.kept_in != VARIABLE and _saved(path) == self.secret:
                path.replace(_refused_file())
                return True
        return False


def find_token() -> BotToken:
    """From the environment, or else the user's file of it, or else by asking."""
    # Taken out of the environment, so that the browser that we open does not inherit it.
    if given := _bare(os.environ.pop(VARIABLE, "")):
        if problem := _why_no_token(given, VARIABLE):
            raise HighFiveError(f"{problem} {_WHERE_FROM}")
        return BotToken(given, VARIABLE)
    path = _token_file()
    shown = tidy(str(path))
    if saved := _saved(path):
        problem = _why_no_token(saved, shown)
        if not problem:
            return BotToken(saved, shown)
    elif _refused_file().exists():
        problem = "Discord refused the bot's last token."
    else:
        problem = "--discord needs the bot's token."
    if not sys.stdin.isatty():
        raise HighFiveError(
            f"{problem} {_WHERE_FROM} Put it in {VARIABLE}, or in the file {shown}."
        )
    while problem:
        click.echo(f"{problem} {_WHERE_FROM}\nIt will be kept in {shown}.", err=True)
        typed = _bare(click.prompt("Paste it here (it stays hidden)", hide_input=True, err=True))
        problem = _why_no_token(typed, "What you pasted")
    _save(typed, path)
    return BotToken(typed, shown)


def saved_token() -> BotToken | None:
    """The one in the user's file, if that holds one."""
    path = _token_file()
    secret = _saved(path)
    return BotToken(secret, tidy(str(path))) if _TOKEN.fullmatch(secret) else None


def keep_token(typed: str) -> None:
    """Save a token that was pasted on a page, or say why it cannot be one."""
    if problem := _why_no_token(_bare(typed), "What you pasted"):
        raise HighFiveError(f"{problem} {_WHERE_FROM}")
    _save(_bare(typed), _token_file())


def _token_file() -> Path:
    return user_config_path("highfive", appauthor=False) / "discord-token"


def _refused_file() -> Path:
    return _token_file().with_suffix(".refused")


def _saved(path: Path) -> str:
    return _bare(decode(read_bytes(path, 4_000))[0]) if path.exists() else ""


def _bare(text: str) -> str:
    """Without the quotes, and the prefix of an HTTP header, that people copy with a token."""
    return tidy(text).strip("\"'“”").removeprefix("Bot ").strip()


def _why_no_token(text: str, place: str) -> str:
    """Empty if the text can be a token."""
    if _TOKEN.fullmatch(text):
        return ""
    for pattern, name in _MISTAKEN_FOR_IT.items():
        if re.fullmatch(pattern, text):
            return f"{place} seems to hold {name}, which is not the bot's token."
    amount = "more than a" if _TOKEN.search(text) else "no"
    return f"{place} holds {amount} token, which is one word with two full stops in it."


def _save(secret: str, path: Path) -> None:
    """Only this user may read the file."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.chmod(0o600)
        path.write_text(f"{secret}\n", encoding="ascii")
        _refused_file().unlink(missing_ok=True)
    except OSError as error:
        raise HighFiveError(
            f"Cannot keep the token in {tidy(str(path))}: {error.strerror}. Put it in {VARIABLE}."
        ) from None
