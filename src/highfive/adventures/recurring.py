"""Characters who come back, and each encounter's cast with its copies numbered."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from highfive import limits
from highfive.adventures import sides
from highfive.adventures.cast import CastLine, placed
from highfive.adventures.choices import (
    Stranger,
    doubt,
    offer_as_foe,
    renaming,
    same_or_another,
    stranger_in,
)
from highfive.adventures.lines import Line
from highfive.adventures.namesakes import name_and_rest, offers_to_bring_in, perhaps_meant
from highfive.adventures.parts import MARK_OF_PART, InPart, without_kept
from highfive.adventures.records import Encounter
from highfive.adventures.vocabulary import CLAUSE_OPENERS, FRIENDLY_HINTS, NOT_NAMES
from highfive.errors import LimitError
from highfive.rules.character import Character
from highfive.rules.edition import Edition
from highfive.rules.names import Namer, person_key, stem_of
from highfive.sheets.guess import stats
from highfive.sheets.guess.marks import MARKS, CastList, Mark, without_mark
from highfive.sheets.guess.meaning.names import counted
from highfive.sheets.markup import key
from highfive.sheets.sheet import Notice, named_apart
from highfive.text import quote, regex

_AGAIN = regex(
    r"(?:[:,]| [—–-])? \(?(?:again|returns|is back|recurring|as (?:before|above|in .{1,60}?)"
    r"|same(?: stats)?(?: as .{1,60}?)?|see .{1,60}?|(?<=\()from .{1,60}?)\)?$",
    re.IGNORECASE,
)
_MOST_SUGGESTIONS = 20


class Roster:
    """Everyone whom a name alone can bring in: those with numbers here, and the campaign's."""

    def __init__(
        self,
        shared: Sequence[CastLine],
        members: Iterable[CastLine],
        people: Iterable[InPart],
        rules: Edition,
        notices: list[Notice],
    ) -> None:
        """`shared` are outside any encounter, and `people` are in the campaign already."""
        self._rules, self._notices = rules, notices
        self._people = {_key(each.character.name): each for each in people}
        self._shared = {_key(each.character.name) for each in shared}
        self._known: dict[str, CastLine] = {}
        self._changes: dict[str, list[CastLine]] = {}
        """Each time that one character is given traits, in order."""
        self._named: set[str] = set()
        self._suggestions = 0
        in_order = sorted([*shared, *members], key=lambda m: (not m.character.traits, m.line))
        for member in in_order:
            self._known.setdefault(_key(member.character.name), member)
            if member.character.traits and member.copies == 1:
                self._changes.setdefault(_key(member.character.name), []).append(member)

    def is_named(self, member: CastLine) -> bool:
        """Whether an encounter has brought this character in."""
        return _key(member.character.name) in self._named

    def take_mentions(self, lines: Sequence[Line], labels: dict[int, Line]) -> list[CastLine]:
        """Those whom a line only names: `- The Sexton`, or `Foes: The Sexton, Marsh Eel x2`."""
        members = []
        for at, line in enumerate(lines):
            if line.kind != "text" or line.taken or line.stays or len(line.text) > 2 * limits.NAME:
                continue
            is_in_a_paragraph = not line.listed and line.text[:1].islower() and ":" not in line.text
            if not (is_in_a_paragraph or sides.is_label(line) or stats.has_stats(line.words)):
                beside = lines[max(at - 1, 0) : at + 2]
                among_cast = line.listed and any(
                    each.listed and each.opens not in (None, "table") and each.indent == line.indent
                    for each in beside
                )
                members += self._mentioned(line, labels.get(line.number), among_cast)
        return members

    def _mentioned(self, line: Line, label: Line | None, among_cast: bool) -> list[CastLine]:
        text, is_kept, _ = without_kept(line.words.removesuffix("."))
        text, own_mark = without_mark(text)
        mark = own_mark or (MARKS.get(key(label.text)) if label else None)
        found = [self._find(line, text)]
        if not found[0] and own_mark:
            found = [self._find(line, name) for name in re.split(r",? and |[,;] ", text)]
        name, copies, _ = counted(text)
        is_name = sides.could_be_name(name) and (own_mark or line.listed)
        if all(found):
            if not (line.listed or line.said or own_mark or label or copies):
                said = f"{quote(text)} is taken to be in this encounter."
                self._notices.append(doubt(line, said, "foe", "note"))
            members = [
                replace(each, mark=mark or each.mark, is_kept=is_kept) for each in found if each
            ]
            return placed(members, [line])
        is_a_bystander = mark == "bystanders" and (own_mark or line.listed)
        if is_a_bystander and (bystander := self._bystander(line, text)):
            return bystander
        has_count = re.search(r" [x×]\d+$", text) is not None
        is_expected = among_cast or (line.listed and label and is_name and ":" not in text)
        if is_expected or (is_name and (own_mark or has_count)):
            # Once they have numbers, this line must not bring in a second one.
            stranger = stranger_in(line.words, replace(line, said="note"))
            self._notices.append(self._unknown(name, stranger))
        return []

    def _bystander(self, line: Line, text: str) -> list[CastLine]:
        """They need no numbers. What follows their name may be a secret, so it stays a note."""
        opening, description = (text, "") if line.is_all_name else name_and_rest(text)
        name, copies, _ = counted(opening)
        if not sides.could_be_name(name) or re.search("[,:]", name):
            return []
        if description and (
            key(name) in NOT_NAMES or key(name).partition(" ")[0] in CLAUSE_OPENERS
        ):
            return []
        comment, line.comment = line.comment, " ".join(filter(None, [description, line.comment]))
        known = self._find(line, opening) or CastLine(line.number, Character(name), copies or 1)
        members = placed([replace(known, mark="bystanders")], [line])
        if not members:
            line.comment = comment
        return members

    def _unknown(self, name: str, stranger: Stranger) -> Notice:
        text = f"Nobody called {quote(name)} has numbers, so this is kept in the notes."
        meant = self._perhaps_meant(name)
        notice = offer_as_foe(
            stranger, f"{text} Did you mean {meant}?" if meant else text, self._rules
        )
        if meant and (choice := renaming(stranger.line, name, meant, f"It is {meant}")):
            return replace(notice, choices=(choice, *notice.choices))
        return notice

    def _perhaps_meant(self, name: str) -> str | None:
        if self._suggestions == _MOST_SUGGESTIONS:
            return None
        self._suggestions += 1
        in_campaign = [each.character.name for each in self._people.values()]
        in_file = [each.character.name for each in self._known.values()]
        return perhaps_meant(name, in_campaign + in_file)

    def ask_about_those_mentioned(self, members: Iterable[CastLine], lines: Sequence[Line]) -> None:
        """Someone from the campaign may be meant by an item that says more than their name."""
        asked = {notice.line for notice in self._notices[-len(lines) :]}
        self._notices += offers_to_bring_in(
            [line for line in lines if line.number not in asked],
            [each.character.name for each in self._people.values()],
            (each.character.name for each in members),
        )

    def ask_about_namesakes(self, members: Iterable[CastLine], lines: Sequence[Line]) -> None:
        """Other numbers under the name of someone in the campaign may be meant for a stranger."""
        by_number = {line.number: line for line in lines}
        for member in members:
            given, line = member.character, by_number.get(member.line)
            person = self._people.get(_key(given.name))
            is_first = self._known.get(_key(given.name)) == member and member.copies == 1
            if not (person and line and is_first and given.has_numbers) or line.said:
                continue
            if given.replace(name=person.character.name) != person.character:
                other = next(filter(self._is_free, _other_names(given.name)), None)
                self._notices.append(same_or_another(line, given.name, other))

    def _is_free(self, name: str) -> bool:
        return _key(name) not in self._people and _key(name) not in self._known

    def _find(self, line: Line, text: str) -> CastLine | None:
        bare = _AGAIN.sub("", text)
        name, copies, _ = counted(bare)
        for typed, count in ((bare, 1), (name, copies), (name.removesuffix("s"), copies)):
            known = self._as_of(line.number, _key(typed), count) if count else None
            if known and count:
                return CastLine(line.number, known.character, count, known.mark, exact=True)
        return None

    def _as_of(self, line: int, folded: str, count: int) -> CastLine | None:
        """Someone's latest numbers above a line. Until they have some, the campaign's hold."""
        known, person = self._known.get(folded), self._people.get(folded)
        if count > 1:
            return known
        if above := [each for each in self._changes.get(folded, []) if each.line < line]:
            return replace(above[-1], mark=above[-1].mark or above[0].mark)
        if person and not (known and (known.line < line or folded in self._shared)):
            # With no numbers, they stand for that person as they are when the encounter starts.
            return CastLine(line, Character(person.character.name), mark=MARK_OF_PART[person.part])
        return known

    def whole(self, member: CastLine) -> CastLine:
        """A member as the one character that their name stands for."""
        given = member.character
        self._named.add(_key(given.name))
        first = self._known.get(_key(given.name))
        if first is None or member.exact or first.character == given:
            return member
        if not given.traits and first.character.traits:
            stated = {field: getattr(given, field) for field in ("health", "weapon", "armor")}
            whole = first.character.replace(**{k: v for k, v in stated.items() if v})
            text = (
                f"{given.name} has no traits here, so has those of line {first.line}. "
                "If this is someone else, give them another name."
            )
            return replace(member, character=whole, notices=(Notice(member.line, text),))
        if member.copies > 1 or first.copies > 1:
            return member
        if given.replace(name=first.character.name) == first.character:
            return replace(member, character=first.character)
        text = (
            f"{given.name} differs from line {first.line}, and so changes from this encounter on. "
            "If this is someone else, give them another name."
        )
        return replace(member, notices=(*member.notices, Notice(member.line, text)))


