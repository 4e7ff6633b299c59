"""Phones and Discord at one table, from the first seat to spending XP, with a restart."""

import pytest

from highfive.rules.dice import Dice
from tests.bot.simulated import BORIS, KAYA, choices, controls, labels, plain
from tests.game.playing import BAD, GOOD

pytestmark = pytest.mark.anyio


async def test_a_mixed_evening(room):
    table, ann, bob = room.table, room.ann, room.bob
    table.gm("set_up", name="Salt Road", edition="five-by-five-2014")
    table.join("Pia", "Name: Petra\nAttack 8\nNotice 4\nHealth 20")

    # Ann pastes a hero, and Bob takes a ready one from the welcome's button.
    picker = await room.say(ann, "join")
    preview = await room.paste(ann, "Name: Kaya\nAttack 8\nNotice 4\nHealth 20\nKarma 2", picker)
    assert preview.ephemeral and "Notice · 4 " in preview.content
    assert "Kaya" not in await room.text()
    await room.press(ann, preview, "Play Kaya")
    picker = await room.press(bob, room.messages()[0], "Take a seat")
    ready = choices(picker)[-1]
    await room.pick(bob, picker, ready)
    seats = room.live.view("gm").screen.seats
    assert [(each.name, each.discord, bool(each.hero)) for each in seats] == [
        ("Pia", False, True),
        ("Ann", True, True),
        ("Bob", True, True),
    ]

    # A call takes one press. Ann fails, and spends Karma.
    table.gm("call_roll", trait="Notice")
    call = await room.board()
    assert labels(call)[0] == "Kaya: Roll Notice" and len(labels(call)) == 3
    table.throws(BAD, GOOD, GOOD)
    reply = await room.press(ann, call, "Kaya")
    assert reply.ephemeral and labels(await room.board())[0] == "Kaya: Reroll?"
    reply = await room.press(ann, reply, "Reroll for 1 Karma")
    assert "Karma 1" in reply.content
    await room.press(bob, call, ready)
    table.act("Pia", "answer", call=table.view()["call"]["id"], dice=GOOD)
    assert [ask["success"] for ask in table.view()["call"]["asks"]] == [True] * 3

    await room.say(bob, "say", text="Down here!")
    table.gm("show_card", text="# The cellar\nIt is *dark*.", picture=room.picture())
    table.gm("show_card", text="You smell smoke.", to=["Ann"])
    table.gm("add_foes", text="Goon x2: Attack 2, Health 1")
    table.gm("start_fight")
    assert "# The cellar\nIt is *dark*." in await room.text()
    assert [len(each.attachments) for each in room.messages() if "cellar" in each.content] == [1]
    status = await room.board()

    # The server stops, and the phone plays before the bot is back.
    await room.restart()
    table = room.table
    table.act("Pia", "skip", step="initiative")
    table.throws(GOOD, GOOD, GOOD, BAD, 3, GOOD, BAD, 3)
    await room.press(ann, status, "Kaya: Roll initiative")
    await room.press(bob, status, f"{ready}: Roll initiative")
    assert (await room.board()).id == status.id

    # Two presses to attack, and one when a single foe is left.
    targets = await room.press(ann, await room.board(), "Kaya: Attack…")
    await room.press(ann, targets, "Attack Goon 2")
    status = await room.board()
    assert "~~Goon 2: out~~" in status.content and f"Waiting for {ready}" in status.content
    await room.press(bob, status, f"{ready}: Attack Goon 1")
    assert table.view()["fight"] is None and await room.boards() == []

    table.gm("award_xp", xp=6)
    (raising,) = await ann.autocomplete(room.channel, "xp", "trait", "not")
    assert raising["name"] == "Raise Notice for 5 XP"
    await room.say(ann, "xp", trait=raising["value"])
    sheet = await room.say(ann, "sheet")
    assert sheet.ephemeral and "Notice · 5 " in sheet.content and "XP 1" in sheet.content

    # The channel has had the players' log, once and in order, and Ann alone her card.
    told = await room.text()
    for entry in table.log("Pia")[1:]:
        _, found, told = told.partition(entry.get("story") or entry["text"])
        assert found, entry
    assert (await room.text()).count("Bob: Down here!") == 1
    assert "smoke" not in await room.text()
    assert [plain(each.content) for each in room.direct_messages(ann)] == [
        "-# A card for you alone\nYou smell smoke."
    ]
    assert room.direct_messages(bob) == []


