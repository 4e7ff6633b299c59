"""One HTML file that holds a variant's rules, odds, dice and sheet, and fetches nothing."""

import re
from base64 import b64encode
from hashlib import sha256

from markupsafe import Markup

from highfive import limits
from highfive.errors import LimitError
from highfive.odds import charts, worth
from highfive.printing.markdown import markdown
from highfive.printing.sheets import blank_sheet
from highfive.publishing import inlining
from highfive.publishing.roller import rolls_json
from highfive.rules import settings
from highfive.rules.edition import Edition, changes_of, edition, is_shipped
from highfive.rules.task import VERDICTS
from highfive.templating import render
from highfive.text import decode, fold, tidy
from highfive.wording.differences import differences
from highfive.wording.reference import credit, plain_reference, reference

_SCRIPT = "published/main.js"
_MOST_WORTHS = 6
_STYLES = ("base.css", "dice/dice.css", "dice/roller.css", "published/layout.css")


def publish(rules: Edition, text: str | bytes = "", *, author: str = "") -> str:
    """The page for some rules. `text` is the author's Markdown, or the bytes of a file of it."""
    author = tidy(author)
    if len(author) > limits.NAME:
        raise LimitError(f"The author's name is over {limits.NAME} letters. Shorten it.")
    keys = changes_of(rules)
    base = edition(keys["extends"])
    script = inlining.script(_SCRIPT)
    sheet, sheet_styles = blank_sheet(rules)
    shares = {target: rules.against(target).shares for target in rules.ladder}
    values = {
        "rules": rules,
        "base": None if is_shipped(rules) else base,
        "author": author,
        "text": _prose(text),
        "lesson": plain_reference(rules)[0].lines[:3],
        "rolls": rolls_json(rules, rules.ladder),
        "differences": differences(base, rules),
        "worth": worth.sentences(base, rules)[:_MOST_WORTHS],
        "reference": reference(rules),
        "shares": shares,
        "verdicts": [each for each in VERDICTS if any(row[each] for row in shares.values())],
        "sheet": _trusted(sheet),
        "file": settings.dump(keys),
        "file_name": re.sub(r"\W+", "-", fold(rules.name)).strip("-")[:60] or "house-rules",
        "credit": credit(rules),
        "styles": Markup(inlining.confined(sheet_styles, ".paper") + _styles()),
        "script": Markup(script),
        "script_hash": b64encode(sha256(script.encode()).digest()).decode(),
    }
    # The largest dice on the longest ladders leave no room for every chart.
    drawn = _charts(base, rules)
    for count in range(len(drawn), -1, -1):
        page = render("published/page.html", charts=drawn[:count], left_out=drawn[count:], **values)
        if len(page.encode()) <= limits.PUBLISHED_BYTES:
            return page
    raise LimitError(
        f"The page would be over the limit of {limits.PUBLISHED_BYTES:,} bytes. "
        "Shorten the text, or the longest lists in the house rules."
    )


def static_files() -> list[str]:
    """What `publish` reads of web/static."""
    return [*inlining.modules(_SCRIPT), *_STYLES]


def _styles() -> str:
    return "".join(map(inlining.source, _STYLES))


def _charts(base: Edition, rules: Edition) -> list[tuple[str, Markup]]:
    """Each with a word for its file's name, the most useful first."""
    chances = charts.ladder_chart(rules) if rules == base else charts.comparison_chart(base, rules)
    drawn = {
        "chances": chances,
        "results": charts.results_chart(rules),
        "values": charts.values_chart(rules),
    }
    return [(name, _trusted(svg)) for name, svg in drawn.items()]


def _trusted(markup: str) -> Markup:
    """What one of our own templates drew, and so has escaped."""
    return Markup(inlining.unindented(markup))


def _prose(text: str | bytes) -> Markup:
    """The author's Markdown as HTML, with its headings below the page's own."""
    typed = decode(text, keep_fences=True)[0].encode(errors="replace")
    _check_length(len(typed))
    parser = markdown(breaks=False)
    tokens = parser.parse(typed.decode())
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
    html = parser.renderer.render(tokens, parser.options, {})
    _check_length(len(html.encode()))
    return Markup(html)


def _check_length(size: int) -> None:
    if size > limits.PUBLISHED_TEXT_BYTES:
        raise LimitError(
            f"The text takes {size:,} bytes on the page, and the limit is "
            f"{limits.PUBLISHED_TEXT_BYTES:,}, or about 6,000 words. Shorten it."
        )
