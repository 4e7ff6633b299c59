"""The words that have a meaning of their own on a sheet, folded as `text.fold` folds them."""

from typing import Literal

SectionKind = Literal["traits", "weaknesses", "gear", "story"]


def word_set(text: str) -> frozenset[str]:
    """The words of a list that commas divide."""
    return frozenset(word.strip() for word in text.split(","))


# Labels.
# These can be a name too: `Villain: Attack ★★★`.
SOMEONE = word_set("character, hero, foe, npc, monster, enemy, villain, creature")
NAME = SOMEONE | word_set("name, names, characters, character name, hero name, who")
RULES = word_set("rules, edition, ruleset")
CONCEPT = word_set("concept, high concept, tagline")
NOTE = word_set("note, notes, comment, comments")
WEAKNESS = word_set("weakness, weaknesses, trouble, troubles")
COUNT = word_set("count, copies, qty, quantity")

HIT_POINTS = word_set("hp, hps, hit points, hitpoints, hit pts")
_HEALTH = HIT_POINTS | word_set("health, health points, life points")


def _kinds_of_health(adjectives: str) -> frozenset[str]:
    """Every label with one of these words, such as `max hp`, `maxhp`, `hp max` and `hp (max)`."""
    shapes = ("{0} {1}", "{0}{1}", "{1} {0}", "{1}{0}", "{1} ({0})", "{0}. {1}")
    return frozenset(
        shape.format(adjective, health)
        for shape in shapes
        for adjective in word_set(adjectives)
        for health in _HEALTH
    )


NUMBERS = {
    **dict.fromkeys(_HEALTH, "health"),
    **dict.fromkeys(_kinds_of_health("cur/max, current/max"), "health"),
    **dict.fromkeys(_kinds_of_health("max, maximum, full, total"), "full health"),
    **dict.fromkeys(_kinds_of_health("current, cur, now, left, remaining"), "current health"),
    **dict.fromkeys(word_set("weapon, weapon bonus, weapon damage, damage bonus, dmg"), "weapon"),
    **dict.fromkeys(word_set("armor, armour"), "armor"),
    **dict.fromkeys(word_set("karma"), "karma"),
    **dict.fromkeys(word_set("xp, experience, experience points"), "xp"),
}
# Beside a character's health, these are short for `max health` and `current health`.
BESIDE_HEALTH = word_set("max, maximum, current, currently")

# Facts that are never ratings, though they are often numbers.
FACTS = word_set(
    "age, height, weight, born, date, year, page, player, played by, author, level, gold, money, "
    "coins, cash, gp, session, version, id, no, no., #, row, index, tags, pronouns, source, "
    "created, updated, exported, total, description, appearance, number, damage, encounter, "
    "scene, chapter, act, wave, timestamp, cr, challenge rating"
)
# Facts that could be traits, if they had a rating.
DETAILS = word_set(
    "class, race, species, ancestry, gender, sex, occupation, job, profession, alias, aliases, "
    "real name, secret identity, player name, type, role, alignment, origin, hair, eyes, faction, "
    "location, home, status, campaign, size, languages, goal, motivation, quote, tactics"
)
# What note apps and site builders keep in front matter.
METADATA = word_set(
    "aliases, banner, cssclass, cssclasses, draft, icon, image, layout, modified, nav order, "
    "order, position, priority, publish, rating, sidebar position, statblock, columns"
)

