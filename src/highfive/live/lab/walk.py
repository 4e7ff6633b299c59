"""The steps by which Jeff Moore reached High Five's roll. templates/lab/walk.html tells them."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from highfive.odds.charts import ladder_chart, values_chart
from highfive.odds.values import adopting_natural_ladder
from highfive.rules.edition import Edition, edition, extend


class DesignStep(NamedTuple):
    title: str
    rules: Edition
    chart: Callable[[Edition], str]


@cache
def steps() -> dict[str, DesignStep]:
    """The five steps, each under its number."""
    plain = _before_doubles("Plain 2d6", faces=[1, 2, 3, 4, 5, 6])
    return {
        "1": DesignStep("Plain 2d6", plain, values_chart),
        "2": DesignStep("Six is zero", _before_doubles("Six is zero"), values_chart),
        "3": DesignStep("Doubles", edition("high-five-classic"), values_chart),
        "4": DesignStep("Even ladder", edition("high-five-even"), ladder_chart),
        "5": DesignStep("Stars", edition("high-five"), ladder_chart),
    }


def _before_doubles(name: str, **dice: Any) -> Edition:
    keys = {"name": name, "extends": "high-five-classic", "doubles": "plain"} | dice
    return extend(keys | adopting_natural_ladder(extend(keys)))
