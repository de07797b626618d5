"""Delivering the outbox: paced, in order within each channel, and once."""

import asyncio
import logging
import sqlite3
import time
from asyncio import sleep
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

import aiohttp
import discord

from bot.cards.layout import marker_of
from bot.cards.posts import draw_notice, links_to, role_to_ping, standing_card
from bot.game import outbox, outcomes
from bot.game.notices import Block, Card, Direct, OldCard, OldTracker, Ping, Tracker
from bot.game.state import Post
from bot.game.transaction import GameTransaction
from bot.game.views import CardView, TrackerView, view_of
from bot.interactions.replies import NO_ANSWER
from bot.store.games import Games
from bot.store.timers import Timer, next_due, visit_some

PER_SECOND = 40
"""Discord allows a bot 50 requests a second, and discord.py slows down only once it has been told off."""
AT_ONCE = 8
LONGEST_ROUND = 500
"""In servers. Each that has had its turn adds to the cost of finding the next post."""
LEAD = 0.1
"""The next posts are taken up this long before their turn, which leaves time to commit that they were tried."""
HISTORY_PAGE = 100
ID_SKEW = 10_000 << 22
"""Ten seconds, in Discord's IDs. Those from different machines of theirs are not strictly in order."""
TIMERS: tuple[Timer, ...] = ("urgent_post", "quiet_post")

UNKNOWN_CHANNEL, UNKNOWN_SERVER, UNKNOWN_MESSAGE, ARCHIVED = 10003, 10004, 10008, 50083
BLOCKS = {50001: Block.UNSEEN, 50013: Block.MUTED, 160005: Block.LOCKED, ARCHIVED: Block.ARCHIVED}
SLOW_DOWN = (20028, 20029, 30046, 40004, 130000, UNKNOWN_SERVER)

Outcome: TypeAlias = Callable[[GameTransaction], None]

log = logging.getLogger(__name__)


