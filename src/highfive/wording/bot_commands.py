"""What Discord shows of each of the bot's commands. Each text has at most 100 characters."""

_HERO = "Which of your heroes, if you play several. The GM can name anyone"
_LABEL = "What it is for"
_MODIFIER = "Such as +1 or -2"
_SECRET = "Only you see it. At the table, this is for the GM"
_THING = "One of your things"
_RULES = "The edition, away from the table"

COMMANDS: dict[str, tuple[str, dict[str, str]]] = {
    "join": ("Take a seat at the table", {"name": "Your name there, if not your name here"}),
    "hero": ("Pick, paste or upload a hero", {"file": "A character sheet"}),
    "play": ("Everything that you can do now, shown to you alone", {}),
    "sheet": ("See your sheet", {"hero": _HERO}),
    "roll": (
        "Make a task roll",
        {
            "what": "A trait at the table, a rating such as 3, or plain dice such as 1d20+5",
            "modifier": _MODIFIER,
            "dice": "The faces of real dice, such as 4,3",
            "label": _LABEL,
            "hero": _HERO,
            "rules": _RULES,
            "secret": _SECRET,
        },
    ),
    "call": (
        "For the GM: ask the heroes to roll a trait",
        {
            "trait": "Such as Notice",
            "modifier": _MODIFIER,
            "hero": "Who rolls, if not everyone",
            "secret": "Roll it for them at once, and tell nobody else",
        },
    ),
    "xp": (
        "Spend XP on a trait",
        {
            "trait": "The trait to raise, or the name of a new one",
            "new": "Learn it as a new trait, even if its name is part of another's",
            "hero": _HERO,
        },
    ),
    "gear": (
        "Change your weapon or armor",
        {"weapon": "What it adds to damage", "armor": "What it takes off damage", "hero": _HERO},
    ),
    "things": ("See what you hold", {"hero": _HERO}),
    "hand": (
        "Hand a thing over",
        {"thing": _THING, "to": "Who gets it", "count": "How many, if not all"},
    ),
    "use": ("Use a thing up", {"thing": _THING, "count": "How many, if not one"}),
    "real-dice": ("Throw real dice and type their faces", {"on": "False lets the bot throw"}),
    "pings": ("Be pinged when it is your turn to roll", {"on": "False stops the pings"}),
    "say": (
        "Write a line in the table's log",
        {"text": "What you say or do", "secret": "Only the GM's screen and you get it"},
    ),
    "cards": ("See again the last cards that you were shown", {}),
    "dice": (
        "Throw plain dice",
        {"what": "Such as d6, 3d8+2, d20+d4, 4d6kh3 or d66", "label": _LABEL, "secret": _SECRET},
    ),
    "odds": (
        "Exact chances: of every rating, of one, or of one against another",
        {
            "rating": "A rating with any modifiers, such as 3 -1",
            "against": "The other side's rating, for an opposed roll",
            "rules": _RULES,
        },
    ),
    "ask": (
        "Ask the oracle a question that takes yes or no",
        {
            "question": "Such as: Is the door locked?",
            "likelihood": "How likely a yes is",
            "secret": _SECRET,
        },
    ),
    "link": ("For the GM: play the campaign in this channel", {"code": "From the GM's screen"}),
    "gm": ("For the GM: take the GM's seat here", {"code": "From the GM's screen"}),
    "help": ("What this bot does", {}),
}


def help_lines() -> list[str]:
    return [
        *(f"/{name}: {about}." for name, (about, _) in COMMANDS.items() if name != "help"),
        "",
        "/roll, /dice, /odds and /ask also work away from the table's channel.",
        "High Five and Five by Five are games by Jeff Moore. This bot is unofficial, and the "
        "oracle and parts of a fight are our own rulings.",
    ]
