"""`highfive dice`."""

import click

from highfive.cli import options, output
from highfive.rules.dice import Dice
from highfive.rules.plain_dice import PlainDice


@click.command(context_settings=options.TAKES_MODIFIERS)
@click.argument("words", nargs=-1, required=True, metavar="WHAT")
@options.seed
@options.rules
@options.json
def dice(words: tuple[str, ...], seed: int | None, rules: object, as_json: bool) -> None:
    """Throw plain dice and add them up. Here a six is a six.

    kh3 keeps the highest three, and kl1 the lowest one. d66 and d666 are dice read as digits.

    \b
    Examples:
      highfive dice d6
      highfive dice d20+5+d6
      highfive dice 4d6kh3
      highfive dice d66
    """
    options.check_words(words)
    plain = PlainDice.parse(" ".join(words))
    thrown = plain.throw(Dice(seed))
    if as_json:
        output.show_json({"dice": str(plain), "faces": thrown.faces, "total": thrown.total})
        return
    faces = " ".join(f"[{face}]" for face in thrown.faces)
    bonus = f" {plain.bonus:+}" if plain.bonus else ""
    output.say(f"{plain}: {faces}{bonus} → {output.styled(str(thrown.total), bold=True)}")
