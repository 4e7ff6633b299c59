"""Taking the GM's secrets out of whatever can reach a player: cards, tables' rows and names.

This is the one place that knows how secrets are marked. Files come through `Scanner`, a line at a
time, and text that is typed on the GM's screen through `parted`.
"""

import re
from typing import NamedTuple

from highfive.adventures import vocabulary
from highfive.errors import HighFiveError
from highfive.sheets.markup import key
from highfive.text import regex, tidy

_GM = r"MC|(?i:[gd]m|keeper|referee|warden|judge|game ?master|dungeon ?master)"
_FOR_THE_GM = (
    rf"(?:(?i:for (?:the )?)?(?:{_GM})(?:['’]?s)?(?i: eyes)?(?i: only| notes?| info| secrets?)?"
    r"|(?i:secret(?:ly)?|spoilers?|hidden|psst|note to \w+|the truth|truth))"
)
_AN_ASIDE = (
    r"secret(?:ly)?|spoiler|note to|in truth|in reality|(?:actually|really) (?:an?|the)"
    r"|(?:partly |mostly )?(?:true|false)(?=[,:;]| [—–-])"
)
_EMPHASIS = r"[*_]{0,2}"
_SECRET_ATTRIBUTE = (
    r"\b(?i:secrets?|spoilers?|[gd]m(?:only|notes?)?|hidden|private)\b|display: ?none"
)
_SECRET_TAG = (
    rf"<(?P<tag>details|secret|spoiler|gm|dm|\w++(?=[^<>]{{0,200}}?(?:{_SECRET_ATTRIBUTE})))"
    r"\b[^<>]*+>"
)
_TRUE_OR_FALSE = r"[TF]|(?i:(?:partly |mostly |half[ -])?(?:true|false))"
_OPENER = regex(
    r"(?P<pair><!--|%%|\|\||>!(?!\[)|~~)"
    rf"|{_SECRET_TAG}"
    # This follows a rumour, and is whole in itself.
    rf"|(?P<verdict>{_EMPHASIS}[(\[](?:{_TRUE_OR_FALSE})[)\]][*_]*)"
    rf"|{_EMPHASIS}(?P<bracket>\{{\{{|[(\[{{（]){_EMPHASIS}"
    rf"(?:[GD]M\b|(?i:{_AN_ASIDE})\b|{_FOR_THE_GM}{_EMPHASIS}(?::| [—–-]))"
    r"|(?P<footnote>\^\[)"
    rf"|^(?P<container>:::++) ?(?:{_SECRET_ATTRIBUTE})"
    # After a sentence or a clause, a label hides the rest of the paragraph. A trait is no label.
    r"|(?:(?<=[.!?…\"”*_] )|[;,] | [—–] )"
    rf"{_EMPHASIS}{_FOR_THE_GM}{_EMPHASIS}:(?!(?: ?[\d★]| \*)++(?:,|$))"
)
_GMS_OWN = regex(
    r"(?:(?:for|notes? (?:for|to)) (?:the )?)?(?:gm|dm|(?:game|dungeon) ?master)s?(?: .{1,20})?"
    r"|(?:keeper|referee|warden|mc)s? (?:(?:eyes )?only|notes?|info\w*|secrets?)"
    r"|secrets (?:and|&) \w+"
)
_CLOSERS = {"<!--": "-->", ">!": "!<", "(": ")", "[": "]", "{": "}", "{{": "}}", "（": "）"}
_WHOLE_BRACKET = regex(r"[*_]{0,2}[(\[]([^()\[\]:—–]{1,30})[)\]]")
_LINK = regex(
    r"!\[\[[^][]*+\]\]|!\[[^][]*+\]\([^()]*+\)(?:\{[^{}]*+\})?"
    r"|<img (?=[^<>]{0,300}?\.(?:png|jpe?g|gif|webp|svg))[^<>]*+>"
    r"|^\[[^][]++\]: (?:#|<>|https?:).*"  # A link's address, or a comment dressed as one.
    rf"|<(?:a href|span title|abbr title)=(?![^<>]{{0,200}}?(?:{_SECRET_ATTRIBUTE}))[^<>]*+>"
    r"(?P<tagged>[^<>]*+)</\w++>"
    r"|\[\[(?:(?P<page>[^][|]*?)\\?\|)?(?P<alias>[^][]++)\]\]"
    r"|\[(?P<words>[^][]++)\](?:\((?:[^()]|\([^()]*+\))*+\)|\[[^][\s]*+\])"
    r"|@\w++\[[^][]*+\]\{(?P<named>[^{}]*+)\}"
)
_ANCHOR = regex(r"(?:^| )\^[\w-]++$|\[\^\w++\]")
_BREAK = regex(r"<br ?/?>")


