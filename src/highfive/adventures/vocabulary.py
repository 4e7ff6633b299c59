"""The words that have a meaning of their own in an adventure, folded as `text.fold` folds them."""

from highfive.sheets import things
from highfive.sheets.guess.marks import ALLIES, BYSTANDERS
from highfive.sheets.guess.vocabulary import word_set

# In the name of someone with no mark, these cast doubt on their being a foe.
FRIENDLY_HINTS = ALLIES | BYSTANDERS | word_set("npc, helps, help, party, heroes, side, ours")
# Over an encounter's cast, these say nothing of sides.
CAST = word_set("cast, characters, creatures, combatants, stats, stat block, stat blocks")
# As a heading beside the encounters, these list characters whom the encounters may name.
ROSTERS = (CAST - {"stats"}) | word_set(
    "npcs, bestiary, monsters, villains, roster, dramatis personae, cast of characters, "
    "recurring characters, recurring villain, recurring villains, the cast"
)

# Cards.
ALOUD = word_set(
    "read aloud, readaloud, read, read this, read this aloud, read out, boxed text, boxed, "
    "box text, card, cards, handout, handouts, player handout, for the players, flavor, flavour, "
    "flavor text, flavour text, narration, quote, cite, description"
)
SECRET = word_set(
    "secret, secrets, gm, dm, gm only, dm only, gm note, gm notes, dm note, dm notes, gms note, "
    "gms notes, gm secret, gm secrets, gm tip, gm info, gm eyes only, for the gm, for the dm, "
    "for the gm only, note to gm, note to the gm, note to self, spoiler, spoilers, hidden, "
    "private, dont read aloud, do not read aloud, dont read, do not read, not for players, "
    "solution, answer, the truth, todo"
)
SECRET_COLUMNS = word_set(
    "secret, secrets, gm, dm, keeper, referee, warden, hidden, spoiler, private, truth, true, "
    "really, reality, actually, answer, solution, note, notes"
)
# In brackets after a name, or as a heading over some, these keep foes unseen at the start.
KEPT = word_set(
    "kept, kept foe, kept foes, unseen, reinforcement, reinforcements, reserves, in reserve"
)
ADVICE = word_set("note, notes, tip, hint, reminder, tactics, sidebar")

# Subheadings whose lists are notes, and labels that are nobody's name.
NOTES = (
    SECRET
    | ADVICE
    | word_set(
        "tips, hints, goal, goals, objective, objectives, setup, set up, background, summary, "
        "development, developments, aftermath, outcome, outcomes, rewards, reward, terrain, "
        "features, exits, checklist, steps, rolls, checks, stakes, scaling, running it, morale"
    )
)
LOOT = things.LABELS | word_set(things.ONE.lower())
NOT_NAMES = NOTES | LOOT | word_set("trap, hazard, check, test, roll, example, bonus")
# Words that open with one of these are no name, though a comma follows them: `If asked, he lies`.
CLAUSE_OPENERS = word_set("if, when, once, after, before, unless, while, at, in, on, later, then")
TABLE_WORDS = word_set("random, rumours, rumors, roll, wandering, complications")
