"""A seeded state machine. Two tables play the same random evening, and one also has secrets."""

import random
from collections import Counter
from contextlib import ExitStack

import pytest

from highfive import Dice, HighFiveError
from highfive.game.rolls.luck import luck
from highfive.game.view.people import people_for
from highfive.game.view.viewer import Surroundings, Viewer
from highfive.live.requests import TYPES
from highfive.store.export.importing import import_campaign
from highfive.store.export.writing import export_chunks
from highfive.store.opening import open_campaign
from tests.game.playing import Table

PLAYERS = ("Ann", "Bo")
SOUGHT = ("e", "rat", "note", "cy", "clock", "hello", "wren", "knife", "notice", "0.", "alone")
# These would play out what only one of the twins has prepared.
OF_THE_PREP = {"next_encounter", "invent_fight"}


def any_action(pick, view):
    """A seat, a type and its fields: often legal, and often not."""
    cast = view["heroes"] + view["allies"] + view["foes"] + view["bystanders"]
    people = [each["id"] for each in cast] or ["nobody"]
    fight, seat = view["fight"] or {}, pick.choice(view["screen"]["seats"][: len(PLAYERS)])
    due = fight.get("due") or {}
    choosing = [hero["id"] for hero in view["heroes"] if hero.get("choice")]
    anyone, actor = (
        pick.choice(people),
        due.get("who") or pick.choice(fight.get("waiting") or people),
    )
    call = view["call"] or {"id": "none", "asks": [{"who": anyone}]}
    dice = pick.choice(
        [None, [pick.randint(1, 6) for _ in range(1 if due.get("step") == "damage" else 2)]]
    )
    things = [thing["id"] for each in cast for thing in each.get("things", [])] or ["none"]
    sheet = {
        "name": "Zed",
        "notes": ["rope"],
        "health": pick.randint(1, 9),
        "traits": [{"name": "Attack", "target": 8}],
    }
    choices = {
        "roll": {"who": anyone, "trait": "Notice", "steps": pick.randint(-2, 2)},
        "spend_karma": {"who": pick.choice(choosing or people), "reroll": pick.random() < 0.5},
        "call_roll": {"trait": "Notice"},
        "oppose": {
            "first": {"who": anyone, "trait": "Attack"},
            "second": pick.choice([{"who": actor}, {}]),
        },
        "answer": {"call": call["id"], "who": pick.choice(call["asks"])["who"]},
        "end_call": {"call": call["id"], "roll_rest": pick.random() < 0.5},
        "start_scene": {"stakes": pick.randint(1, 3)},
        "attack": {
            "who": actor,
            "against": pick.choice(fight.get("fighters") or people),
            "also": pick.choice([[], [], [anyone]]),
            "dice": dice,
        },
        "fight_roll": {"who": actor, "step": due.get("step", "initiative"), "dice": dice},
        "skip": {"who": actor, "step": pick.choice(["attack", "dodge", "initiative"])},
        "foes_act": {"tactics": pick.choice(["focus", "spread"])},
        "join_fight": {"who": anyone},
        "flee": {"who": anyone},
        "new_hero": {"sheet": sheet},
        "paste_hero": {"text": "Kestrel\nAttack ★★\nKarma 3"},
        "ready_hero": {"genre": "fantasy", "name": "Tansy"},
        "edit": {"who": anyone, "sheet": sheet},
        "raise_trait": {"who": anyone, "trait": "Notice"},
        "add_foes": {"text": "Rat x2: Health 3, Weapon 2", "hidden": pick.random() < 0.2},
        "show_foes": {"who": [anyone], "shown": pick.random() < 0.7},
        "remove": {"who": [anyone]},
        "adjust": {
            "who": anyone,
            pick.choice(["health", "karma", "xp"]): pick.randint(0, 4),
            "note": pick.choice(["", "stunned"]),
        },
        "award_xp": {"xp": 5},
        "set_up": {
            "edition": pick.choice([None, "five-by-five", "five-by-five-2014"]),
            "real_dice": pick.random() < 0.3,
        },
        "set_away": {"who": [anyone], "away": pick.random() < 0.3},
        "tag": {
            "who": anyone,
            "name": pick.choice(["stunned", "blessed"]),
            "steps": pick.randint(-1, 1),
            "skips": pick.random() < 0.4,
            "lasts": pick.choice(["roll", 1, 2]),
        },
        "untag": {"who": anyone, "name": "stunned"},
        "help": {"who": actor, "whom": anyone},
        "heal": {"who": actor, "whom": anyone},
        "harm": {"who": [anyone], "amount": "d4"},
        "restore": {"who": [anyone], "amount": 3},
        "change_side": {"who": [anyone], "side": pick.choice(["heroes", "foes", "bystanders"])},
        "set_dice": {"real_dice": pick.random() < 0.3},
        "show_card": {"text": "Fog"},
        "say": {"text": "Hello"},
        "give": {"who": anyone, "name": "Knife", "count": 2, "weapon": pick.randint(0, 6)},
        "hand_over": {"thing": pick.choice(things), "to": anyone, "count": 1},
        "use_up": {"thing": pick.choice(things)},
        "make_things": {"who": anyone, "note": "rope"},
        "throw": {"what": "2d6"},
        "add_counter": {"name": f"Clock {pick.random()}", "size": 4},
        "move_counter": {"counter": pick.choice([*view["counters"], {"id": "none"}])["id"]},
        "move_scene": {"white": 1},
        "take_hero": {"hero": anyone},
        "hand_hero": {"seat": seat["id"], "hero": anyone},
    }
    types = sorted(
        TYPES.keys() - {"undo", "redo", "reveal", "remove_seat", "grant_seat"} - OF_THE_PREP
    )
    onward = {"initiative": "roll_initiative", "foes": "foes_act", "heroes": "attack"}
    has_foes = any(foe["health"] and not foe.get("hidden") for foe in view["foes"])
    opening = "start_fight" if has_foes else "add_foes"
    urgent = "fight_roll" if due else onward.get(fight.get("phase"), opening)
    type = pick.choice(
        types + [urgent] * (100 if fight else 10) + ["spend_karma"] * 40 * bool(choosing)
    )
    fields = choices.get(type, {})
    own = not TYPES[type].gm_only and fields.get("who", seat["hero"]) == seat["hero"]
    return seat["name"] if own else "GM", type, fields


