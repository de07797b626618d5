"""The game's one clock, and what runs down as it goes: lights, timers and the time to rest."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.exploration.check import GAME_DAY, GAME_HOUR, TURN
from rules.refusal import Refusal
from rules.rolling.plays import Sky

DAWN, DUSK = 6 * GAME_HOUR, 18 * GAME_HOUR
TURNS_BETWEEN_RESTS = 5
MAX_LIGHTS = 10
MAX_TIMERS = 10
MAX_DAY = 100_000


class Light(StrEnum):
    TORCH = "torch"
    LANTERN = "lantern"


BURNS = {Light.TORCH: 6, Light.LANTERN: 24}


class Weather(Struct, frozen=True, omit_defaults=True):
    dawn: int
    """It lasts from this dawn to the next."""
    words: str
    sky: Sky | None = None


class Clock(Struct, frozen=True, omit_defaults=True):
    minutes: int = DAWN
    """Since the midnight that began day 1. Always a whole number of turns."""
    turn: int = 0
    """Dungeon turns ended so far."""
    unrested: int = 0
    lights: tuple[tuple[Light, int], ...] = ()
    """Each burning light, and the turns it has left."""
    lit: int = 0
    """Lights lit so far."""
    timers: tuple[tuple[str, int], ...] = ()
    journey: int = 0
    """Minutes left of a journey that was stopped."""
    unchecked: int = 0
    """Minutes since the last check."""
    daily_check: int = 0
    """The secret minute of a daily check."""
    way_found: int = 0
    """The last dawn for which the party has rolled to keep its way."""
    weather: Weather | None = None

    @property
    def rest_due(self) -> bool:
        return self.unrested >= TURNS_BETWEEN_RESTS


class _News(Struct, frozen=True, tag=True):
    """Something that the party notices as time passes."""


class Rested(_News, frozen=True):
    pass


class RestDue(_News, frozen=True):
    pass


class WentOut(_News, frozen=True):
    light: Light


class Darkness(_News, frozen=True):
    pass


class TimerEnded(_News, frozen=True):
    name: str


News: TypeAlias = Rested | RestDue | WentOut | Darkness | TimerEnded


def day_of(minutes: int) -> int:
    return minutes // GAME_DAY + 1


def last_dawn(minutes: int) -> int:
    return minutes - (minutes - DAWN) % GAME_DAY


def is_night(minutes: int) -> bool:
    return not DAWN <= minutes % GAME_DAY < DUSK


def daylight_until(minutes: int) -> int:
    """The minutes of daylight from the first dawn to then."""
    days, rest = divmod(minutes - DAWN, GAME_DAY)
    return days * (DUSK - DAWN) + min(rest, DUSK - DAWN)


def kindle(clock: Clock, light: Light) -> Clock:
    if len(clock.lights) == MAX_LIGHTS:
        raise Refusal("too-many-lights", f"{MAX_LIGHTS} lights are burning already. Light another when one goes out.")
    return replace(clock, lights=(*clock.lights, (light, BURNS[light])), lit=clock.lit + 1)


def add_timer(clock: Clock, name: str, turns: int) -> Clock:
    if len(clock.timers) == MAX_TIMERS:
        raise Refusal("too-many-timers", f"{MAX_TIMERS} timers are running already. End one first.")
    return replace(clock, timers=(*clock.timers, (name, turns)))


def end_timer(clock: Clock, position: int) -> Clock:
    return replace(clock, timers=clock.timers[:position] + clock.timers[position + 1 :])


def set_time(clock: Clock, day: int | None, time: int | None) -> Clock:
    """Set the day, the time of day, or both. No time passes, so nothing burns down and no check is made."""
    minutes = ((day or day_of(clock.minutes)) - 1) * GAME_DAY + (clock.minutes % GAME_DAY if time is None else time)
    return replace(clock, minutes=minutes - minutes % TURN)


def run_down(clock: Clock, turns: int) -> tuple[Clock, list[News]]:
    """The lights and timers that many turns later."""
    news: list[News] = [WentOut(light) for light, left in clock.lights if left <= turns]
    news += [TimerEnded(name) for name, left in clock.timers if left <= turns]
    lights = tuple((light, left - turns) for light, left in clock.lights if left > turns)
    timers = tuple((name, left - turns) for name, left in clock.timers if left > turns)
    return replace(clock, lights=lights, timers=timers), news
