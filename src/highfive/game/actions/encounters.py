"""Playing what was prepared, and what is made up on the spot when there is no GM."""

from functools import partial
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from highfive import limits
from highfive.adventures.records import RandomTable
from highfive.adventures.tables import lists_in
from highfive.errors import IllegalError
from highfive.facts.cast import Entered, Exited
from highfive.facts.prep import AdventureFinished
from highfive.facts.story import Card, OracleAsked, PromptDrawn
from highfive.fields import about
from highfive.game import cards
from highfive.game.actions.arrivals import Genre, arrive
from highfive.game.actions.base import Action, GmAction, Id, Name, SharedAction
from highfive.game.actions.fights import start_fight
from highfive.game.actions.preparing import AnEncounter
from highfive.game.cast import fitting, roster
from highfive.game.draft import GameDraft
from highfive.game.errors import StaleError, UnknownError
from highfive.game.fight import turns
from highfive.game.play import Command
from highfive.game.prep import difficulty, drawing, prepared, progress, staging
from highfive.game.prep.difficulty import Resizing
from highfive.game.prep.records import PreparedEncounter
from highfive.game.records import as_named
from highfive.game.state import Game, Seat
from highfive.material.prompts import prompt
from highfive.odds.sizing import Difficulty, Sized, verdict
from highfive.rules import names, oracle
from highfive.rules.dice import Dice
from highfive.text import tidy
from highfive.wording.prep_facts import closing_card


class StartEncounter(GmAction, kw_only=True):
    """Bring an encounter's cast into play, in place of whoever is not a player's."""

    encounter: AnEncounter

    def run(self, game: GameDraft) -> None:
        staging.start(game, prepared.find_encounter(game, self.encounter))


class NextEncounter(SharedAction, kw_only=True):
    """Start the next encounter that has not been played, and show its first card."""

    encounter: Annotated[Id | None, about("Its id, as the option gave it.")] = None
    difficulty: Annotated[Difficulty | None, about("Size its fight to the party first.")] = None
    slow: ClassVar[bool] = True

    def prepare(self, game: Game, dice: Dice) -> Command:
        encounter, resizing = self._upcoming(game), None
        anyone_stands = any(game.status(member.id).health for member in game.party())
        if self.difficulty and encounter.plan.foes_in_view and anyone_stands:
            resizing = difficulty.resized(game, encounter, self.difficulty)
        return partial(self._start, seen=prepared.state(game).revision, resizing=resizing)

    def _upcoming(self, game: Game) -> PreparedEncounter:
        encounter = progress.upcoming(game)
        if encounter is None or self.encounter not in (None, encounter.id):
            raise StaleError("That encounter has been started already, or the adventure is over.")
        return encounter

    def _start(self, game: GameDraft, seen: str, resizing: Resizing | None) -> None:
        encounter = self._upcoming(game)
        if prepared.state(game).revision != seen:
            raise StaleError("The adventure has just moved on. Look again.")
        if resizing and (sized := resizing.sized).changes and self.difficulty:
            plan = encounter.plan.replace(foes=sized.foes, kept=resizing.kept)
            encounter = replace(encounter, plan=plan)
            game.notices.append(f"The foes were sized to you. {verdict(sized, self.difficulty)}")
        staging.start(game, encounter)
        if card := prepared.next_card(game):
            cards.show_to_all(game, card)


class FinishAdventure(SharedAction, kw_only=True):
    """In an adventure's last encounter, send off its cast and show everyone a closing card."""

    adventure: Annotated[Id | None, about("Its id, as the option gave it.")] = None

    def run(self, game: GameDraft) -> None:
        adventure = progress.at_its_end(game)
        if adventure is None or self.adventure not in (None, adventure.id):
            raise StaleError("That adventure is over already, or this is not its last encounter.")
        if game.battle:
            raise IllegalError("A fight is running. End it before you finish the adventure.")
        is_open = game.running.names_encounters
        game.tell(AdventureFinished(adventure.title, secret_title=not is_open))
        staging.clear_the_stage(game)
        progress.finish(game, adventure)
        if is_open:
            text = closing_card(adventure.title, has_a_sequel=progress.upcoming(game) is not None)
        else:
            text = closing_card("", has_a_sequel=None)
        cards.show_to_all(game, cards.new_card(game, text, None))


class Reinforce(SharedAction, kw_only=True):
    """Bring in the current encounter's kept foes. They join a running fight."""

    def run(self, game: GameDraft) -> None:
        waiting = staging.reinforcements(game)
        if not waiting:
            raise StaleError("This encounter has no kept foes who have yet to come in.")
        arrive(game, roster.bring_in(game, waiting), reinforcing=True)


class NextCard(SharedAction, kw_only=True):
    """Show everyone the current encounter's next card."""

    card: Annotated[Id | None, about("Its id, as the option gave it.")] = None

    def run(self, game: GameDraft) -> None:
        card = prepared.next_card(game)
        if card is None or self.card not in (None, card.id):
            raise StaleError("That card has been shown already, or this encounter has no more.")
        cards.show_to_all(game, card)


