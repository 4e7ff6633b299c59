"""Which facts belong in a recap, and in what words."""

import re

from highfive.facts import cast, fights, prep, rolls, story
from highfive.facts.base import Fact
from highfive.rules.copies import crowd

_TOLD_AS_LOGGED = (
    story.Said,
    story.CardShown,
    story.OracleAsked,
    rolls.ContestDecided,
    fights.Fled,
    fights.FightEnded,
    cast.HeroesAdded,
    cast.SideChanged,
    cast.XpAwarded,
    cast.TraitRaised,
    cast.ThingPassed,
    prep.AdventureFinished,
)


def recap_line(fact: Fact | None, kind: str, text: str) -> str | None:
    """An entry's part in the story, if it has one."""
    match fact:
        case None:
            return _without_a_fact(kind, text)
        case fights.FightStarted(foes):
            return f"A fight with {crowd(foes)}."
        case fights.DamageDealt(who, against, out=True):
            return f"{who.name} puts {against.name} out."
        case cast.HealthChanged(out=out) if out:
            return f"Out: {crowd(out)}."
        case rolls.SceneStarted(label):
            return f"At stake: {label}."
        case rolls.SceneDecided(won):
            return f"The heroes {'win' if won else 'lose'} the scene."
        case story.DiceThrown(label=table, row=row) if row:
            return f"{table}: {row}"
        case cast.Entered(people, reinforcing):
            return f"{'Reinforcements' if reinforcing else 'Met'}: {crowd(people)}."
    return text if isinstance(fact, _TOLD_AS_LOGGED) else None


def clock_line(fact: story.CounterChanged) -> str:
    size = "" if fact.size is None else f" of {fact.size}"
    return f"{fact.name} stands at {fact.value}{size}."


def _without_a_fact(kind: str, text: str) -> str | None:
    """High Five 1.0 wrote only a kind and English."""
    if kind == "damage":
        knockout = re.fullmatch(r"(.*?) deals \d+ damage to (.*)\. \2 is out!", text)
        return f"{knockout[1]} puts {knockout[2]} out." if knockout else None
    if kind in ("ending", "outcome") or re.match(r"\d+ XP for |A fight with ", text):
        return text.removesuffix(" Roll initiative.")
    return None
