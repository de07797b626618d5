"""Slow work: its limits, and taking turns."""

import asyncio
import os
import re
import sys
import threading
import time
from functools import partial

import pytest

from bot.background.worker import MAX_QUEUED, SLOTS, Worker
from bot.background.worker_process import MEMORY, SHORT_JOB
from rules.dice import parse
from rules.refusal import Refusal

# Python drops its signal handlers before it frees what a job has left behind.
SLOW_TO_SHUT_DOWN = f"""
import sys, time
class Litter:
    def __del__(self, clock=time.process_time):
        while clock() < {2 * SHORT_JOB}:
            pass
sys.litter = Litter()
"""


async def unheard():
    pass


@pytest.fixture
def worker(tmp_path):
    return Worker(tmp_path / "exports")


async def refusal_of(worker, job, **options):
    with pytest.raises(Refusal) as refusal:
        await worker.run(1, job, unheard, **options)
    return refusal.value


async def test_a_job_runs_in_another_process_and_its_refusal_comes_back(worker):
    assert await worker.run(1, os.getpid, unheard) != os.getpid()
    with pytest.raises(Refusal) as here:
        parse("lots")
    there = await refusal_of(worker, partial(parse, "lots"))
    assert (there.code, str(there)) == (here.value.code, str(here.value))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux is sure to cap a process's memory")
@pytest.mark.parametrize("job", [partial(bytearray, MEMORY), os.abort], ids=["in Python", "in a library"])
async def test_running_out_of_memory_names_the_limit(worker, job):
    refusal = await refusal_of(worker, job)
    assert refusal.code == "too-much-memory" and "512 MB" in str(refusal)
    assert await worker.run(1, int, unheard) == 0


async def test_running_out_of_time_names_the_limit(worker):
    refusal = await refusal_of(worker, partial(sum, range(10**15)), seconds=1)
    # On a very busy machine, the limit by the clock comes first.
    assert refusal.code == "took-too-long" and re.search("over (1 second|10 seconds),", str(refusal))


@pytest.mark.parametrize(
    ("job", "cause"), [(partial(divmod, 1, 0), "ZeroDivisionError"), (partial(os._exit, 7), "status 7")]
)
async def test_a_fault_in_a_job_is_not_blamed_on_the_file(worker, job, cause):
    with pytest.raises(RuntimeError, match=cause):
        await worker.run(1, job, unheard)


async def test_a_job_that_ends_just_before_it_would_give_way_is_not_lost(worker):
    assert await worker.run(1, partial(exec, SLOW_TO_SHUT_DOWN, {}), unheard) is None


async def test_stopping_ends_the_running_job_and_those_behind_it(worker):
    jobs = asyncio.gather(*(refusal_of(worker, partial(time.sleep, 600)) for _ in range(2)))
    await asyncio.sleep(0.05)
    worker.stop()
    assert [refusal.code for refusal in await jobs] == ["stopping"] * 2


async def test_a_busy_server_waits_only_for_itself_and_is_told_so(worker):
    release, told = threading.Event(), []

    async def tell(server):
        told.append(server)

    def start(server, job):
        return asyncio.create_task(worker.run(server, job, partial(tell, server), small=True))

    busy = [start(1, release.wait) for _ in range(1 + MAX_QUEUED)]
    try:
        assert [await start(server, int) for server in range(2, 2 + SLOTS)] == [0] * SLOTS
        assert (await refusal_of(worker, int)).code == "queue-full"
    finally:
        release.set()
    assert all(await asyncio.gather(*busy))
    assert told == [1] * MAX_QUEUED


async def test_a_jobs_folder_is_private_and_goes_even_after_a_refusal(worker):
    with pytest.raises(Refusal):
        async with worker.folder() as folder:
            (folder / "log.md").touch()
            assert folder.stat().st_mode & 0o777 == 0o700
            parse("lots")
    assert not folder.exists()


async def test_files_that_a_kill_left_behind_go_at_the_next_start(club):
    left = club.path.with_name(f"{club.path.name}.exports") / "job" / "log.md"
    left.parent.mkdir(parents=True)
    left.touch()
    await club.restart()
    assert not left.exists()
