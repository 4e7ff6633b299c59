"""What the channel is told, and what it never is."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from highfive import limits
from highfive.bot import markup
from highfive.rules.dice import Dice
from highfive.store.export.writing import export_chunks
from tests.bot.simulated import BORIS, KAYA, choices, controls, labels, simulated
from tests.game.playing import BAD, GOOD

pytestmark = pytest.mark.anyio

HOSTILE = "@everyone <@1> <@&2> **b** `c` ||d|| [e](https://x.test/a_b) :tada: <t:1>"
POSTS = "/channels/*/messages"


async def keep_secrets(room, picture):
    gm = room.table.gm
    await room.say(room.gm, "roll", what="notice", hero="Kaya", secret=True)
    await room.say(room.gm, "call", trait="Notice", secret=True)
    gm("roll", who="Kaya", trait="Notice", secret=True, dice=[3, 3])
    gm("call_roll", trait="Notice", secret=True)
    gm("throw", what="d6", secret=True)
    gm("say", text="The butler did it", secret=True)
    gm("add_counter", name="Doom", secret=True)
    gm("add_foes", text="Rat x3: Attack ★★★", hidden=True)
    gm("show_card", text="For Ann", picture=picture, to=["Ann"])
    gm("show_card", text="For Pia", to=["Pia"])
    gm("undo")


async def evening_as_the_channel_sees_it(path, sly):
    """Everything that is sent to the channel, in order, with Discord's own ids left out."""
    async with simulated(path) as room:
        table, picture = room.table, room.picture()
        room.campaign.dice = Dice(0)
        await room.link()
        await room.seat_gm()
        table.gm("set_up", edition="five-by-five-2014")
        await room.seat(room.ann, "Name: Kaya\nAttack 15\nNotice 4\nHealth 30\nKarma 2")
        table.join("Pia")
        # Players may know neither a foe's numbers nor the names of its traits.
        ogre = "Ogre: Attack 4, Venom 8, Health 77" if sly else "Ogre: Attack 4, Health 99"
        steps = [
            lambda: table.gm("add_foes", text=ogre),
            lambda: table.gm("show_card", text="A door", picture=picture),
            lambda: table.gm("call_roll", trait="Notice"),
            lambda: table.gm("start_fight"),
            *[lambda: None] * 8,
        ]
        for number, step in enumerate(steps):
            if sly:
                room.campaign.dice = Dice(1000 + number)
                await keep_secrets(room, picture)
            await room.catch_up()
            room.campaign.dice = Dice(number)
            step()
            for board in await room.boards():
                if labels(board)[0] == "Kaya: Reroll?":
                    await room.press(room.ann, await room.press(room.ann, board, "Kaya"), "Let it")
                elif labels(board)[0].startswith("Kaya"):
                    await room.press(room.ann, board, "Kaya")
                else:
                    await room.press(room.gm, await room.press(room.gm, board, "GM"), "Play the GM")
            await room.catch_up()
        assert len(room.direct_messages(room.ann)) == (len(steps) if sly else 0)
        sent = [each for each in room.env.http_requests if f"/{room.channel.id}/" in each.path]
        return [(each.method, (each.json or {}) | {"nonce": None}) for each in sent]


async def test_twin_tables_that_differ_only_in_secrets_tell_the_channel_the_same(tmp_path):
    honest = await evening_as_the_channel_sees_it(tmp_path / "a", sly=False)
    assert await evening_as_the_channel_sees_it(tmp_path / "b", sly=True) == honest
    assert "Ogre takes" in json.dumps(honest) and "PATCH" in dict(honest)


async def test_users_text_stays_text_and_pings_nobody(room):
    await room.say(room.ann, "join", name=HOSTILE)
    await room.say(room.ann, "say", text=HOSTILE)
    room.table.gm("show_card", text=f"**Bold** \\* \\\\<@3>\n{HOSTILE}")
    await room.bob.slash(room.lounge, "ask", question=HOSTILE)
    await room.catch_up()
    line, card = (each.content for each in room.messages()[-2:])
    safe = r"\<@1> \<@&2> \*\*b\*\* \`c\` \|\|d\|\| \[e](https\://x.test/a\_b) \:tada: \<t\:1>"
    assert line.endswith(f": @\u200beveryone {safe}")
    assert r"**Bold** \* \\\<@3>" in card and r"**b** \`c\` e \:tada:" in card
    bodies = [each.json for each in room.env.http_requests if isinstance(each.json, dict)]
    messages = [body.get("data", body) for body in bodies]
    with_text = [each for each in messages if each.get("content")]
    assert len(with_text) > 4
    assert all(each["allowed_mentions"] == {"parse": []} for each in with_text)


