"""Which actions are legal, and what each one does."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.creature import Creature, Intelligence, Temper
from rules.dice import Die
from rules.encounter import chase, surprise
from rules.encounter.drops import roll_drop
from rules.encounter.events import Action, Chose, Ending, Surprise
from rules.encounter.reaction import cornered, notice, open_meeting, react
from rules.encounter.state import Encounter, Meeting, Stage
from rules.exploration.party import Character, Person
from rules.exploration.situation import Situation
from rules.refusal import Refusal
from rules.rolling.groups import Group

MAX_BEATS = 120
"""Offers stop here, and bait at twice this, which bounds the size of a game."""
MAX_OWN_DROPS = 25

_CHOICES = {
    Stage.SURPRISE: (Action.SURPRISE,),
    Stage.WAITING: (Action.REVEAL,),
    Stage.SCENERY: (Action.PART,),
    Stage.ADVANTAGE: (Action.STRIKE, Action.SLIP_AWAY, Action.SHOW),
    Stage.FACING: (Action.TALK, Action.STAND, Action.FIGHT, Action.FLEE),
    Stage.WITHDRAWING: (Action.PART, Action.TALK, Action.FIGHT),
    Stage.ATTACKING: (Action.FIGHT, Action.FLEE),
    Stage.HOSTILE: (Action.OFFER, Action.FIGHT, Action.FLEE),
    Stage.CHALLENGING: (Action.OFFER, Action.AGREE, Action.FIGHT, Action.FLEE),
    Stage.UNCERTAIN: (Action.OFFER, Action.FIGHT, Action.PART),
    Stage.INDIFFERENT: (Action.CONVERSE, Action.OFFER, Action.FIGHT, Action.PART),
    Stage.FRIENDLY: (Action.CONVERSE, Action.TRADE, Action.AGREE, Action.FIGHT, Action.PART),
    Stage.PARLEY: (Action.FINISH, Action.FIGHT),
    Stage.FIGHT: (Action.FINISH,),
    Stage.OVER: (),
}
_PARLEYS = {Action.CONVERSE: Ending.CONVERSATION, Action.TRADE: Ending.TRADE, Action.AGREE: Ending.AGREEMENT}
APPROACHES = (Action.TALK, Action.STAND, Action.OFFER)


def stage_of(encounter: Encounter) -> Stage:
    """The stage as the players find it: whatever lies behind a name that they have not been told is just waiting."""
    stage = encounter.meeting.stage
    return stage if encounter.named or stage in (Stage.SURPRISE, Stage.OVER) else Stage.WAITING


def needs_referee(encounter: Encounter) -> bool:
    return stage_of(encounter) in (Stage.WAITING, Stage.PARLEY, Stage.FIGHT)


def only_moving_on_is_left(encounter: Encounter) -> bool:
    """The party has seen an event. Whether another group follows is a secret, so must make no difference here."""
    return stage_of(encounter) is Stage.SCENERY


def choices(encounter: Encounter, situation: Situation) -> list[Action]:
    """What can be done now. Buttons and `act` both ask this."""
    meeting, creature, stage = encounter.meeting, encounter.group.creature, stage_of(encounter)
    usual = chase.chase_choices(meeting, situation.terrain) if stage is Stage.CHASE else _CHOICES[stage]
    actions = [action for action in usual if _possible(action, meeting, creature)]
    if meeting.harmless(creature) or (creature.temper is Temper.CIVIL and stage is Stage.FACING):
        actions = [Action.PART if action is Action.FLEE else action for action in actions]
    if encounter.open and meeting.own_drops and len(meeting.drops) < MAX_OWN_DROPS:
        actions.append(Action.DROP)
    return actions


def act(
    encounter: Encounter,
    action: Action,
    by: Person | None,
    situation: Situation,
    die: Die,
    rolling_for: Sequence[Character] = (),
) -> Encounter:
    """`rolling_for` names the characters whose surprise dice to throw, where they are not the actor's own."""
    meeting, group = encounter.meeting, encounter.group
    if action not in choices(encounter, situation):
        raise Refusal("not-now", "That cannot be done now. The card shows what can.")
    if action is Action.SURPRISE:
        characters = _rolling(meeting, by, rolling_for, situation)
        return towards_sighting(encounter, meeting, group, situation, die, by=by, characters=characters)
    if action is Action.REVEAL:
        return reveal(encounter, with_whole_row(group) if group.waits else group, situation, die)
    if action is Action.DROP:
        assert by
        if any(drop.who.player == by.player for drop in meeting.drops):
            raise Refusal("already-rolled", "You have already rolled to keep your grip.")
        return encounter.advance(replace(meeting, drops=(*meeting.drops, roll_drop(by, (), die))))
    return encounter.advance(_choose(meeting.then(meeting.stage, Chose(action, by)), group, action, situation, die))


def carry_on(encounter: Encounter, situation: Situation, die: Die) -> Encounter:
    """Go on to the sighting if there is no die left for anyone to throw. An undo takes this back with its cause."""
    meeting = encounter.meeting
    if meeting.stage is not Stage.SURPRISE:
        return encounter
    all_rolled = meeting.rolls and surprise.one_each(situation) and not surprise.still_to_roll(meeting, situation)
    if all_rolled or surprise.no_side_can_be_surprised(situation):
        return towards_sighting(encounter, meeting, encounter.group, situation, die, undoable=False)
    return encounter


def with_whole_row(group: Group) -> Group:
    """An event is its words. A creature keeps its name, and the row is said of it."""
    return replace(group, detail=group.tellable) if group.title else replace(group, alias=group.tellable)