# Headings inside one character's sheet.
TRAIT_SECTIONS = word_set(
    "trait, traits, skill, skills, ability, abilities, power, powers, stat, stats, statistics, "
    "attributes, talents, strengths, combat, fight, fighting, vitals, ratings, character sheet, "
    "other, other traits, spells, special abilities, physical, mental, social, magic, knowledge, "
    "offense, offence, attacks, defenses, defences, moves, special moves, aspects, stunts, "
    "cliches, approaches, superpowers, super powers, special powers, specialties, specialities, "
    "feats, perks, edges, advantages, proficiencies, body, mind, stat block, basics, actions, "
    "good at"
)
GEAR_SECTIONS = word_set(
    "gear, equipment, inventory, possessions, items, loot, belongings, backpack, bag, supplies, "
    "treasure, stuff, carrying, carries, consumables"
)
STORY_SECTIONS = NOTE | word_set(
    "background, backstory, bio, history, story, description, appearance, personality, contacts, "
    "allies, goals, quotes, log, relationships"
)
SECTIONS: dict[str, SectionKind] = {
    **dict.fromkeys(TRAIT_SECTIONS, "traits"),
    **dict.fromkeys(WEAKNESS | {"bad at"}, "weaknesses"),
    **dict.fromkeys(GEAR_SECTIONS, "gear"),
    **dict.fromkeys(STORY_SECTIONS, "story"),
}
# The last words of headings such as `Mental Skills`. Others could end a name: `Austin Powers`.
SECTION_ENDINGS = word_set(
    "skills, traits, stats, abilities, attributes, talents, aspects, stunts, spells, "
    "weaknesses, equipment, inventory, items, gear, notes"
)
# Sections that are nobody's name, even at the top of a sheet.
PLAIN_SECTIONS = SECTION_ENDINGS | word_set("trait, skill, stat, statistics, ratings, powers")
# What games call the steps of a rating: `Great (+4): Lore`.
RANKS = word_set(
    "terrible, poor, mediocre, average, fair, decent, ok, okay, good, very good, great, excellent, "
    "superb, fantastic, amazing, epic, legendary, best, novice, beginner, basic, amateur, "
    "apprentice, trained, competent, proficient, skilled, journeyman, adept, veteran, advanced, "
    "professional, expert, master, primary, secondary, tertiary, major, minor, good at, great at, "
    "bad at, rank, tier, level, rating, rated, stars, skills, traits, skills at, traits at"
)

# Hints at what a line of a few words is. They only choose between guesses, or spare a notice.
GROUPS = word_set(
    "heroes, foes, villains, enemies, monsters, minions, npcs, pcs, players, party, characters"
)
TITLE_WORDS = GROUPS | word_set(
    "crew, gang, team, squad, company, band, league, cast, roster, campaign, session, adventure, "
    "encounter, encounters, ambush, battle, fight, chapter, scene, sheet, sheets, bestiary, five, "
    "our, my"
)
CALLINGS = word_set(
    "queen, king, prince, princess, knight, pirate, wizard, witch, mage, sorcerer, sorceress, "
    "thief, rogue, ranger, hunter, soldier, warrior, fighter, barbarian, paladin, cleric, priest, "
    "priestess, monk, druid, bard, detective, pilot, smuggler, spy, assassin, scholar, scientist, "
    "inventor, engineer, mechanic, medic, healer, merchant, sailor, vigilante, mercenary, outlaw, "
    "reporter, hacker, alchemist, explorer, scout, gunslinger, elf, dwarf, halfling"
)
# What a number makes a name of: `Subject 5`. The second kind are often traits too.
DESIGNATIONS = word_set(
    "subject, test subject, specimen, experiment, prototype, patient, prisoner, inmate, unit, "
    "agent, clone, android, replicant, henchman, goon, thug, mook, minion, cultist"
)
EXTRAS = word_set("guard, soldier, trooper, bandit, drone, robot, model, goblin, orc, zombie")
SKILL_ENDINGS = word_set(
    "magic, lore, talk, work, aid, arts, combat, strength, speed, sense, vision, hand, tongues, "
    "manners, knowledge, control, weapons, attack, defense, defence, blast, stealth"
)

# Tables.
TOTALS = word_set("total, totals, grand total, sum, average")
TRAIT_COLUMN = word_set(
    "trait, traits, trait name, skill, ability, power, stat, attribute, field, key"
)
TARGET_COLUMN = word_set("target, tn, target number")
RATING_COLUMN = TARGET_COLUMN | word_set("rating, ratings, stars, value, score, rank")
EMPTY_CELLS = word_set(", -, –, —, n/a, na, none, null, ~")

# A name that holds one of these, in lower case or as its first word, is part of a sentence.
SENTENCE_WORDS = word_set(
    "is, are, was, were, has, have, had, gets, get, gains, gain, gives, give, uses, use, takes, "
    "take, can, will, may, must, if, when, while, unless, after, then, they, them, their, he, she, "
    "it, you, each, anyone, everyone, treat, call, roll, rolls, make, add, raise, lower, otherwise"
)
