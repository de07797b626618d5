"""The bot: its parts put together, started and stopped."""

import asyncio
import hashlib
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands
from msgspec import json

from bot.background.alarm import Alarm, now
from bot.background.delivery import Delivery
from bot.background.presence import Presence
from bot.background.retention import Retention
from bot.background.scheduler import do_what_is_due
from bot.background.worker import Worker
from bot.cards import routes
from bot.cogs.base import Services
from bot.cogs.clock import Clock
from bot.cogs.data import Data
from bot.cogs.encounter import Encounters
from bot.cogs.general import General
from bot.cogs.log import Log
from bot.cogs.panel import Panel
from bot.cogs.party import Roster
from bot.cogs.places import Places
from bot.cogs.play import Play
from bot.cogs.referee import Referees
from bot.cogs.repair import Repair
from bot.cogs.scene import Scenes
from bot.cogs.screen import Screen
from bot.cogs.settings import Configuring
from bot.cogs.tables.commands import Tables
from bot.cogs.watch import Watches
from bot.game.state import Host
from bot.interactions.errors import explain
from bot.interactions.permissions import invite_link
from bot.interactions.replies import Interaction, defer_if_slow
from bot.interactions.router import Handler, OutOfDate, handlers_of
from bot.store.database import Database
from bot.store.files import beside
from bot.store.games import Games
from bot.store.overwriting import rewrite_file
from bot.text.log import word
from rules.dice import fair_die
from tables.builtin import load_everything

COGS = (
    Encounters,
    Play,
    Panel,
    Clock,
    Screen,
    Watches,
    Configuring,
    Scenes,
    Places,
    Roster,
    Referees,
    Tables,
    Log,
    Data,
    General,
)
RETIRED = "That is from an older Wanderbot, and no longer works. /game and /encounter bring down what does."

log = logging.getLogger(__name__)


def create_bot(database: Path, seed: int | None = None, host: Host | None = None) -> "Wanderbot":
    """The bot, not yet started. A seed makes its dice repeatable."""
    load_everything()
    return Wanderbot(Database(database), seed, host or Host())


