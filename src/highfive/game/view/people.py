"""The campaign's people, as one seat knows them."""

from typing import Annotated

from msgspec import Struct

from highfive.adventures.parts import Part
from highfive.fields import about
from highfive.game.prep import ladder, people
from highfive.game.records import Glimpse, Member
from highfive.game.state import Game, Seat
from highfive.text import fold


class InEncounter(Struct):
    """An encounter that someone is in."""

    id: str
    name: str


class PersonView(Struct, omit_defaults=True):
    """Someone who is named. Players get those whom they have met, as they last saw them."""

    id: Annotated[str | None, about("Null for one who is only in the prep as yet.")]
    name: str
    here: Annotated[bool, about("Whether they are in view.")] = False
    note: str = ""
    portrait: str | None = None
    met: Annotated[int | None, about("When they last came into view, as a Unix time.")] = None
    place: Annotated[str, about("The name of that encounter, if this seat may know it.")] = ""
    part: Annotated[Part | None, about("For the GM, as is the rest.")] = None
    known: Annotated[bool, about("Whether players have met them.")] = False
    gm_note: str = ""
    numbers: Annotated[str, about("Their sheet as text, if they have numbers.")] = ""
    encounters: tuple[InEncounter, ...] = ()


class People(Struct):
    """In order of name."""

    people: list[PersonView]


def people_for(game: Game, seat: Seat) -> People:
    if seat.gm:
        found = [_for_the_gm(game, person) for person in people.everyone(game)]
    else:
        others = (each for each in game.members() if not (each.hero or each.is_a_copy))
        found = [view for member in others if (view := _for_players(game, member))]
    return People(sorted(found, key=lambda each: (fold(each.name), each.id or "")))


def _for_players(game: Game, member: Member) -> PersonView | None:
    seen = member.as_players_know_them if member.hidden else _as_they_are(game, member)
    if seen is None:
        return None
    return _seen(member, seen, tells_place=game.running.names_encounters)


def _for_the_gm(game: Game, person: people.Person) -> PersonView:
    view = PersonView(None, person.name)
    if member := person.member:
        view = _seen(member, _as_they_are(game, member), tells_place=True)
        view.known = not member.hidden or member.as_players_know_them is not None
        view.gm_note = game.gm_note(member.id)
    view.part = person.part
    if person.sheet.has_numbers:
        view.numbers = ladder.cast_text([person.sheet], game.rules)
    encounters = {each.encounter.id: each.encounter.name for each in person.appearances}
    view.encounters = tuple(InEncounter(*each) for each in encounters.items())
    return view


def _as_they_are(game: Game, member: Member) -> Glimpse:
    return Glimpse(member.name, game.status(member.id).note, member.portrait)


def _seen(member: Member, seen: Glimpse, tells_place: bool) -> PersonView:
    view = PersonView(member.id, seen.name, not member.hidden, seen.note, seen.portrait)
    if member.met:
        view.met = member.met.at
        view.place = member.met.place if tells_place else ""
    return view
