"""A campaign driven as its seats would drive it, without a server."""

import asyncio
import itertools

from msgspec import json, to_builtins

from highfive.game.state import Seat
from highfive.live.campaign import LiveCampaign
from highfive.live.requests import parse_action
from highfive.live.search import search
from highfive.live.worker import in_place

GOOD, BAD = [6, 1], [4, 5]


class Table:
    def __init__(self, campaign):
        # These tests are about the game. tests/web/test_process.py is about the disk.
        campaign.database.execute("PRAGMA synchronous = OFF")
        self.campaign = campaign
        self.tokens = {"GM": campaign.mint_gm_token()}
        self._ids = itertools.count()

    def join(self, name, sheet=None):
        self.tokens[name] = self.campaign.join(self.campaign.seats.setting("code"), name)
        if sheet:
            self.act(name, "paste_hero", text=sheet)

    def act(self, seat, /, type, **fields):
        body = json.encode({"id": f"a{next(self._ids)}", "type": type} | fields)
        token = self.tokens[seat]
        holder = self.campaign.holder(token)
        return to_builtins(
            self.campaign.act(holder.id, parse_action(body, self.campaign.game, holder), token)
        )

    def labels(self, seat, due=False):
        """Those of a seat's options, or only of those that are due."""
        return [each["label"] for each in self.view(seat)["options"] if each.get("due") or not due]

    def press(self, seat, label):
        (option,) = [each for each in self.view(seat)["options"] if each["label"] == label]
        return self.act(seat, **option["action"])

    def gm(self, type, /, **fields):
        return self.act("GM", type, **fields)

    def view(self, seat="GM"):
        return to_builtins(self.campaign.view(self.campaign.holder(self.tokens[seat]).id))

    def log(self, seat="GM"):
        """For a name that has not joined, what every player has."""
        reader = self.campaign.holder(self.tokens[seat]) if seat in self.tokens else Seat("", seat)
        return to_builtins(list(self.campaign.log_of(reader).all_entries()))

    def search(self, seat, query):
        live, reader = (
            LiveCampaign(self.campaign, in_place),
            self.campaign.holder(self.tokens[seat]),
        )
        return to_builtins(asyncio.run(search(live, reader, query)))

    def figure(self, name, seat="GM"):
        view = self.view(seat)
        cast = view["heroes"] + view["allies"] + view["foes"] + view["bystanders"]
        return next(each for each in cast if each["name"] == name)

    def id(self, name):
        return self.figure(name)["id"]

    def throws(self, *throws):
        """Fix what the server's dice will show."""
        coming = iter(throws)
        self.campaign.dice.throw = self.campaign.dice.face = lambda: next(coming)
