"""An encounter's events, in words for the players."""

from collections.abc import Iterable
from typing import assert_never

from msgspec import Struct

from bot.text.words import capital, joined, sentence
from rules.encounter import events
from rules.encounter.events import Action, Ending, Event, Met, Spared
from rules.encounter.view import Story
from rules.exploration.scene import Going
from rules.exploration.situation import COMPASS
from rules.ruleset import Reaction

ENDINGS = {
    Ending.COMBAT: "combat",
    Ending.CONVERSATION: "conversation",
    Ending.TRADE: "trade",
    Ending.AGREEMENT: "an agreement",
    Ending.PARTING: "a parting of ways",
}
MIXED = "Two kinds of creature made one, with a seam that has never healed."

_CHOICES = {
    Action.STRIKE: "The party strikes first!",
    Action.SLIP_AWAY: "The party slips away unseen.",
    Action.SHOW: "The party shows itself.",
    Action.TALK: "The party speaks.",
    Action.STAND: "The party holds still.",
    Action.OFFER: "The party makes an offer.",
    Action.CONVERSE: "The party stays to talk.",
    Action.TRADE: "The party offers to trade.",
    Action.AGREE: "The party looks for a deal.",
    Action.FIGHT: "The party fights!",
    Action.PART: "The party goes on its way.",
    Action.CORNER: "The party turns a corner.",
    Action.DOOR: "The party goes through a door.",
    Action.STAIRS: "The party takes the stairs.",
    Action.COVER: "The party makes for cover.",
    Action.SECRET_DOOR: "The party slips through a secret door.",
    Action.FOOD: "The party drops food.",
    Action.TREASURE: "The party drops treasure.",
}
_CHOICES_GOING = {
    (Action.FLEE, Going.ON_FOOT): "The party runs.",
    (Action.FLEE, Going.MOUNTED): "The party spurs away.",
    (Action.FLEE, Going.AFLOAT): "The party steers away.",
    (Action.RUN, Going.ON_FOOT): "The party runs on.",
    (Action.RUN, Going.MOUNTED): "The party gallops on.",
    (Action.RUN, Going.AFLOAT): "The party holds its course.",
    (Action.FOOD, Going.AFLOAT): "The party throws food overboard.",
    (Action.TREASURE, Going.AFLOAT): "The party throws treasure overboard.",
}
_SURPRISE = {
    (False, False): "Nobody is surprised.",
    (True, False): "The party is surprised!",
    (False, True): "The party has surprise!",
    (True, True): "Both sides are surprised.",
}
_SPARED = {
    Spared.FOREWARNED: "The party was forewarned, so makes no surprise roll.",
    Spared.LIGHT: "The party saw a light coming, so makes no surprise roll.",
    Spared.NOISE: "The party heard something coming, so makes no surprise roll.",
}


class Line(Struct, frozen=True):
    text: str
    dice: str = ""


class _They:
    """The creatures, as the subject of one sentence after another. Once several have been named, they are "They"."""

    def __init__(self, met: Met | None) -> None:
        self._subject, self._plural = "They", True
        if met and met.noun:
            self._subject, self._plural = met.noun if met.proper else f"The {met.noun}", met.several

    def __call__(self, verb: str, rest: str = "") -> str:
        subject = self._subject
        if self._plural:
            self._subject = "They"
        else:
            verb = {"are": "is", "have": "has"}.get(verb, f"{verb}s")
        return sentence(joined([subject, verb, rest]))


def away(distance: int, yards: bool) -> str:
    one, many = ("yard", "yards") if yards else ("foot", "feet")
    return f"{distance:,} {one if distance == 1 else many}"


def sighting(direction: str, distance: int, yards: bool) -> str:
    where = f"to the {direction}" if direction in COMPASS else direction
    return capital(joined([where, f"{away(distance, yards)} away:"], ", "))


def description(met: Met) -> str:
    return MIXED if met.mixed else sentence(met.description)


def tell(event: Event, story: Story) -> Line:
    return _line(event, story, _They(story.met))


def tell_all(some: Iterable[Event], story: Story) -> Line:
    """As one paragraph, and its dice."""
    lines = _lines(some, story)
    return Line(joined([line.text for line in lines]), joined([line.dice for line in lines], " · "))


def in_one_line(story: Story) -> str:
    """As the log keeps it."""
    return joined(part for line in _lines(story.events, story) for part in (line.text, line.dice and f"[{line.dice}]"))


def _lines(some: Iterable[Event], story: Story) -> list[Line]:
    they = _They(story.met)
    return [_line(event, story, they) for event in some]


