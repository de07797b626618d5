"""The bot as a real process, which can be stopped, killed and started again."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp

from .rest import TOKEN

LAUNCH = Path(__file__).with_name("launch.py")
CHECKOUT = Path(__file__).parents[3]


class BotProcess:
    """Runs `entry` from the checkout, or from whatever another `python` has installed."""

    def __init__(self, discord, database, *, token=TOKEN, entry="bot.cli.main:main", python=None, env=None):
        self.discord, self.process = discord, None
        self._folder = Path(database).parent  # Away from a developer's own .env.
        self.database = Path(database)
        self._command, self._entry = [python or sys.executable, "-P", LAUNCH], entry
        self._env = {
            **os.environ,
            "DISCORD_TOKEN": token,
            "WANDERBOT_DATABASE": str(database),
            "PYTHONPATH": "" if python else str(CHECKOUT),
            "PYTHONUNBUFFERED": "1",
            "PYTHONUTF8": "1",
            **(env or {}),
        }

    async def __aenter__(self):
        # A file, since a pipe that nobody reads would block the bot.
        handle, name = mkstemp(".log", "bot-", self._folder)
        os.close(handle)
        self._log = Path(name)
        return self

    async def __aexit__(self, error_type, *_):
        await self._end()
        if error_type:
            print(self.output)

    @property
    def output(self):
        """Standard output and error of every run so far."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    async def spawn(self, *arguments):
        """Start the process and wait for nothing."""
        assert self.process is None or self.process.returncode is not None, "The last run has not ended"
        settings = map(str, (self.discord.port, self.discord.epoch, self.discord.speed, self._entry))
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self._command, *settings, *arguments, cwd=self._folder, env=self._env, stdout=log, stderr=log
            )

    async def start(self, within=60):
        """`wanderbot run`, until every shard has been sent its guilds."""
        await self.spawn("run")
        discord, process = self.discord, self.process
        await discord.until(lambda: len(discord.sockets) == discord.shards or process.returncode is not None, within)
        assert process.returncode is None, f"The bot exited with {process.returncode}:\n{self.output}"

    async def run(self, *arguments, within=30):
        """Run a command such as `doctor` to its end, and return the exit code."""
        await self.spawn(*arguments)
        return await asyncio.wait_for(self.process.wait(), within)

    async def stop(self, within=30, *, by=signal.SIGTERM):
        """Returns the exit code."""
        self.process.send_signal(by)
        await asyncio.wait_for(self.process.wait(), within)
        await self.discord.until(lambda: not self.discord.sockets)
        return self.process.returncode

    async def kill(self):
        """kill -9."""
        await self._end()
        await self.discord.until(lambda: not self.discord.sockets)

    async def _end(self):
        if self.process:
            with suppress(ProcessLookupError):
                self.process.kill()
            await self.process.wait()
