"""The record of an encounter in play."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from rules.creature import Creature, Intelligence, Temper
from rules.encounter.events import Action, Beat, Chose, Drop, Ending, OwnRoll, SecretDice, Sighted, Surprise
from rules.exploration.check import CheckRoll
from rules.exploration.journey import Stretch
from rules.exploration.situation import Whereabouts
from rules.rolling.groups import Group

UNDO_DEPTH = 10


class Stage(StrEnum):
    SURPRISE = "surprise"
    WAITING = "waiting"
    SCENERY = "scenery"
    ADVANTAGE = "advantage"
    FACING = "facing"
    WITHDRAWING = "withdrawing"
    ATTACKING = "attacking"
    HOSTILE = "hostile"
    CHALLENGING = "challenging"
    UNCERTAIN = "uncertain"
    INDIFFERENT = "indifferent"
    FRIENDLY = "friendly"
    PARLEY = "parley"
    CHASE = "chase"
    FIGHT = "fight"
    OVER = "over"


class Chase(Struct, frozen=True, omit_defaults=True):
    rounds: int = 0
    closed: tuple[Action, ...] = (Action.SECRET_DOOR,)
    """The turnings that are not there, and the bait that is gone."""


class Meeting(Struct, frozen=True, omit_defaults=True):
    """How far the party has got with one group."""

    stage: Stage = Stage.SURPRISE
    rolls: tuple[OwnRoll, ...] = ()
    surprise: Surprise | None = None
    drops: tuple[Drop, ...] = ()
    own_drops: bool = False
    """With no roster, each player may roll a drop."""
    sighting: Sighted | None = None
    dice: SecretDice = SecretDice()
    direction: str = ""
    distance: int = 0
    """Now, in the encounter's unit. Before the sighting, this and the direction are set only if they are to stand."""
    held: bool | None = None
    """Whether the name waits for the referee to narrate. None until the sighting, or until they say."""
    strong: bool | None = None
    modifier: int = 0
    beats: tuple[Beat, ...] = ()
    chase: Chase = Chase()
    ending: Ending | None = None
    """How it ended or, in a fight or a parley, how it will."""
    lapsed: bool = False
    """Nobody ended it."""

    @property
    def chosen(self) -> bool:
        """Once the party has made a choice, overrides no longer rewrite how the meeting opened."""
        return any(isinstance(beat, Chose) for beat in self.beats)

    def named(self, group: Group) -> bool:
        """Whether the players know what it is."""
        return self.sighting is not None and not self.held and not group.waits

    def then(self, stage: Stage, *beats: Beat) -> Meeting:
        return replace(self, stage=stage, beats=self.beats + beats)

    def ends(self, ending: Ending, *beats: Beat) -> Meeting:
        return replace(self.then(Stage.OVER, *beats), ending=ending)

    def fights(self, *beats: Beat) -> Meeting:
        return replace(self.then(Stage.FIGHT, *beats), ending=Ending.COMBAT)

    def outmatched(self, creature: Creature) -> bool:
        return bool(self.strong) and creature.intelligence is Intelligence.FULL

    def harmless(self, creature: Creature) -> bool:
        """They will neither attack nor pursue."""
        return creature.temper is Temper.PEACEFUL or self.outmatched(creature)


class Step(Struct, frozen=True):
    """What an undo goes back to. Earlier meetings never change, and the groups are kept once, in `rolled`."""

    met: int
    meeting: Meeting
    order: tuple[int, ...]


class Encounter(Struct, frozen=True, omit_defaults=True):
    rolled: dict[int, Group]
    """Every group that is to be met, or that an undo could bring back."""
    order: tuple[int, ...]
    table: str = ""
    """The table that the referee named. Otherwise a reroll comes from wherever the party is."""
    chaos: bool = False
    lead: Stretch | None = None
    where: Whereabouts | None = None
    check: CheckRoll | None = None
    """The die that brought it, held back until the sighting."""
    yards: bool | None = None
    """The unit of all its distances, once it has one."""
    id: int = 0
    meetings: tuple[Meeting, ...] = (Meeting(),)
    step: int = 0
    """Rises when the players' choices move on, and so makes their old buttons stale."""
    history: tuple[Step, ...] = ()
    hit_points: dict[int, tuple[int, ...]] = {}
    """By group. They are rolled once, so an undo leaves them."""

    @classmethod
    def of(cls, groups: Sequence[Group], *, table: str = "", chaos: bool = False) -> Encounter:
        rolled = {key: replace(group, id=key) for key, group in enumerate(groups, 1)}
        return cls(rolled, tuple(rolled), table, chaos)

    @property
    def groups(self) -> list[Group]:
        return [self.rolled[key] for key in self.order]

    @property
    def meeting(self) -> Meeting:
        return self.meetings[-1]

    @property
    def group(self) -> Group:
        return self.rolled[self.order[len(self.meetings) - 1]]

    @property
    def open(self) -> bool:
        return self.meetings[-1].stage is not Stage.OVER

    @property
    def named(self) -> bool:
        return self.meeting.named(self.group)

    def advance(self, meeting: Meeting, groups: Sequence[Group] = (), *, undoable: bool = True) -> Encounter:
        """Move on to this state of the meeting, and to these groups if any are given."""
        history = self.history
        if undoable:
            history = (*history, Step(len(self.meetings), self.meeting, self.order))[-UNDO_DEPTH:]
        after = self._with(groups, history) if groups else replace(self, history=history)
        meetings = (*self.meetings[:-1], meeting)
        if meeting.stage is Stage.OVER and len(meetings) < len(after.order):
            meetings += (Meeting(),)
        return self.succeeded_by(replace(after, meetings=meetings))

    def succeeded_by(self, other: Encounter) -> Encounter:
        measured = any(meeting.sighting or meeting.distance for meeting in other.meetings)
        moved_on = self._choice() != other._choice()
        return replace(other, yards=other.yards if measured else None, step=self.step + moved_on)

    def _choice(self) -> object:
        """Players' own rolls leave this alone, so that two made at once both count. So does every secret."""
        if self.named:
            return len(self.meetings), self.meeting.stage, self.meeting.beats
        return len(self.meetings), self.meeting.stage is Stage.SURPRISE

    def _with(self, groups: Sequence[Group], history: tuple[Step, ...]) -> Encounter:
        """A group that is changed gets a new key, and keeps its ID. What no undo can reach is let go."""
        rolled, order = dict(self.rolled), []
        for group in groups:
            key = next((key for key, kept in rolled.items() if kept == group), max(rolled) + 1)
            rolled[key] = group if group.id else replace(group, id=key)
            order.append(key)
        # The highest key stays, so that none is ever given out twice.
        wanted = {*order, *(key for step in history for key in step.order), max(rolled)}
        rolled = {key: group for key, group in rolled.items() if key in wanted}
        ids = {group.id for group in rolled.values()}
        hit_points = {group: points for group, points in self.hit_points.items() if group in ids}
        return replace(self, rolled=rolled, order=tuple(order), history=history, hit_points=hit_points)
