"""The loopback Discord with uploads and autocomplete, and a bot process running against it."""

import asyncio
import gc
import time
from contextlib import asynccontextmanager

from aiohttp import web

from tests.support.loopback import PLAYER, REFEREE, BotProcess, FakeDiscord, components, payloads
from tests.support.loopback.rest import API

WANDERBOT, BARE = "bot.cli.main:main", "bench.bare:main"
PATIENCE = 300
THINKING, ACKNOWLEDGED, UPDATED = 5, 6, 7


class Loopback(FakeDiscord):
    def __init__(self, **size):
        super().__init__(**size)
        self.deadline = 60  # A slow answer is a figure to report, not an error.
        self.connected_at = None
        self.received = []  # The contents of each file that the bot has sent.
        self._attachments = []

    async def upload(self, channel, filename, content):
        url = f"http://127.0.0.1:{self.port}{API}/attachment?n={len(self._attachments)}"
        self._attachments.append(content)
        data = payloads.command(self.commands, "table import", {"file": "1"})
        file = {"id": "1", "filename": filename, "size": len(content), "url": url, "proxy_url": url}
        data["resolved"]["attachments"] = {"1": file}
        return await self.interact(2, channel, REFEREE, data)

    async def suggest(self, channel, command, option, typed):
        data = leaf = payloads.command(self.commands, command, {option: typed})
        while "options" in leaf:
            leaf = leaf["options"][0]
        leaf["focused"] = True
        return await self.interact(4, channel, REFEREE, data)

    async def interact(self, kind, channel_id, user_id, data, message=None):
        sent, edited = time.monotonic(), message and message["edited_timestamp"]
        reply = await super().interact(kind, channel_id, user_id, data, message)
        reply.asked, reply.sent, reply.edited_before = data, sent, edited
        return reply

    async def finish(self, reply, done=lambda reply: True):
        """The seconds from dispatch until the bot gave its real answer, and `done` agreed."""
        took = reply.latency
        while _still_working(reply) or not done(reply):
            assert took < PATIENCE, f"No end to {reply.asked}: {reply.text} {reply.followups}"
            await asyncio.sleep(0.002)
            took = time.monotonic() - reply.sent
        return took

    async def _gateway(self, request):
        self.connected_at = self.connected_at or time.monotonic()
        return await super()._gateway(request)

    def _answer(self, request, authorised):
        if request.route == "GET /attachment":
            return web.Response(body=self._attachments[int(request.query["n"])])
        self.received += request.files.values()
        return super()._answer(request, authorised)


def _still_working(reply):
    if reply.type == THINKING:
        return reply.message["flags"] & payloads.LOADING or "is queued" in reply.text
    return reply.type == ACKNOWLEDGED and reply.message["edited_timestamp"] == reply.edited_before


def controls(message):
    """Each button's ID by its label, and each menu's by its route's last word."""

    def name(control):
        return control.get("label") or [word for word in control["custom_id"].split(":") if word[:1].isalpha()][-1]

    return {name(control): control["custom_id"] for control in components(message) if "custom_id" in control}


def choices(message):
    """The labels of the party's moves, if this is an encounter's card."""
    return [label for label, route in controls(message).items() if route.startswith("card:")]


def options(message, menu):
    [found] = (one for one in components(message) if one.get("custom_id") == controls(message)[menu])
    return [option["value"] for option in found["options"]]


@asynccontextmanager
async def running(discord, database, entry=WANDERBOT):
    """A bot that is ready to play. It must log no error, and stop cleanly."""
    gc.disable()  # A collection in this process would be counted against the bot.
    try:
        async with discord, BotProcess(discord, database, entry=entry) as bot:
            launched = time.monotonic()
            await bot.start()
            bot.time_to_connect = discord.connected_at - launched
            await discord.until(lambda: "Ready in" in bot.output, 60)
            yield bot
            assert await bot.stop(60) == 0 or entry == BARE
            assert "Traceback" not in bot.output and " ERROR " not in bot.output
    finally:
        gc.enable()


async def deal(discord, channel):
    """Start an encounter. Here and in the click below, an answer that is put off is timed until its card comes."""
    reply = await discord.slash(channel, REFEREE, "encounter")
    reply.latency = await discord.finish(reply, lambda reply: reply.type != THINKING or reply.followups)
    if reply.type == THINKING:
        reply.message = reply.followups[0]
    assert "is near" in reply.text, reply.text
    return reply


async def roll_surprise(discord, card):
    reply = await discord.click(card.message, "Roll surprise", PLAYER)
    reply.latency = await discord.finish(reply)
    assert reply.type in (ACKNOWLEDGED, UPDATED) and "is near" not in reply.text, reply.text
    return reply


async def click_steadily(discord, cards, a_second, enough=lambda: False):
    """When each click was sent, and how long it waited.

    They go out at a fixed rate whether or not earlier ones were answered, so a stall cannot hide its own samples.
    """

    async def click(card):
        return time.monotonic(), (await roll_surprise(discord, card)).latency

    clicks, started = [], time.monotonic()
    for n, card in enumerate(cards):
        if enough():
            break
        await asyncio.sleep(started + n / a_second - time.monotonic())
        clicks.append(asyncio.create_task(click(card)))
    return await asyncio.gather(*clicks)


async def play_during(discord, channel, work, pause=0.005):
    """The wait for each reply. Every step of an encounter counts, or a stall could fall between samples."""
    task, waits = asyncio.ensure_future(work), []

    async def timed(interaction):
        reply = await interaction
        waits.append(reply.latency)
        await asyncio.sleep(pause)
        return reply

    try:
        while not (waits and task.done()):
            card = await timed(deal(discord, channel))
            await timed(roll_surprise(discord, card))
            panel = (await timed(discord.click(card.message, "Referee", REFEREE))).message
            if "end" in controls(panel):
                await timed(discord.click(panel, controls(panel)["end"], REFEREE, options(panel, "end")[-1:]))
    finally:
        task.cancel()
    task.result()
    return waits


async def in_parallel(work, items, at_once=8):
    waiting = iter(items)

    async def worker():
        return [await work(item) for item in waiting]

    return [result for results in await asyncio.gather(*(worker() for _ in range(at_once))) for result in results]
