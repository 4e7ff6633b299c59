"""Bringing an adventure's file into the prep, for the first time or after an edit.

`plan` works out what a load would do, and changes nothing. The preview shows that, and `load` does
it, so the two cannot disagree.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from highfive.adventures.parts import InPart
from highfive.adventures.read import parse_for_campaign, ready_adventure
from highfive.adventures.records import Adventure, Encounter
from highfive.errors import HighFiveError
from highfive.facts.prep import AdventureLoaded
from highfive.game.cast import pasting
from highfive.game.draft import GameDraft
from highfive.game.errors import StaleError
from highfive.game.prep import ladder, people, prepared, progress, updating
from highfive.game.prep.merging import Difference, Merger, Version, Versions
from highfive.game.prep.records import LoadedFile, PreparedAdventure, PreparedEncounter
from highfive.game.state import Game
from highfive.rules.edition import Edition
from highfive.rules.ladders import has_own_ladder
from highfive.text import fold, listed

Reader = Callable[[Edition, tuple[InPart, ...]], Adventure]
"""Reads the file under these rules, unless it names its own, for a campaign with these people."""

_PLACEHOLDER = re.compile(
    r"|.*(\{\{.*\}\}|<%.*%>|\$\{.*\}).*|<.*>|\{.*\}|\[[^\]]*\]"
    r"|\$?(adventure |your )?title( here)?|untitled( adventure)?( \d+)?|todo|tbd"
)


class MergedEncounter(NamedTuple):
    id: str
    """Its id in the prep, which is empty if it is new."""
    result: PreparedEncounter | None
    """This is None if it is removed, or stays removed."""
    place: int | None
    """Its index in the file, if the file has it."""


class Loading(NamedTuple):
    """What loading a file would do. Whatever it would add has no id yet."""

    file: Adventure
    read_under: Edition
    """The rules that the file was read under, unless it names its own."""
    people: tuple[InPart, ...]
    """Those whom it could name without giving their numbers."""
    adventure: PreparedAdventure
    encounters: list[MergedEncounter]
    changes: list[Difference]
    questions: list[Difference]
    is_unclear: bool
    """Whether nothing tells if it is a new adventure or an update, so that it is taken as new."""
    notices: list[str]


class _Attempts:
    """Readings of one file, each made only once."""

    def __init__(self, game: Game, read: Reader) -> None:
        self._people, self._read = people.everyone(game), cache(partial(_if_readable, read))

    def __call__(self, rules: Edition, into: PreparedAdventure | None = None) -> Adventure | None:
        return self._read(rules, self.people_for(into))

    def people_for(self, into: PreparedAdventure | None) -> tuple[InPart, ...]:
        """A file is read the same each time, so those whom it brought itself are left out."""
        return people.acquaintances(self._people, but_from=into.id if into else "")


def reader(data: str | bytes) -> Reader:
    return partial(parse_for_campaign, data)


def ready(genre: str) -> Reader:
    """The reader of a ready adventure, which keeps its targets on any edition's ladder."""
    return lambda rules, people: ready_adventure(genre, rules if has_own_ladder(rules) else None)


def plan(
    game: Game,
    read: Reader,
    into: str | None = None,
    as_new: bool = False,
    answers: Mapping[str, Version] | None = None,
) -> Loading:
    """Merge a file `into` the adventure with that id, or into the one that its title points to."""
    attempt = _Attempts(game, read)
    if into and as_new:
        raise HighFiveError("Give an `adventure` to update, or else `as_new`, but not both.")
    earlier = prepared.find_adventure(game, into) if into else None
    if not (into or as_new):
        earlier = _loaded_before(game, attempt)
    rules, notices = _rules_for(game, attempt, earlier)
    known = attempt.people_for(earlier)
    file = attempt(rules, earlier) or read(rules, known)  # The second raises the reason.
    if misfits := ladder.misfits(file.encounters, game.rules):
        notices.append(ladder.notice(misfits, game.rules))
    is_unclear = bool(
        not (earlier or as_new) and _is_placeholder(file.title) and prepared.adventures(game)
    )

    merger = Merger(answers or {})
    adventure = PreparedAdventure("", 0, file.title, file.notes)
    if earlier:
        adventure = _merged_opening(merger, earlier, file)
    merged = _merged_encounters(game, merger, adventure, file)
    if not merger.answers.keys() <= {question.id for question in merger.questions}:
        raise StaleError("An answer is to a question that no longer arises. Preview it again.")
    changes = merger.changes if earlier else []
    questions = merger.questions
    return Loading(file, rules, known, adventure, merged, changes, questions, is_unclear, notices)


