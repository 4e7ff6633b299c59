"""An adventure as one self-contained page to print: the GM's pages, and then cards to cut out."""

from functools import cache

from markdown_it import MarkdownIt
from markupsafe import Markup

from highfive.adventures.records import Adventure
from highfive.adventures.tables import die_for, numbered_rows
from highfive.rules.character import ROLES
from highfive.sheets.write.one_line import with_copies_counted
from highfive.templating import render
from highfive.wording.reference import credit


def print_adventure(adventure: Adventure) -> str:
    """HTML that runs no script and fetches nothing, whatever the adventure's Markdown holds."""
    return render(
        "adventure.html",
        adventure=adventure,
        rules=adventure.rules,
        roles=ROLES,
        credit=credit(adventure.rules),
        prose=lambda text: Markup(_markdown(breaks=False).render(text)),
        card=lambda text: Markup(_markdown(breaks=True).render(text)),
        phrase=lambda text: Markup(_markdown(breaks=False).renderInline(text)),
        counted=with_copies_counted,
        die_for=die_for,
        numbered_rows=numbered_rows,
    )


@cache
def _markdown(breaks: bool) -> MarkdownIt:
    """Markdown that leaves HTML, links and pictures as the text that was typed."""
    parser = MarkdownIt("commonmark", {"html": False, "breaks": breaks})
    parser.enable(["table", "strikethrough"])
    return parser.disable(["link", "image", "autolink", "reference"])