def _line(event: Event, story: Story, they: _They) -> Line:
    match event:
        case events.OwnRoll(who, face, surprised):
            return Line(f"{who.name} is {'surprised' if surprised else 'ready'}.", f"{who.name}’s surprise d6: {face}")
        case events.Surprise():
            return _surprise(event)
        case events.Drop():
            return _drop(event)
        case events.Sighted(direction, distance):
            return Line(sighting(direction, distance, story.yards))
        case events.Met():
            return Line(joined([sentence(event.title), description(event)]))
        case events.Ended(ending, lapsed):
            return Line(
                f"It lapses, which counts as {ENDINGS[ending]}." if lapsed else f"It ends in {ENDINGS[ending]}."
            )
    assert isinstance(event, events.OpenBeat), event
    return _beat(event, story, they)


def _surprise(event: events.Surprise) -> Line:
    if event.spared:
        return Line(f"{_SPARED[event.spared]} {_SURPRISE[event.party, event.creatures]}")
    whose = f"{event.by.name}’s " if event.by else ""
    return Line(_SURPRISE[event.party, event.creatures], f"{whose}surprise d6: {event.face}" if event.face else "")


def _drop(drop: events.Drop) -> Line:
    name = drop.who.name
    dice = f"{name}’s grip d100: {drop.roll:02}"
    if not drop.item:
        # Someone who pressed a button to roll wants an answer; a roster's steady hands need only the small print.
        if drop.on_roster:
            return Line("", f"{dice} (drops nothing)")
        return Line(f"{name} drops {'something they are holding' if drop.dropped else 'nothing'}.", dice)
    # `torch` becomes `the torch`, which suits any character; `her torch` stays as its player typed it.
    first = drop.item.split()[0].casefold()
    named = first in ("a", "an", "the", "her", "his", "their", "its", "some") or first.isdigit()
    return Line(f"{name} drops {drop.item if named else f'the {drop.item}'}.", dice)


def _beat(beat: events.OpenBeat, story: Story, they: _They) -> Line:
    match beat:
        case events.Initiative(party):
            first = "first, with an extra round."
            return Line(f"The party acts {first}" if party else they("act", first))
        case events.Unaware():
            return Line(they("have", "not noticed the party"))
        case events.Noticed():
            return Line(they("have", "seen the party"))
        case events.Harmless():
            return Line(they("seem", "to mean no harm"))
        case events.Withdrew():
            return Line(they("keep", "well away from so strong a party"))
        case events.Closed(distance):
            return Line(they("close", f"to {away(distance, story.yards)}"))
        case events.Accosted():
            return Line(they("stop", "the party for a word"))
        case events.Attacked(at_once):
            return Line(they("attack", "at once!") if at_once else they("move", "in to attack!"))
        case events.Cornered(within):
            return Line(f"There is no getting away: the party was surprised within {away(within, story.yards)}.")
        case events.Reacted(total, reaction):
            return Line(_reaction(they, reaction), f"reaction 2d6: {total}")
        case events.Challenged(total):
            return Line(they("challenge", "the party. An offer might help"), f"reaction 2d6: {total}")
        case events.Left(total):
            return Line(they("leave", "and will have none of it"), f"reaction 2d6: {total}")
        case events.Chose(action):
            return Line(_CHOICES_GOING.get((action, story.going)) or _CHOICES.get(action, ""))
        case events.Evaded(roll, escaped):
            return Line("The party gets clean away!" if escaped else they("give", "chase!"), f"evasion d100: {roll}")
        case events.Outran():
            return Line("The party is too fast to catch.")
        case events.TooFar():
            return Line("The party has too long a start to be followed.")
        case events.Pursued():
            return Line(they("give", "chase!"))
        case events.Baited(bait, sides, roll, taken):
            outcome = they("stop", "for it, and the party is away!") if taken else they("ignore", "it")
            return Line(outcome, f"{bait} d{sides}: {roll}")
        case events.Turned(face, followed):
            lost = (
                "sight of the party, and it is away!"
                if story.going is Going.AFLOAT
                else "the trail, and the party is away!"
            )
            outcome = they("follow") if followed else they("lose", lost)
            return Line(outcome, f"pursuit d6: {face}" if face else "")
        case events.Gap(distance):
            return Line(f"The gap is {away(distance, story.yards)}.")
        case events.Caught(fight):
            return Line("The party is caught, and must fight!" if fight else "The party is caught, and must answer.")
        case events.Escaped(distance):
            return Line(f"The gap opens to {away(distance, story.yards)}, and the party is away!")
        case events.GaveUp(rounds):
            return Line(f"After {rounds} rounds the chase is given up.")
    assert_never(beat)


def _reaction(they: _They, reaction: Reaction) -> str:
    match reaction:
        case Reaction.ATTACKING:
            return they("attack").rstrip(".") + "!"
        case Reaction.HOSTILE:
            return they("are", "hostile, and may yet attack")
        case Reaction.UNCERTAIN:
            return they("are", "uncertain. An offer might tip the balance")
    return they("are", reaction)
