"""Timing what a referee does in one game, and setting it beside the probe's notes."""

import asyncio
from collections import defaultdict
from statistics import median

from bench.figures import ms, print_table
from bench.rig import controls, options
from tests.support.loopback import REFEREE, text

SETTLE = 0.005
"""What a handler does just after it replies counts towards its stall."""
LONGEST_STALL = 0.05
EXPECTED = "(refused)"
"""In a name, says that the refusal is what is being timed."""


class Stopwatch:
    def __init__(self, discord, database):
        self.discord, self.database, self.channel = discord, database, discord.channel_ids[0]
        self.runs = defaultdict(list)  # Each name's start, finish, and wait for a first answer.
        self.asked = []  # Each interaction's start, finish and data.

    async def time(self, name, interaction, done=lambda reply: True):
        """An interaction is over once the bot has given its real answer, and `done` agrees."""
        reply = await interaction
        finished = reply.sent + await self.discord.finish(reply, done)
        self.runs[name].append((reply.sent, finished, reply.latency))
        self.asked.append((reply.sent, finished, reply.asked))
        await asyncio.sleep(2 * SETTLE)
        return reply

    def answered(self, notes):
        """The data of each interaction that was timed, and not refused."""
        return [data for start, end, data in self.asked if not any(start <= at <= end for at, _ in notes["errors"])]

    async def slash(self, command, /, **given):
        name = " ".join([f"/{command}", *(f"{option}:" for option in given)])
        return await self.time(name, self.discord.slash(self.channel, REFEREE, command, **given))

    async def press(self, where, message, label, *values):
        """`label` may be only its start, or the start of its route, where the words vary."""
        found = controls(message)
        route = found.get(label) or next(
            (to for one, to in found.items() if one.startswith(label) or to.startswith(f"{label}:")), None
        )
        assert route, f"No {label!r} among {list(found)} on: {text(message)}"
        return await self.time(f"{where} [{label}]", self.discord.click(message, route, REFEREE, values))

    async def choose(self, where, message, menu, at=0):
        return await self.press(where, message, menu, options(message, menu)[at])

    async def fill_in(self, where, message, label, /, **answers):
        return await self.submit(f"{where} [{label}]", await self.press(where, message, label), **answers)

    async def press_if_there(self, where, message, label, *values):
        return await self.press(where, message, label, *values) if label in controls(message) else None

    async def submit(self, name, form, /, **answers):
        return await self.time(f"form: {name}", self.discord.submit(form, REFEREE, **answers))

    def report(self, title, notes):
        lines, medians, errors = [], [], []
        for name, runs in sorted(self.runs.items()):
            took = [end - start for start, end, _ in runs]
            stalls = [
                (after - before, cpu)
                for before, after, cpu in notes["stalls"]
                if any(before < end + SETTLE and after > start for start, end, _ in runs)
            ]
            stall, cpu = max(stalls, default=(0, 0))
            medians.append(median(took))
            figures = medians[-1], max(took), max(first for *_, first in runs), stall, cpu
            flag = "too long" if stall > LONGEST_STALL else ""
            lines.append((name, str(len(runs)), *(f"{f * 1000:,.1f}" if f else "-" for f in figures), flag))
            if EXPECTED not in name:
                errors += {f"{name}: {why}" for at, why in notes["errors"] if any(s <= at <= e for s, e, _ in runs)}
        print_table((f"{title} (ms)", "Runs", "Median", "Worst", "First answer", "Stall", "Its CPU", ""), lines)
        print(f"The median of those medians is {ms(median(medians))}.")
        for error in errors:
            print(f"NOT A TRUE FIGURE: {error}")
