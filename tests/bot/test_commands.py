"""The commands and the panel, as a player uses them."""

import pytest

from highfive import edition, editions, limits
from highfive.bot import anywhere
from highfive.rules.ratings import parse_modifiers
from tests.bot.simulated import BORIS, KAYA, choices, labels, plain, reply_of
from tests.game.playing import BAD, GOOD

pytestmark = pytest.mark.anyio


def last(room):
    return room.table.log()[-1]


def rolls(room):
    return [entry for entry in room.table.log() if "roll" in entry]


async def suggested(room, typed, field="what", **filled):
    return await room.ann.autocomplete(room.channel, "roll", field, typed, **filled)


async def test_a_code_links_one_channel_once(room):
    assert (room.status.channel, room.status.code) == ("table", None)
    room.live.bot.link(None)
    code = room.status.code
    room.table.gm("say", text="Before the link")
    wrong = (await room.gm.slash(room.lounge, "link", code="AAAAAA")).response
    assert wrong.ephemeral and "not the code" in wrong.content
    await room.gm.slash(room.lounge, "link", code=f" {code.lower()} ")
    assert "has been used" in (await room.say(room.bob, "link", code=code)).content
    assert "No table is playing" in (await room.say(room.ann, "join")).content
    room.table.gm("say", text="After the link")
    await room.catch_up()
    told = [each.content for each in room.lounge.history() if not each.flags.ephemeral]
    assert told[1:] == ["GM: After the link"]
    for _ in range(limits.WRONG_CODES[0]):
        refusal = await room.say(room.bob, "link", code="AAAAAA")
    assert "Too many wrong codes" in refusal.content


async def test_the_invitation_asks_for_three_permissions_and_no_privileged_intent(room):
    assert room.status.state == "connected" and room.status.invited
    view_channel, send_messages, attach_files = 1 << 10, 1 << 11, 1 << 15
    assert room.status.invite_url.endswith(
        f"scope=bot+applications.commands&permissions={view_channel + send_messages + attach_files}"
    )
    assert [name for name, on in room.bot.intents if on] == ["guilds", "guild_messages"]


async def test_suggestions_show_each_traits_chance_with_any_modifier(room):
    await room.seat(room.ann, KAYA)
    assert [each["name"] for each in await suggested(room, "")][:2] == [
        "Roll Attack · ★★★ 72%",
        "Roll Notice · ★★ 61%",
    ]
    (notice,) = await suggested(room, "not +1", modifier="+1")
    assert notice["name"] == "Roll Notice · ★★★★ 78%"
    await room.say(room.ann, "roll", what=notice["value"], modifier="+1")
    assert (last(room)["label"], last(room)["roll"]["chance"]) == ("Notice", "7/9")
    edited = await room.say(room.ann, "roll", what=f"{notice['name']} +1")
    assert "Pick it again" in edited.content and len(rolls(room)) == 1


async def test_a_roll_as_it_is_typed(room):
    await room.seat(room.ann, KAYA)
    for what, fields, label, target in [
        ("notice", {}, "Notice", 4),
        ("NOT +1", {"modifier": "-★★"}, "Notice", 2),
        ("Roll Notice", {}, "Notice", 4),
        ("3 -1", {"label": "Leap"}, "Leap", 4),
        ("★★★", {"dice": "4, 5"}, "", 6),
        ("Juggling", {}, "Juggling (unlisted)", 0),
    ]:
        reply = await room.say(room.ann, "roll", what=what, **fields)
        entry = last(room)
        assert reply.ephemeral and entry["text"] in plain(reply.content)
        assert (entry.get("label", ""), entry["roll"]["target"]) == (label, target)
        assert entry.get("typed", False) == ("dice" in fields)
    assert "unlisted, so it rolls at 0" in reply.content
    for fields, cause in [
        ({"what": "99"}, "99"),
        ({"what": "notice 2"}, "has no sign"),
        ({"what": "notice", "dice": "7,1"}, "cannot show 7"),
        ({"what": "notice", "hero": "Boris"}, "You play Kaya"),
        ({"what": "notice", "rules": "five-by-five"}, "plays by high-five"),
    ]:
        reply = await room.say(room.ann, "roll", **fields)
        assert reply.ephemeral and cause in reply.content
    assert len(rolls(room)) == 6


