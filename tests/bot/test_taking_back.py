"""An undo takes a card's words and picture back from Discord, and a redo restores them."""

import pytest

from tests.bot.simulated import KAYA, plain

pytestmark = pytest.mark.anyio

LONG = "Oops " * 790


def shown(messages):
    """How often the word that was sent by mistake can be read, and how many pictures there are."""
    words = sum(each.content.count("Oops") for each in messages)
    return words, sum(len(each.attachments) for each in messages)


async def anywhere(room):
    """The same, in the channel, in private replies there, and in Ann's direct messages."""
    assert await room.catch_up()
    return shown([*room.channel.history(viewer=room.ann), *room.direct_messages(room.ann)])


def close_direct_messages(room):
    direct = f"/channels/{room.ann.user.dm_channel.id}/messages"
    room.env.inject_error("POST", direct, status=403, code=50007, times=None)


@pytest.mark.parametrize("to", [None, ["Ann"]])
@pytest.mark.parametrize(("text", "words"), [("Oops", 1), (LONG, 790)], ids=["short", "long"])
async def test_a_card_goes_with_an_undo_and_returns_with_a_redo(room, to, text, words):
    await room.seat(room.ann, KAYA)
    room.table.gm("show_card", text=text, picture=room.picture(), to=to)
    for _ in range(2):
        assert await anywhere(room) == (words, 1)
        await room.restart()
        room.table.gm("undo")
        assert await anywhere(room) == (0, 0)
        room.table.gm("redo")


@pytest.mark.parametrize("to", [None, ["Ann"]])
async def test_a_card_that_was_undone_before_it_went_out_waits_for_a_redo(room, to):
    await room.seat(room.ann, KAYA)
    await room.catch_up()
    room.table.gm("show_card", text=LONG, picture=room.picture(), to=to)
    room.env.inject_error("POST", "/channels/*/messages", status=503)
    assert not await room.catch_up()
    room.table.gm("undo")
    before = len(room.env.http_requests)
    assert await anywhere(room) == (0, 0)
    assert "Oops" not in str([each.json for each in room.env.http_requests[before:]])
    room.table.gm("redo")
    assert await anywhere(room) == (790, 1)


async def test_a_line_and_a_row_leave_the_message_that_they_share(room):
    room.table.gm(
        "load_adventure", text="# A\n\n## B\n\n| d2 | Loot |\n|---|---|\n| 1-2 | Oops |\n"
    )
    room.table.gm("set_up", no_gm=True)
    panel = await room.press(room.ann, await room.seat(room.ann, KAYA), "Begin the adventure")
    room.table.gm("say", text="This stands")
    await room.press(room.ann, panel, "Roll on Loot")
    await room.say(room.ann, "say", text="Oops")
    assert await anywhere(room) == (2, 0)
    for left in (1, 0):
        room.table.gm("undo")
        assert await anywhere(room) == (left, 0)
    assert "This stands\n-# A roll on a table was taken back.\n-# A line was" in await room.text()


async def test_a_card_in_a_private_reply_is_deleted(room):
    await room.seat(room.ann, KAYA)
    close_direct_messages(room)
    room.table.gm("show_card", text="Oops", picture=room.picture(), to=["Ann"])
    await room.catch_up()
    for command in ("sheet", "cards"):
        await room.say(room.ann, command)
    assert await anywhere(room) == (2, 2)
    room.table.gm("undo")
    assert await anywhere(room) == (0, 0)
    room.table.gm("redo")
    await room.catch_up()
    await room.say(room.ann, "sheet")
    assert await anywhere(room) == (1, 1)

    room.env.inject_error("DELETE", "/webhooks/*", status=401, code=50027)
    room.table.gm("undo")
    assert await room.catch_up()  # That is the reply's token, and not the bot's.


async def test_a_card_is_taken_back_from_a_removed_seat_and_an_unlinked_channel(room):
    await room.seat(room.ann, KAYA)
    room.table.gm("show_card", text="Oops")
    room.table.gm("show_card", text="Oops", to=["Ann"])
    assert await anywhere(room) == (2, 0)
    room.table.gm("remove_seat", seat="Ann")
    room.live.bot.link(None)
    room.table.gm("undo", steps=2)
    assert await anywhere(room) == (0, 0)


async def test_a_refused_edit_is_tried_again_or_else_reported(room):
    await room.seat(room.ann, KAYA)
    room.table.gm("show_card", text="Oops", to=["Ann"])
    room.table.gm("show_card", text="Oops")
    await room.catch_up()
    room.table.gm("undo")
    room.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    assert not await room.catch_up()
    assert await anywhere(room) == (1, 0)
    room.table.gm("undo")
    room.env.inject_error("PATCH", "/channels/*", status=403, code=50007)
    assert await room.catch_up() and "still reads as it did" in room.status.problems[0]


async def test_a_card_that_someone_has_deleted_holds_nothing_up(room):
    room.table.gm("show_card", text="Oops")
    await room.catch_up()
    await room.messages()[-1].delete()
    room.table.gm("undo")
    assert "Undone" in plain(await room.text()) and room.status.problems == []