def recurring_names(encounters: Iterable[Encounter]) -> set[str]:
    """The names that are in several encounters, and so are one character each. No copy is one."""
    names = Counter(each.name for encounter in encounters for each in encounter.cast)
    # A number is part of a name such as Agent 47, unless the count begins with a 1 somewhere.
    return {
        name for name, count in names.items() if count > 1 and f"{stem_of(name)} 1" not in names
    }


def _key(name: str) -> str:
    return person_key(key(name))


def _other_names(name: str) -> list[str]:
    """A figure would be taken for a count or a rating."""
    return [f"{name} {numeral}" for numeral in ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX")]


def with_cast(
    encounter: Encounter, members: Sequence[CastLine], notices: list[Notice]
) -> Encounter:
    """An encounter with its cast, in the order of their lines and with names that all differ."""
    if sum(member.copies for member in members) > limits.FOES:
        raise LimitError(
            f"Line {members[0].line}: an encounter has a cast of at most {limits.FOES}. "
            "Use fewer, or treat a crowd as one."
        )
    cast: dict[CastList, list[Character]] = {"foes": [], "allies": [], "bystanders": []}
    namer, kept = Namer(), list[str]()
    for member in sorted(members, key=lambda each: each.line):
        side = _side(member, notices)
        notices += notices_of(member, side)
        copies = named_apart(member.character, member.copies, namer, member.line, notices)
        cast[side] += copies
        if member.is_kept and side == "foes":
            kept += (each.name for each in copies)
    return encounter.replace(kept=tuple(kept), **{side: tuple(cast[side]) for side in cast})


def notices_of(member: CastLine, side: Mark | None) -> list[Notice]:
    """The sheet reader's notices, without its advice on attacking for one who does not fight."""
    return [each for each in member.notices if side != "bystanders" or each.code != "no_attack"]


def _side(member: CastLine, notices: list[Notice]) -> CastList:
    name = member.character.name
    if member.is_kept:
        return "foes"
    if member.mark is not None and member.mark != "unsure":
        return member.mark
    if member.mark is None and FRIENDLY_HINTS.isdisjoint(re.findall(r"\w+", key(name))):
        return "foes"
    fights = member.character.fight_trait("attack") is not None
    text = (
        f"{name} is taken as a {'foe' if fights else 'bystander'}. "
        "Put (foe), (ally) or (bystander) after the name."
    )
    notices.append(Notice(member.line, text))
    return "foes" if fights else "bystanders"
