"""What the fake Discord holds: a clock, servers, channels and messages. It outlives the bot's process."""

import time
from collections import defaultdict
from datetime import UTC, datetime

from discord.utils import time_snowflake

from . import payloads
from .payloads import EPHEMERAL, LOADING


class State:
    """`guilds` servers of `channels` channels each, on a clock that runs `speed` times as fast as the real one."""

    def __init__(self, *, guilds=1, channels=1, shards=1, speed=1, nonce_window=120):
        self.shards, self.speed, self.epoch = shards, speed, time.time()
        self.nonce_window = nonce_window  # Seconds on the sped-up clock.
        guild_ids = [(10**11 + n) << 22 for n in range(guilds)]  # Dealt to the shards in turn.
        self.guilds = {g: [g + 10 + n for n in range(channels)] for g in guild_ids}
        self.guild_of = {c: g for g, channel_ids in self.guilds.items() for c in channel_ids}
        self.channel_ids = list(self.guild_of)
        self.botless = set()  # Servers that have the commands but not the bot user, or that it has left.
        self.private_threads = {}  # Thread ID to its parent's. The bot is in none until it is mentioned.
        self.joined = set()
        self.messages = defaultdict(list)  # Channel ID to its public messages, oldest first.
        self.history_readable = True  # Without Read Message History, history is empty and not an error.
        self._nonces, self._last_id = {}, 0

    def now(self):
        return datetime.fromtimestamp(self.epoch + (time.time() - self.epoch) * self.speed, UTC)

    def skip(self, seconds):
        """Move a sped-up clock on. The bot learns of it when it next starts."""
        self.epoch -= seconds / (self.speed - 1)

    def chat(self, channel_id, user_id):
        """Put someone else's message in the channel's history."""
        self._create(channel_id, {"content": "Anyone there?"})["author"] = payloads.user(user_id)

    def private_thread(self, parent_id):
        thread_id = self._snowflake()
        self.guild_of[thread_id], self.private_threads[thread_id] = self.guild_of[parent_id], parent_id
        return thread_id

    def party_role(self, channel_id):
        return self.guild_of[channel_id] + 1

    def _channel(self, channel_id):
        guild_id = self.guild_of[channel_id]
        if channel_id in self.private_threads:
            return payloads.private_thread(channel_id, self.private_threads[channel_id], guild_id)
        return payloads.channel(channel_id, guild_id)

    def _out_of_reach(self, channel_id):
        unjoined = channel_id in self.private_threads and channel_id not in self.joined
        return unjoined or self.guild_of.get(channel_id) in self.botless

    def _snowflake(self):
        self._last_id = max(self._last_id + 1, time_snowflake(self.now()))
        return self._last_id

    def _post(self, channel_id, body):
        nonce, now = body.get("nonce"), self.now().timestamp()
        sent_at, message = self._nonces.get(nonce, (0, None))
        if not (message and body.get("enforce_nonce") and now - sent_at < self.nonce_window):
            message = self._create(channel_id, body)
            self._nonces[nonce] = now, message
        return message | {"nonce": nonce}

    def _history(self, channel_id, limit=50, after=None, before=2**64):
        """The newest messages, or those that come straight after `after`; newest first either way."""
        if not self.history_readable:
            return []
        found = [m for m in self.messages[channel_id] if (after or 0) < int(m["id"]) < before]
        return (found[-limit:] if after is None else found[:limit])[::-1]

    def _find(self, channel_id, message_id):
        return next((m for m in reversed(self.messages[channel_id]) if m["id"] == message_id), None)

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