def load(game: GameDraft, loading: Loading, answers: Mapping[str, Version]) -> None:
    file, adventure = loading.file, loading.adventure
    if not adventure.id:
        adventure = prepared.new_adventure(game, adventure.title, adventure.notes)
    before = {each.id: each for each in prepared.encounters(game, adventure.id)}
    ids: dict[int | None, str] = {}
    after: list[PreparedEncounter] = []
    left_as_played = 0
    for old_id, result, place in loading.encounters:
        ids[place] = old_id or game.new_id()
        if result is None:
            continue
        if result.played and result == before[old_id] and place is not None:
            left_as_played += result.as_written() != file.encounters[place]
        cards = tuple(replace(card, id=card.id or game.new_id()) for card in result.cards)
        result = replace(result, id=ids[place], adventure=adventure.id, cards=cards)
        after.append(replace(result, order=len(after), from_file=place is not None))
    removed = before.keys() - {each.id for each in after}
    for encounter_id in sorted(removed):
        game.put(f"encounter:{encounter_id}", None)
    in_file = tuple((ids[place], each) for place, each in enumerate(file.encounters))
    base = LoadedFile(loading.read_under, file.title, file.notes, in_file)
    # A file that changes nothing is the prep saved as Markdown, or has made the same edits. As the
    # base, it would make the GM's additions look like its own, for the original file to remove.
    if adventure.file is None or loading.changes or loading.questions:
        game.put(f"adventure:{adventure.id}", replace(adventure, file=base))
    prepared.save(game, after)
    if after and not before:
        progress.make_way_for(game, adventure)

    stayed = [(before[each.id], each) for each in after if each.id in before]
    changed = sum((old.plan, old.cards) != (new.plan, new.cards) for old, new in stayed)
    added = len(after) - len(stayed)
    game.tell(AdventureLoaded(adventure.title, added, changed, len(removed), left_as_played))
    game.notices += [
        *file.notices[: pasting.MOST_NOTICES],
        *loading.notices,
        *_assumed(loading, answers),
    ]


def _assumed(loading: Loading, answers: Mapping[str, Version]) -> list[str]:
    """What was decided for a GM who gave no answer."""
    notices = []
    if loading.is_unclear:
        notices.append(
            "This file has no title of its own, so it was added as a new adventure. "
            "To update another with it, undo this, and pick that one when you load it."
        )
    if kept := dict.fromkeys(each.part for each in loading.questions if each.id not in answers):
        notices.append(
            f"The table's version was kept, though the file differs: {listed(kept, most=12)}. "
            "To take the file's, undo this, and choose it in the preview when you load it."
        )
    return notices


def _is_placeholder(title: str) -> bool:
    return _PLACEHOLDER.fullmatch(title.casefold()) is not None


def _loaded_before(game: Game, attempt: _Attempts) -> PreparedAdventure | None:
    """The latest adventure that has this file's title, or that came from this very file."""
    same_title_on_screen = None
    for earlier in reversed(prepared.adventures(game)):
        rules = _rules_for(game, attempt, earlier)[0]
        file = attempt(rules)
        if file is None:
            continue  # It may still be readable under another adventure's rules.
        has_a_title = not _is_placeholder(file.title)
        if has_a_title and earlier.file and fold(earlier.file.title) == fold(file.title):
            return earlier
        openings = (earlier.notes, earlier.file and earlier.file.notes)
        if file.notes in openings and _is_the_same_file(
            game, earlier, attempt(rules, earlier) or file
        ):
            return earlier
        if has_a_title and fold(earlier.title) == fold(file.title):
            same_title_on_screen = same_title_on_screen or earlier
    return same_title_on_screen


