"""What a referee can change by hand."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.creature import Intelligence
from rules.dice import Die
from rules.encounter import chase, play
from rules.encounter.events import Action, Ending, Gap, Surprise
from rules.encounter.state import Encounter, Meeting, Stage
from rules.encounter.surprise import converted, party_throws
from rules.exploration.party import Character, Person
from rules.exploration.place import MAX_DISTANCE
from rules.exploration.situation import Situation
from rules.refusal import Refusal
from rules.rolling.groups import MAX_GROUPS, MAX_NUMBER, Group

MAX_MODIFIER = 10


def swap(encounter: Encounter, groups: Sequence[Group], situation: Situation, die: Die) -> Encounter:
    """Put these in place of the present group. Whatever has been rolled or chosen stands, as far as it still can."""
    _must_be_open(encounter)
    room = MAX_GROUPS - len(encounter.order) + 1
    return play.refit(encounter, encounter.meeting, groups[:room], situation, die)


def show(
    encounter: Encounter, situation: Situation, die: Die, *, alias: str | None = None, detail: str | None = None
) -> Encounter:
    """Let the players know the group, by another name or with more said of it if those are given."""
    _must_be_open(encounter)
    group = encounter.group
    if alias is not None:
        group = replace(group, alias=alias)
    if detail is not None:
        group = replace(group, detail=detail)
    if not group.title:
        group = replace(group, alias=group.detail, detail="")
    return play.reveal(encounter, group, situation, die)


def show_row(encounter: Encounter, situation: Situation, die: Die) -> Encounter:
    _must_be_open(encounter)
    return play.reveal(encounter, play.with_whole_row(encounter.group), situation, die)


def unit_is_yards(encounter: Encounter, situation: Situation) -> bool:
    return bool(situation.sighting_dice().yards) if encounter.yards is None else encounter.yards


def adjust(
    encounter: Encounter,
    situation: Situation,
    die: Die,
    *,
    number: int,
    intelligence: Intelligence | None,
    distance: tuple[int, bool | None] | None,
    modifier: int,
    strong: bool | None,
) -> Encounter:
    """Set the present group's particulars.

    No intelligence makes it an event, and no `strong` leaves that to the scene.
    A distance comes with whether it is in yards, or None for the encounter's own unit.
    """
    _must_be_open(encounter)
    _within("The number", number, 1, MAX_NUMBER)
    _within("The reaction modifier", modifier, -MAX_MODIFIER, MAX_MODIFIER)
    was, meeting = encounter.group.creature, replace(encounter.meeting, modifier=modifier, strong=strong)
    creature = replace(was, scenery=intelligence is None, intelligence=intelligence or was.intelligence)
    if distance:
        yards = unit_is_yards(encounter, situation)
        _within("The distance", distance[0], 1, MAX_DISTANCE)
        gap = converted(distance[0], yards=yards if distance[1] is None else distance[1], to_yards=yards)
        encounter, meeting = replace(encounter, yards=yards), _at_distance(meeting, gap)
    return play.refit(encounter, meeting, [replace(encounter.group, creature=creature, number=number)], situation, die)


def may_mark_surprise(encounter: Encounter, situation: Situation) -> bool:
    """Where no die is thrown for surprise, the referee says who is surprised."""
    meeting = encounter.meeting
    return not situation.rules.surprise_on and encounter.open and meeting.surprise is not None and not meeting.chosen


def mark_surprise(encounter: Encounter, situation: Situation, die: Die, *, party: bool, creatures: bool) -> Encounter:
    if not may_mark_surprise(encounter, situation):
        raise Refusal("not-now", "Surprise can be marked only at the sighting, before the party has acted.")
    meeting = replace(encounter.meeting, surprise=Surprise(party, creatures))
    return play.refit(encounter, meeting, [encounter.group], situation, die)


def set_way(encounter: Encounter, way: Action, situation: Situation, *, there: bool) -> Encounter:
    """Say whether one turning is there, or whether there is more of one bait to drop."""
    if encounter.meeting.stage is not Stage.CHASE or way not in chase.ways_out(situation.terrain):
        raise Refusal("no-chase", "There is no such chase under way.")
    return encounter.advance(chase.close(encounter.meeting, way, not there))


def rolls_by_hand(encounter: Encounter, situation: Situation) -> list[Action]:
    """The actions that dice thrown at the table could settle now."""
    pursuit, group = situation.rules.chase, encounter.group
    thrown = {
        Action.SURPRISE: not group.waits and party_throws(encounter.meeting, group.creature, situation),
        Action.FLEE: situation.terrain.open_country,
        **dict.fromkeys((*play.APPROACHES, *chase.BAITS), True),
        **dict.fromkeys(chase.TURNINGS, bool(pursuit.follow_turning)),
        Action.SECRET_DOOR: bool(pursuit.follow_secret_door),
    }
    return [action for action in play.choices(encounter, situation) if thrown.get(action)]


def act_with_dice(
    encounter: Encounter,
    action: Action,
    faces: Sequence[int],
    by: Person,
    situation: Situation,
    die: Die,
    rolling_for: Sequence[Character] = (),
) -> Encounter:
    """Act on dice thrown at the table. Any further dice that the action calls for are rolled as usual."""
    if action not in rolls_by_hand(encounter, situation):
        raise Refusal("no-die-now", "The party throws no die for that now. The card shows what it can do.")
    left = list(faces)
    if action not in play.APPROACHES:
        if len(left) != 1:
            raise Refusal("wrong-dice", "Give one die.")
    elif len(left) == 1:
        _within("A roll of 2d6", left[0], 2, 12)
        left = [left[0] // 2, left[0] - left[0] // 2]
    elif len(left) != 2:
        raise Refusal("wrong-dice", "Give the total of 2d6, or both dice.")

    def thrown(sides: int) -> int:
        if not left:
            return die(sides)
        _within(f"A d{sides}", left[0], 1, sides)
        return left.pop(0)

    return play.act(encounter, action, by, situation, thrown, rolling_for)


def end(encounter: Encounter, ending: Ending | None = None, *, everything: bool = False) -> Encounter:
    """End the meeting with this group, and with `everything` forget any still to come.

    With no ending given, a fight ends in combat, a parley in what it was for, and anything else in a parting.
    """
    _must_be_open(encounter)
    groups = encounter.groups[: len(encounter.meetings)] if everything else ()
    return encounter.advance(encounter.meeting.ends(ending or encounter.meeting.ending or Ending.PARTING), groups)


def lapse(encounter: Encounter) -> Encounter:
    ended = end(encounter, everything=True)
    return replace(ended, meetings=(*ended.meetings[:-1], replace(ended.meeting, lapsed=True)))


def undo(encounter: Encounter) -> Encounter:
    if not encounter.history:
        raise Refusal("nothing-to-undo", "There is nothing more to undo.")
    *history, step = encounter.history
    meetings = (*encounter.meetings[: step.met - 1], step.meeting)
    return encounter.succeeded_by(replace(encounter, meetings=meetings, order=step.order, history=tuple(history)))


def _at_distance(meeting: Meeting, distance: int) -> Meeting:
    """Until the party has chosen, this is where they were sighted. After that, it is where they are now."""
    meeting = replace(meeting, distance=distance)
    if meeting.chosen:
        earlier = meeting.beats[:-1] if isinstance(meeting.beats[-1], Gap) else meeting.beats
        return replace(meeting, beats=(*earlier, Gap(distance)))
    sighting = replace(meeting.sighting, distance=distance) if meeting.sighting else None
    return replace(meeting, sighting=sighting, dice=replace(meeting.dice, distance=""))


def _must_be_open(encounter: Encounter) -> None:
    if not encounter.open:
        raise Refusal("encounter-over", "This encounter is over. Undo its ending to change it.")


def _within(what: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise Refusal("out-of-range", f"{what} goes from {low:,} to {high:,}, so it cannot be {value:,}.")
