"""The encounter's public card."""

from discord import ButtonStyle, ui

from bot.cards.layout import AMBER, GREEN, GREY, PURPLE, RED, Button, button, card
from bot.cards.text import plain
from rules.chase import MAX_ROUNDS
from rules.encounter import Action, Stage
from rules.story import Line, PlayersView, Track, Voice

RECENT_BEATS = 3
LONGEST_HEADING = 90

LABELS = {
    Action.SURPRISE: "Roll surprise",
    Action.DROP: "Roll my drop",
    Action.REVEAL: "Reveal (referee)",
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
    Action.END_FIGHT: "End the fight (referee)",
}
_LABELS_AT = {(Stage.CHASE, Action.FIGHT): "Turn and fight", (Stage.PLACE, Action.PART): "Move on"}
_STYLES = {
    **dict.fromkeys((Action.SURPRISE, Action.TALK, Action.STAND, Action.OFFER, Action.RUN), ButtonStyle.primary),
    **dict.fromkeys((Action.CONVERSE, Action.TRADE, Action.AGREE), ButtonStyle.success),
    **dict.fromkeys((Action.FIGHT, Action.STRIKE), ButtonStyle.danger),
}
_COLOURS = {
    **dict.fromkeys((Stage.ATTACKING, Stage.HOSTILE, Stage.CHASE, Stage.FIGHT), RED),
    Stage.FRIENDLY: GREEN,
    Stage.OVER: GREY,
}


def encounter_card(view: PlayersView, ping: str = "") -> ui.LayoutView:
    """Each part is clipped to its share of Discord's 4,000 characters. The log has it all."""
    lines: dict[Voice, list[Line]] = {voice: [] for voice in Voice}
    for line in view.lines:
        lines[line.voice].append(line)
    del lines[Voice.BEAT][:-RECENT_BEATS]

    def said(voice: Voice, limit: int) -> str:
        return plain(" ".join(line.text for line in lines[voice]), limit) if lines[voice] else ""

    text = [ping, view.lead and f"-# {plain(view.lead, 250)}"]
    if view.earlier:
        text.append(f"-# Before this: {plain('; '.join(view.earlier[-3:]), 250)}.")
    if view.stage is Stage.SURPRISE:
        text.append(f"### Something {'else ' if view.earlier else ''}is near…")
    text += [said(Voice.ROLL, 400), said(Voice.SURPRISE, 100), said(Voice.DROP, 450), said(Voice.WHERE, 130)]
    if view.waiting:
        text.append(f"Still to roll: {plain(', '.join(view.waiting), 1700)}")
    if name := said(Voice.NAME, 500):
        text.append(f"### {name}" if len(name) <= LONGEST_HEADING else f"**{name}**")
    if description := said(Voice.DESCRIPTION, 200):
        text.append(f"*{description}*")
    if view.stage is Stage.NARRATION:
        text.append("*The referee will tell you what you see.*")
    text += [plain(line.text, 200) for line in lines[Voice.BEAT]]
    if view.track:
        text.append(_track(view.track))
    if Action.DROP in view.choices:
        text.append("-# The party was startled: each player may roll to see if they drop something.")
    if ending := said(Voice.ENDING, 50):
        text.append(f"**{ending}**")

    dice = [line.dice for voice in Voice for line in lines[voice] if line.dice]
    small_print = " · ".join(["Chaos"] * view.chaos + dice)
    return card(
        "\n".join(filter(None, text)),
        small_print and f"-# {plain(small_print, 450)}",
        [*(_choice(view, action) for action in view.choices), button("Referee", "referee", view.id)],
        colour=_COLOURS.get(view.stage, PURPLE if view.chaos else AMBER),
        marker=view.id,
    )


def _choice(view: PlayersView, action: Action) -> Button:
    label = _LABELS_AT.get((view.stage, action), LABELS[action])
    return button(label, "card", view.id, view.step, action, style=_STYLES.get(action, ButtonStyle.secondary))


def _track(track: Track) -> str:
    status = f"**{track.gap} feet ahead** in round {track.round} of {MAX_ROUNDS}."
    if not track.limit:
        return f"{status} Get out of sight to get away."
    behind = min(-(-track.gap // 10), track.limit // 10)
    return f"🐾 `{'━' * behind}` 🏃 `{'·' * (track.limit // 10 - behind)}┃` {track.limit} feet\n{status}"
