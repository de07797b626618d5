"""Discord's gateway and REST API, as far as the bot uses them. All state outlives the bot's process."""

import asyncio
import json
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import format_datetime
from fnmatch import fnmatchcase

from aiohttp import WSMsgType, web
from discord.utils import time_snowflake

from . import payloads
from .payloads import BOT, EPHEMERAL, LOADING, REFEREE

TOKEN = "loopback.right.token"
API = "/api/v10"


@dataclass
class Fault:
    """What goes wrong with requests that match `route`, a glob such as "POST /channels/*/messages"."""

    route: str
    status: int | None = None
    code: int = 0
    drop: bool = False
    delay: float = 0  # Real seconds.
    hold: asyncio.Event | None = None  # Hang until this is set.
    after: bool = False  # Carry out the request first, so that only its answer is lost or late.
    retry_after: float = 0.1  # This and is_global shape a 429.
    is_global: bool = False
    times: float = 1  # math.inf lasts until the fault is removed.
    caught: list = field(default_factory=list)  # The requests that it has befallen.


@dataclass
class Request:
    at: datetime
    route: str
    query: dict
    body: dict | list | None
    files: dict[str, bytes]
    status: int | None = None  # None while in flight, or if dropped.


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


def respond(body, status=200, headers=None):
    # discord.py reads JSON only when the content type has no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers, content_type="application/json")


def refuse(status, code=0):
    return respond({"message": "Refused by the loopback server", "code": code}, status)


def rate_limit(fault):
    body = {"message": "You are being rate limited.", "retry_after": fault.retry_after, "global": fault.is_global}
    # Without Via, discord.py takes a 429 for a Cloudflare ban and does not retry.
    headers = {"Via": "1.1 loopback", "Retry-After": str(fault.retry_after)}
    return respond(body, 429, headers | {"X-RateLimit-Scope": "global" if fault.is_global else "user"})


