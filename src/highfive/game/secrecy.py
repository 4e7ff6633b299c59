"""The one filter between what happens and what players are told of it."""

from msgspec.structs import astuple, replace

from highfive.facts import cast, fights, prep, rolls, story, table
from highfive.facts.base import Fact, Who

_TOLD_WHOLE: set[type[Fact]] = {
    rolls.KarmaEarned,
    rolls.KarmaSpent,
    rolls.FailureAccepted,
    rolls.RollCalled,
    rolls.ContestCalled,
    rolls.ContestDecided,
    rolls.CallEnded,
    rolls.SceneStarted,
    rolls.SceneMoved,
    rolls.SceneDecided,
    rolls.SceneEnded,
    fights.FightStarted,
    fights.RoundBegan,
    fights.StepSkipped,
    fights.TurnLost,
    fights.FoesPlayed,
    fights.PlayedOn,
    fights.FightJoined,
    fights.Fled,
    fights.FightEnded,
    cast.HeroesAdded,
    cast.PointsBrought,
    cast.PartyAdded,
    cast.EveryoneHealed,
    cast.NoteChanged,
    cast.HealthRestored,
    cast.Tagged,
    cast.TagEnded,
    cast.Helped,
    cast.PortraitChanged,
    story.CardCleared,
    cast.PresenceChanged,
    table.CampaignBegan,
    table.TableSet,
    table.SeatTaken,
    table.SeatRemoved,
    table.HeroTaken,
    table.DiceChosen,
    table.CharacterLetGo,
    table.CharactersTakenOver,
    table.SeatAskedFor,
    table.SeatAnswered,
}


def for_players(fact: Fact) -> Fact | None:
    """A fact as players may know it, which never names anyone who is hidden."""
    shown = _by_kind(fact)
    if shown is None or _names_anyone_hidden(astuple(shown)):
        return None
    return shown


def only_for(fact: Fact) -> tuple[str, ...]:
    """The ids of the seats that are told a fact, if it is not for every player."""
    if isinstance(fact, story.CardShown | story.Said | table.Undone | table.Redone):
        return fact.to
    return ()


def _by_kind(fact: Fact) -> Fact | None:
    """What players get of each kind of fact. A kind that is not listed is the GM's alone."""
    match fact:
        case rolls.Rolled():
            return None if fact.secret else when_revealed(fact)
        case fights.DamageDealt():
            face = fact.face if fact.who.visibility == "open" else None
            return replace(fact, working=None, face=face)
        case (
            cast.SheetEdited()
            | cast.TraitRaised()
            | cast.TraitsRefitted()
            | cast.NumbersChanged()
            | cast.ThingUsed()
            | cast.GearListed()
        ):
            return fact if fact.who.visibility == "open" else None
        case cast.ThingPassed(giver=giver, holder=holder):
            if not any(who and who.visibility == "open" for who in (giver, holder)):
                return None
            return replace(fact, giver=_if_known(giver), holder=_if_known(holder))
        case cast.Entered() | cast.Exited() | cast.Healed() | cast.XpAwarded() | cast.SideChanged():
            known = _known(fact.cast)
            return replace(fact, cast=known) if known else None
        case cast.HealthChanged():
            known = _known(fact.cast)
            return replace(fact, cast=known, out=_known(fact.out)) if known else None
        case story.Said(to=whisperer) if whisperer:
            return fact
        case story.DiceThrown(within=within, secret=False):
            # The name of a table that a row calls may give away what the row does not.
            return replace(fact, within=tuple(replace(each, table="") for each in within))
        case (
            story.Said()
            | story.CounterChanged()
            | story.OracleAsked()
            | story.PromptDrawn()
            | prep.EncounterStarted()
        ):
            return None if fact.secret else fact
        case prep.AdventureFinished(secret_title=secret_title):
            return prep.AdventureFinished("") if secret_title else fact
        case story.CardShown():
            return replace(fact, to=(), to_names=())
        case table.Undone() | table.Redone():
            return type(fact)(fact.players_passage) if fact.players_passage else None
    return fact if type(fact) in _TOLD_WHOLE else None


def is_withdrawn_when_undone(fact: Fact | None) -> bool:
    """Whether an undo takes its words from the players, who may have got them by mistake."""
    if isinstance(fact, story.DiceThrown):
        return bool(fact.row)
    return isinstance(fact, story.CardShown | story.Said)


def when_revealed(fact: rolls.Rolled) -> rolls.Rolled:
    """A roll as players may know it once it is no secret."""
    if fact.who.visibility == "open":
        return fact
    return replace(fact, throw=None, trait="")


def _known(people: tuple[Who, ...]) -> tuple[Who, ...]:
    return tuple(who for who in people if who.visibility != "hidden")


def _if_known(who: Who | None) -> Who | None:
    return who if who and who.visibility != "hidden" else None


def _names_anyone_hidden(value: object) -> bool:
    if isinstance(value, tuple):
        return any(map(_names_anyone_hidden, value))
    return isinstance(value, Who) and value.visibility == "hidden"
