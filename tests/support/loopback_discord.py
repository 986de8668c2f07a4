"""Enough of Discord's gateway and HTTP API, on loopback, to serve a real bot process."""

import asyncio
import json
import time
from collections import defaultdict
from dataclasses import dataclass, field

from aiohttp import web

from tests.support import payloads

TOKEN = "a-good-token"
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
DEFERRALS = {5, 6}


@dataclass
class Exchange:
    """One interaction, and each message that the bot has sent or edited in answer."""

    started: float = field(default_factory=time.perf_counter)
    acknowledged_after: float | None = None
    deferred: bool = False
    messages: asyncio.Queue = field(default_factory=asyncio.Queue)

    async def answer(self, patience=60):
        async with asyncio.timeout(patience):
            return await self.messages.get()

    async def outcome(self, patience=60):
        """The first message that is not a report of progress."""
        while (message := await self.answer(patience))["content"].endswith("…"):
            pass
        return message


@dataclass
class Session:
    """One shard's connection. What is dispatched while it is down is replayed on resuming."""

    socket: web.WebSocketResponse | None = None
    sequence: int = 0
    missed: list = field(default_factory=list)

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = {"op": DISPATCH, "t": event, "s": self.sequence, "d": data}
        if self.socket is None or self.socket.closed:
            self.missed.append(frame)
        else:
            await self.socket.send_json(frame)


class LoopbackDiscord:
    """Use with `async with`. Set its public attributes to make it misbehave."""

    def __init__(self, guild_ids=(payloads.GUILD_ID,), shard_count=1):
        self.guild_ids = guild_ids
        self.shard_count = shard_count
        self.logins_left = 1000
        self.close_code = None  # Closes the gateway in answer to an identify.
        self.failures = []  # (status, body) for the next interaction callbacks.
        self.token_checks = self.resumes = 0
        self.identified = []
        self.synced = []
        self.sessions = defaultdict(Session)
        self.exchanges = {}
        self._files = {}

    async def __aenter__(self):
        app = web.Application(client_max_size=32 << 20)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/files/{name}", self._file)
        app.router.add_get("/api/users/@me", self._check_token)
        app.router.add_get("/api/oauth2/applications/@me", self._application)
        app.router.add_get("/api/gateway/bot", self._gateway_details)
        app.router.add_put("/api/applications/{id}/commands", self._sync)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        app.router.add_route("*", "/api/webhooks/{id}/{token}{rest:.*}", self._webhook)
        app.router.add_route("*", "/api/channels/{id}/messages{rest:.*}", self._channel_message)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self._gateway_url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def send(self, kind, data, guild_id=payloads.GUILD_ID, user_id=payloads.USER_ID, **more):
        payload = payloads.interaction(kind, data, guild_id, user_id, **more)
        exchange = self.exchanges[payload["token"]] = Exchange()
        await self.sessions[self._shard(guild_id)].dispatch("INTERACTION_CREATE", payload)
        return exchange

    async def start_command(self, command, /, guild_id=payloads.GUILD_ID, **options):
        return await self.send(2, payloads.command(command, options), guild_id)

    async def slash(self, command, /, **options):
        """Run a command, and return the first message that answers it."""
        return await (await self.start_command(command, **options)).answer()

    async def click(self, message, position=0, **who):
        button = message["components"][0]["components"][position]
        data = {"component_type": 2, "custom_id": button["custom_id"]}
        return await (await self.send(3, data, message=message, **who)).answer()

    def upload(self, name, data):
        """A value for an attachment option."""
        self._files[name] = data
        return payloads.attachment(name, len(data), f"http://127.0.0.1:{self.port}/files/{name}")

    def _shard(self, guild_id):
        return (guild_id >> 22) % self.shard_count

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for text in socket:
            frame = text.json()
            if frame["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif frame["op"] == IDENTIFY:
                await self._identify(socket, frame["d"]["shard"])
            elif frame["op"] == RESUME:
                await self._resume(socket, self.sessions[int(frame["d"]["session_id"])])
        return socket

    async def _identify(self, socket, shard):
        self.identified.append(shard[0])
        if self.close_code:
            await socket.close(code=self.close_code)
            return
        session = self.sessions[shard[0]] = Session(socket)
        guild_ids = [number for number in self.guild_ids if self._shard(number) == shard[0]]
        ready = {
            "user": payloads.user(payloads.APPLICATION_ID),
            "application": {"id": payloads.APPLICATION_ID, "flags": 0},
            "guilds": [{"id": str(number), "unavailable": True} for number in guild_ids],
            "session_id": str(shard[0]),
            "resume_gateway_url": self._gateway_url,
            "shard": shard,
        }
        await session.dispatch("READY", ready)
        for guild_id in guild_ids:
            await session.dispatch("GUILD_CREATE", payloads.guild(guild_id))

    async def _resume(self, socket, session):
        self.resumes += 1
        session.socket = socket
        while session.missed:
            await socket.send_json(session.missed.pop(0))
        await session.dispatch("RESUMED", {})

    async def _check_token(self, request):
        self.token_checks += 1
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        return _json(payloads.user(payloads.APPLICATION_ID))

    async def _application(self, _request):
        return _json(payloads.application())

    async def _gateway_details(self, _request):
        limit = {"total": 1000, "remaining": self.logins_left, "max_concurrency": 1}
        details = {"url": self._gateway_url, "shards": self.shard_count}
        return _json({**details, "session_start_limit": {**limit, "reset_after": 3_600_000}})

    async def _sync(self, request):
        self.synced.append(await request.json())
        return _json([])

    async def _file(self, request):
        return web.Response(body=self._files[request.match_info["name"]])

    async def _callback(self, request):
        sent = await _sent(request)
        if self.failures:
            status, body = self.failures.pop(0)
            return _json(body, status)
        exchange = self.exchanges[request.match_info["token"]]
        exchange.acknowledged_after = time.perf_counter() - exchange.started
        message = payloads.message(sent.get("data", {}))
        exchange.deferred = sent["type"] in DEFERRALS
        if not exchange.deferred:
            exchange.messages.put_nowait(message)
        summary = {"id": request.match_info["id"], "type": 2, "response_message_id": message["id"]}
        resource = {"type": sent["type"], "message": message}
        return _json({"interaction": summary, "resource": resource})

    async def _webhook(self, request):
        message = payloads.message(await _sent(request))
        if request.method in {"POST", "PATCH"}:
            self.exchanges[request.match_info["token"]].messages.put_nowait(message)
        return _json(message)

    async def _channel_message(self, request):
        return _json(payloads.message(await _sent(request), request.match_info["id"]))


async def _sent(request):
    """A request's JSON, which is the first part when files come with it."""
    body = await request.read()
    if request.content_type.startswith("multipart/"):
        body = body.split(b"\r\n\r\n", 1)[1].split(b"\r\n", 1)[0]
    return json.loads(body or "{}")


def _json(data, status=200):
    # discord.py wants this exact content type, and takes a 429 without `Via` for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)
