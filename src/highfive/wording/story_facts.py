"""The `text` of the facts that tell the story."""

from highfive.facts import story
from highfive.text import listed
from highfive.wording.oracle import oracle_words

AN_EARLIER_PLAYER = "an earlier player"


def story_text(fact: story.StoryFact) -> str | None:
    match fact:
        case story.Said(by, text, to=whisperer):
            return f"{by}, to the GM: {text}" if whisperer else f"{by}: {text}"
        case story.CardShown():
            return _card(fact)
        case story.CardCleared():
            return "The card is put away."
        case story.DiceThrown():
            return _thrown(fact)
        case story.CounterChanged():
            return _counter(fact)
        case story.OracleAsked():
            return _oracle(fact)
        case story.PromptDrawn(words):
            return f"A prompt: {words}."
    return None


def _oracle(fact: story.OracleAsked) -> str:
    odds = fact.likelihood.replace("-", " ")
    asked = f"{fact.by} asks ({odds}): {fact.question}" if fact.question else f"The oracle ({odds})"
    answer = oracle_words(fact.yes, fact.twist)
    return f"{asked} → {answer}" if fact.twist else f"{asked} → {answer}."


def _card(fact: story.CardShown) -> str:
    shown = fact.card.text or "A picture."
    if not fact.private:
        return shown
    return f"For {listed(fact.to_names) or 'you'} alone: {shown}"


def _thrown(fact: story.DiceThrown) -> str:
    if fact.row:
        inner = (f", {x.total} on {x.dice}{x.table and f' for {x.table}'}" for x in fact.within)
        return f"{fact.label} ({fact.total} on {fact.dice}{''.join(inner)}): {fact.row}"
    purpose = f" for {fact.label}" if fact.label else ""
    faces = "" if fact.faces == (fact.total,) else f" ({', '.join(map(str, fact.faces))})"
    return f"{fact.by} throws {fact.dice}{purpose}: {fact.total}{faces}."


def _counter(fact: story.CounterChanged) -> str:
    if fact.value is None:
        return f"{fact.name} is no longer counted."
    size = "" if fact.size is None else f" of {fact.size}"
    before = "" if fact.before is None else f"{fact.before} → "
    return f"{fact.name}: {before}{fact.value}{size}."
