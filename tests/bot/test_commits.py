"""Transactions that share a commit: each fails alone, and each is durable before it returns."""

import asyncio
import sqlite3
import threading
import time
from contextlib import closing

import pytest

from bot.store.database import Database
from bot.store.fair_queue import FairQueue
from bot.store.files import read_only
from rules.refusal import Refusal


class Disk:
    """Counts commits, and can keep one waiting."""

    def __init__(self):
        self.commits, self.ready = 0, threading.Event()
        self.ready.set()

    def trace(self, statement):
        if statement == "COMMIT":
            self.commits += 1
            self.ready.wait(20)

    async def until_committing(self):
        while not self.commits:  # noqa: ASYNC110 (another thread sets it)
            await asyncio.sleep(0.001)


@pytest.fixture
def disk():
    return Disk()


@pytest.fixture
async def database(tmp_path, disk, monkeypatch):
    # However slow this machine, all who wait together are let in.
    monkeypatch.setattr("bot.store.database.GATHERING", 20)
    database = Database(tmp_path / "wanderbot.db")
    await database.open()
    async with database.transaction() as sql:
        sql.set_trace_callback(disk.trace)
    yield database
    disk.ready.set()
    await database.close()


def saved(database):
    with closing(read_only(database.path)) as connection:
        return {name for (name,) in connection.execute("SELECT name FROM facts WHERE value = 'test'")}


async def save(database, name, then=None):
    async with database.transaction(name) as sql:
        sql.execute("INSERT INTO facts VALUES (?, 'test')", (name,))
        if then:
            then(sql)
    assert name in saved(database)


def refuse(sql):
    raise Refusal("no", "No.")


def break_the_commit(sql):
    sql.execute("PRAGMA defer_foreign_keys = ON")
    sql.execute("INSERT INTO games (id, server, state) VALUES (1, 404, '')")


def roll_everyone_back(sql):
    sql.execute("INSERT OR ROLLBACK INTO facts VALUES (NULL, NULL)")


async def together(*work):
    """The kind of error that each ends with, or None."""
    results = await asyncio.gather(*work, return_exceptions=True)
    return [result and type(result) for result in results]


async def test_waiting_transactions_share_a_commit_and_each_fails_alone(database, disk):
    steps = {"a": None, "b": refuse, "c": lambda sql: sql.execute("nonsense"), "d": lambda _: 1 / 0, "e": None}
    errors = await together(*(save(database, name, then) for name, then in steps.items()))
    assert errors == [None, Refusal, sqlite3.OperationalError, ZeroDivisionError, None]
    assert (saved(database), disk.commits) == ({"a", "e"}, 1)


async def test_a_failed_commit_fails_all_who_shared_it_even_one_who_refused_on_the_strength_of_it(database):
    errors = await together(save(database, "a"), save(database, "b", break_the_commit), save(database, "c", refuse))
    assert errors == [sqlite3.IntegrityError] * 3
    await save(database, "d")
    assert saved(database) == {"d"}


async def test_when_sqlite_rolls_everyone_back_they_are_told_and_later_ones_go_on(database):
    errors = await together(save(database, "a"), save(database, "b", roll_everyone_back), save(database, "c"))
    assert errors == [sqlite3.OperationalError, sqlite3.IntegrityError, None]
    assert saved(database) == {"c"}


async def test_look_ups_see_what_shares_the_commit_only_from_inside_a_transaction(database, disk):
    def look(_=None):
        seen.append(database.direct.execute("SELECT count(*) FROM facts WHERE name = 'a'").fetchone()[0])

    seen = []
    disk.ready.clear()
    both = asyncio.create_task(together(save(database, "a"), save(database, "b", look)))
    await disk.until_committing()
    look()
    disk.ready.set()
    assert (await both, seen) == ([None, None], [1, 0])


@pytest.mark.parametrize("other", ["empty_journal", "vacuum", "close"])
async def test_a_cancellation_in_mid_commit_harms_nobody_else(database, disk, other):
    disk.ready.clear()
    cancelled, kept = (asyncio.create_task(save(database, name)) for name in "ab")
    committing = asyncio.create_task(getattr(database, other)())
    await disk.until_committing()
    cancelled.cancel()
    committing.cancel()
    await asyncio.wait([cancelled, committing])
    assert not kept.done()
    disk.ready.set()
    await kept
    assert saved(database) == {"a", "b"}


async def test_closing_saves_what_was_under_way_and_turns_away_the_rest(database):
    errors = await together(save(database, "a"), database.close(), database.close())
    assert errors == [None] * 3
    with pytest.raises(sqlite3.OperationalError):
        await save(database, "late")
    assert saved(database) == {"a"}


async def test_a_resting_server_lets_a_later_one_go_first():
    queue, order = FairQueue(), []

    async def take(key):
        async with queue.turn(key):
            order.append(key)

    async with queue.turn("heavy"):
        second = asyncio.create_task(take("heavy"))
        await asyncio.sleep(0)
        queue.rest_if_heavy("heavy", time.thread_time() - 0.2)
    for _ in range(5):
        await asyncio.sleep(0)
    await asyncio.gather(take("light"), second)
    assert order == ["light", "heavy"]


async def test_a_later_lock_is_waited_for_afresh(database, monkeypatch):
    with closing(sqlite3.connect(database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr("bot.store.database.LOCK_PATIENCE", 0.2)
        monkeypatch.setattr("bot.store.database.ANOTHER_LOCK", 1)
        with pytest.raises(sqlite3.OperationalError):
            await save(database, "refused")
        await asyncio.sleep(1.1)
        later = asyncio.create_task(save(database, "later"))
        await asyncio.sleep(0)
        other.rollback()
        await later
    assert saved(database) == {"later"}


async def test_servers_take_turns_and_a_cancelled_waiter_holds_up_nobody():
    queue, order = FairQueue(), []

    async def take(key):
        async with queue.turn(key):
            order.append(key)

    waiting = [asyncio.create_task(take(key)) for key in "aaaxbbc"]
    await asyncio.sleep(0)
    waiting[3].cancel()
    await asyncio.wait(waiting)
    assert "".join(order) == "abcaba"


async def test_work_is_done_while_the_disk_is_waited_for_but_the_transaction_still_waits(database, disk):
    async def save_and_draw():
        async with database.transaction("a", drawn.set) as sql:
            sql.execute("INSERT INTO facts VALUES ('a', 'test')")

    drawn = asyncio.Event()
    disk.ready.clear()
    saving = asyncio.create_task(save_and_draw())
    await asyncio.wait_for(drawn.wait(), 20)
    assert not saving.done() and not saved(database)
    disk.ready.set()
    await saving
    assert saved(database) == {"a"}
