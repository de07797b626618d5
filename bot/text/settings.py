"""What settings mean in play."""

from datetime import datetime

from bot.game.settings import USUAL_INTERVAL, Settings
from bot.parsing.durations import spoken
from bot.parsing.zones import zone_for, zone_label
from bot.text import clock
from bot.text.escaping import escape
from bot.text.watch import expectation
from bot.text.words import joined
from rules.exploration.check import Check, Pace
from rules.exploration.place import Place
from rules.ruleset import RuleSet

OPEN_TABLE = (
    "Anyone can start, play and finish an encounter, or pass time. They cannot choose the creature or "
    "open the panel. Whoever started it gets the fight sheet, and can show a row that is waiting. "
    "Notes stay the referee’s."
)
OWN_CHAOS = (
    "- A place of your own has Chaos only if its own check says so, "
    "as in `/place set check:30% every 4 hours, 20% Chaos`."
)


def settings_text(settings: Settings, rules: RuleSet, place: Place, now: float) -> str:
    """The checks and the distance are those of that place."""
    where = f"in {escape(place.name)}" if place.own else place.terrain.where
    rulings = [
        f"**{rules.name} rules**, {where}",
        *_checks(settings, rules, place),
        f"- {_surprise(settings, rules)}",
        f"- {_sighting(rules, place)}",
        settings.narrate_first and "- The creature’s name waits for the referee.",
    ]
    habits = [
        f"**Absent players** are rolled for after {spoken(settings.absent)}. "
        f"An untouched encounter stops holding a watch after {spoken(settings.lapse)}.",
        _quiet_hours(settings, now),
        settings.open_table and f"**Open table.** {OPEN_TABLE}",
    ]
    # Without the blank line, Discord draws what follows a list inside its last item.
    return joined(rulings, "\n") + "\n\n" + joined(habits, "\n")


def _checks(settings: Settings, rules: RuleSet, place: Place) -> list[str]:
    if place.check:
        return [f"- It has its own check, which comes before the settings: {clock.check_text(place.check)}"]
    called, turns, journey = (rules.check(pace, place) for pace in (Pace.TRAVEL, Pace.TURNS, Pace.JOURNEY))
    interval = settings.interval or USUAL_INTERVAL
    expected = expectation(interval, float(called.chance), settings.quiet_hours)
    return [
        f"- `/check`, and a watch that only checks, every {spoken(interval)}: {_bands(called)}. {expected}",
        f"- `/turn`, and a live table: {clock.check_text(turns)}",
        f"- `/travel`: {clock.check_text(journey)}",
        *([OWN_CHAOS] if place.own and settings.chances and settings.chances.chaos else []),
    ]


def _surprise(settings: Settings, rules: RuleSet) -> str:
    if not rules.surprise_on:
        return "No die is thrown for surprise. The referee can mark either side surprised."
    who = "Each player rolls their own surprise die" if settings.each_rolls else "One surprise die serves the party"
    faces = clock.faces(range(1, rules.surprise_on + 1))
    return f"{who}: surprised on {faces}, {'with' if rules.drops else 'without'} dropped items."


def _sighting(rules: RuleSet, place: Place) -> str:
    alert, surprised = rules.distances(place)
    nearer = "" if surprised == alert else f" ({clock.distance_text(surprised)} if surprised)"
    dice = f"Sighting at {clock.distance_text(alert)}{nearer}."
    if alert.yards and place.terrain.open_country:
        return f"{dice} Yards become feet at night, in fog and in a thunderstorm."
    return dice


def _bands(check: Check) -> str:
    if check.sides != 100 or not check.hits:
        return clock.odds(check)
    ordinary = tuple(face for face in check.hits if face not in check.chaos)
    bands = [ordinary and f"{clock.faces(ordinary)} ordinary", check.chaos and f"{clock.faces(check.chaos)} Chaos"]
    return f"encounter {len(check.hits)}%, chaos {len(check.chaos)}% (on the d100, {joined(bands, ', ')})"


def _quiet_hours(settings: Settings, now: float) -> str:
    if not settings.time_zone:
        return ""
    hours, zone = settings.quiet_hours, zone_for(settings.time_zone)
    if not zone:
        held = ", so a watch is held" if hours else ""
        return f"**This host does not know the time zone {escape(settings.time_zone)}**{held}. Set `time_zone` again."
    label, there = escape(zone_label(settings.time_zone)), f"It is {datetime.fromtimestamp(now, zone):%H:%M} there now."
    if not hours:
        return f"**The time zone** is {label}. {there}"
    return f"**Quiet hours** are {hours[0]:%H:%M} to {hours[1]:%H:%M} ({label}). {there}"
