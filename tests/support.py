"""What several test modules share."""

import json
from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = Path(__file__).parent / "data"
SAMPLES = DATA / "samples"
RELEASED = DATA / "released"


def load(path):
    return json.loads((DATA / path).read_text(encoding="utf-8"))


ODDS = load("cases/odds.json")
TYPED = load("cases/typed.json")
EXPECTED = load("samples/expected.json")["characters"]


def summary(character, rules):
    """A character in the terms of samples/expected.json."""
    return {
        "name": character.name,
        "health": character.full_health(rules),
        "weapon": character.weapon,
        "armor": character.armor,
        "traits": {trait.name: trait.target for trait in character.traits},
        "fight": character.fight_targets(),
    }


def any_reading(pick):
    """House-rule keys for some mix of the other ways to read dice."""
    keys = pick.choice(
        [
            {},
            {"second_faces": [0, *pick.choices(range(6), k=pick.randint(2, 6))]},
            {"dice": 3, "keep": pick.choice(["best", "worst", "lowest", "highest"])},
            {"dice": pick.randint(3, 4), "keep": pick.choice(["best", "worst", "highest"])},
        ]
    )
    return keys | {
        "combine": pick.choice(["multiply", "add", "higher", "lower", "difference"]),
        "partial": pick.randint(0, 2),
        "initiative": pick.choice(["task", "task", "heroes", "foes"]),
        "damage": pick.choice(["die", "value"]),
    }
