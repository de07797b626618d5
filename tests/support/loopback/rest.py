"""Discord's REST API, as far as the bot uses it, with the faults that a test can put in its way."""

import asyncio
import json
import time
from dataclasses import dataclass, field
from datetime import datetime
from email.utils import format_datetime
from fnmatch import fnmatchcase

from aiohttp import web

from . import payloads
from .payloads import BOT, LOADING
from .state import State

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


class RestApi(State):
    def __init__(self, **options):
        super().__init__(**options)
        self.dms = {}  # User ID to channel ID.
        self.commands, self.requests, self.faults = [], [], []
        self.identifies_left = 1000
        self.application = payloads.application()
        self._replies, self._waiting = {}, {}
        self._gateway_url = None  # Known once the server is listening.

    def fail(self, route, **how):
        """Add a `Fault`, and return it."""
        self.faults.append(Fault(route, **how))
        return self.faults[-1]

    def seen(self, route):
        """The logged requests that match a glob such as "PUT */commands"."""
        return [request for request in self.requests if fnmatchcase(request.route, route)]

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
                return respond(self._post(int(c), body))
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

    def _show(self, message, changes):
        if message is None:
            return refuse(404, 10008)
        return respond(self._edit(message, changes) if changes else message)
