"""What two dice can come to, and the ladder that those values suggest."""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from itertools import accumulate
from typing import Any

from highfive import limits
from highfive.errors import RulesError
from highfive.rules.edition import Edition
from highfive.rules.ladders import edition_of, has_own_ladder, matching_trait
from highfive.rules.outcomes import BY_VERDICT
from highfive.rules.record import Record, hash_of_contents

# A ladder also has 0, and perhaps a weakness.
_MOST_TRAINED_RUNGS = limits.RUNGS - 2


class Values(Record, frozen=True):
    """How the throws of some rules are shared out."""

    values: dict[int, Fraction]
    """The chance of each value, lowest first, from the throws that no doubles rule decides."""
    doubles: Fraction
    """The chance of the other throws."""

    def __hash__(self) -> int:
        return hash_of_contents(self)

    @property
    def natural_ladder(self) -> tuple[int, ...]:
        """The only targets at which the chance of success changes."""
        return tuple(self.values)

    def as_json(self) -> dict[str, object]:
        return {
            "values": [
                {"value": value, "chance": str(chance)} for value, chance in self.values.items()
            ],
            "doubles": str(self.doubles),
            "natural_ladder": list(self.natural_ladder),
        }


def values(rules: Edition) -> Values:
    """The histogram of the pair that counts, or of any pair if the target decides which does."""
    if rules.keep in BY_VERDICT:
        rules = rules.with_two_dice()
    outcomes = rules.against(0).outcomes
    ways: Counter[int] = Counter()
    for roll, count in outcomes.counted:
        if roll.reason != "doubles":
            ways[roll.value] += count
    chances = {value: Fraction(ways[value], outcomes.total) for value in sorted(ways)}
    return Values(chances, Fraction(outcomes.total - ways.total(), outcomes.total))


def ladder_to_adopt(rules: Edition) -> list[int]:
    """The ladder alone of `adopting_natural_ladder`, which is far quicker to find."""
    trained = _thinned({value: chance for value, chance in values(rules).values.items() if value})
    if not trained:
        raise RulesError("faces: these dice come to nothing above 0, so they make no ladder.")
    ladder = sorted({rules.weakness, 0, *trained})
    if len(ladder) < 3:
        raise RulesError("faces: these dice have too few values for a ladder with no weakness.")
    return ladder


def adopting_natural_ladder(rules: Edition) -> dict[str, Any]:
    """The house-rule keys that put these rules on their natural ladder.

    Every ladder needs 0, for the untrained, and this one keeps the weakness. Traits are written as
    targets, since its rungs need not be even, and stop short of the top, which no value is over.
    The keys that name rungs move to those with the nearest chances.
    """
    ladder = ladder_to_adopt(rules)
    trained = [rung for rung in ladder if rung > 0]
    below_the_top = max(trained[:-1], default=trained[0])
    adopted = rules.replace(
        extends=edition_of(rules).name,
        ladder=tuple(ladder),
        highest_trait=below_the_top,
        between_rungs=False,
    )
    # Nothing tells which dice a ladder of the house's own was made for, so its keys are no guide.
    model = edition_of(rules) if has_own_ladder(rules) else rules
    return {
        "ladder": ladder,
        **_keys_that_name_rungs(model, adopted),
        "unit": "target",
        "modifier_step": 1,
        "between_rungs": False,
    }


def _keys_that_name_rungs(model: Edition, adopted: Edition) -> dict[str, Any]:
    starting = [matching_trait(each, model, adopted) for each in model.starting_traits]
    highest = adopted.highest_trait
    # The edition's own dice keep every rung but the top, as they do on the classic ladder.
    if values(adopted) != values(edition_of(model)):
        room_to_grow = min(adopted.move(max(0, *starting), 1)[0], highest)
        highest = max(matching_trait(model.highest_trait, model, adopted), room_to_grow)
    keys: dict[str, Any] = {"highest_trait": highest, "starting_traits": starting}
    caps: Counter[str] = Counter()
    for target, most in model.trait_caps:
        caps[str(matching_trait(target, model, adopted))] += most
    if model.trait_caps or adopted.trait_caps:
        keys["trait_caps"] = {target: min(most, limits.TRAITS) for target, most in caps.items()}
    return keys


def _thinned(chances: dict[int, Fraction]) -> list[int]:
    """All the values if a ladder can hold them, or else those that step most evenly in chance."""
    rungs = list(chances)
    if len(rungs) <= _MOST_TRAINED_RUNGS:
        return rungs
    at_or_under = list(accumulate(chances.values()))
    step = at_or_under[-1] / _MOST_TRAINED_RUNGS
    wanted = (step * number for number in range(1, _MOST_TRAINED_RUNGS + 1))
    return sorted({rungs[bisect_left(at_or_under, chance)] for chance in wanted})
