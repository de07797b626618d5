"""A bot with 100,000 watches, none of them due."""

import asyncio
import json
import time

import psutil

from bench import seed
from bench.figures import ms, print_table
from bench.rig import Loopback, running
from bench.wide import plans

GUILDS, WATCHES, SECONDS = 2500, 100_000, 5


async def measure(folder):
    database, discord = folder / "bot.db", Loopback(guilds=GUILDS, channels=WATCHES // GUILDS, shards=3)
    await seed.add_games(database, discord.guilds, seed.watching(due_in=3600))
    assert seed.count(database, "games WHERE due NOT NULL") == WATCHES
    async with running(discord, database, "bench.probe:traced") as bot:
        await asyncio.sleep(1)
        process = psutil.Process(bot.process.pid)
        began, cpu = time.monotonic(), sum(process.cpu_times()[:2])
        await asyncio.sleep(SECONDS)
        ended, cpu = time.monotonic(), sum(process.cpu_times()[:2]) - cpu
    notes = json.loads((folder / "probe.json").read_text())
    assert notes["ran_at"], "The probe saw no statement at all"
    lines = [
        ("launch until it connects", ms(bot.time_to_connect), "under 2,000 ms"),
        (f"CPU in {SECONDS} idle seconds", ms(cpu), "none"),
        (f"statements in {SECONDS} idle seconds", str(sum(began <= at <= ended for at in notes["ran_at"])), "none"),
    ]
    print_table((f"Idle with {WATCHES:,} watches", "Wanderbot", "Target"), lines)
    plans.report(database, notes["statements"])
