"""Rolling on a random table, with the dice and the other tables that its row calls for."""

import re

from msgspec.structs import replace

from highfive import limits
from highfive.adventures.records import RandomTable
from highfive.adventures.table_calls import LINK, Place, Tables, says_no_repeats
from highfive.errors import HighFiveError, LimitError
from highfive.facts.story import DiceThrown, InnerThrow
from highfive.game.draft import GameDraft
from highfive.game.prep import prepared
from highfive.game.prep.records import PreparedEncounter
from highfive.rules.plain_dice import IN_TEXT, PlainDice
from highfive.text import shortened

# These say what to roll later, or are no dice: `a d20 save`, `(d4 damage)` and `Room D4`.
_ONLY_MENTIONED = (
    rf"\ban? {IN_TEXT}|\((?:\w+ )?{IN_TEXT} \w+\)|\(\w+ {IN_TEXT}\)|(?<=\w )(?-i:D)\d+\b"
)


def roll_on(
    game: GameDraft, home: PreparedEncounter, table: RandomTable, no_repeats: bool
) -> DiceThrown:
    drawing = _Drawing(game, prepared.encounters(game, home.adventure))
    place = Place(drawing.encounters.index(home), table)
    face = drawing.face_on(place, no_repeats)
    row = shortened(drawing.result([place], face), limits.TEXT)
    die, within = f"d{len(table.rows)}", tuple(drawing.throws)
    return DiceThrown(game.seat.name, die, (face,), face, table.name, row, within=within)


def _requests(table_names: list[str]) -> re.Pattern[str]:
    """What a row may ask for: one of these tables in words, a link, or dice."""
    names = "|".join(map(re.escape, table_names)) or "(?!)"
    return re.compile(
        rf"(?:\broll (?:{IN_TEXT} )?on (?:the )?(?:\[\[(?P<linked>{names})\]\]|"
        rf"(?P<named>{names})(?!\w))(?: table\b)?(?: \({IN_TEXT}\))?)"
        rf"|(?P<link>{LINK.pattern})|(?P<words>{_ONLY_MENTIONED})"
        rf"|(?:\broll )?(?P<dice>{IN_TEXT})(?: ?[x×*] ?(?P<times>\d{{1,4}})\b)?",
        re.IGNORECASE,
    )


class _Drawing:
    def __init__(self, game: GameDraft, encounters: list[PreparedEncounter]) -> None:
        self.encounters = encounters
        self.throws: list[InnerThrow] = []
        self._game, self._tables = game, Tables([each.plan for each in encounters])

    def face_on(self, place: Place, no_repeats: bool = False) -> int:
        table, dice = place.table, self._game.dice
        if not (no_repeats or says_no_repeats(table)):
            return dice.below(len(table.rows)) + 1
        home = self.encounters[place.encounter]
        drawn = home.drawn.get(table.name, ())
        if set(table.rows) <= set(drawn):
            drawn = ()
            self._game.notices.append(f"All of {table.name} had come up, so it starts again.")
        left = [face for face, row in enumerate(table.rows, 1) if row not in drawn]
        face = left[dice.below(len(left))]
        home = replace(home, drawn=home.drawn | {table.name: (*drawn, table.rows[face - 1])})
        self.encounters[place.encounter] = home
        self._game.put(f"encounter:{home.id}", home)
        return face

    def result(self, path: list[Place], face: int) -> str:
        """A row of the last of these tables, each of which was called by the one before."""
        return self._filled(path[-1].table.rows[face - 1], path)

    def _filled(self, text: str, path: list[Place]) -> str:
        requests = _requests(self._tables.names_in(text))
        return requests.sub(lambda found: self._answer(found, path), text)

    def _answer(self, found: re.Match[str], path: list[Place]) -> str:
        if found["words"]:
            return found[0]
        if found["dice"]:
            return self._thrown(found["dice"], int(found["times"] or 1)) or found[0]
        name = found["linked"] or found["named"] or found["link"][2:-2]
        place = self._tables.find(name, path[-1].encounter)
        if place is None:  # It is a link to something else, or dice as `[[2d6]]`.
            return self._filled(name, path)
        # Links were checked when they were saved, but words such as `Roll on this` were not.
        if place in path or len(path) == limits.TABLE_DEPTH:
            return LINK.sub(r"\1", found[0])
        face = self.face_on(place)
        self._note(InnerThrow(f"d{len(place.table.rows)}", face, place.table.name))
        return self.result([*path, place], face).removesuffix(".")

    def _thrown(self, typed: str, times: int) -> str | None:
        try:
            dice = PlainDice.parse(typed)
        except HighFiveError:
            return None
        total = dice.throw(self._game.dice).total
        self._note(InnerThrow(str(dice), total))
        return str(total * times)

    def _note(self, throw: InnerThrow) -> None:
        self.throws.append(throw)
        if len(self.throws) > limits.THROWS_IN_A_ROW:
            raise LimitError(
                f"That row calls for over {limits.THROWS_IN_A_ROW} throws. Give it fewer."
            )
