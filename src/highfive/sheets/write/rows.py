"""Writing a sheet as CSV, with a row for each character."""

from highfive.rules.character import NUMBERS, Character, label
from highfive.rules.edition import Edition
from highfive.sheets.exact import roster
from highfive.sheets.guess import advice
from highfive.sheets.guess.meaning import lists
from highfive.sheets.sheet import Sheet
from highfive.sheets.write.text import stated_numbers
from highfive.spreadsheet import to_csv
from highfive.text import fold


def write_csv(sheet: Sheet, rules: str | None = None) -> str:
    """A row for each character. Descriptions, footnote marks and the file's notes are left out."""
    spellings: dict[str, str] = {}
    rows = [_row(character, sheet.rules, spellings) for character in sheet.characters]
    used = {heading for row in rows for heading in row}
    last = ["Attack trait", "Defense trait", "Initiative trait", *map(label, NUMBERS), "Notes"]
    order = ["Name", "Concept", *spellings.values(), *last]
    headings = [heading for heading in order if heading in used]
    table = [[*(row.get(key, "") for key in headings), rules or sheet.rules.name] for row in rows]
    return to_csv([*headings, "Rules"], table)


def _row(character: Character, rules: Edition, spellings: dict[str, str]) -> dict[str, str]:
    row = {
        "Name": character.name,
        "Concept": character.concept,
        "Notes": " / ".join(character.notes),
    }
    for trait in character.traits:
        rating = rules.format(trait.target)
        heading = trait.name if _is_clear(trait.name, rating) else f"{trait.name} trait"
        row[spellings.setdefault(fold(trait.name), heading)] = rating
    row |= {f"{role.title()} trait": name for role, name in character.uses.items()}
    row |= {label(field): str(value) for field, value in stated_numbers(character).items()}
    return {heading: cell for heading, cell in row.items() if cell}


def _is_clear(name: str, rating: str) -> bool:
    """Whether a heading is surely a trait's, even once the Rules column has been taken off."""
    for found in (roster.cell(name, rating), lists.read_pair(name, rating)[0]):
        if not found or (found.kind, found.key) != ("trait", name) or advice.label_for(found):
            return False
    return True
