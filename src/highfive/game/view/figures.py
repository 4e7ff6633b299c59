"""Characters, as a view has them."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import asdict, replace

from highfive.game.prep import prepared
from highfive.game.records import Holding, Member, Tag
from highfive.game.state import Game, Seat
from highfive.game.view.shapes import (
    Figure,
    SheetView,
    TagView,
    ThingView,
)
from highfive.rules import advance
from highfive.rules.character import ROLES
from highfive.rules.edition import Edition
from highfive.rules.things import equipped
from highfive.sheets.things import things_in_note
from highfive.wording.tags import tag_effect


class Figures:
    """Makes figures, and keeps the parts that are slow to make."""

    def __init__(self) -> None:
        self._sheets: dict[str, SheetView] = {}
        self._things: dict[str, tuple[ThingView, ...]] = {}
        self._unseen: dict[str, Figure] = {}

    def forget(self, changed: Iterable[str], old: Game, new: Game) -> None:
        """Drop whatever was made from the records with these keys."""
        for key in changed:
            kind, _, who = key.partition(":")
            if kind in ("setup", "prep", "encounter"):
                self._unseen.clear()
            self._unseen.pop(who, None)
            for record in (old.records.get(key), new.records.get(key)):
                if isinstance(record, Holding):
                    self._things.pop(record.holder, None)
                    self._unseen.pop(record.holder, None)

    def things(self, game: Game, member: Member) -> tuple[ThingView, ...]:
        if member.id not in self._things:
            held = game.held_by(member.id)
            views = (
                ThingView(each.id, picture=each.picture, **asdict(each.thing)) for each in held
            )
            self._things[member.id] = tuple(views)
        return self._things[member.id]

    def unseen(self, game: Game, member: Member) -> Figure:
        """Someone who is hidden, for the GM. A long campaign has hundreds, who seldom change."""
        if member.id not in self._unseen:
            figure = self.for_the_gm(game, member, figure_of(game, member, None))
            figure.elsewhere = _is_from_elsewhere(game, member)
            self._unseen[member.id] = figure
        return self._unseen[member.id]

    def for_the_gm(self, game: Game, member: Member, figure: Figure) -> Figure:
        return replace(self.whole(game, member, figure), gm_note=game.gm_note(member.id))

    def whole(self, game: Game, member: Member, figure: Figure) -> Figure:
        """Someone as their player and the GM see them."""
        sheet = self._sheets.get(member.id)
        if sheet is None or sheet.revision != member.revision:
            sheet = self._sheets[member.id] = _sheet(member, game.rules)
        status, armed = game.status(member.id), equipped(member.sheet, game.things_of(member.id))
        return replace(
            figure,
            numberless=_is_numberless(game, member),
            things=self.things(game, member),
            weapon=None if armed.weapon == member.sheet.weapon else armed.weapon,
            armor=None if armed.armor == member.sheet.armor else armed.armor,
            health=status.health,
            full_health=member.sheet.full_health(game.rules),
            hidden=member.hidden,
            karma=status.karma,
            xp=status.xp,
            choice=status.choice.id if status.choice else None,
            sheet=sheet,
        )


def figure_of(game: Game, member: Member, controller: Seat | None) -> Figure:
    """Someone as everyone who knows of them sees them."""
    status, full = game.status(member.id), member.sheet.full_health(game.rules)
    figure = Figure(member.id, member.name, _condition(status.health, full), status.note)
    if member.naming and member.is_a_copy:
        figure.stem = member.naming.stem
    figure.tags = tuple(tag_view(tag, game.rules) for tag in status.tags)
    figure.portrait = member.portrait
    figure.player = controller.name if controller else None
    if member.hero and member.side != "heroes":
        figure.side = member.side
    if member.visibility != "open":
        # Whether a bystander has numbers would tell players that there is more to them.
        figure.numberless = member.side == "bystanders" and figure.condition == "unhurt"
        return figure
    return replace(
        figure,
        numberless=_is_numberless(game, member),
        health=status.health,
        full_health=full,
        concept=member.sheet.concept[:200] if member.hero and not controller else "",
        choosing=status.choice is not None,
    )


def _is_numberless(game: Game, member: Member) -> bool:
    """Someone with no numbers has the edition's health, once they are hurt or in a fight."""
    if member.hero or member.is_a_copy or member.sheet.has_numbers:
        return False
    fights = game.battle is not None and game.battle.index(member.id) is not None
    return not fights and game.status(member.id).health == game.rules.health


def _is_from_elsewhere(game: Game, member: Member) -> bool:
    """Whether someone who is hidden was met in another encounter, or waits for one."""
    now = prepared.current(game)
    if member.is_a_copy or (now and now.brought and member.id in now.brought.values()):
        return False
    if member.met:
        return member.met.encounter != (now.id if now else None)
    return bool(member.planned_as)


def tag_view(tag: Tag, rules: Edition) -> TagView:
    effect = tag_effect(tag.rungs, tag.skips, tag.lasts, rules)
    return TagView(tag.name, effect, tag.rungs, tag.skips, tag.lasts)


def _condition(health: int, full: int) -> Literal["unhurt", "hurt", "out"]:
    if health == 0:
        return "out"
    return "hurt" if health < full else "unhurt"


def _sheet(member: Member, rules: Edition) -> SheetView:
    character, prices = member.sheet, advance.prices(rules, member.sheet)
    used = {role: character.fight_trait(role) for role in ROLES}
    return SheetView(
        member.revision,
        character,
        {role: trait.name if trait else None for role, trait in used.items()},
        [prices[trait.name] for trait in character.traits],
        prices.get(advance.HIT_POINTS) if rules.hit_points else None,
        tuple(filter(things_in_note, character.notes)),
    )
