"""The log's entries: facts with their English, as the GM and as players read them."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType, convert
from msgspec.structs import replace

from highfive import wording
from highfive.facts import AnyFact, fights, rolls, story, table
from highfive.facts.base import Fact, Topic
from highfive.fields import about
from highfive.game import secrecy
from highfive.rules.dice import USUAL_DIE
from highfive.rules.edition import Edition
from highfive.wording.facts import VERDICTS, roll_label, table_text, taken_back, text_of, wordless
from highfive.wording.story import story_of


class RollData(Struct, frozen=True):
    """A task roll, with the keys of `highfive roll --json`."""

    dice: Annotated[tuple[int, int], about("The pair that counts.")]
    value: Annotated[
        int,
        about("What the dice come to: in every edition their product, with a six counted as zero."),
    ]
    target: int
    success: bool
    doubles: bool
    critical: bool
    fumble: bool
    chance: Annotated[str, about('An exact fraction, such as "13/18".')]
    partial: Annotated[bool, about("Whether a failure is a “yes, but”.")] = False
    dropped: Annotated[tuple[int, ...], about("The faces that did not count.")] = ()


class ThrowData(Struct, frozen=True):
    """Plain dice, with the keys of `highfive dice --json`."""

    faces: tuple[int, ...]
    total: int


class RollWords(Struct, frozen=True):
    """A roll in words, so that no page needs to know a rule."""

    working: Annotated[str, about("The rating, its modifiers and the target.")]
    arithmetic: str
    reason: str
    percent: str
    counts: Annotated[
        tuple[int, ...], about("What each face of its dice counts as, under the rules at the time.")
    ] = USUAL_DIE.counts
    sign: Annotated[str, about("What stands between the dice, such as ×.")] = ""
    comparison: Annotated[str, about("How the value meets the target, such as `under 6`.")] = ""
    by_doubles: Annotated[bool, about("Whether being doubles decided it.")] = False
    second_counts: Annotated[
        tuple[int, ...] | UnsetType, about("The second die's `counts`, if it differs.")
    ] = UNSET


class Entry(Struct, frozen=True, omit_defaults=True):
    """One line of the log. `text` says all of it, and the other fields are for programs."""

    kind: Topic
    text: str
    fact: Annotated[
        AnyFact | None, about("What happened. Entries written by High Five 1.0 have none.")
    ] = None
    story: Annotated[str, about("The same without its arithmetic. Absent if `text` has none.")] = ""
    who: Annotated[str | None, about("The id of whoever rolled.")] = None
    name: Annotated[str, about("The name of whoever rolled.")] = ""
    label: Annotated[str, about("What a roll was for.")] = ""
    verdict: str = ""
    success: Annotated[
        bool | None, about("Of a roll or, for the heroes, of a scene or a fight.")
    ] = None
    roll: RollData | None = None
    told: RollWords | None = None
    throw: ThrowData | None = None
    damage: int | None = None
    against: Annotated[str | None, about("The id of whoever took the damage.")] = None
    typed: Annotated[bool, about("Whether the faces came from real dice.")] = False
    secret: Annotated[bool, about("Whether it is kept from the players, or from some of them.")] = (
        False
    )
    undoes: Annotated[
        tuple[int, int] | None, about("The first and last `seq` of what an undo took back.")
    ] = None
    redoes: Annotated[tuple[int, int] | None, about("The same for what a redo brought back.")] = (
        None
    )
    reveals: Annotated[
        int | None, about("For the GM, the `seq` of the secret that a reveal shows.")
    ] = None
    # The journal fills in the rest when it is read.
    seq: Annotated[int, about("Its number among the entries that this seat can see.")] = 0
    first: Annotated[int, about("The `seq` of the first entry of the same action.")] = 0
    at: Annotated[str, about("When it was written, in ISO 8601.")] = ""
    evening: Annotated[
        str, about("When the evening began: the first entry after a long silence.")
    ] = ""
    undoable: bool = False
    undone: bool = False
    revealed: bool = False
    withdrawn: Annotated[
        bool, about("Whether its words and picture are left out, because it was undone.")
    ] = False


class EntryVersions(Struct, frozen=True, omit_defaults=True):
    """An entry as the GM reads it, and as players do if that differs."""

    entry: Entry
    masked: Entry | None = None
    """For a secret roll, this is what players would read if it were revealed."""
    to: tuple[str, ...] = ()
    """The ids of the seats that get `masked`, although the entry is secret from the rest."""


def versions_of(fact: Fact, rules: Edition) -> EntryVersions:
    entry, shown = entry_of(fact, rules), secrecy.for_players(fact)
    if shown and (seats := secrecy.only_for(fact)):
        return EntryVersions(replace(entry, secret=True), entry_of(shown, rules), seats)
    if shown is None:
        entry = replace(entry, secret=True)
        if isinstance(fact, rolls.Rolled):
            shown = secrecy.when_revealed(fact)
    if shown is None or shown == fact:
        return EntryVersions(entry)
    return EntryVersions(entry, entry_of(shown, rules))


def withdrawn(entry: Entry) -> Entry:
    """What players read in place of an entry whose words were taken back."""
    blank = Entry(entry.kind, taken_back(entry.kind), undone=True, withdrawn=True)
    return replace(blank, seq=entry.seq, first=entry.first, at=entry.at, evening=entry.evening)


def without_quotation(entry: Entry, fact: table.Undone | table.Redone, quoted: Entry) -> Entry:
    """The entry of an undo or a redo, naming only the kind of thing that it moved."""
    fact = replace(fact, passage=replace(fact.passage, summary=f"{wordless(quoted.kind)}."))
    return replace(entry, fact=fact, text=table_text(fact))


def entry_of(fact: Fact, rules: Edition) -> Entry:
    text, told = text_of(fact, rules), story_of(fact, rules)
    entry = Entry(fact.topic, text, fact, story="" if told == text else told)
    match fact:
        case rolls.Rolled():
            return _with_roll(entry, fact, rules)
        case fights.DamageDealt(who, against, damage, typed=typed):
            return replace(
                entry, who=who.id, name=who.name, against=against.id, damage=damage, typed=typed
            )
        case fights.FightEnded(winner) if winner:
            return replace(entry, success=winner == "heroes")
        case story.DiceThrown(by, faces=faces, total=total):
            return replace(entry, name=by, label=fact.label, throw=ThrowData(faces, total))
        case story.Said(secret=secret):
            return replace(entry, secret=secret)
        case rolls.SceneDecided(won):
            return replace(entry, success=won)
        case table.Undone(passage):
            return replace(entry, undoes=(passage.first, passage.last))
        case table.Redone(passage):
            return replace(entry, redoes=(passage.first, passage.last))
    return entry


def _with_roll(entry: Entry, fact: rolls.Rolled, rules: Edition) -> Entry:
    entry = replace(
        entry,
        who=fact.who.id,
        name=fact.who.name,
        label=roll_label(fact),
        verdict=VERDICTS[fact.verdict],
        success=fact.success,
        typed=fact.typed,
    )
    if fact.throw is None:
        return entry
    roll = fact.throw.roll(rules)
    words = RollWords(
        wording.working(fact.throw.task(rules)),
        wording.arithmetic(roll),
        wording.reason(roll),
        wording.percent(roll.chance),
        roll.die.counts,
        wording.sign(roll),
        wording.comparison(roll),
        roll.by_doubles,
        roll.second_die.counts if roll.second_die else UNSET,
    )
    return replace(entry, roll=convert(roll.as_json(), RollData), told=words)
