"""A character on one line, as foes are usually written. It has no room for traits' descriptions."""

from collections.abc import Iterator, Sequence

from highfive.rules.character import Character, label
from highfive.rules.copies import runs_of_copies
from highfive.rules.edition import Edition
from highfive.sheets.write.text import stated_numbers


def with_copies_counted(characters: Sequence[Character]) -> Iterator[tuple[Character, int]]:
    """`Goon 1` and `Goon 2` as `Goon` and 2, if nothing but their numbers differs."""
    for name, places in runs_of_copies(characters):
        copies = [characters[place] for place in places]
        numbered = [f"{name} {number}" for number in range(1, len(copies) + 1)]
        if [copy.name for copy in copies] == numbered:
            yield copies[0].replace(name=name), len(copies)
        else:
            yield from ((copy, 1) for copy in copies)


def one_line(character: Character, rules: Edition, copies: int = 1, mark: str = "") -> str:
    """`Goon x3: Attack ★, Health 2`. `mark` follows the name and the count."""
    said = [f"{trait.name} {rules.format(trait.target)}" for trait in character.traits]
    said += [f"{role.title()}: {name}" for role, name in character.uses.items()]
    said += [f"{label(field)} {value}" for field, value in stated_numbers(character).items()]
    if character.concept:
        said.append(f"Concept: {character.concept}")
    count = f" x{copies}" if copies > 1 else ""
    line = f"{character.name}{count}{mark}"
    if said:
        line += f": {', '.join(said)}"
    return ". ".join([line, *character.notes])


def cast_lines(characters: Sequence[Character], rules: Edition) -> list[str]:
    """A line for each character, or for each run of copies."""
    return [one_line(model, rules, copies) for model, copies in with_copies_counted(characters)]
