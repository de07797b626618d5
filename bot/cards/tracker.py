"""The tracker: where and when the party is, its lights, its timers and the watch."""

from discord import ButtonStyle, ui

from bot.cards import routes
from bot.cards.layout import BLUE, Button, button, card
from bot.game.timing import Hold
from bot.game.views import Onward, TrackerView
from bot.text import clock
from bot.text.escaping import escape
from bot.text.watch import tally_text
from bot.text.words import capital, joined
from rules.exploration.check import Pace
from rules.exploration.clock import Light


def tracker_card(view: TrackerView) -> ui.LayoutView:
    moves = onward_buttons(view.onward) if view.onward else []
    if view.onward and view.open_table:
        moves.append(button("Encounter", routes.CallEncounter()))
    moves.append(button("Referee", routes.OpenScreen()))
    chores = [button(f"Light a {light}", routes.Kindle(view.lit, light)) for light in Light]
    if view.lights:
        chores.append(button("Put out lights", routes.Douse()))
    if view.watch and view.watch.hold is Hold.DOZING:
        chores.append(wake_button())
    return card(_text(view), moves, chores, colour=BLUE, marker=view.marker)


def onward_buttons(onward: Onward) -> list[Button]:
    """The likeliest way on comes first, and stands out."""
    buttons = [button("Next turn", routes.PassTime(onward.minute, Pace.TURNS))]
    if onward.travel:
        buttons.insert(0, button("Travel on", routes.PassTime(onward.minute, Pace.JOURNEY)))
    if onward.rest:
        buttons.append(button("Rest a turn", routes.PassTime(onward.minute, Pace.TURNS, resting=True)))
    buttons[0].style = ButtonStyle.primary.value
    return buttons


def wake_button() -> Button:
    return button("Wake the watch", routes.Wake(), ButtonStyle.success)


def _text(view: TrackerView) -> str:
    where = view.where
    facts = [
        f"**{clock.day_and_hour(where.minutes)}**",
        view.turn and f"turn {view.turn}",
        clock.doing(where),
        escape(where.weather),
    ]
    watch_says_so = view.watch and view.watch.hold is Hold.ENCOUNTER
    lines = [
        f"### {escape(where.name or capital(clock.place(where)))}",
        joined(facts, " · "),
        view.news and escape(clock.passing(view.news), 1200),
        view.journey and f"🧭 {capital(clock.game_time(view.journey))} still to go",
        "⚠️ **No light**" if view.dark else _running_down("🔥", view.lights),
        _running_down("⏳", view.timers),
        view.onward and view.onward.rest and "💤 **Rest is due**",
        view.watch and tally_text(view.watch),
        not (view.onward or watch_says_so) and "-# An encounter is open. `/encounter` finds its card.",
    ]
    return joined(lines, "\n")


def _running_down(sign: str, things: tuple[tuple[str, int], ...]) -> str:
    left = (f"{escape(capital(name))}: {clock.time_left(turns)} left" for name, turns in things)
    return f"{sign} {' · '.join(left)}" if things else ""
