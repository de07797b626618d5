"""Everything that can be done on a server of one size."""

import asyncio
import json
import shutil
from statistics import median

from bench import files
from bench.figures import ms, print_table, spread
from bench.rig import Loopback, play_during, running
from bench.wide import chores, clock, coverage, plans, play, servers, tables, terminal
from bench.wide.stopwatch import Stopwatch
from tests.support.loopback import PLAYER, REFEREE

BUSY = " (with clicks)"


async def everything_once(watch, table):
    await chores.small_commands(watch)
    await chores.autocompletes(watch)
    await chores.start_afresh(watch)
    await play.starts(watch, table)
    await play.panel(watch)
    await play.open_table(watch)
    await clock.passing_time(watch)
    await clock.tracker(watch)
    await clock.screen(watch)
    await tables.stored(watch, table)
    await tables.pasted(watch)
    await tables.places(watch, table)
    await chores.forget(watch, PLAYER)


async def beside(discord, channel, heavy):
    """What a player in another server feels while each of these runs."""
    lines = []
    for name, work in heavy.items():
        waits = await play_during(discord, channel, work())
        lines.append((name, str(len(waits)), ms(median(waits)), spread(waits)))
    return lines


async def measure(size, folder):
    database, shape = folder / "bot.db", {"guilds": 2, "channels": size.games or 2}
    discord = Loopback(**shape)
    (server, channels), (_, (elsewhere, *_)) = discord.guilds.items()
    uploads = {kind: files.file_in(kind, size.import_rows, size.import_bytes) for kind in files.FORMATS}
    await servers.fill(database, size, server, channels)
    await terminal.measure(size, database, shape, uploads["Markdown"])

    watch = Stopwatch(discord, database)
    async with running(discord, database, "bench.probe:with_heartbeat"):
        await discord.slash(watch.channel, REFEREE, "scene")
        for kind, file in [*uploads.items()] * size.slow_repeats:
            await tables.import_file(watch, kind, file, size.import_rows)
        for n in range(size.repeats):
            await everything_once(watch, f"Region {n + 1:03}" if size.tables else "Imported")
            page = await chores.log(watch)
        await play.turnings(watch)
        await play.cards(watch, size.repeats)
        for _ in range(size.slow_repeats):
            await chores.export_log(watch, page)
            await chores.export_data(watch)
        heavy = {
            "nothing": lambda: asyncio.sleep(1),
            "an import": lambda: tables.import_file(watch, "Markdown", uploads["Markdown"], size.import_rows, BUSY),
            "the log's export": lambda: chores.export_log(watch, page, BUSY),
            "/data export": lambda: chores.export_data(watch, BUSY),
        }
        clicks = await beside(discord, elsewhere, heavy)
    notes = json.loads((folder / "probe.json").read_text())

    # Either would leave the other little to erase, so each has a copy of its own.
    erasing = {
        "/data forget": lambda: chores.forget(watch, REFEREE, BUSY),
        "/data delete": lambda: chores.delete_data(watch),
    }
    for name, work in erasing.items():
        watch.discord, watch.database = Loopback(**shape), shutil.copy(database, folder / f"{name.split()[1]}.db")
        async with running(watch.discord, watch.database, "bench.probe:with_heartbeat"):
            clicks += await beside(
                watch.discord, elsewhere, {"the first second after a start": lambda: asyncio.sleep(1)}
            )
            clicks += await beside(watch.discord, elsewhere, {name: work})
        for kind, more in json.loads((folder / "probe.json").read_text()).items():
            notes[kind] = notes[kind] | more if isinstance(more, dict) else notes[kind] + more

    watch.report(f"On a {size.name} server", notes)
    coverage.report(discord.commands, watch.answered(notes))
    print_table(("Play in another server, during", "Replies", "Median", "Worst"), clicks)
    plans.report(database, notes["statements"])
