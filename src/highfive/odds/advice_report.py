"""Advice in words, rows and JSON, the same in a terminal, the lab and the GM's screen."""

from highfive.odds.advice import STATS, TRAITS, Advice, Change, Stat
from highfive.odds.orders import Order
from highfive.rules.names import split_number
from highfive.wording import percent, points

HEADINGS = ("who", "change", "heroes_win", "gain")


def stats_in(advice: Advice) -> list[Stat]:
    """The stats that anyone could raise."""
    raised = {each.change for each in advice.changes}
    return [stat for stat in STATS if stat in raised]


def most_useful(advice: Advice) -> Change | None:
    """The change that helps most, unless none helps."""
    best = max(advice.changes, key=advice.gain)
    return best if advice.gain(best) > 0 else None


def headline(advice: Advice) -> str:
    """`Heroes win 61.0%. Most useful: a point of armor for Ann (+4.2 points).`"""
    chance, best = f"Heroes win {percent(advice.heroes_win)}.", most_useful(advice)
    if best is None:
        return f"{chance} No one rung or point would help."
    unit = "rung" if best.change in TRAITS else "point"
    gain = points(advice.gain(best))
    return f"{chance} Most useful: a {unit} of {best.change} for {best.who} ({gain} points)."


def orders(advice: Advice) -> dict[str, Order]:
    """The two orders under their headings. Empty if the order makes no difference."""
    if advice.best_order == advice.worst_order:
        return {}
    found = " found" if advice.searched else ""
    return {f"Best order{found}": advice.best_order, f"Worst order{found}": advice.worst_order}


def in_turn(order: Order) -> str:
    """`Goon 3, then The Baron, then Goon 1–2`."""
    runs: list[list[str]] = []
    for name in order.foes:
        if runs and _follows(runs[-1][-1], name):
            runs[-1].append(name)
        else:
            runs.append([name])
    return ", then ".join(
        f"{run[0]}–{split_number(run[-1])[1]}" if len(run) > 1 else run[0] for run in runs
    )


def _follows(earlier: str, later: str) -> bool:
    stem, number = split_number(earlier)
    return number is not None and split_number(later) == (stem, number + 1)


def how(advice: Advice) -> str:
    """How far the orders can be trusted."""
    if advice.searched:
        return (
            f"Too many orders to try them all: searched {advice.orders_tried:,}, "
            "so better or worse may exist."
        )
    if not orders(advice):
        return "The order of the foes makes no difference."
    return f"Exact over all {advice.orders_tried:,} distinct orders."


def as_json(advice: Advice) -> dict[str, object]:
    def order(each: Order) -> dict[str, object]:
        return {"foes": list(each.foes), "heroes_win": each.heroes_win}

    return {
        "heroes_win": advice.heroes_win,
        "changes": [
            {"who": each.who, "change": each.change, "heroes_win": each.heroes_win}
            for each in advice.changes
        ],
        "best_order": order(advice.best_order),
        "worst_order": order(advice.worst_order),
        "orders_tried": advice.orders_tried,
        "searched": advice.searched,
    }


def as_rows(advice: Advice) -> list[tuple[str, str, float, float]]:
    """The advice as rows for a spreadsheet, with the two orders last."""
    rows: list[tuple[str, str, float, float]] = [
        (each.who, each.change, each.heroes_win, advice.gain(each)) for each in advice.changes
    ]
    for name, order in (("best_order", advice.best_order), ("worst_order", advice.worst_order)):
        gain = order.heroes_win - advice.heroes_win
        rows.append(("; ".join(order.foes), name, order.heroes_win, gain))
    return rows
