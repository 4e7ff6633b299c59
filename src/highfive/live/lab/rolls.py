"""The quick answers, about single rolls: the dice, the ladder, contests and scenes."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from highfive.errors import RulesError
from highfive.live.lab.question import Question
from highfive.live.lab.rule_fields import FieldError
from highfive.live.lab.trial import Trial, throw
from highfive.odds import charts, compare, exact, worth
from highfive.odds.compare import RungChange
from highfive.odds.values import ladder_to_adopt, values
from highfive.rules.dice import Dice
from highfive.rules.edition import Edition, Task
from highfive.rules.hilo import HiLo

HILO_BONUSES = range(-1, 6)
_USUAL_CHANCE = Fraction(7, 10)
"""The rung that is shown first is the one nearest to this: about a hero's best trait."""


class DiceValues(NamedTuple):
    changed: bool
    natural_ladder: Sequence[int]
    ladder_to_adopt: Sequence[int]
    """Empty if the rules are on it already, or the dice make none."""
    chart: str


class Ladder(NamedTuple):
    changed: bool
    """Whether any rung or chance differs from before."""
    rungs: list[RungChange]
    removed: list[int]
    warnings: list[str]
    """The warnings that the changes brought, and none that the rules had before."""
    usual_target: int
    task: Task
    """The rung whose throws are shown."""
    changed_throws: list[tuple[int, int]]
    chart: str
    results_chart: str
    worth: list[str]


class Contest(NamedTuple):
    mine: Task | HiLo
    theirs: Task | HiLo

    @property
    def odds(self) -> exact.Opposed:
        return exact.opposed_odds(self.mine, self.theirs)


def dice(question: Question) -> DiceValues:
    before, after = question.before, question.after
    try:
        to_adopt = ladder_to_adopt(after)
    except RulesError:
        to_adopt = []
    return DiceValues(
        changed=_how_read(before) != _how_read(after),
        natural_ladder=values(after).natural_ladder,
        ladder_to_adopt=[] if tuple(to_adopt) == after.ladder else to_adopt,
        chart=charts.values_chart(after),
    )


def ladder(question: Question) -> Ladder:
    before, after = question.before, question.after
    rungs = [each for each in compare.compare(before, after).rungs if each.target in after.ladder]
    task = _chosen_task(question, "target")
    shown = next(rung for rung in rungs if rung.target == task.target)
    return Ladder(
        changed=_ladder_changed(before, after),
        rungs=rungs,
        removed=[target for target in before.ladder if target > 0 and target not in after.ladder],
        warnings=compare.new_warnings(before, after),
        usual_target=_usual_target(question),
        task=task,
        changed_throws=[old.dice for old, _ in shown.throws],
        chart=ladder_chart(question),
        results_chart=charts.results_chart(after),
        worth=worth.sentences(before, after, [task.target]),
    )


def trial(question: Question, times: int) -> Trial:
    return throw(_chosen_task(question, "thrown_at"), times, Dice())


def ladder_chart(question: Question) -> str:
    before, after = question.before, question.after
    if _ladder_changed(before, after):
        return charts.comparison_chart(before, after)
    return charts.ladder_chart(after)


def step_chart(question: Question) -> str:
    """The walk's chart, of the question's rules or, while those are wrong, of the step's own."""
    if question.step is None:
        return ""
    try:
        rules = question.after
    except FieldError:
        rules = question.step.rules
    return question.step.chart(rules)


def opposed(question: Question) -> Contest:
    return Contest(_chosen_task(question, "mine"), _chosen_task(question, "theirs"))


def hilo(question: Question) -> Contest:
    """The Hi/Lo contest, which is High against Low unless the question says otherwise."""

    def bonus(field: str) -> int:
        chosen = question.whole(field, 0)
        return chosen if chosen in HILO_BONUSES else 0

    return Contest(
        HiLo(question["my_stat"] != "low", bonus("my_bonus")),
        HiLo(question["their_stat"] == "high", bonus("their_bonus")),
    )


def _how_read(rules: Edition) -> object:
    return rules.task_dice[:2], rules.combine


def _ladder_changed(before: Edition, after: Edition) -> bool:
    if before.ladder != after.ladder:
        return True
    return any(before.chance(target) != after.chance(target) for target in after.ladder)


def _usual_target(question: Question) -> int:
    """The rung that is shown until another is chosen. Only a change of ladder moves it."""
    before, after = question.before, question.after
    rules = before if before.ladder == after.ladder else after
    trained = (target for target in rules.ladder if target > 0)
    return min(trained, key=lambda target: abs(rules.chance(target) - _USUAL_CHANCE))


def _chosen_task(question: Question, field: str) -> Task:
    """The rung that a field names or, once the ladder has changed under it, the nearest."""
    rules = question.after
    wanted = question.whole(field, _usual_target(question))
    return rules.against(min(rules.ladder, key=lambda target: abs(target - wanted)))
