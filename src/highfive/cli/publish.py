"""`highfive rules publish`."""

from functools import partial
from pathlib import Path

import click

from highfive import limits
from highfive.cli import options, output
from highfive.errors import HighFiveError
from highfive.rules.edition import Edition
from highfive.text import decode, parsed_file


@click.command()
@click.argument("named", type=options.RulesType(), required=False, metavar="RULES")
@click.option("--text", type=options.FILE, metavar="FILE", help="Your own words, in Markdown.")
@click.option("--author", default="", metavar="NAME", help="Whom to credit for the variant.")
@options.out
@options.force
@options.rules
@options.json
def publish(
    named: Edition | None,
    text: Path | None,
    author: str,
    out: Path | None,
    force: bool,
    rules: Edition | None,
    as_json: bool,
) -> None:
    """Write house rules as one web page, with dice that readers can try.

    RULES is a house-rules file or an edition. The page fetches nothing, so it can go on any blog.

    \b
    Examples:
      highfive rules publish high-five --author "Ann Example" -o high-five.html
    """
    from highfive.publishing import page  # It is slow to import.

    chosen = named or rules
    if chosen is None:
        raise HighFiveError("Name the rules to publish: a house-rules file, or an edition.")
    html = page.publish(chosen, _read(text) if text else "", author=author)
    output.deliver_page(html, out, force, as_json)


def _read(path: Path) -> str:
    text, notice = parsed_file(path, limits.SHEET_BYTES, partial(decode, keep_fences=True))
    output.notices([notice] if notice else [])
    return text
