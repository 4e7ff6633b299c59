"""As much of Discord's HTTP API and gateway as the bot uses, on loopback."""

import asyncio
import itertools
import json
import time
from contextlib import asynccontextmanager

from aiohttp import web

TOKEN = "made.up.token-for-the-stand-in"
GUILD, CHANNEL, APPLICATION = "10", "20", "30"
ALLOWED = (1 << 10) + (1 << 11) + (1 << 15)
AIMED_AT = """
import discord, yarl
discord.http.Route.BASE = "{0.url}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("{0.gateway}")
"""
"""A prelude for `tests.server.Server`, to be formatted with a stand-in."""


def user(id, name):
    return {"id": str(id), "username": name, "discriminator": "0", "avatar": None}


def reply(body, status=200):
    # discord.py wants the type without a charset, and takes a 429 with no Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def without_defaults(declared):
    kept = {key: value for key, value in declared.items() if value or key == "min_value"}
    if "options" in kept:
        kept["options"] = [without_defaults(each) for each in kept["options"]]
    return kept


BOT = user(APPLICATION, "High Five") | {"bot": True}


class StandIn:
    def __init__(self):
        self.token, self.up, self.channel = TOKEN, True, CHANNEL
        self.refusal = None
        """A status with which to refuse every message."""
        self.on_post = None
        """An async function of `post`, the usual handling of a message, to use in its place."""
        self.posts, self.attempts, self.logins, self.resumes = {}, 0, 0, 0
        self.commands, self.callbacks, self.edits = [], {}, {}
        self.refuses_callbacks = False
        self.command_requests, self.registration_refusal = [], None
        self._socket, self._ids, self._nonces = None, itertools.count(1000), {}

    @property
    def text(self):
        return "\n".join(self.posts.values())

    def application(self):
        app = web.Application(middlewares=[self._gate])
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/users/@me", self._me),
                web.get("/oauth2/applications/@me", self._about),
                web.get("/applications/{id}/commands", self._commands),
                web.put("/applications/{id}/commands", self._commands),
                web.post("/channels/{id}/messages", self._post),
                web.patch("/channels/{id}/messages/{message}", self._edit_post),
                web.delete("/channels/{id}/messages/{message}", self._delete_post),
                web.post("/interactions/{id}/{token}/callback", self._callback),
                web.patch("/webhooks/{id}/{token}/messages/@original", self._edit),
            ]
        )
        return app

    @web.middleware
    async def _gate(self, request, handler):
        if not self.up:
            request.transport.abort()
            return web.Response()
        needs_token = not request.path.startswith(("/gateway", "/interactions", "/webhooks"))
        if needs_token and request.headers.get("Authorization") != f"Bot {self.token}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        return await handler(request)

    async def _me(self, request):
        return reply(BOT)

    async def _about(self, request):
        about = {"id": APPLICATION, "name": "High Five", "description": "", "icon": None}
        flags = {"bot_public": False, "bot_require_code_grant": False}
        return reply(about | flags | {"owner": user(1, "Gail"), "verify_key": ""})

    async def _commands(self, request):
        """It lists them as Discord does: in its own order, with its own keys and no defaults."""
        self.command_requests.append(request.method)
        if request.method == "PUT":
            if self.registration_refusal:
                return self.registration_refusal()
            self.commands = await request.json()
        added = {"id": "40", "application_id": APPLICATION, "version": "41", "contexts": [0, 1]}
        return reply([without_defaults(each) | added for each in reversed(self.commands)])

    async def _post(self, request):
        body = await request.json()
        self.attempts += 1
        if self.refusal:
            return reply({"retry_after": 0.01}, self.refusal)

        def post():
            assert body["enforce_nonce"] and len(body["nonce"]) <= 25
            id = self._nonces.setdefault(body["nonce"], str(next(self._ids)))
            self.posts.setdefault(id, body["content"])
            return reply(self._message(self.posts[id], id))

        return await self.on_post(post, request) if self.on_post else post()

    async def _callback(self, request):
        if self.refuses_callbacks:
            self.callbacks[request.match_info["id"]] = None
            return reply({"message": "Unknown interaction", "code": 10062}, 404)
        id = request.match_info["id"]
        self.callbacks[id] = await request.json()
        return reply({"interaction": {"id": id, "type": 2}})

    async def _edit(self, request):
        body = await request.json()
        self.edits.setdefault(request.match_info["token"], []).append(body)
        return reply(self._message(body["content"], next(self._ids)))

    async def _edit_post(self, request):
        id = request.match_info["message"]
        self.posts[id] = (await request.json())["content"]
        return reply(self._message(self.posts[id], id))

    async def _delete_post(self, request):
        del self.posts[request.match_info["message"]]
        return web.Response(status=204)

    async def chat(self):
        """Ann writes in the channel. The bot is not given her words."""
        message = self._message("", next(self._ids)) | {"author": user(2, "Ann")}
        await self._dispatch("MESSAGE_CREATE", message)

    def _message(self, content, id):
        return {
            "id": str(id),
            "channel_id": self.channel,
            "author": BOT,
            "type": 0,
            "content": content,
        }

    async def _gateway(self, request):
        self._socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            sent = json.loads(frame.data)
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["d"]["token"] != self.token:
                await socket.close(code=4004)
            elif sent["op"] == 2:
                self.logins += 1
                ready = {"user": BOT, "guilds": [{"id": GUILD, "unavailable": True}]}
                again = {"session_id": "s", "resume_gateway_url": self.gateway}
                await self._dispatch("READY", ready | again)
            elif sent["op"] == 6:
                self.resumes += 1
                await self._dispatch("RESUMED", {})
        return socket

    async def _dispatch(self, event, data):
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._ids), "d": data})

    async def hang_up(self, code=4000):
        await self._socket.close(code=code)

    async def command(self, name, /, id=None, typing=None, allowed=ALLOWED, **fields):
        """Ann uses a command or, with `typing`, is filling in that field. Gives its id."""
        id = id or str(next(self._ids))
        options = [
            {"name": field, "type": 3, "value": value, "focused": field == typing}
            for field, value in fields.items()
        ]
        await self._interaction(id, 4 if typing else 2, allowed, name=name, type=1, options=options)
        return id

    async def form(self, custom_id, **typed):
        id = str(next(self._ids))
        boxes = [
            {"type": 18, "component": {"type": 4, "custom_id": name, "value": value}}
            for name, value in typed.items()
        ]
        await self._interaction(id, 5, ALLOWED, custom_id=custom_id, components=boxes)
        return id

    async def _interaction(self, id, kind, allowed, **data):
        channel = {"id": self.channel, "type": 0, "name": "table", "position": 0}
        interaction = {
            "id": id,
            "token": id,
            "type": kind,
            "version": 1,
            "application_id": APPLICATION,
            "guild_id": GUILD,
            "channel": channel,
            "member": {"user": user(2, "Ann"), "roles": [], "flags": 0, "joined_at": None},
            "app_permissions": str(allowed),
            "attachment_size_limit": 10_000_000,
            "data": data,
        }
        await self._dispatch("INTERACTION_CREATE", interaction)


@asynccontextmanager
async def standing_in():
    stand_in = StandIn()
    runner = web.AppRunner(stand_in.application(), access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    port = runner.addresses[0][1]
    stand_in.url, stand_in.gateway = f"http://127.0.0.1:{port}", f"ws://127.0.0.1:{port}/gateway"
    try:
        yield stand_in
    finally:
        await runner.cleanup()


async def until(condition):
    """Wait for something to be true, and give it."""
    deadline = time.monotonic() + 20
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        await asyncio.sleep(0.005)
    return found
