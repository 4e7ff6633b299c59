"""The live campaign, used as a front end other than the web would use it."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from highfive.errors import BusyError
from highfive.game.actions.arrivals import AddFoes
from highfive.game.actions.rolls import FreeRoll
from highfive.live.campaign import LiveCampaign
from highfive.live.worker import in_thread
from highfive.store.actions import Undo


def test_a_subscriber_is_woken_by_another_front_ends_actions(table):
    async def evening():
        live = LiveCampaign(table.campaign, in_thread)
        token = await live.join("somewhere", table.view()["screen"]["code"], "Ann")
        ann, seen = table.campaign.holder(token).id, []
        with live.subscribe(ann) as subscription:
            for action in (AddFoes(id="a", text="Rat: Attack 1"), Undo(id="b")):
                waiting = asyncio.create_task(subscription.wait())
                await live.act("gm", action)
                await waiting
                seen.append([foe.name for foe in live.view(ann).foes])
            live.close()
            return seen, subscription.open

    assert asyncio.run(evening()) == ([["Rat"], []], False)


def test_an_action_waits_for_a_file_that_another_program_holds(table, monkeypatch):
    async def evening(reader):
        live = LiveCampaign(table.campaign, in_thread)
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM log").fetchone()
        rolling = asyncio.create_task(live.act("gm", FreeRoll(id="a", label="Patient")))
        await asyncio.sleep(0.05)
        assert not rolling.done() and live.view("gm").seq == 1  # the loop is free meanwhile

        monkeypatch.setattr("highfive.live.campaign._BUSY_SECONDS", 0)
        with pytest.raises(BusyError):
            await live.act("gm", FreeRoll(id="b"))
        reader.execute("COMMIT")
        return await rolling

    with closing(sqlite3.connect(table.campaign.database.path, isolation_level=None)) as reader:
        assert asyncio.run(evening(reader)).entries[0].label == "Patient"
