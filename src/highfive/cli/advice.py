"""`highfive fight advice`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from highfive.cli import options, output
from highfive.cli.sides import takes_sides
from highfive.odds import report
from highfive.odds.sides import Sides
from highfive.wording import percent, points

if TYPE_CHECKING:
    from highfive.odds.advice import Advice

_BAR_WIDTH = 5


@click.command()
@takes_sides
@options.tabular
def advice(sides: Sides, formats: options.Formats) -> None:
    """Show what each stat is worth to each hero, and the best order in which to take the foes.

    \b
    Examples:
      highfive fight advice --heroes fantasy-heroes --foes fantasy-foes
      highfive fight advice --heroes superhero-heroes --foes superhero-foes --plot advice.svg
    """
    from highfive.odds import advice_report
    from highfive.odds.advice import advise

    found = advise(sides.fight())
    if formats.plot:
        from highfive.odds.charts import advice_chart

        output.save_chart(formats.plot, advice_chart(found), formats.force)
    output.notices(sides.remarks())
    if formats.as_json:
        output.show_json(advice_report.as_json(found))
    elif formats.as_csv:
        output.show_csv(advice_report.HEADINGS, advice_report.as_rows(found))
    else:
        output.say(output.styled(advice_report.headline(found), bold=True), "")
        _show_gains(found)
        output.say("")
        for heading, order in advice_report.orders(found).items():
            output.say(f"{heading}: {advice_report.in_turn(order)} ({percent(order.heroes_win)})")
        output.say(advice_report.how(found), report.assumptions("focus"))


def _show_gains(found: Advice) -> None:
    from highfive.odds import advice_report

    best, stats = advice_report.most_useful(found), advice_report.stats_in(found)

    def cell(gain: float | None) -> str:
        if gain is None:  # An ally rolls no initiative.
            return ""
        share = max(gain, 0) / found.gain(best) if best else 0
        return f"{output.bar(share, _BAR_WIDTH)} {points(gain)}"

    output.say("Points of chance from one more rung of a trait, or point of another stat")
    rows = [(name, *(cell(gains.get(stat)) for stat in stats)) for name, gains in found.by_hero()]
    output.show_table(["", *(stat.capitalize() for stat in stats)], rows)
