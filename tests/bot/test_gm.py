"""The GM's seat on Discord."""

import pytest

from highfive import limits
from highfive.live import bot_status
from tests.bot.simulated import BORIS, KAYA, choices, labels, plain, reply_of
from tests.game.playing import BAD, GOOD

pytestmark = pytest.mark.anyio


@pytest.fixture
async def run(room):
    """The GM is on Discord, and has an ogre in play and a lurker kept for later."""
    await room.seat(room.ann, KAYA)
    await room.seat_gm()
    room.table.gm("add_foes", text="Ogre: Attack ★★, Venom ★★★, Health 77")
    room.table.gm("add_foes", text="Lurker: Ambush ★★★★", hidden=True)
    await room.catch_up()
    return room


def last(room):
    return room.table.log()[-1]


async def test_the_seat_goes_once_to_whoever_gives_a_code_that_the_gm_asked_for(room):
    assert (room.status.gm, room.status.gm_code) == (None, None)
    assert "no seat" in (await room.say(room.gm, "play")).content  # Linking did not give it.
    room.live.bot.offer_gm_seat()
    code = room.status.gm_code
    assert "not the code" in (await room.say(room.bob, "gm", code="AAAAAA")).content
    assert (await room.gm.slash(room.lounge, "gm", code=code)).response.ephemeral
    seated = await room.say(room.gm, "gm", code=code.lower())
    assert seated.ephemeral and "You have the GM's seat" in seated.content
    assert "has been used" in (await room.say(room.bob, "gm", code=code)).content
    await room.restart()
    assert (room.status.gm, room.status.gm_code) == ("Gail", None)
    for _ in range(limits.WRONG_CODES[0] + 1):
        refusal = await room.say(room.bob, "gm", code="AAAAAA")
    assert "Too many wrong codes" in refusal.content


async def test_a_code_runs_out(room, monkeypatch):
    monkeypatch.setattr(bot_status, "GM_CODE_SECONDS", 0)
    room.live.bot.offer_gm_seat()
    code = room.status.gm_code
    await room.catch_up()
    assert "run out" in (await room.say(room.gm, "gm", code=code)).content


@pytest.mark.parametrize("how", ["ended", "revoked", "taken over"])
async def test_a_seat_that_has_ended_shows_and_does_nothing(run, how):
    panel = await run.say(run.gm, "play")
    if how == "ended":
        run.live.bot.end_gm_seat()
    elif how == "revoked":
        run.table.gm("revoke_tokens")
    else:
        run.live.bot.offer_gm_seat()
        taken = await run.say(run.ann, "gm", code=run.status.gm_code)
        assert "left the seat of Ann" in taken.content
    assert run.status.gm == ("Ann" if how == "taken over" else None)
    assert "no seat" in (await run.press(run.gm, panel, "Start a fight")).content
    assert await run.gm.autocomplete(run.channel, "roll", "hero", "") == []


async def test_the_gm_rolls_openly(run):
    await run.say(run.gm, "roll", what="3 +1", label="Trap")
    assert last(run)["roll"]["target"] == 8 and "Trap" in await run.text()
    own = await run.say(run.gm, "roll", what="venom", hero="ogre")
    assert "Venom" in own.content and "Ogre" in (await run.text()).splitlines()[-1]
    assert "Venom" not in await run.text()
    for fields, cause in [
        ({"what": "venom"}, "say whose"),
        ({"what": "venom", "hero": "Troll"}, "Nobody at the table"),
    ]:
        assert cause in (await run.say(run.gm, "roll", **fields)).content


