"""The forms of the referee's screen."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ui

from bot.cards.layout import MAX_OPTIONS, checkboxes, field, form, menu
from bot.cards.routes import SetScene, Task, UseScreen
from bot.game.library import PlaceInfo
from bot.game.settings import Settings
from bot.game.state import Misses, Watch
from bot.game.transaction import GameTransaction
from bot.parsing.durations import DAY, HOUR, MINUTE, spoken
from bot.text import clock, notes
from bot.text.words import capital, counted
from rules.exploration.check import GAME_DAY, GAME_HOUR, TURN, Pace
from rules.exploration.place import DUNGEON
from rules.exploration.scene import Scene
from rules.exploration.situation import Situation
from rules.rolling.plays import Sky
from tables.builtin import rule_sets, terrains

USUAL = "usual"
PACES = {
    Pace.TRAVEL: "Travel checks only: one each interval, and the clock stands still",
    Pace.TURNS: "Live table: a dungeon turn every 10 minutes",
    Pace.JOURNEY: "Journey: the party travels on to its next check each interval",
}
MISSES = {Misses.TALLY: "Keep one silent tally", Misses.EACH: "Post each one", Misses.HIDDEN: "Hide them"}
WAYS_OF_PLAY = {
    "each_rolls": "Each player rolls their own surprise",
    "narrate_first": "Hide the name until I have narrated",
    "open_table": "Open table: anyone can start encounters and pass time",
}

_INTERVALS = (
    *(number * MINUTE for number in (1, 2, 5, 10, 15, 30)),
    *(number * HOUR for number in (1, 2, 3, 4, 6, 8, 12)),
    *(number * DAY for number in (1, 2, 7)),
)
_JOURNEYS = (
    *(number * GAME_HOUR for number in (1, 4, 12)),
    *(number * GAME_DAY for number in (*range(1, 15), 21, 28, 60, 90)),
)
_TIMERS = (*range(1, 13), 15, 18, 20, 24, 30, 36, 48, 72, 144, 288, 1008)
_PERCENTS = (0, 1, 2, 3, 4, 5, 8, 10, 15, 20, 25, 30, 40, 50, 75, 100)


def move_form(scene: Scene, places: Mapping[str, PlaceInfo]) -> ui.Modal:
    usual = {key: capital(key) for key in terrains() if key != DUNGEON}
    usual |= {str(level + 1): f"Dungeon level {level + 1}" for level in range(MAX_OPTIONS - len(usual))}
    built_in = menu("built_in", usual, required=False)
    going = menu("going", {key: capital(words) for key, words in clock.GOING.items()}, chosen=[scene.going])
    fields: dict[str, ui.Item[Any]] = {"Where to?": built_in, "How does the party go?": going}
    if places:
        fields = {
            "To one of your places": menu("own", _places_near(scene, places), required=False),
            "Or to a built-in place": built_in,
            "How does the party go?": going,
            "What the players see": checkboxes(
                "named", {"named": ("Tell the players the name of your place", scene.named)}
            ),
        }
    return form("Move the party", UseScreen(Task.MOVE), fields)


def travel_form() -> ui.Modal:
    lengths = {minutes: clock.game_time(minutes) for minutes in _JOURNEYS}
    return form("Travel", UseScreen(Task.TRAVEL), {"For how long?": menu("minutes", lengths, chosen=[GAME_DAY])})


def scene_form(situation: Situation) -> ui.Modal:
    scene, storm = situation.scene, situation.sky is Sky.THUNDERSTORM
    conditions = {
        "light": ("The party shows a light", situation.lit),
        "noisy": ("The party is noisy", scene.noisy),
        "strong": ("The party is obviously strong", scene.strong),
        "thunderstorm": ("A thunderstorm is raging", storm),
    }
    forewarned = {key: capital(words) for key, words in notes.FOREWARNED.items()}
    this_hour = situation.clock.minutes // GAME_HOUR * GAME_HOUR
    coming = (this_hour + ahead * GAME_HOUR for ahead in range(1, 25))
    hours = {at % GAME_DAY: clock.day_and_hour(at) for at in coming}
    routes = field("routes", ", ".join(scene.routes), hint="north door, the stairs", limit=700, required=False)
    fields = {
        "Conditions": checkboxes("conditions", conditions),
        "Who is forewarned?": menu("forewarned", forewarned, chosen=[scene.forewarned]),
        "Set the clock to": menu("time", hours, prompt=clock.day_and_hour(situation.clock.minutes), required=False),
        "Ways that something could come": routes,
    }
    return form("Set the scene", SetScene(situation.lit, storm), fields)


def timer_form() -> ui.Modal:
    lengths = {turns: f"{counted(turns, 'turn')} ({clock.game_time(turns * TURN)})" for turns in _TIMERS}
    fields = {
        "What is it? Players see this": field("name", hint="bless", limit=40),
        "It lasts": menu("turns", lengths, chosen=[6]),
    }
    return form("Add a timer", UseScreen(Task.TIMER), fields)


def watch_form(tx: GameTransaction, role: discord.Role | None) -> ui.Modal:
    """`role` is the one that the watch pings now."""
    watch = tx.game.watch or Watch(0, tx.place.terrain.pace)
    intervals: dict[object, str] = {USUAL: "As usual for the pace"}
    intervals |= {seconds: spoken(seconds) for seconds in sorted({*_INTERVALS, watch.interval}) if seconds}
    roles = [role] if role else []
    fields: dict[str, ui.Item[Any]] = {
        "Pace": menu("pace", PACES, chosen=[watch.pace]),
        "Real time between checks": menu("interval", intervals, chosen=[watch.interval or USUAL]),
        "Role to ping": ui.RoleSelect(custom_id="role", required=False, min_values=0, default_values=roles),
        "Quiet checks": menu("misses", MISSES, chosen=[watch.misses]),
    }
    return form("Set the watch", UseScreen(Task.WATCH), fields)


def rules_form(settings: Settings) -> ui.Modal:
    chances = settings.chances
    ways = {name: (words, getattr(settings, name)) for name, words in WAYS_OF_PLAY.items()}
    fields = {
        "Rules": menu("variant", {key: rules.name for key, rules in rule_sets().items()}, chosen=[settings.variant]),
        "Encounter chance per check": _percents("encounter", chances.encounter if chances else None),
        "Chaos chance (part of the above)": _percents("chaos", chances.chaos if chances else None),
        "How the table plays": checkboxes("ways", ways),
    }
    return form("Rules and chances", UseScreen(Task.RULES), fields)


def _places_near(scene: Scene, places: Mapping[str, PlaceInfo]) -> dict[int, str]:
    """A menu holds 25, so a longer list starts a few places before the one that the party is in."""
    labelled = [(place.id, label) for label, place in places.items()]
    here = next((at for at, (key, _) in enumerate(labelled) if key == scene.place), 0)
    start = max(min(here - 5, len(labelled) - MAX_OPTIONS), 0)
    return dict(labelled[start : start + MAX_OPTIONS])


def _percents(name: str, now: int | None) -> ui.Item[Any]:
    options: dict[object, str] = {USUAL: "As the rules have it"}
    options |= {percent: f"{percent}%" for percent in sorted({*_PERCENTS, now or 0})}
    return menu(name, options, chosen=[USUAL if now is None else now])