class Delivery:
    """`wake` asks for another look at what is due. `gone` is told of a channel that Discord says twice is deleted."""

    def __init__(self, client: discord.Client, games: Games, wake: Callable[[], None], gone: Callable[[int], None]):
        self.client, self.games, self._wake, self._gone = client, games, wake, gone
        self.errands: dict[int, asyncio.Task[None]] = {}
        self._new_trackers: dict[int, discord.Message] = {}
        self._free_at = 0.0
        self._served: set[int] = set()
        """The servers that have had their turn in this round."""

    async def send_what_is_due(self) -> float | None:
        """Each channel gets a task of its own, so that a slow one delays no other."""
        taken: dict[int, tuple[GameTransaction, Post, bool]] = {}

        def take(tx: GameTransaction) -> bool:
            outbox.keep_time(tx)
            if not (post := outbox.next_post(tx)):
                return True
            taken[tx.game.id] = tx, post, bool(post.after)
            # An edit can be made twice. A new message cannot, so the try is saved first.
            if untried := not (post.after or outbox.message_for(tx.game, post)):
                last_seen = getattr(self.client.get_channel(tx.game.id), "last_message_id", None)
                post.after = max(self.games.latest_id, last_seen or 0, tx.game.id)
            return untried

        visited = await visit_some(self.games, TIMERS, take, AT_ONCE, self.errands, self._served)
        servers = {tx.game.server for tx, _, _ in taken.values()}
        round_goes_on = servers and self._served.isdisjoint(servers) and len(self._served) < LONGEST_ROUND
        self._served = self._served | servers if round_goes_on else servers
        for channel, errand in taken.items():
            if channel in visited:
                self.errands[channel] = asyncio.create_task(self._errand(*errand))
        if visited:
            # Take on no more than can go out soon, so that a new hit never queues behind trackers.
            await sleep(0)
            await sleep(max(self._free_at - time.monotonic() - LEAD, 0))
            return 0
        return min(filter(None, [next_due(self.games, timer, self.errands) for timer in TIMERS]), default=None)

    async def pace(self) -> None:
        """Wait for a turn to make a request."""
        moment = time.monotonic()
        slot = max(self._free_at, moment)
        self._free_at = slot + 1 / PER_SECOND
        if slot > moment:
            await sleep(slot - moment)

    def hold_off(self, seconds: float) -> None:
        """discord.py queues requests during a global 429, then lets them all go at once, which earns another."""
        self._free_at = max(self._free_at, time.monotonic() + seconds)

    async def _errand(self, tx: GameTransaction, post: Post, tried: bool) -> None:
        game = tx.game
        try:
            stored = await self.games.edit_if_stored(game.id, game.server, await self._attempt(tx, post, tried))
            if not stored and (tracker := self._new_trackers.get(game.id)):
                # Its game was erased while it was on its way, and it would promise a check for ever.
                with suppress(*NO_ANSWER):
                    await tracker.delete()
        except Exception as error:
            # The post is still in the outbox, marked as tried.
            expected = isinstance(error, sqlite3.OperationalError)
            log.error("Could not finish a post to channel %d: %s", game.id, error, exc_info=not expected)
            await sleep(outcomes.FIRST_RETRY)
        finally:
            del self.errands[game.id]
            self._new_trackers.pop(game.id, None)
            self._wake()

    async def _attempt(self, tx: GameTransaction, post: Post, tried: bool) -> Outcome:
        server = self.client.get_guild(tx.game.server)
        if not server or server.unavailable:
            return outcomes.back_off
        editing = outbox.message_for(tx.game, post)
        try:
            if editing:
                return await self._edit(tx, post, server, editing)
            return await self._send(tx, post, server, tried)
        except discord.RateLimited as limit:
            return partial(outcomes.back_off, at_least=limit.retry_after)
        except (aiohttp.ClientError, OSError) as error:
            log.warning("No answer from Discord for channel %d: %r", tx.game.id, error)
            return outcomes.back_off
        except discord.HTTPException as error:
            log.warning("Discord refused a post to channel %d: %s", tx.game.id, error)
            if error.code == UNKNOWN_CHANNEL and not isinstance(post.notice, Direct):
                return await self._after_unknown_channel(tx)
            return _after_error(error, post, editing)
        except Exception:
            log.exception("Could not send a post to channel %d", tx.game.id)
            return outcomes.back_off

    async def _edit(self, tx: GameTransaction, post: Post, server: discord.Guild, message_id: int) -> Outcome:
        message = self.client.get_partial_messageable(tx.game.id, guild_id=server.id).get_partial_message(message_id)
        if isinstance(post.notice, OldTracker) and not post.notice.news:
            await self.pace()
            await message.delete()
            return partial(outcomes.done, post=post)
        view, fields = _draw(tx, post, server)
        if not fields:
            return partial(outcomes.done, post=post)
        await self.pace()
        await message.edit(**fields)
        return partial(outcomes.delivered, post=post, message=message_id, view=view)

    async def _send(self, tx: GameTransaction, post: Post, server: discord.Guild, tried: bool) -> Outcome:
        game, notice = tx.game, post.notice
        channel = self.client.get_partial_messageable(game.id, guild_id=server.id)
        if isinstance(notice, Direct):
            await self.pace()
            direct = await self.client.create_dm(discord.Object(notice.player))
            channel = self.client.get_partial_messageable(direct.id)
        view, fields = _draw(tx, post, server)
        marker = view.marker if view else post.id

        def is_it(message: discord.Message) -> bool:
            if message.author != self.client.user or marker_of(message) != marker:
                return False
            # A marker is new only to its own game, and a referee hears from several.
            return not isinstance(notice, Direct) or links_to(message, game)

        if tried and (found := await self._find(channel, is_it, post.after)):
            log.info("A post to channel %d had arrived after all", channel.id)
            return partial(outcomes.delivered, post=post, message=found, view=view, retried=True)
        if not fields or isinstance(notice, OldCard):
            return partial(outcomes.done, post=post)
        await self.pace()
        # A notification can show only plain content.
        silent = _card_is_silent(tx, server) if isinstance(notice, Card) else "content" not in fields
        message = await channel.send(**fields, silent=silent, nonce=f"{game.id:x}{marker:08x}")
        self.games.latest_id = max(self.games.latest_id, message.id)
        if isinstance(notice, Tracker):
            self._new_trackers[game.id] = message
        return partial(outcomes.delivered, post=post, message=message.id, view=view, retried=tried)

    async def _find(
        self, channel: discord.PartialMessageable, is_it: Callable[[discord.Message], bool], after: int
    ) -> int | None:
        """An earlier try may have arrived, and Discord remembers its nonce for only a few minutes.

        The search goes back to an ID of Discord's and not to a time, since the host's clock may be wrong.
        """
        before: discord.Message | None = None
        while True:
            await self.pace()
            page = [message async for message in channel.history(limit=HISTORY_PAGE, before=before)]
            if found := next(filter(is_it, page), None):
                return found.id
            if len(page) < HISTORY_PAGE or page[-1].id < after - ID_SKEW:
                return None
            before = page[-1]

    async def _after_unknown_channel(self, tx: GameTransaction) -> Outcome:
        """One stray error must not stop a game, so Discord is asked again."""
        await self.pace()
        try:
            await self.client.fetch_channel(tx.game.id)
        except NO_ANSWER as error:
            if getattr(error, "code", 0) == UNKNOWN_CHANNEL:
                self._gone(tx.game.id)
                return partial(outbox.block, reason=Block.DELETED)
        return outcomes.back_off


def _draw(
    tx: GameTransaction, post: Post, server: discord.Guild
) -> tuple[CardView | TrackerView | None, dict[str, Any] | None]:
    """The view, if it is a standing message, and the message's fields, if there is anything to show."""
    notice = post.notice
    if isinstance(notice, OldTracker) and not notice.news:
        return None, None
    if not isinstance(notice, Card | Tracker):
        return None, draw_notice(tx, post, server)
    if not (view := view_of(tx, notice)):
        return None, None
    return view, {"view": standing_card(view), "allowed_mentions": discord.AllowedMentions.none()}


def _card_is_silent(tx: GameTransaction, server: discord.Guild) -> bool:
    """It is in quiet hours, and when a ping follows it."""
    game = tx.game
    if tx.awake(tx.now) > tx.now:
        return True
    return bool(outbox.post_of(game, Ping()) and game.watch and role_to_ping(game.watch, server))


def _after_error(error: discord.HTTPException, post: Post, editing: int) -> Outcome:
    if error.code == UNKNOWN_MESSAGE or (editing and error.code == ARCHIVED):
        return partial(outcomes.send_afresh, post=post)
    if error.status >= 500 or error.status in (401, 429) or error.code in SLOW_DOWN:
        return outcomes.back_off
    if not error.code and error.status != 400:
        # Discord's own refusals carry a code. This one is from a proxy on the way, and says nothing about the post.
        return outcomes.back_off
    if error.code in BLOCKS and not isinstance(post.notice, Direct):
        return partial(outbox.block, reason=BLOCKS[error.code])
    if isinstance(post.notice, Card) and not editing:
        return partial(outbox.block, reason=Block.REJECTED)
    return partial(outcomes.undeliverable, post=post)
