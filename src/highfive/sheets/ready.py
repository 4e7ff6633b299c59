"""The parties that come with High Five. Rated in stars, they fit every edition."""

from pathlib import Path

from highfive.errors import SheetError
from highfive.rules.edition import Edition
from highfive.sheets.generate import GENRES
from highfive.sheets.read import read_sheet
from highfive.sheets.sheet import Sheet
from highfive.text import listed, quote

PARTIES = tuple(f"{genre}-{side}" for genre in GENRES for side in ("heroes", "foes"))


def party_file(name: str) -> Path:
    if name not in PARTIES:
        raise SheetError(f"There is no party {quote(name)}. Pick {listed(PARTIES, 'or')}.")
    return Path(__file__).parent / "parties" / f"{name}.txt"


def ready_party(name: str, rules: Edition | None = None) -> Sheet:
    return read_sheet(party_file(name), rules)
