"""The `text` of the facts about the prep."""

from highfive.facts import prep
from highfive.text import counted, listed


def prep_text(fact: prep.PrepFact) -> str | None:
    match fact:
        case prep.AdventureLoaded():
            return _loaded(fact)
        case prep.PrepChanged(name, removed):
            return f"{'Removed from' if removed else 'Changed in'} the prep: {name}."
        case prep.EncounterStarted(name):
            return f"Encounter: {name}."
        case prep.AdventureFinished(title):
            return f"The adventure is over: {title}." if title else "The adventure is over."
    return None


def closing_card(title: str, has_a_sequel: bool | None) -> str:
    """`has_a_sequel` is None if players are not to know."""
    what_next = {
        None: "Where the heroes go from here is another story.",
        True: "The next adventure is ready when you are.",
        False: "Play on with an invented fight, or load another adventure on the GM’s screen.",
    }[has_a_sequel]
    return "\n\n".join(filter(None, ["# The end", title, what_next]))


def _loaded(fact: prep.AdventureLoaded) -> str:
    counts = {
        "added": fact.added,
        "changed": fact.changed,
        "removed": fact.removed,
        "left as played": fact.played,
    }
    parts = [f"{counted(count, 'encounter')} {what}" for what, count in counts.items() if count]
    return f"{fact.title or 'An adventure'}: {listed(parts) or 'no encounter changed'}."