class _Open:
    """A secret that has begun."""

    def __init__(self, closer: str, nests: str = "", is_a_block: bool = False) -> None:
        self.closer, self.is_a_block = closer, is_a_block
        self._marks = regex(f"(?P<deeper>{nests or '(?!)'})|{re.escape(closer) or '(?!)'}")
        self._is_a_bracket = bool(nests) and not is_a_block
        self._depth = 1

    def end_in(self, text: str, start: int) -> int | None:
        end = None
        for mark in self._marks.finditer(text, start):
            self._depth += 1 if mark["deeper"] else -1
            if self._depth == 0 and not self._is_a_bracket:
                return mark.end()
            # A bracket left over, as in `(GM: 1) this 2) that)`, shows that the secret went on.
            if self._depth < 0 or (self._depth == 0 and end is None):
                end, self._depth = mark.end(), 0
        return end


class Scanner:
    """Parts each line into what players may read and what they may not. A secret may span lines."""

    def __init__(self) -> None:
        self._open: _Open | None = None

    @property
    def closer(self) -> str:
        """What the open secret waits for. This is empty if none does."""
        return self._open.closer if self._open else ""

    @property
    def in_a_block(self) -> bool:
        """Whether the open secret is a comment or HTML, which may hold many paragraphs."""
        return self._open is not None and self._open.is_a_block

    def end_paragraph(self) -> None:
        """A secret that only a label began, as `GM:` does, goes no further."""
        if not self.closer:
            self._open = None

    def give_up(self) -> None:
        self._open = None

    def split(self, text: str, has_empty_cells: bool = False) -> tuple[str, str]:
        """What is shown of the next line, and what is hidden. Links show only their words."""
        shown: list[str] = []
        hidden: list[str] = []
        if not self._open and "[" not in text and "<" not in text and not _OPENER.search(text):
            return _ANCHOR.sub("", text) if "^" in text else text, ""
        text = _LINK.sub(lambda link: _words_of(link, hidden), text)
        start = at = 0
        while True:
            if self._open:
                end = self._open.end_in(text, at)
                if end is None:
                    hidden.append(text[start:])
                    break
                # Emphasis that opened with the secret closes with it.
                emphasis = re.match(r"[*_]{0,2}", text[start:])
                closing = emphasis[0][::-1] if emphasis else ""
                at = end + len(closing) if text.startswith(closing, end) else end
                hidden.append(text[start:at])
                self._open, start = None, at
            found = _OPENER.search(text, at)
            if not found:
                shown.append(text[start:])
                break
            at = found.end()
            if _is_no_secret(found, has_empty_cells):
                continue
            shown.append(text[start : found.start()])
            start, self._open = found.start(), _opened_by(found)
            if found["verdict"]:
                hidden.append(found[0])
                self._open, start = None, at
        words = _ANCHOR.sub("", _BREAK.sub(" ", "".join(shown)))
        if hidden:
            words = re.sub(r"(?<=\S) +(?= |[,.:;!?](?!\w))", "", words)
        return words, " ".join(hidden).strip()


def _words_of(link: re.Match[str], hidden: list[str]) -> str:
    """A link's target may give something away, so it stays with the GM."""
    if link["alias"] and not link["page"]:
        return link["alias"]
    hidden.append(link[0])
    return link["alias"] or link["words"] or link["named"] or link["tagged"] or ""


