"""Time passes. Turns, journeys and bare checks all come through here, whether from a command or from the watch."""

from fractions import Fraction
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from rules.exploration.check import GAME_DAY, GAME_HOUR, TURN, Check, CheckRoll, Pace, Result
from rules.exploration.clock import (
    DAWN,
    DUSK,
    Clock,
    Darkness,
    News,
    RestDue,
    Rested,
    day_of,
    daylight_until,
    is_night,
    last_dawn,
    run_down,
)
from rules.exploration.situation import Situation
from rules.exploration.wandering import Wandering
from rules.refusal import Refusal
from rules.rolling.groups import Group

MAX_DAYS = 366
MAX_CHECKS = 10_000
KEPT_MISSES = 48
KEPT_WEATHER = 6
MOVE_PER_MILE = 5
"""Each this much of the party's move is a mile a day."""


class Stretch(Struct, frozen=True, omit_defaults=True):
    """Time that went by, as the party knows it."""

    pace: Pace
    minutes: int = 0
    turn: int = 0
    """The clock's turn when it ended."""
    quiet: int = 0
    """How many checks found nothing."""
    misses: tuple[CheckRoll, ...] = ()
    """The last of them."""
    news: tuple[News, ...] = ()
    miles: int = 0
    weather: tuple[str, ...] = ()
    late: bool = False
    arrived: bool = False
    """It finished a journey."""
    resumed: bool = False
    """It is only the rest of one."""


class Passage(Struct, frozen=True):
    """Time that went by, and all that it brought."""

    situation: Situation
    stretch: Stretch
    hit: CheckRoll | None = None
    groups: tuple[Group, ...] = ()
    empty_hits: tuple[CheckRoll, ...] = ()
    """Checks that hit, where the table then said that nothing comes. The party takes them for misses."""
    lost: tuple[int, ...] = ()
    """The days on which the party lost its way."""


_BARE = Stretch(Pace.TRAVEL)


def make_checks(situation: Situation, times: int, wandering: Wandering) -> Passage:
    """Bare checks, stopping at a hit. The clock stands still."""
    check = situation.check(Pace.TRAVEL)
    checking = _Checking(check, wandering)
    for _ in range(times if check.made else 0):
        if checking.settle(check.roll(wandering.die), situation) or wandering.worn_out:
            break
    return checking.passage(situation, _BARE)


def end_turns(situation: Situation, count: int, wandering: Wandering, *, resting: bool = False) -> Passage:
    """Dungeon turns, stopping at a hit."""
    passage = _Passing(situation, Pace.TURNS, wandering).go_on(count * TURN)
    was, clock, stretch = situation.clock, passage.situation.clock, passage.stretch
    turns = stretch.minutes // TURN
    clock = replace(clock, turn=was.turn + turns, unrested=0 if resting else was.unrested + turns)
    news = (Rested(), *stretch.news) if resting else stretch.news
    if clock.rest_due and not was.rest_due:
        news += (RestDue(),)
    return replace(_with_clock(passage, clock), stretch=replace(stretch, turn=clock.turn, news=news))


