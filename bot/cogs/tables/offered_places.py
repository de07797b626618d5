"""The places that an import offers to make of its tables."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.game.library import WEATHER, OwnPlace
from bot.parsing.checks import parse_check
from rules.creature import name_key
from rules.exploration.check import GAME_HOUR, Check
from rules.exploration.place import Terrain
from rules.exploration.wandering import TABLE_J
from rules.refusal import Refusal
from tables.importing.limits import SuggestedPlace

MAX_UNREAD_CHECKS = 5
_NOT_PLACES = {name_key(TABLE_J), WEATHER}


def offered_places(
    suggested: Sequence[SuggestedPlace], here: Terrain, stored: Mapping[str, OwnPlace]
) -> tuple[tuple[OwnPlace, ...], list[str]]:
    """The places, and a sentence for each check that cannot be read. They name their tables, which have no keys yet.

    `stored` has the referee's places by name key. One of those keeps its terrain, and whatever the file leaves unsaid.
    """
    places, unread = [], []
    for one in suggested:
        if name_key(one.table) in _NOT_PLACES:
            continue
        check = None
        try:
            check = parse_check(one.check) if one.check else None
        except Refusal as refusal:
            unread.append(f"{one.name}: I cannot read its check, so the usual one applies. {refusal}")
        place = stored.get(name_key(one.name)) or OwnPlace(one.name, one.terrain or _likely_terrain(one, check, here))
        places.append(replace(place, table=one.table, night=one.night, check=check or place.check))
    return tuple(places), unread[:MAX_UNREAD_CHECKS]


def with_keys(place: OwnPlace, keys: Mapping[str, str], stored: Mapping[str, OwnPlace]) -> OwnPlace:
    """An offered place, once its tables have been stored. `keys` gives each one's key by its name."""
    old = stored.get(name_key(place.name))
    return replace(place, table=keys[place.table], night=keys.get(place.night, old.night if old else ""))


def _likely_terrain(place: SuggestedPlace, check: Check | None, here: Terrain) -> str:
    """That of where the party is, except that nights and days' marches are not for underground."""
    outdoors = place.night or (check and check.minutes > GAME_HOUR)
    return "plains" if here.underground and outdoors else here.key
