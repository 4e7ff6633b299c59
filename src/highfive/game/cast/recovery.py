"""Someone who was out, and is no hero, coming back."""

from collections.abc import Sequence

from highfive.game.draft import GameDraft
from highfive.game.fight import combat
from highfive.game.records import Member
from highfive.rules.names import some_names
from highfive.text import listed, quote


def heal_fully(game: GameDraft, member: Member, always_tell: bool = False) -> None:
    """Whoever was out starts afresh, less the note and tags of their fall. Heroes keep theirs."""
    status = game.status(member.id)
    combat.set_health(game, member, member.sheet.full_health(game.rules))
    if status.health or member.hero:
        return
    game.update(member.id, note="", tags=())
    cleared = [f"the note {quote(status.note)}"] if status.note else []
    cleared += [f"the tag {quote(tag.name)}" for tag in status.tags]
    if cleared or always_tell:
        without = f", without {listed(cleared, 'or')}" if cleared else ""
        game.notices.append(f"{member.name} was out, and comes back at full health{without}.")


def warn_of_the_fallen(game: GameDraft, arriving: Sequence[Member]) -> None:
    """Bringing someone in heals nobody, as it may be their body that is wanted."""
    if fallen := [member for member in arriving if not game.status(member.id).health]:
        game.notices.append(f"Still out: {some_names(fallen)}. Heal them, if they are to fight.")
