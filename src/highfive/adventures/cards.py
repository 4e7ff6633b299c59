"""Quotations as cards. Players will read these, so whatever may be a secret stays in the notes."""

import re
from collections.abc import Sequence

from highfive import limits
from highfive.adventures import vocabulary
from highfive.adventures.lines import Line, above, read_mark, runs
from highfive.adventures.wrapping import unwrapped
from highfive.errors import LimitError
from highfive.sheets.blocks import BOLD
from highfive.sheets.guess import stats
from highfive.sheets.markup import key, plain
from highfive.sheets.sheet import Notice
from highfive.text import quote, regex, tidy

_CALLOUT = regex(r"\[!(?P<kind>[\w -]++)(?:\|[^]]*+)?\][+-]? ?(?P<title>.*)")
_LABEL = regex(
    r"[^\w]{0,6}+(?P<label>[\w'’ -]{2,30}?)[*_]*+(?:[:\])]|\.(?=[*_])| [—–-]|—|$)[*_]*+ ?"
)
_ASIDE = regex(
    r"\|\|[^|]++(?:\|\||$)|>![^!]*+!<|~~[^~]++~~"
    r"|[*_]?[(\[][*_]{0,2}(?:[GD]M|(?i:secret|spoiler|note to))\b[^)\]]*+[)\]]?[*_]?"
    r"|(?<=[.!?] )[*_]{0,2}(?:[GD]M(?: only| notes?)?|Secret)[*_]{0,2}:.*"
)
_TO_SHOW = 'To make it a card, begin the quotation with "> [!quote]" on a line of its own.'


def take_cards(lines: list[Line], notices: list[Notice]) -> list[str]:
    """The cards among these lines. A quotation that holds a stat block becomes plain lines."""
    secret = _secret_places(lines)
    found: dict[int, str] = {}
    for run in list(runs(lines, "quote")):
        quoted = lines[run.start : run.stop]
        if any(stats.has_stats(plain(line.text)) for line in quoted):
            _unquote(quoted, notices)
        elif card := _card(quoted, run.start in secret, notices):
            found[run.start] = card
            _take_label(above(lines, run.start))
            _warn_of_unquoted_line(lines[run.stop : run.stop + 1], notices)
    for at, line in enumerate(lines):
        if line.kind == "fence" and line.text == "card":
            line.taken = True
            found[at] = _checked("\n".join(line.body).strip("\n"), line)
        elif line.kind in ("text", "heading") and not line.taken and _says_read_aloud(line):
            text = "This is kept in the notes. To make a card of what is read aloud, put > first."
            notices.append(Notice(line.number, text))
    return [found[at] for at in sorted(found) if found[at]]


def _secret_places(lines: Sequence[Line]) -> set[int]:
    """The lines under a heading or a label such as `GM only`, or folded away in `<details>`."""
    places = set()
    secret_level, is_folded, is_labelled = None, False, False
    for at, line in enumerate(lines):
        if line.kind == "heading" and not line.taken:
            if secret_level is not None and line.level <= secret_level:
                secret_level = None
            if secret_level is None and _is_secret(line.text):
                secret_level = line.level
        if "<details" in line.raw or "</details" in line.raw:
            is_folded = "</details" not in line.raw
        if line.kind not in ("blank", "quote"):
            is_labelled = line.kind == "text" and _is_secret_label(line.words)
        if secret_level is not None or is_folded or is_labelled:
            places.add(at)
    return places


def _is_secret(label: str) -> bool:
    """Whether a label marks a secret, as `Secrets` and `The letter (GM only)` do."""
    return any(key(part) in vocabulary.SECRET for part in re.split(r"[():,]| [—–-] ", label))


def _is_secret_label(text: str) -> bool:
    return key(text) in vocabulary.SECRET or (text.endswith(":") and _is_secret(text))