async def test_a_removed_seat_can_do_nothing_and_its_hero_stays(room):
    panel = await room.seat(room.ann, KAYA)
    room.table.gm("remove_seat", seat="Ann")
    for reply in (
        await room.press(room.ann, panel, "Roll Notice"),
        await room.say(room.ann, "say", text="Hello?"),
    ):
        assert reply.ephemeral and "no seat" in reply.content
    again = await room.press(room.ann, reply, "Take a seat")
    assert "Play Kaya" in labels(again)
    assert "out of date" in (await room.press(room.ann, panel, "Roll Notice")).content


async def test_a_phones_player_moves_to_discord_with_the_gms_leave(room):
    room.table.join("Annie", KAYA)
    asked = await room.press(room.ann, await room.say(room.ann, "join"), "I am Annie")
    assert "has been asked" in asked.content
    room.table.gm("grant_seat", seat="Ann")
    assert "Kaya" in (await room.say(room.ann, "sheet")).content
    assert [(each.name, each.discord) for each in room.live.view("gm").screen.seats] == [
        ("Annie", True)
    ]


async def test_a_group_plays_with_no_gm(room):
    table, ann, bob = room.table, room.ann, room.bob
    room.campaign.dice = Dice(3)
    table.gm("set_up", no_gm=True)
    crypt = "# Crypt\n\n## Stairs\n\n> Cold air rises.\n\n## Vault\n\n> Gold gleams.\n"
    table.gm("load_adventure", text=crypt)
    await room.seat(ann, KAYA)
    panel = await room.seat(bob, BORIS)

    await room.say(ann, "ask", question="Is the gate open?", likelihood="likely")
    assert table.log()[-1]["fact"]["likelihood"] == "likely"
    for kind in ("draw_prompt", "next_encounter", "invent_fight", "undo", "invent_fight"):
        option = next(
            o for o in room.live.view(seat_of(room, bob)).options if kind == o.action["type"]
        )
        use = room.press if option.label in labels(panel) else room.pick
        panel = await use(bob, panel, option.label)
    told = await room.text()
    assert "Is the gate open?" in told and "Stairs" in told
    assert "Vault" not in told and "Gold" not in told

    assert table.view()["fight"]
    for _ in range(60):
        if not (boards := await room.boards()):
            break
        name = labels(boards[0])[0].partition(":")[0]
        player = ann if name == "Kaya" else bob
        panel = await room.press(player, boards[0], name)
        if labels(boards[0])[0].endswith("…"):
            await player.click(panel, custom_id=controls(panel)[0]["custom_id"])
    assert table.view()["ending"]["text"] in await room.text()


async def test_an_adventure_is_finished_from_a_panel(room):
    room.table.gm("set_up", no_gm=True)
    room.table.gm("load_adventure", text="# Crypt\n\n## Stairs\n\n> Cold air rises.\n")
    panel = await room.seat(room.ann, KAYA)
    for label in ("Begin the adventure", "Finish the adventure"):
        panel = await room.press(room.ann, panel, label)
    told = await room.text()
    assert "The adventure is over: Crypt." in told and "# The end" in told
    assert "Give me a fair fight" in labels(panel)


async def test_anyone_can_play_on_for_a_hero_whom_nobody_plays(room):
    table = room.table
    table.gm("set_up", no_gm=True)
    await room.seat(room.ann, KAYA)
    await room.seat(room.bob, BORIS)
    table.join("Pia", "Name: Petra\nAttack ★★")
    table.gm("add_foes", text="Ogre: Attack ★, Health 50")
    table.gm("start_fight")
    table.throws(*[GOOD] * 3, *[BAD] * 20)
    table.gm("roll_initiative")
    for player in (room.ann, room.bob):
        await room.press(player, await room.say(player, "play"), "Something else")
    table.act("Pia", "let_go", who="Petra")
    (option,) = [each for each in room.live.view(seat_of(room, room.ann)).options if each.due]
    assert option.action == {"type": "play_on"}
    assert labels(await room.say(room.ann, "play"))[0] == option.label
    assert labels(await room.board()) == [option.label, "My options"]
    await room.press(room.bob, await room.board(), option.label)
    assert "Waiting for Kaya and Boris" in (await room.board()).content


def seat_of(room, member):
    return room.campaign.bot_links.user(member.id).seat
