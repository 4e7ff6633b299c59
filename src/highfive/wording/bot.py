"""What the Discord bot says to players. It is plain text, which the bot escapes."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from highfive.rules.dice import example_faces
from highfive.rules.edition import Task
from highfive.rules.task import Roll
from highfive.text import counted, quote
from highfive.wording.rolls import arithmetic, bracketed, percent, reason, rung, verdict, working

# Seats and the channel.

TAKE_A_SEAT = "Take a seat"
NO_SEAT = "You have no seat at this table. Take one to play."
NOT_AT_TABLE = (
    "No table is playing in this channel. Go to the table's channel or, if you are the GM, use "
    "/link here with the code on your screen."
)
LINK_IN_A_SERVER = "A table needs a channel in a server. Use /link there."
CANNOT_SAVE = "The table cannot save just now, so that was not done. Tell the GM."
FAULT = "The bot met a fault of its own. Tell the GM, whose terminal shows it."
REFUSED_BY_DISCORD = "Discord refused a message here. The table's log has it."
NO_PICTURE = "(Its picture cannot be posted here. See it with /cards.)"
NO_THINGS = "No things."
SAID = "It is in the log."
SEATED_AS_GM = "You have the GM's seat. Every reply to you here is for you alone. See /help."
SECRET = "This is secret: the channel does not get it."
TAKEN_BACK = "This was taken back."


def linked(campaign: str) -> str:
    return f"{campaign} is now played in this channel. Take a seat, or see /help."


def link_again(problem: str) -> str:
    return f"{problem} Then use /link again, with the same code."


def seated(name: str) -> str:
    return f"You are seated as {name}."


def discord_name(shown: str, unique: str) -> str:
    """Anyone can choose the name that is shown, so the GM is given both."""
    return shown if shown == unique else f"{shown} (@{unique})"


def seat_left(name: str) -> str:
    return f"You have left the seat of {name}, which stays at the table."


def left_out(entries: int) -> str:
    return f"{entries:,} earlier entries are left out here. The table's log has them."


def card_heading(private: bool) -> str:
    return "A card for you alone" if private else "A card"


def latest_cards(count: int) -> str:
    return f"Your last {counted(count, 'card')}:" if count else "You have been shown no cards."


def and_more(count: int) -> str:
    return f"…and {count:,} more"


# The panel and its buttons.

MY_OPTIONS = "My options"
REFRESH = "Refresh"
NEXT_PAGE = "Next page…"
USUAL_TRAIT = "With the usual trait"
STALE = "That button is out of date, so nothing was done."
BEFORE_CHANCE = " · "
GM_SIDE = "GM: Play your side…"
RUNNING = "You are running the table."


def not_yours(seat: str) -> str:
    return f"That button is for {seat}. Yours are under {MY_OPTIONS}, or /play."


def choose(action_type: str) -> str:
    """A button that leads to a choice."""
    return {"attack": "Attack…", "spend_karma": "Reroll?"}.get(action_type, "Choose…")


def chance_of(task: Task) -> str:
    return f"{rung(task.edition, task.target)} {percent(task.chance, 0)}"


def with_chance(label: str, chance: str) -> str:
    return f"{label}{BEFORE_CHANCE}{chance}" if chance else label


def with_trait(label: str, trait: str) -> str:
    return f"{label} with {trait}"


def use_trait(trait: str) -> str:
    return f"With {trait}"


def modifier(name: str | None) -> str:
    return f"Modifier {name}" if name else "No modifier"


def more_options(page: int, pages: int) -> str:
    return f"More options, page {page} of {pages}" if pages > 1 else "More options"


def vitals(
    name: str,
    health: int | None,
    full: int | None,
    karma: int | None,
    xp: int | None,
    tags: Sequence[str],
) -> str:
    parts = [f"Health {health} of {full}"]
    if karma:
        parts.append(f"Karma {karma}")
    if xp:
        parts.append(f"XP {xp}")
    return f"{name}: {', '.join([*parts, *tags])}"


# Calls and fights.

PINGS_ON = "You will be pinged here once for each turn of yours in a fight, and for each call."
PINGS_OFF = "You will not be pinged."


def your_turn(mentions: Sequence[str]) -> str:
    return f"{' '.join(mentions)}: it is your turn."


def ask_line(name: str, answered: bool, result: str | None) -> str:
    if not answered:
        return f"{name}: to roll"
    return f"{name}: {result or 'deciding about Karma'}"


def fighter_line(
    name: str, health: int | None, full: int | None, condition: str, marks: Sequence[str]
) -> str:
    state = condition if health is None or condition == "out" else f"{health} of {full}"
    return f"{name}: {', '.join(filter(None, [state, *marks]))}"


def crowd_line(stem: str, conditions: Mapping[str, int]) -> str:
    return f"{stem} ×{sum(conditions.values())}: {_tally(conditions)}"


def against(conditions: Mapping[str, int]) -> str:
    return f"against {_tally(conditions)}"


def _tally(conditions: Mapping[str, int]) -> str:
    order = ("unhurt", "hurt", "out")
    return ", ".join(f"{conditions[each]} {each}" for each in order if conditions.get(each))


# Heroes and their sheets.

PICK_A_HERO = "Pick a hero, or paste a sheet. To upload one, use /hero with a file."
READY_HERO = "A ready-made hero"
PASTE_A_SHEET = "Paste a sheet"
PASTE_ANOTHER = "Paste again"
SHEET_LABEL = "Your hero, as you have written them"
SHEET_HINT = "Name: Kaya\nSword ★★★\nNotice ★★"
THE_FILE = "The file"
UPLOAD_LOST = "Discord did not hand over the file. Upload it again."
PREVIEW = "This is how the sheet was read. Nobody else has seen it yet."
PREVIEW_STALE = "That preview is out of date, so nothing was done. Paste or upload the sheet again."
WHICH_IS_YOURS = "Which is yours?"
SHEET_CUT = "The rest is too long for Discord. The GM can print it."
HOW_TO_ARM = "To set a weapon or armor, use /gear."
NO_GEAR_GIVEN = "Give a number for the weapon, the armor or both. /sheet shows what they are."
SAY_WHO = "Say who, in the hero field. As the GM, you can name anyone."
NO_HERO = "You have no hero yet. Pick one with /hero."


def asked_for(seat: str) -> str:
    return f"The GM has been asked to give you the seat of {seat}."


def play_as(hero: str) -> str:
    return f"Play {hero}"


def notice(text: str) -> str:
    return f"⚠ {text}"


def too_many_heroes(count: int, most: int) -> str:
    return f"That sheet has {count} characters, and a menu holds {most}. Send only your own."


def gear(full: int, weapon: int, armor: int, health: int | None = None) -> str:
    now = full if health is None else f"{health} of {full}"
    return f"Health {now}, Weapon {weapon:+}, Armor {armor}"


def points(karma: int | None, xp: int) -> str:
    """`karma` is None where the rules have none."""
    return f"XP {xp}" if karma is None else f"Karma {karma}, XP {xp}"


def tag_line(name: str, effect: str) -> str:
    return f"{name}: {effect}" if effect else name


def which_hero(heroes: str) -> str:
    return f"You play {heroes}. Say which, in the hero field."


def whose_trait(typed: str) -> str:
    return f"{quote(typed)} is no rating. To roll a trait, say whose in the hero field."


def nobody_called(typed: str) -> str:
    return f"Nobody at the table is called {quote(typed)}. Pick from the suggestions."


def not_your_hero(typed: str, heroes: str) -> str:
    return f"You play nobody called {quote(typed)}. You play {heroes}."


# Rolls.

PICK_AGAIN = "That suggestion was edited, or is out of date. Pick it again, or type just the trait."
NO_LABEL_HERE = "Only a free roll takes a label. Leave it out."
NO_SECRET_HERE = "Only a free roll can be secret. Type a rating, or a trait and whose it is."


def faces_needed(dice: int) -> str:
    return (
        f"You throw real dice. Put their faces in the dice field, such as {example_faces(dice)}, "
        "or turn them off with /real-dice."
    )


def faces_hint(dice: Sequence[Sequence[int]]) -> str:
    wanted = (
        "The face" if len(dice) == 1 else f"{len(dice)} faces, such as {example_faces(len(dice))}"
    )
    sizes = " and then ".join(f"from 1 to {size}" for size in dict.fromkeys(map(len, dice)))
    return f"{wanted}, {sizes}. Leave it empty to have it thrown."


def unreadable_face(typed: str) -> str:
    return f"Cannot read the die {quote(typed)}. Give one face, such as 2."


def unreadable_bonus(typed: str, dice: str) -> str:
    return f"Cannot add {quote(typed)} to {dice}. Give a number as the modifier, such as +2."


def no_faces_for(dice: str) -> str:
    return f"The bot throws {dice} itself. Leave out the dice field, which is for a task roll."


def call_is_for_a_trait(typed: str) -> str:
    return f"{quote(typed)} looks like dice, and a call is for a trait. Players throw with /dice."


def throw(dice: str) -> str:
    return f"Throw {dice}"


def table_rules(rules: str) -> str:
    return f"This table plays by {rules}. Leave out the rules field."


def roll_result(roll: Roll, label: str) -> str:
    return f"{label}: {verdict(roll)}" if label else verdict(roll)


def roll_working(task: Task, roll: Roll, real_dice: bool) -> str:
    thrown = "Real dice" if real_dice else "Dice"
    karma = f" Doubles earn {roll.karma} Karma." if roll.karma else ""
    return (
        f"{working(task)}, {percent(roll.chance)} in {task.edition.name}. {thrown} "
        f"{bracketed(roll)}: {arithmetic(roll)}, and {reason(roll)}.{karma}"
    )


def task_odds(task: Task) -> str:
    return f"{working(task)}: {percent(task.chance)} ({task.chance})"


def opposed_odds(mine: Task, theirs: Task, win: Fraction, tie: Fraction, lose: Fraction) -> str:
    return (
        f"{working(mine)}, against {working(theirs)}: "
        f"wins {percent(win)}, ties {percent(tie)}, loses {percent(lose)}"
    )


def thrown(dice: str, label: str, faces: Sequence[int], total: int) -> str:
    purpose = f" for {label}" if label else ""
    each = "" if tuple(faces) == (total,) else f" ({', '.join(map(str, faces))})"
    return f"{dice}{purpose}: {total}{each}"


def oracle_working(likelihood: str, faces: tuple[int, int, int]) -> str:
    first, second, third = faces
    return f"Likelihood: {likelihood}. [{first}] [{second}], and [{third}] for a twist."
