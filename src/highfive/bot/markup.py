"""Text for Discord: kept from being read as markup, and cut to Discord's limits."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

MESSAGE = 2_000
BUTTON_LABEL = 80
CHOICE_LABEL = 100
FIELD_LABEL = 45

# Escaping at most doubles a text, so a piece this long always fits in a message.
_PIECE = 950
# A colon starts an emoji or makes a link, and `<` starts a mention or a timestamp.
_ACTIVE = r"[\\`|~<\[]|:(?=\S)"
_STYLING = r"[*_]|^[>#+-]|(?<=^\d)\.|(?<=^\d\d)\."
_ALL_MARKUP = re.compile(f"{_ACTIVE}|{_STYLING}", re.MULTILINE)
_ESCAPE_OR_ACTIVE = re.compile(rf"(\\[!-/:-@\[-`{{-~])|{_ACTIVE}")


def length(text: str) -> int:
    """It is counted in UTF-16, where an emoji counts twice, since that is the stricter way."""
    return len(text.encode("utf-16-le")) // 2


def escaped(text: str) -> str:
    """Text that shows exactly as it is."""
    return _without_mentions(_ALL_MARKUP.sub(r"\\\g<0>", text))


def styled(markdown: str) -> str:
    """A card's Markdown, which keeps its emphasis, headings, lists and quotes, and no more."""
    safe = _ESCAPE_OR_ACTIVE.sub(lambda found: found[1] or f"\\{found[0]}", markdown)
    return _without_mentions(safe)


def _without_mentions(text: str) -> str:
    """No message may ping in any case. This keeps `@everyone` from looking as if it did."""
    return re.sub("@(?=everyone|here)", "@\u200b", text)


def clipped(text: str, most: int) -> str:
    """Text cut in the middle, since like foes differ only in the number at their end."""
    if length(text) <= most:
        return text
    end = text[-(most // 6) :]
    start = text[: most - length(end) - 1]
    while length(f"{start}…{end}") > most:
        start = start[:-1]
    return f"{start}…{end}"


def brief(text: str, most: int = 300) -> str:
    return escaped(clipped(text, most))


def bold(markup: str) -> str:
    return f"**{markup}**"


def small(markup: str) -> str:
    return f"-# {markup}"


def struck(markup: str) -> str:
    return f"~~{markup}~~"


def pieces(text: str) -> Iterator[str]:
    """The lines of a text, with long ones broken at a space where there is one."""
    for line in text.split("\n"):
        while len(line) > _PIECE:
            cut = line.rfind(" ", _PIECE // 2, _PIECE)
            if cut < 0:
                cut = _PIECE
            yield line[:cut]
            line = line[cut:].lstrip()
        yield line


def packed(lines: Iterable[str]) -> list[str]:
    """Lines in as few messages as hold them."""
    messages: list[str] = []
    for line in lines:
        if messages and length(messages[-1]) + 1 + length(line) <= MESSAGE:
            messages[-1] += f"\n{line}"
        elif line:
            messages.append(line)
    return messages


def fitted(lines: Sequence[str], room: int, rest: Callable[[int], str]) -> list[str]:
    """The lines that fit in `room`. If some do not, the last is `rest` of how many."""
    if length("\n".join(lines)) <= room:
        return list(lines)
    used, kept = 0, 0
    while used + length(lines[kept]) + 1 + length(rest(len(lines) - kept - 1)) <= room:
        used += length(lines[kept]) + 1
        kept += 1
    return [*lines[:kept], rest(len(lines) - kept)]
