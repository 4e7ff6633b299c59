"""The options of whoever runs the table."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import asdict, replace

from highfive import limits
from highfive.game import cards
from highfive.game.actions import calls, characters, encounters, fights, rolls, seats, story, things
from highfive.game.cast import roster
from highfive.game.fight import turns
from highfive.game.prep import prepared, progress, staging
from highfive.game.prep.records import PreparedEncounter
from highfive.game.records import Battle, Showing
from highfive.game.state import GM, Game, Seat
from highfive.game.view.options.onward import with_the_way_onward
from highfive.game.view.options.option import as_task, offer
from highfive.game.view.shapes import Option
from highfive.odds.sizing import DIFFICULTIES
from highfive.rules.copies import crowd
from highfive.rules.fight import SIDES
from highfive.wording import options as labels
from highfive.wording.things import so_many


def running_options(game: Game, seat: Seat) -> list[Option]:
    options = list(_all_that_is_on_offer(game, seat))
    return with_the_way_onward(game, options) if seat.player and not game.battle else options


def _all_that_is_on_offer(game: Game, seat: Seat) -> Iterator[Option]:
    if game.battle:
        yield from _running_the_fight(game, seat, game.battle)
    else:
        yield from _starting_a_fight(game, seat)
    yield from _the_adventure(game, seat)
    if call := game.call:
        rest = [game.member(call.asks[index].who) for index in game.unanswered(call)]
        if rest and not any(member and game.holds_up_fight(member) for member in rest):
            label = labels.roll_the_rest(game.throws_real_dice(seat))
            yield offer(label, calls.EndCall, call=call.id, roll_rest=True)
        yield offer(labels.END_CALL, calls.EndCall, call=call.id)
    if game.on_display:
        yield offer(labels.CLEAR_CARD, story.ClearCard)
    if stakes := game.stakes:
        yield offer(labels.end_scene(stakes.scene.over), rolls.EndScene, scene=stakes.id)
    if any(game.status(h.id).health < h.sheet.full_health(game.rules) for h in game.heroes()):
        yield offer(labels.HEAL_ALL, characters.HealAll)
    if game.running.players_rule:
        yield offer(labels.DRAW_PROMPT, encounters.DrawPrompt)
    if seat.gm:
        yield from _seat_requests(game)
        yield from _cards_to_pass_on(game)
        yield as_task(offer(labels.roll(""), rolls.FreeRoll), trait="", rating=0)


def _seat_requests(game: Game) -> Iterator[Option]:
    for player in game.players():
        if wanted := game.asked_for(player):
            answer = partial(offer, seat=player.id)
            yield answer(
                labels.grant_seat(player.name, wanted.name), seats.GrantSeat, True, grant=True
            )
            yield answer(
                labels.share_seat(wanted.name), seats.GrantSeat, True, grant=True, keep_old=True
            )
            yield answer(
                labels.refuse_seat(player.name, wanted.name), seats.GrantSeat, True, grant=False
            )


def _cards_to_pass_on(game: Game) -> Iterator[Option]:
    with_cards = {hero for showing in game.all_of(Showing) for hero in showing.heroes}
    for player in game.players():
        if with_cards.isdisjoint(player.characters):
            continue
        if left := cards.left_with_heroes(game, player):
            undecided = any(card.id not in player.withheld for card in left)
            label = labels.pass_cards(len(left), player.name)
            readers = cards.private_readers(game, game.seats[GM])
            details = (labels.card_to_pass(card.text, readers.get(card.id, [])) for card in left)
            passing = offer(label, story.PassCards, undecided, seat=player.id)
            yield replace(passing, details=tuple(details))
            if undecided:
                yield offer(labels.WITHHOLD_CARDS, seats.WithholdCards, True, seat=player.id)


def _the_adventure(game: Game, seat: Seat) -> Iterator[Option]:
    """The next steps of the adventure. A player's labels do not name an encounter."""
    if card := prepared.next_card(game):
        yield offer(labels.NEXT_CARD, encounters.NextCard, card=card.id)
    current = prepared.current(game)
    if seat.player and encounters.unread_notes(game):
        yield offer(labels.READ_NOTES, encounters.ReadNotes)
    if waiting := staging.reinforcements(game):
        yield offer(labels.reinforce(crowd(waiting) if seat.gm else ""), encounters.Reinforce)
    tables = current.plan.tables if current else ()
    if current and seat.player:  # The GM's screen has a button beside each list instead.
        tables = encounters.tables_for(game, seat, current)
    for name in dict.fromkeys(table.name for table in tables if table.rows):
        yield offer(labels.roll_table(name), encounters.RollTable, table=name)
    if current and seat.player and not game.battle:
        yield from _loot_to_take(game, seat, current)
    if not game.battle:
        yield from _moving_on(game, seat)


