"""What only a referee sees of an encounter: the panel, the fight sheet, and drafts."""

from discord import ButtonStyle, ui

from bot.cards import routes
from bot.cards.layout import MAX_TEXT, PURPLE, Button, Menu, button, card, menu
from bot.cards.routes import Verb
from bot.text import clock, notes, story
from bot.text.escaping import clip, escape
from bot.text.words import capital, joined, sentence
from rules.encounter import chase, overrides, view
from rules.encounter.events import Action, Ending
from rules.encounter.state import Encounter, Stage
from rules.encounter.surprise import still_to_roll
from rules.exploration.situation import Situation
from rules.rolling.groups import Group
from rules.rolling.memory import Marks, is_crossed_off

EVERYTHING = "everything"
LEAST_NOTES = 500
"""The room that a long row leaves for its notes."""
SURPRISED = {"nobody": "Nobody", "party": "The party", "creatures": "The creatures", "both": "Both sides"}
WAYS = {
    Action.CORNER: ("There is a corner to turn", "There is no corner"),
    Action.DOOR: ("There is a door", "There is no door"),
    Action.STAIRS: ("There are stairs", "There are no stairs"),
    Action.COVER: ("There is cover", "There is no cover"),
    Action.SECRET_DOOR: ("There is a secret door", "There is no secret door"),
    Action.FOOD: ("The party has more food to drop", "The party has no food to drop"),
    Action.TREASURE: ("The party has more treasure to drop", "The party has no treasure to drop"),
}
"""What the referee says to open each to the party, and to close it."""


def panel(encounter: Encounter, situation: Situation, marks: Marks, news: str = "") -> ui.LayoutView:
    above = [news and f"**{escape(news, 300)}**", _sheet(encounter, situation)]
    below = [_as_players_would_read(encounter), _others(encounter), *_state(encounter, situation)]
    text = _around_the_row(above, encounter.group, below)
    showing = _showing(encounter) if encounter.open else []
    return card(*text, showing, _changing(encounter, situation, marks), *_menus(encounter, situation), colour=PURPLE)


def sheet_card(encounter: Encounter, situation: Situation, news: str = "") -> ui.LayoutView:
    """The fight sheet alone, for whoever started an encounter at an open table."""
    sheet = _sheet(encounter, situation, alias=encounter.group.passes_as)
    morale = button("Morale", routes.OpenSheet(encounter.id, morale=True))
    return card(joined([news and f"**{news}**", sheet], "\n"), [morale], colour=PURPLE)


def draft_card(draft: Encounter, situation: Situation) -> ui.LayoutView:
    facts = [
        draft.lead and clock.passing(draft.lead, then_a_hit=True),
        draft.check and f"Check {clock.check_die(draft.check)}.",
        draft.chaos and "Chaos.",
    ]
    small_print = joined(["-#", escape(joined(facts), 400), "Nobody else can see this."])
    text = _around_the_row([_sheet(draft, situation)], draft.group, [_others(draft), small_print])
    return card(*text, [button("Bring into play", routes.PlayDraft(draft.id), ButtonStyle.primary)], colour=PURPLE)


def _use(encounter: Encounter, verb: Verb) -> routes.UsePanel:
    return routes.UsePanel(encounter.id, encounter.group.id, verb)


def _ask(encounter: Encounter, verb: Verb) -> routes.AskPanel:
    return routes.AskPanel(encounter.id, encounter.group.id, verb)


def _may_show_row(encounter: Encounter) -> bool:
    group = encounter.group
    unread = group.waits or encounter.meeting.held or group.tellable not in (group.alias, group.detail)
    return bool(encounter.open and group.tellable and unread)


def _as_players_would_read(encounter: Encounter) -> str:
    group, lines = encounter.group, []
    if encounter.open and group.waits and group.title:
        lines.append(f"If you show the name, players read: *{escape(group.title, 100)}*")
    if _may_show_row(encounter):
        if group.tellable.split() != group.text.split():
            lines.append(f"If you show the row, players read: *{escape(group.tellable, 500)}*")
        elif "(" in group.tellable:
            lines.append("If you show the row, players read all of it, brackets too.")
    return "\n".join(lines)


def _showing(encounter: Encounter) -> list[Button]:
    group, buttons = encounter.group, []
    hidden = group.waits or encounter.meeting.held
    if hidden and group.title:
        buttons.append(button("Show the name", _use(encounter, Verb.SHOW_NAME), ButtonStyle.primary))
    if _may_show_row(encounter):
        style = ButtonStyle.secondary if group.title else ButtonStyle.primary
        buttons.append(button("Show the row", _use(encounter, Verb.SHOW_ROW), style))
    if group.doing and group.doing != group.detail:
        buttons.append(button("Show what it’s doing", _use(encounter, Verb.SHOW_DOING)))
    return [*buttons, button("My own words…", _ask(encounter, Verb.WORDS))]