def any_secret(pick, view):
    anyone = pick.choice([None] + [each["id"] for each in view["heroes"] + view["foes"]])
    return pick.choice(
        [
            ("roll", {"who": anyone, "secret": True, "dice": [3, 3]}),
            ("call_roll", {"trait": "Notice", "secret": True}),
            (
                "load_adventure",
                {"text": f"# A\n## B\n> {pick.random()}\n- Rat x2: Attack 1\n- Wren: Attack 1"},
            ),
            ("show_card", {"text": "For Cy alone", "to": ["Cy"]}),
            ("throw", {"what": "d6", "secret": True}),
            ("say", {"text": "A note", "secret": True}),
            ("say", {"text": "Hello, says Cy", "secret": True, "seat": "Cy"}),
            ("add_counter", {"name": "Clock", "secret": True}),
            ("set_gm_note", {"who": anyone or "Wren", "text": f"A note {pick.random()}"}),
            ("set_gm_note", {"who": "Wren", "text": f"Hello {pick.random()}"}),
            ("give", {"who": "Wren", "name": "Knife", "text": "A note"}),
            ("add_foes", {"text": "Rat x3: Attack ★★★", "hidden": True}),
        ]
    )


def received(table, player):
    game, seat = table.campaign.game, table.campaign.holder(table.tokens[player])
    found = [table.search(player, query) for query in SOUGHT]
    assert any(each["results"] for each in found)
    return table.view(player), table.log(player), luck(game), people_for(game, seat), found


def assert_as_if_afresh(campaign):
    """Nothing that the viewer has kept is out of date."""
    game, kept = campaign.game, campaign.view("gm")
    fresh = Viewer(game).view(game.seats["gm"], Surroundings(game, [], ""))
    for side in ("heroes", "allies", "foes", "bystanders"):
        assert getattr(kept, side) == getattr(fresh, side)


