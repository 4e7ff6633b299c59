"""`highfive ask`."""

import click

from highfive import wording
from highfive.cli import options, output
from highfive.material.prompts import prompt
from highfive.rules.dice import Dice
from highfive.rules.oracle import LIKELIHOODS, chance_of_yes, consult, parse_likelihood
from highfive.text import listed, tidy
from highfive.wording.oracle import oracle_words, twist_meaning


@click.command()
@click.argument("words", nargs=-1, metavar="[QUESTION]")
@click.option(
    "--likelihood",
    default="even",
    metavar="NAME",
    help=f"How likely a yes is: {listed(LIKELIHOODS, 'or')}. The default is even.",
)
@click.option(
    "--prompt",
    "genre",
    metavar="GENRE",
    help="Add two or three words to spark an idea, for superhero or fantasy.",
)
@options.seed
@options.rules
@options.json
def ask(
    words: tuple[str, ...],
    likelihood: str,
    genre: str | None,
    seed: int | None,
    rules: object,
    as_json: bool,
) -> None:
    """Ask the oracle a question that takes yes or no, for play with no GM.

    The oracle is our own addition to the games, and is the same in every edition.

    \b
    Examples:
      highfive ask "Is the door locked?"
      highfive ask "Is the guard awake?" --likelihood unlikely
      highfive ask "Is anyone waiting for us?" --prompt fantasy
    """
    question, chosen = tidy(" ".join(words)), parse_likelihood(likelihood)
    dice = Dice(seed)
    answer = consult(chosen, dice)
    idea = None if genre is None else prompt(genre, dice)
    chance = chance_of_yes(chosen)
    if as_json:
        output.show_json(
            {
                "question": question,
                "likelihood": chosen,
                "yes": answer.yes,
                "twist": answer.twist,
                "faces": answer.faces,
                "chance": chance,
                "prompt": idea,
            }
        )
        return
    if question:
        output.say(question)
    said = output.styled(oracle_words(answer.yes, answer.twist), bold=True)
    output.say(
        f"Answer  {said} {twist_meaning(answer.yes, answer.twist)}".rstrip(),
        "Dice    [{}] [{}], and [{}] for a twist".format(*answer.faces),
        f"Chance  {wording.percent(chance)} of a yes ({chosen})",
    )
    if idea:
        output.say(f"Prompt  {idea}")
