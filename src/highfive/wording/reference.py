"""The rules in use, as a short reference for a terminal, a phone or a page."""

from msgspec import Struct

from highfive import wording
from highfive.rules.edition import Edition, edition, is_shipped
from highfive.rules.outcomes import BY_VERDICT
from highfive.rules.scene import MOST_STAKES
from highfive.rules.settings import Initiative
from highfive.text import counted, listed

OURS = "†"
_THANKS = "High Five and Five by Five are games by Jeff Moore. This aid is unofficial,"


class Section(Struct, frozen=True):
    """A part of the short reference."""

    heading: str
    lines: list[str]


def credit(rules: Edition) -> str:
    """Who is to thank, and to blame, for what."""
    return (
        f"{_THANKS} and {OURS} marks what is wholly or partly a ruling of ours or a house rule."
        f"{_house(rules)}"
    )


def plain_credit(rules: Edition) -> str:
    """The same, to go with `plain_reference`."""
    return (
        f"{_THANKS} and this summary mixes his rules with rulings of ours, above all in fights. "
        f"The printed rules mark which is which.{_house(rules)}"
    )


def _house(rules: Edition) -> str:
    return "" if is_shipped(rules) else f" {rules.name} changes {rules.extends}."


def plain_reference(rules: Edition) -> list[Section]:
    """The reference without its marks, for someone who only wants to play."""
    return [
        Section(each.heading, [line.replace(OURS, "") for line in each.lines])
        for each in _sections(rules)
    ]


def reference(rules: Edition) -> list[Section]:
    """Everything that a player needs, with the roll first."""
    base = rules if is_shipped(rules) else edition(rules.extends or rules.name)
    unchanged = {line for section in _sections(base) for line in section.lines}

    def marked(line: str) -> str:
        """A line that house rules have changed gets the mark too."""
        return line if line in unchanged or OURS in line else line + OURS

    return [Section(each.heading, list(map(marked, each.lines))) for each in _sections(rules)]


def _sections(rules: Edition) -> list[Section]:
    sections = [
        Section("The roll", _roll(rules)),
        Section("Bonuses and penalties", _modifiers(rules)),
        Section("Karma", _karma() if rules.karma else []),
        Section("Against someone", [_opposed(rules)]),
        Section("Scenes", _SCENES),
        Section("Fights", _fights(rules)),
        Section("Heroes", _heroes(rules)),
    ]
    return [section for section in sections if section.lines]


_SCENES = [
    f"The quick way through a conflict: the GM sets stakes from 1 to {MOST_STAKES}.",
    "Each hero's success adds to the white counter, and each failure to the black. "
    f"The first to reach the stakes ends the scene.{OURS}",
]


_INITIATIVE: dict[Initiative, str] = {
    "task": "Each hero rolls Initiative. Those who succeed get an opening turn.",
    "heroes": "Nobody rolls Initiative. Every hero gets an opening turn.",
    "foes": "Nobody rolls Initiative, and no hero gets an opening turn.",
}


def _opposed(rules: Edition) -> str:
    return (
        "Both roll. If just one succeeds, they win. If both do, the higher "
        f"{wording.value_name(rules)} wins. Anything else is a tie.{OURS}"
    )


def _roll(rules: Edition) -> list[str]:
    target = "twice your stars" if rules.unit == "stars" else "your trait's number"
    doubles = f"{wording.doubles_rule(rules)}."
    if "succeed" not in rules.doubles:
        doubles += OURS
    is_other_reading = rules.dice > 2 or rules.second_faces or rules.combine == "difference"
    lines = [
        wording.dice_rule(rules) + (OURS if is_other_reading else ""),
        f"You succeed at or under your target, which is {target}.",
        doubles,
        "A trait that is not on your sheet is 0. You can always try.",
    ]
    if rules.dice > 2 and rules.keep in BY_VERDICT:
        lines.append(
            "To compare two pairs, look first at their results. If those tie, the better has the "
            f"higher {wording.value_name(rules)}.{OURS}"
        )
    if rules.partial:
        lines.append(
            f"If you fail, but would have succeeded with {wording.modifier(rules, rules.partial)}, "
            "the result is partial: “yes, but”, as the GM tells it. A weakness never gets one. It "
            f"counts as a failure in fights, scenes and opposed rolls.{OURS}"
        )
    if rules.weakness < 0:
        lines.append(f"A weakness succeeds only on doubles.{OURS}")
    if rules.criticals:
        lines.append(
            "A success exactly on a target above 0 is a critical. The GM says what it brings."
        )
    return lines


def _modifiers(rules: Edition) -> list[str]:
    one = wording.modifier(rules, 1)
    return [
        f"They move the target along the ladder, never the dice: {one} takes "
        f"{rules.describe(rules.lowest_trait)} to {rules.describe(rules.move(0, 2)[0])}.",
        f"Add them all up first. The target stops at the ends of the ladder.{OURS}",
    ]


def _karma() -> list[str]:
    return [
        "Doubles earn one Karma, unless you reroll them.",
        "One Karma rerolls a failure.",
    ]


def _fights(rules: Edition) -> list[str]:
    times = "once" if rules.dodges == 1 else counted(rules.dodges, "time")
    dodge = f"If hit, roll Defense to dodge, {times} a round." if rules.dodges else "Nobody dodges."
    least = f", and at least {rules.least_damage}" if rules.least_damage else ""
    rolled = f"one {wording.die_name(rules.damage_die)}"
    if counting := wording.counting(rules.damage_die):
        rolled += f" ({counting})"
    if rules.damage == "value":
        rolled = f"the {wording.value_name(rules)} of the roll that hit"
    return [
        _INITIATIVE[rules.initiative] + OURS,
        "Then, each round, the GM's side acts and the heroes follow.",
        f"Roll Attack to hit. {dodge}{OURS}",
        f"Damage is {rolled}, plus weapon, less armor{least}.{OURS}",
        f"Health is {rules.health} unless your sheet says otherwise. At 0 you are out.{OURS}",
    ]


def _heroes(rules: Edition) -> list[str]:
    traits = listed(wording.rung(rules, target) for target in rules.starting_traits)
    start = f"Start with traits of your own naming at {traits}."
    if rules.hit_points:
        start += f" One goes on Hit Points, and adds to health {rules.health}."
    highest = rules.describe(rules.highest_trait)
    if rules.trait_caps:
        caps = listed(f"{most} at {target}" for target, most in rules.trait_caps)
        highest += f", with at most {caps}"
    raising = f"Raising a trait one rung costs XP equal to its new target, up to {highest}."
    return [start + OURS, f"{raising} A weakness stays.{OURS}"]
