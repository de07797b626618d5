"""What every cog shares: the one path from an interaction to its game, and back to a message."""

import asyncio
import functools
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from discord import app_commands, ui
from discord.app_commands import Choice, Range
from discord.ext import commands
from msgspec import Struct, field

from bot.background.alarm import Alarm
from bot.background.worker import READING_SECONDS, Worker
from bot.cards.layout import marker_of
from bot.cards.posts import standing_card
from bot.game import outbox, policy
from bot.game.notices import Card, Tracker
from bot.game.policy import Right
from bot.game.state import Host
from bot.game.transaction import GameTransaction
from bot.game.views import CardView, TrackerView, standing, view_of
from bot.interactions import autocomplete, permissions
from bot.interactions.errors import explain
from bot.interactions.reading import member_of, server_of, where
from bot.interactions.replies import Interaction, reply_publicly, say_queued, update
from bot.store.catalogue import Catalogue, catalogue
from bot.store.fair_queue import FairQueue
from bot.store.games import Games
from rules.refusal import Refusal

T = TypeVar("T")
Name = Range[str, 1, 100]


class Services(Struct, frozen=True):
    games: Games
    worker: Worker
    erasing: Alarm
    host: Host
    command_ids: dict[str, int]
    slow_reads: FairQueue = field(default_factory=FairQueue)


def command(
    description: str, group: app_commands.Group | None = None, name: str = ""
) -> Callable[[Callable[..., Awaitable[None]]], app_commands.Command[Any, ..., None]]:
    """A slash command. A refusal is its answer, and does not leave it as an error."""

    def decorate(method: Callable[..., Awaitable[None]]) -> app_commands.Command[Any, ..., None]:
        @functools.wraps(method)
        async def answering(self: Any, interaction: Interaction, **options: Any) -> None:
            try:
                await method(self, interaction, **options)
            except Refusal as refusal:
                await explain(interaction, refusal)
                if refusal.code == "no-bot-user":
                    return
            if permissions.lacks_bot_user(interaction) and not interaction.extras.get("form"):
                await explain(interaction, permissions.no_bot_user(interaction))

        register: Any = group.command if group else app_commands.command
        named = register(name=name or method.__name__, description=description)
        made: app_commands.Command[Any, ..., None] = named(answering)
        return made

    return decorate


def _draw(tx: GameTransaction) -> tuple[CardView | TrackerView, ui.LayoutView]:
    view = tx.replying and view_of(tx, tx.replying)
    assert view
    return view, standing_card(view)


class Cog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services, self.games = services, services.games

    def read(self, interaction: Interaction) -> GameTransaction:
        return self.games.read(*where(interaction))

    @asynccontextmanager
    async def edit(self, interaction: Interaction, right: Right = Right.PLAY) -> AsyncIterator[GameTransaction]:
        """Load and authorise; the caller applies the rule; then save. Reply only after leaving."""
        member = member_of(interaction)

        def draw_while_saving() -> None:
            if tx.replying:
                interaction.extras["drawn"] = _draw(tx)

        async with self.games.edit(*where(interaction), meanwhile=draw_while_saving) as tx:
            tx.actor, tx.bot_absent = member.person, permissions.lacks_bot_user(interaction)
            tx.people.append(tx.actor)
            tx.latest_id = max(tx.latest_id, interaction.id)
            if tx.game.blocked and not permissions.obstacle(interaction):
                outbox.unblock(tx)
            policy.require(member, tx, right)
            yield tx

    async def authorise(self, interaction: Interaction) -> GameTransaction:
        """For a referee's command that changes nothing in the game. It writes only to take up a free channel."""
        tx = self.read(interaction)
        if policy.is_referee(member_of(interaction), tx.game, tx.server):
            return tx
        async with self.edit(interaction, Right.REFEREE) as tx:
            return tx

    def clicked(self, interaction: Interaction, tx: GameTransaction, kind: Card | Tracker) -> bool:
        message = interaction.message
        return message is not None and outbox.clicked(tx, kind, message.id, marker_of(message))

    def answer_with(self, interaction: Interaction, tx: GameTransaction, kind: Card | Tracker) -> None:
        """The reply will change that message if the click was on it, and otherwise take its place."""
        if not self.clicked(interaction, tx, kind):
            outbox.bring_down(tx, kind)
        outbox.by_reply(tx, kind)

    async def show(self, interaction: Interaction, tx: GameTransaction) -> None:
        """Reply with the card or the tracker, as `outbox.by_reply` promised."""
        assert tx.replying
        view, card = interaction.extras.pop("drawn", None) or _draw(tx)
        kept, message = standing(tx.game, tx.replying), None
        assert kept
        try:
            if interaction.message and interaction.message.id == kept.message:
                await update(interaction, card)
                message = kept.message
            else:
                message = await reply_publicly(interaction, card)
        finally:
            # The action is saved already, so a database fault here must not be reported as its failure.
            with suppress(sqlite3.OperationalError):
                await self.games.edit_if_stored(
                    tx.game.id, tx.game.server, lambda tx: outbox.replied(tx, view, message)
                )

    async def catalogue(self, interaction: Interaction) -> Catalogue:
        return await catalogue(
            self.games.tables, self.games.read(0, server_of(interaction)).server, member_of(interaction)
        )

    def may_referee(self, interaction: Interaction) -> bool:
        """For autocomplete, which tells nobody else anything."""
        with suppress(Refusal):
            return policy.may(member_of(interaction), self.read(interaction), Right.REFEREE)
        return False

    async def table_choices(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        if not self.may_referee(interaction):
            return []
        return autocomplete.choices(typed, (await self.catalogue(interaction)).tables)

    @asynccontextmanager
    async def in_turn(self, interaction: Interaction) -> AsyncIterator[None]:
        """For a read that is too short for the worker, though a burst of them would hold up other servers."""
        server, queue = server_of(interaction), self.services.slow_reads
        async with queue.turn(server):
            began = time.thread_time()
            try:
                yield
            finally:
                # Not at once: drawing what was read counts too.
                asyncio.get_running_loop().call_soon(queue.rest_if_heavy, server, began)

    async def work(
        self, interaction: Interaction, job: Callable[[], T], *, seconds: int = READING_SECONDS, small: bool = False
    ) -> T:
        """After `think` or `acknowledge`."""
        queued = functools.partial(say_queued, interaction)
        return await self.services.worker.run(server_of(interaction), job, queued, seconds=seconds, small=small)
