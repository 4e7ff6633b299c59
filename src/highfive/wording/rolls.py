"""Rolls in words, the same in a terminal, at the table and on paper."""

from collections.abc import Collection, Iterable
from fractions import Fraction

from highfive.rules.character import Character
from highfive.rules.dice import USUAL_DIE, Combine, Die
from highfive.rules.edition import Edition, Task
from highfive.rules.outcomes import Keep
from highfive.rules.ratings import NUMBER_WORDS
from highfive.rules.task import Roll
from highfive.text import counted, listed

_FACE_NAMES = (
    *NUMBER_WORDS,
    *("seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen"),
    *("sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
_MOST_NAMED_FACES = 2
_WORKING: dict[Combine, str] = {
    "multiply": "{} × {} = {}",
    "add": "{} + {} = {}",
    "higher": "higher of {} and {} = {}",
    "lower": "lower of {} and {} = {}",
    "difference": "difference of {} and {} = {}",
}
_SIGNS: dict[Combine, str] = {
    "multiply": "×",
    "add": "+",
    "higher": "or",
    "lower": "or",
    "difference": "vs",
}
_COMBINING: dict[Combine, str] = {
    "multiply": "Multiply them",
    "add": "Add them",
    "higher": "Keep the higher",
    "lower": "Keep the lower",
    "difference": "Take the lower from the higher",
}
_KEEPING: dict[Keep, str] = {
    "best": "Keep the two that do best",
    "worst": "Keep the two that do worst",
    "lowest": "Keep the two that count lowest",
    "highest": "Keep the two that count highest",
}
_DOUBLES = {"succeed": "always succeed", "plain": "are nothing special", "fail": "are a fumble"}


def percent(chance: Fraction | float, places: int = 1) -> str:
    """A chance that never rounds to certain or impossible unless it is."""
    shown = f"{float(chance) * 100:.{places}f}"
    least = 10.0**-places
    if float(shown) == 0 and chance > 0:
        return f"<{least:.{places}f}%"
    if float(shown) == 100 and chance < 1:
        return f">{100 - least:.{places}f}%"
    return f"{shown}%"


def points(change: Fraction | float) -> str:
    """A change of chance, in percentage points."""
    return f"{float(change) * 100:+.1f}" if change else "0"


def rung(rules: Edition, target: int, beside: Collection[int] = ()) -> str:
    """A rating as a label: `★★★`, `8` or `weakness`. `beside` are others in its column."""
    return "weakness" if target < 0 else rules.label(target, beside)


def short_rung(rules: Edition, target: int, most_stars: int, beside: Collection[int] = ()) -> str:
    """As `rung`, but if any in the column has more than `most_stars`, all are counted: `3★`."""
    shown = rung(rules, target, beside)
    if "★" in shown and max(target, rules.ladder[-1], *beside) > 2 * most_stars:
        return f"{len(shown)}★"
    return shown


def spoken(rules: Edition, target: int, beside: Collection[int] = ()) -> str:
    """A rating for a screen reader: `three stars`."""
    shown = rung(rules, target, beside)
    stars = shown.count("★")
    if not stars:
        return shown
    number = NUMBER_WORDS[stars] if stars < len(NUMBER_WORDS) else stars
    return f"{number} star" if stars == 1 else f"{number} stars"


def modifier(rules: Edition, rungs: int) -> str:
    """Some rungs in the edition's own terms: `+★★`, `-2` or `+1 rung`."""
    sign = "+" if rungs > 0 else "-"
    if rules.unit == "stars":
        return sign + ("★" * abs(rungs) if abs(rungs) <= 6 else counted(abs(rungs), "star"))
    if rules.modifier_step > 1:
        return f"{rungs * rules.modifier_step:+}"
    return sign + counted(abs(rungs), "rung")


def aim(target: int) -> str:
    """What a roll needs."""
    return "doubles only" if target < 0 else f"target {target}"


def working(task: Task) -> str:
    """The target and how it came about: `★★★ -★ → target 4`."""
    start = rung(task.edition, task.rating)
    if not task.steps:
        return aim(task.target) if start == str(task.target) else f"{start} → {aim(task.target)}"
    end = "bottom" if task.steps < 0 else "top"
    stopped = f" (stopped at the {end} of the ladder)" if task.stopped else ""
    return f"{start} {modifier(task.edition, task.steps)} → {aim(task.target)}{stopped}"


def arithmetic(roll: Roll) -> str:
    """`4 × 0 = 0 (a six counts as zero)`."""
    shown = _WORKING[roll.combine].format(*roll.counts, roll.value)
    pair = zip(roll.thrown, roll.dice, strict=False)
    remarks = dict.fromkeys(each for die, face in pair for each in _recounted(die, [face]))
    asides = [listed(remarks)] if remarks else []
    if roll.dropped:
        asides.append(f"{listed(map(str, roll.dropped))} dropped")
    return f"{shown} ({'; '.join(asides)})" if asides else shown


def bracketed(roll: Roll) -> str:
    """`[4] [3]`, and then any face that was dropped: `(6)`."""
    return " ".join([*(f"[{face}]" for face in roll.dice), *(f"({x})" for x in roll.dropped)])


def sign(roll: Roll) -> str:
    """What stands between the two dice when they are drawn as a sum."""
    return _SIGNS[roll.combine]


def comparison(roll: Roll) -> str:
    """How a roll's value meets its target, whatever doubles then make of it."""
    if roll.target < 0:
        return "only doubles will do"
    if roll.value == roll.target:
        return f"exactly on {roll.target}"
    return f"{'under' if roll.value < roll.target else 'over'} {roll.target}"


def faces_named(face: int) -> str:
    """`fours` or `sixes`."""
    name = _FACE_NAMES[face]
    return {"six": "sixes", "twenty": "twenties"}.get(name, f"{name}s")


def value_name(rules: Edition) -> str:
    """What the two dice come to: their `product`, `sum` or just `value`."""
    names = {"multiply": "product", "add": "sum", "difference": "difference"}
    return names.get(rules.combine, "value")


def die_name(die: Die, plural: bool = False) -> str:
    """`die`, or `eight-sided dice`. Plain dice have six sides."""
    noun = "dice" if plural else "die"
    return noun if die.size == USUAL_DIE.size else f"{_FACE_NAMES[die.size]}-sided {noun}"


def counting(die: Die) -> str:
    """`a six counts as zero`. Empty if every face counts as itself."""
    remarks = _recounted(die, die.faces)
    if len(remarks) > _MOST_NAMED_FACES:
        return f"the faces count as {', '.join(map(str, die.counts))}"
    return listed(remarks) if remarks else ""


def dice_rule(rules: Edition) -> str:
    """`Throw two dice. A six counts as zero. Multiply them.`"""
    first, second = rules.task_dice[:2]
    if first == second:
        sentences = [
            f"Throw {NUMBER_WORDS[rules.dice]} {die_name(first, plural=True)}",
            counting(first).capitalize(),
        ]
    else:
        sentences = [f"Throw a d{first.size} and then a d{second.size}"]
        for place, die in (("first", first), ("second", second)):
            if counting(die):
                sentences.append(f"On the {place}, {counting(die)}")
    if rules.dice > 2:
        sentences.append(_KEEPING[rules.keep])
    sentences.append(_COMBINING[rules.combine])
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def _recounted(die: Die, faces: Iterable[int]) -> list[str]:
    """A remark on each of these faces that does not count as itself."""
    remarks = []
    for face in faces:
        name, count = _FACE_NAMES[face], die.count(face)
        if count != face:
            article = "an" if name.startswith("e") else "a"
            remarks.append(f"{article} {name} counts as {count or 'zero'}")
    return remarks


def verdict(roll: Roll) -> str:
    return roll.verdict.capitalize()


def reason(roll: Roll) -> str:
    """Why a roll went as it did."""
    if roll.reason == "weakness":
        return "doubles beat a weakness" if roll.success else "only doubles beat a weakness"
    if roll.critical:
        return f"{roll.value} is exactly the target"
    if roll.partial:
        return f"{roll.value} is over {roll.target}, but near enough for a “yes, but”"
    if roll.reason == "doubles":
        return f"double {faces_named(roll.dice[0])} always {'succeed' if roll.success else 'fail'}"
    return f"{roll.value} is {'at or under' if roll.success else 'over'} {roll.target}"


def vitals(character: Character, rules: Edition) -> str:
    """`Health 12, Weapon +2, Armor 1`."""
    parts = {
        "Health {}": character.full_health(rules),
        "Weapon {:+}": character.weapon,
        "Armor {}": character.armor,
        "Karma {}": character.karma,
        "XP {}": character.xp,
    }
    return ", ".join(text.format(value) for text, value in parts.items() if value)


def doubles_rule(rules: Edition) -> str:
    """`Doubles always succeed, but double fives are a fumble`."""
    # Only a face that both dice have can be doubled.
    doubles = rules.doubles[: min(rules.task_die_sizes)]
    usual = max(doubles, key=doubles.count)
    exceptions = []
    for rule, words in _DOUBLES.items():
        faces = [faces_named(face) for face, its in enumerate(doubles, 1) if its == rule]
        if faces and rule != usual:
            exceptions.append(f"double {listed(faces)} {words}")
    if exceptions:
        return f"Doubles {_DOUBLES[usual]}, but {listed(exceptions)}"
    return f"Doubles {_DOUBLES[usual]}"
