"""`highfive roll`."""

from pathlib import Path

import click

from highfive import wording
from highfive.cli import options, output, traits
from highfive.rules.dice import Dice
from highfive.rules.edition import Edition, Task
from highfive.rules.task import Roll


@click.command(context_settings=options.TAKES_MODIFIERS)
@click.argument("words", nargs=-1, metavar="[RATING|TRAIT] [MODIFIER]...")
@options.sheet
@options.who
@options.dice
@options.seed
@options.rules
@options.json
def roll(
    words: tuple[str, ...],
    sheet_file: Path | None,
    who: str | None,
    faces: str | None,
    seed: int | None,
    rules: Edition | None,
    as_json: bool,
) -> None:
    """Make a task roll. Modifiers move the target, never the dice.

    \b
    Examples:
      highfive roll 3
      highfive roll 3 -1 --dice 4,3
      highfive roll 8 +1 --rules five-by-five
      highfive roll --sheet superhero-heroes --who night notice +1
    """
    asked = traits.task_from_words(rules, words, sheet_file, who)
    thrown = options.throw(faces, asked.task.edition.task_dice, Dice(seed), seed is not None)
    rolled = asked.task.resolve(*thrown)
    if as_json:
        output.notices(asked.remarks)
        extra = {"karma": rolled.karma, "stopped": asked.task.stopped, **asked.as_json()}
        output.show_json(rolled.as_json() | extra)
    else:
        output.say(*asked.heading(), *_described(asked.task, rolled))


def _described(task: Task, rolled: Roll) -> list[str]:
    colour = "green" if rolled.success else "yellow" if rolled.partial else "red"
    verdict = output.styled(wording.verdict(rolled), fg=colour, bold=True)
    result = f"{verdict}: {wording.reason(rolled)}"
    if rolled.karma:
        result += f". Doubles earn {rolled.karma} Karma"
    return [
        f"Rating  {wording.working(task)}",
        f"Dice    {wording.bracketed(rolled)}  {wording.arithmetic(rolled)}",
        f"Result  {result}",
        f"Chance  {wording.percent(rolled.chance)} ({rolled.chance})",
    ]
