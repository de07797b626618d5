"""`/encounter` and a click on its card, from dispatch to reply: the real process and the bare bot, turn about."""

import asyncio
from statistics import median

from bench import seed
from bench.figures import ms
from bench.rig import BARE, Loopback, deal, roll_surprise, running

KEY, TARGET = "latency_vs_bare", "≤ 2.5, aim 2"
WARM_UP, SAMPLES = 50, 500
PAUSE = 0.005
"""Lets either bot finish what it does after replying, so that neither is timed against the other's work."""


async def measure(folder):
    ours, bare = (Loopback(channels=WARM_UP + SAMPLES) for _ in range(2))
    await seed.add_games(folder / "bot.db", ours.guilds)
    waits = {what: {ours: [], bare: []} for what in ("/encounter", "click")}
    async with running(ours, folder / "bot.db"), running(bare, folder / "unused.db", BARE):
        for n, channel in enumerate(ours.channel_ids):
            for side in (ours, bare) if n % 2 else (bare, ours):
                card = await deal(side, channel)
                waits["/encounter"][side].append(card.latency)
                await asyncio.sleep(PAUSE)
                waits["click"][side].append((await roll_surprise(side, card)).latency)
                await asyncio.sleep(PAUSE)
    seed.verify_played(folder / "bot.db", WARM_UP + SAMPLES)
    medians = {what: [median(sides[side][WARM_UP:]) for side in (ours, bare)] for what, sides in waits.items()}
    return max(our / their for our, their in medians.values()), [
        (f"{what}, median of {SAMPLES}", ms(our), ms(their), f"{our / their:.2f}")
        for what, (our, their) in medians.items()
    ]
