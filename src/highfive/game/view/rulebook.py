"""The table's rules, worked out in advance so that pages need to hold none."""

from functools import cache, lru_cache
from typing import Annotated

from msgspec import Struct

from highfive import wording
from highfive.facts.base import Who
from highfive.facts.rolls import Rolled, Throw, verdict_of
from highfive.fields import about
from highfive.game import tags
from highfive.game.cast.building import STARTING_GEAR
from highfive.game.fight.turns import rungs_for_targets
from highfive.game.log import Entry, entry_of
from highfive.game.view.figures import tag_view
from highfive.game.view.shapes import TagView
from highfive.game.view.throws import ThrowKind, ThrowWanted, throws_under
from highfive.material.genres import GENRES, word_lists
from highfive.rules import settings
from highfive.rules.advance import HIT_POINTS
from highfive.rules.character import ROLE_OF, Role
from highfive.rules.dice import Die
from highfive.rules.edition import Edition, changes_of, editions
from highfive.rules.oracle import LIKELIHOODS
from highfive.sheets.read import ready_party
from highfive.wording.oracle import likelihood_label
from highfive.wording.reference import Section, plain_credit, plain_reference

MOST_STEPS = 4


class Aim(Struct):
    """A rating after some modifiers."""

    target: int
    label: str
    needs: str
    percent: str
    stopped: bool


class Offer(Struct):
    """A ready-made hero."""

    genre: str
    name: str
    concept: str


class Rulebook(Struct):
    """The table's rules, worked out in advance."""

    name: str
    edition: Annotated[str, about("The edition that these rules are, or extend.")]
    house_rules: Annotated[str, about("These rules as the text of a house-rules file.")]
    karma: bool
    health: int
    counts: Annotated[
        dict[int, int],
        about("What each face of a task roll's first die counts as. `throws` has every die."),
    ]
    damage_counts: Annotated[dict[int, int], about("The same for the die of damage.")]
    most_steps: Annotated[int, about("The largest modifier that a page offers, in rungs.")]
    modifiers: Annotated[dict[int, str], about("What each number of rungs is called.")]
    aims: Annotated[
        dict[int, dict[int, Aim]], about("By rating, and then by the sum of the modifiers.")
    ]
    ladder: list[int]
    trait_targets: list[int]
    starting: Annotated[
        list[tuple[str, int]],
        about("A new hero's traits: a name if the rules fix one, and a target."),
    ]
    starting_gear: Annotated[dict[str, int], about("A new hero's `weapon` and `armor`.")]
    new_trait_price: int
    reference: list[Section]
    examples: list[Entry]
    credit: str
    suggestions: list[str]
    ready_heroes: list[Offer]
    quick_tags: Annotated[
        list[TagView],
        about("Common tags. Each but for its `effect` is the fields of a `tag` action."),
    ]
    editions: dict[str, str]
    fight_words: Annotated[
        dict[str, Role],
        about("The part of a fight that a trait is used for if it has one of these names."),
    ]
    extra_target_steps: Annotated[
        int, about("The modifier, in rungs, for each target of an attack after the first.")
    ]
    steps_for_targets: Annotated[
        list[int],
        about("The modifier for one target, for two and so on, until the ladder has ended."),
    ]
    likelihoods: Annotated[
        dict[str, str], about("What the oracle can be told, with a label for each.")
    ]
    throws: Annotated[dict[ThrowKind, ThrowWanted], about("What an option's `throws` stand for.")]
    rolls_initiative: Annotated[bool, about("Whether a fight opens with the heroes' rolls.")]


@lru_cache(maxsize=1)
def rulebook(rules: Edition) -> Rulebook:
    """The rulebook. It is cached, as every seat asks for it at once when the rules change."""

    def aim(rating: int, steps: int) -> Aim:
        task = rules.task_at(rating, steps)
        target = task.target
        words = wording.rung(rules, target), wording.aim(target)
        return Aim(target, *words, wording.percent(task.chance, 0), task.stopped)

    # A player's modifiers add to those of a call, which the API lets span the whole ladder.
    reach = len(rules.ladder) + MOST_STEPS
    span = range(-reach, reach + 1)
    starting = [("", target) for target in rules.starting_traits]
    if rules.hit_points and len(starting) > 2:
        starting[2] = HIT_POINTS, starting[2][1]
    lists = [word_lists(genre, "heroes") for genre in GENRES]
    return Rulebook(
        name=rules.name,
        edition=changes_of(rules)["extends"],
        house_rules=settings.dump(changes_of(rules)),
        karma=rules.karma,
        health=rules.health,
        counts=_counts(rules.die),
        damage_counts=_counts(rules.damage_die),
        most_steps=MOST_STEPS,
        modifiers={steps: wording.modifier(rules, steps) for steps in span if steps},
        aims={
            rating: {steps: aim(rating, steps) for steps in span}
            for rating in sorted({*rules.ladder, *rules.trait_targets()})
        },
        ladder=list(rules.ladder),
        trait_targets=rules.trait_targets(),
        starting=starting,
        starting_gear=STARTING_GEAR,
        new_trait_price=rules.lowest_trait,
        reference=plain_reference(rules),
        examples=[_example(rules, throw) for throw in _example_throws(rules.task_dice)],
        credit=plain_credit(rules),
        suggestions=sorted(
            {w for words in lists for k in ("attacks", "defenses", "skills") for w in words[k]}
        ),
        ready_heroes=list(ready_heroes()),
        quick_tags=[tag_view(tag, rules) for tag in tags.QUICK],
        editions={each.name: each.about for each in editions()},
        fight_words=ROLE_OF,
        extra_target_steps=rungs_for_targets(2),
        steps_for_targets=[rungs_for_targets(count) for count in range(1, 2 * reach)],
        likelihoods={each: likelihood_label(each) for each in LIKELIHOODS},
        throws=throws_under(rules),
        rolls_initiative=rules.initiative == "task",
    )


@cache
def ready_heroes() -> tuple[Offer, ...]:
    return tuple(
        Offer(genre, hero.name, hero.concept)
        for genre in GENRES
        for hero in ready_party(f"{genre}-heroes").characters
    )


def _counts(die: Die) -> dict[int, int]:
    return dict(zip(die.faces, die.counts, strict=True))


def _example_throws(dice: tuple[Die, ...]) -> list[tuple[int, ...]]:
    """A low throw, a high one, one with the last face, and doubles. Tiny dice have fewer."""
    last = min(die.size for die in dice)
    wanted = [
        (2, 3, 5, 4),
        (last - 2, last - 1, last - 3, 1),
        (last, last - 1, 2, 3),
        (last - 2, last - 2, last - 1, 1),
    ]
    throws = dict.fromkeys(faces[: len(dice)] for faces in wanted)
    return [throw for throw in throws if min(throw) >= 1 and max(throw) <= last]


def _example(rules: Edition, throw: tuple[int, ...]) -> Entry:
    task = rules.task_at(max(rules.starting_traits))
    roll = task.resolve(*throw)
    nobody = Who(None, wording.arithmetic(roll))
    return entry_of(Rolled(nobody, verdict_of(roll), Throw.of(task, roll)), rules)
