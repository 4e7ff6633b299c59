"""How reading a sheet grows with its size, and how soon one past the limits is refused."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.measure import Result, medians, ms
from highfive import HighFiveError, limits, parse_sheet

LAYOUTS: dict[str, Callable[[int], str]] = {
    "CSV": lambda n: (
        "Name,Attack,Defense,Notice,Health\n" + "".join(f"Hero {i},3,2,1,9\n" for i in range(n))
    ),
    "text": lambda n: "".join(
        f"Name: Hero {i}\nAttack ★★★\nNotice: 1\nHealth 9\n\n" for i in range(n)
    ),
}


def refuse(text: str) -> None:
    try:
        parse_sheet(text)
    except HighFiveError:
        return
    raise AssertionError("it was not refused")


def run() -> Iterator[Result]:
    for name, make in LAYOUTS.items():
        large, usual = medians([partial(parse_sheet, make(n)) for n in (500, 50)], 15)
        yield Result(f"500 characters / 50, as {name}", large / usual, ms(large, usual), most=11)
    too_much = [" " * (limits.SHEET_BYTES + 1), "Rat x999999: Health 1", LAYOUTS["CSV"](80_000)]
    times = medians(
        [
            partial(parse_sheet, LAYOUTS["CSV"](limits.CHARACTERS)),
            *(partial(refuse, t) for t in too_much),
        ],
        3,
    )
    slowest = max(times[1:])
    yield Result(
        "Slowest refusal / reading the largest roster allowed",
        slowest / times[0],
        ms(slowest, times[0]),
        most=1,
    )
