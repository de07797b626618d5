"""The one task that wakes for whatever falls due."""

from bot.background.alarm import JUMP, now
from bot.game import watch
from bot.game.transaction import GameTransaction
from bot.store import timers
from bot.store.games import Games

BATCH = 200
"""Larger batches would spend less on commits, and keep a click waiting longer."""


async def do_what_is_due(games: Games) -> float | None:
    """Each batch is rolled, logged, rescheduled and queued for posting in one transaction."""
    if games.latest_save > now() + JUMP:
        await _retime_the_future(games)
    await timers.visit_all(games, _tick, BATCH)
    return timers.next_due(games, "due")


def _tick(tx: GameTransaction) -> bool:
    watch.tick(tx)
    return True


async def _retime_the_future(games: Games) -> None:
    """The host's clock has been put back, so some games were saved with times that have not come yet."""
    async with games.database.transaction() as sql:
        games.refresh(sql, "saved > ?", now() + JUMP)
    games.latest_save = now()