async def test_a_secret_touches_no_channel(run):
    before, public = len(run.env.http_requests), run.table.log("Anyone")
    secrets = [
        ("roll", {"what": "3", "secret": True}),
        ("roll", {"what": "1d20+5", "secret": True}),
        ("dice", {"what": "d6", "secret": True}),
        ("ask", {"question": "Is it a trap?", "secret": True}),
    ]
    for command, fields in [
        *secrets,
        ("roll", {"what": "notice", "hero": "Kaya", "secret": True}),
        ("roll", {"what": "ambush", "hero": "Lurker"}),
        ("call", {"trait": "Notice", "secret": True}),
    ]:
        reply = await run.say(run.gm, command, **fields)
        assert reply.ephemeral and "This is secret" in reply.content
        assert last(run)["text"] in plain(reply.content)
    for command, fields in secrets:
        assert (await run.gm.slash(run.lounge, command, **fields)).response.ephemeral
        assert "Only the GM" in (await run.say(run.ann, command, **fields)).content
    assert not run.relay.has_work()  # So it begins no pause that would delay the next post.
    await run.catch_up()
    assert run.table.log("Anyone") == public and run.lounge.history() == []
    assert not any("/channels/" in each.path for each in run.env.http_requests[before:])


async def test_only_the_gm_is_told_of_foes_as_they_type(run):
    async def suggested(member):
        asked = [
            ("roll", "hero", {}),
            ("sheet", "hero", {}),
            ("call", "hero", {}),
            ("call", "trait", {}),
            ("roll", "what", {"hero": "Ogre"}),
            ("roll", "what", {"hero": "Lurker"}),
        ]
        return str([await member.autocomplete(run.channel, c, f, "", **o) for c, f, o in asked])

    for secret in ("Lurker", "Ambush", "Venom"):
        assert secret in await suggested(run.gm) and secret not in await suggested(run.ann)
    assert await run.gm.autocomplete(run.lounge, "roll", "hero", "") == []
    assert "Ambush" in (await run.say(run.gm, "sheet", hero="Lurker")).content
    assert "You play Kaya" in (await run.say(run.ann, "sheet", hero="Ogre")).content


async def test_the_gm_calls_a_roll(run):
    await run.seat(run.bob, BORIS)
    assert "Only the GM" in (await run.say(run.ann, "call", trait="Notice")).content
    assert "looks like dice" in (await run.say(run.gm, "call", trait="1d20")).content
    await run.say(run.gm, "call", trait="Notice", hero="bor", modifier="-1")
    assert [(ask["name"], ask["steps"]) for ask in run.table.view()["call"]["asks"]] == [
        ("Boris", -1)
    ]
    await run.say(run.gm, "call", trait="Notice")
    assert labels(await run.board())[:2] == ["Kaya: Roll Notice", "Boris: Roll Notice"]
    await run.press(run.gm, await run.say(run.gm, "play"), "Roll for the rest")
    assert all(ask["answered"] for ask in run.table.view()["call"]["asks"])


async def test_the_gm_plays_their_side_of_a_fight(run):
    run.table.throws(BAD, GOOD, BAD, 2, BAD, BAD)
    await run.press(run.gm, await run.say(run.gm, "play"), "Start a fight")
    await run.press(run.ann, await run.board(), "Kaya")
    board = await run.board()
    assert labels(board) == ["GM: Play your side…", "My options"]
    assert "That button is for GM" in (await run.press(run.ann, board, "GM")).content

    panel = await run.press(run.gm, board, "GM")
    assert panel.ephemeral and "Ogre: Health 77 of 77" in panel.content
    assert labels(panel)[0] == "Play the GM’s side"
    attack, *_ = await run.gm.autocomplete(run.channel, "roll", "what", "ogre: att")
    refusal = await run.say(run.gm, "roll", what=attack["value"], secret=True)
    assert "Only a free roll can be secret" in refusal.content
    panel = await run.pick(run.gm, panel, "With Venom")
    await run.press(run.gm, panel, "Ogre: Attack Kaya with Venom")
    assert run.table.figure("Kaya")["health"] < 20

    await run.press(run.ann, await run.board(), "Kaya")
    await run.say(run.gm, "real-dice", on=True)
    form = await run.click(run.gm, await run.press(run.gm, await run.board(), "GM"), "Ogre: Attack")
    assert reply_of(await run.gm.submit_modal(form, {"dice": "4 5"})).ephemeral
    await run.catch_up()
    seen = str(
        [
            (each.content, labels(each), choices(each))
            for each in run.channel.history(viewer=run.ann)
        ]
    )
    assert not any(secret in seen for secret in ("Venom", "77 of", "Lurker"))