def _is_the_same_file(game: Game, earlier: PreparedAdventure, file: Adventure) -> bool:
    """Whether it is the file as last loaded, or says just what the prep does."""
    if base := earlier.file:
        encounters = tuple(encounter for _, encounter in base.encounters)
        if (base.title, base.notes, encounters) == (file.title, file.notes, file.encounters):
            return True
        if fold(earlier.title) != fold(file.title):
            return False
    # With no record of its file, there is no knowing what its title was.
    now = prepared.as_adventure(game, earlier)
    return (now.notes, now.encounters) == (file.notes, file.encounters)


def _rules_for(
    game: Game, attempt: _Attempts, earlier: PreparedAdventure | None
) -> tuple[Edition, list[str]]:
    """A file is read as it was before, so that a change of rules does not alter `Attack 5`."""
    if not (earlier and earlier.file) or earlier.file.rules == game.rules:
        return game.rules, []
    rules = earlier.file.rules
    as_before, as_now = attempt(rules), attempt(game.rules)
    if as_before is None:
        return game.rules, [f"It no longer fits {rules.name}, so is read as {game.rules.name}."]
    if as_now and as_now.encounters == as_before.encounters:
        return game.rules, []
    notice = (
        f"Its numbers are read under {rules.name}, as they were when it was first loaded. "
        'To have them read under other rules, name those on a "Rules:" line.'
    )
    return rules, [notice]


def _if_readable(read: Reader, rules: Edition, known: tuple[InPart, ...]) -> Adventure | None:
    try:
        return read(rules, known)
    except HighFiveError:
        return None


def _merged_opening(merger: Merger, mine: PreparedAdventure, file: Adventure) -> PreparedAdventure:
    base, always_ask = mine.file or mine, mine.file is None
    title = mine.title
    if not _is_placeholder(file.title):
        title = merger.choose_text("The title", base.title, mine.title, file.title, always_ask)
    versions = base.notes, mine.notes, file.notes
    notes = updating.merged_notes(merger, "Before you begin", versions, always_ask)
    return replace(mine, title=title, notes=notes)


def _merged_encounters(
    game: Game, merger: Merger, adventure: PreparedAdventure, file: Adventure
) -> list[MergedEncounter]:
    rules, has_a_base = game.rules, adventure.file is not None
    mine = {each.id: each for each in prepared.encounters(game, adventure.id)}
    my_items = [updating.as_item(each.as_written(), rules, each.id) for each in mine.values()]
    file_items = [updating.as_item(each, rules) for each in file.encounters]
    if adventure.file:
        base_items = [updating.as_item(plan, rules, key) for key, plan in adventure.file.encounters]
    else:
        base_items = [item for item in my_items if mine[item.id].from_file]
    place_of = {id(item): place for place, item in enumerate(file_items)}

    def merged(row: Versions[Encounter]) -> PreparedEncounter | None:
        old = mine[row.mine.id] if row.mine else None
        if old and row.file:
            base = row.base.value if row.base and has_a_base else None
            return updating.merged_encounter(merger, base, old, row.file.value, rules)
        # The text of an encounter shows neither its pictures nor that it has been played.
        holds_more = old and (not has_a_base or old.played or any(c.picture for c in old.cards))
        chosen = merger.choose(f"The encounter {row.name}", row, always_ask=bool(holds_more))
        if chosen is None or old:
            return old if chosen else None
        cards = prepared.unsaved_cards(chosen.value)
        return PreparedEncounter("", "", 0, chosen.value.replace(cards=()), cards)

    encounters = []
    for row in merger.rows("The encounters", [base_items, my_items, file_items], not has_a_base):
        known = row.mine or row.base
        place = place_of.get(id(row.file))
        encounters.append(MergedEncounter(known.id if known else "", merged(row), place))
    return encounters
