"""The words and forms of format 1. Stored files depend on them: never add to them."""

import re

from highfive.sheets.blocks import Item
from highfive.text import regex


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split(", "))


STATS = ("Health", "Weapon", "Armor", "Karma", "XP")
ROLES = ("Attack", "Defense", "Initiative")
RATING = r"(?:★++|-?\d++|D|tn\d++)"

# The words that the writer has always kept a trait's name clear of, in lower case.
NUMBER_LABELS = _words(
    "health, hp, hit points, hitpoints, max health, max hp, health points, weapon, weapon bonus, "
    "weapon damage, dmg, armor, armour, karma, xp, experience, experience points"
)
TEXT_LABELS = _words(
    "title, format, name, names, character, characters, character name, hero, hero name, foe, npc, "
    "who, monster, enemy, villain, creature, rules, edition, ruleset, concept, high concept, "
    "tagline, note, notes, comment, comments"
)
DATA_LABELS = NUMBER_LABELS | _words("attack, defense, defence, initiative")
WEAKNESS_LABELS = _words("weakness, weaknesses, trouble, troubles")
COUNT_LABELS = _words("count, copies, qty, quantity")
# These two are traits only when they have stars.
FACTS = _words(
    "age, height, weight, born, date, year, page, player, played by, author, level, gold, money, "
    "coins, cash, session, version, id, no, no., #, row, index, tags, pronouns, source, created, "
    "updated, exported, total, description, appearance, number, current hp, current health, "
    "damage, encounter, scene, chapter, act, wave"
)
NOTE_SECTIONS = _words(
    "background, backstory, bio, history, story, personality, gear, equipment, inventory, "
    "possessions, contacts, allies, goals, quotes, log"
)

_COUNTED = regex(r"(.+?)(?: \(?[x×] ?|×)(\d{1,9})\)?|(\d{1,9}) ?[x×] (.+)", re.IGNORECASE)


def name(text: str) -> list[Item]:
    """A name, and its count if it has one that an x marks."""
    found = _COUNTED.fullmatch(text)
    if not found:
        return [Item("name", text, literal=True)]
    return [Item("name", found[1] or found[4], literal=True), Item("count", found[2] or found[3])]