class Twins:
    def __init__(self, plain, sly, seed):
        self.plain, self.sly, self.pick = plain, sly, random.Random(seed)
        self.history, self.worked, self.now = [], Counter(), 1_800_000_000
        for table in (plain, sly):
            table.campaign.clock, table.campaign.dice = lambda: self.now, Dice(seed)
            for player in (*PLAYERS, "Cy"):
                table.join(player)
            table.gm("set_up", edition="five-by-five-2014", party="fantasy")

    def step(self, number):
        self.now += self.pick.choice([1, 60, 4 * 3600])
        before, chance = self.sly.campaign.game.records, self.pick.random()
        if chance < 0.12 and self.history:
            earlier, secret = self.history.pop()
            for table in (self.sly,) if secret else (self.sly, self.plain):
                table.gm("undo")
            assert self.sly.campaign.game.records == earlier
            if chance < 0.04:
                for table in (self.sly,) if secret else (self.sly, self.plain):
                    table.gm("redo")
                assert self.sly.campaign.game.records == before
                self.history.append((earlier, secret))
        elif chance < 0.25:
            type, fields = any_secret(self.pick, self.sly.view())
            sender = fields.pop("seat", "GM")
            if isinstance(self.attempt(self.sly, -number - 1e6, sender, type, fields), dict):
                self.history.append((before, True))
        else:
            seat, type, fields = any_action(self.pick, self.plain.view())
            replies = [
                self.attempt(table, number, seat, type, fields) for table in (self.plain, self.sly)
            ]
            assert seat == "GM" or replies[0] == replies[1]
            if isinstance(replies[1], str):
                assert self.sly.campaign.game.records == before
                return
            self.worked[type] += 1
            if TYPES[type].undoable:
                self.history.append((before, False))

    def attempt(self, table, number, seat, type, fields):
        table.campaign.dice = Dice(int(abs(number)) + 1000)
        try:
            return table.act(seat, type, id=f"step {number}", **fields)
        except HighFiveError as error:
            return str(error)


@pytest.mark.parametrize("seed", range(8))
def test_any_run_replays_and_keeps_its_secrets(seed, tmp_path, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_800_000_000)
    with ExitStack() as stack:
        plain, sly = (Table(stack.enter_context(open_campaign(tmp_path / name))) for name in "ab")
        twins = Twins(plain, sly, seed)
        for number in range(500):
            twins.step(number)
            assert sly.view("Ann") == plain.view("Ann")
            assert_as_if_afresh(sly.campaign)
            if number % 100 == 50:
                assert received(sly, "Ann") == received(plain, "Ann")
        assert len(twins.worked) > 24 and twins.worked["attack"] + twins.worked["foes_act"] > 5
        assert [received(sly, player) for player in PLAYERS] == [
            received(plain, player) for player in PLAYERS
        ]
        exported = b"".join(export_chunks(sly.campaign.journal))
        records, logs = sly.campaign.game.records, (sly.log(), sly.log("Ann"))

    (tmp_path / "export.json").write_bytes(exported)
    import_campaign(tmp_path / "export.json", tmp_path / "c")
    for name in "bc":
        with open_campaign(tmp_path / name) as campaign:
            again = Table(campaign)
            assert (campaign.game.records, (again.log(), again.log("Ann"))) == (records, logs)
            assert b"".join(export_chunks(campaign.journal)) == exported
            again.gm("undo", id="all the way", steps=len(twins.history))
            assert campaign.game.records == twins.history[0][0]


@pytest.mark.parametrize("seed", range(2))
def test_the_end_of_an_adventure_tells_neither_its_title_nor_what_follows(seed, tmp_path):
    with ExitStack() as stack:
        plain, sly = (Table(stack.enter_context(open_campaign(tmp_path / name))) for name in "ab")
        twins = Twins(plain, sly, seed)
        for table, title in ((plain, "A Walk"), (sly, "The Duke Did It")):
            text = f"# {title}\n## Last\n> Fog.\n\n- Bat x2: Attack 1"
            twins.attempt(table, 900, "GM", "load_adventure", {"text": text})
            twins.attempt(table, 901, "GM", "next_encounter", {})
        sly.gm("load_adventure", text="# The Sequel\n## First\n> Rain.")
        for number, type in enumerate(("finish_adventure", "undo", "redo"), 902):
            for table in (plain, sly):
                assert twins.attempt(table, number, "GM", type, {})["entries"]
            assert received(sly, "Ann") == received(plain, "Ann")
        for number in range(50):
            twins.step(number)
            assert sly.view("Ann") == plain.view("Ann")
