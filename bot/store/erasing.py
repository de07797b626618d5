"""Erasing a server or a game. Each step is short, so holds up no other server, and is taken up again after a kill."""

import re

from bot.game.notices import OldTracker
from bot.store.damage import Damaged, read_game
from bot.store.games import Games
from bot.store.log import CHUNK
from bot.store.overwriting import note_deletion

_TRACKER = re.compile(rb'"tracker":\{"marker":[0-9]+,"message":([0-9]{1,19})[,}]')
# Every step looks again at whether its rows are still to go. A server may have started anew since the last.
_SERVER_TO_GO = "(SELECT id FROM servers WHERE id = ?1 AND erasing)"
_GAME_TO_GO = """(
    SELECT games.id FROM games JOIN servers ON servers.id = server
    WHERE games.id = ?1 AND (erasing OR games.missing NOT NULL))"""


async def begin_erasing(games: Games, server: int) -> None:
    """From here on the server's games stand still, and the erasing is bound to finish."""
    await games.database.write("UPDATE servers SET erasing = 1 WHERE id = ?", server, server=server)


async def erase_server(games: Games, server: int) -> None:
    """Follows `begin_erasing`."""
    database = games.database
    while found := await database.read(f"SELECT id FROM games WHERE server = {_SERVER_TO_GO} LIMIT 1", server):
        await erase_game(games, server, found[0][0])
    one_table = f"DELETE FROM tables WHERE id = (SELECT id FROM tables WHERE server = {_SERVER_TO_GO} LIMIT 1)"
    while await database.write(one_table, server, server=server):
        pass
    async with database.transaction(server) as sql:
        if sql.execute("DELETE FROM servers WHERE id = ? AND erasing", (server,)).rowcount:
            note_deletion(sql)
    games.tables.forget()


async def erase_game(games: Games, server: int, channel: int) -> None:
    """A game whose channel is missing, or whose server is being erased."""
    database = games.database
    oldest = (
        f"DELETE FROM log WHERE game = {_GAME_TO_GO} AND number < (SELECT min(number) FROM log WHERE game = ?1) + ?2"
    )
    while await database.write(oldest, channel, CHUNK, server=server):
        pass
    async with database.transaction(server) as sql:
        query = f"""
            SELECT CAST(games.state AS BLOB), erasing AND NOT absent FROM games JOIN servers ON servers.id = server
            WHERE games.id = {_GAME_TO_GO}"""
        for state, reachable in sql.execute(query, (channel,)).fetchall():
            if reachable:
                sql.executemany("REPLACE INTO leftovers VALUES (?, ?)", [(one, channel) for one in _trackers(state)])
            sql.execute("DELETE FROM games WHERE id = ?", (channel,))
            sql.execute("DELETE FROM uses WHERE scope = ?", (channel,))
            sql.execute("DELETE FROM damaged WHERE server = ? AND id = ? AND what = 'game'", (server, channel))
            note_deletion(sql)


def _trackers(state: bytes) -> list[int]:
    """The messages that would go on promising a check."""
    try:
        game = read_game(state)
    except Damaged:
        return [int(message) for message in _TRACKER.findall(state)]
    messages = [post.notice.message for post in game.outbox if isinstance(post.notice, OldTracker)]
    if game.tracker and game.tracker.message:
        messages.append(game.tracker.message)
    return messages
