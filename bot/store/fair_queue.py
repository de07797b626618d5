"""Taking turns, so that no server can keep another waiting."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

HEAVY = 0.01


class FairQueue:
    """Gives out `slots` turns at a time: at most one to each key, and to the waiting keys in rotation."""

    def __init__(self, slots: int = 1) -> None:
        self._slots = slots
        self._running: set[Hashable] = set()
        self._resting: set[Hashable] = set()
        self._waiting: dict[Hashable, deque[asyncio.Future[None]]] = {}

    @property
    def anyone_waiting(self) -> bool:
        return any(key not in self._resting for key in self._waiting)

    def waiting(self, key: Hashable) -> int:
        return len(self._waiting.get(key, ()))

    def busy(self, key: Hashable) -> bool:
        return key in self._running or key in self._resting or len(self._running) == self._slots

    def rest_if_heavy(self, key: Hashable, began: float) -> None:
        """Give this key no turn for twice as long as this one has taken, even if nobody else wants one.

        `began` is by `time.thread_time`. Another key's reply takes many turns of the event loop, and must not find
        heavy work in each.
        """
        if (seconds := time.thread_time() - began) <= HEAVY:
            return

        def end() -> None:
            self._resting.discard(key)
            self._grant()

        self._resting.add(key)
        asyncio.get_running_loop().call_later(2 * seconds, end)

    @asynccontextmanager
    async def turn(self, key: Hashable) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        if self.busy(key):
            granted = loop.create_future()
            self._waiting.setdefault(key, deque()).append(granted)
            try:
                await granted
            except asyncio.CancelledError:
                if not granted.cancelled():
                    self._pass_on(key)
                raise
        else:
            self._running.add(key)
        try:
            yield
        finally:
            # Not at once: a burst from one server must queue, so that another's request is read in between.
            loop.call_soon(self._pass_on, key)

    def _pass_on(self, finished: Hashable) -> None:
        self._running.remove(finished)
        if finished in self._waiting:
            self._waiting[finished] = self._waiting.pop(finished)
        self._grant()

    def _grant(self) -> None:
        while len(self._running) < self._slots:
            ready = next(((key, line) for key, line in self._waiting.items() if not self.busy(key)), None)
            if not ready:
                return
            key, line = ready
            granted = line.popleft()
            if not line:
                del self._waiting[key]
            if not granted.cancelled():
                self._running.add(key)
                granted.set_result(None)
