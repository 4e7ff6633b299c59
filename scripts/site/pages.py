"""The site's HTML: a blank for each page, and the front page with its table of verdicts."""

from typing import NamedTuple

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, StrictUndefined

from highfive import edition
from highfive.publishing.roller import rolls_json
from highfive.rules.edition import Edition
from highfive.wording.reference import plain_reference
from scripts.site.packages import ROOT

_TABLE = ("ui/page.css", "dice/dice.css", "table/table.css", "table/story.css")
_MOST_STARS = 5


class Page(NamedTuple):
    name: str
    """That of its file, and of its script's folder."""
    look: str
    """The class of its body."""
    styles: tuple[str, ...]
    title: str = "High Five"


_FROM_THE_FRONT = (
    Page("home", "home", (*_TABLE, "home/layout.css")),
    Page("gm", "gm", (*_TABLE, "gm/layout.css")),
    Page("player", "player", (*_TABLE, "player/layout.css")),
    Page("hero", "player", (*_TABLE, "player/layout.css", "hero/layout.css")),
)
_OTHERS = (
    Page("screen", "screen", (*_TABLE, "screen/layout.css")),
    Page("paper", "paper", _TABLE),
    Page("lab", "", ("lab/lab.css",), "The odds lab · High Five"),
)


def render_all(static: str, program: str) -> dict[str, str]:
    """Each page by its file's name. `static` is the folder of scripts and styles."""
    loader = ChoiceLoader([FileSystemLoader(ROOT / "site/templates"), PackageLoader("highfive")])
    templates = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    templates.globals |= {"static": static, "program": program}
    blank, front = templates.get_template("page.html"), templates.get_template("front.html")
    files = {f"{page.name}.html": blank.render(page=page) for page in _FROM_THE_FRONT + _OTHERS}
    return files | {"index.html": front.render(_roller(edition()), pages=_FROM_THE_FRONT)}


def _roller(rules: Edition) -> dict[str, object]:
    """The lesson, and the rolls to try."""
    targets = [target for target in rules.ladder if target >= 0][: _MOST_STARS + 1]
    return {"lesson": plain_reference(rules)[0].lines[:3], "rolls": rolls_json(rules, targets)}
