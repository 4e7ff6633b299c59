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
    return None


def _loaded(fact: prep.AdventureLoaded) -> str:
    counts = {
        "added": fact.added,
        "changed": fact.changed,
        "removed": fact.removed,
        "left as played": fact.played,
    }
    parts = [f"{counted(count, 'encounter')} {what}" for what, count in counts.items() if count]
    return f"{fact.title or 'An adventure'}: {listed(parts) or 'no encounter changed'}."