@pytest.mark.parametrize("trait", ["notice", "juggling"])
async def test_rolling_the_trait_that_is_called_for_answers_the_call(room, trait):
    await room.seat(room.ann, KAYA)
    room.table.gm("call_roll", trait=trait.title())
    await room.say(room.ann, "roll", what=trait)
    assert room.table.view()["call"]["asks"][0]["answered"]


async def test_the_panel_heals_with_a_trait_a_modifier_and_house_ruled_real_dice(room):
    rules = 'extends = "high-five"\nfaces = [1, 2, 3, 4, 5, 6, 7, 0]\ndamage_faces = [1, 2, 3, 4]'
    room.table.gm("set_up", house_rules=rules)
    room.table.join("Pia", BORIS)
    await room.seat(room.ann, KAYA)
    room.table.gm("adjust", who="Boris", health=5)
    await room.say(room.ann, "real-dice", on=True)
    assert "dice field" in (await room.say(room.ann, "roll", what="notice")).content

    panel = await room.pick(room.ann, await room.say(room.ann, "play"), "With Medicine")
    panel = await room.pick(room.ann, panel, "Modifier -★★")
    form = await room.click(room.ann, panel, "Heal Boris with Medicine")
    assert [box["label"] for box in form.modal["components"]] == [
        "What do the dice show?",
        "And the healing die?",
    ]
    wrong = reply_of(await room.ann.submit_modal(form, {"dice": "8 7", "healing_die": "5"}))
    assert wrong.ephemeral and "cannot show 5" in wrong.content
    form = await room.click(room.ann, panel, "Heal Boris with Medicine")
    await room.restart()
    done = reply_of(await room.ann.submit_modal(form, {"dice": "8 7", "healing_die": "4"}))
    (healing,) = rolls(room)
    assert healing["fact"]["trait"] == "Medicine" and healing["typed"]
    assert room.table.figure("Boris")["health"] == 9
    assert not any("with Medicine" in label for label in labels(done))


async def test_three_real_dice_and_a_near_miss(room):
    keys = 'dice = 3\nkeep = "highest"\npartial = 9'
    room.table.gm("set_up", house_rules=f'extends = "high-five"\n{keys}')
    await room.seat(room.ann, KAYA)
    await room.say(room.ann, "real-dice", on=True)
    assert "such as 2,1,1" in (await room.say(room.ann, "roll", what="notice")).content
    short = await room.say(room.ann, "roll", what="notice", dice="4,3")
    assert short.ephemeral and "Give three faces" in short.content
    await room.say(room.ann, "roll", what="notice", dice="4 1 3")
    (roll,) = rolls(room)
    assert (roll["verdict"], list(roll["roll"]["dropped"])) == ("Partial", [1])


async def test_a_stale_button_or_someone_elses_says_so_privately(room):
    panel = await room.seat(room.ann, KAYA)
    await room.seat(room.bob, BORIS)
    room.table.gm("call_roll", trait="Notice")
    call = await room.board()
    others = await room.press(room.bob, call, "Kaya")
    assert others.ephemeral and "That button is for Ann" in others.content
    stranger = await room.press(room.member("Cy"), call, "Kaya")
    assert stranger.ephemeral and labels(stranger) == ["Take a seat"]
    await room.press(room.ann, call, "Kaya")
    for message, label in ((call, "Kaya"), (panel, "Roll Attack")):
        stale = await room.press(room.ann, message, label)
        assert stale.ephemeral and "out of date" in stale.content
    assert len(rolls(room)) == 1


async def test_a_button_from_one_fight_does_nothing_in_the_next(room):
    await room.seat(room.ann, KAYA)
    room.table.gm("add_foes", text="Ogre: Attack ★")
    room.table.gm("start_fight")
    panel = await room.say(room.ann, "play")
    room.table.gm("end_fight")
    room.table.gm("start_fight")
    assert "out of date" in (await room.press(room.ann, panel, "Roll initiative")).content
    assert rolls(room) == []


async def test_a_seat_with_two_heroes_says_whose_each_option_is(room):
    await room.seat(room.ann, KAYA)
    room.table.gm("paste_hero", text=BORIS)
    room.table.gm("hand_hero", seat="Ann", hero="Boris", also=True)
    assert "Say which" in (await room.say(room.ann, "roll", what="notice")).content
    await room.say(room.ann, "roll", what="notice", hero="bor")
    assert last(room)["name"] == "Boris"
    room.table.gm("call_roll", trait="Notice")
    assert labels(await room.board())[:2] == ["Kaya: Roll Notice", "Boris: Roll Notice"]