class FakeDiscord:
    """`guilds` servers of `channels` channels each, on a clock that runs `speed` times as fast as the real one."""

    def __init__(self, *, guilds=1, channels=1, shards=1, speed=1, nonce_window=120):
        self.shards, self.speed, self.epoch = shards, speed, time.time()
        self.nonce_window = nonce_window  # Seconds on the sped-up clock.
        self.deadline = 3  # Real seconds allowed for an interaction's first answer.
        guild_ids = [(10**11 + n) << 22 for n in range(guilds)]  # Dealt to the shards in turn.
        self.guilds = {g: [g + 10 + n for n in range(channels)] for g in guild_ids}
        self.guild_of = {c: g for g, channel_ids in self.guilds.items() for c in channel_ids}
        self.channel_ids = list(self.guild_of)
        self.botless = set()  # Servers that have the commands but not the bot user, or that it has left.
        self.private_threads = {}  # Thread ID to its parent's. The bot is in none until it is mentioned.
        self.joined = set()
        self.dms = {}  # User ID to channel ID.
        self.messages = defaultdict(list)  # Channel ID to its public messages, oldest first.
        self.commands, self.requests, self.faults = [], [], []
        self.history_readable = True  # Without Read Message History, history is empty and not an error.
        self.identifies_left = 1000
        self.application = payloads.application()
        self.gateway_answers, self.connections = True, 0
        self.sockets = {}  # Shard ID to its connection, once it has all its guilds.
        self._nonces, self._replies, self._waiting = {}, {}, {}
        self._last_id = self._sequence = 0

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

    def now(self):
        return datetime.fromtimestamp(self.epoch + (time.time() - self.epoch) * self.speed, UTC)

    def skip(self, seconds):
        """Move a sped-up clock on. The bot learns of it when it next starts."""
        self.epoch -= seconds / (self.speed - 1)

    def fail(self, route, **how):
        """Add a `Fault`, and return it."""
        self.faults.append(Fault(route, **how))
        return self.faults[-1]

    def chat(self, channel_id, user_id):
        """Put someone else's message in the channel's history."""
        self._create(channel_id, {"content": "Anyone there?"})["author"] = payloads.user(user_id)

    def private_thread(self, parent_id):
        thread_id = self._snowflake()
        self.guild_of[thread_id], self.private_threads[thread_id] = self.guild_of[parent_id], parent_id
        return thread_id

    async def mention_bot(self, thread_id):
        self.joined.add(thread_id)
        await self.dispatch(self.guild_of[thread_id], "THREAD_CREATE", self._channel(thread_id))

    async def invite(self, guild_id):
        self.botless.discard(guild_id)
        await self.dispatch(guild_id, "GUILD_CREATE", payloads.guild(guild_id, self.guilds[guild_id]))

    def party_role(self, channel_id):
        return self.guild_of[channel_id] + 1

    def seen(self, route):
        """The logged requests that match a glob such as "PUT */commands"."""
        return [request for request in self.requests if fnmatchcase(request.route, route)]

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

    def _channel(self, channel_id):
        guild_id = self.guild_of[channel_id]
        if channel_id in self.private_threads:
            return payloads.private_thread(channel_id, self.private_threads[channel_id], guild_id)
        return payloads.channel(channel_id, guild_id)

    def _out_of_reach(self, channel_id):
        unjoined = channel_id in self.private_threads and channel_id not in self.joined
        return unjoined or self.guild_of.get(channel_id) in self.botless

    def _shard(self, guild_id):
        return (guild_id >> 22) % self.shards

    def _snowflake(self):
        self._last_id = max(self._last_id + 1, time_snowflake(self.now()))
        return self._last_id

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

    async def _rest(self, http):
        try:
            form = await http.post()  # Empty unless the request carries files.
            body = json.loads(form.get("payload_json") or await http.read() or "null")
        except ConnectionError:  # Killed in mid-request.
            return web.Response(status=400)
        files = {part.filename: part.file.read() for part in form.values() if isinstance(part, web.FileField)}
        request = Request(self.now(), f"{http.method} /{http.match_info['path']}", dict(http.query), body, files)
        self.requests.append(request)
        fault = next((f for f in self.faults if f.times > 0 and fnmatchcase(request.route, f.route)), Fault(""))
        fault.times -= 1
        fault.caught.append(request)

        authorised = http.headers.get("Authorization") == f"Bot {TOKEN}"
        response = self._answer(request, authorised) if fault.after else None
        if fault.delay:
            await asyncio.sleep(fault.delay)
        if fault.hold:
            await fault.hold.wait()
        if fault.drop:
            if http.transport:
                http.transport.abort()
            return web.Response()
        if fault.status:
            response = rate_limit(fault) if fault.status == 429 else refuse(fault.status, fault.code)
        elif response is None:
            response = self._answer(request, authorised)
        request.status = response.status
        response.headers["Date"] = format_datetime(self.now(), usegmt=True)
        return response

    def _answer(self, request, authorised):
        body = request.body
        match request.route.replace(" ", "").split("/"):
            case ["POST", "interactions", _, token, "callback"]:
                return self._callback(token, body["type"], body.get("data") or {})
            case [_, "webhooks", _, token, *_] if token not in self._replies:
                return refuse(404, 10015)
            case ["POST", "webhooks", _, token]:
                reply = self._replies[token]
                if reply.message and reply.message["flags"] & LOADING:  # The first followup ends "thinking".
                    return respond(self._edit(reply.message, body))
                reply.followups.append(self._create(reply.channel_id, body))
                return respond(reply.followups[-1])
            case ["GET" | "PATCH", "webhooks", _, token, "messages", message_id]:
                reply = self._replies[token]
                known = {m["id"]: m for m in reply.followups} | {"@original": reply.message}
                return self._show(known.get(message_id), body)
            case _ if not authorised:
                return refuse(401)
            case ["GET", "users", "@me"]:
                return respond(payloads.user(BOT))
            case ["GET", "oauth2", "applications", "@me"]:
                return respond(self.application)
            case ["GET", "gateway", "bot"]:
                limit = {
                    "total": 1000,
                    "remaining": self.identifies_left,
                    "reset_after": 3600_000,
                    "max_concurrency": 1,
                }
                return respond({"url": self._gateway_url, "shards": self.shards, "session_start_limit": limit})
            case ["GET" | "PUT", "applications", _, "commands"]:
                if body is not None:
                    self.commands = [c | {"id": str(self._snowflake()), "application_id": str(BOT)} for c in body]
                return respond(self.commands)
            case ["GET", "guilds", g] if int(g) not in self.guilds or int(g) in self.botless:
                return refuse(404, 10004)
            case ["GET", "guilds", g]:
                return respond(payloads.guild(int(g), []))
            case ["POST", "users", "@me", "channels"]:
                user_id = int(body["recipient_id"])
                channel_id = self.dms.setdefault(user_id, self._snowflake())
                return respond({"id": str(channel_id), "type": 1, "recipients": [payloads.user(user_id)]})
            case [_, "channels", c, *_] if int(c) not in self.guild_of and int(c) not in self.dms.values():
                return refuse(404, 10003)
            case [_, "channels", c, *_] if self._out_of_reach(int(c)):
                return refuse(403, 50001)
            case ["GET", "channels", c] if int(c) in self.guild_of:
                return respond(self._channel(int(c)))
            case ["POST", "channels", c, "messages"]:
                return self._post(int(c), body)
            case ["GET", "channels", c, "messages"]:
                return respond(self._history(int(c), **{key: int(value) for key, value in request.query.items()}))
            case ["DELETE", "channels", c, "messages", message_id] if message := self._find(int(c), message_id):
                self.messages[int(c)].remove(message)
                return web.Response(status=204)
            case ["GET" | "PATCH" | "DELETE", "channels", c, "messages", message_id]:
                return self._show(self._find(int(c), message_id), body)
        return refuse(404)

    def _callback(self, token, kind, data):
        if token in self._replies:
            return refuse(400, 40060)
        reply, answered, _ = self._waiting.get(token, (None, None, None))
        if reply is None or answered.done():
            return refuse(404, 10062)
        answered.set_result(time.perf_counter())
        self._replies[token] = reply
        reply.type, reply.data = kind, data
        if kind in (4, 5):
            reply.message = self._create(reply.channel_id, data)
            reply.message["flags"] |= LOADING if kind == 5 else 0
        elif kind == 7:
            self._edit(reply.message, data)
        result = {"interaction": {"id": token}, "resource": {"type": kind}}
        if kind in (4, 5, 7):
            result["resource"]["message"] = reply.message
            result["interaction"] |= {
                "response_message_id": reply.message["id"],
                "response_message_loading": kind == 5,
                "response_message_ephemeral": reply.ephemeral,
            }
        return respond(result)

    def _post(self, channel_id, body):
        nonce, now = body.get("nonce"), self.now().timestamp()
        sent_at, message = self._nonces.get(nonce, (0, None))
        if not (message and body.get("enforce_nonce") and now - sent_at < self.nonce_window):
            message = self._create(channel_id, body)
            self._nonces[nonce] = now, message
        return respond(message | {"nonce": nonce})

    def _history(self, channel_id, limit=50, after=None, before=2**64):
        """The newest messages, or those that come straight after `after`; newest first either way."""
        if not self.history_readable:
            return []
        found = [m for m in self.messages[channel_id] if (after or 0) < int(m["id"]) < before]
        return (found[-limit:] if after is None else found[:limit])[::-1]

    def _find(self, channel_id, message_id):
        return next((m for m in reversed(self.messages[channel_id]) if m["id"] == message_id), None)

    def _show(self, message, changes):
        if message is None:
            return refuse(404, 10008)
        return respond(self._edit(message, changes) if changes else message)

    def _create(self, channel_id, body):
        message = self._edit(payloads.message(self._snowflake(), channel_id), body)
        message |= {"flags": body.get("flags", 0), "edited_timestamp": None}
        if not message["flags"] & EPHEMERAL:
            self.messages[channel_id].append(message)
        return message

    def _edit(self, message, body):
        for key, empty in ("content", ""), ("embeds", []), ("components", []):
            message[key] = body.get(key, message[key]) or empty
        # Whether a message is private is fixed when it is made.
        message["flags"] = (message["flags"] | body.get("flags", 0) & ~EPHEMERAL) & ~LOADING
        message["edited_timestamp"] = self.now().isoformat()
        return message