@given(st.text("a1. \n\\*_<@#>-:😀`", max_size=40), st.integers(1, 200))
def test_any_text_is_escaped_whole_and_fits(text, copies):
    messages = markup.packed(map(markup.escaped, markup.pieces(text * copies)))
    assert all(markup.length(each) <= markup.MESSAGE for each in messages)
    shown = re.sub(r"\\(.)", r"\1", "".join(messages))
    assert "".join(shown.split()) == "".join((text * copies).split())
    assert not re.search(r"[*_<`]|^[#>-]", re.sub(r"\\.", "x", "\n".join(messages)), re.M)
    assert markup.length(markup.clipped(text * copies, 24)) <= 24


@pytest.mark.parametrize("alike", [True, False])
async def test_sixty_long_named_foes_fit_and_any_can_be_attacked(room, alike):
    name = "Most_Dread_😀_" * 13
    await room.seat(room.ann, KAYA)
    foes = [f"{name} x60"] if alike else [f"{name}{'z' * (n % 7)}{n}th" for n in range(60)]
    room.table.gm("add_foes", text="\n".join(f"{foe}: Attack ★, Health 9" for foe in foes))
    room.table.gm("start_fight")
    room.table.throws(GOOD, GOOD, BAD, 1)
    await room.press(room.ann, await room.board(), "Kaya")
    status = await room.board()
    assert "against 60 unhurt" in status.content and "Waiting for Kaya" in status.content

    panel = await room.press(room.ann, status, "Kaya: Attack…")
    offered = {label.partition(" · ")[0] for label in labels(panel)}
    for _ in range(2):
        offered |= set(choices(panel))
        panel = await room.pick(room.ann, panel, "Next page")
    on_last_page = [label for label in choices(panel) if label.startswith("Attack Most")]
    assert len({label for label in offered if "Most" in label} | set(on_last_page)) == 60
    assert all(len(control["custom_id"]) <= 100 for control in controls(panel))
    await room.pick(room.ann, panel, on_last_page[-1])
    assert room.table.view()["foes"][-1]["condition"] == "hurt"

    room.table.throws(*[BAD] * 60)
    room.table.gm("foes_act")
    assert await room.catch_up() and room.status.problems == []
    assert all(markup.length(each.content) <= 2000 for each in room.channel.history())


async def test_a_burst_is_batched_and_a_long_card_is_split(room):
    for number in range(150):
        room.table.gm("say", text=f"Line {number}.")
    room.table.gm("show_card", text="word " * 790, picture=room.picture())
    told = await room.text()
    assert re.findall(r"Line (\d+)", told) == [str(number) for number in range(150)]
    assert sum("Line" in each.content for each in room.messages()) == 2
    assert told.count("word") == 790 and len(room.messages()[-1].attachments) == 1


async def test_a_long_absence_is_cut_short_and_says_so(room, monkeypatch):
    monkeypatch.setattr(limits, "DISCORD_BACKLOG", 5)
    for number in range(120):
        room.table.gm("say", text=f"Line {number}.")
    told = await room.text()
    assert "115 earlier entries are left out" in told
    assert re.findall(r"Line (\d+)", told) == ["115", "116", "117", "118", "119"]


async def test_a_fight_has_one_status_message_which_stays_in_sight(room):
    await room.seat(room.ann, KAYA)
    room.table.gm("add_foes", text="Ogre: Attack ★")
    room.table.gm("start_fight")
    first = await room.board()
    room.table.gm("adjust", who="Kaya", health=7)
    edited = await room.board()
    assert edited.id == first.id and "Kaya: 7 of 20" in edited.content
    for _ in range(5):
        room.table.gm("say", text="Chatter")
        moved = await room.board()
    assert moved.id != first.id and moved.id == room.messages()[-1].id
    await moved.delete()
    room.table.gm("adjust", who="Kaya", health=6)
    assert "Kaya: 6 of 20" in (await room.board()).content


