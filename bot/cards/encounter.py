"""The encounter's public card."""

import math
from collections.abc import Sequence
from typing import TypeVar

from discord import ButtonStyle, ui

from bot.cards import routes
from bot.cards.layout import AMBER, GREEN, GREY, PURPLE, RED, RULE, Button, button, card
from bot.cards.tracker import onward_buttons
from bot.game.views import CardView
from bot.text import clock, story
from bot.text.escaping import escape
from bot.text.notices import WAITS
from bot.text.words import capital, joined
from rules.encounter import events
from rules.encounter.chase import MAX_ROUNDS
from rules.encounter.events import Action, Ending, Event
from rules.encounter.state import Stage
from rules.encounter.view import PlayersView, Story
from rules.exploration.scene import Going

LONGEST_HEADING = 90
TRACK_STEP = 10

LABELS = {
    Action.SURPRISE: "Roll surprise",
    Action.DROP: "Roll my drop",
    Action.REVEAL: "Reveal",
    Action.STRIKE: "Strike first",
    Action.SLIP_AWAY: "Slip away",
    Action.SHOW: "Show ourselves",
    Action.TALK: "Talk",
    Action.STAND: "Stand still",
    Action.OFFER: "Make an offer",
    Action.CONVERSE: "Stay and talk",
    Action.TRADE: "Trade",
    Action.AGREE: "Strike a deal",
    Action.FIGHT: "Fight",
    Action.FLEE: "Flee",
    Action.PART: "Part ways",
    Action.RUN: "Run",
    Action.CORNER: "Turn a corner",
    Action.DOOR: "Through a door",
    Action.STAIRS: "Take stairs",
    Action.COVER: "Duck out of sight",
    Action.SECRET_DOOR: "Secret door",
    Action.FOOD: "Drop food",
    Action.TREASURE: "Drop treasure",
    Action.FINISH: "End the fight",
}
_OTHER_LABELS: dict[tuple[Action, object], str] = {
    (Action.FIGHT, Stage.CHASE): "Turn and fight",
    (Action.PART, Stage.SCENERY): "Move on",
    (Action.AGREE, Stage.CHALLENGING): "Come to terms",
    (Action.FINISH, Ending.CONVERSATION): "End the talk",
    (Action.FINISH, Ending.TRADE): "End the trade",
    (Action.FINISH, Ending.AGREEMENT): "Seal the deal",
    (Action.RUN, Going.MOUNTED): "Gallop on",
    (Action.RUN, Going.AFLOAT): "Hold course",
    (Action.STAND, Going.AFLOAT): "Lie still",
    (Action.COVER, Going.MOUNTED): "Ride for cover",
    (Action.COVER, Going.AFLOAT): "Steer for cover",
}
_STYLES = {
    **dict.fromkeys((Action.SURPRISE, Action.TALK, Action.STAND, Action.OFFER, Action.RUN), ButtonStyle.primary),
    **dict.fromkeys((Action.CONVERSE, Action.TRADE, Action.AGREE), ButtonStyle.success),
    **dict.fromkeys((Action.FIGHT, Action.STRIKE), ButtonStyle.danger),
}
_COLOURS = {
    **dict.fromkeys((Stage.ATTACKING, Stage.HOSTILE, Stage.CHASE, Stage.FIGHT), RED),
    **dict.fromkeys((Stage.FRIENDLY, Stage.PARLEY), GREEN),
    Stage.OVER: GREY,
}
_PARLEYS = {Ending.CONVERSATION: "talk", Ending.TRADE: "trade", Ending.AGREEMENT: "bargaining"}
_RUNNERS = {Going.ON_FOOT: "🏃", Going.MOUNTED: "🏇", Going.AFLOAT: "⛵"}
_OPENING = (events.OwnRoll, events.Surprise, events.Drop)
E = TypeVar("E", bound=Event)


def encounter_card(view: CardView) -> ui.LayoutView:
    """Each part is clipped to its share of Discord's 4,000 characters. The log has it all."""
    players, present = view.players, view.players.stories[-1]
    sighting = joined([*_lead(players), *_opening(players, present), *_sighting(players, present)], "\n")
    buttons = [_choice(players, action) for action in players.choices]
    buttons += onward_buttons(view.onward) if view.onward else []
    if view.open_table and present.met and players.stage not in (Stage.SCENERY, Stage.OVER):
        buttons.append(button("Fight sheet", routes.OpenSheet(players.id)))
    return card(
        sighting,
        RULE if sighting and present.events else "",
        joined(_now(view, present), "\n"),
        _small_print(players, present),
        [*buttons, button("Referee", routes.OpenPanel(players.id))],
        colour=_COLOURS.get(players.stage, PURPLE if players.chaos else AMBER),
        marker=view.marker,
    )


def label(action: Action, view: PlayersView) -> str:
    for circumstance in (view.stage, view.parley, view.stories[-1].going):
        if other := _OTHER_LABELS.get((action, circumstance)):
            return other
    return LABELS[action]


def _lead(view: PlayersView) -> list[str]:
    """When and where, and what came just before."""
    where = view.where and clock.whereabouts(view.where)
    lead = joined([where, view.lead and clock.passing(view.lead, then_a_hit=True)])
    lines = [lead and f"-# {escape(lead, 350)}"]
    if len(view.stories) > 1:
        last = view.stories[-2]
        title = escape(last.met.title.rstrip("."), 80) if last.met else "something unseen"
        lines.append(f"-# Before this: {title}. {escape(story.tell_all(_latest(last), last).text, 250)}")
    return lines


