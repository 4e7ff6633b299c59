"""Facts in English: the `text` of the log's entries."""

from collections.abc import Iterable, Iterator

from highfive.facts import cast, fights, prep, rolls, story, table
from highfive.facts.base import Fact, Topic
from highfive.rules.character import Character, label
from highfive.rules.copies import crowd
from highfive.rules.edition import Edition
from highfive.rules.ladders import rating_moves
from highfive.rules.names import some_names
from highfive.text import listed
from highfive.wording.prep_facts import prep_text
from highfive.wording.rolls import arithmetic, modifier, reason, rung, working
from highfive.wording.story_facts import story_text
from highfive.wording.tags import tag_effect
from highfive.wording.things import passed_text, used_text

VERDICTS: dict[rolls.VerdictCode, str] = {
    "critical": "Critical success",
    "success": "Success",
    "partial": "Partial",
    "failure": "Failure",
    "fumble": "Fumble",
}
_INSTEAD_OF: dict[rolls.RolledStep, str] = {
    "initiative": "hangs back",
    "attack": "does something else",
    "dodge": "takes the hit",
}
_SIDES = {
    "heroes": "Now on the heroes' side",
    "foes": "Now against the heroes",
    "bystanders": "Now on neither side",
}
_MOST_MISFITS = 300
_ENDINGS = {
    "heroes": "The heroes win the fight!",
    "foes": "The heroes lose the fight.",
    None: "The fight is called off.",
}


def text_of(fact: Fact, rules: Edition) -> str:
    """All that a fact says, arithmetic included."""
    match fact:
        case rolls.RollFact():
            return _roll_text(fact, rules)
        case fights.FightFact():
            return _fight_text(fact, rules)
        case cast.CastFact():
            return _cast_text(fact, rules)
        case story.StoryFact() if text := story_text(fact):
            return text
        case prep.PrepFact() if text := prep_text(fact):
            return text
        case _:
            return table_text(fact)


def roll_label(fact: rolls.Rolled) -> str:
    """What a roll was for, and with which trait: `attack on Ogre (Sword)`."""
    purpose = fact.label or fact.step or ""
    if fact.step == "attack" and fact.against and not fact.label:
        purpose = f"attack on {some_names((fact.against, *fact.also))}"
    if fact.heals:
        purpose = f"healing {fact.heals.name}"
    if not fact.trait or fact.trait.lower() == fact.step:
        return purpose
    return f"{purpose} ({fact.trait})" if purpose else fact.trait


def roll_summary(name: str, label: str) -> str:
    """A roll without its result: `Kestrel's roll, Notice`."""
    return f"{name}'s roll, {label}" if label else f"{name}'s roll"


def revealed(text: str) -> str:
    return f"Revealed: {text}"


def wordless(topic: Topic) -> str:
    """An entry whose words an undo takes back, without them."""
    return {"card": "A card", "throw": "A roll on a table"}.get(topic, "A line")


def taken_back(topic: Topic) -> str:
    return f"{wordless(topic)} was taken back."


def call_label(trait: str, rungs: int, rules: Edition) -> str:
    """`Notice -★`."""
    return f"{trait} {modifier(rules, rungs)}" if rungs else trait


def contest_label(first: str, second: str) -> str:
    return f"{first} against {second}"


def unlisted(trait: str) -> str:
    """The name under which a trait that is on no sheet is rolled."""
    return f"{trait} (unlisted)" if trait else "Anything else"


def moved_by_chance(
    whose: str, characters: Iterable[Character], before: Edition, after: Edition
) -> list[str]:
    """A notice of where their ratings go on another ladder, if any move."""
    moves = [
        f"{rung(before, old)} → {rung(after, new)}"
        for old, new in rating_moves(characters, before, after).items()
    ]
    lead = f"{whose} move to the rungs of {after.name} with the nearest chances"
    return [f"{lead}: {listed(moves)}."] if moves else []


def misfit_list(misfits: Iterable[tuple[str, cast.TraitChange]], rules: Edition) -> str:
    """`Kestrel, Attack 5 → 4; Magpie, Swimming weakness → 0`."""
    changes = [f"{name}, {_trait_change(change, rules)}" for name, change in misfits]
    if len(changes) > _MOST_MISFITS:
        changes[_MOST_MISFITS:] = [f"and {len(changes) - _MOST_MISFITS:,} more"]
    return "; ".join(changes)


def _unworded(fact: Fact) -> NotImplementedError:
    return NotImplementedError(f"{type(fact).__name__} needs a case in {__name__}")


