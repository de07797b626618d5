"""What happens in an encounter, as records. `bot/text/` puts them into words."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from rules.exploration.party import Person
from rules.ruleset import Reaction


class Action(StrEnum):
    SURPRISE = "surprise"
    DROP = "drop"
    REVEAL = "reveal"
    STRIKE = "strike"
    SLIP_AWAY = "slip"
    SHOW = "show"
    TALK = "talk"
    STAND = "stand"
    OFFER = "offer"
    CONVERSE = "converse"
    TRADE = "trade"
    AGREE = "agree"
    FIGHT = "fight"
    FLEE = "flee"
    PART = "part"
    RUN = "run"
    CORNER = "corner"
    DOOR = "door"
    STAIRS = "stairs"
    COVER = "cover"
    SECRET_DOOR = "secret"
    FOOD = "food"
    TREASURE = "treasure"
    FINISH = "end"


class Ending(StrEnum):
    COMBAT = "combat"
    CONVERSATION = "conversation"
    TRADE = "trade"
    AGREEMENT = "agreement"
    PARTING = "parting"


class Spared(StrEnum):
    """Why the party threw no surprise die."""

    FOREWARNED = "forewarned"
    LIGHT = "light"
    NOISE = "noise"


class Event(Struct, frozen=True, omit_defaults=True, tag=True):
    pass


class Secret(Event, frozen=True):
    """For the referee alone."""


# Up to the sighting.


class OwnRoll(Event, frozen=True):
    who: Person
    face: int
    surprised: bool


class Surprise(Event, frozen=True):
    party: bool
    creatures: bool
    face: int = 0
    """The party's one die, if it threw one."""
    by: Person | None = None
    spared: Spared | None = None


class Drop(Event, frozen=True):
    """One roll to keep a grip. With no roster, nothing is known of what is held."""

    who: Person
    roll: int
    dropped: bool = False
    on_roster: bool = False
    item: str = ""
    slot: int = 0
    copies: int = 0
    """Where the item stood among the things held, and how many like it there were. An undo needs both."""


class Sighted(Event, frozen=True):
    direction: str
    distance: int


class Met(Event, frozen=True):
    title: str
    noun: str = ""
    """What to call them in a sentence. Empty where the referee has given other words."""
    proper: bool = False
    several: bool = False
    description: str = ""
    mixed: bool = False


class SecretDice(Secret, frozen=True):
    """The creatures' surprise die and the distance. Shown openly, a missing one would tell what the referee had set."""

    their_face: int = 0
    distance: str = ""


# What the creatures do.


class Initiative(Event, frozen=True):
    """The first action and an extra round."""

    party: bool


class Unaware(Event, frozen=True):
    pass


class Noticed(Event, frozen=True):
    pass


class Harmless(Event, frozen=True):
    pass


class Withdrew(Event, frozen=True):
    pass


class Closed(Event, frozen=True):
    distance: int


class Accosted(Event, frozen=True):
    pass


class Attacked(Event, frozen=True):
    at_once: bool = False


class Cornered(Event, frozen=True):
    within: int


class Reacted(Event, frozen=True):
    total: int
    reaction: Reaction


class Challenged(Event, frozen=True):
    total: int


class Left(Event, frozen=True):
    total: int


class ReactionDice(Secret, frozen=True):
    rolled: int
    modifier: int = 0


# What the party does, and the chase.


class Chose(Event, frozen=True):
    action: Action
    by: Person | None = None


class Evaded(Event, frozen=True):
    roll: int
    away: bool


class Outran(Event, frozen=True):
    pass


class TooFar(Event, frozen=True):
    pass


class Pursued(Event, frozen=True):
    pass


class Baited(Event, frozen=True):
    bait: Action
    sides: int
    roll: int
    taken: bool


class Needed(Secret, frozen=True):
    """What the roll before had to be at or under. It tells their speed, number or wits."""

    chance: int


class Turned(Event, frozen=True):
    face: int
    followed: bool


class Gap(Event, frozen=True):
    distance: int


class Caught(Event, frozen=True):
    fight: bool = True


class Escaped(Event, frozen=True):
    distance: int


class GaveUp(Event, frozen=True):
    rounds: int


class Ended(Event, frozen=True):
    ending: Ending
    lapsed: bool = False


OpenBeat: TypeAlias = (
    Initiative
    | Unaware
    | Noticed
    | Harmless
    | Withdrew
    | Closed
    | Accosted
    | Attacked
    | Cornered
    | Reacted
    | Challenged
    | Left
    | Chose
    | Evaded
    | Outran
    | TooFar
    | Pursued
    | Baited
    | Turned
    | Gap
    | Caught
    | Escaped
    | GaveUp
)
Beat: TypeAlias = OpenBeat | ReactionDice | Needed
"""The events that follow the sighting, which a meeting keeps in order."""
OpenEvent: TypeAlias = OwnRoll | Surprise | Drop | Sighted | Met | OpenBeat | Ended
"""All that players may be told. A stored event is read back by its tag, so its field must name each kind."""
