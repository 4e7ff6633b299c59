"""Whether records make a game that can be played, and saving what can be of those that do not."""

from msgspec import structs

from highfive.game.records import Setup, Stored
from highfive.game.state import Game
from highfive.rules import settings
from highfive.rules.character import checked
from highfive.rules.edition import edition

Records = dict[str, Stored]
# These refer to characters, any of whom may have been lost.
_UNDER_WAY = ("battle", "call")


def check_playable(game: Game) -> None:
    """Raise ValueError or LookupError now if a server would later."""
    settings.apply({}, settings.as_keys(structs.asdict(game.rules)))
    for member in game.members():
        # Numbering a very long name can leave two spaces in it, which do no harm.
        sheet = member.sheet.replace(name=member.name.replace("  ", " "))
        if checked(sheet, game.rules) != sheet:
            raise ValueError(f"{member.sheet.name} has untidy text")
        if game.member(member.id) != member:
            raise ValueError(f"{member.sheet.name} is under another's id")
        game.status(member.id)
    if game.fight:
        game.fight.due()


def is_playable(records: Records) -> bool:
    try:
        check_playable(Game(records, {}))
    except (ValueError, LookupError):
        return False
    return True


def playable_part(records: Records) -> Records:
    """The rules and everyone who is whole, with no fight or call under way."""
    setup: Records = {key: record for key, record in records.items() if key == "setup"}
    if not is_playable(setup):
        setup = {"setup": Setup("Our campaign", edition())}
    by_owner: dict[str, Records] = {}
    for key, record in records.items():
        if key not in ("setup", *_UNDER_WAY):
            owner = key.partition(":")[2]
            by_owner.setdefault(owner, {})[key] = record
    kept = dict(setup)
    for owned in by_owner.values():
        if is_playable(setup | owned):
            kept |= owned
    return kept
