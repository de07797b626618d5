"""Reading options as people type them."""

import re
from collections.abc import Callable
from typing import Any

import msgspec

from bot.parsing.checks import parse_faces
from bot.parsing.durations import DAY, HOUR, MINUTE, parse_duration
from bot.parsing.quiet_hours import parse_quiet_hours
from bot.parsing.zones import parse_zone
from rules.dice import parse
from rules.exploration.check import TURN, percentile
from rules.exploration.place import MAX_DISTANCE, Distance
from rules.exploration.scene import MAX_ROUTE, MAX_ROUTES
from rules.refusal import Refusal
from rules.ruleset import Chances

_UNIT = re.compile(r"\s*(?:(?P<feet>feet|foot|ft\.?|['’])|(?P<yards>yards?|yds?\.?))$", re.IGNORECASE)


def parse_interval(typed: str) -> int:
    return parse_duration(typed, "the interval", MINUTE, 7 * DAY)


def parse_whole(typed: str, what: str) -> int:
    try:
        return int(typed.replace("−", "-").replace(",", ""))
    except ValueError:
        raise Refusal("not-a-number", f"I cannot read “{typed}” as {what}. Give a whole number.") from None


def split_unit(typed: str) -> tuple[str, bool | None]:
    """The figure, and whether it is in yards: None if no unit is typed."""
    unit = _UNIT.search(typed.strip())
    return (typed.strip()[: unit.start()], bool(unit["yards"])) if unit else (typed.strip(), None)


def parse_distance(typed: str, yards: bool | None = None) -> Distance:
    text, unit = split_unit(typed)
    dice = parse(text)
    low, high = dice.bounds()
    if low < 1 or high > MAX_DISTANCE:
        raise Refusal(
            "out-of-range", f"{dice.text} gives {low:,} to {high:,}. A distance must stay from 1 to {MAX_DISTANCE:,}."
        )
    return Distance(dice.text, yards if unit is None else unit)


def split_list(typed: str) -> list[str]:
    """`torch, rope and sword` is three things."""
    return [" ".join(item.split()) for item in re.split(r"[,;]\s*(?:and\s)?|\sand\s", typed) if item.strip()]


def means_usual(typed: str) -> bool:
    return typed.strip().lower() in ("default", "usual", "any")


def parse_routes(typed: str) -> tuple[str, ...]:
    routes = () if means_usual(typed) or typed.strip().lower() == "none" else tuple(dict.fromkeys(split_list(typed)))
    if len(routes) > MAX_ROUTES or any(len(route) > MAX_ROUTE for route in routes):
        raise Refusal(
            "too-many-routes",
            f"Name up to {MAX_ROUTES} routes of up to {MAX_ROUTE} characters each, with commas between them.",
        )
    return routes


# The setting that each option changes, and how it is read. Any other is stored under its own name, as given.
_READINGS: dict[str, tuple[str, Callable[[Any], object]]] = {
    "interval": ("interval", parse_interval),
    "surprise": ("each_rolls", lambda who: who == "each player"),
    "reveal": ("narrate_first", lambda when: when != "at the sighting"),
    "quiet_hours": ("quiet_hours", parse_quiet_hours),
    "time_zone": ("time_zone", parse_zone),
    "absent": ("absent", lambda typed: parse_duration(typed, "the wait for absent players", MINUTE, 30 * DAY)),
    "lapse": ("lapse", lambda typed: parse_duration(typed, "the time to lapse", HOUR, 90 * DAY)),
    "distance": ("distance", lambda typed: parse_distance(typed, yards=False)),
    "surprised_distance": ("surprised_distance", lambda typed: parse_distance(typed, yards=False)),
    "check_on": ("check_on", lambda typed: parse_faces(typed, 6)),
}


def read_settings(options: dict[str, Any], was: Chances, zone: str) -> dict[str, Any]:
    """Settings that only make sense together are overridden together: the two chances, and quiet hours with a zone."""
    given, changes = dict(options), dict[str, object]()
    if given.keys() & {"encounter", "chaos"}:
        chances = Chances(given.pop("encounter", was.encounter), given.pop("chaos", was.chaos))
        percentile(chances.encounter, chances.chaos or 0, TURN)
        changes["chances"] = chances
    for option, value in given.items():
        setting, read = _READINGS.get(option, (option, lambda same: same))
        changes[setting] = read(value)
    if changes.get("quiet_hours") and not changes.setdefault("time_zone", zone):
        raise Refusal("no-time-zone", "Quiet hours need a time zone. Give time_zone as well, such as London or UTC+2.")
    return dict(msgspec.to_builtins(changes))


def option_name(setting: str) -> str:
    options = {setting: option for option, (setting, _) in _READINGS.items()} | {"chances": "encounter and chaos"}
    return options.get(setting, setting)
