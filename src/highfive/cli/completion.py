"""`highfive completion`."""

import click
from click.shell_completion import get_completion_class

from highfive.cli import options, output


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@options.rules
@options.json
@click.pass_context
def completion(ctx: click.Context, shell: str, rules: object, as_json: bool) -> None:
    """Print the script that makes Tab complete commands, options and editions.

    Load it from your shell's start-up file: eval "$(highfive completion bash)".

    \b
    Examples:
      highfive completion zsh
    """
    completer = get_completion_class(shell)
    assert completer
    script = completer(ctx.find_root().command, {}, "highfive", "_HIGHFIVE_COMPLETE").source()
    if as_json:
        output.show_json({"script": script})
    else:
        output.say(script)
