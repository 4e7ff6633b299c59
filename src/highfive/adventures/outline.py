"""Which heading is the title, which ones open encounters, and which are parts of an encounter."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from highfive import limits
from highfive.adventures import foreign, tables, vocabulary
from highfive.adventures.choices import doubt
from highfive.adventures.lines import Line
from highfive.errors import LimitError
from highfive.sheets.blocks import BOLD
from highfive.sheets.guess import stats
from highfive.sheets.guess.marks import MARKS
from highfive.sheets.markup import key, plain
from highfive.sheets.sheet import Notice
from highfive.text import quote, regex, tidy

_ACT = regex(r"(?:act|part|chapter|episode|day|session|appendix)\b")
_SCENE = regex(r"(?i:scene|encounter|room|part) \d{1,3}(?:[:.]? [^★*]{0,60}[^.★*\d])?")
_KEYED = regex(r"[A-Z]?\d{1,3}[a-z]?\b")
_LABELS = MARKS.keys() | vocabulary.CAST | vocabulary.ALOUD


class EncounterLines(NamedTuple):
    """An encounter's name and lines. The first line is its heading, if it has one."""

    name: str
    lines: list[Line]


class Contents(NamedTuple):
    title: str
    preface: list[Line]
    """The lines that belong to no encounter."""
    sections: list[EncounterLines]


def as_written(lines: list[Line]) -> Contents:
    """A file that states our format has `#` for its title and `##` for each encounter."""
    headings = [line for line in _headings(lines) if line.level <= 2]
    title = ""
    if headings and headings[0].level == 1:
        headings[0].taken = True
        title = _exact_name(headings.pop(0))
    preface, parts = _split(lines, headings)
    return Contents(title, preface, [EncounterLines(_exact_name(part[0]), part) for part in parts])


def _headings(lines: list[Line]) -> list[Line]:
    """Those that the GM has said nothing of. `as_said` deals with the rest."""
    return [line for line in lines if line.kind == "heading" and not line.said]


def as_said(contents: Contents) -> Contents:
    """Begin an encounter at each line that the GM has said is one."""
    preface, sections = contents.preface, []
    for name, lines in [EncounterLines("", contents.preface), *contents.sections]:
        openers = [line for line in lines if line.said == "encounter"]
        before, parts = _split(lines, openers)
        has_no_heading = len(contents.sections) == 1 and name in ("", contents.title)
        if lines is contents.preface or (parts and has_no_heading):
            preface = before
        else:
            sections.append(EncounterLines(name, before))
        for part in parts:
            part[0].kind, part[0].text = "heading", part[0].words
            sections.append(EncounterLines(name_of(part[0]), part))
    return Contents(
        contents.title, preface, sorted(sections, key=lambda each: each.lines[0].number)
    )


def _exact_name(heading: Line) -> str:
    """Our writer puts a name in JSON's quotes if it would not survive as a heading."""
    if heading.text.startswith('"'):
        try:
            return tidy(json.loads(heading.text))
        except ValueError:
            pass
    return name_of(heading)


def name_of(heading: Line) -> str:
    return plain(heading.text).removesuffix(":")


def arrange(lines: list[Line], has_title: bool, notices: list[Notice]) -> Contents:
    """The outline of any other file. `has_title` if its front matter gives one."""
    headings = _headings(lines) or _unmarked_headings(lines)
    under = {part[0].number: part[1:] for part in _split(lines, headings)[1]}
    major = [line for line in headings if not _is_part(line, under[line.number])]
    title = ""
    if major and _is_title(major, under[major[0].number], has_title, notices):
        major[0].taken = True
        title = name_of(major.pop(0))
    if not major:
        return Contents(title, [], [EncounterLines(title, lines)])

    level = min(line.level for line in major)
    is_major = {line.number for line in major}
    openers = [
        line
        for line in headings
        if line.level == level and not line.taken
        if line.number in is_major or _stands_alone(line)
    ]
    # Encounters may come before the first heading of that level, as before `# Appendix`.
    early = [line for line in major if line.number < openers[0].number and line.level < BOLD]
    early_level = min((line.level for line in early), default=0)
    early = [line for line in early if line.level == early_level]
    before_them, _ = _split(lines, openers)
    if early_level == 2 or any(map(_has_cast, _split(before_them, early)[1])):
        openers += early
    preface, parts = _split(lines, openers)
    sections: list[EncounterLines] = []
    for part in parts:
        if _is_roster(part[0]) and len(parts) > 1:
            part[0].taken = False
            preface += part
        else:
            sections += _encounters_in(part, is_major, notices)
    return Contents(title, preface, sections)


def _unmarked_headings(lines: list[Line]) -> list[Line]:
    """In plain text, lines such as `Scene 1: The ferry`."""
    headings = [line for line in lines if line.kind == "text" and _SCENE.fullmatch(line.text)]
    for line in headings:
        line.kind, line.level = "heading", 2
    return headings