def _roll_text(fact: rolls.RollFact, rules: Edition) -> str:
    match fact:
        case rolls.Rolled():
            return _rolled(fact, rules)
        case rolls.KarmaEarned(who):
            return f"{who.name} earns 1 Karma for the doubles."
        case rolls.KarmaSpent(who):
            return f"{who.name} spends 1 Karma to reroll."
        case rolls.FailureAccepted(who):
            return f"{who.name} lets the roll stand."
        case rolls.RollCalled(trait, rungs, asked, everyone):
            whom = "everyone" if everyone else listed(who.name for who in asked)
            return f"The GM calls for {call_label(trait, rungs, rules)} from {whom}."
        case rolls.ContestCalled(first, second):
            return f"An opposed roll: {contest_label(first.name, second.name)}."
        case rolls.ContestDecided(first, second, "tie"):
            return f"{first.name} and {second.name} tie."
        case rolls.ContestDecided(first, second, outcome):
            winner, loser = (first, second) if outcome == "win" else (second, first)
            return f"{winner.name} beats {loser.name}."
        case rolls.CallEnded(call, dropped=True):
            return f"The call for {call} is dropped."
        case rolls.CallEnded(call):
            return f"The GM closes the call: {call}."
        case rolls.SceneStarted(scene, stakes):
            return f"{scene}: first to {stakes} decides it."
        case rolls.SceneMoved(scene, white, black):
            return f"{scene} now stands at {white} to {black}."
        case rolls.SceneDecided(won, white, black):
            return f"The heroes {'win' if won else 'lose'} the scene, {white} to {black}."
        case rolls.SceneEnded(scene, decided):
            return f"{scene} is {'over' if decided else 'called off'}."
    raise _unworded(fact)


def _rolled(fact: rolls.Rolled, rules: Edition) -> str:
    heading = ", ".join(filter(None, (fact.who.name, roll_label(fact))))
    text = f"{heading}: {VERDICTS[fact.verdict]}."
    if fact.throw is None:
        return text
    roll = fact.throw.roll(rules)
    return f"{text} {working(fact.throw.task(rules))}. {arithmetic(roll)}, and {reason(roll)}."


def _fight_text(fact: fights.FightFact, rules: Edition) -> str:
    match fact:
        case fights.FightStarted(foes):
            order = " Roll initiative." if rules.initiative == "task" else ""
            return f"A fight with {crowd(foes)}!{order}"
        case fights.RoundBegan(number):
            return f"Round {number}"
        case fights.StepSkipped(who, step, ""):
            return f"{who.name} {_INSTEAD_OF[step]}."
        case fights.StepSkipped(who, step, instead):
            return f"{who.name} {_INSTEAD_OF[step]}: {instead}"
        case fights.TurnLost(who, tag):
            return f"{who.name} is {tag}, and loses the turn."
        case fights.FoesPlayed():
            return "The GM's side acts."
        case fights.PlayedOn(people):
            return f"The table plays for {crowd(people)}."
        case fights.FightJoined(who):
            return f"{who.name} joins the fight."
        case fights.Fled(who):
            return f"{who.name} flees."
        case fights.DamageDealt():
            return _damage(fact)
        case fights.FightEnded(_, retreated) if retreated:
            return f"The {retreated} retreat. Nobody wins the fight."
        case fights.FightEnded(winner):
            return _ENDINGS[winner]
    raise _unworded(fact)


def _damage(fact: fights.DamageDealt) -> str:
    sentences = [f"{fact.who.name} deals {fact.damage} damage to {fact.against.name}."]
    if fact.out:
        sentences.append(f"{fact.against.name} is out!")
    if fact.working:
        sentences.append(f"({damage_working(fact.working)})")
    return " ".join(sentences)


def damage_working(numbers: fights.DamageWorking) -> str:
    die = f"Die {numbers.face}"
    if not numbers.die_size:
        die = f"The hit's {numbers.count}"
    elif numbers.count != numbers.face:
        die += f" counts {numbers.count}"
    gear = f"weapon {numbers.weapon:+}, armor {numbers.armor}"
    return f"{die}, {gear}. Health left: {numbers.health_left}."


