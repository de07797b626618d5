"""Slow work, shared fairly between servers and done in a process of its own, so that no game waits."""

import asyncio
import pickle
import shutil
import signal
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import mkdtemp
from typing import TypeVar

from bot.background import worker_process
from bot.store.fair_queue import FairQueue
from bot.text.words import counted
from rules.refusal import Refusal

T = TypeVar("T")

SLOTS = 4
MAX_QUEUED = 10
READING_SECONDS, EXPORTING_SECONDS = 20, 600
"""Of processor time, so that a busy machine refuses nothing that an idle one would take."""
BUSY_MACHINE = 10
"""How many times as long a job may take by the clock."""
LONGEST_WAIT = 14 * 60
"""An interaction can be answered for 15 minutes."""
STOPPING = "stopping", "Wanderbot is stopping, so that was not finished. Try again when it is back."


class Worker:
    """Each server has one job running at most, so a busy one never fills the slots.

    Jobs write their files under `folders`, which belongs beside the database: they hold the same secrets.
    """

    def __init__(self, folders: Path) -> None:
        self._folders = folders
        self._queue = FairQueue(SLOTS)
        self._processes: set[subprocess.Popen[bytes]] = set()
        self._stopped = False

    async def run(
        self,
        server: int,
        job: Callable[[], T],
        queued: Callable[[], Awaitable[None]],
        *,
        seconds: int = READING_SECONDS,
        small: bool = False,
    ) -> T:
        """`job` must pickle. One that is known to be `small` is not worth a process, and runs on a thread."""
        if self._queue.waiting(server) >= MAX_QUEUED:
            raise Refusal(
                "queue-full", f"This server has {MAX_QUEUED} imports or exports waiting. Try again when they are done."
            )
        # Not awaited yet, or the job would lose its place in the queue.
        saying = asyncio.ensure_future(queued()) if self._queue.busy(server) else None
        async with self._queue.turn(server):
            if saying:
                await saying
            if small:
                return await asyncio.to_thread(job)
            return await asyncio.to_thread(self._in_a_process, job, seconds)

    @asynccontextmanager
    async def folder(self) -> AsyncIterator[Path]:
        """A private folder for one job's files, which goes on leaving."""
        self._folders.mkdir(0o700, exist_ok=True)
        folder = mkdtemp(dir=self._folders)
        try:
            yield Path(folder)
        finally:
            await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)

    def clear_folders(self) -> None:
        """A kill leaves them behind."""
        shutil.rmtree(self._folders, ignore_errors=True)

    def stop(self) -> None:
        self._stopped = True
        for process in list(self._processes):
            process.kill()

    def _in_a_process(self, job: Callable[[], T], seconds: int) -> T:
        patience = min(seconds * BUSY_MACHINE, LONGEST_WAIT)
        # -P: a folder called `tables` in the working directory must not shadow ours.
        command, pipe = [sys.executable, "-P", "-m", worker_process.__name__, str(seconds)], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process:
            self._processes.add(process)
            try:
                if self._stopped:
                    raise Refusal(*STOPPING)
                output, errors = process.communicate(pickle.dumps(job), patience)
            except subprocess.TimeoutExpired:
                raise _took_too_long(patience) from None
            finally:
                process.kill()
                self._processes.discard(process)
        if process.returncode:
            raise self._cause_of_death(process.returncode, errors, seconds)
        result: T
        refusal, result = pickle.loads(output)
        if refusal:
            raise Refusal(*refusal)
        return result

    def _cause_of_death(self, code: int, errors: bytes, seconds: int) -> Exception:
        # A terminal and systemd both send their signal to the bot's children too.
        if self._stopped or -code in (signal.SIGINT, signal.SIGTERM):
            return Refusal(*STOPPING)
        if sys.platform != "win32" and -code == signal.SIGXCPU:
            return _took_too_long(seconds)
        # A library that is not written in Python crashes when it is refused memory. A host with none left kills.
        if sys.platform != "win32" and -code in (signal.SIGABRT, signal.SIGSEGV, signal.SIGKILL):
            return Refusal(*worker_process.TOO_MUCH_MEMORY)
        return RuntimeError(f"The worker failed with status {code}: {errors.decode(errors='replace')[-2000:]}")


def _took_too_long(seconds: int) -> Refusal:
    return Refusal("took-too-long", f"That took over {counted(seconds, 'second')}, which is the limit.")
