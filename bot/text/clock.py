"""Time, place and checks, in words."""

from collections import Counter
from collections.abc import Iterable

from bot.text.words import capital, counted, joined, listed
from rules.exploration import clock
from rules.exploration.check import GAME_DAY, GAME_HOUR, TURN, Check, CheckRoll, Pace
from rules.exploration.journey import Stretch
from rules.exploration.place import Distance
from rules.exploration.scene import Going
from rules.exploration.situation import Whereabouts
from tables.builtin import terrains

GOING = {Going.ON_FOOT: "on foot", Going.MOUNTED: "mounted", Going.AFLOAT: "afloat"}
LATE = "This check is late: it could not be made when it fell due."
NOON = 12 * GAME_HOUR
MOST_TURNS = 48
"""A longer time is given in hours and days."""
_MOVING = {Going.ON_FOOT: "walking", Going.MOUNTED: "riding", Going.AFLOAT: "afloat"}
_LIGHTS = {clock.Light.TORCH: "torches", clock.Light.LANTERN: "lanterns"}


def game_time(minutes: int) -> str:
    """A length of the game's time, such as "2 days and 4 hours"."""
    days, rest = divmod(minutes, GAME_DAY)
    parts = [(days, "day"), (rest // GAME_HOUR, "hour"), (rest % GAME_HOUR, "minute")]
    return listed([counted(number, unit) for number, unit in parts if number] or ["no time"])


def time_left(turns: int) -> str:
    return counted(turns, "turn") if turns <= MOST_TURNS else game_time(turns * TURN)


def day_and_hour(minutes: int) -> str:
    return f"Day {clock.day_of(minutes):,}, {minutes % GAME_DAY // GAME_HOUR:02}:{minutes % GAME_HOUR:02}"


def place(where: Whereabouts) -> str:
    return f"in {where.name}" if where.name else terrains()[where.terrain].where


def whereabouts(where: Whereabouts) -> str:
    """As in "Day 5, night. Camped in Fenmarch, in drizzle."."""
    when = f"Day {clock.day_of(where.minutes):,}, {_part_of_day(where.minutes)}"
    weather = f", in {where.weather}" if where.weather else ""
    return f"{when}. {capital(joined([doing(where), place(where)]))}{weather}."


def doing(where: Whereabouts) -> str:
    """How the party goes or rests, where that does not go without saying."""
    terrain = terrains()[where.terrain]
    if not terrain.open_country or (terrain.afloat and not where.name):
        return ""
    if where.camped and not terrain.afloat:
        return "moored" if where.going is Going.AFLOAT else "camped"
    return _MOVING[where.going]


def check_die(roll: CheckRoll, *, late: bool = False) -> str:
    return f"d{roll.sides}: {roll.face}" + (", late" if late else "")


def quiet_dice(stretch: Stretch) -> str:
    more = "…, " if stretch.quiet > len(stretch.misses) else ""
    return f"d{stretch.misses[0].sides}: {more}{', '.join(str(roll.face) for roll in stretch.misses)}"


def passing(stretch: Stretch, *, then_a_hit: bool = False) -> str:
    """What the party may know of the time before an encounter, or in place of one."""
    return joined([stretch.late and LATE, _way(stretch, then_a_hit), news(stretch)])


def news(stretch: Stretch) -> str:
    return joined(_news(event, times) for event, times in Counter(stretch.news).items())


def period(minutes: int) -> str:
    if minutes < GAME_HOUR or minutes % GAME_HOUR:
        return "turn" if minutes == TURN else counted(minutes // TURN, "turn")
    return {GAME_HOUR: "hour", GAME_DAY: "day"}.get(minutes) or game_time(minutes)


def odds(check: Check) -> str:
    """As in "1–2 on a d6" or "10%, 2% Chaos"."""
    if not check.hits:
        return "no chance"
    if check.sides == 100 and check.hits == tuple(range(101 - len(check.hits), 101)):
        return joined([f"{len(check.hits)}%", check.chaos and f"{len(check.chaos)}% Chaos"], ", ")
    return joined([f"{faces(check.hits)} on a d{check.sides}", check.chaos and f"Chaos on {faces(check.chaos)}"], ", ")


def faces(numbers: Iterable[int]) -> str:
    """As in "1–3 or 6"."""
    runs: list[list[int]] = []
    for face in sorted(numbers):
        if runs and runs[-1][-1] == face - 1:
            runs[-1].append(face)
        else:
            runs.append([face])
    return listed((str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs), "or")


def check_text(check: Check) -> str:
    """The check, and what to expect of it."""
    if not check.hits:
        return "At 0%, nothing will come." if check.made else "No checks, so nothing will come."
    return f"{capital(odds(check))}, every {period(check.minutes)}: an encounter about every {_wait(check)}."


def distance_text(distance: Distance) -> str:
    return joined([distance.dice, {True: "yards", False: "feet", None: ""}[distance.yards]])


def _part_of_day(minutes: int) -> str:
    if clock.is_night(minutes):
        return "night"
    return "morning" if minutes % GAME_DAY < NOON else "afternoon"


def _wait(check: Check) -> str:
    minutes = check.minutes / check.chance
    if check.minutes < GAME_HOUR:
        unit, size = "turn", TURN
    else:
        unit, size = ("hour", GAME_HOUR) if minutes < 2 * GAME_DAY else ("day", GAME_DAY)
    number = float(round(minutes / size, 1))
    return unit if number == 1 else f"{number:,g} {unit}s"


def _way(stretch: Stretch, then_a_hit: bool) -> str:
    if stretch.pace is Pace.JOURNEY:
        return _journey(stretch, then_a_hit)
    if stretch.misses:
        quiet = f"After {counted(stretch.quiet, 'quiet check')}" if then_a_hit else "All quiet"
        return f"{quiet} ({quiet_dice(stretch)})."
    if then_a_hit or stretch.news:
        return ""
    if stretch.pace is Pace.TRAVEL:
        return "There are no checks here."
    return "A turn passes." if stretch.minutes == TURN else f"{stretch.minutes // TURN} turns pass."


def _journey(stretch: Stretch, then_a_hit: bool) -> str:
    miles = stretch.miles and f"({counted(stretch.miles, 'mile')})"
    length = joined([stretch.resumed and "a further", game_time(stretch.minutes), miles])
    if then_a_hit:
        return f"After {length}, at the journey’s end." if stretch.arrived else f"After {length}."
    weather = f", in {listed(stretch.weather)}" if stretch.weather else ""
    if stretch.misses:
        return joined([f"All quiet for {length}{weather}.", stretch.arrived and "The journey is over."])
    # With no dice to show they may have been secret, and then all may not be quiet.
    return f"The journey {'ends after' if stretch.arrived else 'goes on for'} {length}{weather}."


def _news(event: clock.News, times: int) -> str:
    match event:
        case clock.Rested():
            return "The party rests."
        case clock.RestDue():
            return "The party is due a rest."
        case clock.WentOut(light):
            return f"A {light} goes out." if times == 1 else f"{times} {_LIGHTS[light]} go out."
        case clock.Darkness():
            return "The party is in the dark."
        case clock.TimerEnded(name):
            return f"{capital(name)} runs out."
