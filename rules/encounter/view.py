"""The encounter as the players may know it. Public cards and the public log are made from this alone."""

from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from rules.encounter.events import Action, Ended, Ending, Met, OpenEvent, Secret, SecretDice
from rules.encounter.play import choices, stage_of
from rules.encounter.state import Encounter, Meeting, Stage
from rules.encounter.surprise import still_to_roll
from rules.exploration.check import CheckRoll
from rules.exploration.journey import Stretch
from rules.exploration.scene import Going
from rules.exploration.situation import Situation, Whereabouts
from rules.rolling.groups import Group


class Story(Struct, frozen=True):
    """Events with one group, and what is needed to tell them."""

    events: tuple[OpenEvent, ...]
    met: Met | None = None
    yards: bool = False
    going: Going = Going.ON_FOOT


class PlayersView(Struct, frozen=True):
    id: int
    step: int
    stage: Stage
    lead: Stretch | None
    where: Whereabouts | None
    chaos: bool
    check: CheckRoll | None
    stories: tuple[Story, ...]
    """One for each group so far. The last is the present one."""
    distance: int
    chase_round: int
    chase_limit: int | None
    parley: Ending | None
    waiting: tuple[str, ...]
    choices: tuple[Action, ...]


def players_view(encounter: Encounter, situation: Situation) -> PlayersView:
    meeting, stage, told = encounter.meeting, stage_of(encounter), stories(encounter, situation)
    sighted = any(story.met for story in told)
    return PlayersView(
        id=encounter.id,
        step=encounter.step,
        stage=stage,
        lead=encounter.lead,
        where=encounter.where,
        chaos=encounter.chaos and sighted,
        check=encounter.check if sighted else None,
        stories=told,
        distance=meeting.distance if told[-1].met else 0,
        chase_round=meeting.chase.rounds + 1 if stage is Stage.CHASE else 0,
        chase_limit=situation.rules.chase.limit,
        parley=meeting.ending if stage is Stage.PARLEY else None,
        waiting=tuple(one.name for one in still_to_roll(meeting, situation)) if stage is Stage.SURPRISE else (),
        choices=tuple(choices(encounter, situation)),
    )


def stories(encounter: Encounter, situation: Situation) -> tuple[Story, ...]:
    told = []
    for meeting, group in zip(encounter.meetings, encounter.groups, strict=False):
        met = _met(group) if meeting.named(group) else None
        told.append(Story(_told(meeting, met, group), met, bool(meeting.sighting and encounter.yards), situation.going))
    return tuple(told)


def news(before: tuple[Story, ...], after: tuple[Story, ...]) -> list[Story]:
    """What the players have learnt since."""
    learnt = []
    for old, new in zip_longest(before[: len(after)], after):
        known = list(old.events if old else ())
        fresh = []
        for event in new.events:
            if event in known:
                known.remove(event)
            else:
                fresh.append(event)
        if fresh:
            learnt.append(replace(new, events=tuple(fresh)))
    return learnt


def secrets(meeting: Meeting) -> list[Secret]:
    dice = [meeting.dice] if meeting.sighting and meeting.dice != SecretDice() else []
    return [*dice, *(beat for beat in meeting.beats if isinstance(beat, Secret))]


def _told(meeting: Meeting, met: Met | None, group: Group) -> tuple[OpenEvent, ...]:
    events: list[OpenEvent | None] = [*meeting.rolls, meeting.surprise, *meeting.drops]
    if meeting.sighting and meeting.sighting.distance:
        events.append(meeting.sighting)
    if met:
        events += [met, *(beat for beat in meeting.beats if not isinstance(beat, Secret))]
    # Nobody parts ways with a rockslide.
    passed_by = met and group.creature.scenery and meeting.chosen and meeting.ending is Ending.PARTING
    if meeting.stage is Stage.OVER and meeting.ending and not passed_by:
        events.append(Ended(meeting.ending, meeting.lapsed))
    return tuple(event for event in events if event is not None)


def _met(group: Group) -> Met:
    creature = group.creature
    if group.alias:
        return Met(group.alias, description=group.detail)
    several = group.number > 1
    return Met(
        group.name,
        noun=creature.plural if several else creature.name,
        proper=not (several or creature.article),
        several=several,
        description=group.detail or creature.line,
        mixed=bool(group.parents) and not group.detail,
    )
