"""The whole application runs where there are no threads, as in a browser."""

import asyncio
import io

import httpx
from PIL import Image

from highfive.live.campaign import LiveCampaign
from highfive.live.lab import Lab
from highfive.live.worker import in_place
from highfive.web.app import create_app
from highfive.web.context import Site


def test_slow_work_needs_no_thread(table, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("threading.Thread.start", refuse)
    photo = io.BytesIO()
    Image.new("RGB", (8, 8)).save(photo, "PNG")

    async def evening():
        site = Site(LiveCampaign(table.campaign, in_place), lambda: ["http://table"], Lab(in_place))
        transport = httpx.ASGITransport(create_app(site))
        headers = {"Authorization": f"Bearer {table.tokens['GM']}"}
        async with httpx.AsyncClient(
            transport=transport, base_url="http://table", headers=headers
        ) as gm:
            for action in (
                {"type": "set_up", "party": "fantasy", "adventure": True},
                {"type": "add_foes", "text": "Rat x2: Attack 1"},
                {"type": "start_fight"},
            ):
                reply = await gm.post("/api/actions", json=action | {"id": action["type"]})
                reply.raise_for_status()
            (await gm.post("/api/pictures", content=photo.getvalue())).raise_for_status()
            for path in ("/api/prep", "/api/print", "/api/advice", "/api/export", "/lab"):
                (await gm.get(path)).raise_for_status()
            for _ in range(10):
                if odds := (await gm.get("/api/view")).json()["screen"]["odds"]:
                    return odds
                await asyncio.sleep(0)
            raise AssertionError("The fight's odds never came.")

    assert asyncio.run(evening())["text"].startswith("Heroes win")
