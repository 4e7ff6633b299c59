"""Ways for the table to say yes: tags, harm and healing, and changing sides."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from highfive import limits
from highfive.errors import IllegalError
from highfive.facts.cast import HealthChanged, SideChanged, Tagged
from highfive.fields import about
from highfive.game import records, tags
from highfive.game.actions.base import (
    Action,
    Label,
    Rating,
    Rungs,
    Several,
    SharedAction,
    Someone,
)
from highfive.game.draft import GameDraft
from highfive.game.errors import ForbiddenError, StaleError
from highfive.game.fight import combat
from highfive.game.records import Member, TableSide, as_named
from highfive.rules import names
from highfive.rules.character import check_name
from highfive.rules.plain_dice import PlainDice
from highfive.text import fold, quote, tidy

Turns = Annotated[int, Meta(ge=1, le=limits.TAG_TURNS)]


class PutTag(Action, kw_only=True, tag="tag"):
    """Put a word on someone. A player's tag has an effect only on their own characters."""

    who: Someone
    name: Label
    steps: Rungs = 0
    skips: Annotated[bool, about("Whether it costs them their turns.")] = False
    lasts: Annotated[
        Literal["roll"] | Turns | None,
        about(
            "For their next task roll, for so many of their own turns, or else until it is removed."
        ),
    ] = None

    def run(self, game: GameDraft) -> None:
        member, name = game.find(self.who), check_name(self.name, "The tag")
        by_player = not game.runs_the_table(game.seat)
        if by_player and (self.steps or self.skips) and member not in game.run_by(game.seat):
            raise ForbiddenError("A player's tag on someone else is only a word. Ask the GM.")
        for old in game.status(member.id).tags:
            if fold(old.name) == fold(name):
                _check_may_remove(game, member, old)
        tags.put(game, member, records.Tag(name, self.steps, self.skips, self.lasts, by_player))
        by = "" if game.seat.gm else game.seat.name
        game.tell(Tagged(member.who, name, self.steps, self.skips, self.lasts, by))


class Untag(Action, kw_only=True):
    """Take a tag off someone. A player can take off only what players put on."""

    who: Someone
    name: Label

    def run(self, game: GameDraft) -> None:
        member = game.find(self.who)
        tag = names.find(self.name, game.status(member.id).tags)
        if tag is None:
            raise StaleError(f"{member.name} has no tag {quote(self.name)} now.")
        _check_may_remove(game, member, tag)
        tags.remove(game, member, [tag])


def _check_may_remove(game: GameDraft, member: Member, tag: records.Tag) -> None:
    if not (game.runs_the_table(game.seat) or tag.by_player):
        raise ForbiddenError(f"The GM made {member.name} {tag.name}. Ask the GM to change that.")


class HealthAction(SharedAction, kw_only=True):
    who: Several
    amount: Annotated[
        Annotated[int, Meta(ge=1, le=limits.HEALTH)] | Rating,
        about("A number, or dice such as d6, which are thrown once for all."),
    ]

    def _amount(self, game: GameDraft) -> tuple[int, str]:
        """How much, and the dice that said so."""
        typed = tidy(str(self.amount))
        if typed.isascii() and typed.isdecimal() and 0 < int(typed) <= limits.HEALTH:
            return int(typed), ""
        dice = PlainDice.parse(typed)
        return max(dice.throw(game.dice).total, 0), str(dice)


class Harm(HealthAction, kw_only=True):
    """Take health from several at once. Armor does not count."""

    def run(self, game: GameDraft) -> None:
        members = game.find_some(self.who)
        amount, dice = self._amount(game)
        out = [member for member in members if 0 < game.status(member.id).health <= amount]
        game.tell(HealthChanged(as_named(members), amount, out=as_named(out), dice=dice))
        for member in members:
            game.update(member.id, health=max(game.status(member.id).health - amount, 0))


class Restore(HealthAction, kw_only=True):
    """Give health to several at once, up to full health."""

    def run(self, game: GameDraft) -> None:
        members = game.find_some(self.who)
        amount, dice = self._amount(game)
        gains = {member.id: game.healing_gain(member, amount) for member in members}
        for gain in sorted(set(gains.values()), reverse=True):
            alike = as_named(member for member in members if gains[member.id] == gain)
            game.tell(HealthChanged(alike, gain, healed=True, dice=dice if gain == amount else ""))
        for member in members:
            combat.set_health(game, member, game.status(member.id).health + gains[member.id])


class ChangeSide(SharedAction, kw_only=True):
    """Move characters to the heroes' side, to the foes', or out of the way as bystanders."""

    who: Several
    side: TableSide
    open: Annotated[
        bool | None,
        about("Whether players know their numbers. If left out, they know heroes' and allies'."),
    ] = None

    def run(self, game: GameDraft) -> None:
        members = game.find_some(self.who)
        moved = [self._moved(member) for member in members]
        if moved == members:
            raise IllegalError("They are on that side already.")
        game.tell(SideChanged(as_named(moved), self.side))
        for member in moved:
            game.put(f"member:{member.id}", member)
            combat.take_side(game, member)

    def _moved(self, member: Member) -> Member:
        known = self.side == "heroes" if self.open is None else self.open
        return replace(member, side=self.side, open=member.hero or known)