class Wanderbot(commands.AutoShardedBot):
    def __init__(self, database: Database, seed: int | None, host: Host) -> None:
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(self._after_request)
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_ratelimit_timeout=30,
            http_trace=trace,
        )
        self.database, self.token_rejected = database, asyncio.Event()
        self.games = Games(database, fair_die(Random(seed).random), now, word)
        self.timers, self.posts = Alarm(), Alarm()
        self.presence = Presence(self, self.games, lambda: self.retention.alarm.set(0))
        self.delivery = Delivery(self, self.games, partial(self.posts.set, 0), self.presence.channel_gone)
        self.retention: Retention = Retention(self, self.games, self.delivery, self.presence)
        self.games.wake, self.games.met = self._wake, self.presence.look_at
        worker = Worker(beside(database.path, ".exports"))
        self.services = Services(self.games, worker, self.retention.alarm, host, {})
        self.handlers: dict[type[routes.Route], Handler] = {}
        self.tasks: list[asyncio.Task[None]] = []
        self._before_reconnecting: dict[int, list[discord.Guild]] = {}
        self._untraced: aiohttp.ClientSession | None = None
        self.tree.error(explain)

    async def open_database(self) -> None:
        """Upgrading or rewriting a large one takes a while, and no game is waiting yet."""
        if not self.database.is_open:
            await self.database.open()
            await rewrite_file(self.database)

    async def setup_hook(self) -> None:
        await self.open_database()
        if connections := self.http.connector:
            jar = aiohttp.DummyCookieJar()
            self._untraced = aiohttp.ClientSession(connector=connections, connector_owner=False, cookie_jar=jar)
        # Only now is it certain that no other Wanderbot is using the folder.
        self.services.worker.clear_folders()
        [(self.games.latest_save,)] = await self.database.read("SELECT coalesce(max(saved), 0) FROM games")
        for cog in (kind(self.services) for kind in COGS):
            await self.add_cog(cog)
            self.handlers |= handlers_of(cog)
        await self._sync_if_changed()
        assert self.application_id
        log.info("Invite Wanderbot to a server: %s", invite_link(self.application_id))

    async def on_ready(self) -> None:
        work: dict[Alarm, Callable[[], Awaitable[float | None]]] = {
            self.presence.alarm: self.presence.reconcile,
            self.timers: partial(do_what_is_due, self.games),
            self.posts: self.delivery.send_what_is_due,
            self.retention.alarm: self.retention.erase_what_is_due,
        }
        self.tasks = self.tasks or [asyncio.create_task(alarm.keep(job)) for alarm, job in work.items()]
        log.info("Ready in %d servers", len(self.guilds))

    async def on_shard_resumed(self, shard_id: int) -> None:
        """The machine may have been suspended, which sleeping tasks do not count."""
        self._before_reconnecting.pop(shard_id, None)
        self._wake(0, 0)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._before_reconnecting[shard_id] = [guild for guild in self.guilds if guild.shard_id == shard_id]

    async def on_shard_connect(self, shard_id: int) -> None:
        """discord.py has just made a new object for each server that Discord lists, and left any others cached."""
        for guild in self._before_reconnecting.pop(shard_id, ()):
            if self.get_guild(guild.id) is guild:
                self._connection._remove_guild(guild)

    async def on_shard_ready(self, shard_id: int) -> None:
        """A shard that connects anew is told nothing of what it missed."""
        self._wake(0, 0)
        self.presence.look_everywhere()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.presence.look_at(guild.id)

    on_guild_remove = on_guild_available = on_guild_join

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.presence.channel_gone(channel.id)
        # Its threads go with it, and have no events of their own.
        self.presence.look_at(channel.guild.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.presence.channel_gone(event.thread_id)

    async def on_interaction(self, interaction: Interaction) -> None:
        if self._untraced:
            # Tracing would slow each reply by 3%, and replies meet neither the global limit nor a rejected token.
            interaction._session = self._untraced
        self.games.latest_id = max(self.games.latest_id, interaction.id)
        if interaction.type is not discord.InteractionType.autocomplete:
            defer_if_slow(interaction)
        if interaction.data and (custom_id := interaction.data.get("custom_id")):
            try:
                await self._follow(interaction, routes.parse(str(custom_id)))
            except Exception as error:
                await explain(interaction, error)
        if interaction.channel_id and interaction.guild_id:
            # A command runs in a task of its own, and its commit goes first.
            await asyncio.sleep(0)
            # Should this fail, nothing is lost: Discord is asked again before anything is erased.
            with suppress(sqlite3.OperationalError):
                await self.presence.prove_alive(interaction.channel_id, interaction.guild_id)

    async def close(self) -> None:
        # Whatever is cut short here is still in the database, for the next start.
        running = [*self.tasks, *self.delivery.errands.values()]
        for task in running:
            task.cancel()
        self.services.worker.stop()
        await asyncio.gather(*running, return_exceptions=True)
        try:
            await super().close()
        finally:
            await self.database.close()
            if self._untraced:
                await self._untraced.close()

    async def _follow(self, interaction: Interaction, route: routes.Route | None) -> None:
        try:
            if not route:
                raise OutOfDate("retired", RETIRED)
            await self.handlers[type(route)](interaction, route)
        except OutOfDate as refusal:
            await Repair(self.services).after(interaction, refusal)

    def _wake(self, duty: float | None, post: float | None) -> None:
        self.timers.set(duty)
        self.posts.set(post)

    async def _after_request(self, _: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
        response = ended.response
        if response.headers.get("X-RateLimit-Scope") == "global":
            self.delivery.hold_off(float(response.headers.get("Retry-After", 1)))
        # An interaction's own token can expire, and that is a 401 too.
        if response.status == 401 and "Authorization" in ended.headers:
            self.token_rejected.set()

    async def _sync_if_changed(self) -> None:
        ours = self.tree.get_commands()
        described = json.encode([self.application_id, [one.to_dict(self.tree) for one in ours]])
        digest = hashlib.sha256(described).hexdigest()
        theirs = await self.tree.fetch_commands() if digest == await self.database.fact("commands") else []
        # Another program with the same token may have replaced them since.
        if {one.name for one in theirs} != {one.name for one in ours}:
            theirs = await self.tree.sync()
            await self.database.set_fact("commands", digest)
            log.info("Synced %d commands", len(ours))
        self.services.command_ids.update({one.name: one.id for one in theirs})