def _split(lines: list[Line], headings: Sequence[Line]) -> tuple[list[Line], list[list[Line]]]:
    """The lines before the first of these headings, and the lines from each one on."""
    numbers = {line.number for line in headings}
    parts: list[list[Line]] = [[]]
    for line in lines:
        if line.number in numbers:
            parts.append([])
        parts[-1].append(line)
    return parts[0], parts[1:]


def _is_part(heading: Line, under: list[Line]) -> bool:
    """Whether a heading is plainly a label, a random table's name or a character's."""
    if heading.level > 2 and (heading.is_secret or heading.is_in_reserve):
        return True
    if key(heading.text) in _LABELS | vocabulary.NOTES or stats.has_stats(heading.words):
        return True
    said = [line for line in under if line.kind != "blank"]
    if not said:
        return False
    first = said[0]
    if heading.level > 2 and first.kind == "text" and stats.is_data(first.words):
        data = (line.words for line in said if stats.is_data(line.words))
        if any(map(stats.has_stats, data)):
            return True
    if heading.level > 2 and foreign.is_a_block(said):
        return True
    if tables.is_announced(heading.text):
        return first.listed or first.kind == "row" or tables.is_numbered(first)
    return heading.level > 2 and all(map(tables.is_numbered, said)) and not _has_cast(said)


def _stands_alone(heading: Line) -> bool:
    """Whether a part that is level with the encounters is not to join the one above it."""
    if heading.level == BOLD:
        return False
    return _is_roster(heading) or key(heading.text) not in _LABELS


def _is_roster(heading: Line) -> bool:
    return re.sub(r"^appendix(?: \w)?:? ", "", key(heading.text)) in vocabulary.ROSTERS


def _is_title(major: list[Line], under: list[Line], has_title: bool, notices: list[Notice]) -> bool:
    first, others = major[0], major[1:]
    if not others:
        return first.level == 1
    rivals = [other for other in others if other.level <= first.level]
    if not rivals:
        return True
    if not _ACT.match(key(first.text)) and others[0].level > first.level == 1:
        return all(_ACT.match(key(rival.text)) or _is_roster(rival) for rival in rivals)
    if first.level == BOLD and others[0].level < BOLD:
        return first.number == 1
    if has_title or first.level != others[0].level or _ACT.match(key(first.text)):
        return False
    if all(line.kind == "blank" for line in under):
        return first.number + len(under) + 2 >= others[0].number
    is_only_prose = all(line.kind in ("blank", "text") and not line.listed for line in under)
    if first.level not in (1, BOLD) or not is_only_prose or _has_cast(under):
        return False
    text = (
        f"{quote(name_of(first))} is taken as the title. If it is an encounter, put a title "
        "above it with #, and begin each encounter with ##."
    )
    notices.append(doubt(first, text, "encounter"))
    return True


def _encounters_in(
    part: list[Line], is_major: set[int], notices: list[Notice]
) -> list[EncounterLines]:
    """One encounter or, where the heading is that of an act, those under it."""
    heading = part[0]
    inner = [line for line in part[1:] if line.number in is_major]
    level = min((line.level for line in inner), default=BOLD)
    opening, scenes = _split(part, [line for line in inner if line.level == level < BOLD])
    is_act = bool(scenes) and _ACT.match(key(heading.text)) is not None
    places = [scene for scene in scenes if _has_cast(scene) or _has_card(scene)]
    # Numbered subheadings are a map's key, as soon as anything happens in one.
    is_a_key = len(scenes) > 2 and all(_KEYED.match(plain(scene[0].text)) for scene in scenes)
    if not is_act and len(places) < (1 if is_a_key else 2):
        return [EncounterLines(name_of(heading), part)]
    if not is_act and (_has_card(opening) or _has_cast(opening)):
        text = (
            f"The subheadings of {quote(name_of(heading))} have cards or casts of their own, so "
            "each is taken as an encounter. Make one a note to join it to the one above."
        )
        notices.append(doubt(places[0][0], text, "note"))
    sections = [each for scene in scenes for each in _encounters_in(scene, is_major, notices)]
    if any(line.kind != "blank" for line in opening[1:]):
        return [EncounterLines(name_of(heading), opening), *sections]
    sections[0].lines[1:1] = opening  # This keeps the act's heading, in the notes.
    return sections


def _has_card(lines: list[Line]) -> bool:
    return any(line.kind == "quote" and not line.is_secret for line in lines)


def _has_cast(lines: list[Line]) -> bool:
    """Those who are kept belong with the encounter that they are kept from."""
    in_view = (line for line in lines if not (line.is_secret or line.is_in_reserve))
    said = (plain(line.raw) for line in in_view if line.kind != "comment")
    return any(stats.has_stats(words) or foreign.has_numbers(words) for words in said)


def check_count(encounters: int) -> None:
    if encounters > limits.ENCOUNTERS:
        raise LimitError(f"An adventure has at most {limits.ENCOUNTERS} encounters. Split it.")
