"""The words that have a meaning of their own in an adventure, folded as `text.fold` folds them."""

from typing import Literal

CastList = Literal["foes", "allies", "bystanders"]
Mark = CastList | Literal["unsure"]


def _words(text: str) -> frozenset[str]:
    return frozenset(word.strip() for word in text.split(","))


FOES = _words(
    "foe, foes, enemy, enemies, hostile, hostiles, villain, villains, monster, monsters, "
    "opponent, opponents, opposition, adversary, adversaries, boss, minion, minions, "
    "recurring villain"
)
ALLIES = _words(
    "ally, allies, an ally, allied, friend, friends, friendly, friendlies, helper, helpers, "
    "companion, companions, on our side, on the heroes side, on their side, with the heroes, "
    "friendly npc, friendly npcs, allied npc, allied npcs, npc ally"
)
BYSTANDERS = _words(
    "bystander, bystanders, a bystander, neutral, neutrals, civilian, civilians, noncombatant, "
    "noncombatants, non combatant, non combatants, innocent, innocents, hostage, hostages, "
    "onlooker, onlookers, neutral npc, neutral npcs"
)
MARKS: dict[str, Mark] = {
    **dict.fromkeys(FOES, "foes"),
    **dict.fromkeys(ALLIES, "allies"),
    **dict.fromkeys(BYSTANDERS, "bystanders"),
    **dict.fromkeys(_words("npc, npcs, people"), "unsure"),
}
# In the name of someone with no mark, these cast doubt on their being a foe.
FRIENDLY_HINTS = ALLIES | BYSTANDERS | _words("npc, helps, help, party, heroes, side, ours")
SIDE_LABELS = _words("side, role, team, allegiance, attitude")
# Over an encounter's cast, these say nothing of sides.
CAST = _words("cast, characters, creatures, combatants, stats, stat block, stat blocks")
# As a heading beside the encounters, these list characters whom the encounters may name.
ROSTERS = (CAST - {"stats"}) | _words(
    "npcs, bestiary, monsters, villains, roster, dramatis personae, cast of characters, "
    "recurring characters, recurring villain, recurring villains, the cast"
)

# Cards.
ALOUD = _words(
    "read aloud, readaloud, read, read this, read this aloud, read out, boxed text, boxed, "
    "box text, card, cards, handout, handouts, player handout, for the players, flavor, flavour, "
    "flavor text, flavour text, narration, quote, cite, description"
)
SECRET = _words(
    "secret, secrets, gm, dm, gm only, dm only, gm note, gm notes, dm note, dm notes, gms note, "
    "gms notes, gm secret, gm secrets, gm tip, gm info, gm eyes only, for the gm, for the dm, "
    "for the gm only, note to gm, note to the gm, note to self, spoiler, spoilers, hidden, "
    "private, dont read aloud, do not read aloud, dont read, do not read, not for players, "
    "solution, answer, the truth, todo"
)
ADVICE = _words("note, notes, tip, hint, reminder, tactics, sidebar")

# Subheadings whose lists are notes, and labels that are nobody's name.
NOTES = (
    SECRET
    | ADVICE
    | _words(
        "tips, hints, goal, goals, objective, objectives, setup, set up, background, summary, "
        "development, developments, aftermath, outcome, outcomes, rewards, reward, terrain, "
        "features, exits, checklist, steps, rolls, checks, stakes, scaling, running it, morale"
    )
)
NOT_NAMES = NOTES | _words("trap, hazard, treasure, loot, check, test, roll, example, bonus")
TABLE_WORDS = _words("random, rumours, rumors, roll, wandering, complications")

# A name that holds one of these, in lower case or as its first word, is part of a sentence.
SENTENCE_WORDS = _words(
    "is, are, was, were, has, have, had, gets, get, gains, gain, gives, give, uses, use, takes, "
    "take, can, will, may, must, if, when, while, unless, after, then, they, them, their, he, she, "
    "it, you, each, anyone, everyone, treat, call, roll, rolls, make, add, raise, lower, otherwise"
)
