"""The site's HTML: a blank for each page, and the front page with its table of verdicts."""

import json
from typing import NamedTuple

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, StrictUndefined

from highfive import edition, wording
from highfive.facts.rolls import verdict_of
from highfive.rules.edition import Edition
from highfive.wording.facts import VERDICTS
from highfive.wording.reference import plain_reference
from scripts.site.packages import ROOT

_TABLE = ("ui/page.css", "dice/dice.css", "table/table.css", "table/story.css")
_USUAL_STARS = "★★★"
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
    """The lesson, and the rolls as static/dice/roller.js reads them."""
    targets = [target for target in rules.ladder if target >= 0][: _MOST_STARS + 1]
    rolls = {
        "counts": rules.die.counts,
        "sign": wording.sign(rules.task().resolve(1, 1)),
        "verdicts": VERDICTS,
        "ratings": [_rating(rules, target) for target in targets],
        "usual": targets.index(rules.task(_USUAL_STARS).target),
    }
    return {
        "lesson": plain_reference(rules)[0].lines[:3],
        "rolls": json.dumps(rolls, ensure_ascii=False, separators=(",", ":")),
    }


def _rating(rules: Edition, target: int) -> dict[str, object]:
    task, faces = rules.task_at(target), rules.die.faces

    def reading(first: int, second: int) -> tuple[int, str, bool, str, str]:
        roll = task.resolve(first, second)
        why = f"{wording.arithmetic(roll)}: {wording.reason(roll)}. "
        return roll.value, wording.comparison(roll), roll.by_doubles, verdict_of(roll), why

    return {
        "label": wording.rung(rules, target),
        "aim": f"{wording.aim(target)}, a {wording.percent(task.chance, 0)} chance",
        "readings": [[reading(first, second) for second in faces] for first in faces],
    }
