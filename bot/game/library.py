"""Built-in and imported tables and places as one collection, as one game sees it."""

from functools import cache, partial
from typing import Protocol

from msgspec import Struct

from bot.game.state import Game
from rules.creature import Bestiary
from rules.exploration.check import Check
from rules.exploration.place import DUNGEON, MAX_LEVEL, Distance, Place
from rules.exploration.scene import Scene
from rules.exploration.situation import Situation
from rules.exploration.wandering import TABLE_J
from rules.refusal import Refusal
from rules.rolling.links import Source
from rules.rolling.plays import Stats
from rules.rolling.table import Table
from tables.builtin import bestiary, built_in, terrains

WEATHER = "weather"
MAX_OPENED = 4 * 2**20
"""Bytes of tables that one command may open before the next is refused. Decoding them holds up every other game."""


class TableInfo(Struct, frozen=True):
    """What is known of a table without opening it. `key` is its ID, or a built-in table's name."""

    key: str
    name: str
    dice: str
    length: int
    owner: int = 0
    shared: bool = True
    revision: int = 0
    size: int = 0


class OwnPlace(Struct, frozen=True, omit_defaults=True):
    """A referee's own place, as stored. With no table it rolls on its terrain's."""

    name: str
    terrain: str
    table: str = ""
    night: str = ""
    check: Check | None = None
    distance: Distance | None = None
    named: bool = False


class PlaceInfo(Struct, frozen=True):
    id: int
    place: OwnPlace
    owner: int
    shared: bool
    """A place is shared when its owner has shared its tables."""

    @property
    def key(self) -> str:
        """Its `Place.key`, which no built-in place can have."""
        return f"#{self.id}"


class Stored(Protocol):
    """Look-ups by key, which the rules make as they roll."""

    def info(self, table: int) -> TableInfo | None: ...
    def open(self, info: TableInfo) -> Table: ...
    def linked(self, server: int, owner: int, name: str) -> int | None: ...
    def creature(self, server: int, owner: int, name: str) -> Stats | None: ...
    def uses_in(self, own: int, wider: int) -> tuple[dict[str, str], dict[str, str]]: ...
    def place(self, place: int) -> PlaceInfo | None: ...


@cache
def uses() -> list[str]:
    """Everything that `/table use` can put a table in place of."""
    levels = (built_in().place(DUNGEON, level + 1).key for level in range(MAX_LEVEL))
    return [*terrains(), TABLE_J, WEATHER, *levels]


def place_of(stored: Stored, scene: Scene) -> Place:
    """A table that has been deleted, or taken back by its owner, gives way to the terrain's."""
    info = stored.place(scene.place) if scene.place else None
    if not info:
        return built_in().place(scene.terrain, scene.level)

    def usable(key: str) -> str:
        if not key.isdigit():
            return key if key in built_in().tables else ""
        table = stored.info(int(key))
        return key if table and (table.shared or table.owner == info.owner) else ""

    own, usual = info.place, built_in().place(info.place.terrain, scene.level)
    table = usable(own.table)
    night = usable(own.night) or ("" if table else usual.night)
    return Place(
        key=info.key,
        name=own.name,
        terrain=usual.terrain,
        table=table or usual.table,
        night=night,
        check=own.check,
        distance=own.distance,
        own=True,
        named=own.named,
    )


def _uses_for(place: Place, *, chaos: bool) -> list[str]:
    """What `/table use` may have put a table in place of here, the narrowest first."""
    if chaos:
        return [TABLE_J]
    return [place.key] if place.own else [place.key, place.terrain.key]


class Library(Struct):
    """`scope` is the game whose choices of table apply: a new thread starts with its channel's.

    It is 0 where the server is known to have none, which saves a look-up.
    """

    stored: Stored
    game: Game
    scope: int
    _opened: dict[str, Source] = {}
    _bytes: int = 0

    @property
    def bestiary(self) -> Bestiary:
        return bestiary()

    def built_in(self, name: str) -> Source:
        return built_in().require(name)

    def open(self, key: str) -> Source:
        if not key.isdigit():
            return self.built_in(key)
        if key not in self._opened:
            if not (info := self.stored.info(int(key))):
                raise Refusal("no-such-table", "That table has been deleted.")
            if self._bytes > MAX_OPENED:
                raise Refusal("roll-too-costly", "That roll links through more than 4 MB of tables. Use smaller ones.")
            self._bytes += info.size
            self._opened[key] = self.source_of(info.owner, key, self.stored.open(info))
        return self._opened[key]

    def source_of(self, owner: int, key: str, table: Table) -> Source:
        """A link means the owner's own table, or else a shared one, or else a built-in one."""

        def find(name: str) -> Source | None:
            found = self.stored.linked(self.game.server, owner, name)
            return self.open(str(found)) if found else built_in().source(name)

        return Source(key, table, find, partial(self.stored.creature, self.game.server, owner))

    def key_for(self, situation: Situation, *, chaos: bool, usual: bool = False) -> str:
        place = situation.place
        if usual:
            place = built_in().place(place.terrain.key, situation.scene.level)
        elif chosen := self.chosen_for(*_uses_for(place, chaos=chaos)):
            return chosen
        if chaos:
            return TABLE_J
        return place.night if situation.night and place.night else place.table

    def encounters(self, situation: Situation, *, chaos: bool, usual: bool = False) -> Source:
        return self.open(self.key_for(situation, chaos=chaos, usual=usual))

    def weather(self, situation: Situation) -> Source:
        return self.open(self.chosen_for(WEATHER) or situation.terrain.weather)

    def name_of(self, key: str) -> str:
        if not key.isdigit():
            return self.built_in(key).table.name
        info = self.stored.info(int(key))
        return info.name if info else "a deleted table"

    def chosen_for(self, *uses: str) -> str:
        """The table that `/table use` has put there. The game's own choice comes before the server's."""
        if not self.scope:
            return ""
        for chosen in self.stored.uses_in(self.scope, -self.game.server):
            for use in uses:
                if use in chosen:
                    return chosen[use]
        return ""
