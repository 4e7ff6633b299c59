"""The options of whoever plays characters. Each is sure to be accepted as it stands."""

from collections.abc import Iterator
from typing import Any, get_args

from highfive import limits
from highfive.game.actions import arrivals, calls, characters, fights, rolls, seats
from highfive.game.actions.helping import Heal, Help
from highfive.game.cast import roster
from highfive.game.fight import turns
from highfive.game.records import Battle, Member
from highfive.game.rolls.fight_steps import ROLE_FOR
from highfive.game.state import SCREEN, Game, Seat
from highfive.game.view.options.option import as_task, offer, throwing
from highfive.game.view.options.running import running_options
from highfive.game.view.shapes import Option
from highfive.rules import advance
from highfive.rules.copies import crowd
from highfive.rules.fight import Fight, Step
from highfive.wording import options as labels


def options_of(game: Game, seat: Seat) -> list[Option]:
    """What a seat may do now. The options that play is waiting for come first."""
    if seat.id == SCREEN:
        return []
    own = _Options(game, seat)
    found = [*own.karma(), *own.answers(), *own.fight()]
    if seat.player:
        found += own.playing_a_hero()
    if game.runs_the_table(seat):
        found += running_options(game, seat)
    return sorted(found, key=lambda option: not option.due)


class _Options:
    def __init__(self, game: Game, seat: Seat) -> None:
        self.game, self.seat = game, seat
        if seat.gm:
            self.actors = [member for member in game.members() if not member.hidden]
        else:
            self.actors = game.run_by(seat)

    def is_theirs(self, who: str | None) -> bool:
        """Whether play waits on this seat for someone. The GM may also stand in for a player."""
        controller = self.game.controllers().get(who or "")
        return self.seat.gm if controller is None else controller.id == self.seat.id

    def karma(self) -> Iterator[Option]:
        for member in self.actors:
            status = self.game.status(member.id)
            if status.choice is None:
                continue
            due, fields = self.is_theirs(member.id), {"who": member.id, "choice": status.choice.id}
            if status.karma:
                reroll = offer(labels.reroll(status.karma), rolls.SpendKarma, due, **fields)
                yield throwing(reroll, "task")
            yield offer(labels.LET_IT_STAND, rolls.SpendKarma, due, reroll=False, **fields)

    def answers(self) -> Iterator[Option]:
        call = self.game.call
        if call is None:
            return
        free = {member.id for member in self.actors if not self.game.holds_up_fight(member)}
        for index in self.game.unanswered(call):
            ask = call.asks[index]
            if ask.who in free or (ask.who is None and self.seat.gm):
                due = self.is_theirs(ask.who)
                option = offer(labels.roll(ask.trait), calls.Answer, due, call=call.id, who=ask.who)
                rungs = ask.steps + (self.game.status(ask.who).tag_rungs if ask.who else 0)
                yield as_task(option, ask.trait, ask.rating, rungs)

    def fight(self) -> Iterator[Option]:
        battle, fight = self.game.battle, self.game.fight
        if not (battle and fight):
            return
        places = {who: at for at, who in enumerate(battle.ids) if at not in battle.gone}
        paused, steps_offered = turns.paused_by(self.game), 0
        for member in self.actors:
            if not self.game.status(member.id).health or member.side == "bystanders":
                continue
            if member.id not in places:
                yield offer(labels.JOIN_FIGHT, fights.JoinFight, who=member.id)
                continue
            # A crowd against a crowd has thousands of attacks. The rest come up as these are made.
            room = steps_offered < limits.OPTIONS
            if room and not paused and not self.game.holds_up_fight(member):
                steps = fight.legal_steps(places[member.id])
                steps_offered += len(steps)
                yield from self._steps(battle, fight, member, steps)
            yield offer(labels.FLEE, fights.Flee, who=member.id)
        if turns.may_retreat(self.game, self.seat, "heroes"):
            yield offer(labels.RETREAT["heroes"], fights.Retreat)

    def _steps(
        self, battle: Battle, fight: Fight, member: Member, steps: list[Step]
    ) -> Iterator[Option]:
        theirs, fields = self.is_theirs(member.id), {"who": member.id, "round": fight.round}
        status = self.game.status(member.id)
        for step in steps:
            if step.kind == "attack" and status.loses_turns_to:
                break
            due = theirs and battle.aimed in (None, step)
            other = "" if step.against is None else fight.fighters[step.against].name
            label = labels.fight_step(step.kind, other)
            if step.kind == "attack" and step.against is not None:
                option = offer(
                    label, fights.Attack, due, against=battle.ids[step.against], **fields
                )
            else:
                option = offer(label, fights.FightRoll, due, step=step.kind, **fields)
            if step.kind == "damage":
                yield throwing(option, "damage")
            else:
                usual = member.sheet.fight_trait(ROLE_FOR[step.kind])
                yield as_task(option, usual.name if usual else "", step.target, status.tag_rungs)
        if steps and (kind := steps[0].kind) != "damage":
            due = theirs and battle.aimed is None
            yield offer(labels.SKIP[kind], fights.Skip, due, step=kind, **fields)

    def playing_a_hero(self) -> Iterator[Option]:
        for member in self.actors:
            if not self.game.holds_up_fight(member):
                yield from _trait_rolls(member, self.game.status(member.id).tag_rungs)
                yield from self._helping_and_healing(member)
            yield from self._raises(member)
        free = self.game.free_heroes()
        for hero in free:
            yield offer(labels.take_hero(hero.name), seats.TakeHero, hero=hero.id)
        if self.game.runs_the_table(self.seat) and len(free) > 1:
            yield offer(labels.TAKE_PARTY, seats.TakeParty)
        if not self.actors:
            yield from self._other_seats()
        if not roster.no_room(self.game, self.seat, "hero"):
            for genre in get_args(arrivals.Genre):
                yield offer(labels.RANDOM_HERO[genre], arrivals.RandomHero, genre=genre)

    def _other_seats(self) -> Iterator[Option]:
        if wanted := self.game.asked_for(self.seat):
            yield offer(
                labels.not_my_seat(wanted.name), seats.AskForSeat, seat=wanted.id, withdraw=True
            )
            return
        for other in self.game.players():
            if other.id == self.seat.id or self.game.asked_for(other):
                continue
            label = labels.ask_for_seat(other.name)
            if not self.game.running.grants_seats:
                theirs = self.game.run_by(other)
                if not theirs:
                    continue
                if any(member.id in self.seat.swapped_out for member in theirs):
                    label = labels.take_back(crowd(theirs), other.name)
            yield offer(label, seats.AskForSeat, seat=other.id)

    def _helping_and_healing(self, member: Member) -> Iterator[Option]:
        """For those on the same side who are here. The actions themselves take anyone."""
        game, fields = self.game, {"who": member.id}
        if not turns.can_spend_a_moment(game, member):
            return
        rungs = game.status(member.id).tag_rungs
        for other in game.here_on(member.side):
            if not turns.can_reach(game, member, other):
                continue
            if turns.is_hurt(game, other):
                option = offer(labels.heal(other.name), Heal, whom=other.id, **fields)
                yield throwing(as_task(option, "", 0, rungs), "task", "healing")
            if turns.could_use_help(game, member, other):
                yield offer(labels.help_for(other.name), Help, whom=other.id, **fields)

    def _raises(self, member: Member) -> Iterator[Option]:
        xp = self.game.status(member.id).xp
        if not xp:
            return
        for trait, price in advance.prices(self.game.rules, member.sheet).items():
            if price is not None and price <= xp:
                fields: dict[str, Any] = {"who": member.id, "trait": trait, "price": price}
                yield offer(labels.raise_trait(trait, price), characters.RaiseTrait, **fields)


def _trait_rolls(member: Member, rungs: int) -> Iterator[Option]:
    for trait in member.sheet.traits:
        option = offer(labels.roll(trait.name), rolls.FreeRoll, who=member.id, trait=trait.name)
        yield as_task(option, trait.name, trait.target, rungs)
    label = labels.ANYTHING_ELSE
    yield as_task(offer(label, rolls.FreeRoll, who=member.id, label=label), "", 0, rungs)
