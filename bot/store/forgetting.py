"""Erasing what a server holds about one person. If it is cut short, doing it again finishes it."""

import re
import sqlite3
from contextlib import suppress

from msgspec import json

from bot.game import forgetting
from bot.store import log, tables
from bot.store.damage import REFEREES, Damaged, read_game
from bot.store.games import Games
from bot.store.overwriting import note_deletion

_STATE = "SELECT CAST(state AS BLOB) FROM games WHERE id = ? AND instr(CAST(state AS BLOB), ?)"
_STAND_DOWN = f"""
    UPDATE games SET referees = (SELECT json_group_array(value) FROM {REFEREES} WHERE value != ?2)
    WHERE id = ?1 AND instr(referees, ?2)"""


async def forget(games: Games, server: int, player: int, names: set[str]) -> None:
    """`names` are those that Discord knows them by now."""
    database, digits = games.database, str(player).encode()
    for channel in await games.channels(server):
        found = await database.read(_STATE, channel, digits)
        played_as = _names_in(found[0][0], player) if found else set()
        # The log comes first, since its older entries are searched by the names that the game holds.
        await log.forget(database, server, channel, player, names | played_as, played=bool(found))
        async with database.transaction(server) as sql:
            for (state,) in sql.execute(_STATE, (channel, digits)).fetchall():
                sql.execute("UPDATE games SET state = ? WHERE id = ?", (_without(state, player, names), channel))
                games.refresh(sql, "id = ?", channel)
            sql.execute(_STAND_DOWN, (channel, player))
    for info in await games.tables.infos(server):
        if info.owner == player:
            async with database.transaction(server) as sql:
                tables.delete(sql, info.key)
    async with database.transaction(server) as sql:
        places = sql.execute("SELECT id FROM places WHERE server = ? AND owner = ?", (server, player)).fetchall()
        for (place,) in places:
            tables.delete_place(sql, server, place)
            games.refresh(sql, "place = ?", place)
        _forget_in_kept_rows(sql, server, player, names)
        note_deletion(sql)
    games.tables.forget()


def _forget_in_kept_rows(sql: sqlite3.Connection, server: int, player: int, names: set[str]) -> None:
    query = "SELECT rowid, CAST(state AS BLOB) FROM damaged WHERE server = ? AND instr(CAST(state AS BLOB), ?)"
    for row, state in sql.execute(query, (server, str(player).encode())).fetchall():
        sql.execute("UPDATE damaged SET state = ? WHERE rowid = ?", (_without(state, player, names), row))


def _without(state: bytes, player: int, names: set[str]) -> bytes:
    """A damaged game cannot be read as a record, so it is searched as text."""
    with suppress(Damaged):
        return json.encode(forgetting.without(read_game(state), player))
    text = state.decode(errors="surrogateescape").replace(str(player), "0")
    return forgetting.without_names(text, names | _names_in(state, player)).encode(errors="surrogateescape")


def _names_in(state: bytes, player: int) -> set[str]:
    with suppress(Damaged):
        return {person.name for person in forgetting.people_in(read_game(state)) if person.player == player}
    return set(re.findall(rf'"name":"([^"]+)","player":{player}', state.decode(errors="surrogateescape")))
