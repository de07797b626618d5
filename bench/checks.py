"""10,000 watches due at once, beside APScheduler running as many empty jobs from SQLite.

Both sides use a write-ahead log with full syncs. APScheduler's default journal would be slower.
It commits after each job, so ours is also measured with a commit for each check.
"""

import asyncio
import shutil
import time
from datetime import UTC, datetime
from statistics import median
from unittest.mock import patch

from apscheduler.jobstores.sqlalchemy import SQLAlchemyJobStore
from apscheduler.schedulers.asyncio import AsyncIOScheduler
from sqlalchemy import create_engine, event

from bench import seed
from bench.figures import Figure, ms
from bench.rig import Loopback
from bot.background import scheduler as our_scheduler

WATCHES, ROUNDS = 10_000, 3

jobs_run = []


async def empty_job():
    jobs_run.append(None)


def paused_scheduler(path, synchronous):
    engine = create_engine(f"sqlite:///{path}")
    pragmas = f"PRAGMA journal_mode = WAL; PRAGMA synchronous = {synchronous}; PRAGMA fullfsync = ON"
    event.listen(engine, "connect", lambda connection, _: connection.executescript(pragmas))
    scheduler = AsyncIOScheduler(jobstores={"default": SQLAlchemyJobStore(engine=engine)}, timezone=UTC)
    scheduler.start(paused=True)
    return scheduler


async def shut_down(scheduler):
    scheduler.shutdown()
    await asyncio.sleep(0)  # It does so in the loop's next turn.


async def add_jobs(path):
    scheduler, due = paused_scheduler(path, "OFF"), datetime.now(UTC)
    for _ in range(WATCHES):
        scheduler.add_job(empty_job, "interval", seconds=seed.INTERVAL, next_run_time=due, misfire_grace_time=None)
    await shut_down(scheduler)


async def theirs(path):
    scheduler = paused_scheduler(path, "FULL")
    jobs_run.clear()
    started = time.perf_counter()
    scheduler.resume()
    async with asyncio.timeout(300):
        while len(jobs_run) < WATCHES:  # noqa: ASYNC110 (an event would be work for the job)
            await asyncio.sleep(0)
    took = time.perf_counter() - started
    await asyncio.sleep(0.1)
    await shut_down(scheduler)
    assert len(jobs_run) == seed.count(path, f"apscheduler_jobs WHERE next_run_time > {time.time()}") == WATCHES
    return took


async def ours(path):
    """The time taken, and the number of commits."""
    async with seed.store(path) as games:
        async with games.database.transaction() as sql:
            assert sql.execute("PRAGMA synchronous").fetchall() == [(2,)], "Commits must be durable"
        started = time.perf_counter()
        await our_scheduler.do_what_is_due(games)
        took = time.perf_counter() - started
    hits = seed.verify_checked(path, WATCHES)
    assert seed.count(path, "games WHERE urgent_post NOT NULL") == hits
    assert seed.count(path, "games WHERE quiet_post NOT NULL") == WATCHES - hits
    return took, seed.count(path, "(SELECT DISTINCT saved FROM games)")


async def one_commit(path):
    """The time that this disk adds to every action."""
    took = []
    async with seed.store(path) as games:
        for n in range(200):
            started = time.perf_counter()
            await games.database.set_fact("bench", str(n))
            took.append(time.perf_counter() - started)
    return median(took)


async def measure(folder):
    def copy(name):
        return shutil.copy(folder / name, folder / f"copy-{len(list(folder.iterdir()))}.db")

    await add_jobs(folder / "jobs.db")
    channels = Loopback(guilds=WATCHES // 4, channels=4).guilds
    await seed.add_games(folder / "games.db", channels, seed.watching(due_in=0, tally_shown=True))
    rounds = []
    for _ in range(ROUNDS):
        sharing, commits = await ours(copy("games.db"))
        their = await theirs(copy("jobs.db"))
        with patch.object(our_scheduler, "BATCH", 1):
            alone, commits_alone = await ours(copy("games.db"))
        assert commits_alone == WATCHES
        rounds.append((sharing, alone, their, commits))
    sharing, alone, their, checks_a_commit = (WATCHES / median(side) for side in zip(*rounds, strict=True))

    def beside(label, our):
        return [(label, f"{our:,.0f} a second", f"{their:,.0f} a second")]

    disk = "one durable commit on this disk", ms(await one_commit(folder / "empty.db"))
    return [
        Figure(
            "checks_vs_apscheduler",
            sharing / their,
            "≥ 10, aim 20",
            beside(f"{WATCHES:,} due at once, {checks_a_commit:.0f} to a commit, median of {ROUNDS}", sharing),
        ),
        Figure(
            "checks_vs_apscheduler_commit_each",
            alone / their,
            details=[*beside("a commit for each check", alone), disk],
        ),
    ]
