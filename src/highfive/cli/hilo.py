"""`highfive hilo`."""

import click

from highfive.cli import options, output
from highfive.cli.odds import show_chances
from highfive.errors import HighFiveError
from highfive.odds.exact import opposed_odds
from highfive.rules.dice import USUAL_DIE, Dice
from highfive.rules.hilo import HiLo
from highfive.rules.task import higher

_OUTCOMES = {"win": "You win", "tie": "A tie", "lose": "You lose"}


@click.command(cls=options.VersusCommand, context_settings=options.TAKES_MODIFIERS)
@click.argument("words", nargs=-1, required=True, metavar="STAT [BONUS]...")
@click.option("--vs", metavar="STAT", help="The opposing roll.")
@click.option("--odds", is_flag=True, help="Show the chances against --vs, and roll nothing.")
@options.dice
@options.seed
@options.rules
@options.json
def hilo(
    words: tuple[str, ...],
    vs: str | None,
    odds: bool,
    faces: str | None,
    seed: int | None,
    rules: object,
    as_json: bool,
) -> None:
    """Roll for Hi/Lo Heroes, the earlier game.

    High keeps the higher die, Low the lower, and doubles are added. A task is opposed by Low if
    the hero's career or hobby fits, and by High if not.

    \b
    Examples:
      highfive hilo high+1
      highfive hilo low --vs high
      highfive hilo high+1 --vs low --odds
    """
    options.check_words(words)
    mine = HiLo.parse(" ".join(words))
    theirs = None if vs is None else HiLo.parse(vs)
    if rules:
        output.notices(["Hi/Lo Heroes has its own roll, so --rules changes nothing."])
    if odds:
        if theirs is None or faces is not None:
            raise HighFiveError("--odds takes an opponent and no dice: hilo high --vs low --odds.")
        chances = opposed_odds(mine, theirs)._asdict()
        if as_json:
            output.show_json(chances)
        else:
            output.say(f"{mine} against {theirs}", "")
            show_chances("Outcome", chances)
        return
    dice = Dice(seed)
    first, second = options.throw(faces, [USUAL_DIE] * 2, dice, seed is not None and theirs is None)
    thrown = first, second
    data: dict[str, object] = {"dice": thrown, "total": mine.total(*thrown)}
    lines = [_described(mine, thrown)]
    if theirs:
        other = dice.throw()
        outcome = higher(mine.total(*thrown), theirs.total(*other))
        data |= {"vs": {"dice": other, "total": theirs.total(*other)}, "outcome": outcome}
        lines += [_described(theirs, other), _OUTCOMES[outcome]]
    if as_json:
        output.show_json(data)
    else:
        output.say(*lines)


def _described(stat: HiLo, thrown: tuple[int, int]) -> str:
    first, second = thrown
    total = stat.total(first, second)
    how = "doubles add to" if first == second else "keep"
    bonus = f" {stat.bonus:+}" if stat.bonus else ""
    return f"{stat}: [{first}] [{second}]  {how} {total - stat.bonus}{bonus} → total {total}"