async def test_an_uploaded_sheet_is_previewed_and_one_of_its_heroes_is_added_once(room):
    await room.say(room.ann, "join")
    party = f"{KAYA}\nwhat is this line\n\n{BORIS}".encode("utf-16")
    preview = await room.say(room.ann, "hero", file=("party.txt", party))
    assert preview.ephemeral and choices(preview) == ["Kaya", "Boris"]
    assert "⚠ Line 7" in preview.content and room.table.view()["heroes"] == []
    await room.restart()
    await room.pick(room.ann, preview, "Boris")
    assert [each["name"] for each in room.table.view()["heroes"]] == ["Boris"]

    first = await room.say(room.ann, "hero", file=("kaya.txt", KAYA.encode()))
    await room.say(room.ann, "hero", file=("boris.txt", BORIS.encode()))
    assert "out of date" in (await room.press(room.ann, first, "Play Kaya")).content
    for data, cause in ((b"x" * 40_001, "40,000"), (b"%PDF-1.7", "PDF")):
        refusal = await room.say(room.ann, "hero", file=("sheet", data))
        assert refusal.ephemeral and cause in refusal.content


async def test_a_hero_with_no_weapon_can_be_given_one_here(room):
    added = await room.seat(room.ann, f"{BORIS}\nArmor 1\nXP 3")
    assert "No weapon" in added.content and "/gear" in added.content and "Edit" not in added.content
    assert "Give a number" in (await room.say(room.ann, "gear")).content
    before = room.table.figure("Boris")
    await room.say(room.ann, "gear", weapon=4)
    after = room.table.figure("Boris")
    assert after["sheet"]["character"] == before["sheet"]["character"] | {"weapon": 4}
    assert after["xp"] == 3 and last(room)["text"] in await room.text()


async def test_plain_dice_at_the_table_go_in_the_log(room):
    await room.say(room.ann, "join")
    await room.say(room.ann, "dice", what="3d8+2", label="loot")
    assert f"Ann throws 3d8+2 for loot: {last(room)['throw']['total']}" in await room.text()


async def test_roll_throws_the_dice_that_were_meant(room):
    await room.seat(room.ann, KAYA)
    for fields, meant in [
        ({"what": "1d20+5"}, "d20+5"),
        ({"what": "Ｄ２０", "modifier": "5"}, "d20+5"),
        ({"what": "2 D 6 + 1", "modifier": "−3", "label": "loot"}, "2d6-2 for loot"),
        ({"what": "d%"}, "d100"),
    ]:
        await room.say(room.ann, "roll", **fields)
        assert f"Ann throws {meant}: {last(room)['throw']['total']}" in await room.text()
        away = (await room.bob.slash(room.lounge, "roll", **fields)).response
        assert not away.ephemeral and plain(away.content).startswith(f"{meant}: ")
    assert await suggested(room, "1d20", modifier="+5") == [
        {"name": "Throw d20+5", "value": "1d20"}
    ]
    assert rolls(room) == []


async def test_dice_that_cannot_be_thrown_are_never_rolled_as_a_trait(room):
    await room.seat(room.ann, KAYA)
    before = room.table.log()
    unreadable = ["4dF", "3d+2", "2w6", "1d20 stealth", "attack +1d4", "!roll d20"]
    for fields, cause in [
        *(({"what": what}, "Cannot read the dice") for what in unreadable),
        ({"what": "4d6kh5"}, "no more than are thrown"),
        ({"what": "0d6"}, "at least one die"),
        ({"what": "9999d6"}, "over the limit"),
        ({"what": "d20", "modifier": "+★"}, "Give a number"),
        ({"what": "d20", "dice": "17"}, "Leave out the dice field"),
    ]:
        for channel in (room.channel, room.lounge):
            reply = (await room.ann.slash(channel, "roll", **fields)).response
            assert reply.ephemeral and cause in reply.content, fields
    assert room.table.log() == before


async def test_a_trait_that_is_named_like_dice_is_still_rolled(room):
    room.table.gm("new_hero", sheet={"name": "Kaya", "traits": [{"name": "D20 Lore", "target": 4}]})
    await room.press(room.ann, await room.say(room.ann, "join"), "Play Kaya")
    for what in ("d20 lore +1", "Roll D20 Lore", "R2D2", "3D Printing"):
        await room.say(room.ann, "roll", what=what)
    assert [each["roll"]["target"] for each in rolls(room)] == [6, 4, 0, 0]


