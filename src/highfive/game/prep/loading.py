"""Bringing an adventure into the prep, for the first time or after an edit."""

from msgspec.structs import replace

from highfive.adventures.records import Adventure
from highfive.facts.prep import AdventureLoaded
from highfive.game.draft import GameDraft
from highfive.game.prep import prepared
from highfive.game.prep.records import PreparedAdventure, PreparedEncounter
from highfive.text import fold


def load(game: GameDraft, adventure: Adventure) -> None:
    """Encounters are matched by name. One that has been played stays as it was."""
    earlier = _loaded_before(game, adventure)
    if earlier:
        home = replace(earlier, title=adventure.title, notes=adventure.notes)
        game.put(f"adventure:{home.id}", home)
    else:
        home = prepared.new_adventure(game, adventure.title, adventure.notes)
    unmatched = prepared.encounters(game, home.id)
    by_name: dict[str, list[PreparedEncounter]] = {}
    for each in unmatched:
        by_name.setdefault(fold(each.name), []).append(each)
    in_order: list[PreparedEncounter] = []
    added = changed = played = 0
    for written in adventure.encounters:
        same_name = by_name.get(fold(written.name))
        old = same_name.pop(0) if same_name else None
        if old and old.as_written() == written:
            in_order.append(old)
        elif old and old.played:
            in_order.append(old)
            played += 1
        else:
            cards = prepared.cards_from(game, written.cards, old.cards if old else ())
            plan, new_id = written.replace(cards=()), old.id if old else game.new_id()
            in_order.append(PreparedEncounter(new_id, home.id, 0, plan, cards, from_file=True))
            if old:
                changed += 1
            else:
                added += 1
    matched = {each.id for each in in_order}
    removed = 0
    for old in (each for each in unmatched if each.id not in matched):
        if old.from_file and not old.played and not any(card.picture for card in old.cards):
            game.put(f"encounter:{old.id}", None)
            removed += 1
        else:
            in_order.append(old)
    prepared.save(game, [replace(each, order=order) for order, each in enumerate(in_order)])
    game.tell(AdventureLoaded(adventure.title, added, changed, removed, played))


def _loaded_before(game: GameDraft, adventure: Adventure) -> PreparedAdventure | None:
    """The one with this title or, if the title was edited, with most of these encounters."""
    names = {fold(encounter.name) for encounter in adventure.encounters}
    shared = {each.id: 0 for each in prepared.adventures(game)}
    for encounter in prepared.encounters(game):
        if fold(encounter.name) in names:
            shared[encounter.adventure] += 1
    for earlier in prepared.adventures(game):
        same_title = fold(earlier.title) == fold(adventure.title)
        if same_title and (adventure.title or shared[earlier.id]):
            return earlier
    nearly_all = [
        each for each in prepared.adventures(game) if shared[each.id] > max(len(names) * 0.6, 1)
    ]
    return nearly_all[-1] if nearly_all else None