class ReadNotes(SharedAction, kw_only=True):
    """Show everyone the current encounter's notes, as a card."""

    def run(self, game: GameDraft) -> None:
        card = unread_notes(game)
        if card is None:
            raise StaleError("This encounter has no notes that have not been read.")
        cards.show_to_all(game, card)


def unread_notes(game: Game) -> Card | None:
    encounter = prepared.current(game)
    if encounter is None or not encounter.plan.notes:
        return None
    card = Card(f"{encounter.id}-notes", encounter.plan.notes)
    return None if prepared.is_shown(game, card) else card


def tables_for(
    game: Game, seat: Seat, encounter: PreparedEncounter, secret: bool = False
) -> tuple[RandomTable, ...]:
    """An encounter's tables and, for a seat that has read its notes, the lists in them."""
    if not seat.gm and unread_notes(game):
        return encounter.plan.tables
    lists = (each for each in lists_in(encounter.plan.notes) if secret or not each.is_secret)
    return (*encounter.plan.tables, *(each.table for each in lists))


class RollTable(SharedAction, kw_only=True):
    """Roll on an encounter's random table, or on a list in notes that this seat has read."""

    table: Annotated[Name, about("Its name.")]
    encounter: Annotated[AnEncounter | None, about("For the GM. Left out, the current one.")] = None
    secret: bool = False
    no_repeats: Annotated[bool, about("Leave out the rows that such rolls have given.")] = False

    def run(self, game: GameDraft) -> None:
        game.check_may_keep_secret(self.secret or self.encounter is not None)
        home = prepared.named_or_current(game, self.encounter)
        tables = tables_for(game, game.seat, home, self.secret) if home else ()
        table = next((each for each in tables if each.name == self.table), None)
        table = table or names.find(self.table, tables)
        if home is None or table is None or not table.rows:
            raise UnknownError("That encounter has no such table. Look again.")
        thrown = drawing.roll_on(game, home, table, self.no_repeats)
        game.tell(replace(thrown, secret=self.secret))


class InventFight(SharedAction, kw_only=True):
    """Bring in new foes, sized to the party as it stands. With no GM, the fight then starts."""

    difficulty: Difficulty = "fair"
    genre: Annotated[Genre | None, about("Left out, the campaign's.")] = None
    slow: ClassVar[bool] = True

    def prepare(self, game: Game, dice: Dice) -> Command:
        sized = difficulty.invented(game, self.genre or game.setup.genre, self.difficulty, dice)
        return partial(self._bring_in, sized=sized)

    def _bring_in(self, game: GameDraft, sized: Sized) -> None:
        if game.battle:
            raise IllegalError("A fight is already running. End it first.")
        _clear_the_last_fight(game)
        foes = roster.add(game, fitting.refit(sized.foes, game.rules).sheets, "foe")
        game.tell(Entered(as_named(foes)))
        game.notices.append(verdict(sized, self.difficulty))
        if game.running.starts_invented_fights:
            start_fight(game, game.party() + foes)


def _clear_the_last_fight(game: GameDraft) -> None:
    """The fallen leave. So do the unbeaten, unless there is a GM to say what becomes of them."""
    unbeaten = turns.unbeaten(game) if game.running.starts_invented_fights else []
    foes = (member for member in game.here_on("foes") if not member.hero)
    leaving = [each for each in foes if each in unbeaten or not game.status(each.id).health]
    if not leaving:
        return
    game.tell(Exited(as_named(leaving)))
    roster.take_out_of_play(game, leaving)
    kept = [
        each
        for each in leaving
        if roster.has_more_to_lose(game, each) or (each in unbeaten and not each.is_a_copy)
    ]
    roster.remove(game, [each for each in leaving if each not in kept])
    roster.put_away(game, kept)


class AskOracle(Action, kw_only=True):
    """Ask a question that takes yes or no."""

    question: Annotated[str, Meta(max_length=limits.SAID)] = ""
    likelihood: oracle.Likelihood = "even"
    secret: bool = False

    def run(self, game: GameDraft) -> None:
        game.check_may_keep_secret(self.secret)
        answer = oracle.consult(self.likelihood, game.dice)
        asked = game.seat.name, tidy(self.question), self.likelihood
        game.tell(OracleAsked(*asked, answer.yes, answer.twist, answer.faces, self.secret))


class DrawPrompt(Action, kw_only=True):
    """Draw two or three words to spark an idea."""

    genre: Annotated[Genre | None, about("Left out, the campaign's.")] = None
    secret: bool = False

    def run(self, game: GameDraft) -> None:
        game.check_may_keep_secret(self.secret)
        game.tell(PromptDrawn(prompt(self.genre or game.setup.genre, game.dice), self.secret))