def _changing(encounter: Encounter, situation: Situation, marks: Marks) -> list[Button]:
    meeting, group, buttons = encounter.meeting, encounter.group, []
    if encounter.open:
        if meeting.surprise and not group.creature.scenery:
            buttons.append(button("Morale", _use(encounter, Verb.MORALE)))
        if meeting.stage is Stage.SURPRISE and still_to_roll(meeting, situation):
            buttons.append(button("Roll for the absent", _use(encounter, Verb.ABSENT)))
        buttons.append(button("Reroll", _use(encounter, Verb.REROLL)))
        if group.parents:
            buttons.append(button("Reroll the mix", _use(encounter, Verb.REMIX)))
        buttons += [button("Pick…", _ask(encounter, Verb.PICK)), button("Adjust…", _ask(encounter, Verb.ADJUST))]
    if overrides.rolls_by_hand(encounter, situation):
        buttons.append(button("Enter a die…", _ask(encounter, Verb.DIE)))
    if group.row and group.row.mark:
        if is_crossed_off(marks, group.row):
            buttons.append(button("Restore the row", _use(encounter, Verb.RESTORE)))
        else:
            buttons.append(button("Cross off the row", _use(encounter, Verb.CROSS_OFF)))
    if encounter.history:
        buttons.append(button("Undo", _use(encounter, Verb.UNDO)))
    return buttons


def _menus(encounter: Encounter, situation: Situation) -> list[Menu]:
    menus = []
    if overrides.may_mark_surprise(encounter, situation):
        menus.append(menu(_use(encounter, Verb.SURPRISE), SURPRISED, prompt="Who is surprised?"))
    if encounter.meeting.stage is Stage.CHASE:
        # Each choice changes one thing, so a panel that has fallen behind cannot put the others back.
        changes: dict[str, str] = {}
        for way in chase.ways_out(situation.terrain):
            opens, closes = WAYS[way]
            changes |= {f"{way} 1": opens} if way in encounter.meeting.chase.closed else {f"{way} 0": closes}
        menus.append(menu(_use(encounter, Verb.CHASE), changes, prompt="Change the chase"))
    if encounter.open:
        endings: dict[str, str] = {ending: f"End in {story.ENDINGS[ending]}" for ending in Ending}
        if len(encounter.order) > len(encounter.meetings):
            endings[EVERYTHING] = "End it, with the groups still to come"
        menus.append(menu(_use(encounter, Verb.END), endings, prompt="End the encounter"))
    return menus


def _sheet(encounter: Encounter, situation: Situation, *, alias: str = "") -> str:
    """Under an alias it gives the figures, and nothing that would name the creature."""
    group, srd = encounter.group, situation.rules.srd_figures
    lines = notes.fight_sheet(group, encounter.hit_points.get(group.id, ()), srd_figures=srd, traits=not alias)
    avrae = srd and not alias and notes.avrae_line(group)
    heading = f"### {escape(capital(alias or group.name or 'an event'), 120)}"
    return joined([heading, clip(joined(map(escape, lines), "\n"), 800), avrae and f"```\n{avrae}\n```"], "\n")


def _around_the_row(above: list[str], group: Group, below: list[str]) -> list[str]:
    """The row and its notes take all the room that the rest leaves. The log has whatever is clipped."""
    room = MAX_TEXT - len(joined([*above, *below], "\n")) - len("\n> \n")
    doing = group.doing and f"Suggestion: {group.doing}."
    background = joined(map(escape, [doing, *notes.background(group)]), "\n")
    row = escape(group.text, room - min(len(background), LEAST_NOTES))
    return [joined(above, "\n"), row and f"> {row}", joined([clip(background, room - len(row)), *below], "\n")]


def _others(encounter: Encounter) -> str:
    """With several groups, each on a line."""
    lines = []
    for number, group in enumerate(encounter.groups, 1):
        name = escape(notes.name_of(group), 45)
        lines.append(f"{number}. **{name}**" if number == len(encounter.meetings) else f"{number}. {name}")
    return "\n".join(lines) if len(lines) > 1 else ""


def _state(encounter: Encounter, situation: Situation) -> list[str]:
    """How things stand, and the dice that the players are not shown."""
    meeting = encounter.meeting
    state = [
        _what_the_players_know(encounter),
        meeting.distance and f"{story.away(meeting.distance, overrides.unit_is_yards(encounter, situation))} away",
        meeting.modifier and f"reaction {meeting.modifier:+}",
        meeting.strong and "the party is obviously strong",
        encounter.chaos and "Chaos",
        not encounter.open and meeting.ending and f"ended in {story.ENDINGS[meeting.ending]}",
    ]
    rolls = [
        encounter.check and f"check {clock.check_die(encounter.check)}",
        notes.how_rolled(encounter.group),
        *map(notes.secret, view.secrets(meeting)[-4:]),
    ]
    return [f"-# {escape(sentence(joined(facts, ' · ')), 320)}" for facts in (state, rolls) if any(facts)]


def _what_the_players_know(encounter: Encounter) -> str:
    group = encounter.group
    if group.waits:
        return "it waits for you to show it"
    if not encounter.named:
        return "the players do not know what it is"
    return group.alias and f"the card says “{clip(group.alias, 60)}”"
