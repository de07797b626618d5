"""Taking one person out of a game."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Any

import msgspec

from bot.game.notices import Appointed, Direct, Worded
from bot.game.state import Game
from rules.exploration.party import Person

SOMEONE = "Someone"


def without(game: Game, player: int) -> Game:
    """Their characters and their post as referee go. What they did in an encounter stays, with no name on it."""
    game.referees = [referee for referee in game.referees if referee != player]
    game.party = tuple(character for character in game.party if character.player != player)
    game.starter = 0 if game.starter == player else game.starter
    game.outbox = [post for post in game.outbox if not _is_about(post.notice, player)]
    return msgspec.convert(_unnamed(msgspec.to_builtins(game), player), Game)


def without_names(text: str, names: Collection[str]) -> str:
    """Only whole words go: Al is not taken out of Alarm."""
    for name in sorted(filter(None, names), key=len, reverse=True):
        if name in text:
            text = _as_a_word(name).sub(SOMEONE, text)
    return text


@lru_cache(maxsize=16)
def _as_a_word(name: str) -> re.Pattern[str]:
    # With the name first, the search skips straight to it.
    word = re.escape(name)
    return re.compile(rf"{word}(?<!\w{word})(?!\w)")


def people_in(record: object) -> list[Person]:
    """Everyone whom a record names, however deep inside it."""
    people, parts = [], [record]
    while parts:
        part = parts.pop()
        if isinstance(part, (list, tuple)):
            parts += filter(None, part)
        elif isinstance(part, Person):
            people.append(part)
        elif isinstance(part, msgspec.Struct):
            parts += filter(None, msgspec.structs.astuple(part))
    return people


def _is_about(notice: object, player: int) -> bool:
    match notice:
        case Appointed(who):
            return who.player == player
        case Direct():
            return notice.player == player
        case Worded(text):
            return str(player) in text
    return False


def _unnamed(stored: Any, player: int) -> Any:
    """Every record names a person with a `Person`, so none can be missed."""
    if isinstance(stored, dict):
        if stored.get("player") == player:
            return {"name": SOMEONE, "player": 0}
        return {key: _unnamed(value, player) for key, value in stored.items()}
    return [_unnamed(item, player) for item in stored] if isinstance(stored, list | tuple) else stored
