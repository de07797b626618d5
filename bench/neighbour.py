"""Play in one server while another does its worst, all at once.

That is bursts of rolling on and opening costly tables, costly uploads, many previews, and many exports of a full log.
It also has a watch whose time zone this host lacks. Whatever the bot turns away as too much is sent again.
"""

import asyncio
from functools import partial
from itertools import cycle, product
from statistics import median

from bench import heavy, seed
from bench.figures import Figure, ms, spread
from bench.rig import Loopback, controls, play_during, running
from bot.store.log import KEPT
from tables.importing.limits import MAX_ROWS
from tests.support.loopback import REFEREE

ROLLS_AT_ONCE, PREVIEWS, EXPORTS = 8, 20, 30
USES = (("table roll", {}), ("encounter", {"secret": True}), ("table show", {}), ("table edit", {}))
PAUSE = 0.25
PASTE = "1-3 2d4 goblins\n4-5 An ogre\n6 1d6 wolves"


async def paste(discord, channel):
    form = await discord.slash(channel, REFEREE, "table paste")
    return await discord.submit(form, REFEREE, name="Pasted", text=PASTE)


async def confirm(discord, preview):
    await discord.finish(preview)
    label = [label for label in controls(preview.message) if label.startswith("Confirm")]
    assert label, preview.text
    stored = await discord.click(preview.message, label[-1], REFEREE)
    await discord.finish(stored)
    assert "Stored" in stored.text, stored.text


async def insist(discord, ask):
    while True:
        reply = await ask()
        await discord.finish(reply)
        if "Try again when" not in reply.text:
            return reply
        await asyncio.sleep(PAUSE)


async def slow_work(discord, channel, uploads):
    page = (await discord.slash(channel, REFEREE, "log")).message

    def all_of(asks):
        return asyncio.gather(*(insist(discord, ask) for ask in asks))

    _, previews, _ = await asyncio.gather(
        all_of(partial(discord.upload, channel, *file) for file in uploads.items()),
        all_of([partial(paste, discord, channel)] * PREVIEWS),
        all_of([partial(discord.click, page, "Export", REFEREE)] * EXPORTS),
    )
    assert all("I read 1 table" in preview.text for preview in previews)
    await discord.until(lambda: len(discord.received) >= EXPORTS)


async def use_in_bursts(discord, channel, tables, work):
    """Drafts are kept in the game's record, so they would show if it could be made to grow. Gives the count."""
    rolls = 0
    for (command, options), table in cycle(product(USES, tables)):
        burst = (discord.slash(channel, REFEREE, command, table=table, **options) for _ in range(ROLLS_AT_ONCE))
        rolls += len(await asyncio.gather(*burst))
        if work.done() and rolls >= len(USES) * ROLLS_AT_ONCE * len(tables):
            break
        await asyncio.sleep(PAUSE)
    return rolls


async def paste_during(discord, channel, work):
    """For each paste, the wait for the first answer and for the preview."""
    waits = []
    while not work.done():
        preview = await paste(discord, channel)
        waits.append((preview.latency, await discord.finish(preview)))
        assert "I read 1 table" in preview.text, preview.text
        await asyncio.sleep(4 * PAUSE)
    return waits


async def measure(folder):
    database, discord = folder / "bot.db", Loopback(guilds=3, channels=2)
    (busy, zoneless), (playing, watched), (waiting, _) = discord.guilds.values()
    tables, uploads, watch = heavy.to_roll_on(), heavy.to_upload(), seed.watching({zoneless, watched}, due_in=3600)

    def prepare(tx):
        watch(tx)
        if tx.game.id == busy:
            seed.write_log(tx, KEPT)
        if tx.game.id == zoneless:
            tx.override({"quiet_hours": ["22:00:00", "08:00:00"], "time_zone": "Nowhere/Atlantis"})

    await seed.add_games(database, discord.guilds, prepare)
    await seed.add_tables(database, discord.guild_of[busy], seed.tables(heavy.LONG_TABLES, MAX_ROWS))
    async with running(discord, database):
        for name, content in tables.items():
            await confirm(discord, await discord.upload(busy, f"{name}.md", content))
        held = await paste(discord, waiting)
        unhindered = await discord.finish(held)

        seed.alter_watches(database, f"id IN ({zoneless}, {watched})", last=discord.epoch - seed.INTERVAL)
        await discord.dispatch(discord.guild_of[busy], "RESUMED", {})  # It makes the bot look at what is due.
        work = asyncio.create_task(slow_work(discord, busy, uploads))
        rolling = asyncio.create_task(use_in_bursts(discord, busy, tables, work))
        waits, pastes, rolls, _ = await asyncio.gather(
            play_during(discord, playing, rolling), paste_during(discord, playing, work), rolling, work
        )
        await confirm(discord, held)
    assert discord.messages[watched], "The neighbour's watch posted nothing"
    [(largest,)] = seed.execute(database, "SELECT max(length(state)) FROM games")
    waits += [first for first, _ in pastes]
    previews = [whole for _, whole in pastes]
    done = f"{rolls:,} uses of tables, {len(uploads)} uploads, {PREVIEWS} previews, {EXPORTS} exports"
    return [
        Figure(
            "neighbour_worst_ms",
            max(waits) * 1000,
            "≤ 250, aim 100",
            [
                (f"{len(waits):,} replies, median {ms(median(waits))}", spread(waits)),
                (f"beside {done}", f"largest game {largest / 1000:,.0f} kB"),
            ],
        ),
        Figure(
            "neighbour_paste_worst_ms",
            max(previews) * 1000,
            details=[
                (
                    f"{len(previews)} pastes, to their previews",
                    f"median {ms(median(previews))}",
                    f"{ms(unhindered)} alone",
                )
            ],
        ),
    ]