def travel(situation: Situation, minutes: int | None, wandering: Wandering) -> Passage:
    """A journey, stopping at a hit. With no length, the rest of the journey under way, or else a day."""
    planned, resumed = minutes or situation.clock.journey, not minutes and situation.clock.journey > 0
    minutes = planned or GAME_DAY
    check = situation.check(Pace.JOURNEY)
    longest = min(MAX_DAYS, MAX_CHECKS * check.minutes // GAME_DAY) if check.made else MAX_DAYS
    if minutes > longest * GAME_DAY:
        raise Refusal("journey-too-long", f"With this check, a journey can last up to {longest} days. Go in stages.")
    return _with_journey_left(_journey(situation, minutes, wandering), minutes, planned=bool(planned), resumed=resumed)


def travel_one_period(situation: Situation, wandering: Wandering) -> Passage:
    """To the next check or, where checks are daily, to the next dawn."""
    check, was = situation.check(Pace.JOURNEY), situation.clock
    daily = check.minutes == GAME_DAY
    minutes = last_dawn(was.minutes) + GAME_DAY - was.minutes if daily else max(check.minutes - was.unchecked, TURN)
    under_way = was.journey > 0
    return _with_journey_left(
        _journey(situation, minutes, wandering), was.journey, planned=under_way, resumed=under_way
    )


def _journey(situation: Situation, minutes: int, wandering: Wandering) -> Passage:
    passage = _Passing(situation, Pace.JOURNEY, wandering).go_on(minutes)
    after, terrain = passage.situation, situation.terrain
    days = Fraction(daylight_until(after.clock.minutes) - daylight_until(situation.clock.minutes), DUSK - DAWN)
    miles = round(days * situation.move / MOVE_PER_MILE * Fraction(terrain.miles)) if terrain.open_country else 0
    # A day's march includes its rests.
    passage = _with_clock(passage, replace(after.clock, unrested=0))
    return replace(passage, stretch=replace(passage.stretch, miles=miles))


def _with_journey_left(passage: Passage, length: int, *, planned: bool, resumed: bool) -> Passage:
    left = max(length - passage.stretch.minutes, 0)
    passage = _with_clock(passage, replace(passage.situation.clock, journey=left))
    return replace(passage, stretch=replace(passage.stretch, arrived=planned and not left, resumed=resumed))


def _with_clock(passage: Passage, clock: Clock) -> Passage:
    return replace(passage, situation=replace(passage.situation, clock=clock))


class _Passing:
    """Moves the clock. A day's dice are thrown as it gets under way, so a journey cut anywhere throws the same ones."""

    def __init__(self, start: Situation, pace: Pace, wandering: Wandering) -> None:
        self._start, self._pace, self._wandering = start, pace, wandering
        self._terrain, self._check = start.terrain, start.check(pace)
        self._checking = _Checking(self._check, wandering)
        # The clock's fields are kept loose, since a year has thousands of steps.
        clock = start.clock
        self._now, self._unchecked, self._daily_check = clock.minutes, clock.unchecked, clock.daily_check
        self._way_found, self._weather = clock.way_found, clock.weather
        self._skies: list[str] = []
        self._lost: list[int] = []

    def go_on(self, minutes: int) -> Passage:
        end = self._now + minutes
        while self._now < end and not self._wandering.worn_out:
            dawn = last_dawn(self._now)
            self._begin_day(dawn)
            if self._check_until(min(end, dawn + GAME_DAY)):
                break
        return self._passage()

    def _begin_day(self, dawn: int) -> None:
        """Throw whichever of the day's dice have not been thrown."""
        self._roll_weather()
        if self._weather and self._weather.words and self._terrain.open_country:
            self._skies.append(self._weather.words)
        if self._pace is Pace.JOURNEY and self._terrain.lost and self._way_found != dawn and not is_night(self._now):
            self._way_found = dawn
            if self._wandering.die(6) <= self._terrain.lost:
                self._lost.append(day_of(dawn))
        if self._check.made and self._check.minutes == GAME_DAY and not dawn < self._daily_check <= dawn + GAME_DAY:
            self._daily_check = dawn + self._wandering.die(24) * GAME_HOUR

    def _roll_weather(self) -> None:
        dawn = last_dawn(self._now)
        if self._terrain.open_country and not (self._weather and self._weather.dawn == dawn):
            self._weather = self._wandering.weather(self._start, dawn)

    def _check_until(self, end: int) -> bool:
        """Make the checks that fall due by then. Gives whether time stopped at one."""
        check = self._check
        while check.made and self._now < (due := self._next_check()) <= end:
            self._now, self._unchecked = due, 0
            roll, situation = check.roll(self._wandering.die), self._start
            if roll.hit:
                # A check at dawn is met in the new day's weather.
                self._roll_weather()
                situation = self._situation()
            if self._checking.settle(roll, situation) or (roll.hit and self._wandering.worn_out):
                return True
        if check.made:
            self._unchecked += end - self._now
        self._now = end
        return False

    def _next_check(self) -> int:
        if self._check.minutes == GAME_DAY:
            return self._daily_check
        return self._now + max(self._check.minutes - self._unchecked, TURN)

    def _situation(self) -> Situation:
        clock = replace(
            self._start.clock,
            minutes=self._now,
            unchecked=self._unchecked,
            daily_check=self._daily_check,
            way_found=self._way_found,
            weather=self._weather,
        )
        return replace(self._start, clock=clock)

    def _passage(self) -> Passage:
        minutes, after = self._now - self._start.clock.minutes, self._situation()
        clock, news = run_down(after.clock, minutes // TURN)
        after = replace(after, clock=clock)
        if self._start.clock.lights and not clock.lights:
            after = after.doused()
            if not after.lit and (self._terrain.underground or after.night):
                news.append(Darkness())
        weather = tuple(dict.fromkeys(self._skies))[:KEPT_WEATHER]
        stretch = Stretch(self._pace, minutes, news=tuple(news), weather=weather)
        return replace(self._checking.passage(after, stretch), lost=tuple(self._lost))


class _Checking(Struct, dict=True):
    """The checks of one passage."""

    _check: Check
    _wandering: Wandering
    _misses: list[CheckRoll] = []
    _empty_hits: list[CheckRoll] = []
    _hit: CheckRoll | None = None
    _groups: tuple[Group, ...] = ()

    @cached_property
    def _missing_faces(self) -> list[int]:
        return sorted(set(range(1, self._check.sides + 1)).difference(self._check.hits))

    def settle(self, roll: CheckRoll, situation: Situation) -> bool:
        """Whether something comes."""
        if roll.hit:
            self._groups = self._wandering.after_hit(situation, chaos=roll.result is Result.CHAOS)
            if self._groups:
                self._hit = roll
                return True
            # The hitting face would tell the party what the table said, so it is shown one that misses.
            self._empty_hits.append(roll)
            faces = self._missing_faces or [roll.face]
            roll = CheckRoll(roll.sides, faces[self._wandering.die(len(faces)) - 1])
        self._misses.append(roll)
        return False

    def passage(self, situation: Situation, stretch: Stretch) -> Passage:
        stretch = replace(stretch, quiet=len(self._misses), misses=tuple(self._misses[-KEPT_MISSES:]))
        return Passage(situation, stretch, self._hit, self._groups, tuple(self._empty_hits))
