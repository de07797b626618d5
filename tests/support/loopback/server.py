"""The running fake Discord: its gateway, and the interactions that a test sends through it."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from . import payloads
from .payloads import BOT, EPHEMERAL, REFEREE
from .rest import API, RestApi


@dataclass
class Reply:
    """The bot's answer to an interaction. `message` and `followups` keep up with later edits."""

    channel_id: int
    message: dict | None
    type: int = 0  # Discord's callback type: 4 message, 5 and 6 deferred, 7 update, 9 modal.
    data: dict = field(default_factory=dict)
    latency: float = 0  # Real seconds from dispatch to callback.
    followups: list[dict] = field(default_factory=list)

    @property
    def text(self):
        return payloads.text(self.message)

    @property
    def ephemeral(self):
        return bool(self.message["flags"] & EPHEMERAL)


class FakeDiscord(RestApi):
    def __init__(self, **options):
        super().__init__(**options)
        self.deadline = 3  # Real seconds allowed for an interaction's first answer.
        self.gateway_answers, self.connections = True, 0
        self.sockets = {}  # Shard ID to its connection, once it has all its guilds.
        self._sequence = 0

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.add_routes([web.get("/gateway", self._gateway), web.route("*", API + "/{path:.*}", self._rest)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self._gateway_url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def mention_bot(self, thread_id):
        self.joined.add(thread_id)
        await self.dispatch(self.guild_of[thread_id], "THREAD_CREATE", self._channel(thread_id))

    async def invite(self, guild_id):
        self.botless.discard(guild_id)
        await self.dispatch(guild_id, "GUILD_CREATE", payloads.guild(guild_id, self.guilds[guild_id]))

    async def until(self, predicate, within=20):
        """Wait for `predicate()` to be true, and return its value."""
        async with asyncio.timeout(within):
            while not (value := predicate()):  # noqa: ASYNC110 (it may watch anything, even a file)
                await asyncio.sleep(0.01)
        return value

    async def slash(self, channel_id, user_id, name, /, **options):
        """Raises TimeoutError if the bot is too slow, and ConnectionError if it is gone."""
        return await self.interact(2, channel_id, user_id, payloads.command(self.commands, name, options))

    async def click(self, message, label, user_id, values=()):
        """Press a button by its label or custom ID, or choose `values` from a select."""
        found = [c for c in payloads.components(message) if label in (c.get("label"), c.get("custom_id"))]
        if not found:
            raise LookupError(f"No {label!r} on the message {payloads.text(message)!r}")
        data = {"custom_id": found[0]["custom_id"], "component_type": found[0]["type"], "values": list(values)}
        return await self.interact(3, int(message["channel_id"]), user_id, data, message)

    async def submit(self, reply, user_id, **answers):
        """Send the form that `reply` opened, with these answers in place of its defaults."""
        return await self.interact(
            5, reply.channel_id, user_id, payloads.submission(reply.data, answers), reply.message
        )

    async def interact(self, kind, channel_id, user_id, data, message=None):
        """Dispatch any kind of interaction. Only REFEREE has Manage Server."""
        guild_id, token = self.guild_of[channel_id], str(self._snowflake())
        permissions = payloads.MANAGER if user_id == REFEREE else payloads.EVERYONE
        interaction = {
            "id": token,
            "token": token,
            "type": kind,
            "version": 1,
            "data": data,
            "application_id": str(BOT),
            "guild_id": str(guild_id),
            "channel": self._channel(channel_id),
            "member": payloads.member(user_id) | {"permissions": str(permissions.value)},
            "app_permissions": str(payloads.BOT_PERMISSIONS.value),
            "attachment_size_limit": 10 * 2**20,
        } | ({"message": message} if message else {})
        # A test may click an old copy of a card; an update must still change the stored one.
        reply = Reply(channel_id, message and (self._find(channel_id, message["id"]) or message))
        answered = asyncio.get_running_loop().create_future()
        self._waiting[token] = reply, answered, self._shard(guild_id)
        try:
            started = time.perf_counter()
            await self.dispatch(guild_id, "INTERACTION_CREATE", interaction)
            # Before Python 3.12, wait_for swallows a cancellation that arrives together with the answer.
            async with asyncio.timeout(self.deadline):
                answered_at = await answered
            if answered_at is None:
                raise ConnectionError("The bot disconnected before it answered")
        finally:
            del self._waiting[token]
        reply.latency = answered_at - started
        return reply

    async def dispatch(self, guild_id, event, data):
        """Send any gateway event to a guild's shard."""
        if (socket := self.sockets.get(self._shard(guild_id))) is None:
            raise ConnectionError("The bot is not connected")
        await self._send(socket, event, data)

    def _shard(self, guild_id):
        return (guild_id >> 22) % self.shards

    async def _send(self, socket, event, data):
        self._sequence += 1
        await socket.send_json({"op": 0, "t": event, "s": self._sequence, "d": data})

    async def _gateway(self, request):
        socket, shard = web.WebSocketResponse(compress=False), None
        try:
            await socket.prepare(request)
        except ConnectionError:
            return web.Response()
        self.connections += 1
        with suppress(ConnectionError):
            if self.gateway_answers:
                await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                match frame.json() if frame.type is WSMsgType.TEXT else None:
                    case {"op": 1}:
                        await socket.send_json({"op": 11})
                    case {"op": 2, "d": identify}:
                        shard = identify.get("shard", [0])[0]
                        await self._greet(socket, shard)
                        self.sockets[shard] = socket
                    case {"op": 6}:  # No events are kept to replay, so the bot must identify again.
                        await socket.send_json({"op": 9, "d": False})
        if self.sockets.get(shard) is socket:
            del self.sockets[shard]
            for _, answered, waiting_on in self._waiting.values():
                if waiting_on == shard and not answered.done():
                    answered.set_result(None)
        return socket

    async def _greet(self, socket, shard):
        guild_ids = [g for g in self.guilds if self._shard(g) == shard and g not in self.botless]
        ready = {
            "user": payloads.user(BOT),
            "application": {"id": str(BOT), "flags": 0},
            "guilds": [{"id": str(g), "unavailable": True} for g in guild_ids],
            "shard": [shard, self.shards],
            "session_id": str(self._snowflake()),
            "resume_gateway_url": self._gateway_url,
        }
        await self._send(socket, "READY", ready)
        for guild_id in guild_ids:
            await self._send(socket, "GUILD_CREATE", payloads.guild(guild_id, self.guilds[guild_id]))