def _opening(view: PlayersView, present: Story) -> list[str]:
    """Surprise and drops. Once the party has acted, they shrink to small print."""
    lines = [escape(line.text, 350) for line in _opening_lines(present)]
    if any(lines) and (_all(events.Chose, present.events) or view.stage is Stage.OVER):
        lines = [f"-# {joined(lines)}"]
    if present.met or view.stage is Stage.OVER:
        return lines
    return ["### Something else is near…" if len(view.stories) > 1 else "### Something is near…", *lines]


def _opening_lines(present: Story) -> list[story.Line]:
    return [story.tell_all(some, present) for kind in _OPENING if (some := _all(kind, present.events))]


def _sighting(view: PlayersView, present: Story) -> list[str]:
    """Where it is, and what it is."""
    lines = []
    # A card gives one distance: the sighting's until the party acts, then the present one, or in a chase the track's.
    sighted = next(iter(_all(events.Sighted, present.events)), events.Sighted("", 0))
    distance = view.distance if _all(events.Chose, present.events) else sighted.distance
    if distance and view.stage not in (Stage.CHASE, Stage.FIGHT, Stage.OVER):
        lines.append(escape(story.sighting(sighted.direction, distance, present.yards), 130))
    if met := present.met:
        title = escape(capital(met.title), 700)
        lines.append(f"### {title}" if len(title) <= LONGEST_HEADING else f"**{title}**")
        if view.stage is not Stage.CHASE and (description := story.description(met)):
            lines.append(f"*{escape(description, 1200 - len(title))}*")
    return lines


def _now(view: CardView, present: Story) -> list[str]:
    """What has just happened, and whose move it is."""
    players = view.players
    latest = [event for event in _latest(present) if not isinstance(event, events.Ended)]
    lines = [escape(story.tell_all(latest, present).text, 400)]
    if players.stage is Stage.CHASE:
        lines.append(_track(players, present))
    lines += (f"**{story.tell(ended, present).text}**" for ended in _all(events.Ended, present.events))
    return [*lines, _whose_move(view)]


def _whose_move(view: CardView) -> str:
    players = view.players
    match players.stage:
        case Stage.SURPRISE if players.waiting:
            return f"Still to roll: {escape(', '.join(players.waiting), 900)}"
        case Stage.SURPRISE:
            return "The party’s move: any player can roll."
        case Stage.WAITING:
            return "*Waiting for whoever started it to reveal it.*" if view.open_table else f"*{WAITS}*"
        case Stage.FIGHT:
            press = "press" if view.open_table else "the referee presses"
            return f"Play the fight out at the table. Then {press} **{label(Action.FINISH, players)}**."
        case Stage.PARLEY if players.parley:
            return (
                f"Play the {_PARLEYS[players.parley]} out at the table. Then press **{label(Action.FINISH, players)}**."
            )
        case Stage.OVER:
            return ""
    if Action.DROP in players.choices:
        return "The party’s move. Each startled player may roll to see if they drop something."
    return "The party’s move."


def _small_print(view: PlayersView, present: Story) -> str:
    """Who pressed, and the dice of the last step. The log has the earlier ones."""
    latest = _latest(present)
    if choices := _all(events.Chose, latest):
        by = choices[0].by
        parts: list[object] = [
            by and f"pressed by {by.name}",
            story.tell_all(latest, present).dice,
            view.chaos and "Chaos",
        ]
    else:
        rolls = _all(events.OwnRoll, present.events)
        parts = [
            view.chaos and "Chaos",
            view.check and f"check {clock.check_die(view.check)}",
            len(rolls) > 1 and f"{sum(roll.surprised for roll in rolls)} of {len(rolls)} surprised",
            *(line.dice for line in _opening_lines(present)),
        ]
    text = joined(parts, " · ")
    return text and f"-# {escape(capital(text), 450)}"


def _all(kind: type[E], among: Sequence[Event]) -> list[E]:
    return [event for event in among if isinstance(event, kind)]


def _latest(told: Story) -> Sequence[Event]:
    """The party's last choice and what came of it or, before any, what followed the sighting."""
    last = max((at for at, event in enumerate(told.events) if isinstance(event, events.Chose)), default=0)
    shown_elsewhere = (*_OPENING, events.Sighted, events.Met, events.Gap)
    return [event for event in told.events[last:] if not isinstance(event, shown_elsewhere)]


def _choice(view: PlayersView, action: Action) -> Button:
    return button(
        label(action, view), routes.Press(view.id, view.step, action), _STYLES.get(action, ButtonStyle.secondary)
    )


def _track(view: PlayersView, present: Story) -> str:
    status = f"**{story.away(view.distance, present.yards)} ahead** in round {view.chase_round} of {MAX_ROUNDS}."
    if not (limit := view.chase_limit):
        return status
    steps = limit // TRACK_STEP
    behind = min(math.ceil(view.distance / TRACK_STEP), steps)
    track = f"🐾 `{'━' * behind}` {_RUNNERS[present.going]} `{'·' * (steps - behind)}┃`"
    return f"{track}\n{status} Over {limit} is an escape."
