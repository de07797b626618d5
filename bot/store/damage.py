"""Stored rows that cannot be read. Each is confined to its own game, server or table."""

import msgspec
from msgspec import json

from bot.game.settings import layered
from bot.game.state import Game, Server
from rules.dice import parse
from rules.encounter.state import Encounter
from rules.refusal import Refusal
from rules.rolling.table import Table
from tables.builtin import terrains

UNREADABLE = (msgspec.MsgspecError, ValueError, TypeError, LookupError, AttributeError, Refusal)

REFEREES = "json_each(iif(json_valid(referees), referees, '[]'))"
"""SQL for a game's referees. If that column is damaged it has none, until the game is next saved."""

_game, _server, _table = json.Decoder(Game).decode, json.Decoder(Server).decode, json.Decoder(Table).decode


class Damaged(Refusal):
    def __init__(self, what: str, error: Exception) -> None:
        super().__init__(f"damaged-{what}", f"This {what}’s stored record is damaged ({str(error)[:200]}).")
        self.what = what


def read_game(state: bytes, channel: int = 0) -> Game:
    """`channel` is the ID that it is stored under. With another ID, it would be saved over the wrong game."""
    try:
        game = _game(state)
        if channel and game.id != channel:
            raise ValueError("It has another channel’s ID")
        if game.scene.terrain not in terrains():
            raise ValueError(f"There is no terrain called {game.scene.terrain}")
        if game.overrides:
            layered(game.overrides)
        if (game.encounter and not _is_whole(game.encounter)) or (game.drafts and not all(map(_is_whole, game.drafts))):
            raise ValueError("An encounter lacks one of its groups")
    except UNREADABLE as error:
        raise Damaged("game", error) from error
    return game


def require_in_place(game: Game, server: int, last_entry: int = 0) -> None:
    """A record can be readable, and yet not agree with its server's ID or with the number of its log's last entry."""
    if game.server != server:
        raise Damaged("game", ValueError("It has another server’s ID"))
    if game.logged < last_entry:
        raise Damaged("game", ValueError("It is behind its log"))


def read_server(state: bytes, server_id: int = 0) -> Server:
    try:
        server = _server(state)
        if server_id and server.id != server_id:
            raise ValueError("It has another server’s ID")
        if server.overrides:
            layered(server.overrides)
    except UNREADABLE as error:
        raise Damaged("server", error) from error
    return server


def read_table(body: bytes) -> Table:
    try:
        table = _table(body)
        parse(table.dice)
        if not table.rows:
            raise ValueError("It has no rows")
    except UNREADABLE as error:
        raise Damaged("table", error) from error
    return table


def _is_whole(encounter: Encounter) -> bool:
    return 0 < len(encounter.meetings) <= len(encounter.order) and encounter.rolled.keys() >= set(encounter.order)
