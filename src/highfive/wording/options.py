"""The labels of what a seat may do."""

from highfive.rules.fight import Kind
from highfive.text import counted, listed, shortened

ANYTHING_ELSE = "Anything else"
LET_IT_STAND = "Let it stand"
JOIN_FIGHT = "Join the fight"
FLEE = "Flee the fight"
START_FIGHT = "Start a fight"
FIGHT_AGAIN = "Fight them again"
END_FIGHT = "Call off the fight"
END_CALL = "Close the call"
CLEAR_CARD = "Put the card away"
NEXT_CARD = "Show the next card"
READ_NOTES = "Read the GM’s notes"
BEGIN_ADVENTURE = "Begin the adventure"
NEXT_ENCOUNTER = "On to the next encounter"
NEXT_ADVENTURE = "Begin the next adventure"
FINISH_ADVENTURE = "Finish the adventure"
DRAW_PROMPT = "Give me a prompt"
TAKE_PARTY = "Play the whole party"
ROLL_FOR_ALL = "Roll for all of them"
HEAL_ALL = "Heal everyone"
WITHHOLD_CARDS = "Keep them back"
UNDO = "Undo"
REDO = "Redo"
SKIP: dict[Kind, str] = {
    "initiative": "Hang back",
    "attack": "Something else",
    "dodge": "Take the hit",
}
RANDOM_HERO = {"superhero": "Random superhero", "fantasy": "Random fantasy hero"}
RETREAT = {"heroes": "Retreat together", "foes": "The foes retreat"}
PLAY_FOES = {"spread": "Play the GM’s side", "focus": "All on the first hero"}


def roll(trait: str) -> str:
    return f"Roll {trait}" if trait else "Roll"


def reroll(karma: int) -> str:
    return f"Reroll for 1 Karma (of {karma})"


def fight_step(kind: Kind, other: str) -> str:
    """`other` is the name of the fighter on the other end, if there is one."""
    return {
        "initiative": "Roll initiative",
        "attack": f"Attack {other}",
        "dodge": f"Dodge {other}",
        "damage": f"Roll damage on {other}",
    }[kind]


def roll_the_rest(real_dice: bool) -> str:
    return with_server_dice("Roll for the rest") if real_dice else "Roll for the rest"


def with_server_dice(label: str) -> str:
    return f"{label} with the server’s dice"


def play_on(names: str) -> str:
    return f"Let the table play for {names}"


def end_scene(decided: bool) -> str:
    return "Put the scene away" if decided else "Call off the scene"


def heal(name: str) -> str:
    return f"Heal {name}"


def help_for(name: str) -> str:
    return f"Help {name}"


def start_encounter(name: str) -> str:
    return f"Start: {name}"


def reinforce(names: str) -> str:
    return f"Bring in {names or 'the reinforcements'}"


def roll_table(name: str) -> str:
    return f"Roll on {name}"


def invent_fight(difficulty: str) -> str:
    return f"Give me {'an' if difficulty == 'easy' else 'a'} {difficulty} fight"


def take_hero(name: str) -> str:
    return f"Play {name}"


def raise_trait(trait: str, price: int) -> str:
    return f"Raise {trait} for {price} XP"


def ask_for_seat(name: str) -> str:
    return f"I am {name}"


def take_back(characters: str, name: str) -> str:
    return f"Take {characters} back from {name}"


def not_my_seat(name: str) -> str:
    return f"I am not {name} after all"


def grant_seat(asker: str, wanted: str) -> str:
    return f"Give {asker} the seat of {wanted}"


def share_seat(wanted: str) -> str:
    return f"Yes, and keep {wanted}’s old device too"


def refuse_seat(asker: str, wanted: str) -> str:
    return f"No, {asker} is not {wanted}"


def card_to_pass(text: str, readers: list[str]) -> str:
    return (
        f"Shown to {listed(readers, most=6) or 'everyone'}: {shortened(text, 120) or 'a picture'}"
    )


def pass_cards(count: int, name: str) -> str:
    return f"Pass {counted(count, 'private card')} on to {name}"


def take_thing(name: str) -> str:
    return f"Take {name}"
