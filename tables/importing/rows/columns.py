"""The referee's own word on a row, from its columns or its stat block. It beats whatever the text was read as."""

from msgspec.structs import replace

from rules.creature import Intelligence, Temper, name_key
from rules.rolling.plays import Columns, Kind, Plays, Slot, Stats, creature_for
from tables.builtin import bestiary
from tables.importing.rows.casting import article_for
from tables.importing.rows.endings import plural, singulars


def with_kind(plays: Plays, kind: Kind | None, slots: tuple[Slot, ...]) -> Plays:
    """The other kinds are settled as the text is read. A link can only be one if there is a table to follow."""
    if kind is not Kind.LINK or plays.kind is Kind.LINK:
        return replace(plays, sure=True)
    link = next((at for at, slot in enumerate(slots) if slot.table), None)
    return Plays(Kind.EVENT, waits=True) if link is None else Plays(Kind.LINK, subject=link)


def with_name(plays: Plays, name: str, reading: Plays) -> Plays:
    """`reading` is how the name would play as a row by itself. If it is a known creature, the row plays as that."""
    if name_key(name) in (name_key(plays.name), name_key(plays.plural)):
        return plays
    if reading.like or (not plays.like and (reading.sure or not plays.guessed)):
        plays = replace(plays, like=reading.like, guessed=reading.guessed, species=reading.species, disguised=False)
    plays = replace(plays, bare=False, mixed=False, if_none=None)

    several = bool(plays.stated and plays.stated.number not in (None, "1"))
    common = several or reading.sure or not name.istitle()
    forms = (reading.name, reading.plural, f"{reading.article} {reading.name}")
    if common and name_key(name) in map(name_key, forms):
        return replace(plays, name=reading.name, plural=reading.plural, article=reading.article)
    if name.lower().startswith(("a ", "an ", "the ")) or (name[0].isupper() and not several):
        return replace(plays, name=name, plural=name, article="")
    noun, of, rest = name.partition(" of ")
    many = name if singulars(noun) else plural(noun) + of + rest
    return replace(plays, name=name, plural=many, article=article_for(name))


def is_of_a_creature(stats: Stats | None) -> bool:
    """Whether only a creature has such figures. Damage alone may be a trap's."""
    if not stats:
        return False
    figures = stats.intelligence, stats.temper, stats.hit_dice, stats.hit_points, stats.armour, stats.challenge
    return any(figures) or stats.move is not None or stats.morale is not None


def with_figures(plays: Plays, block: Stats | None, columns: Columns) -> Plays:
    if plays.kind not in (Kind.CREATURE, Kind.LINK):
        return plays
    figures = plays.stated.figures() if plays.stated else {}
    if block:
        plays = replace(plays, bare=False)
        # The count in "2 orcs (NA 2d4)" is this meeting's, and the block's is the kind's.
        figures |= block.figures() | ({"number": figures["number"]} if figures.get("number", "1") != "1" else {})
    figures |= columns.figures()
    if plays.kind is Kind.CREATURE and "temper" not in figures and (figures.get("attacks") or figures.get("damage")):
        figures |= _ready_to_fight(plays)
    subject = None if columns.number and plays.kind is Kind.CREATURE else plays.subject
    if_none = None if columns.number else plays.if_none
    return replace(plays, stated=replace(Stats(), **figures) if figures else None, subject=subject, if_none=if_none)


def _ready_to_fight(plays: Plays) -> dict[str, object]:
    """Whatever the referee has given an attack is not peaceful."""
    creature = creature_for(plays, bestiary())
    if creature.temper is not Temper.PEACEFUL:
        return {}
    return {"temper": Temper.CIVIL if creature.intelligence is Intelligence.FULL else Temper.DANGEROUS}