def _moving_on(game: Game, seat: Seat) -> Iterator[Option]:
    if ending := progress.at_its_end(game):
        yield offer(labels.FINISH_ADVENTURE, encounters.FinishAdventure, adventure=ending.id)
        return
    upcoming = progress.upcoming(game)
    if upcoming is None:
        return
    if seat.gm:
        label = labels.start_encounter(upcoming.name)
        yield offer(label, encounters.StartEncounter, encounter=upcoming.id)
        return
    current = prepared.current(game)
    latest = current.adventure if current else prepared.state(game).finished
    label = labels.BEGIN_ADVENTURE
    if latest:
        label = labels.NEXT_ENCOUNTER if latest == upcoming.adventure else labels.NEXT_ADVENTURE
    yield offer(label, encounters.NextEncounter, encounter=upcoming.id, difficulty="fair")


def _loot_to_take(game: Game, seat: Seat, encounter: PreparedEncounter) -> Iterator[Option]:
    for member in game.run_by(seat)[:1]:
        for thing in things.to_take(game, encounter):
            label, fields = labels.take_thing(so_many(thing.name, thing.count)), asdict(thing)
            yield offer(label, things.Give, who=member.id, loot=thing.name, **fields)


def _starting_a_fight(game: Game, seat: Seat) -> Iterator[Option]:
    present = turns.in_play(game, game.heroes_here())
    standing = [member for member in present if game.status(member.id).health]
    standing = [m for m in standing if m.hero or m.is_a_copy or m.sheet.has_numbers]
    unbeaten = turns.unbeaten(game) if seat.player else []  # The GM picks who fights.
    new = [member for member in standing if member not in unbeaten]
    again = [member for member in standing if member.side == "heroes" or member in unbeaten]
    for label, fighters in ((labels.START_FIGHT, new), (labels.FIGHT_AGAIN, again)):
        if {member.side for member in fighters} >= set(SIDES):
            yield offer(label, fights.StartFight, who=[member.id for member in fighters])
    has_room = roster.at_the_table(game) <= limits.FOES // 2
    if has_room and any(game.status(member.id).health for member in game.party()):
        for level in DIFFICULTIES:
            yield offer(labels.invent_fight(level), encounters.InventFight, difficulty=level)


def _has_all_the_initiative(game: Game, seat: Seat, battle: Battle) -> bool:
    """Whether several have yet to roll, and all of them are this seat's."""
    yet_to_roll = {battle.ids[step.who] for step in turns.initiative_to_roll(game)}
    return len(yet_to_roll) > 1 and yet_to_roll <= {member.id for member in game.run_by(seat)}


def _running_the_fight(game: Game, seat: Seat, battle: Battle) -> Iterator[Option]:
    real_dice = game.throws_real_dice(seat)
    if seat.gm and turns.initiative_to_roll(game):
        yield offer(labels.roll_the_rest(real_dice), fights.RollInitiative)
    elif not real_dice and _has_all_the_initiative(game, seat, battle):
        yield offer(labels.ROLL_FOR_ALL, fights.RollInitiative)
    if left := turns.left_without_a_player(game):
        yield offer(labels.play_on(crowd(left)), fights.PlayOn, True)
    if battle.phase == "foes" and not turns.paused_by(game):
        if battle.auto is None:
            for tactics, label in labels.PLAY_FOES.items():
                due = battle.blow is None
                yield offer(label, fights.FoesAct, due, tactics=tactics, round=battle.round)
        if seat.gm and real_dice and not battle.server_dice:
            yield offer(
                labels.with_server_dice(labels.PLAY_FOES["spread"]),
                fights.FoesAct,
                tactics=battle.auto or "spread",
                server_dice=True,
                round=battle.round,
            )
    if seat.gm:
        yield offer(labels.RETREAT["foes"], fights.Retreat, side="foes")
    yield offer(labels.END_FIGHT, fights.EndFight)