def reveal(encounter: Encounter, group: Group, situation: Situation, die: Die) -> Encounter:
    """Let the players know this group, which is the present one with whatever words the referee has given it."""
    if not group.title:
        raise Refusal("nothing-to-show", "An event has no name to show. Show its row, or give it words of your own.")
    meeting = replace(encounter.meeting, held=False)
    return refit(encounter, meeting, [replace(group, waits=False)], situation, die)


def refit(encounter: Encounter, meeting: Meeting, groups: Sequence[Group], situation: Situation, die: Die) -> Encounter:
    """Put these groups in place of the present one, and make the meeting fit the first. Dice already thrown stand."""
    now = len(encounter.meetings) - 1
    group = groups[0]
    everyone = [*encounter.groups[:now], *groups, *encounter.groups[now + 1 :]]
    if meeting.stage is Stage.SURPRISE or group.waits:
        return encounter.advance(meeting, everyone)
    if not meeting.sighting:
        return towards_sighting(encounter, meeting, group, situation, die, groups=everyone)
    meeting = _refit_surprise(meeting, group.creature, situation)
    if meeting.sighting and not meeting.chosen:
        meeting = open_meeting(meeting, group.creature, situation.rules)
    return encounter.advance(meeting, everyone)


def towards_sighting(
    encounter: Encounter,
    meeting: Meeting,
    group: Group,
    situation: Situation,
    die: Die,
    *,
    by: Person | None = None,
    characters: Sequence[Character] = (),
    groups: Sequence[Group] = (),
    undoable: bool = True,
) -> Encounter:
    """Throw for these characters, and go on to the sighting once nobody is left to roll."""
    creature = group.creature
    if group.waits:
        # No die is thrown, or the card would tell a creature from an event.
        meeting = replace(meeting, stage=Stage.WAITING)
    else:
        meeting = surprise.roll_own_dice(meeting, creature, characters, situation, die)
        if surprise.one_each(situation) and surprise.party_throws(meeting, creature, situation):
            meeting = replace(meeting, stage=Stage.SURPRISE)
        else:
            meeting, yards = surprise.sight(meeting, creature, encounter.yards, by, situation, die)
            encounter, meeting = replace(encounter, yards=yards), open_meeting(meeting, creature, situation.rules)
    return encounter.advance(meeting, groups, undoable=undoable)


def _refit_surprise(meeting: Meeting, creature: Creature, situation: Situation) -> Meeting:
    """Take back whatever was said of surprise that cannot be true of this creature."""
    assert meeting.sighting
    rolled, tell = meeting.surprise, surprise.gives_away(creature)
    unsurprised = replace(meeting, rolls=(), drops=(), own_drops=False)
    if creature.scenery:
        return replace(unsurprised, surprise=None, beats=(), dice=replace(meeting.dice, their_face=0))
    if not rolled or (rolled.spared in surprise.TELLS and not tell and not meeting.chosen):
        # The party never threw its die, and now it must.
        distance = meeting.sighting.distance
        return replace(meeting, stage=Stage.SURPRISE, surprise=None, sighting=None, distance=distance, beats=())
    if rolled.spared in surprise.TELLS:
        return replace(meeting, surprise=replace(rolled, spared=tell))
    if tell and not rolled.spared and not meeting.chosen and situation.rules.surprise_on:
        return replace(unsurprised, surprise=Surprise(False, rolled.creatures, spared=tell))
    return meeting


def _possible(action: Action, meeting: Meeting, creature: Creature) -> bool:
    speaks = creature.intelligence is Intelligence.FULL
    match action:
        case Action.STAND:
            return not speaks
        case Action.FLEE:
            return not cornered(meeting, creature) and meeting.distance > 0 and meeting.chase.rounds < chase.MAX_ROUNDS
        case Action.OFFER:
            return len(meeting.beats) < MAX_BEATS
        case Action.FOOD | Action.TREASURE:
            return len(meeting.beats) < 2 * MAX_BEATS
    return speaks or not (action is Action.TALK or action in _PARLEYS)


def _rolling(
    meeting: Meeting, by: Person | None, rolling_for: Sequence[Character], situation: Situation
) -> list[Character]:
    """The characters to throw for. None, where one die serves the party."""
    waiting = surprise.still_to_roll(meeting, situation)
    theirs = rolling_for or [one for one in situation.party if by and one.player == by.player]
    if (rolling := [one for one in waiting if one in theirs]) or not waiting:
        return rolling
    if theirs:
        raise Refusal("already-rolled", "You have already rolled. The card shows who is still to roll.")
    raise Refusal(
        "no-character",
        "Each player rolls for their own character here. Add yours with /party join. "
        "A referee can roll for the absent under Referee.",
    )


def _choose(meeting: Meeting, group: Group, action: Action, situation: Situation, die: Die) -> Meeting:
    creature = group.creature
    if action in _PARLEYS:
        return replace(meeting, stage=Stage.PARLEY, ending=_PARLEYS[action])
    if action in APPROACHES:
        return react(meeting, creature, situation.rules, die)
    if action is Action.RUN or action in chase.TURNINGS:
        return chase.run(meeting, creature, action, situation, die)
    if action in chase.BAITS:
        return chase.drop_bait(meeting, creature, action, situation.rules.chase, die)
    match action:
        case Action.SHOW:
            return notice(meeting, creature)
        case Action.FLEE:
            return chase.flee(meeting, group, situation, die)
        case Action.STRIKE | Action.FIGHT:
            return meeting.fights()
    return meeting.ends(meeting.ending or Ending.PARTING)
