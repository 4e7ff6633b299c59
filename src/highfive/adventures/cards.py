"""Quotations as cards. Players will read these, so whatever may be the GM's stays in the notes."""

import re

from highfive import limits
from highfive.adventures import foreign, secrets, vocabulary
from highfive.adventures.choices import doubt
from highfive.adventures.lines import Line, above, block_at, read_mark, runs
from highfive.adventures.wrapping import unwrapped
from highfive.sheets.blocks import BOLD
from highfive.sheets.guess import stats
from highfive.sheets.markup import key, plain
from highfive.sheets.sheet import Notice
from highfive.text import regex, tidy

_CALLOUT = regex(r"\[!(?P<kind>[\w -]++)(?:\|[^]]*+)?\][+-]? ?(?P<title>.*)")
_LABEL = regex(
    r"[^\w]{0,6}+(?P<label>[\w'’ -]{2,30}?)[*_]*+(?:[:\])]|\.(?=[*_])| [—–-]|—|$)[*_]*+ ?"
)
# A label of any words: a heading, a bold opening, or a few words and a colon. Speech is none.
_NO_SPEECH = r"(?![*_ ]*+[\"“‘«'])"
_ANY_LABEL = regex(
    r"#"
    r"|[^\w*_\"“]{0,4}+(?P<bold>\*\*|__)[^*_\"“]{2,60}?"
    rf"(?:[:.](?P=bold) |(?P=bold)(?::| [—–-] )|(?<![.!?])(?P=bold)$){_NO_SPEECH}"
    r"|(?:[^\w\"“]{0,6}+|.*[(\[][*_]*)[^\W\d][\w'’.-]*+(?: [\w'’-]++){0,2}[*_]*:(?!\d|//)"
    + _NO_SPEECH
)
_RULES_TALK = regex(r"\bDC ?\d|\d% chance|^[-*] .*\b\d*d\d")


def take_cards(lines: list[Line], notices: list[Notice]) -> list[str]:
    """The cards among these lines. A quotation that holds a stat block becomes plain lines."""
    for at, line in enumerate(lines):
        if line.said == "card" and line.kind in ("text", "row"):
            _quote(block_at(lines, at))
    found: dict[int, str] = {}
    for run in list(runs(lines, "quote")):
        quoted = lines[run.start : run.stop]
        is_said = any(line.said == "card" for line in quoted)
        if quoted[0].said == "note" or any(line.is_unclear for line in quoted):
            continue
        if not is_said and (quoted[0].said or any(map(_has_numbers, quoted))):
            _unquote(quoted, notices)
        elif card := _card(quoted, is_said, notices):
            found[run.start] = card
            _take_label(above(lines, run.start))
            _warn_of_unquoted_line(lines[run.stop : run.stop + 1], notices)
    for at, line in enumerate(lines):
        if line.kind == "fence" and (line.said or line.text) == "card" and not line.is_unclear:
            found[at] = _taken([line], "\n".join(line.body).strip("\n"), notices)
        elif line.kind == "text" and not (line.taken or line.said) and _says_read_aloud(line):
            notices.append(
                doubt(line, "This is kept in the notes. Is it read aloud?", "card", "note")
            )
    return [found[at] for at in sorted(found) if found[at]]


def _has_numbers(line: Line) -> bool:
    return stats.has_stats(plain(line.text)) or foreign.has_numbers(plain(line.text))


