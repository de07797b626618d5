"""Erasing what has been gone for 30 days, once Discord confirms it, and finishing what a kill cut short."""

from collections.abc import Awaitable, Callable
from email.utils import parsedate_to_datetime

import discord

from bot.background.alarm import Alarm, now
from bot.background.delivery import UNKNOWN_CHANNEL, UNKNOWN_SERVER, Delivery
from bot.background.presence import Presence
from bot.interactions.replies import NO_ANSWER
from bot.parsing.durations import DAY, HOUR
from bot.store import erasing
from bot.store.games import Games
from bot.store.overwriting import overwrite_deleted

GRACE = 30 * DAY
TRY_AGAIN = 30
NO_ACCESS = 50001

_SERVERS = "FROM servers WHERE missing NOT NULL AND application = ?"
_GAMES = (
    "FROM games JOIN servers ON servers.id = server WHERE games.missing NOT NULL AND NOT absent AND application = ?"
)


class _TooSoon(Exception):
    """The host's clock is ahead."""


class Retention:
    def __init__(self, client: discord.Client, games: Games, delivery: Delivery, presence: Presence) -> None:
        self.client, self.games, self.delivery, self.presence = client, games, delivery, presence
        self.alarm = Alarm()

    async def erase_what_is_due(self) -> float | None:
        database, ours = self.games.database, self.client.application_id
        earliest = 0.0
        try:
            await self._expire_all()
        except _TooSoon:
            earliest = now() + HOUR
        for (server,) in await database.read("SELECT id FROM servers WHERE erasing"):
            await erasing.erase_server(self.games, server)

        times = [] if await self._delete_leftovers() else [now() + TRY_AGAIN]
        if overwrite_at := await overwrite_deleted(database, now()):
            times.append(overwrite_at)
        for query in (f"SELECT min(missing) {_SERVERS}", f"SELECT min(games.missing) {_GAMES}"):
            times += [max(since + GRACE, earliest) for (since,) in await database.read(query, ours) if since]
        return min(times, default=None)

    async def _expire_all(self) -> None:
        read, ours, expired = self.games.database.read, self.client.application_id, now() - GRACE
        for server, missing in await read(f"SELECT id, missing {_SERVERS} AND missing <= ?", ours, expired):
            await self._expire_server(server, missing)
        query = f"SELECT games.id, server, games.missing {_GAMES} AND games.missing <= ?"
        for channel, server, missing in await read(query, ours, expired):
            await self._expire_game(channel, server, missing)

    async def _expire_server(self, server: int, missing: float) -> None:
        write = self.games.database.write
        gone = await self._is_gone(lambda: self.client.fetch_guild(server), missing, UNKNOWN_SERVER, NO_ACCESS)
        # An invitation or an interaction may have come while Discord was being asked. Either clears `missing`.
        if gone and not self.client.get_guild(server):
            await write("UPDATE servers SET erasing = 1 WHERE id = ? AND missing = ?", server, missing)
        else:
            await write("UPDATE servers SET missing = ? WHERE id = ? AND missing = ?", _for_tomorrow(), server, missing)
            self.presence.look_at(server)

    async def _expire_game(self, channel: int, server: int, missing: float) -> None:
        gone = await self._is_gone(lambda: self.client.fetch_channel(channel), missing, UNKNOWN_CHANNEL)
        if gone:
            await erasing.erase_game(self.games, server, channel)
        elif gone is None:
            later = "UPDATE games SET missing = ? WHERE id = ? AND missing NOT NULL"
            await self.games.database.write(later, _for_tomorrow(), channel)
        else:
            await self.presence.channel_found(channel, server)

    async def _is_gone(self, fetch: Callable[[], Awaitable[object]], since: float, *codes: int) -> bool | None:
        """None if Discord does not say. It raises `_TooSoon` if the grace has not run out by Discord's own clock."""
        await self.delivery.pace()
        try:
            await fetch()
        except NO_ANSWER as error:
            if not (isinstance(error, discord.HTTPException) and error.code in codes):
                return None
            if _discords_time(error) < since + GRACE:
                raise _TooSoon from None
            return True
        return False

    async def _delete_leftovers(self) -> bool:
        """Gives whether none is left."""
        database = self.games.database
        for message, channel in await database.read("SELECT message, channel FROM leftovers"):
            await self.delivery.pace()
            try:
                await self.client.get_partial_messageable(channel).get_partial_message(message).delete()
            except NO_ANSWER as error:
                # A refusal with a code of Discord's would only come again.
                if not getattr(error, "code", 0):
                    return False
            await database.write("DELETE FROM leftovers WHERE message = ?", message)
        return True


def _discords_time(answer: discord.HTTPException) -> float:
    date = answer.response.headers.get("Date")
    # The header drops the fraction of a second.
    return parsedate_to_datetime(date).timestamp() + 1 if date else now()


def _for_tomorrow() -> float:
    """The value of `missing` that has Discord asked again in a day."""
    return now() - GRACE + DAY
