"""The campaign's name, rules and dice."""

from typing import Annotated

from msgspec.structs import replace

from highfive.adventures.parts import InPart
from highfive.errors import IllegalError, RulesError
from highfive.facts.cast import PartyAdded, TraitsRefitted
from highfive.facts.table import TableSet
from highfive.fields import about
from highfive.game.actions.arrivals import Genre, add_cast
from highfive.game.actions.base import GmAction, Label, Name, Pasted, Upload
from highfive.game.cast import fitting, roster
from highfive.game.draft import GameDraft
from highfive.game.errors import MisfitError
from highfive.game.prep import ladder, loading, prepared, staging
from highfive.game.records import Member, Setup
from highfive.game.rolls import rolling
from highfive.rules.edition import Edition, edition, house_rules
from highfive.rules.ladders import matching_trait, moves_by_chance
from highfive.sheets.read import ready_party
from highfive.text import tidy
from highfive.wording import percent
from highfive.wording.facts import misfit_list, moved_by_chance


class SetUp(GmAction, kw_only=True):
    """Name the campaign, choose its rules and dice, or add an example party. The rest stays."""

    name: Label = ""
    edition: Name | None = None
    house_rules: Annotated[Pasted | None, about("The text of a house-rules file.")] = None
    file: Upload | None = None
    real_dice: bool | None = None
    party: Genre | None = None
    adventure: Annotated[
        bool, about("With a `party`, add its ready adventure instead of its example foes.")
    ] = False
    no_gm: Annotated[
        bool | None, about("Let the players run the table, with everyone else playing themselves.")
    ] = None
    genre: Annotated[
        Genre | None, about("For prompts and invented fights. Left out, that of the `party`.")
    ] = None
    refit: Annotated[
        bool,
        about(
            "Move traits that the new rules have no rung for to the nearest. Otherwise they "
            "refuse it."
        ),
    ] = False
    check_prep: Annotated[
        bool,
        about(
            "Let the prep's traits refuse the new rules too. Without this or `refit`, they keep "
            "their numbers and play as the nearest rungs."
        ),
    ] = False
    keep_chances: Annotated[
        bool,
        about(
            "To or from house rules with a ladder of their own, move every trait, the prep's too, "
            "to the rung with the nearest chance. Otherwise traits keep their targets."
        ),
    ] = False

    def run(self, game: GameDraft) -> None:
        old = game.setup
        rules = self._rules() or old.rules
        by_chance = self.keep_chances and moves_by_chance(old.rules, rules)
        if rules != old.rules:
            _finish_under_old_rules(game)
            if not (self.refit or by_chance):
                _check_fit(game, rules, self.check_prep)
        real_dice = old.real_dice if self.real_dice is None else self.real_dice
        no_gm = old.no_gm if self.no_gm is None else self.no_gm
        if no_gm and not old.no_gm and game.battle:
            raise IllegalError("The GM cannot step down during a fight. End it first.")
        genre = self.genre or self.party or old.genre
        setup = Setup(
            tidy(self.name) or old.name, rules, real_dice, ready=True, no_gm=no_gm, genre=genre
        )
        game.put("setup", setup)
        game.tell(TableSet(setup.name, rules.name, real_dice, no_gm))
        if rules != old.rules:
            written_for = old.rules if by_chance else None
            if not by_chance:
                _warn_of_other_chances(game, old.rules)
            for member in game.members():
                _refit(game, member, old.rules, written_for)
            _carry_prep_over(game, self.refit, written_for)
        if self.party:
            _add_party(game, self.party, self.adventure)

    def _rules(self) -> Edition | None:
        given = [each for each in (self.edition, self.house_rules, self.file) if each is not None]
        if len(given) > 1:
            raise RulesError("Give an edition, house rules or their file, but only one of them.")
        if self.edition is not None:
            return edition(self.edition)
        return house_rules(given[0]) if given else None


