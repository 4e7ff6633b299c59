"""The log as Markdown or CSV. Times are in `zone`, which by default is this machine's."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo

from highfive.game.log import Entry
from highfive.game.view.shapes import Recap
from highfive.spreadsheet import csv_row
from highfive.text import tidy

_WORDS = ("kind", "name", "label", "verdict")
_NUMBERS = ("die_1", "die_2", "value", "target", "chance")
_HEADINGS = ("seq", "time", "evening", *_WORDS, *_NUMBERS, "marks", "text", "zone")


def markdown(name: str, entries: Iterable[Entry], zone: tzinfo | None = None) -> Iterator[str]:
    """A heading for each evening, which names the time zone."""
    yield f"# {_escaped(name)}\n"
    evening = None
    for entry in entries:
        began, at = _in_zone(entry.evening, zone), _in_zone(entry.at, zone)
        if entry.evening != evening:
            evening = entry.evening
            yield f"\n## {began:%A %d %B %Y, %H:%M} {_offset(began)}\n\n"
        time = f"{at:%H:%M}"
        if at.utcoffset() != began.utcoffset():  # the clocks changed during the evening
            time += f" {_offset(at)}"
        text = _escaped(entry.text) + "".join(f" *({mark})*" for mark in _marks(entry))
        if entry.undone:
            text = f"~~{text}~~"
        yield f"- {time} {text}\n"


def csv(entries: Iterable[Entry], zone: tzinfo | None = None) -> Iterator[str]:
    """A row for each entry. Its last column is the time zone of its `time`."""
    yield csv_row(_HEADINGS)
    for entry in entries:
        at, began = _in_zone(entry.at, zone), _in_zone(entry.evening, zone)
        times = (f"{when:%Y-%m-%d %H:%M:%S}" for when in (at, began))
        words = map(tidy, (entry.kind, entry.name, entry.label, entry.verdict))
        marks = ", ".join(_marks(entry))
        yield csv_row(
            (entry.seq, *times, *words, *_numbers(entry), marks, tidy(entry.text), _offset(at))
        )


def _numbers(entry: Entry) -> list[object]:
    if entry.roll is None:
        return [""] * len(_NUMBERS)
    chance = entry.told.percent if entry.told else ""
    return [*entry.roll.dice, entry.roll.value, entry.roll.target, chance]


def _marks(entry: Entry) -> list[str]:
    marks = {"real dice": entry.typed, "secret": entry.secret, "undone": entry.undone}
    return [mark for mark, applies in marks.items() if applies]


def _in_zone(when: str, zone: tzinfo | None) -> datetime:
    return datetime.fromisoformat(when).astimezone(zone)


def _offset(when: datetime) -> str:
    """`UTC+01:00`. A name such as IST or CST would mean several zones."""
    digits = f"{when:%z}"
    return f"UTC{digits[:3]}:{digits[3:5]}"


def _escaped(text: str) -> str:
    """Markup in a name stays text."""
    entities = tidy(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    inline = re.sub(r"([\\`*_\[\]#|~!])", r"\\\1", entities)
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))", r"\1\\", inline)  # These would begin a list.


def _card_line(markdown: str) -> str:
    """A card keeps its emphasis, headings, lists and quotes, as on the pages, and no more."""
    entities = tidy(markdown).replace("&", "&amp;").replace("<", "&lt;")
    return re.sub(r"(\\[^\w\s&])|[\\`\[\]|~]", lambda found: found[1] or f"\\{found[0]}", entities)


def recap_markdown(name: str, recap: Recap, zone: tzinfo | None = None) -> Iterator[str]:
    """One evening's story. Cards are quotations."""
    yield f"# {_escaped(name)}\n\n## {_in_zone(recap.evening, zone):%A %d %B %Y}\n"
    for line in recap.lines:
        if line.card:
            yield "\n" + "".join(f"> {_card_line(each)}\n" for each in line.text.split("\n"))
        else:
            yield f"\n{_escaped(line.text)}\n"