def _cast_text(fact: cast.CastFact, rules: Edition) -> str:
    match fact:
        case cast.HeroesAdded(by, heroes):
            return f"{by} brings in {some_names(heroes)}."
        case cast.PointsBrought(who, karma, xp):
            points = (
                f"{amount} {name}" for name, amount in (("XP", xp), ("Karma", karma)) if amount
            )
            return f"{who.name} comes with {listed(points)}."
        case cast.PartyAdded(title):
            return f"{title} is ready to play."
        case cast.SheetEdited(by, who):
            changes = listed(_edits(fact, rules), most=8) or "its wording"
            return f"{by} edits {who.name}: {changes}."
        case cast.TraitRaised(who, trait, target):
            return f"{who.name} spends {target} XP: {trait} is now {rung(rules, target)}."
        case cast.TraitsRefitted(who, traits):
            changes = listed(_trait_change(change, rules) for change in traits)
            return f"{who.name} under the new rules: {changes}."
        case cast.FoesKept(people):
            return f"Kept for later: {crowd(people)}."
        case cast.Entered(people):
            return f"Enter {crowd(people)}."
        case cast.Exited(people):
            return f"Exit {crowd(people)}."
        case cast.Healed(people):
            return f"Back to full health: {crowd(people)}."
        case cast.EveryoneHealed():
            return "Every hero is back to full health."
        case cast.PresenceChanged(people, away):
            return f"{'Away' if away else 'Here'} tonight: {crowd(people)}."
        case cast.XpAwarded(people, xp):
            return f"{xp} XP for {crowd(people)}."
        case cast.NumbersChanged(who, numbers):
            return f"{who.name}: {', '.join(map(_number_change, numbers))}."
        case cast.NoteChanged(who, before, after):
            return f"{who.name}: {after or f'no longer {before}'}."
        case cast.GmNoteChanged(who):
            return f"Your own note on {who.name} is changed."
        case cast.HealthChanged():
            return _health_changed(fact)
        case cast.HealthRestored(who, whom, amount):
            return f"{who.name} heals {whom.name} by {amount}."
        case cast.Tagged(who, name, rungs, skips, lasts, by):
            effect = tag_effect(rungs, skips, lasts, rules)
            told = f"{who.name} is {name} ({effect})" if effect else f"{who.name} is {name}"
            return f"{told}, says {by}." if by else f"{told}."
        case cast.TagEnded(who, name):
            return f"{who.name} is no longer {name}."
        case cast.Helped(who, whom):
            return f"{who.name} helps {whom.name}: {modifier(rules, 1)} on the next roll."
        case cast.PortraitChanged(who, removed):
            return f"{who.name} has {'no portrait now' if removed else 'a new portrait'}."
        case cast.SideChanged(people, side):
            return f"{_SIDES[side]}: {crowd(people)}."
        case cast.ThingPassed():
            return passed_text(fact)
        case cast.ThingUsed():
            return used_text(fact)
        case cast.GearListed(who, things):
            return f"Now among {who.name}'s things: {listed(things, most=12)}."
    raise _unworded(fact)


def _health_changed(fact: cast.HealthChanged) -> str:
    if fact.healed and not fact.amount:
        return f"No health gained: {crowd(fact.cast)}."
    amount = f"{fact.amount} ({fact.dice})" if fact.dice else str(fact.amount)
    text = f"{amount} {'healing for' if fact.healed else 'damage to'} {crowd(fact.cast)}."
    return f"{text} Out: {crowd(fact.out)}!" if fact.out else text


def _edits(fact: cast.SheetEdited, rules: Edition) -> Iterator[str]:
    if fact.old_name:
        yield f"was {fact.old_name}"
    for change in fact.traits:
        yield _trait_change(change, rules)
    yield from map(_number_change, fact.numbers)
    for role, trait in fact.uses:
        yield f"{role} with {trait}"


def _trait_change(change: cast.TraitChange, rules: Edition) -> str:
    return f"{change.trait} {rung(rules, change.before)} → {rung(rules, change.after)}"


def _number_change(change: cast.NumberChange) -> str:
    return f"{label(change.number)} {change.before} → {change.after}"


def table_text(fact: Fact) -> str:
    match fact:
        case table.CampaignBegan():
            return "The campaign begins."
        case table.TableSet(name, rules, real_dice, no_gm):
            extras = [each for each, is_on in (("real dice", real_dice), ("no GM", no_gm)) if is_on]
            return f"{name} plays by {rules}{f', with {listed(extras)}' if extras else ''}."
        case table.SeatTaken(seat):
            return f"{seat} joins the table."
        case table.SeatRemoved(seat):
            return f"{seat} leaves the table."
        case table.HeroTaken(seat, hero):
            return f"{seat} plays {hero.name}." if hero else f"{seat} has no hero now."
        case table.CharacterLetGo(seat, who):
            return f"{seat} no longer plays {who.name}."
        case table.CharactersTakenOver(seat, other, people):
            return f"{seat} takes over {crowd(people)} from {other}."
        case table.SeatAskedFor(seat, wanted, withdrawn=True):
            return f"{seat} no longer asks for {wanted}'s seat."
        case table.SeatAskedFor(seat, wanted):
            return f"{seat} asks for {wanted}'s seat."
        case table.SeatAnswered(seat, wanted, granted):
            return f"{wanted} is back." if granted else f"{seat} does not get {wanted}'s seat."
        case table.CardsWithheld(seat):
            return f"Private cards are not passed on to {seat}."
        case table.DeviceShutOut(seat, device):
            return f"Shut out of {seat}'s seat: {device}."
        case table.DiceChosen(seat, real_dice):
            dice = "real dice" if real_dice else "the server's dice"
            return f"{seat} now throws {dice}."
        case table.CodeChanged():
            return "The join code was changed."
        case table.ScreenRevoked():
            return "The shared screen's links were revoked."
        case table.LinksRevoked():
            return "Every other GM link was revoked."
        case table.Undone(passage):
            return f"Undone: {passage.summary}"
        case table.Redone(passage):
            return f"Redone: {passage.summary}"
    raise _unworded(fact)