def rename_campaign(game: GameDraft, name: str) -> None:
    """Unlike `SetUp`, this leaves a new campaign still to be set up."""
    setup = replace(game.setup, name=name)
    game.put("setup", setup)
    game.tell(TableSet(name, setup.rules.name, setup.real_dice, setup.no_gm))


def _finish_under_old_rules(game: GameDraft) -> None:
    if game.battle:
        raise IllegalError("The rules cannot change during a fight. End it first.")
    for hero in game.heroes():
        rolling.accept(game, hero)
    rolling.drop_call(game)


def _check_fit(game: GameDraft, rules: Edition, check_prep: bool) -> None:
    """A refusal always lists the prep's misfits, since `refit` would move those too."""
    misfits = fitting.all_misfits((member.sheet for member in game.members()), rules)
    in_prep = ladder.misfits((each.plan for each in prepared.encounters(game)), rules)
    if misfits or (in_prep and check_prep):
        raise MisfitError(
            f"Some traits do not fit {rules.name}. Edit them first, or accept the nearest rungs: "
            f"{misfit_list(misfits + in_prep, rules)}."
        )


def _warn_of_other_chances(game: GameDraft, old_rules: Edition) -> None:
    """Traits that fit a new ladder by their numbers may be worth something else on it."""
    rules = game.rules
    sheets = [member.sheet for member in game.members()]
    sheets += [each for encounter in prepared.encounters(game) for each in encounter.plan.cast]
    adrift = [
        target
        for target in {trait.target for sheet in sheets for trait in sheet.traits}
        if matching_trait(target, old_rules, rules) != rules.nearest_trait(target)
    ]
    if adrift:
        best = max(adrift)
        now = percent(rules.chance(rules.nearest_trait(best)), 0)
        game.notices.append(
            f"Traits keep their targets, so {old_rules.describe(best)} now wins {now} of the time. "
            "To move them to the rungs with the nearest chances, undo this, and ask for that "
            "when you change the rules."
        )


def _refit(
    game: GameDraft, member: Member, old_rules: Edition, written_for: Edition | None
) -> None:
    if changes := fitting.misfits(member.sheet, game.rules, written_for):
        game.tell(TraitsRefitted(member.who, tuple(changes)))
    (sheet,) = fitting.refit([member.sheet], game.rules, written_for).sheets
    roster.replace_sheet(game, member, sheet, was_full=member.sheet.full_health(old_rules))


def _carry_prep_over(game: GameDraft, refit: bool, written_for: Edition | None) -> None:
    if not prepared.adventures(game):
        return
    plans = [each.plan for each in prepared.encounters(game)]
    misfits = ladder.misfits(plans, game.rules)
    if written_for:
        staging.refit_prep(game, written_for)
        cast = (each for plan in plans for each in plan.cast)
        game.notices += moved_by_chance("The prep's traits", cast, written_for, game.rules)
    elif misfits and refit:
        staging.refit_prep(game)
        moved = misfit_list(misfits, game.rules)
        game.notices.append(f"Changed in the prep to fit {game.rules.name}: {moved}.")
    elif misfits:
        game.notices.append(ladder.notice(misfits, game.rules))
    prepared.save(game, [])  # Its sheets are now written in other terms, so pages must fetch it.


def _add_party(game: GameDraft, genre: Genre, with_adventure: bool) -> None:
    party = ready_party(f"{genre}-heroes")
    heroes = fitting.fit_ready(party.characters, game.rules)
    game.notices.extend(heroes.notices)
    roster.add(game, heroes.sheets, "hero")
    game.tell(PartyAdded(party.title))
    if with_adventure:
        loading.load(game, loading.plan(game, loading.ready(genre)), answers={})
    else:
        foes = fitting.fit_ready(ready_party(f"{genre}-foes").characters, game.rules)
        add_cast(game, [InPart("foe", foe) for foe in foes.sheets], foes.notices, hidden=True)