async def test_elsewhere_the_commands_need_no_campaign_and_show_nothing_of_it(room, monkeypatch):
    room.table.gm("set_up", edition="five-by-five")
    before = room.table.log()

    async def elsewhere(command, **fields):
        reply = (await room.bob.slash(room.lounge, command, **fields)).response
        return reply.ephemeral, plain(reply.content)

    assert await elsewhere("roll", what="3", modifier="-1", dice="6,4", label="Leap") == (
        False,
        "**Leap: Success**\n-# ★★★ -★ → target 4, 61.1% in high-five. Real dice [6] [4]: "
        "0 × 4 = 0 (a six counts as zero), and 0 is at or under 4.",
    )
    assert "target 8" in (await elsewhere("roll", what="8", rules="five-by-five"))[1]
    assert (await elsewhere("roll", what="notice"))[0] is True
    assert "72.2% (13/18)" in (await elsewhere("odds", rating="3"))[1]
    assert (await elsewhere("odds"))[1].count("%") == len(edition().ladder)
    assert "wins" in (await elsewhere("odds", rating="3", against="2"))[1]
    assert (await elsewhere("dice", what="2d6"))[1].startswith("2d6: ")
    monkeypatch.setattr("highfive.rules.dice.Dice.throw", lambda _: GOOD)
    monkeypatch.setattr("highfive.rules.dice.Dice.face", lambda _: 6)
    asked = await elsewhere("ask", question="Is it locked?", likelihood="likely")
    assert asked[1].startswith("Is it locked?\n**Yes, but…** There is a catch.")
    assert "Jeff Moore" in (await elsewhere("help"))[1]
    assert "Success" in (await room.bob.user.slash("roll", what="3", dice="1,2")).response.content
    assert room.table.log() == before


async def test_every_suggested_rating_and_modifier_is_accepted(room):
    for rules in editions():
        offered = anywhere.suggestions(rules, "", "")
        assert [rules.task(each.value).target for each in offered] == list(rules.ladder)
        modifiers = await suggested(room, "", "modifier", rules=rules.name)
        assert [parse_modifiers(rules, each["value"]) for each in modifiers][:4] == [1, -1, 2, -2]


async def test_the_panel_helps_flees_and_retreats(room):
    await room.seat(room.ann, KAYA)
    await room.seat(room.bob, BORIS)
    room.table.gm("add_foes", text="Ogre: Attack ★")
    room.table.gm("start_fight")
    room.table.throws(GOOD, GOOD, BAD)
    room.table.gm("roll_initiative")
    await room.pick(room.ann, await room.press(room.ann, await room.board(), "My"), "Help Boris")
    assert "Boris: 20 of 20, helped" in (await room.board()).content
    await room.pick(room.ann, await room.say(room.ann, "play"), "Flee")
    await room.pick(room.bob, await room.say(room.bob, "play"), "Retreat")
    assert room.table.view()["fight"] is None


async def test_a_player_sees_hands_over_and_uses_things(room):
    await room.seat(room.ann, KAYA)
    await room.seat(room.bob, BORIS)
    room.table.gm("give", who="Kaya", line="3 knives (Weapon +9): *sharp*")
    listed = await room.say(room.ann, "things")
    assert listed.ephemeral and "knives x3 (Weapon +9): sharp" in plain(listed.content)
    assert "+9" in (await room.say(room.ann, "sheet")).content
    (knives,) = await room.ann.autocomplete(room.channel, "hand", "thing", "kn")
    assert await room.bob.autocomplete(room.channel, "hand", "thing", "kn") == []
    await room.say(room.ann, "hand", thing=knives["value"], to="bor", count=2)
    await room.say(room.bob, "use", thing="knives")
    assert last(room)["text"] == "Boris uses knives, and has 1 left."


async def test_a_whisper_stays_out_of_the_channel(room):
    await room.seat(room.ann, KAYA)
    await room.say(room.ann, "say", text="I palm the key", secret=True)
    await room.catch_up()
    assert "palm" in last(room)["text"]
    assert all(each.flags.ephemeral for each in room.channel.history() if "palm" in each.content)