async def test_chat_buries_the_status_message_but_private_replies_do_not(room):
    await room.seat(room.ann, KAYA)
    room.table.gm("add_foes", text="Ogre: Attack ★")
    room.table.gm("start_fight")
    first = await room.board()
    for _ in range(5):
        await room.bob.send(room.channel, "Chatter")
        await room.bob.send(room.lounge, "Elsewhere")
        await room.say(room.ann, "sheet")
    assert (await room.board()).id == first.id
    await room.bob.send(room.channel, "Chatter")
    assert first.id != (await room.board()).id == room.messages()[-1].id


async def test_only_those_who_ask_are_pinged_and_once_a_turn(room):
    async def pinged():
        await room.catch_up()
        bodies = [each.json for each in room.env.http_requests if isinstance(each.json, dict)]
        allowed = [body.get("allowed_mentions") for body in bodies if "<@" in str(body)]
        assert all(each["parse"] == [] for each in allowed)
        return [names[int(user)] for each in allowed for user in each["users"]]

    names = {room.ann.id: "Ann", room.bob.id: "Bob", room.gm.id: "GM"}
    await room.seat(room.ann, KAYA)
    await room.seat(room.bob, BORIS)
    await room.seat_gm()
    room.table.gm("call_roll", trait="Notice")
    assert await pinged() == []
    for member in (room.ann, room.gm):
        await room.say(member, "pings", on=True)
    room.table.gm("call_roll", trait="Attack")
    assert await pinged() == ["Ann"]
    room.table.gm("add_foes", text="Ogre: Attack ★, Health 50")
    room.table.gm("start_fight")
    assert await pinged() == ["Ann"] * 2

    await room.restart()
    room.table.throws(GOOD, GOOD, *[BAD] * 9)
    room.table.gm("say", text="Still initiative")
    assert await pinged() == ["Ann"] * 2
    room.table.gm("roll_initiative")
    assert await pinged() == ["Ann"] * 3
    room.table.gm("skip", who="Boris")
    assert await pinged() == ["Ann"] * 3
    room.table.gm("skip", who="Kaya")
    assert await pinged() == ["Ann"] * 3 + ["GM"]
    await room.say(room.ann, "pings", on=False)
    room.table.gm("foes_act")
    assert "Waiting for Kaya" in (await room.board()).content and len(await pinged()) == 4


async def test_a_card_for_someone_who_takes_no_direct_messages_comes_with_a_private_reply(room):
    await room.seat(room.ann, KAYA)
    await room.seat(room.bob, BORIS)
    direct = f"/channels/{room.ann.user.dm_channel.id}/messages"
    room.env.inject_error("POST", direct, status=403, code=50007, times=None)
    room.table.gm("show_card", text="A whisper", picture=room.picture(), to=["Ann", "Bob"])
    assert "whisper" not in await room.text()
    assert [len(each.attachments) for each in room.direct_messages(room.bob)] == [1]
    assert "direct message to Ann." in room.status.problems[0]
    (card,) = (await room.ann.slash(room.channel, "sheet")).followups
    assert card.ephemeral and "A whisper" in card.content and len(card.attachments) == 1
    assert room.status.problems == []
    assert (await room.ann.slash(room.channel, "sheet")).followups == []
    (again,) = (await room.ann.slash(room.channel, "cards")).followups
    assert again.ephemeral and "A whisper" in again.content
    await room.say(cy := room.member("Cy"), "join")
    assert (await cy.slash(room.channel, "cards")).followups == []


async def test_what_discord_will_never_take_does_not_hold_up_the_rest(room):
    room.table.gm("show_card", text="A map", picture=room.picture())
    room.env.inject_error("POST", POSTS, status=403, code=50013)
    assert "A map\n(Its picture cannot" in await room.text()
    assert "Attach Files in #table" in room.status.problems[0]
    room.table.gm("say", text="A rude word")
    room.env.inject_error("POST", POSTS, status=400, code=200000, message="Blocked")
    await room.catch_up()
    room.table.gm("say", text="Sorry")
    assert (await room.text()).endswith("The table's log has it.\nGM: Sorry")
    assert "(Blocked)" in room.status.problems[0]


async def test_an_export_holds_nothing_of_discords(room):
    await room.seat(room.ann, KAYA)
    await room.catch_up()
    exported = b"".join(export_chunks(room.campaign.journal)).decode()
    assert "Kaya" in exported
    assert str(room.ann.id) not in exported and str(room.channel.id) not in exported
