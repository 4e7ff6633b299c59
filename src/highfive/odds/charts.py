"""Bar charts of chances, as SVG that stands alone in a file or sits in a page."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil

from highfive import wording
from highfive.odds import advice_report, report
from highfive.odds.advice import TRAITS, Advice
from highfive.odds.balance import Balance
from highfive.odds.compare import compare, shown
from highfive.odds.exact import nearest_d20
from highfive.odds.fights import FightOdds
from highfive.odds.values import values
from highfive.rules.edition import Edition
from highfive.rules.outcomes import BY_VERDICT
from highfive.rules.task import VERDICTS
from highfive.templating import render
from highfive.wording import short_rung

_MOST_BARS = 40
_LONGEST_SUBTITLE = 104


def bars(
    title: str,
    subtitle: str,
    axis: str,
    labels: Sequence[str],
    series: Mapping[str, Sequence[Fraction | float]],
    under: Sequence[str] = (),
) -> str:
    """One group of bars for each label. `under` is a second line of labels."""
    highest = max((float(value) for row in series.values() for value in row), default=0.0)
    gap = next((gap for gap in (0.01, 0.02, 0.05, 0.1) if highest <= gap * 5), 0.25)
    # A bar that ends on a tick must not earn another through rounding.
    gaps = max(ceil(highest / gap - 1e-9), 1)
    ticks = [gap * number for number in range(gaps + 1)]
    return render(
        "chart.svg",
        title=title,
        subtitle=subtitle,
        axis=axis,
        labels=labels,
        under=under,
        series=series,
        ticks=ticks,
    )


def ladder_chart(rules: Edition) -> str:
    chances = [rules.chance(target) for target in rules.ladder]
    return bars(
        f"Chance of success in {rules.name}",
        _how_counted(rules),
        "Rating, and the nearest roll-under number on a d20",
        [_short(rules, target) for target in rules.ladder],
        {rules.name: chances},
        [f"d20: {nearest_d20(chance)}" for chance in chances],
    )


def results_chart(rules: Edition) -> str:
    """The share of each kind of result at each rung, stacked from the best to the worst."""
    rungs = [rules.against(target).shares for target in rules.ladder]
    shares = {kind: [float(rung[kind]) for rung in rungs] for kind in reversed(VERDICTS)}
    return render(
        "results.svg",
        title=f"Kinds of result in {rules.name}",
        subtitle=_how_counted(rules),
        labels=[_short(rules, target) for target in rules.ladder],
        shares={kind: row for kind, row in shares.items() if any(row)},
    )


def values_chart(rules: Edition) -> str:
    """The histogram of what the dice come to. Doubles that a rule decides have their own bar."""
    found = values(rules)
    chances = {str(value): chance for value, chance in found.values.items()}
    pair = "the two dice"
    if rules != rules.with_two_dice():
        pair = "any two of the dice" if rules.keep in BY_VERDICT else "the two that are kept"
    axis = f"The {wording.value_name(rules)} of {pair}"
    if found.doubles:
        chances["D"] = found.doubles
        axis += ". D is doubles, which need no value"
    rule = f"{wording.dice_rule(rules)} {wording.doubles_rule(rules)}."
    subject = "the dice"
    if rules.keep in BY_VERDICT and rules != rules.with_two_dice():
        subject, rules = "any two dice", rules.with_two_dice()
    return bars(
        f"What {subject} come to in {rules.name}",
        rule if len(rule) <= _LONGEST_SUBTITLE else _how_counted(rules),
        axis,
        list(chances),
        {"Chance": list(chances.values())},
    )


def comparison_chart(before: Edition, after: Edition) -> str:
    rungs = shown(compare(before, after))
    return bars(
        "Chance of success, before and after",
        f"After: {_how_counted(after)}",
        "Rating, and the nearest roll-under number on a d20",
        [_short(after, rung.target, [each.target for each in rungs]) for rung in rungs],
        {
            f"Before: {before.name}": [rung.before for rung in rungs],
            f"After: {after.name}": [rung.after for rung in rungs],
        },
        [f"{nearest_d20(rung.before)} → {nearest_d20(rung.after)}" for rung in rungs],
    )


def lengths_chart(odds: FightOdds) -> str:
    groups = report.grouped_lengths(odds, _MOST_BARS)
    method = f"{odds.runs:,} runs" if odds.runs else "Solved exactly"
    return bars(
        "How long the fight lasts",
        f"{report.summary(odds).capitalize()}. {method}.",
        "Round in which it ends",
        list(groups),
        {"Chance": list(groups.values())},
    )


def balance_chart(found: Sequence[Balance], aim: float) -> str:
    tried = [(each, value, odds) for each in found for value, odds in each.nearby.items()]
    return bars(
        f"Aiming for the heroes to win {wording.percent(aim, 0)}",
        " or ".join(each.change() for each in found),
        "What is changed",
        [f"{each.vary} {value}" for each, value, _ in tried],
        {"Heroes win": [odds.heroes_win for _, _, odds in tried]},
        [each.which[:16] for each, _, _ in tried],
    )


def advice_chart(advice: Advice) -> str:
    """A bar for each stat of each hero, and one for each of the two orders."""
    best = advice_report.most_useful(advice)
    return render(
        "advice.svg",
        headline=advice_report.headline(advice),
        stats=advice_report.stats_in(advice),
        traits=TRAITS,
        heroes=advice.by_hero(),
        top_gain=advice.gain(best) if best else None,
        orders={
            heading: (advice_report.in_turn(order), order.heroes_win)
            for heading, order in advice_report.orders(advice).items()
        },
        how=advice_report.how(advice),
    )


def _short(rules: Edition, target: int, beside: Sequence[int] = ()) -> str:
    return "weak" if target < 0 else short_rung(rules, target, 3, beside)


def _how_counted(rules: Edition) -> str:
    dice = " and ".join(f"d{size}" for size in dict.fromkeys(rules.task_die_sizes))
    if " " not in dice:
        dice = f"{len(rules.task_die_sizes)}{dice}"
    return f"{wording.doubles_rule(rules)}. Exact, from all {rules.throw_count:,} throws of {dice}."
