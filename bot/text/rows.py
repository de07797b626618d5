"""How a row plays, in words. Discord's cards and `wanderbot table check` both say it from here."""

from msgspec.structs import replace

from bot.text.words import counted, joined
from rules.creature import Creature, Temper
from rules.rolling.plays import Kind, Plays, Slot, Stats, creature_for
from tables.builtin import bestiary


def creature_of(plays: Plays, own: Stats | None = None) -> Creature:
    """What a row brings, with the number that would be rolled for it. `own` is the referee's creature of that name."""
    creature = creature_for(plays, bestiary(), own)
    dice = "" if plays.subject is None else plays.slots[plays.subject].dice
    return replace(creature, number=dice) if dice else creature


def players_read(plays: Plays, creature: Creature) -> str:
    """Every word of the row that a card shows before the referee chooses to show more."""
    if plays.waits or not (plays.kind in (Kind.CREATURE, Kind.EVENT, Kind.LINK) or plays.also_event):
        return ""
    if plays.shown:
        return "".join(piece if isinstance(piece, str) else _unrolled(plays.slots[piece]) for piece in plays.shown)
    return creature.name if creature.number == "1" else creature.plural


def reading(plays: Plays, creature: Creature) -> str:
    """What it plays as, and what players are told, as in "players read “orcs” · 2d4, intelligent, dangerous"."""
    once = plays.unique and "once a game"
    if plays.waits:
        return joined([_plays_as(plays, creature), "waits for you to show it", once], " · ")
    if plays.kind is Kind.CREATURE and not (plays.shown or plays.mixed):
        if creature.number == "1":
            return joined([f"players read “{creature.counted(1)}”", _nature(plays, creature), once], " · ")
        return joined(
            [f"players read “{creature.plural}”", f"{creature.number}, {_nature(plays, creature)}", once], " · "
        )
    # A Chaos monster has no name until it is rolled.
    words = "" if plays.mixed and not plays.shown else players_read(plays, creature)
    return joined([_plays_as(plays, creature), words and f"players read “{words}”", once], " · ")


def _plays_as(plays: Plays, creature: Creature) -> str:
    match plays.kind:
        case Kind.NOTHING:
            return "a quiet check"
        case Kind.LINK:
            return f"a roll on {plays.slots[plays.subject or 0].table}"
        case Kind.AGAIN:
            rolls = counted(plays.times, "more roll") if plays.times else "two or more further rolls"
            return f"an event, and {rolls}" if plays.also_event else rolls
        case Kind.EVENT:
            return "an event"
        case Kind.CREATURE:
            return "two creatures made one" if plays.mixed else f"{_counted(creature)}, {_nature(plays, creature)}"


def _counted(creature: Creature) -> str:
    return creature.counted(1) if creature.number == "1" else f"{creature.number} {creature.plural}"


def _nature(plays: Plays, creature: Creature) -> str:
    varies = creature.temper is Temper.CIVIL and not (plays.stated and plays.stated.temper)
    return f"{creature.intelligence}, {creature.temper}{' above ground' if varies else ''}"


def _unrolled(slot: Slot) -> str:
    """A link stands for whatever its own table gives players to read."""
    return "…" if slot.table else slot.dice
