"""An adventure as one self-contained page to print: the GM's pages, and then cards to cut out."""

from base64 import b64encode
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from markupsafe import Markup

from highfive.adventures import numbering
from highfive.adventures.records import Adventure
from highfive.adventures.tables import die_for, numbered_rows
from highfive.photos import Picture
from highfive.printing.markdown import markdown
from highfive.rules.character import ROLES
from highfive.sheets.write.one_line import with_copies_counted
from highfive.templating import render
from highfive.wording.reference import credit


class PrintedCard(NamedTuple):
    text: str
    picture: Picture | None = None

    @property
    def picture_address(self) -> str:
        picture = self.picture
        return f"data:{picture.type};base64,{b64encode(picture.data).decode()}" if picture else ""


def print_adventure(adventure: Adventure, cards: Sequence[Sequence[PrintedCard]] = ()) -> str:
    """HTML that runs no script and fetches nothing, whatever the adventure's Markdown holds.

    `cards` are those of each encounter, for where they have pictures.
    """
    names = [each.name for each in adventure.encounters]
    cards = cards or [list(map(PrintedCard, each.cards)) for each in adventure.encounters]
    return render(
        "adventure.html",
        adventure=adventure,
        headings=numbering.headings(names),
        cards=_labelled(cards, numbering.numbers(names)),
        rules=adventure.rules,
        roles=ROLES,
        credit=credit(adventure.rules),
        prose=lambda text: Markup(markdown(breaks=False).render(text)),
        card=lambda text: Markup(markdown(breaks=True).render(text)),
        phrase=lambda text: Markup(markdown(breaks=False).renderInline(text)),
        counted=with_copies_counted,
        die_for=die_for,
        numbered_rows=numbered_rows,
    )


def _labelled(
    cards: Sequence[Sequence[PrintedCard]], numbers: Sequence[int | None]
) -> list[list[tuple[str, PrintedCard]]]:
    """Card 2.1 is the first of encounter 2. Where encounters get no number, cards count on."""
    running = count(1)
    return [
        [
            (f"{number}.{place}" if number else str(next(running)), card)
            for place, card in enumerate(of_one_encounter, 1)
        ]
        for number, of_one_encounter in zip(numbers, cards, strict=True)
    ]
