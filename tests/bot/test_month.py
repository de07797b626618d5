"""A month of watches, left alone."""

import gc
import sqlite3
from collections import defaultdict
from contextlib import closing

from bot.text import log, notes
from rules.creature import chaos_monster
from rules.rolling.plays import creature_for
from tests.support.club import DAY, HOUR, open_club

CHANNELS = 100
INTERVAL = 4 * HOUR


def our_objects():
    # What a bounded cache holds is no leak.
    for cache in (creature_for, chaos_monster, notes._figures, log._quiet_check):
        cache.cache_clear()
    gc.collect()
    modules = (type(thing).__module__ for thing in gc.get_objects())
    return sum(
        isinstance(name, str) and name.startswith(("bot.", "rules.", "discord.ui", "_asyncio")) for name in modules
    )


async def test_thirty_days_in_a_hundred_channels(tmp_path):
    async with open_club(tmp_path / "month.db", settle_timeout=600) as club:
        await club.do("settings server", lapse="1h", absent="2h", encounter=1, chaos=0)
        channels = [club.guild.create_text_channel(f"game-{n}") for n in range(CHANNELS)]
        began = club.env.now().timestamp()
        for n, channel in enumerate(channels):
            await club.do("referee add", where=channel)
            await club.do("watch start", where=channel, quiet_checks="hidden" if n % 20 else "tally")
        await club.wait(10 * DAY + 2 * HOUR)
        held = our_objects()
        await club.wait(20 * DAY)
        assert our_objects() <= held + 10

        with closing(sqlite3.connect(club.path)) as database:
            rows = database.execute("SELECT game, at, text FROM log WHERE text LIKE 'Check:%'").fetchall()
        checks, hits = defaultdict(list), defaultdict(int)
        for game, at, line in rows:
            checks[game].append(at)
            hits[game] += "an encounter" in line
        for channel in channels:
            # Nobody answers, so a watch pauses itself once its second encounter has lapsed.
            made = len(checks[channel.id])
            assert made == 180 or (hits[channel.id] == 2 and club.game(channel).watch.paused)
            assert checks[channel.id] == [began + INTERVAL * n for n in range(1, made + 1)]
            assert len(club.cards(channel)) == hits[channel.id] <= 2
        assert 0.0075 < sum(hits.values()) / sum(map(len, checks.values())) < 0.0125