def _is_no_secret(found: re.Match[str], has_empty_cells: bool) -> bool:
    """A bracket that holds only a label, as `(GM only)`, marks its whole line. See `is_secret`."""
    if found["bracket"]:
        whole = _WHOLE_BRACKET.match(found.string, found.start())
        return whole is not None and is_secret(whole[1])
    is_a_border = not found.string.strip("|:- ")
    return found["pair"] == "||" and (has_empty_cells or is_a_border)


def _opened_by(found: re.Match[str]) -> _Open:
    if tag := found["tag"]:
        return _Open(f"</{tag}>", nests=rf"<{tag}\b", is_a_block=True)
    if bracket := found["bracket"]:
        return _Open(_CLOSERS[bracket], nests=re.escape(bracket))
    if found["footnote"]:
        return _Open("]", nests=r"\[")
    if found["container"]:
        return _Open(":::", is_a_block=True)
    pair = found["pair"] or ""
    return _Open(_CLOSERS.get(pair, pair), is_a_block=pair in ("<!--", "%%"))


def folding_tag(text: str) -> str | None:
    """The tag of secret HTML that begins a line and holds the lines below, as `<details>` does."""
    found = regex(_SECRET_TAG).match(text.lstrip())
    return found["tag"] if found and f"</{found['tag']}" not in text else None


def is_secret(label: str) -> bool:
    """Whether a heading or a label marks a secret, as `Secrets` and `The letter (GM only)` do."""
    parts = map(key, re.split(r"[()\[\]:,#!]| [—–-] ", label))
    return any(part in vocabulary.SECRET or _GMS_OWN.fullmatch(part) for part in parts)


def opens_with_a_secret_label(text: str) -> bool:
    label, colon, _ = text.partition(":")
    return bool(colon) and is_secret(label.strip("*_"))


def is_tagged_secret(text: str) -> bool:
    """Whether a line has a label in brackets, which does not say how much of it is secret."""
    return any(is_secret(found[1]) for found in _WHOLE_BRACKET.finditer(text))


def is_secret_column(heading: str) -> bool:
    return is_secret(heading) or not vocabulary.SECRET_COLUMNS.isdisjoint(
        re.findall(r"\w+", key(heading))
    )


class Parted(NamedTuple):
    shown: str
    hidden: str
    unclosed: str
    """What should have closed a secret that has no end. Nothing may be shown if this is set."""


def parted(text: str) -> Parted:
    """Some text that is all meant for players, but for the secrets that are marked in it."""
    scanner, shown, hidden = Scanner(), [], []
    for line in text.split("\n"):
        if not line.strip():
            scanner.end_paragraph()
        words, secret = scanner.split(line)
        if words.strip() or not secret:
            shown.append(tidy(words) if secret else words)
        hidden.append(secret)
    return Parted("\n".join(shown).strip(), " ".join(filter(None, hidden)), scanner.closer)


def for_players(text: str, hidden: list[str]) -> str:
    """Text that was typed on the screen, without its secrets, which are added to `hidden`."""
    found = parted(text)
    if found.unclosed:
        raise HighFiveError(
            f"A secret has no clear end, so players might see it. End it with {found.unclosed}"
        )
    if not found.hidden:
        return text
    hidden.append(found.hidden)
    return found.shown


def cast_for_players(sheet: str, hidden: list[str]) -> str:
    """As `for_players`, for a typed sheet. Its lines keep their numbers."""
    return "\n".join(
        for_players(line, hidden) if _could_name_someone(line) else line
        for line in sheet.split("\n")
    )


def _could_name_someone(line: str) -> bool:
    """Chats wrap whole sheets in spoilers, and two bars in a table's row are an empty cell."""
    if line.lstrip().startswith(("|", '"', "{", ">", "Note")):
        return False
    found = parted(line)
    return bool(found.shown) and found.hidden != found.unclosed
