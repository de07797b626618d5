"""The one task that wakes for whatever falls due."""

import time

from bot.background.alarm import JUMP, now
from bot.game import watch
from bot.game.transaction import GameTransaction
from bot.store.games import Games

BATCH, BATCH_IN_PLAY = 500, 100
"""Larger batches spend less on commits. Smaller ones keep clicks quick, so are used while any are likely."""
IN_PLAY_SECONDS = 60


async def do_what_is_due(games: Games) -> float | None:
    """Each batch is rolled, logged, rescheduled and queued for posting in one transaction."""
    if games.latest_save > now() + JUMP:
        await _retime_the_future(games)
    while True:
        in_play = time.monotonic() - games.latest_interaction < IN_PLAY_SECONDS
        await games.visit_due(["due"], _tick, BATCH_IN_PLAY if in_play else BATCH)
        if not (due := games.next_due("due")) or due > now():
            return due


def _tick(tx: GameTransaction) -> bool:
    watch.tick(tx)
    return True


async def _retime_the_future(games: Games) -> None:
    """The host's clock has been put back, so some games were saved with times that have not come yet."""
    async with games.database.transaction() as sql:
        games.refresh(sql, "saved > ?", now() + JUMP)
    games.latest_save = now()