def _card(quoted: list[Line], in_secret_place: bool, notices: list[Notice]) -> str:
    """What players may see of one quotation."""
    first = quoted[0]
    callout = _CALLOUT.fullmatch(first.text)
    if callout:
        kind, title = key(callout["kind"]), callout["title"]
        if kind in vocabulary.SECRET or _is_secret(title):
            return ""
        if kind not in vocabulary.ALOUD and key(title) not in vocabulary.ALOUD:
            text = f"A {quote(kind)} callout is kept in the notes. For a card, use [!quote]."
            fix = first.raw.replace(callout["kind"], "quote", 1)
            notices.append(Notice(first.number, text, fix))
            return ""
        first.text = "" if key(title) in vocabulary.ALOUD else title
    elif in_secret_place:
        text = f"This quotation is among secrets, so it is kept in the notes. {_TO_SHOW}"
        notices.append(Notice(first.number, text))
        return ""

    shown: list[str] = []
    for line in quoted:
        label = _LABEL.match(line.text)
        said = key(label["label"]) if label else ""
        is_private = said in vocabulary.SECRET or (said in vocabulary.ADVICE and not callout)
        if is_private or line.text.startswith("[!") or re.match(r"\s*>!(?!\[)", line.raw):
            text = (
                "From here the quotation looks meant for the GM, so it is kept in the notes. "
                "If players should see it, begin it with other words."
            )
            notices.append(Notice(line.number, text))
            break
        if label and said in vocabulary.ALOUD and not shown:
            line.text = line.text[label.end() :]
        shown.append(_without_asides(line, notices))
        line.taken = True
    card = _checked(unwrapped(shown), first)
    for line in () if card else quoted:
        line.taken = False
    return card


def _without_asides(line: Line, notices: list[Notice]) -> str:
    if asides := _ASIDE.findall(line.text):
        line.comment = " ".join([*asides, line.comment]).strip()
        text = (
            f"{quote(asides[0])} looks meant for the GM, so it goes from the card to the notes. "
            "To show it, take its marks off."
        )
        notices.append(Notice(line.number, text))
    return tidy(_ASIDE.sub("", line.text))


def _checked(card: str, line: Line) -> str:
    if len(card) > limits.TEXT:
        raise LimitError(
            f"Line {line.number}: a card has at most {limits.TEXT:,} characters. Make it two."
        )
    return card


def _unquote(quoted: list[Line], notices: list[Notice]) -> None:
    """A box around a character's numbers is a stat block, which players must not see."""
    if not (_CALLOUT.match(quoted[0].text) or quoted[0].text.startswith(("#", "**"))):
        text = (
            "This quotation holds a character's numbers, so it is no card. If players should see "
            "it, put it between a line of ```card and a line of ```."
        )
        notices.append(Notice(quoted[0].number, text))
    for line in quoted:
        callout = _CALLOUT.fullmatch(line.text)
        line.text = callout["title"] if callout else line.text
        line.kind = "text" if line.text.strip("-_ ") else "blank"
        if line.text.startswith("#") or (callout and line.text):
            line.kind, line.level, line.text = "heading", BOLD, line.text.lstrip("# ")
        elif line.text.startswith("|"):
            line.kind = "row"
        elif line.kind == "text":
            read_mark(line)


def _take_label(before: list[Line]) -> None:
    for line in before:
        if line.kind in ("text", "heading") and key(line.text) in vocabulary.ALOUD:
            line.taken = True


def _says_read_aloud(line: Line) -> bool:
    label = _LABEL.match(line.text)
    return label is not None and key(label["label"]) in ("read aloud", "boxed text")


def _warn_of_unquoted_line(after: list[Line], notices: list[Notice]) -> None:
    for line in after:
        if line.kind == "text" and not line.listed and not stats.has_stats(line.words):
            text = (
                "This line has no >, so it is a note and not part of the card above. Put > first "
                "to show it, or a blank line above it."
            )
            notices.append(Notice(line.number, text, f"> {line.raw.strip()}"))