def _card(quoted: list[Line], is_said: bool, notices: list[Notice]) -> str:
    """What players may see of one quotation."""
    first = quoted[0]
    if callout := _CALLOUT.fullmatch(first.text):
        kind, title = key(callout["kind"]), callout["title"]
        if not is_said and _is_secret_callout(callout):
            return ""
        if not is_said and vocabulary.ALOUD.isdisjoint([kind, key(title)]):
            text = "This callout is kept in the notes. Is it for the players?"
            notices.append(doubt(first, text, "card", "note"))
            return ""
        first.text, is_said = "" if key(title) in vocabulary.ALOUD else title, True
    elif first.is_secret and not is_said:
        text = "This quotation is among secrets, so it is kept in the notes."
        notices.append(doubt(first, text, "card", "note"))
        return ""

    shown: list[Line] = []
    for line in quoted:
        label = _LABEL.match(line.text)
        if (
            label
            and key(label["label"]) in vocabulary.ALOUD
            and not any(each.text for each in shown)
        ):
            line.text = line.text[label.end() :]
        elif line.said != "card" and _is_the_gms(line, label):
            break
        elif not is_said and (_has_a_label(line, shown) or _RULES_TALK.search(line.text)):
            text = "This may be for the GM, so the quotation is kept in the notes from here."
            notices.append(doubt(line, text, "card", "note"))
            break
        shown.append(line)
    return _taken(shown, unwrapped([tidy(line.text) for line in shown]), notices)


def _is_secret_callout(callout: re.Match[str]) -> bool:
    return secrets.is_secret(callout["kind"]) or secrets.is_secret(callout["title"])


def _is_the_gms(line: Line, label: re.Match[str] | None) -> bool:
    """Whether the rest of a quotation, from this line on, is certainly not for players."""
    if line.said == "note" or line.text.startswith("[!") or secrets.is_tagged_secret(line.text):
        return True
    return label is not None and secrets.is_secret(label["label"])


def _has_a_label(line: Line, before: list[Line]) -> bool:
    is_wrapped = before and before[-1].text[-1:].isalnum() and line.text[:1].islower()
    return not is_wrapped and _ANY_LABEL.match(line.text) is not None


def _taken(lines: list[Line], card: str, notices: list[Notice]) -> str:
    if len(card) > limits.TEXT:
        text = f"A card has at most {limits.TEXT:,} characters, so this is kept in the notes."
        notices.append(Notice(lines[0].number, text))
        return ""
    if card:
        lines[0].opens = "card"
        for line in lines:
            line.taken = True
    return card


def _quote(block: list[Line]) -> None:
    for line in block:
        if line.listed and not line.text[:1].isdigit():
            line.text = f"- {line.text}"
        line.kind = "quote"


def _unquote(quoted: list[Line], notices: list[Notice]) -> None:
    """A box around a character's numbers is a stat block, which players must not see."""
    first = quoted[0]
    opening = _CALLOUT.fullmatch(first.text)
    is_a_box = (
        opening or first.said or any(line.text.startswith(("#", "**")) for line in quoted[:2])
    )
    if not is_a_box:
        text = "This quotation holds a character's numbers, so players are not shown it."
        notices.append(doubt(first, text, "card", "note"))
    for line in quoted:
        callout = _CALLOUT.fullmatch(line.text)
        line.is_secret = line.is_secret or bool(opening and _is_secret_callout(opening))
        line.text = callout["title"] if callout else line.text
        line.kind = "text" if line.text.strip("-_ ") or line.said else "blank"
        if line.text.startswith("#") or (callout and line.text):
            line.kind, line.level, line.text = "heading", BOLD, line.text.lstrip("# ")
        elif line.text.startswith("|"):
            line.kind = "row"
        elif line.kind == "text":
            read_mark(line)
        line.listed = line.listed or first.said == "table"


def _take_label(before: list[Line]) -> None:
    for line in before:
        if line.kind in ("text", "heading") and key(line.text) in vocabulary.ALOUD:
            line.taken = True


def _says_read_aloud(line: Line) -> bool:
    label = _LABEL.match(line.text)
    return bool(
        label and key(label["label"]) in ("read aloud", "boxed text") and line.text[label.end() :]
    )


def _warn_of_unquoted_line(after: list[Line], notices: list[Notice]) -> None:
    for line in after:
        is_prose = line.kind == "text" and line.text and not (line.listed or line.said)
        if is_prose and not stats.has_stats(line.words):
            text = "This line has no >, so it is a note and not part of the card above."
            notices.append(doubt(line, text, "card", "note"))
