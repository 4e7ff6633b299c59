"""`highfive serve`."""

from pathlib import Path

import click

from highfive.cli import options
from highfive.cli.table import data_folder
from highfive.errors import HighFiveError
from highfive.rules.edition import Edition


@click.command()
@click.argument("file", type=options.FILE, required=False)
@click.option(
    "--home", type=options.FILE, metavar="FOLDER", help="Serve every campaign in this folder."
)
@click.option("--host", default="0.0.0.0", metavar="H", help="Listen on one address only.")
@options.port(8555)
@click.option(
    "--url", metavar="URL", help="The address that players use, behind a tunnel or a proxy."
)
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--discord", is_flag=True, help="Run a Discord bot too.")
@options.rules
@options.json
def serve(
    file: Path | None,
    home: Path | None,
    host: str,
    port: int,
    url: str | None,
    no_browser: bool,
    discord: bool,
    rules: Edition | None,
    as_json: bool,
) -> None:
    """Run a live table for everyone's phones.

    Without FILE, it serves every campaign in your data folder, with a home page that lists them.
    FILE serves that one campaign alone, and makes it if it is new.

    \b
    Examples:
      highfive serve
      highfive serve pirates.highfive --rules five-by-five-2014
      highfive serve --url https://game.example.org
      highfive serve --discord
    """
    # Imported here so that `highfive --help` does not load the server.
    from highfive.cli import serving
    from highfive.cli.bot_token import find_token
    from highfive.cli.hosting import Bot
    from highfive.web.network import public_address

    if file and home:
        raise HighFiveError("FILE serves one campaign, and --home a folder of them. Drop one.")
    if discord and not Bot.is_installed():
        raise HighFiveError(
            "--discord needs the extra `discord`. In High Five's folder, run "
            '`make play ARGS=--discord`, or `pip install ".[discord]"`.'
        )
    bot = Bot(find_token()) if discord else None
    public = [public_address(url)] if url else []
    asked = serving.Serving(host, port, public, rules, bot, not no_browser, as_json)
    if file:
        serving.serve_file(file, asked)
    else:
        serving.serve_folder(home or data_folder(), asked)
